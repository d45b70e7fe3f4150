"""What surrounds the canvas: the legend and the search box."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence, QPainter, QPixmap, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QToolButton, QWidget

from rankscope.i18n import tr
from rankscope.ui.pages.timeline import palette, raster
from rankscope.ui.pages.timeline.canvas import TimelineCanvas
from rankscope.ui.pages.timeline.scene import TimelineScene
from rankscope.ui.pages.timeline.search import Matches
from rankscope.ui.pages.timeline.tracks import Kind
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import FlowLayout, label, restyle, tooltip


def tool_button(text: str, name: str) -> QToolButton:
    tool = QToolButton()
    tool.setText(text)
    tool.setToolTip(tooltip(name))
    tool.setAccessibleName(name)
    return tool


class Legend(QWidget):
    """It names only the colours that the profile can show."""

    def __init__(self) -> None:
        super().__init__()
        row = FlowLayout(self, across=6, down=2)
        self.copies = legend_entry(tr("Copies"), palette.COLOURS[Kind.COPY])
        self.unmatched = legend_entry(tr("Unmatched"), palette.UNMATCHED)
        self.path = legend_entry(tr("Critical path"), palette.CRITICAL_PATH)
        for entry in (
            legend_entry(tr("Computing"), palette.COLOURS[Kind.KERNEL]),
            self.copies,
            legend_entry(tr("Transfer"), palette.COLOURS[Kind.OP]),
            legend_entry(tr("Waiting"), palette.WAITING),
            legend_entry(tr("Host pause"), palette.COLOURS[Kind.PAUSE]),
            self.unmatched,
            self.path,
            label(tr("▲ Culprit"), "error"),
        ):
            row.addWidget(entry)

    def follow(self, scene: TimelineScene) -> None:
        self.copies.setVisible(bool(len(scene.index.profile.copies)))
        self.unmatched.setVisible(bool(scene.index.unmatched.any()))
        self.path.setVisible(scene.shows_path and scene.index.path is not None)


def legend_entry(text: str, colour: str) -> QWidget:
    square = QPixmap(18, 11)
    square.fill(QColor(colour))
    if colour == palette.WAITING:
        with QPainter(square) as painter:
            painter.setPen(palette.WAITING_STRIPE)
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
            self._job.start(partial(Matches, scene.index, scene.order, scene.open_hosts, text))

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
