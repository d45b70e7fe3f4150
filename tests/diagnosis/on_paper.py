"""Whole jobs written as programs, with times in milliseconds, whose verdicts one can work out on paper.

    run([[Kernel("gemm", 3), Collective(1)], [Kernel("gemm", 5), Collective(1)]])

runs two ranks that compute for 3 and 5 and then share an all-reduce of 1: a step of 6.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rankscope.profiles.model import ClusterProfile, Group, HostKind, HostSpans, Kernels, Ops, RankInfo, Spans
from rankscope.profiles.naming import op_kind

MS = 1_000_000
ZERO = 1_000 * MS


class Kernel(NamedTuple):
    name: str
    ms: float
    launch_ms: float = 0  # how long the host takes to launch it; 0 leaves launches unrecorded


class Idle(NamedTuple):
    ms: float
    kind: HostKind | None = None


class Copy(NamedTuple):
    ms: float


class Collective(NamedTuple):
    ms: float
    members: tuple = ()  # by default, all ranks
    name: str = "allReduce"
    size_bytes: int = 1 << 24


def run(programs, steps=4, hosts=None):
    """A program is a rank's step, or a function of the step's number that gives it."""
    ranks = range(len(programs))
    todo = [
        [(step, item) for step in range(steps) for item in (program(step) if callable(program) else program)]
        for program in programs
    ]
    rows, names, groups = defaultdict(list), {}, {}
    now, host, at, calls = [0.0 for _ in ranks], [0.0 for _ in ranks], [0 for _ in ranks], Counter()

    def add(table, rank, step, start, end, name, *rest):
        rows[table].append((rank, step, _ns(start), _ns(end), names.setdefault(name, len(names)), *rest))

    def next_of(rank):
        return todo[rank][at[rank]] if at[rank] < len(todo[rank]) else (None, None)

    while any(at[rank] < len(todo[rank]) for rank in ranks):
        before = list(at)
        for rank in ranks:
            step, item = next_of(rank)
            if isinstance(item, Collective):
                members = item.members or tuple(ranks)
                waiting = [next_of(each)[1] for each in members]
                if all(isinstance(each, Collective) and each.members == item.members for each in waiting):
                    end, group = max(now[each] for each in members) + item.ms, groups.setdefault(members, len(groups))
                    calls[group] += 1
                    for each in members:
                        details = (group, op_kind(item.name), item.size_bytes)
                        add("ops", each, step, now[each], end, f"{item.name}_{calls[group]}", *details)
                        now[each], at[each] = end, at[each] + 1
            elif item:
                start = now[rank]
                if isinstance(item, Kernel):
                    host[rank] += item.launch_ms
                    start = max(start, host[rank])
                    add(
                        "kernels",
                        rank,
                        step,
                        start,
                        start + item.ms,
                        item.name,
                        _ns(host[rank]) if item.launch_ms else -1,
                    )
                elif isinstance(item, Copy):
                    add("copies", rank, step, start, start + item.ms, "Memcpy HtoD")
                elif item.kind:
                    add("pauses", rank, step, start, start + item.ms, item.kind.name, item.kind)
                now[rank], at[rank] = start + item.ms, at[rank] + 1
            if step is not None and (at[rank] != before[rank]):
                for each in members if isinstance(item, Collective) else [rank]:
                    if next_of(each)[0] != step and (each, step) not in rows["ended"]:
                        rows["ended"].append((each, step))
                        began = max((row[3] for row in rows["steps"] if row[0] == each), default=ZERO)
                        rows["steps"].append((each, step, began, _ns(now[each])))
                        host[each] = now[each]
        assert at != before, "the programs wait for each other"

    spans = ("rank", "step", "start", "end", "name")
    return ClusterProfile(
        names=list(names),
        groups=[Group(str(number), str(number), members=members, recorded=True) for members, number in groups.items()],
        ops=Ops.from_rows((*spans, "group", "kind", "size_bytes"), _in_order(rows["ops"])),
        kernels=Kernels.from_rows((*spans, "launch"), _in_order(rows["kernels"])),
        copies=Kernels.from_rows(spans, _in_order(rows["copies"])),
        pauses=HostSpans.from_rows((*spans, "kind"), _in_order(rows["pauses"])),
        step_spans=Spans.from_rows(spans[:4], _in_order(rows["steps"])),
        rank_info={rank: RankInfo(rank, "on paper", Path(), *[hosts[rank] if hosts else ""] * 2) for rank in ranks},
    )


def step_ms(profile):
    return profile.step_spans.duration.mean() / MS


def rerun_gain(profile, fixed):
    return 1 - step_ms(fixed) / step_ms(profile)


def in_stages(profile, *pipelines):
    """With recorded pipeline groups, whose n-th members are one stage."""
    added = [Group(f"pp{at}", f"pp{at}", "pp", members, True) for at, members in enumerate(pipelines)]
    return replace(profile, groups=[*profile.groups, *added])


def _ns(ms):
    return ZERO + round(ms * MS)


def _in_order(rows):
    return sorted(rows, key=lambda row: (row[0], row[2]))
