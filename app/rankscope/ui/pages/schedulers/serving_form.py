"""The inputs of a serving simulation: the pool, its batching, the load, and the service times."""

from dataclasses import dataclass, replace
from typing import Self

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QGridLayout, QLineEdit, QSpinBox, QWidget

from rankscope.errors import InputError
from rankscope.formatting import parse_ranks
from rankscope.i18n import tr
from rankscope.scheduling.serving.config import MAX_BATCH, MAX_SLOTS, Batching, ServingConfig
from rankscope.scheduling.serving.workload import MAX_REQUESTS, TRACE_REQUESTS, ServiceModel, Workload, poisson
from rankscope.ui.pages.schedulers.tab import copy_entries, decimal_box, whole_box
from rankscope.ui.widgets.basics import fill_combo, flow, label, tooltip

POISSON_REQUESTS = 20_000


@dataclass(frozen=True)
class Scenario:
    """Plain values for a worker. `workload` can take a moment, so it is left to the worker to call."""

    config: ServingConfig
    service: ServiceModel
    trace: Workload | None
    rate_per_s: float
    factor: float
    requests: int

    def workload(self) -> Workload:
        if self.trace is None:
            return poisson(self.rate_per_s, self.requests)
        return self.trace.rows(slice(self.requests)).faster(self.factor)


class ServingForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._opened = self._pool = ServingConfig()
        self._traces: list[Workload] = []
        self._filling = False
        self._make_fields()
        batching = ((tr("Largest"), self.max_batch), (tr("Preferred"), self.preferred), (tr("Delay"), self.delay))
        tokens = ((tr("Input token"), self.per_input), (tr("Output token"), self.per_output))
        rows = {
            tr("Instance pool"): flow(
                (tr("Cards"), self.cards),
                (tr("Slots per card"), self.slots),
                (tr("Callers"), self.callers),
                (tr("Slots per job"), self.per_job),
            ),
            tr("Batches"): flow(self.batched, *batching, (tr("Extra row"), self.extra_row)),
            tr("Load"): flow(
                self.load, (tr("Rate"), self.rate), (tr("Load factor"), self.factor), (tr("Requests"), self.requests)
            ),
            tr("Service"): flow(
                self.times, (tr("Per request"), self.fixed), *tokens, (tr("Sharing a card"), self.sharing)
            ),
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.setColumnStretch(1, 1)
        for at, (title, row) in enumerate(rows.items()):
            heading = label(title, "strong")
            heading.setMinimumHeight(30)  # level with the first line of a row that wraps
            grid.addWidget(heading, at, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(row, at, 1)
        for box in (self.cards, self.slots):
            box.valueChanged.connect(self._resize)
        self.load.currentIndexChanged.connect(self._choose_load)
        numbers: list[QSpinBox | QDoubleSpinBox] = [*self.findChildren(QSpinBox), *self.findChildren(QDoubleSpinBox)]
        for number in numbers:
            number.valueChanged.connect(self._edited)
        for edited in (self.batched.toggled, self.preferred.editingFinished, self.times.currentIndexChanged):
            edited.connect(self._edited)
        self.set_traces([])

    def _make_fields(self) -> None:
        self.cards, self.slots = whole_box(1, MAX_SLOTS, 1), whole_box(1, MAX_SLOTS, 1)
        self.callers = whole_box(
            1, 1 << 16, 1, tr("The count in instance_group: threads that borrow slots for a batch.")
        )
        self.per_job = whole_box(1, MAX_SLOTS, 1, tr("instance_exec_blocks: the slots that share the rows of a batch."))
        hint = tr(
            "Slots share their card's cores. A job takes this much longer for each other busy slot on its card. "
            "The starting value is a guess: measure your model."
        )
        self.sharing = whole_box(0, 100, 20, hint, " %")
        self.sharing.setPrefix("+")
        self.batched = QCheckBox(tr("Dynamic"))
        self.max_batch = whole_box(0, MAX_BATCH, 0, "max_batch_size")
        self.preferred = QLineEdit(placeholderText=tr("Largest"))
        self.preferred.setToolTip(tooltip("preferred_batch_size"))
        self.preferred.setFixedWidth(76)
        self.delay = decimal_box(0, 1e9, 0, 3, " ms", "max_queue_delay_microseconds")
        hint = tr(
            "A batch takes its longest request's time, plus this share of the time of each other request. "
            "The starting value is a guess: measure your model."
        )
        self.extra_row = whole_box(0, 100, 25, hint, " %")
        self.load, self.times = QComboBox(), QComboBox()
        self.load.setAccessibleName(tr("Load"))
        self.times.setAccessibleName(tr("Service"))
        self.load.setMaximumWidth(300)
        self.rate = decimal_box(0.01, 1e7, 240, 2, " /s")
        self.factor = decimal_box(0.01, 1e6, 1, 2, " ×", tr("Replay the trace at this many times its own rate."))
        self.requests = whole_box(1, MAX_REQUESTS, POISSON_REQUESTS)
        self.fixed = decimal_box(0, 1e7, 20, 2, " ms")
        self.per_input, self.per_output = decimal_box(0, 1e4, 0.05, 3, " ms"), decimal_box(0, 1e4, 20, 2, " ms")

    @property
    def trace(self) -> Workload | None:
        position = self.load.currentData()
        return None if position is None else self._traces[position]

    def set_config(self, config: ServingConfig) -> None:
        self._opened = self._pool = config
        batching = config.batching or Batching()
        self._filling = True
        self._show_pool()
        self.per_job.setValue(config.slots_per_job)
        self.batched.setChecked(config.batching is not None)
        self.max_batch.setValue(config.max_batch)
        self.preferred.setText(", ".join(map(str, batching.preferred)))
        self.delay.setValue(batching.delay_us / 1000)
        self._filling = False
        self._edited()

    def set_traces(self, traces: list[Workload]) -> None:
        self._traces = traces
        names = [trace.name for trace in traces]
        chosen = names.index(self._opened.name) if self._opened.name in names else 0 if traces else None
        fill_combo(self.load, [(tr("Poisson load"), None), *((name, at) for at, name in enumerate(names))], chosen)
        self._choose_load()

    def take_over(self, previous: Self) -> None:
        self._opened, self._pool = previous._opened, previous._pool
        self.set_traces(previous._traces)
        self.load.setCurrentIndex(previous.load.currentIndex())  # first: it decides what other fields offer
        copy_entries(previous, self)
        self._edited()

    def set_pool(self, cards: int, slots_per_card: int) -> None:
        self._pool = replace(self._opened, slots_per_job=self.per_job.value()).resized(cards, slots_per_card)
        self._filling = True
        self._show_pool()
        self._filling = False
        self._edited()

    def scenario(self) -> Scenario:
        """`InputError` if the fields contradict each other."""
        batching = None
        if self.batched.isChecked():
            try:
                preferred = tuple(parse_ranks(self.preferred.text())) if self.preferred.text().strip() else ()
            except InputError as error:
                raise InputError(tr("Preferred sizes are whole numbers, such as 4, 8.")) from error
            delay_us = round(self.delay.value() * 1000)
            batching = replace(self._opened.batching or Batching(), preferred=preferred, delay_us=delay_us)
        config = replace(
            self._pool,
            callers=self.callers.value() if self._pool.ge else self._pool.callers,
            slots_per_job=self.per_job.value(),
            max_batch=self.max_batch.value(),
            batching=batching,
        )
        config.check()
        service = ServiceModel(
            self.fixed.value(),
            self.per_input.value(),
            self.per_output.value(),
            exponential=self.times.currentData() == "exponential",
            from_trace=self.times.currentData() == "trace",
            extra_row=self.extra_row.value() / 100,
            sharing=self.sharing.value() / 100,
        )
        return Scenario(config, service, self.trace, self.rate.value(), self.factor.value(), self.requests.value())

    def _show_pool(self) -> None:
        self.cards.setValue(len(self._pool.slots))
        self.slots.setValue(self._pool.slots_per_card)
        self.callers.setValue(self._pool.callers)

    def _resize(self) -> None:
        if not self._filling:
            self.set_pool(self.cards.value(), self.slots.value())

    def _choose_load(self) -> None:
        trace = self.trace
        choices: list[tuple[str, object]] = [
            (tr("As given"), "fixed"),
            (tr("Exponential"), "exponential"),
        ]
        if trace is not None and trace.service_s is not None:
            choices.insert(0, (tr("From the trace"), "trace"))
        self._filling = True
        fill_combo(self.times, choices)
        self.requests.setMaximum(MAX_REQUESTS if trace is None else len(trace))
        self.requests.setValue(POISSON_REQUESTS if trace is None else TRACE_REQUESTS)
        self._filling = False
        self._edited()

    def _edited(self) -> None:
        if self._filling:
            return
        trace, given = self.trace, self.times.currentData() != "trace"
        tokens = given and trace is not None and trace.input_tokens is not None
        for fields, visible in (
            ((self.callers, self.per_job), self._pool.ge),
            ((self.cards,), not self._pool.on_cpu),
            ((self.rate,), trace is None),
            ((self.factor,), trace is not None),
            ((self.fixed,), given),
            ((self.per_input, self.per_output), tokens),
        ):
            for with_label in filter(None, (field.parentWidget() for field in fields)):
                with_label.setVisible(visible)
        for part in (self.max_batch, self.preferred, self.delay, self.extra_row):
            part.setEnabled(self.batched.isChecked())
        self.changed.emit()
