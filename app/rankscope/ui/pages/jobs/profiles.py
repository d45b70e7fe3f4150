"""Opening a job's profile from a folder on this computer, beside that of the job that it was cloned from."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from rankscope.i18n import tr
from rankscope.jobs.runs import JobRun
from rankscope.progress import Progress
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob


class ProfileOpener(QObject):
    told = Signal(str, str)
    stored = Signal()

    def __init__(self, session: Session, service: Service, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._service, self._widget = session, service, parent
        self._finding = LatestJob(session.workers, self)
        self._finding.done.connect(self._found)
        self._finding.failed.connect(self._failed)

    def open(self, run: JobRun, chosen: Path | None = None) -> None:
        runs = self._service.runs

        def work(progress: Progress) -> tuple[JobRun, bool, JobRun | None]:
            progress.report(tr("Looking for the profile of {name}").format(name=run.job.name))
            known = run.but(folder=(runs.get(run.id) or run).folder)
            if (folder := runs.find_profile(known, chosen)) is None:
                return run, False, None
            found = runs.keep(run.but(folder=str(folder)))
            parent = runs.get(run.parent) if run.parent else None
            before = runs.find_profile(parent) if parent else None
            if parent is None or before in (None, folder):
                return found, True, None
            return found, True, runs.keep(parent.but(folder=str(before)))

        self._finding.start(work)

    def choose(self, run: JobRun) -> None:
        title = tr("Choose the profile of {name}").format(name=run.job.name)
        if run.profile_paths:
            title = tr("Where is {path} on this computer? A folder above it will do.").format(path=run.profile_paths[0])
        if chosen := QFileDialog.getExistingDirectory(self._widget, title):
            self.open(run, Path(chosen))

    def _found(self, result: tuple[JobRun, bool, JobRun | None]) -> None:
        run, found, parent = result
        if not found:
            self.choose(run)
            return
        self.told.emit("", "info")
        self.stored.emit()
        self._session.open_run(run, parent)

    def _failed(self, problem: Exception) -> None:
        self.told.emit(str(problem), "error")
