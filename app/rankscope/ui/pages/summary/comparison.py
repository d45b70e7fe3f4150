"""The section that answers "did my fix work?". It shows only while another profile is the baseline."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QTabBar, QWidget

from rankscope.diagnosis.comparison import Comparison, compare
from rankscope.diagnosis.findings import BudgetPart, Finding
from rankscope.diagnosis.views.layout.indicators import title
from rankscope.i18n import mark, tr
from rankscope.reports import colours
from rankscope.reports.budget_bars import compared_rows
from rankscope.reports.comparison_tables import LIST_TITLES, change_lists, changes_table, remedies_table
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.bars import BarChart, Series
from rankscope.ui.widgets.basics import Notice, Section, button, label
from rankscope.ui.widgets.budget_bar import BudgetBar
from rankscope.ui.widgets.table import DataTable

_TONES = {"faster": "success", "slower": "error"}
_COLOURS = {"computing": colours.COMPUTE, "not_overlapped": colours.COMMUNICATION, "free": colours.IDLE}
_VIEWS = {"remedies": mark("What to Fix"), **LIST_TITLES, "ranks": mark("Ranks")}
_VIEW_OF_PART = {
    BudgetPart.COMPUTE: "operators",
    **dict.fromkeys((BudgetPart.COMMUNICATION, BudgetPart.WAITING, BudgetPart.BUBBLE), "collectives"),
}


class ComparisonSection(Section):
    def __init__(self, session: Session) -> None:
        self.headline, self.caveats = Notice(), label(role="muted", wrap=True)
        self.budgets, self.views, self.lack = BudgetBar(), QTabBar(), label(role="muted", wrap=True)
        self.findings, self.figures = DataTable("finding-changes", 8), DataTable("changes", 8)
        self.chart = BarChart(tr("Rank"), tr("Change per step (ms)"), 190, stacked=False)
        self._results = self.budgets, self.views, self.lack, self.findings, self.figures, self.chart, self.caveats
        super().__init__("", self.headline, *self._results)
        self.body.setContentsMargins(20, 10, 20, 10)
        self.body.setSpacing(6)
        self.session = session
        self.comparison: Comparison | None = None
        self._asked: tuple[object, ...] | None = None
        self._job = LatestJob(session.workers, self)
        self._job.done.connect(self._show)
        self._job.failed.connect(self._fail)
        self._job.cancelled.connect(self._stopped)
        self.title.setMinimumWidth(120)
        self.tools.addWidget(button(tr("Swap"), self._swap, "link"))
        self.tools.addWidget(button(tr("Clear baseline"), self._clear, "link"))
        self.views.setAccessibleName(tr("What changed"))
        self.views.setExpanding(False)
        for text in _VIEWS.values():
            self.views.addTab(tr(text))
        self.views.currentChanged.connect(self._show_view)
        self.budgets.part_chosen.connect(self._choose_part)
        self.chart.bar_chosen.connect(self._choose_rank)
        self.findings.row_chosen.connect(self._choose_finding)
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        baseline, current = self.session.baseline, self.session.current
        if baseline is None or current is None or baseline is current:
            self._start_over(None, "")
            self.hide()
            return
        # Showing a widget that has no parent yet would open it as a window.
        if self.parentWidget() is not None:
            self.show()
        self.title.setText(tr("Compared with {name}").format(name=baseline.title))
        before, after = baseline.analysis, current.analysis
        if (before and before.hang) or (after and after.hang):
            self._start_over(None, tr("A hung job has no steps to compare."))
        elif before is None or after is None or before.matching is None or after.matching is None:
            self._start_over(None, baseline.problem or current.problem or tr("Waiting for both analyses…"))
        elif (asked := (before, after, baseline.strategy, current.strategy)) != self._asked:
            self._start_over(asked, tr("Comparing…"))
            self._job.start(partial(compare, before, after, strategies=(baseline.strategy, current.strategy)))

    def show_view(self, key: str) -> None:
        self.views.setCurrentIndex(list(_VIEWS).index(key))

    def _start_over(self, asked: tuple[object, ...] | None, text: str) -> None:
        self._asked = None
        self._job.cancel()
        self._asked, self.comparison = asked, None
        self.headline.set_text(text, "info")
        for widget in self._results:
            widget.hide()

    def _show(self, comparison: Comparison) -> None:
        self.comparison = comparison
        headline = "\n".join(filter(None, (comparison.headline, comparison.movement)))
        self.headline.set_text(headline, _TONES.get(comparison.outcome, "info"))
        self.caveats.setText(" ".join(filter(None, [comparison.checks, *comparison.caveats])))
        self.caveats.setVisible(bool(self.caveats.text()))
        self.budgets.set_rows(compared_rows(comparison))
        self.findings.set_frame(remedies_table(comparison))
        series = [Series(title(key), _COLOURS[key], each / 1000) for key, each in comparison.by_rank.items()]
        self.chart.set_bars(comparison.ranks.tolist(), series, "ms")
        self.views.show()
        if not comparison.remedies and not self.views.currentIndex():
            self.show_view("budget")
        self._show_view()

    def _show_view(self) -> None:
        if (comparison := self.comparison) is None:
            return
        key = list(_VIEWS)[self.views.currentIndex()]
        shown: QWidget
        if key == "remedies":
            shown, lack = self.findings, tr("Neither profile has any findings.") * (not comparison.remedies)
        elif key == "ranks":
            drawn = comparison.by_rank and len(comparison.ranks)
            shown, lack = self.chart, "" if drawn else tr("No rank has step times in both profiles.")
        else:
            listed = change_lists(comparison)[key]
            self.figures.set_frame(changes_table(listed.changes, listed.heading), listed.decimals)
            shown, lack = self.figures, "" if listed.changes else listed.when_empty
        self.lack.setText(lack)
        for widget in (self.lack, self.findings, self.figures, self.chart):
            widget.setVisible(widget is (self.lack if lack else shown))

    def _fail(self, error: Exception) -> None:
        self.headline.set_text(tr("The profiles could not be compared: {reason}").format(reason=error), "error")

    def _stopped(self) -> None:
        if self._asked is not None and not self._job.running:
            self._asked = None
            self.headline.set_text(tr("The comparison was cancelled. Set the baseline again to repeat it."), "info")

    def _swap(self) -> None:
        baseline, current = self.session.baseline, self.session.current
        with self.session.batch():
            self.session.set_current(baseline)
            self.session.set_baseline(current)

    def _clear(self) -> None:
        self.session.set_baseline(None)

    def _choose_part(self, part: BudgetPart) -> None:
        self.show_view(_VIEW_OF_PART.get(part, "budget"))

    def _choose_rank(self, position: int) -> None:
        self.session.select(ranks=(self.chart.categories[position],))

    def _choose_finding(self, row: int) -> None:
        if self.comparison is not None and isinstance(finding := self.comparison.remedies[row].finding, Finding):
            self.session.select(ranks=finding.ranks)
