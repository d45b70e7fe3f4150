"""What each of a profile's groups is used for, judged by its recorded role or by what it carries and when."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from math import ceil, gcd
from weakref import WeakKeyDictionary

import numpy as np

from rankscope.profiles.intervals import covered, covered_before
from rankscope.profiles.model import NO_STEP, ClusterProfile, Kernels, OpKind, is_point_to_point
from rankscope.strategy.options import canonical_kind

LAYERWISE_FROM = 4  # reductions a step
FORWARD_SHARE = 0.2  # the start of a step in which no gradient exists yet
EARLY_BYTES_FROM = 0.05
GRADIENT_BYTES_FROM = 16_000_000
MOST_KERNELS_IN_A_LAYER = 100
SAMPLES = 3
RING_NEIGHBOURS = 2


class Purpose(Enum):
    LAYERS = auto()  # blocking reductions from the forward pass on
    SHARDS = auto()  # reduce-scatter of gradients
    GRADIENTS = auto()  # large all-reduces in the backward pass or after it
    SENDS = auto()
    EXCHANGE = auto()  # all-to-all
    OTHER = auto()
    IDLE = auto()


@dataclass(frozen=True)
class GroupUse:
    members: tuple[int, ...]  # ascending
    recorded: bool  # whether ranks that were not loaded are among `members`
    role: str  # canonical; empty if not recorded
    purpose: Purpose
    calls: np.ndarray  # by OpKind, for one rank in one step
    fewest: int = 1  # members that it must have, counting those that only its traffic reveals

    @cached_property
    def stride(self) -> int:
        return gcd(*(member - self.members[0] for member in self.members))


@dataclass(frozen=True)
class Traffic:
    uses: list[GroupUse]  # one for each of `profile.groups`
    talking: np.ndarray  # the ranks that have communication
    world_size: int  # a lower bound: the last ranks of a job can be absent without a trace
    size_is_stated: bool  # whether the profile rules that out


_surveys: WeakKeyDictionary[ClusterProfile, Traffic] = WeakKeyDictionary()


def survey(profile: ClusterProfile) -> Traffic:
    """Kept for as long as the profile is, so that pages and scripts get the survey that the analysis made."""
    if (known := _surveys.get(profile)) is None:
        known = _surveys[profile] = _survey(profile)
    return known


def _survey(profile: ClusterProfile) -> Traffic:
    ops, groups = profile.ops, profile.groups
    ranks = np.array(profile.ranks, np.int32)
    talking = ranks[np.searchsorted(ops.rank, ranks, "right") > np.searchsorted(ops.rank, ranks)]
    # Counts by [group, kind], after a leading row for the operations whose group is unknown.
    cells = (ops.group + 1) * len(OpKind) + np.maximum(ops.kind, 0)
    counts = np.bincount(cells, minlength=(len(groups) + 1) * len(OpKind)).reshape(-1, len(OpKind))[1:]
    present, steps = set(talking.tolist()), max(1, len(profile.step_times) // max(1, len(ranks)))
    seen = [[member for member in group.members if member in present] for group in groups]
    calls = counts / np.array([max(1, len(members)) * steps for members in seen])[:, None]
    purposes = _purposes(profile, seen, calls)
    named = (*profile.ranks, *profile.missing_ranks, *(max(group.members, default=0) for group in groups))
    world_size = max(named, default=-1) + 1
    links = profile.links
    linked_to_unknown_ranks = set(np.unique(links.group[(links.source < 0) | (links.target < 0)]).tolist())
    uses = []
    for at, group in enumerate(groups):
        members, recorded = tuple(sorted(set(group.members))), group.recorded
        fewest = len(members) + (at in linked_to_unknown_ranks and not recorded)
        if (
            recorded
            and not group.role
            and len(seen[at]) < len(members) == world_size
            and _may_have_more_members(profile, at)
        ):
            members, recorded = tuple(sorted(seen[at])), False
        if not recorded and purposes[at] in (Purpose.SENDS, Purpose.LAYERS):
            fewest = max(2, fewest)
        uses.append(GroupUse(members, recorded, canonical_kind(group.role), purposes[at], calls[at], fewest))
    # Without link ends or peers, only a header can have told of ranks beyond the last one loaded.
    in_header = world_size - 1 in profile.missing_ranks and not len(links) and not (ops.peer >= 0).any()
    in_header = in_header or profile.parallel_settings.get("world_size") == world_size
    return Traffic(uses, talking, world_size, in_header or any(use.recorded for use in uses))


def _may_have_more_members(profile: ClusterProfile, group: int) -> bool:
    """Members counted from links may go on: a ring shows each rank's neighbours, and only a mesh shows all."""
    links, size = profile.links, len(profile.groups[group].members)
    rows = (links.group == group) & (links.source != links.target) & (links.source >= 0) & (links.target >= 0)
    if not rows.any():
        return False
    ends = np.sort(np.stack([links.source[rows], links.target[rows]]), axis=0)
    neighbours = np.bincount(np.unique(ends, axis=1).ravel())
    return size <= RING_NEIGHBOURS + 1 or bool(neighbours.max() < size - 1)


def _purposes(profile: ClusterProfile, seen: list[list[int]], calls: np.ndarray) -> list[Purpose]:
    """Groups that carry the same calls serve the same purpose, so only a few of them are examined."""
    alike: dict[tuple[bytes, int], list[int]] = {}
    magnitudes = np.log2(1 + 4 * calls).round().astype(np.int8)
    for group, members in enumerate(seen):
        if members and calls[group].any():
            stride = gcd(*(member - members[0] for member in members))
            alike.setdefault((magnitudes[group].tobytes(), stride), []).append(group)
    purposes = [Purpose.IDLE] * len(seen)
    for groups in alike.values():
        # Several ranks, because a slow one's timing misleads.
        memberships = [(group, rank) for group in groups for rank in seen[group]]
        sampled = memberships[:: ceil(len(memberships) / SAMPLES)]
        found = [_purpose(profile, group, rank, calls[group]) for group, rank in sampled]
        for group in groups:
            purposes[group] = max(found, key=found.count)
    return purposes


def _purpose(profile: ClusterProfile, group: int, rank: int, calls: np.ndarray) -> Purpose:
    if calls[is_point_to_point(np.arange(len(calls)))].sum() > calls.sum() / 2:
        return Purpose.SENDS
    if calls[OpKind.ALL_TO_ALL] > 0.75 * calls.sum():
        return Purpose.EXCHANGE
    ops = profile.ops.of_rank(rank)
    reducing = (ops.group == group) & ((ops.kind == OpKind.ALL_REDUCE) | (ops.kind == OpKind.REDUCE_SCATTER))
    if not reducing.any():
        return Purpose.OTHER
    if calls[OpKind.ALL_REDUCE] + calls[OpKind.REDUCE_SCATTER] >= LAYERWISE_FROM and _layerwise(
        profile, rank, group, reducing
    ):
        return Purpose.LAYERS
    if calls[OpKind.REDUCE_SCATTER]:
        return Purpose.SHARDS
    return Purpose.GRADIENTS if ops.size_bytes[reducing].max() >= GRADIENT_BYTES_FROM else Purpose.OTHER


def _layerwise(profile: ClusterProfile, rank: int, group: int, reducing: np.ndarray) -> bool:
    """Tensor parallelism reduces in the forward pass and holds up the computation; data parallelism does neither."""
    ops = profile.ops.of_rank(rank)
    steps = ops.step[reducing]
    step = steps[steps != NO_STEP][(steps != NO_STEP).sum() // 2] if (steps != NO_STEP).any() else NO_STEP
    chosen = ops.take(reducing & (ops.step == step))
    kernels = profile.kernels.of_rank(rank)
    kernels = kernels.take(kernels.step == step)
    alternating = False
    if len(kernels):
        if not len(profile.step_spans) and len(profile.steps) <= 1 and not _steady(kernels, chosen.start):
            return False
        done, by_end = (covered_before(kernels.start, kernels.end, at) for at in (chosen.start, chosen.end))
        progress = done / max(1, covered(kernels.start, kernels.end))
        hidden = (by_end - done).sum() / max(1, chosen.duration.sum())
    else:
        times = profile.step_times.of_rank(rank)
        times = times.take(times.step == step)
        ops = ops.take(ops.step == step)
        end, talked = ops.end.max(), covered(ops.start, ops.end)
        # Only the time between operations counts: a long wait would make all before it look early.
        remaining = end - chosen.start - (talked - covered_before(ops.start, ops.end, chosen.start))
        progress = 1 - remaining / max(1, max(end - ops.start.min(), times.span.sum()) - talked)
        # A late start blurs that estimate. Gathering and scattering in turn from the first call on settles it.
        kinds = ops.kind[ops.group == group]
        turns = kinds[(kinds == OpKind.ALL_GATHER) | (kinds == OpKind.REDUCE_SCATTER)]
        alternating = bool(np.count_nonzero(np.diff(turns[: len(turns) // 3 + 1])) >= 2)
        hidden = times.overlapped.sum() / max(1, times.communication.sum())
    weights = np.maximum(chosen.size_bytes, 1)
    early = weights[progress < FORWARD_SHARE].sum() / weights.sum()
    return bool(len(chosen) >= LAYERWISE_FROM and (early >= EARLY_BYTES_FROM or alternating) and hidden < 0.5)


def _steady(kernels: Kernels, moments: np.ndarray) -> bool:
    """Unmarked steps hide where a forward pass is, but layers reduce every few kernels, and gradients in bursts."""
    gaps = np.diff(covered_before(kernels.start, kernels.end, moments))
    if not len(gaps) or np.median(np.diff(np.searchsorted(kernels.start, moments))) > MOST_KERNELS_IN_A_LAYER:
        return False
    return bool(gaps[gaps > 8 * np.quantile(gaps, 0.75)].sum() < 0.25 * gaps.sum())
