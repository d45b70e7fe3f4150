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

_UNIT_SEPARATOR = "\x1f"
_INSTRUCTIONS_BETWEEN_CANCEL_CHECKS = 2_000_000
_known_columns: dict[str, dict[str, bool]] = {}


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
        """Whole columns; NULL is -1 or empty text.

        Each column leaves SQLite as one string, so the GIL is released once per query. Fetching row by row is
        slower, and with two threads it is three times slower still and stalls the window.
        """
        selected = [f"json_group_array(CAST({sql} AS INTEGER))" for sql in integers]
        selected += [f"group_concat(ifnull({sql}, ''), '{_UNIT_SEPARATOR}')" for sql in texts]
        ((count, *joined),) = self.rows(f"SELECT count(*), {', '.join(selected)} FROM {source}")
        numbers = [_as_integers(text, count) for text in joined[: len(integers)]]
        strings = [(text or "").split(_UNIT_SEPARATOR) if count else [] for text in joined[len(integers) :]]
        if any(len(column) != count for column in strings):
            raise apsw.MismatchError(tr("a name holds a control character"))
        return numbers, strings

    def integers(self, source: str, *expressions: str) -> list[np.ndarray]:
        return self.columns(source, expressions)[0]

    def is_keyed_by(self, table: str, column: str) -> bool:
        return self._columns(table).get(column.lower(), False)

    def _columns(self, table: str) -> dict[str, bool]:
        """Whether each column is in the primary key. Ranks share their definitions, so each is looked up once."""
        definition = self._tables.get(table.lower(), "")
        if definition not in _known_columns:
            rows = self.rows("SELECT lower(name), pk FROM pragma_table_info(?)", table)
            _known_columns[definition] = {name: bool(keyed) for name, keyed in rows}
        return _known_columns[definition]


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
        if os.path.isfile(log) and os.path.getsize(log):  # noqa: PTH113, PTH202 - building a `Path` takes far longer
            # SQLite must write to read rows that are still in the log, so give it a copy.
            scratch = stack.enter_context(scratch_folder())
            shutil.copyfile(log, scratch / "copy.db-wal")
            address = Path(shutil.copyfile(path, scratch / "copy.db")).as_uri()
        try:
            flags = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_URI | apsw.SQLITE_OPEN_NOMUTEX
            connection = stack.enter_context(closing(apsw.Connection(address, flags, statementcachesize=0)))
            connection.set_progress_handler(progress.stop.is_set, _INSTRUCTIONS_BETWEEN_CANCEL_CHECKS)
            yield Database(connection)
        except (apsw.Error, UnicodeDecodeError) as error:  # the latter when SQLite's message quotes damaged bytes
            progress.check()
            raise InputError(tr("{file} cannot be read: {reason}").format(file=path, reason=error)) from error
