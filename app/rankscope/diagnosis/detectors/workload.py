"""Uneven data or experts: kernels that differ between peers by more than noise, with no rank always the slower."""

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered, robust_spread
from rankscope.diagnosis.detectors.outliers import Outliers
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.graph.peer_table import PeerTable
from rankscope.diagnosis.graph.replay import Fix
from rankscope.formatting import percent_text
from rankscope.i18n import tr

MIN_KERNEL_SPREAD = 0.035
MIN_STEP_SPREAD = 0.03
MIN_NAME_SHARE = 0.03
MIN_SAMPLES = 16


def uneven_workload(table: PeerTable, compute: Outliers, names: list[str]) -> Suspect | None:
    """Noise hits every kernel alike and each on its own. Work hits some operators only, or a whole micro-batch."""
    totals = table.totals("length")
    # A rank that is slow for a reason of its own is compared as if that were fixed.
    scale = np.c_[np.nan_to_num(1 - compute.excess / np.maximum(totals, 1), nan=1), np.ones(len(totals))]
    rows = table.sample(np.arange(len(totals)))
    lengths = table.matrix("length")[rows] * scale[rows][:, table.step]
    shared = np.flatnonzero((lengths > 0).all(axis=0) & (table.step < table.step_count))
    if len(rows) < 2 or len(rows) * len(shared) < MIN_SAMPLES:
        return None
    usual = lengths[:, shared].mean(axis=0)
    off = (lengths[:, shared] / usual - 1) * np.sqrt(len(rows) / (len(rows) - 1))
    labels, label = np.unique(table.label[shared], return_inverse=True)
    weight = np.bincount(label, usual) / usual.sum()
    major = [
        at
        for at in np.argsort(-weight)
        if weight[at] >= MIN_NAME_SHARE and (label == at).sum() * len(rows) >= MIN_SAMPLES
    ]
    spreads = np.array([robust_spread(off[:, label == at]) for at in major])
    order = np.lexsort((table.progress[shared], table.step[shared]))
    order = order[usual[order] >= np.median(usual)]
    noise = min([robust_spread(np.diff(off[:, order], axis=1)) / np.sqrt(2), *spreads[spreads > 0]])
    if len(major) > 1 and (label == major[0]).sum() == (label == major[1]).sum():
        # The forward and backward pass of one micro-batch.
        noise = min(noise, robust_spread(off[:, label == major[0]] - off[:, label == major[1]]) / np.sqrt(2))
    spread = float(np.sqrt(np.average(spreads**2, weights=weight[major]))) if major else 0.0
    by_kernel = spread > (1.2 + 6 / np.sqrt(off.size)) * noise and spread**2 - noise**2 > MIN_KERNEL_SPREAD**2
    step_spread = compute.step_noise / max(compute.baseline.mean(), 1)
    by_chance = max(spread, noise) * np.sqrt((usual**2).sum() * table.step_count) / usual.sum()
    if not by_kernel and step_spread < max(MIN_STEP_SPREAD, 3 * by_chance):
        return None

    facts = []
    if by_kernel:
        worst = int(np.argmax(spreads * weight[major]))
        text = tr("{operator} varies by {spread} between ranks for the same call, against noise of {noise}.")
        facts.append(
            text.format(
                operator=names[labels[major[worst]]], spread=percent_text(spreads[worst]), noise=percent_text(noise)
            )
        )
    own = totals * scale[:, :-1]
    even = np.broadcast_to(np.nansum(own, axis=0) / np.maximum(np.isfinite(own).sum(axis=0), 1), own.shape)
    fix = Fix(work=_evened(table, scale, noise))
    return Suspect(
        Cause.WORKLOAD,
        [lane.rank for lane in table.lanes],
        np.nan_to_num(own - even).clip(0),
        even,
        fix,
        [],
        True,
        facts,
    )


def _evened(table: PeerTable, scale: np.ndarray, noise: float) -> dict[int, np.ndarray]:
    """Work can be moved but not removed, so every kernel gets the mean over ranks and steps, and fresh noise."""
    lengths = table.matrix("length") * scale[:, table.step]
    position = numbered(combine(table.label, table.nth))
    mean = np.bincount(position, lengths.sum(axis=0)) / np.maximum(np.bincount(position, (lengths > 0).sum(axis=0)), 1)
    random = np.random.default_rng(0)
    return {
        lane.rank: (lengths[row, slots] - mean[position[slots]] * random.normal(1, noise, len(slots)))
        * (lane.length > 0)
        for row, (lane, slots) in enumerate(zip(table.lanes, table.slots, strict=True))
    }
