"""What the window shows before a profile is open."""

from pathlib import Path

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QMenu,
    QSizePolicy,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from rankscope.assets import resource
from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.state.loader import title_of
from rankscope.ui.state.recents import Recents, place_of
from rankscope.ui.widgets.basics import Notice, button, label, tooltip

WIDTH = 620


class RecentList(QTreeWidget):
    """A click or Enter opens an entry, and Delete forgets it."""

    chosen = Signal(list)

    def __init__(self, recents: Recents) -> None:
        super().__init__()
        self._recents = recents
        self._listed: list[tuple[Path, ...]] = []
        self.setAccessibleName(tr("Recent profiles"))
        self.setObjectName("recent")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.itemClicked.connect(self._open)

    def fill(self) -> None:
        self._listed, row = self._recents.listed(), self.currentIndex().row()
        self.clear()
        for paths in self._listed:
            item = QTreeWidgetItem(self, [title_of(paths), place_of(paths)])
            for column, colour in enumerate((theme.current().link, theme.current().muted)):
                item.setForeground(column, QColor(colour))
                item.setToolTip(column, tooltip("\n".join(map(str, paths[:10]))))
        if self.hasFocus() and (near := self.topLevelItem(min(row, len(self._listed) - 1))):
            self.setCurrentItem(near)
        self.setMaximumHeight(len(self._listed) * max(self.sizeHintForRow(0), 0) + 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open()
        elif event.key() == Qt.Key.Key_Delete:
            self._forget()
        else:
            super().keyPressEvent(event)

    def _open(self) -> None:
        if self.currentIndex().isValid():
            self.chosen.emit(list(self._listed[self.currentIndex().row()]))

    def _forget(self) -> None:
        if self.currentIndex().isValid():
            self._recents.forget(self._listed[self.currentIndex().row()])

    def _show_menu(self, position: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Open"), self._open)
        menu.addAction(tr("Remove from the List"), self._forget)
        menu.popup(self.viewport().mapToGlobal(position))


class StartPage(QWidget):
    open_requested = Signal()
    files_requested = Signal()
    demo_requested = Signal()
    recent_requested = Signal(list)

    def __init__(self, recents: Recents) -> None:
        super().__init__()
        self.notice, self.recent = Notice(tone="warning"), RecentList(recents)
        self._recent_title = label(tr("Recent profiles"), "strong")
        self.recent.chosen.connect(self.recent_requested)
        middle = QWidget()
        middle.setMaximumWidth(WIDTH)
        column = QVBoxLayout(middle)
        column.setContentsMargins(0, 0, 0, 0)
        column.addStretch(2)
        column.addWidget(self.notice)
        column.addWidget(self._drop_zone())
        column.addSpacing(12)
        column.addWidget(self._recent_title)
        column.addWidget(self.recent, 1000)
        column.addStretch(3)
        row = QHBoxLayout(self)
        row.addStretch()
        row.addWidget(middle, 1)
        row.addStretch()
        recents.changed.connect(self._refresh)
        theme.notifier.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self.recent.fill()
            for widget in (self._recent_title, self.recent):
                widget.setVisible(self.recent.topLevelItemCount() > 0)

    def _drop_zone(self) -> QFrame:
        logo = QLabel()
        logo.setPixmap(QIcon(str(resource("icons", "rankscope.svg"))).pixmap(56, 56))
        zone = QFrame()
        zone.setObjectName("dropZone")
        inside = QVBoxLayout(zone)
        inside.setContentsMargins(32, 26, 32, 24)
        inside.setSpacing(12)
        hint = tr("A cluster folder, rank folders, single files, or a .zip or .tar.gz. Rankscope only reads them.")
        others = tr("An AIHC job, a plan, a Triton config, a request trace or a model config opens on its own page.")
        texts = (
            logo,
            label(tr("Drop a cluster profile here"), "headline"),
            label(tr("Learn which rank is slow, why, and what it costs."), "value"),
            label(f"{hint}\n{others}", "muted", wrap=True),
        )
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            inside.addWidget(text)
        self.open_button = button(tr("Open Folder…"), self.open_requested.emit, "primary")
        self.demo_button = button(tr("Try the Simulated Demo"), self.demo_requested.emit)
        buttons = QHBoxLayout()
        buttons.addStretch()
        for each in (self.open_button, button(tr("Open Files…"), self.files_requested.emit), self.demo_button):
            buttons.addWidget(each)
        buttons.addStretch()
        inside.addLayout(buttons)
        return zone
