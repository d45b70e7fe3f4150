"""The wave diagram: a row for each wave, with its tasks by state. Only the rows in view are drawn."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from rankscope.i18n import tr
from rankscope.scheduling.monitor.boards import DONE, FAILED, PENDING, SKIPPED, STATES, Board
from rankscope.ui import theme
from rankscope.ui.pages.schedulers.canvas import CENTRE, STATE_COLOURS, STATE_SIGNS, WHITE, DiagramCanvas, write

NUMBER_WIDTH, TITLE_WIDTH, SHORTEST_WAVE, PADDING = 96, 156, 34, 5
MOST_NAMED_TASKS = 24  # in a wave; beyond it, tasks are small squares
SQUARE = 12
_COLOURS = {state: QColor(colour) for state, colour in STATE_COLOURS.items()}
_MOVES = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}


def _paint_box(painter: QPainter, place: QRect, state: int, colours: theme.Theme) -> None:
    if state == PENDING:
        painter.setPen(QColor(colours.border_strong))
        painter.drawRect(place.adjusted(0, 0, -1, -1))
    else:
        painter.fillRect(place, _COLOURS[state])


@cache
def _tiles(colours: theme.Theme, side: int) -> np.ndarray:
    """The pixels of a task's square in each state, then a blank one."""
    image = QImage(side, side * (len(STATES) + 1), QImage.Format.Format_RGB32)
    image.fill(QColor(colours.window))
    with QPainter(image) as painter:
        painter.scale(side / SQUARE, side / SQUARE)
        font = painter.font()
        font.setPixelSize(SQUARE - 2)
        painter.setFont(font)
        for state, sign in STATE_SIGNS.items():
            place = QRect(0, state * SQUARE, SQUARE - 2, SQUARE - 2)
            _paint_box(painter, place, state, colours)
            if state not in (PENDING, DONE):
                painter.setPen(WHITE)
                painter.drawText(place, CENTRE, sign)
    return np.frombuffer(image.constBits(), np.uint32).reshape(-1, side, side).copy()


class WaveView(DiagramCanvas):
    task_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Waves"), "waves.png")
        self._tops = [0]  # of each wave, then the bottom of the last
        self._cell, self._across = (1, 1), 1
        self._laid_out: tuple[object, ...] = ()
        self._followed = self._chosen = 0
        self.verticalScrollBar().setSingleStep(SHORTEST_WAVE)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    @property
    def _label_width(self) -> int:
        """The waves of several runs go by their runs' titles, and not by number."""
        return NUMBER_WIDTH if self.board.run_count == 1 else TITLE_WIDTH

    def show_board(self, board: Board, now: float) -> None:
        if board is not self.board:
            self._followed = self._chosen = 0
            self.verticalScrollBar().setValue(0)
        super().show_board(board, now)
        self._lay_out()
        if board.latest_started != self._followed and not self.underMouse():
            self._followed = board.latest_started
            self._reveal(self._followed)

    def place_of(self, task: int) -> QRect:
        wave = self.board.wave_of[task]
        return self._place(wave, bisect_right(self.board.waves[wave].tasks, task) - 1)

    def text_at(self, point: QPointF) -> str:
        wave, task = self._at(point.toPoint())
        if wave is None:
            return ""
        about_wave = self.board.describe_wave(wave)
        return about_wave if task is None else f"{self.board.describe_task(task, self.now)}\n\n{about_wave}"

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (task := self._at(event.position().toPoint())[1]) is not None:
            self._choose(task)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _MOVES or not self.board.tasks:
            return super().keyPressEvent(event)
        down, right = _MOVES[Qt.Key(event.key())]
        wave = min(max(0, self.board.wave_of[self._chosen] + down), len(self.board.waves) - 1)
        task = self.board.waves[wave].tasks[0] if down else self._chosen + right
        self._choose(min(max(0, task), len(self.board.tasks) - 1))
        self._reveal(self._chosen)
        self.show_text_at(self.place_of(self._chosen).center())

    def draw(self, painter: QPainter) -> None:
        self._lay_out()
        colours, area = theme.current(), self.viewport().rect()
        painter.fillRect(area, QColor(colours.panel))
        if not self.board.waves:
            return write(painter, area, tr("No tasks yet"), colours.muted, CENTRE)
        scrolled = self.verticalScrollBar().value()
        first, last = (bisect_right(self._tops, y) for y in (scrolled, scrolled + area.height()))
        for wave in range(first - 1, min(last, len(self.board.waves))):
            self._paint_label(painter, wave, colours)
            self._paint_tasks(painter, wave, colours)
        if self.hasFocus():
            painter.setPen(QColor(colours.text))
            painter.drawRect(self.place_of(self._chosen).adjusted(-1, -1, 0, 0))

    def _paint_label(self, painter: QPainter, index: int, colours: theme.Theme) -> None:
        wave, scrolled = self.board.waves[index], self.verticalScrollBar().value()
        top, bottom = self._tops[index] - scrolled, self._tops[index + 1] - scrolled - 2
        painter.fillRect(QRect(0, top, self.viewport().width(), bottom - top), QColor(colours.window))
        top = min(max(top, 0), bottom - SHORTEST_WAVE + 2)  # a tall wave keeps its label in view
        title = tr("Wave {number}").format(number=wave.number) if self.board.run_count == 1 else wave.title
        ended = f"{wave.counts[DONE] + wave.counts[SKIPPED]:,}/{len(wave.tasks):,}"
        serial = "" if wave.opener.parallel else tr("serial")
        failed = f"{STATE_SIGNS[FAILED]} {wave.counts[FAILED]:,}" if wave.counts[FAILED] else ""
        write(painter, QRect(6, top + 2, self._label_width - 10, 15), title, colours.body)
        write(painter, QRect(6, top + 16, self._label_width - 10, 15), f"{ended}  {failed or serial}", colours.muted)

    def _paint_tasks(self, painter: QPainter, index: int, colours: theme.Theme) -> None:
        if self.board.widest_wave > MOST_NAMED_TASKS:
            return self._paint_squares(painter, index, colours)
        for task, place in self._visible_tasks(index):
            state = self.board.states[task]
            _paint_box(painter, place, state, colours)
            ink = colours.body if state == PENDING else WHITE
            write(painter, QRect(place.x() + 2, place.y(), 14, place.height()), STATE_SIGNS[state], ink, CENTRE)
            write(painter, place.adjusted(17, 0, -2, 0), self.board.tasks[task].label, ink)

    def _paint_squares(self, painter: QPainter, index: int, colours: theme.Theme) -> None:
        """Thousands can be in view, so they are put together as one image from a tile for each state."""
        rows, across = self._visible_rows(index), self._across
        tasks = self.board.waves[index].tasks[rows.start * across : rows.stop * across]
        if not tasks:
            return
        states = np.full(-(-len(tasks) // across) * across, len(STATES))
        states[: len(tasks)] = np.array(self.board.states)[tasks]
        tiles = _tiles(colours, round(SQUARE * self.devicePixelRatioF()))
        pixels = np.ascontiguousarray(tiles[states.reshape(-1, across)].swapaxes(1, 2))
        down, side = pixels.shape[:2]
        image = QImage(pixels.data, across * side, down * side, QImage.Format.Format_RGB32)
        corner = self._place(index, rows.start * across).topLeft()
        painter.drawImage(QRect(corner.x(), corner.y(), across * SQUARE, down * SQUARE), image)

    def _visible_rows(self, index: int) -> range:
        top, height = self._tops[index] + PADDING - self.verticalScrollBar().value(), self._cell[1]
        return range(max(0, -top // height), max(0, (self.viewport().height() - top) // height + 1))

    def _visible_tasks(self, index: int) -> Iterator[tuple[int, QRect]]:
        tasks, (width, height) = self.board.waves[index].tasks, self._cell
        left, top = self._label_width, self._tops[index] + PADDING - self.verticalScrollBar().value()
        for row in self._visible_rows(index):
            for column, task in enumerate(tasks[row * self._across : (row + 1) * self._across]):
                yield task, QRect(left + column * width, top + row * height, width - 2, height - 2)

    def _place(self, wave: int, position: int) -> QRect:
        (width, height), (row, column) = self._cell, divmod(position, self._across)
        top = self._tops[wave] + PADDING - self.verticalScrollBar().value()
        return QRect(self._label_width + column * width, top + row * height, width - 2, height - 2)

    def _at(self, point: QPoint) -> tuple[int | None, int | None]:
        wave = bisect_right(self._tops, point.y() + self.verticalScrollBar().value()) - 1
        if not 0 <= wave < len(self._tops) - 1:
            return None, None
        return wave, next((task for task, place in self._visible_tasks(wave) if place.contains(point)), None)

    def _choose(self, task: int) -> None:
        self._chosen = task
        self.task_chosen.emit(task)
        self.redraw()

    def _reveal(self, task: int) -> None:
        place, height, bar = self.place_of(task), self.viewport().height(), self.verticalScrollBar()
        if place.top() < 0 or place.bottom() > height:
            bar.setValue(bar.value() + place.top() - height // 2)

    def _lay_out(self) -> None:
        board, room = self.board, self.viewport().width() - self._label_width - 2
        named = board.widest_wave <= MOST_NAMED_TASKS
        self._across = max(
            1,
            min(board.widest_wave, room // max(84, 24 + 6 * min(board.longest_label, 24))) if named else room // SQUARE,
        )
        self._cell = (min(280, room // self._across), 24) if named else (SQUARE, SQUARE)
        key = (board, self._across, self._cell[1], len(board.tasks), self.viewport().height())
        if key == self._laid_out:
            return
        # While one run is being submitted, only its last wave grows.
        kept = max(1, len(self._tops) - 1) if key[:3] == self._laid_out[:3] and board.run_count == 1 else 1
        self._laid_out = key
        del self._tops[kept:]
        for wave in board.waves[kept - 1 :]:
            rows = -(-len(wave.tasks) // self._across)
            self._tops.append(self._tops[-1] + max(SHORTEST_WAVE, rows * self._cell[1] + 2 * PADDING))
        self.verticalScrollBar().setRange(0, max(0, self._tops[-1] - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
