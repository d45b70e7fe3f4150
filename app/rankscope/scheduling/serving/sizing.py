"""The fewest instances on each card that meet a latency target, found by simulating one pool after another."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from rankscope.progress import Progress
from rankscope.scheduling.serving.config import MAX_SLOTS, ServingConfig
from rankscope.scheduling.serving.simulation import Result, simulate
from rankscope.scheduling.serving.workload import ServiceModel, Workload

TRIED_ONE_BY_ONE = (
    8  # per card. Batching makes small pools erratic; above this, more instances are taken to be no worse
)
LEAST_REQUESTS, MOST_REQUESTS = 20_000, 500_000
TARGETS_PER_LOAD = 100  # a load this many times as long as the target shows an overload of 1 % as a missed target


@dataclass(frozen=True)
class LatencyTarget:
    ms: float
    percentile: float = 99  # one of `simulation.PERCENTILES`


@dataclass(frozen=True)
class PoolTrial:
    result: Result
    latency_ms: float  # at the target's percentile
    overloaded: bool  # a steady load is more than it can serve, however short the simulated queue still was
    meets: bool


@dataclass(frozen=True)
class Sizing:
    trials: list[PoolTrial]  # smallest first
    floor_ms: float  # that percentile of the service times alone: no pool does better

    @property
    def best(self) -> PoolTrial | None:
        return next((trial for trial in self.trials if trial.meets), None)


def requests_for(rate_per_s: float, target: LatencyTarget) -> int:
    """How long a Poisson load must be to judge the target."""
    return round(min(MOST_REQUESTS, max(LEAST_REQUESTS, rate_per_s * target.ms / 1000 * TARGETS_PER_LOAD)))


def fewest_instances(
    config: ServingConfig,
    workload: Workload,
    service: ServiceModel,
    target: LatencyTarget,
    *,
    cards: int,
    most_per_card: int = MAX_SLOTS,
    steady_rate_per_s: float = 0.0,
    progress: Progress | None = None,
) -> Sizing:
    """Give `steady_rate_per_s` if the workload is a sample of a load that never ends."""
    times = service.times_s(workload)
    floor_ms = float(np.percentile(times, target.percentile)) * 1000
    busy_slots = steady_rate_per_s * float(times.mean()) * _cheapest_row(config, service)
    least, most = math.ceil(config.slots_per_job / cards), min(most_per_card, MAX_SLOTS // cards)
    config.resized(cards, max(1, most)).check()
    trials: dict[int, PoolTrial] = {}

    def meets(per_card: int) -> bool:
        result = simulate(config.resized(cards, per_card), workload, service, progress)
        latency_ms, overloaded = result.percentiles_ms[target.percentile], busy_slots > result.config.size
        good = latency_ms <= target.ms * (1 + 1e-9) and not result.rejected and not overloaded
        trials[per_card] = PoolTrial(result, latency_ms, overloaded, good)
        return good

    too_few, enough = least - 1, least
    while not meets(enough):
        no_gain = too_few in trials and _alike(trials[too_few], trials[enough])
        if enough >= most or no_gain:
            return Sizing([trials[count] for count in sorted(trials)], floor_ms)
        too_few, enough = enough, min(most, enough + 1 if enough < TRIED_ONE_BY_ONE else 2 * enough)
        # A job's slots come together, so one more slot may add nothing although the next would.
        while enough < most and enough * cards // config.slots_per_job == too_few * cards // config.slots_per_job:
            enough += 1
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if meets(middle) else (middle, enough)
    return Sizing([trials[count] for count in sorted(trials)], floor_ms)


def _cheapest_row(config: ServingConfig, service: ServiceModel) -> float:
    """The share of its own time that a request costs in a full batch."""
    rows = max(1, config.max_batch) if config.batching and config.merges and not config.static_graph else 1
    return (1 + service.extra_row * (rows - 1)) / rows


def _alike(smaller: PoolTrial, larger: PoolTrial) -> bool:
    """The larger pool's extra slots changed nothing, so they were never needed."""
    first, second = ((trial.result.mean_ms, trial.result.rejected) for trial in (smaller, larger))
    return first == second and not larger.overloaded
