"""Sends and receives on a CPU, whose spans end when the caller waits for them, maybe long after the data moved."""

from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import numbered, quantile_by, reduce_by
from rankscope.diagnosis.matching.events import Matching
from rankscope.profiles.model import ClusterProfile, is_point_to_point


class TrueEnds(NamedTuple):
    """Per row of `profile.ops`."""

    transfer: np.ndarray
    done: np.ndarray | None  # when the data had moved, on the rank's clock; -1 where the span's own end says so


def true_ends(profile: ClusterProfile, matching: Matching) -> TrueEnds:
    """A transfer was over when either side saw it end. If both were computing, it took as long as its like."""
    ops, on_cpu = profile.ops, [rank for rank, info in profile.rank_info.items() if info.on_cpu]
    awaited = is_point_to_point(ops.kind) & np.isin(ops.rank, on_cpu) & (matching.members > 1) & matching.waits
    if not awaited.any():
        return TrueEnds(matching.transfer, None)
    watched = np.zeros(len(ops), bool)
    for rank in on_cpu:
        rows, starts = ops.rows_of(rank), profile.kernels.of_rank(rank).start
        moving = ops.start[rows] + matching.wait[rows]
        watched[rows] = np.searchsorted(starts, moving) == np.searchsorted(starts, ops.end[rows])
    event, size = matching.event[awaited], numbered(ops.size_bytes[awaited])
    seen = reduce_by(np.minimum, event, matching.transfer[awaited], matching.event_count, np.iinfo(np.int64).max)[event]
    exact = np.bincount(event, watched[awaited])[event] > 0
    usual = quantile_by(size[exact], seen[exact], size.max() + 1)[size] if exact.any() else np.nan
    transfer = matching.transfer.copy()
    transfer[awaited] = np.where(exact, seen, np.fmin(seen, usual))
    return TrueEnds(transfer, np.where(awaited, ops.start + matching.wait + transfer, -1))
