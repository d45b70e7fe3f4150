"""The indicators of each rank or cell, as bars and as a table."""

from __future__ import annotations

from itertools import cycle

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from rankscope.diagnosis.views.layout.indicators import GROUP_TIME, Values, is_ratio, title
from rankscope.diagnosis.views.layout.study import View
from rankscope.i18n import mark, tr
from rankscope.reports import colours
from rankscope.strategy.detection.naming import members_text
from rankscope.ui import theme
from rankscope.ui.pages.strategy.describing import indicator_lines
from rankscope.ui.widgets.bars import Series
from rankscope.ui.widgets.basics import Section, fill_combo, flow, label
from rankscope.ui.widgets.ratio_bars import RatioBarChart
from rankscope.ui.widgets.table import DataTable

_STACK = {
    "computing_not_overlapped": colours.COMPUTE,
    "overlapped": colours.OVERLAPPED,
    "not_overlapped": colours.COMMUNICATION,
    "free": colours.IDLE,
    "preparing": colours.PREPARING,
}
_BESIDE = {
    "computing": colours.COMPUTE,
    "communication": colours.COMMUNICATION,
    "free": colours.IDLE,
    "total": colours.NEUTRAL,
}
_RATIOS = {"computing_ratio": theme.SERIES[7], "communication_ratio": "#1B7F86"}  # shades of the bars that they sum up
_MAIN = ("computing", "communication", "overlapped", "not_overlapped", "free", "total")
_COLUMNS = {
    "main": mark("Main"),
    "min": mark("Minima"),
    "range": mark("Ranges"),
    "more": mark("Details"),
    "groups": mark("By group"),
    "": mark("All"),
}


def _family(key: str) -> str:
    """A key of `_COLUMNS`. All the indicators at once are wider than any screen."""
    prefix = key.partition(":")[0]
    if key.startswith(GROUP_TIME) or key == "pipeline_wait":
        return "groups"
    return "main" if prefix in (*_MAIN, "max", "sum_of_max") else prefix if prefix in _COLUMNS else "more"


class IndicatorChart(Section):
    ranks_chosen = Signal(object)

    def __init__(self) -> None:
        self.order, self.top, self.columns = QComboBox(), QComboBox(), QComboBox()
        self.scope = label(role="muted")
        self.chart = RatioBarChart(tr("Rank"), tr("Time (ms)"))
        self.chart.hidden_series.add(title("max:total"))
        self.chart.describe = self._describe
        self.table = DataTable("indicators", 8)
        controls = flow((tr("Order by"), self.order), (tr("Top"), self.top), (tr("Columns"), self.columns), self.scope)
        super().__init__(tr("Computation and communication"), controls, self.chart, self.table)
        self._view: View | None = None
        self._only: tuple[int, ...] = ()
        self._selected: tuple[int, ...] = ()
        self.cells = np.zeros(0, int)
        for combo in (self.order, self.top, self.columns):
            combo.currentIndexChanged.connect(self._draw)
        for chosen in (self.chart.bar_chosen, self.table.row_activated):
            chosen.connect(self._choose)

    def set_view(self, view: View | None, selected: tuple[int, ...]) -> None:
        """A selection of several cells, such as a group, narrows the bars to them."""
        several = view is not None and len(self._cells_of(view, selected)) > 1
        only, self._selected = selected if several else (), selected
        if view is not self._view or only != self._only:
            self._view, self._only = view, only
            values = self._values()
            self.setVisible(bool(values))
            orders: list[tuple[str, object]] = [(tr("Position"), ""), *((title(key), key) for key in values)]
            fill_combo(self.order, orders, self.order.currentData())
            count = len(next(iter(values.values()), ()))
            tops: list[tuple[str, object]] = [
                (str(2**power), 2**power) for power in range(max(0, count - 1).bit_length())
            ]
            fill_combo(self.top, [(tr("All"), 0), *tops], self.top.currentData())
            families = {"", *map(_family, values)}
            choices: list[tuple[str, object]] = [(tr(name), key) for key, name in _COLUMNS.items() if key in families]
            fill_combo(self.columns, choices, self.columns.currentData() if self.columns.count() > 1 else None)
            self._draw()
        self._mark()

    def _values(self) -> Values:
        return (self._view.changes or self._view.values) if self._view else {}

    @staticmethod
    def _cells_of(view: View, ranks: tuple[int, ...]) -> np.ndarray:
        chosen = np.array(ranks, int)
        return (
            np.unique(view.grid.cell_of_rank[chosen[chosen < view.grid.strategy.world_size]]) if view.grid else chosen
        )

    def _names(self, cells: np.ndarray) -> list[object]:
        grid = self._view.grid if self._view else None
        return [grid.name(cell) if grid and grid.folded else cell for cell in cells.tolist()]

    def _draw(self) -> None:
        view, values = self._view, self._values()
        if view is None or not values:
            return
        cells = np.flatnonzero(np.isfinite(list(values.values())).any(axis=0))
        if self._only:
            cells = np.intersect1d(cells, self._cells_of(view, self._only))
        if key := self.order.currentData():
            cells = cells[np.argsort(-values[key][cells], kind="stable")]
        self.cells = cells = cells[: self.top.currentData() or None]
        notes = [tr("Only ranks {ranks}.").format(ranks=members_text(sorted(self._only)))] if self._only else []
        notes += [tr("Change per step against the baseline.")] if view.changes else []
        if view.study.measures and view.study.measures.steps > 1:
            notes.append(tr("Sums of {count} steps.").format(count=view.study.measures.steps))
        self.scope.setText(" ".join(notes))
        names = self._names(cells)
        self._draw_bars(view, names, {key: each[cells] for key, each in values.items()})
        columns = {tr("Rank") if not (view.grid and view.grid.folded) else tr("Cell"): np.array(names)}
        if view.grid and view.grid.folded:
            columns[tr("Ranks")] = np.array([members_text(view.grid.ranks[cell].tolist()) for cell in cells])
        for key, each in values.items():
            if self.columns.currentData() not in ("", _family(key)):
                continue
            columns[f"{title(key)} ({'%' if is_ratio(key) else 'ms'})"] = each[cells] / (1 if is_ratio(key) else 1000)
        self.table.set_frame(columns)
        self._mark()

    def _draw_bars(self, view: View, names: list[object], values: Values) -> None:
        shown = {key: colour for key, colour in _STACK.items() if key in values}
        stacked = bool(shown) and view.changes is None
        for prefix in ("max:", "sum_of_max:"):
            shown |= {prefix + name: colour for name, colour in _BESIDE.items() if prefix + name in values}
        kinds = [key for key in values if key.startswith(GROUP_TIME)]
        shown = shown or dict(zip(kinds, cycle(theme.SERIES)))
        series = [Series(title(key), colour, values[key] / 1000) for key, colour in shown.items()]
        ratios = [Series(title(key), colour, values[key]) for key, colour in _RATIOS.items() if stacked]
        self.chart.set_stacked(stacked)
        self.chart.set_titles(
            bottom=tr("Cell") if view.grid and view.grid.folded else tr("Rank"),
            left=tr("Change (ms)") if view.changes else tr("Time (ms)"),
        )
        self.chart.set_bars_and_ratios(names, series, ratios, "ms")

    def _describe(self, x: float, _y: float) -> str:
        if self._view is None or not 0 <= round(x) < len(self.cells):
            return ""
        cell = self.cells[round(x) : round(x) + 1]
        name = self._names(cell)[0]
        heading = name if isinstance(name, str) else tr("Rank {rank}").format(rank=name)
        return "\n".join([heading, *indicator_lines(self._view, int(cell[0]))])

    def _mark(self) -> None:
        if self._view is not None:
            names = () if self._only else set(self._names(self._cells_of(self._view, self._selected)))
            self.chart.mark(names)

    def _choose(self, position: int) -> None:
        if self._view is not None:
            cell, grid = int(self.cells[position]), self._view.grid
            self.ranks_chosen.emit(tuple(grid.ranks[cell].tolist()) if grid else (cell,))
