"""Everything that is worked out from one profile, in the order in which it becomes available."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from rankscope.diagnosis.findings import DEFAULT_THRESHOLD, Verdict
from rankscope.diagnosis.matching.events import Matching, match, waiting_by_step
from rankscope.diagnosis.votes import Votes, vote
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.runner import Runner

if TYPE_CHECKING:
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

    @property
    def warnings(self) -> list[str]:
        return [*self.profile.warnings, *(self.matching.warnings if self.matching else ())]

    def group_label(self, group: int) -> str:
        return self.group_labels[group] if self.group_labels else self.profile.groups[group].name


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
    from rankscope.diagnosis.verdict.judging import diagnose
    from rankscope.strategy.detection.detect import detect_strategy
    from rankscope.strategy.detection.naming import group_labels
    from rankscope.strategy.detection.traffic import survey

    progress, runner = progress or Progress(), runner or Runner()
    analysis = count_votes(profile, progress, runner=runner)
    matching = runner.run(tr("Matching operations"), lambda: match(profile), progress)

    def find_layout() -> tuple[Detection | None, list[str]]:
        traffic = survey(profile)
        detection = detect_strategy(profile, traffic)
        return detection, group_labels(profile, detection.strategy if detection else None, traffic)

    detection, labels = runner.run(tr("Finding the layout"), find_layout, progress)
    strategy = detection.strategy if detection else None
    verdict = runner.run(
        tr("Replaying the job"),
        lambda: diagnose(profile, matching, strategy, threshold=threshold, progress=progress),
        progress,
    )
    waiting = waiting_by_step(profile, matching)
    return Analysis(profile, analysis.votes, matching, waiting, detection, verdict, labels)
