"""A call that repeats while its view is on screen."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from rankscope.progress import Progress
from rankscope.ui.state.workers import LatestJob, Workers

Work = Callable[[Progress], Any]


def local_time(stamp: str) -> str:
    """The service's UTC time in this computer's zone; any other text as it is."""
    try:
        return datetime.fromisoformat(stamp).astimezone().strftime("%Y-%m-%d %H:%M:%S")
    except (ValueError, OverflowError, OSError):
        return stamp


class Poll(LatestJob):
    """`prepare` gives the next call, or None when there is nothing to ask. No call starts while one is running."""

    def __init__(self, workers: Workers, view: QWidget, interval_ms: int, prepare: Callable[[], Work | None]) -> None:
        super().__init__(workers, view, quiet=True)
        self._view, self._prepare = view, prepare
        self.timer = QTimer(self, interval=interval_ms)
        self.timer.timeout.connect(self.tick)
        view.installEventFilter(self)

    def tick(self) -> None:
        if not self.running and self._view.isVisible() and (work := self._prepare()) is not None:
            self.start(work)

    def restart(self) -> None:
        """What is asked for has changed, so the answer on its way is of no use."""
        self.cancel()
        self.tick()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.timer.start()
            self.tick()
        elif event.type() == QEvent.Type.Hide:
            self.timer.stop()
        return False
