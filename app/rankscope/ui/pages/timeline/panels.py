"""What surrounds the canvas: the legend, the search box and the details drawer."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QPainter, QPixmap, QShortcut
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QToolButton, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.ui.pages.timeline import raster
from rankscope.ui.pages.timeline.canvas import TimelineCanvas
from rankscope.ui.pages.timeline.describing import facts_text, item_facts, member_table
from rankscope.ui.pages.timeline.index import Item, Kind
from rankscope.ui.pages.timeline.search import Matches
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import FlowLayout, button, clear_layout, label, restyle, tooltip
from rankscope.ui.widgets.table import DataTable


def tool_button(text: str, name: str) -> QToolButton:
    tool = QToolButton()
    tool.setText(text)
    tool.setToolTip(tooltip(name))
    tool.setAccessibleName(name)
    return tool


def legend(unmatched: QWidget) -> QWidget:
    entries = (
        (tr("Compute"), raster.COLOURS[Kind.KERNEL]),
        (tr("Transfer"), raster.COLOURS[Kind.OP]),
        (tr("Waiting"), raster.WAITING),
        (tr("Host pause"), raster.COLOURS[Kind.PAUSE]),
    )
    widget = QWidget()
    row = FlowLayout(widget, across=6, down=2)
    for text, colour in entries:
        row.addWidget(legend_entry(text, colour))
    row.addWidget(unmatched)
    row.addWidget(label(tr("▲ Culprit"), "error"))
    return widget


def legend_entry(text: str, colour: str) -> QWidget:
    square = QPixmap(18, 11)
    square.fill(QColor(colour))
    if colour == raster.WAITING:
        with QPainter(square) as painter:
            painter.setPen(raster.WAITING_STRIPE)
            for y, x in zip(*raster.stripes(11, 18, 1).nonzero(), strict=True):
                painter.drawPoint(int(x), int(y))
    entry, swatch = QWidget(), label()
    swatch.setPixmap(square)
    row = QHBoxLayout(entry)
    row.setContentsMargins(0, 0, 2, 0)
    row.addWidget(swatch)
    row.addWidget(label(text))
    return entry


class SearchBox(QWidget):
    """Typing dims what does not match; Enter walks through the matches."""

    def __init__(self, canvas: TimelineCanvas, workers: Workers) -> None:
        super().__init__()
        self._canvas = canvas
        self._position: int | None = None
        self._pending = 0  # a move asked for while the search was still running
        self._job = LatestJob(workers, self, quiet=True)
        self._job.done.connect(self._show)
        self.text, self.count = QLineEdit(), label(role="muted")
        self.text.setPlaceholderText(tr("Search names"))
        self.text.setAccessibleName(tr("Search names"))
        self.text.setClearButtonEnabled(True)
        self.text.setFixedWidth(130)
        self.text.textChanged.connect(self.search)
        self.text.returnPressed.connect(self.next)
        QShortcut(QKeySequence("Shift+Return"), self.text, self.previous, context=Qt.ShortcutContext.WidgetShortcut)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        row.addWidget(self.text)
        for sign, name, slot in (("‹", tr("Previous match"), self.previous), ("›", tr("Next match"), self.next)):
            row.addWidget(tool := tool_button(sign, name))
            tool.clicked.connect(slot)
        row.addWidget(self.count)

    def focus(self) -> None:
        self.text.setFocus()
        self.text.selectAll()

    def search(self) -> None:
        scene, text = self._canvas.scene, self.text.text().strip()
        self._pending = 0
        if scene is None or not text:
            self._job.cancel()
            self._show(None)
        else:
            index, ranks = scene.index, scene.order
            self._job.start(lambda progress: Matches(index, ranks, text, progress))

    def next(self) -> None:
        self._move(1)

    def previous(self) -> None:
        self._move(-1)

    def _show(self, matches: Matches | None) -> None:
        self._position = None
        restyle(self.text, "invalid", matches is not None and not len(matches))
        self.count.setText("" if matches is None else tr("{count:,} found").format(count=len(matches)))
        if self._canvas.scene:
            self._canvas.scene.matches = matches
            self._canvas.redraw()
        if self._pending:
            self._move(self._pending)

    def _move(self, direction: int) -> None:
        scene = self._canvas.scene
        self._pending = direction if self._job.running else 0
        if scene is None or not scene.matches or self._pending:
            return
        if self._position is None:
            self._position = scene.matches.position_at(scene.begin) - (direction > 0)
        self._position = (self._position + direction) % len(scene.matches)
        self.count.setText(tr("{at:,} of {count:,}").format(at=self._position + 1, count=len(scene.matches)))
        self._canvas.go_to(scene.matches.item(self._position))


class Drawer(QFrame):
    """The picked span and, for a collective, its members."""

    pins_requested = Signal(object)

    def __init__(self, canvas: TimelineCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self.title, self.members = label(role="strong", wrap=True), DataTable("members", None)
        self.members.row_chosen.connect(self._reveal)
        self.members.row_activated.connect(self._pick_member)
        self.pin = button(tr("Pin Members"), self._pin_members, "link")
        band = QFrame()
        band.setObjectName("band")
        head = QHBoxLayout(band)
        head.setContentsMargins(12, 2, 8, 2)
        head.addWidget(self.title, 1)
        head.addWidget(self.pin)
        head.addWidget(button(tr("Zoom to It"), canvas.zoom_to_picked, "link"))
        head.addWidget(button(tr("Close"), self._close, "link"))
        self.facts = QWidget()
        self._facts = FlowLayout(self.facts, across=20, down=5)
        body = QHBoxLayout()
        body.setContentsMargins(12, 6, 0, 0)
        body.addWidget(self.facts, 2)
        body.addWidget(self.members, 3)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(band)
        column.addLayout(body, 1)
        canvas.picked.connect(self.follow)

    def follow(self) -> None:
        scene = self._canvas.scene
        self.setVisible(bool(scene and scene.picked))
        clear_layout(self._facts)
        if scene is None or scene.picked is None:
            return
        self.title.setText(scene.index.name_of(scene.picked))
        for text in facts_text(item_facts(scene.index, scene.picked)):
            self._facts.addWidget(label(text))
        for widget in (self.members, self.pin):
            widget.setVisible(len(scene.marked) > 1)
        if len(scene.marked) > 1:
            self.members.set_frame(member_table(scene.index, scene.picked), decimals=1)

    def _close(self) -> None:
        self._canvas.pick(None)
        self._canvas.setFocus()

    def _reveal(self, position: int) -> None:
        if (scene := self._canvas.scene) and position < len(scene.marked):
            self._canvas.reveal_rank(list(scene.marked)[position])

    def _pick_member(self, position: int) -> None:
        if (scene := self._canvas.scene) and position < len(scene.marked):
            self._canvas.go_to(Item(Kind.OP, list(scene.marked.values())[position]))

    def _pin_members(self) -> None:
        if scene := self._canvas.scene:
            self.pins_requested.emit(tuple(scene.marked))
