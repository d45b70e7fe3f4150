"""Where the average rank's step goes, in parts that sum to 1."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from rankscope.diagnosis.arrays import reduce_by
from rankscope.diagnosis.findings import BudgetPart
from rankscope.diagnosis.graph.lanes import Lane
from rankscope.diagnosis.graph.step_graph import StepGraph
from rankscope.profiles.model import ClusterProfile, is_point_to_point

Key = TypeVar("Key")
# The array of a lane in which each part of a rank's own time is.
OWN_PARTS = {
    BudgetPart.COMPUTE: "work",
    BudgetPart.COPY: "copy",
    BudgetPart.DATALOADER: "loader",
    BudgetPart.GC: "gc",
    BudgetPart.HOST: "idle",
}


def as_shares(times: dict[Key, float]) -> dict[Key, float]:
    total = sum(times.values())
    return {key: time / total for key, time in times.items()} if total > 0 else {}


def held_by_operation(profile: ClusterProfile, graph: StepGraph) -> np.ndarray:
    """`StepGraph.held`, within the steps."""
    return graph.held * (profile.ops.step >= 0)


def between_stages(profile: ClusterProfile, graph: StepGraph) -> np.ndarray:
    """Per row of `profile.ops`, whether it joins different stages of a pipeline."""
    if len(graph.tables) < 2:
        return np.zeros(len(profile.ops), bool)
    return is_point_to_point(profile.ops.kind) | graph.joins_stages


def time_budget(
    profile: ClusterProfile,
    graph: StepGraph | None,
    balanced: np.ndarray | None = None,
    awaited: np.ndarray | float = 0,
) -> dict[BudgetPart, float]:
    """Empty if nothing tells computing from idling.

    `balanced` is each operation's duration in a replay with no rank late: what stages still wait there is the bubble.
    `awaited` is the part of each transfer that a finding puts down to waiting for a rank that was not captured.
    """
    times = _from_lanes(profile, graph, balanced, awaited) if graph else {}
    if graph and graph.has_kernels:
        return as_shares(times)
    table = profile.step_times
    if not len(table):
        return {}
    # Without kernels, the profiler's own table knows better how much computing ran beside communication.
    parts = (BudgetPart.COMMUNICATION, BudgetPart.WAITING, BudgetPart.BUBBLE)
    exposed = as_shares({part: times[part] for part in parts} if times else _summary_waits(profile))
    totals = dict.fromkeys(BudgetPart, 0.0)
    totals[BudgetPart.COMPUTE], totals[BudgetPart.HOST] = float(table.computing.sum()), float(table.free.sum())
    for part, share in (exposed or {BudgetPart.COMMUNICATION: 1.0}).items():
        totals[part] = share * float(table.not_overlapped.sum())
    return as_shares(totals)


def _from_lanes(
    profile: ClusterProfile, graph: StepGraph, balanced: np.ndarray | None, awaited: np.ndarray | float
) -> dict[BudgetPart, float]:
    totals = dict.fromkeys(BudgetPart, 0.0)
    for part, quantity in OWN_PARTS.items():
        totals[part] = _in_steps(graph.lanes, quantity)
    # The tables' lanes lack the waits that nothing recorded.
    host = _in_steps([lane for table in graph.tables for lane in table.lanes], "idle")
    totals[BudgetPart.WAITING], totals[BudgetPart.HOST] = totals[BudgetPart.HOST] - host, host
    held = held_by_operation(profile, graph)
    moving = np.subtract(graph.transfer, awaited, dtype=float)
    totals[BudgetPart.COMMUNICATION] = float(moving.clip(0, held, out=moving).sum())
    rows = between_stages(profile, graph).nonzero()[0]
    bubble = float(np.maximum(held[rows] - graph.transfer[rows], 0).sum())
    if balanced is not None and bubble:
        # Overlap with kernels hides as much of an operation as it did in the recording.
        hidden = profile.ops.end[rows] - profile.ops.start[rows] - held[rows]
        bubble = min(bubble, float(np.maximum(balanced[rows] - graph.transfer[rows] - hidden, 0).sum()))
    totals[BudgetPart.BUBBLE] = bubble
    totals[BudgetPart.WAITING] += max(0, float(held.sum()) - totals[BudgetPart.COMMUNICATION] - bubble)
    return totals


def _in_steps(lanes: Sequence[Lane], quantity: str) -> float:
    return float(np.sum([lane.totals[quantity] for lane in lanes], axis=0)[:-1].sum())


def _summary_waits(profile: ClusterProfile) -> dict[BudgetPart, float]:
    """In each step, the rank that communicates least is taken to wait for nobody."""
    table = profile.step_times
    bubble = np.clip(table.bubble, 0, table.not_overlapped)
    rest, step = table.not_overlapped - bubble, np.searchsorted(profile.steps, table.step)
    least = reduce_by(np.minimum, step, rest, len(profile.steps), int(rest.max()))[step]
    return {
        BudgetPart.COMMUNICATION: float(least.sum()),
        BudgetPart.WAITING: float((rest - least).sum()),
        BudgetPart.BUBBLE: float(bubble.sum()),
    }
