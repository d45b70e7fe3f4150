"""Whether a rank ends each step with more allocated than the step before: a leak.

allocated at each step's end   1.0  1.5  2.0  2.5      the same rise every time: a leak of 0.5 a step
                               1.0  3.0  3.0  3.0      one rise, such as the optimizer's state: none
                               1.0  1.2  2.0           batches of different sizes do this by chance: none
"""
# ruff: noqa: RUF009 - `column` returns a dataclass field

from dataclasses import dataclass
from math import lgamma, log

import numpy as np

from rankscope.diagnosis.thresholds import (
    EVEN_RISE_TOLERANCE,
    MAX_CHANCE,
    MIN_LEAK_BYTES,
    MIN_LEAK_STEPS,
    PERSISTENT_SHARE,
)
from rankscope.profiles.columns import column
from rankscope.profiles.model import ClusterProfile, MemoryPeaks, RankColumns


@dataclass(frozen=True, eq=False)
class MemoryGrowth(RankColumns):
    """A row for each rank that recorded memory in two steps or more."""

    per_step: np.ndarray = column(np.int64)  # the median change of what is allocated when a step ends, in bytes
    steps: np.ndarray = column(np.int32)
    leaking: np.ndarray = column(np.bool_)


def whole_steps(profile: ClusterProfile) -> MemoryPeaks:
    """Without what lies between steps, or in the step that a profiler opens just before it stops."""
    return profile.memory_peaks.take(np.isin(profile.memory_peaks.step, profile.steps))


def memory_growth(profile: ClusterProfile) -> MemoryGrowth:
    ends = whole_steps(profile)
    ranks, first, counts = np.unique(ends.rank, return_index=True, return_counts=True)
    parts = []
    for count in np.unique(counts[counts > 1]).tolist():
        rows = first[counts == count, None] + np.arange(count)
        rises = np.diff(ends.left[rows]) / np.diff(ends.step[rows])
        usual = np.median(rises, axis=1)
        even = (np.abs(rises - usual[:, None]) <= EVEN_RISE_TOLERANCE * usual[:, None]).mean(axis=1) >= PERSISTENT_SHARE
        # Levels that vary at random come in rising order on one rank in `count!`.
        beyond_chance = log(len(ranks)) - lgamma(count + 1) < log(MAX_CHANCE)
        steady = even | ((rises > 0).all(axis=1) & beyond_chance)
        leaking = steady & (usual >= MIN_LEAK_BYTES) & (count >= MIN_LEAK_STEPS)
        parts.append(
            MemoryGrowth.of(len(rows), rank=ranks[counts == count], per_step=usual, steps=count, leaking=leaking)
        )
    growth = MemoryGrowth.join(parts)
    return growth.take(np.argsort(growth.rank))
