"""Timeline: the work of every rank and of its host, on aligned clocks."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QMenu,
    QSplitter,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import RankInterval
from rankscope.i18n import mark, tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.reports.aligned import clock_note, culprits_and_peers
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.pages.timeline.canvas import ZOOM_STEP, TimelineCanvas
from rankscope.ui.pages.timeline.describing import gaps_note, matching_warning
from rankscope.ui.pages.timeline.drawer import SpanDrawer
from rankscope.ui.pages.timeline.evidence import evidence_in
from rankscope.ui.pages.timeline.exporting import export_ranks, show_export_error
from rankscope.ui.pages.timeline.index import TimelineIndex
from rankscope.ui.pages.timeline.open_hosts import OpenHosts
from rankscope.ui.pages.timeline.panels import Legend, SearchBox, tool_button
from rankscope.ui.pages.timeline.pinning import DEFAULT_PINS, PinField
from rankscope.ui.pages.timeline.places import carry_over, with_company
from rankscope.ui.pages.timeline.range_drawer import HOST_CALLS, RangeDrawer
from rankscope.ui.pages.timeline.scene import TimelineScene, TimeRange
from rankscope.ui.pages.timeline.tracks import Item, Kind
from rankscope.ui.state.session import Document, Moment, Selection, Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import Notice, button, fill_combo, flow, label, tooltip
from rankscope.ui.widgets.filters import StepFilter

_HELP = mark(
    "Pan: drag, Shift + wheel, ← → or A D\n"
    "Zoom: Ctrl + wheel, + − or W S; drag along the ruler to measure and zoom\n"
    "Everything: Home    The picked span: F or double-click\n"
    "Select a rank: click its name, or ↑ ↓    Pin it: P    Its host lanes: H\n"
    "Sum a range: Shift + drag over ranks    Sum what is in view: R    Critical path: C\n"
    "Previous or next operation: , .    Kernel or pause: < >    Step: [ ]\n"
    "Search: Ctrl + F, then Enter or F3    Close the details: Esc"
)


class TimelinePage(ProfilePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._document: Document | None = None
        self._analysis: Analysis | None = None  # shown, or being laid out
        self._problem = ""
        self._followed = Selection()
        self._moment: tuple[Document, Moment | RankInterval] | None = None
        self._layout_job, self._export_job = LatestJob(session.workers, self), LatestJob(session.workers, self)
        self._layout_job.done.connect(self._show_index)
        self._layout_job.failed.connect(self._layout_failed)
        self._layout_job.cancelled.connect(self._layout_cancelled)
        self._export_job.failed.connect(self._export_failed)
        self._picture = QWidget()  # what Save Image takes: the legend, the canvas and the note
        self.canvas = TimelineCanvas(self._picture)
        self.canvas.ranks_chosen.connect(self._choose_ranks)
        self.canvas.step_chosen.connect(self._choose_step)
        self.canvas.picked.connect(self._follow_pick)
        self.pins = PinField(self.canvas)
        self.pins.pinned.connect(self._arrange)
        self._hosts = OpenHosts(self.canvas, self.pins, session.workers, self)
        self._hosts.changed.connect(self._arrange)
        self._hosts.lanes_read.connect(self._follow_host_lanes)
        self.search = SearchBox(self.canvas, session.workers)
        self.drawer, self.sums = SpanDrawer(self.canvas, session.workers), RangeDrawer(self.canvas, session.workers)
        self._hosts.details_read.connect(self.drawer.follow)
        self.drawer.pins_requested.connect(self.pin)
        self.drawer.call_requested.connect(self._hosts.show_call)
        self.drawer.launch_requested.connect(self._hosts.show_launch)
        self.sums.host_requested.connect(self.open_host)
        self.host = self._hosts.button
        self.path = tool_button(tr("Critical Path"), tr("Show the chain of work that sets the step time"))
        self.path.setCheckable(True)
        self.path.toggled.connect(self._show_path)
        self.canvas.path_toggled.connect(self.path.toggle)
        self.path_text, self._path_bar = label(wrap=True), QWidget()
        self.pin_path = button(tr("Pin Its Ranks"), self.pins.pin_path, "link")
        self.pin_path.setToolTip(tooltip(tr("Pin the ranks on which the path runs longest in the time in view")))
        self.step, self.group = StepFilter(session), QComboBox()
        self.group.currentIndexChanged.connect(self._choose_group)
        self.compact = tool_button("☰", tr("Compact lanes"))
        self.compact.setCheckable(True)
        self.compact.toggled.connect(self._arrange)
        self.note = label(role="muted", wrap=True)
        self.warning, self.legend = Notice(tone="warning"), Legend()
        self.export = tool_button(tr("Export"), tr("Save an image or export a trace"))
        self.export.setMenu(QMenu(self.export))
        self.export.setPopupMode(self.export.ToolButtonPopupMode.InstantPopup)
        self.set_content(self._content())
        for widget in (self.drawer, self.sums, self._path_bar):
            widget.hide()
        self._add_actions()

    def present(self, document: Document) -> None:
        analysis = document.analysis
        assert analysis is not None
        if document is not self._document:
            self.forget()
            self._document = document
        if not len(analysis.profile.ops) and not len(analysis.profile.kernels):
            self.forget()
            self._explain_nothing(analysis)
            return
        if analysis is not self._analysis:
            self._analysis, self._problem = analysis, ""
            self._layout_job.start(partial(TimelineIndex, analysis))
        if self._problem:
            self.explain(tr("The timeline is not shown"), self._problem)
        elif self.canvas.scene is None:
            self.explain(tr("Laying out the timeline…"))
        else:
            self._follow_selection(self.canvas.scene)
            self._open_moment(self.canvas.scene)

    def invalidate(self) -> None:
        if self._document is not self.session.current:
            self.forget()
        super().invalidate()

    def forget(self) -> None:
        self._document = self._analysis = None
        self._followed, self.pins.are_chosen = Selection(), False
        if self._moment and self._moment[0] is not self.session.current:
            self._moment = None
        self._layout_job.cancel()
        self.canvas.set_scene(None)
        self.search.search()
        self._follow_pick()

    def receive(self, request: object) -> None:
        """An operation to open, or a stretch of one rank's time."""
        if isinstance(request, Moment | RankInterval) and self.session.current:
            self._moment = self.session.current, request
            self.invalidate()

    def pin(self, ranks: Iterable[int]) -> None:
        self.pins.pin(ranks)

    def open_host(self, rank: int) -> None:
        self._hosts.open(rank)

    def toggle_host(self, rank: int) -> None:
        self._hosts.toggle(rank)

    def _content(self) -> QWidget:
        tools = QWidget()
        row = QHBoxLayout(tools)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for sign, name, action in (
            ("−", tr("Zoom out"), partial(self.canvas.zoom, ZOOM_STEP**2)),
            ("+", tr("Zoom in"), partial(self.canvas.zoom, ZOOM_STEP**-2)),
            (tr("Fit"), tr("Show everything"), self.canvas.fit),
            ("Σ", tr("Sum what is in view by operator. Shift + drag sums a range."), self.canvas.pick_view),
            ("?", tr(_HELP), self._show_help),
        ):
            row.addWidget(tool := tool_button(sign, name))
            tool.clicked.connect(lambda _=False, action=action: action())
        row.insertWidget(4, self.compact)
        row.addWidget(self.export)
        head = QWidget()
        filters = QVBoxLayout(head)
        filters.setContentsMargins(12, 10, 12, 0)
        filters.addWidget(
            flow(
                (tr("Step"), self.step),
                (tr("Group"), self.group),
                (tr("Pinned"), self.pins),
                self.search,
                self.host,
                self.path,
            )
        )
        filters.addWidget(self.warning)
        self._key = QWidget()
        key = QHBoxLayout(self._key)
        key.setContentsMargins(12, 6, 12, 6)
        key.addWidget(self.legend, 1)
        key.addWidget(tools)
        self._tools = tools
        path = QHBoxLayout(self._path_bar)
        path.setContentsMargins(12, 0, 12, 6)
        path.addWidget(self.path_text, 1)
        path.addWidget(self.pin_path)
        self.note.setContentsMargins(12, 2, 12, 6)
        self._picture.setAutoFillBackground(True)
        picture = QVBoxLayout(self._picture)
        self._splitter = QSplitter(Qt.Orientation.Vertical)
        self._splitter.setChildrenCollapsible(False)
        self._splitter.addWidget(self._picture)
        self._splitter.addWidget(self.drawer)
        self._splitter.addWidget(self.sums)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.setSizes([400, 190, 190])
        content = QWidget()
        column = QVBoxLayout(content)
        above = (self._key, self._path_bar, self.canvas, self.note)
        for layout, widgets in ((picture, above), (column, (head, self._splitter))):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
            for widget in widgets:
                layout.addWidget(widget, int(widget in (self.canvas, self._splitter)))
        return content

    def _add_actions(self) -> None:
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        reset, unpin = (
            self._action(tr("Reset Zoom"), self.canvas.fit),
            self._action(tr("Unpin All"), self.pins.unpin_all),
        )
        exports = [self.canvas.save_action, self._action(tr("Export Trace…"), self._export)]
        self.canvas.addActions([reset, self._action(tr("Sum What Is in View"), self.canvas.pick_view), unpin, *exports])
        self.export.menu().addActions(exports)
        for keys, slot in (("Ctrl+F", self.search.focus), ("F3", self.search.next), ("Shift+F3", self.search.previous)):
            QShortcut(QKeySequence(keys), self).activated.connect(slot)

    def _action(self, text: str, slot: Callable[[], None]) -> QAction:
        action = QAction(text, self.canvas)
        action.triggered.connect(slot)
        return action

    def _explain_nothing(self, analysis: Analysis) -> None:
        if analysis.profile.partial:
            hint = tr("There are no communication operations, and the kernels have not been read yet.")
        else:
            lack = tr("This profile has no communication operations and no kernels.")
            hint = with_hint(lack, analysis.profile, Recordable.KERNELS)
        self.explain(tr("Nothing to put on a timeline"), hint)

    def _show_index(self, index: TimelineIndex) -> None:
        old, scene, analysis = self.canvas.scene, TimelineScene(index), index.analysis
        scene.pinned = tuple(culprits_and_peers(analysis, 1)[:DEFAULT_PINS])
        if old is not None:
            carry_over(old, scene, own_pins=self.pins.are_chosen)
        self.canvas.set_scene(scene)
        self.note.setText(" ".join(filter(None, (clock_note(analysis), gaps_note(index)))))
        self.warning.set_text(matching_warning(index))
        self._show_path()
        self._fill_groups(analysis)
        self._hosts.show_only(scene, scene.hosts)
        self._follow_pick()
        self.invalidate()

    def _layout_failed(self, error: Exception) -> None:
        self._problem = str(error) or type(error).__name__
        self.invalidate()

    def _layout_cancelled(self) -> None:
        if self._analysis is not None:
            self._problem = tr("Laying it out was cancelled. Use File > Reload to try again.")
            self.invalidate()

    def _fill_groups(self, analysis: Analysis) -> None:
        chosen = self.session.selection.group
        groups = [
            (analysis.group_label(at), at)
            for at, group in enumerate(analysis.profile.groups)
            if len(group.members) > 1 or at == chosen
        ]
        fill_combo(self.group, [(tr("All"), None), *groups], chosen)
        self.group.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.group.setMinimumContentsLength(7)
        self.group.view().setMinimumWidth(220)

    def _follow_selection(self, scene: TimelineScene) -> None:
        before, now = self._followed, self.session.selection
        self._followed, scene.selected, scene.step = now, now.ranks, now.step
        self.step.show_steps(scene.index.profile.steps)
        if now.group != self.group.currentData():
            self._fill_groups(scene.index.analysis)
        if now.group != before.group:
            self._arrange()
        if now.step != before.step:
            self._show_step(scene, now.step)
        if added := [rank for rank in now.ranks if rank not in before.ranks]:
            self.canvas.reveal_rank(added[0])
        self.canvas.redraw()

    def _show_step(self, scene: TimelineScene, step: int | None) -> None:
        self.canvas.show_times(*(scene.index.steps.get(-1 if step is None else step) or scene.index.extent), 0.02)

    def _arrange(self) -> None:
        if (scene := self.canvas.scene) is None:
            return
        profile, group = scene.index.profile, self.session.selection.group
        members = profile.groups[group].members if group is not None and group < len(profile.groups) else ()
        scene.listed = sorted(set(members) & scene.index.track_counts.keys()) or profile.ranks
        scene.compact = self.compact.isChecked()
        self.pins.show_ranks(scene.pinned)
        self.canvas.rearrange()
        self.search.search()

    def _open_moment(self, scene: TimelineScene) -> None:
        if self._moment is None or scene.index.analysis is not self._analysis:
            return
        (_, moment), self._moment = self._moment, None
        if isinstance(moment, RankInterval):
            self._open_stretch(scene, moment)
            return
        if not 0 <= moment.op < len(scene.index.profile.ops):
            return
        self.canvas.pick(Item(Kind.OP, moment.op))
        # A filter left over from another page must not hide the members or name another step.
        if not set(scene.marked) <= set(scene.listed):
            self.session.select(group=None)
        if scene.step not in (None, step := int(scene.index.profile.ops.step[moment.op])):
            self.session.select(step=step if step in scene.index.steps else None)
        self.pin(with_company(scene, moment))
        self.canvas.show_times(*scene.index.lead_up(moment.op), margin=0.06)
        self._splitter.refresh()  # the details have just opened, and decide how many pins fit
        others = [rank for rank in scene.marked if rank not in scene.pinned]
        if others and scene.all_pins_frozen:
            self.canvas.reveal_rank(others[0], at_top=True)
        else:
            self.canvas.verticalScrollBar().setValue(0)
        self.canvas.setFocus()

    def _open_stretch(self, scene: TimelineScene, moment: RankInterval) -> None:
        """The rank is pinned. The span that the stretch stands for is picked, or else the stretch is summed."""
        if moment.rank not in scene.index.track_counts:
            return
        if moment.rank not in scene.listed:
            self.session.select(group=None)
        evidence, zero = evidence_in(scene.index.profile, moment), int(scene.index.zeros[moment.rank])
        chosen = TimeRange(moment.start - zero, moment.end - zero, (moment.rank,))
        self.pin((moment.rank, *[rank for rank in scene.pinned if rank != moment.rank][: DEFAULT_PINS - 1]))
        self.sums.choose(HOST_CALLS if evidence.is_idle else None)
        if evidence.is_idle:
            self.open_host(moment.rank)
        self.canvas.pick(evidence.item, None if evidence.item else chosen)
        window = scene.index.window_of(evidence.item) if evidence.item else chosen[:2]
        self.canvas.show_times(*window, margin=2 if evidence.item else 0.3)
        self._splitter.refresh()
        self.canvas.verticalScrollBar().setValue(0)
        self.canvas.setFocus()

    def _follow_host_lanes(self) -> None:
        self.drawer.follow()
        if self.sums.by.currentData() == HOST_CALLS:
            self.sums.follow()

    def _follow_pick(self) -> None:
        self._hosts.follow_pick()
        self.drawer.follow()
        self.sums.follow()

    def _show_path(self) -> None:
        if (scene := self.canvas.scene) is None:
            return
        scene.shows_path, path = self.path.isChecked(), scene.index.path
        if path:
            self.path_text.setText(path.text)
        elif scene.index.analysis.verdict is None:
            self.path_text.setText(tr("The critical path comes with the verdict."))
        else:
            self.path_text.setText(tr("The critical path needs the kernels or the communication of most ranks."))
        self._path_bar.setVisible(scene.shows_path)
        self.pin_path.setVisible(path is not None and len(scene.index.track_counts) > DEFAULT_PINS)
        self.legend.follow(scene)
        self.canvas.redraw()

    def _choose_ranks(self, ranks: tuple[int, ...]) -> None:
        self.session.select(ranks=ranks)

    def _choose_step(self, step: int) -> None:
        self.session.select(step=step)
        if self.canvas.scene:
            self._show_step(self.canvas.scene, step)

    def _choose_group(self) -> None:
        self.session.select(group=self.group.currentData())

    def _show_help(self) -> None:
        QToolTip.showText(self._tools.mapToGlobal(self._tools.rect().bottomLeft()), tooltip(tr(_HELP)), self._tools)

    def _export(self) -> None:
        if scene := self.canvas.scene:
            export_ranks(self, scene, self._export_job)

    def _export_failed(self, error: Exception) -> None:
        show_export_error(self, error)
