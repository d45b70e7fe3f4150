"""What fixing suspects would regain: by replay, or estimated from step summaries when there is nothing to replay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankscope.diagnosis.arrays import combine, reduce_by
from rankscope.diagnosis.detectors.suspects import SharedLoss, Suspect
from rankscope.diagnosis.findings import Cause, CriticalPath, Victim
from rankscope.diagnosis.graph.critical_path import critical_path
from rankscope.diagnosis.graph.replay import Replay, Replayed
from rankscope.diagnosis.graph.step_graph import Fix, StepGraph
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

    def shared_gains(self, losses: Sequence[SharedLoss]) -> list[float]:
        return [loss.share for loss in losses]

    def error(self) -> float | None:
        """How far the unchanged job, as modelled, is from the measured step time, as a share of it."""
        raise NotImplementedError

    def durations(self, fixed: Iterable[Suspect]) -> np.ndarray | None:
        """How long each operation lasts with these suspects fixed, if there is a replay."""
        return None

    def critical_path(self, awaited: np.ndarray | float = 0) -> CriticalPath | None:
        return None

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
        transfer = reduce_by(np.minimum, step, times.not_overlapped, len(profile.steps), np.iinfo(np.int64).max)
        self._modelled = self._own.max(axis=0) + np.where(self._span > 0, transfer, 0)
        self._measured = (np.bincount(step, times.span) / np.maximum(np.bincount(step), 1)).sum()

    def error(self) -> float | None:
        """The model: the busiest rank's own time, and the communication of the rank that waits least."""
        return float(abs(self._modelled.sum() / self._measured - 1)) if self._measured else None

    def step_times(self, scenarios: Sequence[Scenario]) -> list[np.ndarray]:
        results = []
        for scenario in scenarios:
            own = self._own.copy()
            for suspect in scenario:
                np.subtract.at(own, suspect.row_ranks, suspect.excess)
                own[suspect.moved_to] += suspect.excess.sum(axis=0) / max(len(suspect.moved_to), 1)
            results.append(self._span - (self._own.max(axis=0) - own.max(axis=0)))
        return results


class ReplayCosting(Costing):
    def __init__(
        self, profile: ClusterProfile, matching: Matching, replay: Replay, complete: StepGraph, progress: Progress
    ) -> None:
        """`replay` is of the recorded graph, which is also the `complete` one unless ranks are missing."""
        self._profile, self._matching, self._progress = profile, matching, progress
        self._recorded, self._recorded_replay, self._complete = replay.graph, replay, complete
        self._durations: dict[Scenario, np.ndarray] = {}
        self._results: dict[Scenario, Replayed] = {}

    @cached_property
    def _replay(self) -> Replay:
        if self._complete is self._recorded:
            return self._recorded_replay
        return Replay(self._profile.steps, self._complete, self._progress)

    @cached_property
    def _as_recorded(self) -> tuple[Replay, Replayed]:
        if self._complete is self._recorded:
            self._run([])
            return self._replay, self._results[frozenset()]
        return self._recorded_replay, self._recorded_replay.run([Fix()], self._progress)[0]

    @property
    def _unexplained(self) -> np.ndarray:
        """The step time that missing ranks add to what healthy ones in their place would take."""
        return self._as_recorded[1].step_ns - self._results[frozenset()].step_ns

    def _run(self, scenarios: Sequence[Scenario]) -> None:
        new = [each for each in dict.fromkeys((frozenset(), *scenarios)) if each not in self._results]
        fixes = [Fix.all_of(suspect.fix for suspect in each if not suspect.absent) for each in new]
        self._results.update(zip(new, self._replay.run(fixes, self._progress), strict=True))

    def error(self) -> float | None:
        replay, unchanged = self._as_recorded
        measured = replay.measured_step_ns.sum()
        return float(abs(unchanged.step_ns.sum() / measured - 1)) if measured > 0 else None

    def durations(self, fixed: Iterable[Suspect]) -> np.ndarray:
        self._run([scenario := frozenset(fixed)])
        if (durations := self._durations.get(scenario)) is None:
            durations = self._replay.durations(self._results[scenario])[: len(self._profile.ops)]
            self._durations = {scenario: durations}  # the budget and a finding ask for the same one in turn
        return durations

    def critical_path(self, awaited: np.ndarray | float = 0) -> CriticalPath | None:
        replay, unchanged = self._as_recorded
        return critical_path(self._recorded, replay.longest_path(unchanged), awaited)

    def shared_gains(self, losses: Sequence[SharedLoss]) -> list[float]:
        now = max(self.step_ns.sum(), 1)
        unchanged = self._results[frozenset()].step_ns.sum()
        replayed = iter(self._replay.run([loss.fix for loss in losses if loss.fix], self._progress))
        return [float((unchanged - next(replayed).step_ns.sum()) / now) if loss.fix else loss.share for loss in losses]

    def step_times(self, scenarios: Sequence[Scenario]) -> list[np.ndarray]:
        self._run(scenarios)
        # Uneven work is taken to be uneven on the missing ranks too.
        kept = [not any(suspect.absent or suspect.cause == Cause.WORKLOAD for suspect in each) for each in scenarios]
        return [
            self._results[each].step_ns + self._unexplained * keep for each, keep in zip(scenarios, kept, strict=True)
        ]

    def victims(self, cost: Cost) -> tuple[tuple[Victim, ...], int | None]:
        ops, matching, suspect = self._profile.ops, self._matching, cost.suspect
        fixed_first = cost.others if cost.after_others > 2 * cost.alone else frozenset()
        after, before = map(self.durations, (fixed_first | {suspect}, fixed_first))
        # An operation that runs beside kernels, or beside another, keeps its rank waiting for only part of its time.
        duration = ops.duration
        spared = (duration if suspect.absent else before) - after
        share_held = self._recorded.held / np.maximum(duration, 1, out=duration)
        spared *= np.minimum(share_held, 1, out=share_held)
        del after, before, duration, share_held  # this is the peak of the analysis's memory
        own, awaited = np.isin(ops.rank, suspect.ranks), ops.rank.take(matching.last)
        if suspect.cause == Cause.LINK or suspect.absent:
            worst = int(np.argmax(np.asarray(suspect.fix.transfer) * (own | suspect.absent)))
        else:
            (rows,) = own.take(matching.last).nonzero()
            worst = int(matching.last[rows[np.minimum(spared[rows], matching.wait[rows]).argmax()] if len(rows) else 0])
        if suspect.absent and suspect.ranks:
            awaited = np.full(len(ops), suspect.ranks[0])
        per_rank = np.bincount(ops.rank, spared) / len(self._profile.steps)
        rows = np.flatnonzero((spared >= 1) & (awaited != ops.rank))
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
