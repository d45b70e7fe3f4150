"""The menu bar and what its entries do."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMainWindow, QMenu, QMessageBox

from rankscope import __version__
from rankscope.diagnosis.analysis import Analysis
from rankscope.i18n import tr
from rankscope.ui import language, theme
from rankscope.ui.pages.registry import PAGES
from rankscope.ui.shell.failures import open_log_folder
from rankscope.ui.shell.shortcuts import ShortcutsDialog
from rankscope.ui.state.loader import Loader, title_of
from rankscope.ui.state.recents import Recents, place_of
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.files import save_as
from rankscope.workspace.opening import is_demo
from rankscope.workspace.settings import SettingsStore


class WindowActions(NamedTuple):
    """What the menus can ask of their window."""

    open_paths: Callable[[Sequence[Path]], None]
    open_demo: Callable[[], None]
    show_page: Callable[[str], None]
    turn_page: Callable[[int], None]
    focus_next_pane: Callable[[], None]
    toggle_data_manager: Callable[[], None]
    set_theme: Callable[[str], None]
    set_language: Callable[[str], None]
    set_threshold: Callable[[float], None]
    show_status: Callable[[str], None]


class Menus(QObject):
    def __init__(
        self,
        window: QMainWindow,
        actions: WindowActions,
        session: Session,
        loader: Loader,
        recents: Recents,
        store: SettingsStore,
    ) -> None:
        super().__init__(window)
        self._window, self._actions = window, actions
        self._session, self._loader, self._recents, self._store = session, loader, recents, store
        self._clearing = LatestJob(self._session.workers, self)
        self._clearing.done.connect(self._cleared)
        self._menus = [
            window.menuBar().addMenu(title) for title in (tr("&File"), tr("&View"), tr("&Analysis"), tr("&Help"))
        ]
        file, view, analysis, help_menu = self._menus
        self._fill_file(file)
        self._fill_view(view)
        self._add(analysis, tr("Reporting &Threshold…"), self._ask_threshold)
        self._cancel = self._add(analysis, tr("&Cancel"), self._session.workers.cancel_all, "Ctrl+.")
        analysis.addSeparator()
        self._add(analysis, tr("C&lear Cache"), self._clear_cache)
        self._add(help_menu, tr("&Keyboard Shortcuts"), self._show_shortcuts, "F1")
        self._add(help_menu, tr("Open &Log Folder"), open_log_folder)
        self._add(help_menu, tr("&About Rankscope"), self._about)
        self._session.changed.connect(self._enable)
        self._session.workers.busy_changed.connect(self._enable)
        self._enable()

    def retire(self) -> None:
        """Leave the menu bar to a successor."""
        self._window.menuBar().clear()
        for menu in self._menus:  # or their shortcuts would be ambiguous until they are gone
            for action in menu.actions():
                action.setShortcut(QKeySequence())
        for each in (*self._menus, self):
            each.deleteLater()

    def _fill_file(self, menu: QMenu) -> None:
        self._add(menu, tr("&Open Folder…"), self.open_folder, "Ctrl+O")
        self._add(menu, tr("Open &Files…"), self.open_files, "Ctrl+Shift+O")
        self._recent = menu.addMenu(tr("Open Recen&t"))
        self._recent.aboutToShow.connect(self._fill_recent)
        self._add(menu, tr("Open Simulated &Demo"), self._actions.open_demo)
        menu.addSeparator()
        self._need_document = [
            self._add(menu, tr("&Reload"), self._reload, "F5"),
            self._add(menu, tr("Use as &Baseline"), self._toggle_baseline, "Ctrl+B"),
            self._add(menu, tr("&Close Profile"), self._close, "Ctrl+W"),
        ]
        self._baseline = self._need_document[1]
        self._baseline.setCheckable(True)
        menu.addSeparator()
        self._need_analysis = [
            self._add(menu, tr("&Export Report…"), self._export_report, "Ctrl+E"),
            self._add(menu, tr("Export &Votes to Database…"), self._export_votes),
        ]
        menu.addSeparator()
        self._add(menu, tr("&Quit"), self._window.close, "Ctrl+Q")

    def _fill_view(self, menu: QMenu) -> None:
        actions = self._actions
        for number, (key, page) in enumerate(PAGES.items(), 1):
            self._add(menu, tr(page.title), partial(actions.show_page, key), f"Ctrl+{number}")
        menu.addSeparator()
        self._add(menu, tr("&Next Page"), partial(actions.turn_page, 1), "Ctrl+PgDown")
        self._add(menu, tr("&Previous Page"), partial(actions.turn_page, -1), "Ctrl+PgUp")
        self._add(menu, tr("&Focus Next Pane"), actions.focus_next_pane, "F6")
        menu.addSeparator()
        self._add(menu, tr("Show or Hide &Data Manager"), actions.toggle_data_manager, "Ctrl+0")
        self._add(menu, tr("Switch &Theme"), self.toggle_theme, "Ctrl+T")
        languages = menu.addMenu(tr("&Language"))
        languages.aboutToShow.connect(self._tick_language)
        self._languages = {
            choice: self._add(languages, name, partial(actions.set_language, choice))
            for choice, name in {language.SYSTEM: tr("Same as the System"), **language.NAMES}.items()
        }

    def _tick_language(self) -> None:
        for choice, entry in self._languages.items():
            entry.setCheckable(True)
            entry.setChecked(choice == self._store.settings.language)

    def _fill_recent(self) -> None:
        self._recent.clear()
        listed = self._recents.listed()
        for number, paths in enumerate(listed, 1):
            name = f"{title_of(paths)}  –  {place_of(paths)}"
            name = self._recent.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 560).replace("&", "&&")
            self._add(self._recent, f"&{number % 10}  {name}", partial(self._actions.open_paths, paths))
        self._recent.addSeparator()
        self._add(self._recent, tr("&Clear the List"), self._recents.clear).setEnabled(bool(listed))

    def open_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._window, tr("Open a profile folder"), self._last_place()):
            self._actions.open_paths([Path(folder)])

    def open_files(self) -> None:
        if files := QFileDialog.getOpenFileNames(self._window, tr("Open files"), self._last_place())[0]:
            self._actions.open_paths(list(map(Path, files)))

    def toggle_theme(self) -> None:
        self._actions.set_theme("light" if theme.current().name == "dark" else "dark")

    def _last_place(self) -> str:
        return next((str(paths[0].parent) for paths in self._recents.listed() if not is_demo(paths)), "")

    @staticmethod
    def _add(menu: QMenu, text: str, action: Callable[[], object], shortcut: str = "") -> QAction:
        entry = menu.addAction(text)
        entry.setShortcut(QKeySequence(shortcut))
        entry.triggered.connect(lambda: action())
        return entry

    @property
    def _analysis(self) -> Analysis | None:
        return self._session.current.analysis if self._session.current else None

    def _enable(self) -> None:
        for action in self._need_document:
            action.setEnabled(self._session.current is not None)
        for action in self._need_analysis:
            action.setEnabled(self._analysis is not None)
        self._baseline.setChecked(self._session.current is not None and self._session.current is self._session.baseline)
        self._cancel.setEnabled(self._session.workers.busy)

    def _reload(self) -> None:
        if self._session.current:
            self._loader.reload(self._session.current)

    def _close(self) -> None:
        if self._session.current:
            self._loader.close(self._session.current)

    def _toggle_baseline(self) -> None:
        self._session.set_baseline(None if self._session.baseline is self._session.current else self._session.current)

    def _export_report(self) -> None:
        from rankscope.reports.html_report import export_report

        if analysis := self._analysis:
            other = self._session.baseline.analysis if self._session.baseline else None
            baseline = other if other is not analysis and other and other.verdict and analysis.verdict else None
            write = partial(export_report, analysis, baseline=baseline)
            save_as(self._window, tr("Export Report"), "rankscope-report.html", write)

    def _export_votes(self) -> None:
        from rankscope.reports.vote_db import export_votes

        if analysis := self._analysis:
            save_as(self._window, tr("Export Votes"), "slow_rank.db", partial(export_votes, analysis))

    def _ask_threshold(self) -> None:
        question = tr("Report findings that cost at least this percentage of step time:")
        percent, accepted = QInputDialog.getDouble(
            self._window, tr("Reporting Threshold"), question, 100 * self._loader.threshold, 0.1, 99, 1
        )
        if accepted:
            self._actions.set_threshold(percent / 100)

    def _clear_cache(self) -> None:
        trim = self._loader.trimming(0)
        self._clearing.start(lambda _: trim())

    def _cleared(self, freed: int) -> None:
        self._actions.show_status(tr("The cache is cleared: {size:,.1f} MB freed.").format(size=freed / 1e6))

    def _show_shortcuts(self) -> None:
        ShortcutsDialog(self._window, [action for menu in self._menus for action in menu.actions()]).open()

    def _about(self) -> None:
        text = tr(
            "Rankscope {version}\n\nWhich rank is slow, why, and what it costs.\nBuilt with Qt for Python (LGPL)."
        )
        QMessageBox.about(self._window, tr("About Rankscope"), text.format(version=__version__))
