"""A profile arranged for drawing. Times are float nanoseconds on the aligned clock, from the first recorded work.

Each track keeps a running total of covered time, so a frame costs a binary search per pixel at any zoom.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import Finding
from rankscope.i18n import tr
from rankscope.profiles.model import HostSpans, Kernels, Ops, is_point_to_point
from rankscope.progress import Progress
from rankscope.reports.aligned import rank_zeros, stack_levels, unaligned_ranks

MAX_OP_TRACKS = 4
MAX_LOOK_BACK = 8  # in multiples of the operation's own length


class Kind(IntEnum):
    KERNEL = 0
    OP = 1
    PAUSE = 2


TRACK_ORDER = (Kind.KERNEL, Kind.OP, Kind.PAUSE)  # in a rank's row, from the top


class Item(NamedTuple):
    """One span: a row of the profile's table of that kind."""

    kind: Kind
    row: int


class Coverage:
    """The union of spans that are given in order of start."""

    def __init__(self, start: np.ndarray, end: np.ndarray) -> None:
        self.start = start
        self.reach = end if (end[1:] >= end[:-1]).all() else np.maximum.accumulate(end)
        self._total = np.cumsum(self.reach - np.maximum(start, np.r_[start[:1], self.reach[:-1]]))

    def shares(self, edges: np.ndarray) -> np.ndarray:
        """The covered share of each stretch between evenly spaced edges."""
        seen = self.between(edges[0], edges[-1])
        start, reach, total = self.start[seen], self.reach[seen], self._total[seen]
        if not len(start):
            return np.zeros(len(edges) - 1)
        if len(start) < len(edges):
            # Few spans: the running total is a short polyline.
            times, totals = reach.repeat(2), total.repeat(2)
            times[0], times[2::2] = start[0], np.maximum(start[1:], reach[:-1])
            totals[::2] -= reach - times[::2]
            before = np.interp(edges, times, totals)
        else:
            last = start[1:].searchsorted(edges, "right")
            before = total[last] - np.maximum(reach[last] - np.maximum(edges, start[0]), 0)
        return (before[1:] - before[:-1]) / (edges[1] - edges[0])

    def between(self, begin: float, finish: float) -> slice:
        """Every span that touches the stretch lies in this slice."""
        return slice(int(self.reach.searchsorted(begin)), int(self.start.searchsorted(finish, "right")))


@dataclass(frozen=True, eq=False)
class Track:
    """One line of spans in a rank's row."""

    kind: Kind
    rows: np.ndarray
    start: np.ndarray
    end: np.ndarray
    busy: Coverage
    waiting: Coverage | None = None
    unmatched: Coverage | None = None

    def row_at(self, time: float, tolerance: float) -> int | None:
        """The nearest span; of several that contain the time, the shortest."""
        near = self.busy.between(time - tolerance, time + tolerance)
        start, end = self.start[near], self.end[near]
        if not len(start):
            return None
        distance = np.maximum(np.maximum(start - time, time - end), 0)
        return int(self.rows[near][np.lexsort((end - start, distance))[0]])


def _unmatched(analysis: Analysis) -> np.ndarray:
    """By operation, whether waiting cannot be told from transfer. Where most do not pair up, the rest do by chance."""
    profile, matching = analysis.profile, analysis.matching
    if matching is None or not matching.trusted:
        return np.full(len(profile.ops), matching is not None)
    solitary = np.array([*(group.recorded and len(group.members) == 1 for group in profile.groups), False])
    return (matching.members < 2) & ~solitary[profile.ops.group]


class TimelineIndex:
    """Slow to build, so build it on a worker."""

    def __init__(self, analysis: Analysis, progress: Progress | None = None) -> None:
        progress = progress or Progress()
        self.analysis, self.profile, self.matching = analysis, analysis.profile, analysis.matching
        self.zeros = rank_zeros(analysis)
        self.unaligned = set(unaligned_ranks(analysis))
        findings = analysis.verdict.findings if analysis.verdict else ()
        self.findings: dict[int, Finding] = {rank: each for each in reversed(findings) for rank in each.ranks}
        self.unmatched = _unmatched(analysis)
        self.op_level = np.zeros(len(self.profile.ops), np.int8)
        self.tracks_of: dict[int, list[Track]] = {}
        for done, rank in enumerate(self.profile.ranks):
            progress.report(tr("Laying out the timeline"), done, len(self.profile.ranks))
            self.tracks_of[rank] = [track for kind in TRACK_ORDER for track in self._tracks(kind, rank)]
        tracks = [track for of_rank in self.tracks_of.values() for track in of_rank]
        begin = float(min((track.start[0] for track in tracks), default=0))
        self.extent = begin, max([begin + 1000, *(float(track.busy.reach[-1]) for track in tracks)])
        self.steps = self._step_windows(tracks)

    def table(self, kind: Kind) -> Kernels | Ops | HostSpans:
        return (self.profile.kernels, self.profile.ops, self.profile.pauses)[kind]

    def rank_of(self, item: Item) -> int:
        return int(self.table(item.kind).rank[item.row])

    def name_of(self, item: Item) -> str:
        return self.profile.names[self.table(item.kind).name[item.row]]

    def times(self, kind: Kind, rows: np.ndarray | slice) -> tuple[np.ndarray, np.ndarray]:
        table = self.table(kind)
        zero = self.zeros[table.rank[rows]]
        start = (table.start[rows] - zero).astype(float)
        return start, np.maximum(table.end[rows] - zero, start)

    def members(self, item: Item) -> np.ndarray:
        """The rows of a collective or a send on every loaded rank; for other spans, just the one."""
        ops, row = self.profile.ops, item.row
        if item.kind == Kind.OP and self.matching is not None:
            return np.array([row]) if self.unmatched[row] else self.matching.rows_of_event(row)
        if item.kind != Kind.OP or is_point_to_point(ops.kind[row]):
            return np.array([row])
        same = np.flatnonzero(ops.name == ops.name[row])
        same = same[(ops.group[same] == ops.group[row]) & (ops.step[same] == ops.step[row])]
        return same if len(np.unique(ops.rank[same])) == len(same) else np.array([row])

    def last_to_arrive(self, item: Item) -> int | None:
        if item.kind != Kind.OP or self.matching is None or self.matching.members[item.row] < 2:
            return None
        return None if self.unmatched[item.row] else int(self.matching.last[item.row])

    def waits(self, rows: np.ndarray) -> np.ndarray:
        """Of these operations; 0 where it is unknown."""
        return np.maximum(self.matching.wait[rows], 0) * ~self.unmatched[rows] if self.matching else np.zeros(len(rows))

    def window_of(self, item: Item) -> tuple[float, float]:
        start, end = self.times(item.kind, self.members(item))
        return float(start.min()), float(end.max())

    def lead_up(self, op: int) -> tuple[float, float]:
        """The operation, and the stretch before it in which its late rank fell behind."""
        item, ops = Item(Kind.OP, op), self.profile.ops
        first, finish = self.window_of(item)
        length = finish - first
        late = op if (last := self.last_to_arrive(item)) is None else last
        rank = int(ops.rank[late])
        zero, own = self.zeros[rank], ops.rows_of(rank)
        arrival = float(ops.start[late] - zero)
        # The members were last in step when the group's previous operation ended.
        earlier = ops.end[own.start : late][ops.group[own.start : late] == ops.group[late]] - zero
        in_step = float(earlier[earlier <= first].max(initial=int(self.extent[0])))
        begin = min(first - length, max(in_step, first - MAX_LOOK_BACK * length))
        start, end = self.times(Kind.PAUSE, self.profile.pauses.rows_of(rank))
        telling = (end > in_step) & (start < arrival) & (end - start >= length / 4)
        return max(float(start[telling].min(initial=begin)), self.extent[0]), finish

    def neighbour(self, kinds: tuple[Kind, ...], rank: int, origin: Item | float, direction: int) -> Item | None:
        """The rank's next or previous span of these kinds, from a span or from a time."""
        here: tuple[float, int, int]  # spans sort by start; kind and row only break ties
        if isinstance(origin, Item):
            here = (float(self.times(origin.kind, np.array([origin.row]))[0][0]), *origin)
        else:
            here = (origin, -1, -1)  # before every span that starts at that time
        found = []
        for kind in kinds:
            rows = self.table(kind).rows_of(rank)
            start = self.times(kind, rows)[0]
            low, high = max(int(start.searchsorted(here[0])) - 1, 0), int(start.searchsorted(here[0], "right")) + 1
            found += [(float(start[at]), kind, rows.start + at) for at in range(low, min(high, len(start)))]
        if direction > 0:
            best = min((each for each in found if each > here), default=None)
        else:
            best = max((each for each in found if each < here), default=None)
        return Item(*best[1:]) if best else None

    def _tracks(self, kind: Kind, rank: int) -> list[Track]:
        own = self.table(kind).rows_of(rank)
        rows, (start, end) = np.arange(own.start, own.stop, dtype=np.int32), self.times(kind, own)
        if not len(rows):
            return []
        if kind != Kind.OP:
            return [Track(kind, rows, start, end, Coverage(start, end))]
        level = self.op_level[own] = np.minimum(stack_levels(start, end), MAX_OP_TRACKS - 1)
        tracks = []
        for each in range(level.max() + 1):
            on, begin, finish = (column[level == each] for column in (rows, start, end))
            waiting = Coverage(begin, begin + self.waits(on)) if self.matching else None
            alone = self.unmatched[on]
            unmatched = Coverage(begin[alone], finish[alone]) if alone.any() else None
            tracks.append(Track(kind, on, begin, finish, Coverage(begin, finish), waiting, unmatched))
        return tracks

    def _step_windows(self, tracks: list[Track]) -> dict[int, tuple[float, float]]:
        """From the first device work of each step on any rank to the last. The host runs ahead, so is left out."""
        steps = np.array(self.profile.steps, np.int32)
        first, last = np.full(len(steps), np.inf), np.full(len(steps), -np.inf)
        for track in tracks:
            if track.kind != Kind.PAUSE:
                step = self.table(track.kind).step[track.rows]
                known = np.isin(step, steps)
                which = steps.searchsorted(step[known])
                np.minimum.at(first, which, track.start[known])
                np.maximum.at(last, which, track.end[known])
        return {int(steps[at]): (float(first[at]), float(last[at])) for at in np.flatnonzero(first <= last)}
