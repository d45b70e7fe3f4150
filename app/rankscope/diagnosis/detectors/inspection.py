"""What every detector is given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankscope.diagnosis.graph.peer_table import PeerTable
from rankscope.diagnosis.graph.step_graph import StepGraph
from rankscope.diagnosis.matching.events import Matching
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress


@dataclass(frozen=True, eq=False)
class PeerClass:
    """Ranks that do the same work: a pipeline stage, or the whole job."""

    ranks: list[int]
    table: PeerTable | None  # None with summaries only


@dataclass(frozen=True, eq=False)
class Inspection:
    profile: ClusterProfile
    matching: Matching
    graph: StepGraph | None  # None with summaries only
    classes: list[PeerClass]
    step_ns: float
    least: float  # the smallest excess per step that is worth a look, in nanoseconds
    progress: Progress

    @property
    def has_kernels(self) -> bool:
        return bool(self.graph and self.graph.has_kernels)

    @cached_property
    def summarised(self) -> bool:
        """Whether the profiler's step table stands in for the kernels."""
        return not self.has_kernels and set(self.profile.ranks) <= set(self.profile.step_times.rank.tolist())

    def totals(self, peers: PeerClass, quantity: str) -> np.ndarray:
        """A quantity of the lanes by [rank, step]; NaN where it is not known."""
        if peers.table and not (self.summarised and quantity == "length"):
            return peers.table.totals(quantity)
        times, steps = self.profile.step_times, self.profile.steps
        values = {"length": times.computing, "idle": times.free}.get(quantity, np.zeros(len(times)))
        own = np.isin(times.rank, peers.ranks)
        totals = np.full((len(peers.ranks), len(steps)), np.nan)
        totals[np.searchsorted(peers.ranks, times.rank[own]), np.searchsorted(steps, times.step[own])] = values[own]
        return totals
