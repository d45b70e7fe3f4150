"""The base of the scrolling views that paint themselves: theme changes, tooltips and Save Image."""

from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip, QWidget

from rankscope.ui import theme
from rankscope.ui.widgets.basics import show_tooltip
from rankscope.ui.widgets.files import SaveImageAction


class PaintedCanvas(QAbstractScrollArea):
    """A subclass gives `draw` and `text_at`, both in the viewport's pixels, and puts `save_action` in its menu."""

    def __init__(self, name: str, image_name: str, pictured: QWidget | None = None) -> None:
        """`name` is for screen readers. Save Image takes `pictured`, such as the canvas with its legend, if given."""
        super().__init__()
        self.save_action = SaveImageAction(pictured or self, image_name)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setMouseTracking(True)
        theme.notifier.changed.connect(self.redraw)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def text_at(self, point: QPointF) -> str:
        """The plain text of the tooltip there; empty for none."""
        raise NotImplementedError

    def pointer_left(self) -> None:
        """Clear whatever was highlighted under the pointer."""

    def redraw(self) -> None:
        self.viewport().update()

    def show_text_at(self, point: QPointF | QPoint) -> str:
        """Show the tooltip of a place that the mouse or the keyboard has reached. Gives its text."""
        point = QPointF(point)
        text = self.text_at(point)
        show_tooltip(self.viewport(), point.toPoint(), text)
        return text

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            self.draw(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.show_text_at(event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):  # the pointer has come to rest
            self.show_text_at(event.pos())
            return True
        if event.type() == QEvent.Type.Leave:
            QToolTip.hideText()
            self.pointer_left()
        return super().viewportEvent(event)
