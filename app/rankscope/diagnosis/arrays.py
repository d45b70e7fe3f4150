"""Group-by operations on plain arrays."""

from typing import Literal

import numpy as np

from rankscope.profiles.intervals import run_starts, runs

_LONG_RUN = 8


def combine(*columns: np.ndarray) -> np.ndarray:
    """One sortable integer per row, equal exactly where every column is equal."""
    key, bound = np.zeros(len(columns[0]), np.int64), 1
    for column in columns if len(key) else ():
        low = int(column.min())
        span = int(column.max()) - low + 1
        if bound * span >= 2**62:
            key, column, low, span = numbered(key), numbered(column), 0, len(key)
            bound = len(key)
        if span > 1:
            key *= span
            key += column
            key -= low
            bound *= span
    return key


def numbered(keys: np.ndarray) -> np.ndarray:
    """0, 1, 2, … for the distinct keys in ascending order."""
    if len(keys) and keys.min() >= 0 and (top := int(keys.max())) < 4 * len(keys):
        used, number = np.zeros(top + 1, bool), np.empty(top + 1, np.intp)
        keys = keys.astype(np.intp, copy=False)
        used[keys] = True
        number[used] = np.arange(np.count_nonzero(used))
        return number[keys]
    order, numbers = stable_order(keys), np.empty(len(keys), np.intp)
    size = runs(keys.take(order))[1]
    numbers[order] = np.arange(len(size)).repeat(size)
    return numbers


def stable_order(keys: np.ndarray) -> np.ndarray:
    """As a stable `argsort` of integers. Sorting each key with its position in the low bits is far quicker."""
    bits = len(keys).bit_length()
    if keys.itemsize <= 2 or not len(keys) or keys.min() < 0 or int(keys.max()).bit_length() + bits > 63:
        return keys.argsort(kind="stable")
    packed = np.left_shift(keys, bits, dtype=np.int64)
    packed |= np.arange(len(keys))
    # Rank after rank, keys mostly come in long ascending runs, which a merge sort only has to join.
    in_runs = np.count_nonzero(keys[1:] < keys[:-1]) * _LONG_RUN < len(keys)
    packed.sort(kind="stable" if in_runs else None)
    packed &= (1 << bits) - 1
    return packed


def occurrence(keys: np.ndarray) -> np.ndarray:
    """How many earlier rows have the same key."""
    order = stable_order(keys)
    first, size = runs(keys[order])
    result = np.empty(len(keys), np.int64)
    result[order] = np.arange(len(keys)) - np.repeat(first, size)
    return result


def quantile_by(numbers: np.ndarray, values: np.ndarray, count: int, share: float = 0.5) -> np.ndarray:
    """For each number below `count`, the value at this share of its sorted values, rounded down; else NaN."""
    size, result = np.bincount(numbers, minlength=count), np.full(count, np.nan)
    place = (size.cumsum() - size + ((size - 1) * share).astype(np.int64))[size > 0]
    if values.dtype == np.int64 and len(values):
        low = int(values.min())
        if (bits := (int(values.max()) - low).bit_length()) + int(count).bit_length() < 63:
            # Sorting values that carry their number in the high bits is far quicker than finding an order.
            packed = np.left_shift(numbers, bits, dtype=np.int64) | (values - low)
            packed.sort()
            result[size > 0] = (packed[place] & ((1 << bits) - 1)) + low
            return result
    order = values.argsort()
    result[size > 0] = values[order[stable_order(numbers[order])[place]]]
    return result


def search_from_guess(
    ordered: np.ndarray, keys: np.ndarray, guess: np.ndarray, side: Literal["left", "right"] = "left"
) -> np.ndarray:
    """As `searchsorted`, which takes several times as long as checking a guess. `guess` is corrected in place."""
    if not len(ordered):
        return np.zeros(len(keys), np.intp)
    before, after = ordered.take(guess - 1, mode="clip"), ordered.take(guess, mode="clip")
    (wrong,) = ((before >= keys) | (after < keys) if side == "left" else (before > keys) | (after <= keys)).nonzero()
    guess[wrong] = ordered.searchsorted(keys.take(wrong), side)
    return guess


def reduce_by(operation: np.ufunc, numbers: np.ndarray, values: np.ndarray, count: int, initial: float) -> np.ndarray:
    result = np.full(count, initial, values.dtype)
    operation.at(result, numbers, values)
    return result


def run_sums(numbers: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """As `np.bincount` of whole values, and many times quicker where equal numbers stand together."""
    first = run_starts(numbers)
    return np.bincount(numbers[first], np.add.reduceat(values, first, dtype=np.int64), count)


def median(values: np.ndarray) -> float:
    """As `np.median`, which on long arrays is several times slower. It reorders them; there must be no NaN."""
    values, middle = values.ravel(), values.size // 2
    values.partition(middle)
    return float(values[middle] if values.size % 2 else (values[middle] + values[:middle].max()) / 2)


def column_medians(matrix: np.ndarray) -> np.ndarray:
    ordered = np.sort(matrix, axis=0)
    return (ordered[(len(matrix) - 1) // 2] + ordered[len(matrix) // 2]) / 2


def known_medians(matrix: np.ndarray, axis: int) -> np.ndarray:
    """As `np.nanmedian`, which on short rows goes through masked arrays and is many times slower."""
    ordered, known = np.sort(matrix, axis), np.count_nonzero(~np.isnan(matrix), axis, keepdims=True)
    low, high = (np.take_along_axis(ordered, place, axis) for place in ((known - 1) // 2, known // 2))
    return ((low + high) / 2).squeeze(axis)


def robust_spread(deviations: np.ndarray) -> float:
    """The standard deviation that these deviations from a centre imply, unmoved by outliers."""
    return 1.4826 * median(np.abs(deviations)) if deviations.size else 0.0
