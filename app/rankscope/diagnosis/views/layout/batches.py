"""Many ranks' spans on one time axis, so that interval arithmetic runs once for all of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from rankscope.profiles.intervals import runs
from rankscope.profiles.model import ClusterProfile, Kernels, Ops
from rankscope.profiles.spool import pieces

BATCH_ROWS = 100_000
_LONGEST_AXIS = 2.0**61
_Table = TypeVar("_Table", Ops, Kernels)


def end_to_end(profile: ClusterProfile) -> Iterator[tuple[slice, Ops, Kernels]]:
    """A slice of `profile.ranks` with its spans, each rank's shifted to begin where those of the one before end."""
    ranks, tables = np.array(profile.ranks, np.int32), (profile.ops, profile.kernels)
    counts = np.zeros((len(tables), len(ranks) + 1), np.int64)
    first, last = np.full(len(ranks), np.iinfo(np.int64).max), np.full(len(ranks), np.iinfo(np.int64).min)
    for table, count in zip(tables, counts, strict=True):
        for piece in pieces(table):
            rows = np.append(np.searchsorted(piece.rank, ranks), len(piece))
            count[1:] += np.diff(rows)
            if len(has := np.flatnonzero(np.diff(rows))):
                first[has] = np.minimum(first[has], piece.start[rows[has]])
                last[has] = np.maximum(last[has], np.maximum.reduceat(piece.end, rows[has]))
    bounds = counts.cumsum(axis=1)
    lengths = np.where(last > first, last - first, 0)
    batches = (bounds[0] + bounds[1])[:-1] // BATCH_ROWS + np.cumsum(lengths / _LONGEST_AXIS).astype(int)
    for at, count in zip(*runs(batches), strict=True):
        batch, edges = slice(at, at + count), slice(at, at + count + 1)
        shifts = np.cumsum(lengths[batch]) - lengths[batch] - first[batch]
        yield (
            batch,
            _shifted(profile.ops, bounds[0][edges], shifts),
            _shifted(profile.kernels, bounds[1][edges], shifts),
        )


def _shifted(table: _Table, bounds: np.ndarray, shifts: np.ndarray) -> _Table:
    part, shift = table.take(slice(bounds[0], bounds[-1])), np.repeat(shifts, np.diff(bounds))
    return part.replace(start=part.start + shift, end=part.end + shift)
