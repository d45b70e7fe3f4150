"""The form's way to and from files and the clipboard."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from rankscope.errors import InputError
from rankscope.files.saving import save_text
from rankscope.i18n import tr
from rankscope.jobs.formats import exporting, importing
from rankscope.jobs.formats.importing import Imported
from rankscope.jobs.service import account
from rankscope.jobs.spec import secrets
from rankscope.jobs.spec.model import Job
from rankscope.ui.pages.jobs.editor import Editor, Origin
from rankscope.ui.state.workers import LatestJob, Workers


class Files(QObject):
    told = Signal(str, str)  # text, tone
    imported = Signal()

    def __init__(self, editor: Editor, workers: Workers, parent: QWidget) -> None:
        super().__init__(parent)
        self._editor, self._workers, self._widget = editor, workers, parent
        self._reading = LatestJob(workers, self)
        self._reading.done.connect(self._read)
        self._reading.failed.connect(self._failed)

    def choose_file(self) -> None:
        kinds = tr("Job files (*.json *.yaml *.yml);;All files (*)")
        if chosen := QFileDialog.getOpenFileName(self._widget, tr("Open Job"), "", kinds)[0]:
            self.open(Path(chosen))

    def open(self, path: Path) -> None:
        self._reading.start(lambda progress: (importing.import_file(path, progress), path.name, path))

    def paste(self) -> None:
        data, title = QApplication.clipboard().mimeData(), tr("the clipboard")
        if data is not None and data.hasUrls() and data.urls()[0].isLocalFile():
            self.open(Path(data.urls()[0].toLocalFile()))
        else:
            text = QApplication.clipboard().text()
            self._reading.start(lambda progress: (importing.import_text(text, tr("Clipboard"), progress), title, None))

    def offer(self, position: int) -> None:
        """Load another of the file's jobs."""
        origin = self._editor.origin
        if position != origin.position:
            edits = origin.edits | {origin.position: self._editor.job}
            self._load(origin.offered, position, origin.title, None, edits)

    def _read(self, result: tuple[list[Imported], str, Path | None]) -> None:
        found, title, path = result
        self._load(tuple(found), 0, title, path, {})

    def _load(
        self, found: tuple[Imported, ...], position: int, title: str, path: Path | None, edits: dict[int, Job]
    ) -> None:
        chosen, before = found[position], self._editor.job
        job = chosen.job
        if not job.pool and not before.target.managed and not job.queue.startswith("aihcq-"):
            job = job.but(pool=before.pool)  # most files name no pool
        # Saving over another tool's file would lose what it has and a v2 job has not.
        path = path if chosen.native and not chosen.notes else None
        origin = Origin(title, job, chosen.notes, path, found, position, edits, as_offered=job if position else None)
        self._editor.load(edits.get(position, job), origin)
        lost = [note.key for note in chosen.notes if note.kind in ("unreadable", "dropped")]
        sentences = [tr("Opened {source}.").format(source=title)]
        if len(found) > 1:
            sentences.append(tr("It holds {count} jobs; choose one in the toolbar.").format(count=len(found)))
        if lost:
            names = ", ".join([key[:60] for key in lost[:6]] + ["…"] * (len(lost) > 6))
            sentences.append(tr("Left out: {keys}. The Import tab says why.").format(keys=names))
        self.told.emit(" ".join(sentences), "warning" if lost else "info")
        self.imported.emit()

    def save(self) -> None:
        if (path := self._editor.origin.path) is None:
            self.save_as()
        else:
            self._save_job(path)

    def save_as(self) -> None:
        if path := self._ask(tr("Save Job"), ".yaml", "YAML (*.yaml *.yml);;JSON (*.json)"):
            self._save_job(path)

    def export_body(self) -> None:
        job = self._editor.job
        if path := self._ask(tr("Export Request Body"), ".json", "JSON (*.json)"):
            self._write(path, job, lambda: save_text(path, exporting.body_text(job)))

    def export_script(self) -> None:
        job, endpoint = self._editor.job, self._endpoint()
        if path := self._ask(tr("Export Python Script"), ".py", "Python (*.py)"):
            self._write(path, job, lambda: save_text(path, exporting.sdk_script(job, endpoint)))

    def copy_body(self) -> None:
        self._copy(exporting.body_text(self._editor.job))

    def copy_script(self) -> None:
        self._copy(exporting.sdk_script(self._editor.job, self._endpoint()))

    def _endpoint(self) -> str:
        try:
            return account.checked_endpoint(account.saved_endpoint())
        except InputError:
            return ""

    def _copy(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        self._report(tr("Copied."), self._editor.job)

    def _ask(self, title: str, suffix: str, kinds: str) -> Path | None:
        name = re.sub(r"[^\w.-]+", "-", self._editor.job.name) or "job"
        chosen, kind = QFileDialog.getSaveFileName(self._widget, title, name + suffix, kinds)
        path = Path(chosen)
        if chosen and not path.suffix:
            completed = path.with_suffix(".json" if kind.startswith("JSON") else suffix)
            path = path if completed.exists() else completed  # nobody agreed to replace that one
        return path if chosen else None

    def _save_job(self, path: Path) -> None:
        job, origin = self._editor.job, self._editor.origin
        self._write(path, job, lambda: exporting.save_job(job, path), origin)

    def _write(self, path: Path, job: Job, write: Callable[[], None], origin: Origin | None = None) -> None:
        def written() -> None:
            if origin is not None:
                origin.path = path
            self._report(tr("Saved {file}.").format(file=path), job)

        writing = LatestJob(self._workers, self, quiet=True)
        writing.done.connect(written)
        writing.failed.connect(self._failed)
        for ending in (writing.done, writing.failed):
            ending.connect(writing.deleteLater)
        writing.start(lambda _: write())

    def _report(self, text: str, job: Job) -> None:
        if secrets.masked(job) == job:
            self.told.emit(text, "success")
        else:
            self.told.emit(" ".join([text, tr("Passwords and tokens were left out.")]), "warning")

    def _failed(self, problem: Exception) -> None:
        self.told.emit(str(problem), "error")
