"""Opens profiles on worker threads: votes first, then the verdict, which is cached."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import DEFAULT_THRESHOLD
from rankscope.i18n import deferring, mark, resolved, tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.simulation.demo import demo_folder
from rankscope.ui import language
from rankscope.ui.state.session import Document, Session
from rankscope.ui.state.workers import LatestJob, after_drawing
from rankscope.workspace.archives import unpacked_name
from rankscope.workspace.cache import Cache
from rankscope.workspace.opening import Opening, is_demo
from rankscope.workspace.placing import placed
from rankscope.workspace.translating import Translation, Tree

if TYPE_CHECKING:
    from rankscope.jobs.runs import JobRun

CACHING_PAUSE_MS = 200


def title_of(paths: tuple[Path, ...]) -> str:
    if len(paths) > 1:
        return f"{paths[0].parent.name} ({len(paths)})"
    return tr("Demo (simulated)") if is_demo(paths) else paths[0].name or str(paths[0])


@dataclass
class _DocumentJobs:
    reading: LatestJob
    caching: LatestJob
    opening: Opening
    settled: bool = False  # the document shows what `opening` led to
    # What the document shows, with its texts still deferred.
    shown: Analysis | None = None
    problem: str = ""
    translations: dict[str, Translation] = field(
        default_factory=lambda: {name: Translation(language.translator(name)) for name in language.NAMES}
    )

    def translated(self, value: Tree) -> Tree:
        return self.translations[language.current()](value)

    def renew_translations(self) -> None:
        """They let go of all but what is shown, and a worker that was cancelled keeps the old ones to itself."""
        kept = (self.shown, self.shown.profile) if self.shown else ()
        self.translations = {name: each.keeping(*kept) for name, each in self.translations.items()}


class Loader(QObject):
    added = Signal(object)  # a Document, before anything of it is read
    opened = Signal(object)  # a Document that proved to be a profile
    released = Signal()  # an analysis was let go
    not_cached = Signal(object)  # the error

    def __init__(self, session: Session, threshold: float = DEFAULT_THRESHOLD) -> None:
        super().__init__(session)
        self._session = session
        self._work: dict[Document, _DocumentJobs] = {}
        self.cache = Cache()
        self.threshold = threshold

    def find(self, paths: Sequence[Path]) -> Document | None:
        return next((each for each in self._session.documents if set(each.paths) == set(paths)), None)

    def open(self, paths: Sequence[Path], *, show: bool = True) -> Document:
        """Opening what is already open reads its newest capture again, if its files have changed."""
        distinct = tuple(dict.fromkeys(path.resolve() for path in paths))
        known = self.find(distinct)
        document = known or Document(distinct, title_of(distinct))
        if known is None:
            work = self._work[document] = _DocumentJobs(
                LatestJob(self._session.workers, self),
                LatestJob(self._session.workers, self, quiet=True),
                self._opening(document),
            )
            work.reading.done.connect(self._arrived)
            work.reading.failed.connect(self._stopped)
            work.reading.cancelled.connect(self._stopped)
            work.caching.failed.connect(self.not_cached)
        with self._session.batch():
            if known is None:
                self._session.add(document)
            if show:
                self._session.set_current(document)
            self.reload(document, 0, use_cache=True)
        if known is None:
            self.added.emit(document)
        return document

    def open_run(self, run: "JobRun", baseline: "JobRun | None") -> None:
        session, before = self._session, None
        with session.batch():
            if baseline is not None:
                before = self.open([Path(baseline.folder)], show=False)
                session.set_job_run(before, baseline)
            session.set_job_run(self.open([Path(run.folder)]), run)
            if before or (session.baseline and session.baseline.job_run):
                session.set_baseline(before)

    def open_demo(self) -> Document:
        return self.open([demo_folder()])

    def reload(self, document: Document, capture: int | None = None, *, use_cache: bool = False) -> None:
        replaced, self._work[document].shown = document.analysis is not None, None
        with self._session.batch():
            self._session.reset(document, document.capture if capture is None else capture)
            self._read(document, use_cache)
        if replaced:
            self.released.emit()

    def retranslate(self) -> None:
        """Nothing is read or analysed again, and what is being read carries on."""
        with self._session.batch():
            for document, work in self._work.items():
                self._session.set_title(document, title_of(document.paths))
                self._session.set_problem(document, resolved(work.problem))
                self._session.set_captures(document, work.translated(work.opening.captures) or document.captures)
                if work.shown is not None:
                    self._session.set_analysis(document, placed(work.translated(work.shown), document.job_run))

    def set_threshold(self, threshold: float) -> None:
        if threshold == self.threshold:
            return
        self.threshold = threshold
        for document, work in self._work.items():
            if work.settled and work.shown:
                self._diagnose(document, work.shown.profile)
            elif work.reading.running or document.analysis:
                self._read(document, use_cache=True)

    def close(self, document: Document) -> None:
        work = self._work.pop(document)
        work.shown = None
        work.renew_translations()
        for job in (work.reading, work.caching):
            job.cancel()
            job.deleteLater()
        self._session.remove(document)
        self.released.emit()

    def is_loading(self, document: Document) -> bool:
        return self._work[document].reading.running

    def came_from_cache(self, document: Document) -> bool:
        return self._work[document].opening.from_cache

    def trimming(self, limit: int | None = None) -> Callable[[], int]:
        """A function for a worker that trims the cache, sparing the unpacked archives that are open."""
        cache, paths = self.cache, [path for document in self._session.documents for path in document.paths]

        def trim() -> int:
            in_use = set()
            for path in paths:
                with suppress(OSError):
                    in_use.add(unpacked_name(path))
            return cache.trim(in_use, limit)

        return trim

    def _opening(self, document: Document) -> Opening:
        return Opening(document.paths, document.capture, self.cache)

    def _read(self, document: Document, use_cache: bool) -> None:
        opening = self._work[document].opening = self._opening(document)
        self._start(document, partial(opening.begin, self.threshold, use_cache))

    def _diagnose(self, document: Document, profile: ClusterProfile) -> None:
        self._work[document].opening.from_cache = False
        finish = partial(self._work[document].opening.finish, profile, self.threshold)
        self._start(document, after_drawing(finish, drawing=self._session.workers.drawing))

    def _start(self, document: Document, step: Callable[[Progress], Analysis]) -> None:
        work = self._work[document]
        work.settled, work.problem = False, ""
        work.renew_translations()
        translations = list(work.translations.values())

        def run(progress: Progress) -> Analysis:
            analysis = deferring(step)(progress)
            for translation in translations:  # so the GUI thread finds it done, now and after a change of language
                translation.learn_from(translations[0])
                translation(analysis)
            return analysis

        work.reading.start(run)
        self._session.set_problem(document, "")

    def _sender_document(self) -> Document | None:
        sender = self.sender()
        return next((document for document, work in self._work.items() if work.reading is sender), None)

    def _arrived(self, analysis: Analysis) -> None:
        if (document := self._sender_document()) is None:
            return
        work, before, complete = self._work[document], document.profile, analysis.verdict is not None
        with self._session.batch():
            self._session.set_captures(document, work.translated(work.opening.captures))
            if complete or before is None:
                if document.job_run is None and work.opening.job_run is not None:
                    self._session.set_job_run(document, work.opening.job_run)
                work.shown = analysis
                work.renew_translations()
                self._session.set_analysis(document, placed(work.translated(analysis), document.job_run))
            if complete:
                work.settled = True
                self._cache(work, None if work.opening.from_cache else analysis)
            else:
                self._diagnose(document, analysis.profile)
        if before is None:
            self.opened.emit(document)

    def _cache(self, work: _DocumentJobs, analysis: Analysis | None) -> None:
        opening, threshold, trim = work.opening, self.threshold, self.trimming()

        def keep(progress: Progress) -> None:
            if analysis is not None:
                opening.keep(analysis, threshold, progress)
            trim()

        work.caching.start(
            keep if analysis is None else after_drawing(keep, CACHING_PAUSE_MS, self._session.workers.drawing)
        )

    def _stopped(self, error: Exception | None = None) -> None:
        if document := self._sender_document():
            work = self._work[document]
            if error is None:
                work.problem = deferring(tr)(mark("Cancelled. Use File > Reload to start again."))
            else:
                work.problem = str(error) or repr(error)
                self._cache(work, None)  # an archive may have been unpacked in vain
            with self._session.batch():
                self._session.set_captures(document, work.translated(work.opening.captures) or document.captures)
                self._session.set_problem(document, resolved(work.problem))
