"""Numbers in a table that may have been saved in any locale, where `1.200` is 1.2 or 1200.

A file has one decimal mark, so a number that can be read only one way (`0.5`, `12,75`, `1.200.000`) settles it for the
others. A count has no fraction, so there `1.200` is 1200. What stays open is refused.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from rankscope.files.delimited import TextTable, column_key
from rankscope.files.text import problem
from rankscope.i18n import tr

if TYPE_CHECKING:
    import pandas as pd

_OTHER = {".": ",", ",": "."}
_EITHER = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_GROUPED = {
    ".": r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?",
    ",": r"[-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?",  # India groups by twos above a thousand
}


def numbers_in_any_locale(
    table: TextTable, names: Sequence[str], counts: Collection[str] = ()
) -> dict[str, np.ndarray]:
    """The columns as floats, with NaN for a blank. Those in `counts` hold whole numbers. No other column has a say."""
    columns = {name: table.text(name).str.replace("[\\s'’]", "", regex=True) for name in names}
    unsettled = {name: cells.str.fullmatch(_EITHER) for name, cells in columns.items()}
    marks = {mark for name, cells in columns.items() for mark in _decimal_marks(cells[~unsettled[name]])}
    if not marks:
        for name in counts:
            cells = columns[name][unsettled[name]]
            marks |= {_OTHER[mark] for mark in cells[~cells.str.endswith("000")].str[-4].unique()}
    numbers = {}
    for name, cells in columns.items():
        mark = next(iter(marks)) if len(marks) == 1 else ""
        if not mark and unsettled[name].any():
            if name in counts or not _points_are_usual(cells, unsettled[name], table.separator):
                raise _ambiguous(table, name, cells[unsettled[name]])
            mark = "."
        for grouping, pattern in _GROUPED.items():
            grouped = cells.str.fullmatch(pattern) & (~unsettled[name] | (grouping != mark))
            cells = cells.mask(grouped, cells[grouped].str.replace(grouping, "", regex=False))
            unsettled[name] &= ~grouped
        fractions = cells.str.fullmatch(r"[-+]?\d*,\d+(?:[eE][-+]?\d+)?")
        cells = cells.mask(fractions, cells[fractions].str.replace(",", ".", regex=False))
        numbers[name] = replace(table, cells=cells.to_frame(column_key(name))).numbers(name)
    return numbers


def _decimal_marks(settled: pd.Series) -> set[str]:
    marks = set()
    for mark, other in _OTHER.items():
        cells = settled[settled.str.contains(mark, regex=False)]
        grouped = cells.str.fullmatch(_GROUPED[mark])
        if grouped.any():
            marks.add(other)
        if cells[~grouped].str.fullmatch(rf"[-+]?\d*[{mark}]\d+(?:[eE][-+]?\d+)?").any():
            marks.add(mark)
    return marks


def _points_are_usual(cells: pd.Series, unsettled: pd.Series, separator: str) -> bool:
    """Whether the column is what a program prints. Spreadsheets separate by semicolons where points group thousands."""
    if separator == ";" or cells[unsettled].str.contains(",", regex=False).any():
        return False
    if not cells.str.fullmatch(r"[-+]?[1-9]\d{0,2}").any():
        return True
    # No format prints both 950 and 1.200 with a decimal point, though one prints 950 and 1.234.
    return separator == "," and not cells[unsettled].str.endswith("0").any()


def _ambiguous(table: TextTable, name: str, cells: pd.Series) -> Exception:
    value = cells.iloc[0]
    text = tr(
        "{column} “{value}” is ambiguous: it is {small:g} if “{mark}” is the decimal mark, and {large} if it separates "
        "thousands; save the file with decimal points and without thousands separators"
    )
    large = int(value[:-4] + value[-3:])
    cause = text.format(column=name, value=value, small=large / 1000, large=large, mark=value[-4])
    return problem(table.path, cause, cells.index[0])
