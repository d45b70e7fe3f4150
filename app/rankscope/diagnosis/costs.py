"""What fixing suspects would regain: by replay, or estimated from step summaries when there is nothing to replay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankscope.diagnosis.arrays import combine, reduce_by
from rankscope.diagnosis.findings import Cause, Victim
from rankscope.diagnosis.matching import Matching
from rankscope.diagnosis.replay import Fix, Replay, Replayed
from rankscope.diagnosis.suspects import Suspect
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
        self, profile: ClusterProfile, matching: Matching, build: Callable[[], Replay], hidden: Fix, progress: Progress
    ) -> None:
        """`hidden` takes out the waits for ranks that were not collected. A healthy job never builds the replay."""
        self._profile, self._matching, self._build, self._hidden, self._progress = (
            profile,
            matching,
            build,
            hidden,
            progress,
        )
        self._results: dict[Scenario | None, Replayed] = {}

    @cached_property
    def _replay(self) -> Replay:
        return self._build()

    def step_times(self, scenarios: Sequence[Scenario]) -> list[np.ndarray]:
        fixes: dict[Scenario | None, Fix] = {None: Fix()} if isinstance(self._hidden.transfer, np.ndarray) else {}
        for scenario in (frozenset(), *scenarios):
            if scenario not in self._results:
                fixes[scenario] = Fix.all_of([self._hidden, *(each.fix for each in scenario if not each.absent)])
        fixes = {key: fix for key, fix in fixes.items() if key not in self._results}
        self._results.update(zip(fixes, self._replay.run(list(fixes.values()), self._progress), strict=True))
        base = self._results[frozenset()]
        # What only the hidden waits explain stays in the step, unless the missing ranks are what is fixed.
        unexplained = self._results.get(None, base).step_ns - base.step_ns
        return [self._results[each].step_ns + unexplained * (not any(one.absent for one in each)) for each in scenarios]

    def victims(self, cost: Cost) -> tuple[tuple[Victim, ...], int | None]:
        ops, matching, suspect = self._profile.ops, self._matching, cost.suspect
        fixed_first = cost.others if cost.after_others > 2 * cost.alone else frozenset()
        before = self._results[None if suspect.absent else fixed_first]
        spared = self._replay.durations(before) - self._replay.durations(self._results[fixed_first | {suspect}])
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
