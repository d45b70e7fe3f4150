"""The chain of work, through the ranks, that sets the step time."""

from functools import partial

import numpy as np

from rankscope.diagnosis.findings import BudgetPart, CriticalPath
from rankscope.diagnosis.graph.budget import OWN_PARTS, as_shares
from rankscope.diagnosis.graph.replay import Leg
from rankscope.diagnosis.graph.step_graph import StepGraph
from rankscope.profiles.intervals import run_starts


def critical_path(graph: StepGraph, path: Leg, awaited: np.ndarray | float = 0) -> CriticalPath | None:
    """`path` is the unchanged replay's longest. `awaited` is each transfer's waiting for an uncaptured rank."""
    transfer = np.where(path.op >= 0, graph.transfer[path.op] if len(graph.transfer) else 0, 0).astype(float)
    waited = float(np.minimum(transfer, awaited[path.op]).sum()) if isinstance(awaited, np.ndarray) else 0.0
    totals = dict.fromkeys(BudgetPart, 0.0)
    totals |= {BudgetPart.COMMUNICATION: float(transfer.sum()) - waited, BudgetPart.WAITING: waited}
    by_rank = {}
    order = np.argsort(path.lane, kind="stable")
    visits = np.split(order, run_starts(path.lane[order])[1:]) if len(order) else []
    for legs, spent in zip(visits, graph.sweep(partial(_own_time, graph, path), visits), strict=True):
        lane = graph.lanes[path.lane[legs[0]]]
        totals.update({part: totals[part] + time for part, time in spent.items()})
        by_rank[lane.rank] = sum(spent.values()) + float(transfer[legs].sum())
    if not (shares := as_shares(totals)):
        return None

    rank, origin = (np.array([getattr(lane, key) for lane in graph.lanes])[path.lane] for key in ("rank", "origin"))
    start = (np.c_[path.start - transfer, path.start].astype(np.int64) + origin[:, None]).ravel()
    end = (np.c_[path.start, path.end].astype(np.int64) + origin[:, None]).ravel()
    op, shown = np.c_[path.op, np.full(len(rank), -1)].ravel(), end > start
    rank_shares = dict(sorted(as_shares(by_rank).items(), key=lambda item: -item[1]))
    return CriticalPath(rank.repeat(2)[shown], start[shown], end[shown], op[shown], shares, rank_shares)


def _own_time(graph: StepGraph, path: Leg, legs: np.ndarray) -> dict[BudgetPart, float]:
    """What these legs, which are of one lane, spend."""
    lane = graph.lanes[path.lane[legs[0]]]
    # Positions in `Lane.spent`: odd ones end a gap, even ones an activity.
    places = np.rint(lane.place(np.concatenate((path.start[legs], path.end[legs])))).astype(np.int64)
    opened, closed = (
        np.bincount(each, minlength=2 * lane.size + 1) for each in (places[: len(legs)], places[len(legs) :])
    )
    on_path = (opened - closed).cumsum()[:-1] > 0
    gaps, kernels = on_path[::2].nonzero()[0], on_path[1::2].nonzero()[0]
    spent = {
        part: float(getattr(lane, quantity)[kernels if part == BudgetPart.COMPUTE else gaps].sum())
        for part, quantity in OWN_PARTS.items()
    }
    if lane.rank in graph.unrecorded:
        spent[BudgetPart.HOST] -= float(graph.unrecorded[lane.rank][gaps].sum())
    return spent
