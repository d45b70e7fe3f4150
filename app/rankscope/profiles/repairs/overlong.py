"""Kernels that seem to outlast their successors. A stream runs one at a time, yet ROCm can record a much later end."""

from dataclasses import replace
from itertools import starmap

import numpy as np

from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile, Kernels
from rankscope.profiles.repairs.editing import noted, rank_rows, remeasured, usual_durations
from rankscope.profiles.spool import gathered

OVERLONG_FACTOR = 1.8  # times the usual duration of kernels with its name
FAR_OVERLONG_FACTOR = 3
SPARE_ROOM_FACTOR = 1.2


def shorten_overlong(profile: ClusterProfile) -> ClusterProfile:
    kernels = profile.kernels
    if not len(kernels) or (kernels.stream.strides == (0,) and kernels.stream[0] < 0):
        return profile
    mended = {}
    for rank, rows in rank_rows(kernels):
        end = kernels.end[rows]
        if np.count_nonzero(end[:-1] > end[1:]) and (ends := _true_ends(kernels.take(rows))):
            mended[rank] = ends
    if not mended:
        return profile

    def shortened(rank: int, rows: slice) -> Kernels:
        own, ends = kernels.take(rows), mended.get(rank, {})
        end = own.end.copy()
        end[list(ends)] = list(ends.values())
        return own.replace(end=end)

    profile = replace(profile, kernels=gathered(Kernels, starmap(shortened, rank_rows(kernels))))
    text = tr("kernels that were recorded as outlasting the next of their stream were shortened")
    return noted(remeasured(profile, mended), text, mended, count=sum(map(len, mended.values())))


def _true_ends(kernels: Kernels) -> dict[int, int]:
    """Row -> end, for one rank's overlong kernels."""
    order = np.argsort(kernels.stream, kind="stable")
    stream, start, end = kernels.stream[order], kernels.start[order], kernels.end[order]
    followed = np.r_[stream[:-1] == stream[1:], False] & (stream >= 0)
    # A dependent launch lets a kernel overlap the next of its stream, but not outlast it.
    outlasts = followed & np.r_[end[:-1] > end[1:], False]
    if not outlasts.any():
        return {}
    name, duration, room = kernels.name[order], end - start, np.r_[np.diff(start), 0]
    overlaps = followed & (duration > room)
    usual = usual_durations(name[~overlaps], duration[~overlaps])
    rows = np.flatnonzero(overlaps | (~followed & (stream >= 0)))
    # The kernels of a graph may run side by side under one stream, but they do so every time, and have no usual time.
    expected = np.array([usual.get(each, 0) for each in name[rows].tolist()], np.int64)
    room = np.where(followed[rows], room[rows], expected)
    far = duration[rows] > FAR_OVERLONG_FACTOR * expected
    had_its_time = (duration[rows] > OVERLONG_FACTOR * expected) & (2 * room >= expected) & followed[rows]
    overlong = (expected > 0) & (far | had_its_time)
    # Only a rank that has the flaw beyond doubt is mended where a kernel merely overlaps the next, or has none.
    if not (overlong & outlasts[rows]).any():
        return {}
    # More room than it usually needs means that the stream stood idle after it.
    true_end = start[rows] + np.where(room < SPARE_ROOM_FACTOR * expected, room, expected)
    return dict(zip(order[rows][overlong].tolist(), true_end[overlong].tolist(), strict=True))
