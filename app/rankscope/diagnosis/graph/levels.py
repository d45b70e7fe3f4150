"""Longest paths through a graph without cycles, for several sets of edge lengths at once."""

from itertools import pairwise

import numpy as np

from rankscope.profiles.intervals import runs


class LongestPaths:
    """Sorts the nodes once into levels that depend only on earlier ones, so that a level is one array operation."""

    def __init__(self, source: np.ndarray, target: np.ndarray, node_count: int) -> None:
        self._node_count = node_count
        key = source * node_count + target
        self._order = np.argsort(key, kind="stable")
        self._bundles = runs(key[self._order])[0]  # of edges between the same two nodes
        source, target = source[self._order[self._bundles]], target[self._order[self._bundles]]
        self.level = level = _levels(source, target, node_count)
        kept = np.flatnonzero(level[source] < level[target])
        self._kept = kept = kept[np.argsort(level[target[kept]] * node_count + target[kept], kind="stable")]
        self._source, target = source[kept], target[kept]
        firsts = runs(target)[0]
        nodes = target[firsts]
        node_bounds = np.r_[runs(level[nodes])[0], len(nodes)]
        edge_bounds = np.r_[firsts, len(target)][node_bounds]
        firsts -= np.repeat(edge_bounds[:-1], np.diff(node_bounds))
        self._steps = [
            (slice(begin, end), nodes[low:high], None if end - begin == high - low else firsts[low:high])
            for (begin, end), (low, high) in zip(
                pairwise(edge_bounds.tolist()), pairwise(node_bounds.tolist()), strict=True
            )
        ]

    def bundled(self, lengths: np.ndarray) -> np.ndarray:
        """One set of edge lengths, as `times` takes it."""
        return np.maximum.reduceat(lengths[self._order], self._bundles)[self._kept]

    def times(self, bundled: list[np.ndarray]) -> np.ndarray:
        """By [node, set]. A node that no edge leads to is at 0."""
        lengths = np.stack(bundled, axis=1)
        times = np.zeros((self._node_count, len(bundled)))
        for edges, nodes, firsts in self._steps:
            reached = times.take(self._source[edges], axis=0)
            reached += lengths[edges]
            times[nodes] = reached if firsts is None else np.maximum.reduceat(reached, firsts)
        return times


def _levels(source: np.ndarray, target: np.ndarray, count: int) -> np.ndarray:
    """Each node's longest distance from a start; edges are sorted by source. A mismatch can make a cycle: it is cut."""
    bounds, targets = np.searchsorted(source, np.arange(count + 1)).tolist(), target.tolist()
    unmet = np.bincount(target, minlength=count)
    ready, pending = np.flatnonzero(unmet == 0).tolist(), unmet.tolist()
    level = [0] * count
    touched: list[int] = []
    oldest = 0
    while ready:
        for node in ready:
            beyond = level[node] + 1
            for after in targets[bounds[node] : bounds[node + 1]]:
                if pending[after] > 0:
                    if level[after] < beyond:
                        level[after] = beyond
                    pending[after] -= 1
                    (touched if pending[after] else ready).append(after)
        while oldest < len(touched) and not pending[touched[oldest]]:
            oldest += 1
        ready = touched[oldest : oldest + 1]
        for node in ready:
            pending[node] = 0
    return np.array(level)
