"""Which operators' blocks make up a level of the framework's pool."""

from dataclasses import dataclass

import numpy as np

from rankscope.profiles.memory.records import MemoryBlocks, MemoryRecords

_AUTOGRAD_PREFIX = "autograd::engine::evaluate_function: "


@dataclass(frozen=True, eq=False)
class MemoryHolders:
    """Blocks summed by operator and caller, the largest sum first."""

    blocks: MemoryBlocks
    holder: np.ndarray  # for each block, its row in the columns below
    operators: list[str]  # empty where no operator was running
    callers: list[str]
    size: np.ndarray
    unlisted: int = 0  # allocated too, but in no recorded block: what the capture began with, such as the weights

    def __len__(self) -> int:
        return len(self.size)

    @property
    def total(self) -> int:
        return int(self.size.sum()) + self.unlisted


def alive_at(records: MemoryRecords, moment: int) -> MemoryHolders:
    blocks, pool = records.blocks, records.framework
    alive = blocks.take((blocks.start <= moment) & ((blocks.end < 0) | (blocks.end > moment)))
    level = pool.levels.allocated[pool.levels.row_at(moment)] if pool else 0
    return _summed(alive, records.names, max(0, int(level - alive.size.sum())))


def never_freed(records: MemoryRecords, before: int) -> MemoryHolders:
    """Blocks that were allocated before this moment, and still held when the capture ended."""
    blocks = records.blocks
    return _summed(blocks.take((blocks.start < before) & (blocks.end < 0)), records.names)


def _summed(blocks: MemoryBlocks, names: list[str], unlisted: int = 0) -> MemoryHolders:
    pair = (blocks.operator.astype(np.int64) + 1) << 32 | (blocks.caller + 1)
    _, first, holder = np.unique(pair, return_index=True, return_inverse=True)
    size = np.bincount(holder, blocks.size, len(first)).astype(np.int64)
    order, texts = np.argsort(-size, kind="stable"), [*(name.removeprefix(_AUTOGRAD_PREFIX) for name in names), ""]
    operators, callers = (
        [texts[at] for at in each[first[order]].tolist()] for each in (blocks.operator, blocks.caller)
    )
    return MemoryHolders(blocks, np.argsort(order)[holder], operators, callers, size[order], unlisted)
