"""The names of one rank's operations after another's. They are nearly all distinct, but mostly the last rank's."""

import numpy as np

from rankscope.files.sqlite import SEPARATOR, split_column
from rankscope.profiles.naming import op_kinds

_MOST_CHANGED_SHARE = 0.2  # of the names; with more, splitting all of them is quicker


class OpNames:
    """Where two ranks' names differ only in digits, such as a group's tag, only those names are made anew."""

    def __init__(self) -> None:
        self._bytes, self._bounds = np.zeros(0, np.uint8), np.zeros(0, np.intp)
        self._names: list[str] = []
        self._kinds = np.zeros(0, np.int8)

    def split(self, column: str, count: int) -> tuple[list[str], np.ndarray]:
        """The names in a joined column, and their kinds. The caller must change neither."""
        new = np.frombuffer(column.encode(), np.uint8)
        changed = self._changed_digits(new) if count == len(self._names) and column.isascii() else None
        if changed is None:
            self._names = split_column(column, count)
            self._kinds, self._bounds = op_kinds(self._names), np.zeros(0, np.intp)
        elif len(rows := self._rows_at(changed)) > _MOST_CHANGED_SHARE * count:
            self._names = split_column(column, count)
        else:
            self._names = names = self._names.copy()
            first, stop = self._bounds.take(rows) + 1, self._bounds.take(rows + 1)
            for row, low, high in zip(rows.tolist(), first.tolist(), stop.tolist(), strict=True):
                names[row] = column[low:high]
        self._bytes = new
        return self._names, self._kinds

    def _changed_digits(self, new: np.ndarray) -> np.ndarray | None:
        """Where the last column had another digit; None if it differs in any other way."""
        if len(new) != len(self._bytes):
            return None
        (changed,) = (new != self._bytes).nonzero()
        both = new.take(changed).tobytes() + self._bytes.take(changed).tobytes()
        return changed if not both or both.isdigit() else None

    def _rows_at(self, places: np.ndarray) -> np.ndarray:
        if not len(self._bounds):
            self._bounds = np.concatenate(([-1], (self._bytes == ord(SEPARATOR)).nonzero()[0], [len(self._bytes)]))
        return np.bincount(self._bounds.searchsorted(places) - 1).nonzero()[0]
