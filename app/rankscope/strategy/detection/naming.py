"""Readable names for a profile's communication groups."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile, OpKind
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.fitting import fitter_of
from rankscope.strategy.detection.traffic import Traffic, survey

LISTED_RUNS = 4


def op_kind_text(kind: int) -> str:
    return OpKind(max(0, kind)).name.lower().replace("_", "-")


def members_text(members: Sequence[int]) -> str:
    """`0-3`, `0, 4, 8`, or `0, 8, …, 1016` for a long even stride. `members` ascend."""
    strides = {after - before for before, after in pairwise(members)}
    if len(members) > LISTED_RUNS and len(strides) == 1 and strides != {1}:
        return f"{members[0]}, {members[1]}, …, {members[-1]}"
    return ranks_text(members, LISTED_RUNS)


def group_kinds(profile: ClusterProfile, strategy: Strategy | None, traffic: Traffic | None = None) -> list[str]:
    """For each of `profile.groups`, its recorded kind, else its kind in the strategy, else an empty string."""
    traffic = traffic or survey(profile)
    roles = [use.role for use in traffic.uses]
    if strategy is None or all(roles):
        return roles
    fitted = fitter_of(profile, traffic).kinds(strategy, any_purpose=True)
    # A rank on its own is a group of every kind whose size is 1.
    vague = len(traffic.talking) >= strategy.world_size
    return [
        use.role or ("" if vague and len(use.members) == 1 else kind)
        for use, kind in zip(traffic.uses, fitted, strict=True)
    ]


def group_labels(profile: ClusterProfile, strategy: Strategy | None, traffic: Traffic | None = None) -> list[str]:
    """A distinct name such as `tp (0-3)` for each of `profile.groups`."""
    traffic = traffic or survey(profile)
    labels, taken = [], Counter[str]()
    for group, use, kind in zip(profile.groups, traffic.uses, group_kinds(profile, strategy, traffic), strict=True):
        label = f"{kind or tr('group')} ({members_text(use.members)})" if use.members else kind or group.name
        taken[label] += 1
        labels.append(label if taken[label] == 1 else f"{label} #{taken[label]}")
    return labels
