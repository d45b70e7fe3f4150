"""The section that answers "did my fix work?". It shows only while another profile is the baseline."""

from __future__ import annotations

from functools import partial

from rankscope.diagnosis.comparison import STATUS_TITLES, Comparison, compare
from rankscope.diagnosis.verdict.wording import cause_title
from rankscope.diagnosis.views.layout.indicators import title
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.bars import BarChart, Series
from rankscope.ui.widgets.basics import Notice, Section, button, label
from rankscope.ui.widgets.table import DataTable

_TONES = {"faster": "success", "slower": "error"}
_COLOURS = {"computing": 0, "not_overlapped": 2, "free": 3}


class ComparisonSection(Section):
    def __init__(self, session: Session) -> None:
        self.headline, self.caveats = Notice(), label(role="muted", wrap=True)
        self.findings, self.figures = DataTable("finding-changes", 6), DataTable("changes", 20)
        self.chart = BarChart(tr("Rank"), tr("Change per step (ms)"), 190, stacked=False)
        super().__init__("", self.headline, self.caveats, self.findings, self.figures, self.chart)
        self.session = session
        self.comparison: Comparison | None = None
        self._asked: tuple[object, ...] | None = None
        self._job = LatestJob(session.workers, self, quiet=True)
        self._job.done.connect(self._show)
        self._job.failed.connect(self._fail)
        self.title.setMinimumWidth(120)
        self.tools.addWidget(button(tr("Clear baseline"), self._clear, "link"))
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
        if before is None or after is None or before.matching is None or after.matching is None:
            self._start_over(None, baseline.problem or current.problem or tr("Waiting for both analyses…"))
        elif (asked := (before, after, baseline.strategy, current.strategy)) != self._asked:
            self._start_over(asked, tr("Comparing…"))
            self._job.start(partial(compare, before, after, strategies=(baseline.strategy, current.strategy)))

    def _start_over(self, asked: tuple[object, ...] | None, text: str) -> None:
        self._job.cancel()
        self._asked, self.comparison = asked, None
        self.headline.set_text(text, "info")
        for widget in (self.caveats, self.findings, self.figures, self.chart):
            widget.hide()

    def _show(self, comparison: Comparison) -> None:
        self.comparison, findings = comparison, comparison.findings
        self.headline.set_text(comparison.headline, _TONES.get(comparison.outcome, "info"))
        notes = comparison.caveats + ([] if findings else [tr("Neither profile has any findings.")])
        self.caveats.setText(" ".join(notes))
        self.caveats.setVisible(bool(notes))
        self.findings.setVisible(bool(findings))
        self.findings.set_frame(
            {
                tr("Status"): [tr(STATUS_TITLES[each.status]) for each in findings],
                tr("Ranks"): [ranks_text(each.finding.ranks, 3) for each in findings],
                tr("Cause"): [cause_title(each.finding.cause) for each in findings],
                tr("Cost before"): [each.costs()[0] for each in findings],
                tr("Cost now"): [each.costs()[1] for each in findings],
            }
        )
        changes = [comparison.step_time, *comparison.indicators, *comparison.communication]
        scales = [1e-3 if each.unit == "us" else 1.0 for each in changes]
        units = {"us": " (ms)", "GB/s": " (GB/s)"}
        self.figures.show()
        self.figures.set_frame(
            {
                tr("Per rank and step"): [each.title + units.get(each.unit, "") for each in changes],
                tr("Baseline"): [each.before * scale for each, scale in zip(changes, scales, strict=True)],
                tr("Now"): [each.after * scale for each, scale in zip(changes, scales, strict=True)],
                tr("Change"): [each.difference * scale for each, scale in zip(changes, scales, strict=True)],
                tr("Change (%)"): [100 * each.fraction for each in changes],
            },
            decimals=2,
        )
        series = [
            Series(title(key), theme.SERIES[_COLOURS[key]], each / 1000) for key, each in comparison.by_rank.items()
        ]
        self.chart.setVisible(bool(series) and len(comparison.ranks) > 0)
        self.chart.set_bars(comparison.ranks.tolist(), series, "ms")

    def _fail(self, error: Exception) -> None:
        self.headline.set_text(tr("The profiles could not be compared: {reason}").format(reason=error), "error")

    def _clear(self) -> None:
        self.session.set_baseline(None)

    def _choose_rank(self, position: int) -> None:
        self.session.select(ranks=(self.chart.categories[position],))

    def _choose_finding(self, row: int) -> None:
        if self.comparison is not None:
            self.session.select(ranks=self.comparison.findings[row].finding.ranks)
