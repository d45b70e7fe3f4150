"""One rank's memory over time."""

from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from rankscope.diagnosis.views.memory.outline import outline
from rankscope.diagnosis.views.memory.study import RankMemory
from rankscope.formatting import memory_text, memory_unit
from rankscope.i18n import tr
from rankscope.profiles.memory.records import MemoryLevels, MemoryOwner
from rankscope.reports import colours
from rankscope.reports.memory_tables import component_title
from rankscope.ui import theme
from rankscope.ui.widgets.chart import Chart

ALLOCATED_COLOUR, RESERVED_COLOUR = colours.ALLOCATED, colours.RESERVED
_OTHER_COLOURS = tuple(theme.SERIES[at] for at in (7, 8, 10, 1, 9, 3))
_BUCKETS = 1200
_SNAP_PIXELS = 4
_MAX_STEP_MARKS = 40


class _Curve(NamedTuple):
    name: str
    colour: str
    levels: MemoryLevels
    size: np.ndarray  # one of the columns of `levels`


class LevelsChart(Chart):
    """A click chooses a moment. The other components start hidden, since they would flatten the pool's curve."""

    moment_chosen = Signal(object)  # nanoseconds, which a Qt int cannot hold

    def __init__(self) -> None:
        super().__init__(tr("Time into the capture (ms)"), "", 170)
        self.curves: list[_Curve] = []
        self._memory: RankMemory | None = None
        self._scale = 1
        self._offered: set[str] = set()
        self._lines: list[tuple[_Curve, pg.PlotCurveItem]] = []
        self._marker = pg.InfiniteLine()
        self.describe = self._describe
        self.clicked.connect(self._choose)
        self.series_toggled.connect(self._draw)
        self.plot.sigXRangeChanged.connect(self._trace)
        theme.notifier.changed.connect(self._draw)

    def set_memory(self, memory: RankMemory | None) -> None:
        self._memory, self.curves = memory, _curves(memory) if memory else []
        others = {each.name for each in self.curves if memory and each.levels is not memory.pool}
        self.hidden_series |= others - self._offered
        self._offered |= others
        self.set_legend([(each.name, each.colour) for each in self.curves])
        self._draw()

    def mark(self, moment: int) -> None:
        self._marker.setPos(self._x(moment))

    def _x(self, time: np.ndarray | int) -> np.ndarray | float:
        return (time - (self._memory.origin if self._memory else 0)) / 1e6

    def _time(self, x: float) -> int:
        return (self._memory.origin if self._memory else 0) + round(x * 1e6)

    def _shown(self) -> list[_Curve]:
        return [each for each in self.curves if each.name not in self.hidden_series]

    def _draw(self) -> None:
        self.plot.clear()
        self._lines = []
        if (memory := self._memory) is None:
            return
        colours, top = theme.current(), max((int(each.size.max()) for each in self._shown()), default=0)
        self._scale, unit = memory_unit(top)
        self.set_titles(left=tr("Memory ({unit})").format(unit=unit))
        for curve in self._shown():
            filled = {"fillLevel": 0, "brush": curve.colour + "38"} if curve is self.curves[0] else {}
            self._lines.append((curve, line := pg.PlotCurveItem(pen=curve.colour, **filled)))
            self.plot.addItem(line)
        steps = memory.steps.take((memory.steps.start >= memory.start) & (memory.steps.start < memory.end))
        stride, height = 1 + len(steps) // _MAX_STEP_MARKS, 1.22 * top / self._scale or 1
        for step, start in zip(steps.step[::stride].tolist(), steps.start[::stride].tolist(), strict=True):
            self.plot.addItem(pg.InfiniteLine(self._x(start), pen=colours.border))
            name = tr("Step {step}").format(step=step) if len(steps) <= _MAX_STEP_MARKS // 4 else str(step)
            self.plot.addItem(text := pg.TextItem(name, colours.muted))
            text.setPos(self._x(start), height)
        self._marker.setPen(pg.mkPen(colours.text, style=Qt.PenStyle.DashLine))
        self.plot.addItem(self._marker)
        self.set_extent(
            (float(self._x(memory.start)), float(self._x(max(memory.end, memory.start + 1000)))), (0, height)
        )
        self._trace()

    def _trace(self) -> None:
        start, end = map(self._time, self.plot.vb.viewRange()[0])
        for curve, line in self._lines:
            time, size = outline(curve.levels.time, curve.size, start, end, _BUCKETS)
            line.setData(self._x(time), size / self._scale)

    def _moment_near(self, x: float) -> int | None:
        """The fullest one within a few pixels, since a spike is narrower than a pixel."""
        if self._memory is None:
            return None
        pool, reach = self._memory.pool, _SNAP_PIXELS * self.plot.vb.viewPixelSize()[0]
        first, last = pool.row_at(self._time(x - reach)), pool.row_at(self._time(x + reach))
        return max(int(pool.time[first + pool.allocated[first : last + 1].argmax()]), self._time(x - reach))

    def _describe(self, x: float, _y: float) -> str:
        if (moment := self._moment_near(x)) is None:
            return ""
        levels = (
            tr("{title}: {value}").format(title=each.name, value=memory_text(each.size[each.levels.row_at(moment)]))
            for each in self._shown()
        )
        return "\n".join([f"{self._x(moment):,.3f} ms", *levels, tr("Click to see what is alive here")])

    def _choose(self, x: float, _y: float) -> None:
        if (moment := self._moment_near(x)) is not None:
            self.moment_chosen.emit(moment)


def _curves(memory: RankMemory) -> list[_Curve]:
    pool = memory.pool
    curves = [_Curve(tr("Allocated"), ALLOCATED_COLOUR, pool, pool.allocated)]
    if pool.reserved.max() > 0:
        curves.append(_Curve(tr("Reserved"), RESERVED_COLOUR, pool, pool.reserved))
    others = [each for each in memory.others if each.owner is not MemoryOwner.ALL_POOLS]
    for each, colour in zip(others, _OTHER_COLOURS, strict=False):
        size = each.levels.reserved if each.levels.reserved.max() > 0 else each.levels.allocated
        curves.append(_Curve(component_title(each), colour, each.levels, size))
    return curves
