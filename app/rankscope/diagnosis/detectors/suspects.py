"""Something that may be slowing the job, before the replay has said what it costs."""

from dataclasses import dataclass, field

import numpy as np

from rankscope.diagnosis.findings import Cause, RankInterval
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.thresholds import SAME_TIER


@dataclass(eq=False)
class Suspect:
    cause: Cause
    ranks: list[int]
    excess: np.ndarray  # nanoseconds beyond the peers, by [rank or link, step]
    baseline: np.ndarray  # what the peers spend on the same, likewise
    fix: Fix = field(default_factory=Fix)
    peers: list[int] = field(default_factory=list)
    moving: bool = False
    facts: list[str] = field(default_factory=list)
    extra_kernels: bool = False
    absent: bool = False  # its ranks were not collected
    row_ranks: list[int] = field(default_factory=list)  # whose each row of `excess` is, when not simply `ranks`
    moved_to: list[int] = field(default_factory=list)  # who shares the excess, if the fix can only move it
    reason: str = ""  # these two replace the usual words for its cause
    advice: str = ""
    example: RankInterval | None = None

    def __post_init__(self) -> None:
        self.row_ranks = self.row_ranks or self.ranks

    @property
    def size(self) -> float:
        """Mean excess per step of whichever rank is worst in each."""
        return float(self.excess.max(axis=0).mean())

    @property
    def slowdown(self) -> float:
        """Excess over baseline, where there is an excess."""
        return float(self.excess.sum() / max(self.baseline[self.excess > 0].sum(), 1))

    @staticmethod
    def together(suspects: list["Suspect"]) -> "Suspect":
        suspects = sorted(suspects, key=lambda each: -each.size)
        if len(suspects) == 1:
            return suspects[0]
        ranks = sorted({rank for each in suspects for rank in each.ranks})
        return Suspect(
            suspects[0].cause,
            ranks,
            np.concatenate([each.excess for each in suspects]),
            np.concatenate([each.baseline for each in suspects]),
            Fix.all_of(each.fix for each in suspects),
            [rank for rank in suspects[0].peers if rank not in set(ranks)] or suspects[0].peers,
            any(each.moving for each in suspects),
            list(dict.fromkeys(fact for each in suspects[:3] for fact in each.facts)),
            suspects[0].extra_kernels,
            row_ranks=[rank for each in suspects for rank in each.row_ranks],
            moved_to=sorted({rank for each in suspects for rank in each.moved_to}),
            reason=suspects[0].reason,
            advice=suspects[0].advice,
            example=suspects[0].example,
        )


@dataclass(frozen=True, eq=False)
class SharedLoss:
    """Time that all ranks lose alike, before the replay has said what its fix regains."""

    cause: Cause
    reason: str
    facts: list[str]
    advice: str
    fix: Fix | None  # None if the graph cannot express it
    share: float  # of the step that the fix takes from the average rank, which is its price when there is no replay
    example: RankInterval | None = None


def take_turns(excess: np.ndarray) -> bool:
    """Whether the worst rank changes from step to step, with none behind most of the loss. By [rank, step]."""
    if not excess.any():
        return False
    worst = excess.max(axis=0)
    serious = worst > SAME_TIER * np.median(worst[worst > 0])
    # Ranks that are slow in the same steps, as a tensor-parallel group is, take their turn together.
    turns = np.unique((excess > SAME_TIER * worst)[:, serious], axis=1).shape[1]
    shared_out = excess.sum(axis=1).max() < 0.8 * worst.sum()
    return bool(shared_out and (turns >= 3 or (turns == 2 and serious.mean() >= 0.75)))
