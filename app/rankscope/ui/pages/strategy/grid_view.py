"""The rank grid as a widget: scrolling, zooming, pointing and the keyboard."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)

from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.pages.strategy.geometry import Geometry, Shape
from rankscope.ui.pages.strategy.painting import GridScene, paint
from rankscope.ui.widgets.canvas import PaintedCanvas

LOWEST, TALLEST = 130, 350
OPENING_SCALES = 0.62, 1.0
FOLDED_SCALE_FROM = 0.75  # folded cells carry two lines of text
LARGEST_SCALE, ZOOM_STEP = 1.5, 1.3
BLINKS = 6
Key = Qt.Key
_MOVES = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_MOVES |= {Key.Key_PageUp: (-16, 0), Key.Key_PageDown: (16, 0), Key.Key_Home: (-(10**7), 0), Key.Key_End: (10**7, 0)}


class GridView(PaintedCanvas):
    """Whatever is pointed at is a cell's number, a `Shape`, or None."""

    chosen = Signal(object)
    expanded = Signal(int)
    collapsed = Signal(int)
    menu_requested = Signal(object, QPoint)

    def __init__(self, describe: Callable[[int | Shape], str]) -> None:
        super().__init__(tr("Rank grid"), "layout.png")
        self.scene: GridScene | None = None
        self.places: Geometry | None = None
        self.active: int | None = None  # the cell whose links show, and where the keyboard is
        self.chosen_shape: Shape | None = None
        self._describe = describe
        self._hovered: Shape | None = None
        self._zoomed = False
        self._pressed: tuple[QPointF, QPointF] | None = None
        self._dragged = False
        self._found, self._blinks_left = 0, 0
        self._blink = QTimer(self, interval=220)
        self._blink.timeout.connect(self._blinked)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedHeight(LOWEST)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(30)

    def set_scene(self, scene: GridScene | None) -> None:
        same_grid = scene is not None and self.scene is not None and scene.grid is self.scene.grid
        self.scene = scene
        if not same_grid:
            self.places = self.active = self.chosen_shape = self._hovered = None
            self._zoomed, self._blinks_left = False, 0
            self._open()
            self._scroll_to(QPointF())
        self.set_active(self.active)

    def set_active(self, cell: int | None) -> None:
        self.active = cell
        if self.scene is not None:
            grid = self.scene.grid
            kinds = grid.links if cell is not None else ()
            self.scene.links = [Shape(kind, tuple(grid.linked(kind, cell or 0).tolist()), False) for kind in kinds]
            self.setAccessibleDescription("" if cell is None else self._describe(cell))
        self.redraw()

    def reveal(self, cell: int, *, blink: bool = False) -> None:
        if self.places is None:
            return
        box = self.places.cell_box(cell)
        if not self._area().adjusted(40, 18, 0, 0).contains(box):
            self._scroll_to(box.center() - QPointF(self.viewport().rect().center()))
        if blink:
            self._found, self._blinks_left = cell, BLINKS + 1
            self._blink.start()
            self.redraw()

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        if self.places is None:
            return
        around = around or QPointF(self.viewport().rect().center())
        column, row = self.places.nearest(around + self._area().topLeft())
        smallest = min(OPENING_SCALES[0], Geometry.fitting_scale(self.places.grid, self.viewport().width()))
        self._zoomed = True
        self._set_scale(max(smallest, min(LARGEST_SCALE, self.places.scale * factor)))
        self._scroll_to(self.places.box(column, column, row, row).center() - around)

    def fit(self) -> None:
        """Show every column, or if they all show already, go back to the opening size."""
        if self.places is not None:
            self._zoomed = self.horizontalScrollBar().maximum() > 0
            if self._zoomed:
                self._set_scale(Geometry.fitting_scale(self.places.grid, self.width() - 10))
            else:
                self._open()

    def point_of(self, cell: int) -> QPoint:
        """The cell's centre in the viewport."""
        assert self.places is not None
        return (self.places.cell_box(cell).center() - self._area().topLeft()).toPoint()

    def under(self, position: QPointF) -> int | Shape | None:
        if self.places is None or self.scene is None:
            return None
        point = position + self._area().topLeft()
        if (cell := self.places.cell_under(point)) is not None:
            return cell
        shapes = self.scene.links + [frames.around(*self.places.nearest(point)) for frames in self.scene.frames]
        return next((shape for shape in shapes if self.places.detailed and self.places.touches(shape, point)), None)

    def text_at(self, point: QPointF) -> str:
        target = self.under(point)
        return "" if target is None else self._describe(target)

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.viewport().rect(), QColor(theme.current().window))
        if self.scene is not None and self.places is not None:
            scene = replace(
                self.scene,
                emphasised=(self._hovered, self.chosen_shape),
                cursor=(self.active or 0) if self.hasFocus() else None,
                found=self._found if self._blinks_left % 2 else None,
            )
            painter.translate(-self._area().topLeft())
            paint(painter, scene, self.places, self._area())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.places is not None:
            self._set_scale(self.places.scale) if self._zoomed else self._open()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(ZOOM_STEP ** (turn.y() / 120), event.position())
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._scroll_to(self._area().topLeft() - QPointF(turn.x() or turn.y(), 0))
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._dragged = (event.position(), self._area().topLeft()), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            moved = event.position() - self._pressed[0]
            self._dragged = self._dragged or moved.manhattanLength() > 4
            if self._dragged:
                self._scroll_to(self._pressed[1] - moved)
            return
        target = self.under(event.position())
        self._hover(target if isinstance(target, Shape) else None)
        self.show_text_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._pressed = self._pressed is not None and not self._dragged, None
        if clicked:
            self.chosen.emit(self.under(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if isinstance(cell := self.under(event.position()), int):
            self.expanded.emit(cell)

    def pointer_left(self) -> None:
        self._hover(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.places is not None:
            self.menu_requested.emit(self.active or 0, self.viewport().mapToGlobal(self.point_of(self.active or 0)))
        else:
            self.menu_requested.emit(self.under(QPointF(event.pos())), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cell = Key(event.key()), self.active or 0
        if self.scene is not None and key in _MOVES:
            grid, (across, down) = self.scene.grid, _MOVES[key]
            column, row = grid.position(cell)
            cell = int(
                grid.cell_at[max(0, min(grid.rows - 1, row + down)), max(0, min(grid.columns - 1, column + across))]
            )
            self.chosen.emit(cell)
            self.reveal(cell)
        elif key in (Key.Key_Space, Key.Key_Escape):
            self.chosen.emit(cell if key == Key.Key_Space else None)
        elif key in (Key.Key_Return, Key.Key_Enter):
            self.expanded.emit(cell)
        elif key == Key.Key_Backspace:
            self.collapsed.emit(cell)
        elif key in (Key.Key_Plus, Key.Key_Equal, Key.Key_Minus):
            self.zoom(1 / ZOOM_STEP if key == Key.Key_Minus else ZOOM_STEP)
        else:
            event.ignore()

    def _area(self) -> QRectF:
        """The part of the picture in view. A picture narrower than the view is centred."""
        spare = self.viewport().width() - self.places.extent[0] if self.places else 0
        left = self.horizontalScrollBar().value() - max(0, spare) // 2
        return QRectF(QPointF(left, self.verticalScrollBar().value()), self.viewport().size().toSizeF())

    def _scroll_to(self, corner: QPointF) -> None:
        self.horizontalScrollBar().setValue(round(corner.x()))
        self.verticalScrollBar().setValue(round(corner.y()))

    def _open(self) -> None:
        if self.scene is not None:
            grid, (smallest, largest) = self.scene.grid, OPENING_SCALES
            scale = min(Geometry.fitting_scale(grid, self.width() - 10), 3.2 / grid.rows)
            self._set_scale(max(FOLDED_SCALE_FROM if grid.folded else smallest, min(largest, scale)))

    def _set_scale(self, scale: float) -> None:
        assert self.scene is not None
        self.places = Geometry(self.scene.grid, scale)
        self.setFixedHeight(max(LOWEST, min(TALLEST, int(self.places.extent[1]) + 10)))
        bars, room = (self.horizontalScrollBar(), self.verticalScrollBar()), self.viewport().size().toTuple()
        for bar, extent, shown in zip(bars, self.places.extent, room, strict=True):
            bar.setRange(0, max(0, int(extent) - shown))
            bar.setPageStep(shown)
        self.redraw()

    def _hover(self, shape: Shape | None) -> None:
        if shape != self._hovered:
            self._hovered = shape
            self.redraw()

    def _blinked(self) -> None:
        self._blinks_left = max(0, self._blinks_left - 1)
        if not self._blinks_left:
            self._blink.stop()
        self.redraw()
