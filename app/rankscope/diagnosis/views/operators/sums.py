"""Figures of groups of calls that add up, so that a profile of any size is summed a rank at a time."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from rankscope.diagnosis.arrays import reduce_by
from rankscope.profiles.columns import Columns, column
from rankscope.profiles.model import Kernels

_LONGEST = np.iinfo(np.int64).max


@dataclass(frozen=True, eq=False)
class CallSums(Columns):
    """A row for each group. Times are nanoseconds."""

    calls: np.ndarray = column(np.int64)
    total: np.ndarray = column(np.int64)
    shortest: np.ndarray = column(np.int64)
    longest: np.ndarray = column(np.int64)
    squares: np.ndarray = column(np.float64)  # of the deviations from the group's mean
    critical: np.ndarray = column(np.float64)
    flops: np.ndarray = column(np.float64)
    counted: np.ndarray = column(np.float64)  # the time of the calls that `flops` covers
    # Of the calls that have both FLOP and a length:
    rated_calls: np.ndarray = column(np.int64)
    rated_time: np.ndarray = column(np.float64)
    rated_flops: np.ndarray = column(np.float64)
    timed_flops: np.ndarray = column(np.float64)  # in steps whose length is known
    # Each rank's mean step, summed over the ranks:
    step_time: np.ndarray = column(np.float64)
    step_calls: np.ndarray = column(np.float64)
    step_flops: np.ndarray = column(np.float64)
    step_calls_without_flops: np.ndarray = column(np.float64)

    @classmethod
    def of_calls(
        cls,
        kernels: Kernels,
        group: np.ndarray,
        *,
        flops: np.ndarray,
        critical: np.ndarray | None,
        timed_steps: np.ndarray,
        in_mean_step: np.ndarray,
    ) -> Self:
        """For one rank. The arrays have an entry for each kernel, but for `timed_steps`; no group is empty."""
        count, duration = int(group.max()) + 1, kernels.duration

        def summed(values: np.ndarray | None, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
            return np.bincount(group[rows], None if values is None else values[rows], count)

        calls, total = summed(None), reduce_by(np.add, group, duration, count, 0)
        counted, rated = np.flatnonzero(flops >= 0), np.flatnonzero((flops > 0) & (duration > 0))
        steps, with_flops = max(1, len(np.unique(kernels.step[in_mean_step]))), in_mean_step & (flops > 0)
        step_calls = summed(None, in_mean_step)
        return cls.of(
            count,
            calls=calls,
            total=total,
            shortest=reduce_by(np.minimum, group, duration, count, _LONGEST),
            longest=reduce_by(np.maximum, group, duration, count, 0),
            squares=summed((duration - (total / calls)[group]) ** 2),
            critical=np.full(count, np.nan) if critical is None else summed(critical),
            flops=summed(flops, counted),
            counted=summed(duration, counted),
            rated_calls=summed(None, rated),
            rated_time=summed(duration, rated),
            rated_flops=summed(flops, rated),
            timed_flops=summed(flops, rated[np.isin(kernels.step[rated], timed_steps)]),
            step_time=summed(duration, in_mean_step) / steps,
            step_calls=step_calls / steps,
            step_flops=summed(flops, with_flops) / steps,
            step_calls_without_flops=(step_calls - summed(None, with_flops)) / steps,
        )

    @property
    def mean(self) -> np.ndarray:
        return self.total / np.maximum(self.calls, 1)

    def merged(self, group: np.ndarray, count: int) -> Self:
        """`group` says which of `count` new rows each row goes into."""
        added = {spec.name: reduce_by(np.add, group, getattr(self, spec.name), count, 0) for spec in fields(self)}
        mean = added["total"] / np.maximum(added["calls"], 1)
        added["squares"] += np.bincount(group, self.calls * (self.mean - mean[group]) ** 2, count)
        added["shortest"] = reduce_by(np.minimum, group, self.shortest, count, _LONGEST)
        added["longest"] = reduce_by(np.maximum, group, self.longest, count, 0)
        return type(self)(**added)
