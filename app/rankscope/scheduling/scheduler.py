"""The wave scheduler: tasks that lock different modules run side by side, and the rest in order."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from time import perf_counter
from typing import Any, Self

from rankscope.errors import Cancelled
from rankscope.i18n import tr
from rankscope.scheduling.event_file import EventFile
from rankscope.scheduling.events import Listener, RunFinished, RunStarted, TaskFinished, TaskSubmitted
from rankscope.scheduling.executors import Executor, InProcessExecutor
from rankscope.scheduling.pool import InstancePool
from rankscope.scheduling.running import WaveWorker
from rankscope.scheduling.waves import (
    Dependants,
    Dependency,
    SchemaValidateError,
    Task,
    TaskRecord,
    Wave,
    WaveSplitter,
    normalise,
)

ASSIGNMENTS = ("round-robin", "shared-queue")
_run_ids = count()


class DistributedTaskScheduler:
    """`model` is anything with `named_modules()`, or None to leave paths unchecked.

    With a `pool`, every task holds a lease while it runs. A `backend` replaces the scheduling altogether:
    `submit`, `run` and `close` are passed on to it.
    """

    _globally_disabled = False

    def __init__(
        self,
        model: Any = None,
        disable_parallel: bool = False,
        backend: Any = None,
        *,
        executor: Executor | None = None,
        assignment: str | None = None,
        pool: InstancePool | None = None,
        listener: Listener | None = None,
        title: str = "",
    ) -> None:
        self.executor = executor or InProcessExecutor()
        if (assignment := self.executor.assignment if assignment is None else assignment) not in ASSIGNMENTS:
            raise ValueError(tr("Unknown assignment “{name}”; use round-robin or shared-queue").format(name=assignment))
        self.model, self.disable_parallel, self.backend = model, disable_parallel, backend
        self.assignment, self.pool, self.title = assignment, pool, title
        self.run_id = next(_run_ids)
        self.tasks: list[Task] = []
        self.blocked: dict[int, Task] = {}  # by task number: the failure that kept it from the last run
        # Every rank names the same file, and rank 0 hears of every rank's tasks.
        self._listener = None if self.executor.rank and isinstance(listener, EventFile) else listener
        self._splitter = WaveSplitter()
        self._modules: set[str] = set()
        self._running = threading.Lock()
        self._closed = False

    @classmethod
    def set_global_disable_parallel(cls, disabled: bool) -> None:
        DistributedTaskScheduler._globally_disabled = bool(disabled)

    @classmethod
    def get_global_disable_parallel(cls) -> bool:
        return DistributedTaskScheduler._globally_disabled

    @property
    def waves(self) -> list[Wave]:
        return self._splitter.waves

    @property
    def records(self) -> list[TaskRecord]:
        """The latest record of every task that has run, over all calls of `run`."""
        return [task.record for task in self.tasks if task.record]

    def submit(
        self,
        fn: Callable[..., Any],
        args: Iterable[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        dependencies: Iterable[Dependency] | None = None,
        sync_fn: Callable[..., Any] | None = None,
        parallel: bool = True,
        *,
        label: str = "",
        slots: int = 1,
    ) -> None:
        """Add a task that locks `dependencies`: dotted module paths, or `pathlib` paths for files and folders."""
        if self._closed:
            raise RuntimeError(tr("The scheduler is closed"))
        if self.backend is not None:
            self.backend.submit(
                fn, args=args, kwargs=kwargs, dependencies=dependencies, sync_fn=sync_fn, parallel=parallel
            )
            return
        if not callable(fn) or not (sync_fn is None or callable(sync_fn)):
            raise SchemaValidateError(tr("unsupported callable"), tr("Pass the function itself, without calling it."))
        paths = normalise(dependencies)
        if self.model is not None:
            self._check_modules(paths)
        if self.pool is not None:
            self.pool.check_fits(slots)
        keywords = dict(kwargs) if kwargs else None
        task = Task(fn, tuple(args), keywords, paths, sync_fn, bool(parallel), label, slots, len(self.tasks))
        self.executor.accept(task)
        wave = self._splitter.add(task, self.disable_parallel or self._globally_disabled)
        self.tasks.append(task)
        if self._listener is not None:
            opened_by = None if task.position else wave.opened_by
            locks = tuple(map(str, paths))
            self._listener(
                TaskSubmitted(
                    perf_counter(), self.run_id, task.number, wave.index, task.name, locks, task.parallel, opened_by
                )
            )

    def barrier(self) -> None:
        """Make the next task open a new wave, whatever it locks."""
        self._splitter.close_wave("barrier")

    def skip(self, task: Task) -> None:
        """Count a task as done without running it, because an earlier run did."""
        task.record = TaskRecord(task.task_id, dependencies=list(task.dependencies), label=task.label)
        if self._listener is not None:
            self._listener(TaskFinished(perf_counter(), self.run_id, task.number, "skipped"))

    def run(
        self,
        *,
        retry_failed: bool = False,
        stop: threading.Event | None = None,
        on_finish: Callable[[Task, TaskRecord], None] | None = None,
        keep_going: bool = False,
    ) -> list[TaskRecord]:
        """Run the pending tasks wave by wave, and return their records in submission order.

        A failure is recorded, its wave finishes, and later waves stay pending. With `keep_going`, only the tasks that
        depend on it do. Once `stop` is set no task starts.
        `on_finish` is called on the worker's thread, after the task's lease is released.
        """
        if self.backend is not None:
            return self.backend.run()
        if not self._running.acquire(blocking=False):
            raise RuntimeError(tr("The scheduler is already running"))
        stop = stop or threading.Event()
        shared = self.assignment == "shared-queue"
        runner_type = self.executor.runner_type or WaveWorker
        runner = runner_type(self.model, self.executor, shared, self.pool, self._listener, self.run_id, stop, on_finish)
        self._splitter.close_wave("closed")
        broken_by = ""
        try:
            if self._listener is not None:
                self._listener(RunStarted(perf_counter(), self.run_id, self.title, self.executor.world_size))
            with runner:
                return self._run_waves(runner, retry_failed, keep_going)
        except BaseException as error:
            broken_by = str(error) or type(error).__name__
            raise
        finally:
            self._running.release()
            if self._listener is not None:
                self._listener(RunFinished(perf_counter(), self.run_id, broken_by))

    def _run_waves(self, runner: WaveWorker, retry_failed: bool, keep_going: bool) -> list[TaskRecord]:
        records: list[TaskRecord] = []
        failures, failed = Dependants(), False
        self.blocked = {}
        for wave in self.waves[:]:
            pending = [task for task in wave.tasks if _is_pending(task, retry_failed)]
            if failed:
                failures.enter(wave)
                blocked = {task: cause for task in pending if (cause := failures.cause_of(task))}
                for task, cause in blocked.items():
                    failures.add(task, cause)
                    self.blocked[task.number] = cause
                pending = [task for task in pending if task not in blocked]
            if not pending:
                continue
            for task in pending:
                task.record = None
            runner.run(wave, pending)
            records += [task.record for task in pending if task.record]
            for task in pending:
                if task.record and task.record.exception is not None:
                    failures.add(task)
                    failed = True
            if runner.stop.is_set() or (failed and not keep_going):
                break
        return records

    def close(self) -> None:
        """Refuse further tasks. It runs nothing, and `run` still works."""
        if not self._closed and hasattr(self.backend, "close"):
            self.backend.close()
        self._closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _check_modules(self, paths: tuple[Dependency, ...]) -> None:
        for path in paths:
            if isinstance(path, str) and path not in self._modules and not self._find_module(path):
                raise SchemaValidateError(
                    tr("invalid dependency path: {path}").format(path=path),
                    tr("Name a submodule of the model, not a parameter."),
                )

    def _find_module(self, path: str) -> bool:
        if not hasattr(self.model, "get_submodule"):
            self._modules = {name for name, _ in self.model.named_modules()}  # it may have grown since
            return path in self._modules
        try:
            self.model.get_submodule(path)  # this also finds a tied module, which `named_modules` lists only once
        except AttributeError:
            return False
        return True


def _is_pending(task: Task, retry_failed: bool) -> bool:
    if task.record is None or isinstance(task.record.exception, Cancelled):
        return True
    return retry_failed and task.record.exception is not None
