"""A rank's host calls, nested and linked to the device's work.

forward operator  <-sequence-  backward operator
                                 Enqueue  <-ticket-  Dequeue        on Ascend, another thread
                                                       launch  <-  kernel
"""
# ruff: noqa: RUF009 - `column` returns a dataclass field

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN, Columns, column
from rankscope.profiles.host.records import HostLayer, HostRecords, Launched, RecordedCalls
from rankscope.profiles.intervals import runs
from rankscope.profiles.loader.discovery import source_at
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.readers import reader_named
from rankscope.progress import Progress

SAME_START_NS = 1000  # a kernel table rounds a start differently from the trace beside it


@dataclass(frozen=True, eq=False)
class NestedCalls(Columns):
    """Sorted by thread, layer and start; of calls that start together, the outer one first."""

    start: np.ndarray = column(np.int64)
    end: np.ndarray = column(np.int64)
    name: np.ndarray = column(np.int32)
    stack: np.ndarray = column(np.int64)
    depth: np.ndarray = column(np.int32)  # among the calls of its thread and layer
    parent: np.ndarray = column(np.int32)  # the row around it there
    forward: np.ndarray = column(np.int32)  # for a backward operator, the row of its forward one
    enqueue: np.ndarray = column(np.int32)  # for a Dequeue, the row of its Enqueue


class ThreadLayer(NamedTuple):
    """One thread's calls of one layer."""

    thread: int
    layer: HostLayer
    rows: slice


class HostActivity:
    def __init__(self, records: HostRecords) -> None:
        found = records.calls
        order = np.lexsort((-found.end, found.start, found.layer, found.thread))
        order = order[((found.end >= found.start) & (found.start >= 0))[order]]
        row_of = np.full(len(found) + 1, UNKNOWN, np.int32)
        row_of[order] = np.arange(len(order))
        found = found.take(order)
        self.names: Sequence[str] = records.names
        self.stack: Callable[[int], list[str]] = records.stack
        first, count = runs(found.thread * len(HostLayer) + found.layer)
        self.layers = [
            ThreadLayer(int(found.thread[at]), HostLayer(found.layer[at]), slice(at, at + length))
            for at, length in zip(first.tolist(), count.tolist(), strict=True)
        ]
        self._first_rows = first
        depth, parent = _nest(found, self.layers)
        self.calls = NestedCalls.of(
            len(found),
            **{"start": found.start, "end": found.end, "name": found.name, "stack": found.stack, "depth": depth},
            parent=parent,
            forward=_forward_rows(found),
            enqueue=_enqueue_rows(found, self.names),
        )
        launched = records.launched.replace(call=row_of[records.launched.call].astype(np.int64))
        launched = launched.take(launched.call >= 0)
        self.launched: Launched = launched.take(np.lexsort((launched.end, launched.start)))

    def __len__(self) -> int:
        return len(self.calls)

    def name_of(self, row: int) -> str:
        return self.names[self.calls.name[row]]

    def layer_at(self, rows: np.ndarray) -> np.ndarray:
        """Positions in `layers`."""
        return np.searchsorted(self._first_rows, rows, side="right") - 1

    def layer_of(self, row: int) -> ThreadLayer:
        return self.layers[self.layer_at(np.array([row]))[0]]

    def launches_of(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """For work on the device with these times, the row of the call that launched it; else -1."""
        known = self.launched
        if not len(known):
            return np.full(len(start), UNKNOWN)
        # Complex numbers sort by their real part first, and streams may start together.
        origin = known.start[0]
        keys, wanted = known.start - origin + 1j * (known.end - known.start), start - origin + 1j * (end - start)
        after = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        before = np.maximum(after - 1, 0)
        apart = [
            np.abs(keys[at] - wanted) + np.where(np.abs(known.start[at] - start) < SAME_START_NS, 0, np.inf)
            for at in (before, after)
        ]
        nearest = np.where(apart[0] < apart[1], before, after)
        return np.where(np.isfinite(np.minimum(*apart)), known.call[nearest], UNKNOWN)

    def requests_of(self, launches: np.ndarray) -> np.ndarray:
        """For each launch, the call in which the framework asked for it: its Enqueue, or else the launch itself."""
        calls, found = self.calls, launches.copy()
        threads = np.array([each.thread for each in self.layers], np.int64)
        for thread, _, rows in self.layers:
            if len(dequeues := rows.start + np.flatnonzero(calls.enqueue[rows] >= 0)):
                own = np.flatnonzero((launches >= 0) & (threads[self.layer_at(launches)] == thread))
                moment = _middle(calls, launches[own])
                around = dequeues[np.maximum(np.searchsorted(calls.start[dequeues], moment, side="right") - 1, 0)]
                inside = (calls.start[around] <= moment) & (moment <= calls.end[around])
                found[own[inside]] = calls.enqueue[around[inside]]
        return found

    def around(self, row: int) -> list[int]:
        """The call and those of its thread that it ran in, innermost first."""
        calls, own, found = self.calls, self.layer_of(row), []
        moment, length = _middle(calls, row), calls.end[row] - calls.start[row]
        for each in self.layers:
            if each.thread == own.thread:
                before = int(np.searchsorted(calls.start[each.rows], moment, side="right"))
                at = row if each is own else each.rows.start + before - 1
                while at >= each.rows.start:
                    if calls.end[at] >= moment and calls.end[at] - calls.start[at] >= length:
                        found.append(at)
                    at = int(calls.parent[at])
        return sorted(found, key=lambda at: (at != row, calls.end[at] - calls.start[at], -calls.depth[at]))


def host_activity(profile: ClusterProfile, rank: int, progress: Progress | None = None) -> HostActivity:
    """Empty if the rank's format or files have no host calls. It takes about as long as loading the rank did."""
    info = profile.rank_info[rank]
    if not info.path.exists():
        raise InputError(tr("{file} is no longer there, and host calls are read from it.").format(file=info.path))
    records = None
    if source := source_at(info.path):
        source.piece = info.piece
        records = reader_named(source.reader).host_records(source, progress or Progress())
    return HostActivity(records or HostRecords(RecordedCalls.of(), [], Launched.of()))


def _middle(calls: NestedCalls, rows: np.ndarray | int) -> np.ndarray:
    """The layers' clocks differ a little, so a call may stick out of its caller; its middle does not."""
    return calls.start[rows] + (calls.end[rows] - calls.start[rows]) // 2


def _nest(calls: RecordedCalls, layers: list[ThreadLayer]) -> tuple[np.ndarray, np.ndarray]:
    """Each call's depth and parent. A call lies in another if its middle does: rounding makes neighbours overlap."""
    depths, parents = array("i"), array("i")
    for layer in layers:
        start, end = calls.start[layer.rows], calls.end[layer.rows]
        # A call that took no time holds no other.
        middles, ends = memoryview(start + (end - start + 1) // 2), memoryview(end - (end == start))
        rows, reach = [UNKNOWN], [np.iinfo(np.int64).max]
        for row, (middle, finish) in enumerate(zip(middles, ends, strict=True), layer.rows.start):
            while reach[-1] < middle:
                del rows[-1], reach[-1]
            depths.append(len(rows) - 1)
            parents.append(rows[-1])
            rows.append(row)
            reach.append(finish)
    return np.asarray(depths), np.asarray(parents)


def _latest_before(calls: RecordedCalls, key: np.ndarray, sources: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """For each asked row, the last of `sources` with its key to start no later; else -1."""
    rows = np.r_[sources, asked]
    order = np.lexsort((calls.start[rows], key[rows]))
    last = np.maximum.accumulate(np.where(order < len(sources), np.arange(len(rows)), UNKNOWN))
    source = np.where((last >= 0) & (key[rows[order[last]]] == key[rows[order]]), rows[order[last]], UNKNOWN)
    found = np.empty(len(rows), np.int64)
    found[order] = source
    return found[len(sources) :]


def _enqueue_rows(calls: RecordedCalls, names: Sequence[str]) -> np.ndarray:
    found, queued = np.full(len(calls), UNKNOWN), np.flatnonzero(calls.ticket >= 0)
    takes = np.array([name.startswith("Dequeue") for name in names], bool)[calls.name[queued]]
    found[queued[takes]] = _latest_before(calls, calls.ticket, queued[~takes], queued[takes])
    return found


def _forward_rows(calls: RecordedCalls) -> np.ndarray:
    """Each thread counts for itself, so a backward pass is matched with the thread that has most of its numbers."""
    found, numbered = np.full(len(calls), UNKNOWN), np.flatnonzero(calls.sequence >= 0)
    forward, backward = numbered[calls.forward_thread[numbered] <= 0], numbered[calls.forward_thread[numbered] > 0]
    by_thread = [forward[calls.thread[forward] == each] for each in np.unique(calls.thread[forward])]
    for each in np.unique(calls.forward_thread[backward]) if by_thread else ():
        asked = backward[calls.forward_thread[backward] == each]
        choices = (_latest_before(calls, calls.sequence, rows, asked) for rows in by_thread)
        found[asked] = max(choices, key=lambda rows: int((rows >= 0).sum()))
    return found
