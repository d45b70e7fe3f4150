"""The peers of a pipeline's sends and receives, from its schedule, when the trace has no positions.

Overlaps alone leave a choice, most of all if the sends stay open to the end of the step. But a stage runs some forward
passes, then takes turns, then runs the backward passes that are left, and its receives and sends both keep that order:

    1F1B, 2 ahead    F F B F B F B B        F comes from the stage before and goes to the next; B runs the other way
    GPipe            F F F F B B B B

The first stage has one neighbour. Each further stage takes an order that fits its neighbours; the promptest wins.
"""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import compress, cycle
from typing import NamedTuple

from rankscope.profiles.readers.pytorch.gloo.operations import RECEIVE, SAME_CLOCK_NS, SEND, GlooGroup, GlooOp, GlooRank

_MOST_MICROBATCHES = 256
_GUESSES_KEPT = 8


class _NeighbourTraffic(NamedTuple):
    """A stage's traffic with one neighbour, or with both."""

    sends: list[GlooOp]
    receives: list[GlooOp]


class _Guess(NamedTuple):
    """An order for each stage so far."""

    delay: int
    onward: _NeighbourTraffic  # of the latest stage, with the next
    peers: list[tuple[_NeighbourTraffic, int]]


class _ScheduleFit(NamedTuple):
    delay: float  # of the mean receive, from when both ends were ready
    group: GlooGroup
    peers: list[tuple[_NeighbourTraffic, int]]


def place_by_schedule(ranks: dict[int, GlooRank], groups: list[GlooGroup]) -> None:
    """Set `group` and `peer` on the pipelines that fit. Of groups that fit alike, the first wins."""
    sides = {rank: side for rank, own in ranks.items() if (side := _unplaced(own))}
    chains: dict[tuple[int, ...], GlooGroup] = {}
    for group in groups if sides else ():
        for chain in _chains(group.members):
            if all(rank in sides and ranks[rank].shares_clock(ranks[chain[0]]) for rank in chain):
                chains.setdefault(chain, group)
    fits = (_fit(chain, group, sides) for chain, group in chains.items())
    for fit in sorted(filter(None, fits), key=lambda each: each.delay):
        if all(side.sends[0].peer < 0 for side, _ in fit.peers):
            for side, peer in fit.peers:
                for op in side.sends + side.receives:
                    op.group, op.peer = fit.group, peer


def _unplaced(own: GlooRank) -> _NeighbourTraffic | None:
    side = _NeighbourTraffic(*([op for op in own.ops if op.event.span == span] for span in (SEND, RECEIVE)))
    unknown = all(op.peer < 0 and op.event.peer_position < 0 for op in side.sends + side.receives)
    return side if unknown and len(side.sends) == len(side.receives) > 0 else None


def _chains(members: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """A group may hold several pipelines, one after the other or interleaved."""
    size = len(members)
    for stages in (each for each in range(2, size + 1) if size % each == 0):
        for at in range(size // stages):
            yield members[at * stages : (at + 1) * stages]
            yield members[at :: size // stages]


def _fit(chain: tuple[int, ...], group: GlooGroup, sides: dict[int, _NeighbourTraffic]) -> _ScheduleFit | None:
    first, *middle, last = (sides[rank] for rank in chain)
    count = len(first.sends)
    if len(last.sends) != count or any(len(each.sends) != 2 * count for each in middle):
        return None
    # The last stage answers what it has received, unlike ranks that swap data.
    if any(send.start < receive.end for send, receive in zip(*last, strict=True)):
        return None
    guesses = [_Guess(0, first, [(first, chain[1]), (last, chain[-2])])]
    for at, stage in enumerate(middle, 1):
        options = [
            (guess.delay + delay, number, order)
            for number, guess in enumerate(guesses)
            for order in _orders(count)
            if (delay := _delay(guess.onward, stage, order)) is not None
        ]
        earlier, guesses = guesses, []
        for total, number, order in nsmallest(_GUESSES_KEPT, options):
            back, onward = _towards(stage, order), _towards(stage, [not each for each in order])
            peers = [*earlier[number].peers, (back, chain[at - 1]), (onward, chain[at + 1])]
            guesses.append(_Guess(total, onward, peers))
    transfers = 2 * count * (len(chain) - 1)
    fits = [
        _ScheduleFit((guess.delay + delay) / transfers, group, guess.peers)
        for guess in guesses
        if (delay := _delay(guess.onward, last, None)) is not None
    ]
    return min(fits, key=lambda each: each.delay, default=None)


def _orders(count: int) -> Iterator[list[bool]]:
    """A step's passes, True for a forward one. Steps need not be marked, so any divisor may be their number."""
    for microbatches in (each for each in range(1, min(count, _MOST_MICROBATCHES) + 1) if count % each == 0):
        for ahead in range(1, microbatches + 1):
            yield [True] * ahead + [False, True] * (microbatches - ahead) + [False] * ahead


def _passes(stage: _NeighbourTraffic, order: list[bool]) -> tuple[Iterator[GlooOp], Iterator[GlooOp]]:
    """The sends and the receives that join a stage to the one before it."""
    return compress(stage.sends, (not each for each in cycle(order))), compress(stage.receives, cycle(order))


def _towards(stage: _NeighbourTraffic, order: list[bool]) -> _NeighbourTraffic:
    return _NeighbourTraffic(*map(list, _passes(stage, order)))


def _delay(before: _NeighbourTraffic, stage: _NeighbourTraffic, order: list[bool] | None) -> int | None:
    """Summed over the transfers between two stages; None if the ends of one do not overlap."""
    sends, receives = _passes(stage, order) if order else stage
    total = 0
    for pairs in (zip(before.sends, receives, strict=True), zip(sends, before.receives, strict=True)):
        for send, receive in pairs:
            ready = max(send.start, receive.start)
            if min(send.end, receive.end) + SAME_CLOCK_NS < ready:
                return None
            total += receive.end - ready
    return total
