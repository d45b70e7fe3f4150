"""The main window: Data Manager, tab strip and pages."""

import importlib
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QSplitter, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from rankscope.i18n import mark, tr
from rankscope.ui.data_manager import DataManager
from rankscope.ui.loader import Loader
from rankscope.ui.menus import Menus
from rankscope.ui.pages.page import Page
from rankscope.ui.session import Session
from rankscope.ui.start_page import StartPage
from rankscope.ui.status_bar import StatusBar
from rankscope.ui.widgets.basics import button, label

# Module under `ui.pages` -> tab title and class.
PAGES = {
    "summary": (mark("Summary"), "SummaryPage"),
    "slow_ranks": (mark("Slow Ranks"), "SlowRanksPage"),
    "timeline": (mark("Timeline"), "TimelinePage"),
    "strategy": (mark("Strategy"), "StrategyPage"),
    "communication": (mark("Communication"), "CommunicationPage"),
    "schedulers": (mark("Schedulers"), "SchedulersPage"),
    "jobs": (mark("Jobs"), "JobsPage"),
}
_PAGES_WITHOUT_PROFILE = ("schedulers", "jobs")


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self)
        self.loader = Loader(self.session)
        self._pages: dict[str, Page] = {}
        self.menus = Menus(self, {key: tr(title) for key, (title, _) in PAGES.items()})
        self.status = StatusBar(self.session.workers)
        self.setStatusBar(self.status)
        self.data_manager = DataManager(self.session, self.loader)
        self.data_manager.import_requested.connect(self.menus.open_folder)
        self.start_page = StartPage()
        self.start_page.open_requested.connect(self.menus.open_folder)
        self.start_page.demo_requested.connect(self.loader.open_demo)
        self.tabs = QTabBar()
        self.tabs.setExpanding(False)
        for title, _ in PAGES.values():
            self.tabs.addTab(tr(title))
        self.simulated_badge = label(tr("Simulated data"), "badge")
        self._stack = QStackedWidget()
        self._stack.setObjectName("panel")
        self._stack.addWidget(self.start_page)
        self.splitter = QSplitter()
        self.splitter.addWidget(self.data_manager)
        self.splitter.addWidget(self._workspace())
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setCollapsible(1, False)
        self.splitter.setSizes([250, 1190])
        self.setCentralWidget(self.splitter)
        self.setAcceptDrops(True)
        self.resize(1440, 900)
        self.tabs.currentChanged.connect(self._show_current)
        self.session.changed.connect(self._show_current)
        self.session.page_requested.connect(self.show_page)
        # Built now, so that a drop never waits for it.
        self.page("summary")
        self._show_current()

    def page(self, key: str) -> Page:
        if key not in self._pages:
            module = importlib.import_module(f"rankscope.ui.pages.{key}")
            self._pages[key] = getattr(module, PAGES[key][1])(self.session)
            self._stack.addWidget(self._pages[key])
        return self._pages[key]

    @property
    def current_key(self) -> str:
        return list(PAGES)[self.tabs.currentIndex()]

    def show_page(self, key: str, request: object = None) -> None:
        self.tabs.setCurrentIndex(list(PAGES).index(key))
        if request is not None:
            self.page(key).receive(request)

    def open_paths(self, paths: Sequence[Path]) -> None:
        self.loader.open(paths)
        if self.current_key in _PAGES_WITHOUT_PROFILE:
            self.show_page("summary")

    def toggle_data_manager(self) -> None:
        self.data_manager.setVisible(self.data_manager.isHidden())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]:
            # A move would tell the file manager to delete the originals.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.open_paths(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(page.may_close() for page in self._pages.values()):
            event.ignore()
            return
        for page in self._pages.values():
            page.shutdown()
        self.session.workers.shutdown()
        event.accept()

    def _workspace(self) -> QWidget:
        strip = QFrame()
        strip.setObjectName("strip")
        strip.setFixedHeight(36)
        row = QHBoxLayout(strip)
        row.setContentsMargins(8, 0, 8, 0)
        row.addWidget(self.tabs, 1)
        row.addWidget(self.simulated_badge, 0, Qt.AlignmentFlag.AlignVCenter)
        row.addWidget(button(tr("◐ Theme"), self.menus.toggle_theme, "link"))
        desk = QFrame()
        desk.setObjectName("desk")
        inset = QVBoxLayout(desk)
        inset.setContentsMargins(8, 12, 12, 0)
        inset.addWidget(self._stack)
        workspace = QWidget()
        column = QVBoxLayout(workspace)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(strip)
        column.addWidget(desk, 1)
        return workspace

    def _show_current(self) -> None:
        document = self.session.current
        at_start = document is None and self.current_key == "summary"
        self._stack.setCurrentWidget(self.start_page if at_start else self.page(self.current_key))
        self.setWindowTitle(f"{document.title} – Rankscope" if document else "Rankscope")
        shows_profile = self.current_key not in _PAGES_WITHOUT_PROFILE
        self.simulated_badge.setVisible(
            bool(shows_profile and document and document.profile and document.profile.simulated)
        )
