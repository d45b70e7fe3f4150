"""The settings of a parallel strategy, from which its rules and its kinds of groups are worked out."""

from dataclasses import dataclass
from functools import cached_property

from rankscope.strategy.layout import Layout
from rankscope.strategy.options import Algorithm, MindSpeedOptions


@dataclass(frozen=True, init=False)
class Sizes:
    algorithm: Algorithm
    tp: int
    cp: int
    dp: int
    pp: int
    ep: int
    moe_tp: int
    expert_layout: str | None
    etp: int | None
    mindspeed: MindSpeedOptions | None

    @property
    def world_size(self) -> int:
        return self.tp * self.cp * self.dp * self.pp

    @cached_property
    def layout(self) -> Layout:
        return Layout(tuple((axis, getattr(self, axis)) for axis in self.algorithm.order))
