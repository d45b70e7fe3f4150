"""Finished analyses and unpacked archives, kept within a size limit. Anything in here can be made again."""

import hashlib
import logging
import os
import shutil
import sys
import uuid
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rankscope import __version__
from rankscope.diagnosis.analysis import Analysis
from rankscope.errors import Cancelled, DiskFull
from rankscope.files.saving import is_disk_full
from rankscope.files.scratch import lasting_scratch, scratch_folder
from rankscope.folders import cache_folder, scratch_home
from rankscope.i18n import tr
from rankscope.profiles.loader.discovery import Discovery, search
from rankscope.profiles.loader.hang_files import find_hang_captures
from rankscope.progress import Progress
from rankscope.workspace.storing import read_tree, write_tree

FORMAT_VERSION = 1
MAX_BYTES = 4 * 10**9
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry:
    """The place of one capture's analysis, and the state of the files and the program that it must come from."""

    name: str
    stamp: str
    sources: int = 0  # rank folders and files, of all captures
    size_bytes: int = 0

    def label(self, threshold: float) -> bytes:
        return f"{FORMAT_VERSION} {self.stamp} {threshold!r}".encode()


def entry_for(
    paths: Sequence[Path],
    capture: int,
    language: str,
    progress: Progress,
    *,
    opened: Sequence[Path] = (),
    found: Discovery | None = None,
) -> Entry:
    """Call it before reading: a file that changes during the reading then makes the entry stale.

    `opened` is what the user chose, if `paths` are its unpacked files, which lie elsewhere in every run.
    """
    found = found or search(paths, progress)
    sources = (*found.sources.values(), *found.summaries.values())
    files = [str(file) for source in sources for file in (*source.earlier, *source.files.values())]
    files += [f"{file}-wal" for file in files if file.lower().endswith(".db")]
    files += [str(file) for each in find_hang_captures(found, progress) for file in (*each.files, *each.foreign)]
    places = [str(source.path) for source in sources]
    states = _states(progress.each(files))
    stamp = _digest(program_edition(), places, found.warnings, states)
    name = _digest(list(map(str, opened or paths)), capture, language)
    return Entry(name, stamp, len(sources), sum(size for _, size, *_ in states))


@cache
def program_edition() -> str:
    """Changes with the version, and also with any edit or reinstall that keeps the version."""
    package = Path(__file__).parents[1]
    code = [Path(sys.executable)] if getattr(sys, "frozen", False) else sorted(package.rglob("*.py"))
    return _digest(__version__, _states(str(file) for file in code if package / "ui" not in file.parents))


class Cache:
    """An entry is made in a scratch folder, and moved to its place once it is whole."""

    def __init__(self, limit: int = MAX_BYTES) -> None:
        self.limit = limit

    @property
    def folder(self) -> Path:
        return _made(cache_folder() / "profiles").resolve()

    @property
    def analyses(self) -> Path:
        return _made(self.folder / "analyses")

    @property
    def archives(self) -> Path:
        """This process's own, and gone when it ends."""
        return lasting_scratch(scratch_home())

    def get(self, entry: Entry, threshold: float, progress: Progress) -> Analysis | None:
        progress.report(tr("Looking in the cache"))
        try:
            path = self.analyses / entry.name
            analysis = read_tree(path, entry.label(threshold), progress)
            os.utime(path)
        except Cancelled:
            raise
        except FileNotFoundError:
            return None
        except Exception as error:  # damage can show as any error, and the profile's own files are still there
            log.warning("A cached analysis was skipped: %r", error)
            return None
        return analysis if isinstance(analysis, Analysis) else None

    def put(self, entry: Entry, threshold: float, analysis: Analysis, progress: Progress) -> None:
        """Follow it with `trim`. A full disk is the only failure worth telling."""
        try:
            with scratch_folder(scratch_home()) as scratch:
                draft = scratch / entry.name
                write_tree(draft, analysis, entry.label(threshold), progress, self.limit)
                if draft.exists() and draft.stat().st_size <= self.limit:
                    draft.replace(self.analyses / entry.name)
        except (OSError, TypeError) as error:
            if is_disk_full(error):
                text = tr("The disk that holds {folder} is full, so this analysis is not kept for next time")
                raise DiskFull(text.format(folder=scratch_home().parent)) from error
            log.warning("An analysis was not cached: %r", error)

    def trim(self, in_use: Collection[str] = (), limit: int | None = None) -> int:
        """Remove what was used longest ago until the rest fits, sparing archives `in_use`. Gives the bytes freed."""
        room, unwanted = self.limit if limit is None else limit, []
        with suppress(OSError):
            unwanted += _stored(each for each in self.folder.iterdir() if each != self.analyses)  # an older layout's
            unpacked = self.archives.glob("[0-9a-f]" * 16)  # not what is being unpacked beside them
            closed = (each for each in unpacked if each.name not in in_use)
            for item in sorted(_stored([*self.analyses.iterdir(), *closed]), reverse=True):
                if item.size <= room:
                    room -= item.size
                else:
                    unwanted.append(item)
        return sum(map(self._remove, unwanted))

    def _remove(self, item: "_Stored") -> int:
        with suppress(OSError):
            if item.path.is_dir():
                # Moved away first, so that a half-removed folder is never taken for a whole one.
                shutil.rmtree(item.path.rename(item.path.with_name(uuid.uuid4().hex)))
            else:
                item.path.unlink()
            return item.size
        return 0


class _Stored(NamedTuple):
    used: float
    size: int
    path: Path


def _stored(paths: Iterable[Path]) -> list[_Stored]:
    items = []
    for path in paths:
        with suppress(OSError):  # another window removed it
            items.append(_Stored(path.stat().st_mtime, _size(path), path))
    return items


def _made(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    return folder


def _size(item: Path) -> int:
    return sum(each.stat().st_size for each in item.rglob("*")) if item.is_dir() else item.stat().st_size


def _states(files: Iterable[str]) -> list[tuple[str, int, int, int]]:
    """The change time also moves when a copy tool puts the modification time back."""
    states = []
    for file in files:
        with suppress(OSError):
            status = os.stat(file)  # noqa: PTH116 - thousands of files
            states.append((file, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return states


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]
