"""Where an export may go."""

from pathlib import Path

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile


def check_destination(profile: ClusterProfile, path: Path) -> None:
    """Refuse a file of the profile, under any name, and any place inside one of its rank folders."""
    target = path.resolve()
    is_input = target.exists() and any(file.exists() and target.samefile(file) for file in profile.files)
    inside = any(target.is_relative_to(folder) for folder in profile.folders)
    if is_input or inside:
        raise InputError(
            tr("{file} is part of the input, which is never written to; choose another place").format(file=path)
        )
