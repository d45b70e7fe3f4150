"""Arrays with an entry per kernel. A small job keeps them; a large one works them out again, a rank at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from rankscope.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_KEPT_ACTIVITIES = 4_000_000  # about 250 MB of lanes
MAX_KEPT_BYTES = 32 * 10**6  # by one `PerRank`
MIN_THREADED_ACTIVITIES = 8_000  # in a lane; on shorter arrays, threads only contend for the interpreter
THREADS = min(4, os.cpu_count() or 1)


class Shelf:
    """Holds what the lanes of one job build: all of it, or if the job is large, only what was used last."""

    def __init__(self, activities: int = 0) -> None:
        self._recent = None if activities <= MAX_KEPT_ACTIVITIES else lru_cache(4 * THREADS)(_called)

    def hold(self, build: Callable[[], Result], built: Result | None = None) -> Callable[[], Result]:
        if self._recent:
            return partial(self._recent, build)
        kept = build() if built is None else built
        return lambda: kept


class PerRank(Mapping[int, np.ndarray]):
    """An array for each of some ranks, worked out when it is asked for."""

    def __init__(self, ranks: Iterable[int], work_out: Callable[[int], np.ndarray]) -> None:
        self._arrays: dict[int, np.ndarray | None] = dict.fromkeys(ranks)
        self._work_out, self._kept_bytes = work_out, 0

    def __getitem__(self, rank: int) -> np.ndarray:
        if (array := self._arrays[rank]) is None:
            array = self._work_out(rank)
            if self._kept_bytes + array.nbytes <= MAX_KEPT_BYTES:
                self._arrays[rank], self._kept_bytes = array, self._kept_bytes + array.nbytes
        return array

    def __contains__(self, rank: object) -> bool:
        return rank in self._arrays

    def __iter__(self) -> Iterator[int]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    @staticmethod
    def summed(parts: Iterable[Mapping[int, np.ndarray]]) -> Mapping[int, np.ndarray]:
        filled = [part for part in parts if part]
        if len(filled) < 2:
            return filled[0] if filled else {}
        owners: dict[int, list[Mapping[int, np.ndarray]]] = {}
        for part in filled:
            for rank in part:
                owners.setdefault(rank, []).append(part)
        return PerRank(owners, lambda rank: sum((part[rank] for part in owners[rank][1:]), owners[rank][0][rank]))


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


def _called(build: Callable[[], Any]) -> Any:
    return build()
