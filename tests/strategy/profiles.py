"""Profiles made in memory with the traffic of any strategy. Their timing is schematic; their groups are exact."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze
from rankscope.profiles.model import ClusterProfile, Group, Kernels, OpKind, Ops, RankInfo, StepTimes
from rankscope.simulation.ascend_files import write_job

SLOT_NS = 1_000_000  # a kernel in the first half, an operation in the second
GATHER, SCATTER, REDUCE = OpKind.ALL_GATHER, OpKind.REDUCE_SCATTER, OpKind.ALL_REDUCE


def training_step(strategy, layers=2, microbatches=2):
    """Each slot's kind of group and operation."""
    layer = [("tp", GATHER), ("cp", OpKind.SEND), ("exp", OpKind.ALL_TO_ALL), ("tp", SCATTER)] * layers
    passes = [*layer, ("pp", OpKind.BATCH_SEND_RECEIVE)] * 2 * microbatches
    experts = [("dp_modulo_exp", SCATTER)] if strategy.ep > 1 else []
    return [*passes, ("dp_cp", SCATTER), *experts, ("embd", REDUCE), ("mp", REDUCE), ("dp_cp", GATHER)]


def schematic_profile(strategy, step=None, *, steps=2, roles=False, missing=(), hidden=False, per_host=8):
    """With `hidden`, kernels run under the operations too."""
    step = step or training_step(strategy)
    slots, ranks = len(step) * steps, [rank for rank in range(strategy.world_size) if rank not in missing]
    groups, group_of = [], {}
    for kind in dict.fromkeys(kind for kind, _ in step):
        group_of[kind] = np.full(strategy.world_size, -1)
        for members in strategy.grouping(kind).groups():
            if len(members) > 1 and (seen := [rank for rank in members if rank not in missing]):
                group_of[kind][members] = len(groups)
                name = f"group_name_{len(groups)}"
                groups.append(Group(name, name, kind * roles, tuple(members if roles else seen), roles))
    rank, slot = np.repeat(ranks, slots), np.tile(np.arange(slots), len(ranks))
    place = {"rank": rank, "step": slot // len(step)}
    group = np.array([group_of[kind] for kind, _ in step])[slot % len(step), rank]
    kind = np.array([kind for _, kind in step])[slot % len(step)]
    start = slot * SLOT_NS
    ops = Ops.of(
        len(rank), **place, start=start + SLOT_NS // 2, end=start + SLOT_NS, name=slot, group=group, kind=kind
    ).take(group >= 0)
    kernels = Kernels.of(len(rank), **place, start=start, end=start + (SLOT_NS if hidden else SLOT_NS // 2), name=0)
    talking = (group >= 0).reshape(-1, len(step)).sum(axis=1) * (SLOT_NS // 2)
    computing, exposed = len(step) * kernels.duration[0], talking * (not hidden)
    times = StepTimes.of(
        len(talking),
        rank=np.repeat(ranks, steps),
        step=np.tile(np.arange(steps), len(ranks)),
        computing=computing,
        communication=talking,
        not_overlapped=exposed,
        free=len(step) * SLOT_NS - computing - exposed,
        bubble=0,
        preparing=0,
    )
    return ClusterProfile(
        names=[f"op_{number}" for number in range(slots)],
        groups=groups,
        ops=ops,
        kernels=kernels,
        step_times=times,
        rank_info={each: RankInfo(each, "schematic", Path(), str(each // per_host)) for each in ranks},
        missing_ranks=tuple(each for each in missing if each < ranks[-1]),
        simulated=True,
    )


def without_metadata(profile):
    """As if the framework had recorded neither sizes, roles nor members."""
    seen = [tuple(np.unique(profile.ops.rank[profile.ops.group == at]).tolist()) for at in range(len(profile.groups))]
    groups = [Group(group.key, group.name, "", members) for group, members in zip(profile.groups, seen, strict=True)]
    return replace(profile, parallel_settings={}, groups=groups)


def simulated_profile(job, folder):
    write_job(job, folder)
    return load_profile([folder])


def simulated_analysis(job, folder):
    return analyze(simulated_profile(job, folder))
