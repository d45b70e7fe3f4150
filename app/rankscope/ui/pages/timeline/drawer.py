"""The details of the picked span: its facts, its call stack and, for a collective, its members."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QScrollArea, QVBoxLayout, QWidget

from rankscope.diagnosis.views.call_stacks import StackFrame, call_stack, calling_line
from rankscope.diagnosis.views.operators.calls import readable_name
from rankscope.diagnosis.views.operators.study import shapes_hint
from rankscope.i18n import tr
from rankscope.profiles.host.activity import HostActivity
from rankscope.progress import Progress
from rankscope.ui.pages.timeline.canvas import TimelineCanvas
from rankscope.ui.pages.timeline.describing import (
    facts_text,
    host_text,
    item_facts,
    launched_facts,
    member_table,
    shortened,
)
from rankscope.ui.pages.timeline.host_lanes import layer_title
from rankscope.ui.pages.timeline.scene import TimelineScene
from rankscope.ui.pages.timeline.tracks import Item, Kind
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import FlowLayout, button, clear_layout, label, tooltip
from rankscope.ui.widgets.table import DataTable

MAX_FACT_LETTERS = 64
DENSE_ROW_HEIGHT = 20


class CanvasDrawer(QFrame):
    """A panel under the canvas, with a band that names what is picked and closes it."""

    def __init__(self, canvas: TimelineCanvas, *tools: QWidget) -> None:
        super().__init__()
        self._canvas, self.title = canvas, label(role="strong", wrap=True)
        band = QFrame()
        band.setObjectName("band")
        head = QHBoxLayout(band)
        head.setContentsMargins(12, 2, 8, 2)
        head.addWidget(self.title, 1)
        for tool in (*tools, button(tr("Zoom to It"), canvas.zoom_to_picked, "link")):
            head.addWidget(tool)
        head.addWidget(button(tr("Close"), self._close, "link"))
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(band)

    def _close(self) -> None:
        self._canvas.pick(None)
        self._canvas.setFocus()


def dense_table(export_name: str) -> DataTable:
    table = DataTable(export_name, None)
    table.verticalHeader().setMinimumSectionSize(DENSE_ROW_HEIGHT)
    table.verticalHeader().setDefaultSectionSize(DENSE_ROW_HEIGHT)
    table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    return table


class SpanDrawer(CanvasDrawer):
    pins_requested = Signal(object)
    call_requested = Signal(object)  # to be shown in its host lane
    launch_requested = Signal()

    def __init__(self, canvas: TimelineCanvas, workers: Workers) -> None:
        pin, launch = button(tr("Pin Members"), role="link"), button(tr("Show Its Launch"), role="link")
        super().__init__(canvas, launch, pin)
        self.pin, self.launch = pin, launch
        pin.clicked.connect(self._pin_members)
        launch.clicked.connect(self.launch_requested)
        self.members, self.stack = dense_table("members"), dense_table("call-stack")
        self.members.row_chosen.connect(self._reveal)
        self.members.row_activated.connect(self._pick_member)
        self.stack.row_activated.connect(self._show_frame)
        self._frames: list[StackFrame] = []
        self._stack_job = LatestJob(workers, self, quiet=True)
        self._stack_job.done.connect(self._show_stack)
        self._stack_job.failed.connect(self._stack_failed)
        self.facts, self.line, self.note = QWidget(), label(role="strong", wrap=True), label(role="muted", wrap=True)
        self._facts = FlowLayout(self.facts, across=20, down=5)
        words, scroll = QWidget(), QScrollArea()
        column = QVBoxLayout(words)
        column.setContentsMargins(12, 6, 6, 6)
        for widget in (self.line, self.facts, self.note):
            column.addWidget(widget)
        column.addStretch()
        scroll.setWidget(words)
        scroll.setWidgetResizable(True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        body = QHBoxLayout()
        for part, share in ((scroll, 4), (self.members, 5), (self.stack, 5)):
            body.addWidget(part, share)
        self.column.addLayout(body, 1)

    def follow(self) -> None:
        scene = self._canvas.scene
        self.setVisible(bool(scene and scene.picked))
        self._stack_job.cancel()
        self._frames = []
        clear_layout(self._facts)
        if scene is None or (item := scene.picked) is None:
            return
        index, name = scene.index, scene.index.name_of(item)
        self.title.setText(shortened(readable_name(name), 110))
        self.title.setToolTip(tooltip(name) if name != self.title.text() else "")
        facts, host = item_facts(index, item), index.hosts.get(index.rank_of(item))
        if host and item.kind == Kind.HOST_CALL:
            facts |= launched_facts(host, item.row)
        for text in facts_text(facts):
            self._facts.addWidget(fact := label(shortened(text, MAX_FACT_LETTERS)))
            fact.setToolTip(tooltip(text) if text != fact.text() else "")
            fact.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        for widget in (self.members, self.pin):
            widget.setVisible(len(scene.marked) > 1)
        if len(scene.marked) > 1:
            self.members.set_frame(member_table(index, item), decimals=1)
        launch = index.launch_of(item)
        self.launch.setVisible(launch is not None or (item.kind == Kind.OP and host is None))
        call = item if item.kind == Kind.HOST_CALL else launch.call if launch else None
        _say(self.line, "")
        _say(self.note, " ".join(self._gaps(scene, item)))
        self.stack.setVisible(call is not None and len(scene.marked) == 1)
        if host and call:
            self._stack_job.start(partial(_stack_of, host.activity, call.row))

    @staticmethod
    def _gaps(scene: TimelineScene, item: Item) -> list[str]:
        """Why a kernel has no shapes or no stack."""
        index, rank = scene.index, scene.index.rank_of(item)
        if item.kind not in (Kind.KERNEL, Kind.COPY):
            return []
        if (host := index.hosts.get(rank)) is None:
            return [host_text(index, rank)]
        gaps = []
        if item.kind == Kind.KERNEL and host.details is None:
            gaps.append(index.unread.get(rank) or tr("Reading operators…"))
        elif item.kind == Kind.KERNEL and host.details and not host.details.has_shapes:
            gaps.append(shapes_hint(index.profile))
        if index.launch_of(item) is None:
            lack = host.problem or tr("Its launch was not recorded; it may have come before the recording began.")
            gaps.append(tr("No call stack. {reason}").format(reason=lack))
        return gaps

    def _show_stack(self, frames: list[StackFrame]) -> None:
        if (scene := self._canvas.scene) is None or scene.picked is None:
            return
        self._frames, host = frames, scene.index.hosts[scene.index.rank_of(scene.picked)]
        forward = tr("{layer}, forward")
        layers = [forward.format(layer=layer_title(f.layer)) if f.forward else layer_title(f.layer) for f in frames]
        times = [np.nan if each.row is None else -np.subtract(*host.times(each.row)) / 1000 for each in frames]
        names = np.array([each.name for each in frames], object)
        self.stack.set_frame({tr("Call stack"): names, tr("Type"): layers, tr("Duration (µs)"): times}, decimals=1)
        self.stack.scrollToTop()
        if line := calling_line(frames):
            _say(self.line, tr("Called from {line}").format(line=line.rpartition("site-packages/")[2]))
        elif scene.picked.kind == Kind.KERNEL and not host.has_python:
            hint = tr("For the line of code, record with the profiler's with_stack=True.")
            _say(self.note, f"{self.note.text()} {hint}".strip())

    def _stack_failed(self, error: Exception) -> None:
        self.stack.hide()
        _say(self.note, tr("No call stack. {reason}").format(reason=error))

    def _show_frame(self, position: int) -> None:
        scene = self._canvas.scene
        if scene and scene.picked and position < len(self._frames) and (row := self._frames[position].row) is not None:
            self.call_requested.emit(Item(Kind.HOST_CALL, row, scene.index.rank_of(scene.picked)))

    def _reveal(self, position: int) -> None:
        if (scene := self._canvas.scene) and position < len(scene.marked):
            self._canvas.reveal_rank(list(scene.marked)[position])

    def _pick_member(self, position: int) -> None:
        if (scene := self._canvas.scene) and position < len(scene.marked):
            self._canvas.go_to(Item(Kind.OP, list(scene.marked.values())[position]))

    def _pin_members(self) -> None:
        if scene := self._canvas.scene:
            self.pins_requested.emit(tuple(scene.marked))


def _stack_of(activity: HostActivity, row: int, _: Progress) -> list[StackFrame]:
    return call_stack(activity, row)


def _say(widget: QLabel, text: str) -> None:
    widget.setText(text)
    widget.setVisible(bool(text))
