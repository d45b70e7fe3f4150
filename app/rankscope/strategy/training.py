"""How a training step is laid out: the parallel sizes, and what a `Strategy` leaves open."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from rankscope.i18n import tr
from rankscope.strategy.config import Strategy
from rankscope.strategy.options import Algorithm


class PipelineOrder(StrEnum):
    ONE_F_ONE_B = "1f1b"
    GPIPE = "gpipe"
    INTERLEAVED = "interleaved"
    SERIAL = "serial"  # each microbatch goes forward and back before the next starts

    @property
    def label(self) -> str:
        return {"1f1b": "1F1B", "gpipe": "GPipe", "interleaved": tr("Interleaved"), "serial": tr("Serial")}[self]


class Recompute(StrEnum):
    NONE = "none"
    SELECTIVE = "selective"  # the attention scores only
    FULL = "full"

    @property
    def label(self) -> str:
        return {"none": tr("None"), "selective": tr("Selective"), "full": tr("Full")}[self]


@dataclass(frozen=True)
class TrainingLayout:
    """A setting that is None, or empty `layers`, is not known: a job keeps whatever it had."""

    tp: int = 1
    pp: int = 1
    dp: int = 1
    cp: int = 1
    ep: int = 1  # experts are not split further, so TP × CP × DP / EP cards hold copies of each
    microbatches: int = 1  # in one step of one pipeline
    micro_batch_size: int | None = None  # in sequences
    layers: tuple[int, ...] = ()  # of each stage
    schedule: PipelineOrder = PipelineOrder.ONE_F_ONE_B
    virtual_stages: int = 1  # on each card; above 1 only in the interleaved schedule
    recompute: Recompute | None = None
    sequence_parallel: bool | None = None
    zero: int | None = None  # the ZeRO stage; 1 is Megatron's distributed optimizer

    @property
    def cards(self) -> int:
        return self.tp * self.cp * self.dp * self.pp

    @property
    def global_batch(self) -> int | None:
        return self.micro_batch_size and self.micro_batch_size * self.microbatches * self.dp

    def strategy(self, algorithm: Algorithm = Algorithm.MEGATRON) -> Strategy:
        etp = 1 if self.ep > 1 else None
        return Strategy(algorithm, tp=self.tp, cp=self.cp, dp=self.dp, pp=self.pp, ep=self.ep, etp=etp)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"layers": list(self.layers), "cards": self.cards, "global_batch": self.global_batch}

    def __str__(self) -> str:
        """`TP 2 × DP 4 × PP 2, EP 2`."""
        dense = [f"{axis.upper()} {size}" for axis in ("tp", "cp", "dp", "pp") if (size := getattr(self, axis)) > 1]
        return " × ".join(dense or ["DP 1"]) + (f", EP {self.ep}" if self.ep > 1 else "")


class LayoutProposal(NamedTuple):
    """What the Strategy page hands to the job builder."""

    layout: TrainingLayout
    algorithm: Algorithm  # Megatron-LM or MindSpeed
    summary: str  # the prediction, in a sentence
