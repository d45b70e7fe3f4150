"""The window's state: the open profiles, their analyses, the current one, the baseline and the selection.

Everything here is read-only from outside. Call a method of `Session`, which makes the change and announces it:

    session.select(ranks=(3,))  # emits `selection_changed`; `session.selection.ranks` is now (3,)
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from rankscope.strategy import Strategy
from rankscope.ui.state.workers import Workers

if TYPE_CHECKING:
    from rankscope.diagnosis.analysis import Analysis
    from rankscope.jobs.runs import JobRun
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


@dataclass(frozen=True, eq=False)
class Document:
    """One open profile. `analysis` arrives with the votes, and is replaced once the verdict is ready.

    It is the same object for as long as the profile is open. Only `Session` changes its fields.
    """

    paths: tuple[Path, ...]
    title: str
    capture: int = 0
    analysis: Analysis | None = None
    problem: str = ""  # why loading or analysis stopped
    selection: Selection = field(default_factory=Selection)
    strategy: Strategy | None = None  # only one that the user entered
    captures: tuple[Capture, ...] = ()  # known even while `capture` is loading or unreadable
    job_run: JobRun | None = None  # the AIHC job that wrote it

    @property
    def profile(self) -> ClusterProfile | None:
        return self.analysis.profile if self.analysis else None

    @property
    def shown_strategy(self) -> Strategy | None:
        """The user's entry, else the strategy that the profile records or suggests."""
        detection = self.analysis.strategy if self.analysis else None
        return self.strategy or (detection.strategy if detection else None)


class Session(QObject):
    changed = Signal()  # the documents, the current one, the baseline, a strategy, or an analysis
    selection_changed = Signal()
    baseline_chosen = Signal(object)  # by the user; carries the one before
    page_requested = Signal(str, object)
    run_requested = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workers = Workers(self)
        self._documents: tuple[Document, ...] = ()
        self._current: Document | None = None
        self._baseline: Document | None = None
        self._planned_strategy: Strategy | None = None
        self._open_batches, self._change_pending = 0, False

    @property
    def workers(self) -> Workers:
        return self._workers

    @property
    def documents(self) -> tuple[Document, ...]:
        return self._documents

    @property
    def current(self) -> Document | None:
        return self._current

    @property
    def baseline(self) -> Document | None:
        return self._baseline

    @property
    def selection(self) -> Selection:
        return self._current.selection if self._current else Selection()

    @property
    def planned_strategy(self) -> Strategy | None:
        """The layout that the user is planning, which belongs to no profile."""
        return self._planned_strategy

    def profiles(self) -> set[ClusterProfile]:
        """Those that are loaded. A page must let go of any other."""
        return {each.profile for each in (*self._documents, self._current, self._baseline) if each and each.profile}

    # What pages and menus ask for.

    def select(self, **changes: Any) -> None:
        """Change these fields of the current document's `Selection`."""
        if self._current and (selection := replace(self.selection, **changes)) != self.selection:
            _assign(self._current, selection=selection)
            self.selection_changed.emit()

    def set_current(self, document: Document | None) -> None:
        if document is not self._current:
            self._current = document
            self._announce()

    def set_baseline(self, document: Document | None) -> None:
        """The user's choice."""
        former, self._baseline = self._baseline, document
        self.baseline_chosen.emit(former)
        self._announce()

    def set_strategy(self, strategy: Strategy | None) -> None:
        """Enter a strategy for the current document, or go back to the detected one."""
        if self._current and strategy != self._current.strategy:
            self._update(self._current, strategy=strategy)

    def set_planned_strategy(self, strategy: Strategy) -> None:
        if strategy != self._planned_strategy:
            self._planned_strategy = strategy
            self._announce()

    def go_to(self, page: str, request: object = None) -> None:
        """Show a page (a key of `pages.registry.PAGES`) and hand `request` to its `receive`."""
        self.page_requested.emit(page, request)

    def open_run(self, run: JobRun, baseline: JobRun | None = None) -> None:
        """Open a job's profile, compared with that of another job if one is given."""
        self.run_requested.emit(run, baseline)

    # What the loader and the list of recent profiles ask for.

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Several changes with one `changed` at the end, so that no page draws a state in between."""
        self._open_batches += 1
        try:
            yield
        finally:
            self._open_batches -= 1
            if self._change_pending:
                self._announce()

    def add(self, document: Document) -> None:
        self._documents += (document,)
        self._announce()

    def remove(self, document: Document) -> None:
        """Its analysis is dropped too, so that a leftover reference to the document keeps no profile in memory."""
        self._documents = tuple(each for each in self._documents if each is not document)
        if self._baseline is document:
            self._baseline = None
        if self._current is document:
            self._current = self._documents[-1] if self._documents else None
        self._update(document, analysis=None)

    def reset(self, document: Document, capture: int) -> None:
        """Empty a document, whose `capture` is about to be read."""
        self._update(document, capture=capture, analysis=None, selection=Selection())

    def set_analysis(self, document: Document, analysis: Analysis) -> None:
        """The selection stays, unless the files changed between two readings and it names what is gone."""
        outdated = document.profile not in (None, analysis.profile) and not _fits(document.selection, analysis.profile)
        self._update(document, analysis=analysis, selection=Selection() if outdated else document.selection)

    def set_captures(self, document: Document, captures: tuple[Capture, ...]) -> None:
        self._update(document, captures=captures)

    def set_job_run(self, document: Document, run: JobRun) -> None:
        """It takes the job's name: Megatron calls every job's folder `torch_profile`."""
        self._update(document, job_run=run, title=run.job.name or document.title)

    def set_problem(self, document: Document, problem: str) -> None:
        self._update(document, problem=problem)

    def set_title(self, document: Document, title: str) -> None:
        if document.job_run is None:
            self._update(document, title=title)

    def restore_strategy(self, document: Document, strategy: Strategy) -> None:
        """One that the user entered when the profile was last open."""
        self._update(document, strategy=strategy)

    def restore_baseline(self, document: Document | None) -> None:
        """One that was remembered with the current profile. It is no new choice, so `baseline_chosen` stays silent."""
        if document is not self._baseline:
            self._baseline = document
            self._announce()

    def _update(self, document: Document, **values: object) -> None:
        _assign(document, **values)
        self._announce()

    def _announce(self) -> None:
        self._change_pending = self._open_batches > 0
        if not self._change_pending:
            self.changed.emit()


def _assign(document: Document, **values: object) -> None:
    for name, value in values.items():
        object.__setattr__(document, name, value)


def _fits(selection: Selection, profile: ClusterProfile) -> bool:
    return (
        profile.rank_info.keys() >= set(selection.ranks)
        and (selection.step is None or selection.step in profile.steps)
        and (selection.group is None or selection.group < len(profile.groups))
    )
