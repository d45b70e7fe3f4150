"""Advice on the layout, and the cells that keep their groups waiting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from rankscope.diagnosis.views.layout.lateness import LateCell
from rankscope.diagnosis.views.layout.study import View
from rankscope.i18n import tr
from rankscope.strategy.detection.naming import members_text
from rankscope.ui.widgets.basics import Notice, Section, button, clear_layout, label
from rankscope.ui.widgets.table import DataTable

NOTICEABLE_WAIT = 0.01  # of the step


def add_link(notice: Notice, text: str, action: Callable[[], object]) -> QPushButton:
    link, row = button(text, action, "link"), notice.layout()
    assert row is not None
    link.setStyleSheet("padding: 0 6px")
    row.addWidget(link)
    return link


class AdvicePanel(Section):
    ranks_chosen = Signal(object)

    def __init__(self) -> None:
        notices = QWidget()
        self._column = QVBoxLayout(notices)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._late_title = label(
            tr(
                "Last to arrive: how much longer the others spent in each group, per step. Slow Ranks traces the cause."
            ),
            "muted",
            wrap=True,
        )
        self.late_table = DataTable("last-to-arrive", 3)
        super().__init__(tr("Advice"), notices, self._late_title, self.late_table)
        self.notices: list[Notice] = []
        self._late: list[LateCell] = []
        self.late_table.row_chosen.connect(self._choose)

    def set_view(self, view: View) -> None:
        study, self.notices = view.study, []
        clear_layout(self._column)
        for advice in study.advice:
            notice = self._add(advice.text, "advice")
            if advice.ranks:
                add_link(notice, tr("Show"), partial(self.ranks_chosen.emit, advice.ranks))
        total = study.measures.mean("total") / study.measures.steps if study.measures else np.nan
        self._late = [each for each in view.late if each.score_us >= NOTICEABLE_WAIT * np.nan_to_num(total)]
        if study.baseline is not None:
            self._add(tr("There is no advice while comparing. Untick “Against the baseline” to see it."), "info")
        elif not study.question.trusted:
            self._add(tr("The ranks' operations do not pair up, so no advice is drawn from their times."), "warning")
        elif study.measures is not None and np.isnan(total):
            self._add(
                tr("This profile has no step times. Open the rank folders, with the profiler's step table."), "info"
            )
        elif view.grid is None:
            self._add(tr("Enter the strategy for advice on hosts, stages and overlap."), "info")
        elif not study.advice and study.measures is None:
            self._add(
                tr("No tensor-parallel group crosses hosts. Open a profile for advice from its numbers."), "success"
            )
        elif not study.advice:
            self._add(tr("Nothing stands out in this layout."), "success")
        for widget in (self._late_title, self.late_table):
            widget.setVisible(bool(self._late))
        columns: dict[str, list[object]] = {
            tr("Cell"): [each.name for each in self._late],
            tr("Ranks"): [members_text(each.ranks) for each in self._late],
        }
        for axis in self._late[0].waits_us if self._late else ():
            header = tr("{kind} wait (ms)").format(kind=axis.upper())
            columns[header] = [each.waits_us[axis] / 1000 for each in self._late]
        self.late_table.set_frame(columns)

    def _add(self, text: str, tone: str) -> Notice:
        self.notices.append(Notice(text, tone))
        self._column.addWidget(self.notices[-1])
        return self.notices[-1]

    def _choose(self, row: int) -> None:
        self.ranks_chosen.emit(self._late[row].ranks)
