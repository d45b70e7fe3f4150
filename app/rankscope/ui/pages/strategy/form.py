"""The form in which a strategy is entered. It shows only the settings of the chosen algorithm."""

from dataclasses import asdict
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QVBoxLayout, QWidget

from rankscope.i18n import mark, tr
from rankscope.strategy import Algorithm, MindSpeedOptions, Strategy, StrategyError
from rankscope.strategy.options import CP_ALGORITHMS, FOLDED, LEGACY, MAX_SIZE
from rankscope.strategy.rules import SYMBOLS
from rankscope.ui.widgets.basics import FlowLayout, Notice, button, fill_combo, label, labelled, restyle, tooltip

_HINTS = {
    "pp": mark("Pipeline stages"),
    "tp": mark("Ranks that split each layer's tensors"),
    "cp": mark("Ranks that split the sequence"),
    "dp": mark("Data replicas"),
    "ep": mark("Ranks that split the experts. It regroups the same ranks and does not add any."),
    "moe_tp": mark("Ranks that split each expert's tensors"),
    "etp": mark("Ranks that split each expert's tensors"),
}
_MINDSPEED_SIZES = ("ulysses_degree", "win_size", "nd1_dim1", "nd2_dim1")


class StrategyForm(QWidget):
    submitted = Signal(object)  # a valid Strategy

    def __init__(self) -> None:
        super().__init__()
        self.fewest_ranks = 1
        self.algorithm, self.expert_layout, self.cp_algo = QComboBox(), QComboBox(), QComboBox()
        fill_combo(self.algorithm, [(each.label, each.value) for each in Algorithm])
        fill_combo(self.expert_layout, [(tr("folded"), FOLDED), (tr("legacy"), LEGACY)])
        self.expert_layout.setToolTip(tooltip(tr("Megatron-Core folds its experts from version 0.10 on.")))
        fill_combo(self.cp_algo, [(tr("not set"), ""), *((name, name) for name in CP_ALGORITHMS)])
        self.use_tp2d = QCheckBox(tr("2D TP"))
        self.sizes = {field: _size_box(field) for field in (*SYMBOLS, *_MINDSPEED_SIZES)}
        self.sizes["etp"].setMinimum(0)
        self.sizes["etp"].setSpecialValueText("TP")
        self.world = label(role="muted")
        self.generate = button(tr("Generate"), self.submit, "primary")
        self.problem = Notice(tone="error")
        self._controls: dict[str, QWidget] = {"algorithm": self.algorithm}
        self._controls |= {field: self.sizes[field] for field in ("pp", "tp", "cp", "dp", "ep", "moe_tp", "etp")}
        self._controls |= {"expert_layout": self.expert_layout, "cp_algo": self.cp_algo}
        self._controls |= {field: self.sizes[field] for field in _MINDSPEED_SIZES[:2]} | {"use_tp2d": self.use_tp2d}
        self._controls |= {field: self.sizes[field] for field in _MINDSPEED_SIZES[2:]}
        titles = SYMBOLS | {"algorithm": tr("Algorithm"), "expert_layout": tr("Experts")}
        self._fields = {
            field: control if control is self.use_tp2d else labelled(titles.get(field, field), control)
            for field, control in self._controls.items()
        }
        row = QWidget()
        fields = FlowLayout(row, across=12)
        for widget in (*self._fields.values(), self.generate, self.world):
            fields.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(row)
        column.addWidget(self.problem)
        for combo in (self.algorithm, self.expert_layout, self.cp_algo):
            combo.currentIndexChanged.connect(self._edited)
        for box in self.sizes.values():
            box.valueChanged.connect(self._edited)
        self.use_tp2d.toggled.connect(self._edited)
        self.show_strategy(Strategy())

    def show_strategy(self, strategy: Strategy) -> None:
        settings = strategy.to_dict() | asdict(strategy.mindspeed or MindSpeedOptions())
        settings["etp"] = 0 if strategy.etp in (None, strategy.tp) else strategy.etp
        for field, control in self._controls.items():
            if isinstance(control, QComboBox):
                control.setCurrentIndex(max(0, control.findData(settings.get(field))))
            elif isinstance(control, QSpinBox):
                control.setValue(settings[field])
        self.use_tp2d.setChecked(settings["use_tp2d"])
        self._edited()

    def submit(self) -> None:
        try:
            strategy = self._entry()
        except StrategyError as error:
            self.problem.set_text(str(error))
            if error.field in self._controls:
                self._fields[error.field].show()
                restyle(self._controls[error.field], "invalid", True)
        else:
            self.submitted.emit(strategy)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        else:
            super().keyPressEvent(event)

    def _entry(self) -> Strategy:
        relevant = self._relevant()
        settings: dict[str, Any] = {field: box.value() for field, box in self.sizes.items() if field in relevant}
        options = {field: settings.pop(field) for field in _MINDSPEED_SIZES if field in settings}
        options |= {"cp_algo": self.cp_algo.currentData(), "use_tp2d": self.use_tp2d.isChecked()}
        settings["etp"] = settings.get("etp") or None
        if "expert_layout" in relevant:
            settings["expert_layout"] = self.expert_layout.currentData()
        strategy = Strategy(self.algorithm.currentData(), mindspeed=options, **settings)
        if strategy.world_size < self.fewest_ranks:
            message = tr("TP × CP × DP × PP ({size}) must be at least the number of ranks in the profile ({ranks})")
            raise StrategyError(message.format(size=strategy.world_size, ranks=self.fewest_ranks), "dp")
        return strategy

    def _relevant(self) -> set[str]:
        algorithm = Algorithm(self.algorithm.currentData())
        options = MindSpeedOptions(self.cp_algo.currentData(), use_tp2d=self.use_tp2d.isChecked())
        experts = algorithm.is_megatron and (self.sizes["ep"].value() > 1 or self.sizes["etp"].value() > 0)
        mindspeed = algorithm is Algorithm.MINDSPEED
        optional = {
            "moe_tp": algorithm is Algorithm.MINDIE,
            "expert_layout": experts,
            "etp": experts and self.expert_layout.currentData() == FOLDED,
            "cp_algo": mindspeed,
            "use_tp2d": mindspeed,
            "ulysses_degree": mindspeed and options.hybrid,
            "win_size": mindspeed and options.windowed,
            "nd1_dim1": mindspeed and options.use_tp2d,
            "nd2_dim1": mindspeed and options.use_tp2d,
        }
        return {field for field in self._fields if optional.get(field, True)}

    def _edited(self) -> None:
        relevant = self._relevant()
        for field, widget in self._fields.items():
            widget.setVisible(field in relevant)
            restyle(self._controls[field], "invalid", False)
        tp, cp, dp, pp = (self.sizes[axis].value() for axis in ("tp", "cp", "dp", "pp"))
        self.world.setText(tr("Ranks: {size}").format(size=f"{tp * cp * dp * pp:,}"))
        self.problem.set_text("")


def _size_box(field: str) -> QSpinBox:
    box = QSpinBox()
    box.setRange(1, MAX_SIZE)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    box.setFixedWidth(52)
    box.setToolTip(tooltip(tr(_HINTS[field])) if field in _HINTS else "")
    return box
