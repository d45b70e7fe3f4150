"""Where each rank's or cell's time went, in microseconds and per cent. NaN stands for no data, never 0."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.views.layout.batches import end_to_end
from rankscope.i18n import mark, tr
from rankscope.profiles.intervals import covered_before
from rankscope.profiles.model import NO_STEP, ClusterProfile, is_point_to_point
from rankscope.progress import Progress
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.naming import group_kinds
from rankscope.strategy.grid import Dimension, Grid

Values = dict[str, np.ndarray]
GROUP_TIME = "group_time:"  # followed by the kind
_TITLES = {
    "computing": mark("Computing"),
    "communication": mark("Communication"),
    "computing_not_overlapped": mark("Computing (not overlapped)"),
    "overlapped": mark("Overlapped"),
    "not_overlapped": mark("Communication (not overlapped)"),
    "free": mark("Free"),
    "preparing": mark("Preparing"),
    "not_overlapped_without_receive": mark("Communication (not overlapped, without receives)"),
    "stage": mark("Stage"),
    "bubble": mark("Bubble (receives)"),
    "pipeline_wait": mark("Pipeline wait"),
    "total": mark("Total"),
    "computing_ratio": mark("Computing ratio"),
    "communication_ratio": mark("Communication ratio"),
}
_STATISTICS = {
    "max": mark("{indicator}, max"),
    "min": mark("{indicator}, min"),
    "range": mark("{indicator}, range"),
    "sum_of_max": mark("{indicator}, sum of stage maxima"),
}


def title(key: str) -> str:
    if key.startswith(GROUP_TIME):
        return tr("{kind} communication").format(kind=key.removeprefix(GROUP_TIME).upper())
    statistic, _, name = key.rpartition(":")
    return tr(_STATISTICS[statistic]).format(indicator=tr(_TITLES[name])) if statistic else tr(_TITLES[name])


def is_ratio(key: str) -> bool:
    return key.endswith("_ratio")


def rounded(values: np.ndarray) -> np.ndarray:
    """To three decimals, halves away from zero."""
    return np.sign(values) * np.floor(np.round(np.abs(values) * 1000, 6) + 0.5) / 1000


@dataclass(frozen=True, eq=False)
class Measures:
    """Arrays in the order of `ranks`."""

    ranks: np.ndarray
    values: Values  # the indicators, and the time in each kind of group
    exposed: Values  # kind of group to its time while nothing computed
    steps: int  # how many were added up

    def per_step(self) -> Measures:
        values = {key: each if is_ratio(key) else rounded(each / self.steps) for key, each in self.values.items()}
        return Measures(self.ranks, values, {kind: each / self.steps for kind, each in self.exposed.items()}, 1)

    def mean(self, key: str) -> float:
        values = self.values.get(key, np.zeros(0))
        return float(values[known].mean()) if (known := np.isfinite(values)).any() else float("nan")

    def spread_over(self, values: np.ndarray, world_size: int) -> np.ndarray:
        """The values indexed by rank."""
        spread, inside = np.full(world_size, np.nan), self.ranks < world_size
        spread[self.ranks[inside]] = values[inside]
        return spread


def measure(
    profile: ClusterProfile, strategy: Strategy | None, step: int | None = None, progress: Progress | None = None
) -> Measures:
    """One step, or with None the sum of all steps."""
    ranks = np.array(profile.ranks, int)
    times = profile.step_times.take(_in_step(profile.step_times.step, step))
    places = np.searchsorted(ranks, times.rank)
    known = np.bincount(places, minlength=len(ranks)) > 0

    def total(column: np.ndarray) -> np.ndarray:
        return np.where(known, np.bincount(places, np.maximum(column, 0), len(ranks)) / 1000, np.nan)

    columns = {
        "computing": times.computing,
        "communication": times.communication,
        "computing_not_overlapped": times.computing - times.overlapped,
        "overlapped": times.overlapped,
        "not_overlapped": times.not_overlapped,
        "free": times.free,
        "preparing": times.preparing,
        "not_overlapped_without_receive": times.not_overlapped - np.maximum(times.bubble, 0),
        "stage": times.span - np.maximum(times.bubble, 0),
        "bubble": times.bubble,
        "total": times.span + np.maximum(times.preparing, 0),
    }
    values = {key: total(column) for key, column in columns.items()} if known.any() else {}
    for key in ("computing", "communication") if values else ():
        values[f"{key}_ratio"] = 100 * values[key] / np.where(values["total"] == 0, np.inf, values["total"])
    elapsed, exposed = _group_times(profile, strategy, step, values, progress or Progress())
    if "pp" in exposed and values:
        values["pipeline_wait"] = exposed["pp"]
    values |= {GROUP_TIME + kind: each for kind, each in elapsed.items()}
    steps = 1 if step is not None else max(1, len(np.unique(times.step)) or len(profile.steps))
    return Measures(ranks, {key: rounded(each) for key, each in values.items()}, exposed, steps)


def cell_indicators(measures: Measures, grid: Grid) -> Values:
    """Arrays indexed by cell. Which indicators there are depends on the dimension."""
    size = grid.strategy.world_size
    by_rank = {key: measures.spread_over(each, size) for key, each in measures.values.items()}
    if grid.dimension is Dimension.TP:
        return by_rank
    values = _stage_sums(measures, grid) if grid.dimension is Dimension.DP else _extremes(by_rank, grid)
    dropped = () if grid.strategy.algorithm.trains else (GROUP_TIME + "exp", GROUP_TIME + "moe_tp")
    for key, each in by_rank.items():
        if (key.startswith(GROUP_TIME) or key == "pipeline_wait") and key not in dropped:
            values[key] = cell_means(each, grid)
    return {key: rounded(each) for key, each in values.items()}


def cell_means(by_rank: np.ndarray, grid: Grid) -> np.ndarray:
    members = by_rank[grid.ranks]
    counts = np.isfinite(members).sum(axis=1)
    return np.nansum(members, axis=1) / np.where(counts, counts, np.nan)


def differences(current: Values, baseline: Values) -> Values:
    """Current minus baseline. A side that lacks a value counts as 0; with neither, there is no data."""
    result = {}
    for key in {**current, **baseline}:
        now, before = current.get(key, np.array(np.nan)), baseline.get(key, np.array(np.nan))
        change = np.nan_to_num(now) - np.nan_to_num(before)
        result[key] = rounded(np.where(np.isnan(now) & np.isnan(before), np.nan, change))
    return result


def _in_step(steps: np.ndarray, step: int | None) -> np.ndarray:
    return steps != NO_STEP if step is None else steps == step


def _extremes(by_rank: Values, grid: Grid) -> Values:
    if "computing" not in by_rank:
        return {}
    values: Values = {}
    has_data = np.fmax.reduce(by_rank["computing"][grid.ranks], axis=1) > 0
    for key in ("computing", "communication", "not_overlapped", "free", "total"):
        members = np.where(has_data[:, None], by_rank[key][grid.ranks], np.nan)
        highest, lowest = np.fmax.reduce(members, axis=1), np.fmin.reduce(members, axis=1)
        values |= {f"max:{key}": highest, f"min:{key}": lowest}
        if key != "not_overlapped":
            values[f"range:{key}"] = highest - lowest
    return values


def _stage_sums(measures: Measures, grid: Grid) -> Values:
    stages = Grid(grid.strategy, Dimension.PP)
    values = {}
    for key, each in cell_indicators(measures, stages).items():
        if key.startswith("max:") and key != "max:total":
            rows = each[stages.cell_at]
            values[f"sum_of_{key}"] = np.where(np.isnan(rows).all(axis=0), np.nan, np.nansum(rows, axis=0))
    return values


def _without_repeats(start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Spans in order of start, each cut to the part that no earlier one covers."""
    reach = np.maximum.accumulate(end)
    return np.maximum(start, np.concatenate([start[:1], reach[:-1]])), reach


def _group_times(
    profile: ClusterProfile, strategy: Strategy | None, step: int | None, values: Values, progress: Progress
) -> tuple[Values, Values]:
    """Per kind of group and rank: the time in its operations, and the part of that with no kernel running."""
    kinds = group_kinds(profile, strategy)
    names = sorted({*kinds, "pp"} - {""})
    # The last entry serves operations whose group is unknown.
    code_of_group = np.array([names.index(kind) if kind else -1 for kind in kinds] + [-1])
    # Sends on a group of no particular kind are still pipeline traffic.
    unspecific = np.array([kind in ("", "world") for kind in kinds] + [True])
    pipelined = strategy is None or strategy.pp > 1
    elapsed, exposed = np.full((2, len(names), len(profile.ranks)), np.nan)
    ranks = np.array(profile.ranks)
    for batch, ops, kernels in end_to_end(profile):
        progress.check()
        codes = code_of_group[ops.group]
        if pipelined:
            codes[unspecific[ops.group] & is_point_to_point(ops.kind)] = names.index("pp")
        codes[~_in_step(ops.step, step)] = -1
        start, end = ops.start.copy(), ops.end.copy()
        for code in range(len(names)):
            rows = np.flatnonzero(codes == code)
            start[rows], end[rows] = _without_repeats(start[rows], end[rows])
        before, after = np.split(covered_before(kernels.start, kernels.end, np.concatenate([start, end])), 2)
        shape = len(names) + 1, len(ranks[batch])
        cells = (codes + 1) * shape[1] + np.searchsorted(ranks[batch], ops.rank)
        calls, whole, bare = (
            np.bincount(cells, times, shape[0] * shape[1]).reshape(shape)[1:]
            for times in (None, ops.duration, end - start - (after - before))
        )
        elapsed[:, batch], exposed[:, batch] = (np.where(calls, each / 1000, np.nan) for each in (whole, bare))
        if values:
            # Without kernels, the rank's overall overlap stands for that of each kind.
            blind = ~np.isin(ranks[batch], kernels.rank) & (values["communication"][batch] > 0)
            places = batch.start + np.flatnonzero(blind)
            exposed[:, places] *= values["not_overlapped"][places] / values["communication"][places]
    used = [code for code in range(len(names)) if np.isfinite(elapsed[code]).any()]
    return {names[code]: elapsed[code] for code in used}, {names[code]: exposed[code] for code in used}
