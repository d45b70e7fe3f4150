"""One frame: the bars, their names, the marks and the ruler."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPen, QPixmap, QStaticText

from rankscope.diagnosis.views.operators.calls import readable_name
from rankscope.formatting import duration_text
from rankscope.i18n import tr
from rankscope.reports.colours import ink_on
from rankscope.ui import theme
from rankscope.ui.pages.timeline import palette, raster
from rankscope.ui.pages.timeline.describing import host_text
from rankscope.ui.pages.timeline.gutter import GutterPainter
from rankscope.ui.pages.timeline.links import paint_links
from rankscope.ui.pages.timeline.scene import DIVIDER, GUTTER, RULER, RankRow, TimelineScene
from rankscope.ui.pages.timeline.tracks import Kind, SpanUnion, Track

MIN_NAMED_WIDTH = 46
STEP_BAND = 18
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_ELIDE = Qt.TextElideMode.ElideRight


def time_text(time: float, resolution: float) -> str:
    """A place on the axis, with enough digits to tell apart places `resolution` apart."""
    scale, unit = (1e9, "s") if resolution >= 1e8 else (1e6, "ms")
    return f"{time / scale:,.{max(0, math.ceil(math.log10(scale / max(resolution, 1)) - 1e-9))}f} {unit}"


class PaintCache:
    """What need not be drawn afresh while the view pans: the gutter, and names laid out to a width."""

    def __init__(self, font: QFont) -> None:
        self.plain, self.small, self.bold = font, QFont(font), QFont(font)
        self.small.setPixelSize(10)
        self.bold.setBold(True)
        self.gutter, self.gutter_state = QPixmap(), object()
        metrics = QFontMetrics(self.small)
        self.text_height = metrics.height()

        @lru_cache(maxsize=4096)
        def fitted(name: str, room: int) -> QStaticText:
            text = QStaticText(metrics.elidedText(readable_name(name), _ELIDE, room))
            text.setTextFormat(Qt.TextFormat.PlainText)
            return text

        self.fitted = fitted


class FramePainter:
    def __init__(self, painter: QPainter, scene: TimelineScene, cache: PaintCache) -> None:
        self._painter, self._scene, self._index, self._colours = painter, scene, scene.index, theme.current()
        self._paint_cache, self._small = cache, cache.small

    def paint(self, ratio: float, focused: bool) -> None:
        painter, scene = self._painter, self._scene
        pixels = raster.render(scene, ratio)
        image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        painter.drawImage(GUTTER, 0, image)
        rank_rows, rule = scene.rank_rows(), QColor(self._colours.border_faint)
        painter.drawPixmap(0, 0, self._gutter(rank_rows, ratio))
        painter.setFont(self._small)
        for rank_row in rank_rows:
            painter.setClipRect(GUTTER, RULER if rank_row.frozen else scene.scroll_top, scene.width, scene.height)
            painter.fillRect(0, rank_row.top + rank_row.height - 1, scene.width, 1, rule)
            self._note(rank_row)
            for track, top in scene.tracks(rank_row):
                if (
                    not scene.compact
                    and scene.scroll_top * (not rank_row.frozen) - scene.track_pitch < top < scene.height
                ):
                    self._names(track, top, raster.path_on(scene, rank_row))
                self._mark(rank_row, track, top)
            self._range(rank_row)
        painter.setClipping(False)
        if scene.scroll_top > RULER:
            painter.fillRect(0, scene.scroll_top - DIVIDER, scene.width, DIVIDER, QColor(self._colours.border_strong))
        paint_links(painter, scene)
        painter.fillRect(0, 0, scene.width, RULER, QColor(self._colours.band))
        painter.fillRect(GUTTER - 1, 0, 1, scene.height, QColor(self._colours.border))
        painter.setFont(self._small)
        painter.setPen(self._colours.muted)
        corner = [tr("{time} in view").format(time=duration_text(scene.length))]
        corner += [tr("Simulated data")] * self._index.profile.simulated
        painter.drawText(QRect(8, 0, GUTTER - 12, RULER), _LEFT, "\n".join(corner))
        painter.setClipRect(GUTTER, 0, scene.width, scene.height)
        self._ticks()
        self._steps()
        self._arrival()
        self._pointer()
        painter.setClipping(False)
        if focused:
            painter.setPen(theme.ACCENT)
            painter.drawRect(0, 0, scene.width - 1, scene.height - 1)

    def _gutter(self, rank_rows: list[RankRow], ratio: float) -> QPixmap:
        scene, cache = self._scene, self._paint_cache
        state = rank_rows, ratio, scene.height, scene.pinned, scene.selected, scene.compact, self._colours, scene.hosts
        if state != cache.gutter_state:
            cache.gutter = QPixmap(math.ceil(GUTTER * ratio), math.ceil(scene.height * ratio))
            cache.gutter_state = state
            cache.gutter.setDevicePixelRatio(ratio)
            cache.gutter.fill(QColor(self._colours.panel))
            with QPainter(cache.gutter) as painter:
                gutter = GutterPainter(painter, scene, cache.plain, cache.small, cache.bold)
                for rank_row in rank_rows:
                    gutter.paint(rank_row)
        return cache.gutter

    def _note(self, rank_row: RankRow) -> None:
        """In a row that has no tracks."""
        painter, strip, box = self._painter, rank_row.strip, QRect(GUTTER, rank_row.top, self._scene.width, 0)
        box.setHeight(rank_row.height - 1)
        if strip.lane or (not strip.on_host and self._index.track_counts[strip.rank]):
            return
        if strip.on_host:
            painter.fillRect(box, QColor(self._colours.band))
        text = host_text(self._index, strip.rank) if strip.on_host else tr("Nothing recorded")
        painter.setPen(self._colours.muted)
        text = painter.fontMetrics().elidedText(text, _ELIDE, self._scene.plot_width - 16)
        painter.drawText(box.adjusted(8, 0, 0, 0), _LEFT, text)

    def _range(self, rank_row: RankRow) -> None:
        chosen = self._scene.range
        if chosen is None or rank_row.rank not in chosen.ranks:
            return
        left, right, colour = self._x(chosen.begin), self._x(chosen.finish), QColor(self._colours.text)
        for x in (left, right):
            self._painter.fillRect(x, rank_row.top, 1, rank_row.height, colour)
        if left > GUTTER or right < self._scene.width:
            colour.setAlpha(28)
            self._painter.fillRect(left, rank_row.top, right - left, rank_row.height, colour)

    def _names(self, track: Track, top: int, path: SpanUnion | None) -> None:
        painter, scene = self._painter, self._scene
        seen, scale = track.busy.between(scene.begin, scene.finish), scene.plot_width / scene.length
        if not 0 < seen.stop - seen.start <= 20 * scene.plot_width:
            return
        start, end = np.maximum(track.start[seen], scene.begin), np.minimum(track.end[seen], scene.finish)
        wide = np.flatnonzero(end - start > MIN_NAMED_WIDTH / scale)
        if not len(wide):
            return
        rows, start, end = track.rows[seen][wide], start[wide], end[wide]
        names, on_waiting = track.name[rows], np.zeros(len(rows), bool)
        if track.kind == Kind.OP and self._index.matching is not None:
            # The name goes on the wider of the two parts, in the colour that reads on it.
            split = np.minimum(np.maximum(track.start[seen][wide] + self._index.waits(rows), start), end)
            on_waiting = split - start > end - split
            start, end = np.where(on_waiting, start, split), np.where(on_waiting, split, end)
        lit = np.ones(len(rows), bool) if path is None else path.holds((start + end) / 2)
        if scene.matches is not None:
            lit = scene.matches.named(track.names)[names]
        left, width = (GUTTER + (start - scene.begin) * scale).astype(int), ((end - start) * scale).astype(int)
        fitted, free, pen = self._paint_cache.fitted, 0, ""
        inks = ink_on(track.colour), ink_on(palette.WAITING)
        top += (scene.track_pitch - self._paint_cache.text_height) // 2
        for x, room, name, waits, bright in zip(
            *(each.tolist() for each in (left, width, names, on_waiting, lit)), strict=True
        ):
            if x >= free:
                if pen != (wanted := inks[waits] if bright else self._colours.muted):
                    painter.setPen(pen := wanted)
                painter.drawStaticText(x + 4, top, fitted(track.names[name], (room - 6) // 6 * 6))
                free = x + room - 1

    def _mark(self, rank_row: RankRow, track: Track, top: int) -> None:
        scene, row = self._scene, self._scene.marked.get(rank_row.rank)
        if row is None or scene.picked is None or track.kind != scene.picked.kind:
            return
        if (at := track.position_of(row)) is not None:
            left, right = (self._x(time) for time in (track.start[at], track.end[at]))
            self._painter.setPen(QPen(QColor(self._colours.text), 2, j=Qt.PenJoinStyle.MiterJoin))
            self._painter.drawRect(QRectF(left - 1, top, max(right - left, 1) + 2, scene.track_pitch - 1))

    def _x(self, time: float) -> int:
        """Kept near the viewport: far outside it, coordinates overflow."""
        return round(min(max(self._scene.x_of(time), GUTTER - 10), self._scene.width + 10))

    def _ticks(self) -> None:
        painter, scene = self._painter, self._scene
        rough = scene.length * 110 / scene.plot_width
        power = 10 ** math.floor(math.log10(rough))
        spacing = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
        painter.setPen(self._colours.muted)
        for tick in range(math.floor(scene.begin / spacing), math.floor(scene.finish / spacing) + 1):
            x = round(scene.x_of(tick * spacing))
            painter.drawLine(x, RULER - 12, x, RULER - 1)
            text = time_text(tick * spacing, spacing)
            if GUTTER - 4 <= x <= scene.width - 4 - painter.fontMetrics().horizontalAdvance(text):
                painter.drawText(x + 4, RULER - 5, text)

    def _steps(self) -> None:
        painter, scene = self._painter, self._scene
        line = QPen(QColor(self._colours.muted), 1, Qt.PenStyle.DashLine)
        steps, free = list(self._index.steps.items()), GUTTER - 10
        for at, (step, (begin, finish)) in enumerate(steps):
            finish = steps[at + 1][1][0] if at + 1 < len(steps) else finish
            if finish < scene.begin or begin > scene.finish or (left := self._x(begin)) < free:
                continue
            chosen, right = step == scene.step, self._x(finish)
            box = QRect(max(left, GUTTER), 1, right - max(left, GUTTER) - 1, STEP_BAND - 1)
            painter.fillRect(box, QColor(self._colours.lane if chosen else self._colours.border))
            painter.setPen(self._colours.text if chosen else self._colours.body)
            for text in (tr("Step {step}").format(step=step), str(step)):
                if painter.fontMetrics().horizontalAdvance(text) + 6 <= box.width():
                    painter.drawText(box.adjusted(5, 0, 0, 0), _LEFT, text)
                    break
            if right - left >= 24:
                painter.setPen(line)
                painter.drawLine(left, RULER, left, scene.height)
            free = left + 3

    def _arrival(self) -> None:
        scene = self._scene
        last = self._index.last_to_arrive(scene.picked) if scene.picked else None
        if last is not None:
            time = float(self._index.times(Kind.OP, np.array([last]))[0][0])
            text = tr("Rank {rank} arrives last").format(rank=self._index.profile.ops.rank[last])
            self._flag(time, text, theme.DANGER, 1)

    def _pointer(self) -> None:
        scene = self._scene
        if scene.band is not None:
            begin, finish = sorted(scene.band)
            shade = QColor(theme.ACCENT)
            shade.setAlpha(60)
            self._painter.fillRect(self._x(begin), RULER, self._x(finish) - self._x(begin), scene.height, shade)
            self._flag(scene.band[1], duration_text(finish - begin), theme.ACCENT, STEP_BAND + 2)
        elif scene.range is not None and scene.pointer is None:
            begin, finish = scene.range[:2]
            self._flag(finish, duration_text(finish - begin), theme.ACCENT, STEP_BAND + 2, RULER)
        elif scene.pointer is not None:
            time = scene.time_at(scene.pointer)
            self._flag(time, time_text(time, scene.length / scene.plot_width), theme.ACCENT, STEP_BAND + 2)

    def _flag(self, time: float, text: str, colour: str, top: int, bottom: int | None = None) -> None:
        painter, scene = self._painter, self._scene
        if scene.begin <= time <= scene.finish:
            x, width = self._x(time), painter.fontMetrics().horizontalAdvance(text) + 12
            painter.setPen(colour)
            painter.drawLine(QLineF(x, top, x, bottom or scene.height))
            box = QRect(max(min(x - width // 2, scene.width - width), GUTTER), top, width, STEP_BAND - 1)
            painter.fillRect(box, QColor(colour))
            painter.setPen("#FFFFFF")
            painter.drawText(box, _CENTRE, text)
