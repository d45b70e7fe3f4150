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
    """The edges of these routes. In here, points and operations are numbered through all of them."""
    lanes = [route.lane for route in routes]
    bases = bases_for(len(lanes), max(lane.duration for lane in lanes))
    points = np.cumsum([0, *(len(route.place) for route in routes)])
    ops = np.cumsum([0, *(len(lane.post) for lane in lanes)])
    post, join, overlapped, queued_behind = (
        np.concatenate([getattr(lane, name) for lane in lanes])
        for name in ("post", "join", "overlapped", "queued_behind")
    )
    base, numbers, counts = spread(bases, ops), np.arange(ops[-1]), np.diff(ops)
    row = numbers + spread([lane.rows.start for lane in lanes] - ops[:-1], ops)
    event, node = joints.event.take(row), joints.node.take(row)
    post_point = numbers + spread(points[:-1] + 1 - ops[:-1], ops)
    end_point = post_point + spread(counts, ops)
    step_point = ((points[:-1] + 1 + 2 * counts)[:, None] + np.arange(len(joints.step_nodes))).ravel()
    step_node = np.tile(joints.step_nodes, len(routes))
    paced = [(at, route) for at, route in enumerate(routes) if route.may_wait_for_host]

    def of_paced(name: str) -> np.ndarray:
        return np.concatenate([numbers[:0], *(getattr(route, name) + points[at] for at, route in paced)])

    # A rank resumes at its beginning, after each operation that it waits for, and at each synchronisation.
    is_waited = join >= 0
    waited, sync_point = is_waited.nonzero()[0], of_paced("syncs")
    synced_at = (route.moments[route.syncs] + bases[at] for at, route in paced)
    resumed_at = np.concatenate((bases, (join + base)[waited], *synced_at))
    order = resumed_at.argsort(kind="stable")
    resumed_at, number = resumed_at[order], np.empty(len(order), np.intp)
    number[order] = np.arange(len(order))
    at_start, after_op, after_sync = np.split(number, (len(routes), len(routes) + len(waited)))
    resume_point = np.concatenate((points[:-1], end_point[waited], sync_point))[order]
    resume_node, resume_delay = np.empty((2, len(order)), np.int32)
    resume_node[at_start], resume_delay[at_start] = joints.start_node, start_delays
    resume_node[after_op], resume_delay[after_op] = node[waited], row[waited]
    earlier = is_waited.cumsum() - is_waited + spread(np.arange(1, len(routes) + 1), ops)  # if all is in turn
    posted_from = search_from_guess(resumed_at, post + base, earlier, "right") - 1
    # After an operation that ran beside other things, the rank goes on only when both are over.
    beside = ((posted_from[waited] != after_op - 1) | overlapped[waited]).nonzero()[0]
    merges = np.sort(np.concatenate((after_op[beside], after_sync)), kind="stable")
    resume_node[merges], resume_delay[merges] = -1 - np.arange(len(merges)), joints.no_delay

    def after(resume: np.ndarray, target: np.ndarray, point: np.ndarray) -> Edges:
        return Edges(resume_node[resume], target, resume_delay[resume], resume_point[resume], point)

    def once_over(op: np.ndarray, target: np.ndarray) -> Edges:
        return Edges(node[op], target, row[op], end_point[op], end_point[op])

    free, queued = (~joints.waits.take(row)).nonzero()[0], (queued_behind >= 0).nonzero()[0]
    step_ends = (np.array([lane.step_ends for lane in lanes]) + bases[:, None]).ravel()
    edges = [
        after(posted_from, event, post_point),
        after(posted_from[free], node[free], post_point[free]),
        after(merges - 1, resume_node[merges], resume_point[merges]),
        once_over(waited[beside], resume_node[after_op[beside]]),
        once_over(queued_behind[queued] + ops[ops.searchsorted(queued, side="right") - 1], node[queued]),
        after(resumed_at.searchsorted(step_ends, side="right") - 1, step_node, step_point),
    ]
    if paced:
        target, resume = np.empty((2, points[-1]), np.intp)
        target[post_point], target[step_point], target[sync_point] = event, step_node, resume_node[after_sync]
        resume[points[:-1]], resume[sync_point] = at_start, after_sync
        last_points = [np.arange(points[at + 1] - len(route.repeats), points[at + 1]) for at, route in paced]
        edges.append(after(resume[of_paced("paced_from")], target[of_paced("repeats")], np.concatenate(last_points)))
    joined = Edges(*(np.concatenate(column, dtype=np.int32) for column in zip(*edges, strict=True)))
    return Linked(*_by_route(joined, points), len(merges))


def _by_route(edges: Edges, points: np.ndarray) -> tuple[Edges, np.ndarray]:
    """Sorted by route, with each route's own numbers for its points; and how many each has."""
    if len(points) == 2:
        return edges, np.array([len(edges.source)])
    route = spread(np.arange(len(points) - 1, dtype=np.int32), points).take(edges.to_point)
    order = route.argsort(kind="stable")
    counts = np.diff(route.take(order).searchsorted(np.arange(len(points), dtype=np.int32)))
    source, target, delay, from_point, to_point = (column.take(order) for column in edges)
    first = points[:-1].astype(np.int32).repeat(counts)
    return Edges(source, target, delay, from_point - first, to_point - first), counts
