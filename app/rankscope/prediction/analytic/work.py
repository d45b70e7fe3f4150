"""What is trained, and how a layout divides it among the cards."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rankscope.i18n import tr
from rankscope.prediction.analytic.shape import ModelShape
from rankscope.prediction.rules import check_layout, require_multiple
from rankscope.strategy.options import StrategyError
from rankscope.strategy.training import TrainingLayout


@dataclass(frozen=True, eq=False)
class TrainedModel:
    """Training in 16 bits with Adam."""

    shape: ModelShape
    sequence: int  # tokens
    flash_attention: bool = True
    gradient_bytes: int = 4
    overlap_gradients: bool = False  # they are reduced during the last backward pass


class LayerSplit(NamedTuple):
    """The settings that decide one layer's work on one card. Many layouts share them."""

    tp: int
    cp: int
    ep: int
    sequences: int
    sequence_parallel: bool

    @classmethod
    def of(cls, layout: TrainingLayout) -> LayerSplit:
        return cls(layout.tp, layout.cp, layout.ep, layout.micro_batch_size or 1, bool(layout.sequence_parallel))

    def tokens(self, model: TrainedModel) -> float:
        return self.sequences * model.sequence / self.cp

    def tokens_between_blocks(self, model: TrainedModel) -> float:
        """At the norms and residual additions, which only sequence parallelism divides."""
        return self.tokens(model) / (self.tp if self.sequence_parallel else 1)


class StateSplit(NamedTuple):
    """The settings that decide which parameters a card holds, and with whom it shares them."""

    layers: tuple[int, ...]
    chunks: int
    tp: int
    ep: int
    copies: int  # cards that hold each shared parameter
    zero: int

    @classmethod
    def of(cls, layout: TrainingLayout) -> StateSplit:
        return cls(layout.layers, layout.virtual_stages, layout.tp, layout.ep, layout.dp * layout.cp, layout.zero or 0)

    @property
    def expert_copies(self) -> int:
        return self.tp * self.copies // self.ep

    def contents(self, model: TrainedModel) -> StageContents:
        return _stage_contents(model.shape, self.layers, self.chunks, self.tp, self.ep)


class StageContents(NamedTuple):
    shared_parameters: np.ndarray  # on a card of each stage, but for the routed experts
    expert_parameters: np.ndarray

    def shard(self, split: StateSplit) -> np.ndarray:
        """A card's share when ZeRO divides the parameters among those who hold them."""
        return self.shared_parameters / split.copies + self.expert_parameters / split.expert_copies


@lru_cache(maxsize=1024)
def layer_counts(shape: ModelShape, layers: tuple[int, ...], chunks: int) -> np.ndarray:
    """Two rows, the dense layers and the expert layers, with a column for each virtual stage."""
    counts = np.tile(np.array(layers) // chunks, chunks)
    sparse = np.diff(np.searchsorted(shape.expert_layers, np.cumsum(counts)), prepend=0)
    return np.array([counts - sparse, sparse], float)


@lru_cache(maxsize=4096)
def _stage_contents(shape: ModelShape, layers: tuple[int, ...], chunks: int, tp: int, ep: int) -> StageContents:
    dense, sparse = layer_counts(shape, layers, chunks).reshape(2, chunks, -1).sum(axis=1)
    shared = dense * shape.layer_parameters(tp, False) + sparse * shape.layer_parameters(tp, True)
    embedding = shape.vocabulary_share(tp) * shape.hidden
    shared[0] += embedding
    if len(layers) > 1 or not shape.tied:
        shared[-1] += embedding
    return StageContents(shared, sparse * (shape.experts // ep * shape.expert_parameters))


def check_model_split(model: TrainedModel, layout: TrainingLayout) -> None:
    shape, tp = model.shape, layout.tp
    require_multiple(tr("The attention heads"), shape.heads, "TP", tp)
    require_multiple(tr("The key-value heads"), shape.key_heads, "TP", tp)
    if len(shape.expert_layers) < shape.layers:
        require_multiple(tr("The feed-forward size"), shape.feed_forward, "TP", tp)
    if layout.ep > 1 and not shape.experts:
        raise StrategyError(tr("EP above 1 needs a model with experts"))
    require_multiple(tr("The experts"), shape.experts, "EP", layout.ep)
    if shape.experts and tp > 1 and layout.sequence_parallel is False:
        raise StrategyError(tr("Experts with TP above 1 need sequence parallelism"))
    if layout.cp > 1:
        require_multiple(tr("The sequence length"), model.sequence, "2 × CP", 2 * layout.cp)
    if layout.sequence_parallel:
        require_multiple(tr("The sequence length"), model.sequence, "TP × CP", tp * layout.cp)
    check_layout(layout, shape.layers)
