"""Everything that is shown about one layout, worked out in one go so that a worker thread can do it."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from rankscope.diagnosis.views.layout.advice import Advice, layout_advice
from rankscope.diagnosis.views.layout.hosts import Hosts
from rankscope.diagnosis.views.layout.indicators import Measures, Values, cell_indicators, differences, measure
from rankscope.diagnosis.views.layout.lateness import LateCell, late_cells
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.contradictions import Contradiction, contradictions
from rankscope.strategy.detection.naming import group_kinds
from rankscope.strategy.detection.traffic import survey
from rankscope.strategy.grid import Grid

SEVERAL_HOSTS = -2


@dataclass(frozen=True)
class StudyRequest:
    """Without a profile, a layout that is only planned. Without a strategy, a profile whose layout is unknown."""

    strategy: Strategy | None
    profile: ClusterProfile | None = None
    step: int | None = None
    baseline: ClusterProfile | None = None
    baseline_step: int | None = None
    ranks_per_host: int = 8  # for a planned layout
    trusted: bool = True  # False if the ranks' operations do not pair up, so that their times cannot be compared


@dataclass(frozen=True, eq=False)
class Study:
    """The part that is the same in every dimension. While comparing, times are per step and there is no advice."""

    question: StudyRequest
    hosts: Hosts | None = None
    measures: Measures | None = None
    baseline: Measures | None = None
    advice: list[Advice] = field(default_factory=list)  # from the placement alone; the verdict judges the times
    contradictions: list[Contradiction] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)  # of the profile's groups

    def recorded_group(self, kind: str, ranks: list[int]) -> int | None:
        """The busiest of the profile's groups that has these members, preferring one of this kind."""
        if self.question.profile is None:
            return None
        uses, wanted = survey(self.question.profile).uses, set(ranks)
        loaded = wanted.intersection(self.question.profile.ranks)
        found = [at for at, use in enumerate(uses) if use.members and set(use.members) in (wanted, loaded)]
        return max(found, key=lambda at: (self.kinds[at].startswith(kind), uses[at].calls.sum()), default=None)


@dataclass(frozen=True, eq=False)
class View:
    """One dimension. The arrays are indexed by cell, or without a grid by rank."""

    study: Study
    grid: Grid | None
    values: Values
    changes: Values | None  # against the baseline
    host_of_cell: np.ndarray
    late: list[LateCell]


def study(question: StudyRequest, progress: Progress | None = None) -> Study:
    strategy, profile = question.strategy, question.profile
    if profile is None:
        assert strategy is not None
        hosts = Hosts.planned(strategy.world_size, question.ranks_per_host)
        return Study(question, hosts, advice=layout_advice(strategy, hosts))
    progress = progress or Progress()
    progress.report(tr("Measuring each rank's time"))
    measures, baseline, advice = measure(profile, strategy, question.step, progress), None, []
    recorded = Hosts.recorded(profile, strategy.world_size) if strategy else None
    if question.baseline is not None:
        measures = measures.per_step()
        baseline = measure(question.baseline, strategy, question.baseline_step, progress).per_step()
    elif strategy and recorded:
        advice = layout_advice(strategy, recorded, profile=profile)
    found = contradictions(profile, strategy) if strategy else []
    return Study(question, recorded, measures, baseline, advice, found, group_kinds(profile, strategy))


def view(study: Study, grid: Grid | None) -> View:
    sides = [each for each in (study.measures, study.baseline) if each is not None]
    size = max((int(each.ranks.max(initial=0)) + 1 for each in sides), default=0)
    values = [
        cell_indicators(each, grid) if grid else {key: each.spread_over(row, size) for key, row in each.values.items()}
        for each in sides
    ]
    host_of_cell, late = np.zeros(0, int), []
    if grid and study.hosts:
        highest = study.hosts.of_rank[grid.ranks].max(axis=1)
        host_of_cell = np.where(study.hosts.spanning(grid.ranks), SEVERAL_HOSTS, highest)
    if grid and len(sides) == 1 and study.question.trusted:
        late = late_cells(sides[0].per_step(), grid.strategy, grid.dimension)
    changes = differences(*values) if len(values) == 2 else None
    return View(study, grid, values[0] if values else {}, changes, host_of_cell, late)
