"""A rank's memory records, read from its files when they are asked for. The last few stay with the profile."""

from weakref import WeakKeyDictionary

from rankscope.profiles.memory.records import MemoryRecords
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.on_demand import ask_reader
from rankscope.progress import Progress

KEPT_RANKS = 4

_kept: WeakKeyDictionary[ClusterProfile, dict[int, MemoryRecords]] = WeakKeyDictionary()


def memory_records(profile: ClusterProfile, rank: int, progress: Progress | None = None) -> MemoryRecords | None:
    """None if the rank recorded no memory, or its files are gone. It touches the disk, so call it on a worker."""
    kept = _kept.get(profile, {})
    records = kept.get(rank) or ask_reader(
        profile, rank, lambda reader, source: reader.memory_records(source, progress or Progress())
    )
    if records:
        others = [pair for pair in kept.items() if pair[0] != rank]
        _kept[profile] = dict([*others, (rank, records)][-KEPT_RANKS:])
    return records
