"""Who keeps whom waiting, level by level: members wait for the last to arrive, so the shortest time is the late one."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.views.layout.indicators import GROUP_TIME, Measures, cell_means
from rankscope.strategy.config import Strategy
from rankscope.strategy.grid import Dimension, Grid

FLAGGED_ABOVE = 0.05
SHOWN = 3
_LEVELS = ((Dimension.PP, "dp", ("dp", "dp_cp")), (Dimension.CP, "cp", ("cp",)), (Dimension.TP, "tp", ("tp",)))


@dataclass(frozen=True)
class LateCell:
    name: str
    ranks: tuple[int, ...]
    waits_us: dict[str, float]  # dp, cp, tp: how much longer the group's most patient member spent in it

    @property
    def score_us(self) -> float:
        return sum(self.waits_us.values())


def late_cells(measures: Measures, strategy: Strategy, dimension: Dimension) -> list[LateCell]:
    """The top three of this dimension. Each level looks only inside what the level before it flagged."""
    late: list[LateCell] = []
    for level, axis, kinds in _LEVELS:
        times = [measures.values[key] for kind in kinds if (key := GROUP_TIME + kind) in measures.values]
        if len(level.axes) <= len(dimension.axes) and getattr(strategy, axis) > 1 and times:
            summed = np.where(np.isnan(times).all(axis=0), np.nan, np.nansum(times, axis=0))
            grid = Grid(strategy, level)
            late = _level(grid, axis, cell_means(measures.spread_over(summed, strategy.world_size), grid), late)
    return late


def _level(grid: Grid, axis: str, times: np.ndarray, parents: list[LateCell]) -> list[LateCell]:
    grouping = grid.layout.over(axis)
    longest = np.zeros(grid.count)
    groups = grouping.first(np.arange(grid.count))
    np.fmax.at(longest, groups, times)
    waits = longest[groups] - times
    inherited = {int(cell): each.waits_us for each in parents for cell in grid.cell_of_rank[list(each.ranks)]}
    if not parents:
        inherited = {int(cell): {} for cell in np.flatnonzero(waits > FLAGGED_ABOVE * longest[groups])}
    scored = {cell: {**before, axis: float(np.nan_to_num(waits[cell]))} for cell, before in inherited.items()}
    top = sorted(scored, key=lambda cell: -sum(scored[cell].values()))[:SHOWN]
    return [LateCell(grid.name(cell), tuple(grid.ranks[cell].tolist()), scored[cell]) for cell in top]
