"""What fixing suspects would regain: by replay, or estimated from step summaries when there is nothing to replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankscope.diagnosis.arrays import combine, reduce_by
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause, Victim
from rankscope.diagnosis.graph.replay import Cast, Fix, Replay, Replayed
from rankscope.diagnosis.matching.events import Matching
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress

Scenario = frozenset[Suspect]


@dataclass(frozen=True, eq=False)
class Cost:
    suspect: Suspect
    others: Scenario
    alone: float  # shares of step time
    after_others: float
    fixed_step_ns: np.ndarray

    @property
    def weight(self) -> float:
        return max(self.alone, self.after_others)


class Costing:
    def step_times(self, scenarios: Sequence[Scenario]) -> list[np.ndarray]:
        """Each step's time with these suspects fixed."""
        raise NotImplementedError

    def victims(self, cost: Cost) -> tuple[tuple[Victim, ...], int | None]:
        """Who waits because of it, and the operation at its worst moment."""
        return (), None

    @property
    def step_ns(self) -> np.ndarray:
        return self.step_times([frozenset()])[0]

    def gains(self, scenarios: Sequence[Sequence[Suspect]]) -> list[float]:
        if not scenarios:
            return []
        now, *fixed = self.step_times([frozenset(), *map(frozenset, scenarios)])
        return [max(0.0, float(1 - each.sum() / max(now.sum(), 1))) for each in fixed]

    def costs(self, suspects: Sequence[Suspect]) -> list[Cost]:
        others = [[each for each in suspects if each is not suspect] for suspect in suspects]
        gains = self.gains([*([suspect] for suspect in suspects), *others, suspects]) if suspects else []
        return [
            Cost(
                *(suspect, frozenset(others[at]), gains[at], max(0.0, gains[-1] - gains[len(suspects) + at])),
                self.step_times([frozenset([suspect])])[0],
            )
            for at, suspect in enumerate(suspects)
        ]


class SummaryCosting(Costing):
    """A step is taken to shrink by as much as the busiest rank's own time does."""

    def __init__(self, profile: ClusterProfile) -> None:
        times = profile.step_times
        step = np.searchsorted(profile.steps, times.step)
        self._own = np.zeros((profile.ranks[-1] + 1, len(profile.steps)))
        self._own[times.rank, step] = times.computing + times.free
        self._span = reduce_by(np.maximum, step, times.span, len(profile.steps), 0)

    def step_times(self, scenarios: Sequence[Scenario]) -> list[np.ndarray]:
        results = []
        for scenario in scenarios:
            own = self._own.copy()
            for suspect in scenario:
                np.subtract.at(own, suspect.row_ranks, suspect.excess)
            results.append(self._span - (self._own.max(axis=0) - own.max(axis=0)))
        return results


class ReplayCosting(Costing):
    def __init__(
        self, profile: ClusterProfile, matching: Matching, recorded: Cast, complete: Cast, progress: Progress
    ) -> None:
        """`complete` is `recorded` itself unless ranks are missing. A healthy job never builds a replay."""
        self._profile, self._matching, self._progress = profile, matching, progress
        self._recorded, self._complete = recorded, complete
        self._results: dict[Scenario, Replayed] = {}

    @cached_property
    def _replay(self) -> Replay:
        return Replay(self._profile.steps, self._complete)

    @cached_property
    def _unexplained(self) -> np.ndarray | float:
        """The step time that missing ranks add to what healthy ones in their place would take."""
        if self._complete is self._recorded:
            return 0.0
        [recorded] = Replay(self._profile.steps, self._recorded).run([Fix()], self._progress)
        return recorded.step_ns - self._results[frozenset()].step_ns

    def step_times(self, scenarios: Sequence[Scenario]) -> list[np.ndarray]:
        new = [each for each in dict.fromkeys((frozenset(), *scenarios)) if each not in self._results]
        fixes = [Fix.all_of(suspect.fix for suspect in each if not suspect.absent) for each in new]
        self._results.update(zip(new, self._replay.run(fixes, self._progress), strict=True))
        # Uneven work is taken to be uneven on the missing ranks too.
        kept = [not any(suspect.absent or suspect.cause == Cause.WORKLOAD for suspect in each) for each in scenarios]
        return [
            self._results[each].step_ns + self._unexplained * keep for each, keep in zip(scenarios, kept, strict=True)
        ]

    def victims(self, cost: Cost) -> tuple[tuple[Victim, ...], int | None]:
        ops, matching, suspect = self._profile.ops, self._matching, cost.suspect
        fixed_first = cost.others if cost.after_others > 2 * cost.alone else frozenset()
        before, after = (
            self._replay.durations(self._results[each])[: len(ops)] for each in (fixed_first, fixed_first | {suspect})
        )
        # An operation that runs beside kernels, or beside another, keeps its rank waiting for only part of its time.
        held = np.zeros(len(ops))
        for lane in self._recorded.lanes:
            held[lane.rows] = lane.held
        spared = ((ops.duration if suspect.absent else before) - after) * np.minimum(
            held / np.maximum(ops.duration, 1), 1
        )
        own, awaited = np.isin(ops.rank, suspect.ranks), ops.rank[matching.last]
        if suspect.cause == Cause.LINK or suspect.absent:
            worst = int(np.argmax(np.asarray(suspect.fix.transfer) * (own | suspect.absent)))
        else:
            worst = int(
                matching.last[np.argmax(np.where(own[matching.last], np.minimum(spared, matching.wait), -np.inf))]
            )
        per_rank = np.bincount(ops.rank, spared) / len(self._profile.steps)
        rows = np.flatnonzero((spared > 0) & (awaited != ops.rank))
        _, sample, pair = np.unique(combine(ops.rank[rows], awaited[rows]), return_index=True, return_inverse=True)
        ascending = rows[sample[np.argsort(np.bincount(pair, spared[rows]))]]
        waited_for = dict(zip(ops.rank[ascending].tolist(), awaited[ascending].tolist(), strict=True))
        bystanders = waited_for.keys() - (() if suspect.moving else suspect.ranks)
        victims = [
            Victim(rank, float(per_rank[rank]), waited_for[rank])
            for rank in bystanders
            if per_rank[rank] > 0.02 * per_rank.max()
        ]
        return tuple(sorted(victims, key=lambda victim: (-victim.wait_ns, victim.rank))), worst
