"""Where a strategy disagrees with the groups that a profile records."""

from __future__ import annotations

from dataclasses import dataclass

from rankscope.formatting import ranks_text
from rankscope.i18n import mark, tr
from rankscope.profiles.model import ClusterProfile
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.fitting import KINDS_BY_PURPOSE, fitter_of, grouping_of
from rankscope.strategy.detection.naming import group_labels, members_text
from rankscope.strategy.detection.traffic import GroupUse, Purpose, Traffic, survey
from rankscope.strategy.options import WORLD

_ROLE = mark("The profile records {group}, but this strategy puts rank {rank} in {kind} ({expected}).")
_TRAFFIC = mark("{group} communicates like a {kind} group, but this strategy puts rank {rank} in {kind} ({expected}).")


@dataclass(frozen=True)
class Contradiction:
    group: int | None  # position in `profile.groups`; None when the strategy is too small as a whole
    text: str


def contradictions(profile: ClusterProfile, strategy: Strategy, traffic: Traffic | None = None) -> list[Contradiction]:
    """Groups with a role must be of that kind; busy groups without one must be of a kind that suits their traffic."""
    found = []
    if outside := [rank for rank in profile.ranks if rank >= strategy.world_size]:
        message = tr("This strategy has {size} ranks, so it leaves out ranks {ranks} of the profile.")
        found.append(Contradiction(None, message.format(size=strategy.world_size, ranks=ranks_text(outside, 6))))
    traffic = traffic or survey(profile)
    kinds = fitter_of(profile, traffic).kinds(strategy)
    misfits = [
        at
        for at, use in enumerate(traffic.uses)
        if not kinds[at] and use.members and use.members[0] < strategy.world_size and _is_binding(use, strategy)
    ]
    labels = group_labels(profile, None, traffic) if misfits else []
    misfits.sort(key=lambda at: (len(traffic.uses[at].members) == 1, -traffic.uses[at].calls.sum()))
    return found + [Contradiction(at, _describe(traffic.uses[at], labels[at], strategy)) for at in misfits]


def _is_binding(use: GroupUse, strategy: Strategy) -> bool:
    if grouping_of(strategy, use.role):
        return True
    everyone = len(use.members) == strategy.world_size and use.purpose is Purpose.SENDS
    return len(use.members) > 1 and use.purpose is not Purpose.IDLE and not everyone


def _describe(use: GroupUse, label: str, strategy: Strategy) -> str:
    named = grouping_of(strategy, use.role) is not None
    kind = use.role if named else KINDS_BY_PURPOSE.get(use.purpose, ("",))[0]
    grouping = grouping_of(strategy, kind)
    if kind == WORLD:
        return tr("The profile records {group}, but this strategy has {size} ranks.").format(
            group=label, size=strategy.world_size
        )
    if grouping is None:
        return tr("{group} communicates, but is no group of this strategy.").format(group=label)
    expected = members_text(grouping.group_of(use.members[0]))
    return tr(_ROLE if named else _TRAFFIC).format(group=label, rank=use.members[0], kind=kind, expected=expected)
