"""Running one wave: handing its tasks to workers, leasing their slots, and syncing afterwards."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, Self

from rankscope.errors import Cancelled
from rankscope.i18n import resolved
from rankscope.scheduling.events import Listener, TaskFinished, TaskStarted, TaskSynced, TaskWaiting
from rankscope.scheduling.executors import Executor, InProcessExecutor
from rankscope.scheduling.pool import InstancePool, Lease
from rankscope.scheduling.waves import Task, TaskRecord, Wave

log = logging.getLogger("rankscope.scheduling")
_lease: ContextVar[Lease | None] = ContextVar("lease", default=None)
STARTERS = 16
_HERE = InProcessExecutor()
Claim = tuple[Task, Lease | None]


def current_lease() -> Lease | None:
    """Inside a task that runs in this process: the slots that the scheduler leased for it."""
    return _lease.get()


@dataclass(frozen=True)
class SyncContext:
    model: Any
    rank: int
    world_size: int


class DTSMixin:
    """A module that takes in a shared task's outcome itself, when the task locked it and has no `sync_fn`."""

    def distributed_sync(self, record: TaskRecord, context: SyncContext) -> None:
        raise NotImplementedError


@dataclass
class WaveWorker:
    """Runs the waves of one call of `run`, inside a `with` block."""

    model: Any
    executor: Executor
    shared_queue: bool
    pool: InstancePool | None
    listener: Listener | None
    run_id: int
    stop: threading.Event
    on_finish: Callable[[Task, TaskRecord], None] | None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        pass

    def run(self, wave: Wave, tasks: list[Task]) -> None:
        """Run `tasks` of `wave`, leaving each one's record on it. A task that never started keeps none."""
        began = perf_counter()
        several = self.executor.world_size > 1 or self.executor.remote
        shared = several and wave.parallel and not wave.disabled
        if shared:
            self._share(tasks)
            self._sync(tasks)
        else:
            claim = partial(self._claim, deque(tasks), threading.Lock())
            self._work(_HERE, 0, claim(), claim)
        if log.isEnabledFor(logging.INFO):
            queue = "queue=shared" if self.shared_queue else "queue=static_rr"
            mode = queue if shared else "mode=no-parallel" if several else "mode=single-rank"
            records = [task.record for task in tasks if task.record]
            rank = self.executor.rank if self.executor.runner_type else None
            log_summary(records, self.executor.world_size, perf_counter() - began, mode, rank)

    def _share(self, tasks: list[Task]) -> None:
        size, lock = self.executor.world_size, threading.Lock()
        if self.shared_queue:
            common = deque(tasks)
            queues = dict.fromkeys(range(min(size, len(tasks))), common)
        else:
            queues = {}
            for task in tasks:
                queues.setdefault(task.position % size, deque()).append(task)
        claims = {rank: partial(self._claim, queue, lock) for rank, queue in queues.items()}
        lanes = [partial(self._work, self.executor, rank, claim(), claim) for rank, claim in claims.items()]
        if len(lanes) == 1:
            return lanes[0]()
        crashes: list[BaseException] = []

        def guarded(lane: Callable[[], None], ended: threading.Event) -> None:
            try:
                lane()
            except BaseException as error:
                crashes.append(error)
                self.stop.set()
            finally:
                ended.set()

        # Waiting on events, because an interrupted `Thread.join` takes a running thread for finished.
        endings = [threading.Event() for _ in lanes]
        started: set[int] = set()

        def start(at: int) -> None:
            threading.Thread(target=guarded, args=(lanes[at], endings[at]), name="rankscope-lane", daemon=True).start()
            started.add(at)

        try:
            _start_all(start, len(lanes))
            for ended in endings:
                ended.wait()
        except BaseException:
            self.stop.set()
            for at in set(range(len(lanes))) - started:
                lanes[at]()  # it only gives back the slots that it had claimed
            for at in list(started):
                endings[at].wait()
            raise
        if crashes:
            raise crashes[0]

    def _claim(self, queue: deque[Task], lock: threading.Lock) -> Claim | None:
        # One lock over both steps, so that tasks join the pool's queue in the order of their own.
        with lock:
            if not queue or self.stop.is_set():
                return None
            task = queue.popleft()
            return task, self.pool.request(task.slots, holder=task.name) if self.pool else None

    def _work(self, executor: Executor, rank: int, claimed: Claim | None, claim: Callable[[], Claim | None]) -> None:
        while claimed is not None:
            task, lease = claimed
            try:
                if lease is not None and not lease.held:
                    if self.listener is not None:
                        self.listener(TaskWaiting(perf_counter(), self.run_id, task.number))
                    lease.wait(cancel=self.stop)
                if self.stop.is_set():
                    return
                record = task.record = self._execute(executor, rank, task, lease)
            except Cancelled:
                return
            finally:
                if lease is not None:
                    lease.release()
            if self.on_finish is not None:
                self.on_finish(task, record)
            claimed = claim()

    def _execute(self, executor: Executor, rank: int, task: Task, lease: Lease | None) -> TaskRecord:
        began = perf_counter()
        record = TaskRecord(task.task_id, rank, None, list(task.dependencies), start_time_s=began, label=task.label)
        if self.listener is not None:
            self.listener(TaskStarted(began, self.run_id, task.number, rank))
        token = _lease.set(lease or _lease.get())
        try:
            call = partial(task.fn, *task.args, **(task.kwargs or {}))
            record.result, record.executor_rank = executor.call(rank, call)
        except (Exception, SystemExit) as error:
            record.exception = error
        finally:
            _lease.reset(token)
        record.exec_time_s = perf_counter() - began
        self._announce_end(task, record)
        return record

    def _announce_end(self, task: Task, record: TaskRecord) -> None:
        if self.listener is not None:
            error = record.exception
            state = "done" if error is None else "stopped" if isinstance(error, Cancelled) else "failed"
            text = resolved(str(error)) or type(error).__name__ if state == "failed" else ""
            ended = record.start_time_s + record.exec_time_s
            self.listener(TaskFinished(ended, self.run_id, task.number, state, text))

    def _sync(self, tasks: list[Task]) -> None:
        context = SyncContext(self.model, 0, self.executor.world_size)
        mixins = self._mixins_under() if any(task.dependencies and not task.sync_fn for task in tasks) else {}
        for task in tasks:
            steps = [task.sync_fn] if task.sync_fn else [s for path in task.dependencies for s in mixins.get(path, ())]
            if not steps or (record := task.record) is None or record.exception is not None:
                continue
            began = perf_counter()
            try:
                for step in steps:
                    step(record, context)
            except Exception as error:
                record.exception = error
                self._announce_end(task, record)
            record.sync_time_s = perf_counter() - began
            if self.listener is not None:
                self.listener(TaskSynced(perf_counter(), self.run_id, task.number, record.sync_time_s))

    def _mixins_under(self) -> dict[object, list[Callable[..., Any]]]:
        """For each module path, the syncs of the mixin modules at or below it, parents first."""
        found: dict[object, list[Callable[..., Any]]] = {}
        if self.model is not None and DTSMixin.__subclasses__():
            for path, module in self.model.named_modules():
                while path and isinstance(module, DTSMixin):
                    found.setdefault(path, []).append(module.distributed_sync)
                    path = path.rpartition(".")[0]
        return found


def _start_all(start: Callable[[int], None], count: int) -> None:
    """Starting a thread waits until it runs, which on a busy machine adds up over hundreds; so the waits overlap."""
    if count <= STARTERS:
        for at in range(count):
            start(at)
    else:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(STARTERS) as starters:
            list(starters.map(start, range(count)))


def log_summary(records: list[TaskRecord], world_size: int, wall_s: float, mode: str, rank: int | None = None) -> None:
    """With a `rank`, the line also gives that rank's own part."""
    executing = sum(record.exec_time_s for record in records)
    syncing = sum(record.sync_time_s for record in records)
    line = f"tasks={len(records)} world_size={world_size} exec_s={executing:.4f} sync_s={syncing:.4f}"
    if rank is not None:
        mine = [record for record in records if record.executor_rank == rank or not mode.startswith("queue")]
        own = sum(record.exec_time_s for record in mine), sum(record.sync_time_s for record in mine)
        line += f" rank={rank} my_tasks={len(mine)} my_exec_s={own[0]:.4f} my_sync_s={own[1]:.4f}"
    speedup = f" speedup={executing / wall_s if wall_s else 0:.4f}" if mode.startswith("queue") else ""
    log.info("【DTS】 Summary: %s t_run_wall_s=%.4f%s %s", line, wall_s, speedup, mode)
    if syncing > 0:
        log.debug("DTS run time summary: exec_over_sync=%.4f", executing / syncing)
        if executing <= syncing:
            log.debug("DTS not suitable for parallel: syncing takes at least as long as the tasks")
