"""The menu bar and what its entries do."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QMessageBox

from rankscope import __version__
from rankscope.diagnosis.analysis import Analysis
from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.widgets.files import save_as

if TYPE_CHECKING:
    from rankscope.ui.window import MainWindow


class Menus(QObject):
    def __init__(self, window: MainWindow, page_titles: dict[str, str]) -> None:
        super().__init__(window)
        self._window, self._session, self._loader = window, window.session, window.loader
        bar = window.menuBar()
        file = bar.addMenu(tr("&File"))
        self._add(file, tr("&Open Folder…"), self.open_folder, "Ctrl+O")
        self._add(file, tr("Open &Files…"), self.open_files, "Ctrl+Shift+O")
        self._add(file, tr("Open Simulated &Demo"), self._loader.open_demo)
        file.addSeparator()
        self._need_document = [
            self._add(file, tr("&Reload"), self._reload, "F5"),
            self._add(file, tr("Set or Clear &Baseline"), self._toggle_baseline, "Ctrl+B"),
            self._add(file, tr("&Close Profile"), self._close, "Ctrl+W"),
        ]
        file.addSeparator()
        self._need_analysis = [
            self._add(file, tr("&Export Report…"), self._export_report, "Ctrl+E"),
            self._add(file, tr("Export &Votes to Database…"), self._export_votes),
        ]
        file.addSeparator()
        self._add(file, tr("&Quit"), window.close, "Ctrl+Q")
        view = bar.addMenu(tr("&View"))
        for number, (key, title) in enumerate(page_titles.items(), 1):
            self._add(view, title, partial(window.show_page, key), f"Ctrl+{number}")
        view.addSeparator()
        self._add(view, tr("Show or Hide &Data Manager"), window.toggle_data_manager, "Ctrl+0")
        self._add(view, tr("Switch &Theme"), self.toggle_theme, "Ctrl+T")
        analysis = bar.addMenu(tr("&Analysis"))
        self._add(analysis, tr("Reporting &Threshold…"), self._ask_threshold)
        self._add(analysis, tr("&Cancel Running Work"), self._session.workers.cancel_all, "Ctrl+.")
        self._add(bar.addMenu(tr("&Help")), tr("&About Rankscope"), self._about)
        self._session.changed.connect(self._enable)
        self._enable()

    def open_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._window, tr("Open a profile folder")):
            self._window.open_paths([Path(folder)])

    def open_files(self) -> None:
        if files := QFileDialog.getOpenFileNames(self._window, tr("Open files"))[0]:
            self._window.open_paths(list(map(Path, files)))

    def toggle_theme(self) -> None:
        theme.apply("light" if theme.current().name == "dark" else "dark")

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
            save_as(self._window, tr("Export Report"), "rankscope-report.html", partial(export_report, analysis))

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
            self._loader.set_threshold(percent / 100)

    def _about(self) -> None:
        text = tr(
            "Rankscope {version}\n\nWhich rank is slow, why, and what it costs.\nBuilt with Qt for Python (LGPL)."
        )
        QMessageBox.about(self._window, tr("About Rankscope"), text.format(version=__version__))
