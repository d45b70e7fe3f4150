"""One rank's PyTorch profiler (Kineto) trace, from GPUs with NCCL or RCCL or from CPUs with gloo."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache, partial
from itertools import count
from pathlib import Path

import numpy as np

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import Kernels, Spans
from rankscope.profiles.part import Part
from rankscope.profiles.readers.chrome_trace.events import EventStream, TraceEvent, arguments, by_rank, whole_number
from rankscope.profiles.readers.chrome_trace.header import Header, recorded_base_ns
from rankscope.profiles.readers.chrome_trace.spans import (
    LOADER_NAME,
    STEP_PREFIX,
    Gatherer,
    LinkReader,
    NoteReader,
    SpanRows,
    calls_in,
    enclosing,
    launch_rows,
    outermost,
)
from rankscope.profiles.readers.metadata import SIMULATED_KEY, apply_metadata, as_rank
from rankscope.profiles.readers.pytorch.batches import with_batches
from rankscope.profiles.readers.pytorch.collectives import (
    RECORD_KEYS,
    SHAPE_KEYS,
    Call,
    Groups,
    TracedOp,
    mixed_groups_warning,
    name_operations,
)
from rankscope.profiles.readers.pytorch.gloo.operations import GlooEvent, GlooOp, TimedEvent, with_calls
from rankscope.profiles.readers.pytorch.gloo.placing import add_gloo
from rankscope.profiles.readers.pytorch.memory import MEMORY_EVENTS, MemoryGatherer
from rankscope.profiles.readers.pytorch.ranges import MODEL_WORK, work_in_ranges
from rankscope.profiles.readers.reader import attempt
from rankscope.profiles.steps import step_of_launch
from rankscope.progress import Progress

_LIBRARY_KERNEL = re.compile(r"(?:void )?(?:nccl|rccl|msccl)\w*[Kk]ernel")
_LAUNCHES = (
    *(f"{device}_{layer}" for device in ("cuda", "mtia", "xpu", "privateuse1") for layer in ("runtime", "driver")),
    "runtime",
)
_OPERATORS = ("cpu_op", "operator")
_HOST = frozenset((*_LAUNCHES, *_OPERATORS, "user_annotation", "python_function"))
_WORKER = re.compile(r"(.+)_([1-9]\d*)\.\d{13,19}\.pt\.trace\.json")
_BEFORE_RECORDING = 0


class _Category(IntEnum):
    """Hashed once per event, which a plain Enum does in Python."""

    KERNEL = auto()
    COPY = auto()
    COMMUNICATION = auto()
    GLOO = auto()
    LAUNCH = auto()
    PARAMETERS = auto()  # record_param_comms
    ENQUEUE = auto()  # nccl:all_reduce and its like
    BACKEND_CALL = auto()  # c10d::allreduce_ and its like
    DISTRIBUTED = auto()  # any other call into torch.distributed
    MARK = auto()  # steps and data loading
    DEVICE_MARK = auto()  # a step as one stream saw it
    GC = auto()
    OPERATOR = auto()
    RANGE = auto()  # any other record_function


_records = NoteReader(RECORD_KEYS, lambda _, given: Call.from_arguments(given))
_DESCRIBED = {
    _Category.COMMUNICATION: _records,
    _Category.PARAMETERS: _records,
    _Category.ENQUEUE: NoteReader(SHAPE_KEYS, Call.from_annotation),
}
_COMMUNICATING = (_Category.BACKEND_CALL, _Category.DISTRIBUTED, _Category.PARAMETERS, _Category.ENQUEUE)
_LINKED = (_Category.KERNEL, _Category.COPY, _Category.COMMUNICATION, _Category.LAUNCH)
_WITHOUT_KERNELS = (_Category.OPERATOR, _Category.RANGE)
_correlations = LinkReader("correlation")


@lru_cache(maxsize=16384)
def _sort_of(category: str | None, name: str) -> _Category | None:
    category = (category or "").lower()
    if category == "kernel":
        return _Category.COMMUNICATION if _LIBRARY_KERNEL.match(name) else _Category.KERNEL
    if category == "mtia_ccp_events":  # which also holds the streams' waits for one another
        return None if name.startswith("event_") else _Category.COPY if name.startswith("dma_") else _Category.KERNEL
    if category == "gpu_user_annotation":
        return _Category.DEVICE_MARK if name.startswith(STEP_PREFIX) else None
    if category in ("gpu_memcpy", "memcpy"):
        return _Category.COPY
    if category in _LAUNCHES:
        return _Category.LAUNCH
    if name == "Python GC":
        return _Category.GC
    if category not in (*_OPERATORS, "user_annotation"):
        return None
    if name.startswith(STEP_PREFIX) or LOADER_NAME.fullmatch(name):
        return _Category.MARK
    for prefixes, sort in (
        (("gloo:",), _Category.GLOO),
        (("nccl:",), _Category.ENQUEUE),
        (("record_param_comms",), _Category.PARAMETERS),
        (("c10d::",), _Category.BACKEND_CALL),
        (("_c10d_functional::", "c10d_functional::"), _Category.DISTRIBUTED),
    ):
        if name.startswith(prefixes):
            return sort
    return _Category.OPERATOR if category in _OPERATORS else _Category.RANGE


def read_kineto(path: Path, part: Part, progress: Progress, *, only_rank: bool = False) -> None:
    stream = EventStream(path, progress)
    reader = _KinetoReader(stream, part)
    for batch in stream:
        reader.gather(batch)
    reader.finish(only_rank=only_rank)


def read_merged(path: Path, parts: Sequence[Part], progress: Progress) -> None:
    """Several ranks from one file, in one pass."""
    stream = EventStream(path, progress)
    readers = {part.infos[0].rank: _KinetoReader(stream, part) for part in parts}
    last = UNKNOWN
    for batch in stream:
        for rank, events in by_rank(batch).items():
            last = rank if rank >= 0 else last
            if rank in readers:
                readers[rank].gather(events)
    for part in progress.each(parts):
        rank = part.infos[0].rank
        attempt(part, rank, partial(readers.pop(rank).finish, is_last=rank == last))


def read_kineto_calls(
    path: Path, windows: list[tuple[int, int]], progress: Progress, rank: int | None = None
) -> list[tuple[int, int, str]]:
    def is_call(event: TraceEvent) -> bool:
        # Gloo's spans are the communication itself, on threads of its own.
        return (event.cat or "").lower() in _HOST and not event.name.startswith("gloo:")

    return calls_in(path, windows, is_call, recorded_base_ns(path, progress), progress, rank)


class _KinetoReader:
    """`gather` each batch of the rank's events, then `finish`."""

    def __init__(self, stream: EventStream, part: Part) -> None:
        self._stream, self._path, self._part, self._rank = stream, stream.path, part, part.infos[0].rank
        self._merged = part.infos[0].piece is not None
        self._first_kernel: TraceEvent | None = None
        self._spans = Gatherer(self._stream)
        self._memory = MemoryGatherer(self._spans)
        self._calls: defaultdict[Call, int] = defaultdict(count().__next__)
        self._gloo_events: defaultdict[GlooEvent, int] = defaultdict(count().__next__)

    def finish(self, *, is_last: bool = True, only_rank: bool = False) -> None:
        """In a merged file, a cut harms only the rank that was being written."""
        part, spans = self._part, self._spans
        on_device, cut_off = self._first_kernel is not None, self._stream.cut_off and is_last
        header = self._stream.header
        rows: dict[_Category, SpanRows] = {
            sort: spans.pop(sort, header.base_ns) for sort in _Category if sort is not _Category.OPERATOR
        }
        expects_device = (
            len(rows[_Category.LAUNCH]) or len(rows[_Category.ENQUEUE]) or header.get("deviceProperties", list)
        )
        distributed = header.get("distributedInfo", dict)
        if world_size := as_rank(distributed.get("world_size")):
            part.world_size = max(part.world_size, world_size)
            part.parallel_settings["world_size"] = world_size
        # Kernels come last in a trace, so a cut can take them all.
        if cut_off and expects_device and not on_device:
            raise InputError(tr("{file} is cut off before its first kernel").format(file=self._path))
        self._refuse_several_processes(rows[_Category.LAUNCH], rows[_Category.KERNEL])
        part.warnings += self._stream.warnings
        if len(rows[_Category.ENQUEUE]) and not on_device:
            text = tr("{file} has NCCL calls but no kernels; record with ProfilerActivity.CUDA to time communication")
            part.warnings.append(text.format(file=self._path))
        steps = part.step_spans = self._steps(rows)
        launches = rows[_Category.LAUNCH] if on_device else None
        work = rows[_Category.KERNEL] if on_device else self._top_operators(rows, header.base_ns)
        part.kernels = self._work(work, launches, steps)
        part.copies = self._work(rows[_Category.COPY], rows[_Category.LAUNCH], steps)
        groups, activities = Groups(part, distributed), self._activities(rows, steps)
        part.ops = name_operations(part, groups, activities)
        if groups.may_be_mixed(activities):
            part.warnings.append(mixed_groups_warning())
        self._describe(header, rows[_Category.KERNEL])
        # A machine's cards are listed even if the job used none of them.
        part.update_info(on_cpu=not (on_device or len(rows[_Category.LAUNCH]) or len(rows[_Category.ENQUEUE])))
        add_gloo(part, groups, self._gloo_ops(rows, steps), whole=not cut_off)
        single_process = part.world_size == 1 or (only_rank and not len(part.ops) + len(rows[_Category.ENQUEUE]))
        if header.rank is None and not (self._merged or single_process):
            text = tr("{file} records no rank; it is taken as rank {rank}, by its name or its place among the files")
            part.warnings.append(text.format(file=self._path, rank=self._rank))
        part.pauses = spans.pauses(part, steps, rows[_Category.MARK], rows[_Category.GC])
        part.memory_peaks = self._memory.peaks(self._rank, header.base_ns, steps)
        part.group_local = False
        # The profiler opens one more step just before it stops.
        if len(steps) > 1 and steps.step[-1] not in part.kernels.step and steps.step[-1] not in part.ops.step:
            part.step_spans = steps.take(slice(-1))

    def _work(self, work: SpanRows, launches: SpanRows | None, steps: Spans) -> Kernels:
        """`launches` is None for work that the host does itself."""
        launch = work.start if launches is None else _launch_times(launches, work)
        return Kernels.of(
            len(work),
            **{"rank": self._rank, "start": work.start, "end": work.end, "stream": work.thread},
            step=step_of_launch(steps, launch, work.start),
            name=self._spans.names_in(self._part, work.name),
            launch=UNKNOWN if launches is None else launch,
        )

    def gather(self, batch: list[TraceEvent]) -> None:
        sorted_events: defaultdict[_Category | None, list[TraceEvent]] = defaultdict(list)
        allocations = []
        for event in batch:
            if event.ph == "X":
                sorted_events[_sort_of(event.cat, event.name)].append(event)
            elif event.name in MEMORY_EVENTS:
                allocations.append(event)
        if allocations:
            self._memory.add(allocations)
        kernels = sorted_events.get(_Category.KERNEL) or sorted_events.get(_Category.COMMUNICATION)
        if kernels and not self._first_kernel:
            self._first_kernel = kernels[0]
            self._spans.discard(_Category.OPERATOR)
        for sort, events in sorted_events.items():
            if sort is not None and not (self._first_kernel and sort in _WITHOUT_KERNELS):
                link = _correlations(events) if sort in _LINKED else UNKNOWN
                self._spans.add(sort, events, link, self._notes(sort, events))

    def _steps(self, rows: dict[_Category, SpanRows]) -> Spans:
        """A trace that was cut down to the device's events still marks the steps, once on each stream."""
        if len(steps := self._spans.steps(self._rank, rows[_Category.MARK])) or len(rows[_Category.LAUNCH]):
            return steps
        marks = self._spans.steps(self._rank, rows[_Category.DEVICE_MARK])
        numbers, first, position = np.unique(marks.step, return_index=True, return_inverse=True)
        end = np.zeros(len(numbers), np.int64)
        np.maximum.at(end, position, marks.end)
        return marks.take(first).replace(end=end).take(np.argsort(first))

    def _refuse_several_processes(self, launches: SpanRows, kernels: SpanRows) -> None:
        """Read as one rank, their kernels would add up to a card that never existed."""
        threads = list(self._spans.threads)
        pids = ({threads[at][0] for at in np.flatnonzero(np.bincount(rows.thread))} for rows in (launches, kernels))
        if min(map(len, pids)) > 1:
            text = tr("{file} merges several processes and does not give each event's rank; open the ranks' own traces")
            raise InputError(text.format(file=self._path))

    def _notes(self, sort: _Category, events: list[TraceEvent]) -> list[int] | int:
        if sort in (_Category.GLOO, _Category.BACKEND_CALL):
            read = GlooEvent.from_span if sort is _Category.GLOO else GlooEvent.from_call
            return [self._gloo_events[read(each.name, arguments(each))] for each in events]
        return _DESCRIBED[sort](events, self._calls) if sort in _DESCRIBED else UNKNOWN

    def _gloo_ops(self, rows: dict[_Category, SpanRows], steps: Spans) -> list[GlooOp]:
        spans, calls, to_nccl = (rows[sort] for sort in (_Category.GLOO, _Category.BACKEND_CALL, _Category.ENQUEUE))
        if not len(spans):
            return []
        calls = calls.take(~np.isin(np.arange(len(calls)), enclosing(calls, to_nccl.thread, to_nccl.start)))
        events, threads = list(self._gloo_events), [_birth_order(*each) for each in self._spans.threads]

        def timed(table: SpanRows) -> list[TimedEvent]:
            columns = zip(*(each.tolist() for each in (table.start, table.end, table.thread, table.note)), strict=True)
            return [TimedEvent(start, end, threads[thread], events[note]) for start, end, thread, note in columns]

        ops = with_calls(timed(spans), timed(calls))
        launches = np.array([op.launch for op in ops])
        for op, step in zip(ops, step_of_launch(steps, launches, spans.start).tolist(), strict=True):
            op.step = step
        return ops

    def _top_operators(self, rows: dict[_Category, SpanRows], base_ns: int) -> SpanRows:
        """With no device, the outermost operators are the compute, but for loading data and communicating."""
        calls = SpanRows.join([rows[sort] for sort in _COMMUNICATING]).in_order()
        marks = rows[_Category.MARK]
        loading = marks.take(~self._spans.named(marks, lambda name: name.startswith(STEP_PREFIX)))
        # A send's span stays open on the calling thread until it is waited for, while that thread computes on.
        gloo = rows[_Category.GLOO]
        gloo = gloo.take(~self._spans.named(gloo, lambda name: name.startswith(("gloo:send", "gloo:recv"))))
        apart = outermost(SpanRows.join([calls, loading, gloo]).in_order())
        # By block, since most operators lie inside others, and all of them together can take gigabytes.
        blocks = self._spans.pop_blocks(_Category.OPERATOR, base_ns)
        tops = SpanRows.join([outermost(_computing(block, apart, calls).in_order()) for block in blocks])
        tops, ranges = outermost(tops.in_order()), rows[_Category.RANGE]
        is_work, released = self._spans.named(ranges, MODEL_WORK.match), np.sort(rows[_Category.GLOO].end)
        work = work_in_ranges(ranges, is_work, tops, SpanRows.join([apart, rows[_Category.GC]]), released)
        return SpanRows.join([tops, work]).in_order() if len(work) else tops

    def _activities(self, rows: dict[_Category, SpanRows], steps: Spans) -> list[TracedOp]:
        kernels, launches = rows[_Category.COMMUNICATION], rows[_Category.LAUNCH]
        calls, names = [*self._calls, Call()], list(self._spans.names)
        row = launch_rows(launches, kernels.link)
        thread, moment = np.r_[launches.thread, UNKNOWN][row], np.r_[launches.start, 0][row]
        hosts = [rows[_Category.PARAMETERS], rows[_Category.ENQUEUE]]
        hosts[0] = hosts[0].take(np.array([call.operation != "wait" for call in calls])[hosts[0].note])
        notes = [kernels.note, *(np.r_[host.note, UNKNOWN][enclosing(host, thread, moment)] for host in hosts)]

        @lru_cache(maxsize=4096)
        def combined(own: int, parameters: int, enqueue: int) -> Call:
            return calls[own].completed_by(calls[parameters]).completed_by(calls[enqueue])

        launch, described = _launch_times(launches, kernels), list(map(combined, *(each.tolist() for each in notes)))
        described = with_batches(described, thread, moment, hosts[0], calls)
        columns = (step_of_launch(steps, launch, kernels.start), np.where(launch < 0, kernels.start, launch))
        numbers = zip(*(each.tolist() for each in (*columns, kernels.start, kernels.end, kernels.thread)), strict=True)
        return [
            TracedOp(call, names[name], "nccl", *times)
            for call, name, times in zip(described, kernels.name.tolist(), numbers, strict=True)
        ]

    def _describe(self, header: Header, kernels: SpanRows) -> None:
        part, host = self._part, header.get("host_name", str)
        # A file is named after host and process unless the user chose a name, and only then is the process not its own.
        if (named := _WORKER.match(self._path.name)) and int(named[2]) in {pid for pid, _ in self._spans.threads}:
            host = host or named[1]
        part.update_info(host=host, host_name=host)
        if len(kernels):
            # A kernel's pid is its device.
            device = as_rank(list(self._spans.threads)[np.bincount(kernels.thread).argmax()][0])
            if self._merged and self._first_kernel:  # merging changes the pids, to keep the ranks apart
                device = as_rank(arguments(self._first_kernel).get("device"))
            cards = [each for each in header.get("deviceProperties", list) if isinstance(each, dict)]
            own = [each for each in cards if each.get("id") == device] or cards or [{}]
            part.update_info(device=UNKNOWN if device is None else device, chip=str(own[0].get("name", "")))
        apply_metadata("distributed_args", header.get("distributed_args", dict), part)
        part.simulated = header.get(SIMULATED_KEY, bool)


def _computing(operators: SpanRows, apart: SpanRows, calls: SpanRows) -> SpanRows:
    """The operators that lie in no span of `apart`, and around none of the `calls`."""
    inside = enclosing(apart, operators.thread, operators.start)
    keep = (inside < 0) | (np.r_[apart.end, 0][inside] < operators.end)
    # An operator around a collective may be waiting for it, so the operators inside it stand in for it.
    for thread in np.flatnonzero(np.bincount(calls.thread)):
        starts, own = calls.start[calls.thread == thread], operators.thread == thread
        keep[own] &= np.searchsorted(starts, operators.start[own]) == np.searchsorted(starts, operators.end[own])
    return operators.take(keep)


def _birth_order(process: object, thread: object) -> int:
    """Linux numbers threads upwards from their process, and starts again from the bottom at its limit."""
    first, own = (int(str(each)) if str(each).isdecimal() else whole_number(each) for each in (process, thread))
    return own if own >= first else own + 2**32


def _launch_times(launches: SpanRows, work: SpanRows) -> np.ndarray:
    """-1 where unknown. Correlation ids only grow, so one below them all was launched before recording began."""
    row = launch_rows(launches, work.link)
    linked = launches.link[launches.link >= 0]
    earlier = (work.link >= 0) & (work.link < (linked.min() if len(linked) else 0))
    return np.where(earlier, _BEFORE_RECORDING, np.r_[launches.start, UNKNOWN][row])
