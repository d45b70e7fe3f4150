"""The what-if replay: the step graph run again with some time taken out or moved.

A node is a moment: the last member of an event arrives, a rank goes on after waiting, or a step ends. An edge is one
rank's way from one such moment to the next: the transfer that it was in, if any, and then its own work and gaps. Two
ranks that compute for 3 and 5 before an all-reduce of 1 finish at max(3, 5) + 1; take 2 from the second, and at 4.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.graph.edges import Joints, Linked, link, sharing_an_axis
from rankscope.diagnosis.graph.levels import LongestPaths
from rankscope.diagnosis.graph.routes import Route, route_of
from rankscope.diagnosis.graph.step_graph import Fix, StepGraph
from rankscope.diagnosis.threads import sweep
from rankscope.profiles.intervals import runs
from rankscope.progress import Progress

_SCENARIOS_AT_ONCE, _EDGES_AT_ONCE = 12, 10_000_000


@dataclass(frozen=True, eq=False)
class Replayed:
    fix: Fix
    times: np.ndarray  # of every node
    step_ns: np.ndarray


class Leg(NamedTuple):
    """Consecutive edges of a path. Times count from the origin of the edge's lane."""

    lane: np.ndarray  # position in the graph's lanes
    op: np.ndarray  # the row whose transfer comes first, or -1
    start: np.ndarray  # of the own time that follows
    end: np.ndarray


class Replay:
    def __init__(self, steps: Sequence[int], graph: StepGraph, progress: Progress | None = None) -> None:
        lanes = graph.lanes
        self.graph, self._op_count = graph, len(graph.event)
        begins = np.array([lane.origin - int(graph.offsets[graph.model_of(lane.rank)]) for lane in lanes])
        begins = (begins - int(np.median(begins - begins[0])) - begins[0]).astype(float)
        self._measured_ends = np.max([lane.step_ends for lane in lanes] + begins[:, None], axis=0, initial=0)
        self._delays = np.concatenate((graph.transfer, begins, [0.0]))
        start_node, free = int(graph.event.max(initial=-1)) + 1, (~graph.waits).nonzero()[0]
        self._step_nodes = start_node + 1 + np.arange(len(steps))
        node_count = start_node + 1 + len(steps)
        self._op_node = graph.event.astype(np.int32)
        self._op_node[free] = node_count + np.arange(len(free))
        node_count += len(free)

        joints = Joints(start_node, len(self._delays) - 1, self._step_nodes, graph.event, self._op_node, graph.waits)

        def follow(positions: range) -> tuple[list[Route], Linked, np.ndarray]:
            routes, times = [], []
            for position in positions:
                routes.append(route_of(lanes[position]))
                times.append(self._own_time(routes[-1], Fix()))
            linked = link(routes, self._op_count + np.array(positions), joints)
            first = np.cumsum([0, *map(len, times[:-1])]).repeat(linked.counts)
            return routes, linked, _between(np.concatenate(times), *(first + each for each in linked.edges[3:]))

        self._routes: list[Route] = []
        parts, together = [], sharing_an_axis(lanes)
        for routes, linked, own_time in sweep(follow, together, lanes[0].size, progress):
            for nodes in linked.edges[:2] if linked.own_nodes else ():
                np.subtract(node_count - 1, nodes, out=nodes, where=nodes < 0)
            node_count += linked.own_nodes
            self._routes += routes
            parts.append((*linked.edges, own_time, linked.counts))
        columns = map(np.concatenate, zip(*parts, strict=True))
        source, target, self._delay, self._from_point, self._to_point, self._own, counts = columns
        self._bounds = np.append(0, counts.cumsum())
        del parts, columns
        self._paths = LongestPaths(source, target, node_count)
        self._unchanged = self._delays.take(self._delay) + self._own

    @property
    def measured_step_ns(self) -> np.ndarray:
        """As recorded: from the middle rank's beginning to the end of each step on the last rank to finish it."""
        return np.diff(np.maximum.accumulate(self._measured_ends), prepend=0)

    def run(self, fixes: Sequence[Fix], progress: Progress) -> list[Replayed]:
        results, at_once = [], int(np.clip(_EDGES_AT_ONCE // len(self._own), 1, _SCENARIOS_AT_ONCE))
        for first in range(0, len(fixes), at_once):
            batch = fixes[first : first + at_once]
            times = self._paths.times(list(map(self._paths.bundled, self._lengths(batch, progress))))
            step_ns = np.diff(np.maximum.accumulate(times[self._step_nodes]), axis=0, prepend=0)
            results += [Replayed(fix, times[:, column], step_ns[:, column]) for column, fix in enumerate(batch)]
        return results

    def gains(self, fixes: Sequence[Fix], progress: Progress) -> list[float]:
        now, *fixed = self.run([Fix(), *fixes], progress)
        return [max(0.0, float(1 - each.step_ns.sum() / max(now.step_ns.sum(), 1))) for each in fixed]

    def durations(self, replayed: Replayed) -> np.ndarray:
        """How long each operation lasts in a scenario, waiting included."""
        over = replayed.times.take(self._op_node)
        over += self._delays_with(replayed.fix)[: self._op_count]
        reached, durations = self._reached(replayed), np.zeros(self._op_count)
        for route, first in zip(self._routes, self._bounds.tolist(), strict=False):
            rows = route.lane.rows
            np.subtract(over[rows], reached[first : first + rows.stop - rows.start], out=durations[rows])
        return durations

    def longest_path(self, replayed: Replayed) -> Leg:
        """The edges that set the end of the last step, from the start on."""
        paths, times = self._paths, replayed.times
        needed = np.where(paths.counts, times[paths.target] - 0.5, np.inf)
        # Backwards, so that of equal edges the first wins: the device's own, not the host's pace.
        tight = (self._reached(replayed) >= needed.take(paths.bundle)).nonzero()[0][::-1]
        setter = np.full(len(times), -1)
        setter[paths.target[paths.bundle[tight]]] = tight
        setters, sources = setter.data, paths.source[paths.bundle[setter]].data
        node, backwards = int(self._step_nodes[times[self._step_nodes].argmax()]), []
        while setters[node] >= 0:
            backwards.append(setters[node])
            node = sources[node]
        path = np.array(backwards[::-1], np.int64)
        lane, (start, end) = self._bounds.searchsorted(path, side="right") - 1, np.empty((2, len(path)))
        order = lane.argsort(kind="stable")
        for first, count in zip(*runs(lane[order]), strict=True):
            legs = order[first : first + count]
            moments = self._routes[lane[legs[0]]].moments
            start[legs], end[legs] = moments[self._from_point[path[legs]]], moments[self._to_point[path[legs]]]
        return Leg(
            lane, np.where(self._delay[path] < self._op_count, self._delay[path], -1), start, np.maximum(end, start)
        )

    def _reached(self, replayed: Replayed) -> np.ndarray:
        """When each edge gets to its target."""
        (lengths,) = self._lengths([replayed.fix], Progress())
        reached = replayed.times[self._paths.source].take(self._paths.bundle)
        return np.add(reached, lengths, out=reached)

    def _own_time(self, route: Route, fix: Fix) -> np.ndarray:
        model = self.graph.model_of(route.lane.rank)
        less_gap = fix.gap.get(model, 0.0)
        if model in self.graph.unrecorded:
            less_gap = less_gap + self.graph.unrecorded[model]
        return route.own_time(fix.work.get(model, 0.0), less_gap, fix.instant_host)

    def _delays_with(self, fix: Fix) -> np.ndarray:
        if not isinstance(fix.transfer, np.ndarray):
            return self._delays
        transfer = np.maximum(self.graph.transfer - fix.transfer[self.graph.fixed_like], 0)
        return np.concatenate((transfer, self._delays[self._op_count :]))

    def _lengths(self, fixes: Sequence[Fix], progress: Progress) -> Iterator[np.ndarray]:
        """Of every edge, for each fix. A lane is visited once for all of them, since it may have to be built again."""
        changed: dict[int, list[int]] = {}
        for number, fix in enumerate(fixes):
            for position, route in enumerate(self._routes if fix.work or fix.gap or fix.instant_host else ()):
                model = self.graph.model_of(route.lane.rank)
                if model in fix.work or model in fix.gap or (fix.instant_host and route.may_wait_for_host):
                    changed.setdefault(position, []).append(number)
        delays = list(map(self._delays_with, fixes))
        lengths = {number: self._edge_lengths(delays[number]).copy() for number in set().union(*changed.values())}

        def apply(position: int) -> None:
            edges = slice(self._bounds[position], self._bounds[position + 1])
            for number in changed[position]:
                times = self._own_time(self._routes[position], fixes[number])
                own = _between(times, self._from_point[edges], self._to_point[edges])
                lengths[number][edges] = delays[number].take(self._delay[edges]) + own

        list(self.graph.sweep(apply, changed, progress))
        for number, each in enumerate(progress.each(delays)):
            yield lengths.pop(number) if number in lengths else self._edge_lengths(each)

    def _edge_lengths(self, delays: np.ndarray) -> np.ndarray:
        """With the recorded own times. Not to be written to."""
        return self._unchanged if delays is self._delays else delays.take(self._delay) + self._own


def _between(times: np.ndarray, from_point: np.ndarray, to_point: np.ndarray) -> np.ndarray:
    return times.take(to_point) - times.take(from_point)
