"""What the page's tabs have in common."""

from pathlib import Path
from typing import Self

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from rankscope.ui.state.workers import Workers
from rankscope.ui.widgets.basics import Notice, tooltip


class Tab(QScrollArea):
    """A column that fills the page, and scrolls when it needs more."""

    def __init__(self, workers: Workers) -> None:
        super().__init__()
        self.workers = workers
        self.error = Notice(tone="error")
        content = QWidget()
        self.column = QVBoxLayout(content)
        self.column.setContentsMargins(20, 12, 20, 12)
        self.column.setSpacing(8)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)

    def show_error(self, error: object) -> None:
        self.error.set_text(str(error) or type(error).__name__)

    def ask_for_file(self, title: str, patterns: str) -> Path | None:
        chosen, _ = QFileDialog.getOpenFileName(self, title, "", f"{title} ({patterns});;* (*)")
        return Path(chosen) if chosen else None

    def take_over(self, previous: Self) -> None:
        """Carry on with the file and the entries of the tab that this one replaces, because the language changed."""

    def shutdown(self) -> None:
        """Stop whatever runs; the window is closing."""


def copy_entries(source: QWidget, target: QWidget) -> None:
    """What was typed or chosen in one widget's fields, into those of another of its class. No field signals it."""
    fields = QSpinBox | QDoubleSpinBox | QLineEdit | QCheckBox | QComboBox
    for name, field in vars(source).items():
        if isinstance(field, fields):
            # Qt's "user" property is the one that holds a field's entry. For a combo box it is the translated text.
            entry = "currentIndex" if isinstance(field, QComboBox) else str(field.metaObject().userProperty().name())
            with QSignalBlocker(twin := getattr(target, name)):
                twin.setProperty(entry, field.property(entry))


def whole_box(least: int, most: int, value: int, hint: str = "", suffix: str = "") -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, value=value, suffix=suffix)
    box.setKeyboardTracking(False)
    box.setToolTip(tooltip(hint))
    return box


def decimal_box(least: float, most: float, value: float, decimals: int, suffix: str, hint: str = "") -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=decimals, minimum=least, maximum=most, suffix=suffix)
    box.setKeyboardTracking(False)
    box.setValue(value)
    box.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
    box.setMaximumWidth(112)
    box.setToolTip(tooltip(hint))
    return box
