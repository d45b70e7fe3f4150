"""The small pieces that pages are built from. Text given to them is always shown as plain text."""

import html
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLayoutItem,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from rankscope.formatting import unbreakable


class _WrappingLabel(QLabel):
    """Never breaks a line between a number and its unit. `text` gives back what was set."""

    _given = ""

    def setText(self, text: str) -> None:
        self._given = text
        super().setText(unbreakable(text))

    def text(self) -> str:
        return self._given

    def clear(self) -> None:
        self.setText("")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles: headline, title, value, strong, muted, error, warning, success, badge."""
    widget = _WrappingLabel() if wrap else QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    if wrap:
        widget.setWordWrap(True)
        widget.setMinimumWidth(60)
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return widget


def button(text: str, action: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    """Roles: primary, link."""
    widget = QPushButton(text.replace("&", "&&"))
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    if action is not None:
        widget.clicked.connect(lambda: action())
    return widget


def legend_button(text: str, colour: str, *, toggles: bool = False) -> QToolButton:
    """A colour and what it means. One that toggles fades while it is unchecked."""
    icon = QIcon()
    for state, opacity in ((QIcon.State.On, 255), (QIcon.State.Off, 40 if toggles else 255)):
        fill = QColor(colour)
        fill.setAlpha(opacity)
        square = QPixmap(20, 20)
        square.fill(fill)
        icon.addPixmap(square, QIcon.Mode.Normal, state)
    entry = QToolButton()
    entry.setText(text.replace("&", "&&"))
    entry.setIcon(icon)
    entry.setIconSize(QSize(10, 10))
    entry.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    entry.setStyleSheet(
        "QToolButton:!focus { border-color: transparent } QToolButton { background: none; padding: 2px 6px }"
    )
    entry.setCheckable(toggles)
    return entry


def tooltip(text: str) -> str:
    """Plain text made safe for a tooltip, which Qt would otherwise read as HTML."""
    wrapping = "pre-wrap" if max(map(len, text.splitlines()), default=0) > 90 else "pre"
    return f'<div style="white-space:{wrapping}">{html.escape(text)}</div>' if text else ""


def show_tooltip(widget: QWidget, point: QPoint, text: str) -> None:
    """Plain text at a point of the widget, at once. Empty text hides the tooltip."""
    QToolTip.showText(widget.mapToGlobal(point), tooltip(text), widget)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on, such as `role`, `tone` or `invalid`."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def fill_combo(combo: QComboBox, choices: list[tuple[str, object]], current: object = None) -> None:
    """Replace the (text, data) entries without emitting signals, and select the one whose data is `current`."""
    blocked = combo.blockSignals(True)
    combo.clear()
    for text, data in choices:
        combo.addItem(text, data)
    combo.setCurrentIndex(next((index for index, (_, data) in enumerate(choices) if data == current), 0))
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    combo.blockSignals(blocked)


def clear_layout(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


class FlowLayout(QLayout):
    """Places widgets left to right and wraps them."""

    def __init__(self, parent: QWidget | None = None, across: int = 16, down: int = 8) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self._heights: dict[tuple[int, int], int] = {}  # Qt asks hundreds of times in one pass
        self._across, self._down = across, down
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if (key := (width, len(self._items))) not in self._heights:
            self._heights[key] = max((place.bottom() + 1 for _, place in self._places(width)), default=0)
        return self._heights[key]

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        rows: list[list[tuple[QLayoutItem, int, QSize]]] = [[]]
        left = 0
        for item, hint in ((each, each.sizeHint()) for each in self._items if not each.isEmpty()):
            if left and left + hint.width() > width:
                rows.append([])
                left = 0
            rows[-1].append((item, left, hint))
            left += hint.width() + self._across
        places, top = [], 0
        for row in rows:
            height = max((hint.height() for _, _, hint in row), default=0)
            for item, left, hint in row:
                size = hint.boundedTo(QSize(width, height))
                places.append((item, QRect(QPoint(left, top + (height - size.height()) // 2), size)))
            top += height + self._down
        return places


def labelled(text: str, control: QWidget) -> QWidget:
    """`Label  [control]`, with the label also naming the control for screen readers."""
    pair = QWidget()
    row = QHBoxLayout(pair)
    row.setContentsMargins(0, 0, 0, 0)
    row.addWidget(label(text, "muted"))
    row.addWidget(control)
    control.setAccessibleName(text)
    return pair


def flow(*items: QWidget | tuple[str, QWidget]) -> QWidget:
    """A wrapping row of widgets and (label, control) pairs."""
    row = QWidget()
    layout = FlowLayout(row)
    for item in items:
        layout.addWidget(labelled(*item) if isinstance(item, tuple) else item)
    return row


class Section(QWidget):
    """A tinted title band over a padded `body` layout. `tools` is the band's right end."""

    def __init__(self, title: str, *content: QWidget) -> None:
        super().__init__()
        band = QFrame()
        band.setObjectName("band")
        band.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.title = label(title, "title")
        self.tools = QHBoxLayout(band)
        self.tools.setContentsMargins(20, 7, 20, 7)
        self.tools.addWidget(self.title)
        self.tools.addStretch()
        self.body = QVBoxLayout()
        self.body.setContentsMargins(20, 14, 20, 18)
        self.body.setSpacing(10)
        for widget in content:
            self.body.addWidget(widget)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.setSpacing(0)
        outer.addWidget(band)
        outer.addLayout(self.body, 1)


class Notice(QFrame):
    """A tinted message, hidden while empty. Tones: info, advice, warning, error, success."""

    _SIGNS = (("info", "ⓘ"), ("advice", "➜"), ("warning", "⚠"), ("error", "✕"), ("success", "✓"))

    def __init__(self, text: str = "", tone: str = "info") -> None:
        super().__init__()
        self._sign, self._text = label(), label(wrap=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 8, 12, 8)
        row.addWidget(self._sign, 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(self._text, 1)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.set_text(text, tone)

    def text(self) -> str:
        return self._text.text()

    def set_text(self, text: str, tone: str | None = None) -> None:
        self._text.setText(text)
        if tone is not None:
            self._sign.setText(dict(self._SIGNS)[tone])
            restyle(self, "tone", tone)
            restyle(self._sign, "role", "warning" if tone == "advice" else tone)
        # Showing a widget that has no parent yet would open it as a window.
        if not text or self.parentWidget() is not None:
            self.setVisible(bool(text))


class EmptyState(QWidget):
    """What a view shows instead of data: what is missing, and how to get it."""

    def __init__(self, title: str = "", hint: str = "") -> None:
        super().__init__()
        self.title, self.hint = label(title, "title", wrap=True), label(hint, "muted", wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(80, 24, 80, 24)
        column.addStretch()
        for text in (self.title, self.hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(text)
        column.addStretch()

    def set_text(self, title: str, hint: str = "") -> None:
        self.title.setText(title)
        self.hint.setText(hint)


@contextmanager
def laid_out_once(area: QScrollArea) -> Iterator[None]:
    """Otherwise Qt lays all of the area's content out again for each widget that is shown in it."""
    content = area.widget()
    layout = content.layout() if content else None
    assert layout is not None
    layout.setEnabled(False)
    try:
        yield
    finally:
        layout.setEnabled(True)
        layout.invalidate()


def scrolling(*sections: QWidget) -> QScrollArea:
    """Sections one under the other, scrolling vertically."""
    content = QWidget()
    column = QVBoxLayout(content)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for section in sections:
        column.addWidget(section)
    column.addStretch()
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setWidget(content)
    return area
