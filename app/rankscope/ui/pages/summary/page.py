"""Summary: the verdict, where the step goes, what to fix, and the facts behind them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import BudgetPart, Finding, Outcome, Verdict
from rankscope.diagnosis.verdict.remedies import path_text, ranked_remedies, remedies_note, trust_text
from rankscope.i18n import tr
from rankscope.reports.budget_bars import budget_rows
from rankscope.reports.memory_tables import memory_sentences
from rankscope.reports.summary import base_info, votes_sentence
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.pages.summary.comparison import ComparisonSection
from rankscope.ui.pages.summary.hang_view import HangView
from rankscope.ui.pages.summary.step_breakdown import StepBreakdown
from rankscope.ui.state.session import Document, Session
from rankscope.ui.state.workers import Turns
from rankscope.ui.widgets.basics import (
    FlowLayout,
    Notice,
    Section,
    button,
    clear_layout,
    label,
    laid_out_once,
    scrolling,
)
from rankscope.ui.widgets.budget_bar import BudgetBar
from rankscope.ui.widgets.evidence import show_part
from rankscope.ui.widgets.finding_card import FindingCard, OpportunityCard
from rankscope.ui.widgets.job_strip import JobStrip

SHOWN_WARNINGS = 3
SHOWN_REMEDIES = 50
SHOWN_VOTES = 5
BREAKDOWN_PAUSE_MS = 60


class SummaryPage(ProfilePage):
    shows_hangs = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: Analysis | None = None
        self.verdict = label(role="headline", wrap=True)
        self.caveats = label(role="muted", wrap=True)
        self.warnings = Notice(tone="warning")
        self._all_warnings = button(tr("Show All Warnings"), self._show_all_warnings, "link")
        self.budget, self.path = BudgetBar(), label(role="muted", wrap=True)
        self.budget.part_chosen.connect(self._show_part)
        self.remedies_note = label(role="muted", wrap=True)
        self.memory = label(wrap=True)
        self._memory = Section(tr("Memory"), self.memory)
        self._memory.tools.addWidget(button(tr("Details"), partial(session.go_to, "memory"), "link"))
        self.job = JobStrip(session)
        cards, facts, voted = QWidget(), QWidget(), QWidget()
        self._cards = QVBoxLayout(cards)
        self._cards.setContentsMargins(0, 0, 0, 0)
        self._facts, self._voted = FlowLayout(facts, across=32), FlowLayout(voted, across=8)
        self.breakdown, self.comparison = StepBreakdown(session), ComparisonSection(session)
        self.hang, self._overview = HangView(), Section(tr("Computation/Communication Overview"), self.breakdown)
        verdict = Section(tr("Verdict"), self.verdict, self.caveats, self.warnings, self._all_warnings, self.job)
        self.compare = button("", self._compare, "link")
        verdict.tools.addWidget(self.compare)
        self._budget = Section(tr("Where the Step Goes"), self.budget, self.path)
        self._remedies = Section(tr("What to Fix"), cards, self.remedies_note)
        for section in (verdict, self._budget, self._remedies, self._memory):
            section.body.setContentsMargins(20, 10, 20, 10)
            section.body.setSpacing(6)
        # The verdict is painted first: with the chart in the same turn, the window would stall.
        self._drawing = Turns(session.workers, self)
        self._charting = Turns(session.workers, self, BREAKDOWN_PAUSE_MS)
        self._area = scrolling(
            verdict,
            self.comparison,
            self._budget,
            self._remedies,
            self._memory,
            self.hang,
            Section(tr("Base Info"), facts, voted),
            self._overview,
        )
        self.set_content(self._area)

    def present(self, document: Document) -> None:
        analysis = document.analysis
        assert analysis is not None
        verdict = analysis.verdict
        headline = verdict.headline if verdict else document.problem or tr("Working out the verdict…")
        self.verdict.setText("✓ " + headline if verdict and verdict.outcome == Outcome.HEALTHY else headline)
        self._offer_comparison()
        if analysis is not self._shown:
            with laid_out_once(self._area):
                self.forget()
                self._shown = analysis
                self._show_verdict(verdict)
                self.hang.show_analysis(analysis)
                self._overview.setVisible(not analysis.profile.hang)
                self.memory.setText("\n".join(memory_sentences(analysis)))
                self._memory.setVisible(bool(self.memory.text()))
                self._show_warnings(SHOWN_WARNINGS)
            self._drawing.start(
                partial(self._show_facts, analysis), partial(self._charting.start, self._show_breakdown)
            )
        elif not (self._drawing.running or self._charting.running):
            self._show_breakdown()

    def forget(self) -> None:
        self._shown = None
        self._drawing.cancel()
        self.breakdown.forget()
        self.hang.forget()
        for layout in (self._cards, self._facts, self._voted):
            clear_layout(layout)

    def _show_breakdown(self) -> None:
        if self._shown is not None:
            self.breakdown.show_analysis(self._shown)

    def _show_verdict(self, verdict: Verdict | None) -> None:
        remedies = ranked_remedies(verdict) if verdict else []
        for each in remedies[:SHOWN_REMEDIES]:
            self._cards.addWidget(
                FindingCard(each, self.session) if isinstance(each, Finding) else OpportunityCard(each, self.session)
            )
        self._remedies.setVisible(bool(remedies))
        self.budget.set_rows(budget_rows(verdict) if verdict else [])
        self._budget.setVisible(bool(verdict and verdict.budget))
        more = tr("… and {count:,} more").format(count=len(remedies) - SHOWN_REMEDIES)
        for widget, sentences in (
            (self.caveats, [trust_text(verdict)] if verdict else []),
            (self.path, [path_text(verdict)] if verdict else []),
            (self.remedies_note, [more * (len(remedies) > SHOWN_REMEDIES), remedies_note(verdict)] if verdict else []),
        ):
            widget.setText(" ".join(filter(None, sentences)))
            widget.setVisible(bool(widget.text()))

    def _show_part(self, part: BudgetPart) -> None:
        if self._shown and self._shown.verdict:
            show_part(self.session, self._shown.verdict, part)

    def _other_document(self) -> Document | None:
        """The one to offer as a baseline: the last that was opened before the current one, else the next."""
        documents, current = self.session.documents, self.session.current
        if current not in documents or self.session.baseline not in (None, current):
            return None
        at = documents.index(current)
        others = (*reversed(documents[:at]), *documents[at + 1 :])
        return next((each for each in others if each.profile and not each.profile.hang), None)

    def _offer_comparison(self) -> None:
        other, profile = self._other_document(), self.session.current and self.session.current.profile
        self.compare.setVisible(other is not None and not (profile and profile.hang))
        if other is not None:
            name = self.compare.fontMetrics().elidedText(other.title, Qt.TextElideMode.ElideMiddle, 260)
            self.compare.setText(tr("Compare with {name}").format(name=name).replace("&", "&&"))

    def _compare(self) -> None:
        self.session.set_baseline(self._other_document())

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
        shown = warnings if most is None or len(warnings) <= most + 1 else [*warnings[: most - 2], "…", *warnings[-2:]]
        self.warnings.set_text("\n".join(shown))
        self._all_warnings.setVisible(shown is not warnings)

    def _show_all_warnings(self) -> None:
        self._show_warnings(None)
