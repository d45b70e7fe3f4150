"""Where a rank loses time against its peers, and a run against its baseline, by operator."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.graph.peers import find_peers
from rankscope.diagnosis.views.operators.calls import (
    GroupBy,
    OperatorCalls,
    OperatorKey,
    gather_calls,
    ranks_with_kernels,
)
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress

MAX_PEERS = 8  # each is read again, and their median barely moves beyond this
MATTERS_FROM = 0.02  # of kernel time
UNIFORM_WITHIN = 0.3  # of the change itself


@dataclass(frozen=True, eq=False)
class OperatorDifferences:
    """Per rank and step, with the most time lost first. Each array has the rows `own` and `reference`."""

    by: GroupBy
    keys: list[OperatorKey]
    time: np.ndarray
    count: np.ndarray
    work: np.ndarray  # FLOP, else input elements; 0 without shapes
    calls: OperatorCalls  # the own side's
    reference_ranks: list[int]
    across_stages: bool = False  # a whole stage is at fault, so the reference ranks belong to other stages

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def lost(self) -> np.ndarray:
        return self.time[0] - self.time[1]

    @property
    def time_ratio(self) -> np.ndarray:
        return self.time[0] / np.where(self.time[1] > 0, self.time[1], np.nan)

    @property
    def work_ratio(self) -> np.ndarray:
        return self.work[0] / np.where(self.work.min(axis=0) > 0, self.work[1], np.nan)

    @property
    def is_uniform(self) -> bool:
        """Whether the operators that matter all changed by the same factor, as they do on a slow card."""
        ratios = self.time_ratio[self.time.max(axis=0) >= MATTERS_FROM * self.time[0].sum()]
        return len(ratios) > 2 and bool(np.ptp(ratios) <= UNIFORM_WITHIN * abs(np.median(ratios) - 1))


def peers_of(analysis: Analysis, rank: int) -> list[int]:
    """Ranks with kernels that do the same work: those that its finding names, else the others of its stage."""
    profile, findings = analysis.profile, analysis.verdict.findings if analysis.verdict else ()
    recorded = ranks_with_kernels(profile)
    named = next((each.peers for each in findings if rank in each.ranks and each.peers), ())
    peers = sorted(set(named) & set(recorded) - {rank})
    if not peers and analysis.matching and rank in recorded:
        strategy = analysis.strategy.strategy if analysis.strategy else None
        stages = find_peers(profile, analysis.matching, recorded, strategy).classes
        peers = [each for stage in stages if rank in stage for each in stage if each != rank]
        peers = sorted(set(peers) - {each for finding in findings for each in finding.ranks}) or peers
    return peers[:: -(-len(peers) // MAX_PEERS)] if peers else []


def rank_to_compare(analysis: Analysis, ranks: Sequence[int] = ()) -> int | None:
    """Of these ranks, or of all: the one with the costliest finding, else the one that computes longest."""
    profile = analysis.profile
    candidates = set(ranks_with_kernels(profile)) & set(ranks or profile.ranks)
    findings = analysis.verdict.findings if analysis.verdict else ()
    blamed = next((own for each in findings if (own := candidates & set(each.ranks))), candidates)
    return max(sorted(blamed), key=lambda rank: int(profile.kernels.of_rank(rank).duration.sum()), default=None)


def against_peers(
    analysis: Analysis, rank: int, step: int | None, by: GroupBy, progress: Progress | None = None
) -> OperatorDifferences | None:
    """The reference is the peers' median. None if the rank or its peers have no kernels."""
    if not (peers := peers_of(analysis, rank)):
        return None
    own, *others = (gather_calls(analysis.profile, [each], step, progress) for each in (rank, *peers))
    findings = analysis.verdict.findings if analysis.verdict else ()
    across = any(each.cause == Cause.STAGE and rank in each.ranks and peers[0] in each.peers for each in findings)
    found = _differences(own, others, by)
    return None if found is None else replace(found, across_stages=across)


def against_baseline(
    profile: ClusterProfile,
    baseline: ClusterProfile,
    ranks: Sequence[int],
    steps: tuple[int | None, int | None],
    by: GroupBy,
    progress: Progress | None = None,
    *,
    detailed: bool = True,
) -> OperatorDifferences | None:
    """The mean rank of each run. `steps` are the run's and the baseline's. None if either has no such kernels."""
    own, before = (
        gather_calls(each, ranks, step, progress, detailed=detailed)
        for each, step in zip((profile, baseline), steps, strict=True)
    )
    if by != GroupBy.NAME and _is_typed(own) != _is_typed(before):
        by = GroupBy.NAME  # one was recorded at a level that has no types
    return _differences(own, [before], by)


def _is_typed(calls: OperatorCalls) -> bool:
    return any(each.signature.type for each in calls.variants)


def _differences(own: OperatorCalls, others: list[OperatorCalls], by: GroupBy) -> OperatorDifferences | None:
    """Against the median of `others`."""
    if not (len(own) and (others := list(filter(len, others)))):
        return None
    ranks = [rank for each in others for rank in each.ranks]
    sides = [own, *([each for each in others if each.in_steps] or others)]
    known: dict[OperatorKey, int] = {}
    numbers = [np.array([known.setdefault(each.key(by), len(known)) for each in side.variants]) for side in sides]
    mine, *theirs = (_per_step(side, key, len(known)) for side, key in zip(sides, numbers, strict=True))
    time, count, work = np.stack([mine, np.median(theirs, axis=0)], axis=1)
    keys, order = list(known), np.argsort(time[1] - time[0], kind="stable")
    order = order[count[:, order].any(axis=0)]
    figures = time[:, order], count[:, order], work[:, order]
    return OperatorDifferences(by, [keys[at] for at in order], *figures, own, ranks)


def _per_step(calls: OperatorCalls, key_of: np.ndarray, keys: int) -> np.ndarray:
    """Time, calls and work by key, of the mean rank."""
    sums, elements = calls.sums, np.array([work.elements for work in calls.works], np.float64)
    figures = sums.step_time, sums.step_calls, sums.step_flops + elements * sums.step_calls_without_flops
    return np.array([np.bincount(key_of, figure, keys) for figure in figures]) / calls.mean_step_ranks
