"""One finding in depth: what fixing it regains, who waited, which operators differ, and the idle gaps."""

import numpy as np
from PySide6.QtWidgets import QComboBox, QStackedLayout, QVBoxLayout, QWidget

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import Finding
from rankscope.diagnosis.verdict.remedies import trust_text
from rankscope.diagnosis.verdict.wording import cause_title, cost_text
from rankscope.diagnosis.views.details import IdleGap, OperatorRow, compare_operators, longest_gaps
from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.reports import colours
from rankscope.reports.finding_tables import gap_table, operator_table, victim_table
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.bars import BarChart, Series
from rankscope.ui.widgets.basics import EmptyState, Notice, Section, clear_layout, fill_combo, flow, label, scrolling
from rankscope.ui.widgets.finding_card import FindingCard
from rankscope.ui.widgets.table import DataTable


class _Table(Section):
    """A table that gives way to a note when it has no rows."""

    def __init__(self, title: str, export_name: str) -> None:
        self.note, self.table = Notice(), DataTable(export_name, 6)
        super().__init__(title, self.note, self.table)

    def fill(self, columns: dict[str, list[object]], when_empty: str) -> None:
        self.table.set_frame(columns)
        self.table.setVisible(self.table.rows.rowCount() > 0)
        self.note.set_text("" if self.table.rows.rowCount() else when_empty)


class FindingsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._analysis: Analysis | None = None
        self._job = LatestJob(session.workers, self, quiet=True)
        self._job.done.connect(self._show_details)
        self._job.failed.connect(self._show_failure)
        self.finding, self.rank = QComboBox(), QComboBox()
        self.finding.currentIndexChanged.connect(self._show_finding)
        self.rank.currentIndexChanged.connect(self._look_closer)
        head = QWidget()
        top = QVBoxLayout(head)
        top.setContentsMargins(20, 12, 20, 14)
        top.addWidget(flow((tr("Finding"), self.finding), (tr("Rank in detail"), self.rank)))
        self._card = QVBoxLayout()
        top.addLayout(self._card)
        self.checks = label(role="muted", wrap=True)
        top.addWidget(self.checks)
        self.gain = label(wrap=True)
        self.steps = BarChart(tr("Step"), tr("Step time (ms)"), 170, stacked=False)
        self.victims = _Table(tr("Who Waited for Whom"), "waiting")
        self.operators = _Table(tr("Operators Against Its Peers"), "operators")
        self.gaps = _Table(tr("Longest Idle Gaps"), "idle-gaps")
        self.empty = EmptyState()
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.empty)
        fixed = Section(tr("Step Time Now and Once Fixed"), self.gain, self.steps)
        self._stack.addWidget(scrolling(head, fixed, self.victims, self.operators, self.gaps))

    def show_analysis(self, analysis: Analysis) -> None:
        if analysis is self._analysis:
            return
        self._analysis, verdict = analysis, analysis.verdict
        findings = verdict.findings if verdict else ()
        self._stack.setCurrentIndex(1 if findings else 0)
        self.checks.setText(trust_text(verdict) if verdict else "")
        if verdict is None:
            self.empty.set_text(tr("No verdict yet"), tr("The votes are ready in the second view."))
        else:
            self.empty.set_text(verdict.headline, self.checks.text())
        titles = [f"{cost_text(each)}  {cause_title(each.cause)}: {ranks_text(each.ranks, 3)}" for each in findings]
        fill_combo(self.finding, [(title, at) for at, title in enumerate(titles)])
        self._show_finding()

    def choose(self, finding: Finding) -> None:
        if self._analysis and self._analysis.verdict and finding in self._analysis.verdict.findings:
            self.finding.setCurrentIndex(self._analysis.verdict.findings.index(finding))

    def forget(self) -> None:
        self._analysis = None
        self._job.cancel()
        clear_layout(self._card)

    @property
    def _current(self) -> Finding | None:
        verdict = self._analysis.verdict if self._analysis else None
        return verdict.findings[self.finding.currentIndex()] if verdict and verdict.findings else None

    def _show_finding(self) -> None:
        clear_layout(self._card)
        finding, analysis = self._current, self._analysis
        if finding is None or analysis is None or analysis.verdict is None:
            return
        self._card.addWidget(FindingCard(finding, self._session, with_details_link=False))
        now, fixed = analysis.verdict.step_ns, finding.fixed_step_ns
        self.steps.setVisible(len(fixed) > 0)
        if len(fixed):
            text = tr("A step takes {now} now, and would take {fixed} with this finding fixed.")
            self.gain.setText(
                text.format(now=duration_text(float(np.mean(now))), fixed=duration_text(float(np.mean(fixed))))
            )
            series = [
                Series(tr("Now"), colours.NEUTRAL, now / 1e6),
                Series(tr("Once fixed"), colours.FIXED, fixed / 1e6),
            ]
            self.steps.set_bars(analysis.profile.steps, series, "ms")
        else:
            self.gain.setText(tr("The data is not enough to say what fixing this would regain."))
        self.victims.fill(
            victim_table(finding), tr("Nobody is seen waiting: this needs each rank's communication operations.")
        )
        fill_combo(self.rank, [(str(rank), rank) for rank in finding.ranks if rank in analysis.profile.rank_info])
        self._look_closer()

    def _look_closer(self) -> None:
        finding, rank = self._current, self.rank.currentData()
        if finding is None or self._analysis is None:
            return
        profile = self._analysis.profile
        for section in (self.operators, self.gaps):
            section.fill({}, tr("Reading…") if rank is not None else tr("These ranks were not loaded."))
        if rank is None:
            self._job.cancel()
        else:
            self._job.start(lambda _: (compare_operators(profile, rank, finding.peers), longest_gaps(profile, rank)))

    def _show_details(self, details: tuple[list[OperatorRow], list[IdleGap]]) -> None:
        if self._analysis is None:
            return
        profile = self._analysis.profile
        lacking = with_hint(tr("This needs the kernels of the rank and of a peer."), profile, Recordable.KERNELS)
        self.operators.fill(operator_table(details[0]), lacking)
        self.gaps.fill(
            gap_table(details[1]), with_hint(tr("This needs the rank's kernels."), profile, Recordable.KERNELS)
        )

    def _show_failure(self, error: Exception) -> None:
        for section in (self.operators, self.gaps):
            section.fill({}, str(error))
