"""Waiting against transfer, by rank and by operator, for a step, a group and a kind of operation."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.arrays import numbered, reduce_by
from rankscope.diagnosis.matching.events import Matching
from rankscope.profiles.model import NO_STEP, ClusterProfile, OpKind, is_point_to_point
from rankscope.profiles.naming import op_kinds

SUSPECT_FROM = 0.10  # shorter than the group's longest total
LISTED = 3


@dataclass(frozen=True)
class Scope:
    """None means all."""

    step: int | None = None
    group: int | None = None
    kind: int | None = None  # an OpKind

    def holds(self, step: np.ndarray, group: np.ndarray, kind: np.ndarray) -> np.ndarray:
        inside = np.ones(len(step), bool)
        for wanted, column in ((self.step, step), (self.group, group), (self.kind, kind)):
            if wanted is not None:
                inside &= column == wanted
        return inside

    def rows(self, profile: ClusterProfile) -> np.ndarray:
        return np.flatnonzero(self.holds(profile.ops.step, profile.ops.group, profile.ops.kind))

    def step_count(self, profile: ClusterProfile) -> int:
        return max(1, len(profile.steps)) if self.step is None else 1


@dataclass(frozen=True, eq=False)
class RankTimes:
    """Nanoseconds, in the order of `ranks`."""

    ranks: np.ndarray
    calls: np.ndarray
    waiting: np.ndarray  # until the last loaded member arrived
    transfer: np.ndarray

    @property
    def elapsed(self) -> np.ndarray:
        return self.waiting + self.transfer

    @property
    def waiting_share(self) -> np.ndarray:
        return self.waiting / np.where(self.elapsed > 0, self.elapsed, np.nan)


@dataclass(frozen=True, eq=False)
class Operators:
    """One entry for each collective or matched send, those with the most waiting first."""

    last: np.ndarray  # the row of `profile.ops` of the member that arrived last
    waiting: np.ndarray  # of the member that waited longest
    transfer: np.ndarray


@dataclass(frozen=True)
class LateRank:
    rank: int
    shorter_ns: int  # than the total of the rank that waited most
    worst: tuple[tuple[int, int], ...]  # rows of `profile.ops`, each with its gap to that rank


def rank_times(profile: ClusterProfile, matching: Matching, rows: np.ndarray) -> RankTimes:
    rank = profile.ops.rank[rows]
    calls = np.bincount(rank)
    ranks = np.flatnonzero(calls)
    waiting, transfer = (np.bincount(rank, times[rows])[ranks] for times in (matching.wait, matching.transfer))
    return RankTimes(ranks, calls[ranks], waiting, transfer)


def rank_time_changes(current: RankTimes, steps: int, baseline: RankTimes, baseline_steps: int) -> RankTimes:
    """Per step, current minus baseline. A rank that one side lacks counts as 0 there."""
    ranks = np.union1d(current.ranks, baseline.ranks)
    changes = np.zeros((3, len(ranks)))
    for side, weight in ((current, 1 / steps), (baseline, -1 / baseline_steps)):
        changes[:, np.searchsorted(ranks, side.ranks)] += weight * np.array([side.calls, side.waiting, side.transfer])
    return RankTimes(ranks, *changes)


def operators(matching: Matching, rows: np.ndarray) -> Operators:
    event = numbered(matching.event[rows])
    count = int(event.max(initial=-1)) + 1
    last = np.zeros(count, np.int64)
    last[event] = matching.last[rows]
    waiting = reduce_by(np.maximum, event, matching.wait[rows], count, 0)
    order = np.argsort(-waiting, kind="stable")
    last = last[order]
    return Operators(last, waiting[order], matching.transfer[last])


def telling_ranks(profile: ClusterProfile, matching: Matching, row: int, most: int = 4) -> tuple[int, ...]:
    """The members of an operation worth pinning side by side: the last to arrive, then those that waited longest."""
    members = matching.rows_of_event(row)
    order = [matching.last[row], *members[np.argsort(-matching.wait[members], kind="stable")]]
    return tuple(dict.fromkeys(profile.ops.rank[order].tolist()))[:most]


def suspects(profile: ClusterProfile, matching: Matching, scope: Scope) -> list[LateRank] | None:
    """In one group, the ranks whose total is shortest, because the others waited for them.

    None where that reasoning fails: across groups, and for sends and uneven all-to-all, whose work differs by rank.
    """
    if scope.group is None:
        return None
    rows, ops = scope.rows(profile), profile.ops
    exchanges = np.unique(ops.name[rows[ops.kind[rows] == OpKind.ALL_TO_ALL]])
    uneven = any(word in profile.names[name].lower() for name in exchanges for word in ("alltoallv", "all2allv"))
    # An operation that only some ranks recorded would pass for waiting.
    members = matching.members[rows]
    shared = rows[members == members.max(initial=0)]
    times = rank_times(profile, matching, shared)
    if uneven or is_point_to_point(ops.kind[rows]).any() or members.max(initial=0) < 2:
        return None
    patient, duration = times.elapsed.argmax(), ops.duration
    reference = np.zeros(matching.event_count, np.int64)
    own = shared[ops.rank[shared] == times.ranks[patient]]
    reference[matching.event[own]] = duration[own]
    found = []
    for place in np.argsort(times.elapsed, kind="stable")[:LISTED]:
        shorter = times.elapsed[patient] - times.elapsed[place]
        if shorter > 0 and shorter >= SUSPECT_FROM * times.elapsed[patient]:
            own = shared[ops.rank[shared] == times.ranks[place]]
            gaps = reference[matching.event[own]] - duration[own]
            worst = tuple((int(own[at]), int(gaps[at])) for at in np.argsort(-gaps)[:LISTED] if gaps[at] > 0)
            found.append(LateRank(int(times.ranks[place]), int(shorter), worst))
    return found


def rank_bandwidths(profile: ClusterProfile, scope: Scope, ranks: np.ndarray) -> dict[str, np.ndarray]:
    """GB/s by transport, in the order of `ranks`, as the profiler measured it on the wire."""
    transfers = profile.transfers
    names, name_of_row = np.unique(transfers.name, return_inverse=True)
    kinds = op_kinds([profile.names[name] for name in names])[name_of_row]
    transfers = transfers.take(scope.holds(transfers.step, transfers.group, kinds) & (transfers.transit > 0))
    result, size = {}, int(ranks.max(initial=0)) + 1
    for transport in np.unique(transfers.transport):
        part = transfers.take(transfers.transport == transport)
        moved, time = (np.bincount(part.rank, column, size)[ranks] for column in (part.size_bytes, part.transit))
        result[profile.names[transport]] = moved / np.where(time > 0, time, np.nan)
    return result


def in_steps(profile: ClusterProfile, rows: np.ndarray) -> np.ndarray:
    """Without the work outside every step, which a figure per step must not count."""
    return rows[profile.ops.step[rows] != NO_STEP]
