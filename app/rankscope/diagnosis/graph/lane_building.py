"""Builds lanes from a profile's tables. Short ones are built many at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from rankscope.diagnosis.arrays import search_from_guess
from rankscope.diagnosis.graph.activities import PAUSES, STEP_END, Activities, Holds, Interleaved, interleave
from rankscope.diagnosis.graph.axis import Axis, most_on_axis, spread
from rankscope.diagnosis.graph.holding import operation_times
from rankscope.diagnosis.graph.lane_limits import lane_limits
from rankscope.diagnosis.graph.lanes import Lane, step_columns
from rankscope.diagnosis.graph.storage import Shelf
from rankscope.diagnosis.threads import lanes_at_once, sweep
from rankscope.profiles.intervals import merged
from rankscope.profiles.model import ClusterProfile, Kernels, OpKind, Ops, Spans
from rankscope.progress import Progress

Table = TypeVar("Table", bound=Spans)


class BuiltLanes(NamedTuple):
    by_rank: dict[int, Lane]
    shelf: Shelf  # on which their activities are


def build_lanes(
    profile: ClusterProfile,
    ranks: Sequence[int],
    *,
    coarse: bool,
    done: np.ndarray | None = None,
    progress: Progress | None = None,
) -> BuiltLanes:
    """With `coarse`, kernels are not used: the time between operations is shared out by the step summary.

    `done` is `TrueEnds.done`.
    """
    activities = len(profile.ops) + len(profile.ops if coarse else profile.kernels)
    usual, shelf = max(1, activities // len(profile.ranks)), Shelf(activities)
    at_once = lanes_at_once(usual)
    build = partial(_build_together, profile, coarse=coarse, done=done, shelf=shelf)
    built = sweep(build, _neighbours(profile, ranks, at_once), usual, progress)
    return BuiltLanes({lane.rank: lane for lanes in built for lane in lanes}, shelf)


def _neighbours(profile: ClusterProfile, ranks: Sequence[int], at_most: int) -> Iterator[list[int]]:
    """Runs of ranks whose rows follow each other in every table."""
    wanted, info, run = set(ranks), profile.rank_info, list[int]()
    for rank in profile.ranks:
        if run and (rank not in wanted or len(run) == at_most or info[rank].on_cpu != info[run[0]].on_cpu):
            yield run
            run = []
        if rank in wanted:
            run.append(rank)
    if run:
        yield run


def _rows_of(table: Spans, ranks: list[int]) -> slice:
    first = table.rows_of(ranks[0])
    return first if len(ranks) == 1 else slice(first.start, table.rows_of(ranks[-1]).stop)


def _of_ranks(table: Table, ranks: list[int]) -> Table:
    return table.take(_rows_of(table, ranks)) if len(table) else table


def _kernels_of(profile: ClusterProfile, ranks: list[int], coarse: bool) -> Kernels:
    if coarse:
        return Kernels.join([part for rank in ranks for part in _stand_in_kernels(profile, rank)])
    return _of_ranks(profile.kernels, ranks)


def _build_together(
    profile: ClusterProfile, ranks: list[int], *, coarse: bool, done: np.ndarray | None, shelf: Shelf
) -> list[Lane]:
    rows, kernels = _rows_of(profile.ops, ranks), _kernels_of(profile, ranks, coarse)
    ops, pauses = profile.ops.take(rows), _of_ranks(profile.pauses, ranks)
    copies, marks = Kernels.of() if coarse else _of_ranks(profile.copies, ranks), _of_ranks(profile.step_spans, ranks)
    axis, step_ends = lane_limits(ranks, kernels, ops, marks, pauses, copies, coarse=coarse)
    if len(ranks) > most_on_axis(axis.longest):
        alone = partial(_build_together, profile, coarse=coarse, done=done, shelf=shelf)
        return [lane for rank in ranks for lane in alone([rank])]
    times, on_cpu = axis.times(kernels), profile.rank_info[ranks[0]].on_cpu
    operations = operation_times(axis, ops, times, None if done is None else done[rows], on_cpu)
    bounds, held_from, held_until = operations.bounds, operations.held_from, operations.held_until
    holds = _holds(axis, ops, held_from, held_until, step_ends)
    line, held = interleave(axis, kernels, times, holds, copies, pauses)
    post, end, join = axis.since_origins(bounds, operations.post, operations.end, operations.join)
    work_until_next = _work_until_next(line, operations.post, bounds)
    totals, ends_of_steps = _by_step(line, profile.steps)
    longest_idle = np.maximum.reduceat(line.idle, line.bounds[:-1]).tolist()

    def build_again(at: int, own: slice) -> Activities:
        rank, alone = ranks[at], axis.only(at)
        kernels, base = _kernels_of(profile, [rank], coarse), axis.bases[at]
        standing = held_from[own] - base, held_until[own] - base
        holds = _holds(alone, ops.take(own), *standing, step_ends.of_rank(rank))
        host = copies.of_rank(rank), pauses.of_rank(rank)
        return interleave(alone, kernels, alone.times(kernels), holds, *host)[0].activities(0)

    def lane(at: int, own: slice) -> Lane:
        built = line.activities(at)
        activities = shelf.hold(partial(build_again, at, own), built)
        return Lane(
            rank=ranks[at],
            origin=int(axis.origins[at]),
            duration=axis.longest,
            size=len(built.step),
            program=hash((built.step.tobytes(), built.label.tobytes())),
            longest_idle=longest_idle[at],
            totals={name: values[at] for name, values in totals.items()},
            step_ends=ends_of_steps[at],
            rows=slice(rows.start + own.start, rows.start + own.stop),
            post=post[own],
            end=end[own],
            held=held[own],
            join=join[own],
            overlapped=operations.overlapped[own],
            queued_behind=operations.queued_behind[own],
            work_until_next=work_until_next[own],
            activities=activities,
            _run_ahead=shelf.hold(lambda: activities().find_run_ahead()),
        )

    return [lane(at, slice(*own)) for at, own in enumerate(pairwise(bounds.tolist()))]


def _holds(axis: Axis, ops: Ops, held_from: np.ndarray, held_until: np.ndarray, step_ends: Spans) -> Holds:
    ends = axis.times(step_ends)
    return Holds(
        np.concatenate((ops.step, step_ends.step)),
        np.concatenate((-1 - ops.kind, np.full(len(step_ends), STEP_END, np.int8))),
        np.concatenate((held_from, ends.start)),
        np.concatenate((held_until, ends.end)),
        axis.bounds(ops) + ends.bounds,
    )


def _work_until_next(line: Interleaved, post: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """`Lane.work_until_next`. `post` is on the axis."""
    computed, work = np.zeros(len(line.work) + 1), np.empty(len(post), np.float32)
    line.work.cumsum(out=computed[1:])
    guess = ((line.label < 0) & (line.label != STEP_END)).nonzero()[0]
    done = computed.take(search_from_guess(line.start + spread(line.axis.bases, line.bounds), post, guess))
    np.subtract(done[1:], done[:-1], out=work[:-1])
    work[bounds[bounds > 0] - 1] = np.inf
    return work


def _by_step(line: Interleaved, steps: list[int]) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """`Lane.totals` and `Lane.step_ends`, with a row for each lane."""
    shape, opens = (len(line.bounds) - 1, len(steps) + 1), np.empty(len(line.step), bool)
    np.not_equal(line.step[1:], line.step[:-1], out=opens[1:])
    opens[line.bounds[:-1]] = True
    first = opens.nonzero()[0]
    stop = np.append(first[1:], len(opens))
    cell = (line.bounds.searchsorted(first, side="right") - 1) * shape[1] + step_columns(line.step[first], steps)

    def by_cell(sums: np.ndarray) -> np.ndarray:
        return np.bincount(cell, sums, shape[0] * shape[1]).reshape(shape)

    def summed(values: np.ndarray) -> np.ndarray:
        return by_cell(np.add.reduceat(values, first))

    totals = {name: summed(getattr(line, name)) for name in ("length", "work", "gap")}
    totals |= dict.fromkeys(PAUSES, np.zeros(shape))
    for name, (activity, time) in line.paused.items():
        totals[name] = by_cell(np.bincount(first.searchsorted(activity, side="right") - 1, time, len(first)))
    totals["idle"] = totals["gap"] if line.idle is line.gap else summed(line.idle)
    totals["others"] = summed(line.label < 0)
    totals["kernels"] = by_cell(stop - first) - totals["others"]
    ends = np.zeros(shape)
    ends.ravel()[cell] = line.reach[stop - 1]
    return totals, ends[:, :-1]


def _stand_in_kernels(profile: ClusterProfile, rank: int) -> list[Kernels]:
    ops, times = profile.ops.of_rank(rank), profile.step_times.of_rank(rank)
    start, end = merged(ops.start, ops.end)
    following = np.searchsorted(ops.start, start)
    step, room, share = ops.step[following], np.r_[0, start[1:] - end[:-1]], np.ones(len(start))
    if len(times):
        at = np.minimum(np.searchsorted(times.step, step), len(times) - 1)
        outside = np.maximum(times.computing - times.overlapped, 0)
        share = (outside / np.maximum(outside + times.free, 1))[at]
        room[0] = max(0, times.span[at[0]] - (end[step == step[0]].max() - start[0]))
    length = (room * share).astype(np.int64)
    kernels = Kernels.of(len(start), rank=rank, step=step, start=start - length, end=start, name=ops.kind[following])
    # An empty kernel marks where the first stretch begins, so that its idle part counts too.
    opening = Kernels.of(1, rank=rank, step=step[0], start=start[0] - room[0], end=start[0] - room[0], name=len(OpKind))
    return [opening, kernels]
