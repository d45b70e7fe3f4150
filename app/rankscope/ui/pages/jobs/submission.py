"""Confirming a job, sending it once, and keeping track of submissions whose outcome is unknown."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.jobs.formats.exporting import difference
from rankscope.jobs.runs import JobRun
from rankscope.jobs.service import submitting
from rankscope.jobs.service.client import Client
from rankscope.jobs.service.submitting import SubmitResult, Ticket
from rankscope.jobs.spec.model import Job, Problem
from rankscope.jobs.spec.summary import summary
from rankscope.progress import Progress
from rankscope.ui.pages.jobs.dialogs import ConfirmDialog
from rankscope.ui.pages.jobs.drafts import DraftKeeper
from rankscope.ui.pages.jobs.editor import Origin
from rankscope.ui.pages.jobs.form import FIT_TONES, fit_of
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.pages.jobs.views import DIFF_COLOURS, CodeView
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import Notice, button, label

MAX_WARNINGS_SHOWN = 4


class SubmitDialog(ConfirmDialog):
    def __init__(self, parent: QWidget, job: Job, client: Client, service: Service, origin: Origin) -> None:
        super().__init__(parent, tr("Submit this job?"), tr("Submit"), summary(job, client.endpoint))
        self.job, self.client, self._service = job, client, service
        self.cloned_from = origin.parent
        if origin.parent and origin.baseline is not None:
            self.changes = CodeView(tr("Changes"), DIFF_COLOURS)
            self.changes.set_text(difference(origin.baseline, job) or tr("Nothing has changed."))
            self.changes.setFixedHeight(190)
            self.form.addRow(label(tr("Compared with {origin}").format(origin=origin.title), "muted", wrap=True))
            self.form.addRow(self.changes)
            self.setMinimumWidth(680)
        self.fit = self.remark()
        service.changed.connect(self._show_fit)
        service.refresh_queues(job.pool)
        self._show_fit()

    def _show_fit(self) -> None:
        if fit := fit_of(self.job, self._service):
            self.fit.set_text(fit.text, FIT_TONES[fit.state])


class Submission(QWidget):
    """Visible only while some outcome is unknown."""

    changed = Signal()
    told = Signal(str, str)
    created = Signal(object)  # the SubmitResult

    def __init__(self, service: Service, drafts: DraftKeeper, parent: QWidget) -> None:
        super().__init__(parent)
        self._service, self._drafts = service, drafts
        self.token = submitting.new_token()
        self._ticket: Ticket | None = None  # of the call in flight
        self._dialog: SubmitDialog | None = None
        self._jobs: dict[str, Job] = {}  # by token
        self._created: dict[str, Job] = {}  # by job ID
        self._parents: dict[str, str] = {}  # by token
        self._findings: dict[str, str] = {}
        self._call = LatestJob(service.workers, self)
        self._call.done.connect(self._settle)
        self._call.failed.connect(self._interrupted)
        self._call.cancelled.connect(self._interrupted)
        self.notice = Notice()
        self.look_button = button(tr("Look again"), self.look_again)
        self.dismiss_button = button(tr("Dismiss"), self.dismiss)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 0, 10, 6)
        row.addWidget(self.notice, 1)
        row.addWidget(self.look_button)
        row.addWidget(self.dismiss_button)

    @property
    def running(self) -> bool:
        return self._ticket is not None

    def take_over(self, previous: "Submission") -> None:
        self._jobs, self._created, self._parents = previous._jobs, previous._created, previous._parents
        self.present()

    def confirm(self, job: Job, warnings: list[Problem], origin: Origin) -> None:
        client = self._service.client
        if client is None or self.running or self._dialog is not None:
            return
        dialog = self._dialog = SubmitDialog(self.window(), job, client, self._service, origin)
        if warnings:
            lines = [f"{job.wire_name(each.place)}: {each.text}" for each in warnings[:MAX_WARNINGS_SHOWN]]
            if hidden := len(warnings) - len(lines):
                lines.append(tr("The form shows {count} more.").format(count=hidden))
            dialog.remark("\n".join(lines), "warning")
        for job_id in [job_id for job_id, earlier in self._created.items() if earlier == job][-1:]:
            dialog.remark(tr("You have already submitted this very job, as {id}.").format(id=job_id), "error")
        for ticket in self._drafts.unsettled[-1:]:
            text = tr("The last submission of {name} may have created a job. Submitting could start a second one.")
            dialog.remark(text.format(name=ticket.name), "error")
        dialog.finished.connect(self._answered)
        dialog.open()

    def _answered(self, accepted: int) -> None:
        dialog, self._dialog = self._dialog, None
        if dialog is None or not accepted:
            return
        job, client, token = dialog.job, dialog.client, self.token
        self.token, self._jobs[token] = submitting.new_token(), job
        self._parents[token] = dialog.cloned_from
        self._ticket = Ticket(token, job.name, job.target, client.endpoint)
        self._drafts.unsettled.append(self._ticket)
        save_draft = self._drafts.saver()

        def work(progress: Progress) -> SubmitResult:
            with suppress(OSError):
                save_draft()  # first, so that the job's label can still be looked up after a crash in the call
            return submitting.submit(client, job, token, progress)

        self._call.start(work)
        self.told.emit(tr("Submitting {name}…").format(name=job.name), "info")
        self.present()

    def look_again(self) -> None:
        client, ticket = self._service.client, self._drafts.unsettled[-1]
        if client is None or client.endpoint != ticket.endpoint:
            self.told.emit(tr("Connect to {endpoint} first.").format(endpoint=ticket.endpoint), "warning")
        elif not self.running:
            self._ticket = ticket
            self._call.start(lambda progress: submitting.look_up(client, ticket, progress))
            self.present()

    def dismiss(self) -> None:
        self._drafts.unsettled.pop()
        self._drafts.touch()
        self.present()

    def _interrupted(self, problem: Exception | None = None) -> None:
        if self._ticket is not None:
            self._settle(submitting.unknown(self._ticket, str(problem or "")))

    def _settle(self, result: SubmitResult) -> None:
        self._ticket = None
        if result.state == "unknown":
            self._findings[result.ticket.token] = result.text
            self.told.emit("", "info")
        else:
            self._drafts.unsettled.remove(result.ticket)
            self._drafts.touch()
            self.told.emit(result.text, "success" if result.job_id else "error")
        self.present()
        if result.job_id:
            if job := self._jobs.pop(result.ticket.token, None):
                self._created[result.job_id] = job
                parent = self._parents.pop(result.ticket.token)
                self._service.runs.keep(
                    JobRun(id=result.job_id, endpoint=result.ticket.endpoint, job=job, parent=parent)
                )
            self.created.emit(result)

    def present(self) -> None:
        # A submission in flight is not yet in doubt.
        doubtful = [each for each in self._drafts.unsettled if each != self._ticket or each.token in self._findings]
        for ticket in doubtful[-1:]:
            text = self._findings.setdefault(ticket.token, submitting.unknown(ticket, "").text)
            self.notice.set_text(text, "warning")
        self.setVisible(bool(doubtful))
        for each in (self.look_button, self.dismiss_button):
            each.setEnabled(not self.running)
        self.changed.emit()
