"""The highest levels of the framework's pool, by rank and by pipeline stage."""
# ruff: noqa: RUF009 - `column` returns a dataclass field

from dataclasses import dataclass

import numpy as np

from rankscope.profiles.columns import UNKNOWN, Columns, column
from rankscope.profiles.model import ClusterProfile, RankColumns
from rankscope.strategy import Strategy


@dataclass(frozen=True, eq=False)
class RankPeaks(RankColumns):
    """A row for each rank that recorded memory, in bytes. The two peaks need not fall at one moment."""

    allocated: np.ndarray = column(np.int64)
    reserved: np.ndarray = column(np.int64)  # 0 on a CPU, which has no pool; `UNKNOWN` if it was not recorded
    stage: np.ndarray = column(np.int32)  # `UNKNOWN` without a pipeline
    refused: np.ndarray = column(np.int64)  # the largest allocation that failed; `UNKNOWN` if none is recorded

    @property
    def unused(self) -> np.ndarray:
        """What the pool reserved and never had in use, even at its fullest; 0 without a pool."""
        return np.maximum(self.reserved - self.allocated, 0)

    @property
    def fullest(self) -> int:
        """The row with the most allocated."""
        return int(self.allocated.argmax())


@dataclass(frozen=True, eq=False)
class StagePeaks(Columns):
    """The most that any rank of each stage held."""

    stage: np.ndarray = column(np.int32)
    allocated: np.ndarray = column(np.int64)
    reserved: np.ndarray = column(np.int64)
    rank: np.ndarray = column(np.int32)  # the one with the most allocated


def peaks_by_rank(profile: ClusterProfile, step: int | None = None, strategy: Strategy | None = None) -> RankPeaks:
    """Over one step, or over the whole capture. It is empty if no rank recorded memory."""
    rows = profile.memory_peaks
    if step is not None:
        rows = rows.take(rows.step == step)
    if not len(rows):
        return RankPeaks.of()
    rows = rows.take(np.lexsort((-rows.allocated, rows.rank)))
    ranks, first = np.unique(rows.rank, return_index=True)
    staged = strategy is not None and strategy.pp > 1 and ranks[-1] < strategy.world_size
    return RankPeaks.of(
        len(ranks),
        rank=ranks,
        allocated=rows.allocated[first],
        reserved=np.maximum.reduceat(rows.reserved, first),
        refused=np.maximum.reduceat(rows.refused, first),
        stage=strategy.layout.indices(ranks)["pp"] if strategy and staged else UNKNOWN,
    )


def peaks_by_stage(peaks: RankPeaks) -> StagePeaks:
    """Empty without a pipeline."""
    rows = peaks.take(peaks.stage >= 0)
    if not len(rows):
        return StagePeaks.of()
    order = np.lexsort((rows.rank, -rows.allocated, rows.stage))
    stages, first = np.unique(rows.stage[order], return_index=True)
    reserved = np.maximum.reduceat(rows.reserved[order], first)
    return StagePeaks(stages, rows.allocated[order[first]], reserved, rows.rank[order[first]])
