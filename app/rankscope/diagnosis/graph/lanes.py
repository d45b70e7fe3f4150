"""A rank's line of work: kernels, the idle gaps between them, and the operations that hold it up."""

from dataclasses import dataclass

import numpy as np

from rankscope.profiles.intervals import covered_before, merged
from rankscope.profiles.model import ClusterProfile, HostKind, HostSpans, Kernels, OpKind, Ops, is_point_to_point

ROUNDING_NS = 100_000  # an overlap this small is rounded timestamps: the two only touch
QUEUED_WITHIN_NS = 50_000
ASYNC_SEND_SHARE = 0.05
EARLY_WAKE_SHARE, MAX_EARLY_WAKE_NS = 0.05, 30_000_000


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
    idle: np.ndarray  # the gap before it, apart from the next two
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

    @property
    def gap(self) -> np.ndarray:
        return self.idle + self.gc + self.loader

    def own_time(
        self, moments: np.ndarray, less_work: np.ndarray | float = 0, less_gap: np.ndarray | float = 0
    ) -> np.ndarray:
        """Time spent computing or idling, rather than waiting, up to each moment; optionally with some taken out."""
        gap = self.gap
        knots = np.stack([np.r_[0, self.reach[:-1]] + gap, self.reach], axis=1).ravel()
        spent = np.stack([np.maximum(gap - less_gap, 0), np.maximum(self.work - less_work, 0)], axis=1).ravel()
        return np.interp(moments, np.r_[0, knots], np.r_[0, spent.cumsum()])


def build_lane(profile: ClusterProfile, rank: int, *, coarse: bool) -> Lane:
    """With `coarse`, kernels are not used: the time between operations is shared out by the step summary."""
    rows, pauses = profile.ops.rows_of(rank), profile.pauses.of_rank(rank)
    ops = profile.ops.take(rows)
    kernels = _stand_in_kernels(profile, rank, ops) if coarse else profile.kernels.of_rank(rank)
    origin = _origin(profile, rank, int(np.r_[kernels.start[:1], ops.start[:1]].min()), pauses)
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
    holds_from = np.where(joined & overlapped, computing_until, start)

    begins = np.r_[kernel_start, holds_from]
    order = np.argsort(begins, kind="stable")
    begins, ends = begins[order], np.r_[kernel_end, np.where(joined, end, start)][order]
    reach = np.maximum.accumulate(ends)
    before = np.r_[0, reach[:-1]]
    gap, is_kernel = np.maximum(begins - before, 0), order < len(kernels)
    gc = _paused(pauses, HostKind.GC, origin, before, gap)
    loader = np.minimum(_paused(pauses, HostKind.DATALOADER, origin, before, gap), gap - gc)
    post, queued_behind = _posts(ops, start, end, overlapped)
    uncovered, held = reach - before - gap, np.empty(len(ops))
    held[order[~is_kernel] - len(kernels)] = uncovered[~is_kernel]
    return Lane(
        rank=rank,
        origin=origin,
        step=np.r_[kernels.step, ops.step][order],
        label=np.r_[kernels.name, -1 - ops.kind.astype(np.int32)][order],
        start=begins,
        reach=reach,
        length=(ends - begins) * is_kernel,
        work=uncovered * is_kernel,
        idle=gap - gc - loader,
        gc=gc,
        loader=loader,
        rows=rows,
        post=post,
        end=end,
        held=held,
        join=np.where(joined, almost_end, np.nan),
        overlapped=overlapped,
        queued_behind=queued_behind,
    )


def _origin(profile: ClusterProfile, rank: int, first: int, pauses: HostSpans) -> int:
    """Before the first device work, only a recorded pause counts: the rest may be the profiler starting up."""
    step_start = profile.step_spans.of_rank(rank).start[:1]
    early = pauses.start[(pauses.start < first) & (pauses.end > step_start[0])] if len(step_start) else step_start
    return min(first, max(int(early[0]), int(step_start[0]))) if len(early) else first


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


def _paused(pauses: HostSpans, kind: HostKind, origin: int, begin: np.ndarray, length: np.ndarray) -> np.ndarray:
    chosen = pauses.kind == kind
    if not chosen.any():
        return np.broadcast_to(0.0, len(begin))
    start, end = pauses.start[chosen] - origin, pauses.end[chosen] - origin
    return covered_before(start, end, begin + length) - covered_before(start, end, begin)
