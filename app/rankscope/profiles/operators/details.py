"""A rank's kernel details, read from its files when they are first asked for and kept with the profile."""

from weakref import WeakKeyDictionary

import numpy as np

from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import ClusterProfile, Kernels
from rankscope.profiles.on_demand import ask_reader
from rankscope.profiles.operators.records import KernelDetails, KernelRecords
from rankscope.progress import Progress

MAX_KEPT_KERNELS = 20_000_000  # about 240 MB; the details of further ranks are read each time

_kept: WeakKeyDictionary[ClusterProfile, dict[tuple[int, bool], KernelDetails]] = WeakKeyDictionary()


def kernel_details(
    profile: ClusterProfile, rank: int, progress: Progress | None = None, *, counters: bool = False
) -> KernelDetails:
    """A row for each row of `profile.kernels.of_rank(rank)`; all unknown if the format or the file has no details.

    The first call for a rank takes about as long as loading that rank did, so make it on a worker.
    """
    kept = _kept.setdefault(profile, {})
    for key in ((rank, True), (rank, counters)):
        if key in kept:
            return kept[key]
    kernels, records = profile.kernels.of_rank(rank), None
    if len(kernels):
        records = ask_reader(
            profile, rank, lambda reader, source: reader.kernel_records(source, progress or Progress(), counters)
        )
    if records is None:
        details = KernelDetails.unknown(len(kernels))
    else:
        details = records.details.take(_rows_of(kernels, profile.names, records))
    if sum(map(len, list(kept.values()))) + len(details) <= MAX_KEPT_KERNELS:
        kept[rank, counters or not any(each.core for each in details.signatures)] = details  # only cores have counters
    return details


def _rows_of(kernels: Kernels, names: list[str], records: KernelRecords) -> np.ndarray:
    """Each kernel's record, or -1. Kernels of one name that start together pair off in order."""
    if not len(records.start):
        return np.full(len(kernels), UNKNOWN)
    used = np.unique(kernels.name).tolist()
    number = {names[at]: at for at in used}
    name = np.r_[np.array([number.get(each, UNKNOWN) for each in records.names], np.int64)[records.name], kernels.name]
    start = np.r_[records.start, kernels.start]
    order = np.lexsort((name, start))  # stable, so in each run of equals the records come first
    opens = np.r_[True, (np.diff(start[order]) != 0) | (np.diff(name[order]) != 0)]
    run, first = np.cumsum(opens) - 1, np.flatnonzero(opens)
    is_kernel = order >= len(records.start)
    recorded = np.bincount(run, ~is_kernel).astype(np.int64)
    at, run = np.flatnonzero(is_kernel), run[is_kernel]
    turn = np.minimum(at - first[run] - recorded[run], recorded[run] - 1)
    rows = np.empty(len(kernels), np.int64)
    rows[order[at] - len(records.start)] = np.where(recorded[run] > 0, order[first[run] + turn], UNKNOWN)
    return rows
