"""The choice of a step, and of whether and at which step to compare with the baseline."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.ui.state.session import Document, Session
from rankscope.ui.widgets.basics import fill_combo, labelled


def fill_steps(combo: QComboBox, profile: ClusterProfile | None, current: int | None) -> None:
    steps: list[tuple[str, object]] = [(str(step), step) for step in (profile.steps if profile else ())]
    fill_combo(combo, [(tr("All"), None), *steps], current)


class BaselineChoice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.enabled, self.step = QCheckBox(tr("Against the baseline")), QComboBox()
        self.enabled.setChecked(True)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addWidget(self.enabled)
        row.addWidget(labelled(tr("Baseline step"), self.step))
        row.addStretch()
        self.enabled.toggled.connect(self.changed)
        self.enabled.toggled.connect(self.step.setEnabled)
        self.step.currentIndexChanged.connect(self.changed)

    def follow(self, session: Session) -> Document | None:
        """Show only while another loaded profile is the baseline. Returns it, unless the user switched it off."""
        baseline = session.baseline if session.baseline is not session.current else None
        profile = baseline.profile if baseline else None
        self.setVisible(profile is not None)
        fill_steps(self.step, profile, self.step.currentData())
        return baseline if profile is not None and self.enabled.isChecked() else None
