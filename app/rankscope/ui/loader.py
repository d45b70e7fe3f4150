"""Opens profiles on worker threads: votes first, then the verdict."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject

from rankscope.diagnosis.analysis import Analysis, analyze, count_votes
from rankscope.diagnosis.findings import DEFAULT_THRESHOLD
from rankscope.i18n import tr
from rankscope.profiles.load import load_profile
from rankscope.progress import Progress
from rankscope.simulation.demo import demo_folder, write_demo
from rankscope.ui.session import Document, Selection, Session
from rankscope.ui.workers import LatestJob


class Loader(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._jobs: dict[Document, LatestJob] = {}
        self.threshold = DEFAULT_THRESHOLD

    def open(self, paths: Sequence[Path], title: str = "") -> Document:
        """Opening what is already open reads it again."""
        resolved = tuple(path.resolve() for path in paths)
        document = next((each for each in self._session.documents if each.paths == resolved), None)
        if document is None:
            title = title or (
                resolved[0].name if len(resolved) == 1 else f"{resolved[0].parent.name} ({len(resolved)})"
            )
            document = Document(resolved, title)
            self._session.documents.append(document)
            job = self._jobs[document] = LatestJob(self._session.workers, self)
            job.done.connect(self._arrived)
            job.failed.connect(self._stopped)
            job.cancelled.connect(self._stopped)
        self._session.current = document
        self.reload(document)
        return document

    def open_demo(self) -> Document:
        return self.open([demo_folder()], tr("Demo (simulated)"))

    def reload(self, document: Document, capture: int | None = None) -> None:
        document.capture = capture = document.capture if capture is None else capture
        document.analysis, document.selection, paths = None, Selection(), document.paths

        def votes_first(progress: Progress) -> Analysis:
            if paths[0].name == "simulated-demo" and paths[0] == demo_folder():
                write_demo(progress)
            return count_votes(load_profile(paths, capture=capture, details=False, progress=progress), progress)

        self._start(document, votes_first)

    def set_threshold(self, threshold: float) -> None:
        self.threshold = threshold
        for document in self._session.documents:
            if document.analysis:
                self._diagnose(document)

    def close(self, document: Document) -> None:
        session, job = self._session, self._jobs.pop(document)
        job.cancel()
        job.deleteLater()
        session.documents.remove(document)
        document.analysis = None
        if session.baseline is document:
            session.baseline = None
        if session.current is document:
            session.current = session.documents[-1] if session.documents else None
        session.changed.emit()

    def is_loading(self, document: Document) -> bool:
        return self._jobs[document].running

    def _diagnose(self, document: Document) -> None:
        first, threshold = document.profile, self.threshold
        assert first is not None

        def verdict(progress: Progress) -> Analysis:
            profile = load_profile(first.paths, capture=first.capture, progress=progress) if first.partial else first
            return analyze(profile, progress, threshold=threshold)

        self._start(document, verdict)

    def _start(self, document: Document, work: Callable[[Progress], Analysis]) -> None:
        document.problem = ""
        self._jobs[document].start(work)
        self._session.changed.emit()

    def _sender_document(self) -> Document | None:
        return next((document for document, job in self._jobs.items() if job is self.sender()), None)

    def _arrived(self, analysis: Analysis) -> None:
        if document := self._sender_document():
            document.analysis = analysis
            if analysis.matching is None:
                self._diagnose(document)
            else:
                self._session.changed.emit()

    def _stopped(self, error: Exception | None = None) -> None:
        if document := self._sender_document():
            document.problem = (
                tr("Cancelled. Use File > Reload to start again.") if error is None else str(error) or repr(error)
            )
            self._session.changed.emit()
