"""The two diagrams over time: how full the pool is, and what each worker runs."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem

from rankscope.i18n import tr
from rankscope.scheduling.monitor.boards import FAILED, Board
from rankscope.ui import theme
from rankscope.ui.pages.schedulers.canvas import CENTRE, STATE_COLOURS, WHITE, write
from rankscope.ui.widgets.chart import Chart

HEIGHT = 150
MOST_DRAWN_SINGLY = 300
_SHADES = {state: (QColor(colour), QColor(colour).darker(125)) for state, colour in STATE_COLOURS.items()}
_PIXELS = np.array([[shade.rgba() for shade in _SHADES[state]] for state in range(len(_SHADES))], np.uint32)


class _TimeChart(Chart):
    """Shows everything up to now, until the user zooms in. Reset Zoom follows again."""

    def __init__(self, y_title: str, height: int = HEIGHT) -> None:
        super().__init__(tr("Time (s)"), y_title, height)
        self.board, self.now = Board(), 0.0
        self.window_s: float | None = None  # show only this much of the past
        self.plot.disableAutoRange()
        self.axis("left").setWidth(48)
        for side in ("left", "bottom"):  # the titles would be typeset again for every frame
            self.axis(side).label.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    @property
    def origin(self) -> float:
        return self.board.began or 0.0

    def follow(self, board: Board, now: float, y: tuple[float, float]) -> None:
        shown, home = self.plot.viewRange()[0], self._home.get("xRange")
        zoomed = board is self.board and home is not None and math.dist(shown, home) > (home[1] - home[0]) / 1e3
        self.board, self.now = board, now
        end = max(now - self.origin, 1e-4) if board.began is not None else 1.0
        x = (max(0.0, end - self.window_s), max(end, self.window_s)) if self.window_s else (0.0, end)
        self._home = {"xRange": x, "yRange": y}
        self.plot.vb.setLimits(xMin=0, xMax=x[1])
        self.plot.vb.setRange(xRange=shown if zoomed else x, yRange=y, padding=0)
        self.plot.vb.prepareForPaint()  # left to the paint itself, this would ask for a second one


class OccupancyChart(_TimeChart):
    def __init__(self) -> None:
        super().__init__(tr("Count"), HEIGHT - 24)
        fill = QColor(theme.ACCENT)
        fill.setAlpha(90)
        self._busy = pg.PlotCurveItem(pen=pg.mkPen(theme.ACCENT), brush=fill, fillLevel=0)
        self._waiting = pg.PlotCurveItem(pen=pg.mkPen(theme.SERIES[8]))
        self.plot.addItem(self._busy)
        self.plot.addItem(self._waiting)
        self.set_legend([(tr("Busy slots"), theme.ACCENT), (tr("Waiting"), theme.SERIES[8])])
        self.describe = self._describe
        self.series_toggled.connect(self._show_again)
        self.plot.vb.sigXRangeChanged.connect(self._draw)
        self._times = self._counts = np.zeros(0)
        self._top = 0

    def show_board(self, board: Board, now: float) -> None:
        self._times = np.array(board.times) - (board.began or 0.0)
        self._counts = np.array([board.busy, board.waiting])
        recent = self._counts[1, np.searchsorted(self._times, now - (self.window_s or np.inf) - self.origin) :]
        waiting = 0 if tr("Waiting") in self.hidden_series else max(recent.max(initial=0), *board.waiting[-1:], 0)
        if (top := int(max(len(board.card_of), waiting, 1))) != self._top:
            self._top = top
            self.axis("left").setTicks([[(count, f"{count:,}") for count in _whole_ticks(top)]])
        with pg.SignalBlock(self.plot.vb.sigXRangeChanged, self._draw):
            self.follow(board, now, (0, top * 1.12))
        self._draw()

    def _show_again(self) -> None:
        self._busy.setVisible(tr("Busy slots") not in self.hidden_series)
        self._waiting.setVisible(tr("Waiting") not in self.hidden_series)
        self.show_board(self.board, self.now)

    def _draw(self) -> None:
        """One value for every other pixel: the mean of the busy slots, and the peak of the queue."""
        left, right = self.plot.viewRange()[0]
        right = min(right, self.now - self.origin)
        if not len(self._times) or right <= left:
            self._busy.setData([], [])
            self._waiting.setData([], [])
            return
        first, last = np.searchsorted(self._times, [left, right], "right")
        times = np.append(self._times[max(0, first - 1) : last], right)
        busy, waiting = self._counts[:, max(0, first - 1) : last]
        if len(times) > (bins := max(8, self.canvas.width() // 2)):
            edges = np.linspace(max(left, times[0]), right, bins + 1)
            busy = np.diff(np.interp(edges, times, np.append(0, np.cumsum(busy * np.diff(times))))) / np.diff(edges)
            waiting = np.maximum.reduceat(waiting, np.searchsorted(times, edges[:-1], "right") - 1)
            times = edges
        elif (
            seen := np.diff(times) > (right - left) / (8 * bins)
        ).any():  # a slot that passes from one task to the next would show as a thin dip
            times, busy, waiting = times[np.append(seen, True)], busy[seen], waiting[seen]
        for curve, counts in ((self._busy, busy), (self._waiting, waiting)):
            # A step of less than a pixel in height would cost as much to draw as any other.
            steps = np.append(True, np.diff((counts * self.canvas.height() / max(1, self._top)).round()) != 0)
            curve.setData(times[np.append(steps, True)].repeat(2)[1:-1], counts[steps].repeat(2))

    def _describe(self, x: float, y: float) -> str:
        if (at := np.searchsorted(self._times, x, "right") - 1) < 0 or x > self.now - self.origin:
            return ""
        text = tr("At {seconds:,.3f} s\n{busy} of {slots} slots busy, {waiting:,} waiting")
        return text.format(
            seconds=x, busy=self._counts[0, at], slots=len(self.board.card_of), waiting=self._counts[1, at]
        )


def _whole_ticks(top: int) -> range:
    size = 10 ** max(0, len(str(top)) - 2)
    return range(0, top + 1, next(size * step for step in (1, 2, 5, 10, 20, 50) if top < 5 * size * step))


class LanesChart(_TimeChart):
    def __init__(self) -> None:
        super().__init__(tr("Worker"))
        self.plot.invertY(True)
        self.plot.showGrid(x=False, y=False)
        self._bars = _Bars(self)
        self.plot.addItem(self._bars, ignoreBounds=True)
        self.describe = self._describe

    def show_board(self, board: Board, now: float) -> None:
        lanes = max(1, board.lane_count)
        if len(self.axis("left").categories or ()) != lanes:
            self.axis("left").set_categories(range(lanes))
        self.follow(board, now, (-0.5, lanes - 0.5))
        self._bars.prepareGeometryChange()
        self._bars.update()

    def spans(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Lane, start and end of every task, on the chart's axes. One that has not started begins at NaN."""
        ends = np.array(self.board.ends)
        ends[np.isnan(ends)] = self.now
        return np.array(self.board.lanes), np.array(self.board.starts) - self.origin, ends - self.origin

    def _describe(self, x: float, y: float) -> str:
        lanes, starts, ends = self.spans()
        slack = self.plot.vb.viewPixelSize()[0]
        hits = np.flatnonzero((lanes == round(y)) & (starts <= x + slack) & (x - slack <= ends))
        return self.board.describe_task(int(hits[-1]), self.now) if len(hits) else ""


class _Bars(pg.GraphicsObject):
    """Paints in pixels: named bars while they are few, and one image when they are many."""

    def __init__(self, chart: LanesChart) -> None:
        super().__init__()
        self._chart = chart

    def boundingRect(self) -> QRectF:
        return self._chart.plot.vb.viewRect()

    def viewRangeChanged(self, *_: object) -> None:
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        board, view = self._chart.board, self.boundingRect()
        area = painter.transform().mapRect(view).toRect()
        lanes, starts, ends = self._chart.spans()
        tasks = np.flatnonzero((starts <= view.right()) & (ends >= view.left()))
        if not len(tasks) or area.width() < 2:
            return
        scale = area.width() / view.width()
        left = ((starts[tasks] - view.left()) * scale).clip(0, area.width() - 1).astype(int)
        widths = np.maximum(1, ((ends[tasks] - view.left()) * scale).clip(0, area.width()).astype(int) - left)
        states, lanes = np.array(board.states)[tasks], lanes[tasks]
        lane_height = area.height() / max(1, board.lane_count)
        painter.resetTransform()
        if len(tasks) > MOST_DRAWN_SINGLY or lane_height < 4:
            pixels = _raster(lanes, left, widths, states, tasks, board.lane_count, area)
            image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32_Premultiplied)
            return painter.drawImage(area, image)
        height = int(min(lane_height - 1, 26))
        for task, lane, x, width, state in zip(
            *(each.tolist() for each in (tasks, lanes, left, widths, states)), strict=True
        ):
            top = area.top() + int((lane + 0.5) * lane_height - height / 2)
            place = QRect(area.left() + x, top, max(1, width - 1), height)
            painter.fillRect(place, _SHADES[state][0])
            if height >= 12 and width > min(72, 8 + 7 * len(board.tasks[task].label)):
                write(painter, place.adjusted(2, -2, -2, 2), board.tasks[task].label, WHITE, CENTRE)


def _raster(
    lanes: np.ndarray,
    left: np.ndarray,
    widths: np.ndarray,
    states: np.ndarray,
    tasks: np.ndarray,
    count: int,
    area: QRect,
) -> np.ndarray:
    """A row of pixels for each lane, or for every few. Failures are drawn last and always, so that none is hidden."""
    stride = -(-count // max(1, area.height()))
    shown = np.concatenate(
        [np.flatnonzero((lanes % stride == 0) & (states != FAILED)), np.flatnonzero(states == FAILED)]
    )
    widths = widths[shown]
    offsets = lanes[shown] // stride * area.width() + left[shown] - (widths.cumsum() - widths)
    shades = (tasks[shown] * 2654435761 >> 16) & 1  # scattered, so that neighbours in a lane can be told apart
    pixels = np.zeros((-(-count // stride), area.width()), np.uint32)
    places = offsets.repeat(widths)
    places += np.arange(len(places))
    pixels.ravel()[places] = _PIXELS[states[shown], shades].repeat(widths)
    return pixels
