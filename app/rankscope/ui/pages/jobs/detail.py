"""One job of the list: its pods, events, logs, nodes and metrics, and what can be done to it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QHBoxLayout, QMenu, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.jobs.runs import JobRun
from rankscope.jobs.service.client import Client
from rankscope.jobs.service.replies import JobEvent, RemoteJob
from rankscope.jobs.spec import catalogue
from rankscope.progress import Progress
from rankscope.ui.pages.jobs.diagnosis import DiagnosisView
from rankscope.ui.pages.jobs.dialogs import ConfirmDialog
from rankscope.ui.pages.jobs.groups import FieldColumn
from rankscope.ui.pages.jobs.logs import LogView
from rankscope.ui.pages.jobs.metrics import MetricsView
from rankscope.ui.pages.jobs.nodes import NodesView
from rankscope.ui.pages.jobs.polling import Poll, Work, local_time
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.pages.jobs.views import SteadyTable
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import Notice, button, fill_combo, flow, label, restyle, tooltip
from rankscope.ui.widgets.menu_button import menu_button

POLL_MS = 5000
_STATES = {"Succeeded": ("✓", "success"), "Failed": ("✕", "error"), "Abnormal": ("⚠", "warning")}


def state_look(status: str) -> tuple[str, str]:
    """The service's state in the user's language, behind a sign; and the role that colours it."""
    if status in _STATES:
        sign, role = _STATES[status]
    elif status in catalogue.LIVE_STATES:
        sign, role = "▶", "success" if status == "Running" else "warning"
    else:
        sign, role = "■" if status in catalogue.FINAL_STATES else "○", "muted"
    return f"{sign} {tr(status)}" if status else "", role


class JobDetail(QWidget):
    told = Signal(str, str)
    acted = Signal()
    clone_requested = Signal(object, object)  # the RemoteJob and its JobRun
    profile_requested = Signal(object)  # the JobRun
    folder_requested = Signal(object)

    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service
        self.job: RemoteJob | None = None
        self.run: JobRun | None = None  # once the job is described
        self._sources: list[tuple[str, object]] = []
        self.title, self.state, self.problem = label(role="strong"), label(), Notice()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.diagnose_button = button(tr("Diagnose"), self._diagnose)
        self.profile_button = button(tr("Open Profile"), self._open_profile)
        more = QMenu(self)
        self.folder_action = more.addAction(tr("Choose Profile Folder…"), self._choose_folder)
        self.priority_action = more.addAction(tr("Change Priority…"), self._ask_priority)
        self.more_button = menu_button(tr("More"), more)
        self.clone_button = button(tr("Clone"), self._clone)
        self.stop_button = button(tr("Stop…"), partial(self._ask, "stop"))
        self.delete_button = button(tr("Delete…"), partial(self._ask, "delete"))
        band = QFrame()
        band.setObjectName("band")
        row = QHBoxLayout(band)
        row.setContentsMargins(12, 5, 10, 5)
        row.addWidget(self.state)
        row.addWidget(self.title, 1)
        acts = (self.diagnose_button, self.profile_button, self.clone_button, self.stop_button, self.delete_button)
        for widget in (*acts, self.more_button):
            row.addWidget(widget)

        self.pods, self.events = SteadyTable("pods", tr("Pods")), SteadyTable("events", tr("Events"))
        self.source, self.events_problem, self.logs = QComboBox(), Notice(), LogView(service)
        self.events_page = FieldColumn(flow((tr("Events of"), self.source)), self.events_problem, self.events)
        self.events_page.box.setContentsMargins(10, 8, 10, 0)
        self.tabs = QTabWidget()
        self.nodes, self.metrics, self.diagnosis = NodesView(service), MetricsView(service), DiagnosisView(service)
        for page, title in (
            (self.pods, tr("Pods")),
            (self.events_page, tr("Events")),
            (self.logs, tr("Logs")),
            (self.metrics, tr("Metrics")),
            (self.nodes, tr("Nodes")),
            (self.diagnosis, tr("Diagnosis")),
        ):
            self.tabs.addTab(page, title)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(band)
        column.addWidget(self.problem)
        column.addWidget(self.tabs, 1)
        column.addStretch()

        self.poll = Poll(service.workers, self, POLL_MS, self._prepare_description)
        self.poll.done.connect(self._described_as)
        self.poll.failed.connect(self._description_failed)
        self.events_poll = Poll(service.workers, self.events_page, POLL_MS, self._prepare_events)
        self.events_poll.done.connect(self._show_events)
        self.events_poll.failed.connect(self._events_failed)
        self._acting = LatestJob(service.workers, self)
        self._acting.done.connect(self._acted)
        self._acting.failed.connect(self._action_failed)
        self._acting.cancelled.connect(self._present)
        self.source.setAccessibleName(tr("Events of"))
        self.source.currentIndexChanged.connect(self._reload_events)
        self.pods.row_activated.connect(self._open_log)
        self.diagnosis.log_requested.connect(self._show_in_log)
        self._present()

    def set_job(self, job: RemoteJob | None) -> None:
        self.job, self.run = job, None
        self.diagnosis.clear()
        self.problem.set_text("")
        self._present()
        self.poll.restart()
        self._reload_events()

    def _prepare_description(self) -> Work | None:
        client, job = self._service.client, self.job
        if client is None or job is None or (job.final and self.run is not None):
            return None
        runs = self._service.runs

        def work(progress: Progress) -> tuple[RemoteJob, JobRun]:
            described = client.describe(job, progress)
            return described, runs.run_of(described, client.endpoint)

        return work

    def _described_as(self, result: tuple[RemoteJob, JobRun]) -> None:
        self.job, self.run = result
        self.problem.set_text("")
        self._present()

    def _description_failed(self, problem: Exception) -> None:
        self.problem.set_text(str(problem), "error")

    def _present(self) -> None:
        job = self.job
        text, role = state_look(job.status if job else "")
        self.state.setText(text)
        restyle(self.state, "role", role)
        self.title.setText(f"{job.name}   {job.id}" if job else tr("Choose a job to see its pods, events and logs."))
        idle = job is not None and not self._acting.running
        run = self.run
        for control in (self.diagnose_button, self.profile_button, self.clone_button, self.more_button):
            control.setEnabled(run is not None)
        self.priority_action.setEnabled(idle and bool(job and job.queued))
        where = tr("The command does not show where a profile goes, so you will be asked for its folder.")
        if run is not None and (run.folder or run.profile_paths):
            where = run.folder or run.profile_paths[0]
        self.profile_button.setToolTip(tooltip(where))
        self.stop_button.setEnabled(idle and not (job and job.final))
        self.delete_button.setEnabled(idle)
        self.tabs.setVisible(job is not None)
        pods = job.pods if job else []
        self.pods.set_rows(
            (tr("Pod"), tr("Role"), tr("State"), tr("Node"), tr("Attempt")),
            [(p.name, p.role, tr(p.status), p.node, tr("earlier") if p.replaced else tr("current")) for p in pods],
        )
        sources: list[tuple[str, object]] = [(tr("the job"), "")]
        sources += [(name, name) for name in dict.fromkeys(pod.name for pod in pods)]
        if sources != self._sources:
            self._sources = sources
            fill_combo(self.source, sources, self.source.currentData())
        self.logs.set_job(job)
        self.metrics.set_job(job if run else None)
        self.nodes.set_job(job, run)

    def _diagnose(self) -> None:
        if self.job is not None and self.run is not None:
            self.diagnosis.start(self.job, self.run)
            self.tabs.setCurrentWidget(self.diagnosis)

    def _show_in_log(self, pod: str, text: str) -> None:
        self.logs.show_pod(pod, text)
        self.tabs.setCurrentWidget(self.logs)

    def _open_profile(self) -> None:
        self.profile_requested.emit(self.run)

    def _choose_folder(self) -> None:
        self.folder_requested.emit(self.run)

    def _open_log(self, row: int) -> None:
        if self.job is not None:
            self.logs.show_pod(self.job.pods[row].name)
            self.tabs.setCurrentWidget(self.logs)

    def _prepare_events(self) -> Work | None:
        client, job, pod = self._service.client, self.job, self.source.currentData() or ""
        return None if client is None or job is None else lambda progress: client.events(job, progress, pod)

    def _reload_events(self) -> None:
        self._show_events([])
        self.events_poll.restart()

    def _show_events(self, events: list[JobEvent]) -> None:
        # The service forgets events after a while, but keeps the job's own history.
        history = self.job.history if self.job and not self.source.currentData() else []
        newest_first = sorted([*history, *events], key=lambda event: event.time, reverse=True)
        self.events_problem.set_text("")
        self.events.set_rows(
            (tr("Time"), tr("Type"), tr("Reason"), tr("Count"), tr("Message")),
            [(local_time(each.time), each.kind, each.reason, each.count, each.message) for each in newest_first],
        )

    def _events_failed(self, problem: Exception) -> None:
        self.events_problem.set_text(str(problem), "error")

    def _clone(self) -> None:
        self.clone_requested.emit(self.job, self.run)

    def _ask(self, action: str) -> None:
        client, job = self._service.client, self.job
        if client is None or job is None:
            return
        facts = [
            (tr("Job"), job.name),
            (tr("ID"), job.id),
            (tr("Queue"), job.target.queue),
            (tr("State"), tr(job.status)),
        ]
        if action == "stop":
            dialog = ConfirmDialog(self, tr("Stop this job?"), tr("Stop job"), facts)
            dialog.remark(tr("Work since its last checkpoint is lost."), "warning")
        else:
            dialog = ConfirmDialog(self, tr("Delete this job?"), tr("Delete job"), facts)
            dialog.remark(tr("It stops, and the service forgets it. This cannot be undone."), "warning")
        dialog.accepted.connect(partial(self._act, client, job, action))
        dialog.open()

    def _ask_priority(self) -> None:
        client, job = self._service.client, self.job
        if client is None or job is None:
            return
        dialog = ConfirmDialog(self, tr("Change this job's priority?"), tr("Change priority"), [(tr("Job"), job.name)])
        choice = QComboBox()
        choices: list[tuple[str, object]] = [(tr(title), key) for key, title in catalogue.PRIORITIES.items()]
        fill_combo(choice, choices, job.raw.get("priority") or "normal")
        dialog.form.addRow(tr("Priority"), choice)
        dialog.accepted.connect(lambda: self._set_priority(client, job, choice.currentData()))
        dialog.open()

    def _set_priority(self, client: Client, job: RemoteJob, priority: str) -> None:
        def work(progress: Progress) -> tuple[RemoteJob, str]:
            client.patient().set_priority(job, priority, progress)
            return job, "priority"

        self._acting.start(work)
        self._present()

    def _act(self, client: Client, job: RemoteJob, action: str) -> None:
        def work(progress: Progress) -> tuple[RemoteJob, str]:
            progress.report(
                (tr("Stopping {name}") if action == "stop" else tr("Deleting {name}")).format(name=job.name)
            )
            (client.patient().stop if action == "stop" else client.delete)(job, progress)
            return job, action

        self._acting.start(work)
        self._present()

    def _acted(self, result: tuple[RemoteJob, str]) -> None:
        job, action = result
        text = {
            "stop": tr("{name} was told to stop."),
            "delete": tr("{name} was deleted."),
            "priority": tr("The priority of {name} was changed."),
        }[action]
        self.told.emit(text.format(name=job.name), "success")
        if action == "delete" and self.job is not None and self.job.id == job.id:
            self.set_job(None)
        self._after_action()

    def _action_failed(self, problem: Exception) -> None:
        self.told.emit(str(problem), "error")
        self._after_action()

    def _after_action(self) -> None:
        self._present()
        self.poll.restart()
        self.acted.emit()
