"""The link matrix and the table of links beside it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QCheckBox, QComboBox, QGraphicsPathItem, QHBoxLayout, QWidget

from rankscope.diagnosis.views.communication.links import (
    JUDGED_FROM_BYTES,
    TOTAL,
    LinkMatrix,
    operator_matrix,
)
from rankscope.diagnosis.views.communication.study import CommunicationStudy
from rankscope.diagnosis.views.remarks import links_remark
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import mark, tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.ui import theme
from rankscope.ui.widgets.basics import Notice, Section, button, fill_combo, label, labelled, tooltip
from rankscope.ui.widgets.heatmap import HeatMap
from rankscope.ui.widgets.table import DataTable

MAX_MATRIX_RANKS = 1024
CROWDED_FROM = 128
TRANSPORT_COLOURS = {"HCCS": "#F82D18", "PCIE": "#EAC299", "RDMA": "#C7EEF5", "LOCAL": "#0177FF", "SIO": "#48AA82"}
_METRICS = {
    "bandwidth": (mark("Bandwidth"), "GB/s"),
    "size": (mark("Size"), "MB"),
    "time": (mark("Time"), "ms"),
    "transport": (mark("Transport"), ""),
}


class LinkMap(HeatMap):
    """A heat map that can also colour by category, and that outlines slow cells."""

    def __init__(self) -> None:
        super().__init__(tr("Source rank"), tr("Destination rank"), 340)
        self.setMinimumWidth(340)
        self._outlines = QGraphicsPathItem()
        self._pointers = pg.ScatterPlotItem(symbol="t", size=11, pen="k", brush=theme.WARNING)
        self._outlines.setPen(pg.mkPen(theme.WARNING, width=2))
        for item in (self._outlines, self._pointers):
            item.setZValue(5)
            self.plot.addItem(item)

    def show_categories(self, names: Sequence[str]) -> None:
        """Recolour the grid, whose values are positions in `names`."""
        colours = [TRANSPORT_COLOURS.get(name, theme.SERIES[3 + at % 8]) for at, name in enumerate(names)]
        self.set_legend(list(zip(names, colours, strict=True)), toggles=False)
        if names:
            palette = np.array([[*bytes.fromhex(each[1:]), 255] for each in colours] + [[0] * 4], np.uint8)
            self._image.setImage(palette[np.nan_to_num(self.values, nan=-1).astype(int)], autoLevels=False)
            self._bar.hide()
            for text in self._printed:
                name = names[int(self.values[round(text.pos().y()), round(text.pos().x())])]
                text.setColor("k")
                self._printed[text] = [name, name[:1]]
            self._fit_printed()

    def outline(self, rows: np.ndarray, columns: np.ndarray) -> None:
        path = QPainterPath()
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            path.addRect(QRectF(column - 0.5, row - 0.5, 1, 1))
        self._outlines.setPath(path)
        self._pointers.setData(columns + 0.38, rows - 0.4)


class LinkSection(Section):
    ranks_chosen = Signal(object)
    sample_changed = Signal()
    all_requested = Signal()

    def __init__(self) -> None:
        self.notice, self.footnote = Notice(), label(role="muted", wrap=True)
        self.map, self.table = LinkMap(), DataTable("links", None)
        self._pair = QWidget()
        row = QHBoxLayout(self._pair)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.map, 8)
        row.addWidget(self.table, 11)
        super().__init__(tr("Link matrix"), self.notice, self._pair, self.footnote)
        self.figure, self.sample, self.to_itself = QComboBox(), QComboBox(), QCheckBox(tr("Traffic to itself"))
        fill_combo(self.figure, [(tr(name), key) for key, (name, _) in _METRICS.items()])
        self.sample.setToolTip(tooltip(tr("The total, or one operation that the profiler picked by its bandwidth")))
        self._sample_field = labelled(tr("Sample"), self.sample)
        self._controls = labelled(tr("Show"), self.figure), self._sample_field, self.to_itself
        self.tools.setSpacing(14)
        self.all_operators = button(tr("Show all operators"), self.all_requested.emit, "link")
        for control in (self.all_operators, *self._controls):
            self.tools.addWidget(control)
        self._study: CommunicationStudy | None = None
        self._operator = ""  # the name of the one that is chosen
        self._own: LinkMatrix | None = None  # its links, if the profile holds any
        self._rows = self._entry_at = np.zeros(0, int)
        self.map.describe_cell = self._describe
        self.map.cell_chosen.connect(self._choose_cell)
        self.table.row_chosen.connect(self._choose_row)
        self.figure.currentIndexChanged.connect(self._draw)
        self.to_itself.toggled.connect(self._draw)
        self.sample.currentIndexChanged.connect(self.sample_changed)

    @property
    def chosen_sample(self) -> str:
        return self.sample.currentData() or TOTAL

    def set_study(self, study: CommunicationStudy | None) -> None:
        self._study, self._operator, self._own = study, "", None
        samples = study.samples if study else []
        fill_combo(
            self.sample, [(tr("total") if each == TOTAL else each, each) for each in samples], self.chosen_sample
        )
        self._draw()

    def show_operator(self, row: int | None = None) -> None:
        """One operation, given as a row of `profile.ops`, or with None all that are chosen."""
        self._operator, self._own = "", None
        if self._study is not None and row is not None:
            side = self._study.side
            own = operator_matrix(side.profile, side.matching, row)
            self._operator = side.profile.names[side.profile.ops.name[row]]
            self._own = own if (own.source != own.target).any() else None
        self._draw()

    def _links(self, study: CommunicationStudy) -> LinkMatrix:
        return study.links if self._own is None else self._own

    def _operator_note(self) -> str:
        if self._own is not None:
            return tr("Only {operator}, on the links where the profiler kept it.").format(operator=self._operator)
        if self._operator:
            return tr("The profiler kept no links for {operator} alone.").format(operator=self._operator)
        return tr("Choose an operator below to see its own links.")

    def _draw(self) -> None:
        if (study := self._study) is None:
            return
        links = self._links(study)
        self._rows = rows = np.flatnonzero(self.to_itself.isChecked() | (links.source != links.target))
        for control in self._controls:
            control.setVisible(bool(study.samples))
        self._sample_field.setVisible(len(study.samples) > 1 and self._own is None)
        self.all_operators.setVisible(self._own is not None)
        self._pair.setVisible(len(rows) > 0)
        self.notice.set_text(*self._remark(study))
        ranks = np.union1d(links.source[rows], links.target[rows])
        self.map.setVisible(len(ranks) <= MAX_MATRIX_RANKS)
        notes = [tr("The matrix shows the change per step against the baseline.")] if self._compares() else []
        if len(ranks) > MAX_MATRIX_RANKS:
            notes = [
                tr("Choose a group to see its matrix: it is drawn for up to {most} ranks.").format(
                    most=MAX_MATRIX_RANKS
                )
            ]
        elif len(rows):
            has_grey = self._draw_map(study, ranks)
            if len(ranks) > CROWDED_FROM:
                notes.append(tr("Choose a group, or zoom with Ctrl + wheel, to see single links."))
            if has_grey:
                notes.append(tr("Grey links carried under 1 MB, so their time is latency and not bandwidth."))
        if links.unresolved:
            message = tr("Records left out because an end is a rank that is not in the profile: {count}.")
            notes.append(message.format(count=links.unresolved))
        if len(rows):
            notes.append(self._operator_note())
        self.footnote.setText(" ".join(notes))
        self.footnote.setVisible(bool(notes))
        self._draw_table(links, ranks)

    def _draw_table(self, links: LinkMatrix, ranks: np.ndarray) -> None:
        rows = self._rows
        frame = {tr("From"): links.source[rows], tr("To"): links.target[rows], tr("Type"): links.transport[rows]}
        if self._compares() and 0 < len(ranks) <= MAX_MATRIX_RANKS:
            cells = tuple(np.searchsorted(ranks, ends[rows]) for ends in (links.target, links.source))
            header = tr("Change ({unit})").format(unit=_METRICS[self.figure.currentData()][1])
            frame[header] = np.where(self._entry_at[cells] == rows, self.map.values[cells], np.nan)
        figures = {
            "GB/s": links.bandwidth,
            tr("% of peers"): 100 * links.speed,
            "MB": links.size_bytes / 1e6,
            "ms": links.transit / 1e6,
        }
        self.table.set_frame(frame | {header: column[rows] for header, column in figures.items()}, 2, ["MB", "ms"])

    def _compares(self) -> bool:
        baseline = self._study.baseline if self._study and self._own is None else None
        return baseline is not None and len(baseline.links) > 0 and self.figure.currentData() != "transport"

    def _draw_map(self, study: CommunicationStudy, ranks: np.ndarray) -> bool:
        """Gives whether any link is drawn grey."""
        links, metric = self._links(study), self.figure.currentData()
        self._entry_at = _entries(links, self._rows, ranks)
        # Few pairs of ranks have a link, so only their cells are worked on.
        cells = np.divmod(np.flatnonzero(self._entry_at >= 0), len(ranks))
        shown = self._entry_at[cells]
        transports, codes = np.unique(links.transport, return_inverse=True)
        if study.baseline is not None and self._compares():
            other = study.baseline.links
            earlier = _entries(other, np.arange(len(other)), ranks)[cells]
            before = _figures(other, metric, study.baseline.steps)[earlier]
            steps = study.side.scope.step_count(study.side.profile)
            figures = _figures(links, metric, steps)[shown] - np.nan_to_num(before)
        else:
            figures = (codes if metric == "transport" else _figures(links, metric))[shown]
        latency_bound = (links.size_bytes[shown] < JUDGED_FROM_BYTES) & (metric == "bandwidth")
        values, muted = np.full(self._entry_at.shape, np.nan), np.zeros(self._entry_at.shape, bool)
        values[cells], muted[cells] = figures, latency_bound
        # A scale no wider than the values would paint differences of a per cent red.
        highest = np.fmax.reduce(np.abs(figures[~latency_bound]), initial=0)
        cover = (-highest, highest) if self._compares() else (highest / 2,)
        labels, unit = ranks.tolist(), _METRICS[metric][1]
        self.map.set_grid(labels, labels, values, unit, reverse=metric == "bandwidth", cover=cover, muted=muted)
        self.map.show_categories(transports.tolist() if metric == "transport" else [])
        self.map.outline(*(axis[links.slow[shown]] for axis in cells))
        return bool(latency_bound.any())

    def _remark(self, study: CommunicationStudy) -> tuple[str, str]:
        links = self._links(study)
        if not study.samples:
            lack = tr("This profile has no link matrix, so a slow link shows only as long transfer in its group.")
            return with_hint(lack, study.side.profile, Recordable.LINKS), "info"
        if not len(self._rows) and links.unresolved:
            return tr("The other ends of these links are not known. Open the other ranks of the group too."), "info"
        if not len(self._rows):
            return tr("No traffic between ranks is recorded for this choice."), "info"
        if not np.isfinite(links.speed).any():
            return tr(
                "No link can be judged here: each carried under 1 MB, or no other link did the same work."
            ), "info"
        if study.side.verdict is None:
            return "", "info"
        remark = links_remark(links, study.side.verdict)
        return remark.text, remark.tone

    def _describe(self, row: int, column: int) -> str:
        if self._study is None:
            return ""
        links, at = self._links(self._study), self._entry_at[row, column]
        lines = [
            f"{links.source[at]} → {links.target[at]} ({links.transport[at]})",
            f"{tr('Bandwidth')}: {links.bandwidth[at]:,.2f} GB/s",
            f"{tr('Size')}: {_size_text(links.size_bytes[at])}",
            f"{tr('Time')}: {duration_text(links.transit[at])}",
        ]
        if np.isfinite(links.speed[at]):
            lines.append(tr("{share} of the speed of comparable links").format(share=percent_text(links.speed[at])))
        if self._compares():
            lines.append(
                f"{tr('Change')}: {self.map.values[row, column]:+,.3f} {_METRICS[self.figure.currentData()][1]}"
            )
        return "\n".join(lines)

    def _choose_cell(self, row: int, column: int) -> None:
        self.table.choose_row(int(np.searchsorted(self._rows, self._entry_at[row, column])))

    def _choose_row(self, row: int) -> None:
        if self._study is not None:
            links, at = self._links(self._study), self._rows[row]
            self.ranks_chosen.emit(tuple(sorted({int(links.source[at]), int(links.target[at])})))


def _size_text(size: float) -> str:
    return f"{size / 1e6:,.3f} MB" if size >= 1e6 else tr("{count:,} bytes").format(count=round(size))


def _entries(links: LinkMatrix, rows: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """By [destination, source], the entry to show, or -1. Of several transports, the one that carried most."""
    rows = rows[np.isin(links.source[rows], ranks) & np.isin(links.target[rows], ranks)]
    rows = rows[np.argsort(links.size_bytes[rows], kind="stable")]
    entries = np.full((len(ranks), len(ranks)), -1, np.int32)
    entries[np.searchsorted(ranks, links.target[rows]), np.searchsorted(ranks, links.source[rows])] = rows
    return entries


def _figures(links: LinkMatrix, metric: str, steps: int = 1) -> np.ndarray:
    """By entry, with a last NaN for the cells that have none."""
    figures = {
        "bandwidth": links.bandwidth,
        "size": links.size_bytes / 1e6 / steps,
        "time": links.transit / 1e6 / steps,
    }
    return np.append(figures[metric], np.nan)
