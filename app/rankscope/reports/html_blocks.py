"""The pieces that the report's sections are made of."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from markupsafe import Markup, escape

from rankscope.formatting import FIGURE_WITH_UNIT
from rankscope.i18n import tr
from rankscope.reports.budget_bars import BudgetRow
from rankscope.reports.html_charts import SvgBarChart

MAX_ROWS = 10
MAX_CELL_LENGTH = 160


@dataclass(frozen=True)
class ReportBlock:
    """A heading over any of a sentence, a chart and a table."""

    title: str
    text: str = ""
    chart: SvgBarChart | None = None
    headers: list[tuple[str, bool]] = field(default_factory=list)  # each cell with whether it is a number
    rows: list[list[tuple[str, bool]]] = field(default_factory=list)
    footnote: str = ""
    budgets: list[BudgetRow] = field(default_factory=list)


@dataclass(frozen=True)
class ReportSection:
    """The first block gives the section its title."""

    anchor: str
    blocks: list[ReportBlock]


def table_block(
    title: str, columns: Mapping[str, Any], when_empty: str, text: str = "", decimals: int = 3
) -> ReportBlock:
    count = len(next(iter(columns.values())))
    if not count:
        return ReportBlock(title, when_empty)
    rows = [[_cell(values[at], decimals) for values in columns.values()] for at in range(min(count, MAX_ROWS))]
    headers = [(header, numeric) for header, (_, numeric) in zip(columns, rows[0], strict=True)]
    footnote = tr("The first {shown} of {count:,} rows.").format(shown=len(rows), count=count) * (count > len(rows))
    return ReportBlock(title, text, None, headers, rows, footnote)


def _cell(value: object, decimals: int) -> tuple[str, bool]:
    if isinstance(value, str):
        return value if len(value) <= MAX_CELL_LENGTH else value[:MAX_CELL_LENGTH] + "…", False
    if isinstance(value, float | np.floating):
        return "–" if math.isnan(value) else f"{value:z,.{decimals}f}", True
    return "–" if value is None else str(value), True


def prose(text: str) -> Markup:
    """Escaped, and with no line break between a number and its unit."""
    return Markup(FIGURE_WITH_UNIT.sub(r'<span class="figure">\g<0></span>', str(escape(text))))
