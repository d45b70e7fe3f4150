"""Calls and times by operator."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.arrays import reduce_by
from rankscope.diagnosis.findings import CriticalPath
from rankscope.diagnosis.views.operators.calls import GroupBy, OperatorCalls, OperatorKey
from rankscope.profiles.intervals import covered_before, merged
from rankscope.profiles.model import Kernels

LISTED_DETAILS = 3


@dataclass(frozen=True, eq=False)
class OperatorTotals:
    """An entry for each key, longest first. Times are nanoseconds."""

    by: GroupBy
    keys: list[OperatorKey]
    cores: list[str]
    operators: list[str]  # the framework's, which launched the calls
    calls: np.ndarray
    total: np.ndarray
    shortest: np.ndarray
    longest: np.ndarray
    spread: np.ndarray  # the standard deviation
    critical: np.ndarray  # the part of `total` that lies on the critical path; NaN if there is none
    flops: np.ndarray  # 0 where the shapes give none
    counted: np.ndarray  # the time of the calls that `flops` covers

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def mean(self) -> np.ndarray:
        return self.total / self.calls

    @property
    def share(self) -> np.ndarray:
        return self.total / max(int(self.total.sum()), 1)

    @property
    def flop_rate(self) -> np.ndarray:
        """FLOP/s, or NaN."""
        return 1e9 * self.flops / np.where((self.flops > 0) & (self.counted > 0), self.counted, np.nan)


def operator_totals(calls: OperatorCalls, by: GroupBy, critical: np.ndarray | None = None) -> OperatorTotals:
    """`critical` is each call's time on the critical path."""
    keys, key_of = calls.grouped(by)
    key, duration, count = key_of[calls.variant], calls.kernels.duration, len(keys)
    number, total = np.bincount(key, minlength=count), reduce_by(np.add, key, duration, count, 0)
    deviation = duration - (total / np.maximum(number, 1))[key]
    counted = np.flatnonzero(calls.flops >= 0)
    figures = (
        number,
        total,
        reduce_by(np.minimum, key, duration, count, np.iinfo(np.int64).max),
        reduce_by(np.maximum, key, duration, count, 0),
        np.sqrt(np.bincount(key, deviation**2, count) / np.maximum(number, 1)),
        np.full(count, np.nan) if critical is None else np.bincount(key, critical, count),
        np.bincount(key[counted], calls.flops[counted], count),
        np.bincount(key[counted], duration[counted], count),
    )
    cores, operators = defaultdict(set), defaultdict(set)
    for at, variant in zip(key_of.tolist(), calls.variants, strict=True):
        cores[at].add(variant.signature.core)
        operators[at].add(variant.signature.operator)
    order = np.argsort(-total, kind="stable").tolist()
    return OperatorTotals(
        by,
        [keys[at] for at in order],
        [_listed(cores[at]) for at in order],
        [_listed(operators[at]) for at in order],
        *(column[order] for column in figures),
    )


def _listed(texts: set[str]) -> str:
    found = sorted(texts - {""})
    return ", ".join(found[:LISTED_DETAILS] + ["…"] * (len(found) > LISTED_DETAILS))


def time_on_path(kernels: Kernels, path: CriticalPath) -> np.ndarray:
    """For each kernel, how much of it ran while the path followed its rank's own work."""
    time = np.zeros(len(kernels), np.int64)
    own = np.flatnonzero(path.op < 0)
    own = own[np.argsort(path.rank[own], kind="stable")]
    ranks, first = np.unique(path.rank[own], return_index=True)
    for rank, stretches in zip(ranks.tolist(), np.split(own, first[1:]), strict=False):
        rows = kernels.rows_of(rank)
        covered = merged(path.start[stretches].astype(np.int64), path.end[stretches].astype(np.int64))
        time[rows] = covered_before(*covered, kernels.end[rows]) - covered_before(*covered, kernels.start[rows])
    return time
