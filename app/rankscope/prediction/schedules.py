"""Pipeline schedules: the order of each stage's passes, and when they run.

Two stages, three microbatches and 1F1B, with a backward pass twice as long as a forward one:

    stage 0   F0 F1 .. .. B0 B0 F2 B1 B1 .. B2 B2
    stage 1   .. F0 B0 B0 F1 B1 B1 F2 B2 B2 .. ..

A pass starts when its stage is free and its input has come. The dots are the bubble.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rankscope.strategy.training import PipelineOrder, TrainingLayout

MOST_REPLAYED_PASSES = 300_000  # about a fifth of a second; a longer step is estimated


@dataclass(frozen=True, eq=False)
class StepCosts:
    """Nanoseconds. Virtual stage `i` runs on stage `i % pp`."""

    forward: np.ndarray  # of one microbatch on each virtual stage, with its exposed communication
    backward: np.ndarray
    communication: np.ndarray  # the part of `forward + backward` that is communication, sends included
    gradients: np.ndarray  # exposed on each stage after its last pass
    update: float  # what a step costs once: the optimizer, and loading the batch


class Passes(NamedTuple):
    """A row for each stage, with its passes in the order in which it runs them."""

    virtual_stage: np.ndarray
    microbatch: np.ndarray
    backward: np.ndarray


def passes_in_flight(layout: TrainingLayout) -> np.ndarray:
    """How many forward passes each stage runs before its first backward pass, and so holds activations for."""
    return _passes_in_flight(layout.schedule, layout.pp, layout.virtual_stages, layout.microbatches)


@lru_cache(maxsize=1024)
def _passes_in_flight(schedule: PipelineOrder, pp: int, chunks: int, microbatches: int) -> np.ndarray:
    later, total = np.arange(pp - 1, -1, -1), microbatches * chunks
    if pp == 1 or schedule is PipelineOrder.SERIAL:
        return np.ones_like(later)
    if schedule is PipelineOrder.GPIPE:
        return np.full_like(later, total)
    if schedule is PipelineOrder.INTERLEAVED:
        return np.minimum(2 * later + (chunks - 1) * pp + 1, total)
    return np.minimum(later + 1, total)


def stage_orders(layout: TrainingLayout) -> Passes:
    """Interleaved, a stage takes `pp` microbatches through each of its chunks in turn, as Megatron-LM does."""
    pp, chunks = layout.pp, layout.virtual_stages
    total, ahead = layout.microbatches * chunks, passes_in_flight(layout)[:, None]
    place = np.arange(2 * total)
    # Forward passes until `ahead` are in flight, then one of each, then the backward passes that are left.
    backward = (place >= ahead) & (((place - ahead) % 2 == 0) | (place >= 2 * total - ahead))
    turn = np.where(backward, backward.cumsum(axis=1), (~backward).cumsum(axis=1)) - 1
    chunk = np.where(backward, chunks - 1 - turn // pp % chunks, turn // pp % chunks)
    return Passes(chunk * pp + np.arange(pp)[:, None], turn // (pp * chunks) * pp + turn % pp, backward)


def replay_schedule(layout: TrainingLayout, costs: StepCosts) -> tuple[Passes, np.ndarray, np.ndarray]:
    """The passes of one step, with the start and the end of each."""
    pp, count, stages = layout.pp, layout.microbatches, layout.pp * layout.virtual_stages
    passes = stage_orders(layout)
    lengths = np.where(passes.backward, costs.backward[passes.virtual_stage], costs.forward[passes.virtual_stage])
    # Numbered along each microbatch's way there and back, a pass waits for the one `count` before it.
    along = np.where(passes.backward, 2 * stages - 1 - passes.virtual_stage, passes.virtual_stage)
    numbers = (along + 1) * count + passes.microbatch
    ends = [0.0] * count + [-1.0] * (2 * stages * count)
    orders, times = numbers.tolist(), lengths.tolist()
    done, free, woken = [0] * pp, [0.0] * pp, [0]
    while woken:
        stage = woken.pop()
        order, time, at, now = orders[stage], times[stage], done[stage], free[stage]
        while at < len(order) and (arrived := ends[order[at] - count]) >= 0:
            ends[order[at]] = now = (arrived if arrived > now else now) + time[at]
            at += 1
        if at > done[stage]:
            done[stage], free[stage] = at, now
            woken += ((stage - 1) % pp, (stage + 1) % pp)
    end = np.array(ends)[numbers]
    return passes, end - lengths, end


def can_replay(layout: TrainingLayout) -> bool:
    return 2 * layout.pp * layout.virtual_stages * layout.microbatches <= MOST_REPLAYED_PASSES


def step_length(layout: TrainingLayout, costs: StepCosts) -> float:
    if layout.pp == 1 or not can_replay(layout):
        return estimated_length(layout, costs)
    *_, ends = replay_schedule(layout, costs)
    return float((ends[:, -1] + costs.gradients).max()) + costs.update


def estimated_length(layout: TrainingLayout, costs: StepCosts) -> float:
    """A closed form that is never above the replay, and equal to it when the stages are equal.

    A stage cannot finish before the first microbatch has reached it, it has done all its own work, and the last
    gradient has gone back to the first stage.
    """
    pp, count = layout.pp, layout.microbatches
    both = costs.forward + costs.backward
    if pp == 1 or layout.schedule is PipelineOrder.SERIAL:
        length = count * both.sum()
    else:
        earlier = both[:pp].cumsum() - both[:pp]
        lengths = earlier + count * per_stage(layout, both)
        if layout.virtual_stages == 1:
            # While a microbatch goes to the last stage and back, a stage has only the passes in flight to work on.
            later, spare = both.sum() - earlier - both, passes_in_flight(layout) - 1
            filling, draining = (np.maximum(later - spare * each, 0) for each in (costs.forward, costs.backward))
            lengths += np.where(spare + 1 < count, filling + draining, np.maximum(filling, draining))
        length = lengths.max()
    return float(length + costs.gradients[0]) + costs.update


def per_stage(layout: TrainingLayout, values: np.ndarray) -> np.ndarray:
    """The sum over each stage's virtual stages."""
    return values if layout.virtual_stages == 1 else values.reshape(-1, layout.pp).sum(axis=0)
