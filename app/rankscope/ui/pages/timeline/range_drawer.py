"""The selected range, summed by operator."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from rankscope.diagnosis.findings import RankInterval
from rankscope.diagnosis.views.operators.calls import GroupBy, readable_name
from rankscope.diagnosis.views.operators.stretches import DeviceWork, StretchSums, sum_device_work, sum_host_calls
from rankscope.formatting import duration_text, percent_text, ranks_text
from rankscope.i18n import mark, tr
from rankscope.profiles.host.activity import HostActivity
from rankscope.profiles.host.records import HostLayer
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.ui.pages.timeline.canvas import TimelineCanvas
from rankscope.ui.pages.timeline.describing import host_text
from rankscope.ui.pages.timeline.drawer import CanvasDrawer, dense_table
from rankscope.ui.pages.timeline.host_lanes import layer_title
from rankscope.ui.pages.timeline.scene import TimelineScene
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import fill_combo, label, labelled

HOST_CALLS = "host"
MAX_READ_RANKS = 16  # for more, kernels go by name unless the user asks otherwise: each rank's file is read again
_CHOICES = {
    GroupBy.OPERATOR.value: mark("Operator"),
    GroupBy.NAME.value: mark("Kernel name"),
    GroupBy.SHAPE.value: mark("Type and shapes"),
    HOST_CALLS: mark("Host call"),
}
_WORK_TITLES = {
    DeviceWork.COMPUTE: mark("Computing"),
    DeviceWork.COPY: mark("Memory copy"),
    DeviceWork.COMMUNICATION: mark("Communication"),
}


class RangeDrawer(CanvasDrawer):
    host_requested = Signal(int)

    def __init__(self, canvas: TimelineCanvas, workers: Workers) -> None:
        by = QComboBox()
        super().__init__(canvas, labelled(tr("Group by"), by))
        self.by, self.table, self.note = by, dense_table("range"), label(role="muted", wrap=True)
        fill_combo(by, [(tr(text), key) for key, text in _CHOICES.items()], GroupBy.OPERATOR.value)
        by.activated.connect(self._regroup)
        self._chosen: str | None = None  # by the user
        self._heading = ""
        self._job = LatestJob(workers, self)
        self._job.done.connect(self._show)
        self._job.failed.connect(self._failed)
        self._job.cancelled.connect(self._cancelled)
        self.note.setContentsMargins(12, 6, 12, 6)
        self.column.addWidget(self.note)
        self.column.addWidget(self.table, 1)
        self.column.addStretch()

    def choose(self, by: str | None) -> None:
        """For the next range; None leaves it to the number of ranks."""
        self._chosen = by

    def follow(self) -> None:
        scene = self._canvas.scene
        self.setVisible(bool(scene and scene.range))
        self._job.cancel()
        if scene is None or scene.range is None:
            return
        stretches = scene.stretches
        by = self._chosen or (GroupBy.NAME if len(stretches) > MAX_READ_RANKS else GroupBy.OPERATOR).value
        self.by.setCurrentIndex(self.by.findData(by))
        self._explain(tr("Summing the range…"))
        if by != HOST_CALLS:
            self._name(stretches)
            self._job.start(partial(sum_device_work, scene.index.analysis, stretches, GroupBy(by)))
            return
        hosts = {rank: host.activity for rank, host in scene.open_hosts.items() if not host.problem}
        read = [each for each in stretches if each.rank in hosts]
        self._name(read or stretches)
        if read:
            self._job.start(partial(_host_sums, scene.index.profile, hosts, read))
        elif opened := [each.rank for each in stretches if each.rank in scene.hosts]:
            self._explain(host_text(scene.index, opened[0]))
        else:
            self._explain(tr("Show the host lanes of a rank in this range to sum its calls."))

    def _regroup(self) -> None:
        self._chosen, scene = self.by.currentData(), self._canvas.scene
        if scene and scene.range and self._chosen == HOST_CALLS and not set(scene.range.ranks) & set(scene.hosts):
            self.host_requested.emit(
                next(rank for rank in (*scene.order, *scene.range.ranks) if rank in scene.range.ranks)
            )
        self.follow()

    def _name(self, stretches: list[RankInterval]) -> None:
        text = tr("{time} on rank {ranks}") if len(stretches) == 1 else tr("{time} on ranks {ranks}")
        ranks = ranks_text((each.rank for each in stretches), 6)
        self._heading = text.format(time=duration_text(stretches[0].end - stretches[0].start), ranks=ranks)
        self.title.setText(self._heading)

    def _explain(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))
        self.table.setVisible(not text)

    def _show(self, found: StretchSums) -> None:
        if (scene := self._canvas.scene) is None:
            return
        if found.idle is not None:
            text = tr("{range}; the device idles for {share} of it")
            self.title.setText(text.format(range=self._heading, share=percent_text(found.idle / found.length)))
        self._explain("" if found.sums else tr("Nothing was recorded in this range."))
        self.table.set_frame(_sums_table(scene, found), decimals=1)

    def _failed(self, error: Exception) -> None:
        self._explain(str(error) or type(error).__name__)

    def _cancelled(self) -> None:
        self._explain(tr("Summing was cancelled. Choose a grouping to try again."))


def _host_sums(
    profile: ClusterProfile, hosts: dict[int, HostActivity], stretches: list[RankInterval], _: Progress
) -> StretchSums:
    return sum_host_calls(profile, hosts, stretches)


def _sums_table(scene: TimelineScene, found: StretchSums) -> dict[str, Any]:
    keys, sums = list(found.sums), list(found.sums.values())
    time, own = np.array([each.time for each in sums], float), np.array([each.own for each in sums], float)
    on_host = any(isinstance(key.sort, HostLayer) for key in keys)
    table: dict[str, Any] = {tr("Operator"): np.array([readable_name(key.operator.name) for key in keys], object)}
    if any(key.operator.shapes for key in keys):
        table[tr("Input shapes")] = [f"{key.operator.shapes} {key.operator.dtype}".strip() for key in keys]
    table[tr("Type")] = [
        layer_title(key.sort) if isinstance(key.sort, HostLayer) else tr(_WORK_TITLES[key.sort]) for key in keys
    ]
    table[tr("Calls")] = [each.calls for each in sums]
    if on_host:
        table[tr("Self (µs)")] = own / 1000
    table |= {tr("Total (µs)"): time / 1000, tr("Of the range (%)"): 100 * time / found.length}
    if scene.index.path and not on_host:
        computes = [key.sort == DeviceWork.COMPUTE for key in keys]
        table[tr("Critical path (µs)")] = np.where(computes, own / 1000, np.nan)
    return table
