"""Where tasks run: on threads of this process, in local processes, or on a Dask cluster."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import Any, Self

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.scheduling.process_pool import ProcessPool, WorkerLost
from rankscope.scheduling.waves import Task

_REACH_S = 1  # for a Dask worker to answer


class RankFailed(RuntimeError):
    """What went wrong on another rank, or between the ranks."""


class Executor:
    """`world_size` workers, each running one task at a time. Whoever creates an executor closes it."""

    remote = False  # whether tasks leave this process
    rank = 0  # of this process, where every worker runs the same program
    assignment = "round-robin"  # unless the scheduler is given another
    runner_type: Any = None  # a `WaveWorker` that runs the waves another way

    def __init__(self, workers: int = 1) -> None:
        if workers < 1:
            raise ValueError(tr("An executor needs at least one worker"))
        self.world_size = workers

    def call(self, rank: int, task: Callable[[], Any]) -> tuple[Any, int]:
        """Run `task` on worker `rank`; return its result and the rank that produced it. One thread calls per rank."""
        raise NotImplementedError

    def accept(self, task: Task) -> None:
        """Raise `SchemaValidateError` for a task that these workers cannot take."""

    def close(self) -> None:
        """Stop the workers that this executor started."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class InProcessExecutor(Executor):
    """Workers are threads, and share the caller's model."""

    def call(self, rank: int, task: Callable[[], Any]) -> tuple[Any, int]:
        return task(), rank


class ProcessExecutor(Executor):
    """A spawned process per worker. One that dies fails its task and is replaced."""

    remote = True

    def __init__(self, workers: int = 2) -> None:
        super().__init__(workers)
        self._processes: dict[int, ProcessPool] = {}

    def call(self, rank: int, task: Callable[[], Any]) -> tuple[Any, int]:
        if rank not in self._processes:
            self._processes[rank] = ProcessPool(1, "spawn", tr("The process of worker {rank} died").format(rank=rank))
        try:
            return self._processes[rank].call(task), rank
        except WorkerLost:
            self._processes.pop(rank).close()
            raise

    def close(self) -> None:
        while self._processes:
            self._processes.popitem()[1].close()


class DaskExecutor(Executor):
    """A worker per thread of a running Dask cluster. Dask reruns a lost worker's task on another one.

    `timeout` bounds the wait for the scheduler, and for a worker whenever the cluster has none.
    """

    remote = True

    def __init__(self, address: str, timeout: float = 10.0) -> None:
        try:
            import distributed
        except ImportError as error:
            raise InputError(tr("Dask is not installed; install rankscope[dask] to use a cluster")) from error
        self._address, self._timeout = address, timeout
        self._lock = threading.Lock()
        self._last_manned = time.monotonic()
        self._empty_since: float | None = None
        self._lost = self._closed = False
        if not address.strip():  # Dask would start a cluster of its own
            raise InputError(tr("The address of the Dask scheduler is empty"))
        try:
            self._client = distributed.Client(address.strip(), timeout=timeout, set_as_default=False)
        except Exception as error:
            message = tr("Cannot reach the Dask scheduler at {address}: {cause}")
            raise InputError(message.format(address=address, cause=error)) from error
        while not (threads := self._threads()):
            if time.monotonic() - self._last_manned > timeout:
                self.close()
                raise InputError(tr("The Dask cluster at {address} has no workers").format(address=address))
            time.sleep(0.1)
        self.workers = [worker for worker in sorted(threads) for _ in range(threads[worker])]
        self._direct = self._reaches(self.workers[-1])
        super().__init__(len(self.workers))

    def call(self, rank: int, task: Callable[[], Any]) -> tuple[Any, int]:
        import pickle
        from concurrent.futures import CancelledError

        from distributed import KilledWorker, get_worker
        from distributed.protocol.pickle import dumps

        # As bytes in a closure, so that Dask's scheduler need not import the task's code, and leaves its arguments be.
        packed = dumps(task)

        def rankscope_task() -> tuple[Any, BaseException | str | None, str]:
            try:
                unpacked = pickle.loads(packed)
            except Exception as error:
                return None, str(error), get_worker().address
            try:
                return unpacked(), None, get_worker().address
            except Exception as error:
                return None, error, get_worker().address

        if self._lost and not self._manned():
            raise self._loss()
        future = None
        try:
            future = self._client.submit(
                rankscope_task, workers=[self.workers[rank]], allow_other_workers=True, pure=False
            )
            result, error, worker = self._fetched(future)
        except (KilledWorker, CancelledError, OSError) as cause:
            raise self._loss() from cause
        finally:
            if future is not None:
                future.release()
        if isinstance(error, str):
            message = tr("The Dask worker at {address} cannot load the task ({cause}); install the same code there")
            raise InputError(message.format(address=worker, cause=error))
        if error is not None:
            raise error
        return result, self.workers.index(worker) if worker != self.workers[rank] and worker in self.workers else rank

    def close(self) -> None:
        """Tasks that are still running are not waited for."""
        self._closed = True
        self._client.close(timeout=self._timeout)

    def _fetched(self, future: Any) -> Any:
        """Dask's own timeout would also cut off the download of a large result, each time anew."""
        from concurrent.futures import Future, wait

        outcome: Future[Any] = Future()

        def fetch() -> None:
            try:
                outcome.set_result(self._client.gather(future, direct=self._direct))
            except BaseException as error:
                outcome.set_exception(error)

        threading.Thread(target=fetch, name="rankscope-dask", daemon=True).start()
        while not wait([outcome], 0.5).done:
            if self._closed or not self._manned():
                raise self._loss()
        return outcome.result()

    def _reaches(self, worker: str) -> bool:
        """Results then bypass the scheduler. Through a tunnel or a firewall, only the scheduler may be in reach."""
        try:
            self._client.sync(self._client.rpc(worker).identity, callback_timeout=_REACH_S)
        except (OSError, UnboundLocalError):
            return False
        return True

    def _threads(self) -> dict[str, int]:
        try:
            return self._client.sync(self._client.scheduler.ncores, callback_timeout=self._timeout)
        # A client that lost its scheduler has none to ask. As its wait times out, Dask may trip over an unset variable.
        except (OSError, AttributeError, RuntimeError, UnboundLocalError):
            return {}

    def _manned(self) -> bool:
        """Whether the cluster has had a worker within the timeout."""
        with self._lock:
            now = time.monotonic()
            if now - self._last_manned > 0.5 and self._threads():
                self._last_manned, self._lost = now, False
                self._empty_since = None
            elif now - self._last_manned > 0.5:
                self._empty_since = self._empty_since or now
                self._lost = time.monotonic() - self._empty_since > self._timeout
            return not self._lost

    def _loss(self) -> WorkerLost:
        text = tr("The Dask cluster at {address} lost its scheduler, or the workers for this task")
        return WorkerLost(text.format(address=self._address))
