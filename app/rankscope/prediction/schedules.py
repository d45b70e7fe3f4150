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

MOST_REPLAYED_PASSES = 300_000  # about half a second; a longer step is estimated


@dataclass(frozen=True, eq=False)
class StepCosts:
    """Nanoseconds. Virtual stage `i` runs on stage `i % pp`."""

    forward: np.ndarray  # of one microbatch on each virtual stage, with its exposed communication
    backward: np.ndarray
    communication: np.ndarray  # the part of `forward + backward` that is communication, sends included
    gradients: np.ndarray  # exposed on each stage after its last pass
    update: float  # what a step costs once: the optimizer, and loading the batch


class Pass(NamedTuple):
    virtual_stage: int
    microbatch: int
    backward: bool


class TimedPass(NamedTuple):
    stage: int
    chunk: int  # which of the card's virtual stages
    microbatch: int
    backward: bool
    start: float
    end: float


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


def stage_orders(layout: TrainingLayout) -> list[list[Pass]]:
    """Interleaved, a stage takes `pp` microbatches through each of its chunks in turn, as Megatron-LM does."""
    pp, chunks = layout.pp, layout.virtual_stages
    turns = [
        (at // pp % chunks, at // (pp * chunks) * pp + at % pp) for at in range(layout.microbatches * chunks)
    ]  # (chunk, microbatch)
    orders = []
    for stage, ahead in enumerate(passes_in_flight(layout).tolist()):
        forward = [Pass(chunk * pp + stage, microbatch, False) for chunk, microbatch in turns]
        backward = [Pass((chunks - 1 - chunk) * pp + stage, microbatch, True) for chunk, microbatch in turns]
        steady = [each for pair in zip(backward, forward[ahead:], strict=False) for each in pair]
        orders.append(forward[:ahead] + steady + backward[len(turns) - ahead :])
    return orders


def replay_schedule(layout: TrainingLayout, costs: StepCosts) -> list[TimedPass]:
    """Every pass of one step, each after those that it waits for."""
    pp, last = layout.pp, layout.pp * layout.virtual_stages - 1
    lengths = (costs.forward.tolist(), costs.backward.tolist())
    orders, done, free = stage_orders(layout), [0] * pp, [0.0] * pp
    ends: dict[tuple[int, int, bool], float] = {}
    timed, woken = [], [0]
    while woken:
        stage = woken.pop()
        order, before = orders[stage], done[stage]
        while done[stage] < len(order):
            virtual, microbatch, backward = current = order[done[stage]]
            source = virtual + 1 if backward else virtual - 1
            arrived = ends.get((source, microbatch, backward)) if 0 <= source <= last else 0.0
            if arrived is None:
                break
            start = max(free[stage], arrived)
            ends[current] = free[stage] = start + lengths[backward][virtual]
            timed.append(TimedPass(stage, virtual // pp, microbatch, backward, start, free[stage]))
            done[stage] += 1
        if done[stage] > before:
            woken += ((stage - 1) % pp, (stage + 1) % pp)
    return timed


def can_replay(layout: TrainingLayout) -> bool:
    return 2 * layout.pp * layout.virtual_stages * layout.microbatches <= MOST_REPLAYED_PASSES


def step_length(layout: TrainingLayout, costs: StepCosts) -> float:
    if layout.pp == 1 or not can_replay(layout):
        return estimated_length(layout, costs)
    ends = np.zeros(layout.pp)
    for each in replay_schedule(layout, costs):
        ends[each.stage] = each.end
    return float((ends + costs.gradients).max()) + costs.update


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
