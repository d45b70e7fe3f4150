"""Matches operations across ranks, aligns the clocks, and splits each operation into waiting and transfer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankscope.diagnosis.arrays import numbered, reduce_by
from rankscope.diagnosis.matching.clocks import SYMMETRIC_KINDS, Clocks, align_clocks
from rankscope.diagnosis.matching.pairing import NamedCollectives, match_collectives, pair_by_end, pair_in_order
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.intervals import run_starts
from rankscope.profiles.model import ClusterProfile, OpKind, is_any_of, is_point_to_point

MIN_SLACK_NS, MAX_SLACK_NS = 100_000, 20_000_000
MAX_CONTRADICTED_SHARE = 0.25
_LOWEST, _HIGHEST = np.iinfo(np.int64).min, np.iinfo(np.int64).max


@dataclass(frozen=True, eq=False)
class Matching:
    """Arrays with one entry per row of `profile.ops`."""

    event: np.ndarray  # equal for the members of one collective or send; an operation with no partner has its own
    members: np.ndarray  # how many loaded ranks share the event
    last: np.ndarray  # the row of the member that arrived last
    wait: np.ndarray  # time until that arrival
    transfer: np.ndarray  # the rest of the duration
    waits: np.ndarray  # False if it finished before the last arrival, as a buffered send does
    clocks: Clocks
    warnings: tuple[str, ...] = ()
    trusted: bool = True  # False when the ranks' operations do not pair up

    @cached_property
    def event_count(self) -> int:
        return int(self.event.max(initial=-1)) + 1

    def rows_of_event(self, row: int) -> np.ndarray:
        return np.flatnonzero(self.event == self.event[row])


def match(profile: ClusterProfile, *, named: NamedCollectives | None = None) -> Matching:
    ops = profile.ops
    event = match_collectives(ops, named)
    pair_in_order(profile, event)
    _drop_loners(event)
    clocks = align_clocks(profile, event)
    offset = clocks.offset.take(ops.rank)
    start, end = ops.start - offset, np.subtract(ops.end, offset, out=offset)
    del offset
    anchored = clocks.residual[clocks.anchors > 0]
    slack = int(np.clip(6 * np.median(anchored) if len(anchored) else 0, MIN_SLACK_NS, MAX_SLACK_NS))
    contradicted = _contradicted(profile, event, start, end, slack)
    trusted = bool(contradicted.sum() <= MAX_CONTRADICTED_SHARE * (event >= 0).sum())
    event[contradicted] = -1
    pair_by_end(profile, event, start, end, slack)
    warnings = _warnings(profile, event, clocks, int(contradicted.sum()))
    (alone,) = (event < 0).nonzero()
    event[alone] = event.max(initial=0) + 1 + np.arange(len(alone))
    event = numbered(event)
    count = int(event.max(initial=-1)) + 1

    # Where members end together, the shortest is the last to arrive, whatever the clocks say.
    duration = ops.duration
    if not _has_one_clock(profile):
        spread = reduce_by(np.maximum, event, end, count, _LOWEST) - reduce_by(np.minimum, event, end, count, _HIGHEST)
        np.negative(duration, out=start, where=(spread <= slack).take(event))
    del end
    wait = np.subtract(reduce_by(np.maximum, event, start, count, _LOWEST).take(event), start, out=start)
    last, (rows,) = np.zeros(count, np.int64), (wait == 0).nonzero()
    last[event[rows]] = rows
    waits = wait <= duration
    (over,) = (~waits).nonzero()  # before the last arrival
    waits[over] = is_any_of(ops.kind[over], SYMMETRIC_KINDS) & (wait[over] <= duration[over] + slack)
    wait[over] = duration[over] * waits[over]
    duration -= wait
    members = np.bincount(event).take(event)
    return Matching(event, members, last.take(event), wait, duration, waits, clocks, warnings, trusted)


def waiting_by_step(profile: ClusterProfile, matching: Matching) -> np.ndarray:
    """Nanoseconds spent waiting for other ranks, by [step, rank]; NaN where a rank has no operations."""
    ops, shape = profile.ops, (len(profile.steps), len(profile.ranks))
    first = run_starts(ops.rank, ops.step)
    wait, counted = np.add.reduceat(matching.wait, first), ops.step[first] >= 0
    step, rank = ops.step[first[counted]], ops.rank[first[counted]]
    cell = np.searchsorted(profile.steps, step) * shape[1] + np.searchsorted(profile.ranks, rank)
    total = np.bincount(cell, wait[counted], shape[0] * shape[1])
    return np.where(np.bincount(cell, minlength=len(total)) > 0, total, np.nan).reshape(shape)


def _has_one_clock(profile: ClusterProfile) -> bool:
    """CPU ranks on one machine. Their starts are exact, whereas each ends when it next gets a core."""
    hosts = {info.host if info.on_cpu else "" for info in profile.rank_info.values()}
    return len(hosts) == 1 and all(hosts)


def _drop_loners(event: np.ndarray) -> None:
    if (is_loner := np.bincount(event + 1)[1:] == 1).any():
        event[is_loner.take(event)] = -1


def _contradicted(
    profile: ClusterProfile, event: np.ndarray, start: np.ndarray, end: np.ndarray, slack: int
) -> np.ndarray:
    """Rows of events in which a member ends before another, whose data it needs, has begun."""
    kind, count = profile.ops.kind, int(event.max(initial=-1)) + 2
    needs_all = is_any_of(kind, (*SYMMETRIC_KINDS, OpKind.ALL_TO_ALL, OpKind.RECEIVE))
    first_end = reduce_by(np.minimum, event, np.where(needs_all, end, _HIGHEST), count, _HIGHEST)
    contradicted = reduce_by(np.maximum, event, start, count, _LOWEST) - slack > first_end
    contradicted[-1] = False  # the place of all rows without an event
    return contradicted.take(event)


def _warnings(profile: ClusterProfile, event: np.ndarray, clocks: Clocks, contradicted: int) -> tuple[str, ...]:
    ops, warnings = profile.ops, []
    shared = np.array([sum(rank in profile.rank_info for rank in group.members) > 1 for group in profile.groups], bool)
    rows = np.flatnonzero(event < 0)
    # A send to a rank that was not loaded has no partner to find.
    lost_partner = is_point_to_point(ops.kind[rows]) & (
        bool(profile.missing_ranks) | ~np.isin(ops.peer[rows], [-1, *profile.ranks])
    )
    unmatched = rows[shared[ops.group[rows]] & ~lost_partner]
    if contradicted or len(unmatched) > 0.02 * len(ops):
        text = tr("{count:,} of {total:,} communication operations are unmatched, on ranks {ranks}")
        ranks = ranks_text(np.unique(ops.rank[unmatched]).tolist(), 8)
        warnings.append(text.format(count=max(len(unmatched), contradicted), total=len(ops), ranks=ranks))
    talking = ops.rank[run_starts(ops.rank)]
    if len(apart := talking[clocks.domain[talking] != clocks.domain[talking[:1]]]):
        text = tr("The clocks of ranks {ranks} are not aligned with rank {first}: they share no operation with it")
        warnings.append(text.format(ranks=ranks_text(apart.tolist(), 8), first=talking[0]))
    return tuple(warnings)
