"""The strategy that explains who communicates with whom, when the profile states none.

Every layout that the groups' strides and sizes suggest is tried. One is returned only if it accounts for every group
and no other does as well.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement
from math import gcd
from typing import NamedTuple

import numpy as np

from rankscope.profiles.model import ClusterProfile, OpKind, is_point_to_point
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.fitting import GroupFitter
from rankscope.strategy.detection.traffic import GroupUse, Purpose, Traffic, survey
from rankscope.strategy.detection.variants import variants
from rankscope.strategy.layout import Layout
from rankscope.strategy.options import WORLD, Algorithm

KINDS_OF_AXIS = {
    "tp": ("tp",),
    "cp": ("cp", "cp_ring", "cp_ulysses"),
    "dp": ("dp", "dp_cp", "dp_modulo_exp"),
    "pp": ("pp",),
}
MAX_CANDIDATES = 400
SEEN_SHARE = 0.75  # of a layout whose size is not stated; fewer ranks fit some layout by chance
_SENDS = is_point_to_point(np.arange(len(OpKind)))  # a mask over `GroupUse.calls`
IN_STEP_NS = 50_000  # how far the ends of one collective wander between its members


class FittedGroup(NamedTuple):
    use: GroupUse
    kind: str  # what it is in the strategy that was tried


Fit = list[FittedGroup]


class _Score(NamedTuple):
    """Of a strategy that fits; the lowest wins."""

    axes_without_group: int
    world_size: int
    has_context_parallelism: bool


def infer_strategy(profile: ClusterProfile, traffic: Traffic | None = None) -> tuple[Strategy, Fit] | None:
    traffic = traffic or survey(profile)
    uses = _informative_groups(profile, traffic)
    if not any(len(use.members) > 1 for use in uses) or _may_be_several_groups(profile, traffic):
        return None
    fitter = GroupFitter(uses, traffic.talking)
    incomplete = len(traffic.talking) < traffic.world_size
    trains = any(use.purpose in (Purpose.SHARDS, Purpose.GRADIENTS) for use in uses)
    scored: defaultdict[_Score, list[tuple[Strategy, Fit]]] = defaultdict(list)
    for tried, (sizes, order) in enumerate(_candidates(fitter, traffic.world_size, incomplete)):
        if tried == MAX_CANDIDATES:
            return None
        for strategy in variants(sizes, uses, (order,)):
            if all(kinds := fitter.kinds(strategy)):
                fit = list(map(FittedGroup, uses, kinds))
                unseen = axes_without_group(strategy, fit)
                # Replicas of a served model never talk to each other, so only DP may have no group that shows it.
                if not unseen or (unseen == ["dp"] and not incomplete and not trains and strategy.tp * strategy.pp > 1):
                    scored[_Score(len(unseen), strategy.world_size, strategy.cp > 1)].append((strategy, fit))
                break
            if sizes["ep"] == 1:
                break  # without experts the variants have the same groups
    if not scored or len(best := scored[min(scored)]) > 1:
        return None
    [(strategy, fit)] = best
    return (strategy, fit) if _sizes_are_credible(profile, traffic, strategy, fit) else None


def shows_shape(use: GroupUse) -> bool:
    """One member shows no group's shape, and broadcasts and barriers run on groups of every kind."""
    specific = use.purpose is not Purpose.OTHER or use.calls[OpKind.ALL_REDUCE] > 0
    return len(use.members) > 1 and bool(use.role or specific)


def axes_without_group(strategy: Strategy, fit: Fit) -> list[str]:
    kinds = {kind for use, kind in fit if shows_shape(use)}
    return [axis for axis, size in strategy.layout.axes if size > 1 and kinds.isdisjoint(KINDS_OF_AXIS[axis])]


def _informative_groups(profile: ClusterProfile, traffic: Traffic) -> list[GroupUse]:
    """The groups that say something about the layout, with pairs of neighbouring stages joined into pipelines."""
    uses, pairs = [], []
    for group, use in enumerate(traffic.uses):
        sends = use.calls[_SENDS].sum() >= 1
        everyone = use.role == WORLD or (not use.role and len(use.members) >= len(traffic.talking))
        if everyone and use.role == WORLD and use.purpose is not Purpose.IDLE:
            use = replace(use, role="")  # plain PyTorch jobs do their real work on the default group
        if everyone and sends and len(use.members) > 2:
            if peers := _peers(profile, group):
                pairs += [replace(use, members=pair, purpose=Purpose.SENDS, fewest=2) for pair in peers]
                continue
            if use.calls[~_SENDS].any() or len(traffic.talking) < traffic.world_size:
                return []  # there is a pipeline, and no telling who is in it
        if use.purpose is Purpose.SENDS and len(use.members) == 2 and not use.role:
            pairs.append(use)
        elif use.role or (use.purpose is not Purpose.IDLE and _shared(use, traffic)):
            uses.append(use)
    return [use for use in uses if use.members] + _chains(pairs, exact=len(traffic.talking) == traffic.world_size)


def _shared(use: GroupUse, traffic: Traffic) -> bool:
    """A group of one says nothing, unless its other members may simply not have been loaded."""
    others_unloaded = not use.recorded and len(traffic.talking) < traffic.world_size and use.purpose is Purpose.LAYERS
    return len(use.members) > 1 or use.purpose is Purpose.SENDS or others_unloaded


def _peers(profile: ClusterProfile, group: int) -> list[tuple[int, int]]:
    ops = profile.ops
    rows = np.flatnonzero((ops.group == group) & (ops.peer >= 0) & (ops.peer != ops.rank))
    lower, higher = np.sort(np.stack([ops.rank[rows], ops.peer[rows]]).astype(np.int64), axis=0)
    return [divmod(int(pair), 1 << 32) for pair in np.unique((lower << 32) + higher)]


def _chains(pairs: list[GroupUse], *, exact: bool) -> list[GroupUse]:
    if not exact:
        return pairs  # a missing stage would cut its pipeline in two
    # Only pairs of one stride join up: a rank's neighbour in an attention ring is not in its pipeline.
    chain_of: dict[tuple[int, int], set[int]] = {}
    for use in pairs:
        chain = set(use.members).union(*(chain_of.get((use.stride, rank), ()) for rank in use.members))
        chain_of.update({(use.stride, rank): chain for rank in chain})
    examples = {(use.stride, min(chain_of[use.stride, use.members[0]])): use for use in pairs}
    return [replace(use, members=tuple(sorted(chain_of[key])), recorded=False) for key, use in examples.items()]


def _candidates(fitter: GroupFitter, world_size: int, incomplete: bool) -> Iterator[tuple[dict[str, int], Algorithm]]:
    """Layouts whose axes begin and end where observed groups do."""
    shapes = {(use.stride, use.members[-1] - use.members[0] + use.stride) for use in fitter.uses if use.stride}
    edges = {1, world_size, *(edge for shape in shapes for edge in shape)}
    if incomplete:
        edges |= {size for size in range(2, world_size) if world_size % size == 0}
    roles, purposes = {use.role for use in fitter.uses}, {use.purpose for use in fitter.uses if not use.role}
    may_have_pp = "pp" in roles or Purpose.SENDS in purposes
    experts = [use for use in fitter.uses if use.role == "exp" or (not use.role and use.purpose is Purpose.EXCHANGE)]
    expert_stride = gcd(*(use.stride for use in experts)) or 1
    ep = max(((use.members[-1] - use.members[0]) // expert_stride + 1 for use in experts), default=1)
    for tp in _tensor_sizes(fitter, sorted(edges), world_size):
        for second, third in combinations_with_replacement(sorted(edge for edge in edges if edge % tp == 0), 2):
            if third % second or (second > tp and not _has_context_groups(fitter, tp, second, world_size)):
                continue
            inner, outer = third // second, -(-world_size // third)
            sizes = {"tp": tp, "cp": second // tp, "ep": ep}
            if may_have_pp or outer == 1:
                yield sizes | {"dp": inner, "pp": outer}, Algorithm.MEGATRON
            if may_have_pp and inner > 1 and outer > 1:
                yield sizes | {"pp": inner, "dp": outer}, Algorithm.MEGATRON_PP_FIRST


def _blocks(stride: int, extent: int, world_size: int) -> Layout:
    return Layout.of(below=stride, axis=extent // stride, above=-(-world_size // extent))


def _tensor_sizes(fitter: GroupFitter, edges: list[int], world_size: int) -> list[int]:
    tensor = fitter.serving(("tp",), (Purpose.LAYERS,))
    return [1, *(tp for tp in edges[1:] if (fitter.equal(_blocks(1, tp, world_size).over("axis")) & tensor).any())]


def _has_context_groups(fitter: GroupFitter, stride: int, extent: int, world_size: int) -> bool:
    # Neighbours that reduce around every layer are a tensor group.
    purposes = (Purpose.SENDS, Purpose.LAYERS) if stride > 1 else (Purpose.SENDS,)
    context = fitter.serving(KINDS_OF_AXIS["cp"], purposes) & (fitter.sizes > 1)
    return bool((fitter.equal(_blocks(stride, extent, world_size).over("axis")) & context).any())


def _may_be_several_groups(profile: ClusterProfile, traffic: Traffic) -> bool:
    """Old traces name no groups, so all of them look like one. The members of a real one finish together."""
    busy = [at for at, use in enumerate(traffic.uses) if use.purpose is not Purpose.IDLE]
    if len(busy) != 1 or (use := traffic.uses[busy[0]]).recorded or use.purpose is not Purpose.LAYERS:
        return False
    first, last = (profile.ops.of_rank(use.members[at]) for at in (0, -1))
    _, here, there = np.intersect1d(first.name, last.name, return_indices=True)
    gaps = first.end[here] - last.end[there]
    return not len(gaps) or bool(np.quantile(np.abs(gaps - np.median(gaps)), 0.75) > IN_STEP_NS)


def _sizes_are_credible(profile: ClusterProfile, traffic: Traffic, strategy: Strategy, fit: Fit) -> bool:
    size, seen = strategy.world_size, len(traffic.talking) / strategy.world_size
    if traffic.size_is_stated:
        listed = not axes_without_group(strategy, [each for each in fit if each.use.recorded])
        return seen > 0.5 or (size == traffic.world_size and (listed or strategy.dp == size))
    outermost, blocks = [(axis, length) for axis, length in strategy.layout.axes if length > 1][-1]
    last_block_seen = traffic.talking[-1] >= size - size // blocks
    # A pipeline shows where it ends; replicas do not.
    enough = seen >= SEEN_SHARE or (outermost == "pp" and seen > 0.5 and len(traffic.talking) > 3)
    return bool(enough and last_block_seen and _last_stage_is_last(profile, strategy))


def _last_stage_is_last(profile: ClusterProfile, strategy: Strategy) -> bool:
    """A stage in the middle sends twice as often as one at an end, which shows when the later stages are absent."""
    if strategy.pp == 1 or strategy.cp > 1:
        return True
    sends = np.bincount(profile.ops.rank[is_point_to_point(profile.ops.kind)], minlength=strategy.world_size)
    stage = strategy.layout.indices(np.arange(len(sends)))["pp"]
    first, last = (sends[stage == at].max() for at in (0, strategy.pp - 1))
    return bool(not first or last < 1.5 * first)
