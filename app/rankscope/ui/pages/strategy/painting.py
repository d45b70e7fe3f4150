"""Draws the part of the rank grid that is in view."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from rankscope.profiles.intervals import runs
from rankscope.strategy.grid import Grid
from rankscope.ui import theme
from rankscope.ui.pages.strategy.geometry import COMB_DROPS, FRAME_MARGINS, Frames, Geometry, Shape

KIND_COLOURS = {
    "pp": "#0277FF",
    "tp": "#01CEB0",
    "cp": "#FD2F2F",
    "dp": "#6948C9",
    "exp": "#EE891D",
    "moe_tp": "#D53F78",
}
NARROWEST_FRAME = 12  # pixels; narrower frames would hide the cells
MOST_BADGES = 300
_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass
class GridScene:
    """What the grid shows. Arrays are indexed by cell."""

    grid: Grid
    colours: np.ndarray  # RGBA bytes; transparent for a plain cell
    hosts: np.ndarray  # position in `host_names`; negative if there is no single known host
    host_names: list[str]
    absent: np.ndarray  # no rank of the cell is in the profile
    culprits: np.ndarray
    selected: np.ndarray
    frames: list[Frames] = field(default_factory=list)
    links: list[Shape] = field(default_factory=list)
    emphasised: tuple[Shape | None, ...] = ()
    cursor: int | None = None
    found: int | None = None


def paint(painter: QPainter, scene: GridScene, geometry: Geometry, area: QRectF) -> None:
    """`area` is the part of the picture that is in view, and the painter is set up to draw in picture coordinates."""
    columns, rows = geometry.visible(area)
    if not columns or not rows:
        return
    cells = scene.grid.cell_at[rows.start : rows.stop, columns.start : columns.stop]
    font = painter.font()
    font.setPixelSize(11 if geometry.scale > 0.7 else 10)
    painter.setFont(font)
    if not geometry.detailed:
        _paint_image(painter, scene, geometry, cells, geometry.box(columns[0], columns[-1], rows[0], rows[-1]))
    _paint_frames(painter, scene, geometry, columns, rows)
    if geometry.detailed:
        _paint_links(painter, scene, geometry, area)
        _paint_cells(painter, scene, geometry, columns, rows)
        _paint_hosts(painter, scene, geometry, columns, rows, area)
    _paint_marks(painter, scene, geometry, cells)
    _paint_axes(painter, scene.grid, geometry, columns, rows, area)


def _pen(colour: str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.MiterJoin)


def _paint_image(painter: QPainter, scene: GridScene, geometry: Geometry, cells: np.ndarray, box: QRectF) -> None:
    pixels = np.ascontiguousarray(scene.colours[cells])
    painter.fillRect(box, QColor(theme.current().cell))
    painter.drawImage(box, QImage(pixels.data, cells.shape[1], cells.shape[0], QImage.Format.Format_RGBA8888))
    lines = []
    if geometry.height >= 5:
        lines += [QLineF(box.left(), y, box.right(), y) for y in box.top() + geometry.height * np.arange(len(cells))]
    if geometry.width >= 5:
        lefts = box.left() + geometry.width * np.arange(cells.shape[1])
        lines += [QLineF(x, box.top(), x, box.bottom()) for x in lefts]
    painter.setPen(_pen(theme.current().window))
    painter.drawLines(lines)


def _paint_frames(painter: QPainter, scene: GridScene, geometry: Geometry, columns: range, rows: range) -> None:
    for frames in scene.frames:
        if frames.columns * geometry.width >= NARROWEST_FRAME:
            painter.setPen(_pen(KIND_COLOURS[frames.kind], 2))
            painter.drawRects(frames.boxes(geometry, columns, rows))
    for shape in scene.emphasised:
        if shape and shape.is_frame:
            painter.setPen(_pen(KIND_COLOURS[shape.kind], 4))
            painter.drawRect(geometry.bounds(shape.cells, FRAME_MARGINS[shape.kind]))


def _paint_links(painter: QPainter, scene: GridScene, geometry: Geometry, area: QRectF) -> None:
    for link in scene.links:
        start, end = geometry.spine(link)
        lines = [QLineF(start, end)]
        if link.kind in COMB_DROPS:
            centres = geometry.lefts[scene.grid.position(np.array(link.cells))[0]] + geometry.width / 2
            top = geometry.cell_box(link.cells[0]).bottom()
            lines += [QLineF(x, top, x, start.y()) for x in centres[(centres > area.left()) & (centres < area.right())]]
        painter.setPen(_pen(KIND_COLOURS[link.kind], 4 if link in scene.emphasised else 2))
        painter.drawLines(lines)


def _paint_cells(painter: QPainter, scene: GridScene, geometry: Geometry, columns: range, rows: range) -> None:
    """Hundreds of cells a frame, so text is placed by arithmetic and pens change seldom."""
    colours, grid, size = theme.current(), scene.grid, geometry.width
    plain, well = QColor(colours.cell), QColor(colours.window)
    cells = grid.cell_at[rows.start : rows.stop, columns.start : columns.stop].ravel()
    lefts = np.tile(geometry.lefts[columns.start : columns.stop], len(rows))
    tops = np.repeat(geometry.tops[rows.start : rows.stop], len(columns))
    fills, absent = scene.colours[cells], scene.absent[cells]
    painter.save()
    painter.setPen(_pen(colours.border_strong, 1, Qt.PenStyle.DashLine))
    for left, top, fill, gone in zip(lefts.tolist(), tops.tolist(), fills.tolist(), absent.tolist(), strict=True):
        box = QRectF(left, top, size, size)
        painter.fillRect(box, QColor(*fill) if fill[3] else well if gone else plain)
        if gone:
            painter.drawRect(box)
    widest = _cell_lines(grid, np.array([grid.count - 1]))
    font = painter.font()
    pixels = max(7, int(min(12, size / (1.3 * len(widest)), 1.55 * size / max(len(line[0]) for line in widest))))
    font.setPixelSize(pixels)
    painter.setFont(font)
    letter = painter.fontMetrics().horizontalAdvance("0123456789") / 10
    inks = np.where(fills[:, 3], fills[:, :3] @ (0.3, 0.59, 0.11) > 140, 2 + absent)
    for at, ink in enumerate(("#FFFFFF", "#000000", colours.body, colours.muted)):
        painter.setPen(QColor(ink))
        chosen = inks == at
        for number, texts in enumerate(_cell_lines(grid, cells[chosen])):
            baselines = tops[chosen] + size / 2 + pixels * (0.38 + 1.2 * (number - (len(widest) - 1) / 2))
            for text, middle, y in zip(texts, (lefts[chosen] + size / 2).tolist(), baselines.tolist(), strict=True):
                painter.drawText(round(middle - letter * len(text) / 2), round(y), text)
    painter.restore()


def _cell_lines(grid: Grid, cells: np.ndarray) -> list[list[str]]:
    """By line, each cell's text. A folded cell shows its ranks, because its own number would be taken for one."""
    if not grid.folded:
        return [list(map(str, cells.tolist()))]
    if np.ptp(grid.ranks[0]) >= grid.ranks.shape[1]:
        return [list(map(grid.name, cells.tolist()))]
    return [list(map(str, grid.ranks[cells, 0].tolist())), [f"–{last}" for last in grid.ranks[cells, -1].tolist()]]


def _paint_hosts(
    painter: QPainter, scene: GridScene, geometry: Geometry, columns: range, rows: range, area: QRectF
) -> None:
    """A line over each run of cells that share a host, with its name."""
    metrics, well = painter.fontMetrics(), QColor(theme.current().window)
    painter.setPen(_pen(theme.current().muted))
    lefts, edge = geometry.lefts[columns.start : columns.stop].round().tolist(), area.left() + 44
    overhang = (28 if scene.grid.folded else 16) * geometry.scale
    lines: list[QLineF] = []
    for row in rows:
        hosts = scene.hosts[scene.grid.cell_at[row, columns.start : columns.stop]]
        edges = [FRAME_MARGINS[frames.kind] for frames in scene.frames if frames.per_row or row == 0]
        frame_top = round(geometry.tops[row] - max(edges, default=0) * geometry.scale)
        # Only the first row has room for the line above its frames. The name clears them in every row.
        y = round((frame_top if row == 0 else geometry.tops[row]) - max(5, 5 * geometry.scale))
        foot = min(y, frame_top - 1)
        firsts, lengths = runs(hosts)
        for first, length, host in zip(firsts.tolist(), lengths.tolist(), hosts[firsts].tolist(), strict=True):
            if host >= 0:
                left, right = lefts[first], lefts[first + length - 1] + geometry.width
                lines += QLineF(left, y + 3, left, y), QLineF(left, y, right, y), QLineF(right, y, right, y + 3)
                left, name = int(max(left, edge)), scene.host_names[host]
                width, room = metrics.horizontalAdvance(name), int(right - left + overhang)
                if width > room:
                    name, width = metrics.elidedText(name, Qt.TextElideMode.ElideLeft, room), room
                if name:
                    painter.fillRect(left, foot - 14, min(width + 3, room), 13, well)
                    painter.drawText(left, foot - 3, name)
    painter.drawLines(lines)


def _paint_marks(painter: QPainter, scene: GridScene, geometry: Geometry, cells: np.ndarray) -> None:
    colours = theme.current()
    (left, top), boxes = scene.grid.position(int(cells[0, 0])), []
    for row, chosen in enumerate(scene.selected[cells], top):
        if geometry.detailed:
            spans = [(at, 1) for at in np.flatnonzero(chosen).tolist()]
        else:
            spans = [(first, length) for first, length in zip(*runs(chosen), strict=True) if chosen[first]]
        boxes += [geometry.box(left + first, left + first + length - 1, row, row) for first, length in spans]
    painter.setPen(_pen(colours.text, 2 if geometry.width > 6 else 1))
    painter.drawRects(boxes)
    for cell, pen in (
        (scene.cursor, _pen(colours.link, 2, Qt.PenStyle.DotLine)),
        (scene.found, _pen(theme.SUCCESS, 4)),
    ):
        if cell is not None:
            painter.setPen(pen)
            painter.drawRect(geometry.cell_box(cell).adjusted(-3, -3, 3, 3))
    culprits = cells[scene.culprits[cells]]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    font = painter.font()
    font.setBold(True)
    painter.setFont(font)
    painter.setBrush(QColor(theme.DANGER))
    painter.setPen(_pen("#FFFFFF"))
    for cell in culprits[:: 1 + len(culprits) // MOST_BADGES].tolist():
        box = geometry.cell_box(cell)
        centre = box.topRight() if geometry.detailed else box.center()
        badge = QRectF(centre - QPointF(7, 7), centre + QPointF(7, 7))
        painter.drawEllipse(badge)
        painter.drawText(badge, _CENTRE, "!")
    painter.restore()


def _paint_axes(painter: QPainter, grid: Grid, geometry: Geometry, columns: range, rows: range, area: QRectF) -> None:
    """Stage and replica labels, which stay at the edges while the grid scrolls under them."""
    colours = theme.current()
    painter.setPen(QColor(colours.muted))
    if grid.sizes["dp"] > 1:
        painter.fillRect(QRectF(area.left(), area.top(), area.width(), 18), QColor(colours.window))
        block = grid.columns // grid.sizes["dp"]
        every = _thinning(geometry.lefts[block] - geometry.lefts[0], 44)
        for replica in range(columns.start // block // every * every, (columns.stop - 1) // block + 1, every):
            box = geometry.box(replica * block, (replica + 1) * block - 1, 0, 0)
            painter.drawText(QRectF(box.center().x() - 30, area.top() + 2, 60, 16), _CENTRE, f"dp{replica}")
    if grid.rows > 1:
        painter.fillRect(QRectF(area.left(), area.top(), 40, area.height()), QColor(colours.window))
        every = _thinning(geometry.tops[1] - geometry.tops[0], 14)
        for row in range(rows.start // every * every, rows.stop, every):
            middle = geometry.tops[row] + geometry.height / 2
            painter.drawText(QRectF(max(0, area.left()), middle - 8, 40, 16), _CENTRE, f"pp{row}")


def _thinning(pitch: float, room: float) -> int:
    return 1 << max(0, int(np.ceil(np.log2(room / pitch))))
