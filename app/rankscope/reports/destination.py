"""Where an export may go."""

import re
from pathlib import Path

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile

_PROFILER_NAMED = re.compile(r".*ascend_(?:pt|ms)|PROF_.*|ascend_profiler_output", re.IGNORECASE)


def check_destination(profile: ClusterProfile, path: Path) -> None:
    """Refuse a file of the profile, under any name, and any place inside one of its rank folders."""
    target = path.resolve()
    is_input = target.exists() and any(file.exists() and target.samefile(file) for file in profile.files)
    # A folder in which a rank's files merely lie, such as Downloads, is the user's own.
    owned = {file.parent.parent for file in profile.files}.intersection(profile.folders)
    owned.update(folder for folder in profile.folders if _PROFILER_NAMED.fullmatch(folder.resolve().name))
    inside = any(target.is_relative_to(folder.resolve()) for folder in owned)
    if is_input or inside:
        raise InputError(
            tr("{file} is part of the input, which is never written to; choose another place").format(file=path)
        )
