"""Read-only access to SQLite files, a column at a time.

APSW brings its own SQLite, opened without locks between threads: queries take a third less time than with `sqlite3`.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import apsw
import numpy as np

from rankscope.errors import InputError
from rankscope.files.scratch import scratch_folder
from rankscope.i18n import tr
from rankscope.progress import Progress

SEPARATOR = "\x1f"  # between the texts of a column
_INSTRUCTIONS_BETWEEN_CANCEL_CHECKS = 2_000_000
_CACHED_PAGES = 50  # tables are read in one pass, and a few pages that are used again stay in the processor's cache
_SMALL_FILE_BYTES = 1 << 20  # which fits that cache whole
_known_columns: dict[str, dict[str, bool]] = {}


class Bitwise(str):
    """SQL whose last operator is a bitwise one. That gives an integer, so no row need be cast."""


class Database:
    def __init__(self, connection: apsw.Connection) -> None:
        self._connection = connection
        self._tables: dict[str, str] = dict(
            self.rows("SELECT lower(name), sql FROM sqlite_master WHERE type = 'table'")
        )

    def has(self, table: str, *columns: str) -> bool:
        if table.lower() not in self._tables:
            return False
        return not columns or self._columns(table).keys() >= _in_lower_case(columns)

    def first_column(self, table: str, *spellings: str, otherwise: str = "NULL") -> str:
        """The SQL for whichever of these columns the table has."""
        present = self._columns(table)
        return next((f'"{name}"' for name in spellings if name.lower() in present), otherwise)

    def rows(self, query: str, *parameters: int | str) -> list[Any]:
        try:
            return self._connection.execute(query, parameters).fetchall()
        except UnicodeDecodeError:
            return self._rows_with_damaged_text(query, parameters)

    def _rows_with_damaged_text(self, query: str, parameters: tuple[int | str, ...]) -> list[Any]:
        """One name in another encoding is no reason to refuse a profile, so the texts are fetched as bytes."""
        names = [f"c{at}" for at in range(len(self._connection.execute(query, parameters).get_description()))]
        as_bytes = ", ".join(f"iif(typeof({name}) = 'text', CAST({name} AS BLOB), {name})" for name in names)
        rows = self._connection.execute(f"WITH q({', '.join(names)}) AS ({query}) SELECT {as_bytes} FROM q", parameters)
        return [
            tuple(each.decode(errors="replace") if isinstance(each, bytes) else each for each in row) for row in rows
        ]

    def optional_rows(self, table: str, *columns: str) -> list[Any]:
        return self.rows(f"SELECT {', '.join(columns)} FROM {table}") if self.has(table, *columns) else []

    def columns(
        self, source: str, integers: Sequence[str] = (), texts: Sequence[str] = ()
    ) -> tuple[list[np.ndarray], list[list[str]]]:
        """Whole columns; NULL is -1 or empty text."""
        numbers, joined = self.joined_columns(source, integers or ("0",), [f"ifnull({sql}, '')" for sql in texts])
        return numbers[: len(integers)], [split_column(column, len(numbers[0])) for column in joined]

    def joined_columns(
        self, source: str, integers: Sequence[str], texts: Sequence[str]
    ) -> tuple[list[np.ndarray], list[str]]:
        """As `columns`, with each column of texts, which must hold no NULL, still to go through `split_column`.

        Each column leaves SQLite as one string, so the GIL is released once per query. Fetching row by row is
        slower, and with two threads it is three times slower still and stalls the window.
        """
        whole = [sql if isinstance(sql, Bitwise) else f"CAST({sql} AS INTEGER)" for sql in integers]
        selected = [f"json_group_array({sql})" for sql in whole]
        selected += [f"group_concat({sql}, '{SEPARATOR}')" for sql in texts]
        (joined,) = self.rows(f"SELECT {', '.join(selected)} FROM {source}")
        first = _as_integers(joined[0], -1)
        numbers = [first, *(_as_integers(column, len(first)) for column in joined[1 : len(integers)])]
        return numbers, [column or "" for column in joined[len(integers) :]]

    def integers(self, source: str, *expressions: str) -> list[np.ndarray]:
        return self.joined_columns(source, expressions, ())[0]

    def integer_rows(self, source: str, *expressions: str) -> list[tuple[int, ...]]:
        """For a short table, on which arrays would cost more than they gain. NULL is -1."""
        selected = ", ".join([f"ifnull(CAST({sql} AS INTEGER), -1)" for sql in expressions])
        return self.rows(f"SELECT {selected} FROM {source}")

    def is_keyed_by(self, table: str, column: str) -> bool:
        return self._columns(table).get(column.lower(), False)

    def _columns(self, table: str) -> dict[str, bool]:
        """Whether each column is in the primary key. Ranks share their definitions, so each is looked up once."""
        definition = self._tables.get(table.lower(), "")
        if definition not in _known_columns:
            rows = self.rows("SELECT lower(name), pk FROM pragma_table_info(?)", table)
            _known_columns[definition] = {name: bool(keyed) for name, keyed in rows}
        return _known_columns[definition]


def split_column(joined: str, count: int) -> list[str]:
    texts = joined.split(SEPARATOR) if count else []
    if len(texts) != count:
        raise apsw.MismatchError(tr("a name holds a control character"))
    return texts


@cache
def _in_lower_case(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(str.lower, names))


def _as_integers(json_array: str, count: int) -> np.ndarray:
    # Looking for one letter is many times quicker than a `replace` that finds nothing.
    listed = json_array.replace("null", "-1") if "n" in json_array else json_array
    return np.fromstring(listed[1:-1], np.int64, count, sep=",")


@contextmanager
def open_database(path: Path, progress: Progress | None = None) -> Iterator[Database]:
    """Open without locks or side files, so that nothing beside the profile ever changes."""
    progress = progress or Progress()
    with ExitStack() as stack:
        address = path.absolute().as_uri() + "?mode=ro&immutable=1"
        log = f"{path}-wal"
        if os.access(log, os.F_OK) and Path(log).is_file() and Path(log).stat().st_size:  # the first is far quicker
            # SQLite must write to read rows that are still in the log, so give it a copy.
            scratch = stack.enter_context(scratch_folder())
            shutil.copyfile(log, scratch / "copy.db-wal")
            address = Path(shutil.copyfile(path, scratch / "copy.db")).as_uri()
        try:
            flags = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_URI | apsw.SQLITE_OPEN_NOMUTEX
            connection = stack.enter_context(closing(apsw.Connection(address, flags, statementcachesize=0)))
            connection.set_progress_handler(progress.stop.is_set, _INSTRUCTIONS_BETWEEN_CANCEL_CHECKS)
            if path.stat().st_size > _SMALL_FILE_BYTES:
                connection.execute(f"PRAGMA cache_size = {_CACHED_PAGES}")
            yield Database(connection)
        except (apsw.Error, UnicodeDecodeError) as error:  # the latter when SQLite's message quotes damaged bytes
            progress.check()
            raise InputError(tr("{file} cannot be read: {reason}").format(file=path, reason=error)) from error
