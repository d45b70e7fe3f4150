"""The one pool of local worker processes, behind `ProcessExecutor` and behind loading on every core.

`ProcessPoolExecutor` will not do: it waits for ever for the rest of a result whose sender was killed, as for lack of
memory, and its workers outlive a parent that was killed. Here each worker has a socket of its own.
"""

from __future__ import annotations

import atexit
import os
import pickle
import signal
import socket
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any, Literal, TypeVar

from rankscope.allocator import keep_freed_memory
from rankscope.signals import heeded_signals

Item = TypeVar("Item")
Result = TypeVar("Result")

PARTING_S = 2  # for an idle worker to flush its output and end


class WorkerLost(RuntimeError):
    """The process or machine that had a task is gone, and nothing else could take it."""


class ProcessPool:
    """A dead worker's task goes to another. Once all have died, every call raises `WorkerLost` with the text `loss`."""

    def __init__(self, workers: int, start_method: Literal["fork", "spawn"], loss: str) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._loss = loss
        self._changed = threading.Condition()
        self._alive: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._callers = ThreadPoolExecutor(workers, "rankscope-pool")  # it starts no thread before the forks are made
        for _ in range(workers):
            self._alive.append(_Worker(start_method))
            self._idle.append(self._alive[-1])
        atexit.register(self.close)

    def call(self, function: Callable[[], Result]) -> Result:
        """Any number of threads may call at once."""
        task = pickle.dumps(function, pickle.HIGHEST_PROTOCOL)
        while True:
            worker = self._take()
            try:
                reply, *arrays = worker.ask(task)
            except (EOFError, OSError, ValueError):  # the last if the pool has closed its stream
                self._give_back(worker, alive=False)
                continue
            self._give_back(worker, alive=True)
            result, error = pickle.loads(reply, buffers=arrays)
            if error is not None:
                raise error
            return result

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        return self._callers.map(self.call, [partial(function, item) for item in items])

    def close(self) -> None:
        """Tasks that are still running are not waited for."""
        atexit.unregister(self.close)
        with self._changed:
            alive, idle, self._alive, self._idle = self._alive, self._idle, [], []
            self._changed.notify_all()
        for worker in alive:
            worker.dismiss() if worker in idle else worker.process.kill()
        for worker in alive:
            worker.end(PARTING_S)
        self._callers.shutdown(cancel_futures=True)

    def _take(self) -> _Worker:
        with self._changed:
            self._changed.wait_for(lambda: self._idle or not self._alive)
            if not self._alive:
                raise WorkerLost(self._loss)
            return self._idle.pop()

    def _give_back(self, worker: _Worker, *, alive: bool) -> None:
        with self._changed:
            if worker not in self._alive:  # the pool was closed meanwhile
                return
            if alive:
                self._idle.append(worker)
            else:
                self._alive.remove(worker)
                worker.end(0)
            self._changed.notify_all()


class _BufferStream:
    """Sends lists of buffers. Unlike a `multiprocessing` pipe, it reads a long one straight into its final place."""

    def __init__(self, end: socket.socket) -> None:
        with end:  # the stream keeps it open
            end.settimeout(None)
            self._stream = end.makefile("rwb")

    def send(self, buffers: Sequence[bytes | pickle.PickleBuffer]) -> None:
        pickle.dump(buffers, self._stream, pickle.HIGHEST_PROTOCOL)
        self._stream.flush()

    def receive(self) -> list[bytes]:
        try:
            return pickle.load(self._stream)
        except pickle.UnpicklingError as error:  # cut off midway
            raise EOFError from error

    def close(self) -> None:
        with suppress(OSError):
            self._stream.close()


class _Worker:
    def __init__(self, start_method: str) -> None:
        from multiprocessing import get_context

        context: Any = get_context(start_method)
        near_end, far_end = socket.socketpair()
        self._buffers = _BufferStream(near_end)
        self.process = context.Process(target=_serve, args=(far_end,))
        with far_end:  # closed here, so that the worker's death ends the stream
            self.process.start()

    def ask(self, task: bytes) -> list[bytes]:
        self._buffers.send([task])
        return self._buffers.receive()

    def dismiss(self) -> None:
        with suppress(OSError):
            self._buffers.send([])

    def end(self, patience_s: float) -> None:
        self.process.join(patience_s)
        self.process.kill()
        self.process.join()
        self._buffers.close()


def _serve(end: socket.socket) -> None:
    # A terminal's signals reach the workers too, which should just end.
    for number in heeded_signals():
        signal.signal(number, signal.SIG_DFL)
    keep_freed_memory()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError), closing(_BufferStream(end)) as stream:
        while task := stream.receive():
            stream.send(_reply_to(*task))


def _reply_to(task: bytes) -> list[bytes | pickle.PickleBuffer]:
    """The pickled outcome, and then its arrays, which are not copied into it."""
    arrays: list[pickle.PickleBuffer] = []
    try:
        outcome = pickle.dumps((pickle.loads(task)(), None), pickle.HIGHEST_PROTOCOL, buffer_callback=arrays.append)
        return [outcome, *arrays]
    except BaseException as error:
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        try:
            pickle.loads(reply := pickle.dumps((None, error)))
        except Exception:  # an exception of the task's own that cannot be pickled
            reply = pickle.dumps((None, RuntimeError(repr(error))))
        return [reply]


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
