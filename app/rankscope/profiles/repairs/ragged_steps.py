"""Leaves out the first and last steps if some rank did not record all of them.

Profilers start and stop at different moments, and lose their first and last records. A step that one rank has only
half of would make that rank look quick, so it is left out on every rank.
"""

from itertools import chain
from typing import Any

import numpy as np

from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.model import NO_STEP, ClusterProfile, Spans
from rankscope.profiles.repairs.editing import (
    MIN_KEPT_SHARE,
    RANKS_NAMED,
    STEPPED_TABLES,
    by_rank,
    changed,
    noted,
)
from rankscope.profiles.spool import pieces
from rankscope.profiles.steps import rows_by_step

LOST_SHARE = 0.03  # of a step's records; fewer change no result
MANY_KERNELS = 8
LATE_SHARE = 0.25  # of a step
ODD_STEP_SHARE, STEADY_RANK_SHARE = 0.1, 0.75


def without_ragged_steps(profile: ClusterProfile) -> ClusterProfile:
    if len(profile.ranks) < 2:
        return profile
    return _without_late_start(_without_partial_steps(profile))


def _without_partial_steps(profile: ClusterProfile) -> ClusterProfile:
    kernels, ops = (rows_by_step(profile, table) for table in (profile.kernels, profile.ops))
    active = (kernels + ops).any(axis=1)
    partial = (_falls_short(kernels) | _falls_short(ops) | (kernels + ops == 0)) & active[:, None]
    # What all ranks lack alike, the job may not have done. Only many kernels at the start are more likely lost.
    alike = partial[active].all(axis=0) & (np.ptp((kernels + ops)[active], axis=0) == 0 if active.any() else True)
    alike[0] &= len(profile.steps) < 3 or kernels.max() < MANY_KERNELS or not _falls_short(kernels)[:, 0].any()
    partial[:, alike] = False
    if len(profile.steps) == 2:
        # A first step often does more, so the second is short only if it is so by far, and not on every rank.
        partial[:, 1] = ((kernels + ops)[:, 1] < 0.75 * (kernels + ops)[:, 0]) & active & ~alike[1]
        partial[:, 1] &= not partial[active, 1].all()
    leading, trailing = (np.logical_and.accumulate(each, axis=1).sum(axis=1) for each in (partial, partial[:, ::-1]))
    count = len(profile.steps)
    usable = count - leading - trailing >= max(1, MIN_KEPT_SHARE * count)
    first, stop = int(leading[usable].max(initial=0)), count - int(trailing[usable].max(initial=0))
    if first >= stop or stop - first == count:
        return profile
    ranks, steps = np.array(profile.ranks), profile.steps
    profile = _only_steps(profile, steps[first:stop])
    for lost, short, text in (
        (
            steps[:first],
            leading,
            tr("records are missing at the start, so these steps were left out on every rank: {steps}"),
        ),
        (
            steps[stop:],
            trailing,
            tr("records are missing at the end, so these steps were left out on every rank: {steps}"),
        ),
    ):
        if lost:
            who = ranks[usable & (short > 0)].tolist()
            note = text.format(steps=ranks_text(lost, RANKS_NAMED))
            # A spoilt first step is routine, and so are shifted windows of one length. Otherwise a recording broke off.
            broke_off = lost != steps[:1] and bool(np.ptp((leading + trailing)[usable & active]))
            profile = noted(profile, note, who, may_hide_faults=broke_off)
    return profile


def _falls_short(counts: np.ndarray) -> np.ndarray:
    """By [rank, step]: fewer records than the rank's steps have, in a job whose steps are otherwise all alike."""
    # The upper quartile of the recorded steps, so that a step with extra work sets no standard.
    fuller = (np.count_nonzero(counts, axis=1) + 1) // 4
    usual = np.sort(counts, axis=1)[np.arange(len(counts)), -1 - fuller][:, None]
    short = counts < (1 - LOST_SHARE) * usual
    odd = short | (counts > (1 + LOST_SHARE) * usual)
    at_edge = np.logical_and.accumulate(short, axis=1) | np.logical_and.accumulate(short[:, ::-1], axis=1)[:, ::-1]
    steady = (odd & ~at_edge).mean(axis=1) <= ODD_STEP_SHARE
    # Where each rank draws its own amount of work, a short step is no loss.
    if steady.mean() < STEADY_RANK_SHARE:
        return np.zeros(counts.shape, bool)
    short &= steady[:, None]
    # Where all ranks do less for more than one step, the job itself changed.
    short[:, 1:-1] &= ~short[usual[:, 0] > 0, 1:-1].all(axis=0)
    return short


def _only_steps(profile: ClusterProfile, steps: list[int]) -> ClusterProfile:
    """Work outside every step goes too, if it lies beyond the steps that are kept."""
    first, last = by_rank(profile, np.iinfo(np.int64).max), by_rank(profile, np.iinfo(np.int64).min)
    for table in chain((profile.ops, profile.step_spans), pieces(profile.kernels)):
        kept = (table.step >= steps[0]) & (table.step <= steps[-1])
        np.minimum.at(first, table.rank[kept], table.start[kept])
        np.maximum.at(last, table.rank[kept], table.end[kept])

    def within(table: Any) -> Any:
        kept = (table.step >= steps[0]) & (table.step <= steps[-1])
        if isinstance(table, Spans):
            kept |= (table.step == NO_STEP) & (table.end > first[table.rank]) & (table.start < last[table.rank])
        return table.take(kept)

    return changed(profile, (*STEPPED_TABLES, "links"), within)


def _without_late_start(profile: ClusterProfile) -> ClusterProfile:
    """A first step that is long on some ranks, by time that no rank recorded, was spent waiting for a profiler."""
    times, steps = profile.step_times, profile.steps
    if len(steps) < 2 or not len(times):
        return profile
    span, own = np.full((2, profile.ranks[-1] + 1, len(steps)), np.nan)
    cell = times.rank, np.searchsorted(steps, times.step)
    span[cell], own[cell] = times.span, times.computing + times.free
    ranks = np.flatnonzero(~np.isnan(span).any(axis=1))
    if len(ranks) < 2:
        return profile
    pauses = profile.pauses.take(profile.pauses.step == steps[0])
    paused = np.bincount(pauses.rank, pauses.duration, len(span))[ranks]
    span, own = span[ranks], own[ranks]
    step_ns = np.median(span[:, 1:])
    longer = span[:, 0] - span[:, 1:].max(axis=1)
    delay = longer.max()
    explained = (own[:, 0] - np.median(own[:, 1:], axis=1) + paused).max()
    if delay < LATE_SHARE * step_ns or explained > delay / 2:
        return profile
    late = ranks[longer < delay / 2].tolist()
    if not late and not profile.missing_ranks:
        return profile
    if late:
        text = tr("the profiler started {delay} late and the other ranks waited, so step {step} was left out")
    else:
        text = tr("Step {step} was left out: it is {delay} longer than the others, as when a missing rank starts late")
    return noted(_only_steps(profile, steps[1:]), text.format(step=steps[0], delay=duration_text(delay)), late)
