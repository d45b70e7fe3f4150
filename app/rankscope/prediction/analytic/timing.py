"""The time of each pass from its arithmetic, its memory traffic and its communication.

A matrix product costs its FLOP at the device's rate, plus reading and writing its operands, so small ones get less
of the peak. Norms, activations and the optimizer cost their bytes. A layer is never faster than the host issues it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rankscope.prediction.analytic.hardware import Hardware
from rankscope.prediction.analytic.memory import WEIGHT_BYTES
from rankscope.prediction.analytic.shape import Matrix
from rankscope.prediction.analytic.work import LayerSplit, StateSplit, TrainedModel, layer_counts
from rankscope.prediction.schedules import StepCosts, per_stage
from rankscope.strategy.training import Recompute, TrainingLayout

# Bytes read and written for each parameter: scaling and clipping its gradient, Adam, the 16-bit copy.
UPDATE_BYTES = 50
HIDDEN_BY_BACKWARD = 0.8  # at most this share of a pass hides communication that runs beside it


class PassTimes(NamedTuple):
    """Nanoseconds for one microbatch."""

    forward: float
    backward: float
    communication: float  # the part of the two that is exposed communication


def _products(hardware: Hardware, matrix: Matrix, tokens: float, copies: int = 1) -> tuple[float, float]:
    """Forward and backward. `tokens` are spread over `copies` matrices. Backward also adds up a 32-bit gradient."""
    traffic = 2 * (tokens * (matrix.inputs + matrix.outputs) + copies * matrix.size)
    once = 2e9 * tokens * matrix.size / hardware.matmul_rate + 1e9 * traffic / hardware.memory_bandwidth / 2
    return once, 2 * once + 1e9 * 6 * copies * matrix.size / hardware.memory_bandwidth / 2


def _attention(model: TrainedModel, hardware: Hardware, split: LayerSplit) -> tuple[float, float]:
    shape = model.shape
    scores = split.tokens(model) * model.sequence * shape.heads / split.tp
    flop = 2e9 * scores * (shape.key_size + shape.value_size)
    if model.flash_attention:  # causal, so half of the scores; the backward pass computes them again
        forward = flop / 2 / (hardware.flops * hardware.efficiencies.attention)
        return forward, 2.5 * forward
    arithmetic, dropout = flop / hardware.matmul_rate, 5 * shape.dropout
    return arithmetic + hardware.memory_ns(scores * (8 + dropout)), 2 * arithmetic + hardware.memory_ns(
        scores * (14 + dropout)
    )


def _elementwise_bytes(model: TrainedModel, split: LayerSplit, with_experts: bool) -> float:
    """Of the forward pass; the backward pass moves about twice that."""
    shape, tokens, between = model.shape, split.tokens(model) / split.tp, split.tokens_between_blocks(model)
    per_width = 2 * (2 + shape.gated)
    moved = between * shape.hidden * (20 + 2 * shape.dropout)  # two norms and two residual additions
    moved += tokens * 4 * (shape.heads + shape.key_heads) * shape.key_size * (3 if shape.latent else 1)
    if not with_experts:
        return moved + tokens * per_width * shape.feed_forward
    # Tokens are sorted before and after each of the two exchanges.
    routed = between * shape.chosen_experts * (16 * shape.hidden + per_width * shape.expert_width)
    return moved + tokens * per_width * shape.shared_width + routed


def _layer_communication(
    model: TrainedModel, hardware: Hardware, split: LayerSplit, with_experts: bool, attention: float
) -> tuple[float, float]:
    shape, tokens = model.shape, split.tokens(model)
    gather = hardware.gather_ns(2 * tokens * shape.hidden, split.tp, 1)
    blocks = 1 if with_experts and not shape.shared_width else 2
    # Two gathers' worth for each block and direction. Backward, some of it runs beside the weight's gradient.
    forward, backward = 2 * blocks * gather, 1.5 * blocks * gather
    if split.cp > 1:
        # Whichever is cheaper: exchanging heads for tokens, or passing keys round a ring while attention runs.
        width = (shape.key_size + shape.value_size) / split.tp
        ring = hardware.gather_ns(2 * tokens * split.cp * shape.key_heads * width, split.cp, split.tp)
        exposed = max(ring - HIDDEN_BY_BACKWARD * attention, ring / 2)
        if shape.key_heads % (split.tp * split.cp) == 0:
            exchanged = 2 * tokens * (shape.heads + shape.key_heads) * width
            exposed = min(exposed, hardware.exchange_ns(exchanged, split.cp, split.tp))
        forward, backward = forward + exposed, backward + 2 * exposed
    if with_experts:
        routed = 2 * split.tokens_between_blocks(model) * shape.chosen_experts * shape.hidden
        exchanges = 2 * hardware.exchange_ns(routed, split.ep, 1)
        forward, backward = forward + exchanges, backward + exchanges
    return forward, backward


@lru_cache(maxsize=4096)
def layer_times(
    model: TrainedModel, hardware: Hardware, split: LayerSplit, with_experts: bool, recompute: Recompute | None
) -> PassTimes:
    shape, tokens, between = model.shape, split.tokens(model), split.tokens_between_blocks(model)
    attention = _attention(model, hardware, split)
    elementwise = hardware.memory_ns(_elementwise_bytes(model, split, with_experts))
    parts = [attention, (elementwise, 2 * elementwise)]
    parts += [
        _products(hardware, matrix, between if matrix.whole else tokens)
        for matrix in shape.layer_matrices(split.tp, with_experts)
    ]
    if with_experts:
        parts += [
            _products(hardware, matrix, between * shape.chosen_experts, shape.experts // split.ep)
            for matrix in shape.feed_forward_matrices(shape.expert_width)
        ]
    sent_forward, sent_backward = _layer_communication(model, hardware, split, with_experts, attention[0])
    launch = hardware.efficiencies.launch_ns
    forward = max(sum(part[0] for part in parts) + sent_forward, launch)
    backward = max(sum(part[1] for part in parts) + sent_backward, 2 * launch)
    forward += with_experts * hardware.efficiencies.routing_ns
    if recompute is Recompute.FULL:
        return PassTimes(forward, backward + forward, 2 * sent_forward + sent_backward)
    again = attention[0] if recompute is Recompute.SELECTIVE else 0
    return PassTimes(forward, backward + again, sent_forward + sent_backward)


@lru_cache(maxsize=1024)
def end_times(model: TrainedModel, hardware: Hardware, split: LayerSplit) -> tuple[PassTimes, PassTimes]:
    """Of the embedding, and of the output layer with the loss."""
    hidden, tokens, words = model.shape.hidden, split.tokens(model), model.shape.vocabulary_share(split.tp)
    gather = hardware.gather_ns(2 * tokens * hidden, split.tp, 1)
    lookup = hardware.memory_ns(4 * tokens * hidden) + gather
    embedding = PassTimes(lookup, lookup + hardware.memory_ns(12 * words * hidden), 2 * gather)
    forward, backward = _products(hardware, Matrix(hidden, words), tokens)
    loss = hardware.memory_ns(8 * tokens * words) + gather
    return embedding, PassTimes(forward + loss, backward + loss, 2 * gather)


def step_costs(model: TrainedModel, hardware: Hardware, layout: TrainingLayout) -> StepCosts:
    split, state, chunks = LayerSplit.of(layout), StateSplit.of(layout), layout.virtual_stages
    layer, embedding, output = _pass_parts(model, hardware, split, layout.recompute)
    times = layer @ layer_counts(model.shape, layout.layers, chunks)
    times[:, 0] += embedding
    times[:, -1] += output
    if layout.pp > 1:
        times += _send_times(model, hardware, split, layout.cards > hardware.cards_per_host)
    forward, backward, communication = times
    gather, scatter, update = _step_parts(model, hardware, state)
    if state.zero >= 2:  # every pass moves its own layers' share, beside the computation
        early = np.tile(gather * (state.zero == 3) / chunks, chunks)
        late = _exposed(early + np.tile(scatter / chunks, chunks), backward)
        early = _exposed(early, forward)
        forward, backward, communication = forward + early, backward + late, communication + early + late
        gradients = gather * (state.zero == 2)
    elif model.overlap_gradients:
        gradients = _exposed(scatter * (2 - state.zero), per_stage(layout, backward)) + gather * state.zero
    else:
        gradients = scatter + (gather if state.zero else scatter)
    if model.shape.tied and layout.pp > 1:
        size = model.gradient_bytes * model.shape.vocabulary_share(layout.tp) * model.shape.hidden
        gradients[0] += 2 * hardware.gather_ns(size, 2, layout.cards - layout.cards // layout.pp)
    return StepCosts(forward, backward, communication, gradients, update)


@lru_cache(maxsize=4096)
def _pass_parts(
    model: TrainedModel, hardware: Hardware, split: LayerSplit, recompute: Recompute | None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`PassTimes` as columns for a dense and an expert layer; then those of the embedding and of the output layer."""
    dense = layer_times(model, hardware, split._replace(ep=1), False, recompute)
    sparse = layer_times(model, hardware, split, True, recompute) if model.shape.experts else dense
    embedding, output = np.array(end_times(model, hardware, split._replace(ep=1)))
    return np.array([dense, sparse]).T, embedding, output


@lru_cache(maxsize=4096)
def _send_times(model: TrainedModel, hardware: Hardware, split: LayerSplit, across_hosts: bool) -> np.ndarray:
    """Without sequence parallelism, Megatron-LM still sends each card's slice, and gathers the slices again."""
    size = 2 * split.tokens(model) * model.shape.hidden
    send = hardware.send_ns(size / split.tp, across_hosts)
    send += 0 if split.sequence_parallel else hardware.gather_ns(size, split.tp, 1)
    return np.array([[send], [send], [2 * send]])


def _exposed(communication: np.ndarray, computation: np.ndarray) -> np.ndarray:
    return np.maximum(communication - HIDDEN_BY_BACKWARD * computation, (1 - HIDDEN_BY_BACKWARD) * communication)


@lru_cache(maxsize=4096)
def _step_parts(model: TrainedModel, hardware: Hardware, state: StateSplit) -> tuple[np.ndarray, np.ndarray, float]:
    """The time for each stage to all-gather its weights and to reduce-scatter its gradients, and the optimizer's."""
    contents = state.contents(model)
    groups = [(contents.shared_parameters, state.copies, state.tp)]
    if model.shape.experts:
        groups.append((contents.expert_parameters, state.expert_copies, state.ep))
    latency, per_byte = 0.0, np.zeros(len(state.layers))
    for parameters, copies, stride in groups:
        empty = hardware.gather_ns(0, copies, stride)
        latency += empty
        per_byte += (hardware.gather_ns(1e9, copies, stride) - empty) / 1e9 * parameters
    updated = contents.shard(state) if state.zero else contents.shared_parameters + contents.expert_parameters
    update = hardware.memory_ns(UPDATE_BYTES * float(updated.max()))
    return latency + WEIGHT_BYTES * per_byte, latency + model.gradient_bytes * per_byte, update
