"""Finds the layers in a forward pass: the run of kernels that repeats.

In `embed norm mm act mm norm mm act mm head`, the block `norm mm act mm` comes twice. Where a model has an attention
kernel, that marks its layers even when the rest differs from one to the next.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from rankscope.prediction.measured.passes import NameKinds

LEAST_COVERED = 0.5  # of a pass's kernels or of its time, for a repeat to be its layers
NEARLY_WHOLE = 0.8  # the first or last layer may lack a kernel or two
PERIODS_TRIED = 48


class LayerBlock(NamedTuple):
    """A layer is `length` kernels, of which the one at `offset` has the name `marker`."""

    marker: int
    offset: int
    length: int
    repeats: int
    contents: tuple[int, ...] = ()  # empty if layers differ, and the marker alone tells where they are
    certain: bool = False  # the marker is attention, so one repeat is one layer


def repeated_block(names: np.ndarray, times: np.ndarray, kinds: NameKinds) -> LayerBlock | None:
    block = _tandem_repeat(names, times)
    attention = np.flatnonzero(kinds.attention[names])
    if len(attention):
        marker = int(np.bincount(names[attention], times[attention]).argmax())
    else:
        # FSDP and DTensor put other bookkeeping around each layer. A layer has several matrix products.
        marker = int(np.bincount(names, times).argmax())
        if block or kinds.product[marker] or times[names == marker].sum() < LEAST_COVERED * times.sum():
            return block
    places = np.flatnonzero(names == marker)
    if len(places) < 2:
        return None
    length = int(np.median(np.diff(places)))
    first = _run_start(names, places[0], length) if block and block.length == length else places[0] - length // 2
    offset = int(min(places[0] - max(first, 0), length - 1))
    return LayerBlock(marker, offset, length, len(places), certain=bool(len(attention)))


def _run_start(names: np.ndarray, place: int, period: int) -> int:
    differing = np.flatnonzero(names[:place] != names[period : place + period])
    return int(differing[-1]) + 1 if len(differing) else 0


def _tandem_repeat(names: np.ndarray, times: np.ndarray) -> LayerBlock | None:
    best, most = None, 0.0
    for period in _likely_periods(names):
        same = np.r_[False, names[period:] == names[:-period], False]
        begins, ends = np.flatnonzero(np.diff(same)).reshape(-1, 2).T
        longest = (ends - begins).argmax()
        begin, covered = int(begins[longest]), int(ends[longest] - begins[longest]) + period
        repeats = int(covered / period + 1 - NEARLY_WHOLE)
        whole = slice(begin, begin + min(covered, repeats * period))
        share = max(len(names[whole]) / len(names), times[whole].sum() / max(times.sum(), 1))
        # Two periods make a period too, so a longer one must cover clearly more.
        if repeats >= 2 and share >= (LEAST_COVERED if period > 1 else NEARLY_WHOLE) and share > 1.1 * most:
            contents = names[begin : begin + period].tolist()
            if len(set(contents)) == 1:
                contents, period, repeats = contents[:1], 1, covered
            counts = Counter(contents)
            offset = min(range(period), key=lambda at: (counts[contents[at]], -times[begin + at]))
            marker = contents[offset]
            best = LayerBlock(marker, contents.index(marker), period, repeats, tuple(contents))
            most = share
    return best


def _likely_periods(names: np.ndarray) -> list[int]:
    """The commonest distances between a name and its next few uses, shortest first."""
    order = np.argsort(names, kind="stable")
    distances: Counter[int] = Counter()
    for lag in (1, 2, 3):
        same = names[order[lag:]] == names[order[:-lag]]
        distances.update((order[lag:] - order[:-lag])[same].tolist())
    return sorted(period for period, _ in distances.most_common(PERIODS_TRIED))


def layer_edges(names: np.ndarray, block: LayerBlock) -> np.ndarray:
    """Where each layer of a forward pass starts, and where the last one ends. Empty if it has none."""
    markers = np.flatnonzero(names == block.marker)
    if not block.contents:
        starts = markers - block.offset
    else:  # the marker may also serve outside the layers, so the kernels around it must agree
        padded = np.r_[np.full(block.length, -1), names, np.full(block.length, -1)]
        kept: list[int] = []
        for start in (markers - block.offset).tolist():
            window = padded[start + block.length : start + 2 * block.length]
            if (window == block.contents).mean() >= NEARLY_WHOLE and (not kept or start >= kept[-1] + block.length):
                kept.append(start)
        starts = np.array(kept, int)
    return np.r_[starts, starts[-1:] + block.length].clip(0, len(names))
