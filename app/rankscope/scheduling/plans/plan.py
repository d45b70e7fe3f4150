"""What a plan holds, and how it becomes tasks of the wave scheduler."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rankscope.files.text import problem
from rankscope.scheduling.events import Listener
from rankscope.scheduling.executors import InProcessExecutor
from rankscope.scheduling.pool import InstancePool
from rankscope.scheduling.scheduler import DistributedTaskScheduler
from rankscope.scheduling.waves import Dependency, SchemaValidateError

VERSION = 1
DEVICES_VARIABLE = "ASCEND_RT_VISIBLE_DEVICES"
GPU_VARIABLE = "CUDA_VISIBLE_DEVICES"


@dataclass(frozen=True, slots=True)
class PlanTask:
    name: str
    command: str | tuple[str, ...]  # text goes to the shell; a tuple is the program and its arguments
    locks: tuple[str, ...] = ()
    slots: int = 1
    parallel: bool = True
    new_wave: bool = False
    env: Mapping[str, str] = field(default_factory=dict)
    workdir: str = ""
    timeout_s: float | None = None
    cost: float = 1.0  # relative; only previews and rehearsals use it
    line: int = 0
    retries: int = 0  # further attempts after a failure


@dataclass(frozen=True)
class Plan:
    path: Path
    name: str
    tasks: tuple[PlanTask, ...]
    cards: tuple[int, ...] = ()  # empty: ask npu-smi or nvidia-smi
    slots_per_card: int = 1
    workdir: Path = Path()
    env: Mapping[str, str] = field(default_factory=dict)

    def folder_of(self, task: PlanTask) -> Path:
        return self.workdir / os.path.expanduser(task.workdir)  # noqa: PTH111 (pathlib raises for an unknown user)

    def schedule(
        self,
        cards: Sequence[int],
        action: Callable[[int], Any],
        listener: Listener | None = None,
        *,
        pool: InstancePool | None = None,
    ) -> DistributedTaskScheduler:
        """A scheduler, not yet run, whose tasks call `action(position in the plan)`. Without cards it has no pool."""
        pool = pool or InstancePool(listener=listener)
        for position, card in enumerate(cards):
            for slot in range(self.slots_per_card):
                pool.add(position * self.slots_per_card + slot, card, context=card)
        scheduler = DistributedTaskScheduler(
            executor=InProcessExecutor(max(1, pool.count())),
            assignment="shared-queue",
            pool=pool if cards else None,
            listener=listener,
            title=self.name,
        )
        locks_files = any(_is_file(lock) for task in self.tasks for lock in task.locks)
        for number, task in enumerate(self.tasks):
            if task.new_wave:
                scheduler.barrier()
            paths: list[Dependency] = [lock for lock in task.locks if not _is_file(lock)]
            if locks_files:  # a lock without a slash may name a file too: `out` must conflict with `out/a.bin`
                paths += [self.folder_of(task) / os.path.expanduser(lock) for lock in task.locks]  # noqa: PTH111
            try:
                scheduler.submit(
                    action, (number,), dependencies=paths, parallel=task.parallel, label=task.name, slots=task.slots
                )
            except SchemaValidateError as error:
                raise problem(self.path, f"{task.name}: locks: {error}", task.line) from error
        return scheduler


def _is_file(lock: str) -> bool:
    return "/" in lock or "\\" in lock or lock.startswith((".", "~"))
