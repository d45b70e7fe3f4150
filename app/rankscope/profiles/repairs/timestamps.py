"""Device records whose times cannot be true: those with no timestamp, and those that outlast their successors."""

from dataclasses import replace
from typing import Any

import numpy as np

from rankscope.i18n import tr
from rankscope.profiles.intervals import runs
from rankscope.profiles.model import ClusterProfile, Kernels, Spans
from rankscope.profiles.repairs.editing import noted, remeasured

LONG_BEFORE_NS = 60 * 10**9  # together with LONG_BEFORE_CAPTURES, more than any pause inside a capture
LONG_BEFORE_CAPTURES = 100
OUTLASTED_KERNELS = 2  # a dependent launch lets a kernel overlap the next of its stream, but not outlast two
OVERLONG_FACTOR = 3  # times the usual duration of kernels with its name


def drop_untimed(profile: ClusterProfile) -> ClusterProfile:
    """CUPTI writes 0 for the times of a record that it could not complete."""
    tables: dict[str, Any] = {}
    ranks: list[int] = []
    for name in ("kernels", "ops", "copies"):
        table = getattr(profile, name)
        if len(rows := _untimed_rows(table)):
            ranks += table.rank[rows].tolist()
            tables[name] = table.take(np.delete(np.arange(len(table)), rows))
    if not ranks:
        return profile
    text = tr("{count:,} device records have no timestamp and were left out")
    note = text.format(count=len(ranks))
    return noted(remeasured(replace(profile, **tables), set(ranks)), note, set(ranks))


def _untimed_rows(table: Spans) -> np.ndarray:
    """Time 0 may be shifted by the file's base time, but its rows still come first and share their start."""
    first = np.searchsorted(table.rank, np.arange(table.rank[-1] + 2 if len(table) else 0, dtype=np.int32))
    first, stop = first[:-1][np.diff(first) > 1], first[1:][np.diff(first) > 1]
    found = [np.zeros(0, np.intp)]
    for begin, end in zip(first.tolist(), stop.tolist(), strict=True):
        zero = table.start[begin]
        timed = begin + int(table.start[begin:end].searchsorted(zero, side="right"))
        if timed == end:
            continue
        lead, capture = table.start[timed] - zero, table.end[end - 1] - table.start[timed]
        long_before = lead > LONG_BEFORE_NS and lead / LONG_BEFORE_CAPTURES > capture and end - timed > 1
        empty = table.end[timed - 1] == zero and timed - begin > 1
        if long_before or empty:
            found.append(np.arange(begin, timed))
    return np.concatenate(found)


def shorten_overlong(profile: ClusterProfile) -> ClusterProfile:
    """A stream runs one kernel at a time, yet ROCm can record an end far beyond the kernels that follow."""
    kernels = profile.kernels
    if len(kernels) <= OUTLASTED_KERNELS or (kernels.stream.strides == (0,) and kernels.stream[0] < 0):
        return profile
    outlasts = kernels.end[:-OUTLASTED_KERNELS] > kernels.end[OUTLASTED_KERNELS:]
    outlasts &= kernels.rank[:-OUTLASTED_KERNELS] == kernels.rank[OUTLASTED_KERNELS:]
    mended = {}
    for rank in np.unique(kernels.rank[:-OUTLASTED_KERNELS][outlasts]).tolist():
        rows = kernels.rows_of(rank)
        mended |= {rows.start + row: end for row, end in _true_ends(kernels.take(rows)).items()}
    if not mended:
        return profile
    end = kernels.end.copy()
    end[list(mended)] = list(mended.values())
    ranks = set(kernels.rank[list(mended)].tolist())
    text = tr("{count:,} kernels were recorded as outlasting the next of their stream, and were shortened")
    note = text.format(count=len(mended))
    return noted(remeasured(replace(profile, kernels=kernels.replace(end=end)), ranks), note, ranks)


def _true_ends(kernels: Kernels) -> dict[int, int]:
    """Row -> end, for one rank's overlong kernels."""
    order = np.argsort(kernels.stream, kind="stable")
    stream, start, end = kernels.stream[order], kernels.start[order], kernels.end[order]
    ahead = OUTLASTED_KERNELS
    suspects = np.flatnonzero(
        (end[:-ahead] > end[ahead:]) & (stream[:-ahead] == stream[ahead:]) & (stream[ahead:] >= 0)
    )
    if not len(suspects):
        return {}
    name, duration = kernels.name[order], end - start
    sound = np.delete(np.arange(len(order)), suspects)
    sound = sound[np.lexsort((duration[sound], name[sound]))]
    first, size = runs(name[sound])
    usual = dict(zip(name[sound[first]].tolist(), duration[sound[first + size // 2]].tolist(), strict=True))
    ends = {}
    for at in suspects.tolist():
        room = int(start[at + 1] - start[at])
        expected = usual.get(int(name[at]), room)
        if duration[at] > OVERLONG_FACTOR * expected:
            # Much more room than it usually needs means that the stream stood idle after it.
            ends[int(order[at])] = int(start[at]) + (room if room < 2 * expected else expected)
    return ends
