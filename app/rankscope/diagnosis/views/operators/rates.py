"""Achieved FLOP/s by operator and shape, their place under the roofline, and the MFU."""

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.views.operators.calls import GroupBy, OperatorCalls, OperatorKey
from rankscope.formatting import percent_text
from rankscope.i18n import tr
from rankscope.profiles.devices import Device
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


def flop_rates(calls: OperatorCalls, device: Device) -> FlopRates:
    keys, key_of = calls.grouped(GroupBy.SHAPE)
    sums, works = calls.sums.merged(key_of, len(keys)), calls.works
    # A CPU operator's FLOP may be those of the operators inside it, whose bytes are not its own.
    sizes = [float(work.size_bytes * bool(work.flops)) for work in works]
    attentions = [
        work.arithmetic == Arithmetic.ATTENTION or _is_attention(each.name)
        for work, each in zip(works, calls.variants, strict=True)
    ]
    size, attends = (np.bincount(key_of, calls.sums.rated_calls * each, len(keys)) for each in (sizes, attentions))
    order = np.argsort(-sums.rated_time, kind="stable")[: np.count_nonzero(sums.rated_calls)]
    keys, rated = [keys[at] for at in order], sums.take(order)
    peak = np.array([device.peak_flops(each.dtype) or device.flops or np.nan for each in keys], np.float64)
    has_mfu = device.flops and calls.timed_length > 0
    return FlopRates(
        *(device, keys, attends[order] > 0, rated.rated_calls, rated.rated_time, rated.rated_flops, size[order], peak),
        time_share=float(rated.rated_time.sum() / max(int(sums.total.sum()), 1)),
        mfu=float(1e9 * (rated.timed_flops / peak).sum() / calls.timed_length) if has_mfu else None,
        assumes_causal=any(work.assumes_causal for work in works),
    )


def _is_attention(name: str) -> bool:
    return "scaled_dot_product" in name or "ScaledDotProduct" in name
