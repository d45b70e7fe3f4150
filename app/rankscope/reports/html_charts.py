"""The geometry of the report's bar charts; the template turns it into SVG."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankscope.i18n import tr

WIDTH, LEFT, TOP, BOTTOM = 920, 64, 16, 40
MAX_BAR_WIDTH = 44


class SvgSeries(NamedTuple):
    name: str
    style: str  # its colour, under the released name of this field
    values: np.ndarray

    @property
    def colour(self) -> str:
        return self.style


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class SvgColumn(NamedTuple):
    middle: float
    top: float
    label: str  # empty where there is no room for it
    tip: str
    marked: bool
    bars: list[Bar]


@dataclass(frozen=True)
class SvgBarChart:
    x_title: str
    y_title: str
    series: Sequence[SvgSeries]
    columns: list[SvgColumn]
    ticks: list[tuple[float, str]]
    height: int
    floor: int
    left: int = LEFT
    width: int = WIDTH


def bar_chart(
    titles: tuple[str, str],
    categories: Sequence[object],
    series: Sequence[SvgSeries],
    *,
    stacked: bool,
    marked: Collection[object] = (),
    height: int = 240,
) -> SvgBarChart:
    """`titles` are those of the x and y axes."""
    values = np.nan_to_num(np.array([each.values for each in series], float)).clip(0)
    tops = values.cumsum(axis=0) if stacked else values
    highest = float(tops.max()) or 1.0
    power = 10 ** math.floor(math.log10(highest / 5))
    spacing = next(power * each for each in (1, 2, 5, 10, 20) if 5 * power * each >= highest)
    lines, floor = math.ceil(highest / spacing), height - BOTTOM
    scale, pitch = (floor - TOP) / (lines * spacing), (WIDTH - LEFT) / len(categories)
    abreast = 1 if stacked else len(series)
    width = min(0.76 * pitch / abreast, MAX_BAR_WIDTH)
    stride = math.ceil((10 + 7 * max(len(str(each)) for each in categories)) / pitch)
    columns = []
    for at, category in enumerate(categories):
        middle = LEFT + (at + 0.5) * pitch
        bars = [
            Bar(
                round(middle + (which % abreast - abreast / 2) * width, 1),
                round(floor - tops[which, at] * scale, 1),
                round(width, 1),
                round(values[which, at] * scale, 1),
                each.colour,
            )
            for which, each in enumerate(series)
        ]
        facts = (
            tr("{title}: {value}").format(title=each.name, value=f"{value:,.3f}")
            for each, value in zip(series, values[:, at], strict=True)
        )
        tip = "\n".join([f"{titles[0]} {category}", *facts])
        label = "" if at % stride else str(category)
        columns.append(SvgColumn(round(middle, 1), min(bar.y for bar in bars), label, tip, category in marked, bars))
    ticks = [(round(floor - line * spacing * scale, 1), f"{line * spacing:,.10g}") for line in range(lines + 1)]
    return SvgBarChart(*titles, series, columns, ticks, height, floor)
