"""Every rank stands still for its data loader, for garbage collection, or for copies."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.suspects import SharedLoss
from rankscope.diagnosis.findings import BudgetPart, Cause, RankInterval
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.graph.storage import PerRank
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
        by_rank = _paused_per_step(job, quantity, gaps, excess)
        time = max(fmean(by_rank[rank] for rank in peers.ranks) for peers in job.classes)
        facts = [tr("It is {share} of the average rank's step.").format(share=percent_text(budget[part]))]
        facts += _longest_copy(job) if cause == Cause.COPY else []
        words = tr(reason).format(time=duration_text(time)), facts, tr(advice)
        yield SharedLoss(cause, *words, Fix(gap=gaps), budget[part], longest_gap(job, gaps, by_rank))


def shared_gaps(job: Inspection, quantity: str, excess: Fix, floor: float = 0) -> PerRank:
    """By rank, a part of each gap beyond `floor`, without what the findings about single ranks already count."""
    lanes = {lane.rank: lane for peers in job.classes if peers.table for lane in peers.table.lanes}

    def part_of(rank: int) -> np.ndarray:
        part = getattr(lane := lanes[rank], quantity)
        if rank in excess.gap:
            part = part - np.clip(excess.gap[rank], 0, lane.gap) * part / np.maximum(lane.gap, 1)
        return np.maximum(part - floor, 0) if floor else part

    return PerRank(lanes, part_of)


def _paused_per_step(job: Inspection, quantity: str, gaps: PerRank, excess: Fix) -> dict[int, float]:
    """Most ranks count in full, and for their totals a large job's lanes need not be built again."""
    assert job.graph
    whole = {rank: float(job.graph.lane_of[rank].totals[quantity].sum()) / len(job.profile.steps) for rank in gaps}
    return whole | time_per_step(job, PerRank(filter(excess.gap.__contains__, gaps), gaps.__getitem__))


def time_per_step(job: Inspection, gaps: PerRank) -> dict[int, float]:
    assert job.graph
    sums = job.graph.sweep(lambda rank: float(gaps[rank].sum()), gaps, job.progress)
    return {rank: time / len(job.profile.steps) for rank, time in zip(gaps, sums, strict=True)}


def longest_gap(job: Inspection, gaps: PerRank, by_rank: dict[int, float]) -> RankInterval:
    """On the rank with the most of them."""
    assert job.graph
    lane = job.graph.lane_of[max(by_rank, key=by_rank.__getitem__)]
    return lane.gap_moment(int(np.argmax(gaps[lane.rank] * (lane.step >= 0))))


def _longest_copy(job: Inspection) -> list[str]:
    copies = job.profile.copies
    name = job.profile.names[np.argmax(np.bincount(copies.name, copies.duration))]
    return [tr("Most of the copying time is in “{name}”.").format(name=name)]
