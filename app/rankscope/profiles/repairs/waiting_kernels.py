"""Turns the kernels that wait for other ranks into communication, or a slow rank's peers would look as busy as it.

No profiler records their group. Ranks form one if their kernels of a family keep ending together.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields, replace

import numpy as np

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.intervals import covered_before
from rankscope.profiles.model import ClusterProfile, Group, Kernels, Ops
from rankscope.profiles.naming import op_kind
from rankscope.profiles.repairs.editing import noted, rank_rows, remeasured
from rankscope.profiles.repairs.kernel_families import KernelFamily, family_of, short_name
from rankscope.profiles.repairs.line_up import LinedUp
from rankscope.profiles.repairs.series import COMPARED, SAME_END_NS
from rankscope.profiles.spool import used_names

GROUPS_TRIED = 64  # the most recent ones: a group's members are near each other in rank order
_ROLE_NAMES = {
    "ep": ("ep", "exp", "mc2", "expert_model_parallel_group"),
    "tp": ("tp", "tensor_model_parallel_group"),
}


@dataclass(frozen=True, eq=False)
class _RankKernels:
    """One rank's kernels of one family, on the common clock if it is known."""

    rank: int
    domain: int  # equal for ranks whose times can be compared
    start: np.ndarray
    end: np.ndarray


def find_families(profile: ClusterProfile) -> dict[int, KernelFamily]:
    """By position in `names`."""
    used = used_names(profile.kernels, len(profile.names)).tolist()
    return {at: family for at in used if (family := family_of(profile.names[at]))}


def _named(profile: ClusterProfile, names: list[int]) -> np.ndarray:
    """By kernel: whether it has one of these names."""
    chosen = np.zeros(len(profile.names), bool)
    chosen[names] = True
    return np.concatenate([chosen[profile.kernels.name[rows]] for _, rows in rank_rows(profile.kernels)])


def drop_repeated(profile: ClusterProfile, families: dict[int, KernelFamily]) -> ClusterProfile:
    """HCCL's AI CPU and vector kernels last as long as the operation that they carry out, waiting included."""
    kernels, names = profile.kernels, [at for at, family in families.items() if family.repeats_operation]
    if not names:
        return profile
    repeated = _named(profile, names)
    ranks = []
    for rank, own in rank_rows(kernels):
        ops, rows = profile.ops.of_rank(rank), own.start + np.flatnonzero(repeated[own])
        before, after = (covered_before(ops.start, ops.end, times[rows]) for times in (kernels.start, kernels.end))
        # Such a kernel starts a little before its operation, so any real overlap counts.
        if len(rows) and (after > before).mean() >= 0.5:
            ranks.append(rank)
        else:
            repeated[rows] = False
    if not ranks:
        return profile
    text = tr("{count:,} kernels such as {name} repeat the time of a collective, and are not counted as computing")
    note = text.format(count=int(repeated.sum()), name=profile.names[kernels.name[repeated.argmax()]])
    return noted(remeasured(replace(profile, kernels=kernels.take(~repeated)), ranks), note)


def as_communication(lined_up: LinedUp, families: dict[int, KernelFamily]) -> ClusterProfile:
    profile, kernels = lined_up.profile, lined_up.profile.kernels
    moved = _named(profile, list(families))
    waiting = kernels.take(moved)
    offset, domain = lined_up.clock_offsets()
    by_title = defaultdict(list)
    for at in np.unique(waiting.name).tolist():
        by_title[families[at].title, families[at].role].append(at)
    groups, names, parts = list(profile.groups), list(profile.names), [profile.ops]
    for (title, role), own_names in by_title.items():
        own = waiting.take(np.isin(waiting.name, own_names))
        group_of = np.zeros(profile.ranks[-1] + 1, np.int32)
        for members in _recorded_groups(profile, own, role) or _groups_by_time(own, offset, domain):
            group_of[[rank for rank in members if rank in profile.rank_info]] = len(groups)
            name = f"{title} {role} {ranks_text(members, 4)}"
            recorded = not set(members) <= profile.rank_info.keys()
            groups.append(Group(name, name, members=tuple(members), recorded=recorded))
        parts.append(_operations(own, families, group_of, names))
    ops = Ops.join(parts)
    ops = ops.take(np.lexsort((ops.start, ops.rank)))
    profile = replace(profile, kernels=kernels.take(~moved), ops=ops, groups=groups, names=names)
    text = tr("{count:,} kernels of {families} wait for other ranks, and are counted as communication")
    note = text.format(count=len(waiting), families=", ".join(dict.fromkeys(title for title, _ in by_title)))
    return noted(remeasured(profile, np.unique(waiting.rank)), note)


def _recorded_groups(profile: ClusterProfile, kernels: Kernels, role: str) -> list[list[int]]:
    """The job's own groups of that role, if each rank is in exactly one."""
    ranks = set(np.unique(kernels.rank).tolist())
    named = {
        group.members for group in profile.groups if group.recorded and group.role.lower() in _ROLE_NAMES.get(role, ())
    }
    groups = [list(members) for members in sorted(named) if len(members) > 1 and ranks & set(members)]
    memberships = Counter(rank for members in groups for rank in members)
    return groups if all(memberships[rank] == 1 for rank in ranks) else []


def _groups_by_time(kernels: Kernels, offset: np.ndarray, domain: np.ndarray) -> list[list[int]]:
    # Members may end apart by a part of the transfer, which the shortest kernels show.
    tolerance = SAME_END_NS + np.quantile(kernels.duration, 0.1) / 2
    groups: list[list[_RankKernels]] = []
    for rank in np.unique(kernels.rank).tolist():
        own = kernels.of_rank(rank)
        run = _RankKernels(rank, int(domain[rank]), own.start - offset[rank], np.sort(own.end) - offset[rank])
        best, distance = None, tolerance
        for group in reversed(groups[-GROUPS_TRIED:]):
            if (apart := _distance(run, group[0])) < distance:
                best, distance = group, apart
            if distance <= SAME_END_NS / 4:
                break
        if best is None:
            groups.append([run])
        else:
            best.append(run)
    # Ranks that fit nowhere are tried together. If that is wrong, their operations will not pair up.
    alone = [group[0].rank for group in groups if len(group) == 1]
    return [[run.rank for run in group] for group in groups if len(group) > 1] + [alone] * bool(alone)


def _distance(run: _RankKernels, other: _RankKernels) -> float:
    """How far apart their kernels usually end."""
    lags = [0]
    if run.domain != other.domain:
        count = min(len(run.end), len(other.end))
        lags += [
            int(np.median(run.end[:count] - other.end[:count])),
            int(np.median(run.end[-count:] - other.end[-count:])),
        ]
    distance = np.inf
    for lag in lags:
        end = run.end[:: len(run.end) // COMPARED | 1] - lag
        end = end[(end >= other.start[0]) & (end <= other.end[-1] + SAME_END_NS)]
        if len(end):
            after = np.searchsorted(other.end, end).clip(0, len(other.end) - 1)
            apart = np.minimum(np.abs(other.end[after] - end), np.abs(other.end[(after - 1).clip(0)] - end))
            distance = min(distance, float(np.sort(apart)[len(apart) * 2 // 3]))
    return distance


def _operations(kernels: Kernels, families: dict[int, KernelFamily], group_of: np.ndarray, names: list[str]) -> Ops:
    """Named by kernel, step and order, so that the members of one exchange agree. The new names join `names`."""
    used, which = np.unique(kernels.name, return_inverse=True)
    labels, label = np.unique([short_name(names[at]) for at in used], return_inverse=True)
    label = label[which]
    kinds = [op_kind(names[at]) if families[at].repeats_operation else families[at].kind for at in used.tolist()]
    order = np.lexsort((label, kernels.step, kernels.rank))
    keys = np.stack([kernels.rank, kernels.step, label])[:, order]
    opens = np.r_[True, (keys[:, 1:] != keys[:, :-1]).any(axis=0)]
    place = np.empty(len(kernels), np.int64)
    place[order] = np.arange(len(kernels)) - np.flatnonzero(opens)[np.cumsum(opens) - 1]
    step = np.unique(kernels.step, return_inverse=True)[1]
    key = (step * len(labels) + label) * (place.max() + 1) + place
    _, sample, name = np.unique(key, return_index=True, return_inverse=True)
    first = len(names)
    names += [f"{labels[label[at]]}__{kernels.step[at]}_{place[at] + 1}" for at in sample.tolist()]
    shared = {spec.name for spec in fields(Kernels)} & {spec.name for spec in fields(Ops)} - {"name"}
    return Ops.of(
        len(kernels),
        **{column: getattr(kernels, column) for column in shared},
        name=first + name,
        group=group_of[kernels.rank],
        kind=np.array(kinds, np.int8)[which],
    )
