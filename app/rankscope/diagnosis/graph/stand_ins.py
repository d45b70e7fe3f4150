"""Stand-ins for ranks that were not collected, so that a delay still passes through them in the replay.

A stand-in copies a loaded rank, its model. Parallel layouts repeat themselves, so where the model meets rank r, a
stand-in d ranks further on meets rank r + d.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from rankscope.diagnosis.graph.step_graph import StepGraph
from rankscope.diagnosis.matching.events import Matching
from rankscope.profiles.model import ClusterProfile, is_point_to_point

MAX_STAND_INS = 64
MODELS_TRIED = 34
SAMPLED_OPS = 500
MIN_FIT = 0.1  # the share of a stand-in's operations that must find an event with a member short


@dataclass(frozen=True, eq=False)
class Shortfall:
    """Arrays with one entry per row of `profile.ops`."""

    short: np.ndarray  # its event is known to lack a member
    alone: np.ndarray  # its transfer without the wait for that member, if nothing stands in
    at_most: np.ndarray  # how long collectives of its sort take elsewhere


def with_stand_ins(
    profile: ClusterProfile,
    matching: Matching,
    graph: StepGraph,
    shortfall: Shortfall,
    classes: list[list[int]],
    suspected: Collection[int],
) -> StepGraph:
    """The graph with a stand-in wherever one fits, and without the waits that missing ranks leave in transfers."""
    lanes, vacancies = (
        {lane.rank: lane for lane in graph.lanes},
        _Vacancies(profile, matching, shortfall.short, classes),
    )
    loaded = np.array(sorted(lanes))
    # Without metadata, nothing tells of a missing last rank but the holes that it leaves.
    missing = profile.missing_ranks or (profile.ranks[-1] + 1,) * bool(is_point_to_point(profile.ops.kind).any())
    transfer, waits, count = shortfall.alone.copy(), matching.waits.copy(), len(profile.ops)
    added, models, events, copied, like = [], {}, [matching.event], [np.arange(count)], [np.arange(count)]
    for rank in missing if len(missing) <= min(MAX_STAND_INS, len(loaded) / 2) else ():
        near = loaded[np.argsort(np.abs(loaded - rank), kind="stable")[:MODELS_TRIED]].tolist()
        fits = {model: vacancies.fit(lanes[model].rows, rank - model) for model in near}
        good = [model for model in near if fits[model] >= max(MIN_FIT, 0.95 * max(fits.values()))]
        if not good:
            continue
        lane = lanes[min(good, key=lambda model: model in suspected)]
        rows = np.arange(lane.rows.start, lane.rows.stop)
        partner, place = vacancies.places(rows, rank - lane.rank)
        sends = is_point_to_point(profile.ops.kind[rows])
        met, mirrored = place[sends & (place >= 0)], partner[sends & (place >= 0)]
        transfer[met] = np.minimum(matching.transfer[met], matching.transfer[mirrored])
        waits[met] = waits[mirrored]
        joined = np.isin(matching.event, matching.event[place[~sends]])
        transfer[joined] = np.fmin(transfer, shortfall.at_most)[joined]
        fresh = max(int(each.max()) for each in events) + 1 + np.arange(len(rows))
        events.append(np.where(place >= 0, matching.event[place], fresh))
        copied.append(rows)
        like.append(np.where(place >= 0, place, rows))
        added.append(replace(lane, rank=rank, rows=slice(count, count + len(rows))))
        models[rank], count = lane.rank, count + len(rows)
    alike = np.concatenate(like)
    return replace(
        graph,
        lanes=[*graph.lanes, *added],
        event=np.concatenate(events),
        waits=waits[np.concatenate(copied)],
        transfer=transfer[alike],
        fixed_like=alike,
        models=models,
    )


class _Vacancies:
    """The events that lack a member, and which of them a stand-in would join."""

    def __init__(
        self, profile: ClusterProfile, matching: Matching, short: np.ndarray, classes: list[list[int]]
    ) -> None:
        self._ops, self._matching, self._short = profile.ops, matching, short | (matching.members == 1)
        self._top = profile.ranks[-1] + 1  # stands for every rank that is not loaded
        self._first = np.searchsorted(self._ops.rank, np.arange(self._top + 2))
        self._class = np.full(self._top + 1, -1)
        for number, ranks in enumerate(classes):
            self._class[ranks] = number
        rows = np.arange(len(self._ops))
        lowest, highest = np.zeros((2, matching.event_count), np.int64)
        lowest[matching.event[::-1]], highest[matching.event] = rows[::-1], rows
        self._partner = np.where(lowest[matching.event] == rows, highest[matching.event], lowest[matching.event])

    def fit(self, model_rows: slice, distance: int) -> float:
        stride = (model_rows.stop - model_rows.start) // SAMPLED_OPS | 1
        place = self.places(np.arange(model_rows.start, model_rows.stop, stride), distance)[1]
        return float(((place >= 0) & self._short[place]).mean())

    def places(self, rows: np.ndarray, distance: int) -> tuple[np.ndarray, np.ndarray]:
        """For each row of the model: its partner's row, and a row of the event that the stand-in joins, or -1."""
        partner = self._partner[rows]
        rank = self._ops.rank[partner]
        shifted = np.where((rank + distance >= 0) & (rank + distance < self._top), rank + distance, self._top)
        counts = np.diff(self._first)
        alike = (self._class[shifted] == self._class[rank]) & (counts[shifted] == counts[rank])
        place = np.where(alike, partner - self._first[rank] + self._first[shifted], rows)
        members = self._matching.members
        free = alike & (partner != rows) & (self._short[place] | (members[place] < members[rows]))
        return partner, np.where(free, place, np.where(is_point_to_point(self._ops.kind[rows]), -1, rows))
