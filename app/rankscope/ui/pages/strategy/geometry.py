"""Where the rank grid's cells, frames and links lie, in pixels of the whole picture."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from rankscope.strategy.grid import Grid

CELL, ACROSS, DOWN, CP_GAP, DP_GAP = 44, 20, 46, 10, 20
LEFT, RIGHT, TOP, BOTTOM = 62, 28, 56, 30  # not scaled: they hold the axis labels
DETAILED_FROM = 0.4  # below this scale, cells touch and carry no text
FRAME_MARGINS = {"pp": 3, "moe_tp": 5, "tp": 8, "cp": 10, "dp": 14, "exp": 18}
COMB_DROPS = {"cp": 6, "moe_tp": 11, "dp": 16, "exp": 21}
REACH = 4  # how near the pointer must come to a line


@dataclass(frozen=True)
class Shape:
    """A frame around cells, or the link that joins a group's cells."""

    kind: str
    cells: tuple[int, ...]
    is_frame: bool


class Geometry:
    def __init__(self, grid: Grid, scale: float) -> None:
        self.grid, self.scale = grid, scale
        self.detailed = scale >= DETAILED_FROM
        columns, tp, cp = np.arange(grid.columns), grid.sizes["tp"], grid.sizes["cp"]
        if self.detailed:
            gaps = columns // tp * CP_GAP * (cp > 1) + columns // (tp * cp) * DP_GAP
            self.width = self.height = CELL * scale
            self.lefts = LEFT + scale * (columns * (CELL + ACROSS) + gaps)
            self.tops = TOP + scale * (CELL + DOWN) * np.arange(grid.rows)
        else:
            # Rows keep a readable height, because a layout has far more columns than rows.
            self.width = (CELL + ACROSS) * scale
            self.height = max(self.width, min(20.0, 256 / grid.rows))
            self.lefts, self.tops = LEFT + self.width * columns, TOP + self.height * np.arange(grid.rows)
        self.extent = self.lefts[-1] + self.width + RIGHT, self.tops[-1] + self.height + BOTTOM

    @staticmethod
    def fitting_scale(grid: Grid, width: float) -> float:
        """The scale at which every column shows."""
        room = max(1, width - LEFT - RIGHT - 1)
        detailed = room / (Geometry(grid, 1).extent[0] - LEFT - RIGHT)
        compact = min(0.99 * DETAILED_FROM, room / (grid.columns * (CELL + ACROSS)))
        return min(1, detailed) if detailed >= DETAILED_FROM else compact

    def visible(self, area: QRectF) -> tuple[range, range]:
        """The columns and rows that touch the area, and one more on each side."""
        first, last = np.searchsorted(self.lefts, [area.left() - self.width, area.right()])
        top, bottom = np.searchsorted(self.tops, [area.top() - self.height, area.bottom()])
        columns = range(max(0, first - 1), min(self.grid.columns, last + 1))
        return columns, range(max(0, top - 1), min(self.grid.rows, bottom + 1))

    def box(self, first_column: int, last_column: int, first_row: int, last_row: int, margin: float = 0) -> QRectF:
        left, top = self.lefts[first_column], self.tops[first_row]
        box = QRectF(left, top, self.lefts[last_column] + self.width - left, self.tops[last_row] + self.height - top)
        grown = margin * self.scale if self.detailed else 0
        return box.adjusted(-grown, -grown, grown, grown)

    def cell_box(self, cell: int) -> QRectF:
        column, row = self.grid.position(cell)
        return self.box(column, column, row, row)

    def bounds(self, cells: tuple[int, ...], margin: float = 0) -> QRectF:
        """Around cells given in ascending order, which begin and end at opposite corners."""
        (left, top), (right, bottom) = self.grid.position(cells[0]), self.grid.position(cells[-1])
        return self.box(left, right, top, bottom, margin)

    def nearest(self, point: QPointF) -> tuple[int, int]:
        centres = self.lefts + self.width / 2, self.tops + self.height / 2
        return int(np.abs(centres[0] - point.x()).argmin()), int(np.abs(centres[1] - point.y()).argmin())

    def cell_under(self, point: QPointF) -> int | None:
        column, row = self.nearest(point)
        return int(self.grid.cell_at[row, column]) if self.box(column, column, row, row).contains(point) else None

    def spine(self, link: Shape) -> tuple[QPointF, QPointF]:
        """A link's main line: through the cells for PP and TP, under the row for the others."""
        start, end = self.cell_box(link.cells[0]).center(), self.cell_box(link.cells[-1]).center()
        drop = self.height / 2 + COMB_DROPS[link.kind] * self.scale if link.kind in COMB_DROPS else 0
        return start + QPointF(0, drop), end + QPointF(0, drop)

    def touches(self, shape: Shape, point: QPointF) -> bool:
        box = self.bounds(shape.cells, FRAME_MARGINS[shape.kind]) if shape.is_frame else QRectF(*self.spine(shape))
        near = box.adjusted(-REACH, -REACH, REACH, REACH).contains(point)
        return near and not (shape.is_frame and box.adjusted(REACH, REACH, -REACH, -REACH).contains(point))


class Frames:
    """The frames of one kind: runs of columns, around each row or around all rows."""

    def __init__(self, grid: Grid, kind: str) -> None:
        self.grid, self.kind = grid, kind
        self.per_row = kind in ("tp", "moe_tp")
        tp, cp = grid.sizes["tp"], grid.sizes["cp"]
        # Expert groups interleave; a frame holds those that do, and so one full set of experts.
        self.columns = {"pp": 1, "tp": tp, "cp": tp, "dp": tp * cp}.get(kind) or _block_width(grid, kind)

    def boxes(self, geometry: Geometry, columns: range, rows: range) -> list[QRectF]:
        firsts = range(columns.start // self.columns * self.columns, columns.stop, self.columns)
        spans = [(row, row) for row in rows] if self.per_row else [(0, self.grid.rows - 1)]
        margin = FRAME_MARGINS[self.kind]
        return [geometry.box(first, first + self.columns - 1, *span, margin) for first in firsts for span in spans]

    def around(self, column: int, row: int) -> Shape:
        first = column // self.columns * self.columns
        cells = self.grid.cell_at[slice(row, row + 1) if self.per_row else slice(None), first : first + self.columns]
        return Shape(self.kind, tuple(np.sort(cells, axis=None).tolist()), True)


def _block_width(grid: Grid, kind: str) -> int:
    columns = grid.position(grid.links[kind])[0]
    reach = np.zeros(grid.columns, int)
    np.maximum.at(reach, columns.min(axis=1), columns.max(axis=1))
    return int(np.flatnonzero(np.maximum.accumulate(reach) == np.arange(grid.columns))[0]) + 1
