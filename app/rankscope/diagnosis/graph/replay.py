"""The what-if replay: the job as a graph of who waits for whom, run again with some time taken out.

A node is the moment at which an event's last member arrives, or at which a rank goes on after waiting for something
that ran beside its work. An edge is one rank's transfer and own time from one such moment to the next.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from rankscope.diagnosis.arrays import reduce_by
from rankscope.diagnosis.graph.lanes import Lane
from rankscope.profiles.intervals import runs
from rankscope.progress import Progress

_SCENARIOS_AT_ONCE = 12


@dataclass(eq=False)
class Fix:
    """Time to take out: by rank, per activity of its lane; and from transfers, per row of `profile.ops`."""

    work: dict[int, np.ndarray] = field(default_factory=dict)
    gap: dict[int, np.ndarray] = field(default_factory=dict)
    transfer: np.ndarray | float = 0.0

    @staticmethod
    def all_of(fixes: Iterable["Fix"]) -> "Fix":
        total = Fix()
        for fix in fixes:
            for summed, added in ((total.work, fix.work), (total.gap, fix.gap)):
                summed.update({rank: summed.get(rank, 0) + less for rank, less in added.items()})
            total.transfer = total.transfer + fix.transfer
        return total


@dataclass(frozen=True, eq=False)
class Replayed:
    fix: Fix
    times: np.ndarray  # of every node
    step_ns: np.ndarray


@dataclass(frozen=True, eq=False)
class Cast:
    """Who takes part. The arrays have one entry per operation: those of `profile.ops`, then any stand-ins'."""

    lanes: Sequence[Lane]
    offsets: np.ndarray  # of the clocks, by rank
    unrecorded: dict[int, np.ndarray]  # by rank, the waiting inside each gap, which no scenario keeps
    event: np.ndarray
    waits: np.ndarray
    transfer: np.ndarray
    fixed_like: np.ndarray | slice = field(default_factory=lambda: slice(None))  # whose `Fix.transfer` applies
    models: dict[int, int] = field(default_factory=dict)  # stand-in -> the rank that it copies

    def model_of(self, rank: int) -> int:
        return self.models.get(rank, rank)


class Replay:
    def __init__(self, steps: Sequence[int], cast: Cast) -> None:
        lanes = cast.lanes
        self._cast, self._lanes = cast, {lane.rank: lane for lane in lanes}
        self._steps, self._op_count = np.array(steps), len(cast.event)
        begins = np.array([lane.origin - int(cast.offsets[cast.model_of(lane.rank)]) for lane in lanes])
        begins = (begins - int(np.median(begins - begins[0])) - begins[0]).astype(float)
        # What an edge adds to its source: a transfer, a lane's beginning, or (last) nothing.
        self._addends = np.r_[cast.transfer, begins, 0.0]
        self._first_step_node = int(cast.event.max()) + 2
        self._node_count = self._first_step_node + len(self._steps)
        self._op_node = cast.event.copy()
        self._op_node[~cast.waits] = self._new_nodes(int((~cast.waits).sum()))
        self._moments: dict[int, tuple[slice, np.ndarray]] = {}
        self._point_count = 0
        arrivals, others = zip(*(self._edges(lane, at) for at, lane in enumerate(lanes)), strict=True)
        self._points = np.concatenate([self._own_time(rank, Fix()) for rank in self._lanes])
        self._arrivals = np.concatenate(arrivals, axis=1)
        self._arrival_rows = np.concatenate([np.arange(lane.rows.start, lane.rows.stop) for lane in lanes])
        self._schedule(np.concatenate([self._arrivals, *others], axis=1))

    def run(self, fixes: Sequence[Fix], progress: Progress) -> list[Replayed]:
        results = []
        for first in range(0, len(fixes), _SCENARIOS_AT_ONCE):
            batch = fixes[first : first + _SCENARIOS_AT_ONCE]
            weights = np.empty((len(self._source), len(batch)))
            for column, fix in enumerate(batch):
                progress.check()
                weights[:, column] = np.maximum.reduceat(self._weigh(self._parallel, fix), self._bundles)[self._kept]
            times = np.zeros((self._node_count, len(batch)))
            for edges, nodes, firsts in self._levels:
                reached = times[self._source[edges]]
                reached += weights[edges]
                times[nodes] = reached if firsts is None else np.maximum.reduceat(reached, firsts)
            ends = np.maximum.accumulate(times[self._first_step_node :][: len(self._steps)])
            step_ns = np.diff(ends, axis=0, prepend=0)
            results += [Replayed(fix, times[:, column], step_ns[:, column]) for column, fix in enumerate(batch)]
        return results

    def durations(self, replayed: Replayed) -> np.ndarray:
        """How long each operation lasts in a scenario, waiting included."""
        rows, durations = self._arrival_rows, np.zeros(self._op_count)
        start = replayed.times[self._arrivals[0]] + self._weigh(self._arrivals, replayed.fix)
        durations[rows] = replayed.times[self._op_node[rows]] + self._addends_with(replayed.fix)[rows] - start
        return durations

    def _new_nodes(self, count: int) -> np.ndarray:
        self._node_count += count
        return np.arange(self._node_count - count, self._node_count)

    def _edges(self, lane: Lane, position: int) -> tuple[np.ndarray, np.ndarray]:
        """Columns of source, target, addend, and the points that own time runs from and to: arrivals, then the rest."""
        count, nothing = len(lane.post), len(self._addends) - 1
        rows, node = np.arange(lane.rows.start, lane.rows.stop), self._op_node[lane.rows]
        counted = lane.step >= 0
        step_ends = reduce_by(
            np.maximum, np.searchsorted(self._steps, lane.step[counted]), lane.reach[counted], len(self._steps), 0
        )
        moments = np.r_[0, lane.post, lane.end, step_ends]
        first, self._point_count = self._point_count, self._point_count + len(moments)
        self._moments[lane.rank] = slice(first, self._point_count), moments
        post_point = first + 1 + np.arange(count)

        # An anchor is where the rank goes on after waiting; the first is its beginning.
        joined = np.argsort(lane.join, kind="stable")[: np.count_nonzero(~np.isnan(lane.join))]
        posted_from = np.searchsorted(lane.join[joined], lane.post, side="right")
        apart = np.flatnonzero((posted_from[joined] != np.arange(len(joined))) | lane.overlapped[joined])
        anchor_node = np.r_[self._first_step_node - 1, node[joined]]
        anchor_addend = np.r_[self._op_count + position, rows[joined]]
        anchor_point = np.r_[first, post_point[joined] + count]
        anchor_node[apart + 1], anchor_addend[apart + 1] = self._new_nodes(len(apart)), nothing

        def after(anchor: np.ndarray, target: np.ndarray, point: np.ndarray) -> np.ndarray:
            return np.stack([anchor_node[anchor], target, anchor_addend[anchor], anchor_point[anchor], point])

        def once_over(op: np.ndarray, target: np.ndarray) -> np.ndarray:
            return np.stack([node[op], target, rows[op], post_point[op], post_point[op]])

        free, queued = np.flatnonzero(~self._cast.waits[lane.rows]), np.flatnonzero(lane.queued_behind >= 0)
        steps = np.arange(len(self._steps))
        last_anchor = np.searchsorted(lane.join[joined], step_ends, side="right")
        others = [
            after(posted_from[free], node[free], post_point[free]),
            after(apart, anchor_node[apart + 1], anchor_point[apart + 1]),
            once_over(joined[apart], anchor_node[apart + 1]),
            once_over(lane.queued_behind[queued], node[queued]),
            after(last_anchor, self._first_step_node + steps, first + 1 + 2 * count + steps),
        ]
        return after(posted_from, self._cast.event[lane.rows], post_point), np.concatenate(others, axis=1)

    def _schedule(self, edges: np.ndarray) -> None:
        """Bundle parallel edges, and sort the bundles into levels that depend only on earlier ones."""
        key = edges[0] * self._node_count + edges[1]
        order = np.argsort(key, kind="stable")
        self._parallel, self._bundles = edges[:, order], runs(key[order])[0]
        source, target = self._parallel[:2, self._bundles]
        level = _levels(source, target, self._node_count)
        kept = np.flatnonzero(level[source] < level[target])
        self._kept = kept = kept[np.argsort(level[target[kept]] * self._node_count + target[kept], kind="stable")]
        self._source, target = source[kept], target[kept]
        firsts = runs(target)[0]
        nodes = target[firsts]
        node_bounds = np.r_[runs(level[nodes])[0], len(nodes)]
        edge_bounds = np.r_[firsts, len(target)][node_bounds]
        firsts -= np.repeat(edge_bounds[:-1], np.diff(node_bounds))
        self._levels = [
            (slice(begin, end), nodes[low:high], None if end - begin == high - low else firsts[low:high])
            for (begin, end), (low, high) in zip(
                pairwise(edge_bounds.tolist()), pairwise(node_bounds.tolist()), strict=True
            )
        ]

    def _own_time(self, rank: int, fix: Fix) -> np.ndarray:
        model = self._cast.model_of(rank)
        less_gap = fix.gap.get(model, 0.0) + self._cast.unrecorded.get(model, 0.0)
        return self._lanes[rank].own_time(self._moments[rank][1], fix.work.get(model, 0.0), less_gap)

    def _addends_with(self, fix: Fix) -> np.ndarray:
        addends = self._addends.copy()
        if isinstance(fix.transfer, np.ndarray):
            addends[: self._op_count] = np.maximum(self._cast.transfer - fix.transfer[self._cast.fixed_like], 0)
        return addends

    def _weigh(self, edges: np.ndarray, fix: Fix) -> np.ndarray:
        points = self._points.copy()
        for rank, (place, _) in self._moments.items():
            if (model := self._cast.model_of(rank)) in fix.work or model in fix.gap:
                points[place] = self._own_time(rank, fix)
        return self._addends_with(fix)[edges[2]] + points[edges[4]] - points[edges[3]]


def _levels(source: np.ndarray, target: np.ndarray, count: int) -> np.ndarray:
    """Each node's longest distance from a start; edges are sorted by source. A mismatch can make a cycle: it is cut."""
    bounds, targets = np.searchsorted(source, np.arange(count + 1)).tolist(), target.tolist()
    unmet = np.bincount(target, minlength=count)
    ready, pending = np.flatnonzero(unmet == 0).tolist(), unmet.tolist()
    level = [0] * count
    touched: list[int] = []
    oldest = 0
    while ready:
        for node in ready:
            beyond = level[node] + 1
            for after in targets[bounds[node] : bounds[node + 1]]:
                if pending[after] > 0:
                    if level[after] < beyond:
                        level[after] = beyond
                    pending[after] -= 1
                    (touched if pending[after] else ready).append(after)
        while oldest < len(touched) and not pending[touched[oldest]]:
            oldest += 1
        ready = touched[oldest : oldest + 1]
        for node in ready:
            pending[node] = 0
    return np.array(level)
