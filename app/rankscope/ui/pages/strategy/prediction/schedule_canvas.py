"""One predicted step: a row for each stage, with its passes, and its bubbles hatched."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QResizeEvent

from rankscope.formatting import duration_text
from rankscope.i18n import mark, tr
from rankscope.prediction.timetable import StageActivity, StageRow, Timetable
from rankscope.reports import colours
from rankscope.ui import theme
from rankscope.ui.widgets.canvas import PaintedCanvas

BACKWARD, UPDATE = "#0B3F8F", "#626D7C"  # computing too, and what is neither passes nor waiting
LOOKS = {
    StageActivity.FORWARD: (mark("Forward"), colours.COMPUTE),
    StageActivity.BACKWARD: (mark("Backward"), BACKWARD),
    StageActivity.GRADIENTS: (mark("Gradient exchange"), colours.COMMUNICATION),
    StageActivity.UPDATE: (mark("Update and the rest"), UPDATE),
}
LEGEND, AXIS, NAMES, MARGIN = 24, 20, 62, 8  # pixels
TALLEST_ROW, LOWEST_ROW, ROWS_HEIGHT = 24, 8, 144
_CENTRE, _LEFT = Qt.AlignmentFlag.AlignCenter, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_COLOURS = np.array([QColor(colour).rgba() for _, colour in LOOKS.values()], np.uint32)
_LIGHTER = np.array([QColor(colour).lighter(135).rgba() for _, colour in LOOKS.values()], np.uint32)


class ScheduleCanvas(PaintedCanvas):
    def __init__(self) -> None:
        super().__init__(tr("Schedule"), "schedule.png")
        self.timetable = Timetable([], 1.0)
        self._row_height = TALLEST_ROW
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(self.save_action)

    def set_timetable(self, timetable: Timetable) -> None:
        self.timetable, rows = timetable, len(timetable.rows)
        self._row_height = max(LOWEST_ROW, min(TALLEST_ROW, ROWS_HEIGHT // rows))
        self.setFixedHeight(LEGEND + min(rows, 32) * self._row_height + AXIS)
        self.verticalScrollBar().setRange(0, max(0, rows - 32))
        self.redraw()

    def point_of(self, stage: int, time_ns: float) -> QPointF:
        area, shown = self._area(), stage - self.verticalScrollBar().value()
        return QPointF(
            area.left() + area.width() * time_ns / self.timetable.step_ns, LEGEND + (shown + 0.5) * self._row_height
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.verticalScrollBar().setPageStep(32)

    def draw(self, painter: QPainter) -> None:
        look, area, first = theme.current(), self._area(), self.verticalScrollBar().value()
        painter.fillRect(self.viewport().rect(), QColor(look.panel))
        self._draw_legend(painter)
        for shown, row in enumerate(self.timetable.rows[first : first + 32]):
            band = QRect(area.left(), LEGEND + shown * self._row_height, area.width(), self._row_height - 2)
            _hatch(painter, band)
            self._draw_row(painter, row, band)
            if (first + shown) % -(-14 // self._row_height) == 0:
                painter.setPen(QColor(look.muted))
                name = tr("Stage {stage}").format(stage=first + shown)
                painter.drawText(QRect(0, band.center().y() - 8, NAMES, 17), _LEFT, name)
        painter.setPen(QColor(look.muted))
        for quarter in range(5):
            text = duration_text(self.timetable.step_ns * quarter / 4)
            width = painter.fontMetrics().horizontalAdvance(text)
            painter.drawText(area.left() + (area.width() - width) * quarter // 4, area.bottom() + AXIS - 5, text)

    def text_at(self, point: QPointF) -> str:
        area = self._area()
        if not area.contains(point.toPoint()) or not self.timetable.rows:
            return ""
        stage = (point.toPoint().y() - LEGEND) // self._row_height + self.verticalScrollBar().value()
        row, moment = self.timetable.rows[stage], (point.x() - area.left()) / area.width() * self.timetable.step_ns
        at = int(np.searchsorted(row.end, moment).clip(max=len(row.end) - 1))
        if row.start[at] > moment:
            text = tr("Stage {stage} waits for another stage for {time}: a bubble.")
            return text.format(stage=stage, time=duration_text(row.start[at] - (row.end[at - 1] if at else 0)))
        parts = [tr("Stage {stage}").format(stage=stage), tr(LOOKS[StageActivity(row.activity[at])][0])]
        if row.microbatch[at] >= 0:
            parts.append(tr("microbatch {number}").format(number=row.microbatch[at] + 1))
            parts += [tr("virtual stage {number}").format(number=row.chunk[at] + 1)] if row.chunk.any() else []
        return " · ".join([*parts, duration_text(row.end[at] - row.start[at])])

    def _area(self) -> QRect:
        size = self.viewport().size()
        return QRect(NAMES, LEGEND, max(1, size.width() - NAMES - MARGIN), size.height() - LEGEND - AXIS)

    def _draw_legend(self, painter: QPainter) -> None:
        left = NAMES
        painter.setPen(QColor(theme.current().body))
        for title, colour in (*LOOKS.values(), (mark("Bubble"), "")):
            swatch = QRect(left, 4, 12, 12)
            painter.fillRect(swatch, QColor(colour)) if colour else _hatch(painter, swatch)
            painter.drawText(QRect(left + 17, 0, 200, 20), _LEFT, tr(title))
            left += 35 + painter.fontMetrics().horizontalAdvance(tr(title))

    def _draw_row(self, painter: QPainter, row: StageRow, band: QRect) -> None:
        """A pixel takes the colour of what runs at its middle, so drawing a long step costs no more."""
        scale = band.width() / self.timetable.step_ns
        moments = (np.arange(band.width()) + 0.5) / scale
        at = np.searchsorted(row.end, moments).clip(max=len(row.end) - 1)
        pixels = np.where(row.chunk[at] % 2, _LIGHTER[row.activity[at]], _COLOURS[row.activity[at]])
        widths = (row.end - row.start) * scale
        pixels[(np.diff(at, append=at[-1]) > 0) & (widths[at] >= 5)] = QColor(theme.current().panel).rgba()
        pixels[row.start[at] > moments] = 0
        painter.drawImage(band, QImage(pixels.tobytes(), band.width(), 1, QImage.Format.Format_ARGB32))
        painter.setPen(QColor("#FFFFFF"))
        room = painter.fontMetrics().horizontalAdvance(str(row.microbatch.max() + 1)) + 3
        for each in np.flatnonzero((widths >= room) & (row.microbatch >= 0)) if band.height() >= 13 else ():
            cell = QRectF(band.left() + row.start[each] * scale, band.top(), widths[each], band.height())
            painter.drawText(cell, _CENTRE, str(row.microbatch[each] + 1))


def _hatch(painter: QPainter, area: QRect) -> None:
    painter.fillRect(area, QColor(theme.current().band))
    painter.fillRect(area, QBrush(QColor(colours.WAITING_DEEP), Qt.BrushStyle.BDiagPattern))
