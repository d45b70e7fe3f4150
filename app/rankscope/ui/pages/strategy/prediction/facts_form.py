"""The form for what is known of the job: its model, its cards and its batch."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QLineEdit, QVBoxLayout, QWidget

from rankscope.i18n import mark, tr
from rankscope.prediction.analytic.hardware import PRESETS
from rankscope.prediction.facts import JobFacts
from rankscope.prediction.measured.links import LinkFacts
from rankscope.prediction.measured.recording import ProfileFacts
from rankscope.prediction.rules import parse_layers
from rankscope.profiles.devices import GIGA
from rankscope.strategy.training import TrainingLayout
from rankscope.ui.widgets.basics import button, fill_combo, flow, labelled, tooltip

# Title, the option of `rankscope predict` that messages name it by, and whether it may have decimals.
_NUMBERS = {
    "cards": (mark("Cards"), "--search", False),
    "global_batch": (mark("Global batch"), "--global-batch", False),
    "sequence": (mark("Sequence length"), "--sequence", False),
    "memory": (mark("Card memory (GiB)"), "--memory-gib", False),
    "per_host": (mark("Cards per host"), "--cards-per-host", False),
    "link": (mark("Within a host (GB/s)"), "--link-gbps", True),
    "network": (mark("Between hosts (GB/s)"), "--network-gbps", True),
    "activations": (mark("Activations (MB)"), "--activation-mb", True),
    "gradients": (mark("Gradients (MB)"), "--gradient-mb", True),
    "microbatches": (mark("Recorded microbatches"), "--profile-microbatches", False),
}
_OF_PROFILES = ("activations", "gradients", "microbatches", "layers")


@dataclass(frozen=True)
class SearchEntry:
    config: Path | None  # read on the worker, into `facts.shape`
    cards: int | None
    facts: JobFacts


class FactsForm(QWidget):
    """An empty field is not known."""

    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.config: Path | None = None
        self.model, self.drop_model = button("", self._choose), button("✕", lambda: self.set_config(None), "link")
        self.drop_model.setAccessibleName(tr("Remove"))
        self.device, self.layers = QComboBox(), QLineEdit()
        fill_combo(self.device, [(tr("not set"), None), *((name, name) for name in PRESETS)])
        self.layers.setFixedWidth(110)
        self.layers.setToolTip(tooltip("--profile-layers 3,3,2,2"))
        self.numbers = {name: _number_edit(flag, decimals) for name, (_, flag, decimals) in _NUMBERS.items()}
        self._fields = {name: labelled(tr(_NUMBERS[name][0]), box) for name, box in self.numbers.items()}
        self._fields["layers"] = labelled(tr("Recorded layers"), self.layers)
        self.more = QCheckBox(tr("More settings"))  # for the owner to place
        self.search = button(tr("Search"), self.submitted.emit, "primary")
        fields = list(self._fields.values())
        self._rest = flow(*fields[3:])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        model = labelled(tr("Model"), self.model)
        row = model.layout()
        assert row is not None
        row.addWidget(self.drop_model)
        column.addWidget(flow(model, (tr("Device"), self.device), *fields[:3], self.search))
        column.addWidget(self._rest)
        self._rest.hide()
        self._show_config()
        self.more.toggled.connect(self._rest.setVisible)
        self.device.activated.connect(self.submitted)
        for edit in (self.layers, *self.numbers.values()):
            edit.returnPressed.connect(self.submitted)

    def set_config(self, config: Path | None) -> None:
        self.config = config
        self._show_config()
        self.submitted.emit()

    def show_profile_fields(self, shown: bool) -> None:
        for name in _OF_PROFILES:
            self._fields[name].setVisible(shown)

    def show_defaults(self, **taken: int | None) -> None:
        """What the search took for fields that are empty."""
        for name, edit in (self.numbers | {"layers": self.layers}).items():
            edit.setPlaceholderText(str(taken.get(name) or ""))

    def show_recorded(self, layout: TrainingLayout) -> None:
        self.numbers["microbatches"].setPlaceholderText(str(layout.microbatches))
        self.layers.setPlaceholderText(",".join(map(str, layout.layers)))

    def clear_profile_fields(self) -> None:
        """They were about another profile."""
        self.layers.clear()
        for name in ("cards", *_OF_PROFILES[:-1]):
            self.numbers[name].clear()

    def take_over(self, previous: "FactsForm") -> None:
        self.config = previous.config
        self._show_config()
        self.device.setCurrentIndex(previous.device.currentIndex())
        self.layers.setText(previous.layers.text())
        self.more.setChecked(previous.more.isChecked())
        for name, box in self.numbers.items():
            box.setText(previous.numbers[name].text())

    def entry(self) -> SearchEntry:
        """Raises `InputError` for layers that are no list."""

        def value(name: str, unit: float = 1) -> int | None:
            return round(float("0" + self.numbers[name].text()) * unit) or None

        layers = parse_layers(self.layers.text()) if self.layers.text().strip() else ()
        speeds = (value("link", GIGA), value("network", GIGA))
        facts = JobFacts(
            device=self.device.currentData(),
            memory_bytes=value("memory", 2**30),
            sequence=value("sequence"),
            global_batch=value("global_batch"),
            links=LinkFacts(*speeds, value("per_host"), value("activations", 1e6), value("gradients", 1e6)),
            recorded=ProfileFacts(layers=layers, microbatches=value("microbatches")),
        )
        return SearchEntry(self.config, value("cards"), facts)

    def _show_config(self) -> None:
        config = self.config
        name = config and (config.parent.name if config.name == "config.json" else config.stem.removesuffix(".config"))
        self.model.setText(name[:22].replace("&", "&&") if name else tr("Choose config.json…"))
        self.model.setToolTip(tooltip(str(config or "")))
        self.drop_model.setVisible(config is not None)

    def _choose(self) -> None:
        if chosen := QFileDialog.getOpenFileName(self, tr("Choose config.json…"), "", "JSON (*.json)")[0]:
            self.set_config(Path(chosen))


def _number_edit(flag: str, decimals: bool) -> QLineEdit:
    edit = QLineEdit()
    edit.setValidator(QRegularExpressionValidator("[0-9]{0,7}" + r"([.][0-9]{0,3})?" * decimals, edit))
    edit.setFixedWidth(64)
    edit.setToolTip(tooltip(flag))
    return edit
