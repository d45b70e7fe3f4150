"""What the logs of all pods say about a failed or stuck job."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.jobs.diagnosing import JobDiagnosis, diagnose_job
from rankscope.jobs.runs import JobRun
from rankscope.jobs.service.replies import RemoteJob
from rankscope.logs import symptom_title
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.pages.jobs.views import CodeView, SteadyTable
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import Notice, label


class DiagnosisView(QWidget):
    log_requested = Signal(str, str)  # pod, and the text to find there

    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service
        self.found: JobDiagnosis | None = None
        self.headline, self.notes = Notice(), label(role="muted", wrap=True)
        self.table, self.error = SteadyTable("errors", tr("Errors")), CodeView(tr("Error"))
        self.error.setLineWrapMode(CodeView.LineWrapMode.WidgetWidth)
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 8, 10, 8)
        column.addWidget(self.headline)
        column.addWidget(self.notes)
        column.addWidget(self.error, 200)
        column.addWidget(self.table, 300)
        column.addStretch(1)
        self._reading = LatestJob(service.workers, self)
        self._reading.done.connect(self._show)
        self._reading.failed.connect(self._failed)
        self._reading.cancelled.connect(self.clear)
        self.table.row_chosen.connect(self._show_error)
        self.table.row_activated.connect(self._open_log)

    def clear(self) -> None:
        self._reading.cancel()
        self._tell(tr("Diagnose reads every pod's log and finds the first real error."), "info")

    def start(self, job: RemoteJob, run: JobRun) -> None:
        if (client := self._service.client) is not None:
            self._reading.start(lambda progress: diagnose_job(client.patient(), job, run, progress))
            self._tell(tr("Reading the logs of {name}").format(name=job.name) + "…", "info")

    def _tell(self, text: str, tone: str) -> None:
        self.found = None
        self.headline.set_text(text, tone)
        for widget in (self.notes, self.table, self.error):
            widget.hide()

    def _failed(self, problem: Exception) -> None:
        self._tell(str(problem), "error")

    def _show(self, found: JobDiagnosis) -> None:
        self.found = found
        self.headline.set_text(found.headline, "error" if found.first_error else "warning")
        self.notes.setText(" ".join(found.notes))
        self.notes.setVisible(bool(found.notes))
        headers = (tr("Rank"), tr("What happened"), tr("Pod"), tr("Node"), tr("Line"))
        self.table.set_rows(
            headers, [(e.event.rank, symptom_title(e.event.symptom), e.pod, e.node, e.event.line) for e in found.errors]
        )
        for widget in (self.table, self.error):
            widget.setVisible(bool(found.errors))
        if found.errors:
            self._show_error(0)

    def _show_error(self, row: int) -> None:
        if self.found is not None:
            event = self.found.errors[row].event
            self.error.set_text("\n  ".join([event.message, *event.stack]))

    def _open_log(self, row: int) -> None:
        if self.found is not None:
            error = self.found.errors[row]
            self.log_requested.emit(error.pod, error.event.message[:60])
