"""Slow Ranks: the findings in depth, and the vote as a second view."""

from PySide6.QtWidgets import QTabWidget

from rankscope.diagnosis.findings import Finding
from rankscope.i18n import tr
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.pages.slow_ranks.findings_view import FindingsView
from rankscope.ui.pages.slow_ranks.votes_view import VotesView
from rankscope.ui.state.session import Document, Session


class SlowRanksPage(ProfilePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.findings, self.votes = FindingsView(session), VotesView(session)
        self.views = QTabWidget()
        self.views.addTab(self.findings, tr("Findings"))
        self.views.addTab(self.votes, tr("Votes"))
        self.views.currentChanged.connect(self.invalidate)
        self.set_content(self.views)

    def present(self, document: Document) -> None:
        assert document.analysis is not None
        shown, hidden = (self.votes, self.findings) if self.views.currentIndex() else (self.findings, self.votes)
        hidden.forget()
        shown.show_analysis(document.analysis)

    def forget(self) -> None:
        self.findings.forget()
        self.votes.forget()

    def receive(self, request: object) -> None:
        """A finding to show, or `"votes"`."""
        self.views.setCurrentWidget(self.findings if isinstance(request, Finding) else self.votes)
        if isinstance(request, Finding):
            self.findings.choose(request)
