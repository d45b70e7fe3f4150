"""The moments of a lane that matter to the replay, and how much of its own time lies before each."""

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.graph.lanes import Lane

_NONE, _START = np.zeros(0, np.intp), np.zeros(1)


@dataclass(frozen=True, eq=False)
class Route:
    """Its points are the lane's start, its operations' posts, their ends, and `more_moments`."""

    lane: Lane
    more_moments: np.ndarray  # the ends of its steps, its synchronisations, and the paced points
    place: np.ndarray  # of each point, in `Lane.spent`
    syncs: np.ndarray  # the points at which the host waited for the device
    # The last points repeat others, as reached at the host's pace. For each of them:
    paced_by: np.ndarray  # the kernel of `run_ahead` before it,
    paced_from: np.ndarray  # the point from which the host ran ahead,
    repeats: np.ndarray  # and the point that it repeats

    @property
    def may_wait_for_host(self) -> bool:
        return bool(len(self.syncs) or len(self.paced_by))

    @property
    def moments(self) -> np.ndarray:
        return _moments(self.lane, self.more_moments)

    def own_time(self, less_work: np.ndarray | float, less_gap: np.ndarray | float, instant_host: bool) -> np.ndarray:
        """Up to each point."""
        spent = self.lane.spent(less_work, less_gap)
        knot = self.place.astype(np.intp)
        times = spent.take(knot)
        if len(within := (self.place != knot).nonzero()[0]):
            times[within] += (spent[knot[within] + 1] - times[within]) * (self.place[within] - knot[within])
        if len(self.paced_by) and not instant_host and (host := self.lane.run_ahead):
            times[-len(self.paced_by) :] += host.delay(spent, less_gap)[self.paced_by]
        return times


def route_of(lane: Lane) -> Route:
    if not (host := lane.run_ahead):
        return Route(lane, lane.step_ends, lane.place(_moments(lane, lane.step_ends)), _NONE, _NONE, _NONE, _NONE)
    # Whatever follows a launch also waits for the host to get there from its last synchronisation.
    syncs, count = np.setdiff1d(np.concatenate((host.first, host.stop)), [0, lane.size]), len(lane.post)
    more, start = np.concatenate((lane.step_ends, lane.reach[syncs - 1])), lane.start
    sync_points = 1 + 2 * count + len(lane.step_ends) + np.arange(len(syncs))
    moment = np.concatenate((lane.post, more))
    kernel = start[host.kernel].searchsorted(moment) - 1
    paced = ((kernel >= 0) & (moment <= np.append(start, np.inf)[host.stop[host.stretch[kernel]]])).nonzero()[0]
    paced_by, more = kernel[paced], np.concatenate((more, moment[paced]))
    paced_from = np.append(0, sync_points)[np.append(0, syncs).searchsorted(host.first[host.stretch[paced_by]])]
    repeats = 1 + paced + count * (paced >= count)
    place = lane.place(_moments(lane, more))
    return Route(lane, more, place, sync_points, paced_by, paced_from.astype(np.int32), repeats.astype(np.int32))


def _moments(lane: Lane, more: np.ndarray) -> np.ndarray:
    return np.concatenate((_START, lane.post, lane.end, more))
