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
    if isinstance(dependencies, (str, bytes, PurePath)):
        raise SchemaValidateError(
            tr("dependencies must be a list of paths, not the bare string {path}").format(path=repr(dependencies)),
            tr("Put it in square brackets."),
        )
    paths: list[Dependency] = []
    for path in dependencies:
        if isinstance(path, str) and (clean := path.strip().strip(".")):
            paths.append(clean)
        elif isinstance(path, PurePath):
            paths.append(PurePath(os.path.realpath(path)))
        else:
            hint = tr("Name a module, such as model.layers.0.mlp.")
            if path is None:
                raise SchemaValidateError(tr("A dependency must not be None"), hint)
            raise SchemaValidateError(
                tr("A dependency must be a non-empty path, not {path}").format(path=repr(path)), hint
            )
    return tuple(paths)


class WaveSplitter:
    """Puts each task in the last wave unless it conflicts with it. The cost per task is the length of its paths."""

    def __init__(self) -> None:
        self.waves: list[Wave] = []
        self._locks: dict[Any, Any] = {}  # the last wave's paths as a tree of segments, with (task, path) leaves
        self._closed_by: Conflict | None = None

    def close_wave(self, kind: str) -> None:
        self._closed_by = Conflict(kind)

    def add(self, task: Task, disabled: bool = False) -> Wave:
        # A number never equals a module's name, which keeps files and modules in separate trees.
        split: list[Any] = [path.split(".") if type(path) is str else [0, *path.parts] for path in task.dependencies]  # type: ignore[union-attr]
        conflict = self._conflict(task, split) if self.waves else None
        if conflict is not None or not self.waves:
            self.waves.append(Wave(len(self.waves), task.parallel, disabled, conflict))
            self._locks, self._closed_by = {}, None
        wave = self.waves[-1]
        task.wave, task.position = wave.index, len(wave.tasks)
        wave.tasks.append(task)
        for path, segments in zip(task.dependencies, split, strict=True):
            node, last = self._locks, segments.pop()
            for segment in segments:
                node = node.get(segment) or node.setdefault(segment, {})
                if type(node) is tuple:  # the task locks an ancestor too
                    break
            else:
                node[last] = task, path
        return wave

    def _conflict(self, task: Task, split: list[Any]) -> Conflict | None:
        if self._closed_by is not None:
            return self._closed_by
        for path, segments in zip(task.dependencies, split, strict=True):
            node: Any = self._locks
            for segment in segments:
                node = node.get(segment)
                if type(node) is not dict:
                    break
            if node is not None:
                while type(node) is dict:
                    node = next(iter(node.values()))
                return Conflict("lock", str(path), node[0].name, str(node[1]))
        return None if task.parallel == self.waves[-1].parallel else Conflict("parallel")
