"""A rank's line of work: its kernels, the gaps between them, and the operations that hold it up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import overload

import numpy as np

from rankscope.diagnosis.findings import RankInterval
from rankscope.diagnosis.graph.activities import Activities
from rankscope.diagnosis.graph.run_ahead import RunAhead
from rankscope.diagnosis.graph.storage import Shelf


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
    duration: int  # from the origin until all its work and its last step are over, or longer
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
    work_until_next: np.ndarray  # the computing between its post and the next one's; infinite for the last
    activities: Callable[[], Activities]
    _run_ahead: Callable[[], RunAhead | None]

    step, label, start, reach = _PerActivity(), _PerActivity(), _PerActivity(), _PerActivity()
    length, work, gap, idle = _PerActivity(), _PerActivity(), _PerActivity(), _PerActivity()
    copy, gc, loader = _PerActivity(), _PerActivity(), _PerActivity()

    @property
    def run_ahead(self) -> RunAhead | None:
        return self._run_ahead()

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

    def without_idle(self, waits: Callable[[], np.ndarray], by_step: np.ndarray, shelf: Shelf) -> "Lane":
        """For comparing with peers, not for replaying: these waits no longer count as idle time."""

        def lessened() -> Activities:
            own = self.activities()
            return replace(own, gap=own.gap - waits())

        totals = self.totals | {name: self.totals[name] - by_step for name in ("idle", "gap")}
        return replace(self, totals=totals, activities=shelf.hold(lessened))


def step_columns(step: np.ndarray, steps: list[int]) -> np.ndarray:
    """Positions in `steps`. Work outside every step goes to a column of its own."""
    return np.where(step < 0, len(steps), np.searchsorted(steps, step))
