"""The cards and links that a prediction assumes: the peaks of `profiles.devices`, and what training gets of them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.profiles.devices import GIGA, TERA, Device, device_named

USABLE_MEMORY = 0.9  # the rest goes to the driver, communication buffers and the allocator's fragments


class Efficiencies(NamedTuple):
    """What training gets of the peaks. docs/benchmarks.md says which runs these were fitted on."""

    matmul: float  # of the peak FLOP rate, in large matrix products
    attention: float  # likewise, in flash attention
    memory: float = 0.52  # of the memory's bandwidth
    launch_ns: float = 1.7e6  # the host issuing one layer's forward pass
    routing_ns: float = 1.3e6  # the card idle in an expert layer, while the host reads the router's counts
    link: float = 0.7  # of a link's bandwidth; this and the rest are not fitted
    network: float = 0.7
    link_latency_ns: float = 3e3  # for each step of a ring
    network_latency_ns: float = 15e3


class _Preset(NamedTuple):
    chip: str  # as `device_named` knows it
    efficiencies: Efficiencies
    network_gbytes: float  # for each card, in the usual host
    filled_in: dict[str, float] | None = None  # what the table of peaks does not know; as widely reported


_AMPERE = Efficiencies(0.84, 0.58, memory=0.65)  # its flash attention was not fitted. The H20 is taken to be alike
_MI300 = Efficiencies(0.46, 0.25)  # nine tenths of the best matrix product in stas00/ml-engineering
_HOPPER, _BLACKWELL = Efficiencies(0.48, 0.31), Efficiencies(0.45, 0.41)
_ASCEND = Efficiencies(0.69, 0.29)  # of the kernels in msprof-analyze's sample profile of Qwen3

PRESETS = {
    "A100": _Preset("A100 SXM 80GB", _AMPERE, 25),
    "A100-40GB": _Preset("A100 SXM 40GB", _AMPERE, 25),
    "A800": _Preset("A100 SXM 80GB", _AMPERE, 25, {"link_bandwidth": 200 * GIGA}),
    "H100": _Preset("H100", _HOPPER, 50),
    "H800": _Preset("H800", _HOPPER, 50, {"link_bandwidth": 200 * GIGA}),
    "H200": _Preset("H200", _HOPPER, 50),
    "H20": _Preset("H20", _AMPERE, 25, {"link_bandwidth": 450 * GIGA}),
    "B200": _Preset("B200", _BLACKWELL, 50),
    "MI300X": _Preset("MI300X", _MI300, 50),
    **{
        f"910B{variant}": _Preset(
            "910B", _ASCEND, 25, {"flops": tflops * TERA, "memory_bandwidth": hbm * TERA, "memory_bytes": gib << 30}
        )
        for variant, tflops, hbm, gib in ((1, 364, 1.6, 64), (2, 354, 1.6, 64), (3, 295, 1.6, 64), (4, 270, 0.8, 32))
    },
}
CHECKED = ("A100", "H100", "B200")  # against published runs


@dataclass(frozen=True, eq=False)
class Hardware:
    """Bandwidths are bytes a second, for one card in one direction."""

    name: str
    flops: float
    efficiencies: Efficiencies
    memory_bandwidth: float
    memory_bytes: float
    link_bandwidth: float
    peer_bandwidth: float  # to one neighbour in the host
    network_bandwidth: float
    cards_per_host: int = 8

    @property
    def matmul_rate(self) -> float:
        return self.flops * self.efficiencies.matmul

    def memory_ns(self, size: float) -> float:
        return 1e9 * size / (self.memory_bandwidth * self.efficiencies.memory)

    def members_in_host(self, members: int, stride: int) -> int:
        """Of a group whose ranks are `stride` apart."""
        return max(1, min(members, self.cards_per_host // stride))

    def gather_ns(self, size: float, members: int, stride: int) -> float:
        """An all-gather or reduce-scatter of `size` bytes in all; an all-reduce is two."""
        near, known = self.members_in_host(members, stride), self.efficiencies
        rate, latency = self._link_rate(near if near > 1 else self.cards_per_host), known.link_latency_ns
        if near < members:  # each member in a host brings its own network card
            rate, latency = min(rate, near * self.network_bandwidth * known.network), known.network_latency_ns
        return (members - 1) * (latency + 1e9 * size / members / rate)

    def exchange_ns(self, size: float, members: int, stride: int) -> float:
        """An all-to-all in which each card spreads `size` bytes."""
        near, known = self.members_in_host(members, stride), self.efficiencies
        within = (near - 1) * (known.link_latency_ns + 1e9 * size / members / self._link_rate(near))
        across = 1e9 * size * (members - near) / members / (self.network_bandwidth * known.network)
        return max(within, across + known.network_latency_ns * (near < members))

    def send_ns(self, size: float, across_hosts: bool) -> float:
        known = self.efficiencies
        if across_hosts:
            return known.network_latency_ns + 1e9 * size / (self.network_bandwidth * known.network)
        return known.link_latency_ns + 1e9 * size / self._link_rate(2)

    def _link_rate(self, members: int) -> float:
        return min(self.link_bandwidth, self.peer_bandwidth * max(1, members - 1)) * self.efficiencies.link


def preset_for(chip: str) -> str | None:
    """The key in `PRESETS` for a name as users type it or as a profile records it."""
    spaced = chip.upper().replace("_", " ")
    if "PCIE" in spaced or "NVL" in spaced:
        return None
    if re.search(r"\bA100.*40", spaced):
        return "A100-40GB"
    if re.search(r"910B(?!\d)", spaced):
        return "910B2"
    return next((name for name in PRESETS if re.search(rf"(?:\b|ASCEND){name}(?!\d)", spaced)), None)


def hardware_named(chip: str, **overrides: float | None) -> Hardware:
    """`overrides` are fields of `Hardware`; those that are None are skipped."""
    name = preset_for(chip)
    if name is None:
        raise InputError(
            tr("“{name}” is not a known device; choose from {names}").format(name=chip, names=", ".join(PRESETS))
        )
    preset = PRESETS[name]
    peaks = vars(device_named(preset.chip) or Device(name)) | (preset.filled_in or {})
    hardware = Hardware(
        name,
        peaks["flops"],
        preset.efficiencies,
        peaks["memory_bandwidth"],
        peaks["memory_bytes"],
        peaks["link_bandwidth"],
        overrides.get("link_bandwidth") or peaks["peer_bandwidth"] or peaks["link_bandwidth"],
        preset.network_gbytes * GIGA,
    )
    return replace(hardware, **{key: value for key, value in overrides.items() if value is not None})  # type: ignore[arg-type]
