"""Slow Ranks: the findings in depth, and the vote as a second view."""

from functools import cached_property

from PySide6.QtWidgets import QStackedWidget, QTabWidget

from rankscope.diagnosis.findings import Finding
from rankscope.i18n import tr
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.pages.slow_ranks.findings_view import FindingsView
from rankscope.ui.pages.slow_ranks.votes_view import VotesView
from rankscope.ui.state.session import Document, Session


class SlowRanksPage(ProfilePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.findings, self._votes_tab = FindingsView(session), QStackedWidget()
        self.views = QTabWidget()
        self.views.addTab(self.findings, tr("Findings"))
        self.views.addTab(self._votes_tab, tr("Votes"))
        self.views.currentChanged.connect(self.invalidate)
        self.set_content(self.views)

    @cached_property
    def votes(self) -> VotesView:
        """Built when first needed: its charts take longer to make than all the rest of the page."""
        self._votes_tab.addWidget(view := VotesView(self.session))
        return view

    def present(self, document: Document) -> None:
        assert document.analysis is not None
        if self.views.currentWidget() is self.findings:
            self._forget_votes()
            self.findings.show_analysis(document.analysis)
        else:
            self.findings.forget()
            self.votes.show_analysis(document.analysis)

    def forget(self) -> None:
        self.findings.forget()
        self._forget_votes()

    def receive(self, request: object) -> None:
        """A finding to show, or `"votes"`."""
        self.views.setCurrentWidget(self.findings if isinstance(request, Finding) else self._votes_tab)
        if isinstance(request, Finding):
            self.findings.choose(request)

    def _forget_votes(self) -> None:
        if self._votes_tab.count():
            self.votes.forget()
