"""The changes that every repair makes to a profile. Each returns a new one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.intervals import runs
from rankscope.profiles.model import ClusterProfile, Repair, Spans, StepTimes
from rankscope.profiles.spool import edited
from rankscope.profiles.steps import measure_steps

TIMED_TABLES = ("ops", "kernels", "copies", "pauses")
STEPPED_TABLES = (*TIMED_TABLES, "step_spans", "step_times", "transfers", "memory_peaks")
RANKS_NAMED = 8
MIN_KEPT_SHARE = 0.1  # of the capture; if a rank recorded less, the others keep their data and the verdict reports it


def noted(
    profile: ClusterProfile, flaw: str, ranks: Iterable[int] = (), *, count: int = 0, may_hide_faults: bool = False
) -> ClusterProfile:
    """`flaw` is translated, and follows "Rank 3: " if it is of some ranks. `count` is of the records that had it."""
    flaw = tr("{problem} ({count:,} in all)").format(problem=flaw, count=count) if count else flaw
    ranks = tuple(sorted(map(int, ranks)))
    text = tr("Rank {ranks}: {problem}") if len(ranks) == 1 else tr("Ranks {ranks}: {problem}")
    note = text.format(ranks=ranks_text(ranks, RANKS_NAMED), problem=flaw) if ranks else flaw
    repair = Repair(note, ranks, may_hide_faults)
    return replace(profile, repairs=(*profile.repairs, repair), warnings=[*profile.warnings, note])


def changed(profile: ClusterProfile, tables: Iterable[str], change: Callable[[Any], Any]) -> ClusterProfile:
    """`change` may be shown a few ranks at a time."""
    filled = [name for name in tables if len(getattr(profile, name))]
    fields: dict[str, Any] = {name: edited(getattr(profile, name), change) for name in filled}
    return replace(profile, **fields)


def remeasured(profile: ClusterProfile, ranks: Iterable[int]) -> ClusterProfile:
    """With these ranks' step times worked out again. A rank without kernels keeps the profiler's own."""
    ranks = [int(rank) for rank in ranks if len(profile.kernels.of_rank(rank))]
    parts = [profile.step_times.take(~np.isin(profile.step_times.rank, ranks))]
    for rank in ranks:
        kernels, ops, spans = profile.kernels.of_rank(rank), profile.ops.of_rank(rank), profile.step_spans.of_rank(rank)
        parts.append(measure_steps(rank, kernels, ops, spans))
    times = StepTimes.join(parts)
    return replace(profile, step_times=times.take(np.argsort(times.rank, kind="stable")))


def by_rank(profile: ClusterProfile, fill: int) -> np.ndarray:
    """An array to be indexed by rank."""
    return np.full(profile.ranks[-1] + 1, fill, np.int64)


def rank_rows(table: Spans) -> Iterator[tuple[int, slice]]:
    """Work on a table goes rank by rank, so that it needs no array as long as the table."""
    first = 0
    while first < len(table):
        rank = int(table.rank[first])
        rows = table.rows_of(rank)
        yield rank, rows
        first = rows.stop


def usual_durations(name: np.ndarray, duration: np.ndarray) -> dict[int, int]:
    """The median, by name."""
    order = np.lexsort((duration, name))
    first, size = runs(name[order])
    return dict(zip(name[order[first]].tolist(), duration[order[first + size // 2]].tolist(), strict=True))
