"""Which step a piece of work belongs to, and the profiler's breakdown of each step."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise

import numpy as np

from rankscope.profiles.intervals import run_starts, runs
from rankscope.profiles.model import NO_STEP, ClusterProfile, Kernels, OpKind, Ops, Spans, StepTimes
from rankscope.profiles.spool import PIECE

STEP_TIME_COLUMNS = ("rank", "step", "computing", "communication", "not_overlapped", "free", "bubble", "preparing")
_LATEST = np.iinfo(np.int64).max


def step_of_launch(steps: Spans, launch: np.ndarray, start: np.ndarray) -> np.ndarray:
    """The host step in which each piece of work was launched; the device runs behind, so its own time misleads.

    Rows are in order of `start`. Work with no recorded launch (-1) was launched no later than what follows it.
    """
    if not len(steps):
        return np.zeros(len(launch), np.int32)
    if len(launch) and launch.min() < 0:
        unknown = launch < 0
        launch = np.where(unknown, start, launch)
        launch = np.where(unknown, np.minimum.accumulate(launch[::-1])[::-1], launch)
    borders, step_from = _step_borders(steps)
    return step_from.take(borders.searchsorted(launch, side="right"))


@lru_cache(maxsize=32)
def _step_borders(steps: Spans) -> tuple[np.ndarray, np.ndarray]:
    """The moments at which a step begins or is over, and the step before the first of them and from each on."""
    borders, step_from = np.empty(2 * len(steps.start), np.int64), np.empty(2 * len(steps.start) + 1, np.int32)
    borders[::2], borders[1::2] = steps.start, np.maximum(np.minimum(steps.end, _LATEST - 1) + 1, steps.start)
    np.minimum(borders[1:-1:2], steps.start[1:], out=borders[1:-1:2])
    step_from[::2], step_from[1::2] = NO_STEP, steps.step
    return borders, step_from


def step_of_neighbour(labelled: Spans, start: np.ndarray) -> np.ndarray:
    """For work whose file names no steps: the step of the next labelled work."""
    order = np.argsort(labelled.end, kind="stable")
    return labelled.step[order][np.minimum(np.searchsorted(labelled.end[order], start), len(order) - 1)]


def measure_steps(rank: int, kernels: Kernels, ops: Ops, host_steps: Spans) -> StepTimes:
    """One rank's computing, communication and free time per step, by the profiler's definitions.

    If one stream lags the host and another does not, steps overlap on the device. Time during which an earlier
    step's work has yet to finish is then not free time of the later one, so that no moment counts twice.
    """
    host_start = dict(zip(host_steps.step.tolist(), host_steps.start.tolist(), strict=True))
    (outside,) = (kernels.step == NO_STEP).nonzero()
    earlier_end = 0
    if len(outside):
        launch = kernels.launch[outside]
        early = outside[(launch >= 0) & (launch < min(host_start.values(), default=0))]
        earlier_end = int(kernels.end[early].max(initial=0))
    both = [np.concatenate((getattr(kernels, name), getattr(ops, name))) for name in ("step", "start", "end")]
    computing, talking = (_covered_by_step(table.step, table.start, table.end) for table in (kernels, ops))
    receives = (ops.kind == OpKind.RECEIVE.value).nonzero()[0]
    bubble: Counter[int] = Counter()
    for step, time in zip(ops.step[receives].tolist(), (ops.end[receives] - ops.start[receives]).tolist(), strict=True):
        bubble[step] += time
    rows = []
    for step, (busy, first, last) in _covered_by_step(*both).items():
        overlaps = first < earlier_end < last
        free = max(0, last - (earlier_end if overlaps else first) - busy)
        preparing = 0 if overlaps else max(0, first - host_start.get(step, first))
        earlier_end = last
        own, communication = (each.get(step, (0,))[0] for each in (computing, talking))
        rows.append((rank, step, own, communication, busy - own, free, bubble[step], preparing))
    return StepTimes.from_rows(STEP_TIME_COLUMNS, rows)


def _covered_by_step(step: np.ndarray, start: np.ndarray, end: np.ndarray) -> dict[int, tuple[int, int, int]]:
    """In order of step: the length of the union of its spans, their first start and their last end."""
    if not len(step):
        return {}
    for by_step in (False, True):
        if np.count_nonzero((key := step if by_step else start)[1:] < key[:-1]):
            order = key.argsort(kind="stable")
            step, start, end = step.take(order), start.take(order), end.take(order)
    first = run_starts(step)
    bounds, reach = [*first.tolist(), len(step)], end
    if np.count_nonzero(end[1:] < end[:-1]):
        reach = np.empty_like(end)
        for low, high in pairwise(bounds):
            np.maximum.accumulate(end[low:high], out=reach[low:high])
    idle = np.empty(len(start), np.int64)
    np.subtract(start[1:], reach[:-1], out=idle[1:])
    idle[first] = 0
    idle = np.add.reduceat(np.maximum(idle, 0, out=idle), first)
    columns = step.take(first), start.take(first), reach.take([high - 1 for high in bounds[1:]]), idle
    rows = zip(*[each.tolist() for each in columns], strict=True)
    return {number: (last - begin - free, begin, last) for number, begin, last, free in rows if number != NO_STEP}


def rows_by_step(profile: ClusterProfile, table: Spans) -> np.ndarray:
    """How many rows the table has, by [rank's position, step's position]."""
    counts = np.zeros((len(profile.ranks), len(profile.steps)), np.int64)
    for row in range(0, len(table), PIECE):
        piece = table.take(slice(row, row + PIECE))
        first, size = runs(piece.step, piece.rank)
        known = np.isin(piece.step[first], profile.steps)
        rank, step = piece.rank[first[known]], piece.step[first[known]]
        np.add.at(counts, (np.searchsorted(profile.ranks, rank), np.searchsorted(profile.steps, step)), size[known])
    return counts
