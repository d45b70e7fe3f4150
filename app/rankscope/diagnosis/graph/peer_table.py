"""The lanes of ranks that do the same work, laid side by side so that one column is one piece of work."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from rankscope.diagnosis.arrays import column_medians, occurrence, robust_spread
from rankscope.diagnosis.graph.lanes import Lane, step_columns
from rankscope.diagnosis.graph.storage import PerRank, Shelf
from rankscope.diagnosis.threads import sweep

Result = TypeVar("Result")

BLOCKS_PER_STEP = 8
MAX_SAMPLED_RANKS = 24
MAX_SAMPLED_ACTIVITIES = 8_000_000  # over all sampled ranks, of which there are at least MIN_SAMPLED_RANKS
MIN_SAMPLED_RANKS = 5
WHOLE_STEP_SHARE = 0.8  # of the peers' activities; a step with fewer was cut off by the capture
OFF_SHAPE_SIGMAS = 4


class PeerTable:
    """A slot is the n-th activity of one name in one step, and a cell is all of those. Both are sorted in that way."""

    def __init__(self, lanes: Sequence[Lane], steps: Sequence[int], shelf: Shelf | None = None) -> None:
        self.lanes, self.step_count, self._shelf = lanes, len(steps), shelf or Shelf()
        self._row_of = {lane.rank: row for row, lane in enumerate(lanes)}
        programs = {lane.program: lane for lane in lanes}
        self.uniform = len(programs) == 1  # every rank ran the same things in the same order
        self._keys, size, examples = _cells(list(programs.values()))
        self._first = size.cumsum() - size
        self.cell = np.arange(len(size)).repeat(size)
        self.label = self._keys.astype(np.int32)[self.cell]
        self.nth = np.arange(len(self.cell)) - self._first[self.cell]
        # Work outside every step goes to a column of its own, which is never compared.
        self.step = step_columns((self._keys + 2**31) >> 32, list(steps))[self.cell]
        hold = Shelf().hold if self.uniform else self._shelf.hold
        self._slots = {program: hold(partial(self._find_slots, lane)) for program, lane in programs.items()}
        self.progress = np.zeros(len(self.cell))  # how far through its step each slot comes
        for lane in reversed(examples):
            step = lane.step + 1
            self.progress[self._slots[lane.program]()] = occurrence(step) / np.bincount(step)[step]

    def slots(self, row: int) -> np.ndarray:
        """Of each activity of a lane."""
        return self._slots[self.lanes[row].program]()

    def row_of(self, rank: int) -> int:
        return self._row_of[rank]

    def by_slot(self, quantity: str, row: int) -> np.ndarray:
        """A per-activity array of one lane; 0 where it has no such activity."""
        values = np.zeros(len(self.step))
        values[self.slots(row)] = getattr(self.lanes[row], quantity)
        return values

    def matrix(self, quantity: str, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        """By [row, slot], for a `sample` of the rows."""
        matrix = np.empty((len(rows), len(self.step)))
        for at, values in enumerate(sweep(partial(self.by_slot, quantity), rows, self.lanes[0].size)):
            matrix[at] = values
        return matrix

    def sweep(self, function: Callable[[int], Result]) -> Iterator[Result]:
        """`function` of each row."""
        return sweep(function, range(len(self.lanes)), self.lanes[0].size)

    def per_rank(self, function: Callable[[int], np.ndarray]) -> PerRank:
        """`function` of each rank's row."""
        return PerRank(self._row_of, lambda rank: function(self._row_of[rank]))

    @cached_property
    def kernel_counts(self) -> np.ndarray:
        return self._per_step("kernels")

    def lacks_operations(self) -> np.ndarray:
        """By [rank, step and one for none]: it has fewer operations than its peers, as a cut-off file has."""
        counts = self._per_step("others")
        return np.c_[counts < WHOLE_STEP_SHARE * np.median(counts, axis=0), np.zeros(len(counts), bool)]

    def totals(self, quantity: str) -> np.ndarray:
        """By [rank, step]; NaN for a step that a rank recorded only in part."""
        return np.where(self.whole, self._per_step(quantity), np.nan)

    @cached_property
    def whole(self) -> np.ndarray:
        """By [rank, step]. Kernels that were lost leave a gap, or take operations with them; less work does neither."""
        counts = self.kernel_counts
        whole = counts >= WHOLE_STEP_SHARE * np.sort(counts, axis=0)[(len(counts) - 1) // 2]
        if not whole.all():
            work, gap, operations = map(self._per_step, ("work", "gap", "others"))
            lighter = gap - np.median(gap, axis=0) < (np.median(work, axis=0) - work) / 4
            lighter &= operations >= np.median(operations, axis=0)
            lighter[:, 0] &= (lighter & ~whole)[:, 1:].any()  # the capture may have begun in mid-step
            whole |= lighter
        return whole & (counts > 0)

    def sample(self, rows: np.ndarray | None = None) -> np.ndarray:
        rows = np.arange(len(self.lanes)) if rows is None else rows
        most = max(MIN_SAMPLED_RANKS, MAX_SAMPLED_ACTIVITIES // len(self.step))
        return rows[:: max(1, len(rows) // MAX_SAMPLED_RANKS, -(-len(rows) // most))]

    def noise(self, quantity: str) -> float:
        """The relative noise of a step's total, judged from how the parts of each step scatter.

        Parts are stretches of time, so that noise which is shared by neighbouring kernels counts in full.
        """
        matrix = self.matrix(quantity, self.sample())
        if quantity == "length":
            # Kernels that only some ranks run are a fault, not noise.
            matrix *= matrix.min(axis=0) > 0
        block = self.step * BLOCKS_PER_STEP + (self.progress * BLOCKS_PER_STEP).astype(np.int64)
        sums = np.array([np.bincount(block, row, (self.step_count + 1) * BLOCKS_PER_STEP) for row in matrix])
        sums = sums.reshape(len(matrix), -1, BLOCKS_PER_STEP)[:, :-1]
        usual = np.median(sums, axis=0)
        ratio = np.log(np.maximum(sums, 1) / np.maximum(usual, 1))
        jumps = np.diff(ratio, axis=2)[:, (usual[:, 1:] > 0) & (usual[:, :-1] > 0)]
        # Where most parts are exactly alike, the few that differ are a fault.
        if len(matrix) < 2 or 2 * np.count_nonzero(jumps) < jumps.size:
            return 0.0
        return robust_spread(jumps[jumps != 0]) * np.sqrt(len(matrix) / (len(matrix) - 1) / 2 / BLOCKS_PER_STEP)

    def without_idle(self, waits: Mapping[int, np.ndarray]) -> "PeerTable":
        """The same table, with these waits no longer counted as idle time."""

        def lessened(row: int) -> Lane:
            if (lane := self.lanes[row]).rank not in waits:
                return lane
            by_step = np.bincount(self.step[self.slots(row)], waits[lane.rank], self.step_count + 1)
            return lane.without_idle(partial(waits.__getitem__, lane.rank), by_step, self._shelf)

        table = copy(self)
        table.lanes = list(self.sweep(lessened)) if waits else self.lanes
        return table

    def removal(self, quantity: str, healthy: np.ndarray, excess: np.ndarray) -> Mapping[int, np.ndarray]:
        """What to take from each activity so that ranks lose their `excess`, by [rank, step], and keep their noise.

        Where a rank's activities have the peers' shape they are scaled, name by name. Copying the peers' median would
        remove the noise too, and promise more than any repair gives.
        """
        usual = column_medians(self.matrix(quantity, self.sample(np.flatnonzero(healthy))))
        usual_cells = self.per_cell(usual)

        def less_of(row: int) -> np.ndarray:
            own = self.by_slot(quantity, row)
            scaled = own * (usual_cells / np.maximum(self.per_cell(own), 1))[self.cell]
            off = np.abs(scaled - usual) / np.maximum(usual, 1)
            tolerance = OFF_SHAPE_SIGMAS * robust_spread(off[usual > 0])
            less = own - np.where(off <= tolerance, scaled, usual)
            total = np.bincount(self.step, less, self.step_count + 1)
            wanted = np.append(excess[row], 0)
            # Names that differ between ranks would all count as extra work.
            less *= np.divide(wanted, np.maximum(total, wanted), out=np.zeros(len(total)), where=wanted > 0)[self.step]
            return less[self.slots(row)]

        return self.per_rank(less_of)

    def in_proportion(self, quantity: str, shares: np.ndarray) -> Mapping[int, np.ndarray]:
        """The same share of every activity of every rank, by step."""
        per_slot = np.append(shares, 0)[self.step]
        return self.per_rank(lambda row: getattr(self.lanes[row], quantity) * per_slot[self.slots(row)])

    def per_cell(self, by_slot: np.ndarray) -> np.ndarray:
        return np.add.reduceat(by_slot, self._first)

    def _per_step(self, quantity: str) -> np.ndarray:
        return np.array([lane.totals[quantity] for lane in self.lanes])[:, :-1]

    def _find_slots(self, lane: Lane) -> np.ndarray:
        # NumPy sorts narrow integers in linear time.
        cell = self._keys.searchsorted(_cell_keys(lane)).astype(np.min_scalar_type(len(self._keys)))
        return self._first[cell] + occurrence(cell)


def _cell_keys(lane: Lane) -> np.ndarray:
    return (lane.step.astype(np.int64) << 32) + lane.label


def _cells(lanes: list[Lane]) -> tuple[np.ndarray, np.ndarray, list[Lane]]:
    """Each cell's key and size; and from the last on, the lanes that have a slot which no later one has."""
    keys, size, examples = np.zeros(0, np.int64), np.zeros(0, np.int64), []
    counted = sweep(lambda lane: np.unique(_cell_keys(lane), return_counts=True), reversed(lanes), lanes[0].size)
    for lane, (own, counts) in zip(reversed(lanes), counted, strict=True):
        if not np.array_equal(own, keys):
            known, keys = keys, np.union1d(keys, own)
            size = np.bincount(keys.searchsorted(known), size, len(keys)).astype(np.int64)
        at = keys.searchsorted(own)
        if (counts > size[at]).any():
            size[at] = np.maximum(size[at], counts)
            examples.append(lane)
    return keys, size, examples
