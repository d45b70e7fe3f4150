"""Which ranks show their host lanes, and the way from a piece of work to the call that launched it."""

from PySide6.QtCore import QObject, Signal

from rankscope.i18n import tr
from rankscope.ui.pages.timeline.canvas import TimelineCanvas
from rankscope.ui.pages.timeline.host_reading import HostReading
from rankscope.ui.pages.timeline.panels import tool_button
from rankscope.ui.pages.timeline.pinning import PinField
from rankscope.ui.pages.timeline.scene import TimelineScene
from rankscope.ui.pages.timeline.tracks import Item, Kind
from rankscope.ui.state.workers import Workers

MAX_OPEN_HOSTS = 4  # a host's calls can take several hundred MB


class OpenHosts(QObject):
    changed = Signal()  # the lanes need arranging
    lanes_read = Signal()
    details_read = Signal()

    def __init__(self, canvas: TimelineCanvas, pins: PinField, workers: Workers, parent: QObject) -> None:
        super().__init__(parent)
        self._canvas, self._pins = canvas, pins
        self._launch_wanted = False
        self._reading = HostReading(workers, self)
        self._reading.lanes_read.connect(self._show_read)
        self._reading.details_read.connect(self.details_read)
        self.button = tool_button(tr("Host Lanes"), tr("Show the selected rank's operators, runtime calls and Python"))
        self.button.setCheckable(True)
        self.button.clicked.connect(self._switch)
        canvas.host_toggled.connect(self.toggle)

    def open(self, rank: int) -> None:
        """The rank is pinned first, so that its kernels stay in view above its host lanes."""
        if (scene := self._canvas.scene) and rank not in scene.hosts:
            self.show_only(scene, (*scene.hosts, rank)[-MAX_OPEN_HOSTS:])
            self._pins.pin((rank, *scene.pinned))
            self._canvas.reveal_host(rank)

    def toggle(self, rank: int) -> None:
        if (scene := self._canvas.scene) and rank in scene.hosts:
            self.show_only(scene, tuple(each for each in scene.hosts if each != rank))
        else:
            self.open(rank)

    def show_only(self, scene: TimelineScene, ranks: tuple[int, ...]) -> None:
        scene.hosts = ranks
        scene.folded &= {lane for host in scene.open_hosts.values() for lane in host.lanes}
        if scene.picked and scene.picked.kind == Kind.HOST_CALL and scene.picked.host not in ranks:
            self._canvas.pick(None)
        self.button.setChecked(bool(ranks))
        self._read()
        scene.index.cover_hosts(ranks)
        scene.show(scene.begin, scene.finish)
        self.changed.emit()

    def follow_pick(self) -> None:
        self._launch_wanted = False
        self._read()

    def show_launch(self) -> None:
        """From the operator that asked for the picked work to the work's end."""
        if (scene := self._canvas.scene) is None or (work := scene.picked) is None:
            return
        self.open(rank := scene.index.rank_of(work))
        self._launch_wanted = rank not in scene.index.hosts
        if launch := scene.index.launch_of(work):
            begin, finish = scene.index.span_of(launch.request)[0], scene.index.span_of(work)[1]
            self._canvas.show_times(min(begin, finish), max(begin, finish), margin=0.25)
            self._canvas.reveal(launch.call)
            self._canvas.reveal(launch.request)

    def show_call(self, call: Item) -> None:
        self.open(call.host)
        self._canvas.go_to(call)

    def _switch(self, on: bool) -> None:
        scene, rank = self._canvas.scene, self._canvas.current_rank
        if scene and not on:
            self.show_only(scene, ())
        elif rank is not None:
            self.open(rank)

    def _read(self) -> None:
        """A kernel's shapes and stack need its rank's files too."""
        if (scene := self._canvas.scene) is None:
            self._reading.want(None)
            return
        picked = [scene.picked] if scene.picked and scene.picked.kind in (Kind.KERNEL, Kind.COPY) else []
        self._reading.want(scene.index, (*map(scene.index.rank_of, picked), *scene.hosts))

    def _show_read(self) -> None:
        if scene := self._canvas.scene:
            self.show_only(scene, scene.hosts)
            self.lanes_read.emit()
            if self._launch_wanted:
                self.show_launch()
