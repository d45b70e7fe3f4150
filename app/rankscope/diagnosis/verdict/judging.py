"""From a matched profile to the verdict: find suspects, replay the job without each, and report what costs enough."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from rankscope.diagnosis.detectors.compute import compute_suspects
from rankscope.diagnosis.detectors.host_activity import describe_stall
from rankscope.diagnosis.detectors.idle import IDLE_CAUSES, idle_suspects
from rankscope.diagnosis.detectors.inspection import Inspection, PeerClass
from rankscope.diagnosis.detectors.late_arrival import late_suspects
from rankscope.diagnosis.detectors.links import Channels
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import DEFAULT_THRESHOLD, Cause, Finding, Outcome, Pattern, Verdict
from rankscope.diagnosis.graph.budget import time_budget
from rankscope.diagnosis.graph.peers import find_peers
from rankscope.diagnosis.graph.replay import Replay
from rankscope.diagnosis.graph.stand_ins import with_stand_ins
from rankscope.diagnosis.graph.step_graph import StepGraph, build_graph, ranks_that_communicate, typical_step_ns
from rankscope.diagnosis.matching.awaited import awaited_ranks
from rankscope.diagnosis.matching.events import Matching
from rankscope.diagnosis.threads import Beside, more_threads
from rankscope.diagnosis.thresholds import (
    LATE_ARRIVAL_MARGIN,
    MAX_REPLAY_ERROR,
    MISSING_RANK_MARGIN,
    SHARED_CORES_MARGIN,
    WORTH_A_LOOK,
)
from rankscope.diagnosis.verdict import wording
from rankscope.diagnosis.verdict.costs import Cost, Costing, ReplayCosting, SummaryCosting
from rankscope.diagnosis.verdict.coverage import check_coverage
from rankscope.diagnosis.verdict.grouping import gather
from rankscope.diagnosis.verdict.opportunities import find_opportunities
from rankscope.diagnosis.verdict.shared_cores import noise_caveat, scheduling_noise
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.strategy import Strategy

# Each takes an `Inspection` and yields `Suspect`s.
DETECTORS = (compute_suspects, idle_suspects)
MAX_SPLIT = 4


def diagnose(
    profile: ClusterProfile,
    matching: Matching,
    strategy: Strategy | None = None,
    *,
    threshold: float = DEFAULT_THRESHOLD,
    progress: Progress | None = None,
    graph: StepGraph | None = None,
) -> Verdict:
    progress = progress or Progress()
    graph = graph or build_graph(profile, matching, strategy, progress)
    with more_threads(profile) as beside:
        return _verdict(profile, matching, strategy, graph, threshold, progress, beside)


def _verdict(
    profile: ClusterProfile,
    matching: Matching,
    strategy: Strategy | None,
    graph: StepGraph | None,
    threshold: float,
    progress: Progress,
    beside: Beside,
) -> Verdict:
    ranks = sorted(lane.rank for lane in graph.lanes) if graph else np.unique(profile.step_times.rank).tolist()
    obstacle = _obstacle(profile, matching, ranks)
    if not ranks or not profile.steps:
        return Verdict(Outcome.INCONCLUSIVE, obstacle, threshold=threshold)
    if graph:
        classes = [PeerClass(*pair) for pair in zip(graph.stages, graph.tables, strict=True)]
    else:
        classes = [PeerClass(members, None) for members in find_peers(profile, matching, ranks, strategy).classes]
    step_ns = typical_step_ns(profile)
    job = Inspection(profile, matching, graph, classes, step_ns, WORTH_A_LOOK * threshold * step_ns, progress)
    connected = matching.trusted and bool(ranks_that_communicate(profile, matching))
    replayable = graph and (connected or obstacle or not len(profile.step_times))
    replay = beside(Replay, profile.steps, graph, progress) if replayable else None
    found = [] if obstacle else [beside(_suspects, detector, job) for detector in DETECTORS]
    channels = beside(_channels, job, graph) if graph and connected else None
    covered = beside(check_coverage, profile, matching, [peers.ranks for peers in classes], threshold)

    coverage = covered()
    suspects = coverage.credible([suspect for each in found for suspect in each()])
    costing: Costing
    if graph and replay and channels:
        costing = _with_links(job, graph, replay, channels(), suspects, threshold)
    elif graph and replay:
        costing = ReplayCosting(profile, matching, replay(), graph, progress)
    else:
        costing = SummaryCosting(profile)
    if graph:
        beside(graph.prepare)  # pricing the suspects leaves a core free
    suspects = coverage.credible(suspects)  # links and missing ranks have joined them
    kept = _costly(_separated(gather(suspects), costing, threshold), costing, threshold)
    if connected and not obstacle and not kept:
        kept = _costly(list(late_suspects(job)), costing, LATE_ARRIVAL_MARGIN * threshold)
    noisy = False
    while noise := scheduling_noise(profile, kept, threshold):
        kept, noisy = _costly([cost.suspect for cost in kept if cost is not noise], costing, threshold), True
    reported = [cost.suspect for cost in kept]
    for suspect in reported:
        if suspect.cause in (*IDLE_CAUSES, Cause.UNKNOWN):
            describe_stall(job, suspect)

    error = costing.error()
    fits = error is not None and error <= MAX_REPLAY_ERROR
    estimated = not (job.has_kernels and fits) or bool(profile.missing_ranks) or len(ranks) < len(profile.ranks)
    estimated |= (not connected and len(ranks) > 1) or any(gap.is_damage for gap in coverage.gaps)
    balanced = costing.durations(reported) if reported and len(classes) > 1 else None
    awaited = sum(each.fix.transfer for each in reported if each.absent)
    described = beside(
        lambda: (tuple(_finding(profile, costing, cost, estimated) for cost in kept), costing.critical_path(awaited))
    )
    budget = time_budget(profile, graph, balanced, awaited)
    opportunities = find_opportunities(job, budget, costing, reported, threshold, estimated=estimated)
    findings, path = described()
    caveats = () if obstacle else wording.caveats(profile, ranks, replayed=connected, has_kernels=job.has_kernels)
    caveats += coverage.caveats + ((noise_caveat(threshold),) if noisy else ())
    verdict = Verdict(
        *(Outcome.INCONCLUSIVE, obstacle, findings, None, caveats + wording.misfit(error), threshold, costing.step_ns),
        budget=budget,
        replay_error=None if error is None else round(error, 5),
        critical_path=path,
        opportunities=opportunities,
        matched_share=coverage.matched_share,
        gaps=coverage.gaps,
    )
    if findings:
        everything = costing.gains([reported])[0]
        return replace(verdict, outcome=Outcome.SLOW, headline=findings[0].headline, recoverable_fraction=everything)
    if obstacle:
        return verdict
    if coverage.gaps:
        return replace(verdict, headline=coverage.headline)
    if not fits:
        return replace(verdict, headline=wording.misfit_headline())
    headline = wording.healthy_headline(
        threshold * (SHARED_CORES_MARGIN if noisy else 1), verdict.opportunities, budget
    )
    return replace(verdict, outcome=Outcome.HEALTHY, headline=headline, recoverable_fraction=0.0)


def _obstacle(profile: ClusterProfile, matching: Matching, ranks: list[int]) -> str:
    if not matching.trusted:
        return tr("No verdict: the ranks' operations do not pair up. Record the same steps on every rank, with groups.")
    if len(profile.ranks) < 2:
        return tr("No verdict: one rank has no peers to be compared with. Open the folder that holds all ranks.")
    if len(ranks) < 2 or not profile.steps:
        lack = tr("No verdict: fewer than two ranks have step times or shared communication.")
        return with_hint(lack, profile, Recordable.COMMUNICATION)
    return ""


def _suspects(detector: Callable[[Inspection], Iterable[Suspect]], job: Inspection) -> list[Suspect]:
    return list(job.progress.each(detector(job)))


def _channels(job: Inspection, graph: StepGraph) -> Channels:
    matching = replace(job.matching, transfer=graph.transfer)
    awaited = awaited_ranks(job.profile, matching, job.progress) if job.profile.missing_ranks else None
    return Channels(job.profile, matching, graph.stages, job.least, awaited)


def _with_links(
    job: Inspection,
    graph: StepGraph,
    replay: Callable[[], Replay],
    channels: Channels,
    suspects: list[Suspect],
    threshold: float,
) -> ReplayCosting:
    """Adds slow links and awaited missing ranks to the suspects, and gives the missing ranks stand-ins."""
    matching, complete = replace(job.matching, transfer=graph.transfer), graph
    if shortfall := channels.shortfall():
        suspected = {rank for each in suspects if not each.moving for rank in each.ranks}
        complete = with_stand_ins(job.profile, matching, graph, shortfall, graph.stages, suspected)
    suspects += channels.slow_links()
    costing = ReplayCosting(job.profile, job.matching, replay(), complete, job.progress)
    absent = None if any(each.cause == Cause.WORKLOAD for each in suspects) else channels.absentees()
    if absent and costing.gains([[absent]])[0] >= MISSING_RANK_MARGIN * threshold:
        suspects.append(absent)
    return costing


def _separated(sets: list[list[Suspect]], costing: Costing, threshold: float) -> list[Suspect]:
    """A few suspects whose costs simply add up are findings of their own; otherwise a set is one."""
    small = [members for members in sets if 1 < len(members) <= MAX_SPLIT]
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
        example=suspect.example,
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
