"""Gathers suspects that are slow together, since fixing one of them alone would gain nothing."""

from collections import defaultdict

import numpy as np

from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause

SAME_TIER = 1 / 3  # of the worst one's excess
MAX_CANDIDATES = 10


def gather(suspects: list[Suspect]) -> list[list[Suspect]]:
    """Sets of suspects with one cause and a like size, worst first. Ranks that take turns are one set."""
    by_cause = defaultdict(list)
    for suspect in suspects:
        by_cause[suspect.cause].append(suspect)
    for cause in (Cause.COMPUTE, Cause.HOST, Cause.GC, Cause.DATALOADER):
        passing = [each for each in by_cause[cause] if each.excess.any(axis=0).mean() < 0.8]
        if _take_turns(passing, widespread=cause == Cause.COMPUTE and bool(by_cause[Cause.WORKLOAD])):
            by_cause[cause] = [each for each in by_cause[cause] if each not in passing]
            together = Suspect.together(passing)
            together.moving, together.cause = True, Cause.WORKLOAD if cause == Cause.COMPUTE else cause
            by_cause[together.cause].append(together)
    sets = [by_cause.pop(Cause.WORKLOAD)] if by_cause[Cause.WORKLOAD] else []
    for same in by_cause.values():
        while same:
            least = SAME_TIER * max(each.size for each in same)
            sets.append([each for each in same if each.size >= least])
            same = [each for each in same if each.size < least]
    return sorted(sets, key=lambda members: -max(each.size for each in members))[:MAX_CANDIDATES]


def _take_turns(passing: list[Suspect], *, widespread: bool) -> bool:
    """Whether the worst rank changes from step to step, with none of them behind most of the loss."""
    if not passing or widespread:
        return bool(passing)
    excess = np.array([each.excess.max(axis=0) for each in passing])
    worst = excess.max(axis=0)
    serious = worst > SAME_TIER * np.median(worst[worst > 0])
    # Ranks that are slow in the same steps, as a tensor-parallel group is, take their turn together.
    turns = np.unique((excess > SAME_TIER * worst)[:, serious], axis=1).shape[1]
    shared_out = excess.sum(axis=1).max() < 0.8 * worst.sum()
    return bool(shared_out and (turns >= 3 or (turns == 2 and serious.mean() >= 0.75)))
