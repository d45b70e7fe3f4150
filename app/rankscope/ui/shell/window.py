"""The main window: Data Manager, tab strip and pages."""

import importlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QChildEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QStackedWidget, QTabBar, QVBoxLayout, QWidget
from shiboken6 import isValid

from rankscope.files.scratch import end_lasting_scratch
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.spawned import close_spares
from rankscope.ui import language, theme
from rankscope.ui.pages.page import Page, ProfilePage
from rankscope.ui.pages.registry import PAGES, PROFILE_PAGES
from rankscope.ui.shell.backdrop import Backdrop, GapSplitter
from rankscope.ui.shell.data_manager import DataManager
from rankscope.ui.shell.drops import FileDrops
from rankscope.ui.shell.menus import Menus, WindowActions
from rankscope.ui.shell.start_page import StartPage
from rankscope.ui.shell.status_bar import StatusBar
from rankscope.ui.state.group_names import GroupNames
from rankscope.ui.state.loader import Loader
from rankscope.ui.state.recents import Recents
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import button, label
from rankscope.ui.widgets.files import show_error
from rankscope.workspace.routing import Routes, is_plainly_profile, route
from rankscope.workspace.settings import SettingsStore, WindowLayout

PREPARING_PAUSE_MS, DISPOSING_PAUSE_MS = 200, 100


class MainWindow(QMainWindow):
    def __init__(self, store: SettingsStore | None = None) -> None:
        super().__init__()
        self.store = store or SettingsStore()
        self.session = Session(self)
        self._group_names = GroupNames(self.session)
        self.loader = Loader(self.session, self.store.settings.threshold)
        self.recents = Recents(self.session, self.loader, self.store)
        self._pages: dict[str, Page] = {}
        self._predecessors: dict[str, Page] = {}  # in the language before, with entries that no page has taken over yet
        self._backdrop = Backdrop()
        self.setCentralWidget(self._backdrop)
        theme.dress(self.menuBar())
        self._data_manager_width = self.store.settings.layout.data_manager_width
        self._drops = FileDrops(self)
        # Queued, so that the file manager is not kept waiting.
        self._drops.dropped.connect(self.open_paths, Qt.ConnectionType.QueuedConnection)
        self.setAcceptDrops(True)
        self.installEventFilter(self._drops)
        self.resize(1440, 900)
        self._build("summary", self.store.settings.layout.data_manager_shown)
        self.session.changed.connect(self._show_current)
        self.session.page_requested.connect(self.show_page)
        self.session.run_requested.connect(self.loader.open_run)
        self.session.run_requested.connect(self._show_a_profile_page)
        self.loader.not_cached.connect(self._tell_error)
        self.start_page.notice.set_text(self.store.problem)
        self.status.tell(self.store.problem)

    def restore_geometry(self) -> None:
        saved = QByteArray.fromBase64(self.store.settings.layout.geometry.encode(errors="replace"))
        if not self.restoreGeometry(saved):
            self.resize(self.size().boundedTo(self.screen().availableSize() * 0.92))

    def page(self, key: str) -> Page:
        if key not in self._pages:
            module = importlib.import_module(f"rankscope.ui.pages.{key}")
            self._pages[key] = getattr(module, PAGES[key].class_name)(self.session)
            self._stack.addWidget(self._pages[key])
            if previous := self._predecessors.pop(key, None):
                self._pages[key].take_over(previous)
                self._dispose([previous])
        return self._pages[key]

    def prepare_pages(self) -> None:
        """Build the pages one by one for as long as the start page is idle, so that later clicks are quick."""
        waiting = [key for key in PAGES if key not in self._pages and key != "jobs"]
        if waiting and self.start_page.isVisible():
            self.page(waiting[0]).ensurePolished()
            QTimer.singleShot(PREPARING_PAUSE_MS, self, self.prepare_pages)
        elif self.start_page.isVisible():  # building Jobs would restore the user's drafts, so it only gets a head start
            LatestJob(self.session.workers, self, quiet=True).start(_import_what_jobs_needs)

    @property
    def current_key(self) -> str:
        return list(PAGES)[self.tabs.currentIndex()]

    def show_page(self, key: str, request: object = None) -> None:
        self.tabs.setCurrentIndex(list(PAGES).index(key))
        if request is not None:
            self.page(key).receive(request)

    def turn_page(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % len(PAGES))

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Each file goes to its own page. Folders, archives and profiler files together are one profile."""
        if all(map(is_plainly_profile, paths)):
            self._deliver(Routes(list(paths)))
            return
        job = LatestJob(self.session.workers, self)
        job.done.connect(self._deliver)
        job.failed.connect(lambda error: show_error(self, tr("Open files"), str(error)))
        for ending in (job.done, job.failed, job.cancelled):
            ending.connect(job.deleteLater)
        job.start(partial(route, list(paths)))

    def open_demo(self) -> None:
        self.loader.open_demo()
        self._show_a_profile_page()

    def toggle_data_manager(self) -> None:
        self._note_data_manager_width()
        self.data_manager.setVisible(self.data_manager.isHidden())

    def focus_next_pane(self) -> None:
        """From the Data Manager to the tabs to the page, and round again."""
        page = self._stack.currentWidget()
        focused = self.focusWidget()
        if focused is self.tabs and page and (first := _first_control(page)):
            first.setFocus(Qt.FocusReason.TabFocusReason)
        elif focused and (self.data_manager.isHidden() or self.data_manager.isAncestorOf(focused)):
            self.tabs.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.data_manager.tree.setFocus(Qt.FocusReason.TabFocusReason)

    def set_theme(self, name: str) -> None:
        self.store.set(theme=name)
        theme.apply(name)

    def set_threshold(self, threshold: float) -> None:
        self.store.set(threshold=threshold)
        self.loader.set_threshold(threshold)

    def set_language(self, choice: str) -> None:
        """The widgets are made again around the same session, so profiles and selections stay."""
        changes = language.resolve(choice) != language.current()
        if changes and not all(page.may_close() for page in self._pages.values()):
            return
        self.store.set(language=choice)
        if not changes:
            return
        previous, self._pages = self._pages, {}
        for page in previous.values():
            page.shutdown()
            self.session.workers.abandon(page)
        self._note_data_manager_width()
        key, shown = self.current_key, not self.data_manager.isHidden()
        retired = [*(page for page in previous.values() if not page.holds_entries), self.start_page, self.data_manager]
        self.splitter.hide()
        self.menus.retire()
        for page in previous.values():
            if isinstance(page, ProfilePage):
                page.retire()
        self._predecessors |= {key: page for key, page in previous.items() if page.holds_entries}
        language.apply(choice)
        with self.session.batch():
            self.loader.retranslate()
            self._build(key, shown)
        self._dispose(retired)
        self.tabs.setFocus()

    def childEvent(self, event: QChildEvent) -> None:
        if event.polished() and isinstance(child := event.child(), QWidget) and child.isWindow():
            theme.dress(child)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.windowHandle().installEventFilter(self._drops)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(page.may_close() for page in self._pages.values()):
            event.ignore()
            return
        self._note_data_manager_width()
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.store.set(layout=WindowLayout(geometry, self._data_manager_width, not self.data_manager.isHidden()))
        for page in self._pages.values():
            page.shutdown()
        self.session.workers.shutdown()
        close_spares()
        self.store.flush()
        end_lasting_scratch()
        event.accept()

    def _dispose(self, widgets: list[QWidget]) -> None:
        """One at a time, since thousands of widgets take long to delete."""

        def next_one() -> None:
            if widgets:
                if isValid(widgets[0]):
                    widgets[0].deleteLater()
                self._dispose(widgets[1:])
                return
            for splitter in self._backdrop.findChildren(GapSplitter):
                if splitter is not self.splitter and not any(map(splitter.isAncestorOf, self._predecessors.values())):
                    splitter.deleteLater()

        QTimer.singleShot(DISPOSING_PAUSE_MS, self, next_one)

    def _tell_error(self, error: Exception) -> None:
        self.status.tell(str(error))

    def _build(self, key: str, data_manager_shown: bool) -> None:
        self.status = StatusBar(self.session.workers)
        self.setStatusBar(self.status)
        self.menus = Menus(self, self._menu_actions(), self.session, self.loader, self.recents, self.store)
        self.data_manager = DataManager(self.session, self.loader)
        self.data_manager.import_requested.connect(self.menus.open_folder)
        self.start_page = StartPage(self.recents)
        self.start_page.open_requested.connect(self.menus.open_folder)
        self.start_page.files_requested.connect(self.menus.open_files)
        self.start_page.demo_requested.connect(self.open_demo)
        self.start_page.recent_requested.connect(self.open_paths)
        self.tabs = QTabBar()
        self.tabs.setAccessibleName(tr("Pages"))
        self.tabs.setExpanding(False)
        for entry in PAGES.values():
            self.tabs.addTab(tr(entry.title))
        self.tabs.setCurrentIndex(list(PAGES).index(key))
        self.tabs.currentChanged.connect(self._show_current)
        self.simulated_badge = label(tr("Simulated data"), "badge")
        self._stack = QStackedWidget()
        self._stack.setAutoFillBackground(True)
        self._stack.addWidget(self.start_page)
        self.splitter = GapSplitter()
        self.splitter.addWidget(self.data_manager)
        self.splitter.addWidget(self._workspace())
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setChildrenCollapsible(False)
        self.splitter.setSizes([self._data_manager_width, 1])
        self.data_manager.setVisible(data_manager_shown)
        for pane in (self.status, self.data_manager, self.start_page):
            theme.dress(pane)
        self._backdrop.column.addWidget(self.splitter)
        if self.session.current is None:  # built now, so that a drop never waits for it
            self.page("summary")
        self._show_current()
        self.start_page.open_button.setFocus()

    def _menu_actions(self) -> WindowActions:
        return WindowActions(
            open_paths=self.open_paths,
            open_demo=self.open_demo,
            show_page=self.show_page,
            turn_page=self.turn_page,
            focus_next_pane=self.focus_next_pane,
            toggle_data_manager=self.toggle_data_manager,
            set_theme=self.set_theme,
            set_language=self.set_language,
            set_threshold=self.set_threshold,
            show_status=self.status.tell,
        )

    def _workspace(self) -> QWidget:
        strip = QFrame()
        strip.setObjectName("strip")
        theme.dress(strip)
        strip.setFixedHeight(36)
        row = QHBoxLayout(strip)
        row.setContentsMargins(8, 0, 8, 0)
        row.setSpacing(4)
        row.addWidget(self.tabs, 1)
        row.addWidget(self.simulated_badge, 0, Qt.AlignmentFlag.AlignVCenter)
        other = next(name for name in language.NAMES if name != language.current())
        self.language_button = button(language.NAMES[other], partial(self.set_language, other), "link")
        row.addWidget(button(tr("◐ Theme"), self.menus.toggle_theme, "link"))
        row.addWidget(self.language_button)
        desk = QWidget()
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

    def _note_data_manager_width(self) -> None:
        if self.data_manager.isVisible():
            self._data_manager_width = self.data_manager.width()

    def _deliver(self, routes: Routes) -> None:
        profile, pages = routes.profile, routes.pages
        if self.current_key not in PROFILE_PAGES and not profile:
            # The page that it was dropped on can best say what is wrong with it.
            pages = [*((self.current_key, path) for path in routes.unknown), *pages]
        elif profile or not pages:
            profile = [*profile, *routes.unknown]
        elif routes.unknown:
            names = ", ".join(path.name for path in routes.unknown[:5])
            self.status.tell(tr("Not recognised, and so not opened: {files}").format(files=names))
        for home, path in pages:
            key = self.current_key if self.page(self.current_key).wants(path) else home
            self.show_page(key)
            self.page(key).open_file(path)
        if profile:
            self.loader.open(profile)
            self._show_a_profile_page()

    def _show_a_profile_page(self) -> None:
        if self.current_key not in PROFILE_PAGES and not self.page(self.current_key).shows_loading:
            self.show_page("summary")

    def _show_current(self) -> None:
        document = self.session.current
        at_start = document is None and self.current_key == "summary"
        self._stack.setCurrentWidget(self.start_page if at_start else self.page(self.current_key))
        # `[*]` in a title is Qt's mark for unsaved changes, unless it is doubled.
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')} – Rankscope" if document else "Rankscope")
        shows_profile = self.current_key in PROFILE_PAGES
        self.simulated_badge.setVisible(
            bool(shows_profile and document and document.profile and document.profile.simulated)
        )


def _import_what_jobs_needs(progress: Progress) -> None:
    for name in progress.each(("formats.changing", "checks.validation", "service.submitting", "service.account")):
        importlib.import_module(f"rankscope.jobs.{name}")


def _first_control(page: QWidget) -> QWidget | None:
    widget = page.nextInFocusChain()
    while widget is not None and widget is not page:
        takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        if takes_tab and page.isAncestorOf(widget) and widget.isVisible() and widget.isEnabled():
            return widget
        widget = widget.nextInFocusChain()
    return None
