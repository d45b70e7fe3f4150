"""The lines between rows: arrows from a launch to its kernel, and the critical path's passes between ranks."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from rankscope.ui import theme
from rankscope.ui.pages.timeline.palette import CRITICAL_PATH
from rankscope.ui.pages.timeline.raster import PATH_THICKNESS
from rankscope.ui.pages.timeline.scene import GUTTER, RULER, RankRow, Strip, TimelineScene
from rankscope.ui.pages.timeline.tracks import Item, Kind

HEAD_LENGTH, HEAD_ANGLE = 7, 24
PIXELS_PER_PASS = 4  # denser than this, the passes would hide the lanes
CLEAR_PASSES, FAINTEST_PASS = 16, 0.25  # more passes than that are drawn fainter
_OUTSIDE = 20


def paint_links(painter: QPainter, scene: TimelineScene) -> None:
    painter.save()
    painter.setClipRect(GUTTER, RULER, scene.width, scene.height)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if scene.shows_path:
        _passes(painter, scene)
    launches, picked = scene.arrows()
    colour = QColor(theme.current().text if picked else theme.current().muted)
    painter.setPen(QPen(colour, 1.4 if picked and len(launches) < 10 else 0.8))
    painter.setBrush(colour)
    for launch in launches:
        points = [_anchor(scene, item) for item in dict.fromkeys((launch.request, launch.call, launch.work))]
        for tail, head in pairwise(points):
            if tail is not None and head is not None:
                _arrow(painter, scene, tail, head)
    painter.restore()


def _passes(painter: QPainter, scene: TimelineScene) -> None:
    if (path := scene.index.path) is None:
        return
    seen = slice(*path.left_at.searchsorted([scene.begin, scene.finish]).tolist())
    if (seen.stop - seen.start) * PIXELS_PER_PASS > scene.plot_width:
        return
    colour = QColor(CRITICAL_PATH)
    colour.setAlphaF(min(max(CLEAR_PASSES / max(seen.stop - seen.start, 1), FAINTEST_PASS), 1))
    painter.setPen(QPen(colour, 1, c=Qt.PenCapStyle.FlatCap))
    columns = (each[seen].tolist() for each in (path.left, path.left_at, path.joined, path.joined_at))
    for left, left_at, joined, joined_at in zip(*columns, strict=True):
        ends = [
            QPointF(scene.x_of(time), _in_view(scene, rank_row, rank_row.top + PATH_THICKNESS / 2))
            for rank, time in ((left, left_at), (joined, joined_at))
            if (rank_row := scene.row_of(Strip(rank)))
        ]
        if len(ends) == 2 and ends[0].y() != ends[1].y() and (line := _cut(scene, *ends)):
            painter.drawLine(line)


def _anchor(scene: TimelineScene, item: Item) -> QPointF | None:
    """An arrow leaves the middle of a call, and ends at the start of a kernel."""
    if (place := scene.place_of(item)) is None:
        return None
    start, end = scene.index.span_of(item)
    x = scene.x_of((start + end) / 2 if item.kind == Kind.HOST_CALL else start)
    return QPointF(x, _in_view(scene, place[0], place[1] + scene.track_pitch / 2))


def _in_view(scene: TimelineScene, rank_row: RankRow, y: float) -> float:
    """A row that is scrolled away is reached at the edge by which it left."""
    return y if rank_row.frozen else min(max(y, scene.scroll_top), scene.height + _OUTSIDE)


def _cut(scene: TimelineScene, tail: QPointF, head: QPointF) -> QLineF | None:
    """The part near the viewport: far outside it, coordinates overflow."""
    low, high, whole = GUTTER - _OUTSIDE, scene.width + _OUTSIDE, QLineF(tail, head)
    if max(tail.x(), head.x()) < low or min(tail.x(), head.x()) > high:
        return None
    if not whole.dx():
        return whole
    return QLineF(*(whole.pointAt((min(max(end.x(), low), high) - tail.x()) / whole.dx()) for end in (tail, head)))


def _arrow(painter: QPainter, scene: TimelineScene, tail: QPointF, head: QPointF) -> None:
    if line := _cut(scene, tail, head):
        painter.drawLine(line)
        barbs = (QLineF.fromPolar(HEAD_LENGTH, line.angle() + 180 + turn).p2() for turn in (HEAD_ANGLE, -HEAD_ANGLE))
        painter.drawPolygon(QPolygonF([line.p2(), *(line.p2() + barb for barb in barbs)]))
