"""Calls and times by operator."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from rankscope.diagnosis.views.operators.calls import GroupBy, OperatorCalls, OperatorKey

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


def operator_totals(calls: OperatorCalls, by: GroupBy) -> OperatorTotals:
    keys, key_of = calls.grouped(by)
    sums = calls.sums.merged(key_of, len(keys))
    spread = np.sqrt(sums.squares / np.maximum(sums.calls, 1))
    figures = sums.calls, sums.total, sums.shortest, sums.longest, spread, sums.critical, sums.flops, sums.counted
    cores, operators = defaultdict(set), defaultdict(set)
    for at, variant in zip(key_of.tolist(), calls.variants, strict=True):
        cores[at].add(variant.signature.core)
        operators[at].add(variant.signature.operator)
    order = np.argsort(-sums.total, kind="stable").tolist()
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
