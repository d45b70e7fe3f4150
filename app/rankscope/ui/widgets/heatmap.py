"""A grid of values on the heat scale, with its colour bar."""

from collections.abc import Callable, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rankscope.ui import theme
from rankscope.ui.widgets.chart import Chart

MAX_PRINTED = 16
MUTED = np.array([98, 109, 124], np.uint8)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _roundings(value: float) -> list[str]:
    """From the most exact to the shortest."""
    return [_number(value), *(f"{round(value, decimals) + 0:g}" for decimals in (2, 1, 0))]


class _ColourBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.top_text = self.bottom_text = ""
        self.reverse = False
        self.setFixedWidth(78)

    def paintEvent(self, event: QPaintEvent) -> None:
        bar = QRectF(33, 28, 12, max(20, min(160, self.height() - 84)))
        ends = bar.bottomLeft(), bar.topLeft()
        gradient = theme.heat_gradient(*(ends[::-1] if self.reverse else ends))
        with QPainter(self) as painter:
            painter.fillRect(bar, gradient)
            painter.setPen(QColor(theme.current().muted))
            for text, top in ((self.top_text, 8), (self.bottom_text, bar.bottom() + 2)):
                painter.drawText(QRectF(0, top, self.width(), 18), Qt.AlignmentFlag.AlignCenter, text)


class HeatMap(Chart):
    """`values[row, column]`, row 0 on top; NaN is an empty cell. Small grids print their values."""

    cell_chosen = Signal(int, int)

    def __init__(self, x_title: str, y_title: str, height: int = 240) -> None:
        super().__init__(x_title, y_title, height)
        self.values = np.zeros((0, 0))
        self.describe_cell: Callable[[int, int], str] = self._plain_description
        self._unit = ""
        self._image = pg.ImageItem(axisOrder="row-major")
        self._printed: dict[pg.TextItem, list[str]] = {}
        self._bar = _ColourBar()
        self.row.addWidget(self._bar)
        self.plot.addItem(self._image)
        self.plot.showGrid(x=False, y=False)
        self.plot.invertY(True)
        self.plot.setMouseEnabled(x=True, y=True)
        self.describe = self._describe
        self.clicked.connect(self._choose)
        self.plot.vb.sigResized.connect(self._fit_printed)
        self.plot.vb.sigXRangeChanged.connect(self._fit_printed)

    def set_grid(
        self,
        rows: Sequence[object],
        columns: Sequence[object],
        values: np.ndarray,
        unit: str,
        *,
        reverse: bool = False,
        cover: Sequence[float] = (),
        muted: np.ndarray | None = None,
    ) -> None:
        """With `reverse`, low values are red. The scale holds `cover` too, and not the grey `muted` cells."""
        self.values, self._unit = values, unit
        self.axis("left").set_categories(rows)
        self.axis("bottom").set_categories(columns)
        for text in self._printed:
            self.plot.removeItem(text)
        self._printed.clear()
        known = np.isfinite(values)
        scaled = known if muted is None else known & ~muted
        self._bar.setVisible(bool(scaled.any()))
        if not known.any():
            self._image.clear()
            return
        # A large link matrix is nearly empty, so only its known cells are worked on.
        cells = np.flatnonzero(known)
        figures, on_scale = values.take(cells), scaled.take(cells)
        held = np.append(figures[on_scale] if on_scale.any() else figures, cover)
        low, high = held.min(), held.max()
        fractions = (figures - low) / (high - low) if high > low else np.full(len(cells), 2 / 3)
        fractions = np.where(on_scale, 1 - fractions if reverse and high > low else fractions, 0)
        pixels = np.zeros((values.size, 4), np.uint8)
        pixels[cells, :3] = np.where(on_scale[:, None], theme.heat_colours(fractions), MUTED)
        pixels[cells, 3] = 255
        self._image.setImage(pixels.reshape(*values.shape, 4), autoLevels=False)
        self._image.setRect(QRectF(-0.5, -0.5, len(columns), len(rows)))
        self._bar.top_text, self._bar.bottom_text = f"{_number(high)} {unit}", f"{_number(low)} {unit}"
        self._bar.reverse = reverse
        self._bar.update()
        if len(columns) <= MAX_PRINTED and len(rows) * 18 <= self.canvas.minimumHeight() - 40:
            for (row, column), fraction in zip(np.argwhere(known), fractions, strict=True):
                ink = "#000000" if 0.12 < fraction < 0.88 else "#FFFFFF"
                text = pg.TextItem("", ink, anchor=(0.5, 0.5))
                text.setPos(column, row)
                self.plot.addItem(text)
                self._printed[text] = _roundings(values[row, column])
        self.set_extent((-0.5, len(columns) - 0.5), (-0.5, len(rows) - 0.5))
        self._fit_printed()

    def _fit_printed(self) -> None:
        """Each cell shows the most exact form of its number that fits inside it."""
        room, metrics = self.plot.vb.width() / self.plot.vb.viewRect().width() - 1, self.fontMetrics()
        for text, roundings in self._printed.items():
            text.setText(next((each for each in roundings if metrics.horizontalAdvance(each) <= room), ""))

    def _cell(self, x: float, y: float) -> tuple[int, int] | None:
        inside = 0 <= round(y) < self.values.shape[0] and 0 <= round(x) < self.values.shape[1]
        return (round(y), round(x)) if inside and np.isfinite(self.values[round(y), round(x)]) else None

    def _plain_description(self, row: int, column: int) -> str:
        place = [
            f"{self._titles[side]} {(self.axis(side).categories or ())[at]}"
            for side, at in (("bottom", column), ("left", row))
        ]
        return f"{', '.join(place)}\n{self.values[row, column]:,.3f} {self._unit}"

    def _describe(self, x: float, y: float) -> str:
        return self.describe_cell(*cell) if (cell := self._cell(x, y)) else ""

    def _choose(self, x: float, y: float) -> None:
        if cell := self._cell(x, y):
            self.cell_chosen.emit(*cell)
