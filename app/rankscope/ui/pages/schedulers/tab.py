"""What the page's tabs have in common."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDoubleSpinBox, QFileDialog, QScrollArea, QSpinBox, QVBoxLayout, QWidget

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

    def shutdown(self) -> None:
        """Stop whatever runs; the window is closing."""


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
