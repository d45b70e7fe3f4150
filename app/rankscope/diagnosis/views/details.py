"""A closer look at one rank: its operators against its peers', and what the host did while the device idled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.detectors.host_activity import call_behind
from rankscope.profiles.host_calls import host_calls
from rankscope.profiles.intervals import merged
from rankscope.profiles.model import ClusterProfile

MAX_PEERS = 32


@dataclass(frozen=True)
class OperatorRow:
    """Per step; the peers' figures are their median."""

    name: str
    time_ns: float
    peer_time_ns: float
    count: float
    peer_count: float


@dataclass(frozen=True)
class IdleGap:
    step: int
    start: int  # on the rank's own clock
    length_ns: int
    host_call: str  # empty if none was recorded
    followed_by: str


def compare_operators(profile: ClusterProfile, rank: int, peers: Sequence[int]) -> list[OperatorRow]:
    """The operators on which the rank loses most come first. Empty without kernels on both sides."""
    own, *others = (profile.kernels.of_rank(each) for each in (rank, *peers[:MAX_PEERS]))
    tables = [own, *filter(len, others)]
    if not len(own) or len(tables) == 1:
        return []
    names = np.unique(np.concatenate([np.unique(table.name) for table in tables]))
    sums = np.array(
        [
            [np.bincount(np.searchsorted(names, table.name), weights, len(names)) for weights in (table.duration, None)]
            for table in tables
        ]
    ) / max(1, len(profile.steps))
    (time, count), (peer_time, peer_count) = sums[0], np.median(sums[1:], axis=0)
    return [
        OperatorRow(profile.names[names[at]], *map(float, (time[at], peer_time[at], count[at], peer_count[at])))
        for at in np.argsort(peer_time - time, kind="stable")
    ]


def longest_gaps(profile: ClusterProfile, rank: int, count: int = 10) -> list[IdleGap]:
    """Stretches with no kernel and no communication. This reads the rank's file again for its host calls."""
    kernels, ops = profile.kernels.of_rank(rank), profile.ops.of_rank(rank)
    if not len(kernels):
        return []
    start, end, name, step = (
        np.r_[getattr(kernels, key), getattr(ops, key)] for key in ("start", "end", "name", "step")
    )
    busy_start, busy_end = merged(start, end)
    longest = np.argsort(busy_end[:-1] - busy_start[1:], kind="stable")[:count]
    windows = list(zip(busy_end[longest].tolist(), busy_start[longest + 1].tolist(), strict=True))
    pauses = profile.pauses.of_rank(rank)
    calls = host_calls(profile, rank, windows)
    calls += zip(pauses.start.tolist(), pauses.end.tolist(), (profile.names[at] for at in pauses.name), strict=True)
    gaps = []
    for begin, finish in windows:
        after = int(np.argmax(start == finish))
        gaps.append(
            IdleGap(
                int(step[after]), begin, finish - begin, call_behind(calls, begin, finish), profile.names[name[after]]
            )
        )
    return gaps
