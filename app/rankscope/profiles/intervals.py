"""Arithmetic on sets of time intervals."""

import numpy as np


def merged(start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The union, as disjoint intervals in time order."""
    if not len(start):
        return start, end
    order = np.argsort(start, kind="stable")
    start, reach = start[order], np.maximum.accumulate(end[order])
    opens = np.r_[True, start[1:] > reach[:-1]]
    return start[opens], reach[np.r_[opens[1:], True]]


def covered(start: np.ndarray, end: np.ndarray) -> int:
    start, end = merged(start, end)
    return int((end - start).sum())


def covered_before(start: np.ndarray, end: np.ndarray, moments: np.ndarray) -> np.ndarray:
    """How much of the union lies before each moment."""
    start, end = merged(start, end)
    if not len(start):
        return np.zeros(len(moments), np.int64)
    begun = np.searchsorted(start, moments, side="right")
    whole = np.r_[0, np.cumsum(end - start)][begun]
    return whole - np.where(begun > 0, np.maximum(end[begun - 1] - moments, 0), 0)


def runs(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run of equal keys starts, and its length."""
    first = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]]) if len(keys) else np.zeros(0, np.intp)
    return first, np.diff(np.r_[first, len(keys)])
