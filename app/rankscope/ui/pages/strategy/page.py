"""Ties the form, the grid, the advice and the indicators to the session."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from rankscope.diagnosis.findings import Verdict
from rankscope.diagnosis.verdict.wording import cause_title
from rankscope.diagnosis.views.layout.study import StudyRequest, View, study, view
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.strategy import Strategy, StrategyManager
from rankscope.strategy.grid import Dimension, dimensions, first_dimension
from rankscope.strategy.options import MAX_SIZE
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.pages.strategy.advice_panel import AdvicePanel, add_link
from rankscope.ui.pages.strategy.form import StrategyForm
from rankscope.ui.pages.strategy.grid_panel import GridPanel
from rankscope.ui.pages.strategy.indicator_chart import IndicatorChart
from rankscope.ui.state.session import Document, Session
from rankscope.ui.state.workers import LatestJob, Turns
from rankscope.ui.widgets.basics import Notice, Section, button, labelled, scrolling
from rankscope.ui.widgets.steps import BaselineChoice, fill_steps
from rankscope.ui.widgets.table import DataTable

if TYPE_CHECKING:
    from rankscope.ui.pages.strategy.prediction.view import PredictionView

PLANNED = ()  # the key in `layouts` of the layout that belongs to no profile
EXAMPLE = Strategy(tp=4, dp=4, pp=2)


def _starting_point(request: StudyRequest) -> Strategy:
    """What the form offers while the layout is unknown: room for every rank that is known to exist."""
    ranks = (*request.profile.ranks, *request.profile.missing_ranks) if request.profile else ()
    return Strategy(dp=min(max(ranks, default=0) + 1, MAX_SIZE))


def _trusted(document: Document) -> bool:
    matching = document.analysis.matching if document.analysis else None
    return matching is None or matching.trusted


class StrategyPage(ProfilePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view: View | None = None
        self.layouts = StrategyManager()  # keeps the grids, by a document's `paths` or `PLANNED`
        self._asked: tuple[StudyRequest, Dimension | None] | None = None
        self._advised: tuple[View, Verdict | None] | None = None
        self._dimension: Dimension | None = None
        self._job = LatestJob(session.workers, self)
        self._drawing = Turns(session.workers, self)
        self._job.done.connect(self._show)
        self._job.failed.connect(self._fail)
        self._job.cancelled.connect(self._stopped)
        self.form, self.grid_panel, self.advice, self.indicators = (
            StrategyForm(),
            GridPanel(),
            AdvicePanel(),
            IndicatorChart(),
        )
        self.origin, self.conflicts = Notice(), Notice(tone="warning")
        self.conflict_table = DataTable("contradictions", 3)
        self.planning = QCheckBox(tr("Plan without the profile"))
        self.step, self.baseline = QComboBox(), BaselineChoice()
        self.per_host = QSpinBox(minimum=1, maximum=1024, value=8)
        self.per_host.setKeyboardTracking(False)
        self.reset = add_link(self.origin, tr("Discard my entry"), self._discard)
        self.new_job = button(tr("New job from this strategy"), self._new_job, "link")
        self._step_field = labelled(tr("Step"), self.step)
        self._host_field = labelled(tr("Ranks per host"), self.per_host)
        section = Section(
            tr("Parallel strategy"),
            self.form,
            self.origin,
            self.conflicts,
            self.conflict_table,
            self.baseline,
            self.grid_panel,
        )
        for tool in (self._step_field, self._host_field, self.planning, self.new_job):
            section.tools.addWidget(tool)
        section.tools.setSpacing(12)
        self._scroller = scrolling(section, self.advice, self.indicators)
        self.tabs, self._views = QTabBar(expanding=False), QStackedWidget()
        self.tabs.addTab(tr("Layout"))
        self.tabs.addTab(tr("Predict"))
        self._views.addWidget(self._scroller)
        self._prediction: PredictionView | None = None
        self.set_content(self._content())
        self.tabs.currentChanged.connect(self._show_tab)
        for widget in (self.advice, self.indicators, self.conflicts, self.conflict_table):
            widget.hide()
        self.form.submitted.connect(self._enter)
        self.step.currentIndexChanged.connect(self._step_chosen)
        for changed in (self.planning.toggled, self.per_host.valueChanged, self.baseline.changed):
            changed.connect(self.invalidate)
        self.grid_panel.dimension_requested.connect(self._change_dimension)
        self.grid_panel.selected.connect(self._select)
        self.grid_panel.group_opened.connect(self._open_group)
        self.advice.ranks_chosen.connect(self._locate)
        self.indicators.ranks_chosen.connect(self.grid_panel.locate)

    def _content(self) -> QWidget:
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.tabs)
        column.addWidget(self._views, 1)
        return content

    @property
    def prediction(self) -> PredictionView:
        """Built when it is first needed."""
        if self._prediction is None:
            from rankscope.ui.pages.strategy.prediction.view import PredictionView

            self._prediction = PredictionView(self.session)
            self._views.addWidget(self._prediction)
        return self._prediction

    def _show_tab(self, tab: int) -> None:
        self._views.setCurrentWidget(self.prediction if tab else self._scroller)

    def wants(self, path: Path) -> bool:
        return path.name.lower().endswith("config.json")

    def open_file(self, path: Path) -> None:
        """A model's config.json."""
        self.prediction.form.set_config(path)
        self.tabs.setCurrentIndex(1)

    @property
    def holds_entries(self) -> bool:
        return self._prediction is not None

    def take_over(self, previous: StrategyPage) -> None:
        self.prediction.take_over(previous.prediction)
        self.tabs.setCurrentIndex(previous.tabs.currentIndex())

    def retire(self) -> None:
        super().retire()
        if self._prediction is not None:
            self._prediction.retire()

    def receive(self, request: object) -> None:
        """A `Strategy` is laid out as a plan, apart from any open profile."""
        if isinstance(request, Strategy):
            self.tabs.setCurrentIndex(0)
            self.session.set_planned_strategy(request)
            self.planning.setChecked(self.session.current is not None)
            self.invalidate()

    def invalidate(self) -> None:
        open_projects = {PLANNED, *(document.paths for document in self.session.documents)}
        for project in set(self.layouts.projects()) - open_projects:
            self.layouts.delete(project)
        if self._asked is not None:
            shown = {self._asked[0].profile, self._asked[0].baseline} - {None}
            if not shown <= self.session.profiles():
                self.forget()
        super().invalidate()

    def forget(self) -> None:
        if self._asked is not None and self._asked[0].profile is not None:
            self._asked = self.view = self._advised = None
            self._job.cancel()
            self.grid_panel.set_view(None, {})
            self.indicators.set_view(None, ())
            self.advice.hide()

    def refresh(self) -> None:
        self.planning.setVisible(self.session.current is not None)
        if self._document() is not None:
            super().refresh()
            return
        self._stale = False
        self._stack.setCurrentIndex(1)
        planned = self.session.planned_strategy or EXAMPLE
        self.baseline.hide()
        self._show_controls(None)
        self._ask(PLANNED, StudyRequest(planned, ranks_per_host=self.per_host.value()))

    def present(self, document: Document) -> None:
        baseline = self.baseline.follow(self.session)
        other, other_step = (baseline.profile, self.baseline.step.currentData()) if baseline else (None, None)
        self._show_controls(document)
        step, trusted = document.selection.step, _trusted(document)
        request = StudyRequest(document.shown_strategy, document.profile, step, other, other_step, trusted=trusted)
        self._ask(document.paths, request)

    def _document(self) -> Document | None:
        return None if self.planning.isChecked() else self.session.current

    def _show_controls(self, document: Document | None) -> None:
        profile = document.profile if document else None
        self._step_field.setVisible(profile is not None)
        self._host_field.setVisible(profile is None)
        self.reset.setVisible(bool(document and document.strategy))
        self.form.fewest_ranks = len(profile.ranks) if profile else 1
        fill_steps(self.step, profile, self.session.selection.step)

    def _ask(self, project: object, request: StudyRequest) -> None:
        strategy, before = request.strategy, self._asked[0] if self._asked else None
        if before is None or (before.strategy, before.profile) != (strategy, request.profile):
            self.form.show_strategy(strategy or _starting_point(request))
            if not (strategy and before and before.strategy and self._dimension in dimensions(strategy)) or (
                first_dimension(strategy) != first_dimension(before.strategy)
            ):
                self._dimension = first_dimension(strategy) if strategy else None
        self.new_job.setEnabled(strategy is not None)
        self.origin.set_text(*self._origin(strategy))
        if (request, self._dimension) == self._asked:
            self._show_marks()
            return
        self._asked, dimension = (request, self._dimension), self._dimension
        entry = self.layouts.get(project)
        if strategy is not None and (entry is None or entry.strategy != strategy):
            entry = self.layouts.add_or_update(project, strategy)
        known = self.view.study if self.view and self.view.study.question == request else None

        def work(progress: Progress) -> View:
            progress.report(tr("Laying out the ranks"))
            studied = known or study(request, progress)
            grid = entry.grid(dimension) if entry and dimension else None
            progress.check()
            return view(studied, grid)

        self._job.start(work)

    def _origin(self, strategy: Strategy | None) -> tuple[str, str]:
        document = self._document()
        detection = document.analysis.strategy if document and document.analysis else None
        if strategy is None:
            return tr(
                "This profile does not record its strategy, and its communication does not settle it. Enter the sizes "
                'and press Generate, or record them with the profiler\'s add_metadata_json("distributed_args", …).'
            ), "warning"
        if document is None:
            lines = [tr("Planned layout: {strategy}. Change the sizes and press Generate.").format(strategy=strategy)]
        elif document.strategy is not None or detection is None:
            lines = [tr("Entered by you: {strategy}.").format(strategy=strategy)]
            if detection is not None:
                text = (
                    tr("The profile records {strategy}.")
                    if detection.source == "recorded"
                    else tr("Its traffic suggests {strategy}.")
                )
                lines[0] += " " + text.format(strategy=detection.strategy)
        elif detection.source == "recorded":
            lines = [" ".join([tr("Recorded: {strategy}.").format(strategy=strategy), *detection.evidence])]
        else:
            lines = [tr("Inferred from the communication: {strategy}.").format(strategy=strategy)]
            lines += [f"• {sentence}" for sentence in detection.evidence]
            if not _trusted(document):
                lines.append(tr("This may be wrong: the ranks' operations do not pair up."))
                return "\n".join(lines + strategy.cautions), "warning"
        return "\n".join(lines + strategy.cautions), "warning" if strategy.cautions else "info"

    def _show(self, shown: View) -> None:
        self.view = shown
        found = shown.study.contradictions
        self.conflicts.set_text(
            tr("This strategy contradicts the profile, so the layout below may mislead.") if found else ""
        )
        self.conflict_table.set_frame({tr("Contradiction"): [each.text for each in found]})
        self.conflict_table.setVisible(bool(found))
        self.grid_panel.setVisible(shown.grid is not None)
        self._show_marks(in_turns=True)

    def _show_marks(self, *, in_turns: bool = False) -> None:
        if self._job.running:
            return
        document = self._document()
        verdict = document.analysis.verdict if document and document.analysis else None
        findings = reversed(verdict.findings) if verdict else ()
        blame = {rank: cause_title(finding.cause) for finding in findings for rank in finding.ranks}
        if self.view is not None and (self.view, verdict) != self._advised:
            self._advised = self.view, verdict
            self.advice.set_view(self.view, verdict)
            self.advice.show()
        if document is not None:
            self.grid_panel.set_selection(document.selection.ranks)
        self.grid_panel.set_view(self.view, blame)
        if in_turns:
            self._drawing.start(self._show_indicators)
        else:
            self._show_indicators()

    def _show_indicators(self) -> None:
        self.indicators.set_view(self.view, self.grid_panel.ranks)

    def _fail(self, error: Exception) -> None:
        self._asked = None
        self.conflicts.set_text(tr("The layout could not be drawn: {reason}").format(reason=error))

    def _stopped(self) -> None:
        if self._asked is not None:
            self._asked = None
            self.conflicts.set_text(tr("Cancelled. Press Generate to lay the ranks out."))

    def _enter(self, strategy: Strategy) -> None:
        if (document := self._document()) is None:
            self.session.set_planned_strategy(strategy)
        else:
            detection = document.analysis.strategy if document.analysis else None
            self.session.set_strategy(None if detection and detection.strategy == strategy else strategy)
        self.invalidate()

    def _discard(self) -> None:
        self.session.set_strategy(None)

    def _new_job(self) -> None:
        if self._asked is not None:
            self.session.go_to("jobs", self._asked[0].strategy)

    def _step_chosen(self) -> None:
        self.session.select(step=self.step.currentData())

    def _change_dimension(self, dimension: Dimension) -> None:
        self._dimension = Dimension(dimension)
        self.invalidate()

    def _select(self, ranks: tuple[int, ...], group: int | None) -> None:
        if self._document() is not None:
            self.session.select(ranks=tuple(ranks), group=group)

    def _locate(self, ranks: tuple[int, ...]) -> None:
        self.grid_panel.locate(tuple(ranks))
        self._scroller.ensureWidgetVisible(self.grid_panel.grid)

    def _open_group(self, group: int) -> None:
        self.session.select(group=group)
        self.session.go_to("communication")
