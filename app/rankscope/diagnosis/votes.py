"""msprof-analyze's slow-rank vote: members finish together, so an unusually short duration marks a late arrival."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from rankscope.diagnosis.arrays import reduce_by
from rankscope.diagnosis.matching.pairing import NamedCollectives, by_name
from rankscope.profiles.model import ClusterProfile

MAX_DIXON_MEMBERS = 100
# One-sided critical values of Dixon's ratio at 99.5 %, in thousandths, from 3 members up.
# fmt: off
_DIXON_CRITICAL = (
    994, 920, 823, 744, 680, 723, 676, 638, 707, 675, 649, 672, 649, 629, 611, 595, 580, 568,
    556, 545, 536, 526, 519, 510, 503, 496, 489, 484, 478, 473, 468, 463, 458, 454, 450, 446, 442, 439,
    435, 432, 429, 425, 423, 420, 417, 414, 412, 409, 407, 405, 402, 400, 398, 396, 394, 392, 391, 388,
    387, 385, 383, 382, 380, 379, 377, 376, 374, 372, 371, 370, 368, 368, 366, 365, 364, 363, 361, 360,
    359, 358, 356, 356, 355, 353, 352, 352, 351, 350, 349, 348, 347, 346, 345, 344, 344, 343, 341, 341,
)
# fmt: on
STATISTICS = ("mean", "std", "min", "q1", "median", "q3", "max", "sum")


@dataclass(frozen=True, eq=False)
class Votes:
    """The flagged collectives, in time order. Rows are rows of `profile.ops`."""

    counts: dict[int, int] = field(default_factory=dict)  # rank -> votes, in order of first vote
    members: list[np.ndarray] = field(default_factory=list)
    late: list[np.ndarray] = field(default_factory=list)
    timestamps: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))  # earliest start among the late
    statistics_us: np.ndarray = field(default_factory=lambda: np.zeros((0, len(STATISTICS))))
    tested: int = 0  # collectives with enough members for the test
    skipped: int = 0  # collectives that some member lacks

    @cached_property
    def ranking(self) -> list[tuple[int, int]]:
        return sorted(self.counts.items(), key=lambda entry: (-entry[1], entry[0]))


def flag_late(durations: np.ndarray) -> np.ndarray:
    """Which members get a vote, for a matrix with one collective per row."""
    size = durations.shape[1]
    shortest = np.arange(size) == durations.argmin(axis=1)[:, None]
    if size > MAX_DIXON_MEMBERS:
        mean, reach = durations.mean(axis=1, keepdims=True), 3 * durations.std(axis=1, keepdims=True)
        return (durations < mean - reach) | (shortest & (durations > mean + reach).any(axis=1, keepdims=True))
    if size < 4:
        return np.zeros(durations.shape, bool)
    ordered = np.sort(durations, axis=1)
    near, far = (1, -1) if size <= 7 else (1, -2) if size <= 10 else (2, -2) if size <= 13 else (2, -3)
    gap, spread = ordered[:, near] - ordered[:, 0], ordered[:, far] - ordered[:, 0]
    ratio = np.divide(gap, spread, out=np.zeros(len(gap)), where=spread != 0)
    varied = np.count_nonzero(np.diff(ordered, axis=1), axis=1) >= 3
    return shortest & (varied & (ratio > _DIXON_CRITICAL[size - 3] / 1000))[:, None]


def vote(profile: ClusterProfile, *, named: NamedCollectives | None = None) -> Votes:
    ops = profile.ops
    rows, first, size = named or by_name(ops)
    if not len(rows):
        return Votes()
    # A collective counts when every rank that uses its group recorded it.
    group = ops.group[rows[first]]
    usable = size == reduce_by(np.maximum, group, size, len(profile.groups), 0)[group]
    group_seen = reduce_by(np.minimum, group, rows[first], len(profile.groups), len(ops))

    members: list[np.ndarray] = []
    late: list[np.ndarray] = []
    stamps, statistics, leaders = [], [], []
    for count in np.unique(size[usable & (size >= 4)]):
        grid = rows[first[usable & (size == count)][:, None] + np.arange(count)]
        durations = (ops.end[grid] - ops.start[grid]) / 1000
        flags = flag_late(durations)
        grid, durations, flags = (each[flags.any(axis=1)] for each in (grid, durations, flags))
        if len(grid):
            members += list(grid)
            flagged, bounds = grid[flags], np.r_[0, flags.sum(axis=1).cumsum()].tolist()
            late += [flagged[start:end] for start, end in pairwise(bounds)]
            stamps.append(np.minimum.reduceat(ops.start[flagged], bounds[:-1]))
            statistics.append(_statistics(durations))
            leaders.append(grid[:, 0])
    tested, skipped = int((usable & (size >= 4)).sum()), int((~usable).sum())
    if not members:
        return Votes(tested=tested, skipped=skipped)
    leader, timestamps = np.concatenate(leaders), np.concatenate(stamps)
    as_read = np.lexsort((leader, group_seen[ops.group[leader]]))
    voted, first_vote, counts = np.unique(
        ops.rank[np.concatenate([late[at] for at in as_read])], return_index=True, return_counts=True
    )
    by_time = as_read[np.argsort(timestamps[as_read], kind="stable")]
    return Votes(
        {int(voted[at]): int(counts[at]) for at in np.argsort(first_vote)},
        [members[at] for at in by_time],
        [late[at] for at in by_time],
        timestamps[by_time],
        np.concatenate(statistics)[by_time],
        tested,
        skipped,
    )


def _statistics(durations: np.ndarray) -> np.ndarray:
    quartiles = np.quantile(durations, [0, 0.25, 0.5, 0.75, 1], axis=1)
    return np.stack([durations.mean(axis=1), durations.std(axis=1, ddof=1), *quartiles, durations.sum(axis=1)], axis=1)
