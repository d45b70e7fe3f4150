"""Under a verdict: the AIHC job that wrote the profile, and the way back to it with a change."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from rankscope.diagnosis.findings import Finding, Opportunity
from rankscope.diagnosis.verdict.wording import cause_title
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.ui.state.session import Session
from rankscope.ui.widgets.basics import label
from rankscope.ui.widgets.menu_button import menu_button

if TYPE_CHECKING:
    from rankscope.jobs.runs import JobRun


@dataclass(frozen=True)
class CloneRequest:
    """A request for the Jobs page: copy this job, changed against this cause if there is one."""

    run: JobRun
    cause: str = ""
    advice: str = ""


class JobStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title = label(role="muted", wrap=True)
        self.menu = QMenu(self)
        self.clone_button = menu_button(tr("Clone the Job"), self.menu)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.clone_button)
        row.addWidget(self.title, 1)
        self.menu.aboutToShow.connect(self.fill)
        session.changed.connect(self._present)
        self.hide()
        QTimer.singleShot(0, self, self._present)  # once it has a parent, or it would open as a window

    def _present(self) -> None:
        run = self._session.current.job_run if self._session.current else None
        self.setVisible(run is not None)
        if run is not None:
            self.title.setText(tr("The profile of the AIHC job {name} ({id}).").format(name=run.job.name, id=run.id))

    def fill(self) -> None:
        self.menu.clear()
        document = self._session.current
        if document is None or (run := document.job_run) is None:
            return
        verdict = document.analysis.verdict if document.analysis else None
        causes: list[Finding | Opportunity] = [*verdict.findings, *verdict.opportunities] if verdict else []
        for each in causes:
            ranks = ranks_text(each.ranks, 3) if isinstance(each, Finding) else ""
            text = tr("To fix: {cause} (rank {ranks})") if ranks else tr("To fix: {cause}")
            text = text.format(cause=cause_title(each.cause), ranks=ranks)
            self.menu.addAction(text, partial(self._session.go_to, "jobs", CloneRequest(run, each.cause, each.advice)))
        self.menu.addAction(tr("Unchanged"), partial(self._session.go_to, "jobs", CloneRequest(run)))
