"""Longest paths through a graph without cycles, for several sets of edge lengths at once."""

from array import array
from itertools import pairwise

import numpy as np

from rankscope.diagnosis.arrays import stable_order
from rankscope.profiles.intervals import run_starts

_LEVELS_TRIED, _EDGES_OF_WIDE_LEVEL = 20, 60


class LongestPaths:
    """Most nodes follow from one other, and their times are running sums along such chains.

    The nodes where ways meet are sorted once into levels that depend only on earlier ones, so that a level is one
    array operation. Edges between the same two nodes are a bundle, of which only the longest counts.
    """

    def __init__(self, source: np.ndarray, target: np.ndarray, node_count: int) -> None:
        self._node_count = node_count
        # A node's first bundle has the node's number; all others follow.
        parent = np.arange(node_count, dtype=np.int32)
        parent[target] = source
        further = (source != parent[target]).nonzero()[0]
        pairs, which = np.unique(source[further].astype(np.int64) * node_count + target[further], return_inverse=True)
        self.bundle = target.astype(np.int32)
        self.bundle[further] = node_count + which
        self.source = np.concatenate((parent, pairs // node_count), dtype=np.int32)
        self.target = np.concatenate((np.arange(node_count), pairs % node_count), dtype=np.int32)

        meets = np.zeros(node_count, bool)
        meets[self.target[node_count:]] = True
        self._hops, self._head = _chains(np.where(meets, self.target[:node_count], parent))
        self.counts = self._head[self.target] != self.target  # by bundle; False for those cut out of a cycle
        self._in_chain = self.counts[:node_count].nonzero()[0]
        meeting = meets[self.target].nonzero()[0]
        meeting = meeting[self._head[self.source[meeting]] != self.target[meeting]]
        head, met = self._head[self.source[meeting]], self.target[meeting]
        level = _wide_levels(head, met, node_count)
        level = _levels(head, met, node_count) if level is None else level
        kept = (level[head] < level[met]).nonzero()[0]
        kept = kept[np.argsort(level[met[kept]].astype(np.int64) * node_count + met[kept], kind="stable")]
        self._meeting, self._meeting_head, met = meeting[kept], head[kept], met[kept]
        self.counts[self._meeting] = True
        firsts = run_starts(met)
        nodes = met[firsts]
        node_bounds = np.append(run_starts(level[nodes]), len(nodes))
        edge_bounds = np.append(firsts, len(met))[node_bounds]
        firsts -= np.repeat(edge_bounds[:-1], np.diff(node_bounds))
        self._steps = [
            (slice(begin, end), nodes[low:high], firsts[low:high])
            for (begin, end), (low, high) in zip(
                pairwise(edge_bounds.tolist()), pairwise(node_bounds.tolist()), strict=True
            )
        ]

    def bundled(self, lengths: np.ndarray) -> np.ndarray:
        """One set of edge lengths, as `times` takes it."""
        longest = np.full(len(self.source), -np.inf)
        np.maximum.at(longest, self.bundle, lengths)
        return longest

    def times(self, bundled: list[np.ndarray]) -> np.ndarray:
        """By [node, set]. A node that no edge leads to is at 0."""
        along = np.zeros((len(bundled), self._node_count))  # from the head of the node's chain
        lengths = np.empty((len(self._meeting), len(bundled)))
        for column, (own, longest) in enumerate(zip(along, bundled, strict=True)):
            own[self._in_chain] = longest[self._in_chain]
            for nodes, earlier in self._hops:
                own[nodes] += own[earlier]
            lengths[:, column] = own[self.source[self._meeting]] + longest[self._meeting]
        times = np.zeros((self._node_count, len(bundled)))
        for edges, nodes, firsts in self._steps:
            reached = times.take(self._meeting_head[edges], axis=0)
            reached += lengths[edges]
            times[nodes] = np.maximum.reduceat(reached, firsts)
        for column, own in enumerate(along):
            own += times[self._head, column]
        return along.T


def _chains(parent: np.ndarray) -> tuple[list[tuple[np.ndarray, np.ndarray]], np.ndarray]:
    """Hops of doubling length towards each node's head, which is its own parent; and those heads."""
    hops, head = [], parent.copy()
    nodes = (head[head] != head).nonzero()[0].astype(np.int32)
    for _ in range(len(parent).bit_length()):
        if not len(nodes):
            break
        hops.append((nodes, earlier := head[nodes]))
        head[nodes] = head[earlier]
        nodes = nodes[head[head[nodes]] != head[nodes]]
    if len(looped := (parent[head] != head).nonzero()[0]):
        # A ring that nothing leads into has no head, so its nodes become their own.
        parent[looped] = looped
        return _chains(parent)
    return hops, head


def _wide_levels(source: np.ndarray, target: np.ndarray, count: int) -> np.ndarray | None:
    """As `_levels`, a whole level at a time. None if there is a cycle, or levels are too narrow for that to pay."""
    leaving, unmet = np.bincount(source, minlength=count), np.bincount(target, minlength=count)
    stop, targets = leaving.cumsum(), target.take(stable_order(source))
    levels, ready, level, done = np.zeros(count, np.int32), ((unmet == 0) & (leaving > 0)).nonzero()[0], 0, 0
    while len(ready) and level < _LEVELS_TRIED + done // _EDGES_OF_WIDE_LEVEL:
        counts = leaving.take(ready)
        ends = counts.cumsum()
        reached = targets.take(np.arange(ends[-1]) + (stop.take(ready) - ends).repeat(counts))
        np.subtract.at(unmet, reached, 1)
        ready = np.sort(reached[unmet.take(reached) == 0])
        ready, level, done = ready[run_starts(ready)], level + 1, done + len(reached)
        levels[ready] = level
    return None if unmet.any() else levels


def _levels(source: np.ndarray, target: np.ndarray, count: int) -> np.ndarray:
    """Each node's longest distance from a start. A mismatch can make a cycle: it is cut."""
    leaving, unmet, levels = (
        np.bincount(source, minlength=count),
        np.bincount(target, minlength=count),
        np.zeros(count, np.int32),
    )
    # Memory views read nearly as fast as lists, in a tenth of the memory.
    bounds, targets = np.append(0, leaving.cumsum()).data, target[source.argsort(kind="stable")].data
    pending, level = unmet.data, levels.data
    ready, touched, oldest = array("i", ((unmet == 0) & (leaving > 0)).nonzero()[0].tolist()), array("i"), 0
    while ready:
        for node in ready:
            beyond = level[node] + 1
            for after in targets[bounds[node] : bounds[node + 1]]:
                if (left := pending[after]) > 0:
                    if level[after] < beyond:
                        level[after] = beyond
                    pending[after] = left - 1
                    (touched if left > 1 else ready).append(after)
        while oldest < len(touched) and not pending[touched[oldest]]:
            oldest += 1
        ready = touched[oldest : oldest + 1]
        for node in ready:
            pending[node] = 0
    return levels
