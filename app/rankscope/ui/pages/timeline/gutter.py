"""The column of names left of the tracks."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPolygonF

from rankscope.diagnosis.verdict.wording import cause_title
from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.pages.timeline.host_lanes import HostLane, layer_title
from rankscope.ui.pages.timeline.scene import GUTTER, HOST_SWITCH_WIDTH, PIN_WIDTH, RULER, RankRow, TimelineScene

_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_ELIDE = Qt.TextElideMode.ElideRight


class GutterPainter:
    def __init__(self, painter: QPainter, scene: TimelineScene, plain: QFont, small: QFont, bold: QFont) -> None:
        self._painter, self._scene, self._index, self._colours = painter, scene, scene.index, theme.current()
        self._font, self._small, self._bold = plain, small, bold

    def paint(self, rank_row: RankRow) -> None:
        painter, scene, strip = self._painter, self._scene, rank_row.strip
        painter.setClipRect(0, RULER if rank_row.frozen else scene.scroll_top, GUTTER, scene.height)
        if strip.lane:
            self._lane_heading(rank_row, strip.lane)
        elif strip.on_host:
            self._host_heading(rank_row)
        else:
            self._rank_heading(rank_row)
        painter.fillRect(0, rank_row.top + rank_row.height - 1, GUTTER, 1, QColor(self._colours.border_faint))

    def _host_heading(self, rank_row: RankRow) -> None:
        painter, box = self._painter, QRect(0, rank_row.top, GUTTER, rank_row.height)
        painter.fillRect(box, QColor(self._colours.band))
        painter.setFont(self._small)
        painter.setPen(self._colours.text)
        painter.drawText(box.adjusted(8, 0, 0, 0), _LEFT, tr("Host of rank {rank}").format(rank=rank_row.rank))
        self._triangle(QPointF(GUTTER - HOST_SWITCH_WIDTH / 2, box.center().y()), is_open=True)

    def _lane_heading(self, rank_row: RankRow, lane: HostLane) -> None:
        """It stays in view for as long as any of a tall lane does."""
        painter, scene = self._painter, self._scene
        height = min(rank_row.height, 20)
        top = min(max(rank_row.top, scene.scroll_top), rank_row.top + rank_row.height - height)
        box = QRect(PIN_WIDTH - 4, top, GUTTER - PIN_WIDTH - 2, height)
        painter.setFont(self._small)
        painter.setPen(self._colours.body)
        painter.drawText(box, _LEFT, layer_title(lane.layer))
        painter.setPen(self._colours.muted)
        painter.drawText(box, _RIGHT, tr(lane.role) if lane.role else f"#{lane.thread}"[:8])
        if len(lane.tracks) > 1:
            self._triangle(QPointF(11, box.center().y() + 1), is_open=lane not in scene.folded)

    def _triangle(self, middle: QPointF, *, is_open: bool) -> None:
        painter, corners = self._painter, ((-2, -4), (-2, 4), (3, 0))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self._colours.muted))
        painter.drawPolygon(QPolygonF([middle + (QPointF(y, x) if is_open else QPointF(x, y)) for x, y in corners]))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _rank_heading(self, rank_row: RankRow) -> None:
        painter, scene, colours, rank = self._painter, self._scene, self._colours, rank_row.rank
        finding, selected = self._index.findings.get(rank), rank in scene.selected
        if selected:
            painter.fillRect(0, rank_row.top, GUTTER, rank_row.height, QColor(colours.selected))
            painter.fillRect(0, rank_row.top, 3, rank_row.height, QColor(theme.ACCENT))
        title = tr("Rank {rank}").format(rank=rank) + " ▲" * bool(finding) + " ≉" * (rank in self._index.unaligned)
        info = self._index.profile.rank_info[rank]
        note = "" if scene.compact else cause_title(finding.cause) if finding else info.host_name
        middle, room = rank_row.top + rank_row.height // 2, GUTTER - PIN_WIDTH - 4
        painter.setFont(self._small if scene.compact else self._bold if finding else self._font)
        painter.setPen(colours.danger_text if finding else colours.body)
        painter.drawText(QRect(PIN_WIDTH, middle - (15 if note else 8), room, 16), _LEFT, title)
        painter.setFont(self._small)
        if note:
            painter.setPen(colours.danger_text if finding else colours.muted)
            note = painter.fontMetrics().elidedText(note, _ELIDE, room)
            painter.drawText(QRect(PIN_WIDTH, middle, room, 14), _LEFT, note)
        self._pin(QPointF(13, middle - 2), rank in scene.pinned)
        switch = QPointF(GUTTER - HOST_SWITCH_WIDTH / 2, middle - (7 if note else 0))
        self._triangle(switch, is_open=rank in scene.hosts)

    def _pin(self, head: QPointF, pinned: bool) -> None:
        painter = self._painter
        colour = QColor(self._colours.link if pinned else self._colours.border_strong)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour)
        if pinned:
            painter.setBrush(colour)
        painter.drawEllipse(head, 3, 3)
        painter.drawLine(head + QPointF(0, 3), head + QPointF(0, 8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
