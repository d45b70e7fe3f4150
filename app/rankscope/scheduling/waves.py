"""Tasks, and how they are split into waves that can each run at once."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from rankscope.i18n import tr
from rankscope.scheduling.events import Conflict

Dependency = str | PurePath
MAX_PATH_DEPTH = 64
_NOT_IN_FILES = "\0"
_BARE = (str, bytes, PurePath)


class SchemaValidateError(ValueError):
    """A task that cannot be submitted as it stands."""

    code = 203

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.hint = hint


@dataclass(slots=True)
class TaskRecord:
    task_id: str
    executor_rank: int = 0
    result: Any = None
    dependencies: list[Dependency] = field(default_factory=list)
    exception: BaseException | None = None
    exec_time_s: float = 0.0
    sync_time_s: float = 0.0
    sync_meta: dict[str, Any] = field(default_factory=dict)
    start_time_s: float = 0.0  # on the clock of `time.perf_counter`, like the events
    label: str = ""


@dataclass(eq=False, slots=True)
class Task:
    fn: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: Mapping[str, Any] | None
    dependencies: tuple[Dependency, ...]
    sync_fn: Callable[..., Any] | None
    parallel: bool
    label: str
    slots: int
    number: int  # in submission order
    wave: int = 0
    position: int = 0
    record: TaskRecord | None = None
    fingerprint: str = ""  # only where ranks compare their tasks

    @property
    def task_id(self) -> str:
        return f"w{self.wave}_t{self.position}"

    @property
    def name(self) -> str:
        return self.label or self.task_id


@dataclass(eq=False, slots=True)
class Wave:
    index: int
    parallel: bool  # as submitted
    disabled: bool  # whether a disable switch was on when it opened
    opened_by: Conflict | None
    tasks: list[Task] = field(default_factory=list)

    @property
    def paths(self) -> set[Dependency]:
        return {path for task in self.tasks for path in task.dependencies}


def normalise(dependencies: Iterable[Dependency] | None) -> tuple[Dependency, ...]:
    """Dotted module paths without their outer spaces and dots, and file paths made absolute."""
    if dependencies is None:
        return ()
    if isinstance(dependencies, _BARE):
        raise SchemaValidateError(
            tr("dependencies must be a list of paths, not the bare string {path}").format(path=repr(dependencies)),
            tr("Put it in square brackets."),
        )
    paths: list[Dependency] = []
    for path in dependencies:
        if isinstance(path, str) and (clean := path.strip().strip(".")):
            paths.append(clean)
            depth = clean.count(".") + 1
        elif isinstance(path, PurePath):
            paths.append(real := PurePath(os.path.realpath(path)))
            depth = len(real.parts)
        else:
            hint = tr("Name a module, such as model.layers.0.mlp.")
            if path is None:
                raise SchemaValidateError(tr("A dependency must not be None"), hint)
            raise SchemaValidateError(
                tr("A dependency must be a non-empty path, not {path}").format(path=repr(path)), hint
            )
        if depth > MAX_PATH_DEPTH:
            raise SchemaValidateError(tr("A path has more than {most} parts").format(most=MAX_PATH_DEPTH))
    return tuple(paths)


class WaveSplitter:
    """Puts each task in the last wave unless it conflicts with it. The cost of a task depends on its paths alone."""

    def __init__(self) -> None:
        self.waves: list[Wave] = []
        # Flat, and keyed by text: a tree of small objects would keep the garbage collector busy.
        self._holders: dict[str, Task] = {}  # of the last wave's paths
        self._below: dict[str, str] = {}  # for each ancestor of those, one path under it
        self._nested = False  # whether one of those paths lies under another
        self._closed_by: Conflict | None = None

    def close_wave(self, kind: str) -> None:
        self._closed_by = Conflict(kind)

    def add(self, task: Task, disabled: bool = False) -> Wave:
        keys: Any = task.dependencies
        for path in keys:
            if type(path) is not str:
                keys = [_key(path) for path in keys]
                break
        conflict = self._conflict(task, keys) if self.waves else None
        if conflict is not None or not self.waves:
            self.waves.append(Wave(len(self.waves), task.parallel, disabled, conflict, []))
            self._holders, self._below, self._closed_by, self._nested = {}, {}, None, False
        wave, holders, below = self.waves[-1], self._holders, self._below
        task.wave, task.position = wave.index, len(wave.tasks)
        wave.tasks.append(task)
        for key in keys:
            holders[key], ancestor = task, key
            if key in below:
                self._nested = True
            while (ancestor := ancestor.rpartition(".")[0]) and ancestor not in below:
                below[ancestor] = key
                if ancestor in holders:
                    self._nested = True
        return wave

    def _conflict(self, task: Task, keys: Iterable[str]) -> Conflict | None:
        if self._closed_by is not None:
            return self._closed_by
        holders, below = self._holders, self._below
        for key in keys:
            held = below.get(key, key)
            while held and held not in holders:
                # Nothing is held above an ancestor of a held path, unless a task locked both.
                held = "" if held in below and not self._nested else held.rpartition(".")[0]
            if held:
                return Conflict("lock", _path_of(task, key), holders[held].name, _path_of(holders[held], held))
        return None if task.parallel == self.waves[-1].parallel else Conflict("parallel")


class Dependants:
    """Which later tasks depend on some given ones: those whose locks overlap theirs, and all behind a barrier."""

    def __init__(self) -> None:
        self._held: dict[str, Task] = {}
        self._below: dict[str, Task] = {}
        self._first: Task | None = None
        self._barred = False

    def add(self, task: Task, cause: Task | None = None) -> None:
        """`cause` is the given task on which `task` itself depends."""
        cause = cause or task
        self._first = self._first or cause
        for key in map(_key, task.dependencies):
            self._held.setdefault(key, cause)
            while key := key.rpartition(".")[0]:
                self._below.setdefault(key, cause)

    def enter(self, wave: Wave) -> None:
        if self._first is not None and wave.opened_by is not None and wave.opened_by.kind == "barrier":
            self._barred = True

    def cause_of(self, task: Task) -> Task | None:
        """The given task that `task` depends on, directly or through others."""
        for key in map(_key, task.dependencies):
            if key in self._below:
                return self._below[key]
            while key:
                if key in self._held:
                    return self._held[key]
                key = key.rpartition(".")[0]
        return self._first if self._barred else None


def _key(path: Dependency) -> str:
    """A file's path as a dotted one. No module's starts with a dot, so the two kinds never meet."""
    return path if isinstance(path, str) else "".join(f".{part.replace('.', _NOT_IN_FILES)}" for part in path.parts)


def _path_of(task: Task, key: str) -> str:
    return key if key[0] != "." else next(str(path) for path in task.dependencies if _key(path) == key)
