"""What the user says of a job, and the predictor that follows from it. A default that had to be taken is reported."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.analytic.hardware import hardware_named, preset_for
from rankscope.prediction.analytic.predictor import ModelPredictor
from rankscope.prediction.analytic.shape import ModelShape
from rankscope.prediction.analytic.work import TrainedModel
from rankscope.prediction.measured.links import LinkFacts
from rankscope.prediction.measured.predictor import KnownModel, ProfilePredictor
from rankscope.prediction.measured.recording import ProfileFacts, measure_job
from rankscope.progress import Progress

if TYPE_CHECKING:
    from rankscope.diagnosis.analysis import Analysis

USUAL_DEVICE, USUAL_SEQUENCE = "H100", 4096


@dataclass(frozen=True)
class JobFacts:
    """None is not known."""

    shape: ModelShape | None = None
    device: str | None = None
    memory_bytes: float | None = None  # of a card, if not the device's
    sequence: int | None = None  # tokens
    global_batch: int | None = None  # sequences
    flash_attention: bool = True
    gradient_bytes: int = 4  # of one value
    overlap_gradients: bool = False
    links: LinkFacts = field(default_factory=LinkFacts)
    recorded: ProfileFacts = field(default_factory=ProfileFacts)

    def trained(self, shape: ModelShape, sequence: int) -> TrainedModel:
        return TrainedModel(shape, sequence, self.flash_attention, self.gradient_bytes, self.overlap_gradients)


def predictor_for(
    analysis: Analysis | None, facts: JobFacts, progress: Progress | None = None
) -> ModelPredictor | ProfilePredictor:
    """From the profile if there is one, and otherwise from the model alone."""
    if analysis is not None:
        return _from_profile(analysis, facts, progress)
    if facts.shape is None:
        raise InputError(tr("A prediction needs a profile or a model's config.json."))
    return _from_model(facts.shape, facts)


def _from_model(shape: ModelShape, facts: JobFacts) -> ModelPredictor:
    links, defaults = facts.links, []
    sequence = facts.sequence or min(USUAL_SEQUENCE, shape.longest_sequence or USUAL_SEQUENCE)
    if facts.device is None:
        defaults.append(tr("No device was named, so this is for the {name}.").format(name=USUAL_DEVICE))
    if facts.sequence is None:
        defaults.append(tr("No sequence length was given, so this is for {tokens:,} tokens.").format(tokens=sequence))
    hardware = hardware_named(
        facts.device or USUAL_DEVICE,
        memory_bytes=facts.memory_bytes,
        link_bandwidth=links.link_bandwidth,
        network_bandwidth=links.network_bandwidth,
        cards_per_host=links.cards_per_host,
    )
    return ModelPredictor(facts.trained(shape, sequence), hardware, facts.global_batch, tuple(defaults))


def _from_profile(analysis: Analysis, facts: JobFacts, progress: Progress | None) -> ProfilePredictor:
    shape, links = facts.shape, facts.links
    job = measure_job(
        analysis, replace(facts.recorded, total_layers=shape.layers) if shape else facts.recorded, progress
    )
    device = facts.device or preset_for(job.chip)
    memory_bytes = facts.memory_bytes or (hardware_named(device).memory_bytes if device else None)
    if facts.device:  # only when asked for: a chip's name says nothing of the cluster's network
        named = hardware_named(facts.device)
        links = replace(
            links,
            link_bandwidth=links.link_bandwidth or named.link_bandwidth,
            network_bandwidth=links.network_bandwidth or named.network_bandwidth,
        )
    if shape is None:
        return ProfilePredictor(job, links, None, facts.global_batch, memory_bytes)
    if sum(job.layout.layers) != shape.layers:
        text = tr("The profile shows {recorded} layers, but {name} has {layers}. Is it the recorded job's model?")
        raise InputError(text.format(recorded=sum(job.layout.layers), name=shape.name, layers=shape.layers))
    links = replace(links, gradient_bytes=links.gradient_bytes or facts.gradient_bytes * shape.parameters)
    if facts.sequence and facts.global_batch:
        tokens = facts.sequence * facts.global_batch / (job.layout.dp * job.layout.microbatches * job.layout.cp)
        links = replace(links, activation_bytes=links.activation_bytes or 2 * tokens * shape.hidden)
    known = KnownModel(facts.trained(shape, facts.sequence or 0), sized=bool(facts.sequence))
    return ProfilePredictor(job, links, known, facts.global_batch, memory_bytes)
