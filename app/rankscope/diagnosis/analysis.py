"""Everything that is worked out from one profile, in the order in which it becomes available."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from rankscope.diagnosis.findings import DEFAULT_THRESHOLD, Verdict
from rankscope.diagnosis.votes import Votes, vote
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.runner import Runner

if TYPE_CHECKING:
    from rankscope.diagnosis.graph.replay import Replay
    from rankscope.diagnosis.graph.step_graph import Fix, StepGraph
    from rankscope.diagnosis.hangs.study import HangStudy
    from rankscope.diagnosis.matching.events import Matching
    from rankscope.strategy.detection.detect import Detection


@dataclass(frozen=True, eq=False)
class Analysis:
    """After `count_votes`, only `profile` and `votes` are filled in; after `analyze`, all that the data supports."""

    profile: ClusterProfile
    votes: Votes
    matching: Matching | None = None
    waiting: np.ndarray | None = None  # nanoseconds by [step, rank]
    strategy: Detection | None = None
    verdict: Verdict | None = None
    group_labels: list[str] = field(default_factory=list)  # a readable name for each of `profile.groups`
    hang: HangStudy | None = None  # only of a job that left dumps or logs, and no profile

    @property
    def warnings(self) -> list[str]:
        damage = [f"{gap.lack} {gap.remedy}" for gap in self.verdict.gaps if gap.is_damage] if self.verdict else []
        return [*self.profile.warnings, *(self.matching.warnings if self.matching else ()), *damage]

    def group_label(self, group: int) -> str:
        return self.group_labels[group] if self.group_labels else self.profile.groups[group].name

    @cached_property
    def graph(self) -> StepGraph | None:
        """None with only votes or step summaries. After a reopening from the cache it is built again: use a worker."""
        from rankscope.diagnosis.graph.step_graph import build_graph

        strategy = self.strategy.strategy if self.strategy else None
        return build_graph(self.profile, self.matching, strategy) if self.matching else None

    @cached_property
    def replay(self) -> Replay | None:
        from rankscope.diagnosis.graph.replay import Replay

        return Replay(self.profile.steps, self.graph) if self.graph else None

    def gains(self, fixes: Sequence[Fix], progress: Progress | None = None) -> list[float] | None:
        """The share of step time that each fix regains by itself; None without a graph."""
        return self.replay.gains(fixes, progress or Progress()) if self.replay else None


def count_votes(profile: ClusterProfile, progress: Progress | None = None, *, runner: Runner | None = None) -> Analysis:
    runner = runner or Runner()
    return Analysis(profile, runner.run(tr("Counting votes"), lambda: vote(profile), progress or Progress()))


def analyze(
    profile: ClusterProfile,
    progress: Progress | None = None,
    *,
    threshold: float = DEFAULT_THRESHOLD,
    runner: Runner | None = None,
) -> Analysis:
    """`threshold` is the share of step time from which a finding is reported."""
    from rankscope.diagnosis.graph.step_graph import build_graph, lanes_without_matching
    from rankscope.diagnosis.matching.events import match, waiting_by_step
    from rankscope.diagnosis.matching.pairing import by_name
    from rankscope.diagnosis.threads import more_threads
    from rankscope.diagnosis.verdict.judging import diagnose
    from rankscope.strategy.detection.detect import detect_strategy
    from rankscope.strategy.detection.naming import group_labels
    from rankscope.strategy.detection.traffic import survey

    progress, runner = progress or Progress(), runner or Runner()
    if profile.hang:
        from rankscope.diagnosis.hangs.judging import diagnose_hang

        verdict, study = runner.run(tr("Following the waits"), lambda: diagnose_hang(profile, progress), progress)
        return Analysis(profile, Votes(), verdict=verdict, hang=study)

    def find_layout() -> tuple[Detection | None, list[str]]:
        traffic = survey(profile)
        detection = detect_strategy(profile, traffic)
        return detection, group_labels(profile, detection.strategy if detection else None, traffic)

    def judge() -> tuple[StepGraph | None, Verdict]:
        strategy = detection.strategy if detection else None
        graph = build_graph(profile, matching, strategy, progress, lanes())
        return graph, diagnose(profile, matching, strategy, threshold=threshold, progress=progress, graph=graph)

    with more_threads(profile) as beside:
        lanes, named = beside(lanes_without_matching, profile, progress), by_name(profile.ops)
        matching = runner.run(tr("Matching operations"), partial(match, profile, named=named), progress)
        waiting, votes = beside(waiting_by_step, profile, matching), beside(partial(vote, profile, named=named))
        del named  # so that its memory is free once the votes are counted
        detection, labels = runner.run(tr("Finding the layout"), find_layout, progress)
        graph, verdict = runner.run(tr("Replaying the job"), judge, progress)
        counted = runner.run(tr("Counting votes"), votes, progress)
        analysis = Analysis(profile, counted, matching, waiting(), detection, verdict, labels)
    vars(analysis)["graph"] = graph  # no field, so that the cache does not store it
    return analysis
