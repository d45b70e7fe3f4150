"""Predictions for a model on a named device."""

from dataclasses import dataclass, replace
from typing import Any

from rankscope.formatting import percent_text
from rankscope.i18n import tr
from rankscope.prediction.analytic.hardware import CHECKED, USABLE_MEMORY, Hardware
from rankscope.prediction.analytic.memory import stage_memory
from rankscope.prediction.analytic.timing import end_times, layer_times, step_costs
from rankscope.prediction.analytic.work import LayerSplit, TrainedModel, check_model_split
from rankscope.prediction.results import Grounds, StageMemory
from rankscope.prediction.rules import balanced_split, even_split, with_batch, with_settings
from rankscope.prediction.schedules import StepCosts, step_length
from rankscope.strategy.training import Recompute, TrainingLayout

USUAL_BATCH = 256  # sequences

# The range: computation this much faster and slower, on a device that was checked against real runs and on another,
# and links at these multiples of their assumed speed.
_COMPUTE_DOUBT = {True: (0.9, 1.2), False: (0.8, 1.6)}
_LINK_DOUBT, _NETWORK_DOUBT = (1.2, 0.7), (1.3, 0.35)


def with_defaults(model: TrainedModel, layout: TrainingLayout) -> TrainingLayout:
    """The settings that were left open, as most Megatron-LM jobs have them."""
    return replace(
        layout,
        micro_batch_size=layout.micro_batch_size or 1,
        layers=layout.layers or even_split(model.shape.layers, layout.pp),
        recompute=layout.recompute or Recompute.NONE,
        sequence_parallel=layout.tp > 1 and layout.sequence_parallel is not False,
        zero=1 if layout.zero is None else layout.zero,
    )


def usual_batch_text(count: int) -> str:
    return tr("No global batch was given, so this is for {count:,} sequences in a step.").format(count=count)


def memory_assumptions(model: TrainedModel) -> list[str]:
    shape = model.shape
    text = tr(
        "{name}: {billions:.3g} billion parameters, sequences of {tokens:,} tokens, 16-bit weights, {bits}-bit "
        "gradients and Adam, as Megatron-LM runs them."
    )
    notes = [
        text.format(
            name=shape.name, billions=shape.parameters / 1e9, tokens=model.sequence, bits=8 * model.gradient_bytes
        ),
        tr("Flash attention.") if model.flash_attention else tr("Attention without flash kernels."),
    ]
    if shape.experts:
        notes.append(tr("Every expert gets the same number of tokens, and TP does not split the experts."))
    return [*notes, *shape.left_out]


@dataclass(frozen=True)
class ModelPredictor:
    """Takes layouts that come from `changed` or `with_defaults`."""

    model: TrainedModel
    hardware: Hardware
    global_batch: int | None = None
    defaults: tuple[str, ...] = ()  # what had to be chosen for the user, in sentences
    recorded = None

    @property
    def on_ascend(self) -> bool:
        return self.hardware.name.startswith("910")

    @property
    def usable_bytes(self) -> float:
        return USABLE_MEMORY * self.hardware.memory_bytes

    def changed(self, **settings: Any) -> TrainingLayout:
        layout = with_defaults(self.model, with_settings(TrainingLayout(), settings))
        if "microbatches" in settings:
            return with_batch(layout, self.global_batch, settings) if self.global_batch else layout
        size = layout.micro_batch_size or 1
        unit = layout.dp * size * (layout.pp if layout.virtual_stages > 1 else 1)
        return with_batch(layout, self.global_batch or -(-USUAL_BATCH // unit) * unit, {"micro_batch_size": size})

    def check(self, layout: TrainingLayout) -> None:
        check_model_split(self.model, layout)

    def balanced_layers(self, layout: TrainingLayout) -> tuple[int, ...]:
        """The split that makes the slowest stage fastest, given the output layer's cost."""
        model, split = self.model, LayerSplit.of(layout)._replace(ep=1)
        layer = layer_times(model, self.hardware, split, bool(model.shape.experts), Recompute.NONE)
        first, last = (sum(end[:2]) / sum(layer[:2]) for end in end_times(model, self.hardware, split))
        return balanced_split(model.shape.layers, layout.pp, round(first, 1), round(last, 1))

    def costs(self, layout: TrainingLayout) -> StepCosts:
        return step_costs(self.model, self.hardware, layout)

    def memory(self, layout: TrainingLayout) -> StageMemory:
        return stage_memory(self.model, layout)

    def grounds(self, layout: TrainingLayout, step_ns: float) -> Grounds:
        hardware = self.hardware
        low, high = (self._step_if(layout, side) for side in (0, 1))
        text = tr(
            "{name}: {tflops:,.0f} TFLOPS at its peak, {share} of that in large matrix products, {memory:.0f} GiB, "
            "{cards} cards in a host with {link:,.0f} GB/s each."
        )
        assumed = [
            *memory_assumptions(self.model),
            text.format(
                name=hardware.name,
                tflops=hardware.flops / 1e12,
                share=percent_text(hardware.efficiencies.matmul),
                memory=hardware.memory_bytes / 2**30,
                cards=hardware.cards_per_host,
                link=hardware.link_bandwidth / 1e9,
            ),
        ]
        if layout.cards > hardware.cards_per_host:
            text = tr("{speed:g} GB/s for each card between hosts, with no congestion.")
            assumed.append(text.format(speed=hardware.network_bandwidth / 1e9))
        if layout.dp * layout.cp > 1 and (layout.zero or 0) < 2:
            assumed.append(
                tr("Gradients are reduced during the last backward pass.")
                if self.model.overlap_gradients
                else tr("Gradients are reduced after the last backward pass.")
            )
        warnings = list(self.defaults)
        if not self.global_batch:
            warnings.append(usual_batch_text(layout.global_batch or 0))
        if hardware.name not in CHECKED:
            warnings.append(tr("No prediction was checked against a run on the {name}.").format(name=hardware.name))
        return Grounds(min(low, step_ns), max(high, step_ns), [], assumed, warnings)

    def _step_if(self, layout: TrainingLayout, side: int) -> float:
        """With everything at the fast (0) or slow (1) end of what is plausible."""
        known, slower = self.hardware.efficiencies, _COMPUTE_DOUBT[self.hardware.name in CHECKED][side]
        efficiencies = known._replace(
            matmul=known.matmul / slower,
            attention=known.attention / slower,
            memory=known.memory / slower,
            launch_ns=known.launch_ns * slower**2,
            link=known.link * _LINK_DOUBT[side],
            network=known.network * _NETWORK_DOUBT[side],
        )
        return step_length(layout, step_costs(self.model, replace(self.hardware, efficiencies=efficiencies), layout))
