"""A rank's kernel details, read from its files when they are first asked for and kept with the profile."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import ClusterProfile, Kernels
from rankscope.profiles.on_demand import ask_reader
from rankscope.profiles.operators.records import KernelDetails, KernelRecords
from rankscope.profiles.operators.signature import Signature
from rankscope.profiles.packed import PackedArray
from rankscope.profiles.readers.reader import Reader
from rankscope.profiles.readers.sources import Source
from rankscope.progress import Progress

MAX_KEPT_BYTES = 50 * 10**6  # the details of further ranks are kept packed, without their counters
MAX_PACKED_BYTES = 200 * 10**6  # those of further ranks are read each time


@dataclass
class _KeptDetails:
    whole: dict[tuple[int, bool], KernelDetails] = field(default_factory=dict)  # by rank, and whether with counters
    packed: dict[int, tuple[Sequence[Signature], PackedArray, PackedArray]] = field(default_factory=dict)
    whole_bytes: int = 0
    packed_bytes: int = 0

    def find(self, rank: int, counters: bool) -> KernelDetails | None:
        for key in ((rank, True), (rank, counters)):
            if key in self.whole:
                return self.whole[key]
        if rank in self.packed:
            signatures, signature, flops = self.packed[rank]
            if not (counters and _may_have_counters(signatures)):
                return KernelDetails(signatures, signature.unpacked(), flops.unpacked())
        return None

    def keep(self, rank: int, counters: bool, details: KernelDetails) -> None:
        size = sum(each.nbytes for each in (details.signature, details.flops, *details.counters.values()))
        if self.whole_bytes + size <= MAX_KEPT_BYTES:
            self.whole[rank, counters or not _may_have_counters(details.signatures)] = details
            self.whole_bytes += size
        elif rank not in self.packed and self.packed_bytes < MAX_PACKED_BYTES:
            signature, flops = PackedArray(details.signature), PackedArray(details.flops)
            self.packed[rank] = details.signatures, signature, flops
            self.packed_bytes += signature.size_bytes + flops.size_bytes


_kept: WeakKeyDictionary[ClusterProfile, _KeptDetails] = WeakKeyDictionary()


def kernel_details(
    profile: ClusterProfile, rank: int, progress: Progress | None = None, *, counters: bool = False
) -> KernelDetails:
    """A row for each row of `profile.kernels.of_rank(rank)`; all unknown if the format or the file has no details.

    The first call for a rank takes about as long as loading that rank did, so make it on a worker.
    """
    kept, progress = _kept.setdefault(profile, _KeptDetails()), progress or Progress()
    if (found := kept.find(rank, counters)) is not None:
        return found
    if not len(profile.kernels.of_rank(rank)):
        return KernelDetails.unknown(0)
    for each, records in _read(profile, rank, counters, progress).items():
        kernels = profile.kernels.of_rank(each)
        if records is None:
            details = KernelDetails.unknown(len(kernels))
        else:
            details = records.details.take(_rows_of(kernels, profile.names, records))
        kept.keep(each, counters, details)
        if each == rank:
            found = details
    assert found is not None
    return found


def _read(profile: ClusterProfile, rank: int, counters: bool, progress: Progress) -> dict[int, KernelRecords | None]:
    """By rank. A file that is parsed whole for any one of its ranks is read for all of them."""
    own = profile.rank_info[rank]

    def question(reader: Reader, source: Source) -> dict[int, KernelRecords | None]:
        if own.piece is None or not reader.reads_pieces_together:
            return {rank: reader.kernel_records(source, progress, counters)}
        ranks = {
            info.piece: each
            for each, info in profile.rank_info.items()
            if info.path == own.path and info.piece is not None
        }
        by_piece = reader.kernel_records_together(source, list(ranks), progress)
        return {ranks[piece]: records for piece, records in by_piece.items()}

    return {rank: None} | (ask_reader(profile, rank, question) or {})


def _may_have_counters(signatures: Sequence[Signature]) -> bool:
    return any(each.core for each in signatures)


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
