"""Layouts as points: step time against memory."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from rankscope.formatting import duration_text
from rankscope.i18n import tr
from rankscope.prediction.results import Prediction
from rankscope.prediction.search import Candidate
from rankscope.reports.predictions import GIB, layout_text
from rankscope.strategy.training import TrainingLayout
from rankscope.ui import theme
from rankscope.ui.widgets.chart import Chart

HOVER_PIXELS = 12
MOST_POINTS = 1500
SLOWEST_SHOWN = 3  # times the fastest layout's step
OTHERS, CURRENT = theme.ACCENT, theme.WARNING


def _size(layout: TrainingLayout, memory_bytes: float | None) -> float:
    """GiB, or without them the percentage of the model's layers on the fullest card."""
    if memory_bytes is not None:
        return memory_bytes / GIB
    return 100 * (max(layout.layers) / sum(layout.layers) if layout.layers else 1 / layout.pp) / layout.tp


def _place(prediction: Prediction) -> tuple[float, float]:
    return _size(prediction.layout, prediction.memory and prediction.memory.total.max()), prediction.step_ns / 1e6


class LayoutScatter(Chart):
    row_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__("", tr("Step (ms)"), 160)
        self._candidates: Sequence[Candidate] = ()
        self._x = self._y = np.zeros(0)
        self.points = pg.ScatterPlotItem(size=8, pen=None, brush=OTHERS + "B0")
        self.current = pg.ScatterPlotItem(size=15, pen=None, brush=CURRENT, symbol="d")
        self.ring = pg.ScatterPlotItem(size=20, brush=None)
        self._limit = pg.InfiniteLine(pen=pg.mkPen(theme.DANGER, style=Qt.PenStyle.DashLine))
        for item in (self._limit, self.points, self.current, self.ring):
            self.plot.addItem(item)
        self.describe = self._describe
        self.clicked.connect(self._choose)
        theme.notifier.changed.connect(self._colour_ring)
        self._colour_ring()

    def set_layouts(self, ranked: Sequence[Candidate], current: Prediction | None, usable_bytes: float | None) -> None:
        slowest = max(SLOWEST_SHOWN * ranked[0].step_ns, 1.2 * current.step_ns if current else 0)
        self._candidates = shown = [each for each in ranked[:MOST_POINTS] if each.step_ns <= slowest]
        self._x = np.array([_size(each.layout, each.memory_bytes) for each in shown])
        self._y = np.array([each.step_ns / 1e6 for each in shown])
        self.points.setData(self._x, self._y)
        marked = np.array([_place(current)] if current else []).reshape(-1, 2)
        self.current.setData(*marked.T)
        sized = shown[0].memory_bytes is not None
        limit = usable_bytes / GIB if sized and usable_bytes else 0
        self._limit.setValue(limit)
        self._limit.setVisible(bool(limit))
        self.set_titles(
            bottom=tr("Memory of the fullest card (GiB)") if sized else tr("Layers on the fullest card (%)")
        )
        legend = [(tr("Layouts"), OTHERS), *[(tr("Recorded"), CURRENT)] * bool(current)]
        self.set_legend(legend + [(tr("Usable memory"), theme.DANGER)] * bool(limit), toggles=False)
        x, y = np.r_[self._x, marked[:, 0], limit], np.r_[self._y, marked[:, 1]]
        margin = 0.12 * max(np.ptp(y), 0.2 * y.min())
        self.set_extent((0, 1.08 * x.max()), (max(0, y.min() - margin), y.max() + margin))

    def mark(self, prediction: Prediction) -> None:
        x, y = _place(prediction)
        self.ring.setData([x], [y])

    def _colour_ring(self) -> None:
        self.ring.setPen(pg.mkPen(theme.current().text, width=1.5))

    def _nearest(self, x: float, y: float) -> int | None:
        width, height = self.plot.vb.viewPixelSize()
        distance = np.hypot((self._x - x) / width, (self._y - y) / height)
        return int(distance.argmin()) if distance.min(initial=np.inf) <= HOVER_PIXELS else None

    def _describe(self, x: float, y: float) -> str:
        if (row := self._nearest(x, y)) is None:
            return ""
        return f"{layout_text(self._candidates[row].layout)}\n{duration_text(self._candidates[row].step_ns)}"

    def _choose(self, x: float, y: float) -> None:
        if (row := self._nearest(x, y)) is not None:
            self.row_chosen.emit(row)
