"""Finding spans by name."""

from collections.abc import Sequence

import numpy as np

from rankscope.progress import Progress
from rankscope.ui.pages.timeline.index import Coverage, Item, Kind, TimelineIndex, Track


class Matches:
    """The spans of these ranks whose names contain the text, in time order. A collective counts once."""

    def __init__(self, index: TimelineIndex, ranks: Sequence[int], text: str, progress: Progress) -> None:
        needle = text.casefold()
        self.named = np.array([needle in name.casefold() for name in index.profile.names], bool)
        self.coverage: dict[Track, Coverage] = {}
        found: dict[Kind, list[np.ndarray]] = {kind: [np.zeros(0, np.int32)] for kind in Kind}
        for rank in ranks:
            progress.check()
            for track in index.tracks_of[rank]:
                hit = self.named[index.table(track.kind).name[track.rows]]
                self.coverage[track] = track.busy if hit.all() else Coverage(track.start[hit], track.end[hit])
                found[track.kind].append(track.rows[hit])
        rows = {kind: np.concatenate(parts) for kind, parts in found.items()}
        if index.matching is not None:
            rows[Kind.OP] = rows[Kind.OP][np.unique(index.matching.event[rows[Kind.OP]], return_index=True)[1]]
        start = np.concatenate([index.times(kind, rows[kind])[0] for kind in Kind])
        order = np.argsort(start, kind="stable")
        self._start = start[order]
        self._kind = np.repeat(np.array(list(Kind), np.int8), [len(rows[kind]) for kind in Kind])[order]
        self._row = np.concatenate([rows[kind] for kind in Kind])[order]

    def __len__(self) -> int:
        return len(self._row)

    def item(self, position: int) -> Item:
        return Item(Kind(self._kind[position]), int(self._row[position]))

    def position_at(self, time: float) -> int:
        """The first match that starts at or after the time."""
        return int(self._start.searchsorted(time))
