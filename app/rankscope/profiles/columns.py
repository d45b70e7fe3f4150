"""Tables held as one NumPy array per column, which cost nothing to import and little to slice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

UNKNOWN = -1
_SHORT_BYTES = 1 << 16
_layouts: dict[type, dict[str, type]] = {}


def column(dtype: type) -> np.ndarray:
    declared: Any = field(metadata={"dtype": dtype})
    return declared


def optional_column(dtype: type) -> np.ndarray:
    """A column that the constructor fills with `UNKNOWN` if it is left out."""
    declared: Any = field(default=None, metadata={"dtype": dtype})
    return declared


@dataclass(frozen=True, eq=False)
class Columns:
    def __post_init__(self) -> None:
        for name, array in vars(self).items():
            if array is None:
                vars(self)[name] = repeated(UNKNOWN, _layout(type(self))[name], len(self))

    @classmethod
    def of(cls, length: int = 0, **given: Any) -> Self:
        """Build a table. A scalar fills its column; a column that is not given is `UNKNOWN`."""
        if not length and not given:
            return _empty(cls)
        arrays = {}
        for name, dtype in _layout(cls).items():
            value = given.pop(name, UNKNOWN)
            scalar = isinstance(value, (int, np.generic))
            arrays[name] = repeated(value, dtype, length) if scalar else np.asarray(value, dtype)
        if given:
            raise TypeError(f"{cls.__name__} has no column {next(iter(given))}")
        return cls._from(arrays)

    @classmethod
    def from_rows(cls, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Self:
        return cls.of(len(rows), **dict(zip(names, zip(*rows, strict=True), strict=False)))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        if not parts:
            return cls.of()
        return cls(**{name: _joined([getattr(part, name) for part in parts]) for name in _layout(cls)})

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __reduce__(self) -> tuple[Any, ...]:
        """Between processes, a column of one repeated value travels as that value, and an empty table as its type."""
        if not len(self):
            return _empty, (type(self),)
        packed = [_packed(getattr(self, name), dtype) for name, dtype in _layout(type(self)).items()]
        return _rebuilt, (type(self), len(self), packed)

    def take(self, rows: np.ndarray | slice) -> Self:
        """The rows picked by a mask, positions or a slice."""
        own = vars(self)
        return self._from({name: own[name][rows] for name in _layout(type(self))})

    def replace(self, **changed: np.ndarray) -> Self:
        own, layout = vars(self), _layout(type(self))
        if not changed.keys() <= layout.keys():
            raise TypeError(f"{type(self).__name__} has no column {min(changed.keys() - layout.keys())}")
        return self._from({name: own[name] for name in layout} | changed)

    @classmethod
    def _from(cls, arrays: dict[str, np.ndarray]) -> Self:
        """Every column is given, so the constructor has nothing to add; with many small ranks its time shows."""
        table = object.__new__(cls)
        vars(table).update(arrays)
        return table

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({name: getattr(self, name) for name in _layout(type(self))})


def _layout(table: type) -> dict[str, type]:
    if table not in _layouts:
        _layouts[table] = {spec.name: spec.metadata["dtype"] for spec in fields(table)}
    return _layouts[table]


_empties: dict[type, Any] = {}


def _empty(table: type) -> Any:
    if table not in _empties:
        _empties[table] = table(**{name: repeated(UNKNOWN, dtype, 0) for name, dtype in _layout(table).items()})
    return _empties[table]


def _packed(array: np.ndarray, dtype: type) -> int | bytearray | np.ndarray:
    """A short column is much quicker to pickle as bare bytes."""
    if array.strides == (0,):
        return int(array[0])
    return bytearray(array.data) if array.dtype.type is dtype and array.nbytes < _SHORT_BYTES else array


def _rebuilt(table: type[Columns], length: int, packed: list[Any]) -> Columns:
    arrays: dict[str, np.ndarray] = {}
    for (name, dtype), value in zip(_layout(table).items(), packed, strict=True):
        if type(value) is bytearray:
            arrays[name] = np.frombuffer(value, dtype)
        else:
            arrays[name] = repeated(value, dtype, length) if type(value) is int else np.asarray(value, dtype)
    return table._from(arrays)


def repeated(value: int, dtype: type, length: int) -> np.ndarray:
    """A column of one value, which takes no memory."""
    return np.ndarray(length, dtype, _one_value(value, dtype), 0, (0,))


@lru_cache(maxsize=256)
def _one_value(value: int, dtype: type) -> bytes:
    return np.asarray(value, dtype).tobytes()


def _joined(arrays: list[np.ndarray]) -> np.ndarray:
    """Concatenate, keeping a column that holds one repeated value free of memory."""
    filled = [array for array in arrays if len(array)]
    if filled and all(array.strides == (0,) and array[0] == filled[0][0] for array in filled):
        return np.broadcast_to(filled[0][0], sum(map(len, filled)))
    return np.concatenate(arrays)
