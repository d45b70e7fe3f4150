"""The order of a table's rows when it is sorted by one column."""

from collections import defaultdict
from itertools import count

import numpy as np

_CELLS_AT_ONCE = 20_000  # other threads, the window's among them, run only between two such batches


def sorted_rows(values: np.ndarray, *, descending: bool) -> np.ndarray:
    """Equal cells keep their order."""
    keys = values if values.dtype.kind in "iuf" else _places(values)
    return np.argsort(-keys if descending else keys, kind="stable")


def _places(values: np.ndarray) -> np.ndarray:
    """Only the distinct values are compared: as numbers if they all are, else as text. Empty cells come first."""
    known: defaultdict[object, int] = defaultdict(count().__next__)
    position = np.empty(len(values), np.int64)
    for first in range(0, len(values), _CELLS_AT_ONCE):
        batch = slice(first, first + _CELLS_AT_ONCE)
        position[batch] = list(map(known.__getitem__, values[batch].tolist()))
    filled = {at: each for each, at in known.items() if each is not None and each == each}
    numeric = all(isinstance(each, int | float) for each in filled.values())
    distinct = np.array(list(filled.values()), float) if numeric else np.array(list(map(str, filled.values())))
    places = np.full(len(known), -1, np.int16 if len(known) < 2**15 else np.int64)  # 16 bits are sorted by radix
    places[list(filled)] = np.unique(distinct, return_inverse=True)[1]
    return places[position]
