"""Read-only access to SQLite files, a column at a time."""

from __future__ import annotations

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.progress import Progress

_UNIT_SEPARATOR = "\x1f"
_INSTRUCTIONS_BETWEEN_CANCEL_CHECKS = 2_000_000


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._tables = {name.lower() for (name,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'")}

    def has(self, table: str, *columns: str) -> bool:
        if table.lower() not in self._tables:
            return False
        return not columns or {name.lower() for name in columns} <= self._column_names(table)

    def first_column(self, table: str, *spellings: str, otherwise: str = "NULL") -> str:
        """The SQL for whichever of these columns the table has."""
        present = self._column_names(table)
        return next((f'"{name}"' for name in spellings if name.lower() in present), otherwise)

    def rows(self, query: str, *parameters: object) -> list[Any]:
        return self._connection.execute(query, parameters).fetchall()

    def optional_rows(self, table: str, *columns: str) -> list[Any]:
        return self.rows(f"SELECT {', '.join(columns)} FROM {table}") if self.has(table, *columns) else []

    def columns(
        self, source: str, integers: Sequence[str] = (), texts: Sequence[str] = ()
    ) -> tuple[list[np.ndarray], list[list[str]]]:
        """Whole columns; NULL is -1 or empty text.

        Each column leaves SQLite as one string, so the GIL is released once per query. Fetching row by row is
        slower, and with two threads it is three times slower still and stalls the window.
        """
        selected = [f"group_concat(ifnull(CAST({sql} AS INTEGER), -1))" for sql in integers]
        selected += [f"group_concat(ifnull({sql}, ''), char(31))" for sql in texts]
        ((count, *joined),) = self.rows(f"SELECT count(*), {', '.join(selected)} FROM {source}")
        numbers = [np.fromstring(text or "", np.int64, sep=",") for text in joined[: len(integers)]]
        strings = [(text or "").split(_UNIT_SEPARATOR) if count else [] for text in joined[len(integers) :]]
        if any(len(column) != count for column in strings):
            raise sqlite3.DataError(tr("a name holds a control character"))
        return numbers, strings

    def integers(self, source: str, *expressions: str) -> list[np.ndarray]:
        return self.columns(source, expressions)[0]

    def _column_names(self, table: str) -> set[str]:
        return {row[1].lower() for row in self.rows(f'PRAGMA table_info("{table}")')}


@contextmanager
def open_database(path: Path, progress: Progress | None = None) -> Iterator[Database]:
    """Open without locks or side files, so that nothing beside the profile ever changes."""
    progress = progress or Progress()
    with ExitStack() as stack:
        address = path.absolute().as_uri() + "?mode=ro&immutable=1"
        log = path.with_name(path.name + "-wal")
        if log.is_file() and log.stat().st_size:
            # SQLite must write to read rows that are still in the log, so give it a copy.
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            shutil.copyfile(log, scratch / "copy.db-wal")
            address = Path(shutil.copyfile(path, scratch / "copy.db")).as_uri()
        try:
            connection = stack.enter_context(closing(sqlite3.connect(address, uri=True)))
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            connection.set_progress_handler(progress.stop.is_set, _INSTRUCTIONS_BETWEEN_CANCEL_CHECKS)
            yield Database(connection)
        except (sqlite3.Error, UnicodeDecodeError) as error:  # the latter when SQLite's message quotes damaged bytes
            progress.check()
            raise InputError(tr("{file} cannot be read: {reason}").format(file=path, reason=error)) from error
