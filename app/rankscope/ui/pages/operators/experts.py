"""The experts' load by rank, layer and step."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QComboBox, QHBoxLayout

from rankscope.diagnosis.views.operators.experts import ExpertLoad, LoadSource, expert_load, no_experts_text
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.reports.operator_tables import experts_sentence, experts_table
from rankscope.ui.pages.operators.view import OperatorQuestion, OperatorView
from rankscope.ui.state.session import Session
from rankscope.ui.widgets.basics import fill_combo, label, labelled
from rankscope.ui.widgets.filters import StepFilter
from rankscope.ui.widgets.heatmap import HeatMap
from rankscope.ui.widgets.table import DataTable

LEAST_SCALE = 0.2  # a scale no wider than the values would paint differences of a per cent red


class ExpertsView(OperatorView):
    filters = ()
    needs_verdict = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.experts: ExpertLoad | None = None
        self.summary, self.note = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.across, self.step = QComboBox(), StepFilter(session)
        self.map, self.table = HeatMap(tr("Layer"), tr("Rank"), 340), DataTable("experts", None)
        self._step_field = labelled(tr("Step"), self.step)
        self._ranks = np.zeros(0, np.int64)
        fill_combo(self.across, [(tr("Layer"), True), (tr("Step"), False)], True)
        top, pair = QHBoxLayout(), QHBoxLayout()
        top.setSpacing(16)
        top.addWidget(self.summary, 1)
        top.addWidget(self._step_field)
        top.addWidget(labelled(tr("Columns"), self.across))
        pair.addWidget(self.map, 1)
        pair.addWidget(self.table, 1)
        self.body.addLayout(top)
        self.body.addLayout(pair, 1)
        self.body.addWidget(self.note)
        self.across.currentIndexChanged.connect(self._draw_map)
        self.map.cell_chosen.connect(self._choose_cell)
        self.table.row_chosen.connect(self._choose_row)

    def work(self, question: OperatorQuestion) -> Callable[[Progress], Any]:
        return partial(expert_load, question.analysis)

    def ask(self, question: OperatorQuestion) -> None:
        super().ask(question)
        self.step.show_steps(question.analysis.profile.steps)
        self._draw_map()

    def clear(self) -> None:
        self.experts = None

    def draw(self, question: OperatorQuestion, answer: ExpertLoad | None) -> None:
        self.experts = answer
        if answer is None:
            self.explain(tr("This profile shows no expert load"), no_experts_text(question.analysis.profile))
            return
        self.summary.setText(experts_sentence(answer))
        notes = [
            tr("Load is the rows of each rank's grouped matrix multiplications, over the mean of its expert group.")
            if answer.source == LoadSource.SHAPES
            else tr("Load is what each rank sends back after its experts ran, over the mean of its expert group."),
            tr("Layers count from 0 in each pipeline stage.")
            if answer.layers_known
            else tr("The loads do not tell the layers apart, so a column is one pass through the experts, in order."),
        ]
        self.note.setText(" ".join(notes))
        self.table.set_frame(columns := experts_table(answer), 2, columns)
        self._draw_map()

    def _draw_map(self) -> None:
        if (experts := self.experts) is None:
            return
        by_layer = self.across.currentData()
        self._step_field.setVisible(by_layer)
        self._ranks, columns, grid = experts.relative(by_layer=by_layer, step=self.session.selection.step)
        self.map.set_titles(bottom=(tr("Layer") if experts.layers_known else tr("Pass")) if by_layer else tr("Step"))
        reach = np.fmax.reduce(np.abs(grid - 1), axis=None, initial=LEAST_SCALE)
        self.map.set_grid(self._ranks.tolist(), columns.tolist(), grid, "×", cover=(max(0, 1 - reach), 1 + reach))

    def _choose_cell(self, row: int, _column: int) -> None:
        self.table.choose_row(int(np.argmax(self.table.rows.columns[0] == self._ranks[row])))

    def _choose_row(self, row: int) -> None:
        self.session.select(ranks=(int(self.table.rows.columns[0][row]),))
