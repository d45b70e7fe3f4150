"""The critical path on the aligned clock, and in words."""

from collections.abc import Container

import numpy as np

from rankscope.diagnosis.findings import CriticalPath
from rankscope.diagnosis.verdict.wording import part_title
from rankscope.formatting import percent_text
from rankscope.i18n import tr
from rankscope.profiles.intervals import merged, runs
from rankscope.ui.pages.timeline.tracks import SpanUnion

SHOWN_SHARE = 0.001
NAMED_RANKS = 4


class PathLine:
    """Where the path runs on each loaded rank, and the moments at which it passes from one to another."""

    def __init__(self, path: CriticalPath, zeros: np.ndarray, loaded: Container[int]) -> None:
        self.path = path
        rows = np.flatnonzero(np.isin(path.rank, [rank for rank in np.unique(path.rank).tolist() if rank in loaded]))
        rank = path.rank[rows]
        start, end = ((times[rows] - zeros[rank]).astype(float) for times in (path.start, path.end))
        order = np.argsort(rank, kind="stable")
        self.on_rank = {
            int(rank[own[0]]): SpanUnion(*merged(start[own], end[own]))
            for own in (order[first : first + count] for first, count in zip(*runs(rank[order]), strict=True))
        }
        passes = np.flatnonzero(rank[1:] != rank[:-1])
        passes = passes[np.argsort(end[passes], kind="stable")]
        self.left_at, self.joined_at = end[passes], start[passes + 1]
        self.left, self.joined = rank[passes], rank[passes + 1]

    def ranks_between(self, begin: float, finish: float) -> list[int]:
        """Those that it runs on in this time, the longest first."""
        shares = {rank: on.shares(np.array([begin, finish]))[0] for rank, on in self.on_rank.items()}
        return sorted((rank for rank, share in shares.items() if share > 0), key=lambda rank: -shares[rank])

    @property
    def text(self) -> str:
        entry, path = tr("{name} {share}"), self.path
        parts = sorted(((share, part) for part, share in path.shares.items() if share >= SHOWN_SHARE), reverse=True)
        kinds = [entry.format(name=part_title(part), share=percent_text(share)) for share, part in parts]
        ranks = [
            entry.format(name=tr("Rank {rank}:").format(rank=rank), share=percent_text(share))
            for rank, share in list(path.rank_shares.items())[:NAMED_RANKS]
        ]
        ranks += ["…"] * (len(path.rank_shares) > NAMED_RANKS)
        text = tr("The critical path by kind: {kinds}\nBy rank: {ranks}")
        return text.format(kinds=" · ".join(kinds), ranks=" · ".join(ranks))
