"""The application's own loading and analysis, run as waves whose tasks lease worker slots from one pool."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, TypeVar

from rankscope.errors import Cancelled, InputError
from rankscope.i18n import as_here, resolved
from rankscope.progress import Progress
from rankscope.runner import Runner
from rankscope.scheduling.events import EventLog
from rankscope.scheduling.executors import DaskExecutor, Executor, InProcessExecutor, WorkerLost
from rankscope.scheduling.pool import POLL_S, InstancePool
from rankscope.scheduling.running import current_lease
from rankscope.scheduling.scheduler import DistributedTaskScheduler
from rankscope.scheduling.spawned import spare_or_new
from rankscope.scheduling.waves import Task, TaskRecord

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_SLOTS = 4
MAX_BATCH_ITEMS, MAX_BATCH_BYTES = 64, 64 * 1024**2
# Either takes about a second to read, which repays the start of new processes.
SPAWN_FROM_ITEMS, SPAWN_FROM_BYTES = 256, 64 * 1024**2
AHEAD_PER_WORKER = 8  # finished results that may wait for the reader before the workers pause
SLOTS = min(MAX_SLOTS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)

events = EventLog(keep=30_000)
pool = InstancePool(listener=events)
for _index in range(SLOTS):
    pool.add(_index)


class WaveRunner(Runner):
    """Runs work where the Schedulers page can show it: on this computer's slots, or on a Dask cluster.

    A slot is a thread for little work, and a new process for much.
    """

    def __init__(self, dask_address: str | None = None) -> None:
        self._dask_address = dask_address
        self.remote = dask_address is not None

    def run(self, title: str, function: Callable[[], Result], progress: Progress) -> Result:
        return run_task(title, function, progress)

    def map(
        self,
        title: str,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        labels: Sequence[str],
        progress: Progress,
    ) -> Iterator[Result]:
        return run_tasks(title, function, items, labels, progress, dask_address=self._dask_address)

    def map_batches(
        self,
        title: str,
        function: Callable[[Sequence[Item]], Result],
        items: Sequence[Item],
        progress: Progress,
        labels: Sequence[str] = (),
        size_bytes: int = 0,
    ) -> Iterator[Result] | None:
        def results() -> Iterator[Result]:
            progress.report(title, 0, len(items))
            address = self._dask_address
            with spare_or_new(min(SLOTS, len(items))) if address is None else DaskExecutor(address) as executor:
                ranges = batch_ranges(len(items), size_bytes, executor.world_size)
                batches = [items[each.start : each.stop] for each in ranges]
                names = [_span_label(labels[each.start : each.stop]) for each in ranges]
                yield from _results(title, function, batches, names, [each.stop for each in ranges], progress, executor)

        return results() if items and (self.remote or worth_spawning(len(items), size_bytes)) else None


def worth_spawning(items: int, size_bytes: int) -> bool:
    return items >= SPAWN_FROM_ITEMS or size_bytes >= SPAWN_FROM_BYTES


def batch_ranges(items: int, size_bytes: int, workers: int) -> list[range]:
    """Several batches for each worker, and smaller ones at the end, so that all finish at about the same time."""
    most = min(MAX_BATCH_ITEMS, items // (4 * workers), 1 + MAX_BATCH_BYTES * items // (size_bytes + 1))
    ranges, first = [], 0
    while first < items:
        ranges.append(range(first, first + max(1, min(most, (items - first) // workers))))
        first = ranges[-1].stop
    return ranges


def _span_label(labels: Sequence[str]) -> str:
    return " – ".join([*labels[:1], *labels[1:][-1:]])


def run_task(title: str, function: Callable[[], Result], progress: Progress) -> Result:
    """Run `function()` on this thread as a wave of one task, once a worker slot is free."""
    progress.report(title)
    scheduler = _scheduler(title, InProcessExecutor())
    scheduler.submit(function, label=resolved(title))
    records = scheduler.run(stop=progress.stop)
    if records and records[0].exception is not None:
        raise records[0].exception
    progress.check()
    return records[0].result


def run_tasks(
    title: str,
    function: Callable[[Item], Result],
    items: Sequence[Item],
    labels: Sequence[str],
    progress: Progress,
    *,
    dask_address: str | None = None,
) -> Iterator[Result]:
    """Yield `function(item)` for every item, in order. However it ends, no task is left running."""
    progress.report(title, 0, len(items))
    with InProcessExecutor(SLOTS) if dask_address is None else DaskExecutor(dask_address) as executor:
        yield from _results(title, function, items, labels, range(1, len(items) + 1), progress, executor)


def _results(
    title: str,
    function: Callable[[Item], Result],
    items: Sequence[Item],
    labels: Sequence[str],
    counts: Sequence[int],
    progress: Progress,
    executor: Executor,
) -> Iterator[Result]:
    """`counts` is the progress to report after each item."""
    scheduler, function = _scheduler(title, executor), as_here(function)
    for item, label in zip(items, labels, strict=True):
        scheduler.submit(function, (item,), label=resolved(label))
    with ExitStack() as cleanup:
        outbox = _Outbox(scheduler, progress)
        cleanup.callback(outbox.close)
        if executor.remote:  # its tasks cannot see a cancellation, and are not waited for
            cleanup.callback(executor.close)
            cleanup.callback(outbox.stop)
        for done in counts:
            outbox.wait()
            progress.report(title, done, counts[-1])
            yield outbox.take()


def _scheduler(title: str, executor: Executor) -> DistributedTaskScheduler:
    # Work started from inside a task uses that task's slot: queueing behind it could wait for ever.
    leasing = not isinstance(executor, DaskExecutor) and current_lease() is None
    return DistributedTaskScheduler(
        executor=executor,
        assignment="shared-queue",
        pool=pool if leasing else None,
        listener=events,
        title=resolved(title),
    )


class _Outbox:
    """Runs a scheduler on its own thread, and hands its results over in order."""

    def __init__(self, scheduler: DistributedTaskScheduler, progress: Progress) -> None:
        self._progress = progress
        self._ready: dict[int, TaskRecord] = {}
        self._next = 0
        self._ahead = AHEAD_PER_WORKER * scheduler.executor.world_size
        self._stop = threading.Event()
        self._crash: BaseException | None = None
        lock = threading.Lock()
        self._arrived, self._taken = threading.Condition(lock), threading.Condition(lock)
        self._thread = threading.Thread(target=self._run, args=(scheduler,), name="rankscope-waves", daemon=True)
        self._thread.start()

    def wait(self) -> None:
        with self._arrived:
            while self._next not in self._ready:
                self._progress.check()
                if self._crash is not None:
                    raise self._crash
                self._arrived.wait(POLL_S)

    def take(self) -> Any:
        with self._taken:
            record = self._ready.pop(self._next)
            self._next += 1
            self._taken.notify_all()
        if isinstance(record.exception, WorkerLost):
            raise InputError(str(record.exception)) from record.exception
        if record.exception is not None:
            raise record.exception
        result, record.result = record.result, None
        return result

    def stop(self) -> None:
        with self._taken:
            self._stop.set()
            self._taken.notify_all()

    def close(self) -> None:
        self.stop()
        self._thread.join()

    def _run(self, scheduler: DistributedTaskScheduler) -> None:
        try:
            scheduler.run(stop=self._stop, on_finish=self._put)
            self._crash = Cancelled()  # seen only by a reader whose next result never came
        except BaseException as error:
            self._crash = error

    def _put(self, task: Task, record: TaskRecord) -> None:
        with self._taken:
            self._ready[task.number] = record
            if task.number == self._next:
                self._arrived.notify()
            if self._progress.stop.is_set():
                self._stop.set()
            while task.number >= self._next + self._ahead and not self._stop.is_set():
                self._taken.wait()
