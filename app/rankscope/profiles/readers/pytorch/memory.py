"""The `[memory]` events of a PyTorch trace: one for each allocation and each release, with the pool's levels after it.

forward                                   the block's caller: the innermost range, module or line of the user's code
  aten::linear                            its operator: the outermost one, since most allocate through aten::empty
    aten::addmm
      [memory] Bytes 8388608, Addr 0x7f00      a later event with Bytes -8388608 and that address ends the block
"""
# ruff: noqa: RUF009 - `column` returns a dataclass field

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np

from rankscope.profiles.columns import UNKNOWN, Columns, column
from rankscope.profiles.memory.records import (
    FailedAllocation,
    MemoryBlocks,
    MemoryComponent,
    MemoryLevels,
    MemoryOwner,
    MemoryRecords,
    is_users_frame,
    peaks_by_step,
)
from rankscope.profiles.model import MemoryPeaks, Spans
from rankscope.profiles.readers.chrome_trace.events import NO_TIME, UNREADABLE, EventStream, TraceEvent, nanoseconds
from rankscope.profiles.readers.chrome_trace.spans import STEP_PREFIX, Gatherer, enclosing, innermost, outermost
from rankscope.progress import Progress

_ALLOCATION, _FAILURE = "[memory]", "[OutOfMemory]"
MEMORY_EVENTS = (_ALLOCATION, _FAILURE)
_MAX_FAILURES = 100  # a search for the largest batch fails on purpose, over and over
_HOST = 0  # as a `Device Type`
_OPERATOR, _CALLER = "operator", "caller"


class _AllocationArguments(msgspec.Struct, gc=False):
    size: int = msgspec.field(default=0, name="Bytes")
    address: int = msgspec.field(default=0, name="Addr")
    allocated: int = msgspec.field(default=UNKNOWN, name="Total Allocated")
    reserved: int = msgspec.field(default=UNKNOWN, name="Total Reserved")
    device_type: int = msgspec.field(default=_HOST, name="Device Type")
    device: int = msgspec.field(default=UNKNOWN, name="Device Id")


_decode_all = msgspec.json.Decoder(list[_AllocationArguments], strict=False).decode
_ARGUMENT_COLUMNS = _AllocationArguments.__struct_fields__


@dataclass(frozen=True, eq=False)
class _MemoryEvents(Columns):
    time: np.ndarray = column(np.int64)
    thread: np.ndarray = column(np.int32)
    failed: np.ndarray = column(np.bool_)
    size: np.ndarray = column(np.int64)  # negative for a release
    address: np.ndarray = column(np.int64)
    allocated: np.ndarray = column(np.int64)
    reserved: np.ndarray = column(np.int64)
    device_type: np.ndarray = column(np.int64)
    device: np.ndarray = column(np.int64)

    @property
    def levels(self) -> MemoryLevels:
        return MemoryLevels(self.time, self.allocated, self.reserved)


class MemoryGatherer:
    def __init__(self, spans: Gatherer) -> None:
        self._threads = spans.threads
        self._batches: list[_MemoryEvents] = []

    def add(self, events: list[TraceEvent]) -> None:
        try:
            decoded = _decode_all(b"[%b]" % b",".join([each.args for each in events]))
            numbers = np.array(list(map(msgspec.structs.astuple, decoded)), np.int64)
        except (*UNREADABLE, OverflowError):
            for event in events if len(events) > 1 else ():
                self.add([event])
            return
        rows = _MemoryEvents.of(
            len(events),
            time=nanoseconds([each.ts for each in events]),
            thread=[self._threads[each.pid, each.tid] for each in events],
            failed=[each.name == _FAILURE for each in events],
            **dict(zip(_ARGUMENT_COLUMNS, numbers.T, strict=True)),
        )
        self._batches.append(rows.take(rows.time != NO_TIME))

    def peaks(self, rank: int, base_ns: int, steps: Spans) -> MemoryPeaks:
        if not (pools := self.pools(base_ns)):
            return MemoryPeaks.of()
        own = pools[0]
        return peaks_by_step(rank, own.levels, steps, np.where(own.failed, own.size, UNKNOWN))

    def pools(self, base_ns: int) -> list[_MemoryEvents]:
        """Each device's events, in time order. The rank's own comes first: the fullest accelerator, or the host."""
        if not self._batches:
            return []
        events = _MemoryEvents.join(self._batches)
        events = events.take(np.argsort(events.time, kind="stable"))
        if events.time.max(initial=0) < 10**18:
            events = events.replace(time=events.time + base_ns)
        device = events.device_type << 16 | (events.device & 0xFFFF)
        pools = [_with_totals(events.take(device == each)) for each in np.unique(device)]
        return sorted(filter(len, pools), key=lambda each: (each.device_type[0] == _HOST, -each.allocated.max()))


def read_trace_memory(path: Path, progress: Progress, rank: int | None = None) -> MemoryRecords | None:
    stream = EventStream(path, progress, rank)
    spans = Gatherer(stream)
    memory = MemoryGatherer(spans)
    for batch in stream:
        sorted_events: defaultdict[str | None, list[TraceEvent]] = defaultdict(list)
        for event in batch:
            sorted_events[_sort_of(event.ph, event.cat, event.name)].append(event)
        for sort, events in sorted_events.items():
            if sort == _ALLOCATION:
                memory.add(events)
            elif sort:
                spans.add(sort, events)
    base_ns = stream.header.base_ns
    if not (pools := memory.pools(base_ns)):
        return None
    own, names = pools[0], list(spans.names)
    operators, callers = outermost(spans.pop(_OPERATOR, base_ns)), spans.pop(_CALLER, base_ns)
    operator = np.r_[operators.name, UNKNOWN][enclosing(operators, own.thread, own.time)]
    caller = np.r_[callers.name, UNKNOWN][innermost(callers, own.thread, own.time)]
    made = np.flatnonzero((own.size > 0) & ~own.failed)
    blocks = MemoryBlocks(own.time[made], _release_times(own)[made], own.size[made], operator[made], caller[made])
    failures = tuple(
        FailedAllocation(int(own.time[at]), int(own.size[at]), int(own.allocated[at]), [*names, ""][operator[at]])
        for at in np.flatnonzero(own.failed)[:_MAX_FAILURES]
    )
    return MemoryRecords([_component(each, own) for each in pools], blocks, names, failures)


@lru_cache(maxsize=16384)
def _sort_of(phase: str, category: str | None, name: str) -> str | None:
    category = (category or "").lower()
    if phase != "X":
        return _ALLOCATION if name in MEMORY_EVENTS else None
    if category in ("cpu_op", "operator") and "::" in name and not name.startswith(("autograd::", "torch::autograd")):
        return _OPERATOR
    if category == "python_function":
        return _CALLER if is_users_frame(name) else None
    is_range = category in ("cpu_op", "operator", "user_annotation") and not name.startswith(STEP_PREFIX)
    return _CALLER if is_range else None


def _component(events: _MemoryEvents, own: _MemoryEvents) -> MemoryComponent:
    on_host = events.device_type[0] == _HOST
    owner = MemoryOwner.FRAMEWORK if events is own else MemoryOwner.HOST if on_host else MemoryOwner.OTHER_POOL
    return MemoryComponent("cpu" if on_host else f"device:{events.device[0]}", owner, events.levels)


def _with_totals(events: _MemoryEvents) -> _MemoryEvents:
    """PyTorch 1.9 and earlier write only the change."""
    if (events.allocated >= 0).any():
        return events.take(events.allocated >= 0)
    allocated = np.cumsum(np.where(events.failed, 0, events.size))
    return events.replace(allocated=allocated - min(allocated.min(), 0))


def _release_times(events: _MemoryEvents) -> np.ndarray:
    """For an allocation, the time of the next event at its address."""
    order = np.flatnonzero(~events.failed)
    order = order[np.argsort(events.address[order], kind="stable")]
    same = events.address[order[1:]] == events.address[order[:-1]]
    end = np.full(len(events), UNKNOWN, np.int64)
    end[order[:-1][same]] = events.time[order[1:][same]]
    return end
