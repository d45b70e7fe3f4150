"""What the canvas shows and where: the stretch of time, the order of the ranks, and the marks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.findings import RankInterval
from rankscope.ui.pages.timeline.host_lanes import HostLane, HostLanes, Launch
from rankscope.ui.pages.timeline.index import TimelineIndex
from rankscope.ui.pages.timeline.search import Matches
from rankscope.ui.pages.timeline.tracks import Item, Kind, Track

GUTTER, PIN_WIDTH, HOST_SWITCH_WIDTH, RULER, DIVIDER = 136, 24, 20, 38, 3
MIN_LENGTH_NS = 100.0
MAX_FROZEN_SHARE, MAX_FROZEN_SHARE_WITH_HOSTS = 0.65, 0.4
COMPACT_PITCH, USUAL_PITCH, ROOMY_PITCH = 5, 16, 30
HOST_HEADING_HEIGHT = 20
PICK_RADIUS = 3
MAX_PICKED_ARROWS, MAX_UNPICKED_ARROWS = 200, 60


class Strip(NamedTuple):
    """What a row of the canvas shows of a rank: its device, the heading of its host lanes, or one of those."""

    rank: int
    on_host: bool = False
    lane: HostLane | None = None


class RankRow(NamedTuple):
    """The part of the viewport that holds one strip."""

    strip: Strip
    top: int
    height: int
    frozen: bool  # pinned under the ruler, so it does not scroll

    @property
    def rank(self) -> int:
        return self.strip.rank


class TimeRange(NamedTuple):
    begin: float
    finish: float
    ranks: tuple[int, ...]


class TimelineScene:
    """Pixels are the viewport's. Pinned ranks stay under the ruler as far as they fit; the other rows scroll.

    Host lanes always scroll, so that a pinned rank's kernels stay in view above however deep a stack.
    """

    def __init__(self, index: TimelineIndex) -> None:
        self.index = index
        self.begin, self.finish = index.extent
        self.width, self.height, self.scroll = 800, 400, 0
        self.listed: Sequence[int] = index.profile.ranks
        self.pinned: tuple[int, ...] = ()
        self.selected: tuple[int, ...] = ()
        self.hosts: tuple[int, ...] = ()  # the ranks whose host lanes are open
        self.folded: set[HostLane] = set()
        self.shows_path = False
        self.step: int | None = None
        self.compact = False
        self.picked: Item | None = None
        self.marked: dict[int, int] = {}  # rank -> its row of the picked span or collective
        self.matches: Matches | None = None
        self.pointer: float | None = None
        self.band: tuple[float, float] | None = None  # being dragged along the ruler
        self.range: TimeRange | None = None
        self._launched: tuple[Item | None, list[Launch]] = None, []
        self.arrange()

    @property
    def length(self) -> float:
        return self.finish - self.begin

    @property
    def plot_width(self) -> int:
        return max(self.width - GUTTER, 1)

    @property
    def order(self) -> list[int]:
        return [*self._frozen, *(strip.rank for strip in self._scrolling if not strip.on_host)]

    @property
    def open_hosts(self) -> dict[int, HostLanes]:
        return {rank: self.index.hosts[rank] for rank in self.hosts if rank in self.index.hosts}

    @property
    def stretches(self) -> list[RankInterval]:
        """The selected range on each rank's own clock."""
        if self.range is None:
            return []
        begin, finish, zeros = round(self.range.begin), round(self.range.finish), self.index.zeros
        return [RankInterval(rank, int(zeros[rank]) + begin, int(zeros[rank]) + finish) for rank in self.range.ranks]

    @property
    def all_pins_frozen(self) -> bool:
        return len(self._frozen) == len(self.pinned)

    @property
    def scroll_room(self) -> int:
        return max(0, int(self._tops[-1]) - (self.height - self.scroll_top))

    def x_of(self, time: float) -> float:
        return GUTTER + (time - self.begin) * self.plot_width / self.length

    def time_at(self, x: float) -> float:
        return self.begin + (x - GUTTER) * self.length / self.plot_width

    def show(self, begin: float, finish: float) -> None:
        low, high = self.index.extent
        length = min(max(finish - begin, MIN_LENGTH_NS), high - low)
        self.begin = max(min((begin + finish - length) / 2, high - length), low)
        self.finish = self.begin + length

    def zoom(self, factor: float, around: float) -> None:
        factor = max(factor, MIN_LENGTH_NS / self.length)
        self.show(around - (around - self.begin) * factor, around + (self.finish - around) * factor)

    def pick(self, item: Item | None) -> None:
        self.picked, self.marked = item, {}
        if item is not None and item.kind == Kind.HOST_CALL:
            self.marked = {item.host: item.row}
        elif item is not None:
            rows = self.index.members(item)
            self.marked = dict(zip(self.index.table(item.kind).rank[rows].tolist(), rows.tolist(), strict=True))

    def arrange(self) -> None:
        """Call after changing the size, the listed or pinned ranks, the host lanes, or `compact`."""
        self.track_pitch = COMPACT_PITCH if self.compact else USUAL_PITCH if self.hosts else self._roomiest_pitch()
        bottoms = np.cumsum([self._height_of(Strip(rank)) for rank in self.pinned], dtype=int)
        share = MAX_FROZEN_SHARE_WITH_HOSTS if self.hosts else MAX_FROZEN_SHARE
        count = int((bottoms <= share * (self.height - RULER)).sum())
        pinned = set(self.pinned)
        self._frozen = self.pinned[:count]
        self._scrolling = [strip for rank in self._frozen for strip in self._host_strips(rank)]
        for rank in (*self.pinned[count:], *(rank for rank in self.listed if rank not in pinned)):
            self._scrolling += [Strip(rank), *self._host_strips(rank)]
        self._position = {strip: at for at, strip in enumerate(self._scrolling)}
        self._tops = np.cumsum([0, *map(self._height_of, self._scrolling)])
        self.scroll_top = RULER + (int(bottoms[count - 1]) + DIVIDER if count else 0)
        self.scroll = min(self.scroll, self.scroll_room)

    def rank_rows(self) -> list[RankRow]:
        """The rows in view, pinned ones first."""
        rank_rows, top = [], RULER
        for strip in map(Strip, self._frozen):
            rank_rows.append(RankRow(strip, top, self._height_of(strip), True))
            top += rank_rows[-1].height
        at = int(self._tops.searchsorted(self.scroll, "right")) - 1
        while at < len(self._scrolling) and (rank_row := self._scrolling_row(at)).top < self.height:
            rank_rows.append(rank_row)
            at += 1
        self.index.rows_in_view = len(rank_rows)
        return rank_rows

    def row_of(self, strip: Strip) -> RankRow | None:
        """Also if it is scrolled out of view; None if it is not listed."""
        if strip in self._position:
            return self._scrolling_row(self._position[strip])
        if strip.on_host or strip.rank not in self._frozen:
            return None
        above = self._frozen[: self._frozen.index(strip.rank)]
        return RankRow(strip, RULER + sum(self._height_of(Strip(rank)) for rank in above), self._height_of(strip), True)

    def tracks(self, rank_row: RankRow) -> list[tuple[Track, int]]:
        """Each with its top. A track is one pixel less high than `track_pitch`."""
        strip, count = rank_row.strip, self._track_count(rank_row.strip)
        tracks = strip.lane.tracks[:count] if strip.lane else self.index.tracks_of(strip.rank) if count else []
        top = rank_row.top + (rank_row.height - count * self.track_pitch) // 2
        return [(track, top + at * self.track_pitch) for at, track in enumerate(tracks)]

    def place_of(self, item: Item) -> tuple[RankRow, int] | None:
        """A span's row, and the top of its track."""
        if item.kind == Kind.HOST_CALL:
            lane, depth = self.index.hosts[item.host].track_of(item.row)
            rank_row = self.row_of(Strip(item.host, True, lane))
            return rank_row and (rank_row, self.tracks(rank_row)[0 if lane in self.folded else depth][1])
        if rank_row := self.row_of(Strip(self.index.rank_of(item))):
            for track, top in self.tracks(rank_row):
                if track.kind == item.kind and track.position_of(item.row) is not None:
                    return rank_row, top
        return None

    def scroll_showing(self, rank: int, *, at_top: bool = False, on_host: bool = False) -> int:
        """The scroll position nearest to the present one at which the rank's row, or its host's first, is in view."""
        rank_row = self.row_of(Strip(rank, on_host))
        return (
            self._scroll_to(rank_row.top, rank_row.height, at_top) if rank_row and not rank_row.frozen else self.scroll
        )

    def scroll_showing_item(self, item: Item) -> int:
        if item.kind == Kind.HOST_CALL and (place := self.place_of(item)):
            return self._scroll_to(place[1] - self.track_pitch, 3 * self.track_pitch, False)
        return self.scroll_showing(self.index.rank_of(item))

    def arrows(self) -> tuple[list[Launch], bool]:
        """The launches to draw, and whether they are the picked span's. Without one, those in view if they are few."""
        hosts, picked = self.open_hosts, self.picked
        if picked and picked.kind == Kind.HOST_CALL and picked.host in hosts:
            if self._launched[0] != picked:
                host = hosts[picked.host]
                self._launched = picked, host.launches(host.launched_in(picked.row)[:MAX_PICKED_ARROWS])
            return self._launched[1], True
        if picked:
            own = (Item(picked.kind, row) for rank, row in self.marked.items() if rank in hosts)
            return list(filter(None, map(self.index.launch_of, own))), True
        on_devices = [host for rank, host in hosts.items() if not self.index.profile.rank_info[rank].on_cpu]
        seen = [(host, host.launched_between(self.begin, self.finish)) for host in on_devices]
        few = sum(len(positions) for _, positions in seen) <= MAX_UNPICKED_ARROWS
        launches = (launch for host, positions in seen if few for launch in host.launches(positions))
        return [each for each in launches if self.index.span_of(each.work)[0] <= self.finish], False

    def ranks_between(self, top: float, bottom: float) -> tuple[int, ...]:
        """Those of the rows in view that reach between two heights."""
        crossed = []
        for rank_row in self.rank_rows():
            first = rank_row.top if rank_row.frozen else max(rank_row.top, self.scroll_top)
            if first <= bottom and top < rank_row.top + rank_row.height:
                crossed.append(rank_row.rank)
        return tuple(sorted(set(crossed)))

    def rank_row_at(self, y: float) -> RankRow | None:
        frozen = y < self.scroll_top
        return next(
            (
                rank_row
                for rank_row in self.rank_rows()
                if rank_row.frozen == frozen and 0 <= y - rank_row.top < rank_row.height
            ),
            None,
        )

    def item_at(self, x: float, y: float) -> Item | None:
        rank_row = self.rank_row_at(y)
        if rank_row is None or x < GUTTER:
            return None
        for track, top in self.tracks(rank_row):
            if 0 <= y - top < self.track_pitch:
                row = track.row_at(self.time_at(x), PICK_RADIUS * self.length / self.plot_width)
                if row is not None:
                    return Item(track.kind, row, rank_row.rank) if rank_row.strip.on_host else Item(track.kind, row)
        return None

    def _roomiest_pitch(self) -> int:
        """A few ranks get taller tracks, as long as all stay in view."""
        ranks = {*self.pinned, *self.listed}
        tracks = sum(max(self.index.track_counts[rank], 2) for rank in ranks)
        room = self.height - RULER - DIVIDER - 6 * len(ranks)
        return min(max(room // max(tracks, 1), USUAL_PITCH), ROOMY_PITCH)

    def _host_strips(self, rank: int) -> list[Strip]:
        if rank not in self.hosts:
            return []
        lanes = self.index.hosts[rank].lanes if rank in self.index.hosts else []
        return [Strip(rank, True), *(Strip(rank, True, lane) for lane in lanes)]

    def _scrolling_row(self, at: int) -> RankRow:
        top, bottom = self._tops[at : at + 2].tolist()
        return RankRow(self._scrolling[at], self.scroll_top + top - self.scroll, bottom - top, False)

    def _scroll_to(self, top: int, height: int, at_top: bool) -> int:
        top += self.scroll - self.scroll_top
        return top if at_top else min(top, max(self.scroll, top + height - (self.height - self.scroll_top)))

    def _track_count(self, strip: Strip) -> int:
        if strip.lane:
            return 1 if strip.lane in self.folded else len(strip.lane.tracks)
        return 0 if strip.on_host else self.index.track_counts[strip.rank]

    def _height_of(self, strip: Strip) -> int:
        tracks = self._track_count(strip) * self.track_pitch
        if strip.on_host:
            return max(tracks + 4, 15) if strip.lane else HOST_HEADING_HEIGHT
        return max(tracks + 3, 15) if self.compact else max(tracks + 6, 34)
