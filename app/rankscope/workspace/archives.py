"""Loads profiles from paths of which some may be archives, or folders with an archive for each rank."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rankscope.errors import DiskFull, InputError
from rankscope.files.scratch import scratch_folder
from rankscope.profiles.loader.discovery import search
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.readers.sources import list_folder
from rankscope.progress import Progress
from rankscope.workspace.leftovers import clear_leftovers
from rankscope.workspace.reading import load_unpacked

_ARCHIVE_NAME = re.compile(r"(\.*[^.].*?)\.(?:zip|tgz|tar|tar\.gz|tar\.bz2|tar\.xz)\Z", re.IGNORECASE | re.DOTALL)
_RANK_FOLDER = re.compile(r"ascend_(?:pt|ms)|^PROF_")
_NAMED_LIKE_RANK = re.compile(rf"{_RANK_FOLDER.pattern}|\.pt\.trace|(?:rank|node|host|worker)[ _-]?\d", re.IGNORECASE)


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVE_NAME.fullmatch(path.name)) and path.is_file()


def archives_at(path: Path) -> list[Path]:
    """The path if it is an archive; for a folder, those in it and in its subfolders that are not unpacked beside it."""
    if not path.is_dir():
        return [path] * is_archive(path)
    top = list_folder(path, [])
    # A profiler's own folders are thousands, and hold no archives of ranks.
    inner = [top.listing(each) for each in top.subfolders if not _RANK_FOLDER.search(each.name)]
    return [
        folder.path / name
        for folder in (top, *inner)
        for name in folder.files
        if _ARCHIVE_NAME.fullmatch(name) and not (folder.path / _stem(name)).exists()
    ]


def unpacked_name(path: Path) -> str:
    """The name of the folder that holds the files of the archives at this path; another once any of them changes."""
    states = [(each, each.stat()) for each in archives_at(path)]
    identity = ascii([(str(each), state.st_size, state.st_mtime_ns, state.st_ctime_ns) for each, state in states])
    return hashlib.sha256((ascii(str(path)) + identity).encode()).hexdigest()[:16]


class Inputs:
    """What the user opened, with each archive unpacked under `store` unless it already is."""

    def __init__(self, paths: Sequence[Path], store: Path | None, progress: Progress) -> None:
        self.paths, self._progress = tuple(paths), progress
        self.readable: list[Path] = []
        self._folders: dict[Path, Path] = {}  # archive -> where it was unpacked
        self._problems: list[str] = []
        for path in paths:
            if store and archives_at(path):
                self._add_packed(path, store)
            else:
                self.readable.append(path)

    def _add_packed(self, path: Path, store: Path) -> None:
        folder, home = path, store / unpacked_name(path)
        if is_archive(path):
            # An archive made inside a rank's folder has that folder's name, which tells the rank and the time.
            folder = self._folders[path] = _unpacked(path, home / _stem(path.name), store, self._progress)
        self.readable.append(folder)
        members = home / f"{folder.name} archives"
        for archive in _archives_of_ranks(folder, self._progress):
            target = members / archive.relative_to(folder).with_name(_stem(archive.name))
            try:
                self._folders[archive] = _unpacked(archive, target, store, self._progress)
            except InputError as error:  # it costs one rank, which then counts as missing
                self._problems.append(str(error))
                if isinstance(error, DiskFull):
                    break
        if members.is_dir():
            self.readable.append(members)
        with suppress(FileNotFoundError):
            os.utime(home)

    def load(self, **options: Any) -> ClusterProfile:
        """As `load_profile`. Messages name the archive, which also counts as an input that no export may replace."""
        try:
            profile = load_unpacked(self.readable, progress=self._progress, **options)
        except InputError as error:
            raise InputError(self._renamed(". ".join(self._problems[:3]) or str(error))) from error
        if not self._folders and not self._problems:
            return profile
        warnings = list(map(self._renamed, [*self._problems, *profile.warnings]))
        return replace(profile, paths=self.paths, files=(*profile.files, *self._folders), warnings=warnings)

    def _renamed(self, text: str) -> str:
        # The longest first: inner archives lie under the outer one's folder, and rank1 begins rank10.
        for archive, folder in sorted(self._folders.items(), key=lambda item: -len(str(item[1]))):
            text = text.replace(str(folder), str(archive))
        return text


@contextmanager
def temporary_inputs(given: Sequence[str | Path], progress: Progress) -> Iterator[Inputs]:
    """For a command, which leaves nothing behind."""
    paths = [Path(os.path.realpath(Path(path).expanduser())) for path in given]
    clear_leftovers()
    if not any(map(archives_at, paths)):
        yield Inputs(paths, None, progress)
        return
    with scratch_folder() as store:
        yield Inputs(paths, store, progress)


def _stem(name: str) -> str:
    return _ARCHIVE_NAME.sub(r"\1", name, 1)


def _archives_of_ranks(folder: Path, progress: Progress) -> list[Path]:
    """Beside ranks that are already unpacked, an archive may be anything, so it has to be named like a rank."""
    if not (archives := archives_at(folder)):
        return []
    found = search([folder], progress)
    return [each for each in archives if not found.sources or _NAMED_LIKE_RANK.search(each.name)]


def _unpacked(archive: Path, folder: Path, store: Path, progress: Progress) -> Path:
    """The folder appears only once it is whole."""
    from rankscope.files.archives import unpack

    if not folder.is_dir():
        with scratch_folder(store) as scratch:
            draft = scratch / folder.name
            draft.mkdir()
            unpack(archive, draft, progress)
            folder.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # else another thread got there first
                    raise
    return folder
