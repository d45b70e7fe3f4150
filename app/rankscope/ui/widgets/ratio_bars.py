"""Bars with lines of percentages over them, on a second axis."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from rankscope.i18n import tr
from rankscope.ui.widgets.bars import BarChart, Series

DOTTED_UP_TO = 64


class RatioBarChart(BarChart):
    ratios: Sequence[Series] = ()

    def set_bars_and_ratios(
        self, categories: Sequence[object], bars: Sequence[Series], ratios: Sequence[Series], unit: str
    ) -> None:
        self.ratios = ratios
        self.set_bars(categories, bars, unit)
        self.set_legend([(each.name, each.colour) for each in (*bars, *ratios)])
        self.set_titles(right=tr("Ratio (%)") if ratios else "")
        self.plot.showAxis("right", bool(ratios))
        self.axis("right").setGrid(False)
        self.axis("right").unlinkFromView()
        self.axis("right").setRange(0, 110)

    def set_stacked(self, stacked: bool) -> None:
        """Takes effect with the next bars. Changes, which can be negative, belong side by side."""
        self._stacked = stacked

    def tip_lines(self, position: int) -> list[str]:
        return super().tip_lines(position) + [f"{each.name}: {each.values[position]:.1f} %" for each in self.ratios]

    def _draw(self) -> None:
        super()._draw()
        # The bars never zoom vertically, so the lines can share their coordinates.
        per_cent = self._home["yRange"][1] / 110
        for each in self.ratios:
            if each.name not in self.hidden_series and np.isfinite(each.values).any():
                dots = {"symbol": "o", "symbolSize": 6, "symbolBrush": each.colour, "symbolPen": "w"}
                line = pg.PlotDataItem(
                    each.values * per_cent,
                    pen=each.colour,
                    connect="finite",
                    **(dots if len(each.values) <= DOTTED_UP_TO else {}),
                )
                self._items.append(line)
                self.plot.addItem(line)
