"""What the canvas shows and where: the stretch of time, the order of the ranks, and the marks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rankscope.ui.pages.timeline.index import Item, TimelineIndex, Track
from rankscope.ui.pages.timeline.search import Matches

GUTTER, PIN_WIDTH, RULER, DIVIDER = 136, 24, 38, 3
MIN_LENGTH_NS = 100.0
MAX_FROZEN_SHARE = 0.65
COMPACT_PITCH, USUAL_PITCH, ROOMY_PITCH = 5, 16, 30
PICK_RADIUS = 3


class RankRow(NamedTuple):
    """The strip of the viewport that holds one rank's tracks."""

    rank: int
    top: int
    height: int
    frozen: bool  # pinned under the ruler, so it does not scroll


class TimelineScene:
    """Pixels are the viewport's. Pinned ranks stay under the ruler as far as they fit; the other rows scroll."""

    def __init__(self, index: TimelineIndex) -> None:
        self.index = index
        self.begin, self.finish = index.extent
        self.width, self.height, self.scroll = 800, 400, 0
        self.listed: Sequence[int] = index.profile.ranks
        self.pinned: tuple[int, ...] = ()
        self.selected: tuple[int, ...] = ()
        self.step: int | None = None
        self.compact = False
        self.picked: Item | None = None
        self.marked: dict[int, int] = {}  # rank -> its row of the picked span or collective
        self.matches: Matches | None = None
        self.pointer: float | None = None
        self.band: tuple[float, float] | None = None
        self.arrange()

    @property
    def length(self) -> float:
        return self.finish - self.begin

    @property
    def plot_width(self) -> int:
        return max(self.width - GUTTER, 1)

    @property
    def order(self) -> list[int]:
        return [*self._frozen, *self._scrolling]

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
        if item is not None:
            rows = self.index.members(item)
            self.marked = dict(zip(self.index.table(item.kind).rank[rows].tolist(), rows.tolist(), strict=True))

    def arrange(self) -> None:
        """Call after changing the size, the listed or pinned ranks, or `compact`."""
        self.track_pitch = COMPACT_PITCH if self.compact else self._roomiest_pitch()
        bottoms = np.cumsum([self._height_of(rank) for rank in self.pinned], dtype=int)
        count = int((bottoms <= MAX_FROZEN_SHARE * (self.height - RULER)).sum())
        pinned = set(self.pinned)
        self._frozen = self.pinned[:count]
        self._scrolling = [*self.pinned[count:], *(rank for rank in self.listed if rank not in pinned)]
        self._tops = np.cumsum([0, *map(self._height_of, self._scrolling)])
        self.scroll_top = RULER + (int(bottoms[count - 1]) + DIVIDER if count else 0)
        self.scroll = min(self.scroll, self.scroll_room)

    def rank_rows(self) -> list[RankRow]:
        """The rows in view, pinned ones first."""
        rank_rows, top = [], RULER
        for rank in self._frozen:
            rank_rows.append(RankRow(rank, top, self._height_of(rank), True))
            top += rank_rows[-1].height
        at = int(self._tops.searchsorted(self.scroll, "right")) - 1
        top = self.scroll_top + int(self._tops[at]) - self.scroll
        while at < len(self._scrolling) and top < self.height:
            rank_rows.append(RankRow(self._scrolling[at], top, self._height_of(self._scrolling[at]), False))
            top, at = top + rank_rows[-1].height, at + 1
        return rank_rows

    def tracks(self, rank_row: RankRow) -> list[tuple[Track, int]]:
        """Each with its top. A track is one pixel less high than `track_pitch`."""
        tracks = self.index.tracks_of[rank_row.rank]
        top = rank_row.top + (rank_row.height - len(tracks) * self.track_pitch) // 2
        return [(track, top + at * self.track_pitch) for at, track in enumerate(tracks)]

    def scroll_showing(self, rank: int, *, at_top: bool = False) -> int:
        """The scroll position nearest to the present one at which the rank's row is in view."""
        if rank not in self._scrolling:
            return self.scroll
        at = self._scrolling.index(rank)
        top, bottom = int(self._tops[at]), int(self._tops[at + 1])
        return top if at_top else min(top, max(self.scroll, bottom - (self.height - self.scroll_top)))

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
                return None if row is None else Item(track.kind, row)
        return None

    def _roomiest_pitch(self) -> int:
        """A few ranks get taller tracks, as long as all stay in view."""
        ranks = {*self.pinned, *self.listed}
        tracks = sum(max(len(self.index.tracks_of[rank]), 2) for rank in ranks)
        room = self.height - RULER - DIVIDER - 6 * len(ranks)
        return min(max(room // max(tracks, 1), USUAL_PITCH), ROOMY_PITCH)

    def _height_of(self, rank: int) -> int:
        tracks = len(self.index.tracks_of[rank]) * self.track_pitch
        return max(tracks + 3, 15) if self.compact else max(tracks + 6, 34)
