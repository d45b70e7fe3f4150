"""What the pages share: the open profiles, the current one, the baseline and the selection."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from rankscope.strategy import Strategy, StrategyManager
from rankscope.ui.state.group_names import GroupNames
from rankscope.ui.state.workers import Workers

if TYPE_CHECKING:
    from rankscope.diagnosis.analysis import Analysis
    from rankscope.profiles.model import Capture, ClusterProfile


@dataclass(frozen=True)
class Selection:
    ranks: tuple[int, ...] = ()
    step: int | None = None  # None: all steps
    group: int | None = None  # position in `profile.groups`


@dataclass(frozen=True)
class Moment:
    """A request for the Timeline: show this row of `profile.ops`, with these ranks pinned."""

    op: int
    pinned: tuple[int, ...] = ()


@dataclass(eq=False)
class Document:
    """One open profile. `analysis` arrives with the votes, and is replaced once the verdict is ready."""

    paths: tuple[Path, ...]
    title: str
    capture: int = 0
    analysis: Analysis | None = None
    problem: str = ""  # why loading or analysis stopped
    selection: Selection = field(default_factory=Selection)
    strategy: Strategy | None = None  # only one that the user entered
    captures: tuple[Capture, ...] = ()  # known even while `capture` is loading or unreadable

    @property
    def profile(self) -> ClusterProfile | None:
        return self.analysis.profile if self.analysis else None

    @property
    def shown_strategy(self) -> Strategy | None:
        """The user's entry, else the strategy that the profile records or suggests."""
        detection = self.analysis.strategy if self.analysis else None
        return self.strategy or (detection.strategy if detection else None)


class Session(QObject):
    changed = Signal()  # the documents, the current one, the baseline, or an analysis
    selection_changed = Signal()
    baseline_chosen = Signal(object)  # by the user; carries the one before
    page_requested = Signal(str, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workers = Workers(self)
        self.strategies = StrategyManager()  # keyed by a document's `paths`; `()` when no profile is open
        self.documents: list[Document] = []
        self.current: Document | None = None
        self.baseline: Document | None = None
        self._group_names = GroupNames(self)

    @property
    def selection(self) -> Selection:
        return self.current.selection if self.current else Selection()

    def profiles(self) -> set[ClusterProfile]:
        """Those that are loaded. A page must let go of any other."""
        return {each.profile for each in (*self.documents, self.current, self.baseline) if each and each.profile}

    def select(self, **changes: Any) -> None:
        if self.current and (selection := replace(self.selection, **changes)) != self.selection:
            self.current.selection = selection
            self.selection_changed.emit()

    def set_current(self, document: Document | None) -> None:
        if document is not self.current:
            self.current = document
            self.changed.emit()

    def set_baseline(self, document: Document | None) -> None:
        former, self.baseline = self.baseline, document
        self.baseline_chosen.emit(former)
        self.changed.emit()

    def set_strategy(self, strategy: Strategy | None) -> None:
        """Enter a strategy for the current document, or go back to the detected one."""
        if self.current and strategy != self.current.strategy:
            self.current.strategy = strategy
            self.changed.emit()

    def go_to(self, page: str, request: object = None) -> None:
        """Show a page (`summary`, `slow_ranks`, `timeline`, `strategy`, …) and hand `request` to its `receive`."""
        self.page_requested.emit(page, request)
