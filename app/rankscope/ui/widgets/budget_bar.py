"""Where the step goes, as one bar, or as one for each of two runs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.reports.budget_bars import BudgetPiece, BudgetRow, legend_of
from rankscope.ui import theme
from rankscope.ui.widgets.basics import FlowLayout, clear_layout, legend_button, show_tooltip, tooltip
from rankscope.ui.widgets.files import SaveImageAction

BAR_HEIGHT, ROW_GAP, TEXT_GAP = 28, 6, 10


class _BudgetSegments(QWidget):
    part_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[BudgetRow] = ()
        self.setMouseTracking(True)
        theme.notifier.changed.connect(self.update)

    def places(self) -> list[tuple[BudgetPiece, QRectF]]:
        left, right = self._margins()
        places = []
        for at, row in enumerate(self.rows):
            x, scale = float(left), (self.width() - left - right) * row.length
            for piece in row.pieces:
                places.append((piece, QRectF(x, at * (BAR_HEIGHT + ROW_GAP), piece.share * scale, BAR_HEIGHT)))
                x += piece.share * scale
        return places

    def piece_at(self, point: QPointF) -> BudgetPiece | None:
        return next((piece for piece, place in self.places() if place.contains(point)), None)

    def _margins(self) -> tuple[int, int]:
        """Room for the rows' titles and for their step times."""
        measure = self.fontMetrics().horizontalAdvance
        left = max((measure(row.title) + TEXT_GAP for row in self.rows if row.title), default=0)
        right = max((measure(row.step_text) + TEXT_GAP + 2 for row in self.rows if row.step_ns), default=0)
        return left, right

    def paintEvent(self, event: QPaintEvent) -> None:
        measure, (left, right) = self.fontMetrics().horizontalAdvance, self._margins()
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            for piece, place in self.places():
                painter.fillRect(place.adjusted(0, 0, -1 if place.width() > 3 else 0, 0), QColor(piece.colour))
                texts = f"{piece.title} {piece.share_text}", piece.share_text
                fitting = next((text for text in texts if measure(text) + 8 <= place.width()), "")
                painter.setPen(piece.ink)
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, fitting)
            painter.setPen(theme.current().body)
            for at, row in enumerate(self.rows):
                top, end = at * (BAR_HEIGHT + ROW_GAP), left + (self.width() - left - right) * row.length
                painter.drawText(QRectF(0, top, left, BAR_HEIGHT), middle, row.title)
                painter.drawText(QRectF(end + TEXT_GAP, top, right, BAR_HEIGHT), middle, row.step_text)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        piece = self.piece_at(event.position())
        show_tooltip(self, event.position().toPoint(), piece.tip if piece else "")

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (piece := self.piece_at(event.position())):
            self.part_chosen.emit(piece.part)


class BudgetBar(QWidget):
    """The legend's entries do what a click on their piece does, for the keyboard and for pieces too thin to hit."""

    part_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.bars, legend = _BudgetSegments(), QWidget()
        self.bars.setAccessibleName(tr("Where the Step Goes"))
        self.bars.setCursor(Qt.CursorShape.PointingHandCursor)
        self.bars.part_chosen.connect(self.part_chosen)
        self._legend = FlowLayout(legend, across=2, down=0)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.bars)
        column.addWidget(legend)
        self.setAutoFillBackground(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(SaveImageAction(self, "budget.png"))

    def set_rows(self, rows: Sequence[BudgetRow]) -> None:
        self.bars.rows = rows
        self.bars.setFixedHeight(max(0, len(rows) * (BAR_HEIGHT + ROW_GAP) - ROW_GAP))
        self.bars.update()
        clear_layout(self._legend)
        for piece, caption in legend_of(rows):
            entry = legend_button(caption, piece.colour)
            entry.setToolTip(tooltip(piece.tip))
            entry.clicked.connect(partial(self.part_chosen.emit, piece.part))
            self._legend.addWidget(entry)
        self.setVisible(bool(rows))
