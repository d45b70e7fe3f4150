"""The choice of what colours the cells, with the visible range and the heat bar."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QHBoxLayout, QWidget

from rankscope.diagnosis.views.layout.indicators import GROUP_TIME, is_ratio, title
from rankscope.diagnosis.views.layout.study import View
from rankscope.formatting import duration_text
from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.widgets.basics import fill_combo, label, labelled

HOST, NOTHING = "host", "nothing"
NARROWEST_SCALE = 0.05  # a narrower one would paint noise red


class HeatBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.ends = "", ""
        self.setFixedSize(230, 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        bar = QRectF(60, 3, 110, 12)
        with QPainter(self) as painter:
            painter.fillRect(bar, theme.heat_gradient(bar.topLeft(), bar.topRight()))
            painter.setPen(QColor(theme.current().muted))
            middle = Qt.AlignmentFlag.AlignVCenter
            painter.drawText(QRectF(0, 0, 56, 18), Qt.AlignmentFlag.AlignRight | middle, self.ends[0])
            painter.drawText(QRectF(174, 0, 56, 18), Qt.AlignmentFlag.AlignLeft | middle, self.ends[1])


class Colouring(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._view: View | None = None
        self._wanted = ""
        self.metric = QComboBox()
        self.metric.setFixedWidth(210)
        self.metric.view().setMinimumWidth(330)
        self.lowest, self.highest = QDoubleSpinBox(), QDoubleSpinBox()
        self.bar = HeatBar()
        ends = QWidget()
        row = QHBoxLayout(ends)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.lowest, label("~", "muted"), self.highest):
            row.addWidget(widget)
        self.range = labelled(tr("Range (ms)"), ends)
        for box, name in ((self.lowest, tr("Lower bound")), (self.highest, tr("Upper bound"))):
            box.setRange(-1e9, 1e9)
            box.setDecimals(3)
            box.setFixedWidth(104)
            box.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
            box.setKeyboardTracking(False)
            box.setAccessibleName(name)
            box.valueChanged.connect(self.changed)
        self.metric.currentIndexChanged.connect(self._metric_chosen)

    def set_view(self, view: View | None) -> None:
        self._view = view
        if view is None:
            return
        keys = [key for key in view.changes or view.values if not is_ratio(key)]
        choices: list[tuple[str, object]] = [(title(key), key) for key in keys]
        if (view.host_of_cell >= 0).any():
            choices.append((tr("Host"), HOST))
        choices.append((tr("None"), NOTHING))
        # The choice survives a change of dimension, where "computing" becomes "max:computing".
        name = self._wanted.rpartition(":")[2]
        liked = [self._wanted, name, f"max:{name}", f"sum_of_max:{name}", GROUP_TIME + "dp"]
        liked[4:4] = ["computing", "max:computing", "sum_of_max:computing"]
        offered = [key for _, key in choices]
        fill_combo(self.metric, choices, next((key for key in liked if key in offered), keys[0] if keys else NOTHING))
        self._reset_range()

    def values_ms(self) -> np.ndarray | None:
        values = (self._view.changes or self._view.values).get(self.metric.currentData()) if self._view else None
        return values / 1000 if values is not None and np.isfinite(values).any() else None

    def colours(self) -> np.ndarray:
        """RGBA bytes for each cell. Cells without data or outside the range are transparent."""
        assert self._view is not None
        hosts = self._view.host_of_cell
        colours = np.zeros((len(hosts), 4), np.uint8)
        if self.metric.currentData() == HOST:
            palette = np.array([[*bytes.fromhex(colour[1:]), 255] for colour in theme.SERIES], np.uint8)
            colours[hosts >= 0] = palette[hosts[hosts >= 0] % len(palette)]
        elif (values := self.values_ms()) is not None:
            values, low, high = values.round(3), self.lowest.value(), self.highest.value()
            inside = (values >= low - 1e-6) & (values <= high + 1e-6)
            if self._view.changes is not None:
                high = max(abs(low), abs(high))
                low = -high  # no change is the middle of the scale
            elif high > low:
                high = max(high, low * (1 + NARROWEST_SCALE))
            fractions = (values - low) / (high - low) if high > low else np.full(len(values), 2 / 3)
            colours[:, :3], colours[:, 3] = theme.heat_colours(fractions), 255 * inside
            self.bar.ends = duration_text(1e6 * low), duration_text(1e6 * high)
            self.bar.update()
        return colours

    def _metric_chosen(self) -> None:
        self._wanted = self.metric.currentData()
        self._reset_range()
        self.changed.emit()

    def _reset_range(self) -> None:
        values = self.values_ms()
        for widget in (self.range, self.bar):
            widget.setVisible(values is not None)
        if values is not None:
            for box, bound in ((self.lowest, np.nanmin(values)), (self.highest, np.nanmax(values))):
                box.blockSignals(True)
                box.setValue(bound.round(3))
                box.blockSignals(False)
