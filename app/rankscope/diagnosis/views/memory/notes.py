"""What stands out in a job's memory, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from rankscope.diagnosis.thresholds import (
    MIN_MEMORY_EXCESS,
    MIN_STAGE_MEMORY_EXCESS,
    MIN_UNUSED_BYTES,
    MIN_UNUSED_SHARE,
    NEARLY_FULL_SHARE,
)
from rankscope.diagnosis.views.memory.growth import MemoryGrowth
from rankscope.diagnosis.views.memory.peaks import RankPeaks, peaks_by_stage
from rankscope.formatting import memory_text, percent_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.profiles.model import ClusterProfile


class MemoryConcern(StrEnum):
    OUT_OF_MEMORY = auto()
    LEAK = auto()
    NEARLY_FULL = auto()
    UNEVEN_RANKS = auto()
    UNEVEN_STAGES = auto()
    FRAGMENTATION = auto()


@dataclass(frozen=True)
class MemoryNote:
    concern: MemoryConcern
    ranks: tuple[int, ...]  # the worst first
    headline: str
    advice: str


def memory_notes(profile: ClusterProfile, peaks: RankPeaks, growth: MemoryGrowth) -> list[MemoryNote]:
    """The most pressing first."""
    if not len(peaks):
        return []
    capacity = card_memory(profile)
    without_leaks = peaks.take(~np.isin(peaks.rank, growth.rank[growth.leaking]))
    return [
        *_out_of_memory(peaks),
        *_leak(peaks, growth, capacity),
        *_nearly_full(peaks, capacity),
        *_uneven_ranks(without_leaks),
        *_uneven_stages(without_leaks),
        *_fragmentation(peaks),
    ]


def card_memory(profile: ClusterProfile) -> int | None:
    """In bytes, if the cards are all of one known kind."""
    from rankscope.diagnosis.views.operators.peaks import listed_device

    return listed_device(profile).memory_bytes


def peak_sentence(peaks: RankPeaks) -> str:
    at = peaks.fullest
    if peaks.reserved[at] > 0:
        text = tr("Rank {rank} holds the most memory: {allocated} allocated, in a pool of {reserved}.")
    else:
        text = tr("Rank {rank} holds the most memory: {allocated} allocated.")
    return text.format(
        rank=peaks.rank[at], allocated=memory_text(peaks.allocated[at]), reserved=memory_text(peaks.reserved[at])
    )


def memory_caveats(profile: ClusterProfile) -> list[str]:
    """What the figures leave out. For a profile with no memory at all, it says how to record it."""
    recorded = set(profile.memory_peaks.rank.tolist())
    if not recorded:
        return [with_hint(tr("This profile has no memory records."), profile, Recordable.MEMORY)]
    caveats = []
    if bare := sorted(profile.rank_info.keys() - recorded):
        lack = tr("Ranks {ranks} have no memory records.").format(ranks=ranks_text(bare, 8))
        caveats.append(with_hint(lack, profile, Recordable.MEMORY, bare))
    if any(profile.rank_info[rank].on_cpu for rank in recorded):
        caveats.append(tr("On a CPU, only what was allocated during the capture is counted, so weights are left out."))
    return caveats


def _worst_first(ranks: np.ndarray, badness: np.ndarray) -> tuple[int, ...]:
    return tuple(ranks[np.argsort(-badness, kind="stable")].tolist())


def _with_others(headline: str, ranks: tuple[int, ...]) -> str:
    others = tr("Likewise on ranks {ranks}.").format(ranks=ranks_text(ranks[1:], 6))
    return f"{headline} {others}" if len(ranks) > 1 else headline


def _out_of_memory(peaks: RankPeaks) -> Iterator[MemoryNote]:
    failed = peaks.take(peaks.refused > 0)
    if len(failed):
        ranks = _worst_first(failed.rank, failed.refused)
        headline = tr("Rank {rank} ran out of memory: an allocation of {size} failed.").format(
            rank=ranks[0], size=memory_text(failed.refused.max())
        )
        advice = tr("See which operator asked for it, and what holds the rest.")
        yield MemoryNote(MemoryConcern.OUT_OF_MEMORY, ranks, _with_others(headline, ranks), advice)


def _leak(peaks: RankPeaks, growth: MemoryGrowth, capacity: int | None) -> Iterator[MemoryNote]:
    leaks = growth.take(growth.leaking)
    if not len(leaks):
        return
    ranks, at = _worst_first(leaks.rank, leaks.per_step), leaks.per_step.argmax()
    headline = tr("Rank {rank} ends each step with {size} more allocated, over all {steps} steps.").format(
        rank=ranks[0], size=memory_text(leaks.per_step[at]), steps=leaks.steps[at]
    )
    own = peaks.of_rank(ranks[0])
    if capacity and len(own) and (room := capacity - int(own.allocated[0])) > 0:
        headline += " " + tr("At that rate its card is full within {steps:,} steps.").format(
            steps=room // int(leaks.per_step[at]) + 1
        )
    advice = tr("Look for tensors that outlive their step, such as a logged loss.")
    yield MemoryNote(MemoryConcern.LEAK, ranks, _with_others(headline, ranks), advice)


def _nearly_full(peaks: RankPeaks, capacity: int | None) -> Iterator[MemoryNote]:
    # A pool beyond the listed size shows that this card is a larger model than the table's.
    if not capacity or peaks.reserved.max() > capacity:
        return
    full = peaks.take(peaks.allocated >= NEARLY_FULL_SHARE * capacity)
    if len(full):
        ranks = _worst_first(full.rank, full.allocated)
        headline = tr("Rank {rank} fills {share} of its card's {capacity}.").format(
            rank=ranks[0], share=percent_text(full.allocated.max() / capacity), capacity=memory_text(capacity)
        )
        advice = tr("A longer batch may run out of memory. Recompute activations, or use smaller microbatches.")
        yield MemoryNote(MemoryConcern.NEARLY_FULL, ranks, _with_others(headline, ranks), advice)


def _uneven_ranks(peaks: RankPeaks) -> Iterator[MemoryNote]:
    usual = np.zeros(len(peaks))
    for stage in np.unique(peaks.stage):
        own = peaks.stage == stage
        usual[own] = np.quantile(peaks.allocated[own], 0.5, method="lower")
    excess = np.where(usual > 0, peaks.allocated / np.maximum(usual, 1) - 1, 0)
    if (high := excess >= MIN_MEMORY_EXCESS).any():
        ranks, at = _worst_first(peaks.rank[high], excess[high]), excess.argmax()
        headline = tr("Rank {rank} peaks at {size}, {share} above its peers' {usual}.").format(
            rank=ranks[0],
            size=memory_text(peaks.allocated[at]),
            share=percent_text(excess[at]),
            usual=memory_text(usual[at]),
        )
        advice = tr("Compare what holds its peak with what holds a peer's.")
        yield MemoryNote(MemoryConcern.UNEVEN_RANKS, ranks, _with_others(headline, ranks), advice)


def _uneven_stages(peaks: RankPeaks) -> Iterator[MemoryNote]:
    stages = peaks_by_stage(peaks)
    if len(stages) > 1 and stages.allocated.max() > (1 + MIN_STAGE_MEMORY_EXCESS) * stages.allocated.min():
        high, low = stages.allocated.argmax(), stages.allocated.argmin()
        headline = tr("Stage {stage} peaks at {size}, and stage {other} at only {least}.").format(
            stage=stages.stage[high],
            size=memory_text(stages.allocated[high]),
            other=stages.stage[low],
            least=memory_text(stages.allocated[low]),
        )
        advice = tr("If memory limits the job, recompute activations on that stage alone, or move layers off it.")
        own = peaks.take(peaks.stage == stages.stage[high])
        yield MemoryNote(MemoryConcern.UNEVEN_STAGES, _worst_first(own.rank, own.allocated), headline, advice)


def _fragmentation(peaks: RankPeaks) -> Iterator[MemoryNote]:
    wasteful = peaks.take(peaks.unused >= np.maximum(MIN_UNUSED_BYTES, MIN_UNUSED_SHARE * peaks.reserved))
    if len(wasteful):
        ranks, at = _worst_first(wasteful.rank, wasteful.unused), wasteful.unused.argmax()
        headline = tr("Even at its peak, rank {rank} leaves {size} of its pool unused ({share}).").format(
            rank=ranks[0],
            size=memory_text(wasteful.unused[at]),
            share=percent_text(wasteful.unused[at] / wasteful.reserved[at]),
        )
        advice = tr(
            "The pool is fragmented, or keeps what an earlier phase needed. "
            "Try expandable_segments:True in the allocator's settings."
        )
        yield MemoryNote(MemoryConcern.FRAGMENTATION, ranks, _with_others(headline, ranks), advice)
