"""A new job from one that the service holds."""

import re
from collections.abc import Container

from rankscope.jobs.checks.validation import MAX_NAME_LENGTH
from rankscope.jobs.formats.converting import convert
from rankscope.jobs.formats.importing import Imported
from rankscope.jobs.formats.reading import Note
from rankscope.jobs.service.replies import RemoteJob
from rankscope.jobs.spec.model import Job


def clone(remote: RemoteJob, taken: Container[str] = ()) -> tuple[Job, Imported]:
    """The job as it was asked for, and its copy under a new name."""
    notes: list[Note] = []
    original = convert(remote.raw, notes, remote.target).sent_to(remote.target)
    return original, Imported(original.but(name=copy_name(original.name, taken)), tuple(notes))


def copy_name(name: str, taken: Container[str] = ()) -> str:
    """Jobs of the same name would write to the same profile folder."""
    while (name := _next_name(name)) in taken:
        pass
    return name


def _next_name(name: str) -> str:
    earlier = re.fullmatch(r"(.*)-copy(\d{0,6})", name)
    stem, suffix = (earlier[1], f"-copy{int(earlier[2] or 1) + 1}") if earlier else (name, "-copy")
    return stem[: MAX_NAME_LENGTH - len(suffix)].rstrip("-") + suffix
