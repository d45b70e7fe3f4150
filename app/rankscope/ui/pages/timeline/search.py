"""Finding spans by name."""

from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

import numpy as np

from rankscope.profiles.columns import UNKNOWN
from rankscope.progress import Progress
from rankscope.ui.pages.timeline.host_lanes import HostLanes
from rankscope.ui.pages.timeline.index import TRACK_ORDER, TimelineIndex
from rankscope.ui.pages.timeline.tracks import Item, Kind, SpanUnion, Track


class Matches:
    """The spans of these ranks and hosts whose names contain the text, in time order. A collective counts once."""

    def __init__(
        self, index: TimelineIndex, ranks: Sequence[int], hosts: Mapping[int, HostLanes], text: str, progress: Progress
    ) -> None:
        self._needle = text.casefold()
        self._named: dict[int, tuple[Sequence[str], np.ndarray]] = {}
        self._coverage: WeakKeyDictionary[Track, SpanUnion] = WeakKeyDictionary()
        found: list[tuple[Kind, int, np.ndarray, np.ndarray]] = []
        named = self.named(index.profile.names)
        for kind in TRACK_ORDER:
            table, parts, times = index.table(kind), [np.zeros(0, np.int32)], [np.zeros(0)]
            for own in map(table.rows_of, progress.each(ranks)):
                rows = own.start + np.flatnonzero(named[table.name[own]])
                parts.append(rows.astype(np.int32))
                times.append(index.times(kind, rows)[0])
            rows, start = np.concatenate(parts), np.concatenate(times)
            del parts, times
            if kind == Kind.OP and index.matching is not None:
                once = np.unique(index.matching.event[rows], return_index=True)[1]
                rows, start = rows[once], start[once]
            found.append((kind, UNKNOWN, rows, start))
        for rank, host in hosts.items():
            rows = np.flatnonzero(self.named(host.activity.names)[host.activity.calls.name])
            found.append((Kind.HOST_CALL, rank, rows.astype(np.int32), host.times(rows)[0]))
        kinds, host_ranks, all_rows, starts = zip(*found, strict=True)
        self._sources = list(zip(kinds, host_ranks, strict=True))
        start = np.concatenate(starts)
        order = np.argsort(start, kind="stable")
        self._start, self._row = start[order], np.concatenate(all_rows)[order]
        self._source = np.repeat(np.arange(len(found), dtype=np.int8), list(map(len, all_rows)))[order]

    def __len__(self) -> int:
        return len(self._row)

    def named(self, names: Sequence[str]) -> np.ndarray:
        """Which of these names match."""
        if id(names) not in self._named:
            self._named[id(names)] = names, np.array([self._needle in name.casefold() for name in names], bool)
        return self._named[id(names)][1]

    def coverage(self, track: Track) -> SpanUnion:
        if track not in self._coverage:
            hit = self.named(track.names)[track.name[track.rows]]
            self._coverage[track] = track.busy if hit.all() else SpanUnion(track.start[hit], track.end[hit])
        return self._coverage[track]

    def item(self, position: int) -> Item:
        kind, host = self._sources[self._source[position]]
        return Item(kind, int(self._row[position]), host)

    def position_at(self, time: float) -> int:
        """The first match that starts at or after the time."""
        return int(self._start.searchsorted(time))
