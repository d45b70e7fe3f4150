"""The details of a rank's kernels, as a reader finds them and as they line up with the profile."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from rankscope.profiles.operators.signature import Signature
from rankscope.profiles.operators.work import Work, work_of

# Ascend's counters, from Level1. A ratio is the share of the kernel's time in which that pipe was busy.
PIPE_RATIOS = (
    *("aic_mac_ratio", "aic_scalar_ratio", "aic_mte1_ratio", "aic_mte2_ratio", "aic_fixpipe_ratio"),
    *("aiv_vec_ratio", "aiv_scalar_ratio", "aiv_mte2_ratio", "aiv_mte3_ratio"),
)
CUBE_TIME, CUBE_CYCLES = "aic_total_time", "aic_total_cycles"  # nanoseconds; summed over the cores


@dataclass(frozen=True, eq=False)
class KernelDetails:
    """Every array has a row for each kernel.

    A framework operator may launch several kernels. Its FLOP go to the longest, and the others have 0; a kernel of an
    operator that has no FLOP count has NaN.
    """

    signatures: Sequence[Signature]
    signature: np.ndarray  # position in `signatures`
    flops: np.ndarray
    counters: dict[str, np.ndarray] = field(default_factory=dict)  # NaN where a kernel has none

    @classmethod
    def of(cls, signatures: Sequence[Signature], signature: np.ndarray, **counters: np.ndarray) -> KernelDetails:
        """For kernels that each are a whole operator."""
        flops = np.array([work_of(each).flops or np.nan for each in signatures], np.float64)
        return cls(signatures, signature, flops[signature], counters)

    @classmethod
    def unknown(cls, kernels: int) -> KernelDetails:
        return cls([Signature()], np.broadcast_to(np.int32(0), kernels), np.broadcast_to(np.nan, kernels))

    def __len__(self) -> int:
        return len(self.signature)

    def __getitem__(self, row: int) -> Signature:
        return self.signatures[self.signature[row]]

    @cached_property
    def works(self) -> list[Work]:
        """One for each of `signatures`."""
        return list(map(work_of, self.signatures))

    @cached_property
    def has_shapes(self) -> bool:
        return bool(self.column(lambda each: each.has_shapes, bool).any())

    @cached_property
    def amount(self) -> np.ndarray:
        """Each kernel's work: FLOP, else its inputs' elements; NaN without shapes. Compare calls of one name only."""
        own = np.array([work.amount or np.nan for work in self.works], np.float64)[self.signature]
        return np.where(self.flops > 0, self.flops, own)

    def column(self, fact: Callable[[Signature], Any], dtype: type = object) -> np.ndarray:
        """`fact(signature)` for each kernel."""
        return np.array(list(map(fact, self.signatures)), dtype)[self.signature]

    def take(self, rows: np.ndarray) -> KernelDetails:
        """By position, where -1 is a kernel of which nothing is known."""
        return replace(
            self,
            signatures=[*self.signatures, Signature()],
            signature=np.r_[self.signature, len(self.signatures)].astype(np.int32)[rows],
            flops=np.r_[self.flops, np.nan][rows],
            counters={name: np.r_[values, np.nan].astype(np.float32)[rows] for name, values in self.counters.items()},
        )


@dataclass(frozen=True, eq=False)
class KernelRecords:
    """What a reader hands over, in any order and with any rows to spare. Start and name identify a kernel."""

    start: np.ndarray
    name: np.ndarray  # position in `names`
    names: Sequence[str]
    details: KernelDetails
