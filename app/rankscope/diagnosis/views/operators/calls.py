"""The kernels of the chosen ranks and step, summed a rank at a time, and the ways to group them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered
from rankscope.diagnosis.findings import CriticalPath
from rankscope.diagnosis.views.operators.on_path import time_on_path
from rankscope.diagnosis.views.operators.sums import CallSums
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.operators.details import kernel_details
from rankscope.profiles.operators.records import KernelDetails
from rankscope.profiles.operators.signature import Signature
from rankscope.profiles.operators.work import Work, work_of
from rankscope.profiles.packed import PackedArray
from rankscope.progress import Progress

MAX_UNMERGED_SUMS = 100_000  # rows, one for each variant of each rank
_BOILERPLATE = re.compile(r"^void |^autograd::engine::evaluate_function: |at::native::|\(anonymous namespace\)::")
_PARAMETERS = re.compile(r"(?<=[>\w])\((?!.*\)[>:,]).*\)$")


class GroupBy(StrEnum):
    TYPE = "type"  # a kernel that has none goes by its name
    NAME = "name"
    SHAPE = "shape"  # type, input shapes and data type
    OPERATOR = "operator"  # the framework's, which launched the kernel


class OperatorKey(NamedTuple):
    """What the calls in one row of a table have in common."""

    name: str
    shapes: str = ""
    dtype: str = ""


class KernelVariant(NamedTuple):
    name: str
    signature: Signature

    def key(self, by: GroupBy) -> OperatorKey:
        call = self.signature
        if by == GroupBy.SHAPE:
            return OperatorKey(call.type or self.name, call.shapes, call.dtype)
        if by == GroupBy.NAME:
            return OperatorKey(self.name)
        return OperatorKey((call.operator if by == GroupBy.OPERATOR else "") or call.type or self.name)


@dataclass(frozen=True, eq=False)
class OperatorCalls:
    """Nothing here takes memory by the kernel; `listing.list_calls` fetches single calls."""

    profile: ClusterProfile
    step: int | None
    detailed: bool
    path: CriticalPath | None
    variants: Sequence[KernelVariant]
    sums: CallSums  # a row for each of `variants`
    variant_by_rank: dict[int, PackedArray]  # for each chosen kernel, its position in `variants`
    in_steps: bool  # whether any kernel is inside a step; the mean step then leaves out those that are not
    mean_step_ranks: int  # how many ranks are in the sums' mean steps
    timed_length: int  # of the steps that have calls with a FLOP rate, summed over the ranks

    def __len__(self) -> int:
        return int(self.sums.calls.sum())

    @cached_property
    def works(self) -> list[Work]:
        return [work_of(each.signature) for each in self.variants]

    @cached_property
    def has_shapes(self) -> bool:
        return any(each.signature.has_shapes for each in self.variants)

    @property
    def ranks(self) -> list[int]:
        return list(self.variant_by_rank)

    def grouped(self, by: GroupBy) -> tuple[list[OperatorKey], np.ndarray]:
        """The distinct keys, and each variant's position among them."""
        known: dict[OperatorKey, int] = {}
        position = [known.setdefault(each.key(by), len(known)) for each in self.variants]
        return list(known), np.array(position, np.int64)


def gather_calls(
    profile: ClusterProfile,
    ranks: Sequence[int] = (),
    step: int | None = None,
    progress: Progress | None = None,
    *,
    detailed: bool = True,
    path: CriticalPath | None = None,
) -> OperatorCalls:
    """No ranks means all. Without `detailed` no file is read, and a kernel has only its name."""
    progress, ranks = progress or Progress(), sorted(set(ranks)) or profile.ranks
    in_steps = any((profile.kernels.of_rank(rank).step >= 0).any() for rank in ranks)
    known: dict[KernelVariant, int] = {}
    sums, positions = [CallSums.of()], [np.zeros(0, np.int64)]
    variant_by_rank, mean_step_ranks, timed_length = {}, 0, 0
    for done, rank in enumerate(ranks):
        progress.report(tr("Reading operators"), done, len(ranks))
        kernels, times = profile.kernels.of_rank(rank), profile.step_times.of_rank(rank)
        rows = slice(None) if step is None else np.flatnonzero(kernels.step == step)
        if not len(chosen := kernels.take(rows)):
            continue
        details = details_of(profile, rank, progress, detailed=detailed)
        signature, flops = details.signature[rows], details.flops[rows]
        local = numbered(combine(chosen.name, signature))
        example = np.empty(int(local.max()) + 1, np.int64)
        example[local] = np.arange(len(local))
        pairs = zip(chosen.name[example].tolist(), signature[example].tolist(), strict=True)
        found = (KernelVariant(profile.names[name], details.signatures[at]) for name, at in pairs)
        positions.append(np.array([known.setdefault(each, len(known)) for each in found]))
        variant_by_rank[rank] = PackedArray(positions[-1].astype(np.min_scalar_type(len(known)))[local])
        critical, in_mean_step = None if path is None else time_on_path(chosen, path), (chosen.step >= 0) == in_steps
        sums.append(
            CallSums.of_calls(
                chosen, local, flops=flops, critical=critical, timed_steps=times.step, in_mean_step=in_mean_step
            )
        )
        mean_step_ranks += bool(in_mean_step.any())
        rated = np.isin(times.step, chosen.step[(flops > 0) & (chosen.end > chosen.start)])
        timed_length += int((times.span + times.preparing.clip(0))[rated].sum())
        if sum(map(len, positions)) > 2 * len(known) + MAX_UNMERGED_SUMS:
            sums, positions = [_merged(sums, positions, len(known))], [np.arange(len(known))]
    return OperatorCalls(
        *(profile, step, detailed, path, list(known), _merged(sums, positions, len(known)), variant_by_rank),
        *(in_steps, mean_step_ranks, timed_length),
    )


def _merged(sums: list[CallSums], positions: list[np.ndarray], variants: int) -> CallSums:
    return CallSums.join(sums).merged(np.concatenate(positions), variants)


def details_of(profile: ClusterProfile, rank: int, progress: Progress, *, detailed: bool) -> KernelDetails:
    if detailed:
        return kernel_details(profile, rank, progress)
    return KernelDetails.unknown(len(profile.kernels.of_rank(rank)))


def ranks_with_kernels(profile: ClusterProfile) -> list[int]:
    return [rank for rank in profile.ranks if (rows := profile.kernels.rows_of(rank)).stop > rows.start]


def readable_name(name: str) -> str:
    """A GPU kernel's name without its return type, PyTorch's namespaces and its parameter list."""
    return _PARAMETERS.sub("", _BOILERPLATE.sub("", name[:2000])) or name
