"""Pipeline stages that compute longer than the others. Their layers move to the other stages; they do not vanish."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from rankscope.diagnosis.arrays import quantile_by
from rankscope.diagnosis.detectors.frequency import CoreClocks
from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.outliers import find_outliers
from rankscope.diagnosis.detectors.own_time import as_fix, class_suspect
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.detectors.workload import Unevenness, usual_lengths
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.thresholds import MIN_CALL_SLOWDOWN, MIN_STAGE_EXCESS, SAME_TIER
from rankscope.formatting import percent_text, short_kernel_name
from rankscope.i18n import tr
from rankscope.profiles.operators.details import kernel_details


def stage_suspects(job: Inspection, loads: list[Unevenness], clocks: CoreClocks) -> Iterator[Suspect]:
    levels = np.array([load.even_share if load.uneven else load.outliers.baseline for load in loads])
    levels = np.where(levels > 0, levels, np.nan)
    noise = max(load.outliers.step_noise for load in loads)
    stages = find_outliers(levels, noise, job.least, MIN_STAGE_EXCESS)
    others = [load.peers.ranks[0] for load, keep in zip(loads, stages.healthy, strict=True) if keep]
    excess = stages.excess.copy()
    for row in np.flatnonzero(~stages.healthy):
        suspect = class_suspect(loads[row].peers, Cause.COMPUTE, excess[row], stages.baseline, others)
        if not job.has_kernels and not job.summarised:
            suspect.cause = Cause.UNKNOWN
        if suspect.cause == Cause.UNKNOWN or clocks.explain(suspect) or _is_slow_card(job, suspect):
            levels[row], excess[row] = levels[row] - excess[row], 0
            yield suspect
    steps: np.ndarray = np.count_nonzero(excess, axis=0) > 0
    if not steps.any() and (job.has_kernels or job.summarised):
        # Most stages are alike, but one may have so little to do that it could relieve them.
        mirrored = 2 * np.nan_to_num(levels).max(axis=0) - levels
        light = find_outliers(mirrored, noise, len(loads) * job.least, len(loads) * MIN_STAGE_EXCESS)
        steps = light.excess.max(axis=0) > 0
    if steps.any():
        yield _rebalanced(loads, levels, steps)


def _rebalanced(loads: list[Unevenness], levels: np.ndarray, steps: np.ndarray) -> Suspect:
    mean = np.nansum(levels, axis=0) / np.maximum(np.isfinite(levels).sum(axis=0), 1)
    above = np.nan_to_num(levels - mean) * steps
    heavy = above.sum(axis=1) >= SAME_TIER * above.sum(axis=1).max()
    usual = np.nansum(levels[~heavy], axis=0) / np.maximum(np.isfinite(levels[~heavy]).sum(axis=0), 1)
    others = [load.peers.ranks[0] for load, named in zip(loads, heavy, strict=True) if not named]
    excess = np.nan_to_num(levels - usual).clip(0) * steps
    named = [
        class_suspect(loads[row].peers, Cause.COMPUTE, excess[row], usual, others) for row in np.flatnonzero(heavy)
    ]
    suspect = Suspect.together(named)
    suspect.cause = Cause.STAGE
    suspect.fix = Fix.all_of(_move(load, above[row], mean) for row, load in enumerate(loads))
    suspect.moved_to = [rank for load in loads for rank in load.peers.ranks]
    share = above[heavy].sum() / max(np.nansum(levels[heavy][:, steps]), 1)
    text = tr("Moving {share} of its work to the other stages would level them; the cost is that of this move.")
    suspect.facts.append(text.format(share=percent_text(share)))
    return suspect


def _move(load: Unevenness, above: np.ndarray, mean: np.ndarray) -> Fix:
    peers = load.peers
    if not load.uneven or (table := peers.table) is None:
        return class_suspect(peers, Cause.COMPUTE, above, mean, []).fix
    # A layer is worth the same on every rank, so that this fix and evening the work add up to an even job.
    share = above.sum() / max((mean + above).sum(), 1)
    usual = usual_lengths(table, partial(table.by_slot, "length"))
    return as_fix(peers, Cause.COMPUTE, table.per_rank(lambda row: share * usual(row)))


def _is_slow_card(job: Inspection, suspect: Suspect) -> bool:
    """A stage of one rank has no peers. More layers give it more calls, and wider ones larger calls. A slow card
    makes the same calls longer."""
    if len(suspect.ranks) > 1 or not job.has_kernels or not suspect.peers:
        return False
    kernels, names = job.profile.kernels, len(job.profile.names)
    own, *others = (kernels.of_rank(rank) for rank in suspect.ranks + suspect.peers[:4])
    call = quantile_by(own.name, own.duration, names)
    elsewhere = np.fmax.reduce([quantile_by(each.name, each.duration, names) for each in others])
    time = np.bincount(own.name, own.duration, names)
    longer = np.nan_to_num(call / np.maximum(elsewhere, 1), nan=1)
    slow = longer > 1 + MIN_CALL_SLOWDOWN
    explained = (time * (1 - 1 / np.maximum(longer, 1)))[slow].sum()
    if explained < 0.6 * suspect.excess.sum() or time[slow].sum() < 0.6 * time.sum():
        return False
    worst = np.argmax(time * slow)
    if _median_amount(job, suspect.ranks[0], worst) > (1 + MIN_CALL_SLOWDOWN) * _median_amount(
        job, suspect.peers[0], worst
    ):
        return False
    text = tr("This stage has no other rank, but its calls of {operator} take {more} longer than on other stages.")
    suspect.facts.append(
        text.format(operator=short_kernel_name(job.profile.names[worst]), more=percent_text(longer[worst] - 1))
    )
    return True


def _median_amount(job: Inspection, rank: int, name: np.intp) -> float:
    """The work in a rank's usual call of one kernel; NaN without shapes."""
    amount = kernel_details(job.profile, rank, job.progress).amount[job.profile.kernels.of_rank(rank).name == name]
    return float(np.median(amount)) if len(amount) else np.nan
