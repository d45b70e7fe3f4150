"""Everything that is shown about a profile's communication, worked out in one go so that a worker can do it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from rankscope.diagnosis.findings import Verdict
from rankscope.diagnosis.matching.events import Matching
from rankscope.diagnosis.views.communication import waiting as communication
from rankscope.diagnosis.views.communication.bandwidth import BusBandwidths, bus_bandwidths
from rankscope.diagnosis.views.communication.links import TOTAL, LinkMatrix, link_matrix, link_samples
from rankscope.diagnosis.views.communication.waiting import LateRank, Operators, RankTimes, Scope
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.strategy import Strategy
from rankscope.strategy.detection.naming import group_kinds, group_labels
from rankscope.strategy.detection.traffic import survey


@dataclass(frozen=True)
class Side:
    profile: ClusterProfile
    matching: Matching
    strategy: Strategy | None
    scope: Scope
    verdict: Verdict | None = None


@dataclass(frozen=True, eq=False)
class Baseline:
    """The same group and kind of operation in the other profile."""

    links: LinkMatrix
    steps: int
    changes: RankTimes  # per step


@dataclass(frozen=True, eq=False)
class CommunicationStudy:
    side: Side
    labels: list[str]
    groups: list[int]  # those that carry anything, in the order in which to offer them
    kinds: list[int]  # of the operations in the chosen group
    samples: list[str]
    links: LinkMatrix
    times: RankTimes
    bandwidths: dict[str, np.ndarray]
    operators: Operators
    suspects: list[LateRank] | None
    baseline: Baseline | None  # None too if the baseline has no such group
    bus_bandwidths: BusBandwidths | None = None


def study_communication(
    side: Side, sample: str = TOTAL, baseline: Side | None = None, progress: Progress | None = None
) -> CommunicationStudy:
    progress = progress or Progress()
    progress.report(tr("Adding up the communication"))
    profile, matching, scope = side.profile, side.matching, side.scope
    traffic = survey(profile)
    uses, kinds = traffic.uses, group_kinds(profile, side.strategy, traffic)
    linked = set(np.unique(profile.links.group).tolist())
    groups = [at for at, use in enumerate(uses) if use.calls.any() or at in linked]
    groups.sort(key=lambda at: (not kinds[at], kinds[at], uses[at].members))
    calls = [use.calls for at, use in enumerate(uses) if scope.group in (None, at)]
    rows = scope.rows(profile)
    times = communication.rank_times(profile, matching, rows)
    operators = communication.operators(matching, rows)
    progress.check()
    return CommunicationStudy(
        side,
        group_labels(profile, side.strategy, traffic),
        groups,
        np.flatnonzero(np.sum(calls, axis=0)).tolist(),
        link_samples(profile),
        link_matrix(profile, kinds, scope, sample),
        times,
        communication.rank_bandwidths(profile, scope, times.ranks),
        operators,
        communication.suspects(profile, matching, scope),
        _baseline(side, kinds, baseline, sample) if baseline else None,
        bus_bandwidths(profile, matching, rows, kinds),
    )


def _baseline(side: Side, kinds: list[str], other: Side, sample: str) -> Baseline | None:
    other_kinds = group_kinds(other.profile, other.strategy or side.strategy)
    scope = replace(side.scope, step=other.scope.step)
    if scope.group is not None:
        # Group ids change from launch to launch, so groups are matched by their members and kind.
        wanted, kind = survey(side.profile).uses[scope.group], kinds[scope.group]
        uses = survey(other.profile).uses
        twins = [at for at, use in enumerate(uses) if use.members == wanted.members and use.calls.any()]
        if not twins:
            return None
        twin = min(twins, key=lambda at: (other_kinds[at] != kind, np.abs(uses[at].calls - wanted.calls).sum()))
        scope = replace(scope, group=twin)
    now, before = (
        communication.rank_times(
            each.profile, each.matching, communication.in_steps(each.profile, at.rows(each.profile))
        )
        for each, at in ((side, side.scope), (other, scope))
    )
    steps = scope.step_count(other.profile)
    changes = communication.rank_time_changes(now, side.scope.step_count(side.profile), before, steps)
    return Baseline(link_matrix(other.profile, other_kinds, scope, sample), steps, changes)
