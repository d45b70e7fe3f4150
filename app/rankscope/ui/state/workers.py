"""Slow work off the GUI thread, with progress, cancellation, and the newest request winning."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from rankscope.errors import Cancelled, InputError
from rankscope.progress import Progress

Result = TypeVar("Result")

REPORT_INTERVAL_S = 0.04
TURN_S, BETWEEN_TURNS_MS = 0.02, 4
PULSE_MS = 5
YIELD_FROM_S, YIELD_UNTIL_S = 0.015, 0.3  # after the last pulse
log = logging.getLogger(__name__)


def after_drawing(
    work: Callable[[Progress], Result], pause_ms: int = 30, drawing: Callable[[], bool] = bool
) -> Callable[[Progress], Result]:
    """The same work, held back until the GUI thread has drawn what is pending, which it would slow severalfold.

    `drawing` tells whether more is to be drawn in later turns.
    """
    drawn = threading.Event()

    def pause() -> None:
        if drawing():
            QTimer.singleShot(BETWEEN_TURNS_MS, pause)
        else:  # given `drawn.set` itself, PySide would edit its table of connections on whichever thread frees `drawn`
            QTimer.singleShot(pause_ms, lambda: drawn.set())

    QTimer.singleShot(0, pause)  # once the current event is over: laying out and painting come after it

    def held(progress: Progress) -> Result:
        while not drawn.wait(0.01):
            progress.check()
        return work(progress)

    return held


class _YieldingProgress(Progress):
    """Pauses its work while the GUI thread is busy. That needs the interpreter for each call to and from Qt, and
    beside workers it draws several times slower.
    """

    def __init__(self, listener: Callable[[str, int, int], None], last_pulse: Callable[[], float]) -> None:
        super().__init__(listener)
        self._last_pulse = last_pulse

    def check(self) -> None:
        while YIELD_FROM_S < time.monotonic() - self._last_pulse() < YIELD_UNTIL_S:
            if self.stop.wait(PULSE_MS / 1000):
                break
        super().check()


class _RunningJob(NamedTuple):
    thread: threading.Thread
    job: "LatestJob"
    work: object  # held so that the GUI thread frees it: anything of Qt's that it holds may die only there


class Workers(QObject):
    """Every running job of one window. The status bar shows their progress, and its Cancel stops them."""

    progressed = Signal(str, int, int)
    busy_changed = Signal(bool)
    _reported = Signal()
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._running: dict[Progress, _RunningJob] = {}
        self._turns: WeakSet[Turns] = WeakSet()
        self._closed = False
        self._reports: deque[tuple[Progress, str, int, int]] = deque(maxlen=1)
        # A report that came too soon after another may name a stage that then runs for a minute.
        self._catch_up = QTimer(self, singleShot=True, interval=round(2000 * REPORT_INTERVAL_S))
        self._catch_up.timeout.connect(self._show)
        self._last_pulse = 0.0  # when the event loop was last seen to turn
        self._pulse = QTimer(self, interval=PULSE_MS)
        self._pulse.timeout.connect(self._note_pulse)
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        """Whether anything that the status bar shows is running."""
        return any(not run.job.quiet for run in self._running.values())

    @property
    def idle(self) -> bool:
        return not self._running and not self.drawing()

    def drawing(self) -> bool:
        return any(isValid(each) and each.running for each in self._turns)

    def cancel_all(self) -> None:
        for _, job, _ in list(self._running.values()):
            if not job.quiet and isValid(job):
                job.cancel()

    def abandon(self, owner: QObject) -> None:
        """Stop the jobs of a widget that is about to be deleted, without a word to it."""
        owned = set(owner.findChildren(LatestJob))
        for progress, (_, job, _) in self._running.items():
            if job in owned:
                progress.cancel()

    def shutdown(self) -> None:
        """Stop everything and wait for it, so that no thread outlives the window."""
        self._closed = True
        for progress in self._running:
            progress.cancel()
        for run in self._running.values():
            run.thread.join()
        self._running.clear()

    def _start(self, job: "LatestJob", work: Callable[[Progress], Any]) -> Progress:
        last_report = 0.0

        def report(text: str, done: int, total: int) -> None:
            nonlocal last_report
            if job.quiet:
                return
            self._reports.append((progress, text, done, total))
            if time.monotonic() - last_report > REPORT_INTERVAL_S or 0 < done == total:
                last_report = time.monotonic()
                self._reported.emit()

        def run() -> None:
            try:
                self._ended.emit(progress, work(progress), None)
            except Exception as error:
                self._ended.emit(progress, None, error)

        progress = _YieldingProgress(report, lambda: self._last_pulse)
        if not self._closed:
            thread = threading.Thread(target=run, name="rankscope-worker", daemon=True)
            self._running[progress] = _RunningJob(thread, job, work)
            self._note_pulse()
            self._pulse.start()
            thread.start()
            self.busy_changed.emit(self.busy)
        return progress

    def _note_pulse(self) -> None:
        self._last_pulse = time.monotonic()
        if not self._running:
            self._pulse.stop()

    def _show(self) -> None:
        if self._reports:
            progress, *report = self._reports.pop()
            if progress in self._running and not progress.stop.is_set():
                self.progressed.emit(*report)
            self._catch_up.start()

    def _deliver(self, progress: Progress, result: object, error: Exception | None) -> None:
        if progress not in self._running:
            return
        run = self._running.pop(progress)
        run.thread.join()
        if not progress.stop.is_set() and isValid(run.job):
            run.job._finish(result, error)
        self.busy_changed.emit(self.busy)


class LatestJob(QObject):
    """One kind of background work. Starting it again cancels the run before, whose result is dropped."""

    done = Signal(object)
    failed = Signal(object)  # the exception
    cancelled = Signal()

    def __init__(self, workers: Workers, parent: QObject | None = None, *, quiet: bool = False) -> None:
        """A quiet job stays out of the status bar and out of reach of its Cancel."""
        super().__init__(parent)
        self.quiet = quiet
        self._workers = workers
        self._progress: Progress | None = None

    @property
    def running(self) -> bool:
        return self._progress is not None

    def start(self, work: Callable[[Progress], Any]) -> None:
        """Run `work` on a thread. It takes plain values, never touches a widget, and reports as it goes."""
        if self._progress is not None:
            self._progress.cancel()
        self._progress = self._workers._start(self, work)

    def cancel(self) -> None:
        if self._progress is not None:
            self._progress.cancel()
            self._progress = None
            self.cancelled.emit()

    def _finish(self, result: object, error: Exception | None) -> None:
        self._progress = None
        if error is None:
            self.done.emit(result)
        elif isinstance(error, Cancelled):
            self.cancelled.emit()
        else:
            if not isinstance(error, InputError | OSError):
                log.error("Background work failed", exc_info=error)
            self.failed.emit(error)


class Turns(QObject):
    """Work that only the GUI thread can do, spread over turns of its event loop so that input and painting go on."""

    def __init__(self, workers: Workers, parent: QObject, pause_ms: int = BETWEEN_TURNS_MS) -> None:
        super().__init__(parent)
        workers._turns.add(self)
        self._steps: deque[Callable[[], object]] = deque()
        self._next = QTimer(self, singleShot=True, interval=pause_ms)
        self._next.timeout.connect(self._take_turn)

    @property
    def running(self) -> bool:
        return bool(self._steps)

    def start(self, *steps: Callable[[], object]) -> None:
        """They replace any that are left, and begin in the next turn."""
        self._steps = deque(steps)
        self._next.start()

    def cancel(self) -> None:
        self._steps.clear()

    def _take_turn(self) -> None:
        ends = time.perf_counter() + TURN_S
        try:
            while self._steps and time.perf_counter() < ends:
                steps = self._steps
                steps.popleft()()
                if steps is not self._steps:  # the step started others
                    break
        finally:
            if self._steps:
                self._next.start()
