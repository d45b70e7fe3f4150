"""Which operations hold a rank up, from when, and which only run beside its kernels."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import combine, search_from_guess
from rankscope.diagnosis.graph.axis import Axis, Times, search_alike, spread
from rankscope.profiles.model import OpKind, Ops, is_point_to_point

ROUNDING_NS = 100_000  # an overlap this small is rounded timestamps: the two only touch
QUEUED_WITHIN_NS = 50_000
ASYNC_SEND_SHARE = 0.05
EARLY_WAKE_SHARE, MAX_EARLY_WAKE_NS = 0.05, 30_000_000
CPU_EARLY_WAKE_SHARE = 0.3  # the woken thread can take the other's core, for a whole time slice
_NEVER, _FOREVER = np.array([-np.inf]), np.array([np.inf])


class OperationTimes(NamedTuple):
    """One entry per operation, as in `Lane` but on the axis. Its rank stands still from `held_from` to `held_until`."""

    post: np.ndarray
    end: np.ndarray
    join: np.ndarray
    overlapped: np.ndarray
    queued_behind: np.ndarray
    held_from: np.ndarray
    held_until: np.ndarray
    bounds: np.ndarray  # each rank's first operation, and then their number


def operation_times(axis: Axis, ops: Ops, kernels: Times, done: np.ndarray | None, on_cpu: bool) -> OperationTimes:
    """`done` is these operations' `TrueEnds.done`."""
    start, end, bounds = axis.times(ops)
    computed_until = np.concatenate((_NEVER, np.maximum.accumulate(kernels.end)))
    share = CPU_EARLY_WAKE_SHARE if on_cpu else EARLY_WAKE_SHARE
    begun = search_alike(kernels.start, kernels.bounds, end, bounds)
    if len(rows := (np.concatenate((_NEVER, kernels.start)).take(begun) > start).nonzero()[0]):
        end[rows] = _end_as_felt(computed_until[1:-1], kernels.start[1:], start[rows], end[rows], share, axis.longest)
    almost_end = np.maximum(end - np.minimum(ROUNDING_NS, (end - start) / 4), start + 1)
    computing_until = computed_until.take(search_from_guess(kernels.start, almost_end, begun))
    overlapped = computing_until > start + np.maximum(end - almost_end, 0)
    joined, any_overlapped = ~overlapped, overlapped.any()
    if any_overlapped:
        joined |= _exposed(ops, kernels, Times(start, almost_end, bounds), computing_until, overlapped)
    joined &= ~_asynchronous_sends(ops, kernels.start, Times(start, almost_end, bounds))
    stands = joined
    if done is not None:
        # The rank needs these by the end of their spans, and stood still only if the data came after its last kernel.
        awaited, (moved,) = done >= 0, axis.placed(bounds, done)
        stands = np.where(awaited, ~overlapped | (moved > computing_until), joined)
        joined, end = joined | awaited, np.where(awaited & stands, np.clip(moved, start, end), end)
        almost_end = np.minimum(almost_end, np.maximum(end, start + 1))
    post, queued_behind, held_from = start, np.full(len(ops), -1, np.int32), start
    if any_overlapped:
        post = _posts(ops, start, end, overlapped, queued_behind)
        np.subtract(
            queued_behind, spread(bounds[:-1].astype(np.int32), bounds), out=queued_behind, where=queued_behind >= 0
        )
        held_from = np.where(stands & overlapped, computing_until, start)
    join = np.where(joined, almost_end, np.nan)
    return OperationTimes(post, end, join, overlapped, queued_behind, held_from, np.where(stands, end, start), bounds)


def _end_as_felt(
    idle_from: np.ndarray, resumed: np.ndarray, start: np.ndarray, end: np.ndarray, share: float, longest: int
) -> np.ndarray:
    """A thread that communicates can wake the computing one before it marks its operation's end."""
    long = (resumed - idle_from > ROUNDING_NS / EARLY_WAKE_SHARE).nonzero()[0]
    long = long[resumed[long] - idle_from[long] <= longest]  # the others lie between ranks
    if not len(long):
        return end
    gap = long[np.maximum(resumed[long].searchsorted(end) - 1, 0)]
    early, stood = end - resumed[gap], resumed[gap] - np.maximum(idle_from[gap], start)
    woken = (early > 0) & (early < np.minimum(share * stood, MAX_EARLY_WAKE_NS))
    return np.where(woken, resumed[gap], end)


def _exposed(ops: Ops, kernels: Times, times: Times, computing_until: np.ndarray, overlapped: np.ndarray) -> np.ndarray:
    """Operations that began beside computation but outlasted it, so that the rank stood still until they ended."""
    start, end, bounds = times
    stood = end - computing_until
    blocked_until = np.append(_NEVER, np.maximum.accumulate(end[~overlapped]))[np.searchsorted(start[~overlapped], end)]
    gaps = np.maximum(kernels.start[1:] - kernels.end[:-1], 0)
    own_gaps = (gaps[first : stop - 1] if stop - first > 1 else [0] for first, stop in pairwise(kernels.bounds))
    usual_gap = spread(np.array([np.quantile(each, 0.25) for each in own_gaps]), bounds)
    starts = np.sort(np.concatenate((kernels.start, start, _FOREVER)), kind="stable")
    resumes_soon = starts[np.searchsorted(starts, end)] - end < 2 * stood + ROUNDING_NS
    key = combine(ops.rank, ops.group, ops.step)
    closes_step = np.zeros(len(ops), bool)
    closes_step[len(ops) - 1 - np.unique(key[::-1], return_index=True)[1]] = True
    return overlapped & (stood > 0) & (blocked_until < end) & (closes_step | (resumes_soon & (stood > 3 * usual_gap)))


def _asynchronous_sends(ops: Ops, kernel_start: np.ndarray, times: Times) -> np.ndarray:
    """If a rank is seen going on before some sends are over, then none of its sends holds it up."""
    sends = ops.kind == OpKind.SEND.value
    if len(rows := sends.nonzero()[0]):
        began, ended = times.start[rows], times.end[rows]
        passed = np.zeros(len(rows), bool)
        for others in (kernel_start, times.start[~is_point_to_point(ops.kind)]):
            passed |= others.searchsorted(began) < others.searchsorted(ended)
        rank = times.bounds.searchsorted(rows, side="right")
        sends[rows] = np.bincount(rank, passed)[rank] / np.bincount(rank)[rank] > ASYNC_SEND_SHARE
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
