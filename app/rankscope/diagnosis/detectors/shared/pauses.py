"""Every rank stands still for its data loader, for garbage collection, or for copies."""

from collections.abc import Iterator

import numpy as np

from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.suspects import SharedLoss
from rankscope.diagnosis.findings import BudgetPart, Cause, Moment
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import mark, tr

_PAUSES = {
    Cause.DATALOADER: (
        BudgetPart.DATALOADER,
        "loader",
        mark("the devices wait {time} a step for the data loader"),
        mark(
            "Load the next batch during the step: raise num_workers and prefetch_factor, or read from faster storage."
        ),
    ),
    Cause.GC: (
        BudgetPart.GC,
        "gc",
        mark("the devices wait {time} a step for Python's garbage collection"),
        mark("Call gc.freeze() after set-up, turn automatic collection off, and collect every few hundred steps."),
    ),
    Cause.COPY: (
        BudgetPart.COPY,
        "copy",
        mark("the devices spend {time} a step on memory copies while nothing computes"),
        mark("Copy from pinned memory with non_blocking=True, on a stream of its own and one batch ahead."),
    ),
}


def pause_losses(job: Inspection, budget: dict[BudgetPart, float], excess: Fix) -> Iterator[SharedLoss]:
    for cause, (part, quantity, reason, advice) in _PAUSES.items():
        if budget[part] * job.step_ns * len(job.classes) < job.least or not job.has_kernels:
            continue
        gaps = shared_gaps(job, quantity, excess)
        time = max(mean_per_step(job, {rank: gaps[rank] for rank in peers.ranks}) for peers in job.classes)
        facts = [tr("It is {share} of the average rank's step.").format(share=percent_text(budget[part]))]
        facts += _longest_copy(job) if cause == Cause.COPY else []
        words = tr(reason).format(time=duration_text(time)), facts, tr(advice)
        yield SharedLoss(cause, *words, Fix(gap=gaps), budget[part], longest_gap(job, gaps))


def shared_gaps(job: Inspection, quantity: str, excess: Fix) -> dict[int, np.ndarray]:
    """By rank, a part of each gap, without what the findings about single ranks already count."""
    gaps = {}
    for lane in (lane for peers in job.classes if peers.table for lane in peers.table.lanes):
        part = np.broadcast_to(getattr(lane, quantity), len(lane.work))
        if lane.rank in excess.gap:
            part = part - np.clip(excess.gap[lane.rank], 0, lane.gap) * part / np.maximum(lane.gap, 1)
        gaps[lane.rank] = part
    return gaps


def mean_per_step(job: Inspection, gaps: dict[int, np.ndarray]) -> float:
    return float(np.mean([each.sum() for each in gaps.values()])) / len(job.profile.steps)


def longest_gap(job: Inspection, gaps: dict[int, np.ndarray]) -> Moment:
    """On the rank with the most of them."""
    rank = max(gaps, key=lambda each: gaps[each].sum())
    lane = next(lane for lane in (job.graph.lanes if job.graph else ()) if lane.rank == rank)
    return lane.gap_moment(int(np.argmax(gaps[rank] * (lane.step >= 0))))


def _longest_copy(job: Inspection) -> list[str]:
    copies = job.profile.copies
    name = job.profile.names[np.argmax(np.bincount(copies.name, copies.duration))]
    return [tr("Most of the copying time is in “{name}”.").format(name=name)]
