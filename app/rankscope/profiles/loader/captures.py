"""Sorts the sources found into recordings, so that two recordings of a job are never mixed."""

import os
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import combinations
from pathlib import Path

import numpy as np

from rankscope.profiles.loader.copies import without_copies, without_lesser_copies
from rankscope.profiles.loader.discovery import Discovery
from rankscope.profiles.loader.numbering import number_unranked
from rankscope.profiles.readers import reader_named
from rankscope.profiles.readers.sources import Source
from rankscope.progress import Progress

_STAMP = re.compile(r"(?<!\d)(20\d{12})(\d{3})?(?!\d)")
SAME_CAPTURE_S = 60  # ranks of one capture start at most this far apart, unless nothing says otherwise


@dataclass
class Recording:
    sources: list[Source]
    summary: Source | None = None  # a cluster summary of it
    time: float = 0.0
    warnings: list[str] = field(default_factory=list)

    @property
    def ranks(self) -> set[int | None]:
        return {source.rank for source in self.sources}

    @property
    def label(self) -> str:
        paths = [source.path for source in self.sources] or [self.summary.path.parent if self.summary else Path()]
        return f"{datetime.fromtimestamp(self.time):%Y-%m-%d %H:%M:%S} {Path(os.path.commonpath(paths)).name}"


def find_recordings(found: Discovery) -> list[Recording]:
    """Newest first. A cluster summary with no ranks beside it counts as a recording, after those that have ranks."""
    sources, warnings = without_copies(found.ranks, _named_time)
    warnings += number_unranked(sources, found.progress)
    if len({source.rank for source in sources}) == len(sources):
        recordings = [Recording(sources, time=_file_time(sources[0]))] if sources else []
    else:
        recordings = _separate(sources, warnings, found.progress)
    for recording in recordings:
        recording.warnings = warnings
    for summary in found.summaries.values():
        home = summary.summary_of or summary.path
        beside = [each for each in recordings if each.sources and each.sources[0].path.is_relative_to(home)]
        if not beside:
            recordings.append(Recording([], summary, _file_time(summary)))
        elif len(beside) == 1:
            beside[0].summary = summary
    return sorted(recordings, key=lambda each: (not each.sources, -each.time))


def _separate(sources: list[Source], warnings: list[str], progress: Progress) -> list[Recording]:
    times = _times(sources, progress)
    sources, skipped = without_lesser_copies(sources, times)
    warnings += skipped
    units = [
        Recording(members, time=float(np.median([times[source] for source in members])))
        for members in _by_folder(sources)
    ]
    units.sort(key=lambda unit: unit.time)
    gaps = np.diff([unit.time for unit in units])
    # Cut at the widest gaps in time until no rank repeats; any gap nearly as wide separates captures too.
    cut = np.zeros(len(gaps), bool)
    while repeating := [run for run in _runs(cut) if _repeats([units[at] for at in run])]:
        for run in repeating:
            cut[run[0] + int(np.argmax(gaps[run[:-1]]))] = True
    if cut.any():
        cut |= gaps > max(gaps[cut].min() / 2, 1 if gaps[cut].min() > 1 else SAME_CAPTURE_S)
    recordings = [
        Recording([source for at in run for source in units[at].sources], time=units[run[0]].time) for run in _runs(cut)
    ]
    return _across_time_zones(recordings)


def _runs(cut: np.ndarray) -> list[np.ndarray]:
    return np.split(np.arange(len(cut) + 1), np.flatnonzero(cut) + 1)


def _repeats(units: list[Recording]) -> bool:
    ranks = [source.rank for unit in units for source in unit.sources]
    return len(set(ranks)) < len(ranks)


def _by_folder(sources: list[Source]) -> list[list[Source]]:
    """Ranks that share a file, or a folder with no rank twice, were recorded together."""
    folders = defaultdict(list)
    for source in sources:
        folders[source.path.parent].append(source)
    units: list[list[Source]] = []
    for members in folders.values():
        files = defaultdict(list)
        for source in members:
            files[source.path].append(source)
        units += files.values() if _repeats([Recording(members)]) else [members]
    return units


def _across_time_zones(recordings: list[Recording]) -> list[Recording]:
    """Hosts whose clocks are hours apart show the same series of captures, each with its own ranks."""
    series = defaultdict(list)
    for recording in recordings:
        series[frozenset(recording.ranks)].append(recording)
    lengths = Counter(map(len, series.values()))
    if len(series) == 1 or len(lengths) > 1 or any(one & other for one, other in combinations(series, 2)):
        return recordings
    intervals = np.array([np.diff([each.time for each in hosts]) for hosts in series.values()])
    if not intervals.size or np.ptp(intervals, axis=0).max() > SAME_CAPTURE_S:
        return recordings
    return [
        Recording([source for each in together for source in each.sources], time=together[0].time)
        for together in zip(*series.values(), strict=True)
    ]


def _times(sources: list[Source], progress: Progress) -> dict[Source, float]:
    """When each was recorded. Names hold local time and files UTC, so use one kind for all if possible."""
    named = {source: _named_time(source) for source in sources}
    if all(named.values()):
        return named
    return {source: _recorded_time(source, progress) or named[source] or _file_time(source) for source in sources}


def _named_time(source: Source) -> float:
    if found := _STAMP.search(source.path.name):
        with suppress(ValueError):
            return datetime.strptime(found[1], "%Y%m%d%H%M%S").timestamp() + int(found[2] or 0) / 1000
    return 0.0


def _recorded_time(source: Source, progress: Progress) -> float:
    nanoseconds = reader_named(source.reader).probe_time_ns(source, progress)
    return nanoseconds / 1e9 if 0 < nanoseconds < 2**63 else 0.0


def _file_time(source: Source) -> float:
    return max(path.stat().st_mtime for path in source.files.values() or [source.path])
