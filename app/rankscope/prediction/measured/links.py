"""Communication in another layout: the measured operations scaled, or sizes over a bandwidth where there are none.

A measured time is latency, which grows with the steps of a ring, and transfer, which grows with the bytes.
"""

from __future__ import annotations

from dataclasses import dataclass

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.measured.recording import RecordedJob
from rankscope.strategy.training import TrainingLayout

DEVICE_LATENCY_NS = 20e3
LOOPBACK_BANDWIDTH = 1e9  # bytes a second between two processes of one host
LINK_EFFICIENCY = 0.7


@dataclass(frozen=True)
class LinkFacts:
    """What the user, or the model's config, says of links and sizes that the profile may not show."""

    link_bandwidth: float | None = None  # bytes a second for each card, within a host
    network_bandwidth: float | None = None  # and between hosts
    cards_per_host: int | None = None
    activation_bytes: float | None = None  # between two layers, for one recorded microbatch
    gradient_bytes: float | None = None  # of the whole model


def ring(members: int) -> float:
    return 2 * (members - 1) / members


@dataclass(frozen=True)
class LinkCosts:
    job: RecordedJob
    facts: LinkFacts

    @property
    def cards_per_host(self) -> int:
        return self.facts.cards_per_host or self.job.cards_per_host

    def transfer_share(self, axis: str) -> float:
        """How much of the measured time would grow with the bytes."""
        seen = self.job.traffic[axis]
        if not seen.transfer_ns:
            return 0.0
        if self.job.on_cpu:
            return min(1.0, 1e9 * seen.size_bytes / LOOPBACK_BANDWIDTH / seen.transfer_ns)
        return max(0.0, 1 - DEVICE_LATENCY_NS * seen.calls / seen.transfer_ns)

    def growth(self, axis: str, before: int, after: int, size_ratio: float) -> float:
        """The factor on a measured collective's time."""
        if before == 1:
            return float(after == 1)
        transfer = self.transfer_share(axis)
        return (1 - transfer) * (after - 1) / (before - 1) + transfer * size_ratio * ring(after) / ring(before)

    @property
    def latency_ns(self) -> float:
        """Of the quickest kind of operation that was measured."""
        if not self.job.on_cpu:
            return DEVICE_LATENCY_NS
        return min((each.shortest_ns for each in self.job.traffic.values() if each.calls), default=DEVICE_LATENCY_NS)

    @property
    def activation_bytes(self) -> float | None:
        """Of a recorded microbatch. A TP group's collectives, and with no TP a stage's sends, are of that size."""
        seen = self.job.traffic["tp" if self.job.layout.tp > 1 else "pp"]
        return self.facts.activation_bytes or (seen.size_bytes / seen.calls if seen.size_bytes else None)

    def gradient_bytes(self, model_share: float, first_share: float) -> float | None:
        """On a card that holds `model_share` of the model, where the recorded first stage's held `first_share`."""
        if self.facts.gradient_bytes and not self.job.traffic["dp"].size_bytes:
            return self.facts.gradient_bytes * model_share
        return (self.job.traffic["dp"].size_bytes or self.job.shaped_gradient_bytes) * model_share / first_share or None

    def leaves_host(self, layout: TrainingLayout, axis: str) -> bool:
        """With ranks numbered TP fastest, then CP, DP and PP."""
        spans = {"tp": layout.tp, "dp": layout.cards // layout.pp, "pp": layout.cards}
        return getattr(layout, axis) > 1 and spans[axis] > self.cards_per_host

    def is_new(self, layout: TrainingLayout, axis: str) -> bool:
        """Whether the profile has no operations of this axis, or has them only within a host."""
        recorded = self.job.layout
        newly_leaves = self.leaves_host(layout, axis) and not self.leaves_host(recorded, axis)
        return getattr(layout, axis) > 1 and (getattr(recorded, axis) == 1 or newly_leaves)

    def bandwidth(self, layout: TrainingLayout, axis: str) -> float | None:
        """Bytes a second for a group of this axis, if that is given or was measured on another axis."""
        leaves = self.leaves_host(layout, axis)
        given = self.facts.network_bandwidth if leaves else self.facts.link_bandwidth
        if given:
            sharing = {"tp": self.cards_per_host, "dp": max(1, self.cards_per_host // layout.tp), "pp": 1}[axis]
            rate = min(given * sharing, max(given, self.facts.link_bandwidth or given)) if leaves else given
            return LINK_EFFICIENCY * rate
        if self.job.on_cpu and not leaves:
            return LOOPBACK_BANDWIDTH
        recorded = self.job.layout
        rates = [
            1e9 * seen.size_bytes / seen.transfer_ns
            for name, seen in self.job.traffic.items()
            if seen.size_bytes and seen.transfer_ns and self.leaves_host(recorded, name) == leaves
        ]
        return min(rates, default=None)

    def check(self, layout: TrainingLayout) -> None:
        job = self.job
        if layout.cards > 1 and not any(each.calls for each in job.traffic.values()) and not self.facts.link_bandwidth:
            if layout.cards > job.layout.cards:
                raise InputError(tr("The profile has no communication. Give the speed within a host (--link-gbps)."))
            return
        for axis in ("tp", "dp", "pp"):
            if not self.is_new(layout, axis):
                continue
            leaves, known = self.leaves_host(layout, axis), self.bandwidth(layout, axis)
            if leaves and not known:
                text = tr(
                    "{axis} {size} would leave a host of {cards} cards, and the profile does not show the speed "
                    "between hosts. Give that (--network-gbps), or the cards per host (--cards-per-host)."
                )
                raise InputError(text.format(axis=axis.upper(), size=getattr(layout, axis), cards=self.cards_per_host))
            if axis == "tp" and not (self.activation_bytes and (self.facts.link_bandwidth or job.layout.tp > 1)):
                raise InputError(
                    tr(
                        "The profile does not show what this tensor parallelism would cost. Give the speed within a "
                        "host (--link-gbps) and the activations' size (--activation-mb)."
                    )
                )
            if axis == "dp" and leaves and not self.gradient_bytes(1, 1):
                raise InputError(
                    tr("The profile does not show the gradients' size. Give that (--gradient-mb), or the model.")
                )

    def from_size(self, layout: TrainingLayout, axis: str, size: float | None) -> float:
        """An all-reduce of `size` bytes, or for PP a send. What is unknown costs only its latency."""
        members, rate = getattr(layout, axis), self.bandwidth(layout, axis)
        transfer = 1e9 * size / rate if size and rate else 0.0
        return (
            self.latency_ns + transfer if axis == "pp" else (members - 1) * self.latency_ns + ring(members) * transfer
        )
