"""What the pool and wave diagrams share: the board that they draw, and the look of each state."""

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter

from rankscope.scheduling.monitor.boards import DONE, FAILED, PENDING, RUNNING, SKIPPED, STOPPED, WAITING, Board
from rankscope.ui import theme
from rankscope.ui.widgets.canvas import PaintedCanvas

# A pending task is drawn hollow.
STATE_COLOURS: dict[int, str] = {
    PENDING: "#8D98AA",
    WAITING: "#B26B00",
    RUNNING: theme.ACCENT,
    DONE: "#1F8A5F",
    FAILED: theme.DANGER,
    STOPPED: "#6948C9",
    SKIPPED: "#626D7C",
}
STATE_SIGNS: dict[int, str] = {
    PENDING: "○",
    WAITING: "…",
    RUNNING: "▸",
    DONE: "✓",
    FAILED: "✕",
    STOPPED: "■",
    SKIPPED: "»",
}
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
WHITE = QColor("#FFFFFF")


def write(painter: QPainter, area: QRect, text: str, colour: QColor | str, align: Qt.AlignmentFlag = LEFT) -> None:
    painter.setPen(QColor(colour))
    # Module paths differ at their end, and sentences start with what matters.
    cut = Qt.TextElideMode.ElideLeft if "." in text and " " not in text else Qt.TextElideMode.ElideMiddle
    painter.drawText(area, align, painter.fontMetrics().elidedText(text, cut, area.width()))


class DiagramCanvas(PaintedCanvas):
    """Draws a scheduler's `Board` as it is at the time `now`."""

    def __init__(self, name: str, image_name: str) -> None:
        super().__init__(name, image_name)
        self.board, self.now = Board(), 0.0
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(300, 190)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(self.save_action)

    def show_board(self, board: Board, now: float) -> None:
        self.board, self.now = board, now
        self.redraw()

    def show_text_at(self, point: QPointF | QPoint) -> str:
        text = super().show_text_at(point)
        self.setAccessibleDescription(text)
        return text
