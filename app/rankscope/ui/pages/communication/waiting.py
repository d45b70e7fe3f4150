"""Waiting against transfer for each rank, and the operators behind it."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit

from rankscope.diagnosis.views.communication.study import CommunicationStudy
from rankscope.diagnosis.views.communication.waiting import rank_times, telling_ranks
from rankscope.diagnosis.views.remarks import waiting_remarks
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.reports import colours
from rankscope.ui.state.session import Moment
from rankscope.ui.widgets.bars import Series
from rankscope.ui.widgets.basics import Section, button, label
from rankscope.ui.widgets.ratio_bars import RatioBarChart
from rankscope.ui.widgets.remarks import RemarkList
from rankscope.ui.widgets.table import DataTable

LISTED_OPERATORS = 20_000


class WaitingSection(Section):
    all_requested = Signal()
    ranks_chosen = Signal(object)

    def __init__(self) -> None:
        self.notice, self.caption = RemarkList(), label(role="muted", wrap=True)
        self.chart = RatioBarChart(tr("Rank"), tr("Time (ms)"), 190)
        super().__init__(tr("Waiting and transfer"), self.notice, self.caption, self.chart)
        self.all_operators = button(tr("Show all operators"), self.all_requested.emit, "link")
        self.tools.addWidget(self.all_operators)
        self._study: CommunicationStudy | None = None
        self.chart.bar_chosen.connect(self._choose)

    def set_study(self, study: CommunicationStudy | None) -> None:
        self._study = study
        if study is not None:
            self.notice.set_remarks(waiting_remarks(study, study.side.verdict) if study.side.verdict else [])
            self.show_operator()

    def show_operator(self, row: int | None = None) -> None:
        """One operation, given as a row of `profile.ops`, or with None all that are chosen."""
        if (study := self._study) is None:
            return
        profile, matching, times = study.side.profile, study.side.matching, study.times
        notes = [tr("Waiting lasts until the last rank arrives, so a short bar is a rank that the others waited for.")]
        changes = study.baseline.changes if study.baseline and row is None else None
        if row is not None:
            times = rank_times(profile, matching, matching.rows_of_event(row))
            notes.insert(0, tr("Only {operator}.").format(operator=profile.names[profile.ops.name[row]]))
        elif changes is not None:
            times, notes = changes, [tr("Change per step against the baseline.")]
        if profile.missing_ranks:
            message = tr("Waiting for ranks that are not in the profile ({ranks}) counts as transfer.")
            notes.append(message.format(ranks=ranks_text(profile.missing_ranks, 4)))
        self.caption.setText(" ".join(notes))
        self.all_operators.setVisible(row is not None)
        bars = [
            Series(tr("Transfer"), colours.COMMUNICATION, times.transfer / 1e6),
            Series(tr("Waiting"), colours.WAITING, times.waiting / 1e6),
        ]
        shares = [Series(tr("Share of waiting"), colours.NEUTRAL, 100 * times.waiting_share)] if changes is None else []
        self.chart.set_stacked(changes is None)
        self.chart.set_titles(left=tr("Time (ms)") if changes is None else tr("Change (ms)"))
        self.chart.set_bars_and_ratios(times.ranks.tolist(), bars, shares, "ms")

    def _choose(self, position: int) -> None:
        self.ranks_chosen.emit((self.chart.categories[position],))


class OperatorSection(Section):
    operator_chosen = Signal(int)  # a row of `profile.ops`
    jump_requested = Signal(object)

    def __init__(self) -> None:
        self.table, self.footnote = DataTable("operators", 7), label(role="muted", wrap=True)
        super().__init__(tr("Operators"), self.table, self.footnote)
        self.search = QLineEdit(placeholderText=tr("Filter by name"))
        self.search.setAccessibleName(tr("Filter by name"))
        self.search.setClearButtonEnabled(True)
        self.search.setFixedWidth(200)
        self.jump = button(tr("Show in Timeline"), self._jump)
        self.tools.addWidget(self.search)
        self.tools.addWidget(self.jump)
        action = QAction(tr("Show in Timeline"), self.table)
        action.triggered.connect(self._jump)
        self.table.addAction(action)
        self._study: CommunicationStudy | None = None
        self._last, self._chosen = np.zeros(0, int), 0
        self.table.row_chosen.connect(self._choose)
        self.table.row_activated.connect(self._activate)
        self.search.textChanged.connect(self._draw)

    def set_study(self, study: CommunicationStudy | None) -> None:
        self._study = study
        self._draw()

    def _draw(self) -> None:
        if (study := self._study) is None:
            return
        profile, operators = study.side.profile, study.operators
        rows = np.arange(len(operators.last))
        if wanted := self.search.text().strip().lower():
            fits = np.array([wanted in name.lower() for name in profile.names], bool)
            rows = rows[fits[profile.ops.name[operators.last]]]
        found, rows = len(rows), rows[:LISTED_OPERATORS]
        self._last, self._chosen = operators.last[rows], 0
        ops = profile.ops.take(self._last)
        columns = {
            tr("Operator"): np.array([profile.names[name] for name in ops.name.tolist()], object),
            tr("Group"): np.array([*study.labels, "–"], object)[ops.group],
            tr("Step"): ops.step,
            tr("Last rank"): ops.rank,
            tr("Waiting (ms)"): operators.waiting[rows] / 1e6,
            tr("Transfer (ms)"): operators.transfer[rows] / 1e6,
        }
        if (ops.size_bytes >= 0).any():
            columns[tr("Size (MB)")] = np.where(ops.size_bytes >= 0, ops.size_bytes / 1e6, np.nan)
        self.table.set_frame(columns, fine=[tr("Size (MB)")])
        self.jump.setEnabled(found > 0)
        text = tr("Operators: {count:,}. Choose one to see it on each rank; press Enter to open it in the Timeline.")
        if found > len(rows):
            text = tr(
                "The {shown:,} of {count:,} operators with the most waiting. Choose a step or group for the rest."
            )
        self.footnote.setText(text.format(count=found, shown=len(rows)))

    def _choose(self, row: int) -> None:
        self._chosen = row
        self.operator_chosen.emit(int(self._last[row]))

    def _activate(self, row: int) -> None:
        self._chosen = row
        self._jump()

    def _jump(self) -> None:
        if self._study is not None and len(self._last):
            row, side = int(self._last[self._chosen]), self._study.side
            self.jump_requested.emit(Moment(row, telling_ranks(side.profile, side.matching, row)))


class RankSection(Section):
    ranks_chosen = Signal(object)

    def __init__(self) -> None:
        self.table = DataTable("communication-by-rank", 8)
        super().__init__(tr("Ranks"), self.table)
        self._ranks = np.zeros(0, int)
        self.table.row_chosen.connect(self._choose)

    def set_study(self, study: CommunicationStudy | None) -> None:
        if study is not None:
            times = study.times
            self._ranks = times.ranks
            columns = {
                tr("Rank"): times.ranks,
                tr("Operators"): times.calls,
                tr("Elapsed (ms)"): times.elapsed / 1e6,
                tr("Waiting (ms)"): times.waiting / 1e6,
                tr("Transfer (ms)"): times.transfer / 1e6,
                tr("Waiting (%)"): 100 * times.waiting_share,
            }
            self.table.set_frame(columns | {f"{name} (GB/s)": each for name, each in study.bandwidths.items()})

    def _choose(self, row: int) -> None:
        self.ranks_chosen.emit((int(self._ranks[row]),))
