"""The lanes of ranks that do the same work, laid side by side so that one column is one piece of work."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered, occurrence, robust_spread
from rankscope.diagnosis.graph.lanes import Lane
from rankscope.profiles.intervals import runs

BLOCKS_PER_STEP = 8
MAX_SAMPLED_RANKS = 24
WHOLE_STEP_SHARE = 0.8  # of the peers' activities; a step with fewer was cut off by the capture
OFF_SHAPE_SIGMAS = 4


class PeerTable:
    """A slot is the n-th activity of one name in one step. Slots are sorted by step, name and n."""

    def __init__(self, lanes: Sequence[Lane], steps: Sequence[int]) -> None:
        self.lanes, self.step_count = lanes, len(steps)
        programs: dict[bytes, tuple[int, Lane]] = {}
        program_of = [
            programs.setdefault(lane.step.tobytes() + lane.label.tobytes(), (len(programs), lane))[0] for lane in lanes
        ]
        samples = [lane for _, lane in programs.values()]
        step, label = (np.concatenate([getattr(lane, name) for lane in samples]) for name in ("step", "label"))
        nth = np.concatenate([occurrence(combine(lane.step, lane.label)) for lane in samples])
        progress = np.concatenate(
            [occurrence(lane.step) / np.bincount(lane.step + 1)[lane.step + 1] for lane in samples]
        )
        slot = numbered(combine(step, label, nth))
        by_program = np.split(slot, np.cumsum([len(lane.step) for lane in samples])[:-1])
        self.slots = [by_program[program] for program in program_of]
        example = np.zeros(slot.max() + 1, np.int64)
        example[slot] = np.arange(len(slot))
        self.label, self.nth, self.progress = label[example], nth[example], progress[example]
        # Work outside every step goes to a column of its own, which is never compared.
        self.step = np.where(step[example] < 0, len(steps), np.searchsorted(steps, step[example]))
        self.cell = numbered(combine(self.step, self.label))
        self._matrices: dict[str, np.ndarray] = {}

    def matrix(self, quantity: str) -> np.ndarray:
        """A per-activity array of the lanes, by [rank, slot]; 0 where a rank has no such activity."""
        if quantity not in self._matrices:
            matrix = self._matrices[quantity] = np.zeros((len(self.lanes), len(self.step)))
            for row, lane, slots in zip(matrix, self.lanes, self.slots, strict=True):
                row[slots] = getattr(lane, quantity)
        return self._matrices[quantity]

    @cached_property
    def kernel_counts(self) -> np.ndarray:
        return self._per_step([lane.label >= 0 for lane in self.lanes])

    def lacks_operations(self) -> np.ndarray:
        """By [rank, slot]: the rank has fewer operations in this step than its peers, as a cut-off file has."""
        counts = self._per_step([lane.label < 0 for lane in self.lanes])
        return np.c_[counts < WHOLE_STEP_SHARE * np.median(counts, axis=0), np.zeros(len(counts), bool)][:, self.step]

    def totals(self, quantity: str) -> np.ndarray:
        """By [rank, step]; NaN for a step that a rank recorded only in part."""
        return np.where(self.whole, self._per_step([getattr(lane, quantity) for lane in self.lanes]), np.nan)

    @cached_property
    def whole(self) -> np.ndarray:
        """By [rank, step]. Kernels that were lost leave a gap, or take operations with them; less work does neither."""
        counts = self.kernel_counts
        whole = counts >= WHOLE_STEP_SHARE * np.sort(counts, axis=0)[(len(counts) - 1) // 2]
        if not whole.all():
            work, gap = (self._per_step([getattr(lane, name) for lane in self.lanes]) for name in ("work", "gap"))
            operations = self._per_step([lane.label < 0 for lane in self.lanes])
            lighter = gap - np.median(gap, axis=0) < (np.median(work, axis=0) - work) / 4
            lighter &= operations >= np.median(operations, axis=0)
            lighter[:, 0] &= (lighter & ~whole)[:, 1:].any()  # the capture may have begun in mid-step
            whole |= lighter
        return whole & (counts > 0)

    def sample(self, rows: np.ndarray) -> np.ndarray:
        return rows[:: max(1, len(rows) // MAX_SAMPLED_RANKS)]

    def noise(self, quantity: str) -> float:
        """The relative noise of a step's total, judged from how the parts of each step scatter.

        Parts are stretches of time, so that noise which is shared by neighbouring kernels counts in full.
        """
        matrix = self.matrix(quantity)[self.sample(np.arange(len(self.lanes)))]
        if quantity == "length":
            # Kernels that only some ranks run are a fault, not noise.
            matrix = matrix * (matrix > 0).all(axis=0)
        block = self.step * BLOCKS_PER_STEP + (self.progress * BLOCKS_PER_STEP).astype(np.int64)
        sums = np.array([np.bincount(block, row, (self.step_count + 1) * BLOCKS_PER_STEP) for row in matrix])
        sums = sums.reshape(len(matrix), -1, BLOCKS_PER_STEP)[:, :-1]
        usual = np.median(sums, axis=0)
        ratio = np.log(np.maximum(sums, 1) / np.maximum(usual, 1))
        jumps = np.diff(ratio, axis=2)[:, (usual[:, 1:] > 0) & (usual[:, :-1] > 0)]
        if len(matrix) < 2:
            return 0.0
        return robust_spread(jumps[jumps != 0]) * np.sqrt(len(matrix) / (len(matrix) - 1) / 2 / BLOCKS_PER_STEP)

    def without_idle(self, waits: dict[int, np.ndarray]) -> "PeerTable":
        """The same table, with these waits no longer counted as idle time."""
        table = copy(self)
        table.lanes = [
            replace(lane, idle=lane.idle - waits[lane.rank]) if lane.rank in waits else lane for lane in self.lanes
        ]
        table._matrices = {} if waits else {"idle": self.matrix("idle")}
        return table

    def removal(self, quantity: str, healthy: np.ndarray, excess: np.ndarray) -> dict[int, np.ndarray]:
        """What to take from each activity so that ranks lose their `excess`, by [rank, step], and keep their noise.

        Where a rank's activities have the peers' shape they are scaled, name by name. Copying the peers' median would
        remove the noise too, and promise more than any repair gives.
        """
        matrix = self.matrix(quantity)
        peers = matrix[self.sample(np.flatnonzero(healthy))]
        usual = np.median(peers, axis=0)
        usual_cells, removals = np.bincount(self.cell, usual), {}
        for row in np.flatnonzero(excess.any(axis=1)).tolist():
            own = matrix[row]
            scaled = own * (usual_cells / np.maximum(np.bincount(self.cell, own), 1))[self.cell]
            off = np.abs(scaled - usual) / np.maximum(usual, 1)
            tolerance = OFF_SHAPE_SIGMAS * robust_spread(off[usual > 0])
            less = own - np.where(off <= tolerance, scaled, usual)
            total = np.bincount(self.step, less, self.step_count + 1)
            wanted = np.r_[excess[row], 0]
            # Names that differ between ranks would all count as extra work.
            less *= np.divide(wanted, np.maximum(total, wanted), out=np.zeros(len(total)), where=wanted > 0)[self.step]
            removals[self.lanes[row].rank] = less[self.slots[row]]
        return removals

    def in_proportion(self, quantity: str, shares: np.ndarray) -> dict[int, np.ndarray]:
        """The same share of every activity of every rank, by step."""
        per_slot = np.r_[shares, 0][self.step]
        return {
            lane.rank: getattr(lane, quantity) * per_slot[slots]
            for lane, slots in zip(self.lanes, self.slots, strict=True)
        }

    def per_cell(self, values: np.ndarray) -> np.ndarray:
        """Sums of a [rank, slot] matrix by [rank, cell]. A cell is all the slots of one name in one step."""
        return np.add.reduceat(values, runs(self.cell)[0], axis=1)

    def forget_matrices(self) -> None:
        self._matrices = {}

    def _per_step(self, values: Sequence[np.ndarray]) -> np.ndarray:
        sums = [
            np.bincount(self.step[slots], each, self.step_count + 1)
            for slots, each in zip(self.slots, values, strict=True)
        ]
        return np.array(sums)[:, :-1]
