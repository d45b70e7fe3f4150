"""One source's share of a profile, filled in by the readers and then merged into the cluster."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from operator import itemgetter
from typing import Any, Protocol

import numpy as np

from rankscope.profiles.model import (
    Frequencies,
    Group,
    HostSpans,
    Kernels,
    Links,
    MemoryPeaks,
    Ops,
    RankInfo,
    Spans,
    StepTimes,
    Transfers,
)
from rankscope.profiles.naming import group_key


def positions(texts: Sequence[str], known: defaultdict[str, int] | None = None) -> tuple[np.ndarray, Iterable[str]]:
    """Number texts in order of first appearance: each one's number, and the distinct texts."""
    known = defaultdict(count().__next__) if known is None else known
    numbers = itemgetter(*texts)(known) if len(texts) > 1 else [known[text] for text in texts]
    return np.fromiter(numbers, np.int32, len(texts)), known


class Unsettled(Protocol):
    """What a reader can decide only with all ranks at hand."""

    @staticmethod
    def settle(parts: Sequence[Part], add_names: Callable[[Sequence[str]], np.ndarray]) -> list[str]:
        """Complete the parts, whose names are the cluster's by now. Gives warnings."""


@dataclass(eq=False)
class Part:
    """The tables of `ClusterProfile`, with `name` and `group` columns that point into this part's own lists."""

    infos: list[RankInfo] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # may repeat
    groups: list[Group] = field(default_factory=list)
    ops: Ops = field(default_factory=Ops.of)
    kernels: Kernels = field(default_factory=Kernels.of)
    pauses: HostSpans = field(default_factory=HostSpans.of)
    step_spans: Spans = field(default_factory=Spans.of)
    step_times: StepTimes = field(default_factory=StepTimes.of)
    frequencies: Frequencies = field(default_factory=Frequencies.of)
    links: Links = field(default_factory=Links.of)
    transfers: Transfers = field(default_factory=Transfers.of)
    parallel_settings: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    simulated: bool = False
    partial: bool = False
    world_size: int = 0  # at least this many ranks exist
    group_local: bool = True  # whether peers and link ends are positions in their group rather than ranks
    own_positions: dict[int, int] = field(default_factory=dict)  # group -> this rank's position in it
    group_sizes: dict[int, int] = field(default_factory=dict)  # group -> at least this many members
    _group_at: dict[str, int] = field(default_factory=dict)
    copies: Kernels = field(default_factory=Kernels.of)
    memory_peaks: MemoryPeaks = field(default_factory=MemoryPeaks.of)
    unsettled: Unsettled | None = None

    @property
    def is_empty(self) -> bool:
        return not (len(self.ops) or len(self.kernels) or len(self.step_times) or len(self.links))

    def add_distinct_names(self, texts: Iterable[str]) -> int:
        """Append names; the position of the first."""
        first = len(self.names)
        self.names.extend(texts)
        return first

    def add_names(self, texts: Sequence[str]) -> np.ndarray:
        numbers, distinct = positions(texts)
        return numbers + self.add_distinct_names(distinct)

    def add_group(self, spelling: str, *, key: str = "", role: str = "", members: Sequence[int] = ()) -> int:
        """The group's position. What is learnt about a group later completes what was known."""
        key = key or group_key(spelling)
        at = self._group_at.setdefault(key, len(self.groups))
        if at == len(self.groups):
            self.groups.append(Group(key, spelling, role, tuple(members), bool(members)))
        elif members or role:
            known = self.groups[at]
            recorded = known.recorded or bool(members)
            self.groups[at] = Group(key, known.name, role or known.role, tuple(members) or known.members, recorded)
        return at

    def add_groups(self, spellings: Sequence[str]) -> np.ndarray:
        numbers, distinct = positions(spellings)
        return np.array([self.add_group(spelling) for spelling in distinct], np.int32).take(numbers)

    def update_info(self, **facts: Any) -> None:
        self.infos[0] = RankInfo(**vars(self.infos[0]) | facts)
