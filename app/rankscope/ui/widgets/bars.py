"""Bars over categories such as ranks, stacked or side by side."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal

from rankscope.ui import theme
from rankscope.ui.widgets.chart import Chart

MIN_SLOTS = 8  # fewer bars than this are centred instead of being stretched
GAPLESS_FROM = 200  # gaps thinner than a pixel would alias


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    values: np.ndarray


class BarChart(Chart):
    bar_chosen = Signal(int)  # position among the categories

    def __init__(self, x_title: str, y_title: str, height: int = 240, *, stacked: bool = True) -> None:
        super().__init__(x_title, y_title, height)
        self.categories: Sequence[object] = ()
        self.series: Sequence[Series] = ()
        self._stacked = stacked
        self._unit = ""
        self._items: list[pg.GraphicsObject] = []
        self._tops = np.zeros(0)
        self._marks = pg.ScatterPlotItem(symbol="t", size=10, pen=None, brush=theme.WARNING)
        self._marked: Collection[object] = ()
        self.plot.addItem(self._marks)
        self.describe = self._describe
        self.series_toggled.connect(self._draw)
        self.clicked.connect(self._choose)

    def set_bars(self, categories: Sequence[object], series: Sequence[Series], unit: str = "") -> None:
        self.categories, self.series, self._unit = categories, series, unit
        self.axis("bottom").set_categories(categories)
        self.set_legend([(each.name, each.colour) for each in series] if len(series) > 1 else [])
        self._draw()

    def mark(self, categories: Collection[object]) -> None:
        """Point at these bars."""
        self._marked = categories
        positions = [at for at, category in enumerate(self.categories) if category in categories]
        self._marks.setData(positions, self._tops[positions] + 0.05 * self._tops.max(initial=0))

    def tip_lines(self, position: int) -> list[str]:
        lines = [f"{self._titles['bottom']} {self.categories[position]}".strip()]
        for each in self.series:
            value = each.values[position]
            number = f"{value:,.3f}" if each.values.dtype.kind == "f" else f"{value:,}"
            lines.append(f"{each.name}: {number} {self._unit}".strip())
        return lines

    def _draw(self) -> None:
        for item in self._items:
            self.plot.removeItem(item)
        self._items.clear()
        count = len(self.categories)
        shown = [each for each in self.series if count and each.name not in self.hidden_series]
        full_width = 0.7 if count < GAPLESS_FROM else 1.0
        width = full_width if self._stacked else full_width / max(1, len(shown))
        self._tops, lowest = np.zeros(count), 0.0
        for order, each in enumerate(shown):
            values = np.nan_to_num(each.values)
            base = self._tops if self._stacked else np.zeros(count)
            centres = np.arange(count) + (0 if self._stacked else (order + 0.5) * width - full_width / 2)
            # With many bars, a one-pixel outline keeps the thinnest from vanishing.
            pen = pg.mkPen(each.colour if count >= GAPLESS_FROM else None)
            drawn = values != 0
            if drawn.any():
                self._items.append(
                    pg.BarGraphItem(
                        x=centres[drawn], y0=base[drawn], height=values[drawn], width=width, brush=each.colour, pen=pen
                    )
                )
                self.plot.addItem(self._items[-1])
            self._tops, lowest = np.maximum(self._tops, base + values), min(lowest, float((base + values).min()))
        margin = max(0.6, (MIN_SLOTS - count + 1) / 2)
        self.set_extent((-margin, count - 1 + margin), (1.1 * lowest, 1.1 * self._tops.max(initial=0) or 1))
        self.mark(self._marked)

    def _describe(self, x: float, _y: float) -> str:
        return "\n".join(self.tip_lines(round(x))) if 0 <= round(x) < len(self.categories) else ""

    def _choose(self, x: float, _y: float) -> None:
        if 0 <= round(x) < len(self.categories):
            self.bar_chosen.emit(round(x))
