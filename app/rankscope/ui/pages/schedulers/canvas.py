"""What the pool and wave diagrams share: tooltips for mouse and keyboard, Save Image, and the look of each state."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QAction, QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from rankscope.i18n import tr
from rankscope.scheduling.monitor.boards import Board
from rankscope.ui import theme
from rankscope.ui.widgets.basics import tooltip
from rankscope.ui.widgets.files import save_image

# In the order of `boards.STATES`. A pending task is hollow.
STATE_COLOURS = ("#8D98AA", "#B26B00", theme.ACCENT, "#1F8A5F", theme.DANGER, "#6948C9", "#626D7C")
STATE_SIGNS = ("○", "…", "▸", "✓", "✕", "■", "»")
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
WHITE = QColor("#FFFFFF")


def write(painter: QPainter, area: QRect, text: str, colour: QColor | str, align: Qt.AlignmentFlag = LEFT) -> None:
    painter.setPen(QColor(colour))
    # Module paths differ at their end, and sentences start with what matters.
    cut = Qt.TextElideMode.ElideLeft if "." in text and " " not in text else Qt.TextElideMode.ElideMiddle
    painter.drawText(area, align, painter.fontMetrics().elidedText(text, cut, area.width()))


class DiagramCanvas(QAbstractScrollArea):
    def __init__(self, name: str, image_name: str) -> None:
        super().__init__()
        self.board, self.now = Board(), 0.0
        self._image_name = image_name
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(300, 190)
        self.viewport().setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        action = QAction(tr("Save Image…"), self)
        action.triggered.connect(self.save_image)
        self.addAction(action)
        theme.notifier.changed.connect(self.redraw)

    def show_board(self, board: Board, now: float) -> None:
        self.board, self.now = board, now
        self.redraw()

    def redraw(self) -> None:
        self.viewport().update()

    def describe(self, point: QPoint) -> str:
        raise NotImplementedError

    def save_image(self) -> None:
        save_image(self, self._image_name)

    def announce(self, point: QPoint) -> None:
        text = self.describe(point)
        self.setAccessibleDescription(text)
        QToolTip.showText(self.viewport().mapToGlobal(point), tooltip(text), self)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.announce(event.position().toPoint())

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()
