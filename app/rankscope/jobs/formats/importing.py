"""Every job in a file or a pasted text, each with the report of how it was read."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rankscope.assets import resource
from rankscope.errors import InputError
from rankscope.i18n import mark, tr
from rankscope.jobs.formats import documents
from rankscope.jobs.formats.converting import convert, read_target
from rankscope.jobs.formats.reading import Fields, Note, is_empty
from rankscope.jobs.spec.catalogue import fold
from rankscope.jobs.spec.model import Job, Target
from rankscope.progress import Progress

FORMAT_KEY, FORMAT_VERSION = "rankscopeJob", 1
MAX_JOBS = 2000
TEMPLATES = {
    "single-node": mark("Single node"),
    "multi-node-torchrun": mark("Multi-node torchrun"),
    "megatron-profiling": mark("Megatron with profiling"),
    "mindspeed-profiling": mark("MindSpeed with profiling"),
}


@dataclass(frozen=True)
class Imported:
    job: Job
    notes: tuple[Note, ...] = ()
    native: bool = False  # a file that Rankscope saved, and so may save over


def import_file(path: Path, progress: Progress | None = None) -> list[Imported]:
    return import_text(documents.read_text(path), str(path), progress)


def import_text(text: str, source: str, progress: Progress | None = None) -> list[Imported]:
    trees = [tree for tree in documents.parse(text, source) if tree is not None]
    return import_tree(trees[0] if len(trees) == 1 else trees, source, progress)


def import_tree(tree: Any, source: str, progress: Progress | None = None) -> list[Imported]:
    outside: list[Note] = []
    bodies = list(_bodies(tree, "", outside, Target(), "", source))
    if not bodies:
        raise InputError(tr("{file}: no AIHC job found; a job has a jobSpec with an image").format(file=source))
    if len(bodies) > MAX_JOBS:
        raise InputError(tr("{file}: more than {count:,} jobs").format(file=source, count=MAX_JOBS))
    native = len(bodies) == 1 and FORMAT_KEY in tree
    jobs: list[Imported] = []
    for body, target, name in bodies:
        (progress or Progress()).report(tr("Reading {file}").format(file=source), len(jobs), len(bodies))
        documents.check_job_size(body, source)
        notes: list[Note] = []
        job = convert(body, notes, target, name)
        # What was left out around the jobs is reported with the first, not once for each.
        jobs.append(Imported(job, (*notes, *(() if jobs else outside)), native))
    return jobs


def template(name: str) -> Job:
    return import_file(resource("templates", f"{name}.yaml"))[0].job


def _bodies(
    tree: Any, where: str, notes: list[Note], target: Target, name: str, source: str
) -> Iterator[tuple[dict[str, Any], Target, str]]:
    if documents.is_job(tree):
        yield tree, target, name
    elif not documents.holds_job(tree):
        if not is_empty(tree):
            notes.append(Note("dropped", where, tr("Is not a job, and was left out.")))
    elif isinstance(tree, list):
        for at, item in enumerate(tree):
            yield from _bodies(item, f"{where}[{at}]", notes, target, name, source)
    else:
        fields = Fields(tree, where, notes)
        if FORMAT_KEY in fields and fields.read(int, 0, FORMAT_KEY) != FORMAT_VERSION:
            raise InputError(tr("{file}: saved by a newer version of Rankscope").format(file=source))
        target, name = read_target(fields, target), fields.text("name") or name
        for key in [key for key in tree if fold(key) in documents.WRAPPERS]:
            yield from _bodies(fields.take(key)[1], fields.path(key), notes, target, name, source)
        before = len(notes)
        fields.finish()
        notes[before:] = [
            replace(note, text=tr("Lies outside the job, and was left out.")) if note.kind == "dropped" else note
            for note in notes[before:]
        ]
