"""Which ranks spend more time on something than their peers, by more than noise explains."""

import warnings
from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.arrays import known_medians, robust_spread

SIGMAS_OVER_ALL_STEPS = 4.0
SIGMAS_IN_ONE_STEP = 5.0
SIGMAS_AMONG_RANKS = 3.5
MAX_USUAL_SPREAD = 12  # times the least excess; ranks that differ more are not healthy, however many do


@dataclass(frozen=True, eq=False)
class Outliers:
    excess: np.ndarray  # by [rank, step]; 0 where a rank is like its peers
    baseline: np.ndarray  # by step
    healthy: np.ndarray  # by rank
    step_noise: float  # how much a healthy rank's total changes from step to step, against its peers'


def find_outliers(totals: np.ndarray, noise: float, least: float, least_share: float) -> Outliers:
    """`totals` is by [rank, step], NaN if unknown. `noise` is a total's standard deviation as seen within steps.

    An excess must average `least` nanoseconds a step, and be `least_share` of the baseline where it shows.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # a step that no peer has is NaN, as it should be
        return _find(totals, noise, least, least_share)


def _find(totals: np.ndarray, noise: float, least: float, least_share: float) -> Outliers:
    ranks, steps = totals.shape
    centre = _lower_median(totals)
    step_noise = _step_noise(totals)
    noise = max(noise, step_noise)
    floor = least_share * np.nan_to_num(np.nanmean(centre))
    level = np.nan_to_num(np.nanmean(totals - centre, axis=1))
    usual, spread = _healthy_level(level, max(least, floor))
    among_ranks = min(SIGMAS_AMONG_RANKS * spread, MAX_USUAL_SPREAD * least)
    chance = noise * np.sqrt(1 + 1 / max(1, ranks - 1))
    always = level - usual > max(least, floor, SIGMAS_OVER_ALL_STEPS * chance / np.sqrt(steps), among_ranks)

    # A suspect must stay out of its own reference, or with two ranks its excess would halve.
    sudden = np.maximum(max(2 * least, SIGMAS_IN_ONE_STEP * chance, among_ranks), least_share * centre)
    quiet = np.where(always[:, None] | (totals - centre > sudden), np.nan, totals)
    baseline = known_medians(quiet, 0)
    # In a step in which the usual suspect is the faster one, it is the reference.
    baseline = np.where(np.isfinite(baseline), baseline, centre)
    excess = np.nan_to_num(totals - baseline)
    spikes = excess > sudden
    affected = np.zeros(totals.shape, bool)
    for rank in np.flatnonzero(always | spikes.any(axis=1)):
        typical = np.median(excess[rank, spikes[rank]]) if spikes[rank].any() else excess[rank].mean()
        affected[rank] = excess[rank] > 0.4 * typical if always[rank] else spikes[rank]
        if always[rank] and np.median(excess[rank]) > 0.4 * excess[rank].mean():
            affected[rank] |= excess[rank] > min(typical - 3 * chance, max(least, floor, 3 * chance))
    excess = np.where(affected, np.maximum(excess, 0), 0)
    return Outliers(excess, np.nan_to_num(baseline), excess.sum(axis=1) == 0, step_noise)


def _lower_median(totals: np.ndarray) -> np.ndarray:
    """Per step. With exactly half of the ranks slow, this is still a healthy one."""
    known = np.count_nonzero(~np.isnan(totals), axis=0)
    return np.sort(totals, axis=0)[np.maximum(known - 1, 0) // 2, np.arange(totals.shape[1])]


def _step_noise(totals: np.ndarray) -> float:
    """The smaller of two estimates: one is spoilt by a fault that comes and goes, the other by steps that differ."""
    ranks, steps = totals.shape
    if steps < 3 or ranks < 2 or np.mean(totals == 0) >= 0.5:  # a pause that most steps lack is never noise
        return 0.0
    against_peers = totals - (known_medians(totals, 0) if ranks > 4 else np.nanmean(totals, axis=0))
    against_peers -= known_medians(against_peers, 1)[:, None]
    moved = against_peers[np.isfinite(against_peers) & (against_peers != 0)]
    jumps = np.abs(np.diff(totals, axis=1))
    over_time = np.nanmedian(jumps) if ranks > 3 else np.nanmin(np.nanmean(jumps, axis=1)) * 0.85
    return float(np.fmin(robust_spread(moved) * np.sqrt(ranks / (ranks - 1)), 1.05 * over_time))


def _healthy_level(level: np.ndarray, least: float) -> tuple[float, float]:
    """Where healthy ranks lie, and how far they spread. A tight, clearly faster quarter outweighs a slow majority."""
    ordered = np.sort(level)
    middle = (len(level) - 1) // 2
    for last in range(max(int(len(level) > 3), len(level) // 4 - 1), middle):
        if ordered[last + 1] - ordered[last] > max(2 * least, 5 * (ordered[last] - ordered[0])):
            middle = last // 2
            break
    return float(ordered[middle]), robust_spread(ordered[middle] - ordered[:middle]) if middle >= 2 else 0.0
