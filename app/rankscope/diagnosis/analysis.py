"""Everything that is worked out from one profile, in the order in which it becomes available."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rankscope.diagnosis.findings import DEFAULT_THRESHOLD, Verdict
from rankscope.diagnosis.matching import Matching, match
from rankscope.diagnosis.votes import Votes, vote
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.scheduling.app_work import run_task

if TYPE_CHECKING:
    from rankscope.strategy.detection import Detection


@dataclass(frozen=True, eq=False)
class Analysis:
    """After `count_votes`, only `profile` and `votes` are filled in; after `analyze`, all that the data supports."""

    profile: ClusterProfile
    votes: Votes
    matching: Matching | None = None
    strategy: Detection | None = None
    verdict: Verdict | None = None
    group_labels: list[str] = field(default_factory=list)  # a readable name for each of `profile.groups`

    @property
    def warnings(self) -> list[str]:
        return [*self.profile.warnings, *(self.matching.warnings if self.matching else ())]

    def group_label(self, group: int) -> str:
        return self.group_labels[group] if self.group_labels else self.profile.groups[group].name


def count_votes(profile: ClusterProfile, progress: Progress | None = None) -> Analysis:
    return Analysis(profile, run_task(tr("Counting votes"), lambda: vote(profile), progress or Progress()))


def analyze(
    profile: ClusterProfile, progress: Progress | None = None, *, threshold: float = DEFAULT_THRESHOLD
) -> Analysis:
    """`threshold` is the share of step time from which a finding is reported."""
    progress = progress or Progress()
    analysis = count_votes(profile, progress)
    matching = run_task(tr("Matching operations"), lambda: match(profile), progress)
    return replace(analysis, matching=matching)
