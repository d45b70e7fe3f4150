"""Shares each stage's measured cost among its layers, the embedding and the output layer.

Stages that take 21, 20 and 32 for two layers each give layers of 10, an embedding of 1 and an output layer of 12.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from statistics import mode

import numpy as np

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.measured.layers import layer_edges, repeated_block
from rankscope.prediction.measured.passes import NameKinds
from rankscope.prediction.measured.stage_costs import CostPart, StageCost

UNLIKE = 0.25  # layers whose times differ by less are the same layer with noise
MOST_REPEATS = 3
SLOW_CARD = 1.12  # from this ratio between stages with the same layers, the difference is the card's


@dataclass(frozen=True, eq=False)
class LayerCosts:
    """Arrays end in [forward or backward, `CostPart`], for one microbatch."""

    counts: tuple[int, ...]  # of each recorded stage; empty if unknown, and `layers` then holds whole stages
    layers: np.ndarray
    embedding: np.ndarray
    output: np.ndarray
    each_stage: np.ndarray  # what a stage costs whatever it holds
    slowness: np.ndarray  # of each recorded stage's card, against the fastest
    counted: bool = True  # False: the counts were given, or shared out by time
    repeats: int = 1  # of the same kernels in one layer


def layer_costs(
    stages: list[list[StageCost]], kinds: NameKinds, chunks: int, given: tuple[int, ...], total: int | None
) -> LayerCosts:
    """`stages` has each stage's cost in every step. `given` overrules the layers of each; `total` is the model's."""
    totals = np.array([np.median([(each.forward, each.backward) for each in steps], axis=0) for steps in stages])
    pieces, repeats = _pieces(stages, kinds, sum(given) or total)
    found = tuple((len(each) - 2) * chunks for each in pieces) if pieces else ()
    if given and len(given) != len(stages):
        text = tr("The profile's layers are given for {count} stages, but it has {pp}")
        raise InputError(text.format(count=len(given), pp=len(stages)))
    if given and given != found:
        return _by_totals(totals, given, counted=False)
    if pieces is None:
        return _by_totals(totals, _shared_out(totals, total) if total else (), counted=False)
    costs = _by_pieces(totals, pieces) if chunks == 1 else _by_totals(totals, found, counted=True)
    return replace(costs, repeats=repeats)


def _pieces(stages: list[list[StageCost]], kinds: NameKinds, total: int | None) -> tuple[list[np.ndarray] | None, int]:
    """For each stage, its first pass cut into what comes before the layers, each layer, and what comes after.

    Also how many repeats make a layer.
    """
    blocks = [repeated_block(steps[-1].first_names, steps[-1].first_pass.sum(axis=1), kinds) for steps in stages]
    for block in sorted(filter(None, blocks), key=lambda block: -block.repeats * block.length):
        pieces = []
        for steps in stages:
            edges = [layer_edges(each.first_names, block) for each in steps]
            if (usual := mode(map(len, edges))) < 2:
                break
            sums = [np.r_[np.zeros((1, len(CostPart))), each.first_pass.cumsum(axis=0)] for each in steps]
            cut = [np.diff(summed[np.r_[0, at, -1]], axis=0) for summed, at in zip(sums, edges, strict=True)]
            # A pass is only ever disturbed towards longer, and these serve as proportions.
            pieces.append(np.min([each for each in cut if len(each) == usual + 1], axis=0))
        else:
            _return_gaps(pieces)
            if block.certain or total == sum(len(each) - 2 for each in pieces):
                return pieces, 1
            _fold_odd_ends(pieces)
            return _joined(pieces, total)
    return None, 1


def _joined(pieces: list[np.ndarray], total: int | None) -> tuple[list[np.ndarray], int]:
    """A layer may run the same kernels twice. If the model's number of layers says so, repeats are joined."""
    counts = np.array([len(each) - 2 for each in pieces])
    size = int(counts.sum()) // total if total else 1
    if not 1 < size <= MOST_REPEATS or size * (total or 0) != counts.sum() or (counts % size).any():
        return pieces, 1
    return [
        np.r_[each[:1], each[1:-1].reshape(-1, size, len(CostPart)).sum(axis=1), each[-1:]] for each in pieces
    ], size


def _return_gaps(pieces: list[np.ndarray]) -> None:
    """Work outside any operator counts with the kernel after it, so a stage's first or last layer may have lost it."""
    usual = np.quantile(np.concatenate([each[1:-1, CostPart.WORK] for each in pieces]), 0.75, method="higher")
    for each in pieces:
        work = each[:, CostPart.WORK]
        for short, outside in ((1, -1), (-2, 0)):
            lacking = usual - work[short]
            if lacking > UNLIKE * usual and work[outside] > (1 - UNLIKE) * lacking:
                moved = min(lacking, work[outside])
                work[short] += moved
                work[outside] -= moved


def _fold_odd_ends(pieces: list[np.ndarray]) -> None:
    """An embedding or output layer can run the same kernels as a layer. Its time gives it away."""
    times = np.concatenate([each[1:-1, CostPart.WORK] for each in pieces])
    if len(times) < 4:
        return
    for stage, end, beside, inner in ((-1, -2, -1, pieces[-1][1:-2]), (0, 1, 0, pieces[0][2:-1])):
        usual = np.median(inner[:, CostPart.WORK]) if len(inner) else 0
        if usual and abs(pieces[stage][end, CostPart.WORK] / usual - 1) > UNLIKE > np.ptp(times[1:-1]) / usual:
            pieces[stage][beside] += pieces[stage][end]
            pieces[stage] = np.delete(pieces[stage], end, axis=0)


def _by_pieces(totals: np.ndarray, pieces: list[np.ndarray]) -> LayerCosts:
    costs = []
    for total, cut in zip(totals, pieces, strict=True):
        overall = cut.sum(axis=1, keepdims=True) / max(cut.sum(), 1)
        shares = np.where(cut.sum(axis=0) > 0, cut / np.maximum(cut.sum(axis=0), 1e-9), overall)
        costs.append(shares[:, None, :] * total)
    _share_backward_work(costs)
    before, after = (np.array([each[end] for each in costs]) for end in (0, -1))
    least_before, least_after = (ends.min(axis=0) * (len(costs) > 1) for ends in (before, after))
    before, after = before - least_before, after - least_after
    embedding, output = before[0].copy(), after[-1].copy()
    before[0] = after[-1] = 0
    # Only overheads belong to a stage as such. Work that every stage does around its layers is theirs.
    each_stage = least_before + least_after
    around = each_stage * (np.arange(len(CostPart)) == CostPart.WORK)
    layers, alike = [], True
    for each, spare in zip(costs, before + after + around, strict=True):
        own = each[1:-1] + spare / (len(each) - 2)
        work = own[:, :, CostPart.WORK].sum(axis=1)
        same = np.ptp(work) <= UNLIKE * work.mean()
        layers.append(np.broadcast_to(own.mean(axis=0), own.shape).copy() if same else own)
        alike &= same
    typical = np.array([each[0, :, CostPart.WORK].sum() for each in layers])
    ratios = typical / max(typical.min(), 1)
    slowness = np.where(alike & (ratios > SLOW_CARD), ratios, 1.0)
    for each, slower in zip((*layers, embedding, output), (*slowness, slowness[0], slowness[-1]), strict=True):
        each[..., CostPart.WORK] /= slower
    counts = tuple(map(len, layers))
    return LayerCosts(counts, np.concatenate(layers), embedding, output, each_stage - around, slowness)


def _share_backward_work(costs: list[np.ndarray]) -> None:
    """A backward pass divides as its forward pass does, on the stage that holds least besides layers.

    Its ratio of the two then serves the layers of the others, since an output layer's own can be quite different.
    """
    works = [each[..., CostPart.WORK] for each in costs]
    ends = [work[[0, -1], 0].sum() / max(work[:, 0].sum(), 1) for work in works]
    forward, backward = works[int(np.argmin(ends))][1:-1].sum(axis=0)
    for work, share in zip(works, ends, strict=True):
        layers = work[1:-1, 0] * backward / max(forward, 1)
        if share > UNLIKE and (rest := work[:, 1].sum() - layers.sum()) > 0:
            work[1:-1, 1], work[[0, -1], 1] = layers, rest * work[[0, -1], 0] / work[[0, -1], 0].sum()


def _by_totals(totals: np.ndarray, counts: tuple[int, ...], counted: bool) -> LayerCosts:
    """What the first and the last stage take beyond the cheapest layers is their embedding and output layer."""
    sizes, nothing = np.array(counts or (1,) * len(totals)), np.zeros_like(totals[0])
    each = totals / sizes[:, None, None]
    embedding = output = nothing
    if counts and len(counts) > 1:
        each[0] = each[-1] = np.minimum(each[each.sum(axis=(1, 2)).argmin()], np.minimum(each[0], each[-1]))
        embedding, output = totals[0] - sizes[0] * each[0], totals[-1] - sizes[-1] * each[-1]
    return LayerCosts(counts, each.repeat(sizes, axis=0), embedding, output, nothing, np.ones(len(totals)), counted)


def _shared_out(totals: np.ndarray, layers: int) -> tuple[int, ...]:
    """In proportion to the stages' work, with at least one each."""
    if layers < len(totals):
        text = tr("The profile has {pp} stages, so its model cannot have only {layers} layers")
        raise InputError(text.format(pp=len(totals), layers=layers))
    work, counts = totals[:, :, CostPart.WORK].sum(axis=1), np.ones(len(totals), int)
    for _ in range(layers - len(totals)):
        counts[(work / (counts + 0.5)).argmax()] += 1
    # Only the output layer can make a stage much slower than its layers do.
    each = work / counts
    if each[:-1].max(initial=0) > (1 + 2 * UNLIKE) * each.min():
        text = tr(
            "{layers} equal layers do not fit the recorded stages' times. Give the recorded layers (--profile-layers)."
        )
        raise InputError(text.format(layers=layers))
    return tuple(counts.tolist())
