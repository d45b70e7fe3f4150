"""The diagrams of one scheduler side by side, redrawn from its events while they are on screen."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QWidget

from rankscope.i18n import tr
from rankscope.scheduling.boards import STATES, Board, Feed
from rankscope.scheduling.events import EventLog
from rankscope.scheduling.wording import STATE_NAMES
from rankscope.ui.pages.schedulers.canvas import STATE_SIGNS
from rankscope.ui.pages.schedulers.pool_view import PoolView
from rankscope.ui.pages.schedulers.timelines import LanesChart, OccupancyChart
from rankscope.ui.pages.schedulers.wave_view import WaveView
from rankscope.ui.widgets.basics import label

FRAME_MS = 25
WHOLE_RUN = 5_000_000  # events; more than the largest plan has
Frame = tuple[Board, float]  # what to draw, and the time on its clock


def live(board: Board, caught_up: bool) -> Frame:
    """A real scheduler's clock runs on between events, but stops with its last one."""
    return board, perf_counter() if board.active and caught_up else board.latest


class Diagrams(QWidget):
    """Every frame asks `source` what to show. The scheduler is never asked, so it never waits for a diagram."""

    def __init__(self, *, waves: bool = True) -> None:
        super().__init__()
        self.board = Board()
        self.source: Callable[[], Frame] = self._last_frame
        self.pool, self.occupancy = PoolView(), OccupancyChart()
        self.waves = WaveView() if waves else None
        self.lanes = LanesChart() if waves else None
        self.pool_status, self.wave_status = label(role="muted"), label(role="muted")
        self._drawn: tuple[Board, int, float] = (self.board, -1, 0.0)
        grid = self._grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(20)
        grid.addLayout(_heading(tr("Instance pool"), self.pool_status), 0, 0)
        grid.addWidget(self.pool, 1, 0)
        if self.waves is not None and self.lanes is not None:
            grid.addLayout(_heading(tr("Waves"), self.wave_status), 0, 1)
            grid.addWidget(self.waves, 1, 1)
            grid.addWidget(self.occupancy, 2, 0)
            grid.addWidget(self.lanes, 2, 1)
            grid.setRowStretch(2, 2)
        else:
            grid.addWidget(self.occupancy, 0, 1, 2, 1)
        grid.setRowStretch(1, 3)
        for column in (0, 1):
            grid.setColumnStretch(column, 1)
        for view in filter(None, (self.pool, self.occupancy, self.waves, self.lanes)):
            view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.refresh)

    def follow(self, log: EventLog) -> None:
        feed = Feed(log, Board)
        self.source = lambda: live(feed.pump(), feed.caught_up)
        self.refresh()

    def refresh(self) -> None:
        board, now = self.source()
        if self._drawn == (board, board.changes, now):
            return
        self.board, self._drawn = board, (board, board.changes, now)
        for view in filter(None, (self.pool, self.occupancy, self.waves, self.lanes)):
            view.show_board(board, now)
        if self.lanes is not None:  # a preview has no time to show, and the room is better spent on what follows
            for chart in (self.occupancy, self.lanes):
                chart.setVisible(board.began is not None)
            self._grid.setRowStretch(2, 0 if board.began is None else 2)
        slots = tr("{busy:,} of {slots:,} slots busy").format(busy=len(board.holders), slots=len(board.card_of))
        self.pool_status.setText(slots if board.card_of else "")
        counts = zip(STATE_SIGNS, STATES, board.counts, strict=True)
        self.wave_status.setText("   ".join(f"{sign} {tr(STATE_NAMES[state])} {n:,}" for sign, state, n in counts if n))

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _last_frame(self) -> Frame:
        return self.board, self.board.latest


def _heading(title: str, status: QWidget) -> QHBoxLayout:
    status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    row = QHBoxLayout()
    row.setSpacing(12)
    row.addWidget(label(title, "strong"))
    row.addWidget(status, 1)
    return row
