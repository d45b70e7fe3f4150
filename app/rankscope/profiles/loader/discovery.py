"""Finds the ranks and cluster summaries under whatever the user opened."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from rankscope.errors import InputError
from rankscope.files.sqlite import open_database
from rankscope.i18n import tr
from rankscope.profiles.readers.ascend.main_db import probe_main_db
from rankscope.profiles.readers.chrome_trace.header import has_trace_suffix, is_pytorch_trace, recorded_rank
from rankscope.profiles.readers.metadata import as_rank, json_object
from rankscope.profiles.readers.sources import CLUSTER_ROLES, FileRole, Source, role_of
from rankscope.progress import Progress

MAX_DEPTH = 64
MAX_FOLDERS = 200_000
_OUTPUT_FOLDER = re.compile(r"ascend_profiler_output|mindstudio_profiler_output", re.IGNORECASE)
_RANK_SUBFOLDER = re.compile(rf"{_OUTPUT_FOLDER.pattern}|analyze|device_\d+", re.IGNORECASE)
_RANK_FOLDER = re.compile(r".*ascend_(?:pt|ms)|PROF_\d+_\d+_\w+", re.IGNORECASE)
_RANK_IN_NAME = re.compile(r"rank[ _-]?(\d{1,6})(?!\d)", re.IGNORECASE)
_WHOLE_RANK_ROLES = (FileRole.MAIN_DB, FileRole.MSMONITOR_DB, FileRole.MSMONITOR_LINES)
_DESCRIPTIVE_ROLES = {FileRole.INFO, FileRole.METADATA, FileRole.DEVICE_INFO}
_TABLE_ROLES = (
    (FileRole.MAIN_DB, ("STRING_IDS",)),
    (FileRole.SUMMARY_DB, ("StepTraceTime", "CommAnalyzerTime")),
    (FileRole.CLUSTER_DB, ("ClusterStepTraceTime", "ClusterCommunicationTime", "ClusterCommAnalyzerTime")),
)

Named = tuple[Path, FileRole, int | None]


@dataclass
class Discovery:
    progress: Progress
    sources: dict[Path, Source] = field(default_factory=dict)
    summaries: dict[Path, Source] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    _visited: set[tuple[int, int]] = field(default_factory=set)

    def add_path(self, path: Path) -> None:
        if path.is_dir():
            self._walk(path.parent if _OUTPUT_FOLDER.fullmatch(path.name) else path, 0)
        elif path.is_file():
            self._add_file(path)
        else:
            raise InputError(tr("{path} does not exist").format(path=path))

    def _add_file(self, path: Path) -> None:
        """A file brings the other files of its rank along."""
        if role_of(path.name) is None:
            if role := _role_by_content(path):
                found = self.summaries if role == FileRole.CLUSTER_DB else self.sources
                found[path] = Source(path, {role: path})
            else:
                self.warnings.append(tr("{file} is not a profiler file").format(file=path))
            return
        folder = path.parent.parent if _RANK_SUBFOLDER.fullmatch(path.parent.name) else path.parent
        named, subfolders = self._list(folder)
        sources = list(self._sources_in(folder, named, subfolders))
        # An older file of the same kind loses to the newest, unless it is the one that was asked for.
        for source in [each for each in sources if path in (*each.files.values(), *each.earlier)] or sources[-1:]:
            source.files.update({role: file for file, role, _ in named if file == path and file not in source.earlier})
            self._keep(source)

    def _walk(self, folder: Path, depth: int) -> None:
        self.progress.report(tr("Looking for ranks: {count} found").format(count=len(self.sources)))
        status = folder.stat()
        if (status.st_dev, status.st_ino) in self._visited:
            return
        self._visited.add((status.st_dev, status.st_ino))
        if len(self._visited) > MAX_FOLDERS:
            raise InputError(
                tr("More than {limit:,} folders to search; open the profile's own folder").format(limit=MAX_FOLDERS)
            )
        if depth > MAX_DEPTH:
            self.warnings.append(
                tr("{path} is over {limit} folders deep and was skipped").format(path=folder, limit=MAX_DEPTH)
            )
            return
        others: list[Path] = []
        named, subfolders = self._list(folder, others)
        sources = list(self._sources_in(folder, named, subfolders))
        for source in sources:
            self._keep(source)
        is_rank = any(source.path == folder and not source.is_cluster for source in sources)
        for path in () if is_rank else others:
            self.progress.check()
            if is_pytorch_trace(path):
                self._keep(Source(path, {FileRole.PYTORCH_TRACE: path}))
        for subfolder in subfolders:
            inside_rank = _RANK_SUBFOLDER.fullmatch(subfolder.name) or subfolder.name.startswith(("PROF_", "FRAMEWORK"))
            if not (is_rank and inside_rank):
                self._walk(subfolder, depth + 1)

    def _keep(self, source: Source) -> None:
        (self.summaries if source.is_cluster else self.sources)[source.path] = source

    def _list(self, folder: Path, others: list[Path] | None = None) -> tuple[list[Named], list[Path]]:
        """The files with known names, and the subfolders. JSON files with other names go to `others`."""
        named, subfolders = [], []
        try:
            with os.scandir(folder) as listing:
                for entry in sorted(listing, key=lambda entry: entry.name):
                    if entry.name.startswith(".") or entry.name == "__MACOSX":
                        continue
                    if entry.is_dir():
                        subfolders.append(folder / entry.name)
                    elif (role := role_of(entry.name)) and entry.is_file():
                        named.append((folder / entry.name, *role))
                    elif others is not None and has_trace_suffix(entry.name) and entry.is_file():
                        others.append(folder / entry.name)
        except OSError as error:
            self.warnings.append(tr("{file} cannot be read: {reason}").format(file=folder, reason=error.strerror))
        return named, subfolders

    def _sources_in(self, folder: Path, named: list[Named], subfolders: list[Path]) -> Iterator[Source]:
        if cluster := {role: path for path, role, _ in named if role in CLUSTER_ROLES}:
            yield Source(folder, cluster)
        named = [each for each in named if each[1] not in CLUSTER_ROLES] + self._files_below(subfolders)
        whole = [each for each in named if each[1] in _WHOLE_RANK_ROLES]
        if len(whole) > 1 or any(role != FileRole.MAIN_DB for _, role, _ in whole):
            yield from (
                Source(path, {role: path}, rank) for path, role, rank in whole if role != FileRole.MSMONITOR_LINES
            )
            yield from _rotated([each for each in whole if each[1] == FileRole.MSMONITOR_LINES])
            return
        roles = {role for _, role, _ in named}
        raw = [each for each in subfolders if each.name.startswith("PROF_")]
        looks_like_rank = FileRole.INFO in roles or FileRole.DEVICE_INFO in roles
        looks_like_rank |= bool(_RANK_FOLDER.fullmatch(folder.name)) and not any(
            _RANK_FOLDER.fullmatch(each.name) for each in subfolders if each not in raw
        )
        if roles - _DESCRIPTIVE_ROLES or looks_like_rank or any(_OUTPUT_FOLDER.fullmatch(f.name) for f in subfolders):
            if not roles - _DESCRIPTIVE_ROLES:
                # The framework never parsed this capture, but msprof may have.
                for inner_named, inner_folders in map(self._list, raw):
                    named += inner_named + self._files_below(inner_folders)
            ranks = [rank for _, _, rank in (*whole, *named) if rank is not None]
            yield Source(folder, {role: path for path, role, _ in named}, ranks[0] if ranks else None)

    def _files_below(self, subfolders: list[Path]) -> list[Named]:
        found = []
        for subfolder in filter(lambda each: _RANK_SUBFOLDER.fullmatch(each.name), subfolders):
            # Users also name whole rank folders device_0, device_1, …
            is_device = subfolder.name.lower().startswith("device")
            found += [each for each in self._list(subfolder)[0] if not is_device or each[1] == FileRole.DEVICE_INFO]
        return found


def discover(paths: Sequence[Path], progress: Progress) -> Discovery:
    found = Discovery(progress)
    for path in paths:
        found.add_path(path)
    for source in found.sources.values():
        progress.check()
        if source.rank is None:
            source.rank = _recorded_rank(source, progress)
    return found


def source_at(path: Path) -> Source | None:
    """The files of the rank that was read from this file or folder."""
    found = Discovery(Progress())
    found.add_path(path)
    return next(iter(found.sources.values()), None)


def _rotated(logs: list[Named]) -> Iterator[Source]:
    """One process starts a new msmonitor file every so many lines, and ends a recording with its device map."""
    series = defaultdict(list)
    for path, _, rank in logs:
        series[path.name.split("_")[1], rank].append(path)
    for (_, rank), paths in series.items():
        first = 0
        for at, path in enumerate(paths):
            if path is paths[-1] or _ends_recording(path):
                yield Source(path, {FileRole.MSMONITOR_LINES: path}, rank, tuple(paths[first:at]))
                first = at + 1


def _ends_recording(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 512))
        return b'"rank_device_map"' in file.read()
    return False


def _role_by_content(path: Path) -> FileRole | None:
    with path.open("rb") as file:
        if file.read(15) != b"SQLite format 3":
            return FileRole.PYTORCH_TRACE if is_pytorch_trace(path) else None
    with open_database(path) as db:
        return next((role for role, tables in _TABLE_ROLES if any(map(db.has, tables))), None)


def _recorded_rank(source: Source, progress: Progress) -> int | None:
    """The rank of a source whose file names do not give it. An unreadable file is reported when it is loaded."""
    for role in (FileRole.INFO, FileRole.DEVICE_INFO, FileRole.METADATA):
        if role in source.files:
            with suppress(InputError, OSError), json_object(source.files[role]) as content:
                rank = as_rank(content.get("rank_id", content.get("distributed_args", {}).get("rank")))
                if rank is not None:
                    return rank
    if source.main_db:
        with suppress(InputError, OSError):
            if (rank := probe_main_db(source.main_db)[0]) is not None:
                return rank
    found = _RANK_IN_NAME.search(source.path.name)
    if FileRole.PYTORCH_TRACE in source.files:
        with suppress(InputError, OSError):
            if (rank := recorded_rank(source.path, progress)) is not None:
                return rank
        found = found or _RANK_IN_NAME.fullmatch(source.path.parent.name)
    return int(found[1]) if found else None
