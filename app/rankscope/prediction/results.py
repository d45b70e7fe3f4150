"""What a prediction is, and what can make one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np

from rankscope.i18n import tr
from rankscope.prediction.schedules import StepCosts, step_length
from rankscope.strategy.training import TrainingLayout

SURELY_FITTING = 8 / 9  # of the usable memory, which is 80 % of the card


class StageMemory(NamedTuple):
    """The bytes allocated on one card of each stage at its peak."""

    weights: np.ndarray
    gradients: np.ndarray
    optimizer: np.ndarray
    activations: np.ndarray

    @property
    def total(self) -> np.ndarray:
        return self.weights + self.gradients + self.optimizer + self.activations


@dataclass
class Grounds:
    """What a prediction rests on, in sentences, and how far off it may therefore be."""

    low_ns: float
    high_ns: float
    measured: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Predictor(Protocol):
    """Prices the layouts that pass its `check`."""

    @property
    def usable_bytes(self) -> float | None:
        """How much of a card's memory a layout may allocate."""

    @property
    def recorded(self) -> tuple[TrainingLayout, float] | None:
        """The layout that was profiled, and its step time."""

    def changed(self, **settings: Any) -> TrainingLayout:
        """The recorded or usual layout with these settings of `TrainingLayout`."""

    def check(self, layout: TrainingLayout) -> None:
        """Raises `InputError`, with the rule or the missing fact, for a layout that cannot be priced."""

    def costs(self, layout: TrainingLayout) -> StepCosts: ...

    def memory(self, layout: TrainingLayout) -> StageMemory | None: ...

    def grounds(self, layout: TrainingLayout, step_ns: float) -> Grounds: ...


@dataclass(frozen=True, eq=False)
class Prediction:
    layout: TrainingLayout
    step_ns: float
    costs: StepCosts
    grounds: Grounds
    memory: StageMemory | None
    fits: bool | None  # None when the memory or the card's size is unknown
    recorded_ns: float | None = None

    @property
    def shares(self) -> dict[str, float]:
        return step_shares(self.layout, self.costs, self.step_ns)

    def to_dict(self) -> dict[str, Any]:
        memory, grounds = self.memory, self.grounds
        stages = zip(*(map(int, part) for part in memory), strict=True) if memory else ()
        return {
            "step_us": round(self.step_ns / 1e3, 1),
            "low_us": round(grounds.low_ns / 1e3, 1),
            "high_us": round(grounds.high_ns / 1e3, 1),
            "recorded_us": self.recorded_ns and round(self.recorded_ns / 1e3, 1),
            "memory_bytes": list(map(int, memory.total)) if memory else None,
            "memory_parts": [dict(zip(StageMemory._fields, each, strict=True)) for each in stages] or None,
            "fits": self.fits,
            "layout": self.layout.to_dict(),
            "shares": {part: round(share, 4) for part, share in self.shares.items()},
            "measured": grounds.measured,
            "assumed": grounds.assumed,
            "warnings": grounds.warnings,
        }


def bubble_share(layout: TrainingLayout, costs: StepCosts, step_ns: float) -> float:
    """How much of the step the average card waits for another stage."""
    if layout.pp == 1:
        return 0.0
    busy = (layout.microbatches * (costs.forward + costs.backward).sum() + costs.gradients.sum()) / layout.pp
    return max(0.0, 1 - float(busy + costs.update) / step_ns)


def step_shares(layout: TrainingLayout, costs: StepCosts, step_ns: float) -> dict[str, float]:
    """Where the average card's step goes. They sum to 1."""
    passes = layout.microbatches / layout.pp
    within = passes * float(costs.communication.sum())
    parts = {
        "compute": passes * float(costs.forward.sum() + costs.backward.sum()) - within,
        "communication": within + float(costs.gradients.mean()),
        "update": costs.update,
    }
    return {part: time / step_ns for part, time in parts.items()} | {"bubble": bubble_share(layout, costs, step_ns)}


def predict_layout(predictor: Predictor, layout: TrainingLayout) -> Prediction:
    predictor.check(layout)
    costs, memory, usable = predictor.costs(layout), predictor.memory(layout), predictor.usable_bytes
    step_ns = step_length(layout, costs)
    fits = None if memory is None or usable is None else bool(memory.total.max() <= usable)
    recorded_ns = predictor.recorded[1] if predictor.recorded else None
    grounds = predictor.grounds(layout, step_ns)
    if fits and memory and usable and memory.total.max() > SURELY_FITTING * usable:
        grounds.warnings.append(tr("Memory is near the card's limit, so a fragmented pool may still run out."))
    return Prediction(layout, step_ns, costs, grounds, memory, fits, recorded_ns)
