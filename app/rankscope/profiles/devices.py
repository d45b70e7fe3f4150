"""The peaks of accelerators and of their links, each with its source. An unknown device gets none.

    device = device_named("NVIDIA H100 80GB HBM3")
    device.peak_flops("bf16")  # 989e12

Rates are dense (no sparsity), per card and per second; a link's is in one direction.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rankscope.i18n import mark
from rankscope.profiles.model import OpKind

TERA, GIGA = 10**12, 10**9
CUBE_FLOP_PER_CYCLE = 8192  # a 16 × 16 × 16 product of 16-bit numbers

_HANDBOOK = "stas00/ml-engineering"
_VEOMNI = mark("VeOmni's FLOP counter")


@dataclass(frozen=True)
class Device:
    """A figure that is not known is None. A source goes through `tr` when it is shown."""

    name: str
    flops: float | None = None  # with 16-bit numbers
    source: str = ""  # of `flops`
    memory_bandwidth: float | None = None  # bytes a second
    memory_source: str = ""
    memory_bytes: int | None = None
    link: str = ""  # between the cards of one host
    link_bandwidth: float | None = None  # to all of its neighbours together
    peer_bandwidth: float | None = None  # to one neighbour, where that is less: a full mesh has no switch
    link_source: str = ""
    other_flops: Mapping[str, float] = field(default_factory=dict)  # by data type

    def peak_flops(self, dtype: str = "bf16") -> float | None:
        return self.flops if dtype in ("bf16", "fp16") else self.other_flops.get(dtype)

    def peak_bus_bandwidth(self, members: int) -> float | None:
        """For a group of this many cards of one host."""
        if self.link_bandwidth and self.peer_bandwidth:
            return min(self.link_bandwidth, self.peer_bandwidth * max(1, members - 1))
        return self.link_bandwidth


def _gpu(name: str, tflops: float, hbm: float, gib: int, link: str = "", gbps: float = 0, **others: float) -> Device:
    """fp32 is given the TF32 rate, since a trace does not say whether TF32 was allowed."""
    peer = others.pop("peer", 0)
    return Device(
        name,
        tflops * TERA,
        _HANDBOOK,
        hbm * TERA,
        _HANDBOOK,
        gib * 2**30,
        link,
        gbps * GIGA or None,
        peer * GIGA or None,
        _HANDBOOK if link else "",
        {dtype: rate * TERA for dtype, rate in others.items()},
    )


_REPORTED = mark("widely reported; no data sheet was checked")
_SIMULATED = mark("simulated")
_ASCEND_910B = Device(
    "Ascend 910B", link="HCCS", link_bandwidth=196 * GIGA, peer_bandwidth=28 * GIGA, link_source=_REPORTED
)
_HOPPER = {"fp32": 494.5, "fp8": 1979, "int8": 1979}
_AMPERE = {"fp32": 156, "int8": 624}

# The first pattern that is found in a name wins.
DEVICES: tuple[tuple[str, Device], ...] = (
    (r"\bB200", _gpu("B200", 2250, 8.0, 178, "NVLink 5", 900, fp32=1125, fp8=4500, int8=4500)),
    (r"\bH200(?!.*NVL)", _gpu("H200 SXM", 989, 4.8, 140, "NVLink 4", 450, **_HOPPER)),
    (r"\bH100.*PCIe", _gpu("H100 PCIe", 756, 2.0, 80, "PCIe 5", 63, fp32=378, fp8=1513, int8=1513)),
    (r"\bH100(?!.*NVL)", _gpu("H100 SXM", 989, 3.35, 80, "NVLink 4", 450, **_HOPPER)),
    (r"\bH800(?!.*(?:PCIe|NVL))", Device("H800 SXM", 989 * TERA, _VEOMNI, 3.35 * TERA, _REPORTED, 80 * 2**30)),
    (r"\bH20\b(?!-)", Device("H20", 148 * TERA, "ArthurChiao's GPU data sheets", 4.0 * TERA, _REPORTED, 96 * 2**30)),
    (r"\bA100.*SXM.*80 ?GB", _gpu("A100 SXM 80 GB", 312, 2.0, 80, "NVLink 3", 300, **_AMPERE)),
    (r"\bA100.*SXM.*40 ?GB", _gpu("A100 SXM 40 GB", 312, 1.6, 40, "NVLink 3", 300, **_AMPERE)),
    # Every A100 has the same arithmetic, but memory and links differ.
    (r"\bA100\b", Device("A100", 312 * TERA, _HANDBOOK, other_flops={"fp32": 156 * TERA, "int8": 624 * TERA})),
    (r"\bL40S", _gpu("L40S", 362, 0.86, 48, "PCIe 4", 31, fp32=183, fp8=733, int8=733)),
    (r"\bMI300X", _gpu("MI300X", 1300, 5.3, 192, "xGMI", 448, peer=64, fp32=653.7, fp8=2600, int8=2600)),
    (
        "^Simulated$",
        replace(
            _ASCEND_910B,
            name="Simulated",
            memory_bandwidth=1.6 * TERA,
            memory_source=_SIMULATED,
            link_source=_SIMULATED,
        ),
    ),
    # Its variants have 20 to 25 cube cores and 32 or 64 GB, and a profile names none: see `ascend_flops`.
    (r"(?<!\d)910B", _ASCEND_910B),
)


def device_named(chip: str) -> Device | None:
    """For a name as a profile records it (`RankInfo.chip`) or as a user types it."""
    spaced = chip.replace("_", " ")
    return next((device for pattern, device in DEVICES if re.search(pattern, spaced, re.IGNORECASE)), None)


def ascend_flops(cube_cores: int, mhz: float) -> float:
    """The 16-bit peak of an Ascend card; INT8 runs at twice that."""
    return cube_cores * mhz * 1e6 * CUBE_FLOP_PER_CYCLE


def bus_factor(kind: OpKind, members: int) -> float:
    """Bus bandwidth is size / time × this, as in nccl-tests. A gather's or scatter's size is the whole array's."""
    if kind == OpKind.ALL_REDUCE:
        return 2 * (members - 1) / members
    if kind in (OpKind.ALL_GATHER, OpKind.REDUCE_SCATTER, OpKind.ALL_TO_ALL, OpKind.SCATTER):
        return (members - 1) / members
    return 1.0
