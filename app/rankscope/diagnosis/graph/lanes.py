"""A rank's line of work: kernels, the gaps between them, and the operations that hold it up.

All streams share the line. Kernels over 0-4 and 6-8 with an all-reduce over 2-5 give work 4, then 1 held by the
all-reduce, then a gap of 1 and work 2.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.findings import Moment
from rankscope.diagnosis.graph.run_ahead import RunAhead, find_run_ahead
from rankscope.profiles.intervals import covered_before, merged, runs
from rankscope.profiles.model import ClusterProfile, HostKind, HostSpans, Kernels, OpKind, Ops, Spans, is_point_to_point

ROUNDING_NS = 100_000  # an overlap this small is rounded timestamps: the two only touch
QUEUED_WITHIN_NS = 50_000
ASYNC_SEND_SHARE = 0.05
EARLY_WAKE_SHARE, MAX_EARLY_WAKE_NS = 0.05, 30_000_000
STEP_END = -1 - len(OpKind)  # the label of an empty activity that gives a step the gap in which it ends
_LATEST = np.iinfo(np.int64).max


@dataclass(frozen=True, eq=False)
class Lane:
    """Times count from `origin`. Activities are the kernels and operations, in the order that they hold the rank."""

    rank: int
    origin: int  # on the rank's own clock
    step: np.ndarray
    label: np.ndarray  # a kernel's name, or for an operation -1 - its kind
    start: np.ndarray
    reach: np.ndarray  # when this activity and all before it are over
    length: np.ndarray  # a kernel's duration
    work: np.ndarray  # the part of it that no earlier activity covers
    idle: np.ndarray  # the gap before it, apart from `gc`, `loader` and `copy`
    gc: np.ndarray
    loader: np.ndarray
    # One entry per operation:
    rows: slice  # in `profile.ops`
    post: np.ndarray  # when the rank's own work let it start
    end: np.ndarray
    held: np.ndarray  # how long the rank stood still for it alone
    join: np.ndarray  # from when the rank counts as having waited for it; NaN if it never does
    overlapped: np.ndarray
    queued_behind: np.ndarray  # the operation that it had to follow on its stream, or -1
    copy: np.ndarray = field(default_factory=lambda: np.zeros(1))  # the part of each gap spent copying memory
    run_ahead: RunAhead | None = None

    @cached_property
    def gap(self) -> np.ndarray:
        return self.idle + self.gc + self.loader + self.copy

    @property
    def before(self) -> np.ndarray:
        """When each activity's gap begins."""
        return np.r_[0, self.reach[:-1]]

    def holding(self, less_length: np.ndarray) -> np.ndarray:
        """Time taken from kernels, as time taken from the lane: only the part that no other kernel covers counts."""
        return less_length * self.work / np.maximum(self.length, 1)

    def gap_moment(self, activity: int) -> Moment:
        end = self.origin + int(self.start[activity])
        return Moment(self.rank, end - int(self.gap[activity]), end)

    def spent(self, less_work: np.ndarray | float = 0, less_gap: np.ndarray | float = 0) -> np.ndarray:
        """Time spent computing or idling, rather than waiting: 0, then up to the end of each gap and each activity."""
        parts = np.zeros(2 * len(self.work) + 1)
        np.subtract(self.gap, less_gap, out=parts[1::2])
        np.subtract(self.work, less_work, out=parts[2::2])
        return np.maximum(parts, 0, out=parts).cumsum()

    def place(self, moments: np.ndarray) -> np.ndarray:
        """Moments as fractional positions in `spent`, which stay the same whatever is taken out."""
        knots = np.zeros(2 * len(self.work) + 1)
        knots[1::2], knots[2::2] = self.before + self.gap, self.reach
        return np.interp(moments, knots, np.arange(len(knots), dtype=float))

    def own_time(
        self, moments: np.ndarray, less_work: np.ndarray | float = 0, less_gap: np.ndarray | float = 0
    ) -> np.ndarray:
        """`spent` up to each moment."""
        spent = self.spent(less_work, less_gap)
        return np.interp(self.place(moments), np.arange(len(spent)), spent)


def build_lane(profile: ClusterProfile, rank: int, *, coarse: bool, done: np.ndarray | None = None) -> Lane:
    """With `coarse`, kernels are not used: the time between operations is shared out by the step summary.

    `done` is `TrueEnds.done`.
    """
    rows, pauses = profile.ops.rows_of(rank), profile.pauses.of_rank(rank)
    ops = profile.ops.take(rows)
    kernels = _stand_in_kernels(profile, rank, ops) if coarse else profile.kernels.of_rank(rank)
    copies = Kernels.of() if coarse else profile.copies.of_rank(rank)
    edges = _step_edges(Spans.of() if coarse else profile.step_spans.of_rank(rank), kernels, ops)
    first = int(np.r_[kernels.start[:1], ops.start[:1]].min())
    origin = min(first - edges.lead_in, _first_recorded(profile, rank, first, pauses, copies))
    kernel_start, kernel_end, start, end = (
        (times - origin).astype(float) for times in (kernels.start, kernels.end, ops.start, ops.end)
    )
    end = _end_as_felt(kernel_start, kernel_end, start, end)
    almost_end = np.maximum(end - np.minimum(ROUNDING_NS, (end - start) / 4), start + 1)
    computing_until = np.r_[-np.inf, np.maximum.accumulate(kernel_end)][np.searchsorted(kernel_start, almost_end)]
    overlapped = computing_until > start + (end - almost_end).clip(0)
    joined = ~overlapped
    if overlapped.any():
        joined |= _exposed(ops, kernel_start, kernel_end, start, almost_end, computing_until, overlapped)
    joined &= ~_asynchronous_sends(ops, kernel_start, start, almost_end)
    stands = joined
    if done is not None:
        # The rank needs these by the end of their spans, and stood still only if the data came after its last kernel.
        awaited, moved = done[rows] >= 0, done[rows] - origin
        stands = np.where(awaited, ~overlapped | (moved > computing_until), joined)
        joined, end = joined | awaited, np.where(awaited & stands, np.clip(moved, start, end), end)
        almost_end = np.minimum(almost_end, np.maximum(end, start + 1))
    holds_from = np.where(stands & overlapped, computing_until, start)

    step_end = (edges.end - origin).astype(float)
    begins = np.r_[kernel_start, holds_from, step_end]
    # A step ends before whatever starts at that same moment.
    order = np.argsort(np.r_[kernel_start, holds_from, step_end - 0.5], kind="stable")
    begins, ends = begins[order], np.r_[kernel_end, np.where(stands, end, start), step_end][order]
    reach = np.maximum.accumulate(ends)
    before = np.r_[0, reach[:-1]]
    gap, is_kernel = np.maximum(begins - before, 0), order < len(kernels)
    idle, parts = gap, []
    for spans in (copies, *(pauses.take(pauses.kind == kind) for kind in (HostKind.GC, HostKind.DATALOADER))):
        parts.append(_inside(spans, origin, before, gap, idle))
        idle = idle - parts[-1] if len(spans) else idle
    copy, gc, loader = parts
    post, queued_behind = _posts(ops, start, end, overlapped)
    uncovered = reach - before - gap
    by_source = np.empty(len(order))
    by_source[order] = uncovered
    work = uncovered * is_kernel
    return Lane(
        rank=rank,
        origin=origin,
        step=np.r_[kernels.step, ops.step, edges.step][order],
        label=np.r_[kernels.name, -1 - ops.kind.astype(np.int32), np.full(len(step_end), STEP_END, np.int32)][order],
        start=begins,
        reach=reach,
        length=(ends - begins) * is_kernel,
        work=work,
        idle=idle,
        gc=gc,
        loader=loader,
        rows=rows,
        post=post,
        end=end,
        held=by_source[len(kernels) : len(kernels) + len(ops)].copy(),
        join=np.where(joined, almost_end, np.nan),
        overlapped=overlapped,
        queued_behind=queued_behind,
        copy=copy,
        run_ahead=find_run_ahead(kernels, pauses, origin, np.flatnonzero(is_kernel), before, gap, work),
    )


class _StepEdges(NamedTuple):
    step: np.ndarray
    end: np.ndarray
    lead_in: int  # idle time before the first work


def _step_edges(marks: Spans, kernels: Kernels, ops: Ops) -> _StepEdges:
    """The profiler itself idles the device as it starts and stops, so only what the other steps show counts there."""
    first, last = np.full(len(marks), _LATEST), np.zeros(len(marks), np.int64)
    by_step = np.argsort(marks.step)
    for table in (kernels, ops) if len(marks) > 1 else ():
        if len(table):
            begin, _ = runs(table.step)
            at = by_step[np.minimum(np.searchsorted(marks.step[by_step], table.step[begin]), len(marks) - 1)]
            marked = marks.step[at] == table.step[begin]
            np.minimum.at(first, at[marked], table.start[begin][marked])
            np.maximum.at(last, at[marked], np.maximum.reduceat(table.end, begin)[marked])
    busy = last > 0
    if busy.sum() < 2:
        return _StepEdges(marks.step[:0], marks.end[:0], 0)
    marks, first, last = marks.take(busy), first[busy], last[busy]
    end = np.minimum(marks.end, np.r_[first[1:], _LATEST])
    end[-1] = min(end[-1], last[-1] + max(0, (end - last)[:-1].max()))
    usual_lead = np.median(first[1:] - np.maximum(end, last)[:-1])
    return _StepEdges(marks.step, np.maximum(end, first), int(max(0, min(first[0] - marks.start[0], usual_lead))))


def _first_recorded(profile: ClusterProfile, rank: int, first: int, pauses: HostSpans, copies: Kernels) -> int:
    """The start of a pause or copy that comes before the first work, as far as it lies in the first step."""
    step_start = profile.step_spans.of_rank(rank).start[:1]
    start, end = np.r_[pauses.start, copies.start], np.r_[pauses.end, copies.end]
    early = start[(start < first) & (end > step_start[0])] if len(step_start) else step_start
    return min(first, max(int(early.min()), int(step_start[0]))) if len(early) else first


def _stand_in_kernels(profile: ClusterProfile, rank: int, ops: Ops) -> Kernels:
    times = profile.step_times.of_rank(rank)
    start, end = merged(ops.start, ops.end)
    following = np.searchsorted(ops.start, start)
    step, room, share = ops.step[following], np.r_[0, start[1:] - end[:-1]], np.ones(len(start))
    if len(times):
        at = np.minimum(np.searchsorted(times.step, step), len(times) - 1)
        outside = np.maximum(times.computing - times.overlapped, 0)
        share = (outside / np.maximum(outside + times.free, 1))[at]
        room[0] = max(0, times.span[at[0]] - (end[step == step[0]].max() - start[0]))
    length = (room * share).astype(np.int64)
    kernels = Kernels.of(len(start), rank=rank, step=step, start=start - length, end=start, name=ops.kind[following])
    # An empty kernel marks where the first stretch begins, so that its idle part counts too.
    opening = Kernels.of(1, rank=rank, step=step[0], start=start[0] - room[0], end=start[0] - room[0], name=len(OpKind))
    return Kernels.join([opening, kernels])


def _end_as_felt(kernel_start: np.ndarray, kernel_end: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """A thread that communicates can wake the computing one before it marks its operation's end."""
    idle_from, resumed = np.maximum.accumulate(kernel_end)[:-1], kernel_start[1:]
    long = np.flatnonzero(resumed - idle_from > ROUNDING_NS / EARLY_WAKE_SHARE)
    if not len(long):
        return end
    gap = long[np.maximum(np.searchsorted(resumed[long], end) - 1, 0)]
    early, stood = end - resumed[gap], resumed[gap] - np.maximum(idle_from[gap], start)
    woken = (early > 0) & (early < np.minimum(EARLY_WAKE_SHARE * stood, MAX_EARLY_WAKE_NS))
    return np.where(woken, resumed[gap], end)


def _exposed(
    ops: Ops,
    kernel_start: np.ndarray,
    kernel_end: np.ndarray,
    start: np.ndarray,
    end: np.ndarray,
    computing_until: np.ndarray,
    overlapped: np.ndarray,
) -> np.ndarray:
    """Operations that began beside computation but outlasted it, so that the rank stood still until they ended."""
    stood = end - computing_until
    blocked_until = np.r_[-np.inf, np.maximum.accumulate(end[~overlapped])][np.searchsorted(start[~overlapped], end)]
    usual_gap = np.quantile(np.maximum(kernel_start[1:] - kernel_end[:-1], 0), 0.25) if len(kernel_start) > 1 else 0
    starts = np.r_[np.sort(np.r_[kernel_start, start]), np.inf]
    resumes_soon = starts[np.searchsorted(starts, end)] - end < 2 * stood + ROUNDING_NS
    key = (ops.group.astype(np.int64) << 32) + ops.step
    closes_step = np.zeros(len(ops), bool)
    closes_step[len(ops) - 1 - np.unique(key[::-1], return_index=True)[1]] = True
    return overlapped & (stood > 0) & (blocked_until < end) & (closes_step | (resumes_soon & (stood > 3 * usual_gap)))


def _asynchronous_sends(ops: Ops, kernel_start: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """If the rank is seen going on before some sends are over, then none of its sends holds it up."""
    sends = ops.kind == OpKind.SEND
    if sends.any():
        others = np.r_[np.sort(np.r_[kernel_start, start[~is_point_to_point(ops.kind)]]), np.inf]
        passed = others[np.searchsorted(others, start[sends])] < end[sends]
        sends &= passed.mean() > ASYNC_SEND_SHARE
    return sends


def _posts(ops: Ops, start: np.ndarray, end: np.ndarray, overlapped: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An operation that starts as the one before it in its group ends was ready earlier, with the head of its queue."""
    post, queued_behind = start.copy(), np.full(len(ops), -1)
    rows = np.flatnonzero(overlapped & ~is_point_to_point(ops.kind))
    if len(rows) > 1:
        rows = rows[np.argsort(ops.group[rows], kind="stable")]
        touching = np.abs(start[rows[1:]] - end[rows[:-1]]) < QUEUED_WITHIN_NS
        queued = np.r_[False, touching & (np.diff(ops.group[rows]) == 0)]
        queued_behind[rows[queued]] = rows[np.flatnonzero(queued) - 1]
        post[rows] = start[rows[np.maximum.accumulate(np.where(queued, 0, np.arange(len(rows))))]]
    return post, queued_behind


def _inside(spans: Spans, origin: int, begin: np.ndarray, length: np.ndarray, at_most: np.ndarray) -> np.ndarray:
    """How much of each gap the spans cover."""
    if not len(spans):
        return np.broadcast_to(0.0, len(begin))
    start, end = spans.start - origin, spans.end - origin
    covered = np.zeros(len(begin))
    # Spans are few and gaps many, so only the gaps that a span touches are measured.
    low, high = np.searchsorted(begin, start, side="right") - 1, np.searchsorted(begin, end)
    edges = np.bincount(low.clip(0), minlength=len(begin) + 1) - np.bincount(high, minlength=len(begin) + 1)
    rows = np.flatnonzero(edges.cumsum()[:-1] > 0)
    inside = covered_before(start, end, begin[rows] + length[rows]) - covered_before(start, end, begin[rows])
    covered[rows] = np.minimum(inside, at_most[rows])
    return covered
