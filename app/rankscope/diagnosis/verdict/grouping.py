"""Gathers suspects that are slow together, since fixing one of them alone would gain nothing."""

from collections import defaultdict

import numpy as np

from rankscope.diagnosis.detectors.idle import IDLE_CAUSES
from rankscope.diagnosis.detectors.suspects import Suspect, take_turns
from rankscope.diagnosis.thresholds import PERSISTENT_SHARE, SAME_TIER

MAX_CANDIDATES = 10


def gather(suspects: list[Suspect]) -> list[list[Suspect]]:
    """Sets of suspects with one cause and a like size, worst first. Ranks that take turns are one set."""
    by_cause = defaultdict(list)
    for suspect in suspects:
        by_cause[suspect.cause].append(suspect)
    for cause in IDLE_CAUSES:
        passing = [each for each in by_cause[cause] if each.excess.any(axis=0).mean() < PERSISTENT_SHARE]
        if passing and take_turns(np.array([each.excess.max(axis=0) for each in passing])):
            by_cause[cause] = [each for each in by_cause[cause] if each not in passing]
            together = Suspect.together(passing)
            together.moving = True
            by_cause[cause].append(together)
    sets = []
    for same in by_cause.values():
        while same:
            least = SAME_TIER * max(each.size for each in same)
            sets.append([each for each in same if each.size >= least])
            same = [each for each in same if each.size < least]
    return sorted(sets, key=lambda members: -max(each.size for each in members))[:MAX_CANDIDATES]
