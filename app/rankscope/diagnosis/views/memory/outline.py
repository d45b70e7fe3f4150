"""A level over time as a line that is quick to draw, and loses no spike."""

import numpy as np


def outline(time: np.ndarray, size: np.ndarray, start: int, end: int, buckets: int) -> tuple[np.ndarray, np.ndarray]:
    """The corners of a level's staircase from `start` to `end`. Of too many, each bucket keeps its range."""
    first, last = np.searchsorted(time, [start, end], side="right")
    shown = slice(max(first - 1, 0), max(last, 1))
    time, size = time[shown].clip(start, end), size[shown]
    if len(time) > 2 * buckets:
        firsts = np.unique(np.searchsorted(time, start + (end - start) // buckets * np.arange(buckets)))
        firsts = firsts[firsts < len(time)]
        ranges = np.maximum.reduceat(size, firsts), np.minimum.reduceat(size, firsts), size[np.r_[firsts[1:], 0] - 1]
        time, size = time[firsts].repeat(3), np.column_stack(ranges).ravel()
    return np.r_[time.repeat(2)[1:], end], size.repeat(2)
