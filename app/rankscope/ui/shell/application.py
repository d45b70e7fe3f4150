"""The running application: process-wide settings, the window, and screenshots."""

import argparse
import gc
import sys
import threading
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from rankscope.allocator import give_back_memory
from rankscope.assets import resource
from rankscope.errors import Cancelled, InputError
from rankscope.i18n import tr
from rankscope.signals import on_stop_signals
from rankscope.ui import language, theme
from rankscope.ui.pages.registry import PAGES
from rankscope.ui.shell.failures import Failures
from rankscope.ui.shell.window import PREPARING_PAUSE_MS, MainWindow
from rankscope.ui.state.workers import LatestJob
from rankscope.workspace.leftovers import clear_leftovers
from rankscope.workspace.opening import prepare_to_read
from rankscope.workspace.settings import SettingsStore

GIL_SWITCH_INTERVAL_S = 0.0002
COLLECT_EVERY_MS = 200


class Collector(QObject):
    """A widget that Python's collector frees on a worker thread crashes Qt, so only the GUI thread collects."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._everything = self._busy = False
        window.session.workers.busy_changed.connect(self._follow_work)
        gc.freeze()  # the libraries' objects never become garbage, and would make every full collection slow
        window.loader.released.connect(self._collect_everything_next)
        timer = QTimer(self)
        timer.timeout.connect(self._collect)
        timer.start(COLLECT_EVERY_MS)

    def _collect_everything_next(self) -> None:
        self._everything = True

    def _follow_work(self, busy: bool) -> None:
        if self._busy and not busy:
            _give_back_memory()
        self._busy = busy

    def _collect(self) -> None:
        due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
        if self._everything:
            self._everything = False
            gc.collect()
            _give_back_memory()
        elif due[0]:
            gc.collect(max(generation for generation, is_due in enumerate(due) if is_due))


def _prepare_reading_when_idle(window: MainWindow) -> None:
    """Whenever no profile is open, the next thing to come is likely one."""
    session = window.session
    job, pause = LatestJob(session.workers, window, quiet=True), QTimer(window, singleShot=True)

    def prepare() -> None:
        if not session.documents and not job.running:
            job.start(prepare_to_read)

    pause.timeout.connect(prepare)
    window.loader.released.connect(lambda: pause.start(PREPARING_PAUSE_MS))
    pause.start(3 * PREPARING_PAUSE_MS)


def _give_back_memory() -> None:
    threading.Thread(target=give_back_memory, name="rankscope-trim", daemon=True).start()


def open_window(
    application: QApplication, store: SettingsStore, theme_name: str | None = None, language_name: str | None = None
) -> MainWindow:
    """Set the process up, and make the window. It is not shown yet."""
    application.setApplicationName("Rankscope")
    application.setDesktopFileName("rankscope")
    application.setWindowIcon(QIcon(str(resource("icons", "rankscope.svg"))))
    # The GUI thread gives up the GIL at every Qt call, and would wait 5 ms each time for a busy worker.
    sys.setswitchinterval(GIL_SWITCH_INTERVAL_S)
    gc.disable()
    language.apply(language_name or store.settings.language)
    theme.apply(theme_name or store.settings.theme)
    window = MainWindow(store)
    Collector(window)
    _prepare_reading_when_idle(window)
    QTimer.singleShot(2 * PREPARING_PAUSE_MS, window, window.prepare_pages)
    return window


def run(application: QApplication, options: argparse.Namespace) -> int:
    attended = options.screenshot is None
    stopped = threading.Event()

    def stop(_number: int) -> None:
        """An exception would be raised inside some slot of Qt's, and be lost there."""
        stopped.set()
        if attended:
            QTimer.singleShot(0, application.closeAllWindows)

    threading.Thread(target=clear_leftovers, name="rankscope-leftovers").start()
    with closing(Failures(dialogs=attended)) as failures, on_stop_signals(stop):
        language.apply(options.language or language.SYSTEM)  # for what is said about the settings file
        window = open_window(application, SettingsStore(read_only=not attended), options.theme, options.language)
        if attended:
            window.restore_geometry()
        window.show()
        if options.demo:
            window.open_demo()
        if options.paths:
            window.open_paths(options.paths)
        if attended:
            return application.exec()
        with closing(window):
            save_screenshots(window, options.screenshot, stopped)
        return 1 if failures.count else 0


def save_screenshots(window: MainWindow, folder: Path, stopped: threading.Event) -> None:
    _settle(window, stopped)
    if (document := window.session.current) and document.problem:
        raise InputError(document.problem)
    folder.mkdir(parents=True, exist_ok=True)
    for key in PAGES:
        window.show_page(key)
        _settle(window, stopped)
        if not window.grab().save(str(folder / f"{key}.png")):
            raise OSError(tr("Cannot write {file}").format(file=folder / f"{key}.png"))


def _settle(window: MainWindow, stopped: threading.Event) -> None:
    """Run the event loop until the workers have been idle twice in a row."""
    loop, calm = QEventLoop(), 0
    while calm < 2:
        QTimer.singleShot(60, loop.quit)
        loop.exec()
        if stopped.is_set():
            raise Cancelled
        calm = calm + 1 if window.session.workers.idle else 0
