"""Which step a piece of work belongs to, and the profiler's breakdown of each step."""

import numpy as np

from rankscope.profiles.intervals import covered
from rankscope.profiles.model import NO_STEP, ClusterProfile, Kernels, OpKind, Ops, Spans, StepTimes

STEP_TIME_COLUMNS = ("rank", "step", "computing", "communication", "not_overlapped", "free", "bubble", "preparing")


def step_of_launch(steps: Spans, launch: np.ndarray, start: np.ndarray) -> np.ndarray:
    """The host step in which each piece of work was launched; the device runs behind, so its own time misleads.

    Rows are in order of `start`. Work with no recorded launch (-1) was launched no later than what follows it.
    """
    if not len(steps):
        return np.zeros(len(launch), np.int32)
    if (unknown := launch < 0).any():
        launch = np.where(unknown, start, launch)
        launch = np.where(unknown, np.minimum.accumulate(launch[::-1])[::-1], launch)
    at = np.searchsorted(steps.start, launch, side="right") - 1
    return np.where((at >= 0) & (launch <= steps.end[at]), steps.step[at], NO_STEP).astype(np.int32)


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
    step, start, end = (np.r_[getattr(kernels, name), getattr(ops, name)] for name in ("step", "start", "end"))
    receives = np.r_[np.zeros(len(kernels), bool), ops.kind == OpKind.RECEIVE]
    order = np.argsort(step, kind="stable")
    rows = []
    early = (kernels.step == NO_STEP) & (kernels.launch >= 0) & (kernels.launch < min(host_start.values(), default=0))
    earlier_end = int(kernels.end[early].max(initial=0))
    for members in np.split(order, np.flatnonzero(np.diff(step[order])) + 1):
        if not len(members) or (number := int(step[members[0]])) == NO_STEP:
            continue
        starts, ends, computes = start[members], end[members], members < len(kernels)
        computing, busy = covered(starts[computes], ends[computes]), covered(starts, ends)
        first, last = int(starts.min()), int(ends.max())
        overlaps = first < earlier_end < last
        free = max(0, last - (earlier_end if overlaps else first) - busy)
        preparing = 0 if overlaps else max(0, first - host_start.get(number, first))
        earlier_end = last
        rows.append(
            (
                *(rank, number, computing, covered(starts[~computes], ends[~computes])),
                *(busy - computing, free, int((ends - starts)[receives[members]].sum())),
                preparing,
            )
        )
    return StepTimes.from_rows(STEP_TIME_COLUMNS, rows)


def rows_by_step(profile: ClusterProfile, table: Spans) -> np.ndarray:
    """How many rows the table has, by [rank's position, step's position]."""
    numbers = np.array(profile.steps, table.step.dtype)
    counts = np.zeros((len(profile.ranks), len(numbers)), np.int64)
    for at, rank in enumerate(profile.ranks):
        step = table.step[table.rows_of(rank)]
        step = step if (step[1:] >= step[:-1]).all() else np.sort(step)
        counts[at] = step.searchsorted(numbers, side="right") - step.searchsorted(numbers)
    return counts
