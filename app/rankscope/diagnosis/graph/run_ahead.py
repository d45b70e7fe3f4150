"""How far the host runs ahead of the device, which limits what any faster device can gain.

A host that launches a kernel every 40 µs hides behind 100 µs kernels, or behind a wait for a late rank. Take the wait
away, and the device cannot start its n-th kernel before n × 40 µs. The count restarts at each synchronisation.
"""

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.arrays import median
from rankscope.profiles.intervals import covered_before
from rankscope.profiles.model import HostSpans, Kernels

MIN_BLOCKED_NS, MAX_LAUNCH_NS = 30_000, 250_000  # a host that launches nothing for longer is waiting for the device
FULL_QUEUE = 512  # launches; drivers block the host at about 1,000
MIN_STRETCH_KERNELS = 8
MIN_HOST_SHARE = 0.25  # of the device's own time; a quicker host limits no fix


@dataclass(frozen=True, eq=False)
class RunAhead:
    """The stretches between synchronisations in which the host could hold the device up."""

    first: np.ndarray  # per stretch, the activities of the lane that it spans
    stop: np.ndarray
    kernel: np.ndarray  # per kernel of those stretches: its activity,
    stretch: np.ndarray  # its stretch,
    ready: np.ndarray  # and how long after the stretch began the host would have launched it, if never blocked

    def delay(self, spent: np.ndarray, less_gap: np.ndarray | float) -> np.ndarray:
        """Per kernel, how much later than its own work alone allows the host lets the device get there."""
        first, ready = self.first[self.stretch], self.ready
        if isinstance(less_gap, np.ndarray):
            shortened = np.append(0, less_gap.cumsum())
            ready = ready - (shortened[self.kernel + 1] - shortened[first])
        late = np.maximum(ready - (spent[2 * self.kernel + 1] - spent[2 * first]), 0)
        # Lifting each stretch above the one before restarts the running maximum.
        lift = self.stretch * (late.max() + 1)
        return np.maximum.accumulate(late + lift) - lift


def find_run_ahead(
    kernels: Kernels,
    pauses: HostSpans,
    rank: int,
    origin: int,
    label: np.ndarray,
    reach: np.ndarray,
    gap: np.ndarray,
    work: np.ndarray,
) -> RunAhead | None:
    """The tables may hold other ranks too. The last four arrays are the lane's."""
    own = kernels.rows_of(rank)
    known = kernels.launch[own] > 0
    if (launched := np.count_nonzero(known)) < MIN_STRETCH_KERNELS:
        return None
    rows = slice(None) if launched == len(known) else known
    launch = np.minimum(np.maximum.accumulate(kernels.launch[own][rows]), kernels.start[own][rows])
    interval = _increments(launch)
    usual = median(interval[:: 1 + len(interval) // 1000].copy())
    if usual > MAX_LAUNCH_NS:
        return None

    start, launch = ((each - origin).astype(float) for each in (kernels.start[own][rows], launch))
    pauses = pauses.of_rank(rank)
    activity, before = (label >= 0).nonzero()[0][rows], np.append(0, reach[:-1])
    free_from = before[activity]
    blocked = np.minimum(np.maximum(free_from - (launch - interval), 0), interval)
    if len(pauses):
        paused = covered_before(pauses.start - origin, pauses.end - origin, launch)
        blocked = np.maximum(blocked - _increments(paused), 0)
    waits = blocked > min(max(3 * usual, MIN_BLOCKED_NS), MAX_LAUNCH_NS)
    cost = np.where(waits, interval - blocked + usual, interval)
    cost[_follows_device(start, launch, interval, gap[activity])] = 0
    opens = waits & (launch >= free_from)
    opens[0] = True

    heads, elapsed = opens.nonzero()[0], cost.cumsum()
    first, tails = np.append(0, activity[heads[1:]]), np.append(heads[1:], len(activity)) - 1
    kept = elapsed[tails] - elapsed[heads] > MIN_HOST_SHARE * np.add.reduceat(work, first)
    kept &= (count := tails - heads + 1) >= MIN_STRETCH_KERNELS
    if not kept.any():
        return None
    began = before[first]
    head_ready = np.append(launch[0], start[heads[1:]] - began[1:])
    ready = np.minimum(elapsed + (head_ready - elapsed[heads]).repeat(count), start - began.repeat(count))
    rows, stop = kept.repeat(count), np.append(first[1:], len(work))
    return RunAhead(first[kept], stop[kept], activity[rows], np.arange(kept.sum()).repeat(count[kept]), ready[rows])


def _increments(values: np.ndarray) -> np.ndarray:
    increments = np.zeros(len(values))
    np.subtract(values[1:], values[:-1], out=increments[1:])
    return increments


def _follows_device(start: np.ndarray, launch: np.ndarray, interval: np.ndarray, gap: np.ndarray) -> np.ndarray:
    """Launches whose pace the device sets: the queue is full, or they keep a fixed lead on a busy device."""
    full, lead = np.zeros(len(start), bool), start - launch
    full[FULL_QUEUE:] = start[:-FULL_QUEUE] >= launch[FULL_QUEUE:]
    in_step = np.abs(_increments(lead)) < 0.05 * interval
    return full | (in_step & (gap < np.maximum(5_000, 0.1 * interval)))
