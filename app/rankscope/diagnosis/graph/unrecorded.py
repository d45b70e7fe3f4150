"""Idle gaps that are really waits for another rank, in a collective or barrier that the profile does not hold."""

from collections.abc import Mapping, Sequence

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered, reduce_by
from rankscope.diagnosis.graph.peer_table import PeerTable
from rankscope.diagnosis.graph.storage import PerRank

# How close to another rank's moment a gap must end, as a share of the wait. Among other stages, chance hits more often.
PEER_TOLERANCE, STRANGER_TOLERANCE = 0.05, 0.01


def unrecorded_waits(tables: Sequence[PeerTable], offsets: np.ndarray, least: float) -> Mapping[int, np.ndarray]:
    """By rank, the waiting in the gap before each activity. Only waits longer than `least` are looked for."""
    long = [_long_gaps(table, least) for table in tables]
    if not any(each.any() for each in long):
        return {}
    names = ("step", "label", "nth")
    key = numbered(combine(*(np.concatenate([getattr(table, name) for table in tables]) for name in names)))
    wanted = np.bincount(key, np.concatenate(long)) > 0
    keys = np.split(key, np.cumsum([len(each) for each in long])[:-1])
    zero = tables[0].lanes[0].origin
    gaps = [_Gaps(table, own, wanted[own], offsets, zero) for table, own in zip(tables, keys, strict=True)]
    key, arrival, resumed = (
        np.concatenate([getattr(each, name)[each.present] for each in gaps]) for name in ("key", "arrival", "resumed")
    )
    at_barriers = np.split(
        _barrier_waits(key, arrival, resumed, least), np.cumsum([each.present.sum() for each in gaps])
    )
    waits = {}
    for table, each, at_barrier in zip(tables, gaps, at_barriers, strict=False):
        waited = each.waits_for_peers()
        waited[each.present] = np.maximum(waited[each.present], at_barrier)
        # Any long gap on a rank that lost operations may have been one of them.
        waited[table.lacks_operations()[:, table.step[each.slots]]] = np.inf
        waited = np.minimum(waited, each.idle)
        waited *= waited > least
        for row in np.flatnonzero(waited.any(axis=1)).tolist():
            own = waited[row] > 0
            waits[table.lanes[row].rank] = each.activity[row, own], waited[row, own], table.lanes[row].size
    return PerRank(waits, lambda rank: np.bincount(*waits[rank]))


def _long_gaps(table: PeerTable, least: float) -> np.ndarray:
    """By slot: whether any rank idles for longer than `least` there."""
    long = np.zeros(len(table.step), bool)

    def mark(row: int) -> None:
        if table.lanes[row].longest_idle > least:
            long[table.slots(row)[table.lanes[row].idle > least]] = True

    if any(lane.longest_idle > least for lane in table.lanes):
        list(table.sweep(mark))
    return long


class _Gaps:
    """When each rank of a table got to some of its slots, and when it went on; by [rank, slot], on the common clock."""

    def __init__(self, table: PeerTable, key: np.ndarray, chosen: np.ndarray, offsets: np.ndarray, zero: int) -> None:
        self.slots = np.flatnonzero(chosen)
        self.resumed = np.full((len(table.lanes), len(self.slots)), np.nan)
        self.arrival, self.idle = self.resumed.copy(), np.zeros(self.resumed.shape)
        self.activity = np.zeros(self.resumed.shape, np.int32)
        column_of = np.cumsum(chosen) - 1

        def fill(row: int) -> None:
            lane, slots = table.lanes[row], table.slots(row)
            own = np.flatnonzero(chosen[slots])
            start, at = lane.start[own] + (lane.origin - int(offsets[lane.rank]) - zero), (row, column_of[slots[own]])
            self.resumed[at], self.arrival[at] = start, start - lane.gap[own]
            self.idle[at], self.activity[at] = lane.idle[own], own

        list(table.sweep(fill))
        self.present = np.isfinite(self.resumed)
        self.key = np.broadcast_to(key[self.slots], self.present.shape)

    def waits_for_peers(self) -> np.ndarray:
        """Gaps that end as the last peer gets to the same place, or goes on from it."""
        last = np.where(self.present, self.arrival, -np.inf).argmax(axis=0), np.arange(len(self.slots))
        wait = self.arrival[last] - self.arrival
        miss = np.minimum(np.abs(self.resumed - self.arrival[last]), np.abs(self.resumed - self.resumed[last]))
        return np.where(miss < PEER_TOLERANCE * wait, wait, 0)


def _barrier_waits(key: np.ndarray, arrival: np.ndarray, resumed: np.ndarray, least: float) -> np.ndarray:
    """Ranks of any stage that go on with the same thing at the same moment have waited for the last of them."""
    order = np.lexsort((resumed, key))
    meeting = np.empty(len(key), np.int64)
    meeting[order] = np.r_[0, (np.diff(key[order]) != 0) | (np.diff(resumed[order]) > 0.1 * least)].cumsum()
    latest = reduce_by(np.maximum, meeting, arrival, len(key), -np.inf)[meeting]
    released = reduce_by(np.maximum, meeting, np.where(arrival == latest, resumed, -np.inf), len(key), -np.inf)[meeting]
    wait = latest - arrival
    return np.where(np.abs(resumed - released) < STRANGER_TOLERANCE * wait, wait, 0)
