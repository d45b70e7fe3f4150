"""Which kind of a strategy's groups each observed group is."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from rankscope.profiles.model import ClusterProfile
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.traffic import GroupUse, Purpose, Traffic, survey
from rankscope.strategy.layout import Grouping
from rankscope.strategy.options import WORLD

_DATA = ("dp", "dp_cp", "dp_modulo_exp", "dp_modulo_exp_cp")
_TWO_DIMENSIONAL = ("nd1_dim1", "nd1_dim2", "nd2_dim1", "nd2_dim2")
_CONTEXT = ("cp", "cp_ring", "cp_ring_intra", "cp_ulysses")
KINDS_BY_PURPOSE = {
    Purpose.LAYERS: ("tp", "cp", "moe_tp", "tp_exp", *_TWO_DIMENSIONAL),
    Purpose.SHARDS: _DATA,
    Purpose.GRADIENTS: (*_DATA, "embd"),
    Purpose.SENDS: ("pp", *_CONTEXT),
    Purpose.EXCHANGE: ("exp", "tp_exp", *_CONTEXT),
}
_LIKELIEST_OTHERS = ("dp", "dp_cp", WORLD, "embd", "mp")


def grouping_of(strategy: Strategy, kind: str) -> Grouping | None:
    return strategy.layout.over(*strategy.algorithm.order) if kind == WORLD else strategy.grouping(kind)


class _Usage(NamedTuple):
    """Groups that agree in these can be of the same kinds."""

    role: str
    purpose: Purpose
    is_pair: bool  # PyTorch gives each pair of neighbouring stages a communicator of its own


class GroupFitter:
    """Compares observed groups with the groups of one strategy after another."""

    def __init__(self, uses: Sequence[GroupUse], talking: np.ndarray) -> None:
        self.uses, self._talking = uses, talking
        self.sizes = np.array([len(use.members) for use in uses], int)
        self._owner = np.repeat(np.arange(len(uses)), self.sizes)
        self._ranks = np.array([member for use in uses for member in use.members], np.int32)
        self._lowest = np.array([use.members[0] if use.members else 0 for use in uses], np.int32)
        self._fewest = np.array([use.fewest for use in uses], int)
        self._recorded = np.array([use.recorded for use in uses], bool)
        self._by_usage: dict[_Usage, list[int]] = {}
        for at, use in enumerate(uses):
            is_pair = use.purpose is Purpose.SENDS and len(use.members) <= 2
            self._by_usage.setdefault(_Usage(use.role, use.purpose, is_pair), []).append(at)

    def serving(self, roles: Collection[str], purposes: Collection[Purpose]) -> np.ndarray:
        """Which groups have one of these roles or, having none, one of these purposes."""
        chosen = np.zeros(len(self.uses), bool)
        for usage, groups in self._by_usage.items():
            chosen[groups] = usage.role in roles if usage.role else usage.purpose in purposes
        return chosen

    def inside(self, grouping: Grouping) -> np.ndarray:
        """For each observed group, whether one group of this kind holds all of its members."""
        first = grouping.first(self._ranks)
        outside = (first != grouping.first(self._lowest)[self._owner]) | ~_belongs(grouping, self._ranks, first)
        held = np.bincount(self._owner[outside], minlength=len(self.uses)) == 0
        return held & (self.sizes > 0) & (self._fewest <= grouping.size)

    def equal(self, grouping: Grouping) -> np.ndarray:
        """Like `inside`, and nobody is left out. Members that were only seen are held against the loaded ranks."""
        first = grouping.first(self._talking)
        loaded = np.sort(first[_belongs(grouping, self._talking, first)])
        own = grouping.first(self._lowest)
        expected = np.searchsorted(loaded, own, "right") - np.searchsorted(loaded, own)
        complete = (self.sizes == grouping.size) | (~self._recorded & (self.sizes >= expected))
        return self.inside(grouping) & complete

    def kinds(self, strategy: Strategy, *, any_purpose: bool = False) -> list[str]:
        """The kind that each group is in this strategy, or an empty string if it is none.

        A group with a role can only be of that kind; one without can be any kind that suits what it carries.
        """
        every_kind = tuple(dict.fromkeys((*_LIKELIEST_OTHERS, *strategy.groupings)))

        @cache
        def fits(kind: str, partly: bool) -> np.ndarray:
            grouping, test = grouping_of(strategy, kind), self.inside if partly else self.equal
            return test(grouping) if grouping else np.zeros(len(self.uses), bool)

        found = np.full(len(self.uses), "", object)
        for (role, purpose, is_pair), groups in self._by_usage.items():
            candidates: tuple[str, ...] = (role,)
            if grouping_of(strategy, role) is None:
                candidates = KINDS_BY_PURPOSE.get(purpose, every_kind) + (every_kind if any_purpose else ())
            left = np.array(groups)
            for kind in candidates:
                fitting = fits(kind, is_pair)[left]
                found[left[fitting]] = kind
                if not len(left := left[~fitting]):
                    break
        return found.tolist()


def fitter_of(profile: ClusterProfile, traffic: Traffic | None = None) -> GroupFitter:
    """The fitter over all of `profile.groups`."""
    traffic = traffic or survey(profile)
    return GroupFitter(traffic.uses, traffic.talking)


def _belongs(grouping: Grouping, ranks: np.ndarray, first: np.ndarray) -> np.ndarray:
    in_world = ranks < grouping.layout.size
    return in_world & np.isin(ranks - first, grouping.offsets()) if grouping.picks else in_world
