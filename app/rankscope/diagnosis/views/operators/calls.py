"""The kernels of the chosen ranks and step, and the ways to group them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered
from rankscope.diagnosis.findings import RankInterval
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile, Kernels
from rankscope.profiles.operators.details import kernel_details
from rankscope.profiles.operators.records import KernelDetails
from rankscope.profiles.operators.signature import Signature
from rankscope.profiles.operators.work import Work, work_of
from rankscope.progress import Progress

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
    """The arrays have an entry for each of `kernels`."""

    kernels: Kernels
    variants: Sequence[KernelVariant]
    variant: np.ndarray  # position in `variants`
    flops: np.ndarray  # as in `KernelDetails`

    def __len__(self) -> int:
        return len(self.variant)

    @cached_property
    def works(self) -> list[Work]:
        return [work_of(each.signature) for each in self.variants]

    @cached_property
    def has_shapes(self) -> bool:
        return any(each.signature.has_shapes for each in self.variants)

    @cached_property
    def ranks(self) -> list[int]:
        return np.flatnonzero(np.bincount(self.kernels.rank)).tolist()

    def grouped(self, by: GroupBy) -> tuple[list[OperatorKey], np.ndarray]:
        """The distinct keys, and each variant's position among them."""
        known: dict[OperatorKey, int] = {}
        position = [known.setdefault(each.key(by), len(known)) for each in self.variants]
        return list(known), np.array(position, np.int64)

    def rows_of(self, by: GroupBy, key: OperatorKey) -> np.ndarray:
        """The calls that have this key, longest first."""
        rows = np.flatnonzero(np.array([each.key(by) == key for each in self.variants], bool)[self.variant])
        return rows[np.argsort(self.kernels.start[rows] - self.kernels.end[rows], kind="stable")]

    def moment(self, row: int) -> RankInterval:
        return RankInterval(*(int(column[row]) for column in (self.kernels.rank, self.kernels.start, self.kernels.end)))


def gather_calls(
    profile: ClusterProfile,
    ranks: Sequence[int] = (),
    step: int | None = None,
    progress: Progress | None = None,
    *,
    detailed: bool = True,
) -> OperatorCalls:
    """No ranks means all. Without `detailed` no file is read, and a kernel has only its name."""
    progress, ranks = progress or Progress(), sorted(set(ranks)) or profile.ranks
    known: dict[KernelVariant, int] = {}
    tables, variants, flops = [], [np.zeros(0, np.int32)], [np.zeros(0)]
    for done, rank in enumerate(ranks):
        progress.report(tr("Reading operators"), done, len(ranks))
        kernels = profile.kernels.of_rank(rank)
        rows = slice(None) if step is None else np.flatnonzero(kernels.step == step)
        if not len(chosen := kernels.take(rows)):
            continue
        details = kernel_details(profile, rank, progress) if detailed else KernelDetails.unknown(len(kernels))
        signature = details.signature[rows]
        local = numbered(combine(chosen.name, signature))
        example = np.empty(int(local.max()) + 1, np.int64)
        example[local] = np.arange(len(local))
        pairs = zip(chosen.name[example].tolist(), signature[example].tolist(), strict=True)
        found = (KernelVariant(profile.names[name], details.signatures[at]) for name, at in pairs)
        variants.append(np.array([known.setdefault(each, len(known)) for each in found], np.int32)[local])
        tables.append(chosen)
        flops.append(details.flops[rows])
    whole = sum(map(len, tables)) == len(profile.kernels)
    kernels = profile.kernels if whole else Kernels.join(tables)
    return OperatorCalls(kernels, list(known), np.concatenate(variants), np.concatenate(flops))


def ranks_with_kernels(profile: ClusterProfile) -> list[int]:
    return [rank for rank in profile.ranks if (rows := profile.kernels.rows_of(rank)).stop > rows.start]


def readable_name(name: str) -> str:
    """A GPU kernel's name without its return type, PyTorch's namespaces and its parameter list."""
    return _PARAMETERS.sub("", _BOILERPLATE.sub("", name[:2000])) or name
