"""A rank's host calls, as a reader finds them."""
# ruff: noqa: RUF009 - `column` returns a dataclass field

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN, Columns, column

MAX_HOST_CALLS = 20_000_000  # of one rank; a trace of 1 GB holds about 3 million


class HostLayer(IntEnum):
    FRAMEWORK = 0  # operators, and the ranges that a user or a library marked
    RUNTIME = 1  # CUDA's or CANN's API, and torch_npu's task queue
    PYTHON = 2


@dataclass(frozen=True, eq=False)
class RecordedCalls(Columns):
    """In any order. What was not recorded is `UNKNOWN`."""

    start: np.ndarray = column(np.int64)
    end: np.ndarray = column(np.int64)
    name: np.ndarray = column(np.int32)  # position in `HostRecords.names`
    thread: np.ndarray = column(np.int64)  # the system's own number
    layer: np.ndarray = column(np.int8)  # a HostLayer
    stack: np.ndarray = column(np.int64)  # what `HostRecords.stack` takes
    link: np.ndarray = column(np.int64)  # equal on a launch and its work on the device
    owner: np.ndarray = column(np.int64)  # equal on an operator and the runtime calls in it
    ticket: np.ndarray = column(np.int64)  # equal on an Enqueue and its Dequeue
    sequence: np.ndarray = column(np.int64)  # autograd's number, equal on a forward operator and its backward one
    forward_thread: np.ndarray = column(np.int64)  # above 0 on a backward operator; autograd's own numbering


@dataclass(frozen=True, eq=False)
class Launched(Columns):
    """Work on the device, in any order and with any rows to spare. Its times identify it."""

    start: np.ndarray = column(np.int64)
    end: np.ndarray = column(np.int64)
    call: np.ndarray = column(np.int64)  # the row of the call that launched it


def no_stack(_: int) -> list[str]:
    return []


@dataclass(frozen=True, eq=False)
class HostRecords:
    calls: RecordedCalls
    names: Sequence[str]
    launched: Launched
    stack: Callable[[int], list[str]] = no_stack  # Python frames, innermost first; it may read the file


def rows_with(links: np.ndarray, among: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """For each wanted link, the first row in the mask `among` that has it; else -1."""
    rows = np.flatnonzero(among & (links >= 0))
    rows = np.r_[rows[np.argsort(links[rows], kind="stable")], UNKNOWN]
    row = rows[np.searchsorted(links[rows[:-1]], wanted)]
    return np.where(np.r_[links, UNKNOWN][row] == wanted, row, UNKNOWN)


def frames_in(stack: str) -> list[str]:
    """The frames of a profiler's `Call stack`."""
    return [frame for each in re.split(r";\s*", stack) if (frame := each.strip())]


def refuse_too_many(count: int) -> None:
    if count > MAX_HOST_CALLS:
        text = tr("The rank has over {limit:,} host calls. Record fewer steps, or without with_stack.")
        raise InputError(text.format(limit=MAX_HOST_CALLS))
