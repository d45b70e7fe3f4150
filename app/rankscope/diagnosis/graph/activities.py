"""A rank's kernels and operations in the order in which they hold it, with the gaps between them.

All streams share the line. Kernels over 0-4 and 6-8 with an all-reduce over 2-5 give work 4, then 1 held by the
all-reduce, then a gap of 1 and work 2.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.graph.axis import Axis, Times
from rankscope.diagnosis.graph.run_ahead import RunAhead, find_run_ahead
from rankscope.profiles.columns import repeated
from rankscope.profiles.intervals import covered_before
from rankscope.profiles.model import HostKind, HostSpans, Kernels, OpKind

STEP_END = -1 - len(OpKind)  # the label of an empty activity that gives a step the gap in which it ends
PAUSES = ("copy", "gc", "loader")  # where these overlap, the earlier one counts


class Paused(NamedTuple):
    """The few gaps that one kind of pause touches, and how much of each it covers."""

    activity: np.ndarray  # ascending
    time: np.ndarray


@dataclass(frozen=True, eq=False)
class Activities:
    """Times count from the lane's origin."""

    step: np.ndarray
    label: np.ndarray  # a kernel's name, or for an operation -1 - its kind
    start: np.ndarray
    reach: np.ndarray  # when this activity and all before it are over
    length: np.ndarray  # a kernel's duration
    work: np.ndarray  # the part of it that no earlier activity covers
    gap: np.ndarray  # before it: the sum of `idle` and the `PAUSES`
    paused: dict[str, Paused]  # of all the lanes that were built with this one,
    first: int  # among whose activities this is its first
    find_run_ahead: Callable[[], RunAhead | None]

    @property
    def idle(self) -> np.ndarray:
        idle = self.gap.copy() if self.paused else self.gap
        for activity, time in map(self._own, self.paused):
            idle[activity] -= time
        return idle

    @property
    def copy(self) -> np.ndarray:
        return self._in_each_gap("copy")

    @property
    def gc(self) -> np.ndarray:
        return self._in_each_gap("gc")

    @property
    def loader(self) -> np.ndarray:
        return self._in_each_gap("loader")

    def _in_each_gap(self, pause: str) -> np.ndarray:
        if pause not in self.paused:
            return repeated(0, np.float64, len(self.gap))
        (activity, time), times = self._own(pause), np.zeros(len(self.gap))
        times[activity] = time
        return times

    def _own(self, pause: str) -> Paused:
        activity, time = self.paused[pause]
        own = slice(*activity.searchsorted((self.first, self.first + len(self.gap))))
        return Paused(activity[own] - self.first, time[own])


class Interleaved(NamedTuple):
    """The activities of all the ranks on an axis, rank after rank. The first arrays are those of `Activities`."""

    step: np.ndarray
    label: np.ndarray
    start: np.ndarray
    reach: np.ndarray
    length: np.ndarray
    work: np.ndarray
    gap: np.ndarray
    idle: np.ndarray
    paused: dict[str, Paused]
    bounds: np.ndarray  # each rank's first activity, and then their number
    axis: Axis
    kernels: Kernels
    pauses: HostSpans

    def activities(self, at: int) -> Activities:
        """Of the rank at this position."""
        first, stop = self.bounds[at : at + 2].tolist()
        step, label, start, reach, length, work, gap = [each[first:stop] for each in self[:7]]
        rank, origin = int(self.axis.ranks[at]), int(self.axis.origins[at])
        run_ahead = partial(find_run_ahead, self.kernels, self.pauses, rank, origin, label, reach, gap, work)
        return Activities(step, label, start, reach, length, work, gap, self.paused, first, run_ahead)


class Holds(NamedTuple):
    """What holds the ranks besides their kernels: their operations, then the ends of their steps."""

    step: np.ndarray
    label: np.ndarray
    start: np.ndarray
    end: np.ndarray
    bounds: np.ndarray  # as they would be if these were in order of rank


def interleave(
    axis: Axis, kernels: Kernels, times: Times, holds: Holds, copies: Kernels, pauses: HostSpans
) -> tuple[Interleaved, np.ndarray]:
    """With how long its rank stood still for each of `holds` alone."""
    # A step ends before whatever starts at that same moment.
    order = np.concatenate((times.start, holds.start - 0.5 * (holds.label == STEP_END))).argsort(kind="stable")
    pairs = zip((kernels.step, kernels.name, times.start, times.end), holds, strict=False)
    step, label, begins, ends = (np.concatenate(pair).take(order) for pair in pairs)
    bounds, reach = times.bounds + holds.bounds, np.maximum.accumulate(ends)
    before = np.empty(len(order))
    before[1:], before[bounds[:-1]] = reach[:-1], axis.bases
    free_from = np.maximum(begins, before)
    gap, work, length = free_from - before, reach - free_from, np.subtract(ends, begins, out=ends)
    others = (order >= len(kernels)).nonzero()[0]
    held = np.empty(len(others))
    held[order.take(others) - len(kernels)] = work.take(others)
    work[others] = length[others] = 0
    length = work if np.array_equal(length, work) else length  # equal unless kernels overlap, and then one will do

    idle, paused = gap.copy() if len(copies) or len(pauses) else gap, {}
    host = [pauses.take(pauses.kind == kind) if len(pauses) else pauses for kind in (HostKind.GC, HostKind.DATALOADER)]
    for name, spans in zip(PAUSES, (copies, *host), strict=True):
        if len(spans):
            paused[name] = own = _inside(axis.clipped(spans), before, gap, idle)
            idle[own.activity] -= own.time
    begins, reach = axis.since_origins(bounds, begins, reach)
    return Interleaved(step, label, begins, reach, length, work, gap, idle, paused, bounds, axis, kernels, pauses), held


def _inside(spans: Times, begin: np.ndarray, length: np.ndarray, at_most: np.ndarray) -> Paused:
    start, end, _ = spans
    # Spans are few and gaps many, so only the gaps that a span touches are measured.
    low = np.maximum(begin.searchsorted(start, side="right") - 1, 0)
    high = np.maximum.accumulate(begin.searchsorted(end))
    low[1:] = np.maximum(low[1:], high[:-1])
    count = np.maximum(high - low, 0)
    rows = np.arange(count.sum()) + (low - count.cumsum() + count).repeat(count)
    until = covered_before(start, end, np.concatenate((begin[rows], begin[rows] + length[rows])))
    return Paused(rows, np.minimum(until[len(rows) :] - until[: len(rows)], at_most[rows]))
