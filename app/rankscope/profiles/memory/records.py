"""One rank's memory: levels over time, and the blocks behind them. Bytes, and nanoseconds on the rank's own clock."""
# ruff: noqa: RUF009 - `column` returns a dataclass field

from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from rankscope.profiles.columns import UNKNOWN, Columns, column
from rankscope.profiles.model import MemoryPeaks, Spans
from rankscope.profiles.steps import step_of_launch

_LIBRARY_FRAMES = (
    *("<built-in", "<frozen", "<string>", "torch/", "torch_npu/"),
    *("contextlib.py", "threading.py", "runpy.py", "multiprocessing/"),
)


class MemoryOwner(Enum):
    FRAMEWORK = auto()  # the pool of the framework's tensors; a rank has at most one
    OTHER_POOL = auto()  # such as a graph engine's
    ALL_POOLS = auto()
    PROCESS = auto()
    DEVICE = auto()  # every process on the card
    LIBRARY = auto()  # such as the communication library's buffers
    HOST = auto()  # tensors in the host's memory, in a job that has an accelerator


@dataclass(frozen=True, eq=False)
class MemoryLevels(Columns):
    """Each row holds until the next. What an owner does not report is `UNKNOWN`."""

    time: np.ndarray = column(np.int64)
    allocated: np.ndarray = column(np.int64)
    reserved: np.ndarray = column(np.int64)

    def row_at(self, moment: int) -> int:
        """The row in force at that moment; before them all, the first."""
        return max(0, int(np.searchsorted(self.time, moment, side="right")) - 1)

    def in_order(self) -> "MemoryLevels":
        return self.take(np.argsort(self.time, kind="stable"))


@dataclass(frozen=True, eq=False)
class MemoryComponent:
    name: str  # as the profiler spells it
    owner: MemoryOwner
    levels: MemoryLevels  # in time order; never empty


@dataclass(frozen=True, eq=False)
class MemoryBlocks(Columns):
    """Allocations that were made in the framework's pool during the capture."""

    start: np.ndarray = column(np.int64)
    end: np.ndarray = column(np.int64)  # `UNKNOWN` if it was still held when the capture ended
    size: np.ndarray = column(np.int64)
    operator: np.ndarray = column(np.int32)  # position in `names`
    caller: np.ndarray = column(np.int32)  # likewise: the module, range or line of code around the operator


@dataclass(frozen=True)
class FailedAllocation:
    time: int
    size: int
    allocated: int
    operator: str


@dataclass(frozen=True, eq=False)
class MemoryRecords:
    components: list[MemoryComponent]
    blocks: MemoryBlocks = field(default_factory=MemoryBlocks.of)
    names: list[str] = field(default_factory=list)
    failures: tuple[FailedAllocation, ...] = ()
    problem: str = ""  # why some of it could not be read

    @property
    def framework(self) -> MemoryComponent | None:
        return next((each for each in self.components if each.owner is MemoryOwner.FRAMEWORK), None)


def is_users_frame(name: str) -> bool:
    """Whether a Python frame can be a block's caller: Python's own and the framework's say nothing of the model."""
    return not name.startswith(_LIBRARY_FRAMES) and "-packages/torch/" not in name


def peaks_by_step(rank: int, levels: MemoryLevels, steps: Spans, refused: np.ndarray | None = None) -> MemoryPeaks:
    """`levels` are the framework's, in time order. `refused` has the size of each row's failed allocation, if any."""
    step = step_of_launch(steps, levels.time, levels.time)
    order = np.argsort(step, kind="stable")
    numbers, first, count = np.unique(step[order], return_index=True, return_counts=True)
    if not len(numbers):
        return MemoryPeaks.of()
    allocated, reserved = levels.allocated[order], levels.reserved[order]
    return MemoryPeaks.of(
        len(numbers),
        rank=rank,
        step=numbers,
        allocated=np.maximum.reduceat(allocated, first),
        reserved=np.maximum.reduceat(reserved, first),
        left=allocated[first + count - 1],
        refused=UNKNOWN if refused is None else np.maximum.reduceat(refused[order], first),
    )


def host_steps(marks: Spans, kernels: Spans) -> Spans:
    """One rank's steps. Where the host marked none, each runs from its first kernel to the next step's."""
    work = kernels.take(kernels.step >= 0)
    if len(marks) or not len(work):
        return marks
    first = np.sort(np.unique(work.step, return_index=True)[1])
    start = np.r_[0, work.start[first[1:]]]
    end = np.r_[start[1:] - 1, np.iinfo(np.int64).max]
    return Spans.of(len(first), rank=work.rank[first], step=work.step[first], start=start, end=end)
