"""Which group each worker thread serves.

A group starts its two threads when it is made, so thread ids rise in the order of `pg_config`. Idle groups leave no
thread in the trace, so the order alone leaves a choice:

    groups of rank 1     world (0 1 2 3)    column (1 3)    row (0 1)
    threads seen         21 22    32 33     world and column, world and row, or column and row?

The other ranks settle it. All members of a group run the same operations, and none leaves an all-reduce before the
last has entered. Options that no peer bears out are struck until none is left to strike.
"""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, MutableMapping
from functools import cache
from itertools import groupby
from statistics import median
from typing import NamedTuple

from rankscope.profiles.readers.pytorch.gloo.operations import (
    GlooGroup,
    GlooOp,
    GlooRank,
    in_shared_steps,
    ran_together,
)
from rankscope.profiles.readers.pytorch.gloo.peers import exchanges

_NEEDS_ALL = ("all_reduce", "all_gather", "all_to_all", "barrier")
_SAME_SIZE = ("all_reduce", "all_gather", "broadcast", "reduce")
_USUAL_THREADS, _MOST_THREADS = 2, 8  # of a group: two for each network interface
_ALONE_NS = 1_000_000  # a group of one waits for nobody, so it is quicker than this
_MOST_PEERS = 8  # a member of a larger group is compared with this many


class _Threads(NamedTuple):
    """A slice of a rank's worker threads. An empty one stands for an idle group."""

    first: int
    stop: int

    @property
    def is_idle(self) -> bool:
        return self.first == self.stop


_Options = MutableMapping[tuple[int, GlooGroup], frozenset[_Threads]]


def place_collectives(ranks: dict[int, GlooRank]) -> None:
    """Set `group` on each collective whose group the traces settle. Sends are to be placed first."""
    # The likeliest assumptions first.
    for usual, trust_clocks in ((True, True), (False, True), (True, False), (False, False)):
        if _Solver(ranks, usual, trust_clocks).place():
            return


class _Solver:
    def __init__(self, ranks: dict[int, GlooRank], usual: bool, trust_clocks: bool) -> None:
        self._ranks, self._usual, self._trust_clocks = ranks, usual, trust_clocks
        self._work: dict[int, list[list[GlooOp]]] = {}
        self._members: defaultdict[GlooGroup, list[int]] = defaultdict(list)
        for rank, own in ranks.items():
            ops = sorted((op for op in own.ops if not op.is_point_to_point), key=lambda op: op.thread)
            self._work[rank] = [list(same) for _, same in groupby(ops, lambda op: op.thread)]
            for group in own.groups:
                self._members[group].append(rank)
        self._sending = {op.group for own in ranks.values() for op in own.ops if op.is_point_to_point}
        self._ops, self._agree = cache(self._ops_of), cache(self._run_the_same)
        self._exchanges = cache(exchanges)

    def place(self) -> bool:
        options: _Options = {}
        for rank, own in self._ranks.items():
            slices = list(self._slices(rank))
            for group in own.groups:
                options[rank, group] = frozenset(each for each in slices if self._may_serve(rank, each, group))
        if not self._narrow(options, self._ranks):
            return False
        self._choose(options)
        for (rank, group), left in options.items():
            if len(left) == 1:
                for op in self._ops(rank, *left):
                    op.group = group
        return True

    def _slices(self, rank: int) -> Iterable[_Threads]:
        work = self._work[rank]
        # A group's socket thread starts before its workers, so consecutive ids are never of two groups.
        cuts = [
            at for at in range(len(work) + 1) if at in (0, len(work)) or work[at][0].thread > work[at - 1][0].thread + 1
        ]
        for at, first in enumerate(cuts):
            for stop in cuts[at : at + _MOST_THREADS + 1]:
                # Threads take turns, so one works alone only if its group has next to nothing to do.
                is_usual = stop - first in (0, _USUAL_THREADS) or (stop - first == 1 and len(work[first]) <= 2)
                if is_usual or not self._usual:
                    yield _Threads(first, stop)

    def _may_serve(self, rank: int, threads: _Threads, group: GlooGroup) -> bool:
        ops = self._ops(rank, threads)
        if ops and len(group.members) == 1 and median(op.end - op.start for op in ops) > _ALONE_NS:
            return False
        sizes = Counter(op.event.group_size for op in ops if op.event.group_size > 0)
        return 2 * sizes[len(group.members)] >= sizes.total()

    def _ops_of(self, rank: int, threads: _Threads) -> list[GlooOp]:
        return sorted((op for ops in self._work[rank][slice(*threads)] for op in ops), key=lambda op: op.start)

    def _run_the_same(self, rank: int, threads: _Threads, peer: int, theirs: _Threads) -> bool:
        one, other = self._ranks[rank], self._ranks[peer]
        ours, others = (
            _by_key(in_shared_steps(self._ops(*side), one, other)) for side in ((rank, threads), (peer, theirs))
        )
        # An operation that was still running when one rank's profiler stopped is missing there.
        lost = ours.keys() ^ others.keys()
        if lost and not _are_last(lost, ours, others):
            return False
        pairs = [(op, others[key]) for key, op in ours.items() if key in others and op.event.span in _NEEDS_ALL]
        same_clock = self._trust_clocks and one.shares_clock(other)
        # Their sends tie two hosts' clocks together too.
        return ran_together(pairs if same_clock or not pairs else pairs + self._exchanges(one, other), same_clock)

    def _narrow(self, options: _Options, changed: Iterable[int]) -> bool:
        """Strike what cannot be. False if nothing is left for some rank."""
        due = set(changed)
        while due:
            rank = due.pop()
            groups = self._ranks[rank].groups
            borne_out = [
                [each for each in options[rank, group] if self._borne_out(options, rank, group, each)]
                for group in groups
            ]
            for group, left in zip(groups, _in_order(borne_out, len(self._work[rank])), strict=True):
                if not left:
                    return False
                if left != options[rank, group]:
                    options[rank, group] = left
                    due.update(self._members[group])
        return True

    def _borne_out(self, options: _Options, rank: int, group: GlooGroup, threads: _Threads) -> bool:
        members = self._members[group]
        after = members.index(rank) + 1
        peers = (members[(after + at) % len(members)] for at in range(min(len(members) - 1, _MOST_PEERS)))
        return all(any(self._agree(rank, threads, peer, theirs) for theirs in options[peer, group]) for peer in peers)

    def _choose(self, options: _Options) -> None:
        """Whatever fits a group also fits its parts, so some doubt outlasts the striking. `_standing` resolves it."""
        doubtful: set[int] = set()
        for group in sorted(self._members, key=self._standing, reverse=True):
            members = self._members[group]
            if doubtful.intersection(members) or not self._is_open(options, group):
                continue
            busy, idle = (self._supposing(options, group, is_idle) for is_idle in (False, True))
            rivals = {each for rank in members for each in self._ranks[rank].groups if each.members != group.members}
            if busy and idle and not self._is_clear_winner(group, rivals, options, busy):
                doubtful.update(members)
            elif chosen := busy or idle:
                options.update(chosen.maps[0])

    def _standing(self, group: GlooGroup) -> tuple[bool, int]:
        """A group made for a purpose is used. Else the widest wins: strangers do not meet in every operation."""
        has_purpose = group.has_purpose and len(group.members) > 1 and group not in self._sending
        return has_purpose, len(self._members[group])

    def _is_clear_winner(self, group: GlooGroup, rivals: set[GlooGroup], before: _Options, after: _Options) -> bool:
        has_purpose, _ = standing = self._standing(group)
        if has_purpose:
            beaten = [each for each in rivals if self._may_be_busy(before, each) and not self._may_be_busy(after, each)]
            return all(self._standing(each) < standing for each in beaten)
        won = [(rank, each) for rank in self._members[group] for each in after[rank, group]]
        beaten = [each for each in rivals if any(threads in before.get((rank, each), ()) for rank, threads in won)]
        timed = any(op.event.span in _NEEDS_ALL for op in self._ops(*won[0]))
        return all(timed and self._standing(each) < standing for each in beaten)

    def _may_be_busy(self, options: _Options, group: GlooGroup) -> bool:
        return not all(each.is_idle for each in options[self._members[group][0], group])

    def _is_open(self, options: _Options, group: GlooGroup) -> bool:
        return any(len({each.is_idle for each in options[rank, group]}) > 1 for rank in self._members[group])

    def _supposing(
        self, options: _Options, group: GlooGroup, is_idle: bool
    ) -> ChainMap[tuple[int, GlooGroup], frozenset[_Threads]] | None:
        members, trial = self._members[group], ChainMap({}, options)
        for rank in members:
            trial[rank, group] = frozenset(each for each in options[rank, group] if each.is_idle == is_idle)
        return trial if self._narrow(trial, members) else None


_Key = tuple[str, int, int]  # operation, elements, how many such came before


def _by_key(ops: list[GlooOp]) -> dict[_Key, GlooOp]:
    seen: Counter[tuple[str, int]] = Counter()
    keyed = {}
    for op in ops:
        sort = op.event.span, op.event.elements if op.event.span in _SAME_SIZE else 0
        keyed[*sort, seen[sort]] = op
        seen[sort] += 1
    return keyed


def _are_last(lost: set[_Key], ours: dict[_Key, GlooOp], others: dict[_Key, GlooOp]) -> bool:
    longest = list(ours if len(ours) > len(others) else others)
    return 4 * len(lost) < len(longest) and lost <= set(longest[-_USUAL_THREADS:])


def _in_order(by_group: list[list[_Threads]], count: int) -> list[frozenset[_Threads]]:
    """The options that are part of some way to hand out all of a rank's threads, group after group."""
    reached, forward = {0}, []
    for options in by_group:
        forward.append([each for each in options if each.first in reached])
        reached = {each.stop for each in forward[-1]}
    reached, kept = {count}, []
    for options in reversed(forward):
        kept.append(frozenset(each for each in options if each.stop in reached))
        reached = {each.first for each in kept[-1]}
    return kept[::-1]
