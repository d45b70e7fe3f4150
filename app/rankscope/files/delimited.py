"""Tables in delimited text, as profilers write them and as spreadsheets save them again."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from rankscope.errors import InputError
from rankscope.files.text import open_text
from rankscope.i18n import tr

if TYPE_CHECKING:
    import pandas as pd

SEPARATORS = ",;\t|"
MAX_LINES_ABOVE_HEADER = 50
_MAX_WHOLE = 9.2e15  # a thousand times this still fits 64 bits
_BLANKS = ["", "n/a", "na", "nan", "null", "none", "-"]


def column_key(name: str) -> str:
    """A header without its case, spacing and punctuation: `Start Time(us)` is `starttimeus`."""
    return re.sub(r"[\W_]+", "", name).casefold()


@dataclass(frozen=True)
class TextTable:
    """Cells as text, under `column_key` headers, indexed by line number."""

    path: Path
    cells: pd.DataFrame
    separator: str = ","

    def __contains__(self, name: str) -> bool:
        return column_key(name) in self.cells

    def __len__(self) -> int:
        return len(self.cells)

    def text(self, name: str) -> pd.Series:
        return self.cells[column_key(name)]

    def where(self, keep: pd.Series | np.ndarray) -> TextTable:
        return TextTable(self.path, self.cells[keep], self.separator)

    def numbers(self, name: str) -> np.ndarray:
        """A column as floats; blank cells are NaN."""
        return self._decimals(name).replace("", "nan").to_numpy(dtype=object).astype(np.float64)

    def filled_numbers(self, name: str) -> np.ndarray:
        """A column as floats, in which a blank cell is an error."""
        values = self.numbers(name)
        self._refuse(name, ~np.isfinite(values), tr("is not a number"))
        return values

    def words(self, name: str, allowed: Sequence[str]) -> pd.Series:
        """A column in lower case, in which any other word is an error."""
        cells = self.text(name).str.lower()
        self._refuse(name, ~cells.isin(allowed), tr("is none of: {words}").format(words=", ".join(allowed)))
        return cells

    def thousandths(self, name: str) -> np.ndarray:
        """A full column times 1000 as exact integers: a float would round epoch microseconds."""
        cells = self._decimals(name)
        self._refuse(name, cells == "", tr("is empty"))
        self._refuse(name, cells.str.contains("e", case=False), tr("has lost its digits; use the original file"))
        if cells.empty:
            return np.zeros(0, np.int64)
        whole, _, fraction = np.strings.partition(cells.to_numpy(dtype=str), ".")
        self._refuse(name, np.abs(cells.to_numpy(dtype=np.float64)) > _MAX_WHOLE, tr("is too large"))
        digits = np.strings.add(whole, np.strings.ljust(fraction, 3, "0").astype("U3"))
        return digits.astype(np.int64)

    def _decimals(self, name: str) -> pd.Series:
        cells = self.text(name)
        plain = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
        if cells.str.fullmatch(plain).all():
            return cells
        cells = cells.mask(cells.str.lower().isin(_BLANKS), "").str.replace("[\\s'’\u00a0\u202f]", "", regex=True)
        if cells.str.contains(",", regex=False).any():
            cells = self._without_commas(name, cells)
        self._refuse(name, ~(cells.str.fullmatch(plain) | (cells == "")), tr("is not a number"))
        return cells

    def _without_commas(self, name: str, cells: pd.Series) -> pd.Series:
        """Decide from the whole table whether a comma groups thousands or starts the fraction."""
        sample = [cells, *(self.cells[column].head(1000) for column in self.cells)]
        grouped = r"-?[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,})"
        fractional = r"-?(?:(?:0|\d{4,}|[1-9]\d{0,2}(?:\.\d{3})+),\d+|\d+,(?:\d{1,2}|\d{4,}))"
        groups = any(column.str.fullmatch(grouped).any() for column in sample)
        fractions = any(column.str.fullmatch(fractional).any() for column in sample)
        if groups == fractions:
            reason = tr("could use the comma for decimals or for thousands; save the file with decimal points")
            self._refuse(name, cells.str.contains(",", regex=False), reason)
        if groups:
            return cells.str.replace(",", "", regex=False)
        continental = cells.str.contains(",", regex=False) | cells.str.fullmatch(r"-?[1-9]\d{0,2}(?:\.\d{3})+")
        return cells.mask(continental, cells.str.replace(".", "", regex=False).str.replace(",", ".", regex=False))

    def _refuse(self, name: str, wrong: pd.Series | np.ndarray, reason: str) -> None:
        if wrong.any():
            line = self.cells.index[np.asarray(wrong)][0]
            raise InputError(
                tr("{file}, line {line}: {column} “{value}” {reason}").format(
                    file=self.path, line=line, column=name, value=self.text(name)[line][:40], reason=reason
                )
            )


def read_table(
    path: Path, required: Sequence[str], optional: Collection[str] | None = None, *, ragged: bool = False
) -> TextTable:
    """Read the table whose header holds every `required` name. With `optional`, other columns are dropped.

    If `ragged`, a row may end before the columns that are dropped.
    """
    import pandas as pd

    try:
        with open_text(path) as file:
            header_line, separator, header = _find_header(path, file, required)
            wanted = {column_key(name) for name in (*required, *(header if optional is None else optional))}
            positions = {key: header.index(key) for key in header if key in wanted and key}
            rows, lines = [], []
            reader = csv.reader(file, delimiter=separator, skipinitialspace=separator != "\t")
            last, width = max(positions.values()), max(at for at, key in enumerate(header) if key) + 1
            width = last + 1 if ragged else width
            for row in reader:
                if len(row) <= last or (len(row) > len(header) and any(row[len(header) :])) or len(row) < width:
                    if not "".join(row).strip() or row[0].startswith("#"):
                        continue
                    raise InputError(
                        tr("{file}, line {line}: {found} cells where the header has {expected}").format(
                            file=path, line=header_line + reader.line_num, found=len(row), expected=width
                        )
                    )
                cells = [row[position].strip() for position in positions.values()]
                if any(cells):
                    rows.append(cells)
                    lines.append(header_line + reader.line_num)
    except UnicodeDecodeError as error:
        raise InputError(tr("{file} is not UTF-8 text; save it as UTF-8").format(file=path)) from error
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from error
    return TextTable(path, pd.DataFrame(rows, index=lines, columns=list(positions), dtype=object), separator)


def header_with(head: str, required: Sequence[str]) -> list[str]:
    """The `column_key`s of the header in a file's first lines that holds every `required` name; empty if none does."""
    try:
        return _find_header(Path(), io.StringIO(head, newline=None), required)[2]
    except (InputError, csv.Error):
        return []


def _find_header(path: Path, lines: Iterable[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    keys = {column_key(name) for name in required}
    for number, line in zip(range(1, MAX_LINES_ABOVE_HEADER + 2), lines, strict=False):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            header = [column_key(cell) for cell in next(csv.reader([line], delimiter=separator), [])]
            if keys <= set(header):
                return number, separator, header
    raise InputError(tr("{file} has no header with {columns}").format(file=path, columns=", ".join(required)))


def spreadsheet_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """Rows as delimited text in which no text cell can run as a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    if isinstance(cell, str) and (cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))):
        return "'" + cell
    return "" if isinstance(cell, float) and np.isnan(cell) else cell
