"""Summary: the verdict, the facts, the warnings and where each rank's time goes."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout, QWidget

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import Outcome
from rankscope.formatting import percent_text
from rankscope.i18n import tr
from rankscope.reports.summary import base_info, votes_sentence
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.pages.summary.comparison import ComparisonSection
from rankscope.ui.pages.summary.hang_view import HangView
from rankscope.ui.pages.summary.step_breakdown import StepBreakdown
from rankscope.ui.state.session import Document, Session
from rankscope.ui.widgets.basics import FlowLayout, Notice, Section, button, clear_layout, label, scrolling
from rankscope.ui.widgets.finding_card import FindingCard
from rankscope.ui.widgets.job_strip import JobStrip

SHOWN_WARNINGS = 6
SHOWN_VOTES = 5
BREAKDOWN_PAUSE_MS = 15


class SummaryPage(ProfilePage):
    shows_hangs = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: Analysis | None = None
        self.verdict = label(role="headline", wrap=True)
        self.caveats = label(role="muted", wrap=True)
        self.warnings = Notice(tone="warning")
        self._all_warnings = button(tr("Show All Warnings"), self._show_all_warnings, "link")
        self.job = JobStrip(session)
        cards, facts, voted = QWidget(), QWidget(), QWidget()
        self._cards = QVBoxLayout(cards)
        self._cards.setContentsMargins(0, 0, 0, 0)
        self._facts, self._voted = FlowLayout(facts, across=32), FlowLayout(voted, across=8)
        self.breakdown, self.comparison = StepBreakdown(session), ComparisonSection(session)
        self.hang, self._overview = HangView(), Section(tr("Computation/Communication Overview"), self.breakdown)
        # The verdict is painted first: with the chart in the same turn, the window would stall.
        self._breakdown_due = QTimer(self, singleShot=True, interval=BREAKDOWN_PAUSE_MS)
        self._breakdown_due.timeout.connect(self._show_breakdown)
        self.set_content(
            scrolling(
                Section(tr("Verdict"), self.verdict, cards, self.job, self.caveats, self.warnings, self._all_warnings),
                self.hang,
                self.comparison,
                Section(tr("Base Info"), facts, voted),
                self._overview,
            )
        )

    def present(self, document: Document) -> None:
        analysis = document.analysis
        assert analysis is not None
        verdict = analysis.verdict
        headline = verdict.headline if verdict else document.problem or tr("Working out the verdict…")
        self.verdict.setText("✓ " + headline if verdict and verdict.outcome == Outcome.HEALTHY else headline)
        if analysis is not self._shown:
            self.forget()
            self._shown = analysis
            self._show_findings(analysis)
            self.hang.show_analysis(analysis)
            self._overview.setVisible(not analysis.profile.hang)
            self._show_facts(analysis)
            self._show_warnings(SHOWN_WARNINGS)
            self._breakdown_due.start()
        elif not self._breakdown_due.isActive():
            self._show_breakdown()

    def forget(self) -> None:
        self._shown = None
        self.breakdown.forget()
        self.hang.forget()
        for layout in (self._cards, self._facts, self._voted):
            clear_layout(layout)

    def _show_breakdown(self) -> None:
        if self._shown is not None:
            self.breakdown.show_analysis(self._shown)

    def _show_findings(self, analysis: Analysis) -> None:
        notes = []
        if verdict := analysis.verdict:
            for finding in verdict.findings:
                self._cards.addWidget(FindingCard(finding, self.session))
            if len(verdict.findings) > 1 and verdict.recoverable_fraction is not None:
                share = percent_text(verdict.recoverable_fraction)
                notes.append(tr("Fixing everything regains {share} of step time.").format(share=share))
            notes += verdict.caveats
        self.caveats.setText(" ".join(notes))
        self.caveats.setVisible(bool(notes))

    def _show_facts(self, analysis: Analysis) -> None:
        for title, value in base_info(analysis).items():
            fact = QWidget()
            column = QVBoxLayout(fact)
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(2)
            column.addWidget(label(title, "muted"))
            column.addWidget(label(value, "value"))
            self._facts.addWidget(fact)
        if analysis.votes.counts:
            self._voted.addWidget(label(tr("Top-voted ranks"), "muted"))
        for rank, count in analysis.votes.ranking[:SHOWN_VOTES]:
            text = tr("Rank {rank}: {count:,}").format(rank=rank, count=count)
            self._voted.addWidget(button(text, partial(self._show_votes, rank), "link"))
        if not analysis.profile.hang:
            self._voted.addWidget(label(votes_sentence(analysis), "muted"))

    def _show_votes(self, rank: int) -> None:
        self.session.select(ranks=(rank,))
        self.session.go_to("slow_ranks", "votes")

    def _show_warnings(self, most: int | None) -> None:
        warnings = self._shown.warnings if self._shown else []
        # The last ones sum up, so keep them in view.
        shown = warnings if most is None or len(warnings) <= most else [*warnings[: most - 2], "…", *warnings[-2:]]
        self.warnings.set_text("\n".join(shown))
        self._all_warnings.setVisible(shown is not warnings)

    def _show_all_warnings(self) -> None:
        self._show_warnings(None)
