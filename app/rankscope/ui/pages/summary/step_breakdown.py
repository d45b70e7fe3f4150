"""The stacked computation and communication chart, with its filters and its table."""

import numpy as np
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from rankscope.diagnosis.analysis import Analysis
from rankscope.i18n import mark, tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.reports import colours
from rankscope.ui.state.session import Session
from rankscope.ui.widgets.bars import BarChart, Series
from rankscope.ui.widgets.basics import Notice, fill_combo, flow
from rankscope.ui.widgets.filters import StepFilter
from rankscope.ui.widgets.table import DataTable

_PARTS = (
    mark("Computing (not overlapped)"),
    mark("Overlapped"),
    mark("Communication (not overlapped)"),
    mark("Free"),
    mark("Preparing"),
)
_COLOURS = (colours.COMPUTE, colours.OVERLAPPED, colours.COMMUNICATION, colours.IDLE, colours.PREPARING)


class StepBreakdown(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._analysis: Analysis | None = None
        self._drawn: object = None
        self._ranks: list[int] = []
        self.step, self.group, self.order, self.top = StepFilter(session), QComboBox(), QComboBox(), QComboBox()
        fill_combo(self.order, [(tr("Rank"), None), *((tr(name), at) for at, name in enumerate(_PARTS))])
        fill_combo(self.top, [(tr("All"), None), *((str(2**power), 2**power) for power in range(9))])
        self.group.currentIndexChanged.connect(self._choose_group)
        self.order.currentIndexChanged.connect(self._draw)
        self.top.currentIndexChanged.connect(self._draw)
        self.notice = Notice()
        self.chart = BarChart(tr("Rank"), tr("Time per step (ms)"), 250)
        self.table = DataTable("step-time", 8)
        self.chart.bar_chosen.connect(self._choose_rank)
        self.table.row_chosen.connect(self._choose_rank)
        titles = (tr("Step"), tr("Rank Group"), tr("Order By"), tr("Top"))
        self._filters = flow(*zip(titles, (self.step, self.group, self.order, self.top), strict=True))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self._filters, self.notice, self.chart, self.table):
            column.addWidget(widget)

    def show_analysis(self, analysis: Analysis) -> None:
        profile, selection = analysis.profile, self._session.selection
        if analysis is not self._analysis or selection.group != self.group.currentData():
            self._analysis, self._drawn = analysis, None
            groups = {analysis.group_label(at): at for at, group in enumerate(profile.groups) if len(group.members) > 1}
            if selection.group is not None:
                groups[analysis.group_label(selection.group)] = selection.group
            fill_combo(self.group, [(tr("All"), None), *groups.items()], selection.group)
            self.group.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            self.group.setMinimumContentsLength(18)
        self.step.show_steps(profile.steps)
        for widget in (self._filters, self.chart, self.table):
            widget.setVisible(len(profile.step_times) > 0)
        if len(profile.step_times):
            self.notice.set_text("")
            self._draw()
        elif profile.partial:
            self.notice.set_text(tr("Step times appear once the kernels have been read."))
        else:
            self.notice.set_text(with_hint(tr("There are no step times."), profile, Recordable.KERNELS))

    def forget(self) -> None:
        self._analysis = self._drawn = None

    def _draw(self) -> None:
        if self._analysis is None:
            return
        selection = self._session.selection
        state = (selection.step, selection.group, self.order.currentData(), self.top.currentData())
        if state != self._drawn:
            self._drawn = state
            self._draw_bars(self._analysis, *state)
        self.chart.mark(set(selection.ranks) or (self._analysis.verdict.culprits if self._analysis.verdict else ()))

    def _draw_bars(
        self, analysis: Analysis, step: int | None, group: int | None, order: int | None, top: int | None
    ) -> None:
        times = analysis.profile.step_times
        if step is not None:
            times = times.take(times.step == step)
        if group is not None:
            times = times.take(np.isin(times.rank, analysis.profile.groups[group].members))
        ranks, which = np.unique(times.rank, return_inverse=True)
        parts = (
            times.computing - times.overlapped,
            times.overlapped,
            times.not_overlapped,
            times.free,
            times.preparing,
        )
        means = np.array([np.bincount(which, part) / np.bincount(which) / 1e6 for part in parts])
        shown = (np.arange(len(ranks)) if order is None else np.argsort(-means[order], kind="stable"))[:top]
        self._ranks, means = ranks[shown].tolist(), means[:, shown]
        series = [Series(tr(name), colour, mean) for name, colour, mean in zip(_PARTS, _COLOURS, means, strict=True)]
        self.chart.set_bars(self._ranks, series, "ms")
        total = np.maximum(means.sum(axis=0), 1e-9) / 100
        self.table.set_frame(
            {
                tr("Rank"): self._ranks,
                tr("Computing (ms)"): means[0] + means[1],
                tr("Communication (ms)"): means[1] + means[2],
                tr("Overlapped (ms)"): means[1],
                tr("Free (ms)"): means[3],
                tr("Computing (%)"): (means[0] + means[1]) / total,
                tr("Communication (%)"): (means[1] + means[2]) / total,
            }
        )

    def _choose_group(self) -> None:
        self._session.select(group=self.group.currentData())

    def _choose_rank(self, position: int) -> None:
        self._session.select(ranks=(self._ranks[position],))
