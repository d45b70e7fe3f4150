"""Lines of spans, arranged for drawing. Times are float nanoseconds on the aligned clock.

Each track keeps a running total of covered time, so a frame costs a binary search per pixel at any zoom.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from rankscope.profiles.columns import UNKNOWN


class Kind(IntEnum):
    KERNEL = 0
    OP = 1
    PAUSE = 2
    COPY = 3
    HOST_CALL = 4


class Item(NamedTuple):
    """One span: a row of the profile's table of that kind, or of a rank's host calls."""

    kind: Kind
    row: int
    host: int = UNKNOWN  # the rank, for a host call


class SpanUnion:
    """The union of spans that are given in order of start."""

    def __init__(self, start: np.ndarray, end: np.ndarray) -> None:
        self.start = start
        self.reach = end if (end[1:] >= end[:-1]).all() else np.maximum.accumulate(end)
        self._total = np.cumsum(self.reach - np.maximum(start, np.r_[start[:1], self.reach[:-1]]))

    def shares(self, edges: np.ndarray) -> np.ndarray:
        """The covered share of each stretch between evenly spaced edges."""
        seen = self.between(edges[0], edges[-1])
        start, reach, total = self.start[seen], self.reach[seen], self._total[seen]
        if not len(start):
            return np.zeros(len(edges) - 1)
        if len(start) < len(edges):
            # Few spans: the running total is a short polyline.
            times, totals = reach.repeat(2), total.repeat(2)
            times[0], times[2::2] = start[0], np.maximum(start[1:], reach[:-1])
            totals[::2] -= reach - times[::2]
            before = np.interp(edges, times, totals)
        else:
            last = start[1:].searchsorted(edges, "right")
            before = total[last] - np.maximum(reach[last] - np.maximum(edges, start[0]), 0)
        return (before[1:] - before[:-1]) / (edges[1] - edges[0])

    def holds(self, times: np.ndarray) -> np.ndarray:
        last = self.start.searchsorted(times, "right") - 1
        return (last >= 0) & (self.reach[last] >= times) if len(self.start) else np.zeros(len(times), bool)

    def between(self, begin: float, finish: float) -> slice:
        """Every span that touches the stretch lies in this slice."""
        return slice(int(self.reach.searchsorted(begin)), int(self.start.searchsorted(finish, "right")))


@dataclass(frozen=True, eq=False)
class Track:
    """One line of spans in a rank's row."""

    kind: Kind
    rows: np.ndarray
    start: np.ndarray
    end: np.ndarray
    busy: SpanUnion
    colour: str
    name: np.ndarray  # by row of the whole table, the position in `names`
    names: Sequence[str]
    waiting: SpanUnion | None = None
    unmatched: SpanUnion | None = None

    def position_of(self, row: int) -> int | None:
        at = int(self.rows.searchsorted(self.rows.dtype.type(row)))
        return at if at < len(self.rows) and self.rows[at] == row else None

    def row_at(self, time: float, tolerance: float) -> int | None:
        """The nearest span; of several that contain the time, the shortest."""
        near = self.busy.between(time - tolerance, time + tolerance)
        start, end = self.start[near], self.end[near]
        if not len(start):
            return None
        distance = np.maximum(np.maximum(start - time, time - end), 0)
        return int(self.rows[near][np.lexsort((end - start, distance))[0]])
