"""Where each rank's lane begins, and where its steps end."""

from operator import sub
from statistics import median
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.graph.axis import Axis
from rankscope.profiles.intervals import run_starts
from rankscope.profiles.model import HostSpans, Kernels, Ops, Spans

_LATEST = np.iinfo(np.int64).max
_Extents = dict[int, tuple[int, int]]  # by step, the first start and the last end of a rank's work


class _StepEdges(NamedTuple):
    step: list[int]
    end: list[int]
    lead_in: int  # idle time before the first work


def lane_limits(
    ranks: list[int], kernels: Kernels, ops: Ops, marks: Spans, pauses: HostSpans, copies: Kernels, *, coarse: bool
) -> tuple[Axis, Spans]:
    """The axis of these ranks, and an empty span at the end of each of their steps. The tables hold no other rank."""
    extents = _extents(ranks, kernels, ops)
    marked: dict[int, list[tuple[int, int, int]]] = {rank: [] for rank in ranks}
    columns = (each.tolist() for each in (marks.rank, marks.step, marks.start, marks.end))
    for rank, step, start, end in zip(*columns, strict=True):
        marked[rank].append((step, start, end))
    edges = [_step_edges([] if coarse else marked[rank], extents[rank]) for rank in ranks]
    first = np.array([min(start for start, _ in extents[rank].values()) for rank in ranks])
    marked_from = np.array([own[0][1] if own else _LATEST for own in marked.values()])
    numbers = np.array(ranks, np.int32)
    origins = np.minimum(
        first - [each.lead_in for each in edges], _first_recorded(numbers, marked_from, first, pauses, copies)
    )
    last = [
        max(*(end for _, end in extents[rank].values()), *each.end, 0) for rank, each in zip(ranks, edges, strict=True)
    ]
    ends = [end for each in edges for end in each.end]
    step_ends = Spans.of(
        len(ends),
        rank=numbers.repeat([len(each.end) for each in edges]),
        step=[step for each in edges for step in each.step],
        start=ends,
        end=ends,
    )
    return Axis(numbers, origins, int((last - origins).max())), step_ends


def _extents(ranks: list[int], *tables: Spans) -> dict[int, _Extents]:
    extents: dict[int, _Extents] = {rank: {} for rank in ranks}
    for table in filter(len, tables):
        begin = run_starts(table.step, table.rank)
        columns = table.rank[begin], table.step[begin], table.start[begin], np.maximum.reduceat(table.end, begin)
        for rank, step, start, end in zip(*(each.tolist() for each in columns), strict=True):
            first, last = extents[rank].get(step, (start, end))
            extents[rank][step] = min(first, start), max(last, end)
    return extents


def _step_edges(marks: list[tuple[int, int, int]], extents: _Extents) -> _StepEdges:
    """The profiler itself idles the device as it starts and stops, so only what the other steps show counts there."""
    unmarked = dict(extents)
    busy = [(*mark, *unmarked.pop(mark[0])) for mark in marks if mark[0] in unmarked and extents[mark[0]][1] > 0]
    if len(busy) < 2:
        return _StepEdges([], [], 0)
    steps, marked_start, marked_end, first, last = zip(*busy, strict=True)
    ends = list(map(min, marked_end, (*first[1:], _LATEST)))
    ends[-1] = min(ends[-1], last[-1] + max(0, *map(sub, ends[:-1], last)))
    usual_lead = median(map(sub, first[1:], map(max, ends, last)))
    return _StepEdges(
        list(steps), list(map(max, ends, first)), int(max(0, min(first[0] - marked_start[0], usual_lead)))
    )


def _first_recorded(ranks: np.ndarray, marked_from: np.ndarray, first: np.ndarray, *tables: Spans) -> np.ndarray:
    """By rank, the start of a pause or copy that comes before the first work, as far as it lies in the first step."""
    earliest = first.copy()
    for spans in filter(len, tables):
        own = ranks.searchsorted(spans.rank)
        counts = spans.end > marked_from[own]
        np.minimum.at(earliest, own[counts], spans.start[counts])
    return np.minimum(first, np.maximum(earliest, marked_from))
