"""Which operations hold a rank up, from when, and which only run beside its kernels."""

from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.graph.activities import KernelTimes
from rankscope.profiles.model import OpKind, Ops, is_point_to_point

ROUNDING_NS = 100_000  # an overlap this small is rounded timestamps: the two only touch
QUEUED_WITHIN_NS = 50_000
ASYNC_SEND_SHARE = 0.05
EARLY_WAKE_SHARE, MAX_EARLY_WAKE_NS = 0.05, 30_000_000
CPU_EARLY_WAKE_SHARE = 0.3  # the woken thread can take the other's core, for a whole time slice
_NEVER, _FOREVER = np.array([-np.inf]), np.array([np.inf])


class OperationTimes(NamedTuple):
    """One entry per operation, as in `Lane`; the rank stands still for it from `held_from` to `held_until`."""

    post: np.ndarray
    end: np.ndarray
    join: np.ndarray
    overlapped: np.ndarray
    queued_behind: np.ndarray
    held_from: np.ndarray
    held_until: np.ndarray


def operation_times(
    ops: Ops, kernels: KernelTimes, origin: int, done: np.ndarray | None, on_cpu: bool
) -> OperationTimes:
    """`done` is these operations' `TrueEnds.done`."""
    start, end = (ops.start - origin).astype(float), (ops.end - origin).astype(float)
    computed_until = np.concatenate((_NEVER, np.maximum.accumulate(kernels.end)))
    end = _end_as_felt(
        computed_until[1:-1], kernels.start[1:], start, end, CPU_EARLY_WAKE_SHARE if on_cpu else EARLY_WAKE_SHARE
    )
    almost_end = np.maximum(end - np.minimum(ROUNDING_NS, (end - start) / 4), start + 1)
    computing_until = computed_until[kernels.start.searchsorted(almost_end)]
    overlapped = computing_until > start + np.maximum(end - almost_end, 0)
    joined, any_overlapped = ~overlapped, overlapped.any()
    if any_overlapped:
        joined |= _exposed(ops, *kernels, start, almost_end, computing_until, overlapped)
    joined &= ~_asynchronous_sends(ops, kernels.start, start, almost_end)
    stands = joined
    if done is not None:
        # The rank needs these by the end of their spans, and stood still only if the data came after its last kernel.
        awaited, moved = done >= 0, done - origin
        stands = np.where(awaited, ~overlapped | (moved > computing_until), joined)
        joined, end = joined | awaited, np.where(awaited & stands, np.clip(moved, start, end), end)
        almost_end = np.minimum(almost_end, np.maximum(end, start + 1))
    post, queued_behind, held_from = start, np.full(len(ops), -1, np.int32), start
    if any_overlapped:
        post = _posts(ops, start, end, overlapped, queued_behind)
        held_from = np.where(stands & overlapped, computing_until, start)
    join = np.where(joined, almost_end, np.nan)
    return OperationTimes(post, end, join, overlapped, queued_behind, held_from, np.where(stands, end, start))


def _end_as_felt(
    idle_from: np.ndarray, resumed: np.ndarray, start: np.ndarray, end: np.ndarray, share: float
) -> np.ndarray:
    """A thread that communicates can wake the computing one before it marks its operation's end."""
    long = (resumed - idle_from > ROUNDING_NS / EARLY_WAKE_SHARE).nonzero()[0]
    if not len(long):
        return end
    gap = long[np.maximum(resumed[long].searchsorted(end) - 1, 0)]
    early, stood = end - resumed[gap], resumed[gap] - np.maximum(idle_from[gap], start)
    woken = (early > 0) & (early < np.minimum(share * stood, MAX_EARLY_WAKE_NS))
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
    blocked_until = np.append(_NEVER, np.maximum.accumulate(end[~overlapped]))[np.searchsorted(start[~overlapped], end)]
    usual_gap = np.quantile(np.maximum(kernel_start[1:] - kernel_end[:-1], 0), 0.25) if len(kernel_start) > 1 else 0
    starts = np.sort(np.concatenate((kernel_start, start, _FOREVER)), kind="stable")
    resumes_soon = starts[np.searchsorted(starts, end)] - end < 2 * stood + ROUNDING_NS
    key = (ops.group.astype(np.int64) << 32) + ops.step
    closes_step = np.zeros(len(ops), bool)
    closes_step[len(ops) - 1 - np.unique(key[::-1], return_index=True)[1]] = True
    return overlapped & (stood > 0) & (blocked_until < end) & (closes_step | (resumes_soon & (stood > 3 * usual_gap)))


def _asynchronous_sends(ops: Ops, kernel_start: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """If the rank is seen going on before some sends are over, then none of its sends holds it up."""
    sends = ops.kind == OpKind.SEND.value
    if count := np.count_nonzero(sends):
        began, ended = start[sends], end[sends]
        passed = np.zeros(count, bool)
        for others in (kernel_start, start[~is_point_to_point(ops.kind)]):
            passed |= others.searchsorted(began) < others.searchsorted(ended)
        sends &= np.count_nonzero(passed) / count > ASYNC_SEND_SHARE
    return sends


def _posts(
    ops: Ops, start: np.ndarray, end: np.ndarray, overlapped: np.ndarray, queued_behind: np.ndarray
) -> np.ndarray:
    """An operation that starts as the one before it in its group ends was ready earlier, with the head of its queue."""
    post = start.copy()
    rows = np.flatnonzero(overlapped & ~is_point_to_point(ops.kind))
    if len(rows) > 1:
        rows = rows[np.argsort(ops.group[rows], kind="stable")]
        touching = np.abs(start[rows[1:]] - end[rows[:-1]]) < QUEUED_WITHIN_NS
        queued = np.r_[False, touching & (np.diff(ops.group[rows]) == 0)]
        queued_behind[rows[queued]] = rows[np.flatnonzero(queued) - 1]
        post[rows] = start[rows[np.maximum.accumulate(np.where(queued, 0, np.arange(len(rows))))]]
    return post
