"""The replay's edges: each lane's ways from one moment at which it met others to the next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import search_from_guess
from rankscope.diagnosis.graph.axis import bases_for, most_on_axis, spread
from rankscope.diagnosis.graph.lanes import Lane
from rankscope.diagnosis.graph.routes import Route
from rankscope.diagnosis.threads import lanes_at_once


class Edges(NamedTuple):
    """An edge's length is its fixed delay, plus the own time from one point of its route to another."""

    source: np.ndarray
    target: np.ndarray
    delay: np.ndarray  # an operation's row for its transfer; beyond the rows, a lane's late start, or none
    from_point: np.ndarray
    to_point: np.ndarray


class Joints(NamedTuple):
    """What the lanes share. Nodes of their own are numbered -1, -2, … until all lanes are known."""

    start_node: int
    no_delay: int
    step_nodes: np.ndarray
    event: np.ndarray  # per operation, as are the next two
    node: np.ndarray  # from which its transfer runs: its event, unless it does not wait
    waits: np.ndarray


class Linked(NamedTuple):
    edges: Edges  # route after route; the first of each are the arrivals at its operations
    counts: np.ndarray  # of edges, by route
    own_nodes: int


def sharing_an_axis(lanes: Sequence[Lane]) -> list[range]:
    """The positions of the lanes that `link` can take at once."""
    at_once = min(lanes_at_once(lanes[0].size), most_on_axis(max(lane.duration for lane in lanes)))
    return [range(first, min(first + at_once, len(lanes))) for first in range(0, len(lanes), at_once)]


def link(routes: Sequence[Route], start_delays: np.ndarray, joints: Joints) -> Linked:
    """The edges of these routes."""
    joined = _JoinedRoutes(routes, joints)
    resumes = _Resumptions(joined, start_delays, joints)
    ops, node, post_point, merges = joined.ops, joined.node, joined.post_point, resumes.merges
    free, queued = (~joints.waits.take(joined.row)).nonzero()[0], (joined.queued_behind >= 0).nonzero()[0]
    ahead = joined.queued_behind[queued] + ops[ops.searchsorted(queued, side="right") - 1]
    edges = [
        resumes.edges(resumes.posted_from, joined.event, post_point),
        resumes.edges(resumes.posted_from[free], node[free], post_point[free]),
        resumes.edges(merges - 1, resumes.node[merges], resumes.point[merges]),
        joined.once_over(resumes.ran_beside, resumes.node[resumes.after_beside]),
        joined.once_over(ahead, node[queued]),
        resumes.edges(resumes.at.searchsorted(joined.step_ends, side="right") - 1, joined.step_node, joined.step_point),
    ]
    if joined.paced:
        edges.append(_at_hosts_pace(joined, resumes))
    whole = Edges(*(np.concatenate(column, dtype=np.int32) for column in zip(*edges, strict=True)))
    return Linked(*_by_route(whole, joined.points), len(merges))


class _JoinedRoutes:
    """Routes on one axis. Points and operations are numbered through all of them."""

    def __init__(self, routes: Sequence[Route], joints: Joints) -> None:
        lanes = [route.lane for route in routes]
        self.bases = bases_for(len(lanes), max(lane.duration for lane in lanes))
        self.points = points = np.cumsum([0, *(len(route.place) for route in routes)])  # each route's first
        self.ops = ops = np.cumsum([0, *(len(lane.post) for lane in lanes)])  # likewise
        self.paced = [(at, route) for at, route in enumerate(routes) if route.may_wait_for_host]
        post, join, self.overlapped, self.queued_behind = (
            np.concatenate([getattr(lane, name) for lane in lanes])
            for name in ("post", "join", "overlapped", "queued_behind")
        )
        base, numbers, counts = spread(self.bases, ops), np.arange(ops[-1]), np.diff(ops)
        self.post, self.join = post + base, join + base
        self.row = numbers + spread([lane.rows.start for lane in lanes] - ops[:-1], ops)
        self.event, self.node = joints.event.take(self.row), joints.node.take(self.row)
        self.post_point = numbers + spread(points[:-1] + 1 - ops[:-1], ops)
        self.end_point = self.post_point + spread(counts, ops)
        self.step_ends = (np.array([lane.step_ends for lane in lanes]) + self.bases[:, None]).ravel()
        self.step_point = ((points[:-1] + 1 + 2 * counts)[:, None] + np.arange(len(joints.step_nodes))).ravel()
        self.step_node = np.tile(joints.step_nodes, len(routes))
        self.sync_point = self.of_paced("syncs")

    def of_paced(self, name: str) -> np.ndarray:
        """One of `Route`'s arrays of points."""
        return np.concatenate([self.row[:0], *(getattr(route, name) + self.points[at] for at, route in self.paced)])

    def once_over(self, op: np.ndarray, target: np.ndarray) -> Edges:
        return Edges(self.node[op], target, self.row[op], self.end_point[op], self.end_point[op])


class _Resumptions:
    """In time order. A rank resumes at its beginning, after each operation that it waits for, and at each sync."""

    def __init__(self, joined: _JoinedRoutes, start_delays: np.ndarray, joints: Joints) -> None:
        is_waited, count = joined.join >= 0, len(joined.bases)
        waited = is_waited.nonzero()[0]
        synced_at = (route.moments[route.syncs] + joined.bases[at] for at, route in joined.paced)
        moments = np.concatenate((joined.bases, joined.join[waited], *synced_at))
        order = moments.argsort(kind="stable")
        self.at, number = moments[order], np.empty(len(order), np.intp)
        number[order] = np.arange(len(order))
        self.at_start, after_op, self.after_sync = np.split(number, (count, count + len(waited)))
        self.point = np.concatenate((joined.points[:-1], joined.end_point[waited], joined.sync_point))[order]
        self.node, self.delay = np.empty((2, len(order)), np.int32)
        self.node[self.at_start], self.delay[self.at_start] = joints.start_node, start_delays
        self.node[after_op], self.delay[after_op] = joined.node[waited], joined.row[waited]
        earlier = is_waited.cumsum() - is_waited + spread(np.arange(1, count + 1), joined.ops)  # if all is in turn
        self.posted_from = search_from_guess(self.at, joined.post, earlier, "right") - 1  # per operation
        # After an operation that ran beside other things, the rank goes on only when both are over.
        beside = ((self.posted_from[waited] != after_op - 1) | joined.overlapped[waited]).nonzero()[0]
        self.ran_beside, self.after_beside = waited[beside], after_op[beside]
        self.merges = np.sort(np.concatenate((self.after_beside, self.after_sync)), kind="stable")
        self.node[self.merges], self.delay[self.merges] = -1 - np.arange(len(self.merges)), joints.no_delay

    def edges(self, resumed: np.ndarray, target: np.ndarray, point: np.ndarray) -> Edges:
        return Edges(self.node[resumed], target, self.delay[resumed], self.point[resumed], point)


def _at_hosts_pace(joined: _JoinedRoutes, resumes: _Resumptions) -> Edges:
    points, sync_point = joined.points, joined.sync_point
    target, resumed = np.empty((2, points[-1]), np.intp)
    target[joined.post_point], target[joined.step_point] = joined.event, joined.step_node
    target[sync_point] = resumes.node[resumes.after_sync]
    resumed[points[:-1]], resumed[sync_point] = resumes.at_start, resumes.after_sync
    last = np.concatenate([np.arange(points[at + 1] - len(each.repeats), points[at + 1]) for at, each in joined.paced])
    return resumes.edges(resumed[joined.of_paced("paced_from")], target[joined.of_paced("repeats")], last)


def _by_route(edges: Edges, points: np.ndarray) -> tuple[Edges, np.ndarray]:
    """Sorted by route, with each route's own numbers for its points; and how many each has."""
    if len(points) == 2:
        return edges, np.array([len(edges.source)])
    route = spread(np.arange(len(points) - 1, dtype=np.int32), points)[edges.to_point]
    order = route.argsort(kind="stable")
    counts = np.diff(route.take(order).searchsorted(np.arange(len(points), dtype=np.int32)))
    source, target, delay, from_point, to_point = (column.take(order) for column in edges)
    first = points[:-1].astype(np.int32).repeat(counts)
    from_point -= first
    to_point -= first
    return Edges(source, target, delay, from_point, to_point), counts
