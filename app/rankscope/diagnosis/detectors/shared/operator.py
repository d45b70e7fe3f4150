"""One operator holds so much of the computing that tuning starts there."""

from collections.abc import Iterator

import numpy as np

from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.suspects import SharedLoss
from rankscope.diagnosis.findings import BudgetPart, Cause, RankInterval
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.thresholds import DOMINANT_OPERATOR_SHARE
from rankscope.formatting import duration_text, percent_text, short_kernel_name
from rankscope.i18n import tr

SPEED_UP = 0.1  # nothing in a profile says how much faster a kernel could be, so the advice names this much
SAMPLED_RANKS = 8


def operator_losses(job: Inspection, budget: dict[BudgetPart, float], excess: Fix) -> Iterator[SharedLoss]:
    if job.graph is None or not job.has_kernels:
        return
    lanes, names = job.graph.lanes, job.profile.names
    sample = lanes[:: max(1, len(lanes) // SAMPLED_RANKS)]
    time = np.sum([np.bincount(lane.label.clip(0), lane.work * (lane.step >= 0), len(names)) for lane in sample], 0)
    label = int(np.argmax(time))
    share = float(time.max()) / max(float(time.sum()), 1)
    # With two or three kinds of kernel, one of them has that share whatever the job.
    if share < max(DOMINANT_OPERATOR_SHARE, 1.5 / max(int(np.count_nonzero(time)), 2)):
        return
    lane = max(sample, key=lambda each: each.work[each.label == label].sum())
    calls = np.flatnonzero((lane.label == label) & (lane.step >= 0))
    at = calls[np.argmax(lane.length[calls])]
    start = lane.origin + int(lane.start[at])
    text = tr("Rank {rank} calls it {count:,.0f} times a step, for {time} each on average.")
    count, mean = len(calls) / len(job.profile.steps), duration_text(lane.length[calls].mean())
    yield SharedLoss(
        Cause.OPERATOR,
        tr("{operator} is {share} of all computing").format(
            operator=short_kernel_name(names[label]), share=percent_text(share)
        ),
        [text.format(rank=lane.rank, count=count, time=mean), tr("The gain is that of making it a tenth faster.")],
        tr("Make it a tenth faster: check its shapes, data type and FLOP/s under Operators, or use a fused kernel."),
        Fix(work=job.graph.per_rank(lambda each: SPEED_UP * each.work * (each.label == label))),
        SPEED_UP * share * budget[BudgetPart.COMPUTE],
        RankInterval(lane.rank, start, start + int(lane.length[at])),
    )
