"""Which ranks do the same work, and so may be compared."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.arrays import combine
from rankscope.diagnosis.matching.events import Matching
from rankscope.profiles.model import ClusterProfile, is_point_to_point
from rankscope.strategy import Strategy

_ACROSS_STAGES = ("default_group", "mp", "mp_exp", "embd", "pos_embd", "tp_ep_pp")


@dataclass(frozen=True)
class Peers:
    classes: list[list[int]]
    are_stages: bool  # the classes are stages of a pipeline, which should take equally long


def find_peers(profile: ClusterProfile, matching: Matching, ranks: list[int], strategy: Strategy | None) -> Peers:
    """By position in the recorded pipeline; failing that, from who works with whom."""
    stage = {
        rank: position
        for group in profile.groups
        if group.role == "pp" and group.recorded
        for position, rank in enumerate(group.members)
    }
    if strategy and not stage.keys() >= set(ranks) and ranks[-1] < strategy.world_size:
        stage = {rank: strategy.indices(rank)["pp"] for rank in ranks}
    if not stage.keys() >= set(ranks):
        stage = _stages_by_traffic(profile, matching, ranks)
    classes = defaultdict(list)
    for rank in ranks:
        classes[stage[rank]].append(rank)
    return Peers(list(classes.values()), len(classes) > 1)


def _stages_by_traffic(profile: ClusterProfile, matching: Matching, ranks: list[int]) -> dict[int, int]:
    """Ranks that share collectives or run the same operations are one stage, unless two are of one pipeline."""
    ops = profile.ops
    sends = is_point_to_point(ops.kind)
    pipelines = _Sets(profile.ranks)
    paired = np.flatnonzero(sends & (matching.members > 1))
    one, other = ops.rank[paired], ops.rank[matching.last[paired]]
    for at in np.unique(combine(one, other), return_index=True)[1]:
        pipelines.join([int(one[at]), int(other[at])])
    loaded = [[rank for rank in group.members if rank in profile.rank_info] for group in profile.groups]
    collectives = np.bincount(ops.group[~sends], minlength=len(loaded))
    for group in np.unique(ops.group[sends]):
        if len(loaded[group]) < len(profile.ranks) or not len(paired):
            pipelines.join(loaded[group])
    if not sends.any():
        return dict.fromkeys(ranks, 0)

    stages = _Sets(profile.ranks)
    holds = {rank: {pipelines.leader[rank]} for rank in profile.ranks}

    def join_if_apart(members: list[int]) -> None:
        leaders = {stages.leader[rank] for rank in members}
        held = set().union(*(holds[leader] for leader in leaders))
        if len(leaders) > 1 and len(held) == sum(len(holds[leader]) for leader in leaders):
            holds[stages.join(leaders)] = held

    for group in np.argsort(-collectives / np.maximum(list(map(len, loaded)), 1), kind="stable"):
        if collectives[group] and profile.groups[group].role not in _ACROSS_STAGES:
            join_if_apart(loaded[group])
    alike: dict[bytes, int] = {}
    for rank in ranks:
        join_if_apart([rank, alike.setdefault(ops.kind[ops.rows_of(rank)].tobytes(), rank)])
    return stages.leader


class _Sets:
    def __init__(self, ranks: Iterable[int]) -> None:
        self.leader = {rank: rank for rank in ranks}
        self._members = {rank: [rank] for rank in self.leader}

    def join(self, ranks: Iterable[int]) -> int:
        """Merge the sets of these ranks; the leader of the result."""
        largest, *others = sorted({self.leader[rank] for rank in ranks}, key=lambda each: -len(self._members[each]))
        for leader in others:
            self.leader.update(dict.fromkeys(self._members[leader], largest))
            self._members[largest] += self._members.pop(leader)
        return largest
