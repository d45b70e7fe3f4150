"""Ranks that are late through their own work: slower kernels, an idle device, or a stage with more to do."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.detectors.outliers import Outliers, find_outliers
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.detectors.workload import uneven_workload
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.graph.peer_table import PeerTable
from rankscope.diagnosis.graph.replay import Fix
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile

_QUANTITIES = {Cause.COMPUTE: "length", Cause.HOST: "idle", Cause.GC: "gc", Cause.DATALOADER: "loader"}
MIN_FREQUENCY_DROP = 0.025
# How far above its peers a rank must be. Idle time differs widely between healthy ranks.
_MIN_SHARES = {Cause.COMPUTE: 0.01, Cause.HOST: 0.25, Cause.GC: 0.25, Cause.DATALOADER: 0.25}
# How far above the other stages a whole stage must be, and by what share of the step.
_MIN_STAGE_SHARES = {Cause.COMPUTE: (0.02, 0), Cause.HOST: (1, 0), Cause.GC: (1, 0), Cause.DATALOADER: (1, 0.05)}


@dataclass(frozen=True, eq=False)
class PeerClass:
    ranks: list[int]
    table: PeerTable | None  # None with summaries only


class OwnTime:
    def __init__(self, profile: ClusterProfile, step_ns: float, least: float, *, has_kernels: bool) -> None:
        """`least` is the smallest excess per step that is worth a look."""
        self._profile, self._step_ns, self._least, self._has_kernels = profile, step_ns, least, has_kernels
        self._summarised = not has_kernels and set(profile.ranks) <= set(profile.step_times.rank.tolist())
        self._mhz = self._frequencies()
        known = self._mhz[np.isfinite(self._mhz)]
        self._usual_mhz = float(np.quantile(known, 0.75, method="higher")) if len(known) else np.nan

    def suspects(self, classes: list[PeerClass], *, are_stages: bool) -> Iterator[Suspect]:
        for cause in _QUANTITIES:
            found = {peers: self._outliers(peers, cause) for peers in classes}
            for peers, outliers in found.items():
                yield from self._ranks(peers, cause, outliers)
                if cause == Cause.COMPUTE and self._has_kernels and peers.table:
                    yield from filter(None, [uneven_workload(peers.table, outliers, self._profile.names)])
            if are_stages:
                yield from self._stages(cause, found)

    def _totals(self, peers: PeerClass, cause: Cause) -> np.ndarray:
        if peers.table and not (self._summarised and cause == Cause.COMPUTE):
            return peers.table.totals(_QUANTITIES[cause])
        times, steps = self._profile.step_times, self._profile.steps
        values = {Cause.COMPUTE: times.computing, Cause.HOST: times.free}.get(cause, np.zeros(len(times)))
        own = np.isin(times.rank, peers.ranks)
        totals = np.full((len(peers.ranks), len(steps)), np.nan)
        totals[np.searchsorted(peers.ranks, times.rank[own]), np.searchsorted(steps, times.step[own])] = values[own]
        return totals

    def _outliers(self, peers: PeerClass, cause: Cause) -> Outliers:
        totals, noise, share = self._totals(peers, cause), 0.0, _MIN_SHARES[cause]
        known = totals[np.isfinite(totals)]
        if not self._has_kernels:
            share = max(share, 0.03)
        elif peers.table and cause in (Cause.COMPUTE, Cause.HOST) and known.max(initial=0) > self._least:
            noise = peers.table.noise(_QUANTITIES[cause]) * float(np.quantile(known, 0.25))
        return find_outliers(totals, noise, self._least, share)

    def _ranks(self, peers: PeerClass, cause: Cause, outliers: Outliers) -> Iterator[Suspect]:
        if outliers.healthy.all():
            return
        # If every rank has its turn, the least affected stand for the healthy.
        affected = np.count_nonzero(outliers.excess, axis=1)
        reference = outliers.healthy if outliers.healthy.any() else np.full(len(affected), len(affected) > 2)
        reference = reference if reference.any() else affected == affected.min()
        removals = peers.table.removal(_QUANTITIES[cause], reference, outliers.excess) if peers.table else {}
        healthy = [rank for rank, keep in zip(peers.ranks, reference, strict=True) if keep]
        for row in np.flatnonzero(~outliers.healthy):
            rank = peers.ranks[row]
            fix = self._fix(peers, cause, {rank: removals[rank]} if removals else {})
            nearest = sorted((each for each in healthy if each != rank), key=lambda each: abs(each - rank))[:32]
            suspect = Suspect(cause, [rank], outliers.excess[[row]], outliers.baseline[None], fix, nearest)
            if cause == Cause.COMPUTE:
                self._refine(suspect)
                if peers.table and self._has_kernels:
                    counts = peers.table.kernel_counts
                    own, usual = counts[row].mean(), np.median(counts[reference].mean(axis=1))
                    if own > 1.02 * usual:
                        text = tr("Rank {rank} runs {own:,.0f} kernels a step, its peers {usual:,.0f}.")
                        suspect.facts.append(text.format(rank=rank, own=own, usual=usual))
                        suspect.extra_kernels = True
            yield suspect

    def _stages(self, cause: Cause, found: dict[PeerClass, Outliers]) -> Iterator[Suspect]:
        """Peers cannot show what all of them suffer, so each stage's healthy level is held against the others'."""
        classes = list(found)
        levels = np.array([self._stage_level(peers, cause, found[peers]) for peers in classes])
        share, of_step = _MIN_STAGE_SHARES[cause]
        noise = max(outliers.step_noise for outliers in found.values())
        stages = find_outliers(
            np.where(levels > 0, levels, np.nan) if cause == Cause.COMPUTE else levels,
            noise,
            max(self._least, of_step * self._step_ns),
            share,
        )
        others = [peers.ranks[0] for peers, keep in zip(classes, stages.healthy, strict=True) if keep]
        for row in np.flatnonzero(~stages.healthy):
            peers, excess = classes[row], stages.excess[row]
            shares = excess / np.maximum(found[peers].baseline, 1)
            fix = self._fix(peers, cause, peers.table.in_proportion(_QUANTITIES[cause], shares) if peers.table else {})
            rows = (len(peers.ranks), 1)
            suspect = Suspect(cause, peers.ranks, np.tile(excess, rows), np.tile(stages.baseline, rows), fix, others)
            if cause == Cause.COMPUTE:
                self._refine(suspect)
                if suspect.cause == Cause.COMPUTE:
                    suspect.cause = Cause.STAGE
            yield suspect

    def _stage_level(self, peers: PeerClass, cause: Cause, outliers: Outliers) -> np.ndarray:
        table = peers.table
        if cause != Cause.HOST or table is None or not self._has_kernels:
            return outliers.baseline
        # A long gap on a whole stage is likelier a wait that nothing recorded than a slow host.
        usual = np.median(table.matrix("idle")[table.sample(np.arange(len(peers.ranks)))], axis=0)
        short = np.bincount(table.step, usual * (usual < self._least), table.step_count + 1)[:-1]
        return np.minimum(short, outliers.baseline)

    def _fix(self, peers: PeerClass, cause: Cause, removals: dict[int, np.ndarray]) -> Fix:
        if cause != Cause.COMPUTE:
            return Fix(gap=removals)
        lanes = {lane.rank: lane for lane in peers.table.lanes} if peers.table else {}
        # Only the part of a kernel that no other covers holds the rank up.
        return Fix(
            work={rank: less * lanes[rank].work / np.maximum(lanes[rank].length, 1) for rank, less in removals.items()}
        )

    def _refine(self, suspect: Suspect) -> None:
        """Tell a lowered clock from other slow compute, and admit it when nothing splits the time up."""
        if not self._has_kernels and not self._summarised:
            suspect.cause = Cause.UNKNOWN
        mhz = self._mhz[np.searchsorted(self._profile.ranks, suspect.ranks)][suspect.excess > 0]
        if np.isfinite(mhz).all():
            drop = self._usual_mhz / mhz.mean() - 1
            if drop >= max(MIN_FREQUENCY_DROP, 0.4 * suspect.slowdown):
                suspect.cause = Cause.FREQUENCY
                text = tr("The cores run at {own:.0f} MHz, against {usual:.0f} MHz on the other cards.")
                suspect.facts.append(text.format(own=mhz.mean(), usual=self._usual_mhz))

    def _frequencies(self) -> np.ndarray:
        """The core clock while kernels ran, by [rank, step]: an idle card lowers its clock, which is no fault."""
        profile = self._profile
        mhz = np.full((len(profile.ranks), len(profile.steps)), np.nan)
        for row, rank in enumerate(profile.ranks):
            changes = profile.frequencies.of_rank(rank)
            if len(changes) and np.ptp(changes.mhz) == 0:
                mhz[row] = changes.mhz[0]
            elif len(changes):
                kernels = profile.kernels.of_rank(rank)
                kernels = kernels.take(kernels.step >= 0)
                during = changes.mhz[np.maximum(np.searchsorted(changes.time, kernels.end, side="left") - 1, 0)]
                step = np.searchsorted(profile.steps, kernels.step)
                time = np.bincount(step, kernels.duration, mhz.shape[1])
                np.divide(
                    np.bincount(step, kernels.duration * during, mhz.shape[1]), time, out=mhz[row], where=time > 0
                )
        return mhz
