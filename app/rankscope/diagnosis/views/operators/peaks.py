"""A profile's device: what the user stated, else what an Ascend card's counters show, else the table's entry."""

from dataclasses import replace

import numpy as np

from rankscope.i18n import mark
from rankscope.profiles.devices import Device, ascend_flops, device_named
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.operators.details import kernel_details
from rankscope.profiles.operators.records import CUBE_CYCLES, CUBE_TIME, KernelDetails
from rankscope.profiles.stated_peaks import StatedPeaks, stated_peaks
from rankscope.progress import Progress

CUBE_CORES, VECTOR_CORES = ("AI_CORE", "MIX_AIC"), ("AI_VECTOR_CORE", "MIX_AIV")
MAX_CUBE_CORES = 36  # a kernel with more blocks than any card has cores runs them in turns
_PLAUSIBLE_MHZ = (500, 3000)
_STATED = mark("set by you")
_DERIVED = mark("cube cores × clock × 8,192, from this profile's counters")


def device_of(profile: ClusterProfile, progress: Progress | None = None, stated: StatedPeaks | None = None) -> Device:
    """Whatever is not known stays None. Without `stated`, what the user saved for this chip applies."""
    device = listed_device(profile)
    if device.flops is None and len(profile.kernels):
        details = kernel_details(profile, int(profile.kernels.rank[0]), progress, counters=True)
        if (cores := cube_cores(details)) and (mhz := _cube_mhz(details)):
            flops, name = ascend_flops(cores, mhz), f"{device.name or 'Ascend'} ({cores} × {mhz} MHz)"
            device = replace(device, name=name, flops=flops, source=_DERIVED, other_flops={"int8": 2 * flops})
    return with_stated(device, stated or stated_peaks(profile))


def listed_device(profile: ClusterProfile) -> Device:
    """By the chip's name alone. Cards of several kinds have no one peak."""
    chips = sorted({info.chip for info in profile.rank_info.values() if not info.on_cpu} - {""})
    return (device_named(chips[0]) if len(chips) == 1 else None) or Device(", ".join(chips))


def with_stated(device: Device, stated: StatedPeaks) -> Device:
    if stated.flops:
        scale = stated.flops / (device.flops or stated.flops)
        others = {dtype: rate * scale for dtype, rate in device.other_flops.items()}
        device = replace(device, flops=stated.flops, source=_STATED, other_flops=others)
    if stated.memory_bandwidth:
        device = replace(device, memory_bandwidth=stated.memory_bandwidth, memory_source=_STATED)
    if stated.link_bandwidth:
        device = replace(device, link_bandwidth=stated.link_bandwidth, peer_bandwidth=None, link_source=_STATED)
    return device


def cube_cores(details: KernelDetails) -> int:
    """The most that any kernel used, which the card has at least; 0 if none says."""
    return _most_blocks(details, CUBE_CORES, MAX_CUBE_CORES)


def vector_cores(details: KernelDetails) -> int:
    return _most_blocks(details, VECTOR_CORES, 2 * (cube_cores(details) or MAX_CUBE_CORES))


def _most_blocks(details: KernelDetails, cores: tuple[str, ...], limit: int) -> int:
    return max((each.blocks for each in details.signatures if each.core in cores and each.blocks <= limit), default=0)


def _cube_mhz(details: KernelDetails) -> int:
    if not {CUBE_TIME, CUBE_CYCLES} <= details.counters.keys():
        return 0
    blocks = details.column(lambda each: each.blocks * (each.core in CUBE_CORES and each.blocks <= MAX_CUBE_CORES), int)
    time, cycles = details.counters[CUBE_TIME], details.counters[CUBE_CYCLES]
    timed = (blocks > 0) & (time > 0) & (cycles > 0)
    mhz = round(float(np.median(1000 * cycles[timed] / time[timed] / blocks[timed]))) if timed.any() else 0
    return mhz if _PLAUSIBLE_MHZ[0] <= mhz <= _PLAUSIBLE_MHZ[1] else 0
