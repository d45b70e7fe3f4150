"""Loads profiles from paths of which some may be archives."""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from rankscope.errors import InputError
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.workspace.loading import load_profile

_ARCHIVE_NAME = re.compile(r"(\.*[^.].*?)\.(?:zip|tgz|tar|tar\.gz|tar\.bz2|tar\.xz)\Z", re.IGNORECASE | re.DOTALL)


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVE_NAME.fullmatch(path.name)) and path.is_file()


def unpacked_name(archive: Path) -> str:
    """The name of the folder that holds this archive's files; another once the archive changes."""
    status = archive.stat()
    identity = ascii((str(archive), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


class Inputs:
    """What the user opened, with each archive unpacked under `store` unless it already is.

    An archive is unpacked in `drafts`, which is on the same disk, and moved once it is whole.
    """

    def __init__(
        self, paths: Sequence[Path], store: Path | None, progress: Progress, *, drafts: Path | None = None
    ) -> None:
        self.paths, self._progress = tuple(paths), progress
        self._folders = {
            path: _unpacked(path, store, drafts or store, progress) for path in paths if store and is_archive(path)
        }
        self.readable = [self._folders.get(path, path) for path in paths]

    def load(self, **options: Any) -> ClusterProfile:
        """As `load_profile`. Messages name the archive, which also counts as an input that no export may replace."""
        try:
            profile = load_profile(self.readable, progress=self._progress, **options)
        except InputError as error:
            raise InputError(self._renamed(str(error))) from error
        if not self._folders:
            return profile
        warnings = list(map(self._renamed, profile.warnings))
        return replace(profile, paths=self.paths, files=(*profile.files, *self._folders), warnings=warnings)

    def _renamed(self, text: str) -> str:
        for archive, folder in self._folders.items():
            text = text.replace(str(folder), str(archive))
        return text


@contextmanager
def temporary_inputs(given: Sequence[str | Path], progress: Progress) -> Iterator[Inputs]:
    """For a command, which leaves nothing behind."""
    paths = [Path(path).expanduser().resolve() for path in given]
    if not any(map(is_archive, paths)):
        yield Inputs(paths, None, progress)
        return
    with tempfile.TemporaryDirectory(prefix="rankscope-") as store:
        yield Inputs(paths, Path(store).resolve(), progress)


def _unpacked(archive: Path, store: Path, drafts: Path, progress: Progress) -> Path:
    from rankscope.files.archives import unpack

    # An archive made inside a rank's folder has that folder's name, which tells the rank and the time.
    folder = store / unpacked_name(archive) / _ARCHIVE_NAME.sub(r"\1", archive.name, 1)
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=drafts) as scratch:
            draft = Path(scratch, "draft", folder.name)
            draft.mkdir(parents=True)
            unpack(archive, draft, progress)
            try:
                draft.parent.rename(folder.parent)
            except OSError:
                if not folder.is_dir():  # else another window got there first
                    raise
    os.utime(folder.parent)
    return folder
