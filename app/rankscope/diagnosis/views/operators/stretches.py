"""What ran in a stretch of time, summed by operator. A call that sticks out counts with its part inside."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeVar

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.arrays import combine
from rankscope.diagnosis.findings import RankInterval
from rankscope.diagnosis.views.operators.calls import GroupBy, KernelVariant, OperatorKey
from rankscope.diagnosis.views.operators.on_path import time_on_path
from rankscope.i18n import tr
from rankscope.profiles.host.activity import HostActivity
from rankscope.profiles.host.records import HostLayer
from rankscope.profiles.intervals import covered
from rankscope.profiles.model import ClusterProfile, HostKind, Spans
from rankscope.profiles.operators.details import kernel_details
from rankscope.profiles.operators.records import KernelDetails
from rankscope.progress import Progress
from rankscope.strategy.detection.naming import op_kind_text

Table = TypeVar("Table", bound=Spans)


class DeviceWork(Enum):
    COMPUTE = auto()
    COPY = auto()
    COMMUNICATION = auto()


class StretchKey(NamedTuple):
    sort: DeviceWork | HostLayer
    operator: OperatorKey


@dataclass
class StretchSum:
    """Nanoseconds, over all the ranks."""

    calls: int = 0
    time: float = 0
    own: float = 0  # of a host call, less the calls of its layer inside it; of a kernel, its part on the critical path


@dataclass(frozen=True, eq=False)
class StretchSums:
    sums: dict[StretchKey, StretchSum]  # largest first
    length: int  # of all the stretches together
    idle: int | None = None  # no kernel, copy or communication ran; None if some rank has no kernels


def sum_device_work(
    analysis: Analysis, stretches: Sequence[RankInterval], by: GroupBy, progress: Progress | None = None
) -> StretchSums:
    """Any grouping but by name reads the ranks' files."""
    progress, profile, idle = progress or Progress(), analysis.profile, 0
    path = analysis.verdict.critical_path if analysis.verdict else None
    sums: defaultdict[StretchKey, StretchSum] = defaultdict(StretchSum)
    for done, stretch in enumerate(stretches):
        progress.report(tr("Summing the range"), done, len(stretches))
        rank = stretch.rank
        kernels, rows = _inside(profile.kernels, stretch)
        copies, ops = _inside(profile.copies, stretch)[0], _inside(profile.ops, stretch)[0]
        if len(kernels):
            unknown = KernelDetails.unknown(len(profile.kernels.of_rank(rank)))
            details = unknown if by == GroupBy.NAME else kernel_details(profile, rank, progress)
            critical = None if path is None else time_on_path(kernels, path)
            for at, found in _summed(combine(kernels.name, details.signature[rows]), kernels.duration, critical):
                variant = KernelVariant(profile.names[kernels.name[at]], details[rows[at]])
                _add(sums[StretchKey(DeviceWork.COMPUTE, variant.key(by))], found)
        for at, found in _summed(copies.name, copies.duration):
            _add(sums[StretchKey(DeviceWork.COPY, OperatorKey(profile.names[copies.name[at]]))], found)
        for at, found in _summed(ops.kind, ops.duration):
            _add(sums[StretchKey(DeviceWork.COMMUNICATION, OperatorKey(op_kind_text(ops.kind[at])))], found)
        start, end = np.r_[kernels.start, copies.start, ops.start], np.r_[kernels.end, copies.end, ops.end]
        idle += stretch.end - stretch.start - covered(start, end)
    complete = all(len(profile.kernels.of_rank(each.rank)) for each in stretches)
    ordered = dict(sorted(sums.items(), key=lambda item: -item[1].time))
    return StretchSums(ordered, sum(each.end - each.start for each in stretches), idle if complete else None)


def sum_host_calls(
    profile: ClusterProfile, activities: Mapping[int, HostActivity], stretches: Sequence[RankInterval]
) -> StretchSums:
    """Ordered by own time, which puts first the calls in which the host really was."""
    sums: defaultdict[StretchKey, StretchSum] = defaultdict(StretchSum)
    for stretch in stretches:
        activity = activities[stretch.rank]
        calls = activity.calls
        rows = np.flatnonzero((calls.start < stretch.end) & (calls.end > stretch.start))
        time = np.minimum(calls.end[rows], stretch.end) - np.maximum(calls.start[rows], stretch.start)
        parent = np.minimum(np.searchsorted(rows, calls.parent[rows]), len(rows) - 1)
        nested = rows[parent] == calls.parent[rows]
        own = np.maximum(time - np.bincount(parent[nested], time[nested], len(rows)), 0)
        layer = np.array([each.layer for each in activity.layers], np.int64)[activity.layer_at(rows)]
        for at, found in _summed(combine(calls.name[rows], layer), time, own):
            _add(sums[StretchKey(HostLayer(layer[at]), OperatorKey(activity.name_of(rows[at])))], found)
        # Ascend records a collection apart from the calls that it interrupts.
        pauses = _inside(profile.pauses, stretch)[0]
        pauses = pauses.take(pauses.kind == HostKind.GC)
        for at, found in _summed(pauses.name, pauses.duration, pauses.duration):
            if (name := profile.names[pauses.name[at]]) not in activity.names:
                _add(sums[StretchKey(HostLayer.PYTHON, OperatorKey(name))], found)
    ordered = dict(sorted(sums.items(), key=lambda item: -item[1].own))
    return StretchSums(ordered, sum(each.end - each.start for each in stretches))


def _inside(table: Table, stretch: RankInterval) -> tuple[Table, np.ndarray]:
    """The rank's spans, cut to the stretch, and their positions among all of the rank's."""
    own = table.of_rank(stretch.rank)
    rows = np.flatnonzero((own.start < stretch.end) & (own.end > stretch.start))
    own = own.take(rows)
    return own.replace(start=np.maximum(own.start, stretch.start), end=np.minimum(own.end, stretch.end)), rows


def _summed(key: np.ndarray, time: np.ndarray, own: np.ndarray | None = None) -> Iterable[tuple[int, StretchSum]]:
    """For each distinct key, a row that has it and the sum of all that do."""
    _, first, position, calls = np.unique(key, return_index=True, return_inverse=True, return_counts=True)
    times, owns = np.bincount(position, time), np.zeros(len(first)) if own is None else np.bincount(position, own)
    return zip(first.tolist(), map(StretchSum, calls.tolist(), times.tolist(), owns.tolist()), strict=True)


def _add(total: StretchSum, more: StretchSum) -> None:
    total.calls, total.time, total.own = total.calls + more.calls, total.time + more.time, total.own + more.own
