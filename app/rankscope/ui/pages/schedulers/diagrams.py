"""The diagrams of one scheduler side by side, redrawn from its events while they are on screen."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QWidget

from rankscope.i18n import tr
from rankscope.scheduling.events import EventLog
from rankscope.scheduling.monitor.boards import STATES, Board, Feed
from rankscope.scheduling.monitor.wording import STATE_NAMES
from rankscope.ui.pages.schedulers.canvas import STATE_SIGNS
from rankscope.ui.pages.schedulers.pool_view import PoolView
from rankscope.ui.pages.schedulers.timelines import LanesChart, OccupancyChart
from rankscope.ui.pages.schedulers.wave_view import WaveView
from rankscope.ui.widgets.basics import label

FRAME_MS, HURRY_MS = 25, 16
REST_SHARE, LONGEST_REST_MS = 0.5, 250
WHOLE_RUN = 5_000_000  # events; more than the largest plan has
BoardAtTime = tuple[Board, float]  # what to draw, and the time on its clock


def live(board: Board, caught_up: bool) -> BoardAtTime:
    """A real scheduler's clock runs on between events, but stops with its last one."""
    return board, perf_counter() if board.active and caught_up else board.latest


class Diagrams(QWidget):
    """Every frame asks `source` what to show. The scheduler is never asked, so it never waits for a diagram."""

    def __init__(self, *, waves: bool = True, always_pool: bool = True) -> None:
        """Unless `always_pool`, a run that leases no slots gives the pool's half to its waves."""
        super().__init__()
        self._always_pool = always_pool
        self.board = Board()
        self.source: Callable[[], BoardAtTime] = self._last_frame
        self.pool, self.occupancy = PoolView(), OccupancyChart()
        self.waves = WaveView() if waves else None
        self.lanes = LanesChart() if waves else None
        self._views: list[PoolView | OccupancyChart | WaveView | LanesChart] = [self.pool, self.occupancy]
        if self.waves is not None and self.lanes is not None:
            self._views += [self.waves, self.lanes]
        self.pool_status, self.wave_status = label(role="muted"), label(role="muted")
        self._drawn: tuple[Board, int, float] = (self.board, -1, 0.0)
        grid = self._grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(20)
        self._pool_heading = _heading(tr("Instance pool"), self.pool_status)
        grid.addWidget(self._pool_heading, 0, 0)
        grid.addWidget(self.pool, 1, 0)
        if self.waves is not None and self.lanes is not None:
            grid.addWidget(_heading(tr("Waves"), self.wave_status), 0, 1)
            grid.addWidget(self.waves, 1, 1)
            grid.addWidget(self.occupancy, 2, 0)
            grid.addWidget(self.lanes, 2, 1)
            grid.setRowStretch(2, 2)
        else:
            grid.addWidget(self.occupancy, 0, 1, 2, 1)
        grid.setRowStretch(1, 3)
        for column in (0, 1):
            grid.setColumnStretch(column, 1)
        for view in self._views:
            view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._draw_frame)
        self._frame_began = self._took_ms = 0.0
        self._left_out: QWidget | None = None

    def follow(self, log: EventLog) -> None:
        feed = Feed(log, Board)
        self.source = lambda: live(feed.pump(), feed.caught_up)
        self.refresh()

    def refresh(self, *, hurried: bool = False) -> None:
        """When `hurried`, only one of the two time charts is redrawn: they cost the most and change little a frame."""
        board, now = self.source()
        unchanged = self._drawn == (board, board.changes, now)
        if unchanged and self._left_out is None:
            return
        if hurried and self.lanes is not None and board is self.board and not unchanged:
            self._left_out = self.occupancy if self._left_out is self.lanes else self.lanes
        else:
            self._left_out = None
        self.board, self._drawn = board, (board, board.changes, now)
        for view in self._views:
            if view is not self._left_out:
                view.show_board(board, now)
        if self.lanes is not None:  # a preview has no time to show, and the room is better spent on what follows
            has_pool = self._always_pool or bool(board.card_of)
            self.lanes.setVisible(board.began is not None)
            self.occupancy.setVisible(board.began is not None and has_pool)
            for part in (self._pool_heading, self.pool):
                part.setVisible(has_pool)
            self._grid.setColumnStretch(0, int(has_pool))
            self._grid.setRowStretch(2, 0 if board.began is None else 2)
        slots = tr("{busy:,} of {slots:,} slots busy").format(busy=len(board.holders), slots=len(board.card_of))
        self.pool_status.setText(slots if board.card_of else "")
        counts = ((sign, STATES[state], board.counts[state]) for state, sign in STATE_SIGNS.items())
        self.wave_status.setText("   ".join(f"{sign} {tr(STATE_NAMES[state])} {n:,}" for sign, state, n in counts if n))

    def showEvent(self, event: QShowEvent) -> None:
        self._draw_frame()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _draw_frame(self) -> None:
        self._frame_began = perf_counter()
        QTimer.singleShot(0, self, self._rest)  # it comes after the painting
        self.refresh(hurried=self._took_ms > HURRY_MS)

    def _rest(self) -> None:
        """Drawing holds the GIL, so after a slow frame wait longer, to let the scheduler's threads run."""
        if self.isVisible():
            took_ms = self._took_ms = (perf_counter() - self._frame_began) * 1000
            self._timer.start(round(max(FRAME_MS - took_ms, min(REST_SHARE * took_ms, LONGEST_REST_MS))))

    def _last_frame(self) -> BoardAtTime:
        return self.board, self.board.latest


def _heading(title: str, status: QWidget) -> QWidget:
    status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    heading = QWidget()
    row = QHBoxLayout(heading)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(12)
    row.addWidget(label(title, "strong"))
    row.addWidget(status, 1)
    return heading
