"""A send's or a receive's span ends when the job calls `wait()`, which a pipeline does long after the data arrived.

rank 0    [send ............................................]  as recorded
                [forward] [forward] [backward] [backward]
rank 1       [recv]
rank 0    [send ..]                                            as it ran
"""

from bisect import bisect_left
from collections import defaultdict

import numpy as np

from rankscope.profiles.model import Kernels
from rankscope.profiles.readers.pytorch.gloo.operations import SEND, GlooOp, GlooRank

_AT_ONCE_NS = 2_000_000  # a wait that returned this soon after the rank's other work did not block


def end_when_delivered(ranks: dict[int, GlooRank], kernels: dict[int, Kernels]) -> None:
    """Move such an end to that of the other side, if that blocked; else to the quickest transfer of its size."""
    channels: defaultdict[object, tuple[list[GlooOp], list[GlooOp]]] = defaultdict(lambda: ([], []))
    for rank, own in ranks.items():
        for op in own.ops:
            if op.peer in ranks and own.shares_clock(ranks[op.peer]):
                ends = (rank, op.peer) if op.event.span == SEND else (op.peer, rank)
                channels[ends, op.group, op.step, op.event.tag][op.event.span != SEND].append(op)
    pairs = [pair for sides in channels.values() if len(sides[0]) == len(sides[1]) for pair in zip(*sides, strict=True)]
    pairs = [(one, other) for one, other in pairs if min(one.end, other.end) >= max(one.start, other.start)]
    work = {rank: _OtherWork(own, kernels[rank]) for rank, own in ranks.items()}
    quickest: dict[int, int] = {}
    unobserved = []
    for send, receive in pairs:
        ready, delivered = max(send.start, receive.start), min(send.end, receive.end)
        sides = ((send, receive.peer), (receive, send.peer))
        late = [op for op, rank in sides if work[rank].ran_until_the_end(op, ready)]
        if len(late) == 2:
            unobserved.append((late, ready, delivered))
            continue
        quickest[send.event.elements] = min(delivered - ready, quickest.get(send.event.elements, delivered - ready))
        for op in late:
            op.end = delivered
    for late, ready, delivered in unobserved:
        for op in late:
            op.end = min(delivered, ready + quickest.get(op.event.elements, min(quickest.values(), default=0)))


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
