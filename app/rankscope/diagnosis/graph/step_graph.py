"""The job as it ran: a lane per rank, joined where the ranks communicate."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np

from rankscope.diagnosis.graph.awaited import true_ends
from rankscope.diagnosis.graph.lane_building import BuiltLanes, build_lanes
from rankscope.diagnosis.graph.lanes import Lane
from rankscope.diagnosis.graph.peer_table import PeerTable
from rankscope.diagnosis.graph.peers import find_peers
from rankscope.diagnosis.graph.storage import PerRank
from rankscope.diagnosis.graph.unrecorded import unrecorded_waits
from rankscope.diagnosis.matching.events import Matching
from rankscope.diagnosis.threads import sweep
from rankscope.diagnosis.thresholds import UNRECORDED_WAIT_SHARE
from rankscope.profiles.hints import runs_on_cpu
from rankscope.profiles.intervals import run_starts
from rankscope.profiles.model import ClusterProfile, is_point_to_point
from rankscope.progress import Progress
from rankscope.strategy import Strategy

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(eq=False)
class Fix:
    """Time to take out, or if negative to add: by rank, per activity of its lane; and per row of `profile.ops`."""

    work: Mapping[int, np.ndarray] = field(default_factory=dict)
    gap: Mapping[int, np.ndarray] = field(default_factory=dict)
    transfer: np.ndarray | float = 0.0
    instant_host: bool = False  # launches no longer hold any device up

    @staticmethod
    def all_of(fixes: Iterable["Fix"]) -> "Fix":
        fixes = list(fixes)
        return Fix(
            PerRank.summed(fix.work for fix in fixes),
            PerRank.summed(fix.gap for fix in fixes),
            sum(fix.transfer for fix in fixes),
            any(fix.instant_host for fix in fixes),
        )


@dataclass(frozen=True, eq=False)
class StepGraph:
    """The arrays have one entry per operation: those of `profile.ops`, then any stand-ins'."""

    lanes: Sequence[Lane]
    offsets: np.ndarray  # of the clocks, by rank
    unrecorded: Mapping[int, np.ndarray]  # by rank, the waiting inside each gap, which no scenario keeps
    event: np.ndarray
    waits: np.ndarray
    transfer: np.ndarray
    fixed_like: np.ndarray | slice = field(default_factory=lambda: slice(None))  # whose `Fix.transfer` applies
    models: dict[int, int] = field(default_factory=dict)  # stand-in -> the rank that it copies
    tables: Sequence[PeerTable] = ()  # the lanes by pipeline stage, with the unrecorded waiting not counted as idle
    has_kernels: bool = True  # False: the time between operations stands in for them

    def model_of(self, rank: int) -> int:
        return self.models.get(rank, rank)

    def sweep(
        self, function: Callable[[Item], Result], items: Iterable[Item], progress: Progress | None = None
    ) -> Iterator[Result]:
        """`function` of each lane, or of what stands for it, in order."""
        return sweep(function, items, self.lanes[0].size, progress)

    @cached_property
    def lane_of(self) -> dict[int, Lane]:
        return {lane.rank: lane for lane in self.lanes}

    def per_rank(self, function: Callable[[Lane], np.ndarray]) -> PerRank:
        return PerRank(self.lane_of, lambda rank: function(self.lane_of[rank]))

    @cached_property
    def held(self) -> np.ndarray:
        """How long each operation's rank stood still for it alone. The transfer is the last part of that."""
        held = np.zeros(len(self.event))
        for lane in self.lanes:
            held[lane.rows] = lane.held
        return held

    @cached_property
    def joins_stages(self) -> np.ndarray:
        """Per operation, whether its event has members in different stages of a pipeline."""
        stage = np.zeros(len(self.event), np.int16)
        for number, table in enumerate(self.tables):
            for lane in table.lanes:
                stage[lane.rows] = number
        some_member = np.zeros(int(self.event.max(initial=0)) + 1, np.int16)
        some_member[self.event] = stage
        mixed = np.zeros(len(some_member), bool)
        mixed[self.event[stage != some_member[self.event]]] = True
        return mixed[self.event]

    @cached_property
    def back_to_back(self) -> np.ndarray:
        """Per operation, whether its rank's next one follows with next to no computing between."""
        follows = np.zeros(len(self.event), bool)
        for lane in self.lanes:
            np.less(lane.work_until_next, 0.1 * self.transfer[lane.rows], out=follows[lane.rows])
        return follows

    def prepare(self) -> None:
        """Works out what the budget and the opportunities will ask for, while a core is free."""
        _ = self.held, self.joins_stages, self.back_to_back

    @property
    def stages(self) -> list[list[int]]:
        return [[lane.rank for lane in table.lanes] for table in self.tables]


def ranks_that_communicate(profile: ClusterProfile, matching: Matching) -> list[int]:
    """Empty unless most ranks can be followed through operations that they share."""
    first = run_starts(profile.ops.rank)
    talking = profile.ops.rank[first[np.maximum.reduceat(profile.ops.step, first) >= 0]].tolist()
    most = len(talking) > 1 and 2 * len(talking) > len(np.unique(profile.step_times.rank))
    return talking if most and (matching.members > 1).any() else []


def lanes_without_matching(profile: ClusterProfile, progress: Progress) -> BuiltLanes | None:
    """Every rank's, if they cannot depend on the matching: all ranks have kernels, and all ran on devices."""
    if any(info.on_cpu for info in profile.rank_info.values()) or not _have_kernels(profile, profile.ranks):
        return None
    return build_lanes(profile, profile.ranks, coarse=False, progress=progress)


def _have_kernels(profile: ClusterProfile, ranks: list[int]) -> bool:
    return all(rows.stop > rows.start for rows in map(profile.kernels.rows_of, ranks))


def build_graph(
    profile: ClusterProfile,
    matching: Matching,
    strategy: Strategy | None = None,
    progress: Progress | None = None,
    built: BuiltLanes | None = None,
) -> StepGraph | None:
    """None if the profile holds only step summaries. Ranks whose operations do not pair up stay unconnected.

    `built` is from `lanes_without_matching`.
    """
    ranks = ranks_that_communicate(profile, matching)
    connected = bool(ranks) and matching.trusted
    if not ranks:
        ranks = [rank for rank in profile.ranks if (profile.kernels.of_rank(rank).step >= 0).any()]
        if 2 * len(ranks) <= len(np.unique(profile.step_times.rank)):
            ranks = []
        if not ranks and len(profile.ranks) == 1 and (profile.ops.step >= 0).any():
            ranks = profile.ranks
    if not ranks or not profile.steps:
        return None
    progress = progress or Progress()
    has_kernels = bool(built) or _have_kernels(profile, ranks)
    transfer, done = true_ends(profile, matching)
    lane_of, shelf = built or build_lanes(
        profile, ranks, coarse=not has_kernels, done=done if connected else None, progress=progress
    )
    tables = [
        PeerTable([lane_of[rank] for rank in stage], profile.steps, shelf)
        for stage in find_peers(profile, matching, ranks, strategy).classes
    ]
    lanes, offsets, count = [lane for table in tables for lane in table.lanes], matching.clocks.offset, len(profile.ops)
    if not connected:
        offsets = np.zeros(len(offsets), np.int64)
        offsets[[lane.rank for lane in lanes]] = [lane.origin for lane in lanes]
        alone = np.arange(count), np.ones(count, bool), profile.ops.duration
        return StepGraph(lanes, offsets, {}, *alone, tables=tables, has_kernels=has_kernels)
    if runs_on_cpu(profile):
        transfer = _as_felt(transfer, profile, lanes)
    least = UNRECORDED_WAIT_SHARE * typical_step_ns(profile)
    # Gloo records every operation. On CPUs, a rank that goes on as another stops has only been given its core.
    unrecorded = unrecorded_waits(tables, offsets, least) if has_kernels and not runs_on_cpu(profile) else {}
    return StepGraph(
        *(lanes, offsets, unrecorded, matching.event, matching.waits, transfer),
        tables=[table.without_idle(unrecorded) for table in tables],
        has_kernels=has_kernels,
    )


def _as_felt(transfer: np.ndarray, profile: ClusterProfile, lanes: Sequence[Lane]) -> np.ndarray:
    """Without the time by which a collective's span closed after its rank had gone on."""
    ops, late = profile.ops, np.zeros(len(transfer), transfer.dtype)
    for lane in lanes:
        late[lane.rows] = ops.end[lane.rows] - lane.origin - lane.end
    return np.where(is_point_to_point(ops.kind), transfer, np.maximum(transfer - late, 0))


def typical_step_ns(profile: ClusterProfile) -> float:
    if len(profile.step_times):
        return float(profile.step_times.span.mean())
    tables = (table.of_rank(rank) for table in (profile.ops or profile.kernels,) for rank in profile.ranks)
    return float(np.median([table.end[-1] - table.start[0] for table in tables if len(table)])) / len(profile.steps)
