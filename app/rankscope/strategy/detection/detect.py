"""A profile's strategy, read if it was recorded and inferred if not, with what the answer rests on."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from rankscope.i18n import mark, tr
from rankscope.profiles.model import ClusterProfile, OpKind
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.contradictions import contradictions
from rankscope.strategy.detection.inference import KINDS_OF_AXIS, Fit, axes_without_group, infer_strategy, shows_shape
from rankscope.strategy.detection.naming import members_text, op_kind_text
from rankscope.strategy.detection.recorded import recorded_strategy
from rankscope.strategy.detection.traffic import GroupUse, Purpose, Traffic, survey

_REDUCING = (OpKind.ALL_REDUCE, OpKind.ALL_GATHER, OpKind.REDUCE_SCATTER)
_BY_ROLE = mark("{axis} {size}: the profile names ranks {ranks} as a “{role}” group.")
_BY_PURPOSE = {
    Purpose.LAYERS: mark(
        "{axis} {size}: groups such as ({ranks}) run {calls} a step around the layers, from the forward pass on."
    ),
    Purpose.SENDS: mark("{axis} {size}: groups such as ({ranks}) pass data from rank to rank, in {calls} a step."),
    Purpose.OTHER: mark(
        "{axis} {size}: groups such as ({ranks}) run {calls} a step, not around the layers, so likely for gradients."
    ),
    Purpose.EXCHANGE: mark(
        "{axis} {size}: groups such as ({ranks}) run {calls} a step, as experts do. "
        "Ulysses context parallelism would look the same."
    ),
}
_BY_GRADIENTS = mark("{axis} {size}: groups such as ({ranks}) run {calls} a step, timed like gradient reductions.")


@dataclass(frozen=True)
class Detection:
    strategy: Strategy
    source: Literal["recorded", "inferred"]
    evidence: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        settings = {key: value for key, value in self.strategy.to_dict().items() if key != "version"}
        return settings | {"source": self.source, "evidence": list(self.evidence)}


def detect_strategy(profile: ClusterProfile, traffic: Traffic | None = None) -> Detection | None:
    """None when the profile records no strategy and its traffic fits none, or more than one."""
    traffic = traffic or survey(profile)
    if recorded := recorded_strategy(profile, traffic):
        strategy, origin = recorded
        return Detection(strategy, "recorded", (origin, *_agreement(profile, traffic, strategy)))
    if inferred := infer_strategy(profile, traffic):
        strategy, fit = inferred
        evidence = (*_reasons(strategy, fit), *_reservations(profile, traffic, strategy, fit))
        return Detection(strategy, "inferred", evidence)
    return None


def _agreement(profile: ClusterProfile, traffic: Traffic, strategy: Strategy) -> list[str]:
    total = sum(len(use.members) > 1 for use in traffic.uses)
    misfits = sum(each.group is not None for each in contradictions(profile, strategy, traffic))
    if misfits:
        return [tr("Groups that do not fit it: {misfits} of {total}.").format(misfits=misfits, total=total)]
    return [tr("Every communication group in the profile fits it.")] if total else []


def _reasons(strategy: Strategy, fit: Fit) -> list[str]:
    reasons = []
    for axis, kinds in (*KINDS_OF_AXIS.items(), ("ep", ("exp", "tp_exp"))):
        showing = [use for use, kind in fit if kind in kinds and shows_shape(use)]
        if (size := getattr(strategy, axis)) > 1 and showing:
            use = max(showing, key=lambda each: (bool(each.role), each.purpose is not Purpose.OTHER, len(each.members)))
            sentence = _BY_ROLE if use.role else _BY_PURPOSE.get(use.purpose, _BY_GRADIENTS)
            ranks = members_text(use.members)
            reasons.append(
                tr(sentence).format(axis=axis.upper(), size=size, ranks=ranks, role=use.role, calls=_calls(use))
            )
    return reasons


def _calls(use: GroupUse) -> str:
    """`48 × all-gather, 48 × reduce-scatter`."""
    described = _REDUCING if use.purpose not in (Purpose.SENDS, Purpose.EXCHANGE) else tuple(OpKind)
    commonest = sorted((kind for kind in described if use.calls[kind]), key=lambda kind: -use.calls[kind])[:2]
    return ", ".join(f"{round(use.calls[kind], 1):g} × {op_kind_text(int(kind))}" for kind in commonest)


def _reservations(profile: ClusterProfile, traffic: Traffic, strategy: Strategy, fit: Fit) -> list[str]:
    notes = []
    if axes_without_group(strategy, fit):
        notes.append(tr("DP {size}: that many replicas never communicate with each other.").format(size=strategy.dp))
    if absent := strategy.world_size - len(profile.ranks):
        message = tr("Ranks of this layout that are not in the profile: {absent} of {size}.")
        notes.append(message.format(absent=absent, size=strategy.world_size))
    if not traffic.size_is_stated:
        notes.append(tr("Group members are not recorded, so the job may be larger than the ranks that were captured."))
    return notes
