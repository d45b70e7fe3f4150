"""The what-if replay: the step graph run again with some time taken out or moved.

A node is a moment: the last member of an event arrives, a rank goes on after waiting, or a step ends. An edge is one
rank's way from one such moment to the next: the transfer that it was in, if any, and then its own work and gaps. Two
ranks that compute for 3 and 5 before an all-reduce of 1 finish at max(3, 5) + 1; take 2 from the second, and at 4.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import reduce_by
from rankscope.diagnosis.graph.lanes import Lane
from rankscope.diagnosis.graph.levels import LongestPaths
from rankscope.diagnosis.graph.step_graph import Fix, StepGraph
from rankscope.profiles.intervals import runs
from rankscope.progress import Progress

_SCENARIOS_AT_ONCE = 12


@dataclass(frozen=True, eq=False)
class Replayed:
    fix: Fix
    times: np.ndarray  # of every node
    step_ns: np.ndarray


class Edges(NamedTuple):
    """An edge's length is its fixed delay, plus the own time from one point of a lane to another."""

    source: np.ndarray
    target: np.ndarray
    delay: np.ndarray  # an operation's row for its transfer; beyond the rows, a lane's late start, or none
    from_point: np.ndarray
    to_point: np.ndarray

    def take(self, rows: np.ndarray | slice) -> "Edges":
        return Edges(*(column[rows] for column in self))

    @staticmethod
    def join(parts: Sequence["Edges"]) -> "Edges":
        return Edges(*map(np.concatenate, zip(*parts, strict=True)))


class Leg(NamedTuple):
    """Consecutive edges of a path. Times count from the origin of the edge's lane."""

    lane: np.ndarray  # position in the graph's lanes
    op: np.ndarray  # the row whose transfer comes first, or -1
    start: np.ndarray  # of the own time that follows
    end: np.ndarray


class _Points:
    """The moments of one lane between which edges run. Those at the end are also reached at the host's pace."""

    def __init__(self, lane: Lane, first: int, moments: np.ndarray, paced_by: np.ndarray) -> None:
        """`paced_by` is, for each of the last moments, the kernel of `lane.run_ahead` that precedes it."""
        self.lane, self.moments, self._paced_by = lane, moments, paced_by
        self.rows = slice(first, first + len(moments))
        place = lane.place(moments)
        self._knot = np.minimum(place.astype(np.int32), 2 * len(lane.work) - 1)
        self._beyond = place - self._knot

    def own_time(self, less_work: np.ndarray | float, less_gap: np.ndarray | float, instant_host: bool) -> np.ndarray:
        spent = self.lane.spent(less_work, less_gap)
        low = spent[self._knot]
        times = low + (spent[self._knot + 1] - low) * self._beyond
        if self.lane.run_ahead and len(self._paced_by) and not instant_host:
            times[-len(self._paced_by) :] += self.lane.run_ahead.delay(spent, less_gap)[self._paced_by]
        return times


class Replay:
    def __init__(self, steps: Sequence[int], graph: StepGraph) -> None:
        lanes = graph.lanes
        self._graph, self._steps, self._op_count = graph, np.array(steps), len(graph.event)
        begins = np.array([lane.origin - int(graph.offsets[graph.model_of(lane.rank)]) for lane in lanes])
        self._begins = (begins - int(np.median(begins - begins[0])) - begins[0]).astype(float)
        self._delays = np.r_[graph.transfer, self._begins, 0.0]
        self._start_node = int(graph.event.max(initial=-1)) + 1
        self._step_nodes = self._start_node + 1 + np.arange(len(self._steps))
        self._node_count = self._start_node + 1 + len(self._steps)
        self._op_node = graph.event.copy()
        self._op_node[~graph.waits] = self._new_nodes(int((~graph.waits).sum()))
        self._lanes: list[_Points] = []
        self._measured_ends = np.zeros(len(self._steps))
        arrivals, others = zip(*(self._edges_of(lane, at) for at, lane in enumerate(lanes)), strict=True)
        self._edges = Edges.join([*arrivals, *others])
        self._arrival_rows = np.concatenate([np.arange(lane.rows.start, lane.rows.stop) for lane in lanes])
        self._points = np.concatenate([self._own_time(points, Fix()) for points in self._lanes])
        self._paths = LongestPaths(self._edges.source, self._edges.target, self._node_count)

    @property
    def measured_step_ns(self) -> np.ndarray:
        """As recorded: from the middle rank's beginning to the end of each step on the last rank to finish it."""
        return np.diff(np.maximum.accumulate(self._measured_ends), prepend=0)

    def run(self, fixes: Sequence[Fix], progress: Progress) -> list[Replayed]:
        results = []
        for first in range(0, len(fixes), _SCENARIOS_AT_ONCE):
            batch = fixes[first : first + _SCENARIOS_AT_ONCE]
            lengths = [self._paths.bundled(self._lengths(self._edges, fix)) for fix in progress.each(batch)]
            times = self._paths.times(lengths)
            step_ns = np.diff(np.maximum.accumulate(times[self._step_nodes]), axis=0, prepend=0)
            results += [Replayed(fix, times[:, column], step_ns[:, column]) for column, fix in enumerate(batch)]
        return results

    def gains(self, fixes: Sequence[Fix], progress: Progress) -> list[float]:
        now, *fixed = self.run([Fix(), *fixes], progress)
        return [max(0.0, float(1 - each.step_ns.sum() / max(now.step_ns.sum(), 1))) for each in fixed]

    def durations(self, replayed: Replayed) -> np.ndarray:
        """How long each operation lasts in a scenario, waiting included."""
        rows, durations = self._arrival_rows, np.zeros(self._op_count)
        arrivals = self._edges.take(slice(len(rows)))
        start = replayed.times[arrivals.source] + self._lengths(arrivals, replayed.fix)
        durations[rows] = replayed.times[self._op_node[rows]] + self._delays_with(replayed.fix)[rows] - start
        return durations

    def longest_path(self, replayed: Replayed) -> Leg:
        """The edges that set the end of the last step, from the start on."""
        edges, times, level = self._edges, replayed.times, self._paths.level
        tight = np.flatnonzero(times[edges.source] + self._lengths(edges, replayed.fix) >= times[edges.target] - 0.5)
        # Backwards, so that of equal edges the first wins: the device's own, not the host's pace.
        tight = tight[level[edges.source[tight]] < level[edges.target[tight]]][::-1]
        setter = np.full(self._node_count, -1)
        setter[edges.target[tight]] = tight
        setters, sources = setter.tolist(), edges.source[setter].tolist()
        node, backwards = int(self._step_nodes[times[self._step_nodes].argmax()]), []
        while setters[node] >= 0:
            backwards.append(setters[node])
            node = sources[node]
        path = edges.take(np.array(backwards[::-1], np.int64))
        moments = np.concatenate([points.moments for points in self._lanes])
        lane = np.searchsorted([points.rows.stop for points in self._lanes], path.to_point, side="right")
        op = np.where(path.delay < self._op_count, path.delay, -1)
        return Leg(lane, op, moments[path.from_point], np.maximum(moments[path.to_point], moments[path.from_point]))

    def _new_nodes(self, count: int) -> np.ndarray:
        self._node_count += count
        return np.arange(self._node_count - count, self._node_count)

    def _step_ends(self, lane: Lane, position: int) -> np.ndarray:
        first, length = runs(lane.step)
        counted = lane.step[first] >= 0
        step = np.searchsorted(self._steps, lane.step[first[counted]])
        ends = reduce_by(np.maximum, step, lane.reach[(first + length - 1)[counted]], len(self._steps), 0)
        self._measured_ends = np.maximum(self._measured_ends, ends + self._begins[position])
        return ends

    def _edges_of(self, lane: Lane, position: int) -> tuple[Edges, Edges]:
        """The lane's arrivals at its operations, and all its other edges."""
        no_delay, host = len(self._delays) - 1, lane.run_ahead
        rows, node = np.arange(lane.rows.start, lane.rows.stop), self._op_node[lane.rows]
        step_ends = self._step_ends(lane, position)
        idle_from = np.r_[0, lane.reach]
        syncs = np.setdiff1d(np.r_[host.first, host.stop], [0, len(lane.work)]) if host else np.zeros(0, np.int64)
        groups = [np.zeros(1), lane.post, lane.end, step_ends, idle_from[syncs]]
        moments, first = np.concatenate(groups), self._lanes[-1].rows.stop if self._lanes else 0
        _, post_point, end_point, step_point, sync_point = np.split(
            first + np.arange(len(moments)), np.cumsum([len(each) for each in groups[:-1]])
        )

        # The rank resumes at its beginning (0), after each operation that it waits for, and at each synchronisation.
        waited = np.flatnonzero(~np.isnan(lane.join))
        resumed_at = np.r_[lane.join[waited], idle_from[syncs]]
        order = np.argsort(resumed_at, kind="stable")
        resumed_at, number = resumed_at[order], np.empty(len(order), np.int64)
        number[order] = 1 + np.arange(len(order))
        after_op, after_sync = number[: len(waited)], number[len(waited) :]
        posted_from = np.searchsorted(resumed_at, lane.post, side="right")
        resume_node, resume_delay, resume_point = np.empty((3, len(order) + 1), np.int64)
        resume_node[0], resume_delay[0], resume_point[0] = self._start_node, self._op_count + position, first
        resume_node[after_op], resume_delay[after_op] = node[waited], rows[waited]
        resume_point[after_op], resume_point[after_sync] = end_point[waited], sync_point
        # After an operation that ran beside other things, the rank goes on only when both are over.
        beside = (posted_from[waited] != after_op - 1) | lane.overlapped[waited]
        merges = np.r_[after_op[beside], after_sync]
        resume_node[merges], resume_delay[merges] = self._new_nodes(len(merges)), no_delay

        def after(resume: np.ndarray, target: np.ndarray, point: np.ndarray) -> Edges:
            return Edges(resume_node[resume], target, resume_delay[resume], resume_point[resume], point)

        def once_over(op: np.ndarray, target: np.ndarray) -> Edges:
            return Edges(node[op], target, rows[op], end_point[op], end_point[op])

        free, queued = np.flatnonzero(~self._graph.waits[lane.rows]), np.flatnonzero(lane.queued_behind >= 0)
        arrivals = after(posted_from, self._graph.event[lane.rows], post_point)
        others = [
            after(posted_from[free], node[free], post_point[free]),
            after(merges - 1, resume_node[merges], resume_point[merges]),
            once_over(waited[beside], resume_node[after_op[beside]]),
            once_over(lane.queued_behind[queued], node[queued]),
            after(np.searchsorted(resumed_at, step_ends, side="right"), self._step_nodes, step_point),
        ]
        paced_by = np.zeros(0, np.int64)
        if host:
            # Whatever follows a launch also waits for the host to get there from its last synchronisation.
            target = np.r_[arrivals.target, self._step_nodes, resume_node[after_sync]]
            moment = np.r_[lane.post, step_ends, idle_from[syncs]]
            kernel = np.searchsorted(lane.start[host.kernel], moment) - 1
            inside = (kernel >= 0) & (moment <= np.r_[lane.start, np.inf][host.stop[host.stretch[kernel]]])
            paced_by = kernel[inside]
            began = np.r_[0, after_sync][np.searchsorted(np.r_[0, syncs], host.first[host.stretch[paced_by]])]
            others.append(after(began, target[inside], first + len(moments) + np.arange(len(paced_by))))
            moments = np.r_[moments, moment[inside]]
        self._lanes.append(_Points(lane, first, moments, paced_by))
        return arrivals, Edges.join(others)

    def _own_time(self, points: _Points, fix: Fix) -> np.ndarray:
        model = self._graph.model_of(points.lane.rank)
        less_gap = fix.gap.get(model, 0.0) + self._graph.unrecorded.get(model, 0.0)
        return points.own_time(fix.work.get(model, 0.0), less_gap, fix.instant_host)

    def _delays_with(self, fix: Fix) -> np.ndarray:
        if not isinstance(fix.transfer, np.ndarray):
            return self._delays
        transfer = np.maximum(self._graph.transfer - fix.transfer[self._graph.fixed_like], 0)
        return np.r_[transfer, self._delays[self._op_count :]]

    def _lengths(self, edges: Edges, fix: Fix) -> np.ndarray:
        own = self._points.copy() if fix.work or fix.gap or fix.instant_host else self._points
        for points in self._lanes:
            model = self._graph.model_of(points.lane.rank)
            if model in fix.work or model in fix.gap or (fix.instant_host and points.lane.run_ahead):
                own[points.rows] = self._own_time(points, fix)
        return self._delays_with(fix)[edges.delay] + own[edges.to_point] - own[edges.from_point]
