"""The stages of a balanced pipeline still wait while it fills and drains."""

import math
from collections.abc import Iterator

import numpy as np

from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.suspects import SharedLoss
from rankscope.diagnosis.findings import BudgetPart, Cause, RankInterval
from rankscope.diagnosis.graph.budget import between_stages, held_by_operation
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.thresholds import TARGET_BUBBLE_SHARE
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import tr

MAX_SPLIT = 16


def bubble_losses(job: Inspection, budget: dict[BudgetPart, float], excess: Fix) -> Iterator[SharedLoss]:
    """Filling and draining take a fixed number of microbatches, so microbatches k times finer leave 1/k of it."""
    share = budget[BudgetPart.BUBBLE]
    if share * job.step_ns < job.least:
        return
    wanted = share / max(1 - share, 1e-3) * (1 - TARGET_BUBBLE_SHARE) / TARGET_BUBBLE_SHARE
    split = int(np.clip(2 ** math.ceil(math.log2(wanted)), 2, MAX_SPLIT))
    time = duration_text(share * job.step_ns)
    reason = tr("each stage waits {time} a step while the pipeline fills and drains").format(time=time)
    facts = [
        tr("It is {share} of the average rank's step.").format(share=percent_text(share)),
        tr("The gain assumes that smaller microbatches compute as efficiently."),
    ]
    text = tr("Split the batch into {split} times as many microbatches, or interleave that many virtual stages.")
    yield SharedLoss(
        Cause.BUBBLE, reason, facts, text.format(split=split), None, share * (1 - 1 / split), _longest(job)
    )


def _longest(job: Inspection) -> RankInterval | None:
    if job.graph is None:
        return None
    ops = job.profile.ops
    row = int(np.argmax(held_by_operation(job.profile, job.graph) * between_stages(job.profile, job.graph)))
    return RankInterval(int(ops.rank[row]), int(ops.start[row]), int(ops.end[row]))
