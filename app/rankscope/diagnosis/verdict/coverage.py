"""What a verdict rests on: which ranks were not read or not matched, and so whether "healthy" can be claimed.

A rank whose recording is damaged misleads twice. Its lost kernels look like idle time, and the others' waiting for
its lost operations looks like slow transfers. While there is one, only what a sound rank's own records show counts.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.arrays import run_sums
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause, Gap, GapKind
from rankscope.diagnosis.matching.events import Matching
from rankscope.formatting import percent_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, capture_hint
from rankscope.profiles.intervals import covered, run_starts
from rankscope.profiles.model import ClusterProfile, is_point_to_point
from rankscope.profiles.steps import rows_by_step

MAX_UNMATCHED_SHARE = 0.1  # of a rank's communication time
MAX_LOST_COLLECTIVES = 0.1  # of those that the other members of a group recorded
MAX_LOST_KERNELS = 0.15  # of those that like ranks ran in a step
RANKS_NAMED = 6
_SELF_EVIDENT = (Cause.COMPUTE, Cause.FREQUENCY, Cause.GC, Cause.DATALOADER, Cause.COPY)


@dataclass(frozen=True)
class Coverage:
    matched_share: float | None  # of the time in communication; None if most ranks have none
    gaps: tuple[Gap, ...]
    broken_pipelines: tuple[frozenset[int], ...] = ()  # the ranks that are left of each pipeline that lacks a stage
    knows_size: bool = True  # whether ranks beyond the last that was read would be noticed

    def credible(self, suspects: list[Suspect]) -> list[Suspect]:
        # If every stage that is left stands idle, they wait for the missing one in something that was not recorded.
        idle = {rank for each in suspects if each.cause == Cause.HOST for rank in each.ranks}
        waiting = set().union(*(ranks for ranks in self.broken_pipelines if len(ranks) > 1 and ranks <= idle))
        suspects = [each for each in suspects if each.cause != Cause.HOST or not waiting.issuperset(each.ranks)]
        damaged = {rank for gap in self.gaps if gap.is_damage for rank in gap.ranks}
        return [each for each in suspects if not damaged or _stands_alone(each, damaged)]

    @property
    def headline(self) -> str:
        """In place of "healthy"."""
        text = tr("No verdict: no slow rank shows in what could be checked. {lack} {remedy}")
        lacks = " ".join(gap.lack for gap in self.gaps[:2])
        return text.format(lack=lacks, remedy=" ".join(dict.fromkeys(gap.remedy for gap in self.gaps[:2])))

    @property
    def caveats(self) -> tuple[str, ...]:
        if self.matched_share is None:
            return ()
        share = "100 %" if self.matched_share == 1 else percent_text(min(self.matched_share, 0.994))
        matched = tr("{share} of the communication time was matched across ranks.").format(share=share)
        if any(gap.kind == GapKind.NOT_READ for gap in self.gaps):
            return matched, tr("Waiting for ranks that were not read can show as exposed communication.")
        if self.knows_size:
            return (matched,)
        return matched, tr("The capture does not record how many ranks the job has, so any others went unchecked.")


def check_coverage(profile: ClusterProfile, matching: Matching, classes: list[list[int]], threshold: float) -> Coverage:
    """`classes` are the peers that the detectors compare. Less waiting than `threshold` of a step hides no finding."""
    compared = {rank: number for number, ranks in enumerate(classes) for rank in ranks}
    ops, count = profile.ops, profile.ranks[-1] + 1
    # A group of one has nobody to be matched with. Of a group that is not recorded, the others may just be missing.
    shared = np.array([len(group.members) > 1 or not group.recorded for group in profile.groups], bool)[ops.group]
    time, (alone,) = ops.duration, (matching.members == 1).nonzero()
    time[~shared | (ops.step < 0)] = 0
    total, unmatched = run_sums(ops.rank, time, count), np.bincount(ops.rank[alone], time[alone], count)
    span = np.bincount(profile.step_times.rank, profile.step_times.span, count)
    adrift = np.flatnonzero(unmatched > np.maximum(MAX_UNMATCHED_SHARE * total, threshold * span)).tolist()
    gaps = [
        *_damage(profile, compared),
        *_unread(profile, compared),
        *_unmatched(profile, matching, compared, adrift),
        *_left_out(profile),
    ]
    telling = len(profile.ranks) > 1 and 2 * np.count_nonzero(total) >= len(profile.ranks)
    knows_size = bool(profile.missing_ranks or profile.parallel_settings) or any(
        group.recorded for group in profile.groups
    )
    share = _matched_share(profile, matching, time) if telling else None
    return Coverage(share, tuple(gaps), _broken_pipelines(profile), knows_size)


def _stands_alone(suspect: Suspect, damaged: set[int]) -> bool:
    sound_peers = 2 * len(damaged.intersection(suspect.peers)) < len(suspect.peers)
    return suspect.cause in _SELF_EVIDENT and sound_peers and damaged.isdisjoint(suspect.ranks)


def _broken_pipelines(profile: ClusterProfile) -> tuple[frozenset[int], ...]:
    if not (missing := set(profile.missing_ranks)):
        return ()
    groups = (profile.groups[at] for at in np.unique(profile.ops.group[is_point_to_point(profile.ops.kind)]))
    return tuple(frozenset(group.members) - missing for group in groups if missing.intersection(group.members))


def _matched_share(profile: ClusterProfile, matching: Matching, time: np.ndarray) -> float:
    """An operation counts by the share of its members that were found: a quarter, for 2 ranks of 8."""
    expected = np.array([max(2, len(group.members)) for group in profile.groups], np.int32)[profile.ops.group]
    expected[is_point_to_point(profile.ops.kind)] = 2
    short = matching.members < expected
    members = matching.members[short]
    in_part = (np.where(members > 1, members / expected[short], 0) * time[short]).sum()
    return round(float((time.sum(dtype=float, where=~short) + in_part) / time.sum(dtype=float)), 5)


def _gap(kind: GapKind, ranks: Collection[int], one: str, several: str, remedy: str) -> Iterator[Gap]:
    if ranks:
        lack = (one if len(ranks) == 1 else several).format(ranks=ranks_text(ranks, RANKS_NAMED))
        yield Gap(kind, tuple(sorted(ranks)), lack, remedy)


def _unread(profile: ClusterProfile, compared: Collection[int]) -> Iterator[Gap]:
    used = np.unique(profile.ops.group[run_starts(profile.ops.group)]).tolist()
    partners = {rank for at in used for rank in profile.groups[at].members}
    yield from _gap(
        GapKind.NOT_READ,
        partners.union(profile.missing_ranks) - profile.rank_info.keys(),
        tr("Rank {ranks} was not read."),
        tr("Ranks {ranks} were not read."),
        tr("Profile every rank, and open the folder that holds them all."),
    )
    idle = set(profile.ranks) - set(compared)
    yield from _gap(
        GapKind.NOT_COMPARED,
        idle,
        tr("Rank {ranks} has too little data to be compared."),
        tr("Ranks {ranks} have too little data to be compared."),
        capture_hint(profile, Recordable.COMMUNICATION, idle),
    )


def _unmatched(
    profile: ClusterProfile, matching: Matching, compared: Collection[int], adrift: list[int]
) -> Iterator[Gap]:
    if len(profile.ranks) < 2:
        return
    linked = np.flatnonzero(run_sums(profile.ops.rank, matching.members > 1, 0)).tolist()
    ranks = set(adrift) | (set(compared) - set(linked))
    # With ranks missing, much is unmatched for that reason alone, which has been said.
    if not profile.missing_ranks:
        yield from _gap(
            GapKind.NOT_MATCHED,
            ranks,
            tr("The communication of rank {ranks} could not be matched with the other ranks'."),
            tr("The communication of ranks {ranks} could not be matched with the other ranks'."),
            capture_hint(profile, Recordable.COMMUNICATION, ranks),
        )


def _left_out(profile: ClusterProfile) -> Iterator[Gap]:
    yield from _gap(
        GapKind.CUT_SHORT,
        {rank for repair in profile.repairs if repair.may_hide_faults for rank in repair.ranks},
        tr("Rank {ranks} recorded only part of the capture, so the rest was not checked."),
        tr("Ranks {ranks} recorded only part of the capture, so the rest was not checked."),
        tr("Record the same steps on every rank, and let the profiler finish writing."),
    )


def _damage(profile: ClusterProfile, compared: dict[int, int]) -> Iterator[Gap]:
    lost_operations = (
        _ranks_with_lost_collectives(profile) if len(profile.kernels) or not len(profile.step_times) else []
    )
    yield from _gap(
        GapKind.LOST_OPERATIONS,
        lost_operations,
        tr("Rank {ranks} lacks collectives that the other members recorded."),
        tr("Ranks {ranks} lack collectives that the other members recorded."),
        tr("Record the same steps on every rank, and let the profiler finish writing."),
    )
    yield from _gap(
        GapKind.LOST_KERNELS,
        _ranks_with_lost_kernels(profile, compared).intersection(compared) - set(lost_operations),
        tr("Rank {ranks} lacks kernels that its peers recorded, so its time cannot be judged."),
        tr("Ranks {ranks} lack kernels that their peers recorded, so their time cannot be judged."),
        tr("A profiler drops records when its buffers fill: record fewer steps, and check that the copy is whole."),
    )


def _ranks_with_lost_collectives(profile: ClusterProfile) -> list[int]:
    ops, count = profile.ops, profile.ranks[-1] + 1
    first = run_starts(ops.group, ops.rank)
    members, which = np.unique(ops.group[first].astype(np.int64) * count + ops.rank[first], return_inverse=True)
    calls = np.bincount(which, np.add.reduceat(~is_point_to_point(ops.kind) & (ops.step >= 0), first, dtype=np.int64))
    recorded = dict(zip(members[calls > 0].tolist(), calls[calls > 0].tolist(), strict=True))
    lacking = set()
    for at in {each // count for each in recorded}:
        group = profile.groups[at]
        counts = {rank: recorded.get(at * count + rank, 0) for rank in group.members if rank in profile.rank_info}
        most = max(counts.values(), default=0)
        short = {rank for rank, own in counts.items() if own < (1 - MAX_LOST_COLLECTIVES) * most and own < most - 1}
        # A group that is not recorded may be several, which need not be equally busy.
        if group.recorded or 2 * len(short) <= len(counts):
            lacking |= short
    return sorted(lacking)


def _ranks_with_lost_kernels(profile: ClusterProfile, stage: dict[int, int]) -> set[int]:
    """A rank with less work has fewer kernels too, but then waits in its operations. Lost kernels leave holes."""
    if not len(profile.kernels) or not profile.steps:
        return set()
    kernels, ops = (rows_by_step(profile, table) for table in (profile.kernels, profile.ops))
    if not kernels.any():
        return set()
    summarised = set(profile.step_times.rank[profile.step_times.computing > 0].tolist())
    alike = defaultdict(list)
    lacking = set()
    for at, rank in enumerate(profile.ranks):
        if kernels[at].any():
            alike[ops[at].max()].append(at)
        elif rank not in summarised and len(profile.step_times.of_rank(rank)):
            lacking.add(rank)
    # With one step left, a recording that broke off has no step of its own to show where.
    cut_short = {rank for repair in profile.repairs if repair.may_hide_faults for rank in repair.ranks}
    broke_off = cut_short if len(profile.steps) == 1 else set()
    for members in alike.values():
        counts = kernels[members]
        models = np.array(members)[np.argsort(counts, axis=0, kind="stable")[len(members) // 2]]
        usual = kernels[models, np.arange(len(models))]
        for member, step in zip(*np.nonzero(counts < (1 if broke_off else 1 - MAX_LOST_KERNELS) * usual), strict=True):
            rank, model = profile.ranks[members[member]], profile.ranks[models[step]]
            are_peers = stage.get(rank) == stage.get(model)
            evident = are_peers and rank in broke_off and counts[member, step] < (1 - MAX_LOST_KERNELS) * usual[step]
            if rank not in lacking and (evident or _has_holes(profile, rank, model, profile.steps[step], are_peers)):
                lacking.add(rank)
    return lacking


def _has_holes(profile: ClusterProfile, rank: int, model: int, step: int, are_peers: bool) -> bool:
    """Whether the rank is busy for less of the step than the model, by much of what its missing kernels would take."""
    busy, idle, counts, computing = [], [], [], []
    for each in (rank, model):
        kernels, ops = (
            table.take(table.step == step) for table in (profile.kernels.of_rank(each), profile.ops.of_rank(each))
        )
        start, end = np.r_[kernels.start, ops.start], np.r_[kernels.end, ops.end]
        busy.append(covered(start, end))
        idle.append(int(end.max() - start.min()) - busy[-1] if len(start) else np.inf)
        counts.append(len(kernels))
        computing.append(int(kernels.duration.sum()))
    lacking = computing[1] * (1 - counts[0] / counts[1]) / 3
    # Another stage runs other kernels, and its step can be shorter. There the time must go from computing to idling.
    return busy[1] - busy[0] > lacking and (are_peers or min(computing[1] - computing[0], idle[0] - idle[1]) > lacking)
