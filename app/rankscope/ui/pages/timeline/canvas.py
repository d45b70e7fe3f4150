"""The scrolling, zooming view of a scene, for mouse and keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip, QWidget

from rankscope.i18n import tr
from rankscope.ui.pages.timeline.describing import host_text, item_text, lane_text, rank_text
from rankscope.ui.pages.timeline.painting import FramePainter, PaintCache
from rankscope.ui.pages.timeline.scene import (
    GUTTER,
    HOST_SWITCH_WIDTH,
    PIN_WIDTH,
    RULER,
    TimelineScene,
    TimeRange,
)
from rankscope.ui.pages.timeline.tracks import Item, Kind
from rankscope.ui.widgets.canvas import PaintedCanvas

ZOOM_STEP = 1.5
SCROLL_UNITS = 1_000_000_000
DRAG_THRESHOLD = 4
_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


class TimelineCanvas(PaintedCanvas):
    picked = Signal()  # a span or a range, or nothing any more
    host_toggled = Signal(int)
    path_toggled = Signal()
    pin_toggled = Signal(int)
    ranks_chosen = Signal(object)
    step_chosen = Signal(int)

    def __init__(self, pictured: QWidget) -> None:
        super().__init__(tr("Timeline"), "timeline.png", pictured)
        self.scene: TimelineScene | None = None
        self._paint_cache: PaintCache | None = None
        self._pressed: QPointF | None = None
        self._dragged_to: QPointF | None = None
        self._selecting = False  # the drag selects a range
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(160)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.horizontalScrollBar().valueChanged.connect(self._slid)

    def set_scene(self, scene: TimelineScene | None) -> None:
        self.scene, self._pressed, self._dragged_to, self._paint_cache = scene, None, None, None
        self.rearrange()

    def rearrange(self) -> None:
        if scene := self.scene:
            scene.width, scene.height = self.viewport().width(), self.viewport().height()
            scene.arrange()
            bar, scroll = self.verticalScrollBar(), scene.scroll
            bar.setRange(0, scene.scroll_room)
            bar.setPageStep(scene.height - scene.scroll_top)
            bar.setValue(scroll)
        self.redraw()

    def redraw(self) -> None:
        if scene := self.scene:
            (low, high), bar = scene.index.extent, self.horizontalScrollBar()
            page = max(round(SCROLL_UNITS * scene.length / (high - low)), 1)
            bar.blockSignals(True)
            bar.setRange(0, SCROLL_UNITS - page)
            bar.setPageStep(page)
            bar.setSingleStep(max(page // 10, 1))
            bar.setValue(round(SCROLL_UNITS * (scene.begin - low) / (high - low)))
            bar.blockSignals(False)
        self.viewport().update()

    def show_times(self, begin: float, finish: float, margin: float = 0) -> None:
        if self.scene:
            self.scene.show(begin - margin * (finish - begin), finish + margin * (finish - begin))
            self.redraw()

    def pan(self, share: float) -> None:
        if scene := self.scene:
            self.show_times(scene.begin + share * scene.length, scene.finish + share * scene.length)

    def zoom(self, factor: float, around: float | None = None) -> None:
        """Without a time to zoom around: the picked span if it is in view, else the middle."""
        if scene := self.scene:
            if around is None:
                around = sum(scene.index.window_of(scene.picked)) / 2 if scene.picked else -1
                if not scene.begin <= around <= scene.finish:
                    around = (scene.begin + scene.finish) / 2
            scene.zoom(factor, around)
            self.redraw()

    def fit(self) -> None:
        if self.scene:
            self.show_times(*self.scene.index.extent)

    def zoom_to_picked(self) -> None:
        if self.scene and self.scene.picked:
            self.show_times(*self.scene.index.window_of(self.scene.picked), margin=0.5)
        elif self.scene and self.scene.range:
            self.show_times(*self.scene.range[:2], margin=0.1)

    @property
    def current_rank(self) -> int | None:
        """The rank that a key acts on: the selected one, else the picked span's, else the first in view."""
        return self._current_rank(self.scene) if self.scene else None

    def reveal_rank(self, rank: int, *, at_top: bool = False) -> None:
        if self.scene:
            self.verticalScrollBar().setValue(self.scene.scroll_showing(rank, at_top=at_top))

    def reveal_host(self, rank: int) -> None:
        if self.scene:
            self.verticalScrollBar().setValue(self.scene.scroll_showing(rank, at_top=True, on_host=True))
            self.reveal_rank(rank)

    def reveal(self, item: Item) -> None:
        """Scroll up or down to a span, and unfold its lane."""
        if scene := self.scene:
            if item.kind == Kind.HOST_CALL:
                scene.folded.discard(scene.index.hosts[item.host].track_of(item.row)[0])
                self.rearrange()
            self.verticalScrollBar().setValue(scene.scroll_showing_item(item))

    def pick(self, item: Item | None, chosen: TimeRange | None = None) -> None:
        """A span, or a range, or neither."""
        if self.scene:
            self.scene.pick(item)
            self.scene.range = chosen
            self.redraw()
            self.picked.emit()

    def pick_view(self) -> None:
        """Select the time in view, on the selected ranks or else on all that are listed."""
        if scene := self.scene:
            ranks = sorted(set(scene.selected) & set(scene.order) or scene.order)
            self.pick(None, TimeRange(scene.begin, scene.finish, tuple(ranks)))

    def go_to(self, item: Item) -> None:
        """Pick a span, and move and zoom only as far as it takes to see it."""
        if scene := self.scene:
            self.pick(item)
            begin, finish = scene.index.window_of(item)
            length = min(scene.length, (finish - begin) * scene.plot_width / 6) if finish > begin else scene.length
            if length < scene.length or finish < scene.begin or not scene.begin <= begin <= scene.finish:
                self.show_times(begin - length / 3, begin + 2 * length / 3)
            self.reveal(item)

    def draw(self, painter: QPainter) -> None:
        if self.scene:
            if self._paint_cache is None or self._paint_cache.plain != self.font():
                self._paint_cache = PaintCache(self.font())
            FramePainter(painter, self.scene, self._paint_cache).paint(self.devicePixelRatioF(), self.hasFocus())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.rearrange()

    def pointer_left(self) -> None:
        if self.scene:
            self.scene.pointer = None
            self.viewport().update()

    def text_at(self, point: QPointF) -> str:
        if (scene := self.scene) is None or (rank_row := scene.rank_row_at(point.y())) is None:
            return ""
        rank, strip = rank_row.rank, rank_row.strip
        if strip.on_host and not strip.lane:
            return tr("Hide the host lanes") if point.x() < GUTTER else host_text(scene.index, rank)
        if strip.lane and point.x() < GUTTER:
            return lane_text(strip.lane)
        if GUTTER - HOST_SWITCH_WIDTH <= point.x() < GUTTER:
            return tr("Hide the host lanes") if rank in scene.hosts else tr("Show the host lanes")
        if point.x() < PIN_WIDTH:
            return tr("Unpin this rank") if rank_row.rank in scene.pinned else tr("Pin this rank at the top")
        if point.x() < GUTTER:
            return rank_text(scene.index, rank_row.rank)
        item = scene.item_at(point.x(), point.y())
        return item_text(scene.index, item) if item else ""

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, scene = event.angleDelta(), self.scene
        if scene and event.modifiers() & _CONTROL:
            self.zoom(ZOOM_STEP ** (-turn.y() / 120), scene.time_at(max(event.position().x(), GUTTER)))
        elif event.modifiers() & _SHIFT or abs(turn.x()) > abs(turn.y()):
            self.pan(-(turn.x() or turn.y()) / 1200)
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._dragged_to = event.position(), None
            self._selecting = bool(event.modifiers() & _SHIFT) and event.position().x() >= GUTTER

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (scene := self.scene) is None:
            return
        point, pressed = event.position(), self._pressed
        scene.pointer = point.x() if point.x() >= GUTTER else None
        if pressed is None:
            self.show_text_at(point)
        elif self._dragged_to is not None or (point - pressed).manhattanLength() >= DRAG_THRESHOLD:
            QToolTip.hideText()
            times = scene.time_at(pressed.x()), scene.time_at(min(max(point.x(), GUTTER), scene.width))
            if self._selecting:
                top, bottom = sorted((pressed.y(), point.y()))
                ranks = tuple(sorted(scene.order)) if pressed.y() < RULER else scene.ranks_between(top, bottom)
                scene.range = TimeRange(min(times), max(times), ranks)
                scene.pointer = None
            elif pressed.x() >= GUTTER and pressed.y() < RULER:
                scene.band = times
            else:
                moved = point - (pressed if self._dragged_to is None else self._dragged_to)
                self.pan(-moved.x() / scene.plot_width)
                self.verticalScrollBar().setValue(scene.scroll - round(moved.y()))
            self._dragged_to = point
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (scene := self.scene) is None or self._pressed is None or event.button() != Qt.MouseButton.LeftButton:
            return
        band, scene.band, self._pressed = scene.band, None, None
        if band is not None:
            self.show_times(min(band), max(band))
        elif self._selecting and self._dragged_to is not None:
            chosen = scene.range
            self.pick(None, chosen if chosen and chosen.ranks and chosen.finish - chosen.begin >= 1 else None)
        elif self._dragged_to is None:
            self._click(scene, event.position(), adding=bool(event.modifiers() & _CONTROL))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().x() >= GUTTER and event.position().y() >= RULER:
            self.zoom_to_picked()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = self._key_actions(self.scene).get(Qt.Key(event.key())) if self.scene else None
        if action is None or event.modifiers() & _CONTROL:
            super().keyPressEvent(event)
        else:
            action()

    def _key_actions(self, scene: TimelineScene) -> dict[Qt.Key, Callable[[], object]]:
        key, work = Qt.Key, (Kind.KERNEL, Kind.COPY, Kind.PAUSE)
        actions: dict[tuple[Qt.Key, ...], Callable[[], object]] = {
            (key.Key_Left, key.Key_A): partial(self.pan, -0.1),
            (key.Key_Right, key.Key_D): partial(self.pan, 0.1),
            (key.Key_Plus, key.Key_Equal, key.Key_W): partial(self.zoom, 1 / ZOOM_STEP),
            (key.Key_Minus, key.Key_S): partial(self.zoom, ZOOM_STEP),
            (key.Key_Home, key.Key_0): self.fit,
            (key.Key_F,): self.zoom_to_picked,
            (key.Key_Escape,): partial(self.pick, None),
            (key.Key_Up,): partial(self._move_rank, scene, -1),
            (key.Key_Down,): partial(self._move_rank, scene, 1),
            (key.Key_P,): lambda: self.pin_toggled.emit(self._current_rank(scene)),
            (key.Key_H,): lambda: self.host_toggled.emit(self._current_rank(scene)),
            (key.Key_C,): self.path_toggled.emit,
            (key.Key_R,): self.pick_view,
            (key.Key_Comma,): partial(self._move_span, scene, (Kind.OP,), -1),
            (key.Key_Period,): partial(self._move_span, scene, (Kind.OP,), 1),
            (key.Key_Less,): partial(self._move_span, scene, work, -1),
            (key.Key_Greater,): partial(self._move_span, scene, work, 1),
            (key.Key_BracketLeft,): partial(self._move_step, scene, -1),
            (key.Key_BracketRight,): partial(self._move_step, scene, 1),
        }
        return {each: action for keys, action in actions.items() for each in keys}

    def _click(self, scene: TimelineScene, point: QPointF, *, adding: bool) -> None:
        rank_row = scene.rank_row_at(point.y())
        if point.x() >= GUTTER and point.y() < RULER:
            begun = [step for step, (begin, _) in scene.index.steps.items() if begin <= scene.time_at(point.x())]
            if begun:
                self.step_chosen.emit(begun[-1])
        elif point.x() >= GUTTER:
            self.pick(scene.item_at(point.x(), point.y()))
        elif rank_row and rank_row.strip.lane:
            scene.folded ^= {rank_row.strip.lane}
            self.rearrange()
            self.verticalScrollBar().setValue(min(scene.scroll, scene.scroll + rank_row.top - scene.scroll_top))
        elif rank_row and (rank_row.strip.on_host or point.x() >= GUTTER - HOST_SWITCH_WIDTH):
            self.host_toggled.emit(rank_row.rank)
        elif rank_row and point.x() < PIN_WIDTH:
            self.pin_toggled.emit(rank_row.rank)
        elif rank_row:
            toggled = adding or scene.selected == (rank_row.rank,)
            self.ranks_chosen.emit(tuple(sorted({*scene.selected} ^ {rank_row.rank})) if toggled else (rank_row.rank,))

    @staticmethod
    def _current_rank(scene: TimelineScene) -> int:
        order = scene.order
        picked = (scene.index.rank_of(scene.picked),) if scene.picked else ()
        in_view = (rank_row.rank for rank_row in scene.rank_rows())
        return next(rank for rank in (*scene.selected, *picked, *in_view, *order) if rank in order)

    def _move_rank(self, scene: TimelineScene, direction: int) -> None:
        order = scene.order
        at = order.index(self._current_rank(scene)) + (direction if scene.selected else 0)
        self.ranks_chosen.emit((order[min(max(at, 0), len(order) - 1)],))

    def _move_span(self, scene: TimelineScene, kinds: tuple[Kind, ...], direction: int) -> None:
        rank = self._current_rank(scene)
        origin: Item | float = scene.begin if direction > 0 else scene.finish
        if scene.picked and scene.picked.kind == Kind.HOST_CALL:
            origin = scene.index.span_of(scene.picked)[0]
        elif scene.picked and rank in scene.marked:
            origin = Item(scene.picked.kind, scene.marked[rank])
        if item := scene.index.neighbour(kinds, rank, origin, direction):
            self.go_to(item)

    def _move_step(self, scene: TimelineScene, direction: int) -> None:
        if steps := list(scene.index.steps):
            at = steps.index(scene.step) + direction if scene.step in steps else 0
            self.step_chosen.emit(steps[min(max(at, 0), len(steps) - 1)])

    def _scrolled(self, value: int) -> None:
        if self.scene:
            self.scene.scroll = value
            self.viewport().update()

    def _slid(self, value: int) -> None:
        if scene := self.scene:
            low, high = scene.index.extent
            begin = low + value * (high - low) / SCROLL_UNITS
            scene.show(begin, begin + scene.length)
            self.viewport().update()
