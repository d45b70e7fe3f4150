"""The kernels of a large profile, kept in temporary files and mapped, so that memory holds only the ranks in use."""

import mmap
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import fields
from typing import IO, Any, TypeVar, cast

import numpy as np

from rankscope.folders import scratch_home
from rankscope.profiles.columns import Columns, repeated
from rankscope.profiles.intervals import run_starts
from rankscope.profiles.model import Kernels

Table = TypeVar("Table", bound=Columns)

MAX_IN_MEMORY = 4_000_000  # kernels, of 38 bytes each
PIECE = 500_000  # kernels that are worked on at once
_DTYPES = {spec.name: spec.metadata["dtype"] for spec in fields(Kernels)}


class SpooledKernels(Kernels):
    """Its columns are whole, but a pass over one pulls it into memory: use `of_rank` or `pieces`."""

    _rows: dict[int, slice]
    _maps: list[mmap.mmap]
    _handed_out: int

    def rows_of(self, rank: int) -> slice:
        rows = self._rows.get(rank) or next(
            (slice(each.start, each.start) for other, each in self._rows.items() if other > rank),
            slice(len(self), len(self)),
        )
        self._hand_out(rows.stop - rows.start)
        return rows

    def take(self, rows: np.ndarray | slice) -> Any:
        if isinstance(rows, np.ndarray) and rows.dtype == bool:
            return gathered(Kernels, (self.take(each).take(rows[each]) for each in self.piece_rows()))
        taken = Kernels(*(getattr(self, name)[rows] for name in _DTYPES))
        self._hand_out(len(taken))
        return taken

    def replace(self, **changed: np.ndarray) -> Any:
        return self.take(slice(None)).replace(**changed)

    def piece_rows(self) -> Iterator[slice]:
        """Whole ranks, few enough to be worked on in memory."""
        first = 0
        for rows in self._rows.values():
            if rows.stop - first >= PIECE or rows.stop == len(self):
                yield slice(first, rows.stop)
                first = rows.stop

    def release(self) -> None:
        """The pages stay in the system's file cache, and views of them stay valid. Windows does this by itself."""
        vars(self)["_handed_out"] = 0
        for each in self._maps if hasattr(mmap, "MADV_DONTNEED") else ():
            each.madvise(mmap.MADV_DONTNEED)

    def _hand_out(self, rows: int) -> None:
        if self._handed_out > 2 * PIECE:
            self.release()
        vars(self)["_handed_out"] += rows

    def __reduce__(self) -> tuple[Any, ...]:
        return self.take(slice(None)).__reduce__()


class KernelSpool:
    """Takes the kernels of whole ranks. If they grow many they go to disk, and if the disk is full they stay."""

    def __init__(self) -> None:
        self._waiting: list[Kernels] = []
        self.waiting_rows = self._written_rows = 0
        self._rows: dict[int, slice] = {}
        self._files: dict[str, IO[bytes]] = {}
        self._constants: dict[str, int] = {}  # columns that have held one value so far, and need no file
        self._open = ExitStack()
        self._can_write = True

    def __del__(self) -> None:
        self._open.close()

    def add(self, kernels: Kernels) -> None:
        if len(kernels):
            self._waiting.append(kernels)
            self.waiting_rows += len(kernels)
        if self._can_write and self._written_rows + self.waiting_rows > MAX_IN_MEMORY:
            try:
                while self._waiting:
                    self._write(self._waiting[0])
                    self.waiting_rows -= len(self._waiting.pop(0))
            except OSError:
                self._can_write = False

    def finish(self) -> Kernels:
        """In order of rank."""
        with self._open:
            spooled = self._mapped() if self._written_rows else None
        if spooled and not self._waiting:
            in_order = list(self._rows) == sorted(self._rows)
            return spooled if in_order else gathered(Kernels, map(spooled.of_rank, sorted(self._rows)))
        table = Kernels.join([spooled.take(slice(None)), *self._waiting] if spooled else self._waiting)
        self._waiting = []
        return table.take(np.argsort(table.rank, kind="stable")) if (table.rank[1:] < table.rank[:-1]).any() else table

    def _write(self, kernels: Kernels) -> None:
        for name, dtype in _DTYPES.items():
            values = getattr(kernels, name)
            if name not in self._files:
                if values.strides == (0,) and self._constants.setdefault(name, int(values[0])) == values[0]:
                    continue
                self._files[name] = self._new_file(repeated(self._constants.get(name, 0), dtype, self._written_rows))
            _append(self._files[name], values.astype(dtype, copy=False))
        first = run_starts(kernels.rank)
        bounds = (self._written_rows + np.append(first, len(kernels))).tolist()
        self._rows.update(zip(kernels.rank[first].tolist(), map(slice, bounds, bounds[1:]), strict=True))
        self._written_rows += len(kernels)

    def _new_file(self, so_far: np.ndarray) -> IO[bytes]:
        """On the cache's disk, since the temporary folder is often memory. Having no name, it is never left behind."""
        scratch_home().mkdir(parents=True, exist_ok=True)
        file = self._open.enter_context(tempfile.TemporaryFile(buffering=0, dir=scratch_home()))  # noqa: SIM115
        _append(file, so_far)
        return file

    def _mapped(self) -> SpooledKernels:
        maps = {
            name: mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            for name, file in self._files.items()
            if file.tell()
        }
        table = SpooledKernels(
            *(
                np.frombuffer(maps[name], dtype, self._written_rows)
                if name in maps
                else repeated(self._constants[name], dtype, self._written_rows)
                for name, dtype in _DTYPES.items()
            )
        )
        vars(table).update(_rows=self._rows, _maps=list(maps.values()), _handed_out=0)
        return table


def pieces(table: Table) -> Iterable[Table]:
    """Whole ranks at a time. A table that is in memory is one piece."""
    return map(table.take, table.piece_rows()) if isinstance(table, SpooledKernels) else (table,)


def edited(table: Table, change: Callable[[Table], Table]) -> Table:
    """`change` must work on any of the table's `pieces`."""
    return gathered(type(table), map(change, pieces(table))) if isinstance(table, SpooledKernels) else change(table)


def gathered(kind: type[Table], parts: Iterable[Table]) -> Any:
    """As `join`, for parts that hold whole ranks."""
    if not issubclass(kind, Kernels):
        return kind.join(list(parts))
    spool = KernelSpool()
    for part in parts:
        spool.add(cast(Kernels, part))
    return spool.finish()


def used_names(kernels: Kernels, name_count: int) -> np.ndarray:
    """The positions in the profile's `names` that any kernel has."""
    used = np.zeros(name_count, bool)
    for piece in pieces(kernels):
        used[piece.name] = True
    return np.flatnonzero(used)


def _append(file: IO[bytes], values: np.ndarray) -> None:
    for first in range(0, len(values), PIECE):
        left = np.ascontiguousarray(values[first : first + PIECE]).data.cast("B")
        while left:  # a write may be short, just before the disk is full
            left = left[file.write(left) :]
