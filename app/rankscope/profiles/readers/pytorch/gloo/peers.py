"""The group and the peer of each send and receive.

With `record_shapes`, a call gives the peer's position, but not the group that it counts in:

    rank 1 sends to position 1: itself in the world (0 1 2 3) and in its row (0 1), rank 3 in its column (1 3)
    rank 3 receives from position 0, as often, the same sizes, at the same times: so it is the column

Without positions only the times are left. Gloo sends nothing until the receiver has asked, so the two ends overlap.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from rankscope.profiles.readers.pytorch.gloo.operations import (
    RECEIVE,
    SAME_CLOCK_NS,
    SEND,
    GlooGroup,
    GlooOp,
    GlooRank,
    in_shared_steps,
    ran_together,
)
from rankscope.profiles.readers.pytorch.gloo.schedules import place_by_schedule

_MOST_OVERLAPS = 2_000_000  # between the sends and the receives of one group; past this, times tell nothing anyway


class _PeerTransfers(NamedTuple):
    """The sends of a rank to one position, or its receives from one."""

    rank: int
    span: str
    position: int
    tag: int


class _End(NamedTuple):
    rank: int
    at: int  # in the rank's operations


_Partners = dict[_End, set[_End]]


def place_sends(ranks: dict[int, GlooRank]) -> None:
    """Set `group` and `peer` on each send and receive, as far as the traces settle them."""
    channels: defaultdict[_PeerTransfers, list[GlooOp]] = defaultdict(list)
    for own in ranks.values():
        for op in own.ops:
            if op.is_point_to_point and op.event.peer_position >= 0:
                channels[_PeerTransfers(own.rank, op.event.span, op.event.peer_position, op.event.tag)].append(op)
    for trust_clocks in (True, False):
        while _place_channels(ranks, channels, trust_clocks):
            pass
    groups = sorted(dict.fromkeys(group for own in ranks.values() for group in own.groups), key=_preference)
    place_by_schedule(ranks, groups)
    _place_by_time(ranks, groups)
    _place_towards_missing_ranks(ranks, channels)


def _preference(group: GlooGroup) -> tuple[bool, int]:
    return not group.has_purpose, len(group.members)


def _groups_with(own: GlooRank, position: int) -> list[GlooGroup]:
    groups = [each for each in own.groups if position < len(each.members) and each.members[position] != own.rank]
    return sorted(groups, key=_preference)


def _place_channels(
    ranks: dict[int, GlooRank], channels: dict[_PeerTransfers, list[GlooOp]], trust_clocks: bool
) -> bool:
    """Join each channel that has a single counterpart. Whether any was joined."""
    fits: defaultdict[_PeerTransfers, dict[_PeerTransfers, GlooGroup]] = defaultdict(dict)
    for channel, ops in channels.items():
        if ops[0].group:
            continue
        own = ranks[channel.rank]
        for group in _groups_with(own, channel.position):
            span = RECEIVE if channel.span == SEND else SEND
            other = _PeerTransfers(group.members[channel.position], span, group.members.index(own.rank), channel.tag)
            if other in channels and not channels[other][0].group:
                peer = ranks[other.rank]
                ours, theirs = (in_shared_steps(each, own, peer) for each in (ops, channels[other]))
                if [op.event.elements for op in ours] == [op.event.elements for op in theirs] and ran_together(
                    list(zip(ours, theirs, strict=True)), trust_clocks and own.shares_clock(peer)
                ):
                    fits[channel].setdefault(other, group)
    sure = {channel: next(iter(found.items())) for channel, found in fits.items() if len(found) == 1}
    for channel, (other, group) in sure.items():
        if not channels[channel][0].group and not channels[other][0].group:
            _set(channels[channel], group, other.rank)
            _set(channels[other], group, channel.rank)
    return bool(sure)


def _place_towards_missing_ranks(ranks: dict[int, GlooRank], channels: dict[_PeerTransfers, list[GlooOp]]) -> None:
    """A peer that was not loaded cannot confirm anything, but the groups whose peers were loaded are ruled out."""
    used = {rank: {op.group for op in own.ops if op.is_point_to_point} for rank, own in ranks.items()}
    for channel, ops in channels.items():
        left = [
            each
            for each in _groups_with(ranks[channel.rank], channel.position)
            if each.members[channel.position] not in ranks
        ]
        left = [each for each in left if each in used[channel.rank]] or left
        if len({each.members[channel.position] for each in left}) == 1:
            _set((op for op in ops if not op.group), left[0], left[0].members[channel.position])


def _place_by_time(ranks: dict[int, GlooRank], groups: list[GlooGroup]) -> None:
    """Take the narrowest group within which every end finds another; last of all, any mix of groups."""
    partners = {group: _overlapping(ranks, group) for group in groups}
    closed = {group: left for group in groups if (left := _closed(ranks, group, partners[group]))}
    doubtful: set[_End] = set()
    for group, left in closed.items():
        rivals = (
            each
            for each in closed
            if each.has_purpose >= group.has_purpose and not set(each.members) >= set(group.members)
        )
        if any(end in doubtful or _is_placed(ranks, end) for end in left):
            continue
        if any(left.keys() & closed[each] for each in rivals):
            doubtful.update(left)
            continue
        for end, others in left.items():
            op, peers = ranks[end.rank].ops[end.at], {other.rank for other in others}
            op.group, op.peer = group, peers.pop() if len(peers) == 1 else op.peer
    if all(member in ranks for group in groups for member in group.members):
        _place_mixed(ranks, partners)


def _place_mixed(ranks: dict[int, GlooRank], partners: dict[GlooGroup, _Partners]) -> None:
    merged: _Partners = defaultdict(set)
    for within in partners.values():
        for end, others in within.items():
            if not _is_placed(ranks, end):
                merged[end] |= {each for each in others if not _is_placed(ranks, each)}
    for end, others in _after_elimination(merged).items():
        if len({each.rank for each in others}) == 1:
            other = min(others)
            group = next(group for group, within in partners.items() if other in within.get(end, ()))
            _set([ranks[end.rank].ops[end.at]], group, other.rank)


def _closed(ranks: dict[int, GlooRank], group: GlooGroup, partners: _Partners) -> _Partners:
    """What each end may pair with, if all find a partner. Neighbours are tried first, as in a pipeline."""
    position, size = {rank: at for at, rank in enumerate(group.members)}, len(group.members)
    spans = [ranks[end.rank].ops[end.at].event.span for end in partners]
    if not partners or 2 * spans.count(SEND) != len(spans):
        return {}
    for distances in ((1,), (1, size - 1), range(size)):
        near = {
            end: {each for each in others if abs(position[each.rank] - position[end.rank]) in distances}
            for end, others in partners.items()
        }
        if all((left := _after_elimination(near)).values()):
            return left
    return {}


def _overlapping(ranks: dict[int, GlooRank], group: GlooGroup) -> _Partners:
    """For each unplaced end of a group's members, the ends that it could pair with in that group."""
    if not all(member in ranks and ranks[member].host == ranks[group.members[0]].host for member in group.members):
        return {}
    ops = {
        _End(rank, at): op
        for rank in group.members
        for at, op in enumerate(ranks[rank].ops)
        if op.is_point_to_point and op.peer < 0
    }
    position = {rank: at for at, rank in enumerate(group.members)}
    partners: _Partners = {end: set() for end in ops}
    running: list[_End] = []
    looked_at = 0
    for end, op in sorted(ops.items(), key=lambda each: each[1].start):
        running = [each for each in running if ops[each].end + SAME_CLOCK_NS >= op.start]
        if (looked_at := looked_at + len(running)) > _MOST_OVERLAPS:
            return {}
        for other in running:
            ours, theirs = op.event, ops[other].event
            if (
                other.rank != end.rank
                and ours.span != theirs.span
                and (ours.elements, ours.tag) == (theirs.elements, theirs.tag)
                and all(ops[a].event.peer_position in (-1, position[b.rank]) for a, b in permutations((end, other)))
            ):
                partners[end].add(other)
                partners[other].add(end)
        running.append(end)
    return partners


def _after_elimination(partners: _Partners) -> _Partners:
    """An end with one possible partner takes it from all the others."""
    left = {end: set(others) for end, others in partners.items()}
    due = [end for end, others in left.items() if len(others) == 1]
    while due:
        if len(left[end := due.pop()]) != 1:
            continue
        (partner,) = left[end]
        for loser in left[partner] - {end}:
            left[loser].discard(partner)
            due.append(loser)
        left[partner] = {end}
    return left


def _is_placed(ranks: dict[int, GlooRank], end: _End) -> bool:
    own = ranks[end.rank]
    return own.ops[end.at].peer >= 0 or (own.ops[end.at].group is not None and len(own.groups) > 1)


def exchanges(one: GlooRank, other: GlooRank) -> list[tuple[GlooOp, GlooOp]]:
    """The two ends of each placed send between two ranks, the first rank's end first."""
    sides: defaultdict[object, tuple[list[GlooOp], list[GlooOp]]] = defaultdict(lambda: ([], []))
    for side, (own, peer) in enumerate(((one, other), (other, one))):
        for op in own.ops:
            if op.peer == peer.rank:
                sides[(op.event.span == SEND) == side, op.group, op.step, op.event.tag][side].append(op)
    return [
        pair for ours, theirs in sides.values() if len(ours) == len(theirs) for pair in zip(ours, theirs, strict=True)
    ]


def _set(ops: Iterable[GlooOp], group: GlooGroup, peer: int) -> None:
    for op in ops:
        op.group, op.peer = group, peer
