"""From a matched profile to the verdict: find suspects, replay the job without each, and report what costs enough."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rankscope.diagnosis.detectors.links import Channels
from rankscope.diagnosis.detectors.own_time import OwnTime, PeerClass
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import DEFAULT_THRESHOLD, Cause, Finding, Outcome, Pattern, Verdict
from rankscope.diagnosis.graph.lanes import build_lane
from rankscope.diagnosis.graph.peer_table import PeerTable
from rankscope.diagnosis.graph.peers import find_peers
from rankscope.diagnosis.graph.replay import Cast
from rankscope.diagnosis.graph.stand_ins import complete_cast
from rankscope.diagnosis.graph.unrecorded import unrecorded_waits
from rankscope.diagnosis.matching.events import Matching
from rankscope.diagnosis.verdict import wording
from rankscope.diagnosis.verdict.costs import Cost, Costing, ReplayCosting, SummaryCosting
from rankscope.diagnosis.verdict.grouping import gather
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.strategy import Strategy

WORTH_A_LOOK = 0.4  # of the threshold; a rank's delay can cost the job more than itself
MISSING_RANK_MARGIN = 2  # times the threshold: some waiting for an unseen member is only its noise
MAX_SPLIT = 4
UNRECORDED_WAIT_SHARE = 0.005


def diagnose(
    profile: ClusterProfile,
    matching: Matching,
    strategy: Strategy | None = None,
    *,
    threshold: float = DEFAULT_THRESHOLD,
    progress: Progress | None = None,
) -> Verdict:
    progress = progress or Progress()
    talking = np.flatnonzero(np.bincount(profile.ops.rank[profile.ops.step >= 0])).tolist()
    summarised = np.unique(profile.step_times.rank).tolist()
    replayable = len(talking) > 1 and 2 * len(talking) > len(summarised) and bool((matching.members > 1).any())
    ranks = talking if replayable else summarised
    if reason := _obstacle(profile, matching, ranks):
        return Verdict(Outcome.INCONCLUSIVE, reason, threshold=threshold)
    has_kernels = replayable and all(len(profile.kernels.of_rank(rank)) for rank in ranks)
    peers = find_peers(profile, matching, ranks, strategy)
    step_ns = _typical_step(profile)
    least = WORTH_A_LOOK * threshold * step_ns
    own_time = OwnTime(profile, step_ns, least, has_kernels=has_kernels)
    costing: Costing
    if replayable:
        tables = [
            PeerTable(
                [build_lane(profile, rank, coarse=not has_kernels) for rank in progress.each(members)], profile.steps
            )
            for members in peers.classes
        ]
        offsets = matching.clocks.offset
        waits = unrecorded_waits(tables, offsets, UNRECORDED_WAIT_SHARE * step_ns) if has_kernels else {}
        classes = [
            PeerClass(members, table.without_idle(waits)) for members, table in zip(peers.classes, tables, strict=True)
        ]
        suspects = list(progress.each(own_time.suspects(classes, are_stages=peers.are_stages)))
        lanes = [lane for table in tables for lane in table.lanes]
        cast = complete = Cast(lanes, offsets, waits, matching.event, matching.waits, matching.transfer)
        transfers = Channels(profile, matching, peers.classes, least)
        if shortfall := transfers.shortfall():
            suspected = {rank for each in suspects if each.cause != Cause.WORKLOAD for rank in each.ranks}
            complete = complete_cast(profile, matching, cast, shortfall, peers.classes, suspected)
        suspects += transfers.slow_links()
        costing = ReplayCosting(profile, matching, cast, complete, progress)
        absent = None if any(each.cause == Cause.WORKLOAD for each in suspects) else transfers.absentees()
        if absent and costing.gains([[absent]])[0] >= MISSING_RANK_MARGIN * threshold:
            suspects.append(absent)
    else:
        classes, costing = [PeerClass(members, None) for members in peers.classes], SummaryCosting(profile)
        suspects = list(own_time.suspects(classes, are_stages=peers.are_stages))
    caveats = wording.caveats(profile, ranks, replayed=replayable, has_kernels=has_kernels)
    estimated = not has_kernels or bool(profile.missing_ranks) or len(ranks) < len(profile.ranks)
    kept = _costly(_separated(gather(suspects), costing, threshold), costing, threshold)
    if not kept:
        return Verdict(Outcome.HEALTHY, wording.healthy_headline(profile, threshold), (), 0.0, caveats, threshold)
    findings = tuple(_finding(profile, costing, cost, estimated) for cost in kept)
    everything = costing.gains([[cost.suspect for cost in kept]])[0]
    return Verdict(Outcome.SLOW, findings[0].headline, findings, everything, caveats, threshold, costing.step_ns)


def _obstacle(profile: ClusterProfile, matching: Matching, ranks: list[int]) -> str:
    if not matching.trusted:
        return tr("No verdict: the ranks' operations do not pair up. Record the same steps on every rank, with groups.")
    if len(profile.ranks) < 2:
        return tr("No verdict: one rank has no peers to be compared with. Open the folder that holds all ranks.")
    if len(ranks) < 2 or not profile.steps:
        return tr("No verdict: fewer than two ranks have step times or shared communication. Keep each rank's main DB.")
    return ""


def _typical_step(profile: ClusterProfile) -> float:
    if len(profile.step_times):
        return float(profile.step_times.span.mean())
    extents = [
        np.ptp(np.r_[ops.start[0], ops.end[-1]]) for rank in profile.ranks if len(ops := profile.ops.of_rank(rank))
    ]
    return float(np.median(extents)) / len(profile.steps)


def _separated(sets: list[list[Suspect]], costing: Costing, threshold: float) -> list[Suspect]:
    """A few suspects whose costs simply add up are findings of their own; otherwise a set is one."""
    small = [members for members in sets if 1 < len(members) <= MAX_SPLIT and members[0].cause != Cause.WORKLOAD]
    gains = iter(costing.gains([each for members in small for each in (members, *([one] for one in members))]))
    suspects = []
    for members in sets:
        joint, *alone = [next(gains) for _ in range(len(members) + 1)] if members in small else [0.0]
        independent = bool(alone) and min(alone) >= threshold and sum(alone) >= 0.9 * joint
        suspects += members if independent else [Suspect.together(members)]
    return suspects


def _costly(suspects: Sequence[Suspect], costing: Costing, threshold: float) -> list[Cost]:
    """Two causes can hide each other, so a suspect also counts by what it costs once the others are fixed."""
    costs = costing.costs(suspects)
    while costs and (weakest := min(costs, key=lambda cost: cost.weight)).weight < threshold:
        costs = costing.costs([cost.suspect for cost in costs if cost is not weakest])
    return sorted(costs, key=lambda cost: (-round(cost.alone, 4), -cost.after_others))


def _finding(profile: ClusterProfile, costing: Costing, cost: Cost, estimated: bool) -> Finding:
    suspect = cost.suspect
    shows = suspect.excess.max(axis=0) > 0
    victims, worst_op = costing.victims(cost)
    finding = Finding(
        ranks=tuple(suspect.ranks),
        cause=suspect.cause,
        recoverable_fraction=round(cost.alone, 5),
        headline="",
        evidence=(),
        advice=wording.advice(suspect),
        pattern=Pattern.MOVING if suspect.moving else _pattern(shows),
        steps=tuple(np.array(profile.steps)[shows].tolist()),
        fraction_after_others=round(cost.after_others, 5),
        estimated=estimated,
        peers=tuple(suspect.peers),
        worst_op=worst_op,
        victims=victims,
        fixed_step_ns=cost.fixed_step_ns,
    )
    return replace(
        finding,
        headline=wording.headline(profile, finding, suspect),
        evidence=wording.evidence(profile, finding, suspect),
    )


def _pattern(shows: np.ndarray) -> Pattern:
    first = int(np.argmax(shows))
    if shows.all() or (shows.mean() >= 0.9 and first == 0):
        return Pattern.PERSISTENT
    if shows.sum() == 1:
        return Pattern.ONE_OFF
    return Pattern.ONSET if first and shows[first:].mean() >= 0.9 else Pattern.INTERMITTENT
