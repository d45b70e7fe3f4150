"""Points on a logarithmic x axis, under lines that mark a limit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from rankscope.ui import theme
from rankscope.ui.widgets.chart import Chart

MAX_POINTS = 2000  # of a series; callers put the weightiest first
HOVER_PIXELS = 12


@dataclass(frozen=True)
class PointSeries:
    name: str
    colour: str
    rows: np.ndarray  # positions in the chart's arrays


@dataclass(frozen=True)
class LimitLine:
    name: str
    at: Callable[[np.ndarray], np.ndarray]  # y for each x


class LogScatter(Chart):
    """A point's area follows its weight. The y axis starts at 0."""

    point_chosen = Signal(int)

    def __init__(self, x_title: str, y_title: str, tick_text: Callable[[float], str], height: int = 220) -> None:
        super().__init__(x_title, y_title, height)
        self.describe_point: Callable[[int], str] = str
        self.limits: Sequence[LimitLine] = ()
        self._tick_text = tick_text
        self._x = self._y = self._weight = np.zeros(0)
        self._drawn = np.zeros(0, np.int64)
        self._series: Sequence[PointSeries] = ()
        self._items: list[pg.GraphicsObject] = []
        self._ring = pg.ScatterPlotItem(size=22, brush=None)
        self.plot.addItem(self._ring)
        self.describe = self._describe
        self.clicked.connect(self._choose)
        self.series_toggled.connect(self._draw)
        theme.notifier.changed.connect(self._draw)

    def set_points(
        self,
        x: np.ndarray,
        y: np.ndarray,
        weight: np.ndarray,
        series: Sequence[PointSeries],
        limits: Sequence[LimitLine],
    ) -> None:
        self._x, self._y, self._weight = np.log10(np.where(x > 0, x, np.nan)), y, weight
        self._series, self.limits = [each for each in series if len(each.rows)], limits
        self.set_legend([(each.name, each.colour) for each in self._series])
        self._ring.clear()
        self._draw()

    def mark(self, row: int) -> None:
        known = [row] if np.isfinite(self._x[row]) else []
        self._ring.setData(self._x[known], self._y[known])

    def _draw(self) -> None:
        for item in self._items:
            self.plot.removeItem(item)
        self._items.clear()
        colours, known = theme.current(), np.isfinite(self._x) & np.isfinite(self._y)
        self._ring.setPen(pg.mkPen(colours.text, width=1.5))
        drawn = [np.zeros(0, np.int64)]
        for each in self._series:
            if each.name not in self.hidden_series:
                drawn.append(rows := each.rows[known[each.rows]][:MAX_POINTS])
                size = np.round(7 + 9 * np.sqrt(self._weight[rows] / max(self._weight.max(), 1)))
                self._items.append(
                    pg.ScatterPlotItem(self._x[rows], self._y[rows], size=size, brush=each.colour + "B0", pen=None)
                )
        self._drawn = np.concatenate(drawn)
        low, high = (
            (np.floor(self._x[known].min() - 0.1), np.ceil(self._x[known].max() + 0.1)) if known.any() else (0, 1)
        )
        top, across = self._y[known].max(initial=0), np.linspace(low, high, 200)
        for at, limit in enumerate(self.limits):
            heights = limit.at(10**across)
            top = max(top, heights.max())
            self._items.append(
                pg.PlotCurveItem(across, heights, pen=pg.mkPen(colours.body, style=Qt.PenStyle.DashLine))
            )
            self._items.append(name := pg.TextItem(limit.name, colours.body, anchor=(1, 1) if at % 2 == 0 else (0, 1)))
            name.setPos(*((high, heights[-1]) if at % 2 == 0 else (low, heights[0])))
        for item in self._items:
            self.plot.addItem(item)
        ticks = [(power, self._tick_text(10.0**power)) for power in range(int(low), int(high) + 1)]
        self.axis("bottom").setTicks([ticks[:: 1 + len(ticks) // 9]])
        margin = 0.06 * (high - low)
        self.set_extent((low - margin, high + margin), (0, 1.18 * top or 1))

    def _nearest(self, x: float, y: float) -> int | None:
        width, height = self.plot.vb.viewPixelSize()
        distance = np.hypot((self._x[self._drawn] - x) / width, (self._y[self._drawn] - y) / height)
        return int(self._drawn[distance.argmin()]) if distance.min(initial=np.inf) <= HOVER_PIXELS else None

    def _describe(self, x: float, y: float) -> str:
        return "" if (row := self._nearest(x, y)) is None else self.describe_point(row)

    def _choose(self, x: float, y: float) -> None:
        if (row := self._nearest(x, y)) is not None:
            self.point_chosen.emit(row)
