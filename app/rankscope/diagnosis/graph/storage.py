"""Arrays with an entry per kernel. A small job keeps them; a large one works them out again, a rank at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from rankscope.diagnosis.threads import THREADS

Result = TypeVar("Result")

MAX_KEPT_ACTIVITIES = 4_000_000  # about 250 MB of lanes
MAX_KEPT_BYTES = 32 * 10**6  # by one `PerRank`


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


def _called(build: Callable[[], Any]) -> Any:
    return build()
