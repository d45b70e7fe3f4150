"""Transfers that no computation hides, even when nobody is late."""

from collections.abc import Iterator

import numpy as np

from rankscope.diagnosis.arrays import combine
from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.suspects import SharedLoss
from rankscope.diagnosis.findings import BudgetPart, Cause, RankInterval
from rankscope.diagnosis.graph.budget import held_by_operation
from rankscope.diagnosis.graph.step_graph import Fix, StepGraph
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import mark, tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.profiles.intervals import run_starts
from rankscope.profiles.model import OpKind

BACKWARD_SHARE = 2 / 3  # of a step's computing, which is what gradients can hide behind
PIECES = 4  # a lone transfer is cut into this many to be overlapped, and the last still shows
_KINDS = {
    OpKind.ALL_REDUCE: "all-reduce",
    OpKind.ALL_GATHER: "all-gather",
    OpKind.REDUCE_SCATTER: "reduce-scatter",
    OpKind.ALL_TO_ALL: "all-to-all",
    OpKind.BROADCAST: "broadcast",
}
_OVERLAP_GRADIENTS = mark(
    "Reduce each bucket of gradients during the backward pass, as DDP does and Megatron's --overlap-grad-reduce."
)
_OVERLAP_LAYERS = mark(
    "Overlap them with computing: prefetch the next layer's, or split each as --tp-comm-overlap does."
)
_OVERLAP_EXPERTS = mark("Overlap the experts' all-to-alls with another microbatch's computing, or with shared experts.")
_SEND_LESS = mark("They overlap as far as they can, so halve the bytes: send 16-bit values, or communicate less often.")


def communication_losses(job: Inspection, budget: dict[BudgetPart, float], excess: Fix) -> Iterator[SharedLoss]:
    share, graph, ops = budget[BudgetPart.COMMUNICATION], job.graph, job.profile.ops
    if share * job.step_ns < job.least:
        return
    facts = [tr("It is {share} of the average rank's step.").format(share=percent_text(share))]
    reason = tr("transfers take {time} a step while nothing computes").format(time=duration_text(share * job.step_ns))
    if graph is None or not len(ops):
        lack = tr("Overlap communication with computing. The step table does not say which operations show.")
        advice = with_hint(lack, job.profile, Recordable.COMMUNICATION)
        hidden = min(share * (1 - 1 / PIECES), BACKWARD_SHARE * budget[BudgetPart.COMPUTE])
        yield SharedLoss(Cause.COMMUNICATION, reason, facts, advice, None, hidden)
        return
    transfer, exposed = graph.transfer - excess.transfer, held_by_operation(job.profile, graph)
    np.minimum(exposed, np.maximum(transfer, 0, out=transfer), out=exposed)
    if not exposed.any() or not budget[BudgetPart.COMPUTE]:
        return
    beside, back_to_back = _begun_beside_computing(graph), graph.back_to_back
    per_step = len(graph.lanes) * len(job.profile.steps)
    kind = int(np.argmax(np.bincount(ops.kind, exposed)))
    if exposed[beside].sum() > exposed.sum() / 2:
        less, advice = transfer / 2 * (ops.step >= 0), _SEND_LESS
    else:
        # Of buckets that follow each other only the last has nothing left to hide behind.
        last_of_many = ~back_to_back & np.r_[False, back_to_back[:-1]]
        less = np.where(back_to_back, 1, 1 - 1 / PIECES)
        less *= exposed
        less[beside | last_of_many] = 0
        room = BACKWARD_SHARE * budget[BudgetPart.COMPUTE] * job.step_ns * per_step
        less *= min(1, room / max(less.sum(), 1))
        advice = _overlap_advice(job, kind, back_to_back)
    rows = (ops.kind == kind) & (ops.step >= 0)
    text = tr("{share} of it is in {kind} operations, {count:,.0f} a step.")
    name = _KINDS.get(OpKind(kind), tr("other"))
    facts.append(
        text.format(share=percent_text(exposed[rows].sum() / exposed.sum()), kind=name, count=rows.sum() / per_step)
    )
    row = int(np.argmax(exposed * rows))
    example = RankInterval(int(ops.rank[row]), int(ops.end[row] - exposed[row]), int(ops.end[row]))
    fix = Fix(transfer=less)
    yield SharedLoss(Cause.COMMUNICATION, reason, facts, tr(advice), fix, less.sum() / per_step / job.step_ns, example)


def _begun_beside_computing(graph: StepGraph) -> np.ndarray:
    """Per operation. One that had to queue behind such an operation was issued in time too."""
    beside = np.zeros(len(graph.event), bool)
    for lane in graph.lanes:
        beside[lane.rows] = lane.overlapped | (lane.queued_behind >= 0)
    return beside


def _overlap_advice(job: Inspection, kind: int, back_to_back: np.ndarray) -> str:
    ops = job.profile.ops
    if kind == OpKind.ALL_TO_ALL:
        return _OVERLAP_EXPERTS
    if kind not in (OpKind.ALL_REDUCE, OpKind.REDUCE_SCATTER):
        return _OVERLAP_LAYERS
    rows = ops.kind == kind
    first = run_starts(ops.rank, ops.step)
    first = first[np.logical_or.reduceat(rows, first)]
    # Operations that follow each other at once are a burst. Gradients come in a few, a layer's in one for each layer.
    with_kind = np.logical_or.reduceat(rows, np.append(0, np.flatnonzero(~back_to_back[:-1]) + 1))
    bursts = np.count_nonzero(with_kind) / len(np.unique(combine(ops.rank[first], ops.step[first])))
    return _OVERLAP_GRADIENTS if bursts <= 3 else _OVERLAP_LAYERS
