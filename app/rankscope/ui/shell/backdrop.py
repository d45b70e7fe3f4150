"""What lies behind the window's panes. It has no style sheet, since changing one would restyle every page under it."""

from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSplitter, QSplitterHandle, QVBoxLayout, QWidget

from rankscope.ui import theme


class Backdrop(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(event.rect(), QColor(theme.current().window))


class GapSplitter(QSplitter):
    """Its handles show the backdrop."""

    def createHandle(self) -> QSplitterHandle:
        return _BackdropGap(self.orientation(), self)


class _BackdropGap(QSplitterHandle):
    def paintEvent(self, event: QPaintEvent) -> None:
        pass
