"""Lines ranks up by their collectives, since each rank numbers its steps and operations for itself."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from rankscope.i18n import tr
from rankscope.profiles.intervals import runs
from rankscope.profiles.model import NO_STEP, ClusterProfile, OpKind, Ops
from rankscope.profiles.repairs.editing import (
    STEPPED_TABLES,
    TIMED_TABLES,
    by_rank,
    changed,
    noted,
    remeasured,
)
from rankscope.profiles.repairs.series import (
    CLEARLY_BETTER,
    MOST,
    SAME_CLOCK_NS,
    SAME_END_NS,
    PairingFit,
    fit_by_time,
    fit_of,
    series_by_group,
)


class Tie(NamedTuple):
    """What their shared collectives say about a rank and another."""

    rank: int
    other: int
    lag: int  # how much more the rank's clock reads
    step_offset: int | None = 0  # how much higher it numbers a step; None if the steps do not correspond
    fit: PairingFit | None = None  # only where the two series differ


@dataclass(frozen=True, eq=False)
class LinedUp:
    profile: ClusterProfile
    ties: list[Tie]

    def clock_offsets(self) -> tuple[np.ndarray, np.ndarray]:
        """By rank: what to subtract from its times, and a number shared by the ranks that are then on one clock."""
        return _spread(self.profile, ((tie.rank, tie.other, tie.lag) for tie in self.ties))


def line_up(profile: ClusterProfile) -> LinedUp:
    ops, renamed = profile.ops, []
    ties: list[Tie] = []
    for group in series_by_group(ops):
        found = _ties_of_like_series(ops, group)
        slid = []
        for at in range(1, len(group)):
            if at not in found:
                fit, moved = _best_fit(ops, group[at], group[0])
                slid += [(group[at], fit)] * moved
                if fit.possible:
                    found[at] = _tie(ops, fit)
        ties += found.values()
        renamed += [(group, slid)] * bool(slid)
    unmarked = _without_step_marks(profile)
    stepped = [tie for tie in ties if not {tie.rank, tie.other} & unmarked]
    profile = _renumber_steps(profile, stepped + _ties_by_sends(profile, stepped, unmarked))
    profile = _mark_steps(profile, unmarked, ties)
    return LinedUp(_rename(profile, renamed) if renamed else profile, ties)


def _ties_of_like_series(ops: Ops, group: list[np.ndarray]) -> dict[int, Tie]:
    """By position in the group, for the series that plainly equal its first, as nearly all do."""
    full = [series for series in group if len(series) == len(group[0])]
    places = np.linspace(0, len(group[0]) - 1, min(len(group[0]), 15)).astype(np.intp)
    rows = np.array([series[places] for series in full])
    name, step, end = ops.name[rows], ops.step[rows], ops.end[rows]
    lags = np.sort(end - end[0], axis=1)
    lag, spread = lags[:, len(places) // 2], lags[:, len(places) * 3 // 4] - lags[:, len(places) // 4]
    alike = (name == name[0]).all(axis=1) & (step == step[0]).all(axis=1)
    alike &= (np.abs(lag) <= SAME_CLOCK_NS) | (spread <= SAME_CLOCK_NS / 10)
    ranks, lag = ops.rank[rows[:, 0]].tolist(), lag.tolist()
    return {at: Tie(ranks[at], ranks[0], lag[at]) for at in np.flatnonzero(alike).tolist() if at}


def _best_fit(ops: Ops, ours: np.ndarray, theirs: np.ndarray) -> tuple[PairingFit, bool]:
    """The pairs by name, unless times clearly say otherwise; and whether they do."""
    _, one, other = np.intersect1d(_keys(ops, ours), _keys(ops, theirs), assume_unique=True, return_indices=True)
    order = np.argsort(one)
    named = fit_of(ops, ours[one[order]], theirs[other[order]])
    if named.is_evident and len(named.ours) >= MOST * len(ours):
        return named, False
    timed = fit_by_time(ops, ours, theirs)
    if timed is None:
        return named, False
    if np.isin(timed.ours << 32 | timed.theirs, named.ours << 32 | named.theirs).all():
        return named, False
    if named.is_evident:
        better = timed.is_evident and len(timed.ours) > len(named.ours) and abs(timed.lag - named.lag) <= SAME_CLOCK_NS
    else:
        better = (timed.is_evident and not named.possible) or CLEARLY_BETTER * timed.misfit < named.misfit < np.inf
        better |= timed.on_one_clock and not named.overlap_as_recorded and timed.misfit <= named.misfit
    return (timed, True) if better else (named, False)


def _keys(ops: Ops, series: np.ndarray) -> np.ndarray:
    return ops.name[series].astype(np.int64) << 32 | _repeats(ops.name[series])


def _repeats(names: np.ndarray) -> np.ndarray:
    """How often each name has been used before. msmonitor gives all operations of a kind one name."""
    order = np.argsort(names, kind="stable")
    first, size = runs(names[order])
    repeats = np.empty(len(names), np.int64)
    repeats[order] = np.arange(len(names)) - np.repeat(first, size)
    return repeats


def _tie(ops: Ops, fit: PairingFit) -> Tie:
    ours, theirs = ops.step[fit.ours], ops.step[fit.theirs]
    offsets, counts = np.unique((ours - theirs)[(ours != NO_STEP) & (theirs != NO_STEP)], return_counts=True)
    agreed = len(offsets) and counts.max() >= MOST * counts.sum()
    offset = int(offsets[counts.argmax()]) if agreed else None
    return Tie(int(ops.rank[fit.ours[0]]), int(ops.rank[fit.theirs[0]]), fit.lag, offset, fit)


def _ties_by_sends(profile: ClusterProfile, ties: list[Tie], unmarked: set[int]) -> list[Tie]:
    """Pipeline stages may share no collective. If their steps have other numbers, the sends between them tell why."""
    ops = profile.ops
    steps = profile.step_times.step.tolist()
    numbers = {tuple(steps[profile.step_times.rows_of(rank)]) for rank in set(profile.ranks) - unmarked}
    if len(numbers) < 2:
        return []
    root, found = _spread(profile, ((tie.rank, tie.other, 0) for tie in ties))[1], []
    for rank in profile.ranks:
        for peer in set(ops.peer[ops.rows_of(rank)].tolist()) & profile.rank_info.keys() - unmarked:
            if root[rank] == root[peer] or rank in unmarked:
                continue
            ours, theirs = (_sends_between(ops, *pair) for pair in ((rank, peer), (peer, rank)))
            fit = fit_of(ops, ours, theirs) if len(ours) == len(theirs) else None
            timed = fit_by_time(ops, ours, theirs) if len(theirs) else None
            if timed and not (fit and fit.possible and fit.misfit <= 2 * timed.misfit + SAME_END_NS / 10):
                fit = timed
            if fit and fit.is_evident:
                found.append(_tie(ops, fit))
                root[root == root[peer]] = root[rank]
    return found


def _sends_between(ops: Ops, rank: int, peer: int) -> np.ndarray:
    own = ops.rows_of(rank)
    rows = own.start + np.flatnonzero(ops.peer[own] == peer)
    return rows[np.argsort(ops.end[rows], kind="stable")]


def _spread(profile: ClusterProfile, differences: Iterable[tuple[int, int, int]]) -> tuple[np.ndarray, np.ndarray]:
    """From (rank, other, rank's value less the other's): each rank's value, and the lowest rank that it is tied to."""
    neighbours = defaultdict(list)
    for rank, other, difference in differences:
        neighbours[other].append((rank, difference))
        neighbours[rank].append((other, -difference))
    reached: dict[int, tuple[int, int]] = {}
    for root in profile.ranks:
        queue = [] if root in reached else [root]
        reached.setdefault(root, (0, root))
        for rank in queue:
            for other, difference in neighbours[rank]:
                if other not in reached:
                    reached[other] = (reached[rank][0] + difference, root)
                    queue.append(other)
    value, root_of = by_rank(profile, 0), by_rank(profile, -1)
    value[list(reached)], root_of[list(reached)] = zip(*reached.values(), strict=True)
    return value, root_of


def _renumber_steps(profile: ClusterProfile, ties: list[Tie]) -> ClusterProfile:
    if not any(tie.step_offset for tie in ties):
        return profile
    known = ((tie.rank, tie.other, tie.step_offset) for tie in ties if tie.step_offset is not None)
    offset, root = _spread(profile, known)
    first = by_rank(profile, np.iinfo(np.int32).max)
    for table in (profile.ops, profile.step_spans, profile.step_times):
        np.minimum.at(first, table.rank[table.step != NO_STEP], table.step[table.step != NO_STEP])
    for each in np.unique(root[profile.ranks]):
        tied = root == each
        # Most ranks keep their numbers, unless a step would then fall below 0.
        offset[tied] -= Counter(offset[tied].tolist()).most_common(1)[0][0]
        offset[tied] += min(0, (first - offset)[tied].min())

    def renumbered(table: Any, rank: np.ndarray) -> Any:
        shift = np.r_[offset, 0][np.where(rank < len(offset), rank, -1)]
        return table.replace(step=np.where(table.step == NO_STEP, NO_STEP, table.step - shift).astype(np.int32))

    profile = changed(profile, STEPPED_TABLES, lambda table: renumbered(table, table.rank))
    profile = changed(profile, ["links"], lambda table: renumbered(table, table.source))
    if not (ranks := np.flatnonzero(offset).tolist()):
        return profile
    text = tr("steps had other numbers than on the other ranks, and were renumbered by the shared collectives")
    return noted(profile, text, ranks)


def _without_step_marks(profile: ClusterProfile) -> set[int]:
    """The ranks whose work is all in step 0, as readers leave it without marks, although other ranks have steps."""
    ops = profile.ops
    if not ops.step.max(initial=0):
        return set()
    spans = np.bincount(profile.step_spans.rank, minlength=profile.ranks[-1] + 1)
    unspanned = (rank for rank in profile.ranks if not spans[rank])
    return {rank for rank in unspanned if len(steps := ops.step[ops.rows_of(rank)]) and not steps.any()}


def _mark_steps(profile: ClusterProfile, unmarked: set[int], ties: list[Tie]) -> ClusterProfile:
    """Give each unmarked rank the steps of the peer that is most like it."""
    if not unmarked:
        return profile
    peers: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for tie in ties:
        peers[tie.rank][tie.other] = tie.lag
        peers[tie.other][tie.rank] = -tie.lag
    steps = {name: getattr(profile, name).step.copy() for name in TIMED_TABLES}
    marked = []
    for rank in sorted(unmarked):
        # Only a group's first series is tied to the others, so look at its peers too.
        lags = {far: lag + more for near, lag in peers[rank].items() for far, more in peers[near].items()} | peers[rank]
        if candidates := sorted(lags.keys() - unmarked):
            size = len(profile.ops.of_rank(rank))
            peer = min(candidates, key=lambda each: abs(len(profile.ops.of_rank(each)) - size))
            for name in TIMED_TABLES:
                steps[name][getattr(profile, name).rows_of(rank)] = _steps_like(profile, name, rank, peer, lags[peer])
            marked.append(rank)
    if not marked:
        return profile
    tables: dict[str, Any] = {name: getattr(profile, name).replace(step=step) for name, step in steps.items()}
    profile = replace(profile, **tables, step_times=profile.step_times.take(~np.isin(profile.step_times.rank, marked)))
    text = tr("no steps are marked, so they were taken from the other ranks by the shared collectives")
    return noted(remeasured(profile, marked), text, marked)


def _steps_like(profile: ClusterProfile, table_name: str, rank: int, peer: int, lag: int) -> np.ndarray:
    ours, theirs = (getattr(profile, table_name).of_rank(each) for each in (rank, peer))
    label = "kind" if table_name == "ops" else "name"
    if np.array_equal(getattr(ours, label), getattr(theirs, label)):
        return theirs.step
    work = [table.of_rank(peer) for table in (profile.ops, profile.kernels)]
    step, end = np.concatenate([each.step for each in work]), np.concatenate([each.end for each in work]) + lag
    numbers = np.unique(step[step != NO_STEP])
    ends = np.maximum.accumulate([end[step == number].max() for number in numbers])
    return np.r_[numbers, NO_STEP][np.searchsorted(ends, (ours.start + ours.end) // 2)]


def _rename(
    profile: ClusterProfile, groups: list[tuple[list[np.ndarray], list[tuple[np.ndarray, PairingFit]]]]
) -> ClusterProfile:
    """Give the slid series the names of the group's first, since a name is what matches operations."""
    ops, name = profile.ops, profile.ops.name.copy()
    names = list(profile.names)
    added: dict[str, int] = {}

    def position(text: str) -> int:
        if text not in added:
            added[text] = len(names)
            names.append(text)
        return added[text]

    moved = set()
    for group, slid in groups:
        if _repeats(ops.name[group[0]]).any():
            for series in group:
                numbered = zip(ops.name[series].tolist(), _repeats(ops.name[series]).tolist(), strict=True)
                name[series] = [position(f"{names[at]}_{repeat}") for at, repeat in numbered]
        for series, fit in slid:
            # What the first series lacks may still be shared by others, so it is named by its distance from it.
            places = np.arange(len(series)) - np.searchsorted(series, fit.ours[0])
            places += np.searchsorted(group[0], fit.theirs[0])
            outside = (places < 0) | (places >= len(group[0]))
            kinds = ops.kind[series[outside]].tolist()
            name[series[outside]] = [
                position(f"{OpKind(kind).name.lower()}__{place}")
                for kind, place in zip(kinds, places[outside].tolist(), strict=True)
            ]
            name[fit.ours] = name[fit.theirs]
            moved.add(int(ops.rank[series[0]]))
    profile = replace(profile, ops=ops.replace(name=name), names=names)
    if not (moved := moved - {rank for repair in profile.repairs for rank in repair.ranks}):
        return profile
    text = tr("recording began at another operation than on the other ranks, so collectives were paired by time")
    return noted(profile, text, moved)
