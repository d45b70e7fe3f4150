"""Mixed-radix numbering of ranks. Whatever takes a rank also takes a NumPy array of ranks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import numpy as np

Ranks = TypeVar("Ranks", int, "np.ndarray")


@dataclass(frozen=True)
class Layout:
    """Named axes with their sizes, fastest first."""

    axes: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, **sizes: int) -> Layout:
        return cls(tuple(sizes.items()))

    @property
    def size(self) -> int:
        return prod(size for _, size in self.axes)

    def strided(self) -> Iterator[tuple[str, int, int]]:
        """Each axis with its size and stride."""
        stride = 1
        for axis, size in self.axes:
            yield axis, size, stride
            stride *= size

    def indices(self, rank: Ranks) -> dict[str, Ranks]:
        return {axis: rank // stride % size for axis, size, stride in self.strided()}

    def rank(self, **indices: Ranks) -> Ranks:
        """An axis that is not given has index 0."""
        rank: Any = sum(indices.get(axis, 0) * stride for axis, _, stride in self.strided())
        return rank

    def split(self, axis: str, **parts: int) -> Layout:
        """The same numbering with one axis divided into sub-axes."""
        at = [name for name, _ in self.axes].index(axis)
        return Layout((*self.axes[:at], *parts.items(), *self.axes[at + 1 :]))

    def over(self, *axes: str) -> Grouping:
        return Grouping(self, axes)


@dataclass(frozen=True)
class Grouping:
    """One kind of group: the ranks that agree on every axis but `axes`. With `picks`, only those positions of each."""

    layout: Layout
    axes: tuple[str, ...]
    picks: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        full = prod(size for axis, size in self.layout.axes if axis in self.axes)
        return min(full, len(self.picks)) if self.picks else full

    def first(self, rank: Ranks) -> Ranks:
        """The lowest rank of the rank's group, which identifies the group."""
        inside = [(size, stride) for axis, size, stride in self.layout.strided() if axis in self.axes and size > 1]
        return rank - sum(rank // stride % size * stride for size, stride in inside)

    def offsets(self) -> list[int]:
        """The members of the group that starts at rank 0. Every other group is this one, shifted."""
        offsets = self._span(inside=True)
        return sorted({offsets[at] for at in self.picks}) if self.picks else offsets

    def firsts(self) -> list[int]:
        return self._span(inside=False)

    def group_of(self, rank: int) -> list[int]:
        first = self.first(rank)
        return [first + offset for offset in self.offsets()]

    def groups(self) -> list[list[int]]:
        offsets = self.offsets()
        return [[first + offset for offset in offsets] for first in self.firsts()]

    def _span(self, *, inside: bool) -> list[int]:
        ranks = [0]
        for axis, size, stride in self.layout.strided():
            if (axis in self.axes) == inside and size > 1:
                ranks = [step + rank for step in range(0, size * stride, stride) for rank in ranks]
        return ranks
