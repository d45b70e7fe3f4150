"""A series is one rank's collectives in one group, in order. Two series of a group are compared by their end times.

Members of a collective end together, so the intervals between ends are the same on every member whatever its clock:

    rank 0 ends at    10   44   77  112        intervals      34  33  35
    rank 1 ends at        544  577  612                           33  35     so its first is rank 0's second
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rankscope.profiles.intervals import runs
from rankscope.profiles.model import Ops, is_point_to_point

SAME_END_NS = 20_000
SAME_CLOCK_NS = 200_000
CLEARLY_BETTER = 4  # times smaller a misfit
MOST = 0.9
MIN_SHARED = 3  # collectives, below which intervals say nothing
PATTERN_LENGTH, SEARCHED, CANDIDATES, COMPARED = 24, 20_000, 4, 256


class PairingFit(NamedTuple):
    """How well some pairs of rows pass for the two ends of the same collectives."""

    ours: np.ndarray  # rows of `ops`
    theirs: np.ndarray
    lag: int  # how much more our clock reads
    misfit: float  # the median difference between our intervals and theirs
    overlap_as_recorded: bool  # most pairs overlap in time before the lag is taken out
    possible: bool  # most pairs are of one kind, and overlap once it is

    @property
    def is_evident(self) -> bool:
        return self.possible and (self.misfit <= SAME_END_NS or self.on_one_clock)

    @property
    def on_one_clock(self) -> bool:
        return self.overlap_as_recorded and abs(self.lag) <= max(SAME_CLOCK_NS, CLEARLY_BETTER * self.misfit)


def series_by_group(ops: Ops) -> list[list[np.ndarray]]:
    """For each group that two ranks use: each rank's rows, the longest series first."""
    sends = int(ops.group.max(initial=0)) + 1
    key = np.where(is_point_to_point(ops.kind), sends, ops.group)
    key = key.astype(np.uint16) if sends < 2**16 else key  # NumPy sorts 16-bit keys in linear time
    rows = key.argsort(kind="stable")
    group = key.take(rows)
    first, size = runs(group, ops.rank.take(rows))
    groups: dict[int, list[np.ndarray]] = {}
    for at, begin, length in zip(group[first].tolist(), first.tolist(), size.tolist(), strict=True):
        groups.setdefault(at, []).append(rows[begin : begin + length])
    groups.pop(sends, None)
    return [sorted(each, key=len, reverse=True) for each in groups.values() if len(each) > 1]


def fit_of(ops: Ops, ours: np.ndarray, theirs: np.ndarray) -> PairingFit:
    if not len(ours):
        return PairingFit(ours, theirs, 0, np.inf, False, False)
    stride = len(ours) // COMPARED | 1
    one, other = ours[::stride], theirs[::stride]
    end, other_end, start, other_start = ops.end[one], ops.end[other], ops.start[one], ops.start[other]
    lags = end - other_end
    lag = int(_middle(lags))
    misfit = float(_middle(np.abs(np.diff(lags)))) if len(lags) >= MIN_SHARED else np.inf

    def overlap(shift: int) -> bool:
        apart = np.maximum(start - shift - other_end, other_start - end + shift)
        return bool(np.mean(apart <= SAME_CLOCK_NS) >= MOST)

    alike = bool(np.mean((ops.kind[one] == ops.kind[other]) | is_point_to_point(ops.kind[one])) >= MOST)
    return PairingFit(ours, theirs, lag, misfit, overlap(0), alike and overlap(lag))


def fit_by_time(ops: Ops, ours: np.ndarray, theirs: np.ndarray) -> PairingFit | None:
    """The best of the ways to slide one series along the other."""
    shifts = {*_shifts(ops.end[ours], ops.end[theirs]), *(-each for each in _shifts(ops.end[theirs], ops.end[ours]))}
    for probe in (0, len(ours) // 2, len(ours) - 1):
        shifts.add(int(np.argmin(np.abs(ops.end[theirs] - ops.end[ours[probe]]))) - probe)
    fits = []
    for shift in sorted(shifts):
        shared = np.arange(max(0, -shift), min(len(ours), len(theirs) - shift))
        if len(shared) >= MIN_SHARED and (fit := fit_of(ops, ours[shared], theirs[shared + shift])).possible:
            fits.append(fit)
    if not fits:
        return None
    # In a very regular job many shifts fit. Clocks are then more likely right than a whole step wrong.
    best = min(fit.misfit for fit in fits)
    close = [fit for fit in fits if fit.misfit <= 2 * best + SAME_END_NS / 10 or fit.on_one_clock]
    return min(close, key=lambda fit: abs(fit.lag))


def _shifts(ends: np.ndarray, other_ends: np.ndarray) -> list[int]:
    """The places in the other series at which this one may begin."""
    length = min(PATTERN_LENGTH, max(min(len(ends), len(other_ends)) // 3, MIN_SHARED - 1))
    pattern, intervals = np.diff(ends[: length + 1]), np.diff(other_ends[:SEARCHED])
    if min(len(pattern), len(intervals)) < length:
        return []
    misfit = np.median(np.abs(sliding_window_view(intervals, length) - pattern), axis=1)
    return np.argsort(misfit, kind="stable")[:CANDIDATES].tolist()


def _middle(values: np.ndarray) -> np.ndarray:
    return np.sort(values)[len(values) // 2]
