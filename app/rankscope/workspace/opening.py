"""One reading of a profile for the window: from the cache if it can be, else the votes first and the verdict after."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rankscope.diagnosis.analysis import Analysis, analyze, count_votes
from rankscope.errors import InputError
from rankscope.profiles.loader.captures import find_recordings
from rankscope.profiles.loader.discovery import Discovery, discover, search
from rankscope.profiles.model import Capture, ClusterProfile
from rankscope.progress import Progress
from rankscope.scheduling.app_work import SLOTS, WaveRunner, worth_spawning
from rankscope.scheduling.spawned import keep_spare
from rankscope.simulation.demo import demo_folder, write_demo
from rankscope.workspace.archives import Inputs, archives_at
from rankscope.workspace.cache import Cache, Entry, entry_for
from rankscope.workspace.placing import run_behind

if TYPE_CHECKING:
    from rankscope.jobs.runs import JobRun

VOTES_FIRST_FROM_BYTES = 16 * 1024**2  # of one rank
VOTES_FIRST_FROM_ACTIVITIES = 3_000_000  # with fewer, the verdict follows the reading within a second or two


def is_demo(paths: tuple[Path, ...]) -> bool:
    return paths[0].name == "simulated-demo" and paths[0] == demo_folder()


class Opening:
    """Its methods run on workers, with their texts deferred: one cached analysis serves every language."""

    def __init__(self, paths: tuple[Path, ...], capture: int, cache: Cache) -> None:
        self._paths, self._capture, self._cache = paths, capture, cache
        self._entry: Entry | None = None
        self.from_cache = False
        self.job_run: JobRun | None = None
        self.captures: tuple[Capture, ...] = ()  # known even if the chosen one cannot be read

    def begin(self, threshold: float, use_cache: bool, progress: Progress) -> Analysis:
        """The analysis is complete if it was cached or is soon made; any other has only its votes."""
        if is_demo(self._paths):
            write_demo(progress)
        inputs = self._inputs(progress)
        self.job_run = run_behind(self._paths)
        found = search(inputs.readable, progress)
        self._entry = entry_for(inputs.readable, self._capture, "", progress, opened=self._paths, found=found)
        analysis = self._cache.get(self._entry, threshold, progress) if use_cache else None
        self.from_cache = analysis is not None
        try:
            analysis = analysis or self._first_result(inputs, found, _is_read_once(self._entry), threshold, progress)
        except InputError:
            with suppress(InputError, OSError):
                recordings = find_recordings(discover(inputs.readable, progress))
                self.captures = tuple(Capture(each.label, len(each.sources)) for each in recordings)
            raise
        self.captures = analysis.profile.captures
        return _ready_to_show(analysis)

    def finish(self, profile: ClusterProfile, threshold: float, progress: Progress) -> Analysis:
        if profile.partial:
            profile = self._inputs(progress).load(capture=self._capture)
        return _ready_to_show(analyze(profile, progress, threshold=threshold, runner=WaveRunner()))

    def keep(self, analysis: Analysis, threshold: float, progress: Progress) -> None:
        assert self._entry is not None
        self._cache.put(self._entry, threshold, analysis, progress)

    def _first_result(
        self, inputs: Inputs, found: Discovery, read_once: bool, threshold: float, progress: Progress
    ) -> Analysis:
        profile = inputs.load(capture=self._capture, details=read_once, found=found)
        if read_once and len(profile.ops) + len(profile.kernels) < VOTES_FIRST_FROM_ACTIVITIES:
            return self.finish(profile, threshold, progress)
        return count_votes(profile, progress, runner=WaveRunner())

    def _inputs(self, progress: Progress) -> Inputs:
        if not any(map(archives_at, self._paths)):
            return Inputs(self._paths, None, progress)
        return Inputs(self._paths, self._cache.archives, progress)


def prepare_to_read(_progress: Progress) -> None:
    """Starting the processes that read a large profile takes a good part of the time to its verdict."""
    keep_spare(SLOTS, "rankscope.profiles.load")


def _is_read_once(entry: Entry) -> bool:
    """A first pass for the votes is short beside the second only where each rank has much detail."""
    return worth_spawning(entry.sources, entry.size_bytes) and entry.size_bytes < entry.sources * VOTES_FIRST_FROM_BYTES


def _ready_to_show(analysis: Analysis) -> Analysis:
    _ = analysis.profile.steps  # a pass over every operation, which the GUI thread would otherwise make
    return analysis
