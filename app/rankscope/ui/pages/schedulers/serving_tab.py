"""Sizing a serving pool: how many cards and slots meet a p99, by simulation."""

from dataclasses import replace
from pathlib import Path
from typing import Self

from PySide6.QtCore import QTimer

from rankscope.assets import resource
from rankscope.errors import InputError
from rankscope.formatting import duration_text
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.serving.config import ServingConfig, read_config
from rankscope.scheduling.serving.editing import save_config
from rankscope.scheduling.serving.simulation import Result, simulate, smallest, sweep
from rankscope.scheduling.serving.traces import read_trace
from rankscope.scheduling.serving.workload import Workload
from rankscope.ui.pages.schedulers.playback import Playback, ServingRun
from rankscope.ui.pages.schedulers.serving_form import Scenario, ServingForm
from rankscope.ui.pages.schedulers.sweep_view import SweepView, figures_text, pool_text
from rankscope.ui.pages.schedulers.tab import Tab, copy_entries, decimal_box, whole_box
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import Notice, button, flow, label
from rankscope.ui.widgets.files import save_as

SETTLE_MS = 150


class ServingTab(Tab):
    def __init__(self, workers: Workers) -> None:
        super().__init__(workers)
        self.result: Result | None = None
        self.best: Result | None = None
        self._swept: object = None
        self._config_job, self._trace_job, self._simulating, self._sweeping = (
            LatestJob(workers, self) for _ in range(4)
        )
        self._config_job.done.connect(self._use_config)
        self._trace_job.done.connect(self._use_traces)
        self._simulating.done.connect(self._show_result)
        self._sweeping.done.connect(self._show_sweep)
        self._settling = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settling.timeout.connect(self._simulate)
        self.form, self.playback, self.sweep_view = ServingForm(), Playback(), SweepView()
        self.figures, self.verdict, self.input_error = Notice(), Notice(), Notice(tone="error")
        for job in (self._config_job, self._trace_job):
            job.failed.connect(self.show_error)
        for job in (self._simulating, self._sweeping):
            job.failed.connect(self._show_input_error)
        self.form.changed.connect(self._settling.start)
        self.sweep_view.pool_chosen.connect(self.form.set_pool)
        self.config_name = label(role="muted")
        self.target = decimal_box(0.01, 1e8, 60, 2, " ms")
        self.target.valueChanged.connect(self._judge)
        self.most_cards, self.most_slots = whole_box(1, 64, 8), whole_box(1, 16, 4)
        self.sweep_button = button(tr("Find the Smallest Pool"), self.find_smallest, "primary")
        self.use_button = button(tr("Use This Pool"), self.use_best)
        self.save_button = button(tr("Save Config…"), self.save)
        self._lay_out()
        self.playback.set_playing(True)
        self._settling.start()

    def _lay_out(self) -> None:
        opening = (button(tr("Open Config…"), self._ask_for_config), button(tr("Open Trace…"), self._ask_for_trace))
        self.column.addWidget(flow(*opening, self.save_button, label(tr("Simulated"), "badge"), self.config_name))
        limits = ((tr("Most cards"), self.most_cards), (tr("Most slots per card"), self.most_slots))
        self._sizing = flow((tr("Target p99"), self.target), *limits, self.sweep_button, self.use_button)
        for widget in (
            self.error,
            self.form,
            self.input_error,
            self.figures,
            self.playback,
            self._sizing,
            self.verdict,
            self.sweep_view,
        ):
            self.column.addWidget(widget, int(widget is self.playback))
        self._forget_sweep()

    def open_example(self) -> None:
        self.open_config(resource("examples", "config.pbtxt"))

    def open_config(self, path: Path) -> None:
        self._config_job.start(lambda progress: read_config(path))

    def open_trace(self, path: Path) -> None:
        self._trace_job.start(lambda progress: read_trace(path, progress))

    def find_smallest(self) -> None:
        if (scenario := self._scenario()) is not None:
            limits = self.most_cards.value(), self.most_slots.value()
            self._swept = _apart_from_pool(scenario)
            self._sweeping.start(
                lambda progress: sweep(scenario.config, scenario.workload(), scenario.service, *limits, progress)
            )

    def use_best(self) -> None:
        if self.best is not None:
            self.form.set_pool(len(self.best.config.slots), self.best.config.slots_per_card)

    def save(self) -> None:
        if (scenario := self._scenario()) is not None:
            config = scenario.config
            suggestion = config.path.name if config.path.is_relative_to(resource()) else str(config.path)
            save_as(self, tr("Save Config"), suggestion, lambda path: save_config(config, path))

    def take_over(self, previous: Self) -> None:
        copy_entries(previous, self)
        self.config_name.setText(previous.config_name.text())
        self.form.take_over(previous.form)
        if previous.sweep_view.results:
            self._swept = previous._swept
            self._show_sweep(previous.sweep_view.results)

    def shutdown(self) -> None:
        self._settling.stop()
        for job in (self._config_job, self._trace_job, self._simulating, self._sweeping):
            job.cancel()

    def _ask_for_config(self) -> None:
        if path := self.ask_for_file(tr("Triton model config"), "*.pbtxt"):
            self.open_config(path)

    def _ask_for_trace(self) -> None:
        if path := self.ask_for_file(tr("Request trace"), "*.csv *.tsv *.json *.jsonl"):
            self.open_trace(path)

    def _use_config(self, config: ServingConfig) -> None:
        if not config.path.is_relative_to(resource()):
            self.error.set_text("")
        self.config_name.setText(f"{config.name}  ({config.path.name})".strip()[:70])
        self.form.set_config(config)

    def _use_traces(self, traces: list[Workload]) -> None:
        self.error.set_text("")
        self.form.set_traces(traces)

    def _show_input_error(self, error: object) -> None:
        self.input_error.set_text(str(error))
        self.figures.set_text("")
        self.result = None

    def _scenario(self) -> Scenario | None:
        try:
            scenario = self.form.scenario()
        except InputError as error:
            self._simulating.cancel()
            self._show_input_error(error)
            return None
        self.input_error.set_text("")
        return scenario

    def _simulate(self) -> None:
        if (scenario := self._scenario()) is None:
            return
        if self._swept != _apart_from_pool(scenario):
            self._forget_sweep()

        def work(progress: Progress) -> tuple[Scenario, Result, ServingRun]:
            inputs = scenario.config, scenario.workload(), scenario.service
            return scenario, simulate(*inputs, progress), ServingRun(*inputs)

        self._simulating.start(work)

    def _show_result(self, outcome: tuple[Scenario, Result, ServingRun]) -> None:
        scenario, self.result, run = outcome
        self.playback.load(run)
        notes = _notes(scenario)
        headline = tr("Simulated on {pool}: {figures}.").format(
            pool=pool_text(self.result), figures=figures_text(self.result)
        )
        self.figures.set_text("\n".join([headline, *notes]), "info")

    def _forget_sweep(self) -> None:
        self._sweeping.cancel()
        self._swept = self.best = None
        self.sweep_view.results = []
        self.sweep_view.hide()
        self.use_button.hide()
        self.verdict.set_text("")

    def _show_sweep(self, results: list[Result]) -> None:
        self.sweep_view.results = results
        self.sweep_view.show()
        self._judge()
        QTimer.singleShot(50, self, self._scroll_to_sweep)  # once the layout has grown

    def _scroll_to_sweep(self) -> None:
        self.verticalScrollBar().setValue(self._sizing.y() - 6)

    def _judge(self) -> None:
        if not (results := self.sweep_view.results):
            return
        self.sweep_view.show_results(results, self.target.value())
        self.best = smallest(results, self.target.value())
        self.use_button.setVisible(self.best is not None)
        if self.best is not None:
            shown, tone = self.best, "success"
            text = tr("In simulation, the smallest pool that meets the target is {pool}: {figures}.")
        else:
            shown, tone = min(results, key=lambda result: (result.rejected, result.p99_ms)), "warning"
            text = tr("In simulation, no pool of this sweep meets the target. The closest is {pool}: {figures}.")
        lines = [text.format(pool=pool_text(shown), figures=figures_text(shown))]
        if self.best is None and shown.service_p99_ms > self.target.value():
            floor = tr("More cards cannot help: the service times alone have a p99 of {time}.")
            lines.append(floor.format(time=duration_text(shown.service_p99_ms * 1e6)))
        self.verdict.set_text("\n".join(lines), tone)
        self.sweep_view.table.choose_row(results.index(shown))


def _apart_from_pool(scenario: Scenario) -> Scenario:
    """What a sweep depends on: choosing one of its pools does not outdate it."""
    return replace(scenario, config=scenario.config.resized(1, scenario.config.slots_per_job))


def _notes(scenario: Scenario) -> list[str]:
    config, trace = scenario.config, scenario.trace
    notes = [*config.notes, *config.advice(), *(trace.notes if trace is not None else ())]
    if not config.cards_known:
        notes.append(tr("The config runs on every card without saying how many there are. Set Cards."))
    if trace is not None and scenario.requests < len(trace):
        notes.append(
            tr("Only the first {used:,} of {count:,} requests are used.").format(
                used=scenario.requests, count=len(trace)
            )
        )
    if trace is not None and trace.service_s is None:
        notes.append(tr("The trace has no service times. The figures are only as good as those that you give above."))
    return notes
