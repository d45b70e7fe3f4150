"""All ranks on one time axis: what the Timeline page and the exported trace have in common."""

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import tr


def clock_offsets(analysis: Analysis) -> np.ndarray:
    """By rank: what to subtract from its times. Zero until the operations are matched."""
    if analysis.matching is None:
        return np.zeros(max(analysis.profile.ranks, default=0) + 1, np.int64)
    return analysis.matching.clocks.offset


def rank_zeros(analysis: Analysis) -> np.ndarray:
    """By rank: the reading of its own clock when the earliest recorded work of any rank began."""
    profile, offset = analysis.profile, clock_offsets(analysis)
    firsts = []
    for table in (profile.ops, profile.kernels, profile.pauses, profile.step_spans):
        rows = np.searchsorted(table.rank, np.array(profile.ranks, np.int32))
        rows = rows[rows < len(table)]
        firsts += (table.start[rows] - offset[table.rank[rows]]).tolist()
    return offset + min(firsts, default=0)


def unaligned_ranks(analysis: Analysis) -> list[int]:
    """The ranks that nothing ties to the clock of the first rank that communicates."""
    if analysis.matching is None:
        return []
    domain = analysis.matching.clocks.domain
    return [rank for rank in analysis.profile.ranks if domain[rank] != domain[_reference(analysis)]]


def clock_note(analysis: Analysis) -> str:
    """Which clocks were shifted, and which could not be aligned."""
    if len(analysis.profile.ranks) < 2:
        return ""
    if analysis.matching is None:
        return tr("Operations are not matched yet: each rank is on its own clock, and waiting is not told apart.")
    offset, apart = clock_offsets(analysis), unaligned_ranks(analysis)
    shifted, notes = np.flatnonzero(offset), []
    if len(shifted):
        text = tr("Clocks aligned by shifting ranks {ranks}, by up to {shift}.")
        if len(shifted) == 1:
            text = tr("Clocks aligned by shifting rank {ranks} by {shift}.")
        notes.append(text.format(ranks=ranks_text(shifted.tolist(), 6), shift=duration_text(np.abs(offset).max())))
    if apart:
        text = tr("The clocks of ranks {ranks} could not be aligned with rank {first}'s: no operation links them.")
        if len(apart) == 1:
            text = tr("The clock of rank {ranks} could not be aligned with rank {first}'s: no operation links them.")
        notes.append(text.format(ranks=ranks_text(apart, 6), first=_reference(analysis)))
    if not analysis.matching.trusted:
        notes.append(tr("The clocks could not be checked, because the ranks' operations do not pair up."))
    return " ".join(notes) or tr("The ranks' clocks agree; none was shifted.")


def culprits_and_peers(analysis: Analysis, per_finding: int) -> list[int]:
    """For each finding, costliest first: some of its loaded ranks, then a healthy peer."""
    loaded = analysis.profile.rank_info
    ranks: list[int] = []
    for finding in analysis.verdict.findings if analysis.verdict else ():
        ranks += [rank for rank in finding.ranks if rank in loaded][:per_finding]
        # A whole pipeline stage has no peer that does the same work, so a rank that waits for it stands in.
        others = (*finding.peers, *(victim.rank for victim in finding.victims))
        ranks += [rank for rank in others if rank in loaded and rank not in finding.ranks][:1]
    return list(dict.fromkeys(ranks))


def stack_levels(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """For spans in order of start, the lowest level on which each overlaps no other."""
    levels = np.zeros(len(start), np.int32)
    overlaps = np.zeros(len(start) + 1, bool)
    overlaps[1:-1] = start[1:] < np.maximum.accumulate(end)[:-1]
    crowded = np.flatnonzero(overlaps[:-1] | overlaps[1:])
    free_from: list[int] = []
    found = []
    for begin, finish in zip(start[crowded].tolist(), end[crowded].tolist(), strict=True):
        for level, free in enumerate(free_from):
            if free <= begin:
                free_from[level] = finish
                found.append(level)
                break
        else:
            found.append(len(free_from))
            free_from.append(finish)
    levels[crowded] = found
    return levels


def _reference(analysis: Analysis) -> int:
    profile = analysis.profile
    return int(profile.ops.rank[0]) if len(profile.ops) else profile.ranks[0]
