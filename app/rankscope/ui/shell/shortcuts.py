"""The list of keyboard shortcuts, taken from the menus."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.ui.widgets.basics import button, label


class ShortcutsDialog(QDialog):
    def __init__(self, parent: QWidget, actions: list[QAction]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keyboard Shortcuts"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rows = [
            (
                action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
                re.sub(r"\(&.\)|&|…", "", action.text()),
            )
            for action in actions
            if not action.shortcut().isEmpty()
        ]
        rows += [
            ("Tab", tr("Next control")),
            ("Shift+Tab", tr("Previous control")),
            (tr("Menu key"), tr("Menu of a table, chart or profile")),
            ("Del", tr("Close a profile, or forget a recent one")),
        ]
        grid, half = QGridLayout(), (len(rows) + 1) // 2
        grid.setHorizontalSpacing(16)
        grid.setColumnMinimumWidth(2, 16)
        for position, (keys, meaning) in enumerate(rows):
            side, row = divmod(position, half)
            grid.addWidget(label(keys, "strong"), row, 3 * side)
            grid.addWidget(label(meaning), row, 3 * side + 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(24, 20, 24, 16)
        column.addLayout(grid)
        column.addWidget(button(tr("Close"), self.accept, "primary"), 0, Qt.AlignmentFlag.AlignRight)
