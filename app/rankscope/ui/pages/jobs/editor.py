"""The job in the form, where it came from, and its undo history."""

import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from rankscope.jobs.drafts import new_draft_id
from rankscope.jobs.formats.importing import Imported
from rankscope.jobs.formats.reading import Note
from rankscope.jobs.spec.model import Job, Place

UNDO_STEPS = 500
TYPING_PAUSE_S = 1.5


@dataclass(eq=False)
class Origin:
    """Undoing an import brings back the earlier job's origin too, so that Save never hits the wrong file."""

    title: str = ""
    baseline: Job | None = None  # what Changes compares with
    notes: tuple[Note, ...] = ()
    path: Path | None = None  # where Save writes
    offered: tuple[Imported, ...] = ()  # all the jobs of the file
    position: int = 0
    edits: dict[int, Job] = field(default_factory=dict)  # of the file's other jobs, by position
    unreached: set[Place] = field(default_factory=set)  # required fields that are not yet reported as empty
    draft: str = field(default_factory=new_draft_id)
    name: str = ""  # of the draft, if the user gave one
    parent: str = ""  # the ID of the job that it is a clone of
    as_offered: Job | None = None  # a template, say: left like this, it is not worth a draft

    @classmethod
    def blank(cls) -> "Origin":
        return cls(unreached={("name",), ("pool",), ("queue",), ("command",), ("roles", 0, "image")})


class Editor(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.job, self.origin = Job(), Origin.blank()
        self._past: deque[tuple[Job, Origin]] = deque(maxlen=UNDO_STEPS)
        self._future: deque[tuple[Job, Origin]] = deque()
        self._typing: tuple[object, float] = (None, 0.0)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def edit(self, job: Job, typing_in: object = None) -> None:
        """Keys typed into one field without a pause make one step."""
        if job == self.job:
            return
        typed_in, last = self._typing
        if typing_in is None or typing_in != typed_in or time.monotonic() - last > TYPING_PAUSE_S:
            self._past.append((self.job, self.origin))
        self._future.clear()
        self._typing = typing_in, time.monotonic()
        self.amend(job)

    def load(self, job: Job, origin: Origin) -> None:
        if (job, origin) != (self.job, self.origin):
            self._past.append((self.job, self.origin))
            self._future.clear()
            self._enter(job, origin)

    def start_with(self, job: Job, origin: Origin) -> None:
        self._enter(job, origin)

    def take_over(self, previous: "Editor") -> None:
        self._past, self._future = previous._past, previous._future
        self._enter(previous.job, previous.origin)

    def amend(self, job: Job) -> None:
        """Change the job without a step in the history."""
        self.job = job
        self.changed.emit()

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, source: deque[tuple[Job, Origin]], other: deque[tuple[Job, Origin]]) -> None:
        if source:
            other.append((self.job, self.origin))
            self._enter(*source.pop())

    def _enter(self, job: Job, origin: Origin) -> None:
        self.origin, self._typing = origin, (None, 0.0)
        self.amend(job)
