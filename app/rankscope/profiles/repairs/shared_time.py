"""Cuts a capture that has no steps to leave out down to the time that every rank recorded, at a collective's end."""

import numpy as np

from rankscope.formatting import duration_text
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile, Ops, Spans, is_point_to_point
from rankscope.profiles.repairs.editing import MIN_KEPT_SHARE, TIMED_TABLES, by_rank, changed, noted, remeasured
from rankscope.profiles.repairs.line_up import LinedUp
from rankscope.profiles.repairs.series import MIN_SHARED, MOST, SAME_CLOCK_NS

LATE_SHARE = 0.25  # of a capture that marks no steps
LATE_FOR_ONLY_STEP = 2  # times that step: with no other to compare, a smaller delay may be the job's own
WIDEST_SHARE = 0.5  # of the shared time, which a cut at the widest group must leave
TELLING_SHARE = 0.75  # of the capture from the last start on; finding no fault in less says little about the rest
LEAST_TELLING_SHARE = 0.3  # of all of it


def cut_to_shared_time(lined_up: LinedUp) -> ClusterProfile:
    profile, ops = lined_up.profile, lined_up.profile.ops
    # The profiler's own summary of a rank cannot be cut.
    if not lined_up.ties or any(not len(profile.kernels.of_rank(rank)) for rank in profile.step_times.rank):
        return profile
    offset, domain = lined_up.clock_offsets()
    is_tied = domain == np.bincount(domain[profile.ranks]).argmax()
    ranks = np.flatnonzero(is_tied)
    began, ended = (moments - offset[ranks] for moments in _recorded_between(profile, ranks))
    all_began, one_ended, delay = began.max() + SAME_CLOCK_NS, ended.min() + SAME_CLOCK_NS, np.ptp(began)
    marked = bool(len(profile.step_spans)) or profile.steps != [0]
    is_late = delay > (LATE_FOR_ONLY_STEP if marked else LATE_SHARE) * (one_ended - all_began)
    if not is_late and (marked or not any(tie.fit for tie in lined_up.ties)):
        return profile
    rows = np.flatnonzero(is_tied[ops.rank] & ~is_point_to_point(ops.kind))
    start, end = ops.start[rows] - offset[ops.rank[rows]], ops.end[rows] - offset[ops.rank[rows]]
    unshared = _unshared(lined_up)[rows] & (not marked)
    waited = is_late and (np.minimum(end, all_began) - start).max() > (2 * MOST - 1) * delay
    cut_start, cut_end = waited or (unshared & (end <= all_began)).any(), (unshared & (end > one_ended)).any()
    inside = (end > all_began) & (end <= one_ended) & ~unshared
    if not (cut_start or cut_end):
        return profile
    if waited:
        # Ranks that do not talk to the late one run ahead, until they wait for it in a later collective.
        inside &= end >= end[start < all_began - delay / 2].max() - SAME_CLOCK_NS
    inside = _preferring_widest(profile, rows, end, inside)
    if not inside.any():
        return profile
    first, last = began.min() - 1, ended.max()
    if cut_start:
        first = _end_on_all_members(ops, rows, end, np.flatnonzero(inside)[end[inside].argmin()])
    if cut_end:
        last = _end_on_all_members(ops, rows, end, np.flatnonzero(inside)[end[inside].argmax()])
    whole = ended.max() - (all_began if waited else began.min())
    if last - first < MIN_KEPT_SHARE * whole:
        return profile
    profile = _between(profile, is_tied, first + offset, last + offset)
    short = (cut_start & (began > began.min() + delay / 2)) | (cut_end & (ended < ended.max() - np.ptp(ended) / 2))
    text = tr("recording started later or stopped sooner, so only {kept} of the capture's {whole} is used")
    note = text.format(kept=duration_text(last - first), whole=duration_text(ended.max() - began.min()))
    # Recordings begin when each is told to. One that stops early may have broken off over the very fault.
    hides = bool(last - first < max(TELLING_SHARE * (ended.max() - first), LEAST_TELLING_SHARE * whole))
    return noted(remeasured(profile, ranks), note, ranks[short] if short.any() else ranks, may_hide_faults=hides)


def _preferring_widest(profile: ClusterProfile, rows: np.ndarray, end: np.ndarray, usable: np.ndarray) -> np.ndarray:
    """At the end of a collective of the widest group, the most ranks have come equally far."""
    size = np.array([len(group.members) for group in profile.groups])[profile.ops.group[rows]]
    widest = usable & (size == size[usable].max(initial=0))
    return widest if widest.any() and np.ptp(end[widest]) >= WIDEST_SHARE * np.ptp(end[usable]) else usable


def _recorded_between(profile: ClusterProfile, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    began, ended = by_rank(profile, np.iinfo(np.int64).max), by_rank(profile, np.iinfo(np.int64).min)
    for table in (profile.ops, profile.kernels, profile.pauses, profile.step_spans):
        first, stop = (np.searchsorted(table.rank, (ranks + more).astype(np.int32)) for more in (0, 1))
        has = stop > first
        np.minimum.at(began, ranks[has], table.start[first[has]])
        if table is profile.ops or table is profile.kernels:
            np.maximum.at(ended, ranks[has], table.end[stop[has] - 1])
    return began[ranks], ended[ranks]


def _unshared(lined_up: LinedUp) -> np.ndarray:
    """By row of `ops`: whether it comes before or after all that its rank shares with another."""
    ops = lined_up.profile.ops
    unshared = np.zeros(len(ops), bool)
    for fit in (tie.fit for tie in lined_up.ties if tie.fit and len(tie.fit.ours) >= MIN_SHARED):
        for paired in (fit.ours, fit.theirs):
            rows = ops.rows_of(ops.rank[paired[0]])
            series = rows.start + np.flatnonzero(ops.group[rows] == ops.group[paired[0]])
            unshared[series[(series < paired.min()) | (series > paired.max())]] = True
    return unshared


def _end_on_all_members(ops: Ops, rows: np.ndarray, end: np.ndarray, at: int) -> int:
    """The members of the collective at a cut end a little apart, and must all fall on one side of it."""
    row = rows[at]
    alike = np.flatnonzero((ops.group[rows] == ops.group[row]) & (ops.name[rows] == ops.name[row]))
    alike = alike[np.argsort(np.abs(end[alike] - end[at]), kind="stable")]
    members = alike[np.unique(ops.rank[rows[alike]], return_index=True)[1]]  # a name may be used again and again
    latest = end[members][end[members] - end[at] <= ops.end[row] - ops.start[row]].max()
    return int(max(latest, end[end <= end[at] + SAME_CLOCK_NS // 10].max()))


def _between(profile: ClusterProfile, is_cut: np.ndarray, first: np.ndarray, last: np.ndarray) -> ClusterProfile:
    """The arrays are by rank, on its own clock."""

    def within(table: Spans) -> Spans:
        moment = table.end if isinstance(table, Ops) else table.start + table.duration // 2
        return table.take(~is_cut[table.rank] | ((moment > first[table.rank]) & (moment <= last[table.rank])))

    def shortened(spans: Spans) -> Spans:
        start = np.clip(first[spans.rank], spans.start, spans.end)
        return spans.replace(start=np.where(is_cut[spans.rank], start, spans.start))

    return changed(changed(profile, TIMED_TABLES, within), ["step_spans"], shortened)
