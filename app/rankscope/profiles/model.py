"""What a profile holds, whatever format it came from. Times are int64 nanoseconds on each rank's own clock."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN, Columns, column, optional_column
from rankscope.profiles.intervals import run_starts

if TYPE_CHECKING:
    from rankscope.profiles.hang_records import HangRecords

NO_STEP = UNKNOWN
"""Work outside every marked step. A capture that marks no steps at all is one step, numbered 0."""


class OpKind(IntEnum):
    OTHER = 0
    ALL_REDUCE = 1
    ALL_GATHER = 2
    REDUCE_SCATTER = 3
    ALL_TO_ALL = 4
    BROADCAST = 5
    REDUCE = 6
    SCATTER = 7
    SEND = 8
    RECEIVE = 9
    BATCH_SEND_RECEIVE = 10


def is_any_of(kind: np.ndarray, wanted: Sequence[OpKind]) -> np.ndarray:
    """As `np.isin`, and many times quicker on so few values."""
    found = kind == wanted[0].value
    for each in wanted[1:]:
        found |= kind == each.value
    return found


def is_point_to_point(kind: np.ndarray) -> np.ndarray:
    return is_any_of(kind, (OpKind.SEND, OpKind.RECEIVE, OpKind.BATCH_SEND_RECEIVE))


class HostKind(IntEnum):
    CALL = 0
    GC = 1
    DATALOADER = 2


@dataclass(frozen=True, eq=False)
class RankColumns(Columns):
    """A table sorted by rank."""

    rank: np.ndarray = column(np.int32)

    def rows_of(self, rank: int) -> slice:
        lowest, bounds = self._rank_bounds
        if 0 <= rank - lowest < len(bounds) - 1:
            return slice(bounds[rank - lowest], bounds[rank - lowest + 1])
        return slice(*self.rank.searchsorted(np.array([rank, rank + 1], np.int32)).tolist())

    @cached_property
    def _rank_bounds(self) -> tuple[int, list[int]]:
        """The lowest rank, and the first row of each from it on; none where ranks are too sparse to be listed."""
        lowest, highest = (int(self.rank[0]), int(self.rank[-1])) if len(self.rank) else (0, 0)
        if highest - lowest >= len(self.rank):
            return 0, []
        return lowest, self.rank.searchsorted(np.arange(lowest, highest + 2, dtype=np.int32)).tolist()

    def of_rank(self, rank: int) -> Self:
        return self.take(self.rows_of(rank)) if len(self.rank) else self


@dataclass(frozen=True, eq=False)
class Spans(RankColumns):
    """Stretches of time, sorted by rank and then by start."""

    step: np.ndarray = column(np.int32)
    start: np.ndarray = column(np.int64)
    end: np.ndarray = column(np.int64)

    @property
    def duration(self) -> np.ndarray:
        return self.end - self.start


@dataclass(frozen=True, eq=False)
class Kernels(Spans):
    name: np.ndarray = column(np.int32)  # position in `names`
    launch: np.ndarray = optional_column(np.int64)  # when the host issued it; 0 if before the recording began
    stream: np.ndarray = optional_column(np.int16)  # equal for the kernels of one stream of a rank


@dataclass(frozen=True, eq=False)
class Ops(Spans):
    """Communication on the device, waiting included. Equal `group` and `name` on several ranks is one collective."""

    name: np.ndarray = column(np.int32)  # position in `names`
    group: np.ndarray = column(np.int32)  # position in `groups`
    kind: np.ndarray = column(np.int8)  # an OpKind
    peer: np.ndarray = column(np.int32)  # global rank at the other end of a send or receive
    size_bytes: np.ndarray = column(np.int64)
    transit: np.ndarray = column(np.int64)  # time on the wire, by the profiler's own account


@dataclass(frozen=True, eq=False)
class HostSpans(Spans):
    name: np.ndarray = column(np.int32)  # position in `names`
    kind: np.ndarray = column(np.int8)  # a HostKind


@dataclass(frozen=True, eq=False)
class StepTimes(RankColumns):
    step: np.ndarray = column(np.int32)
    computing: np.ndarray = column(np.int64)
    communication: np.ndarray = column(np.int64)
    not_overlapped: np.ndarray = column(np.int64)  # communication while nothing computes
    free: np.ndarray = column(np.int64)
    bubble: np.ndarray = column(np.int64)  # the profiler's definition: time in receive operations
    preparing: np.ndarray = column(np.int64)  # before the first device work, outside `span`; 0 if unknown

    @property
    def overlapped(self) -> np.ndarray:
        return self.communication - self.not_overlapped

    @property
    def span(self) -> np.ndarray:
        return self.computing + self.not_overlapped + self.free


@dataclass(frozen=True, eq=False)
class Frequencies(RankColumns):
    """The moments at which a card's core clock changed, in time order."""

    time: np.ndarray = column(np.int64)
    mhz: np.ndarray = column(np.int32)


@dataclass(frozen=True, eq=False)
class MemoryPeaks(RankColumns):
    """The bytes in the framework's pool, a row for each step that used it."""

    step: np.ndarray = column(np.int32)
    allocated: np.ndarray = column(np.int64)
    reserved: np.ndarray = column(np.int64)
    left: np.ndarray = column(np.int64)  # still allocated when the step ended
    refused: np.ndarray = column(np.int64)  # the largest allocation that failed; `UNKNOWN` if none is recorded


@dataclass(frozen=True, eq=False)
class Links(Columns):
    """The link matrix, in global ranks; an end that cannot be resolved is `UNKNOWN`.

    `sample` is the profiler's label: `allreduce-total` sums a kind of operation, while `allreduce-top1`, `-middle`
    and `-bottom1` are single operations (`name`) picked by bandwidth. Older files name each operation instead.
    """

    step: np.ndarray = column(np.int32)
    group: np.ndarray = column(np.int32)
    sample: np.ndarray = column(np.int32)  # position in `names`, as are `name` and `transport`
    name: np.ndarray = column(np.int32)
    transport: np.ndarray = column(np.int32)  # HCCS, RDMA, PCIE, SIO, LOCAL
    source: np.ndarray = column(np.int32)
    target: np.ndarray = column(np.int32)
    size_bytes: np.ndarray = column(np.int64)
    transit: np.ndarray = column(np.int64)


@dataclass(frozen=True, eq=False)
class Transfers(RankColumns):
    """What one operation moved over one kind of link. `SDMA` restates the in-host links, so never add it to them."""

    step: np.ndarray = column(np.int32)
    group: np.ndarray = column(np.int32)
    name: np.ndarray = column(np.int32)
    transport: np.ndarray = column(np.int32)
    size_bytes: np.ndarray = column(np.int64)
    transit: np.ndarray = column(np.int64)


@dataclass(frozen=True)
class Group:
    """A communicator."""

    key: str  # equal on every member and in every format
    name: str  # as the file spells it
    role: str = ""  # tp, dp, pp, … when recorded
    members: tuple[int, ...] = ()  # in group order; may include ranks that were not loaded
    recorded: bool = False  # False: `members` are only the ranks that were seen using it


@dataclass(frozen=True)
class RankInfo:
    rank: int
    source: str  # the format, in words
    path: Path
    host: str = ""  # an id that is equal for ranks that share a machine and its clock; empty if unknown
    host_name: str = ""
    device: int = UNKNOWN
    chip: str = ""
    level: str = ""
    reader: str = ""  # the `key` of the reader that read it
    on_cpu: bool = False  # the job used no accelerator, so the host's operators stand for kernels
    piece: int | None = None  # in a file of several ranks, the reader's own number for this one


@dataclass(frozen=True)
class Capture:
    """One recording of the job, among those found under the opened paths."""

    label: str
    ranks: int


@dataclass(frozen=True)
class Repair:
    """A flaw of the recording, and what was done about it."""

    note: str  # also among the profile's `warnings`
    ranks: tuple[int, ...] = ()  # whose recording had it
    may_hide_faults: bool = False  # so much was left out that finding nothing in the rest proves little


@dataclass(frozen=True, eq=False, kw_only=True)
class Tables:
    """The measurements, for one rank as read or for the whole cluster."""

    names: list[str] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    ops: Ops = field(default_factory=Ops.of)
    kernels: Kernels = field(default_factory=Kernels.of)
    pauses: HostSpans = field(default_factory=HostSpans.of)  # garbage collection and data loading
    step_spans: Spans = field(default_factory=Spans.of)  # on the host
    step_times: StepTimes = field(default_factory=StepTimes.of)
    frequencies: Frequencies = field(default_factory=Frequencies.of)
    links: Links = field(default_factory=Links.of)
    transfers: Transfers = field(default_factory=Transfers.of)
    parallel_settings: dict[str, Any] = field(default_factory=dict)  # `distributed_args`, or what stands for it
    warnings: list[str] = field(default_factory=list)
    simulated: bool = False
    partial: bool = False  # kernels and other details were skipped on request
    copies: Kernels = field(default_factory=Kernels.of)  # memory copies on the device
    memory_peaks: MemoryPeaks = field(default_factory=MemoryPeaks.of)


@dataclass(frozen=True, eq=False, kw_only=True)
class ClusterProfile(Tables):
    paths: tuple[Path, ...] = ()  # what the user opened
    rank_info: dict[int, RankInfo] = field(default_factory=dict)
    missing_ranks: tuple[int, ...] = ()
    captures: tuple[Capture, ...] = ()  # newest first
    capture: int = 0
    files: tuple[Path, ...] = ()  # every file that may have been read
    folders: tuple[Path, ...] = ()  # the rank folders
    hang: HangRecords | None = None  # in place of measurements, what a job that hung left behind
    repairs: tuple[Repair, ...] = ()

    @cached_property
    def ranks(self) -> list[int]:
        return sorted(self.rank_info)

    @cached_property
    def steps(self) -> list[int]:
        tables = (self.step_spans, self.step_times, self.ops)
        return sorted(
            {int(step) for table in tables for step in np.unique(table.step[run_starts(table.step)])} - {NO_STEP}
        )

    @property
    def title(self) -> str:
        if len(self.paths) == 1:
            return self.paths[0].name
        return f"{self.paths[0].parent.name} ({len(self.paths)})" if self.paths else ""

    def refuse_hang(self) -> None:
        """For work that needs measured steps."""
        if self.hang:
            raise InputError(tr("{name} holds what a hung job left, and no measured steps").format(name=self.title))

    def only_step(self, step: int | None) -> ClusterProfile:
        """The same profile with one step's work. A step that was not captured is refused."""
        if step is None:
            return self
        self.refuse_hang()
        if step not in self.steps:
            raise InputError(
                tr("Step {step} is not in this profile, which has steps {steps}").format(
                    step=step, steps=", ".join(map(str, self.steps))
                )
            )
        stepped = ("ops", "kernels", "copies", "step_spans", "step_times", "links", "transfers", "memory_peaks")
        tables: dict[str, Any] = {name: getattr(self, name).take(getattr(self, name).step == step) for name in stepped}
        return replace(self, **tables)
