"""Achieved FLOP/s by operator and shape, their place under the roofline, and the MFU."""

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.arrays import combine
from rankscope.diagnosis.views.operators.calls import GroupBy, OperatorCalls, OperatorKey
from rankscope.formatting import percent_text
from rankscope.i18n import tr
from rankscope.profiles.devices import Device
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.operators.work import Arithmetic


@dataclass(frozen=True, eq=False)
class FlopRates:
    """An entry for each operator and shape that has a FLOP count, longest first."""

    device: Device
    keys: list[OperatorKey]  # of `GroupBy.SHAPE`
    attention: np.ndarray  # False for a matrix multiplication
    calls: np.ndarray
    time: np.ndarray
    flops: np.ndarray
    size_bytes: np.ndarray
    peak: np.ndarray  # for its data type, else the 16-bit one; NaN if unknown
    time_share: float  # of all kernel time
    mfu: float | None  # the time that these FLOP take at the peak, as a share of the ranks' step time
    assumes_causal: bool

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def rate(self) -> np.ndarray:
        return 1e9 * self.flops / self.time

    @property
    def intensity(self) -> np.ndarray:
        """FLOP per byte; NaN where the data type was not recorded."""
        return self.flops / np.where(self.size_bytes > 0, self.size_bytes, np.nan)

    @property
    def roof(self) -> np.ndarray:
        """The rate that arithmetic and memory allow."""
        return np.where(
            np.isnan(self.peak), np.nan, np.fmin(self.peak, self.intensity * (self.device.memory_bandwidth or np.nan))
        )

    @property
    def roof_flops(self) -> float | None:
        """The peak for the data type that takes most of the time."""
        peaks, which = np.unique(np.nan_to_num(self.peak), return_inverse=True)
        return float(peaks[np.bincount(which, self.time).argmax()]) or None if len(self) else None

    def overall(self, *, attention: bool) -> tuple[float, float] | None:
        """FLOP/s and share of the peak (or NaN) of all attention, or of all matrix multiplication."""
        rows = self.attention == attention
        if not rows.any():
            return None
        seconds = self.time[rows].sum() / 1e9
        return float(self.flops[rows].sum() / seconds), float((self.flops / self.peak)[rows].sum() / seconds)

    @property
    def caveats(self) -> list[str]:
        text = tr(
            "Only matrix multiplication and attention are counted, recomputation included: {share} of kernel time."
        )
        caveats = [text.format(share=percent_text(self.time_share))]
        if self.assumes_causal:
            caveats.append(tr("Attention with a mask is taken as causal, which halves its FLOP; the files do not say."))
        others = sorted({key.dtype for key in self.keys if key.dtype and not self.device.peak_flops(key.dtype)})
        if self.device.flops and others:
            text = tr("{types} has no known peak on this device, and is held against the 16-bit one.")
            caveats.append(text.format(types=", ".join(others)))
        if (self.rate > self.peak).any():
            caveats.append(tr("A rate above the peak means that the peak is too low, or that the kernel skips work."))
        return caveats


def flop_rates(profile: ClusterProfile, calls: OperatorCalls, device: Device) -> FlopRates:
    keys, key_of = calls.grouped(GroupBy.SHAPE)
    durations = calls.kernels.duration
    rows = np.flatnonzero((calls.flops > 0) & (durations > 0))
    variant, works = calls.variant[rows], calls.works
    key = key_of[variant]
    # A CPU operator's FLOP may be those of the operators inside it, whose bytes are not its own.
    size = np.array([work.size_bytes * bool(work.flops) for work in works], np.float64)[variant]
    attends = np.array(
        [
            work.arithmetic == Arithmetic.ATTENTION or _is_attention(each.name)
            for work, each in zip(works, calls.variants, strict=True)
        ],
        bool,
    )[variant]
    number, time, flops, size, attends = (
        np.bincount(key, weights, len(keys)) for weights in (None, durations[rows], calls.flops[rows], size, attends)
    )
    order = np.argsort(-time, kind="stable")[: np.count_nonzero(number)]
    keys = [keys[at] for at in order]
    peak = np.array([device.peak_flops(each.dtype) or device.flops or np.nan for each in keys], np.float64)
    at_peak = np.zeros(len(number))
    at_peak[order] = 1e9 / peak
    return FlopRates(
        *(device, keys, attends[order] > 0, number[order], time[order], flops[order], size[order], peak),
        time_share=float(time.sum() / max(int(durations.sum()), 1)),
        mfu=_mfu(profile, calls, rows, calls.flops[rows] * at_peak[key]) if device.flops and len(rows) else None,
        assumes_causal=any(work.assumes_causal for work in works),
    )


def _is_attention(name: str) -> bool:
    return "scaled_dot_product" in name or "ScaledDotProduct" in name


def _mfu(profile: ClusterProfile, calls: OperatorCalls, rows: np.ndarray, ideal_ns: np.ndarray) -> float | None:
    """Over the steps of each rank that have both a length and kernels with shapes."""
    times, kernels = profile.step_times, calls.kernels
    cell = combine(np.r_[times.rank, kernels.rank[rows]], np.r_[times.step, kernels.step[rows]])
    of_step, of_call = cell[: len(times)], cell[len(times) :]
    length = (times.span + times.preparing.clip(0))[np.isin(of_step, of_call)].sum()
    return float(ideal_ns[np.isin(of_call, of_step)].sum() / length) if length > 0 else None
