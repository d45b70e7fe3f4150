"""What changed between two profiles of a job: did the fix work?"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import nan
from typing import Any

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.changes import (
    Change,
    budget_changes,
    collective_changes,
    json_number,
    memory_changes,
    operator_changes,
)
from rankscope.diagnosis.findings import Finding, Outcome
from rankscope.diagnosis.verdict.remedies import Remedy, part_of
from rankscope.diagnosis.views.communication.links import link_matrix
from rankscope.diagnosis.views.communication.waiting import Scope, in_steps, rank_times
from rankscope.diagnosis.views.layout.indicators import GROUP_TIME, Measures, measure, title
from rankscope.formatting import duration_text, percent_text, ranks_text
from rankscope.i18n import mark, tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.strategy import Strategy
from rankscope.strategy.detection.naming import group_kinds

FORMAT_VERSION = 1
SMALLEST_CHANGE = 0.01  # of the step time
SMALLEST_CHANGE_OF_ONE_STEP = 0.03
SMALLEST_MOVE = 0.005  # of the baseline's step; a part of the budget that moved less is not named
FIXED_FROM = 0.25  # of an opportunity's gain, which its part of the budget must have lost
LISTED_OPERATORS = 100
RANK_INDICATORS = ("computing", "not_overlapped", "free")
STATUS_TITLES = {
    "fixed": mark("Fixed"),
    "remains": mark("Remains"),
    "new": mark("New"),
    "unchecked": mark("Cannot tell"),
}
_INDICATORS = ("computing", "communication", "not_overlapped", "overlapped", "free", "preparing", "pipeline_wait")
_HEADLINES = {
    "faster": mark("Faster: a step takes {after}, {share} less than the baseline's {before}"),
    "slower": mark("Slower: a step takes {after}, {share} more than the baseline's {before}"),
    "unchanged": mark("No clear change: a step takes {after}, against the baseline's {before}"),
    "unknown": mark("The step times cannot be compared, because a profile has none"),
}


@dataclass(frozen=True)
class FindingChange:
    """A finding, or an opportunity, in the two runs."""

    status: str  # a key of STATUS_TITLES
    before: Remedy | None
    after: Remedy | None

    @property
    def finding(self) -> Remedy:
        latest = self.after or self.before
        assert latest is not None
        return latest

    def costs(self) -> tuple[str, str]:
        """The share of step time that it costs in the baseline and now."""
        return _cost(self.before), _cost(self.after)

    def to_dict(self) -> dict[str, Any]:
        ranks = {"ranks": list(self.finding.ranks)} if isinstance(self.finding, Finding) else {}
        return {
            "status": self.status,
            **ranks,
            "cause": str(self.finding.cause),
            "baseline_fraction": self.before and self.before.recoverable_fraction,
            "current_fraction": self.after and self.after.recoverable_fraction,
        }


@dataclass(frozen=True, eq=False)
class Comparison:
    """Times are means per rank and step, so captures of different lengths compare fairly."""

    outcome: str  # faster, slower, unchanged or unknown
    step_time: Change
    findings: list[FindingChange]
    indicators: list[Change]
    communication: list[Change]
    ranks: np.ndarray  # those in both profiles
    by_rank: dict[str, np.ndarray]  # indicator to its change in µs, in the order of `ranks`
    caveats: list[str]
    opportunities: list[FindingChange] = field(default_factory=list)
    # In these four, the largest change comes first.
    budget: list[Change] = field(default_factory=list)
    operators: list[Change] = field(default_factory=list)
    collectives: list[Change] = field(default_factory=list)
    memory: list[Change] = field(default_factory=list)
    replay_errors: tuple[float | None, ...] = (None, None)

    @property
    def remedies(self) -> list[FindingChange]:
        return self.findings + self.opportunities

    @property
    def movement(self) -> str:
        """Where the time moved; empty if no part of the budget did."""
        moved = [each for each in self.budget if abs(each.difference) >= SMALLEST_MOVE * self.step_time.before]
        parts = ", ".join(f"{each.title} {each.texts()[2]}" for each in moved[:3])
        return tr("Where the time moved, per step: {parts}.").format(parts=parts) if moved else ""

    @property
    def checks(self) -> str:
        if all(each is None for each in self.replay_errors):
            return ""
        before, after = ("–" if each is None else percent_text(each) for each in self.replay_errors)
        text = tr("The replay is {before} off the measured step time in the baseline, and {after} now.")
        return text.format(before=before, after=after)

    @property
    def headline(self) -> str:
        time = self.step_time
        if self.outcome == "unknown":
            return tr(_HEADLINES["unknown"])
        before, after = duration_text(1000 * time.before), duration_text(1000 * time.after)
        return tr(_HEADLINES[self.outcome]).format(before=before, after=after, share=percent_text(abs(time.fraction)))

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "outcome": self.outcome,
            "headline": self.headline,
            "step_time": self.step_time.to_dict(),
            "movement": self.movement,
            "findings": [each.to_dict() for each in self.findings],
            "opportunities": [each.to_dict() for each in self.opportunities],
            "replay_error": dict(zip(("baseline", "current"), self.replay_errors, strict=True)),
            "budget": {each.key: each.to_dict() for each in self.budget},
            "operators": {each.key: each.to_dict() for each in self.operators[:LISTED_OPERATORS]},
            "collectives": {each.key: each.to_dict() for each in self.collectives},
            "memory": {each.key: each.to_dict() for each in self.memory},
            "indicators": {each.key: each.to_dict() for each in self.indicators},
            "communication": {each.key: each.to_dict() for each in self.communication},
            "rank_changes": [
                {"rank": int(rank)} | {f"{key}_us": json_number(values[at]) for key, values in self.by_rank.items()}
                for at, rank in enumerate(self.ranks)
            ],
            "caveats": self.caveats,
        }


def compare(
    baseline: Analysis,
    current: Analysis,
    progress: Progress | None = None,
    *,
    strategies: tuple[Strategy | None, Strategy | None] = (None, None),
) -> Comparison:
    """`strategies` are those that the user entered for the baseline and the current profile."""
    progress = progress or Progress()
    progress.report(tr("Comparing with the baseline"))
    sides = baseline, current
    own = [
        entered or (side.strategy.strategy if side.strategy else None)
        for side, entered in zip(sides, strategies, strict=True)
    ]
    layouts = own[0] or own[1], own[1] or own[0]
    before, after = (
        measure(side.profile, layout, None, progress).per_step() for side, layout in zip(sides, layouts, strict=True)
    )
    steps = _step_times_us(baseline, current)
    means = [float(each.mean()) if len(each) else nan for each in steps]
    step_time = Change("step_time", tr("Step time"), means[0], means[1])
    ranks, *places = np.intersect1d(before.ranks, after.ranks, return_indices=True)
    shared = [key for key in RANK_INDICATORS if key in before.values and key in after.values]
    by_rank = {key: after.values[key][places[1]] - before.values[key][places[0]] for key in shared}
    kinds = sorted(key for key in before.values | after.values if key.startswith(GROUP_TIME))
    old, new = (_communication(side, layout) for side, layout in zip(sides, layouts, strict=True))
    communication = _changes(before, after, kinds) + [
        Change(key, name, old[key][2] if key in old else nan, new[key][2] if key in new else nan, unit)
        for key, (name, unit, _) in (old | new).items()
    ]
    budget = budget_changes(baseline, current, step_time)
    return Comparison(
        _outcome(*steps),
        step_time,
        _finding_changes(baseline, current),
        _changes(before, after, list(_INDICATORS)),
        communication,
        ranks,
        by_rank,
        _caveats(baseline.profile, current.profile, own, steps) + _undecided(baseline, current),
        _opportunity_changes(baseline, current, budget, step_time),
        budget,
        operator_changes(baseline.profile, current.profile, progress),
        collective_changes(sides, layouts),
        memory_changes(baseline.profile, current.profile),
        tuple(side.verdict.replay_error if side.verdict else None for side in sides),
    )


def _cost(remedy: Remedy | None) -> str:
    if remedy is None:
        return "–"
    if remedy.recoverable_fraction is None:
        return "?"
    return "≈ " * remedy.estimated + percent_text(remedy.recoverable_fraction)


def _changes(before: Measures, after: Measures, keys: list[str]) -> list[Change]:
    changes = [Change(key, title(key), before.mean(key), after.mean(key)) for key in keys]
    return [each for each in changes if each.before > 0 or each.after > 0]


def _step_times_us(*sides: Analysis) -> list[np.ndarray]:
    """The verdicts' step times if both have them; otherwise the same plain measure on both sides."""
    judged = [side.verdict.step_ns[side.verdict.step_ns > 0] / 1000 for side in sides if side.verdict]
    if len(judged) == len(sides) and all(map(len, judged)):
        return judged
    medians = []
    for side in sides:
        times = side.profile.step_times
        total = (times.span + np.maximum(times.preparing, 0)) / 1000
        each = np.array([np.median(total[times.step == step]) for step in np.unique(times.step) if step >= 0])
        medians.append(each[each > 0])
    return medians


def _outcome(before: np.ndarray, after: np.ndarray) -> str:
    if not len(before) or not len(after):
        return "unknown"
    change = after.mean() - before.mean()
    # The steadier side gives the noise: uneven steps on the other are the very fault that is being judged.
    spreads = [each.std(ddof=1) for each in (before, after) if len(each) > 1]
    noise = 3 * min(spreads, default=0) * np.sqrt(1 / len(before) + 1 / len(after))
    if abs(change) <= max(noise, before.mean() * (SMALLEST_CHANGE if spreads else SMALLEST_CHANGE_OF_ONE_STEP)):
        return "unchanged"
    return "faster" if change < 0 else "slower"


def _finding_changes(baseline: Analysis, current: Analysis) -> list[FindingChange]:
    earlier = list(baseline.verdict.findings) if baseline.verdict else []
    later = list(current.verdict.findings) if current.verdict else []
    changes = []
    for same in (_same_cause_and_place, lambda old, new: old.ranks == new.ranks):
        for old in list(earlier):
            if new := next((each for each in later if same(old, each)), None):
                changes.append(FindingChange("remains", old, new))
                earlier.remove(old)
                later.remove(new)
    gone = [FindingChange("fixed" if _could_see(current, old) else "unchecked", old, None) for old in earlier]
    come = [FindingChange("new" if _could_see(baseline, new) else "unchecked", None, new) for new in later]
    return gone + changes + come


def _opportunity_changes(
    baseline: Analysis, current: Analysis, budget: list[Change], step_time: Change
) -> list[FindingChange]:
    """One that is no longer listed is fixed only if its part of the budget shrank: a finding may have claimed it."""
    earlier, later = (list(side.verdict.opportunities) if side.verdict else [] for side in (baseline, current))
    saved, changes = {each.key: -each.difference for each in budget}, []
    for old in earlier:
        if new := next((each for each in later if each.cause == old.cause), None):
            later.remove(new)
        shrank = saved.get(part_of(old), 0) >= FIXED_FROM * old.recoverable_fraction * step_time.before
        changes.append(FindingChange("remains" if new else "fixed" if shrank else "unchecked", old, new))
    return changes + [FindingChange("new" if budget else "unchecked", None, new) for new in later]


def _same_cause_and_place(old: Finding, new: Finding) -> bool:
    return old.cause == new.cause and (old.cause == "workload" or not set(old.ranks).isdisjoint(new.ranks))


def _could_see(analysis: Analysis, finding: Finding) -> bool:
    """A finding's absence means something only if this profile was conclusive and has the ranks."""
    return _conclusive(analysis) and set(finding.ranks) <= set(analysis.profile.ranks)


def _conclusive(analysis: Analysis) -> bool:
    return analysis.verdict is not None and analysis.verdict.outcome != Outcome.INCONCLUSIVE


def _undecided(baseline: Analysis, current: Analysis) -> list[str]:
    notes = (
        (baseline, tr("The baseline's diagnosis is inconclusive, so it may have faults that are not listed.")),
        (current, tr("The newer profile's diagnosis is inconclusive, so it may have faults that are not listed.")),
    )
    return [note for side, note in notes if not _conclusive(side)]


def _communication(analysis: Analysis, strategy: Strategy | None) -> dict[str, tuple[str, str, float]]:
    """Key to title, unit and value."""
    profile, figures = analysis.profile, {}
    if analysis.matching is not None and len(rows := in_steps(profile, Scope().rows(profile))):
        times, per_step = rank_times(profile, analysis.matching, rows), 1000 * Scope().step_count(profile)
        figures["waiting"] = tr("Waiting for other ranks"), "us", float(times.waiting.mean() / per_step)
        figures["transfer"] = tr("Transfer"), "us", float(times.transfer.mean() / per_step)
    links = link_matrix(profile, group_kinds(profile, strategy), Scope())
    between = (links.source != links.target) & (links.transit > 0)
    for transport in np.unique(links.transport[between]):
        rows = between & (links.transport == transport)
        bandwidth = float(links.size_bytes[rows].sum() / links.transit[rows].sum())
        figures[f"bandwidth:{transport}"] = tr("{transport} bandwidth").format(transport=transport), "GB/s", bandwidth
    if between.any():
        figures["slow_links"] = tr("Slow links"), "count", float(links.slow.sum())
    return figures


def _caveats(
    baseline: ClusterProfile, current: ClusterProfile, layouts: list[Strategy | None], steps: list[np.ndarray]
) -> list[str]:
    caveats = []
    if baseline.simulated or current.simulated:
        caveats.append(tr("This comparison uses simulated data."))
    if baseline.ranks != current.ranks:
        message = tr("The profiles have different ranks: {before} in the baseline, {after} now.")
        caveats.append(message.format(before=ranks_text(baseline.ranks, 6), after=ranks_text(current.ranks, 6)))
    if None not in layouts and str(layouts[0]) != str(layouts[1]):
        message = tr("The layout is {before} in the baseline and {after} now, so a step may not hold the same work.")
        caveats.append(message.format(before=layouts[0], after=layouts[1]))
    if bool(len(baseline.kernels)) != bool(len(current.kernels)):
        caveats.append(tr("Only one profile has kernels, so the two budgets are not measured alike."))
    if min(map(len, steps)) == 1:
        caveats.append(tr("A profile has only one step, so a small change may be chance."))
    return caveats
