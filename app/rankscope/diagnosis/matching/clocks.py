"""Clock offsets between ranks, from the fact that the members of a collective finish together.

If one all-reduce ends at 100 on rank 0's clock and at 130 on rank 1's, rank 1's offset is 30. A collective used in
this way is an anchor. Ranks that anchors connect, directly or through other ranks, form one clock domain; times can be
compared only inside a domain.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered, occurrence, quantile_by
from rankscope.profiles.intervals import runs
from rankscope.profiles.model import ClusterProfile, OpKind, is_any_of, is_point_to_point

SYMMETRIC_KINDS = (OpKind.ALL_REDUCE, OpKind.ALL_GATHER, OpKind.REDUCE_SCATTER)
ANCHORS_PER_GROUP = 64
SENDS_COMPARED, TRIES_PER_BORDER = 400, 8
SAME_END_NS = 80_000
SAME_HOST_CLOCK_NS = 200_000  # offsets on one host that differ by less are measurement noise
UNKNOWN_HOST_CLOCK_NS = 30_000  # the same for ranks that name no host: members of a collective end as far apart
THREAD_WAKE_NS = 20_000_000  # the same on CPUs, where an operation ends when its thread is next given a core


@dataclass(frozen=True, eq=False)
class Clocks:
    """Arrays indexed by rank. Subtract `offset` from a rank's times to put them on the common clock."""

    offset: np.ndarray
    residual: np.ndarray  # median distance of its anchors from their common end
    anchors: np.ndarray
    domain: np.ndarray  # equal for the ranks that a chain of anchors connects

    @property
    def island(self) -> np.ndarray:
        """The released name of `domain`."""
        return self.domain


class _AnchorEnds(NamedTuple):
    """One row for each member of each anchor."""

    anchor: np.ndarray  # 0, 1, 2, …
    group: np.ndarray
    rank: np.ndarray
    end: np.ndarray  # on that rank's clock


def align_clocks(profile: ClusterProfile, event: np.ndarray) -> Clocks:
    """`event` numbers the matched operations; it is -1 for the others."""
    ops, count = profile.ops, max(profile.ranks) + 1
    clocks = Clocks(np.zeros(count, np.int64), np.zeros(count, np.int64), np.zeros(count, np.int64), np.arange(count))
    symmetric = is_any_of(ops.kind, SYMMETRIC_KINDS)
    # Sends, broadcasts and all-to-alls end less tidily, so they only join what the others leave apart.
    for usable in (symmetric, ~symmetric):
        if _is_one_domain(profile, clocks):
            break
        if len(rows := _sample(ops.group, event, np.flatnonzero(usable & (event >= 0)))):
            end = ops.end[rows] - ops.end[rows].min()
            ends = _AnchorEnds(numbered(event[rows]), ops.group[rows], ops.rank[rows], end)
            _join_by_anchors(ends, clocks)
            _measure_residuals(ends, clocks)
    if not _is_one_domain(profile, clocks):
        _join_by_sends(profile, clocks)
    _join_by_host(profile, clocks)
    clocks.offset[:] -= clocks.offset[clocks.domain]
    # A shift smaller than its own uncertainty would only add noise.
    clocks.offset[np.abs(clocks.offset) <= clocks.residual] = 0
    return clocks


def _is_one_domain(profile: ClusterProfile, clocks: Clocks) -> bool:
    return len(np.unique(clocks.domain[profile.ranks])) == 1


def _merge_domain(clocks: Clocks, rank: int, into: int, lag: int) -> None:
    """Join the domain of `rank` to that of `into`, given that its clock reads `lag` more."""
    moved = clocks.domain == clocks.domain[rank]
    clocks.offset[moved] += lag + clocks.offset[into] - clocks.offset[rank]
    clocks.domain[moved] = clocks.domain[into]


def _sample(group: np.ndarray, event: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The rows of a few events from each group, spread over the capture."""
    if not len(rows):
        return rows
    group_of = np.full(event.max() + 1, -1)
    group_of[event[rows]] = group[rows]
    events = np.flatnonzero(group_of >= 0)
    per_group = np.bincount(group_of[events])[group_of[events]]
    # An odd stride, so that it does not lock onto one of two alternating kinds.
    stride = np.maximum(per_group // ANCHORS_PER_GROUP, 1) | 1
    chosen = np.zeros(len(group_of), bool)
    chosen[events[occurrence(group_of[events]) % stride == stride // 2]] = True
    return rows[chosen[event[rows]]]


def _join_by_anchors(ends: _AnchorEnds, clocks: Clocks) -> None:
    """Merge domains one communicator at a time, smallest first.

    Where several members are in one domain already, it moves by their median, so a member that always ends late does
    not drag the others with it.
    """
    offset, domain = clocks.offset, clocks.domain
    lowest_rank = np.full(ends.anchor.max() + 1, len(offset))
    np.minimum.at(lowest_rank, ends.anchor, ends.rank)
    is_lowest = ends.rank == lowest_rank[ends.anchor]
    reference_end = np.zeros(len(lowest_rank), np.int64)
    reference_end[ends.anchor[is_lowest]] = ends.end[is_lowest]
    # Anchors that lack a member may have another reference, so they count as a communicator of their own.
    size = np.bincount(ends.anchor)[ends.anchor]
    communicator = numbered(combine(size, ends.group, lowest_rank[ends.anchor]))
    member = numbered(combine(communicator, ends.rank))
    lag = quantile_by(member, ends.end - reference_end[ends.anchor], member.max() + 1).astype(np.int64)
    rank_of_member, communicator_of_member = np.zeros(len(lag), np.int64), np.zeros(len(lag), np.int64)
    rank_of_member[member], communicator_of_member[member] = ends.rank, communicator
    for first, length in zip(*runs(communicator_of_member), strict=True):
        ranks = rank_of_member[first : first + length]
        domains, which = np.unique(domain[ranks], return_inverse=True)
        if len(domains) > 1:
            shift = quantile_by(which, lag[first : first + length] - offset[ranks], len(domains)).astype(np.int64)
            moved = np.flatnonzero(np.isin(domain, domains))
            offset[moved] += (shift - shift[0])[np.searchsorted(domains, domain[moved])]
            domain[moved] = domains[0]


def _measure_residuals(ends: _AnchorEnds, clocks: Clocks) -> None:
    """For the ranks that had no anchors before these."""
    anchor, count = ends.anchor, len(clocks.offset)
    aligned = ends.end - clocks.offset[ends.rank]
    miss = np.abs(aligned - quantile_by(anchor, aligned, anchor.max() + 1, 0.5)[anchor])
    # In a pair, one member is the median itself.
    miss = np.where(np.bincount(anchor)[anchor] == 2, np.bincount(anchor, miss)[anchor], miss)
    fresh = clocks.anchors == 0
    clocks.residual[fresh] = np.nan_to_num(quantile_by(ends.rank, miss.astype(np.int64), count))[fresh]
    clocks.anchors[fresh] = np.bincount(ends.rank, minlength=count)[fresh]


def _join_by_sends(profile: ClusterProfile, clocks: Clocks) -> None:
    """Sends that name no peer cannot be paired before the clocks agree, but one shift makes many ends coincide."""
    ops, sends = profile.ops, is_point_to_point(profile.ops.kind)
    tries: Counter[tuple[int, int]] = Counter()
    for group in np.unique(ops.group[sends]):
        for pair in pairwise(rank for rank in profile.groups[group].members if rank in profile.rank_info):
            ours, theirs = clocks.domain[list(pair)]
            tries[ours, theirs] += 1
            if ours == theirs or tries[ours, theirs] > TRIES_PER_BORDER:
                continue
            one, other = (
                ops.take(rows.start + np.flatnonzero(sends[rows] & (ops.group[rows] == group))[:SENDS_COMPARED])
                for rows in map(ops.rows_of, pair)
            )
            fits = (one.kind[:, None] != other.kind) | (other.kind == OpKind.BATCH_SEND_RECEIVE)
            lags = np.sort((other.end - one.end[:, None])[fits & (one.step[:, None] == other.step)])
            votes = np.searchsorted(lags, lags + SAME_END_NS) - np.arange(len(lags))
            if votes.max(initial=0) >= max(3, min(len(one), len(other)) / 5):
                earlier, later = pair
                _merge_domain(clocks, later, earlier, lags[votes.argmax() + votes.max() // 2])


def _join_by_host(profile: ClusterProfile, clocks: Clocks) -> None:
    """The ranks of one host read one clock, unless their anchors clearly say otherwise."""
    hosts: dict[str, list[int]] = {}
    for rank, info in profile.rank_info.items():
        hosts.setdefault(info.host, []).append(rank)
    for host, ranks in hosts.items():
        if host:
            for rank in ranks[1:]:
                if clocks.domain[rank] != clocks.domain[ranks[0]]:
                    _merge_domain(clocks, rank, ranks[0], 0)
            noise = max(SAME_HOST_CLOCK_NS, 6 * clocks.residual[ranks].max())
        else:
            noise = UNKNOWN_HOST_CLOCK_NS
        if profile.rank_info[ranks[0]].on_cpu and host:
            noise = max(noise, THREAD_WAKE_NS)
        if np.ptp(clocks.offset[ranks]) <= noise:
            clocks.offset[ranks] = np.median(clocks.offset[ranks])
