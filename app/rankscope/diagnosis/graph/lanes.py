"""A rank's line of work: its kernels, the gaps between them, and the operations that hold it up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import sub
from statistics import median
from typing import NamedTuple, overload

import numpy as np

from rankscope.diagnosis.findings import RankInterval
from rankscope.diagnosis.graph.activities import PAUSES, STEP_END, Activities, Holds, KernelTimes, interleave
from rankscope.diagnosis.graph.holding import operation_times
from rankscope.diagnosis.graph.run_ahead import RunAhead
from rankscope.diagnosis.graph.storage import Shelf
from rankscope.profiles.intervals import merged, run_starts
from rankscope.profiles.model import ClusterProfile, HostSpans, Kernels, OpKind, Ops, Spans

_LATEST = np.iinfo(np.int64).max


class _PerActivity:
    """The array of `Activities` with the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, lane: None, owner: type) -> "_PerActivity": ...
    @overload
    def __get__(self, lane: "Lane", owner: type) -> np.ndarray: ...
    def __get__(self, lane: "Lane | None", owner: type) -> "np.ndarray | _PerActivity":
        return self if lane is None else getattr(lane.activities(), self._name)


@dataclass(frozen=True, eq=False)
class Lane:
    """Times count from `origin`. In a large job the activities are built again for each use, so go lane by lane."""

    rank: int
    origin: int  # on the rank's own clock
    size: int  # how many activities
    program: int  # equal for lanes with the same labels in the same order and steps
    longest_idle: float
    # By the profile's steps, and then for work outside them. Sums of the activities' arrays, `kernels` and `others`:
    totals: dict[str, np.ndarray]
    step_ends: np.ndarray
    # One entry per operation:
    rows: slice  # in `profile.ops`
    post: np.ndarray  # when the rank's own work let it start
    end: np.ndarray
    held: np.ndarray  # how long the rank stood still for it alone
    join: np.ndarray  # from when the rank counts as having waited for it; NaN if it never does
    overlapped: np.ndarray
    queued_behind: np.ndarray  # the operation that it had to follow on its stream, or -1
    activities: Callable[[], Activities]
    _run_ahead: Callable[[], RunAhead | None] | None

    step, label, start, reach = _PerActivity(), _PerActivity(), _PerActivity(), _PerActivity()
    length, work, gap, idle = _PerActivity(), _PerActivity(), _PerActivity(), _PerActivity()
    copy, gc, loader = _PerActivity(), _PerActivity(), _PerActivity()

    @property
    def may_wait_for_host(self) -> bool:
        return self._run_ahead is not None

    @property
    def run_ahead(self) -> RunAhead | None:
        return self._run_ahead() if self._run_ahead else None

    @property
    def before(self) -> np.ndarray:
        """When each activity's gap begins."""
        return np.concatenate(([0], self.reach[:-1]))

    def holding(self, less_length: np.ndarray) -> np.ndarray:
        """Time taken from kernels, as time taken from the lane: only the part that no other kernel covers counts."""
        return less_length * self.work / np.maximum(self.length, 1)

    def gap_moment(self, activity: int) -> RankInterval:
        end = self.origin + int(self.start[activity])
        return RankInterval(self.rank, end - int(self.gap[activity]), end)

    def spent(self, less_work: np.ndarray | float = 0, less_gap: np.ndarray | float = 0) -> np.ndarray:
        """Time spent computing or idling, rather than waiting: 0, then up to the end of each gap and each activity."""
        own, parts = self.activities(), np.empty(2 * self.size + 1)
        parts[0] = 0
        for at, whole, less in ((1, own.gap, less_gap), (2, own.work, less_work)):
            parts[at::2] = np.maximum(whole - less, 0) if isinstance(less, np.ndarray) or less else whole
        return parts.cumsum(out=parts)

    def place(self, moments: np.ndarray) -> np.ndarray:
        """Moments as fractional positions in `spent`, which stay the same whatever is taken out."""
        own, knots = self.activities(), np.empty(2 * self.size + 1)
        knots[0], knots[2::2] = 0, own.reach
        np.add(knots[:-1:2], own.gap, out=knots[1::2])
        return np.interp(moments, knots, np.arange(len(knots), dtype=float))

    def own_time(
        self, moments: np.ndarray, less_work: np.ndarray | float = 0, less_gap: np.ndarray | float = 0
    ) -> np.ndarray:
        """`spent` up to each moment."""
        spent = self.spent(less_work, less_gap)
        return np.interp(self.place(moments), np.arange(len(spent)), spent)

    def without_idle(self, waits: Callable[[], np.ndarray], by_step: np.ndarray, shelf: Shelf) -> "Lane":
        """For comparing with peers, not for replaying: these waits no longer count as idle time."""

        def lessened() -> Activities:
            own, less = self.activities(), waits()
            return replace(own, idle=own.idle - less, gap=own.gap - less)

        totals = self.totals | {name: self.totals[name] - by_step for name in ("idle", "gap")}
        return replace(self, totals=totals, activities=shelf.hold(lessened))


def build_lane(
    profile: ClusterProfile, rank: int, *, coarse: bool, done: np.ndarray | None = None, shelf: Shelf | None = None
) -> Lane:
    """With `coarse`, kernels are not used: the time between operations is shared out by the step summary.

    `done` is `TrueEnds.done`.
    """
    rows, pauses, shelf = profile.ops.rows_of(rank), profile.pauses.of_rank(rank), shelf or Shelf()
    ops, marks = profile.ops.take(rows), profile.step_spans.of_rank(rank)

    def own_kernels() -> Kernels:
        return _stand_in_kernels(profile, rank, ops) if coarse else profile.kernels.of_rank(rank)

    kernels, copies = own_kernels(), Kernels.of() if coarse else profile.copies.of_rank(rank)
    edges = _step_edges(Spans.of() if coarse else marks, kernels, ops)
    first = min(kernels.start[:1].tolist() + ops.start[:1].tolist())
    origin = min(first - edges.lead_in, _first_recorded(marks, first, pauses, copies))
    times = KernelTimes.since(origin, kernels)
    operations = operation_times(
        ops, times, origin, None if done is None else done[rows], profile.rank_info[rank].on_cpu
    )
    step_end = np.array([end - origin for end in edges.end], float)
    holds = Holds(
        np.concatenate((ops.step, np.array(edges.step, np.int32))),
        np.concatenate((-1 - ops.kind, np.full(len(step_end), STEP_END, np.int8))),
        np.concatenate((operations.held_from, step_end)),
        np.concatenate((operations.held_until, step_end)),
    )

    def build_again() -> Activities:
        kernels = own_kernels()
        return interleave(kernels, KernelTimes.since(origin, kernels), holds, copies, pauses, origin)[0]

    built, held = interleave(kernels, times, holds, copies, pauses, origin)
    activities, run_ahead = shelf.hold(build_again, built), built.find_run_ahead()
    totals, step_ends = _by_step(built, profile.steps)
    return Lane(
        rank=rank,
        origin=origin,
        size=len(built.step),
        program=hash((built.step.tobytes(), built.label.tobytes())),
        longest_idle=float(built.idle.max()),
        totals=totals,
        step_ends=step_ends,
        rows=rows,
        post=operations.post,
        end=operations.end,
        held=held[: len(ops)],
        join=operations.join,
        overlapped=operations.overlapped,
        queued_behind=operations.queued_behind,
        activities=activities,
        _run_ahead=shelf.hold(lambda: activities().find_run_ahead(), run_ahead) if run_ahead else None,
    )


def step_columns(step: np.ndarray, steps: list[int]) -> np.ndarray:
    """Positions in `steps`. Work outside every step goes to a column of its own."""
    return np.where(step < 0, len(steps), np.searchsorted(steps, step))


def _by_step(activities: Activities, steps: list[int]) -> tuple[dict[str, np.ndarray], np.ndarray]:
    first, count = run_starts(activities.step), len(steps) + 1
    column, stop = step_columns(activities.step[first], steps), np.append(first[1:], len(activities.step))

    def summed(values: np.ndarray) -> np.ndarray:
        return np.bincount(column, np.add.reduceat(values, first), count) if values.strides[0] else np.zeros(count)

    totals = {name: summed(getattr(activities, name)) for name in ("length", "work", "gap", *PAUSES)}
    totals["idle"] = totals["gap"] if activities.idle is activities.gap else summed(activities.idle)
    totals["others"] = summed(activities.label < 0)
    totals["kernels"] = np.bincount(column, stop - first, count) - totals["others"]
    ends = np.zeros(count)
    ends[column] = activities.reach[stop - 1]
    return totals, ends[:-1]


class _StepEdges(NamedTuple):
    step: list[int]
    end: list[int]
    lead_in: int  # idle time before the first work


def _step_edges(marks: Spans, kernels: Kernels, ops: Ops) -> _StepEdges:
    """The profiler itself idles the device as it starts and stops, so only what the other steps show counts there."""
    first_of: dict[int, int] = {}
    last_of: dict[int, int] = {}
    for table in (kernels, ops) if len(marks) > 1 else ():
        if len(table):
            begin = run_starts(table.step)
            columns = table.step[begin], table.start[begin], np.maximum.reduceat(table.end, begin)
            for step, start, end in zip(*(each.tolist() for each in columns), strict=True):
                first_of[step], last_of[step] = min(first_of.get(step, _LATEST), start), max(last_of.get(step, 0), end)
    busy = [
        (step, start, end, first_of.pop(step), last_of[step])
        for step, start, end in zip(marks.step.tolist(), marks.start.tolist(), marks.end.tolist(), strict=True)
        if step in first_of and last_of[step] > 0
    ]
    if len(busy) < 2:
        return _StepEdges([], [], 0)
    steps, marked_start, marked_end, first, last = zip(*busy, strict=True)
    ends = list(map(min, marked_end, (*first[1:], _LATEST)))
    ends[-1] = min(ends[-1], last[-1] + max(0, *map(sub, ends[:-1], last)))
    usual_lead = median(map(sub, first[1:], map(max, ends, last)))
    return _StepEdges(
        list(steps), list(map(max, ends, first)), int(max(0, min(first[0] - marked_start[0], usual_lead)))
    )


def _first_recorded(marks: Spans, first: int, pauses: HostSpans, copies: Kernels) -> int:
    """The start of a pause or copy that comes before the first work, as far as it lies in the first step."""
    earliest = first
    for spans in (pauses, copies) if len(marks) else ():
        if len(spans):
            earliest = int(spans.start[spans.end > marks.start[0]].min(initial=earliest))
    return min(first, max(earliest, int(marks.start[0]))) if earliest < first else first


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
