"""Device records without a timestamp. CUPTI writes 0 for the times of a record that it could not complete.

Such a kernel did run. Left out, it would make a hole that reads as a pause of the host, so it is put back in that hole.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from rankscope.i18n import tr
from rankscope.profiles.intervals import merged
from rankscope.profiles.model import ClusterProfile, Kernels, Ops, Spans
from rankscope.profiles.repairs.editing import noted, rank_rows, remeasured, usual_durations
from rankscope.profiles.spool import gathered

LONG_BEFORE_NS = 60 * 10**9  # together with LONG_BEFORE_CAPTURES, more than any pause inside a capture
LONG_BEFORE_CAPTURES = 100
MAX_RESTORED_SHARE, MAX_RESTORED = 0.35, 5000  # of one rank's kernels; with more, the rank would be our invention
FITTING_SHARE = 0.6  # of its usual duration, which a hole must offer a kernel


def mend_untimed(profile: ClusterProfile) -> ClusterProfile:
    tables: dict[str, Any] = {}
    lost: list[int] = []
    restored: list[int] = []
    for name in ("ops", "copies", "kernels"):
        table = getattr(profile, name)
        if not (found := _untimed_rows(table)):
            continue
        mended = {}
        for rank, count in found.items():
            rows = table.rows_of(rank)
            own = table.take(slice(rows.start + count, rows.stop))
            if name == "kernels" and count <= min(MAX_RESTORED, MAX_RESTORED_SHARE * (len(own) + count)):
                untimed = table.take(slice(rows.start, rows.start + count))
                placed = _placed(untimed, own, tables.get("ops", profile.ops).of_rank(rank))
                own = Kernels.join([own, placed])
                own = own.take(np.argsort(own.start, kind="stable"))
                restored += [rank] * len(placed)
            lost += [rank] * (rows.stop - rows.start - len(own))
            mended[rank] = own
        ranks_own = (mended[rank] if rank in mended else table.take(rows) for rank, rows in rank_rows(table))
        tables[name] = gathered(type(table), ranks_own)
    if not tables:
        return profile
    profile = remeasured(replace(profile, **tables), {*lost, *restored})
    for ranks, text in (
        (restored, tr("kernels with a timestamp of zero were put in the gaps that they left, at their usual duration")),
        (lost, tr("device records with a timestamp of zero were left out")),
    ):
        if ranks:
            profile = noted(profile, text, set(ranks), count=len(ranks))
    return profile


def _untimed_rows(table: Spans) -> dict[int, int]:
    """How many, by rank. Time 0 may be shifted by the file's base time, but its rows come first and share a start."""
    found = {}
    for rank, rows in rank_rows(table):
        start, end = table.start[rows], table.end[rows]
        if len(start) > 1 and 0 < start.item(1) - start.item(0) <= LONG_BEFORE_NS:  # as on nearly every rank
            continue
        count = int(start.searchsorted(start[0], side="right"))
        if count == len(start):
            continue
        lead, capture = start[count] - start[0], end[-1] - start[count]
        long_before = lead > LONG_BEFORE_NS and lead / LONG_BEFORE_CAPTURES > capture and len(start) - count > 1
        if long_before or (count > 1 and end[count - 1] == start[0]):
            found[rank] = count
    return found


def _placed(untimed: Kernels, timed: Kernels, ops: Ops) -> Kernels:
    """Those that fit, each in the first hole that it can have left. A hole in all the work is tried first."""
    untimed = untimed.take(np.argsort(untimed.launch, kind="stable"))
    usual = usual_durations(timed.name, timed.duration)
    start, end = np.zeros((2, len(untimed)), np.int64)
    for stream in np.unique(untimed.stream).tolist():
        others = timed.take(timed.stream == stream)
        rows = np.flatnonzero((untimed.stream == stream) & np.isin(untimed.name, list(usual)))
        if not len(others):
            continue
        earliest, latest = _windows(untimed.take(rows), others, ops)
        for beside in (ops, ops.take(slice(0))):
            busy = (np.r_[others.start, beside.start, start[end > 0]], np.r_[others.end, beside.end, end[end > 0]])
            closes, opens = merged(*busy)
            opens, closes = np.r_[min(earliest.min(initial=closes[0]), closes[0]), opens], np.r_[closes, 2**62]
            for row, low, high in zip(rows.tolist(), earliest.tolist(), latest.tolist(), strict=True):
                near = slice(closes.searchsorted(low), opens.searchsorted(high))
                begin, duration = np.maximum(opens[near], low), usual[int(untimed.name[row])]
                room = np.minimum(closes[near], high) - begin
                if not end[row] and len(fitting := np.flatnonzero(room >= max(1, FITTING_SHARE * duration))):
                    at = fitting[0]
                    start[row], end[row] = begin[at], begin[at] + min(duration, room[at])
                    opens[near.start + at] = end[row]
    return untimed.replace(start=start, end=end).take(end > 0)


def _windows(untimed: Kernels, timed: Kernels, ops: Ops) -> tuple[np.ndarray, np.ndarray]:
    """Between the kernels of the stream that were launched before and after it; without launches, within its step."""
    first, last = ops.start.min(initial=timed.start[0]), ops.end.max(initial=timed.end[-1])
    if len(untimed) and untimed.launch.min() > 0:
        launched = np.maximum.accumulate(timed.launch)
        before = np.r_[0, timed.end][launched.searchsorted(untimed.launch, side="left")]
        after = np.r_[timed.start, 2**62][launched.searchsorted(untimed.launch, side="right")]
        return np.maximum(before, untimed.launch), after
    step = np.maximum.accumulate(timed.step)
    before = np.r_[first, timed.end][step.searchsorted(untimed.step, side="left")]
    return before, np.r_[timed.start, last][step.searchsorted(untimed.step, side="right")]
