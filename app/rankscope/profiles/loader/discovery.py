"""Finds the ranks and cluster summaries under whatever the user opened, by showing each folder to each reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.profiles.loader.refusals import why_not_file
from rankscope.profiles.readers import all_readers, reader_named
from rankscope.profiles.readers.reader import Reader
from rankscope.profiles.readers.sources import Folder, Source, list_folder
from rankscope.progress import Progress

MAX_DEPTH = 64
MAX_FOLDERS = 200_000


@dataclass
class Discovery:
    progress: Progress
    sources: dict[Path, Source] = field(default_factory=dict)
    summaries: dict[Path, Source] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    ranks: list[Source] = field(default_factory=list)  # from `discover`: `sources`, with a file of several ranks split
    others: list[Path] = field(default_factory=list)  # the files that no reader took: a hang's are among them
    searched: list[Path] = field(default_factory=list)
    _visited: set[tuple[int, int]] = field(default_factory=set)

    def add_path(self, path: Path) -> None:
        self.searched.append(path)
        if path.is_dir():
            is_output = any(reader.is_output_folder(path.name) for reader in all_readers())
            self._walk(path.parent if is_output else path, 0)
        elif path.is_file():
            self._add_file(path)
        elif path.is_symlink():
            raise InputError(why_not_file(path))
        else:
            raise InputError(tr("{path} does not exist").format(path=path))

    def _add_file(self, path: Path) -> None:
        for reader in [each for each in all_readers() if each.knows_name(path.name)] or all_readers():
            if sources := reader.sources_at(path, self.warnings):
                for source in sources:
                    self._keep(source, reader)
                return
        self.others.append(path)
        self.warnings.append(why_not_file(path))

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
        listing = list_folder(folder, self.warnings)
        subfolders, claimed = listing.subfolders, False
        unclaimed = {name for name in listing.files if not any(reader.knows_name(name) for reader in all_readers())}
        for reader in all_readers():
            files = [name for name in listing.files if name in unclaimed or reader.knows_name(name)]
            if claimed and not files:
                continue
            for source in reader.sources_in(Folder(folder, listing.warnings, files, listing.subfolders)):
                self.progress.check()
                self._keep(source, reader)
                unclaimed.discard(source.path.name)
                if source.path == folder and not source.is_cluster:
                    subfolders = [each for each in subfolders if not reader.is_inside_rank(each.name)]
                    unclaimed, claimed = set(), True
        self.others += [folder / name for name in listing.files if name in unclaimed]
        for subfolder in subfolders:
            self._walk(subfolder, depth + 1)

    def _keep(self, source: Source, reader: Reader) -> None:
        source.reader = reader.key
        (self.summaries if source.is_cluster else self.sources)[source.path] = source


def search(paths: Sequence[Path], progress: Progress) -> Discovery:
    """Only the files: none is probed for its rank."""
    found = Discovery(progress)
    for path in paths:
        found.add_path(path)
    return found


def discover(paths: Sequence[Path], progress: Progress, found: Discovery | None = None) -> Discovery:
    """`found` is from `search`, and is completed if it is of the same paths."""
    if found is None or found.searched != list(paths):
        found = search(paths, progress)
    for source in found.sources.values():
        reader = reader_named(source.reader)
        for each in reader.split(source, progress):
            progress.check()
            if each.rank is None:
                each.rank = reader.probe_rank(each, progress)
            found.ranks.append(each)
    return found


def source_at(path: Path) -> Source | None:
    """The files of the rank that was read from this file or folder."""
    return next(iter(search([path], Progress()).sources.values()), None)
