"""A strategy as rows and columns of cells, in one of four dimensions."""

from __future__ import annotations

import re
from enum import StrEnum

import numpy as np

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.strategy.config import Strategy
from rankscope.strategy.layout import Layout, Ranks

OPENS_UNFOLDED_UP_TO = 64
DRAWN_KINDS = ("pp", "tp", "cp", "dp", "exp", "moe_tp")


class Dimension(StrEnum):
    """From coarse to fine. The axes that a dimension lacks are folded into its cells."""

    DP = "ep-dp"
    PP = "ep-dp-pp"
    CP = "ep-dp-pp-cp"
    TP = "ep-dp-pp-cp-tp"

    @property
    def axes(self) -> tuple[str, ...]:
        return tuple(self.split("-")[1:])


def dimensions(strategy: Strategy) -> list[Dimension]:
    return [dimension for dimension in Dimension if dimension is not Dimension.CP or strategy.cp > 1]


def first_dimension(strategy: Strategy) -> Dimension:
    return Dimension.TP if strategy.world_size <= OPENS_UNFOLDED_UP_TO else Dimension.PP


def dimension_title(strategy: Strategy, dimension: Dimension) -> str:
    return " + ".join(axis.upper() for axis in dimension.axes if axis != "cp" or strategy.cp > 1)


class Grid:
    """Rows are pipeline stages, and each data replica is a block of columns. Cells are numbered like ranks."""

    def __init__(self, strategy: Strategy, dimension: Dimension = Dimension.TP) -> None:
        self.strategy, self.dimension = strategy, dimension
        self.sizes = {axis: size if axis in dimension.axes else 1 for axis, size in strategy.layout.axes}
        self.layout = Layout.of(**self.sizes)
        self.places = Layout.of(**{axis: self.sizes[axis] for axis in ("tp", "cp", "dp", "pp")})
        self.count, self.rows = self.layout.size, self.sizes["pp"]
        self.columns = self.count // self.rows
        self.cell_of_rank = self.layout.rank(**self._visible(strategy.layout.indices(np.arange(strategy.world_size))))
        self.ranks = np.argsort(self.cell_of_rank, kind="stable").reshape(self.count, -1)  # a row per cell
        self.cell_at = self.layout.rank(**self.places.indices(np.arange(self.count))).reshape(self.rows, self.columns)
        self.links = {kind: groups for kind in DRAWN_KINDS if (groups := self._linked_cells(kind)) is not None}

    @property
    def folded(self) -> bool:
        return self.count < self.strategy.world_size

    def position(self, cell: Ranks) -> tuple[Ranks, Ranks]:
        """Column and row."""
        place = self.places.rank(**self.layout.indices(cell))
        return place % self.columns, place // self.columns

    def name(self, cell: int) -> str:
        """`dp1-pp0-tp3`."""
        indices = self.layout.indices(cell)
        return "-".join(f"{axis}{indices[axis]}" for axis in self.dimension.axes if self.sizes[axis] > 1) or "dp0"

    def linked(self, kind: str, cell: int) -> np.ndarray:
        """The cells of the cell's group of this kind."""
        groups = self.links[kind]
        return groups[np.flatnonzero(groups.ravel() == cell)[0] // groups.shape[1]]

    def find_rank(self, text: str) -> int:
        """The rank given by number (`12`, `rank 12`) or by indices (`dp1-pp0-tp3`; those left out are 0)."""
        wanted = text.strip().lower()
        if number := re.fullmatch(r"(?:rank)?[\s_#]*(\d{1,9})", wanted):
            rank = self.strategy.checked_rank(int(number[1]))
        elif re.fullmatch(r"(?:[tcdp]p\s*=?\s*\d{1,9}[\s,-]*)+", wanted):
            rank = self.strategy.rank(**{axis: int(at) for axis, at in re.findall(r"([a-z]+)\D*(\d+)", wanted)})
        else:
            raise InputError(tr("Type a rank such as 12, or indices such as dp1-pp0"))
        return rank

    def _visible(self, indices: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        return {axis: indices[axis] for axis in self.dimension.axes}

    def _linked_cells(self, kind: str) -> np.ndarray | None:
        """Each group of cells once, as a row; None if the groups lie inside cells or cut across them."""
        grouping = self.strategy.grouping(kind)
        if grouping is None or grouping.size == 1 or (kind in ("exp", "moe_tp") and not self._shows_experts(kind)):
            return None
        cells = self.cell_of_rank[np.add.outer(grouping.firsts(), grouping.offsets())]
        if not self.folded:
            return cells
        cells.sort(axis=1)
        cells = cells[np.unique(cells[:, 0], return_index=True)[1]]
        distinct = np.diff(cells, axis=1, prepend=-1) > 0
        widths = distinct.sum(axis=1)
        if widths[0] == 1 or np.ptp(widths) or not np.array_equal(np.sort(cells[distinct]), np.arange(self.count)):
            return None
        return cells[distinct].reshape(len(cells), -1)

    def _shows_experts(self, kind: str) -> bool:
        strategy = self.strategy
        if not strategy.algorithm.trains:
            return self.dimension is Dimension.TP
        if kind == "moe_tp" and strategy.etp in (None, strategy.tp):
            return False  # these are the TP groups again
        hides_cp = strategy.mindspeed is not None and self.sizes["cp"] < strategy.cp
        return self.dimension is not Dimension.DP and not hides_cp
