"""The running application: process-wide settings, the window, and screenshots."""

import argparse
import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from rankscope.assets import resource
from rankscope.errors import InputError
from rankscope.ui import theme
from rankscope.ui.window import PAGES, MainWindow

GIL_SWITCH_INTERVAL_S = 0.0002
COLLECT_EVERY_MS = 500


def prepare(application: QApplication) -> None:
    application.setApplicationName("Rankscope")
    application.setWindowIcon(QIcon(str(resource("icons", "rankscope.svg"))))
    # The GUI thread gives up the GIL at every Qt call, and would wait 5 ms each time for a busy worker.
    sys.setswitchinterval(GIL_SWITCH_INTERVAL_S)
    # A widget that the collector frees on a worker thread crashes Qt, so only the GUI thread collects.
    gc.disable()
    gc.freeze()
    collector = QTimer(application)
    collector.timeout.connect(_collect_garbage)
    collector.start(COLLECT_EVERY_MS)


def _collect_garbage() -> None:
    due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(max(generation for generation, is_due in enumerate(due) if is_due))


def run(application: QApplication, options: argparse.Namespace) -> int:
    prepare(application)
    theme.apply(options.theme or "dark")
    window = MainWindow()
    window.show()
    if options.demo:
        window.loader.open_demo()
    if options.paths:
        window.open_paths(options.paths)
    if options.screenshot:
        try:
            save_screenshots(window, options.screenshot)
        finally:
            window.close()
        return 0
    signal.signal(signal.SIGINT, lambda *_: window.close())
    return application.exec()


def save_screenshots(window: MainWindow, folder: Path) -> None:
    _settle(window)
    for document in window.session.documents:
        if document.problem:
            raise InputError(document.problem)
    folder.mkdir(parents=True, exist_ok=True)
    for key in PAGES:
        window.show_page(key)
        _settle(window)
        if not window.grab().save(str(folder / f"{key}.png")):
            raise OSError(f"{folder / key}.png")


def _settle(window: MainWindow) -> None:
    """Run the event loop until the workers have been idle twice in a row."""
    loop, calm = QEventLoop(), 0
    while calm < 2:
        QTimer.singleShot(60, loop.quit)
        loop.exec()
        calm = calm + 1 if window.session.workers.idle else 0
