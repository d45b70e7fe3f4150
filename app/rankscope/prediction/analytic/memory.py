"""The memory that a card of each stage allocates: model state by ZeRO stage, and what is kept for the backward pass.

Nothing here is fitted. For a GPT layer the activations are those of Korthikanti et al. (arXiv 2205.05198).
"""

from functools import lru_cache

import numpy as np

from rankscope.prediction.analytic.work import LayerSplit, StateSplit, TrainedModel, layer_counts
from rankscope.prediction.results import StageMemory
from rankscope.prediction.schedules import passes_in_flight
from rankscope.strategy.training import PipelineOrder, Recompute, TrainingLayout

WEIGHT_BYTES = 2
ADAM_BYTES = 12  # a 32-bit copy of the weight, and two moments
LOGIT_BYTES = 4  # 16-bit logits, and their gradient


@lru_cache(maxsize=4096)
def layer_activations(model: TrainedModel, split: LayerSplit, with_experts: bool, scores: bool) -> float:
    """Bytes that one layer keeps for one microbatch. `scores`: the attention matrix is among them."""
    shape, tp = model.shape, split.tp
    tokens, between = split.tokens(model), split.tokens_between_blocks(model)
    # The inputs of two norms and of the projections after them, and a byte for each dropout mask.
    kept = between * shape.hidden * (8 + 2 * shape.dropout)
    query_and_output = shape.heads * (shape.key_size + shape.value_size)
    keys_and_values = shape.key_heads * (shape.key_size + shape.value_size)
    kept += 2 * tokens * (query_and_output + keys_and_values) / tp
    if shape.latent:
        kept += 4 * between * (shape.latent.query_rank + shape.latent.key_rank)
    if split.cp > 1:  # the output, both as it was computed and as it was exchanged
        kept += 2 * tokens * shape.heads * shape.value_size / tp
    if scores:
        kept += (2 + 3 * shape.dropout) * tokens * model.sequence * shape.heads / tp
    per_width = 2 * (2 + shape.gated)
    if not with_experts:
        return kept + tokens * per_width * shape.feed_forward / tp
    routed = between * shape.chosen_experts * (2 * shape.hidden + per_width * shape.expert_width)
    return kept + tokens * per_width * shape.shared_width / tp + routed + 8 * between * shape.experts


def stage_memory(model: TrainedModel, layout: TrainingLayout) -> StageMemory:
    split = LayerSplit(layout.tp, layout.cp, 1, layout.micro_batch_size or 1, bool(layout.sequence_parallel))
    losses = layout.microbatches if layout.schedule is PipelineOrder.GPIPE and layout.pp > 1 else 1
    one_pass, besides = _activations(model, split, layout.layers, layout.virtual_stages, layout.recompute, losses)
    weights, gradients, optimizer = _model_state(model, StateSplit.of(layout))
    return StageMemory(weights, gradients, optimizer, passes_in_flight(layout) * one_pass + besides)


@lru_cache(maxsize=4096)
def _model_state(model: TrainedModel, split: StateSplit) -> np.ndarray:
    """Rows for the weights, the gradients and the optimizer."""
    shape, contents = model.shape, split.contents(model)
    held, shard = contents.shared_parameters + contents.expert_parameters, contents.shard(split)
    layer = shape.layer_parameters(split.tp, bool(shape.experts))
    whole_layer = layer + shape.experts // split.ep * shape.expert_parameters
    # ZeRO 3 gathers the layer in use and the next one; ZeRO 2 and 3 hold a layer's gradients until they are scattered.
    weights = WEIGHT_BYTES * (np.minimum(shard + 2 * whole_layer, held) if split.zero == 3 else held)
    gradients = model.gradient_bytes * (np.minimum(shard + whole_layer, held) if split.zero >= 2 else held)
    # Each shape of weight also has a 16-bit gradient while it is added up.
    gradients += WEIGHT_BYTES * (layer + shape.expert_parameters)
    gradients[-1] += WEIGHT_BYTES * shape.vocabulary_share(split.tp) * shape.hidden
    return np.array([weights, gradients, ADAM_BYTES * (shard if split.zero else held)]).round()


@lru_cache(maxsize=8192)
def _activations(
    model: TrainedModel,
    split: LayerSplit,
    layers: tuple[int, ...],
    chunks: int,
    recompute: Recompute | None,
    losses: int,
) -> tuple[np.ndarray, np.ndarray]:
    """For each stage: what one pass in flight keeps, and what is needed besides at the peak."""
    shape, scores = model.shape, not model.flash_attention
    dense, sparse = (layer_activations(model, split, with_experts, scores) for with_experts in (False, True))
    layer_input = 2 * split.tokens_between_blocks(model) * shape.hidden
    recomputed = 0.0
    if recompute is Recompute.FULL:
        recomputed = max(dense if len(shape.expert_layers) < shape.layers else 0, sparse if shape.experts else 0)
        dense = sparse = layer_input
    elif recompute is Recompute.SELECTIVE and scores:
        recomputed = dense - layer_activations(model, split, False, False)
        dense, sparse = dense - recomputed, sparse - recomputed
    one_pass = np.dot((dense, sparse), layer_counts(shape, layers, chunks)).reshape(chunks, -1).sum(axis=0) // chunks
    logits = LOGIT_BYTES * split.tokens(model) * shape.vocabulary_share(split.tp) + 2 * layer_input
    besides = np.full(len(layers), recomputed // 1)
    # The last microbatch's logits are freed before its layers are recomputed.
    besides[-1] = ((losses - 1) * logits + max(logits, recomputed)) // 1
    return one_pass, besides
