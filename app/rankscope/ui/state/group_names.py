"""Keeps the names of the current profile's groups in line with the strategy that is shown for it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject

from rankscope.progress import Progress
from rankscope.strategy import Strategy
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob

if TYPE_CHECKING:
    from rankscope.diagnosis.analysis import Analysis


class GroupNames(QObject):
    """An analysis names its groups by the detected strategy. This swaps it for a copy named by the user's entry."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._named_by: WeakKeyDictionary[Analysis, Strategy | None] = WeakKeyDictionary()
        self._job = LatestJob(session.workers, self, quiet=True)
        self._job.done.connect(self._arrived)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        self._job.cancel()
        document = self._session.current
        if document is None or (analysis := document.analysis) is None or analysis.matching is None:
            return
        strategy, detected = document.shown_strategy, analysis.strategy.strategy if analysis.strategy else None
        if strategy == self._named_by.get(analysis, detected):
            return

        def rename(progress: Progress) -> tuple[Analysis, Analysis, Strategy | None]:
            from rankscope.strategy.detection.naming import group_labels

            return analysis, replace(analysis, group_labels=group_labels(analysis.profile, strategy)), strategy

        self._job.start(rename)

    def _arrived(self, result: tuple[Analysis, Analysis, Strategy | None]) -> None:
        before, renamed, strategy = result
        if (document := self._session.current) is not None and document.analysis is before:
            self._named_by[renamed] = strategy
            self._session.set_analysis(document, renamed)
