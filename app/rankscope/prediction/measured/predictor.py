"""Predictions from a profile: its layers are dealt to the new stages, scaled to the new microbatch, and replayed.

The recorded layout is replayed first. What that lacks of the measured step (wake-ups, jitter, the sends themselves)
is put on each send, so the recorded layout gives the measured time, and the size of that correction widens the range.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from rankscope.errors import InputError
from rankscope.formatting import percent_text
from rankscope.i18n import tr
from rankscope.prediction.analytic.hardware import USABLE_MEMORY
from rankscope.prediction.analytic.memory import stage_memory
from rankscope.prediction.analytic.timing import HIDDEN_BY_BACKWARD
from rankscope.prediction.analytic.work import TrainedModel, check_model_split
from rankscope.prediction.measured.grounds import describe
from rankscope.prediction.measured.links import LinkCosts, LinkFacts
from rankscope.prediction.measured.recording import RecordedJob
from rankscope.prediction.measured.stage_costs import CostPart
from rankscope.prediction.results import Grounds, StageMemory
from rankscope.prediction.rules import balanced_split, check_layout, with_batch, with_settings
from rankscope.prediction.schedules import StepCosts, per_stage, step_length
from rankscope.strategy.training import Recompute, TrainingLayout

HOST_BOUND_IDLE = 0.25  # with this share of a pass idle, the host sets its pace
MOST_CORRECTION = 0.25  # of a pass, for each send
MOST_REPLAY_ERROR = 0.35
UNSEEN_GRADIENTS = 0.2  # of the step: what an exchange may add whose size or buckets the profile does not show


class Doubts(NamedTuple):
    """Settings for the ends of the range."""

    scaling: float = 1.0  # the power of the microbatch's size that its work follows
    overhead: float = 1.0  # factor on a change in the fixed costs, and on new communication


@dataclass(frozen=True)
class KnownModel:
    """The recorded job's model, which gives memory, and rules such as the heads that TP must divide."""

    model: TrainedModel
    sized: bool  # its sequence length is known


class ProfilePredictor:
    def __init__(
        self,
        job: RecordedJob,
        links: LinkFacts | None = None,
        known: KnownModel | None = None,
        global_batch: int | None = None,
        memory_bytes: float | None = None,
    ) -> None:
        self.job, self.known, self.global_batch = job, known, global_batch
        self.usable_bytes = memory_bytes and USABLE_MEMORY * memory_bytes
        self.links = LinkCosts(job, links or LinkFacts())
        sends = job.traffic["pp"]
        self._send_ns = self._measured_send_ns = sends.shortest_ns
        self._factor, self._irregular_ns = 1.0, 0.0
        # A profile does not say whether layers were recomputed, but the recorded layout did fit.
        self.recompute = Recompute.NONE
        if self.usable_bytes and (memory := self.memory(self.changed())) and memory.total.max() > self.usable_bytes:
            self.recompute = Recompute.FULL
        self.replay_error = self._calibrate()
        if abs(self.replay_error) > MOST_REPLAY_ERROR:
            text = tr(
                "Replayed as {schedule} with {count} microbatches, the recorded step is {error} off its measured time, "
                "so nothing can be predicted. Check the layout, or give the recorded microbatches "
                "(--profile-microbatches)."
            )
            error = percent_text(abs(self.replay_error))
            raise InputError(
                text.format(schedule=job.layout.schedule.label, count=job.layout.microbatches, error=error)
            )

    @property
    def recorded(self) -> tuple[TrainingLayout, float]:
        return self.changed(), float(np.mean(self.job.steps_ns))

    @property
    def on_ascend(self) -> bool:
        return self.job.on_ascend

    def changed(self, **settings: Any) -> TrainingLayout:
        layout = with_settings(self.job.layout, settings)
        if self.global_batch:
            return with_batch(layout, self.global_batch, settings)
        if "micro_batch_size" in settings:
            raise InputError(tr("The profile does not show its batch. Give --global-batch, or --microbatches instead."))
        return layout

    def balanced_layers(self, pp: int) -> tuple[int, ...]:
        costs = self.job.costs
        layer = max(costs.layers.sum() / len(costs.layers), 1)
        first, last = (round(float(end.sum() / layer), 1) for end in (costs.embedding, costs.output))
        return balanced_split(len(costs.layers), pp, first, last)

    def check(self, layout: TrainingLayout) -> None:
        recorded = self.job.layout
        if (layout.cp, layout.ep) != (recorded.cp, recorded.ep):
            raise InputError(
                tr("A profile cannot tell what another CP or EP would cost. Predict from the model alone.")
            )
        if not recorded.layers and (recorded.pp % layout.pp or layout.virtual_stages != recorded.virtual_stages):
            raise InputError(
                tr(
                    "The profile does not show how many layers the model has. Give the recorded layers "
                    "(--profile-layers), or the model (--model)."
                )
            )
        if recorded.layers and sum(layout.layers) != sum(recorded.layers):
            text = tr(
                "The stages' layers add up to {given}, but the profile shows {layers} ({split}). If it was miscounted, "
                "give the recorded layers (--profile-layers)."
            )
            split = ",".join(map(str, recorded.layers))
            raise InputError(text.format(given=sum(layout.layers), layers=sum(recorded.layers), split=split))
        check_layout(layout, None)
        if self.known:
            check_model_split(self.known.model, layout)
        self.links.check(layout)

    def memory(self, layout: TrainingLayout) -> StageMemory | None:
        if not (self.known and self.known.sized and layout.micro_batch_size):
            return None
        split = layout.tp > 1 and layout.sequence_parallel is not False
        zero = int(self.job.scatters) if layout.zero is None else layout.zero
        settled = replace(layout, sequence_parallel=split, zero=zero, recompute=layout.recompute or self.recompute)
        return stage_memory(self.known.model, settled)

    def grounds(self, layout: TrainingLayout, step_ns: float) -> Grounds:
        job, recorded = self.job, self.job.layout
        ends = [
            step_length(layout, self.costs(layout, Doubts(*each))) for each in ((1.05, 0.6), (0.85, 2.0), (0.85, 1))
        ]
        spread = max(float(np.std(job.steps_ns) / np.mean(job.steps_ns)), 0.02 if len(job.steps_ns) > 1 else 0.04)
        margin = spread + (self.is_changed(layout) and abs(self.replay_error) / 2 + 0.02)
        margin += 0.08 * (layout.tp != recorded.tp) + 0.03 * (layout.pp != recorded.pp)
        unsized = self.links.is_new(layout, "dp") and not (
            self.links.gradient_bytes(1, 1) and self.links.bandwidth(layout, "dp")
        )
        low = min(step_ns, *ends) * (1 - min(margin, 0.5))
        high = max(step_ns, *ends) * (1 + margin + UNSEEN_GRADIENTS * (recorded.dp == 1 < layout.dp or unsized))
        return describe(Grounds(float(low), float(high)), self, layout, unsized)

    def is_changed(self, layout: TrainingLayout) -> bool:
        settings = ("tp", "pp", "dp", "microbatches", "layers", "schedule", "virtual_stages")
        return any(getattr(layout, name) != getattr(self.job.layout, name) for name in settings)

    def size_ratio(self, layout: TrainingLayout) -> float:
        """A microbatch against a recorded one."""
        return self.job.layout.dp * self.job.layout.microbatches / (layout.dp * layout.microbatches)

    def costs(self, layout: TrainingLayout, doubts: Doubts = Doubts()) -> StepCosts:  # noqa: B008 (a tuple)
        job, links, recorded = self.job, self.links, self.job.layout
        counts, size = self._counts(layout), self.size_ratio(layout)
        parts = self._dealt(layout, counts)
        computing = self._computing(parts, (size * recorded.tp / layout.tp) ** doubts.scaling)
        # Fixed costs weigh more, or less, as a step has more passes and layers on a stage.
        passes_ratio = layout.microbatches * recorded.pp / (recorded.microbatches * layout.pp)
        fixed = parts[..., CostPart.FLOOR] + parts[..., CostPart.IDLE] * job.on_cpu
        computing += fixed * (doubts.overhead - 1) * max(1 - 1 / passes_ratio, 0)

        tensor = parts[..., CostPart.TENSOR] * links.growth("tp", recorded.tp, layout.tp, size)
        if links.is_new(layout, "tp"):  # two all-reduces for each layer and direction
            each = links.from_size(layout, "tp", size * (links.activation_bytes or 0))
            tensor = np.maximum(tensor, 2 * counts[:, None] * each * doubts.overhead)
        shards = parts[..., CostPart.SHARDS] * links.growth("dp", recorded.dp, layout.dp, recorded.tp / layout.tp)
        sent = tensor + parts[..., CostPart.TOKENS] * size + shards + self._send(layout, doubts)
        forward, backward = self._factor * (computing + sent).T

        # Each card's share of the model, against that of a recorded first stage.
        first_share = self._counts(recorded)[:: recorded.pp].sum() / len(job.costs.layers) / recorded.tp
        shares = per_stage(layout, counts) / len(job.costs.layers) / layout.tp
        gradients = self._gradients(layout, shares, first_share, per_stage(layout, backward), doubts)
        optimizer = job.optimizer_ns * shares[0] / first_share * (recorded.dp / layout.dp if job.scatters else 1)
        update = self._factor * (optimizer + job.other_ns) + self._irregular_ns
        return StepCosts(forward, backward, self._factor * sent.sum(axis=1), self._factor * gradients, float(update))

    def _counts(self, layout: TrainingLayout) -> np.ndarray:
        """How many of the recorded layers, or whole stages, each virtual stage gets."""
        layers = layout.layers or (self.job.layout.pp // layout.pp,) * layout.pp
        return np.tile(np.array(layers) / layout.virtual_stages, layout.virtual_stages)

    def _dealt(self, layout: TrainingLayout, counts: np.ndarray) -> np.ndarray:
        """[virtual stage, forward or backward, `CostPart`], at the recorded microbatch size."""
        costs, chunks = self.job.costs, layout.virtual_stages
        if layout.layers or chunks == 1:
            parts = np.add.reduceat(costs.layers, (counts.cumsum() - counts).astype(int)) + costs.each_stage
        else:
            parts = np.tile(costs.layers / chunks, (chunks, 1, 1))
        parts[0] += costs.embedding
        parts[-1] += costs.output
        slowness = np.ones(layout.pp)
        np.maximum.at(slowness, np.arange(len(costs.slowness)) * layout.pp // len(costs.slowness), costs.slowness)
        parts[..., CostPart.WORK] *= np.tile(slowness, chunks)[:, None]
        return parts

    def _computing(self, parts: np.ndarray, work_ratio: float) -> np.ndarray:
        """A card that waited for its host takes more work without slowing, and less without speeding up."""
        work, floor, idle = (parts[..., part] for part in (CostPart.WORK, CostPart.FLOOR, CostPart.IDLE))
        before = work + floor + idle
        host_bound = 0 if self.job.on_cpu else np.minimum(idle / np.maximum(HOST_BOUND_IDLE * before, 1), 1)
        return np.maximum(work * work_ratio + floor, before + work * (work_ratio - 1) * (1 - host_bound))

    def _send(self, layout: TrainingLayout, doubts: Doubts) -> float:
        if layout.pp == 1:
            return 0.0
        size, links = self.size_ratio(layout), self.links
        growing = self._measured_send_ns * links.transfer_share("pp") if self.job.on_cpu else self._send_ns
        send = self._send_ns + min(growing, self._send_ns) * (size - 1)
        if links.is_new(layout, "pp"):
            sent = size * (links.activation_bytes or 0) / layout.tp
            return max(send, links.from_size(layout, "pp", sent) * doubts.overhead)
        return send

    def _gradients(
        self, layout: TrainingLayout, shares: np.ndarray, first_share: float, backward: np.ndarray, doubts: Doubts
    ) -> np.ndarray:
        job, links = self.job, self.links
        if layout.dp * layout.cp == 1:
            return np.zeros(layout.pp)
        members = (job.layout.dp * job.layout.cp, layout.dp * layout.cp)
        more = shares / first_share
        whole = max(job.traffic["dp"].transfer_ns, job.gradients_ns) * links.growth("dp", *members, 1) * more
        overlapped = job.gradients_ns < 0.7 * job.traffic["dp"].transfer_ns
        if links.is_new(layout, "dp"):
            sizes = (links.gradient_bytes(share, first_share) for share in shares)
            whole = np.maximum(whole, [doubts.overhead * links.from_size(layout, "dp", size) for size in sizes])
        if not overlapped:
            return whole if links.is_new(layout, "dp") else job.gradients_ns * links.growth("dp", *members, 1) * more
        # Only the last bucket is exposed, for as long as the others fit beside the backward pass.
        hidden = np.maximum(HIDDEN_BY_BACKWARD * backward, (job.traffic["dp"].transfer_ns - job.gradients_ns) * more)
        return np.maximum(job.gradients_ns * links.growth("dp", *members, 1), whole - hidden)

    def _calibrate(self) -> float:
        """Returns the replay's error before any correction."""
        layout, usual = self.job.layout, float(np.median(self.job.steps_ns))
        costs = self.costs(layout)
        length = plain = step_length(layout, costs)
        if layout.pp > 1:
            most = self._send_ns + MOST_CORRECTION * float(costs.forward.mean() + costs.backward.mean()) / 2
            sends = 2 * (layout.microbatches * layout.virtual_stages + layout.pp - 1)
            for _ in range(3):
                self._send_ns = float(np.clip(self._send_ns + (usual - length) / sends, 0, most))
                length = step_length(layout, self.costs(layout))
        self._factor = usual / length
        # Checkpoints and collections come in some steps only, whatever the layout.
        irregular = float(np.mean(self.job.steps_ns)) - usual
        self._irregular_ns = max(irregular, 0.0)
        self._factor *= 1 + min(irregular, 0.0) / usual
        return plain / usual - 1
