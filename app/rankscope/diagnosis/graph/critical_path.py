"""The chain of work, through the ranks, that sets the step time."""

import numpy as np

from rankscope.diagnosis.findings import BudgetPart, CriticalPath
from rankscope.diagnosis.graph.budget import as_shares, own_parts
from rankscope.diagnosis.graph.replay import Leg
from rankscope.diagnosis.graph.step_graph import StepGraph
from rankscope.profiles.intervals import runs


def critical_path(graph: StepGraph, path: Leg) -> CriticalPath | None:
    """`path` is the longest one of the graph's unchanged replay."""
    transfer = np.where(path.op >= 0, np.r_[graph.transfer, 0][path.op], 0).astype(float)
    totals = dict.fromkeys(BudgetPart, 0.0) | {BudgetPart.COMMUNICATION: float(transfer.sum())}
    by_rank = {}
    order = np.argsort(path.lane, kind="stable")
    for first, count in zip(*runs(path.lane[order]), strict=True):
        legs = order[first : first + count]
        lane = graph.lanes[path.lane[legs[0]]]
        # Positions in `Lane.spent`: odd ones end a gap, even ones an activity.
        places = np.rint(lane.place(np.r_[path.start[legs], path.end[legs]])).astype(np.int64)
        opened, closed = (np.bincount(each, minlength=2 * len(lane.work) + 1) for each in np.split(places, 2))
        on_path = ((opened - closed).cumsum()[:-1] > 0).astype(float)
        spent = {
            part: float((values * (on_path[1::2] if part == BudgetPart.COMPUTE else on_path[::2])).sum())
            for part, values in own_parts(lane, graph.unrecorded.get(lane.rank)).items()
        }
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
