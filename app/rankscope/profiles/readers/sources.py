"""What a reader is shown of the disk, and what it finds there: the files of one rank, or of one cluster summary."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rankscope.i18n import tr

RANK_IN_NAME = re.compile(r"rank[ _-]?(\d{1,6})(?!\d)", re.IGNORECASE)


@dataclass(eq=False)
class Source:
    path: Path  # the rank's folder, or its one file
    files: dict[Any, Path] = field(default_factory=dict)  # by the reader's own roles
    rank: int | None = None
    earlier: tuple[Path, ...] = ()  # the files that a rotating log filled before its last one
    reader: str = ""  # its reader's `key`
    summary_of: Path | None = None  # for a summary of many ranks, the folder that holds their own files
    piece: int | None = None  # in a file of several ranks, the reader's own number for this one
    is_only_rank: bool = False  # no other was found, so its number is no guess
    probed: Any = None  # what its reader has already found out about it

    @property
    def is_cluster(self) -> bool:
        return self.summary_of is not None

    @property
    def size_bytes(self) -> int:
        with suppress(OSError):  # reading it will tell what is wrong
            return sum(path.stat().st_size for path in (*self.earlier, *self.files.values()))
        return 0


@dataclass
class Folder:
    """One listing, in order of name and without hidden entries."""

    path: Path
    warnings: list[str]  # shared by all the listings of one search
    files: list[str] = field(default_factory=list)
    subfolders: list[Path] = field(default_factory=list)

    def listing(self, path: Path) -> Folder:
        return list_folder(path, self.warnings)


def list_folder(path: Path, warnings: list[str]) -> Folder:
    folder = Folder(path, warnings)
    try:
        with os.scandir(path) as listing:
            for entry in sorted(listing, key=lambda entry: entry.name):
                if entry.name.startswith(".") or entry.name == "__MACOSX":
                    continue
                if entry.is_symlink() and not _leads_somewhere_new(path / entry.name):
                    continue
                if entry.is_dir():
                    folder.subfolders.append(path / entry.name)
                elif entry.is_file():
                    folder.files.append(entry.name)
    except OSError as error:
        warnings.append(tr("{file} cannot be read: {reason}").format(file=path, reason=error.strerror))
    return folder


def _leads_somewhere_new(link: Path) -> bool:
    """A link may dangle or point at itself. One to a folder around it would bring in the profile's neighbours."""
    try:
        return not link.parent.resolve().is_relative_to(os.path.realpath(link, strict=True))
    except OSError:
        return False


def rank_in_name(name: str) -> int | None:
    found = RANK_IN_NAME.search(name)
    return int(found[1]) if found else None


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"
