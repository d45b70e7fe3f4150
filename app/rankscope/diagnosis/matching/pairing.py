"""Which operations on different ranks are one event: the members of a collective, or the two ends of a send.

Every function numbers events in an array beside `profile.ops`, with -1 for a row that has no partner yet:

    rank   operation      event
    0      allReduce_7    0
    0      send to 1      1
    1      allReduce_7    0
    1      receive        1
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered, occurrence, reduce_by, stable_order
from rankscope.profiles.intervals import runs
from rankscope.profiles.model import ClusterProfile, OpKind, Ops, is_point_to_point

_NEIGHBOURS = 6  # how many places apart in end order the two ends of a send may be
_FAR = np.iinfo(np.int64).max


class NamedCollectives(NamedTuple):
    rows: np.ndarray  # of `ops`, sorted by collective and then by rank
    first: np.ndarray  # by collective: where it starts in `rows`
    size: np.ndarray  # by collective: how many ranks recorded it


def by_name(ops: Ops) -> NamedCollectives:
    """Rows of one group that have the same name are one collective."""
    rows = np.flatnonzero(~is_point_to_point(ops.kind))
    key = combine(ops.group[rows], ops.name[rows])
    order = stable_order(key)
    rows, key = rows[order], key[order]
    rank = ops.rank[rows]
    if ((key[1:] == key[:-1]) & (rank[1:] == rank[:-1])).any():
        # A name that a rank uses twice is two collectives.
        key = combine(key, occurrence(combine(key, rank)))
        order = np.argsort(key, kind="stable")
        rows, key = rows[order], key[order]
    return NamedCollectives(rows, *runs(key))


def match_collectives(ops: Ops, named: NamedCollectives | None = None) -> np.ndarray:
    """An event number for each collective's row, -1 for the other rows."""
    event = np.full(len(ops), -1, np.int64)
    rows, first, size = named or by_name(ops)
    if not len(rows):
        return event
    event[rows] = np.repeat(np.arange(len(first)), size)
    group = ops.group[rows[first]]
    complete = _complete(ops.step[rows], first, size, group)
    # Each rank counts alone, so ranks that began recording at different moments name one collective differently.
    for doubtful in np.unique(group[~complete]):
        own = np.sort(rows[np.repeat(group == doubtful, size)])
        step, rank = ops.step[own], ops.rank[own]
        from_end = occurrence(combine(rank, step)[::-1])[::-1]
        key = numbered(combine(step, from_end, ops.kind[own]))
        counts = np.bincount(key)
        # Only the first step may be cut short; a hole anywhere else means that a row was lost, not that names shifted.
        orderly = (counts[key] == len(np.unique(rank))) | (step == step.min())
        gained = (counts == counts.max()).sum() - complete[group == doubtful].sum()
        if orderly.all() and gained > 0:
            event[own] = event.max() + 1 + key
    return event


def _complete(step: np.ndarray, first: np.ndarray, size: np.ndarray, group: np.ndarray) -> np.ndarray:
    """By collective: whether all of its group's usual members recorded it, in one step."""
    usual = reduce_by(np.maximum, group, size, group.max() + 1, 0)
    return (size == usual[group]) & (np.minimum.reduceat(step, first) == np.maximum.reduceat(step, first))


def pair_in_order(profile: ClusterProfile, event: np.ndarray) -> None:
    """Where peers are known, the i-th send from a to b is b's i-th receive from a."""
    ops = profile.ops
    rows = np.flatnonzero(is_point_to_point(ops.kind))
    sure = [len(group.members) == 2 and (group.recorded or not profile.missing_ranks) for group in profile.groups]
    # In a group of two, the peer is the sum of both ranks less one's own.
    pair_sum = np.array(
        [sum(group.members) if two else -1 for group, two in zip(profile.groups, sure, strict=True)], int
    )
    peer = np.where(ops.peer[rows] >= 0, ops.peer[rows], pair_sum[ops.group[rows]] - ops.rank[rows])
    rows, peer = rows[peer >= 0], peer[peer >= 0]
    if not len(rows):
        return
    rank, kind = ops.rank[rows], ops.kind[rows]
    batched = kind == OpKind.BATCH_SEND_RECEIVE
    is_sender = np.where(batched, rank < peer, kind == OpKind.SEND)
    sender, receiver = np.where(is_sender, rank, peer), np.where(is_sender, peer, rank)
    channel = numbered(combine(ops.group[rows], ops.step[rows], batched, sender, receiver))
    balanced = (np.bincount(channel, np.where(is_sender, 1, -1)) == 0)[channel]
    pair = numbered(combine(channel, occurrence(combine(channel, is_sender))))
    event[rows[balanced]] = event.max() + 1 + pair[balanced]


def pair_by_end(profile: ClusterProfile, event: np.ndarray, start: np.ndarray, end: np.ndarray, slack: int) -> None:
    """Pair the remaining sends and receives with whatever overlaps them and ends with them, on aligned clocks."""
    ops = profile.ops
    if not (is_point_to_point(ops.kind) & (event < 0)).any():
        return
    used = {at: profile.groups[at] for at in np.unique(ops.group[is_point_to_point(ops.kind)])}
    pipelines = {at: group.members for at, group in used.items() if group.role.startswith("pp") or not group.role}
    stage_of = {(at, rank): stage for at, members in pipelines.items() for stage, rank in enumerate(members)}
    stride = min((abs(b - a) for members in pipelines.values() for a, b in pairwise(members)), default=0)
    while len(rows := np.flatnonzero(is_point_to_point(ops.kind) & (event < 0))) > 1:
        rows = rows[np.lexsort((end[rows], ops.group[rows]))]
        group, rank, kind, peer = (column[rows] for column in (ops.group, ops.rank, ops.kind, ops.peer))
        transfer = np.quantile(end[rows] - start[rows], 0.1)
        _, sample, which = np.unique(combine(group, rank), return_index=True, return_inverse=True)
        stage = np.array([stage_of.get((group[at], rank[at]), 0) for at in sample])[which]
        best, partner = np.full(len(rows), _FAR), np.full(len(rows), -1)
        for distance in range(1, min(_NEIGHBOURS + 1, len(rows))):
            one, other = np.arange(len(rows) - distance), np.arange(distance, len(rows))
            apart = end[rows[other]] - end[rows[one]]
            overlap = end[rows[one]] - np.maximum(start[rows[one]], start[rows[other]])
            fits = (group[one] == group[other]) & (rank[one] != rank[other])
            fits &= (kind[one] != kind[other]) | (kind[one] == OpKind.BATCH_SEND_RECEIVE)
            fits &= ((peer[one] < 0) | (peer[one] == rank[other])) & ((peer[other] < 0) | (peer[other] == rank[one]))
            fits &= (overlap > -slack) & (apart <= slack + np.clip(overlap, 0, 3 * transfer))
            if profile.missing_ranks:
                # The two neighbours of a missing stage often end together, but never talk to each other.
                around = np.isin(np.minimum(rank[one], rank[other]) + stride, profile.missing_ranks)
                fits &= ~(around & (np.abs(rank[one] - rank[other]) == 2 * stride))
            # Neighbouring stages win a tie.
            cost = np.where(fits, apart + slack * (np.abs(stage[one] - stage[other]) != 1), _FAR)
            for chooser, chosen in ((one, other), (other, one)):
                better = cost < best[chooser]
                best[chooser[better]], partner[chooser[better]] = cost[better], chosen[better]
        # A pair is kept when each is the other's best candidate; the rest try again without them.
        mutual = np.flatnonzero((partner > np.arange(len(rows))) & (partner[partner] == np.arange(len(rows))))
        event[rows[mutual]] = event[rows[partner[mutual]]] = event.max() + 1 + np.arange(len(mutual))
        if len(mutual) * 200 <= len(rows):
            return
