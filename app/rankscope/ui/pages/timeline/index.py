"""A profile arranged for drawing. Times are float nanoseconds on the aligned clock, from the first recorded work."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import Finding
from rankscope.i18n import tr
from rankscope.profiles.model import HostSpans, Kernels, Ops, is_point_to_point
from rankscope.progress import Progress
from rankscope.reports.aligned import rank_zeros, stack_levels, unaligned_ranks
from rankscope.ui.pages.timeline import palette
from rankscope.ui.pages.timeline.host_lanes import HostLanes, Launch
from rankscope.ui.pages.timeline.path import PathLine
from rankscope.ui.pages.timeline.tracks import Item, Kind, SpanUnion, Track

MAX_OP_TRACKS = 4
MAX_LOOK_BACK = 8  # in multiples of the operation's own length
TRACK_ORDER = (Kind.KERNEL, Kind.COPY, Kind.OP, Kind.PAUSE)  # in a rank's row, from the top
# A kernel's track takes about 36 bytes. Past the limit, it is laid out when its rank comes into view.
KEPT_KERNELS = 4_000_000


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
        self.hosts: dict[int, HostLanes] = {}  # of the ranks whose host calls have been read
        self.unread: dict[int, str] = {}  # why those of a rank were not
        self.track_counts: dict[int, int] = {}
        self.rows_in_view = 0  # their tracks are kept whatever their size, or each frame would lay them out again
        self._kernel_tracks: dict[int, list[Track]] = {}  # the last used comes last
        self._other_tracks: dict[int, list[Track]] = {}
        self._lay_out(progress)
        path = analysis.verdict.critical_path if analysis.verdict else None
        self.path = PathLine(path, self.zeros, self.track_counts) if path else None

    def tracks_of(self, rank: int) -> list[Track]:
        kept = self._kernel_tracks
        kept[rank] = kept.pop(rank) if rank in kept else self._tracks(Kind.KERNEL, rank)
        while len(kept) > max(self._kept_ranks, self.rows_in_view):
            del kept[next(iter(kept))]
        return kept[rank] + self._other_tracks[rank]

    def cover_hosts(self, ranks: Iterable[int]) -> None:
        """Widen `extent` to the host calls of these ranks, which begin before the device's work."""
        lanes = [lane for rank in ranks if rank in self.hosts for lane in self.hosts[rank].lanes]
        busy = [lane.tracks[0].busy for lane in lanes]
        begin, finish = self._device_extent
        self.extent = (
            min([begin, *(float(each.start[0]) for each in busy)]),
            max([finish, *(float(each.reach[-1]) for each in busy)]),
        )

    def table(self, kind: Kind) -> Kernels | Ops | HostSpans:
        return (self.profile.kernels, self.profile.ops, self.profile.pauses, self.profile.copies)[kind]

    def rank_of(self, item: Item) -> int:
        return item.host if item.kind == Kind.HOST_CALL else int(self.table(item.kind).rank[item.row])

    def name_of(self, item: Item) -> str:
        if item.kind == Kind.HOST_CALL:
            return self.hosts[item.host].activity.name_of(item.row)
        return self.profile.names[self.table(item.kind).name[item.row]]

    def span_of(self, item: Item) -> tuple[float, float]:
        rows = np.array([item.row])
        start, end = self.hosts[item.host].times(rows) if item.kind == Kind.HOST_CALL else self.times(item.kind, rows)
        return float(start[0]), float(end[0])

    def launch_of(self, item: Item) -> Launch | None:
        """None also while the rank's host calls are not read."""
        host = self.hosts.get(self.rank_of(item))
        return host.launch_of(item) if host else None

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
        """Of the span or, for a collective, of all its members."""
        if item.kind != Kind.OP:
            return self.span_of(item)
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
        # Spans sort by start; kind and row only break ties. A time comes before every span that starts then.
        here = (self.span_of(origin)[0], origin.kind, origin.row) if isinstance(origin, Item) else (origin, -1, -1)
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
        looks = palette.COLOURS[kind], self.table(kind).name, self.profile.names
        if kind != Kind.OP:
            return [Track(kind, rows, start, end, SpanUnion(start, end), *looks)]
        level = self.op_level[own] = np.minimum(stack_levels(start, end), MAX_OP_TRACKS - 1)
        tracks = []
        for each in range(level.max() + 1):
            on, begin, finish = (column[level == each] for column in (rows, start, end))
            waiting = SpanUnion(begin, begin + self.waits(on)) if self.matching else None
            alone = self.unmatched[on]
            unmatched = SpanUnion(begin[alone], finish[alone]) if alone.any() else None
            tracks.append(Track(kind, on, begin, finish, SpanUnion(begin, finish), *looks, waiting, unmatched))
        return tracks

    def _lay_out(self, progress: Progress) -> None:
        """A step runs from its first device work on any rank to the last. The host runs ahead, so is left out."""
        ranks, steps = self.profile.ranks, np.array(self.profile.steps, np.int32)
        self._kept_ranks = max(1, KEPT_KERNELS * len(ranks) // max(len(self.profile.kernels), 1))
        first, last = np.full(len(steps), np.inf), np.full(len(steps), -np.inf)
        begins, finishes = [], []
        for done, rank in enumerate(reversed(ranks)):  # so that the first ranks' kernels are the ones kept
            progress.report(tr("Laying out the timeline"), done, len(ranks))
            self._other_tracks[rank] = [track for kind in TRACK_ORDER[1:] for track in self._tracks(kind, rank)]
            tracks = self.tracks_of(rank)
            self.track_counts[rank] = len(tracks)
            for track in tracks:
                begins.append(float(track.start[0]))
                finishes.append(float(track.busy.reach[-1]))
                if track.kind in (Kind.KERNEL, Kind.OP):
                    step = self.table(track.kind).step[track.rows]
                    known = np.isin(step, steps)
                    which = steps.searchsorted(step[known])
                    np.minimum.at(first, which, track.start[known])
                    np.maximum.at(last, which, track.end[known])
        begin = min(begins, default=0.0)
        self.extent = self._device_extent = begin, max([begin + 1000, *finishes])
        self.steps = {int(steps[at]): (float(first[at]), float(last[at])) for at in np.flatnonzero(first <= last)}
