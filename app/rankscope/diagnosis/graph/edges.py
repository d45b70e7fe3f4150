"""One lane's part of the replay: its ways from one moment at which it met others to the next."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.graph.lanes import Lane

_NONE = np.zeros(0, np.intp)


class Edges(NamedTuple):
    """An edge's length is its fixed delay, plus the own time from one point of its lane to another."""

    source: np.ndarray
    target: np.ndarray
    delay: np.ndarray  # an operation's row for its transfer; beyond the rows, a lane's late start, or none
    from_point: np.ndarray
    to_point: np.ndarray


class Joints(NamedTuple):
    """What a lane shares with the others. Nodes of its own are numbered -1, -2, … until all lanes are known."""

    start_node: int
    start_delay: int
    no_delay: int
    step_nodes: np.ndarray
    event: np.ndarray  # per operation of the lane, as are the next two
    node: np.ndarray  # from which its transfer runs: its event, unless it does not wait
    waits: np.ndarray


@dataclass(frozen=True, eq=False)
class Route:
    """The points of a lane are its start, its operations' posts, their ends, and `more_moments`."""

    lane: Lane
    more_moments: np.ndarray
    place: np.ndarray  # of each point, in `Lane.spent`
    paced_by: np.ndarray  # the last points are also reached at the host's pace: the kernel of `run_ahead` before each
    from_point: np.ndarray  # per edge
    to_point: np.ndarray

    @property
    def moments(self) -> np.ndarray:
        return np.concatenate(([0], self.lane.post, self.lane.end, self.more_moments))

    def own_time(self, less_work: np.ndarray | float, less_gap: np.ndarray | float, instant_host: bool) -> np.ndarray:
        """Per edge."""
        spent = self.lane.spent(less_work, less_gap)
        knot = self.place.astype(np.intp)
        times = spent.take(knot)
        if len(within := (self.place != knot).nonzero()[0]):
            times[within] += (spent[knot[within] + 1] - times[within]) * (self.place[within] - knot[within])
        if len(self.paced_by) and not instant_host and (host := self.lane.run_ahead):
            times[-len(self.paced_by) :] += host.delay(spent, less_gap)[self.paced_by]
        return times.take(self.to_point) - times.take(self.from_point)


def route_of(lane: Lane, joints: Joints) -> tuple[Route, Edges, int]:
    """With its edges, of which the first are the arrivals at its operations, and how many nodes of its own it has."""
    host, count, node = lane.run_ahead, len(lane.post), joints.node
    syncs = np.setdiff1d(np.concatenate((host.first, host.stop)), [0, lane.size]) if host else _NONE
    synced_at = lane.reach[syncs - 1] if host else _NONE
    post_point, first_end, first_step = np.arange(1, count + 1), 1 + count, 1 + 2 * count
    first_sync = first_step + len(lane.step_ends)
    step_point = np.arange(first_step, first_sync)

    # The rank resumes at its beginning (0), after each operation that it waits for, and at each synchronisation.
    waited = (lane.join >= 0).nonzero()[0]
    resumed_at = np.concatenate((lane.join[waited], synced_at))
    order = resumed_at.argsort(kind="stable")
    resumed_at, number = resumed_at[order], np.empty(len(order), np.intp)
    number[order] = np.arange(1, len(order) + 1)
    after_op, after_sync = number[: len(waited)], number[len(waited) :]
    posted_from = resumed_at.searchsorted(lane.post, side="right")
    resume_node, resume_delay, resume_point = np.empty((3, len(order) + 1), np.int32)
    resume_node[0], resume_delay[0], resume_point[0] = joints.start_node, joints.start_delay, 0
    resume_node[after_op], resume_delay[after_op] = node[waited], lane.rows.start + waited
    resume_point[after_op], resume_point[after_sync] = first_end + waited, first_sync + np.arange(len(syncs))
    # After an operation that ran beside other things, the rank goes on only when both are over.
    beside = ((posted_from[waited] != after_op - 1) | lane.overlapped[waited]).nonzero()[0]
    merges = np.concatenate((after_op[beside], after_sync))
    resume_node[merges], resume_delay[merges] = -1 - np.arange(len(merges)), joints.no_delay

    def after(resume: np.ndarray, target: np.ndarray, point: np.ndarray) -> Edges:
        return Edges(resume_node[resume], target, resume_delay[resume], resume_point[resume], point)

    def once_over(op: np.ndarray, target: np.ndarray) -> Edges:
        return Edges(node[op], target, lane.rows.start + op, first_end + op, first_end + op)

    edges = [after(posted_from, joints.event, post_point)]
    if len(free := (~joints.waits).nonzero()[0]):
        edges.append(after(posted_from[free], node[free], post_point[free]))
    if len(merges):
        edges.append(after(merges - 1, resume_node[merges], resume_point[merges]))
        edges.append(once_over(waited[beside], resume_node[after_op[beside]]))
    if len(queued := (lane.queued_behind >= 0).nonzero()[0]):
        edges.append(once_over(lane.queued_behind[queued], node[queued]))
    edges.append(after(resumed_at.searchsorted(lane.step_ends, side="right"), joints.step_nodes, step_point))
    more, paced_by = np.concatenate((lane.step_ends, synced_at)), _NONE
    if host:
        # Whatever follows a launch also waits for the host to get there from its last synchronisation.
        target = np.concatenate((joints.event, joints.step_nodes, resume_node[after_sync]))
        moment, start = np.concatenate((lane.post, more)), lane.start
        kernel = start[host.kernel].searchsorted(moment) - 1
        inside = (kernel >= 0) & (moment <= np.append(start, np.inf)[host.stop[host.stretch[kernel]]])
        paced_by = kernel[inside]
        began = np.append(0, after_sync)[np.append(0, syncs).searchsorted(host.first[host.stretch[paced_by]])]
        edges.append(after(began, target[inside], first_step + len(more) + np.arange(len(paced_by))))
        more = np.concatenate((more, moment[inside]))
    joined = Edges(*(np.concatenate(column, dtype=np.int32) for column in zip(*edges, strict=True)))
    place = lane.place(np.concatenate(([0], lane.post, lane.end, more)))
    return Route(lane, more, place, paced_by, joined.from_point, joined.to_point), joined, len(merges)
