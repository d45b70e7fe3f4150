"""Tells a lowered core clock from other slow compute."""

import numpy as np

from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.thresholds import MIN_FREQUENCY_DROP
from rankscope.i18n import tr
from rankscope.profiles.intervals import run_starts
from rankscope.profiles.model import ClusterProfile


class CoreClocks:
    def __init__(self, profile: ClusterProfile) -> None:
        self._ranks, self._mhz = profile.ranks, _while_computing(profile)
        known = self._mhz[np.isfinite(self._mhz)]
        self._usual = float(np.quantile(known, 0.75, method="higher")) if len(known) else np.nan

    def explain(self, suspect: Suspect) -> bool:
        """If the clock accounts for the suspect's excess, it becomes the suspect's cause."""
        mhz = self._mhz[np.searchsorted(self._ranks, suspect.ranks)][suspect.excess > 0]
        if not len(mhz) or not np.isfinite(mhz).all():
            return False
        if self._usual / mhz.mean() - 1 < max(MIN_FREQUENCY_DROP, 0.4 * suspect.slowdown):
            return False
        suspect.cause = Cause.FREQUENCY
        text = tr("The cores run at {own:.0f} MHz, against {usual:.0f} MHz on the other cards.")
        suspect.facts.append(text.format(own=mhz.mean(), usual=self._usual))
        return True


def _while_computing(profile: ClusterProfile) -> np.ndarray:
    """The core clock while kernels ran, by [rank, step]: an idle card lowers its clock, which is no fault."""
    mhz = np.full((len(profile.ranks), len(profile.steps)), np.nan)
    table = profile.frequencies
    first = run_starts(table.rank)
    lowest, highest = (each.reduceat(table.mhz, first).tolist() for each in (np.minimum, np.maximum))
    extremes = dict(zip(table.rank[first].tolist(), zip(lowest, highest, strict=True), strict=True))
    for row, rank in enumerate(profile.ranks):
        if rank in extremes and extremes[rank][0] == extremes[rank][1]:
            mhz[row] = extremes[rank][0]
        elif rank in extremes:
            changes, kernels = table.of_rank(rank), profile.kernels.of_rank(rank)
            kernels = kernels.take(kernels.step >= 0)
            during = changes.mhz[np.maximum(np.searchsorted(changes.time, kernels.end, side="left") - 1, 0)]
            step = np.searchsorted(profile.steps, kernels.step)
            time = np.bincount(step, kernels.duration, mhz.shape[1])
            np.divide(np.bincount(step, kernels.duration * during, mhz.shape[1]), time, out=mhz[row], where=time > 0)
    return mhz
