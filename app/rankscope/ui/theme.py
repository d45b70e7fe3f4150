"""The dark and light looks: colours for custom painting, and the style sheet."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template
from typing import cast

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QLinearGradient, QPalette
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from rankscope.assets import resource

ACCENT, SUCCESS, WARNING, DANGER = "#0077FF", "#24AB36", "#EBAF00", "#E32020"
SERIES = (
    *("#0062DC", "#279C6E", "#34B1B9", "#6037DB", "#FF5432", "#0077FF"),
    *("#D53F78", "#2F9CE0", "#EE891D", "#AA38CE", "#75A105"),
)
HEAT = ("#0177FF", "#C7EEF5", "#EAC299", "#F82D18")


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    panel: str
    band: str
    cell: str
    selected: str
    text: str
    body: str
    muted: str
    disabled: str
    border_faint: str
    border: str
    border_strong: str
    lane: str
    danger_text: str
    warning_text: str
    success_text: str
    link: str


# fmt: off
DARK = Theme("dark", "#181B20", "#1F2329", "#2A2F37", "#343A43", "#343A43", "#FFFFFF", "#D2DCE9", "#8D98AA", "#6C6E72",
             "#363C46", "#3E4551", "#576372", "#45649B", "#FF6B61", "#EBAF00", "#3CC24E", "#3291FE")
LIGHT = Theme("light", "#EBEFF6", "#FDFEFF", "#F4F6FA", "#FFFFFF", "#DCE8FB", "#000000", "#4E5865", "#6B778C",
              "#C0C4CC", "#E4EAF1", "#DFE5EF", "#C3CEDF", "#ACC3F5", "#D01818", "#946C00", "#1A8428", "#0068E0")
# fmt: on
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


class _Notifier(QObject):
    changed = Signal()


notifier = _Notifier()
_current = DARK


def current() -> Theme:
    return _current


def apply(name: str) -> None:
    """Restyle what is on show. Widgets that paint themselves listen to `notifier.changed`."""
    global _current
    theme = _current = THEMES[name]
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if (before := application.property("theme")) == name:
        return
    application.setProperty("theme", name)
    if before is None:
        application.setStyle("Fusion")
        font = QFont(["Inter", "Segoe UI", "Roboto", "Ubuntu", application.font().family()])
        font.setPixelSize(12)
        application.setFont(font)
    application.setPalette(_palette(theme))
    notifier.changed.emit()


def dress(widget: QWidget) -> None:
    """Keep the theme's style sheet on a page, a pane or a dialog, and so on everything inside it.

    The application has none: changing that one takes seconds, as Qt restyles every hidden page many times over.
    """
    if not widget.property("dressed"):
        widget.setProperty("dressed", True)
        _Dresser(widget)


class _Dresser(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._worn: Theme | None = None
        widget.installEventFilter(self)
        notifier.changed.connect(self._follow)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            self._change(widget)

    def eventFilter(self, widget: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Polish, QEvent.Type.Show):
            self._change(cast(QWidget, widget))
        return False

    def _follow(self) -> None:
        if (widget := cast(QWidget, self.parent())).isVisible():
            self._change(widget)

    def _change(self, widget: QWidget) -> None:
        if self._worn is _current:
            return
        was_bare, self._worn = self._worn is None, _current
        widget.setStyleSheet(_sheet(_current))
        if was_bare:  # layouts remember the sizes that they worked out while the widget was being built
            for layout in widget.findChildren(QLayout):
                layout.invalidate()
                if owner := layout.parentWidget():
                    owner.updateGeometry()


@cache
def _sheet(theme: Theme) -> str:
    return Template(resource("themes", "base.qss").read_text(encoding="utf-8")).substitute(
        asdict(theme),
        accent=ACCENT,
        danger=DANGER,
        warning=WARNING,
        success=SUCCESS,
        icons=resource("icons").as_posix(),
    )


def heat_colours(fractions: np.ndarray) -> np.ndarray:
    """RGB bytes on the heat scale for values from 0 (blue) to 1 (red)."""
    scale = _heat_scale()
    positions = np.nan_to_num(np.clip(fractions, 0, 1) * (len(scale) - 2) + 0.5, nan=len(scale) - 1)
    return scale.take(positions.astype(np.int16), axis=0)


def heat_gradient(cold: QPointF, hot: QPointF) -> QLinearGradient:
    """The heat scale between two points, for a colour bar."""
    gradient = QLinearGradient(cold, hot)
    for at, colour in enumerate(HEAT):
        gradient.setColorAt(at / (len(HEAT) - 1), QColor(colour))
    return gradient


@cache
def _heat_scale() -> np.ndarray:
    """Finer than a byte can show, with black at the end for what is not a number."""
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in HEAT])
    steps = np.linspace(0, len(HEAT) - 1, 1024 * (len(HEAT) - 1) + 1)
    channels = [np.append(np.interp(steps, range(len(HEAT)), stops[:, channel]), 0) for channel in range(3)]
    return np.stack(channels, axis=-1).round().astype(np.uint8)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.band), QColor(theme.panel))
    for roles, colour in (
        ((role.Base,), theme.panel),
        ((role.AlternateBase, role.ToolTipBase), theme.band),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.body),
        ((role.PlaceholderText,), theme.muted),
        ((role.Highlight,), ACCENT),
        ((role.Link,), theme.link),
        ((role.HighlightedText,), "#FFFFFF"),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.disabled))
    return palette
