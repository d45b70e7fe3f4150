"""The single calls behind one row of a table of operators."""

from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.findings import RankInterval
from rankscope.diagnosis.views.operators.calls import GroupBy, OperatorCalls, OperatorKey, details_of
from rankscope.diagnosis.views.operators.on_path import time_on_path
from rankscope.profiles.columns import column
from rankscope.profiles.model import Spans
from rankscope.progress import Progress

MAX_LISTED_CALLS = 1_000_000


@dataclass(frozen=True, eq=False)
class ListedCalls(Spans):
    """Longest first."""

    variant: np.ndarray = column(np.int32)  # position in `OperatorCalls.variants`
    flops: np.ndarray = column(np.float64)  # as in `KernelDetails`
    critical: np.ndarray = column(np.float64)  # the time on the critical path; NaN if there is none

    def moment(self, row: int) -> RankInterval:
        return RankInterval(int(self.rank[row]), int(self.start[row]), int(self.end[row]))


def list_calls(
    calls: OperatorCalls, by: GroupBy, key: OperatorKey, progress: Progress | None = None
) -> tuple[ListedCalls, int]:
    """The longest `MAX_LISTED_CALLS` that have this key, and how many have it in all."""
    progress, wanted = progress or Progress(), np.array([each.key(by) == key for each in calls.variants], bool)
    parts: list[ListedCalls] = []
    too_short = np.iinfo(np.int64).min
    for rank, packed in progress.each(calls.variant_by_rank.items()):
        variant, kernels = packed.unpacked(), calls.profile.kernels.of_rank(rank)
        if not len(at := np.flatnonzero(wanted[variant])):
            continue
        rows = at if calls.step is None else np.flatnonzero(kernels.step == calls.step)[at]
        long = kernels.end[rows] - kernels.start[rows] > too_short
        found = kernels.take(rows[long])
        parts.append(
            ListedCalls.of(
                len(found),
                **{"rank": found.rank, "step": found.step, "start": found.start, "end": found.end},
                variant=variant[at[long]],
                flops=details_of(calls.profile, rank, progress, detailed=calls.detailed).flops[rows[long]],
                critical=np.full(len(found), np.nan) if calls.path is None else time_on_path(found, calls.path),
            )
        )
        if sum(map(len, parts)) > 1.25 * MAX_LISTED_CALLS:
            parts = [_longest(parts)]
            too_short = int(parts[0].end[-1] - parts[0].start[-1])
    return _longest(parts), int(calls.sums.calls[wanted].sum())


def _longest(parts: list[ListedCalls]) -> ListedCalls:
    """Empties `parts`, so that the calls are never held three times."""
    joined = ListedCalls.join(parts)
    parts.clear()
    return joined.take(np.argsort(-joined.duration, kind="stable")[:MAX_LISTED_CALLS])
