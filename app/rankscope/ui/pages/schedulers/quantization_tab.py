"""A model's quantization as waves: a preview, the expected speed-up, and a plan to save."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit

from rankscope.assets import resource
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.events import EventLog
from rankscope.scheduling.plans.model_layers import ModelLayers, read_model
from rankscope.scheduling.plans.plan import Plan
from rankscope.scheduling.plans.quantization import (
    DEFAULT_COMMAND,
    Estimate,
    estimate_model,
    quantization_plan,
    save_plan,
)
from rankscope.scheduling.plans.runner import rehearse
from rankscope.ui import theme
from rankscope.ui.pages.schedulers.diagrams import WHOLE_RUN, Diagrams
from rankscope.ui.pages.schedulers.tab import Tab, copy_entries, whole_box
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import Notice, button, fill_combo, flow, label, tooltip
from rankscope.ui.widgets.chart import Chart
from rankscope.ui.widgets.files import save_as
from rankscope.ui.widgets.table import DataTable

WORKER_COUNTS = (1, 2, 4, 8, 16, 32, 64)


@dataclass(frozen=True)
class _Preview:
    model: ModelLayers
    plan: Plan
    log: EventLog
    waves: int
    workers: int
    estimates: list[Estimate]


class QuantizationTab(Tab):
    def __init__(self, workers: Workers) -> None:
        super().__init__(workers)
        self.preview: _Preview | None = None
        self._building, self._rehearsing = LatestJob(workers, self), LatestJob(workers, self, quiet=True)
        self._building.done.connect(self._show)
        for job in (self._building, self._rehearsing):
            job.failed.connect(self.show_error)
        for ending in (self._rehearsing.done, self._rehearsing.cancelled):
            ending.connect(self._rehearsal_ended)
        self.flow_choice, self.worker_count = QComboBox(), whole_box(1, 512, 8)
        fill_combo(self.flow_choice, [(tr("Linear weights"), "linear"), (tr("Flex smoothing"), "smooth")])
        self.split_experts = QCheckBox(tr("Experts divided among the workers"))
        for changed in (
            self.flow_choice.currentIndexChanged,
            self.worker_count.valueChanged,
            self.split_experts.toggled,
        ):
            changed.connect(self._rebuild)
        self.rehearse_button = button(tr("Rehearse"), self.toggle_rehearsal)
        self.rehearse_button.setToolTip(tooltip(tr("Schedule pauses in place of the commands.")))
        self.command = QLineEdit(DEFAULT_COMMAND)
        self.command.setAccessibleName(tr("Command"))
        self.command.setToolTip(tooltip(tr("Your own program. {layer} and {modules} are filled in for each task.")))
        self.save_button = button(tr("Save Plan…"), self.save)
        self.notice, self.diagrams = Notice(), Diagrams()
        self.table, self.chart = DataTable("speed-up", 5), Chart(tr("Workers"), tr("Speed-up (×)"), 150)
        self._curves = [
            self.chart.plot.plot(
                pen=pg.mkPen(colour, width=2, style=style),
                symbol=symbol,
                symbolBrush=colour,
                symbolPen=None,
                symbolSize=7,
            )
            for colour, style, symbol in (
                (theme.ACCENT, Qt.PenStyle.SolidLine, "o"),
                (theme.SERIES[8], Qt.PenStyle.DashLine, "t"),
            )
        ]
        self.chart.set_legend([(tr("Shared queue"), theme.ACCENT), (tr("Round-robin"), theme.SERIES[8])], toggles=False)
        self.chart.describe = self._describe
        self._lay_out()

    def _lay_out(self) -> None:
        opening = button(tr("Open Model…"), self._ask_for_model)
        choices = ((tr("Flow"), self.flow_choice), (tr("Workers"), self.worker_count))
        self.column.addWidget(flow(opening, *choices, self.rehearse_button, self.split_experts))
        for widget in (self.error, self.notice, self.diagrams):
            self.column.addWidget(widget, int(widget is self.diagrams))
        self.column.addWidget(
            label(
                tr("Expected speed-up, if time follows the number of weights and syncing is free"), "strong", wrap=True
            )
        )
        figures, saving = QHBoxLayout(), QHBoxLayout()
        figures.setSpacing(20)
        figures.addWidget(self.chart, 2)
        figures.addWidget(self.table, 3)
        for part in (label(tr("Command"), "muted"), self.command, self.save_button):
            saving.addWidget(part)
        self.column.addLayout(figures)
        self.column.addLayout(saving)
        self.split_experts.hide()

    def open_example(self) -> None:
        self.open_model(resource("examples", "example-moe.config.json"))

    def open_model(self, path: Path) -> None:
        self._build(path)

    def toggle_rehearsal(self) -> None:
        if self._rehearsing.running:
            self._rehearsing.cancel()
        elif (preview := self.preview) is not None:
            log = EventLog(WHOLE_RUN)
            self._rehearsing.start(lambda progress: rehearse(preview.plan, range(preview.workers), log, progress.stop))
            self.diagrams.follow(log)
            self.notice.set_text(
                tr("Rehearsal: simulated pauses stand in for the commands, and no card is used."), "warning"
            )
            self.rehearse_button.setText(tr("Stop"))

    def save(self) -> None:
        if not self.command.text().strip():
            self.show_error(tr("Give the command that each task runs."))
        elif (preview := self.preview) is not None:
            settings = preview.model, self.flow_choice.currentData(), self.command.text()
            save_as(
                self,
                tr("Save Plan"),
                f"{preview.plan.name}.yaml",
                lambda path: save_plan(quantization_plan(*settings), path),
            )

    def take_over(self, previous: Self) -> None:
        copy_entries(previous, self)
        if previous.preview is None:
            self.open_example()
        else:
            self.open_model(previous.preview.model.path)

    def shutdown(self) -> None:
        self._building.cancel()
        self._rehearsing.cancel()

    def _ask_for_model(self) -> None:
        if path := self.ask_for_file(tr("Model config or safetensors index"), "*.json"):
            self.open_model(path)

    def _rebuild(self) -> None:
        if self.preview is not None:
            self._build(self.preview.model.path)

    def _build(self, path: Path) -> None:
        flow_name, workers, split = (
            self.flow_choice.currentData(),
            self.worker_count.value(),
            self.split_experts.isChecked(),
        )

        def work(progress: Progress) -> _Preview:
            progress.report(tr("Reading {file}").format(file=path.name))
            model, log = read_model(path), EventLog(WHOLE_RUN)
            divided = split and model.splits_experts and flow_name == "smooth"
            plan = quantization_plan(model, flow_name, expert_ranks=workers if divided else 1)
            progress.check()
            waves = len(plan.schedule(range(workers), id, log).waves)
            progress.check()
            estimates = estimate_model(model, flow_name, sorted({*WORKER_COUNTS, workers}), divided)
            return _Preview(model, plan, log, waves, workers, estimates)

        self._rehearsing.cancel()
        self._building.start(work)

    def _show(self, preview: _Preview) -> None:
        self.preview = preview
        self._rehearsing.cancel()
        self.error.set_text("")
        self.diagrams.follow(preview.log)
        self.split_experts.setVisible(preview.model.splits_experts and self.flow_choice.currentData() == "smooth")
        counts, shared, round_robin = (
            np.array([getattr(each, name) for each in preview.estimates])
            for name in ("workers", "shared_queue", "round_robin")
        )
        text = tr(
            "{name}: {tasks:,} tasks in {waves:,} waves. Estimated speed-up on {workers} workers: {speedup:.1f}×."
        )
        summary = text.format(
            name=preview.model.name,
            tasks=len(preview.plan.tasks),
            waves=preview.waves,
            workers=preview.workers,
            speedup=shared[counts == preview.workers][0],
        )
        self.notice.set_text("\n".join([summary, *preview.model.notes]), "info")
        columns = {tr("Workers"): counts, tr("Shared queue (×)"): shared, tr("Round-robin (×)"): round_robin}
        self.table.set_frame(columns | {tr("Efficiency (%)"): 100 * shared / counts}, 1)
        self.chart.axis("bottom").set_categories(counts.tolist())
        for curve, speedups in zip(self._curves, (shared, round_robin), strict=True):
            curve.setData(np.arange(len(counts)), speedups)
        self.chart.set_extent((-0.3, len(counts) - 0.7), (0, 1.1 * max(*shared, *round_robin)))

    def _rehearsal_ended(self) -> None:
        self.rehearse_button.setText(tr("Rehearse"))

    def _describe(self, x: float, y: float) -> str:
        if self.preview is None or not 0 <= round(x) < len(self.preview.estimates):
            return ""
        text = tr("Workers: {workers}\nShared queue: {shared_queue:.2f}×\nRound-robin: {round_robin:.2f}×")
        return text.format(**vars(self.preview.estimates[round(x)]))
