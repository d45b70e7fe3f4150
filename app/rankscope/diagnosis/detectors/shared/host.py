"""Every device waits for its host: in long stalls, after synchronisations, or because launches outlast kernels."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.shared.pauses import longest_gap, shared_gaps, time_per_step
from rankscope.diagnosis.detectors.suspects import SharedLoss
from rankscope.diagnosis.findings import BudgetPart, Cause
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.graph.storage import PerRank
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, runs_on_cpu, with_hint

DEVICE_GAP_NS = 1_000  # a device needs about this long between two kernels that are both queued
STALL_NS = 1_000_000  # no launch takes this long: the host is doing something else
MIN_QUEUED_NS = 100_000  # a kernel launched this long before it starts had a queue ahead of it
SAMPLED_RANKS = 4


def host_losses(job: Inspection, budget: dict[BudgetPart, float], excess: Fix) -> Iterator[SharedLoss]:
    share = budget[BudgetPart.HOST]
    if share * job.step_ns < job.least:
        return
    facts = [tr("It is {share} of the average rank's step.").format(share=percent_text(share))]
    if not job.has_kernels:
        free = float(np.median(job.profile.step_times.free))
        reason = tr("the devices idle {time} a step").format(time=duration_text(free))
        advice = with_hint(tr("The step table does not say what they wait for."), job.profile, Recordable.KERNELS)
        yield SharedLoss(Cause.HOST, reason, facts, advice, None, free / job.step_ns)
        return

    gaps = shared_gaps(job, "idle", excess, DEVICE_GAP_NS)
    sample = list(gaps)[:: max(1, len(gaps) // SAMPLED_RANKS)]
    idle = np.concatenate([gaps[rank] for rank in sample])
    per_step = len(sample) * len(job.profile.steps)
    if idle[idle > STALL_NS].sum() > 0.7 * idle.sum():
        gaps = _stalls(gaps)
        reason = tr("the devices wait {time} a step while the host is busy with other things")
        text = tr("Gaps of over {limit} hold most of it: {count:.3g} of them a step.")
        facts.append(text.format(limit=duration_text(STALL_NS), count=np.count_nonzero(idle > STALL_NS) / per_step))
        advice = tr("Take that work out of the step, or move it to another thread: logging, metrics, checkpoints.")
        fix = Fix(gap=gaps)
    else:
        reason = tr("the devices wait {time} a step for the host to launch their next kernel")
        kernels = [job.profile.kernels.of_rank(rank) for rank in sample]
        durations = np.concatenate([each.duration for each in kernels])
        text = tr("A rank runs {count:,.0f} kernels a step. Half are shorter than {kernel}, and a gap averages {gap}.")
        gap = duration_text(idle.sum() / len(durations))
        facts.append(text.format(count=len(durations) / per_step, kernel=duration_text(np.median(durations)), gap=gap))
        advice = tr("Launch fewer, larger kernels: capture the step as a graph, compile it, or fuse operators.")
        if runs_on_cpu(job.profile):
            advice = tr("Run less Python between operators: compile the model, or use larger batches.")
        fix = Fix(gap=gaps, instant_host=True)
    count, after = np.sum([_synchronisations(job, rank) for rank in sample], axis=0) / per_step
    if count >= 2 and after > 0.3 * idle.sum() / per_step:
        text = tr("The host waits for the device {count:.0f} times a step, and the device then idles {time} in all.")
        facts.append(text.format(count=count, time=duration_text(after)))
        advice = tr("Remove synchronisations such as .item(), .cpu() and printing tensors, so the host can run ahead.")
    by_rank = time_per_step(job, gaps)
    time = fmean(by_rank.values())
    words = reason.format(time=duration_text(time)), facts, advice
    yield SharedLoss(Cause.HOST, *words, fix, time / job.step_ns, longest_gap(job, gaps, by_rank))


def _stalls(gaps: PerRank) -> PerRank:
    return PerRank(gaps, lambda rank: np.where((own := gaps[rank]) > STALL_NS, own, 0))


def _synchronisations(job: Inspection, rank: int) -> tuple[int, float]:
    """How often the host stopped launching until its queue had run dry, and the device's idle time that followed."""
    kernels = job.profile.kernels.of_rank(rank)
    kernels = kernels.take(kernels.launch > 0)
    if len(kernels) < 2 or job.graph is None:
        return 0, 0.0
    lane = job.graph.lane_of[rank]
    drained = np.maximum.accumulate(kernels.end)[:-1]
    stopped = (kernels.launch[1:] > drained) & (drained - kernels.launch[:-1] > MIN_QUEUED_NS)
    # Until the host is ahead again, every gap is the synchronisation's.
    behind = kernels.launch[1:] > drained
    stretch = np.cumsum(~behind)
    following = behind & np.isin(stretch, stretch[stopped])
    idle = lane.idle[
        np.searchsorted(lane.start, kernels.start[1:][following] - lane.origin).clip(0, len(lane.idle) - 1)
    ]
    return int(stopped.sum()), float(idle.sum())
