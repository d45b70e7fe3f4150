"""The one pool of local worker processes, behind `ProcessExecutor` and behind a command's forked loading."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class WorkerLost(RuntimeError):
    """The process or machine that had a task is gone, and nothing else could take it."""


class ProcessPool:
    """Once a worker has died, every call raises `WorkerLost` with the text `loss`."""

    def __init__(self, workers: int, start_method: Literal["fork", "spawn"], loss: str) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # Ctrl+C reaches the workers too, which should just end.
        self._pool = ProcessPoolExecutor(
            workers, get_context(start_method), signal.signal, (signal.SIGINT, signal.SIG_DFL)
        )
        self._loss = loss

    def call(self, function: Callable[[], Result]) -> Result:
        with self._watching():
            return self._pool.submit(function).result()

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        with self._watching():
            yield from self._pool.map(function, items)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        from concurrent.futures.process import BrokenProcessPool

        try:
            yield
        except BrokenProcessPool as error:
            raise WorkerLost(self._loss) from error
