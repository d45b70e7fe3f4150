"""One finding at a glance."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from rankscope.diagnosis.findings import Cause, Finding
from rankscope.diagnosis.verdict.wording import cause_title, cost_text, pattern_text
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.ui.state.session import Moment, Session
from rankscope.ui.widgets.basics import button, label


class FindingCard(QFrame):
    def __init__(self, finding: Finding, session: Session, *, with_details_link: bool = True) -> None:
        super().__init__()
        self._finding, self._session = finding, session
        self.setProperty("tone", "error")
        cost = QVBoxLayout()
        cost.setSpacing(0)
        cost.addWidget(label(cost_text(finding), "headline"))
        cost.addWidget(label(tr("of step time"), "muted"))
        cost.addStretch()
        cost.addStrut(110)
        text = QVBoxLayout()
        text.setSpacing(5)
        who = tr("Rank {ranks}") if len(finding.ranks) == 1 else tr("Ranks {ranks}")
        title = [who.format(ranks=ranks_text(finding.ranks, 6)), cause_title(finding.cause), pattern_text(finding)]
        is_hang = finding.cause is Cause.HANG  # it has no cost and no pattern, and its details are on the Summary
        title = title[not finding.ranks : 2] if is_hang else title
        text.addWidget(label("  ·  ".join(title), "value", wrap=True))
        text.addWidget(label(("\n" if is_hang else " ").join(finding.evidence), wrap=True))
        text.addWidget(label(tr("Next step: {advice}").format(advice=finding.advice), "strong", wrap=True))
        links = QVBoxLayout()
        self.details = button(tr("Details"), self._show_details)
        self.moment = button(tr("Worst Moment"), self._show_moment)
        for link in (self.details, self.moment):
            links.addWidget(link, 0, Qt.AlignmentFlag.AlignTop)
        links.addStretch()
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 12, 16, 12)
        row.setSpacing(16)
        if not is_hang:
            row.addLayout(cost)
        row.addLayout(text, 1)
        row.addLayout(links)
        self.details.setVisible(with_details_link and not is_hang)
        self.moment.setVisible(finding.worst_op is not None)

    def _show_details(self) -> None:
        self._session.go_to("slow_ranks", self._finding)

    def _show_moment(self) -> None:
        finding, profile = self._finding, self._session.current and self._session.current.profile
        if profile and finding.worst_op is not None:
            culprit = int(profile.ops.rank[finding.worst_op])
            self._session.go_to("timeline", Moment(finding.worst_op, (culprit, *finding.peers[:1])))
