"""The verdict as it bears on the layout, and how long the culprits' cells keep their groups waiting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from rankscope.diagnosis.findings import Verdict
from rankscope.diagnosis.views.layout.lateness import LateCell
from rankscope.diagnosis.views.layout.study import View
from rankscope.diagnosis.views.remarks import blamed_cells, layout_remarks
from rankscope.i18n import tr
from rankscope.strategy.detection.naming import members_text
from rankscope.ui.widgets.basics import Notice, Section, button, clear_layout, label
from rankscope.ui.widgets.table import DataTable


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

    def set_view(self, view: View, verdict: Verdict | None = None) -> None:
        study, self.notices = view.study, []
        clear_layout(self._column)
        remarks = layout_remarks(verdict) if verdict else []
        for remark in remarks:
            self._add(remark.text, remark.tone, remark.ranks if view.grid else ())
        for advice in study.advice:
            self._add(advice.text, "advice", advice.ranks)
        self._late = blamed_cells(view.late, verdict) if verdict else []
        if study.measures is None:
            if not study.advice:
                text = tr("No tensor-parallel group crosses hosts. Open a profile for advice from its numbers.")
                self._add(text, "success")
        elif verdict is None:
            self._add(tr("Working out the verdict…"), "info")
        elif np.isnan(study.measures.mean("total")):
            text = tr("This profile has no step times. Open the rank folders, with the profiler's step table.")
            self._add(text, "info")
        elif view.grid is None:
            self._add(tr("Enter the strategy to see the ranks in their layout."), "info")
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

    def _add(self, text: str, tone: str, ranks: tuple[int, ...] = ()) -> None:
        self.notices.append(Notice(text, tone))
        self._column.addWidget(self.notices[-1])
        if ranks:
            add_link(self.notices[-1], tr("Show"), partial(self.ranks_chosen.emit, ranks))

    def _choose(self, row: int) -> None:
        self.ranks_chosen.emit(self._late[row].ranks)
