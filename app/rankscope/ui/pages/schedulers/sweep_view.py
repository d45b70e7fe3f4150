"""Simulated latency and utilisation for every pool of a sweep."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import tr
from rankscope.scheduling.serving.simulation import Result, smallest
from rankscope.ui import theme
from rankscope.ui.widgets.basics import label
from rankscope.ui.widgets.chart import Chart
from rankscope.ui.widgets.table import DataTable

_SYMBOLS = ("o", "s", "t", "d", "t1", "p", "star", "x")
_SIGNS = "●■▼◆▲⬟★✕"
_RING = "#8D98AA"  # stands out in both themes
_COLOURS = [theme.SERIES[at] for at in (5, 1, 8, 6, 2, 9, 10, 4)]


def figures_text(result: Result) -> str:
    text = tr("p50 {p50}, p99 {p99}, utilisation {utilisation}, mean batch {batch:.1f}, rejected {rejected:,}")
    return text.format(
        p50=duration_text(result.p50_ms * 1e6),
        p99=duration_text(result.p99_ms * 1e6),
        utilisation=percent_text(result.utilisation),
        batch=result.mean_batch,
        rejected=result.rejected,
    )


def pool_text(result: Result) -> str:
    return tr("{cards} × {slots} (cards × slots)").format(
        cards=len(result.config.slots), slots=result.config.slots_per_card
    )


class _Figure(Chart):
    """One figure against the number of cards, with a line for each number of slots."""

    def __init__(self, title: str, logarithmic: bool) -> None:
        super().__init__(tr("Cards"), title, 190)
        self._logarithmic = logarithmic
        self._points = np.zeros((0, 2))
        self.results: list[Result] = []
        self.plot.setLogMode(y=logarithmic)
        self.describe = self._describe

    def draw(self, results: list[Result], values: np.ndarray, chosen: int | None, target: float | None = None) -> None:
        self.plot.clear()
        self.results = results
        cards, slots = np.array([(len(each.config.slots), each.config.slots_per_card) for each in results]).T
        values = np.maximum(values, 1e-6)
        self._points = np.column_stack([cards - 1, np.log10(values) if self._logarithmic else values])
        for count in np.unique(slots):
            colour, symbol = _COLOURS[(count - 1) % len(_COLOURS)], _SYMBOLS[(count - 1) % len(_SYMBOLS)]
            line = cards[slots == count] - 1, values[slots == count]
            self.plot.plot(*line, pen=colour, symbol=symbol, symbolSize=7, symbolBrush=colour, symbolPen=None)
        heights = self._points[:, 1]
        if target is not None:
            pen = pg.mkPen(theme.DANGER, style=Qt.PenStyle.DashLine)
            mark = {"position": 0.85, "color": theme.DANGER}
            self.plot.addItem(pg.InfiniteLine(np.log10(target), 0, pen, label=tr("Target"), labelOpts=mark))
            heights = np.append(heights, np.log10(target))
        if chosen is not None:
            ring = {"pen": None, "symbol": "o", "symbolSize": 15, "symbolBrush": None}
            self.plot.plot([cards[chosen] - 1], [values[chosen]], symbolPen=pg.mkPen(_RING, width=2), **ring)
        self.axis("bottom").set_categories(range(1, cards.max() + 1))
        y = (np.nanmin(heights) - 0.2, np.nanmax(heights) + 0.2) if self._logarithmic else (0, 105)
        self.set_extent((-0.4, cards.max() - 0.6), y)

    def nearest(self, x: float, y: float) -> int | None:
        column = np.flatnonzero(self._points[:, 0] == round(x))
        return int(column[np.abs(self._points[column, 1] - y).argmin()]) if len(column) else None

    def _describe(self, x: float, y: float) -> str:
        if (at := self.nearest(x, y)) is None:
            return ""
        return f"{pool_text(self.results[at])}\n{figures_text(self.results[at])}"


class SweepView(QWidget):
    pool_chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.results: list[Result] = []
        self.p50, self.p99 = _Figure(tr("Simulated p50 (ms)"), True), _Figure(tr("Simulated p99 (ms)"), True)
        self.utilisation = _Figure(tr("Simulated utilisation (%)"), False)
        self.table = DataTable("simulated-pools", 8)
        self.table.row_activated.connect(self._choose)
        row = QHBoxLayout()
        for figure in (self.p99, self.p50, self.utilisation):
            figure.clicked.connect(self._choose_point)
            row.addWidget(figure, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        hint = tr(
            "A line for each number of slots per card; a ring marks the smallest pool that meets the target. "
            "Click a point, or double-click a row, to use that pool."
        )
        column.addWidget(label(hint, "muted", wrap=True))
        column.addLayout(row)
        column.addWidget(self.table)

    def show_results(self, results: list[Result], target_ms: float) -> None:
        def column(name: str) -> np.ndarray:
            return np.array([getattr(result, name) for result in results])

        self.results = results
        chosen = None if (best := smallest(results, target_ms)) is None else results.index(best)
        slots = np.array([result.config.slots_per_card for result in results])
        legend = [(f"{_SIGNS[(count - 1) % 8]} ×{count}", _COLOURS[(count - 1) % 8]) for count in np.unique(slots)]
        for figure in (self.p99, self.p50, self.utilisation):
            figure.set_legend(legend, toggles=False)
        self.p99.draw(results, column("p99_ms"), chosen, target_ms)
        self.p50.draw(results, column("p50_ms"), chosen)
        self.utilisation.draw(results, 100 * column("utilisation"), chosen)
        self.table.set_frame(
            {
                tr("Cards"): [len(result.config.slots) for result in results],
                tr("Slots per card"): slots,
                tr("p50 (ms)"): column("p50_ms"),
                tr("p99 (ms)"): column("p99_ms"),
                tr("Utilisation (%)"): 100 * column("utilisation"),
                tr("Served (/s)"): column("throughput_per_s"),
                tr("Rejected"): column("rejected"),
                tr("Meets the target"): [tr("Yes") if result.meets(target_ms) else tr("No") for result in results],
            },
            1,
        )

    def _choose_point(self, x: float, y: float) -> None:
        if isinstance(figure := self.sender(), _Figure) and (at := figure.nearest(x, y)) is not None:
            self._choose(at)

    def _choose(self, at: int) -> None:
        config = self.results[at].config
        self.pool_chosen.emit(len(config.slots), config.slots_per_card)
