"""One finding or opportunity at a glance, with the ways to its evidence."""

from functools import partial

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from rankscope.diagnosis.findings import Cause, Finding, Opportunity
from rankscope.diagnosis.verdict.remedies import Remedy, remedy_aside, remedy_title, worth_text
from rankscope.i18n import tr
from rankscope.ui.state.session import Session
from rankscope.ui.widgets.basics import button, label
from rankscope.ui.widgets.evidence import IN_KERNELS, IN_TRANSFERS, has_timeline, show_in_timeline, show_operators


class RemedyCard(QFrame):
    def __init__(self, remedy: Remedy, session: Session, tone: str) -> None:
        super().__init__()
        self.remedy = remedy
        self.setProperty("tone", tone)
        profile = session.current.profile if session.current else None
        is_hang = remedy.cause is Cause.HANG  # it has no cost, and all its evidence is on the Summary
        self.moment = button(tr("Show in Timeline"), partial(show_in_timeline, session, remedy), "link")
        self.operators = button(tr("Operators"), partial(show_operators, session, remedy), "link")
        self.transfers = button(tr("Communication"), partial(session.go_to, "communication"), "link")
        self._head = QHBoxLayout()
        self._head.setSpacing(2)
        self._head.addWidget(
            label(" · ".join(filter(None, (remedy_title(remedy), remedy_aside(remedy)))), "value", wrap=True), 1
        )
        for link in (self.moment, self.operators, self.transfers):
            self._head.addWidget(link)
        text = QVBoxLayout()
        text.setSpacing(3)
        text.addLayout(self._head)
        text.addWidget(label(("\n" if is_hang else " ").join(remedy.evidence), wrap=True))
        text.addWidget(label(tr("Next step: {advice}").format(advice=remedy.advice), "strong", wrap=True))
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 8, 10, 10)
        row.setSpacing(12)
        if not is_hang:
            row.addLayout(_worth(remedy))
        row.addLayout(text, 1)
        self.moment.setVisible(profile is not None and has_timeline(profile))
        self.operators.setVisible(remedy.cause in IN_KERNELS and profile is not None and len(profile.kernels) > 0)
        self.transfers.setVisible(remedy.cause in IN_TRANSFERS and profile is not None and len(profile.ops) > 0)


class FindingCard(RemedyCard):
    def __init__(self, finding: Finding, session: Session, *, with_details_link: bool = True) -> None:
        super().__init__(finding, session, "error")
        self.details = button(tr("Details"), partial(session.go_to, "slow_ranks", finding), "link")
        self._head.addWidget(self.details)
        self.details.setVisible(with_details_link and finding.cause is not Cause.HANG)


class OpportunityCard(RemedyCard):
    def __init__(self, opportunity: Opportunity, session: Session) -> None:
        super().__init__(opportunity, session, "advice")


def _worth(remedy: Remedy) -> QVBoxLayout:
    column = QVBoxLayout()
    column.setSpacing(0)
    column.addWidget(label(worth_text(remedy), "headline"))
    column.addWidget(label(tr("of step time"), "muted"))
    column.addStretch()
    column.addStrut(84)
    return column
