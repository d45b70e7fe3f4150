"""Arithmetic on sets of time intervals."""

import numpy as np


def merged(start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The union, as disjoint intervals in time order."""
    if not len(start):
        return start, end
    if (start[1:] < start[:-1]).any():
        order = start.argsort(kind="stable")
        start, end = start[order], end[order]
    reach, apart = np.maximum.accumulate(end), np.ones(len(start) + 1, bool)
    np.greater(start[1:], reach[:-1], out=apart[1:-1])
    return start[apart[:-1]], reach[apart[1:]]


def covered(start: np.ndarray, end: np.ndarray) -> int:
    start, end = merged(start, end)
    return int((end - start).sum())


def covered_before(start: np.ndarray, end: np.ndarray, moments: np.ndarray) -> np.ndarray:
    """How much of the union lies before each moment."""
    start, end = merged(start, end)
    if not len(start):
        return np.zeros(len(moments), np.int64)
    begun = np.searchsorted(start, moments, side="right")
    whole = np.append(0, (end - start).cumsum())[begun]
    return whole - np.where(begun > 0, np.maximum(end[begun - 1] - moments, 0), 0)


def run_starts(keys: np.ndarray, *more_keys: np.ndarray) -> np.ndarray:
    """Where each run of equal keys starts."""
    opens = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=opens[1:])
    for each in more_keys:
        opens[1:] |= each[1:] != each[:-1]
    return opens.nonzero()[0]


def runs(keys: np.ndarray, *more_keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run of equal keys starts, and its length."""
    first = run_starts(keys, *more_keys)
    return first, np.append(first[1:], len(keys))[: len(first)] - first
