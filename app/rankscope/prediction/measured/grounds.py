"""Says what a prediction from a profile measured and what it assumed."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import tr
from rankscope.prediction.analytic.predictor import memory_assumptions
from rankscope.prediction.results import Grounds
from rankscope.strategy.training import TrainingLayout

if TYPE_CHECKING:
    from rankscope.prediction.measured.predictor import ProfilePredictor

DOUBTFUL_REPLAY = 0.1


def describe(grounds: Grounds, predictor: ProfilePredictor, layout: TrainingLayout, unsized: bool) -> Grounds:
    """`unsized`: the layout has a gradient exchange whose size or link is unknown."""
    grounds.measured = _measured(predictor)
    grounds.assumed = [*_of_computing(predictor, layout), *_of_links(predictor, layout)]
    if predictor.memory(layout) is None:
        recorded = predictor.job.layout
        if layout.tp * layout.pp < recorded.tp * recorded.pp or predictor.size_ratio(layout) > 1:
            grounds.warnings.append(tr("A card gets more of the model or larger microbatches, which may not fit."))
        grounds.assumed.append(
            tr("Memory is not predicted: that needs the model's config.json, the sequence length and the global batch.")
        )
    elif predictor.known:
        text = tr("Memory comes from the model's sizes, with recomputation: {kind}.")
        grounds.assumed.append(text.format(kind=(layout.recompute or predictor.recompute).label))
        grounds.assumed += memory_assumptions(predictor.known.model)
    if (layout.recompute, layout.zero, layout.sequence_parallel) != (None, None, None):
        text = tr("Recomputation, ZeRO and sequence parallelism are taken as the recorded job's: they change no time.")
        grounds.warnings.append(text)
    if unsized:
        text = tr(
            "The profile has no gradient exchange, so only its latency is counted, and the range is wide. For its "
            "transfer, give the gradients' size (--gradient-mb) and the speed within a host (--link-gbps)."
        )
        grounds.warnings.append(text)
    if (costs := predictor.job.costs).repeats > 1:
        text = tr("The same kernels come {count} times. To make your {layers} layers, {repeats} were taken as one.")
        layers = sum(costs.counts)
        grounds.warnings.append(text.format(count=layers * costs.repeats, layers=layers, repeats=costs.repeats))
    if abs(predictor.replay_error) > DOUBTFUL_REPLAY:
        grounds.warnings.append(tr("The recorded layout replays poorly, so this prediction is rough."))
    if predictor.job.on_ascend:
        grounds.warnings.append(tr("No prediction was checked against a run on an NPU."))
    if predictor.job.simulated:
        grounds.warnings.append(tr("This profile is simulated."))
    return grounds


def _measured(predictor: ProfilePredictor) -> list[str]:
    job, recorded, costs = predictor.job, predictor.job.layout, predictor.job.costs
    text = tr("Recorded: {layout}, microbatches: {count}. A step takes {step} (steps measured: {steps}).")
    shown = f"{recorded}, {recorded.schedule.label}" if recorded.pp > 1 else str(recorded)
    step = duration_text(float(np.mean(job.steps_ns)))
    lines = [text.format(layout=shown, count=recorded.microbatches, step=step, steps=len(job.steps_ns))]
    forward, backward = (duration_text(each) for each in costs.layers.sum(axis=2).mean(axis=0))
    if costs.counts and costs.counted:
        text = tr("Layers by stage, counted from the kernels that repeat: {layers}.")
        lines.append(text.format(layers=", ".join(map(str, costs.counts))))
    text = (
        tr("For one microbatch, a layer takes {forward} forward and {backward} backward.")
        if costs.counts
        else tr("For one microbatch, a stage takes {forward} forward and {backward} backward.")
    )
    lines.append(text.format(forward=forward, backward=backward))
    if costs.counts:
        text = tr("Besides their layers, the first stage takes {first} and the last {last}.")
        lines.append(text.format(first=duration_text(costs.embedding.sum()), last=duration_text(costs.output.sum())))
    text = tr(
        "Once in a step: {gradients} of exposed gradient exchange, {optimizer} of optimizer, {other} of the rest."
    )
    times = {"gradients": job.gradients_ns, "optimizer": job.optimizer_ns, "other": job.other_ns}
    lines.append(text.format(**{name: duration_text(time) for name, time in times.items()}))
    text = tr("Replayed from these, the recorded step is {error} off. That is corrected for.")
    return [*lines, text.format(error=percent_text(abs(predictor.replay_error)))]


def _of_computing(predictor: ProfilePredictor, layout: TrainingLayout) -> list[str]:
    job, recorded, costs, lines = predictor.job, predictor.job.layout, predictor.job.costs, []
    if (size := predictor.size_ratio(layout)) != 1:
        text = tr("A microbatch is {ratio} times the recorded size, and its kernels' time follows in proportion.")
        lines.append(text.format(ratio=Fraction(size).limit_denominator(10_000)))
        if not predictor.global_batch and size % 1:
            lines.append(tr("The global batch can be divided that way; the profile does not show its size."))
    if costs.counts and not costs.counted:
        text = tr("The recorded stages hold {layers} layers. These were not counted from the kernels.")
        lines.append(text.format(layers=", ".join(map(str, costs.counts))))
    if (layout.layers, layout.pp) != (recorded.layers, recorded.pp):
        lines.append(tr("A layer costs the same on any stage, and the optimizer's time follows the layers."))
        if (costs.slowness > 1).any():
            text = tr("Stage {stage} takes {ratio:.2f} times as long for the same layers. That stays with its card.")
            lines.append(text.format(stage=costs.slowness.argmax(), ratio=costs.slowness.max()))
    if layout.tp != recorded.tp:
        lines.append(tr("TP divides all kernels' work evenly. This was not measured, so it is rough."))
        if predictor.known is None:
            lines.append(tr("TP {tp} divides the model's heads.").format(tp=layout.tp))
    if recorded.pp == 1 < layout.pp:
        lines.append(tr("The new pipeline runs {schedule}.").format(schedule=layout.schedule.label))
    if job.sizes_assumed:
        text = tr(
            "The job ran as {layout}: the profile does not state that, and it is the plainest fit to its traffic."
        )
        lines.append(text.format(layout=recorded))
    if not job.passes_named:
        lines.append(tr("No kernel is named as a backward one, so the passes were told apart by their order alone."))
    return lines


def _of_links(predictor: ProfilePredictor, layout: TrainingLayout) -> list[str]:
    links, recorded, lines = predictor.links, predictor.job.layout, []
    for axis in ("tp", "dp", "pp"):
        rate = links.bandwidth(layout, axis)
        size = links.gradient_bytes(1, 1) if axis == "dp" else links.activation_bytes
        if links.is_new(layout, axis) and rate and size:
            text = tr("{axis} traffic was not measured on this link. It is priced from its size, at {speed:.3g} GB/s.")
            lines.append(text.format(axis=axis.upper(), speed=rate / 1e9))
        elif links.is_new(layout, axis):
            text = tr(
                "{axis} traffic was not measured on this link, and its size or speed is unknown. It costs {time}."
            )
            lines.append(text.format(axis=axis.upper(), time=duration_text(links.from_size(layout, axis, None))))
        elif axis != "pp" and 1 < getattr(layout, axis) != getattr(recorded, axis):
            text = tr("{axis} traffic is the measured one, scaled as a ring of {members}.")
            lines.append(text.format(axis=axis.upper(), members=getattr(layout, axis)))
    if layout.cards > recorded.cards:
        text = tr("The added cards are as fast as the recorded ones, and a host has {cards}.")
        lines.append(text.format(cards=links.cards_per_host))
    return lines
