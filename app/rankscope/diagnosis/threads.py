"""NumPy releases the interpreter while it works on long arrays, so a large analysis can use several cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, TypeVar

from rankscope.i18n import as_here
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.spool import SpooledKernels
from rankscope.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(4, os.cpu_count() or 1)
MIN_THREADED_ACTIVITIES = 64_000  # in a lane; on shorter arrays, threads only contend for the interpreter
MIN_THREADED_OPERATIONS = 100_000  # in a profile
ACTIVITIES_AT_ONCE = 192_000  # of short lanes that are worked on together: they still fit the processor's cache


class Beside:
    """Starts a function beside the caller's own work, and gives another that waits for its result."""

    def __init__(self, threads: ThreadPoolExecutor | None) -> None:
        self._threads = threads

    def __call__(self, function: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
        call = partial(function, *arguments)
        return self._threads.submit(as_here(call)).result if self._threads else cache(call)


@contextmanager
def more_threads(profile: ClusterProfile) -> Iterator[Beside]:
    """A small profile gains nothing by them, and a very large one needs the memory more.

    Without them, each function runs when its result is asked for.
    """
    if len(profile.ops) < MIN_THREADED_OPERATIONS or isinstance(profile.kernels, SpooledKernels) or THREADS < 2:
        yield Beside(None)
        return
    threads = ThreadPoolExecutor(THREADS)
    try:
        yield Beside(threads)
    finally:
        threads.shutdown(cancel_futures=True)


def lanes_at_once(activities: int) -> int:
    """`activities` is a lane's usual length."""
    return max(1, ACTIVITIES_AT_ONCE // max(1, activities))


def sweep(
    function: Callable[[Item], Result], items: Iterable[Item], activities: int, progress: Progress | None = None
) -> Iterator[Result]:
    """`function` of each lane, or of what stands for it, in order. `activities` is a lane's usual length."""
    check = (progress or Progress()).check

    def checked(item: Item) -> Result:
        check()
        return function(item)

    if activities < MIN_THREADED_ACTIVITIES or THREADS < 2:
        yield from map(checked, items)
        return
    with ThreadPoolExecutor(THREADS) as threads:
        # `map` would run ahead of the caller, and keep every result.
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(threads.submit(checked, item))
            if len(running) > 2 * THREADS:
                yield running.popleft().result()
        yield from (each.result() for each in running)
