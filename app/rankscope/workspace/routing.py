"""Which page an opened or dropped file belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rankscope.errors import InputError
from rankscope.profiles.loader.hang_files import HangFileKind, hang_file_kind
from rankscope.profiles.readers import all_readers
from rankscope.progress import Progress
from rankscope.workspace.archives import is_archive


@dataclass
class Routes:
    profile: list[Path] = field(default_factory=list)  # together they are one profile
    pages: list[tuple[str, Path]] = field(default_factory=list)
    unknown: list[Path] = field(default_factory=list)


def is_plainly_profile(path: Path) -> bool:
    """Known without opening a file. A path that does not exist counts, so that the profile's loader says so."""
    named = any(reader.knows_name(path.name) for reader in all_readers())
    return named or path.suffix.lower() == ".db" or is_archive(path) or not path.is_file()


def _holds_profile(path: Path) -> bool:
    name = path.name.lower()
    try:
        return any(name.endswith(reader.suffixes) and reader.sources_at(path, []) for reader in all_readers())
    except InputError:
        return True  # the profile's loader gives the reason


def route(paths: Sequence[Path], progress: Progress) -> Routes:
    from rankscope.jobs.formats.recognise import recognises as is_job
    from rankscope.scheduling.recognise import kind_of

    routes = Routes()
    for path in progress.each(paths):
        if is_plainly_profile(path) or _holds_profile(path):
            routes.profile.append(path)
        elif is_job(path):
            routes.pages.append(("jobs", path))
        elif kind_of(path):
            routes.pages.append(("schedulers", path))
        elif hang_file_kind(path):
            routes.profile.append(path)
        else:
            routes.unknown.append(path)
    # A damaged dump has nothing to be known by but the dumps that came with it.
    if any(hang_file_kind(path) not in (None, HangFileKind.LOG) for path in routes.profile[:8] if path.is_file()):
        routes.profile, routes.unknown = routes.profile + routes.unknown, []
    return routes
