"""The figures of two runs side by side: by budget part, operator, collective and memory."""

from dataclasses import dataclass
from math import isfinite, nan
from typing import Any

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import BudgetPart
from rankscope.diagnosis.verdict.wording import part_title
from rankscope.diagnosis.views.communication.waiting import Scope, in_steps
from rankscope.diagnosis.views.memory.peaks import peaks_by_rank
from rankscope.diagnosis.views.operators.calls import GroupBy, ranks_with_kernels, readable_name
from rankscope.diagnosis.views.operators.differences import against_baseline
from rankscope.formatting import duration_text, memory_text, percent_text
from rankscope.i18n import mark, tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.strategy import Strategy
from rankscope.strategy.detection.naming import group_kinds, op_kind_text

MAX_RANKS_READ_AGAIN = 64  # for operator types; larger jobs are compared by kernel name, which needs no file
LISTED_RANKS = 8
_OF_A_COLLECTIVE = {
    "transfer": mark("{operation}: transfer"),
    "waiting": mark("{operation}: waiting"),
    "calls": mark("{operation}: calls"),
}


@dataclass(frozen=True)
class Change:
    """NaN on a side that has no such figure."""

    key: str
    title: str
    before: float
    after: float
    unit: str = "us"  # or GB/s, bytes or count

    @property
    def difference(self) -> float:
        return self.after - self.before

    @property
    def fraction(self) -> float:
        return self.difference / self.before if self.before else nan

    def texts(self) -> tuple[str, str, str, str]:
        """Before, after, the signed difference and the signed share, as people read them."""
        difference = round(self.difference, 3)
        sign = "−" if difference < 0 else "+" if difference > 0 else ""
        share = sign + percent_text(abs(self.fraction)) if isfinite(self.fraction) else "–"
        return self._text(self.before), self._text(self.after), sign + self._text(abs(difference)), share

    def _text(self, value: float) -> str:
        if not isfinite(value):
            return "–"
        if self.unit == "bytes":
            return memory_text(round(value))
        texts = {"us": duration_text(1000 * value), "count": f"{round(value, 2):g}"}
        return texts.get(self.unit, f"{value:,.2f} {self.unit}")

    def to_dict(self) -> dict[str, Any]:
        figures = {"baseline": self.before, "current": self.after, "change": self.difference, "fraction": self.fraction}
        return {"unit": self.unit} | {key: json_number(value) for key, value in figures.items()}


def json_number(value: float) -> float | None:
    return round(float(value), 6) if isfinite(value) else None


def _largest_first(changes: list[Change]) -> list[Change]:
    return sorted(changes, key=lambda each: -abs(each.difference))


def budget_changes(baseline: Analysis, current: Analysis, step_time: Change) -> list[Change]:
    """They add up to the step's change. Empty unless both runs have a budget."""
    before, after = (side.verdict.budget if side.verdict else {} for side in (baseline, current))
    if not (before and after and isfinite(step_time.difference)):
        return []
    changes = [
        Change(
            part.value, part_title(part), before.get(part, 0) * step_time.before, after.get(part, 0) * step_time.after
        )
        for part in BudgetPart
    ]
    return _largest_first([each for each in changes if each.before or each.after])


def operator_changes(baseline: ClusterProfile, current: ClusterProfile, progress: Progress) -> list[Change]:
    """Of each run's average rank. Empty unless both have kernels."""
    counts = [len(ranks_with_kernels(side)) for side in (baseline, current)]
    if not all(counts):
        return []
    detailed = max(counts) <= MAX_RANKS_READ_AGAIN
    found = against_baseline(current, baseline, (), (None, None), GroupBy.TYPE, progress, detailed=detailed)
    if found is None:
        return []
    rows = zip(found.keys, *(found.time / 1000).tolist(), strict=True)
    return _largest_first([Change(key.name, readable_name(key.name), before, after) for key, after, before in rows])


def collective_changes(sides: tuple[Analysis, Analysis], layouts: tuple[Strategy | None, ...]) -> list[Change]:
    """By kind of operation and of group, whether or not kernels hide it. Calls are listed last, where they differ."""
    if not all(side.matching and len(side.profile.ops) for side in sides):
        return []
    roles = [group_kinds(side.profile, layout) for side, layout in zip(sides, layouts, strict=True)]
    if not all(map(any, roles)):  # one run's groups are of unknown kinds, and would match none of the other's
        roles = [[""] * len(each) for each in roles]
    before, after = (_collectives(side, kinds) for side, kinds in zip(sides, roles, strict=True))
    changes: dict[str, list[Change]] = {"us": [], "count": []}
    for key in before | after:
        (name, figure), old, new = key, before.get(key, 0), after.get(key, 0)
        unit = "count" if figure == "calls" else "us"
        if old != new or (old and unit == "us"):
            title = tr(_OF_A_COLLECTIVE[figure]).format(operation=name)
            changes[unit].append(Change(f"{name}:{figure}", title, old, new, unit))
    return _largest_first(changes["us"]) + changes["count"]


def _collectives(analysis: Analysis, roles: list[str]) -> dict[tuple[str, str], float]:
    """Per rank and step."""
    profile, matching = analysis.profile, analysis.matching
    assert matching is not None
    rows = in_steps(profile, Scope().rows(profile))
    role_names, role_of_group = np.unique([*roles, ""], return_inverse=True)
    sort = np.maximum(profile.ops.kind[rows], 0).astype(np.int64) * len(role_names)
    sort += role_of_group[profile.ops.group[rows]]
    share = max(1, int(np.count_nonzero(np.bincount(profile.ops.rank[rows])))) * Scope().step_count(profile)
    sums = {
        "transfer": np.bincount(sort, matching.transfer[rows]) / 1000,
        "waiting": np.bincount(sort, matching.wait[rows]) / 1000,
        "calls": np.bincount(sort),
    }
    figures: dict[tuple[str, str], float] = {}
    for at in np.flatnonzero(sums["calls"]).tolist():
        kind, role = divmod(at, len(role_names))
        name = op_kind_text(kind) + (f" ({role_names[role]})" if role_names[role] else "")
        figures |= {(name, figure): float(values[at] / share) for figure, values in sums.items()}
    return figures


def memory_changes(baseline: ClusterProfile, current: ClusterProfile) -> list[Change]:
    """Each run's highest peaks, then the ranks whose own peak moved most. Empty if neither recorded memory."""
    sides = peaks_by_rank(baseline), peaks_by_rank(current)
    changes = []
    for key, title in (("allocated", tr("Peak allocated")), ("reserved", tr("Peak reserved"))):
        before, after = (float(getattr(side, key).max(initial=0)) or nan for side in sides)
        if isfinite(before) or isfinite(after):
            changes.append(Change(f"peak_{key}", title, before, after, "bytes"))
    ranks, *places = np.intersect1d(sides[0].rank, sides[1].rank, return_indices=True)
    old, new = (side.allocated[at].tolist() for side, at in zip(sides, places, strict=True))
    by_rank = [
        Change(f"peak_allocated:{rank}", tr("Peak allocated on rank {rank}").format(rank=rank), before, after, "bytes")
        for rank, before, after in zip(ranks.tolist(), old, new, strict=True)
        if before != after and min(before, after) >= 0
    ]
    return changes + _largest_first(by_rank)[: LISTED_RANKS * (len(ranks) > 1)]
