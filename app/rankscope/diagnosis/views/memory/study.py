"""One rank's memory in full, over one step or the whole capture."""

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.views.memory.holders import MemoryHolders, alive_at, never_freed
from rankscope.formatting import memory_text
from rankscope.i18n import tr
from rankscope.profiles.memory.details import memory_records
from rankscope.profiles.memory.records import MemoryComponent, MemoryLevels, MemoryRecords, host_steps
from rankscope.profiles.model import ClusterProfile, Spans
from rankscope.progress import Progress


@dataclass(frozen=True, eq=False)
class RankMemory:
    """Times are on the rank's own clock."""

    rank: int
    records: MemoryRecords
    pool: MemoryLevels  # the framework's, from `start` to `end`
    others: list[MemoryComponent]  # likewise, the largest first
    steps: Spans
    origin: int  # what shown times count from, whichever step is chosen
    start: int
    end: int
    at_peak: MemoryHolders
    kept: MemoryHolders  # allocated before the last step, and never freed

    @property
    def peak_time(self) -> int:
        return int(self.pool.time[self.pool.allocated.argmax()])

    @property
    def remarks(self) -> list[str]:
        """What the allocator went through, and what could not be read."""
        remarks = []
        for failure in [each for each in self.records.failures if self.start <= each.time <= self.end][:1]:
            text = tr("At {time:,.1f} ms, {operator} failed to get {size}, with {allocated} already allocated.")
            remarks.append(
                text.format(
                    time=(failure.time - self.origin) / 1e6,
                    operator=failure.operator or tr("the job"),
                    size=memory_text(failure.size),
                    allocated=memory_text(failure.allocated),
                )
            )
        if shrinks := int((np.diff(self.pool.reserved) < 0).sum()):
            text = tr(
                "Times that the pool gave memory back: {count:,}. That stalls the card; it follows empty_cache(), "
                "or an allocation that failed and was tried again."
            )
            remarks.append(text.format(count=shrinks))
        return remarks + self.records.problem.splitlines()


def study_memory(
    profile: ClusterProfile, rank: int, step: int | None = None, progress: Progress | None = None
) -> RankMemory | None:
    """None if the rank recorded no memory in that step, or its files are gone."""
    records = memory_records(profile, rank, progress)
    if not records or not records.framework:
        return None
    pool = records.framework.levels
    first, last = int(pool.time[0]), int(pool.time[-1])
    steps = profile.step_spans.of_rank(rank)
    if not len(steps):
        steps = host_steps(steps, profile.kernels.of_rank(rank))
        steps = steps.replace(start=np.clip(steps.start, first, last), end=np.clip(steps.end, first, last))
    start = origin = int(steps.start.min(initial=first))
    end = int(steps.end.max(initial=last))
    if step is not None and len(own := steps.take(steps.step == step)):
        start, end = int(own.start[0]), int(own.end[-1])
    pool = pool.take((pool.time >= start) & (pool.time <= end))
    if not len(pool):
        return None
    others = [
        MemoryComponent(each.name, each.owner, _during(each.levels, start, end))
        for each in records.components
        if each is not records.framework
    ]
    others.sort(key=lambda each: -max(each.levels.reserved.max(), each.levels.allocated.max()))
    at_peak = alive_at(records, int(pool.time[pool.allocated.argmax()]))
    kept = never_freed(records, int(steps.start[-1]) if len(steps) > 1 else 0)
    return RankMemory(rank, records, pool, others, steps, origin, start, end, at_peak, kept)


def _during(levels: MemoryLevels, start: int, end: int) -> MemoryLevels:
    """With the row that is in force at the start."""
    return levels.take(slice(levels.row_at(start), levels.row_at(end) + 1))
