"""Findings in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rankscope.diagnosis.findings import BudgetPart, Cause, Finding, Opportunity, Pattern
from rankscope.diagnosis.thresholds import MAX_REPLAY_ERROR
from rankscope.formatting import duration_text, percent_text, ranks_text
from rankscope.i18n import mark, tr
from rankscope.profiles.model import ClusterProfile

if TYPE_CHECKING:
    from rankscope.diagnosis.detectors.suspects import SharedLoss, Suspect

_CAUSE_TITLES = {
    Cause.COMPUTE: mark("Slow compute"),
    Cause.FREQUENCY: mark("Low core frequency"),
    Cause.HOST: mark("Host-bound"),
    Cause.GC: mark("Garbage collection"),
    Cause.DATALOADER: mark("Slow data loader"),
    Cause.LINK: mark("Slow link"),
    Cause.STAGE: mark("Heavy pipeline stage"),
    Cause.WORKLOAD: mark("Uneven workload"),
    Cause.UNKNOWN: mark("Unknown cause"),
    Cause.COPY: mark("Slow copies"),
    Cause.HANG: mark("Hang"),
    Cause.COMMUNICATION: mark("Exposed communication"),
    Cause.BUBBLE: mark("Pipeline bubble"),
    Cause.OPERATOR: mark("Dominant operator"),
}
_PART_TITLES = {
    BudgetPart.COMPUTE: mark("Computing"),
    BudgetPart.COPY: mark("Copies"),
    BudgetPart.COMMUNICATION: mark("Exposed communication"),
    BudgetPart.WAITING: mark("Waiting for other ranks"),
    BudgetPart.BUBBLE: mark("Pipeline bubble"),
    BudgetPart.DATALOADER: mark("Data loader"),
    BudgetPart.GC: mark("Garbage collection"),
    BudgetPart.HOST: mark("Waiting for the host"),
}
_PATTERNS = {
    Pattern.PERSISTENT: mark("persistent"),
    Pattern.ONSET: mark("began at step {first}"),
    Pattern.INTERMITTENT: mark("intermittent, in steps {steps}"),
    Pattern.ONE_OFF: mark("once, in step {first}"),
    Pattern.MOVING: mark("moves between ranks"),
}
# For one rank, and for several.
_EVERY_STEP = (
    mark("{who} costs {share} of every step: {reason}. {advice}"),
    mark("{who} cost {share} of every step: {reason}. {advice}"),
)
_OVERALL = (
    mark("{who} costs {share} of step time: {reason}. {advice}"),
    mark("{who} cost {share} of step time: {reason}. {advice}"),
)
_ONCE_UNCOVERED = (
    mark("{who} will cost {share} of step time once the other findings are fixed: {reason}. {advice}"),
) * 2
_REASONS = {
    Cause.COMPUTE: (
        mark("its kernels take {slowdown} longer than its peers'"),
        mark("their kernels take {slowdown} longer than their peers'"),
    ),
    Cause.FREQUENCY: (
        mark("its cores run at a lower clock, so kernels take {slowdown} longer"),
        mark("their cores run at a lower clock, so kernels take {slowdown} longer"),
    ),
    Cause.HOST: (
        mark("its device waits for the host {excess} a step longer than its peers'"),
        mark("their devices wait for the host {excess} a step longer than their peers'"),
    ),
    Cause.GC: (
        mark("Python garbage collection stalls it for {excess}"),
        mark("Python garbage collection stalls them for {excess}"),
    ),
    Cause.DATALOADER: (
        mark("it waits {excess} longer for its data loader"),
        mark("they wait {excess} longer for their data loaders"),
    ),
    Cause.COPY: (
        mark("its memory copies take {excess} a step longer than its peers'"),
        mark("their memory copies take {excess} a step longer than their peers'"),
    ),
    Cause.LINK: (mark("transfers there take {slowdown} longer than elsewhere"),) * 2,
    Cause.STAGE: (mark("this pipeline stage computes {slowdown} longer than the others"),) * 2,
    Cause.WORKLOAD: (mark("the work is uneven, and the late rank keeps changing"),) * 2,
    Cause.UNKNOWN: (mark("the others wait {excess} a step for it"), mark("the others wait {excess} a step for them")),
}
_MEASURES = {
    Cause.HOST: mark("The device is idle {own} a step, against {usual} on its peers."),
    Cause.GC: mark("The device stands still for {own} a step during garbage collection, against {usual} on its peers."),
    Cause.DATALOADER: mark("The device waits {own} a step for the data loader, against {usual} on its peers."),
    Cause.COPY: mark("Copies hold the device up for {own} a step, against {usual} on its peers."),
    Cause.LINK: mark("With every member present, transfers take {own} a step, against {usual} on comparable links."),
    Cause.STAGE: mark("The stage computes for {own} a step, against {usual} on the other stages."),
    Cause.WORKLOAD: mark(
        "A rank with more than its share computes for {own} a step, against {usual} for an even share."
    ),
    Cause.UNKNOWN: mark("The time in question is {own} a step, against {usual} on peers."),
}
_KERNEL_MEASURE = mark("Kernels take {own} a step, against {usual} on its peers.")
_ADVICE = {
    Cause.COMPUTE: mark("Check the card: temperature, errors, and other processes on it."),
    Cause.FREQUENCY: mark("Check the card's cooling and power limit."),
    Cause.HOST: mark("Check the host: CPU contention, core binding, and the calls behind the longest idle gaps."),
    Cause.GC: mark("Turn automatic collection off, and call gc.collect() on all ranks at the same step."),
    Cause.DATALOADER: mark("Check the storage that it reads from, and raise the loader's workers or prefetch."),
    Cause.COPY: mark("Check the card's PCIe link width and speed, its NUMA binding, and that its batches are pinned."),
    Cause.LINK: mark("Check the cables, ports and error counters between these ranks."),
    Cause.STAGE: mark("Move layers from this stage to the others."),
    Cause.WORKLOAD: mark("Balance sequence lengths across data-parallel ranks, or tokens across experts."),
    Cause.UNKNOWN: mark("Capture every rank, and keep the files that hold its kernels."),
}


def cause_title(cause: Cause) -> str:
    return tr(_CAUSE_TITLES[cause])


def part_title(part: BudgetPart) -> str:
    return tr(_PART_TITLES[part])


def shares_text(shares: dict[BudgetPart, float], most: int = len(BudgetPart)) -> str:
    """A budget in one line, largest part first."""
    parts = sorted((part for part in shares if shares[part] >= 0.0005), key=lambda part: -shares[part])[:most]
    return ", ".join(f"{part_title(part)} {percent_text(shares[part])}" for part in parts)


def pattern_text(finding: Finding) -> str:
    return tr(_PATTERNS[finding.pattern]).format(
        first=min(finding.steps, default=0), steps=ranks_text(finding.steps, 6)
    )


def cost_text(finding: Finding) -> str:
    if finding.recoverable_fraction is None:
        return "?"
    text = percent_text(finding.recoverable_fraction)
    if finding.is_hidden:
        text += " → " + percent_text(finding.fraction_after_others or 0)
    return "≈ " * finding.estimated + text


def gain_text(opportunity: Opportunity) -> str:
    return "≈ " * opportunity.estimated + percent_text(opportunity.recoverable_fraction)


def advice(suspect: Suspect) -> str:
    if suspect.advice:
        return suspect.advice
    if suspect.cause == Cause.COMPUTE and suspect.extra_kernels:
        return tr("Find the code that only this rank runs: the operator table shows the extra calls.")
    return tr(_ADVICE[suspect.cause])


def headline(profile: ClusterProfile, finding: Finding, suspect: Suspect) -> str:
    several = len(finding.ranks) > 1
    cost, costs = finding.recoverable_fraction or 0, _EVERY_STEP if finding.pattern == Pattern.PERSISTENT else _OVERALL
    if finding.is_hidden:
        cost, costs = finding.fraction_after_others or 0, _ONCE_UNCOVERED
    excess = duration_text(float(suspect.excess[suspect.excess > 0].mean())) if suspect.excess.any() else "0"
    share = percent_text(cost)
    reason = tr(_REASONS[finding.cause][several]).format(slowdown=percent_text(suspect.slowdown), excess=excess)
    return tr(costs[several]).format(
        who=_who(profile, finding.ranks),
        share=tr("about {share}").format(share=share) if finding.estimated else share,
        reason=suspect.reason or reason,
        advice=finding.advice,
    )


def evidence(profile: ClusterProfile, finding: Finding, suspect: Suspect) -> tuple[str, ...]:
    shows = suspect.excess > 0
    usual = float(suspect.baseline[shows].mean()) if shows.any() else 0.0
    own = usual + float(suspect.excess.sum()) / max(1, int(shows.sum()))
    facts = [
        tr(_MEASURES.get(finding.cause, _KERNEL_MEASURE)).format(own=duration_text(own), usual=duration_text(usual))
    ]
    facts += suspect.facts
    if suspect.absent and not suspect.facts:
        facts.append(tr("The groups that lack these ranks take longer than whole ones."))
    if len(profile.steps) > 1:
        facts.append(tr("It shows in {count} of {all} steps.").format(count=len(finding.steps), all=len(profile.steps)))
    if finding.victims:
        text = tr("It keeps {count} of the ranks waiting, by up to {time} a step.")
        facts.append(text.format(count=len(finding.victims), time=duration_text(finding.victims[0].wait_ns)))
    alone, later = finding.recoverable_fraction or 0, finding.fraction_after_others or 0
    if later > 1.25 * alone + 0.005:
        facts.append(
            tr("Other findings hide part of it: once they are fixed, it costs {share}.").format(
                share=percent_text(later)
            )
        )
    return tuple(facts)


def opportunity_headline(loss: SharedLoss, gain: float, *, estimated: bool) -> str:
    share = tr("about {share}").format(share=percent_text(gain)) if estimated else percent_text(gain)
    text = tr("All ranks can regain {share} of step time: {reason}. {advice}")
    return text.format(share=share, reason=loss.reason, advice=loss.advice)


def healthy_headline(
    threshold: float,
    opportunities: Sequence[Opportunity] = (),
    budget: dict[BudgetPart, float] | None = None,
) -> str:
    text = tr("No slow rank: none costs {share} of step time.")
    sentences = [text.format(share=f"{100 * threshold:g} %")]
    if opportunities:
        sentences.append(opportunities[0].headline)
    elif budget:
        sentences.append(tr("The step goes to: {parts}.").format(parts=shares_text(budget, 3)))
    return " ".join(sentences)


def misfit_headline() -> str:
    return tr("No verdict: no rank stands out, but the replay does not fit this job, so a delay may have gone unseen.")


def misfit(error: float | None) -> tuple[str, ...]:
    if error is None or error <= MAX_REPLAY_ERROR:
        return ()
    text = tr("Costs are rough: the replay is {error} off the measured step time, so it lacks some dependency.")
    return (text.format(error=percent_text(error)),)


def caveats(profile: ClusterProfile, compared: list[int], *, replayed: bool, has_kernels: bool) -> tuple[str, ...]:
    notes = []
    if not replayed:
        notes.append(
            tr("Costs are estimates from step summaries; a replay needs each rank's communication operations.")
        )
    elif not has_kernels:
        notes.append(
            tr("Costs are estimates: not every rank has its kernels, so the time between operations stands in.")
        )
    if profile.missing_ranks:
        notes.append(
            tr("Ranks {ranks} are missing, so costs are estimates.").format(ranks=ranks_text(profile.missing_ranks, 6))
        )
    if left_out := set(profile.ranks) - set(compared):
        notes.append(tr("Ranks {ranks} have too little data to be compared.").format(ranks=ranks_text(left_out, 6)))
    return tuple(notes)


def _who(profile: ClusterProfile, ranks: tuple[int, ...]) -> str:
    hosts = {profile.rank_info[rank].host_name if rank in profile.rank_info else "" for rank in ranks}
    host = hosts.pop() if len(hosts) == 1 else ""
    if len(ranks) == 1:
        text = tr("Rank {ranks} on {host}") if host else tr("Rank {ranks}")
    elif host and len(ranks) == sum(info.host_name == host for info in profile.rank_info.values()):
        text = tr("Ranks {ranks}, all of {host},")
    else:
        text = tr("Ranks {ranks} on {host}") if host else tr("Ranks {ranks}")
    return text.format(ranks=ranks_text(ranks, 6), host=host)
