"""The real main window, used as a person would."""

import runpy
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from rankscope.ui import language
from rankscope.ui.shell.window import MainWindow
from rankscope.workspace import archives
from tests.workspace import clusters

PATIENCE_MS = 120_000
ROOT = Path(__file__).parents[2]


def translation_tool():
    return runpy.run_path(str(ROOT / "packaging" / "translations.py"))


@pytest.fixture(scope="module")
def slow(tmp_path_factory):
    return clusters.write(tmp_path_factory.mktemp("profiles") / "慢 run #1 100%?")


@pytest.fixture(scope="module")
def healthy(tmp_path_factory):
    return clusters.write(tmp_path_factory.mktemp("profiles") / "healthy", clusters.HEALTHY)


@pytest.fixture
def start(qtbot):
    """Each call starts the application afresh, having closed the window before."""
    windows = []

    def start():
        for window in windows:
            window.close()
        windows.append(window := MainWindow())
        window.restore_geometry()
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow, timeout=PATIENCE_MS)
        return window

    yield start
    for window in windows:
        window.close()
        window.deleteLater()
    language.apply("en")


@pytest.fixture
def window(start):
    return start()


@pytest.fixture
def gate(monkeypatch):
    """While it is clear, reading a profile waits, as on a slow disk."""
    gate, load = threading.Event(), archives.load_unpacked

    def held(paths, *, progress, **options):
        progress.report("Reading ranks", 3, 8)
        while not gate.wait(0.01):
            progress.check()
        return load(paths, progress=progress, **options)

    monkeypatch.setattr(archives, "load_unpacked", held)
    return gate


def drop(window, *paths, on=None):
    """As the windowing system delivers it, over the widget `on`. Gives the event."""
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path) if isinstance(path, Path) else QUrl(path) for path in paths])
    place = on.mapTo(window, on.rect().center()) if on else QPoint(400, 300)
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    drag = (QPointF(place), actions, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    QApplication.sendEvent(window.windowHandle(), QDragEnterEvent(*drag))
    QApplication.sendEvent(window.windowHandle(), event := QDropEvent(*drag))
    QApplication.processEvents()
    return event


def settle(qtbot, window):
    qtbot.waitUntil(lambda: window.session.workers.idle, timeout=PATIENCE_MS)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def opened(qtbot, window, *paths):
    drop(window, *paths)
    settle(qtbot, window)
    return window.session.current


def press(qtbot, window, keys):
    qtbot.keySequence(QApplication.focusWidget() or window, keys)


def verdict(window):
    return window.page("summary").verdict.text()
