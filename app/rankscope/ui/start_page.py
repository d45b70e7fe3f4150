"""What the window shows before a profile is open."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from rankscope.assets import resource
from rankscope.i18n import tr
from rankscope.ui.widgets.basics import button, label


class StartPage(QWidget):
    open_requested = Signal()
    demo_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(QIcon(str(resource("icons", "rankscope.svg"))).pixmap(64, 64))
        hint = tr("A cluster folder, several rank folders or single files. Rankscope only reads them.")
        zone = QFrame()
        zone.setObjectName("dropZone")
        zone.setFixedWidth(620)
        inside = QVBoxLayout(zone)
        inside.setContentsMargins(40, 40, 40, 40)
        inside.setSpacing(14)
        for text in (
            logo,
            label(tr("Drop a cluster profile here"), "headline"),
            label(tr("Learn which rank is slow, why, and what it costs."), "value"),
            label(hint, "muted", wrap=True),
        ):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            inside.addWidget(text)
        self.demo_button = button(tr("Try the Simulated Demo"), self.demo_requested.emit)
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(button(tr("Open Folder…"), self.open_requested.emit, "primary"))
        buttons.addWidget(self.demo_button)
        buttons.addStretch()
        inside.addLayout(buttons)
        column = QVBoxLayout(self)
        column.addStretch(2)
        column.addWidget(zone, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch(3)
