"""What follows from a layout's placement on hosts.

Programs that pass `Measures` also get rules of thumb about the times. No page does: pages quote the verdict.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.views.layout.hosts import Hosts
from rankscope.diagnosis.views.layout.indicators import Measures, title
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import mark, tr
from rankscope.profiles.model import ClusterProfile
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.naming import members_text

BUBBLE_FROM = 0.10  # of the step
EXPOSED_FROM = 0.10  # of the step
UNEVEN_FROM = 0.10  # above the other stages
IMBALANCE_ABOVE = 0.05  # of the step
_GRADIENTS = mark("Overlap it with computation (Megatron: --overlap-grad-reduce and --overlap-param-gather).")
_REMEDIES = {
    "tp": mark("Use a smaller TP, or overlap it with the matrix products (Megatron: --tp-comm-overlap)."),
    "cp": mark("Use a smaller CP, or a ring algorithm, which sends while attention computes."),
    "exp": mark("Keep each expert group inside a host, or overlap dispatch with expert computation."),
    **dict.fromkeys(("dp", "dp_cp", "dp_modulo_exp", "dp_modulo_exp_cp"), _GRADIENTS),
}


@dataclass(frozen=True)
class Advice:
    topic: str  # tp_crosses_hosts, pipeline_bubble, uneven_stages, exposed_communication or imbalance
    text: str
    ranks: tuple[int, ...] = ()  # where to look
    share: float | None = None  # of the step time


def layout_advice(
    strategy: Strategy, hosts: Hosts, measures: Measures | None = None, profile: ClusterProfile | None = None
) -> list[Advice]:
    """Without measures, only what follows from the layout itself."""
    advice = _crossing_hosts(strategy, hosts, profile)
    if measures is not None and measures.mean("total") > 0:
        measures = measures.per_step()
        advice += _uneven_stages(strategy, measures) + _bubble(strategy, measures) + _exposed(strategy, measures)
        advice += imbalances(measures)
    return advice


def bubble_share(measures: Measures) -> float | None:
    """The share of the step that ranks spend blocked in pipeline sends and receives, batched ones included."""
    waiting = measures.mean("pipeline_wait" if "pipeline_wait" in measures.values else "bubble")
    return waiting / measures.mean("total") if waiting > 0 and measures.mean("total") > 0 else None


def imbalances(measures: Measures) -> list[Advice]:
    advice = []
    for key in ("computing", "not_overlapped", "free"):
        values = measures.values[key]
        lowest, highest = np.nanargmin(values), np.nanargmax(values)
        gap = values[highest] - values[lowest]
        if (share := float(gap / measures.mean("total"))) > IMBALANCE_ABOVE:
            ranks = int(measures.ranks[highest]), int(measures.ranks[lowest])
            text = tr("{indicator} is {gap} longer on rank {high} than on rank {low}, which is {share} of a step.")
            details = {
                "gap": duration_text(1000 * gap),
                "share": percent_text(share),
                "high": ranks[0],
                "low": ranks[1],
            }
            advice.append(Advice("imbalance", text.format(indicator=title(key), **details), ranks, share))
    return advice


def _crossing_hosts(strategy: Strategy, hosts: Hosts, profile: ClusterProfile | None) -> list[Advice]:
    groups = np.arange(strategy.world_size).reshape(-1, strategy.tp)
    crossing = hosts.spanning(groups)
    if profile is not None and not hosts.names and "RDMA" in profile.names:
        # Hosts are not recorded, but ranks use RDMA only between hosts.
        links = profile.links.take(profile.links.transport == profile.names.index("RDMA"))
        inside = (links.source // strategy.tp == links.target // strategy.tp) & (links.source != links.target)
        crossing[links.source[inside & (links.source >= 0) & (links.source < groups.size)] // strategy.tp] = True
    if not crossing.any():
        return []
    example = groups[crossing.argmax()].tolist()
    text = tr(
        "Tensor-parallel groups cross hosts ({count} of {total}, such as tp ({ranks})), so every layer waits for "
        "the network. Choose a TP that divides the ranks of one host, and grow PP or DP instead."
    ).format(count=crossing.sum(), total=len(groups), ranks=members_text(example))
    return [Advice("tp_crosses_hosts", text, tuple(example))]


def _bubble(strategy: Strategy, measures: Measures) -> list[Advice]:
    share = bubble_share(measures)
    if strategy.pp == 1 or share is None or share < BUBBLE_FROM:
        return []
    text = tr(
        "The pipeline bubble is {share} of the step: an average rank is blocked in sends and receives for {time}. "
        "Rule out a slow rank or stage first; then use more microbatches, virtual stages or a smaller PP."
    ).format(share=percent_text(share), time=duration_text(1000 * share * measures.mean("total")))
    return [Advice("pipeline_bubble", text, share=share)]


def _uneven_stages(strategy: Strategy, measures: Measures) -> list[Advice]:
    computing = measures.values["computing"]
    usable = (measures.ranks < strategy.world_size) & (computing > 0)
    stage_of = strategy.layout.indices(measures.ranks)["pp"]
    # The lower quartile, so that slow ranks do not pass for a heavy stage.
    loads = {
        int(stage): float(np.quantile(computing[usable & (stage_of == stage)], 0.25, method="lower"))
        for stage in np.unique(stage_of[usable])
    }
    if len(loads) < 2:
        return []
    heaviest = max(loads, key=loads.__getitem__)
    load = loads.pop(heaviest)
    others = float(np.mean(list(loads.values())))
    if load < (1 + UNEVEN_FROM) * others:
        return []
    text = tr(
        "The stages are uneven: stage {stage} computes for {time} a step, {excess} more than the others, which wait "
        "for it. Move layers from it to lighter stages."
    ).format(stage=heaviest, time=duration_text(1000 * load), excess=percent_text(load / others - 1))
    ranks = tuple(measures.ranks[usable & (stage_of == heaviest)].tolist())
    return [Advice("uneven_stages", text, ranks, (load - others) / measures.mean("total"))]


def _exposed(strategy: Strategy, measures: Measures) -> list[Advice]:
    advice = []
    for kind, times in measures.exposed.items():
        grouping = strategy.grouping(kind)
        if grouping is None or kind in ("pp", "embd", "mp"):
            continue  # these hold the wait for other stages, which is the bubble
        # A group's shortest time is its last member's, which holds no waiting. With a member absent it is unknown.
        groups = np.add.outer(grouping.firsts(), grouping.offsets())
        shortest = measures.spread_over(times, strategy.world_size)[groups].min(axis=1)
        time = float(np.nanmedian(shortest)) if np.isfinite(shortest).any() else 0
        if (share := time / measures.mean("total")) >= EXPOSED_FROM:
            text = tr("{kind} communication is not overlapped for {time}, {share} of the step.").format(
                kind=kind.upper(), time=duration_text(1000 * time), share=percent_text(share)
            )
            remedy = tr(_REMEDIES[kind]) if kind in _REMEDIES else ""
            advice.append(Advice("exposed_communication", f"{text} {remedy}".strip(), share=share))
    return sorted(advice, key=lambda each: -(each.share or 0))
