"""The chosen layout: its settings, which can be changed, and its prediction."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.results import Prediction
from rankscope.prediction.rules import MOST_MICROBATCHES, parse_layers
from rankscope.prediction.timetable import Timetable
from rankscope.reports import predictions
from rankscope.strategy import Algorithm
from rankscope.strategy.training import LayoutProposal, PipelineOrder, Recompute, TrainingLayout
from rankscope.ui.pages.strategy.prediction.schedule_canvas import ScheduleCanvas
from rankscope.ui.widgets.basics import FlowLayout, Notice, Section, button, fill_combo, label, labelled
from rankscope.ui.widgets.table import DataTable

_OF_MODELS = ("cp", "ep", "recompute", "zero")  # a profile cannot tell what another would cost


class ChosenLayout(Section):
    edited = Signal(object)  # settings of `TrainingLayout`
    proposed = Signal(object)  # a LayoutProposal

    def __init__(self) -> None:
        super().__init__(tr("Chosen layout"))
        self.prediction: Prediction | None = None
        self.sizes = {name: _size_box() for name in ("tp", "cp", "dp", "pp", "ep", "microbatches", "virtual_stages")}
        self.layers = QLineEdit(placeholderText=tr("even"))
        self.layers.setFixedWidth(96)
        self.choices = {name: QComboBox() for name in ("schedule", "recompute", "zero")}
        fill_combo(self.choices["schedule"], [(each.label, each.value) for each in PipelineOrder])
        fill_combo(self.choices["recompute"], [(each.label, each.value) for each in Recompute])
        fill_combo(self.choices["zero"], [(str(stage), stage) for stage in range(4)])
        titles = {"microbatches": tr("Microbatches"), "layers": tr("Layers"), "schedule": tr("Schedule")}
        titles |= {"virtual_stages": tr("Virtual stages"), "recompute": tr("Recompute"), "zero": "ZeRO"}
        titles = {axis: axis.upper() for axis in ("tp", "cp", "dp", "pp", "ep")} | titles
        controls = {**self.sizes, **self.choices, "layers": self.layers}
        self._fields = {name: labelled(title, controls[name]) for name, title in titles.items()}
        self.framework = QComboBox()
        self.framework.setAccessibleName(tr("Framework"))
        fill_combo(
            self.framework, [("Megatron-LM", Algorithm.MEGATRON.value), ("MindSpeed", Algorithm.MINDSPEED.value)]
        )
        self.new_job = button(tr("Use in a job"), self._propose, "primary")
        self.tools.addWidget(self.framework)
        self.tools.addWidget(self.new_job)
        self.tools.setContentsMargins(20, 3, 20, 3)
        self.problem, self.warnings = Notice(tone="error"), label(role="warning", wrap=True)
        self.headline, self.shares = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.schedule, self.memory = ScheduleCanvas(), DataTable("memory-by-stage", 8)
        self.grounds = label(wrap=True)
        self._results = (self.headline, self.warnings, self.schedule, self.shares, self.memory, self.grounds)
        settings = QWidget()
        row = FlowLayout(settings, across=10)
        for field in self._fields.values():
            row.addWidget(field)
        for widget in (settings, self.problem, *self._results):
            self.body.addWidget(widget)
        self.body.setSpacing(6)
        self.body.setContentsMargins(20, 10, 20, 18)
        for box in self.sizes.values():
            box.valueChanged.connect(self._edit)
        for combo in self.choices.values():
            combo.currentIndexChanged.connect(self._edit)
        self.layers.editingFinished.connect(self._layers_entered)
        self._filling = False

    def set_source(self, from_profile: bool, experts: bool, mindspeed: bool) -> None:
        for name in _OF_MODELS:
            self._fields[name].setVisible(not from_profile and (experts or name != "ep"))
        self.framework.setCurrentIndex(int(mindspeed))

    def show_prediction(self, prediction: Prediction, timetable: Timetable | None) -> None:
        self.prediction = prediction
        self._fill(prediction.layout)
        self.problem.set_text("")
        self.new_job.setEnabled(True)
        for widget in self._results:
            widget.show()
        cards = tr("Ranks: {size}").format(size=f"{prediction.layout.cards:,}")
        self.headline.setText(f"{cards}  ·  {predictions.headline(prediction)}")
        too_long = "" if timetable else " " + tr("The step has too many passes to draw.")
        self.shares.setText(predictions.shares_text(prediction) + too_long)
        self.schedule.setVisible(timetable is not None)
        if timetable is not None:
            self.schedule.set_timetable(timetable)
        self.memory.setVisible(prediction.memory is not None)
        self.memory.set_frame(predictions.memory_columns(prediction), 1)
        self.warnings.setText(" ".join(prediction.grounds.warnings))
        self.warnings.setVisible(bool(prediction.grounds.warnings))
        lists = {tr("Measured"): prediction.grounds.measured, tr("Assumed"): prediction.grounds.assumed}
        self.grounds.setText("\n\n".join("\n• ".join([title, *lines]) for title, lines in lists.items() if lines))

    def show_problem(self, text: str) -> None:
        """In place of the results, which were another layout's."""
        self.problem.set_text(text)
        self.new_job.setEnabled(False)
        for widget in self._results:
            widget.hide()

    def _fill(self, layout: TrainingLayout) -> None:
        self._filling = True
        for name, box in self.sizes.items():
            box.setValue(getattr(layout, name))
        for name, combo in self.choices.items():
            values = [combo.itemData(at) for at in range(combo.count())]
            combo.setCurrentIndex(values.index(getattr(layout, name) or values[0]))
        self.layers.setText(",".join(map(str, layout.layers)))
        self.layers.setCursorPosition(0)
        self._fields["virtual_stages"].setVisible(layout.virtual_stages > 1)
        self._filling = False

    def _layers_entered(self) -> None:
        if self.layers.isModified():
            self.layers.setModified(False)
            self._edit()

    def _edit(self) -> None:
        if self._filling:
            return
        self._filling = True
        interleaved = self.choices["schedule"].currentData() == PipelineOrder.INTERLEAVED
        chunks = self.sizes["virtual_stages"]
        chunks.setValue(max(chunks.value(), 2) if interleaved else 1)
        self._fields["virtual_stages"].setVisible(interleaved)
        if self.sender() is self.sizes["pp"]:
            self.layers.clear()
        try:
            layers = parse_layers(self.layers.text()) if self.layers.text().strip() else ()
            self.sizes["pp"].setValue(len(layers) or self.sizes["pp"].value())
        except InputError as error:
            self.show_problem(str(error))
            return
        finally:
            self._filling = False
        settings: dict[str, Any] = {name: box.value() for name, box in self.sizes.items()}
        schedule, recompute, zero = (combo.currentData() for combo in self.choices.values())
        settings |= {"schedule": PipelineOrder(schedule), "recompute": Recompute(recompute), "zero": zero}
        shown = {
            name: value
            for name, value in settings.items()
            if name not in _OF_MODELS or not self._fields[name].isHidden()
        }
        self.edited.emit(shown | ({"layers": layers} if layers else {}))

    def _propose(self) -> None:
        if self.prediction is not None:
            algorithm = Algorithm(self.framework.currentData())
            self.proposed.emit(LayoutProposal(self.prediction.layout, algorithm, predictions.headline(self.prediction)))


def _size_box() -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=MOST_MICROBATCHES)
    box.setKeyboardTracking(False)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    box.setFixedWidth(44)
    return box
