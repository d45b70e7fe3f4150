"""Tables held as one NumPy array per column, which cost nothing to import and little to slice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

UNKNOWN = -1


def column(dtype: type) -> np.ndarray:
    declared: Any = field(metadata={"dtype": dtype})
    return declared


@dataclass(frozen=True, eq=False)
class Columns:
    @classmethod
    def of(cls, length: int = 0, **given: Any) -> Self:
        """Build a table. A scalar fills its column; a column that is not given is `UNKNOWN`."""
        arrays = {}
        for spec in fields(cls):
            values = np.asarray(given.pop(spec.name, UNKNOWN), dtype=spec.metadata["dtype"])
            arrays[spec.name] = values if values.ndim else np.broadcast_to(values, length)
        if given:
            raise TypeError(f"{cls.__name__} has no column {next(iter(given))}")
        return cls(**arrays)

    @classmethod
    def from_rows(cls, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Self:
        return cls.of(len(rows), **dict(zip(names, zip(*rows, strict=True), strict=False)))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        if not parts:
            return cls.of()
        return cls(**{spec.name: _joined([getattr(part, spec.name) for part in parts]) for spec in fields(cls)})

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def take(self, rows: np.ndarray | slice) -> Self:
        """The rows picked by a mask, positions or a slice."""
        return type(self)(**{spec.name: getattr(self, spec.name)[rows] for spec in fields(self)})

    def replace(self, **changed: np.ndarray) -> Self:
        return replace(self, **changed)

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({spec.name: getattr(self, spec.name) for spec in fields(self)})


def _joined(arrays: list[np.ndarray]) -> np.ndarray:
    """Concatenate, keeping a column that holds one repeated value free of memory."""
    filled = [array for array in arrays if len(array)]
    if filled and all(array.strides == (0,) and array[0] == filled[0][0] for array in filled):
        return np.broadcast_to(filled[0][0], sum(map(len, filled)))
    return np.concatenate(arrays)
