"""A job's metrics over time: two charts, each with a line for every pod."""

import time
from datetime import datetime
from functools import cached_property

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QStackedLayout, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.jobs.service.replies import PodMetric, RemoteJob, epoch_s
from rankscope.jobs.spec.catalogue import METRICS
from rankscope.ui import theme
from rankscope.ui.pages.jobs.polling import Poll, Work
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.widgets.basics import EmptyState, Notice, fill_combo
from rankscope.ui.widgets.chart import Chart

POLL_MS = 15_000
SAMPLES = 240
SHORTEST_STEP_S = 15
PODS_IN_A_LEGEND = 8


class MetricChart(QWidget):
    def __init__(self, service: Service, kind: str) -> None:
        super().__init__()
        self._service = service
        self._job: RemoteJob | None = None
        self._settled = False  # the job has ended, and its metrics are shown
        self._start_s = self._minutes = 0.0
        self.lines: dict[str, tuple[np.ndarray, np.ndarray]] = {}  # by pod: minutes and values
        self.kind, self.span, self.problem = QComboBox(), QComboBox(), Notice()
        self.empty = EmptyState()
        fill_combo(self.kind, [(tr(title), name) for name, (title, _, _) in METRICS.items()], kind)
        spans = [(tr("Whole run"), 0), (tr("Last 6 hours"), 6 * 3600), (tr("Last 30 minutes"), 1800)]
        fill_combo(self.span, list(spans))
        row = QHBoxLayout()
        for combo, name in ((self.kind, tr("Metric")), (self.span, tr("Period"))):
            combo.setAccessibleName(name)
            combo.currentIndexChanged.connect(self._start_over)
            row.addWidget(combo)
        row.addStretch()
        self._stack = QStackedLayout()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(row)
        column.addWidget(self.problem)
        column.addLayout(self._stack, 1)
        self._stack.addWidget(self.empty)  # any sooner, it would flash up as a window of its own and take the focus
        self.poll = Poll(service.workers, self, POLL_MS, self._prepare)
        self.poll.done.connect(self._show)
        self.poll.failed.connect(self._failed)

    @cached_property
    def chart(self) -> Chart:
        """Made when there is something to draw, which spares the page's first showing."""
        chart = Chart(height=120)
        chart.describe = self._describe
        chart.series_toggled.connect(self._draw)
        self._stack.addWidget(chart)
        return chart

    def set_job(self, job: RemoteJob | None) -> None:
        before, self._job = self._job, job
        if before is None or job is None or job.id != before.id:
            self._start_over()

    def _start_over(self) -> None:
        self._settled, self.lines = False, {}
        if "chart" in vars(self):
            self.chart.hidden_series.clear()
        self.problem.set_text("")
        self.empty.set_text(tr("Loading…"))
        self._stack.setCurrentIndex(0)
        self.poll.restart()

    def _prepare(self) -> Work | None:
        client, job, kind = self._service.client, self._job, self.kind.currentData()
        if client is None or job is None or self._settled:
            return None
        end_s = epoch_s(job.raw, "finishedAt") or time.time()
        created_s = epoch_s(job.raw, "createdAt") or end_s - 3600
        start_s = min(max(created_s, end_s - (self.span.currentData() or end_s)), end_s - 4 * SHORTEST_STEP_S)
        step_s = max(SHORTEST_STEP_S, int(end_s - start_s) // SAMPLES)
        return lambda progress: (client.metrics(job, kind, int(start_s), int(end_s), step_s, progress), job.final)

    def _show(self, result: tuple[list[PodMetric], bool]) -> None:
        metrics, self._settled = result
        title, unit, divisor = METRICS[self.kind.currentData()]
        samples = {each.pod: np.array(each.samples) for each in metrics if each.samples}
        self.problem.set_text("")
        self.empty.set_text(tr("No samples"), tr("The service has none of this metric for the job."))
        self._stack.setCurrentWidget(self.chart if samples else self.empty)
        pods_before = list(self.lines)
        self._start_s = min((each[0, 0] for each in samples.values()), default=0.0)
        self.lines = {pod: ((each[:, 0] - self._start_s) / 60, each[:, 1] / divisor) for pod, each in samples.items()}
        if not samples:
            return
        since = datetime.fromtimestamp(self._start_s).strftime("%Y-%m-%d %H:%M")
        self.chart.set_titles(bottom=tr("Minutes since {time}").format(time=since), left=f"{tr(title)} ({unit})")
        if list(self.lines) != pods_before:  # a new legend flickers, and takes the focus with it
            legend = [(pod, self._colour(at)) for at, pod in enumerate(self.lines)]
            self.chart.set_legend(legend if len(legend) <= PODS_IN_A_LEGEND else [])
        last, top = (max(line[axis].max() for line in self.lines.values()) for axis in (0, 1))
        left, right = self.chart.plot.viewRange()[0]
        zoomed = bool(pods_before) and right - left < 0.99 * self._minutes
        self._minutes = max(last, 1)
        self.chart.set_extent((0, self._minutes), (0, 1.05 * max(top, 100 if unit == "%" else 1e-3)))
        if zoomed:
            self.chart.plot.setXRange(left, right, padding=0)
        self._draw()

    def _colour(self, position: int) -> str:
        return theme.SERIES[position if len(self.lines) <= PODS_IN_A_LEGEND else 0]

    def _draw(self) -> None:
        self.chart.plot.clear()
        for at, (pod, (minutes, values)) in enumerate(self.lines.items()):
            if pod not in self.chart.hidden_series:
                colour = self._colour(at)
                dots = {"symbol": "o", "symbolSize": 6, "symbolBrush": colour} if len(minutes) == 1 else {}
                self.chart.plot.plot(
                    minutes, values, pen=pg.mkPen(colour, width=2 if len(self.lines) < 9 else 1), **dots
                )

    def _describe(self, minute: float, value: float) -> str:
        nearest = []
        for pod, (minutes, values) in self.lines.items():
            if pod not in self.chart.hidden_series:
                at = int(np.abs(minutes - minute).argmin())
                nearest.append((abs(values[at] - value), pod, minutes[at], values[at]))
        if not nearest:
            return ""
        _, pod, minute, value = min(nearest)
        when = datetime.fromtimestamp(self._start_s + 60 * minute).strftime("%H:%M:%S")
        return f"{pod}\n{when}   {value:,.1f} {METRICS[self.kind.currentData()][1]}"

    def _failed(self, problem: Exception) -> None:
        self.problem.set_text(str(problem), "error")
        self.empty.set_text(tr("No samples"))


class MetricsView(QWidget):
    def __init__(self, service: Service) -> None:
        super().__init__()
        self.charts = [MetricChart(service, kind) for kind in ("GpuUsage", "GpuMemoryUsage")]
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 8, 10, 4)
        row.setSpacing(16)
        for chart in self.charts:
            row.addWidget(chart, 1)

    def set_job(self, job: RemoteJob | None) -> None:
        for chart in self.charts:
            chart.set_job(job)
