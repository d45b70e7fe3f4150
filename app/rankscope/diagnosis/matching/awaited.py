"""Which rank that was not captured a collective waited for, where the captured members' handshakes say so.

handshake with   rank 1   rank 5   rank 6
over after       3 ms     11 ms    88 ms      rank 6 kept the others waiting for 77 ms
"""

from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import reduce_by
from rankscope.diagnosis.matching.events import Matching
from rankscope.profiles.handshakes import Handshakes
from rankscope.profiles.intervals import runs
from rankscope.profiles.model import ClusterProfile, is_point_to_point
from rankscope.profiles.on_demand import ask_reader
from rankscope.progress import Progress

RANKS_ASKED = 16
SAME_START_NS = 1000  # a rank's files round a start differently
MIN_SHARE = 0.35  # of all the waiting for missing ranks


class Awaited(NamedTuple):
    """By event."""

    rank: np.ndarray  # the missing rank that arrived last, or -1
    wait: np.ndarray  # by how much it followed all other members


def awaited_ranks(profile: ClusterProfile, matching: Matching, progress: Progress) -> Awaited:
    awaited = Awaited(np.full(matching.event_count, -1), np.zeros(matching.event_count))
    missing = set(profile.missing_ranks)
    # One member of each group that lacks a rank is enough, as all of them wait for it.
    asked = dict.fromkeys(
        next(rank for rank in group.members if rank in profile.rank_info)
        for group in sorted(profile.groups, key=lambda group: len(group.members))
        if group.recorded and missing.intersection(group.members)
        if any(rank in profile.rank_info for rank in group.members)
    )
    for rank in list(asked)[:RANKS_ASKED]:
        if handshakes := ask_reader(profile, rank, lambda reader, source: reader.handshakes(source, progress)):
            _add(awaited, profile, matching, rank, handshakes)
    # Some rank is always the last. Only one that stands out is late.
    total = np.bincount(awaited.rank + 1, awaited.wait, 1)
    awaited.wait[(total < MIN_SHARE * total.sum())[awaited.rank + 1]] = 0
    return awaited


def _add(awaited: Awaited, profile: ClusterProfile, matching: Matching, rank: int, handshakes: Handshakes) -> None:
    ops, own = profile.ops, profile.ops.rows_of(rank)
    start = np.r_[ops.start[own], 0][np.searchsorted(ops.start[own], handshakes.op_start - SAME_START_NS)]
    handshakes = handshakes.replace(op_start=start).take(np.abs(start - handshakes.op_start) <= SAME_START_NS)
    handshakes = handshakes.take(np.lexsort((handshakes.start - handshakes.end, handshakes.op_start)))
    longest, size = runs(handshakes.op_start)
    op = np.repeat(np.arange(len(longest)), size)
    rows = own.start + np.searchsorted(ops.start[own], handshakes.op_start[longest])
    arrival = handshakes.end[longest]
    before = handshakes.end < arrival[op]
    others = reduce_by(np.maximum, op[before], handshakes.end[before], len(longest), 0)
    others = np.maximum.reduce([others, handshakes.start[longest], ops.start[rows] + matching.wait[rows]])
    wait = np.minimum(arrival - others, matching.transfer[rows])
    missing = set(profile.missing_ranks)
    for at in np.flatnonzero((wait > 0) & ~is_point_to_point(ops.kind[rows])).tolist():
        group, group_rank, event = (
            profile.groups[ops.group[rows[at]]],
            handshakes.group_rank[longest[at]],
            matching.event[rows[at]],
        )
        if group.recorded and group_rank < len(group.members) and group.members[group_rank] in missing:
            awaited.rank[event], awaited.wait[event] = group.members[group_rank], wait[at]
