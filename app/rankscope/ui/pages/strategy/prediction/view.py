"""Runs the search, and the chosen layout's prediction, on workers, and shows them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QHeaderView, QWidget

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.analytic.predictor import ModelPredictor
from rankscope.prediction.analytic.shape import read_shape
from rankscope.prediction.facts import predictor_for
from rankscope.prediction.results import Prediction, predict_layout
from rankscope.prediction.search import Ranking, search_layouts
from rankscope.prediction.timetable import Timetable, timetable_of
from rankscope.progress import Progress
from rankscope.reports import predictions
from rankscope.strategy.training import TrainingLayout
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.pages.strategy.prediction.chosen import ChosenLayout
from rankscope.ui.pages.strategy.prediction.facts_form import FactsForm, SearchEntry
from rankscope.ui.pages.strategy.prediction.scatter import LayoutScatter
from rankscope.ui.state.session import Document, Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import Notice, Section, label, scrolling, tooltip
from rankscope.ui.widgets.table import DataTable

if TYPE_CHECKING:
    from rankscope.diagnosis.analysis import Analysis

USUAL_CARDS = 8


class Searched(NamedTuple):
    ranking: Ranking
    columns: dict[str, np.ndarray]


class PredictionView(ProfilePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.searched: Searched | None = None
        self._asked: tuple[Analysis | None, SearchEntry] | None = None
        self._paths: object = None  # of the profile that the form's entries are about
        self._search, self._predict = LatestJob(session.workers, self), LatestJob(session.workers, self)
        self.form, self.notice, self.count = FactsForm(), Notice(), label(role="muted")
        self.model_only = QCheckBox(tr("Predict without the profile"))
        self.scatter, self.table, self.chosen = LayoutScatter(), DataTable("layouts", None), ChosenLayout()
        self.table.horizontalHeader().setResizeContentsPrecision(50)
        self.results = QWidget()
        self.results.setFixedHeight(204)
        row = QHBoxLayout(self.results)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.scatter, 27)
        row.addWidget(self.table, 73)
        section = Section(tr("Other layouts"), self.form, self.notice, self.results)
        section.body.setContentsMargins(20, 10, 20, 8)
        section.tools.insertWidget(1, self.count)
        section.tools.addWidget(self.model_only)
        section.tools.addWidget(self.form.more)
        section.tools.setSpacing(12)
        self.set_content(scrolling(section, self.chosen))
        self._tell("")
        self.form.submitted.connect(self._search_again)
        self.model_only.toggled.connect(self.invalidate)
        self._search.done.connect(self._show)
        self._search.failed.connect(self._refused)
        self._search.cancelled.connect(lambda: self._tell(tr("Cancelled. Press Search to start again.")))
        self._predict.done.connect(lambda found: self._show_chosen(*found))
        self._predict.failed.connect(lambda error: self.chosen.show_problem(str(error)))
        self.table.row_chosen.connect(self._choose)
        self.scatter.row_chosen.connect(self.table.choose_row)
        self.chosen.edited.connect(self._try)
        self.chosen.proposed.connect(lambda proposal: session.go_to("jobs", proposal))

    def take_over(self, previous: PredictionView) -> None:
        self._paths = previous._paths
        self.form.take_over(previous.form)
        self.model_only.setChecked(previous.model_only.isChecked())

    def forget(self) -> None:
        if self._asked is not None and self._asked[0] is not None:
            self._asked = None
            self._search.cancel()
            self._tell("")

    def refresh(self) -> None:
        self.model_only.setVisible(self.session.current is not None)
        if self.session.current is not None and not self.model_only.isChecked():
            super().refresh()
        else:
            self._stale = False
            self._stack.setCurrentIndex(1)
            self._ask(None)

    def present(self, document: Document) -> None:
        if self._paths not in (None, document.paths):
            self.form.clear_profile_fields()
        self._paths = document.paths
        if document.analysis is None or document.analysis.verdict is None:
            self._asked = None
            self._search.cancel()
            self._tell(document.problem or tr("The layouts are searched once the analysis is done."))
        else:
            self._ask(document)

    def _search_again(self) -> None:
        self._asked = None
        self.invalidate()

    def _ask(self, document: Document | None) -> None:
        self.form.show_profile_fields(document is not None)
        analysis = document.analysis if document else None
        try:
            entry = self.form.entry()
        except InputError as error:
            self._search.cancel()
            self._refused(error)
            return
        recorded = replace(entry.facts.recorded, strategy=document.strategy if document else None)
        entry = replace(entry, facts=replace(entry.facts, recorded=recorded))
        if self._asked == (analysis, entry):
            return
        self._asked = (analysis, entry)
        if analysis is None and entry.config is None:
            self._search.cancel()
            self._tell(tr("Choose a model's config.json, or open a profile, to see which layouts would be fastest."))
            return

        def work(progress: Progress) -> Searched:
            facts = replace(entry.facts, shape=read_shape(entry.config) if entry.config else None)
            predictor = predictor_for(analysis, facts, progress)
            ranking = search_layouts(predictor, entry.cards or (None if analysis else USUAL_CARDS), progress)
            columns = predictions.ranking_columns(ranking.ranked, ranking.current)
            del columns[tr("Bubble (%)")]  # the chosen layout's is drawn below, and the table must fit beside the chart
            return Searched(ranking, columns)

        self._tell(tr("Searching layouts") + "…")
        self._search.start(work)

    def _tell(self, text: str, tone: str = "info") -> None:
        """In place of the results."""
        self.searched = None
        self._predict.cancel()
        self.notice.set_text(text, tone)
        self.count.clear()
        self.form.show_defaults()
        self.results.hide()
        self.chosen.hide()

    def _refused(self, error: Exception) -> None:
        self._tell(str(error), "warning")
        self.form.more.setChecked(self.form.more.isChecked() or "--" in str(error))

    def _show(self, searched: Searched) -> None:
        self.searched, ranking = searched, searched.ranking
        self.notice.set_text("")
        self.count.setText(predictions.ranking_sentence(ranking))
        self.count.setToolTip(
            tooltip("\n".join([tr("Not predicted"), *ranking.refusals[:5]]) if ranking.refusals else "")
        )
        self.scatter.set_layouts(ranking.ranked, ranking.current, ranking.predictor.usable_bytes)
        self.table.set_frame(searched.columns, 1)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        best, predictor = ranking.best.layout, ranking.predictor
        model = predictor.model if isinstance(predictor, ModelPredictor) else None
        self.chosen.set_source(model is None, bool(model and model.shape.experts), predictor.on_ascend)
        self.form.show_defaults(
            cards=best.cards, global_batch=best.global_batch, sequence=model.sequence if model else None
        )
        if ranking.current is not None:
            self.form.show_recorded(ranking.current.layout)
        self.results.show()
        self.table.choose_row(0)

    def _choose(self, row: int) -> None:
        if self.searched is not None:
            layout = self.searched.ranking.ranked[row].layout
            self._start(lambda: layout)

    def _try(self, settings: dict[str, Any]) -> None:
        if (searched := self.searched) is not None:
            self.table.clearSelection()
            self.table.selectionModel().clearCurrentIndex()
            self._start(lambda: searched.ranking.predictor.changed(**settings))

    def _start(self, layout: Callable[[], TrainingLayout]) -> None:
        assert self.searched is not None
        predictor = self.searched.ranking.predictor

        def work(progress: Progress) -> tuple[Prediction, Timetable | None]:
            progress.report(tr("Replaying the schedule"))
            prediction = predict_layout(predictor, layout())
            progress.check()
            return prediction, timetable_of(prediction)

        self._predict.start(work)

    def _show_chosen(self, prediction: Prediction, timetable: Timetable | None) -> None:
        self.chosen.show()
        self.chosen.show_prediction(prediction, timetable)
        self.scatter.mark(prediction)
