"""Ties the chart and the tabs to the session's rank and step."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QScrollArea, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from rankscope.diagnosis.views.memory.growth import MemoryGrowth, memory_growth
from rankscope.diagnosis.views.memory.holders import alive_at
from rankscope.diagnosis.views.memory.notes import (
    MemoryConcern,
    MemoryNote,
    memory_caveats,
    memory_notes,
    peak_sentence,
)
from rankscope.diagnosis.views.memory.peaks import RankPeaks, peaks_by_rank, peaks_by_stage
from rankscope.diagnosis.views.memory.study import RankMemory, study_memory
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, capture_hint
from rankscope.profiles.model import ClusterProfile
from rankscope.reports.memory_tables import (
    alive_sentence,
    components_table,
    growth_sentence,
    ranks_table,
    stages_table,
    steps_table,
)
from rankscope.strategy import Strategy
from rankscope.ui.pages.memory.levels import LevelsChart
from rankscope.ui.pages.memory.panels import HoldersPanel, MemoryPanel, PeaksPanel
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.state.session import Document, Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import EmptyState, Notice, button, clear_layout, fill_combo, flow, label
from rankscope.ui.widgets.filters import StepFilter

_PRESSING = (MemoryConcern.OUT_OF_MEMORY, MemoryConcern.LEAK, MemoryConcern.NEARLY_FULL, MemoryConcern.UNEVEN_RANKS)


class _PeaksShown(NamedTuple):
    profile: ClusterProfile
    step: int | None
    strategy: Strategy | None


class _RankAsked(NamedTuple):
    profile: ClusterProfile
    rank: int
    step: int | None


class MemoryPage(ProfilePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.memory: RankMemory | None = None
        self._peaks, self._growth = RankPeaks.of(), MemoryGrowth.of()
        self._shown: _PeaksShown | None = None
        self._asked: _RankAsked | None = None
        self.rank, self.step = QComboBox(maxVisibleItems=20), StepFilter(session)
        self.headline, self.caveats = label(role="strong"), label(role="muted", wrap=True)
        self.notes, self._notes = list[Notice](), QVBoxLayout()
        self.remarks, self.chart, self.waiting = Notice(tone="warning"), LevelsChart(), EmptyState()
        self.alive, self.kept = HoldersPanel("memory-alive"), HoldersPanel("memory-never-freed")
        self.by_rank, self.by_stage = (
            PeaksPanel("memory-ranks", tr("Rank")),
            PeaksPanel("memory-stages", tr("PP stage")),
        )
        self.by_step, self.components = MemoryPanel("memory-steps"), MemoryPanel("memory-components")
        self.to_peak = button(tr("Back to the Peak"), self._show_peak, "link")
        self._again = button(tr("Try Again"), self._read, "link")
        self.tabs, self._above = QTabWidget(), QStackedWidget()
        self.set_content(self._content())
        self._job = LatestJob(session.workers, self)
        self._job.done.connect(self._show_memory)
        self._job.failed.connect(self._fail)
        self._job.cancelled.connect(self._stopped)
        self.rank.currentIndexChanged.connect(self._rank_picked)
        self.by_rank.rank_chosen.connect(self._select)
        self.by_stage.rank_chosen.connect(self._select)
        self.chart.moment_chosen.connect(self._moment_picked)

    def _content(self) -> QWidget:
        for panel, title in (
            (self.alive, tr("What Holds It")),
            (self.by_rank, tr("Peaks by Rank")),
            (self.by_stage, tr("Peaks by Stage")),
            (self.by_step, tr("Peaks by Step")),
            (self.kept, tr("Growth")),
            (self.components, tr("Components")),
        ):
            self.tabs.addTab(panel, title)
        self.alive.heading.addWidget(self.to_peak)
        self.by_rank.sentence.setText(tr("Unused is what a pool reserved beyond its peak: cache and fragmentation."))
        self.by_stage.sentence.setText(tr("The most that any rank of each pipeline stage held."))
        self.by_step.sentence.setText(tr("The framework's pool of this rank."))
        self.components.sentence.setText(tr("This rank's peaks. Click a name above the chart to draw its curve."))
        waiting = self.waiting.layout()
        assert isinstance(waiting, QVBoxLayout)
        waiting.insertWidget(waiting.count() - 1, self._again)
        self._above.addWidget(self.waiting)
        self._above.addWidget(self.chart)
        top, content = QVBoxLayout(), QWidget()
        top.setContentsMargins(20, 10, 20, 4)
        top.setSpacing(6)
        top.addWidget(flow((tr("Rank"), self.rank), (tr("Step"), self.step), self.headline))
        top.addLayout(self._notes)
        for widget in (self.remarks, self.caveats):
            top.addWidget(widget)
        top.addWidget(self._above, 1)
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top, 1)
        column.addWidget(self.tabs, 1)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(content)
        return area

    def forget(self) -> None:
        self._shown = self._asked = None
        self._job.cancel()
        self._wait("")

    def present(self, document: Document) -> None:
        assert document.analysis is not None
        profile, selection = document.analysis.profile, document.selection
        if not len(profile.memory_peaks):
            self.forget()
            if profile.partial and not document.analysis.verdict:
                self.explain(tr("The memory is not read yet"), document.problem or tr("The analysis is running."))
            else:
                self.explain(tr("This profile has no memory records"), capture_hint(profile, Recordable.MEMORY))
            return
        self.step.show_steps(profile.steps)
        if (shown := _PeaksShown(profile, selection.step, document.shown_strategy)) != self._shown:
            self._show_peaks(shown)
        rank = self._rank_among(selection.ranks) if len(self._peaks) or selection.ranks else profile.ranks[0]
        blocked = self.rank.blockSignals(True)
        self.rank.setCurrentIndex(self.rank.findData(rank))
        self.rank.blockSignals(blocked)
        self.by_rank.bars.mark([rank])
        self.by_stage.bars.mark(self._peaks.of_rank(rank).stage.tolist())
        if (asked := _RankAsked(profile, rank, selection.step)) != self._asked:
            self._asked = asked
            self._read()

    def _rank_among(self, selected: tuple[int, ...]) -> int:
        """The fullest of the selected ranks, or of them all."""
        peaks = dict(zip(self._peaks.rank.tolist(), self._peaks.allocated.tolist(), strict=True))
        return max(selected or peaks, key=lambda rank: peaks.get(rank, -1))

    def _show_peaks(self, shown: _PeaksShown) -> None:
        profile, self._shown = shown.profile, shown
        peaks = self._peaks = peaks_by_rank(*shown)
        self._growth, stages = memory_growth(profile), peaks_by_stage(peaks)
        fill_combo(self.rank, [(str(rank), rank) for rank in profile.ranks])
        self.headline.setText(peak_sentence(peaks) if len(peaks) else "")
        self.caveats.setText(" ".join(memory_caveats(profile)))
        self.caveats.setVisible(bool(self.caveats.text()))
        clear_layout(self._notes)
        self.notes = [self._notice(note) for note in memory_notes(profile, peaks, self._growth)]
        self.by_rank.set_peaks(ranks_table(peaks, self._growth), peaks.rank, peaks.allocated, peaks.reserved)
        self.by_stage.set_peaks(stages_table(stages), stages.rank, stages.allocated, stages.reserved)
        self.tabs.setTabVisible(self.tabs.indexOf(self.by_stage), bool(len(stages)))

    def _notice(self, note: MemoryNote) -> Notice:
        notice = Notice(f"{note.headline} {note.advice}", "warning" if note.concern in _PRESSING else "info")
        row = notice.layout()
        assert isinstance(row, QHBoxLayout)
        title = tr("Show Rank {rank}").format(rank=note.ranks[0])
        row.addWidget(button(title, partial(self._follow, note), "link"))
        self._notes.addWidget(notice)
        return notice

    def _follow(self, note: MemoryNote) -> None:
        panels = {
            MemoryConcern.LEAK: self.kept,
            MemoryConcern.UNEVEN_STAGES: self.by_stage,
            MemoryConcern.FRAGMENTATION: self.by_rank,
        }
        self.tabs.setCurrentWidget(panels.get(note.concern, self.alive))
        self._select(note.ranks[0])

    def _rank_picked(self) -> None:
        self._select(self.rank.currentData())

    def _select(self, rank: int) -> None:
        self.session.select(ranks=(rank,))

    def _read(self) -> None:
        if self._asked is not None:
            self._wait(tr("Reading the memory of rank {rank}…").format(rank=self._asked.rank))
            self._job.start(partial(study_memory, *self._asked))

    def _wait(self, title: str, hint: str = "", *, retry: bool = False) -> None:
        """Nothing of another rank stays in sight."""
        self.memory = None
        self.waiting.set_text(title, hint)
        self._again.setVisible(retry)
        self._above.setCurrentWidget(self.waiting)
        self.chart.set_memory(None)
        self.remarks.set_text("")
        self.to_peak.hide()
        for holders in (self.alive, self.kept):
            holders.set_holders(None)
        for panel in (self.by_step, self.components):
            panel.table.set_frame({})

    def _fail(self, error: Exception) -> None:
        self._wait(tr("The memory records could not be read"), str(error), retry=True)

    def _stopped(self) -> None:
        self._wait(tr("Reading the memory was cancelled"), retry=True)

    def _show_memory(self, memory: RankMemory | None) -> None:
        assert self._asked is not None
        profile, rank, _ = self._asked
        if memory is None:
            self._explain_absence(profile, rank)
            return
        self.memory = memory
        self._above.setCurrentWidget(self.chart)
        self.chart.set_memory(memory)
        self.remarks.set_text("\n".join(memory.remarks))
        self.kept.set_holders(memory.kept, growth_sentence(self._growth.of_rank(rank), memory.kept), memory.origin)
        self.by_step.table.set_frame(steps_table(profile, rank), 1)
        self.components.table.set_frame(components_table(memory.records), 1)
        self._show_peak()

    def _explain_absence(self, profile: ClusterProfile, rank: int) -> None:
        if len(self._peaks.of_rank(rank)):
            hint = tr("{path} has been moved or changed since it was opened.")
            self._fail(OSError(hint.format(path=profile.rank_info[rank].path)))
        elif len(profile.memory_peaks.of_rank(rank)):
            self._wait(tr("Rank {rank} allocated nothing in this step").format(rank=rank))
        else:
            hint = capture_hint(profile, Recordable.MEMORY, [rank])
            self._wait(tr("Rank {rank} has no memory records").format(rank=rank), hint)

    def _moment_picked(self, moment: int) -> None:
        self.tabs.setCurrentWidget(self.alive)
        self._show_moment(moment)

    def _show_peak(self) -> None:
        if self.memory is not None:
            self._show_moment(self.memory.peak_time)

    def _show_moment(self, moment: int) -> None:
        if (memory := self.memory) is not None:
            at_peak = moment == memory.peak_time
            holders = memory.at_peak if at_peak else alive_at(memory.records, moment)
            self.chart.mark(moment)
            self.to_peak.setVisible(not at_peak)
            self.alive.set_holders(holders, alive_sentence(memory, moment, holders), memory.origin)
