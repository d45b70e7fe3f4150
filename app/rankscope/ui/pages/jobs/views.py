"""Read-only text, a table that is refreshed, and the dismissible message above a view."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit

from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.pages.jobs.fields import code_font
from rankscope.ui.widgets.basics import Notice, button
from rankscope.ui.widgets.table import DataTable

JSON_COLOURS = ((r'^\s*"[^"]*"(?=:)', "link"),)
DIFF_COLOURS = ((r"^\+.*", "success_text"), (r"^-.*", "danger_text"))
Colours = tuple[tuple[str, str], ...]


class _Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, colours: Colours) -> None:
        super().__init__(document)
        self._colours = colours
        theme.notifier.changed.connect(self.rehighlight)

    def highlightBlock(self, text: str) -> None:
        for pattern, colour in self._colours:
            if found := re.match(pattern, text):
                self.setFormat(0, found.end(), QColor(getattr(theme.current(), colour)))


class CodeView(QPlainTextEdit):
    def __init__(self, name: str, colours: Colours = ()) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setFont(code_font())
        self.setAccessibleName(name)
        self._text = ""
        self._highlighter = _Highlighter(self.document(), colours) if colours else None

    def set_text(self, text: str) -> None:
        """Replace the text without losing the reader's place."""
        if text != self._text:
            self._text, position = text, self.verticalScrollBar().value()
            self.setPlainText(text)
            self.verticalScrollBar().setValue(position)


class SteadyTable(DataTable):
    """Redraws only when its rows change, and then keeps its place."""

    def __init__(self, export_name: str, title: str) -> None:
        super().__init__(export_name, None)
        self.setAccessibleName(title)
        self._columns: dict[str, list[object]] = {}

    def set_rows(self, headers: tuple[str, ...], rows: list[tuple[object, ...]]) -> None:
        columns = {header: [row[at] for row in rows] for at, header in enumerate(headers)}
        if columns != self._columns:
            self._columns, position = columns, self.verticalScrollBar().value()
            self.set_frame(columns, decimals=1)
            self.verticalScrollBar().setValue(position)


class Message(Notice):
    def __init__(self) -> None:
        super().__init__()
        self.close_button = button("✕", self.dismiss, "link")
        self.close_button.setAccessibleName(tr("Dismiss"))
        layout = self.layout()
        assert layout is not None
        layout.setContentsMargins(12, 6, 6, 6)
        layout.addWidget(self.close_button)
        self._sign.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        layout.setAlignment(self._sign, Qt.AlignmentFlag.AlignVCenter)

    def dismiss(self) -> None:
        self.set_text("")
