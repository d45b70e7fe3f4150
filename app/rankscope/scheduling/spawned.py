"""New processes for one piece of the application's own work. A process with threads, such as a window, cannot fork."""

import importlib
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from typing import Any

from rankscope.errors import Cancelled
from rankscope.i18n import tr
from rankscope.scheduling.executors import Executor
from rankscope.scheduling.process_pool import ProcessPool, WorkerLost

_starting = threading.Lock()
_spares: list["SpawnedExecutor"] = []


class SpawnedExecutor(Executor):
    """Closing it ends the running tasks at once. Where no process can be started, tasks run on the calling threads."""

    remote = True

    def __init__(self, workers: int) -> None:
        from multiprocessing import current_process

        super().__init__(workers)
        self._pool: ProcessPool | None = None
        self._proven = self._closed = False
        if not current_process().daemon:  # which may have no children
            with suppress(OSError), _starting, _without_main_script():
                self._pool = ProcessPool(workers, "spawn", tr("A worker process died, perhaps for lack of memory"))

    def call(self, rank: int, task: Callable[[], Any]) -> tuple[Any, int]:
        try:
            if self._pool is not None and not self._proven:
                self._pool.call(int)
                self._proven = True
            if self._pool is not None:
                return self._pool.call(task), rank
        except WorkerLost:
            if self._closed:
                raise Cancelled from None
            if self._proven:
                raise
        return task(), rank

    def preload(self, module: str) -> None:
        if self._pool is not None:
            with suppress(RuntimeError, CancelledError):  # it was closed meanwhile
                list(self._pool.map(_import, [module] * self.world_size))

    def close(self) -> None:
        self._closed = True
        if self._pool is not None:
            self._pool.close()


def keep_spare(workers: int, module: str) -> None:
    """Start processes ahead of the work that will need this module, unless some are waiting already."""
    if not _spares:
        _spares.append(spare := SpawnedExecutor(workers))
        spare.preload(module)


def spare_or_new(workers: int) -> SpawnedExecutor:
    with suppress(IndexError):
        return _spares.pop()
    return SpawnedExecutor(workers)


def close_spares() -> None:
    with suppress(IndexError):
        while True:
            _spares.pop().close()


def _import(module: str) -> None:
    importlib.import_module(module)


@contextmanager
def _without_main_script() -> Iterator[None]:
    """A spawned process first runs its parent's script again, unless that is a package's `__main__`."""
    main = sys.modules["__main__"]
    spec, main.__spec__ = getattr(main, "__spec__", None), ModuleSpec("__main__", None)
    try:
        yield
    finally:
        main.__spec__ = spec
