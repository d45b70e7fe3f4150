"""Bus bandwidth against message size, as nccl-tests defines both, beside the link's peak."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered, quantile_by
from rankscope.diagnosis.matching.events import Matching
from rankscope.diagnosis.views.operators.peaks import listed_device, with_stated
from rankscope.profiles.devices import Device, bus_factor
from rankscope.profiles.model import ClusterProfile, OpKind, Ops, is_point_to_point
from rankscope.profiles.readers import reader_named
from rankscope.profiles.stated_peaks import stated_peaks

SIZES_PER_DOUBLING = 4
_LINKS = ("HCCS", "PCIE", "RDMA", "SIO", "UB")  # SDMA restates the links within a host


@dataclass(frozen=True, eq=False)
class BusBandwidths:
    """An entry for each kind of operation, kind of group and size, the longest first. Rates are bytes a second."""

    device: Device
    kind: np.ndarray  # an OpKind
    group_kind: list[str]  # tp, dp, … or empty
    members: np.ndarray
    size_bytes: np.ndarray  # of the whole array, for an all-gather or reduce-scatter
    calls: np.ndarray  # summed over the ranks, as `time` is
    time: np.ndarray
    bandwidth: np.ndarray  # the median call's
    peak: np.ndarray  # NaN if unknown, as it is between hosts
    slowest: np.ndarray  # the row of `profile.ops` with the lowest bandwidth
    includes_waiting: bool  # for members that were not opened, so that some bandwidths are too low
    guesses_members: bool  # a group's members were not recorded, and are taken to be the ranks that were seen in it

    def __len__(self) -> int:
        return len(self.kind)


def bus_bandwidths(
    profile: ClusterProfile, matching: Matching, rows: np.ndarray, group_kinds: Sequence[str]
) -> BusBandwidths:
    """For these rows of `profile.ops`. The wait for the last member is left out of the time."""
    ops, stated = profile.ops.take(rows), stated_peaks(profile)
    paired = is_point_to_point(ops.kind)
    members = np.where(paired, 2, np.array([len(group.members) for group in profile.groups], np.int64)[ops.group])
    kinds, of_kind = np.unique(members * len(OpKind) + ops.kind, return_inverse=True)
    factor = np.array([bus_factor(OpKind(at % len(OpKind)), max(at // len(OpKind), 2)) for at in kinds.tolist()])[
        of_kind
    ]
    shares = [
        rank
        for rank, info in profile.rank_info.items()
        if getattr(reader_named(info.reader), "sizes_scatter_by_share", False)
    ]
    is_share = (ops.kind == OpKind.ALL_GATHER) | ((ops.kind == OpKind.REDUCE_SCATTER) & np.isin(ops.rank, shares))
    size = np.where(
        ops.size_bytes > 0, ops.size_bytes * np.where(is_share, members, 1.0), _moved(profile)[rows] / factor
    )
    unlisted = np.array([not group.recorded for group in profile.groups], bool)[ops.group] & ~paired
    partial = matching.members[rows] < members
    by_profiler = partial & (ops.transit > 0)
    time = np.where(by_profiler, ops.transit, matching.transfer[rows])
    # A send that returned before its receive began was only copied to a buffer.
    kept = np.flatnonzero((size > 0) & (time > 0) & (members > 1) & matching.waits[rows] & (ops.kind != OpKind.OTHER))
    ops, size, time, members = ops.take(kept), size[kept], time[kept], members[kept]
    bandwidth = 1e9 * size * factor[kept] / time
    device = with_stated(listed_device(profile), stated)
    sizes, of_size = np.unique(members, return_inverse=True)
    peak = np.array([device.peak_bus_bandwidth(each) or np.nan for each in sizes.tolist()], np.float64)[of_size]
    if not stated.link_bandwidth:  # one that the user stated holds between hosts too
        peak[~_within_a_host(profile, ops)] = np.nan
    roles, role = np.unique([*group_kinds, ""], return_inverse=True)
    size_class = np.round(SIZES_PER_DOUBLING * np.log2(size)).astype(np.int64)
    entry = numbered(combine(ops.kind, role[ops.group], members, size_class, np.isfinite(peak)))
    count = int(entry.max(initial=-1)) + 1
    total = np.bincount(entry, time, count)
    by_speed = np.lexsort((bandwidth, entry))
    order = np.argsort(-total, kind="stable")
    slowest = by_speed[np.searchsorted(entry[by_speed], order)]
    return BusBandwidths(
        *(device, ops.kind[slowest], roles[role[ops.group[slowest]]].tolist(), members[slowest]),
        *(quantile_by(entry, size, count)[order], np.bincount(entry, minlength=count)[order], total[order]),
        *(quantile_by(entry, bandwidth, count)[order], peak[slowest], rows[kept[slowest]]),
        includes_waiting=bool((partial & ~by_profiler)[kept].any()),
        guesses_members=bool(unlisted[kept].any()),
    )


def _moved(profile: ClusterProfile) -> np.ndarray:
    """For each operation, the bytes on its rank's links by the profiler's summary: its size times the bus factor."""
    ops, transfers = profile.ops, profile.transfers
    links = [at for at in np.unique(transfers.transport).tolist() if profile.names[at] in _LINKS]
    transfers = transfers.take(np.isin(transfers.transport, links))
    if not len(transfers):
        return np.zeros(len(ops))
    key = numbered(
        combine(*(np.r_[getattr(ops, name), getattr(transfers, name)] for name in ("rank", "group", "name")))
    )
    moved = np.bincount(key[len(ops) :], transfers.size_bytes.clip(0), int(key.max()) + 1)
    return (moved / np.bincount(key[: len(ops)], minlength=len(moved)).clip(1))[key[: len(ops)]]


def _within_a_host(profile: ClusterProfile, ops: Ops) -> np.ndarray:
    """For each operation, whether all of its members are known to be cards of one host."""
    hosts = {rank: info.host or info.host_name for rank, info in profile.rank_info.items()}

    def share_a_host(ranks: Sequence[int]) -> bool:
        found = {hosts.get(rank, "") for rank in ranks}
        return len(found) == 1 and "" not in found

    local = np.array([group.recorded and share_a_host(group.members) for group in profile.groups], bool)
    # Members that were not opened have no host, but the link matrix shows how they are reached.
    links = profile.links
    for transport, is_local in (("HCCS", True), ("RDMA", False)):
        names = [at for at in np.unique(links.transport).tolist() if profile.names[at] == transport]
        local[links.group[np.isin(links.transport, names) & (links.group >= 0)]] = is_local
    local = local[ops.group]
    sends = np.flatnonzero(is_point_to_point(ops.kind) & (ops.peer >= 0))
    pairs, of_pair = np.unique(ops.rank[sends].astype(np.int64) << 32 | ops.peer[sends], return_inverse=True)
    local[sends] |= np.array([share_a_host((at >> 32, at & 0xFFFFFFFF)) for at in pairs.tolist()], bool)[of_pair]
    return local
