"""A send's or a receive's span ends when the job calls `wait()`, which a pipeline does long after the data arrived.

rank 0    [send ............................................]  as recorded
                [forward] [forward] [backward] [backward]
rank 1       [recv]
rank 0    [send ..]                                            as it ran
"""

from bisect import bisect_left

import numpy as np

from rankscope.profiles.model import Kernels
from rankscope.profiles.readers.pytorch.gloo.operations import GlooOp, GlooRank
from rankscope.profiles.readers.pytorch.gloo.peers import exchanges

_AT_ONCE_NS = 2_000_000  # a wait that returned this soon after the rank's other work did not block


def end_when_delivered(ranks: dict[int, GlooRank], kernels: dict[int, Kernels]) -> None:
    """Move such an end to that of the other side, if that blocked; else to the quickest transfer of its size."""
    pairs = [
        pair
        for rank, own in ranks.items()
        for peer in {op.peer for op in own.ops}
        if peer > rank and peer in ranks and own.shares_clock(ranks[peer])
        for pair in exchanges(own, ranks[peer])
    ]
    pairs = [(one, other) for one, other in pairs if min(one.end, other.end) >= max(one.start, other.start)]
    work = {rank: _OtherWork(own, kernels[rank]) for rank, own in ranks.items()}
    quickest: dict[int, int] = {}
    unobserved = []
    for one, other in pairs:
        ready, delivered = max(one.start, other.start), min(one.end, other.end)
        sides = ((one, other.peer), (other, one.peer))
        late = [op for op, rank in sides if work[rank].ran_until_the_end(op, ready)]
        if len(late) == 2:
            unobserved.append((late, ready, delivered))
            continue
        quickest[one.event.elements] = min(delivered - ready, quickest.get(one.event.elements, delivered - ready))
        for op in late:
            op.end = delivered
    for late, ready, delivered in unobserved:
        for op in late:
            op.end = min(delivered, ready + quickest.get(op.event.elements, min(quickest.values(), default=0)))


def without_waiting(operators: Kernels, ops: list[GlooOp]) -> Kernels:
    """Leave out the operators that only wait: `wait()` has no span, but such an operator ends with the operation."""
    ends = np.sort([op.end for op in ops if not op.is_point_to_point])
    if not len(ends) or not len(operators):
        return operators
    latest = np.r_[ends, 0][np.searchsorted(ends, operators.end) - 1]
    long = operators.duration > 2 * _AT_ONCE_NS
    released = long & (operators.end - latest < _AT_ONCE_NS // 2)
    # One call may end so by chance, but not nearly every long call of an operator.
    hits, calls = (np.bincount(operators.name, each) for each in (released, long))
    return operators.take(~(released & ((hits >= 3) & (hits >= 0.8 * calls))[operators.name]))


class _OtherWork:
    def __init__(self, own: GlooRank, kernels: Kernels) -> None:
        self._ops = sorted((op.end, op.start) for op in own.ops)
        self._starts, self._ends = kernels.start, np.maximum.accumulate(kernels.end)

    def ran_until_the_end(self, op: GlooOp, ready: int) -> bool:
        """Whether the rank took up other work after both sides were ready, and the span closed right after it."""
        last = int(np.searchsorted(self._starts, op.end)) - 1
        if last < 0 or self._ends[last] < ready + _AT_ONCE_NS:
            return False
        before = bisect_left(self._ops, (op.end, op.start))
        return op.end - max(int(self._ends[last]), self._ops[before - 1][0] if before else 0) < _AT_ONCE_NS
