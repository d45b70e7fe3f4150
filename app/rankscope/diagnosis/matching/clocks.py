"""Clock offsets between ranks, from the fact that the members of a collective finish together."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered, occurrence, quantile_by
from rankscope.profiles.intervals import runs
from rankscope.profiles.model import ClusterProfile, OpKind, is_point_to_point

SYMMETRIC_KINDS = (OpKind.ALL_REDUCE, OpKind.ALL_GATHER, OpKind.REDUCE_SCATTER)
ANCHORS_PER_GROUP = 64
SENDS_COMPARED, TRIES_PER_BORDER = 400, 8
SAME_END_NS = 80_000


@dataclass(frozen=True, eq=False)
class Clocks:
    """Arrays indexed by rank. Subtract `offset` from a rank's times to put them on the common clock."""

    offset: np.ndarray
    residual: np.ndarray  # median distance of its anchors from their common end
    anchors: np.ndarray
    island: np.ndarray  # ranks on different islands have no chain of anchors between them


def align_clocks(profile: ClusterProfile, event: np.ndarray) -> Clocks:
    """`event` numbers the matched operations; it is -1 for the others."""
    ops, count = profile.ops, max(profile.ranks) + 1
    offset, island = np.zeros(count, np.int64), np.arange(count)
    residual, anchors = np.zeros(count, np.int64), np.zeros(count, np.int64)
    symmetric = np.isin(ops.kind, SYMMETRIC_KINDS)
    # Sends, broadcasts and all-to-alls end less tidily, so they only join what the others leave apart.
    for usable in (symmetric, ~symmetric):
        if len(np.unique(island[profile.ranks])) == 1:
            break
        rows = _sample(ops.group, event, np.flatnonzero(usable & (event >= 0)))
        if not len(rows):
            continue
        rank, anchor = ops.rank[rows], numbered(event[rows])
        end = ops.end[rows] - ops.end[rows].min()
        _join_islands(ops.group[rows], anchor, rank, end, offset, island)
        aligned = end - offset[rank]
        miss = np.abs(aligned - quantile_by(anchor, aligned, anchor.max() + 1, 0.5)[anchor])
        # In a pair, one member is the median itself.
        miss = np.where(np.bincount(anchor)[anchor] == 2, np.bincount(anchor, miss)[anchor], miss)
        fresh = anchors == 0
        residual[fresh] = np.nan_to_num(quantile_by(rank, miss, count))[fresh]
        anchors[fresh] = np.bincount(rank, minlength=count)[fresh]
    _join_by_sends(profile, offset, island)
    _settle(profile, offset, residual, island)
    return Clocks(offset, residual, anchors, island)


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


def _join_islands(
    group: np.ndarray, anchor: np.ndarray, rank: np.ndarray, end: np.ndarray, offset: np.ndarray, island: np.ndarray
) -> None:
    """Small groups first. A larger one moves each island by its members' median, which outvotes an odd member."""
    leader = np.full(anchor.max() + 1, len(offset))
    np.minimum.at(leader, anchor, rank)
    lead_end = np.zeros(len(leader), np.int64)
    lead_end[anchor[rank == leader[anchor]]] = end[rank == leader[anchor]]
    size = np.bincount(anchor)[anchor]
    circle = numbered(combine(size, group, leader[anchor]))
    seat = numbered(combine(circle, rank))
    lag = quantile_by(seat, end - lead_end[anchor], seat.max() + 1).astype(np.int64)
    seat_rank, seat_circle = np.zeros(len(lag), np.int64), np.zeros(len(lag), np.int64)
    seat_rank[seat], seat_circle[seat] = rank, circle
    for first, length in zip(*runs(seat_circle), strict=True):
        members = seat_rank[first : first + length]
        islands, which = np.unique(island[members], return_inverse=True)
        if len(islands) > 1:
            shift = quantile_by(which, lag[first : first + length] - offset[members], len(islands)).astype(np.int64)
            moved = np.flatnonzero(np.isin(island, islands))
            offset[moved] += (shift - shift[0])[np.searchsorted(islands, island[moved])]
            island[moved] = islands[0]


def _join_by_sends(profile: ClusterProfile, offset: np.ndarray, island: np.ndarray) -> None:
    """Sends that name no peer cannot be paired before the clocks agree, but one shift makes many ends coincide."""
    ops, sends = profile.ops, is_point_to_point(profile.ops.kind)
    tries: Counter[tuple[int, int]] = Counter()
    for group in np.unique(ops.group[sends]) if len(np.unique(island[profile.ranks])) > 1 else ():
        for pair in pairwise(rank for rank in profile.groups[group].members if rank in profile.rank_info):
            ours, theirs = island[list(pair)]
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
                lag = lags[votes.argmax() + votes.max() // 2]
                offset[island == theirs] += lag + offset[pair[0]] - offset[pair[1]]
                island[island == theirs] = ours


def _settle(profile: ClusterProfile, offset: np.ndarray, residual: np.ndarray, island: np.ndarray) -> None:
    """One clock per host where its ranks agree, and no shift smaller than its own uncertainty."""
    hosts: dict[str, list[int]] = {}
    for rank, info in profile.rank_info.items():
        if info.host:
            hosts.setdefault(info.host, []).append(rank)
    for ranks in hosts.values():
        for rank in ranks[1:]:
            if island[rank] != island[ranks[0]]:
                moved = island == island[rank]
                offset[moved] += offset[ranks[0]] - offset[rank]
                island[moved] = island[ranks[0]]
        if np.ptp(offset[ranks]) <= max(200_000, 6 * residual[ranks].max()):
            offset[ranks] = np.median(offset[ranks])
    offset -= offset[island]
    offset[np.abs(offset) <= residual] = 0
