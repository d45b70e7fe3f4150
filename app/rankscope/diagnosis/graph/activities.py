"""A rank's kernels and operations in the order in which they hold it, with the gaps between them.

All streams share the line. Kernels over 0-4 and 6-8 with an all-reduce over 2-5 give work 4, then 1 held by the
all-reduce, then a gap of 1 and work 2.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.graph.run_ahead import RunAhead, find_run_ahead
from rankscope.profiles.columns import repeated
from rankscope.profiles.intervals import covered_before
from rankscope.profiles.model import HostKind, HostSpans, Kernels, OpKind, Spans

STEP_END = -1 - len(OpKind)  # the label of an empty activity that gives a step the gap in which it ends
PAUSES = ("copy", "gc", "loader")  # where these overlap, the earlier one counts


@dataclass(frozen=True, eq=False)
class Activities:
    """Times count from the lane's origin."""

    step: np.ndarray
    label: np.ndarray  # a kernel's name, or for an operation -1 - its kind
    start: np.ndarray
    reach: np.ndarray  # when this activity and all before it are over
    length: np.ndarray  # a kernel's duration
    work: np.ndarray  # the part of it that no earlier activity covers
    gap: np.ndarray  # before it: the sum of the next four
    idle: np.ndarray
    copy: np.ndarray
    gc: np.ndarray
    loader: np.ndarray
    find_run_ahead: Callable[[], RunAhead | None]


class Holds(NamedTuple):
    """What holds a rank besides its kernels: its operations, then the ends of its steps."""

    step: np.ndarray
    label: np.ndarray
    start: np.ndarray
    end: np.ndarray


class KernelTimes(NamedTuple):
    start: np.ndarray
    end: np.ndarray

    @staticmethod
    def since(origin: int, kernels: Kernels) -> "KernelTimes":
        return KernelTimes((kernels.start - origin).astype(float), (kernels.end - origin).astype(float))


def interleave(
    kernels: Kernels, times: KernelTimes, holds: Holds, copies: Kernels, pauses: HostSpans, origin: int
) -> tuple[Activities, np.ndarray]:
    """With how long the rank stood still for each of `holds` alone."""
    # A step ends before whatever starts at that same moment.
    order = np.concatenate((times.start, holds.start - 0.5 * (holds.label == STEP_END))).argsort(kind="stable")
    step, label, begins, ends = (
        np.concatenate(pair).take(order) for pair in zip((kernels.step, kernels.name, *times), holds, strict=True)
    )
    edges = np.empty(len(order) + 1)
    edges[0], before, reach = 0, edges[:-1], np.maximum.accumulate(ends, out=edges[1:])
    free_from = np.maximum(begins, before)
    gap, work, length = free_from - before, reach - free_from, ends - begins
    others = (order >= len(kernels)).nonzero()[0]
    held = np.empty(len(others))
    held[order[others] - len(kernels)] = work[others]
    work[others] = length[others] = 0

    idle, parts = gap, []
    host = [pauses.take(pauses.kind == kind) if len(pauses) else pauses for kind in (HostKind.GC, HostKind.DATALOADER)]
    for spans in (copies, *host):
        parts.append(_inside(spans, origin, before, gap, idle) if len(spans) else repeated(0, np.float64, len(gap)))
        idle = idle - parts[-1] if len(spans) else idle
    copy, gc, loader = parts
    run_ahead = partial(find_run_ahead, kernels, pauses, origin, label, before, gap, work)
    return Activities(step, label, begins, reach, length, work, gap, idle, copy, gc, loader, run_ahead), held


def _inside(spans: Spans, origin: int, begin: np.ndarray, length: np.ndarray, at_most: np.ndarray) -> np.ndarray:
    """How much of each gap the spans cover."""
    start, end = spans.start - origin, spans.end - origin
    # Spans are few and gaps many, so only the gaps that a span touches are measured.
    low = np.maximum(begin.searchsorted(start, side="right") - 1, 0)
    high = np.maximum.accumulate(begin.searchsorted(end))
    low[1:] = np.maximum(low[1:], high[:-1])
    count = np.maximum(high - low, 0)
    rows = np.arange(count.sum()) + (low - count.cumsum() + count).repeat(count)
    until = covered_before(start, end, np.concatenate((begin[rows], begin[rows] + length[rows])))
    covered = np.zeros(len(begin))
    covered[rows] = np.minimum(until[len(rows) :] - until[: len(rows)], at_most[rows])
    return covered
