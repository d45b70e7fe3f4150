"""The Jobs tab: the Build and Watch views under one connection."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from PySide6.QtWidgets import QHBoxLayout, QMessageBox, QStackedWidget, QTabBar, QVBoxLayout

from rankscope.i18n import tr
from rankscope.jobs.formats.changing import JobChange, with_layout, with_remedy
from rankscope.jobs.formats.from_strategy import job_for, job_for_layout
from rankscope.jobs.formats.profiling import profile_paths
from rankscope.jobs.formats.reading import Note
from rankscope.jobs.runs import JobRun
from rankscope.jobs.service import account
from rankscope.jobs.service.cloning import clone, copy_name
from rankscope.jobs.service.replies import RemoteJob
from rankscope.jobs.service.signing import Keys
from rankscope.jobs.service.submitting import SubmitResult
from rankscope.jobs.spec.model import Job
from rankscope.jobs.spec.secrets import without_masked_passwords
from rankscope.strategy import Strategy
from rankscope.strategy.training import LayoutProposal
from rankscope.ui.pages.jobs.builder import Builder
from rankscope.ui.pages.jobs.dialogs import AccountDialog
from rankscope.ui.pages.jobs.editor import Origin
from rankscope.ui.pages.jobs.profiles import ProfileOpener
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.pages.jobs.views import Message
from rankscope.ui.pages.jobs.watcher import Watcher
from rankscope.ui.pages.page import Page
from rankscope.ui.state.session import Session
from rankscope.ui.widgets.basics import button, label
from rankscope.ui.widgets.job_strip import CloneRequest

BUILD, WATCH = range(2)


class JobsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        account.hide_environment_keys()
        self.service = Service(session.workers, self)
        self._endpoint = account.saved_endpoint()
        self._submit_when_connected = self._told_unwritable = False
        self.views = QTabBar()
        self.views.addTab(tr("Build"))
        self.views.addTab(tr("Watch"))
        self.status = label(role="muted")
        self.connect_button = button(tr("Connect"), self.connect_to_service)
        self.account_button = button(tr("Account…"), self.ask_for_account)
        self.message, self.unwritable = Message(), Message()
        self.profiles = ProfileOpener(session, self.service, self)
        self.builder, self.watcher = Builder(self.service), Watcher(self.service)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.builder)
        self._stack.addWidget(self.watcher)
        head = QHBoxLayout()
        head.setContentsMargins(6, 4, 10, 2)
        head.setSpacing(6)
        head.addWidget(self.views)
        head.addStretch()
        for widget in (self.status, self.connect_button, self.account_button):
            head.addWidget(widget)
        margins = QVBoxLayout()
        margins.setContentsMargins(10, 2, 10, 0)
        margins.setSpacing(4)
        margins.addWidget(self.unwritable)
        margins.addWidget(self.message)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(head)
        column.addLayout(margins)
        column.addWidget(self._stack, 1)

        self.views.currentChanged.connect(self._show_view)
        for speaker in (self.service, self.builder, self.watcher.detail, self.watcher.detail.logs, self.profiles):
            speaker.told.connect(self.message.set_text)
        self.service.changed.connect(self._present_connection)
        self.service.connection_changed.connect(self._connection_changed)
        self.service.keys_needed.connect(self._ask_for_keys)
        self.builder.connection_needed.connect(self._connect_then_submit)
        self.builder.submission.created.connect(self._watch_new_job)
        self.watcher.detail.clone_requested.connect(self._clone)
        self.watcher.detail.profile_requested.connect(self.profiles.open)
        self.watcher.detail.folder_requested.connect(self.profiles.choose)
        self.builder.drafts.unwritable.connect(self._tell_unwritable)
        self.profiles.stored.connect(self._check_runs)
        self.builder.submission.created.connect(self._check_runs)
        self._present_connection()
        self.builder.start()

    def open_file(self, path: Path) -> None:
        self.views.setCurrentIndex(BUILD)
        self.builder.files.open(path)

    def receive(self, request: object) -> None:
        run = self.session.current.job_run if self.session.current else None
        if isinstance(request, CloneRequest):
            self._clone_against(request)
        elif isinstance(request, LayoutProposal) and run is not None:
            self._load_clone(run, lambda job: with_layout(job, request.layout), lead=request.summary)
        elif isinstance(request, LayoutProposal):
            job, advice = job_for_layout(request, self.builder.editor.job)
            self._load_new(job, request.layout, [request.summary, *advice])
        elif isinstance(request, Strategy):
            job, advice = job_for(request, self.builder.editor.job)
            self._load_new(job, request, advice)

    def _load_new(self, job: Job, layout: object, advice: list[str]) -> None:
        self.views.setCurrentIndex(BUILD)
        self.builder.load(job, Origin())
        made = tr("New job for {strategy}. Replicas: {replicas}. Cards per replica: {cards:g}.")
        made = made.format(strategy=layout, replicas=job.roles[0].replicas, cards=job.roles[0].cards)
        self.message.set_text(" ".join([made, *advice]), "info")

    def take_over(self, previous: Self) -> None:
        """The drafts on disk have no secrets, no undo history and no connection."""
        self.builder.drafts.take_over(previous.builder.drafts)
        self.builder.editor.take_over(previous.builder.editor)
        self.builder.submission.take_over(previous.builder.submission)
        self._endpoint, self._told_unwritable = previous._endpoint, previous._told_unwritable
        self.service.take_over(previous.service)
        self.views.setCurrentIndex(previous.views.currentIndex())
        self.message.dismiss()
        self.unwritable.dismiss()

    def may_close(self) -> bool:
        if not self.builder.submission.running:
            return True
        text = tr("A job is being submitted and may still be created. Close without waiting for the answer?")
        return QMessageBox.question(self, tr("Close"), text) == QMessageBox.StandardButton.Yes

    def shutdown(self) -> None:
        self.builder.shutdown()
        self.watcher.shutdown()

    def connect_to_service(self) -> None:
        self._submit_when_connected = False
        if self._endpoint:
            self.service.open(self._endpoint)
        else:
            self.ask_for_account()

    def ask_for_account(self, keys_missing: bool = False) -> None:
        dialog = AccountDialog(self, self._endpoint, keys_missing)
        dialog.chosen.connect(self._connect_with)
        dialog.forgotten.connect(self.service.forget_keys)
        dialog.rejected.connect(self._drop_submit)
        dialog.open()

    def _ask_for_keys(self) -> None:
        self.ask_for_account(keys_missing=True)

    def _connect_with(self, endpoint: str, keys: Keys | None, in_keyring: bool) -> None:
        self._endpoint = endpoint
        self.service.open(endpoint, keys, in_keyring)

    def _connect_then_submit(self) -> None:
        self.connect_to_service()
        self._submit_when_connected = True

    def _drop_submit(self) -> None:
        self._submit_when_connected = False

    def _connection_changed(self) -> None:
        if self.service.client is None:
            return
        self._show_view(self.views.currentIndex())
        if self._submit_when_connected:
            self._drop_submit()
            self.builder.submit()  # goes only as far as the confirmation

    def _present_connection(self) -> None:
        client = self.service.client
        if self.service.connecting:
            self.status.setText(tr("Connecting…"))
        elif client is None:
            self.status.setText(tr("Not connected"))
        else:
            self.status.setText(tr("Connected to {host}").format(host=client.endpoint.partition("://")[2][:60]))
        self.connect_button.setVisible(client is None)
        self.connect_button.setEnabled(not self.service.connecting)

    def _show_view(self, view: int) -> None:
        if view == WATCH:
            self.watcher.suggest(self.builder.editor.job.target)
        self._stack.setCurrentIndex(view)

    def _watch_new_job(self, result: SubmitResult) -> None:
        if self.service.client is not None and self.service.client.endpoint == result.ticket.endpoint:
            self.watcher.show_job(result.ticket.target, result.job_id, result.ticket.name)
            self.views.setCurrentIndex(WATCH)

    def _clone(self, remote: RemoteJob, run: JobRun) -> None:
        self._load_clone(run, JobChange, clone(remote)[1].notes)

    def _clone_against(self, request: CloneRequest) -> None:
        def change(job: Job) -> JobChange:
            made = with_remedy(job, request.cause)
            if made.done or not request.cause:
                return made
            by_hand = tr("Rankscope found no setting of the job to change for this. {advice}")
            return JobChange(made.job, "", (by_hand.format(advice=request.advice), *made.left))

        self._load_clone(request.run, change)

    def _load_clone(
        self, run: JobRun, change: Callable[[Job], JobChange], notes: tuple[Note, ...] = (), lead: str = ""
    ) -> None:
        self.service.runs.keep(run.but(folder=(self.service.runs.get(run.id) or run).folder))
        self._check_runs()
        original = without_masked_passwords(run.job)
        taken = {job.name for job in self.watcher.jobs} | {each.job.name for each in self.builder.drafts.named.values()}
        made = change(original.but(name=copy_name(original.name, taken)))
        self.builder.load(made.job, Origin(f"{original.name} ({run.id})", original, notes, parent=run.id), "changes")
        self.views.setCurrentIndex(BUILD)
        self._endpoint = self._endpoint or run.endpoint
        lost = any(note.kind in ("dropped", "unreadable") for note in notes)
        text = (
            tr("This is a copy of {name}, but not all of it: the Import tab lists what was left out.")
            if lost
            else tr("This is a copy of {name}. The Changes tab shows how it differs.")
        )
        cautions = list(made.left)
        if run.profile_paths and profile_paths(made.job) == run.profile_paths:
            cautions.append(tr("Both jobs write their profile to one folder. Put $AIHC_JOB_NAME in its path."))
        sentences = [text.format(name=original.name), made.done, lead, *cautions]
        self.message.set_text(" ".join(filter(None, sentences)), "warning" if lost or cautions else "info")

    def _check_runs(self) -> None:
        if self.service.runs.problem is not None:
            self._tell_unwritable(self.service.runs.problem)

    def _tell_unwritable(self, problem: Exception) -> None:
        if not self._told_unwritable:
            self._told_unwritable = True
            text = tr("The settings folder cannot be written, so drafts last only until Rankscope closes. {problem}")
            self.unwritable.set_text(text.format(problem=problem), "warning")
