"""What a job that hung left behind, whatever format it came from: each rank's last communication, and its logs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from rankscope.logs import LogEvent, LogReport

DEFAULT_GROUP = "0"
NOT_KNOWN = -1


class OpState(IntEnum):
    QUEUED = 0  # or running: only some recorders can tell
    STARTED = 1
    FAILED = 2
    ENDED = 3  # gloo does not say whether well or with an error
    DONE = 4


class Collective(IntEnum):
    """An operation by what must agree between ranks. Its name in lower case is the one shown."""

    UNKNOWN = 0
    ALL_REDUCE = 1
    ALL_GATHER = 2
    REDUCE_SCATTER = 3
    BARRIER = 4
    ALL_TO_ALL = 5
    BROADCAST = 6
    REDUCE = 7
    GATHER = 8
    SCATTER = 9
    COALESCED = 10
    SEND = 11
    RECV = 12
    SEND_RECV = 13


def _among(*members: IntEnum) -> Callable[[Any], Any]:
    """A test of one value, or of each in an array."""
    table = np.isin(np.arange(max(type(members[0])) + 1), members)
    return table.__getitem__


_TRANSFERS = (Collective.SEND, Collective.RECV, Collective.SEND_RECV)
is_transfer = _among(*_TRANSFERS)  # between two ranks
is_collective = _among(*(each for each in Collective if each not in _TRANSFERS))
is_pending = _among(OpState.QUEUED, OpState.STARTED)
is_unfinished = _among(OpState.QUEUED, OpState.STARTED, OpState.FAILED)
has_ended = _among(OpState.ENDED, OpState.DONE)

# A name that holds another comes before it.
_WORDS = (
    *("SEND_RECV", "BARRIER", "ALL_REDUCE", "ALL_GATHER", "REDUCE_SCATTER", "ALL_TO_ALL", "BROADCAST"),
    *("REDUCE", "GATHER", "SCATTER", "SEND", "RECV", "COALESCED"),
)


@lru_cache(maxsize=4096)
def collective_named(name: str) -> Collective:
    """From any spelling, such as `nccl:_all_gather_base`, `ALLGATHER` or `all_gather_into_tensor`."""
    letters = name.upper().replace("_", "").replace("ISENDIRECV", "SENDRECV")
    return next((Collective[word] for word in _WORDS if word.replace("_", "") in letters), Collective.UNKNOWN)


def logged_kind(event: LogEvent) -> Collective:
    """gloo names no operation, but its traceback does."""
    file, _, function = event.stack[0].rpartition(" in ") if event.stack else ("", "", "")
    return collective_named(event.operation or (function if "distributed" in file else ""))


OPERATION = np.dtype(
    [
        ("group", np.int32),  # position in `RankRecord.groups`
        ("seq", np.int64),  # counted per group from 1, sends and receives apart; 0 if unknown
        ("kind", np.int8),  # a Collective
        ("state", np.int8),  # an OpState
        ("peer", np.int32),  # of a send or receive, as a position in the group
        ("elements", np.int64),  # the count that must be equal on all members, or NOT_KNOWN
        ("dtype", np.int32),  # position in `RankRecord.dtypes`
        ("created", np.int64),  # on the host's clock; 0 if unknown
    ]
)


class OpDetail(NamedTuple):
    sizes: str
    stack: tuple[str, ...]  # innermost first
    timeout_ns: int = 0


class GroupCounters(NamedTuple):
    """They count sends and receives too."""

    enqueued: int
    completed: int


@dataclass(eq=False)
class RankRecord:
    groups: list[str]  # names, which are the same on every member
    operations: np.ndarray  # of OPERATION, oldest first
    dtypes: list[str] = field(default_factory=lambda: [""])
    details: dict[int, OpDetail] = field(default_factory=dict)  # by row, for the last and the first unfinished ones
    counters: dict[str, GroupCounters] = field(default_factory=dict)  # by the rank's own number for a group
    counter_ids: dict[str, str] = field(default_factory=dict)  # group name -> that number
    with_transfers: set[str] = field(default_factory=set)  # the groups in which it has sent or received
    runs_in_order: bool = False  # the host runs ahead of a device, which is at the oldest unfinished operation
    hides_transfers: bool = False  # it has sent or received, and its recorder leaves that out
    is_periodic: bool = False  # rewritten every few seconds, so it may trail the others
    is_whole: bool = False  # nothing since the start of the job is left out
    written_ns: int = 0  # the file's time


@dataclass(frozen=True)
class HangGroup:
    role: str = ""
    members: tuple[int, ...] = ()  # in group order; empty if they were not recorded


@dataclass(frozen=True, eq=False)
class HangRecords:
    ranks: dict[int, RankRecord]
    groups: dict[str, HangGroup]
    world_size: int  # at least
    world_size_recorded: bool = False
    unread: frozenset[int] = frozenset()  # ranks whose dump exists, but is damaged or was not asked for
    logs: LogReport = field(default_factory=LogReport)
    from_logs: bool = False  # there is no dump, and `ranks` holds those that logged a wait
