"""One rank's host calls, arranged for drawing, and their links to its work on the device."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rankscope.errors import InputError
from rankscope.i18n import mark, tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.profiles.host.activity import HostActivity, ThreadLayer, host_activity
from rankscope.profiles.host.records import HostLayer, HostRecords, Launched, RecordedCalls
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.operators.records import KernelDetails
from rankscope.progress import Progress
from rankscope.ui.pages.timeline import palette
from rankscope.ui.pages.timeline.tracks import Item, Kind, SpanUnion, Track

MAX_DEPTH = 96  # deeper calls share the last track
_LAYER_TITLES = {
    HostLayer.FRAMEWORK: mark("Framework"),
    HostLayer.RUNTIME: mark("Runtime"),
    HostLayer.PYTHON: mark("Python"),
}


def layer_title(layer: HostLayer) -> str:
    return tr(_LAYER_TITLES[layer])


@dataclass(frozen=True, eq=False)
class HostLane:
    """One thread's calls of one layer, with a track for each depth."""

    thread: int
    layer: HostLayer
    role: str  # what the thread does, where that can be told; not yet translated
    tracks: list[Track]


class Launch(NamedTuple):
    work: Item
    call: Item  # that launched it
    request: Item  # in which the framework asked for it; the same call unless a queue lies between


class HostLanes:
    """Slow to build, so build it on a worker. If it has no lanes, `problem` says why."""

    def __init__(self, profile: ClusterProfile, rank: int, zero: int, progress: Progress) -> None:
        progress.report(tr("Reading the host calls of rank {rank}").format(rank=rank))
        self.rank, self._zero, self.problem = rank, zero, ""
        try:
            self.activity = activity = host_activity(profile, rank, progress)
        except (InputError, OSError) as error:
            self.activity = activity = HostActivity(HostRecords(RecordedCalls.of(), [], Launched.of()))
            self.problem = str(error)
        if not len(activity) and not self.problem:
            self.problem = with_hint(tr("Its files hold no host calls."), profile, Recordable.HOST_CALLS, [rank])
        self.details: KernelDetails | None = None  # a second pass over the files, which the lanes do not wait for
        self.has_python = bool((activity.calls.stack >= 0).any()) or HostLayer.PYTHON in [
            each.layer for each in activity.layers
        ]
        self._link(profile)
        self._lane_at = [self._lane(each) for each in progress.each(activity.layers)]
        self.lanes = sorted(self._lane_at, key=self._place)

    def times(self, rows: np.ndarray | int) -> tuple[np.ndarray, np.ndarray]:
        calls = self.activity.calls
        return (calls.start[rows] - self._zero).astype(float), (calls.end[rows] - self._zero).astype(float)

    def track_of(self, row: int) -> tuple[HostLane, int]:
        """A call's lane, and its track's position there."""
        lane = self._lane_at[self.activity.layer_at(np.array([row]))[0]]
        return lane, min(int(self.activity.calls.depth[row]), len(lane.tracks) - 1)

    def launch_of(self, work: Item) -> Launch | None:
        first, positions = self._positions.get(work.kind, (0, None))
        at = -1 if positions is None else int(positions[work.row - first])
        return self._launch(at) if at >= 0 else None

    def launched_in(self, row: int) -> np.ndarray:
        """The launches inside a call, as positions for `launches`."""
        (begin, finish), thread = self.times(row), self.activity.layer_of(row).thread
        inside = np.zeros(len(self._call), bool)
        for calls, (moment, threads) in ((self._call, self._launched_at), (self._request, self._requested_at)):
            inside |= (calls == row) | ((threads == thread) & (begin <= moment) & (moment <= finish))
        return np.flatnonzero(inside)

    def launched_between(self, begin: float, finish: float) -> range:
        return range(*self._launched_at[0].searchsorted([begin, finish]).tolist())

    def launches(self, positions: np.ndarray | range) -> list[Launch]:
        return [self._launch(at) for at in positions]

    def work_ns(self, positions: np.ndarray) -> int:
        return int(self._duration[positions].sum())

    def _launch(self, at: int) -> Launch:
        call, request = (Item(Kind.HOST_CALL, int(rows[at]), self.rank) for rows in (self._call, self._request))
        return Launch(Item(Kind(self._kind[at]), int(self._row[at])), call, request)

    def _link(self, profile: ClusterProfile) -> None:
        """The arrays get an entry for each launch, in time order."""
        activity = self.activity
        tables = {Kind.KERNEL: profile.kernels, Kind.COPY: profile.copies, Kind.OP: profile.ops}
        rows = {kind: table.rows_of(self.rank) for kind, table in tables.items()}
        own = [table.take(rows[kind]) for kind, table in tables.items()]
        call = np.concatenate([activity.launches_of(each.start, each.end) for each in own])
        order = np.flatnonzero(call >= 0)
        order = order[np.argsort(np.add(*self.times(call[order])), kind="stable")]
        self._kind = np.repeat(np.array(list(tables), np.int8), list(map(len, own)))[order]
        self._row = np.concatenate([np.arange(each.start, each.stop) for each in rows.values()])[order]
        self._duration = np.concatenate([each.duration for each in own])[order]
        self._call, self._request = call[order], activity.requests_of(call[order])
        threads = np.array([each.thread for each in activity.layers], np.int64)
        self._launched_at, self._requested_at = (
            (np.add(*self.times(each)) / 2, threads[activity.layer_at(each)]) for each in (self._call, self._request)
        )
        position = np.full(len(call), -1, np.int32)
        position[order] = np.arange(len(order))
        by_kind = np.split(position, np.cumsum(list(map(len, own)))[:-1])
        self._positions = {kind: (rows[kind].start, each) for kind, each in zip(tables, by_kind, strict=True)}

    def _lane(self, layer: ThreadLayer) -> HostLane:
        calls, tracks = self.activity.calls, []
        depth = np.minimum(calls.depth[layer.rows], MAX_DEPTH - 1).astype(np.int8)
        order = (np.argsort(depth, kind="stable") + layer.rows.start).astype(np.int32)
        for rows in np.split(order, np.cumsum(np.bincount(depth))[:-1]):
            start, end = self.times(rows)
            colour, names = palette.OF_LAYER[layer.layer], self.activity.names
            tracks.append(Track(Kind.HOST_CALL, rows, start, end, SpanUnion(start, end), colour, calls.name, names))
        return HostLane(layer.thread, layer.layer, self._role(layer.thread), tracks)

    def _role(self, thread: int) -> str:
        calls, own = self.activity.calls, [each.rows for each in self.activity.layers if each.thread == thread]
        if any((calls.enqueue[rows] >= 0).any() for rows in own):
            return mark("queue")
        if thread == self._forward_thread:
            return mark("main")
        return mark("backward") if any((calls.forward[rows] >= 0).any() for rows in own) else ""

    @cached_property
    def _forward_thread(self) -> int | None:
        activity = self.activity
        forward = activity.calls.forward
        layers, count = np.unique(activity.layer_at(forward[forward >= 0]), return_counts=True)
        return activity.layers[layers[count.argmax()]].thread if len(layers) else None

    def _place(self, lane: HostLane) -> tuple[object, ...]:
        """Python's deep lanes go last, to keep the launches near the device. Threads that launch come first."""
        asks, launches = ((each[1] == lane.thread).sum() for each in (self._requested_at, self._launched_at))
        return lane.layer == HostLayer.PYTHON, lane.role != "main", -asks, -launches, lane.thread, lane.layer
