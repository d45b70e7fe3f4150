"""Ascend's trace_view.json: steps, launches and pauses for a text export, and device work if nothing else has it."""

import re
from collections import defaultdict
from collections.abc import Collection
from enum import IntEnum, auto
from functools import lru_cache
from pathlib import Path

import numpy as np

from rankscope.formatting import MAX_RANK
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.handshakes import Handshakes
from rankscope.profiles.model import Frequencies, Kernels, Ops, RankInfo, Spans, is_point_to_point
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.hccl import hccl_ops, message_bytes
from rankscope.profiles.readers.chrome_trace.events import (
    NO_TIME,
    EventStream,
    TraceEvent,
    arguments,
    nanoseconds,
    whole_number,
)
from rankscope.profiles.readers.chrome_trace.spans import (
    LOADER_PREFIX,
    STEP_PREFIX,
    Gatherer,
    LinkReader,
    SpanRows,
    calls_in,
    enclosing,
    launch_rows,
)
from rankscope.profiles.steps import step_of_launch, step_of_neighbour
from rankscope.progress import Progress

_TASK_TYPE = re.compile(rb'"Task Type"\s*:\s*"([^"]*)"')
_COMPUTE_TYPE = re.compile(rb"(?:KERNEL_)?(?:AI_?(?:CORE|CPU|VECTOR_CORE|VEC)|MIX_AI[CV]|FFTS_PLUS|DSA|DVPP)(?:_SQE)?")
_UNTYPED = (b"Other", b"N/A", b"")  # at Level0, older versions of CANN look up no kernel's type
# Waits, notifications and the like are tasks too, named after their type and not after an operator.
_CONTROL_TASK = re.compile(r"[A-Z]+(?:_[A-Z0-9]+)+|Notify[ _]\w+|Write Value|[SR]DMA\w*|N/A|Other")
_GROUP_THREAD = re.compile(r"Group (.+?) (?:Aicpu )?Communication")
_HOST_CATEGORIES = ("cpu_op", "python_function", "enqueue", "dequeue", "GC")
_RUNTIME_PREFIXES = ("AscendCL@", "Runtime@", "Node@")
_SAME_START_NS = 1000  # the kernel table rounds a start differently
_connections, _own_positions, _other_positions = map(LinkReader, ("connection_id", "src rank", "dst rank"))


class _ViewCategory(IntEnum):
    MARK = auto()
    GC = auto()
    KERNEL = auto()
    UNTYPED = auto()
    COPY = auto()
    COMMUNICATION = auto()
    NOTIFY = auto()  # a piece of an operation, which names the positions of its two ends in the group
    LAUNCH = auto()


_OPERATION_PARTS = (_ViewCategory.COMMUNICATION, _ViewCategory.NOTIFY)


def _sort_of(event: TraceEvent) -> _ViewCategory | None:
    if event.cat == "GC":
        return _ViewCategory.GC
    if event.name.startswith((STEP_PREFIX, LOADER_PREFIX)):
        return _ViewCategory.MARK
    if event.cat in _HOST_CATEGORIES:
        return None
    if event.name.startswith(_RUNTIME_PREFIXES):
        return _ViewCategory.LAUNCH
    if event.name.lower().startswith("hcom_"):
        return _ViewCategory.COMMUNICATION
    if task := _TASK_TYPE.search(event.args):
        return _sort_of_task(bytes(task[1]), event.name)
    return _ViewCategory.NOTIFY if event.name.startswith("Notify_") else None


@lru_cache(maxsize=16384)
def _sort_of_task(task_type: bytes, name: str) -> _ViewCategory | None:
    if name == "MEMCPY_ASYNC":
        return _ViewCategory.COPY
    if _COMPUTE_TYPE.fullmatch(task_type):
        return _ViewCategory.KERNEL
    return _ViewCategory.UNTYPED if task_type in _UNTYPED and not _CONTROL_TASK.fullmatch(name) else None


def read_trace_view(path: Path, part: Part, progress: Progress) -> None:
    """Fills in only the tables and columns that are still empty."""
    _TraceView(path, part, progress).read()


def read_trace_view_handshakes(path: Path, progress: Progress) -> Handshakes:
    return _TraceView(path, Part([RankInfo(0, "", path)]), progress).handshakes()


class _TraceView:
    def __init__(self, path: Path, part: Part, progress: Progress) -> None:
        self._part, self._rank = part, part.infos[0].rank
        self._stream = EventStream(path, progress)
        self._spans = Gatherer(self._stream)
        self._titles: dict[object, str] = {}
        self._sizes: list[int] = []
        self._clock_changes: list[TraceEvent] = []
        self._arrows: dict[str, list[SpanRows]] = {"s": [], "f": []}  # their starts on the host, and their ends

    def read(self) -> None:
        part, spans = self._part, self._spans
        self._gather((None, *_OPERATION_PARTS) if len(part.ops) else (None,))
        part.warnings += self._stream.warnings
        rows = {sort: spans.pop(sort) for sort in _ViewCategory}
        marks, launches, ops = rows[_ViewCategory.MARK], rows[_ViewCategory.LAUNCH], rows[_ViewCategory.COMMUNICATION]
        steps, untyped = spans.steps(self._rank, marks), rows[_ViewCategory.UNTYPED]
        # A task that was launched with an operation is a piece of it.
        tasks = SpanRows.join([rows[_ViewCategory.KERNEL], untyped.take(launch_rows(ops, untyped.link) < 0)]).in_order()
        if not len(part.kernels):
            part.kernels = self._work(tasks, launches, steps)
        elif len(tasks):
            part.kernels = _with_launches(part.kernels, tasks, self._launch_times(tasks, launches))
        if not len(part.copies):
            part.copies = self._work(rows[_ViewCategory.COPY], launches, steps)
        if not len(part.ops):
            part.ops = self._operations(ops, rows[_ViewCategory.NOTIFY], launches, steps)
        if not len(part.pauses):
            part.pauses = spans.pauses(part, steps, marks, rows[_ViewCategory.GC])
        if not len(part.frequencies):
            part.frequencies = self._frequencies()
        if not len(part.step_spans):
            _adopt_steps(part, steps)

    def handshakes(self) -> Handshakes:
        self._gather({None, *_ViewCategory} - {*_OPERATION_PARTS})
        ops, pieces = map(self._spans.pop, _OPERATION_PARTS)
        ops = self._on_group_lanes(ops)
        waits = np.array([name == "Notify_Wait" for name in self._spans.names], bool)[pieces.name]
        pieces, row = self._with_operation(pieces.take(waits), ops)
        # Later waits on a peer are for its data.
        first = np.unique(row * (MAX_RANK + 1) + pieces.link, return_index=True)[1]
        pieces, op_start = pieces.take(first), ops.start[row[first]]
        return Handshakes.of(len(first), op_start=op_start, group_rank=pieces.link, start=pieces.start, end=pieces.end)

    def _gather(self, unwanted: Collection[_ViewCategory | None]) -> None:
        for batch in self._stream:
            sorted_events: defaultdict[_ViewCategory | None, list[TraceEvent]] = defaultdict(list)
            arrows: defaultdict[str, list[TraceEvent]] = defaultdict(list)
            for event in batch:
                if event.ph == "X":
                    sorted_events[_sort_of(event)].append(event)
                elif event.cat == "HostToDevice":
                    arrows[event.ph].append(event)
                elif event.name == "thread_name":
                    self._titles[event.pid, event.tid] = str(arguments(event).get("name"))
                elif event.name == "AI Core Freq" and event.ph == "C":
                    self._clock_changes.append(event)
            for sort, events in sorted_events.items():
                if sort not in unwanted:
                    self._add(sort, events)
            for phase in arrows.keys() & self._arrows.keys():
                time, link = nanoseconds([each.ts for each in arrows[phase]]), [_id(each) for each in arrows[phase]]
                self._arrows[phase].append(SpanRows.of(len(time), start=time, end=time, link=link).take(time > 0))

    def _add(self, sort: _ViewCategory | None, events: list[TraceEvent]) -> None:
        if sort in (_ViewCategory.MARK, _ViewCategory.GC):
            self._spans.add(sort, events)
        elif sort is _ViewCategory.NOTIFY:
            own = [each if each <= MAX_RANK else UNKNOWN for each in _own_positions(events)]
            self._spans.add(sort, events, link=_other_positions(events), note=own)
        elif sort is _ViewCategory.COMMUNICATION:
            first = len(self._sizes)
            self._sizes += [message_bytes(each.get("count"), each.get("data_type")) for each in map(arguments, events)]
            self._spans.add(sort, events, _connections(events), range(first, len(self._sizes)))
        else:
            self._spans.add(sort, events, _connections(events))

    def _launch_times(self, work: SpanRows, launches: SpanRows) -> np.ndarray:
        """Level0 records no launch calls, but still draws an arrow from the host to each task's start."""
        launch = np.r_[launches.start, UNKNOWN][launch_rows(launches, work.link)]
        tails, heads = (SpanRows.join(self._arrows[phase]).in_order() for phase in "sf")
        link = np.r_[heads.link, UNKNOWN][_starting_at(heads, work.start)]
        return np.where(launch < 0, np.r_[tails.start, UNKNOWN][launch_rows(tails, link)], launch)

    def _work(self, tasks: SpanRows, launches: SpanRows, steps: Spans) -> Kernels:
        launch = self._launch_times(tasks, launches)
        return Kernels.of(
            len(tasks),
            **{"rank": self._rank, "start": tasks.start, "end": tasks.end, "stream": tasks.thread, "launch": launch},
            step=step_of_launch(steps, launch, tasks.start),
            name=self._spans.names_in(self._part, tasks.name),
        )

    def _operations(self, rows: SpanRows, pieces: SpanRows, launches: SpanRows, steps: Spans) -> Ops:
        names, lanes = list(self._spans.names), [self._titles.get(thread, "") for thread in self._spans.threads]
        rows, groups = self._on_group_lanes(rows), list(map(_group_in, lanes))
        described = [
            (names[at], groups[lane], self._sizes[note])
            for at, lane, note in zip(rows.name, rows.thread, rows.note, strict=True)
        ]
        step = step_of_launch(steps, self._launch_times(rows, launches), rows.start)
        ops = hccl_ops(self._part, described, step, rows.start, rows.end)
        pieces, row = self._with_operation(pieces, rows)
        return _with_ends(self._part, ops, row, pieces.note, pieces.link)

    def _on_group_lanes(self, ops: SpanRows) -> SpanRows:
        """The hardware lanes may repeat an operation under its name."""
        lanes = np.array(["Communication" in self._titles.get(thread, "") for thread in self._spans.threads], bool)
        return ops.take(lanes[ops.thread]) if lanes[ops.thread].any() else ops

    def _with_operation(self, pieces: SpanRows, ops: SpanRows) -> tuple[SpanRows, np.ndarray]:
        """The pieces that involve another member, and the row of each one's operation."""
        pieces = pieces.take((pieces.note >= 0) & (pieces.link >= 0) & (pieces.link <= MAX_RANK))
        row = enclosing(ops, self._group_lanes(np.unique(ops.thread))[pieces.thread], pieces.start)
        inside = (row >= 0) & (pieces.note != pieces.link)
        return pieces.take(inside), row[inside]

    def _group_lanes(self, op_lanes: np.ndarray) -> np.ndarray:
        """For each lane, that of its group's operations: a group's planes are numbered on from there."""
        threads = [(str(pid), whole_number(tid)) for pid, tid in self._spans.threads]
        owner, last, heads = np.full(len(threads), UNKNOWN), UNKNOWN, set(op_lanes.tolist())
        for lane in sorted(range(len(threads)), key=threads.__getitem__):
            last = lane if lane in heads else last
            owner[lane] = last if threads[last][0] == threads[lane][0] else UNKNOWN
        return owner

    def _frequencies(self) -> Frequencies:
        time = nanoseconds([each.ts for each in self._clock_changes])
        mhz = np.array([whole_number(arguments(each).get("MHz")) for each in self._clock_changes], np.int64)
        order = np.argsort(time, kind="stable")
        order = order[((time != NO_TIME) & (mhz > 0) & (mhz < 2**31))[order]]
        return Frequencies.of(len(order), rank=self._rank, time=time[order], mhz=mhz[order])


def _group_in(lane: str) -> str:
    """Older files count each rank's groups from 0, which tells nothing across ranks."""
    found = _GROUP_THREAD.fullmatch(lane)
    return found[1] if found and not re.fullmatch(r"\d{1,4}", found[1]) else ""


def _with_ends(part: Part, ops: Ops, row: np.ndarray, own: np.ndarray, other: np.ndarray) -> Ops:
    """What the pieces tell of the operations in `row`: a send's peer, and how many members a group has at least."""
    for group in np.unique(ops.group[row]).tolist():
        mine = ops.group[row] == group
        part.group_sizes[group] = int(max(own[mine].max(), other[mine].max())) + 1
        part.own_positions[group] = int(np.bincount(own[mine]).argmax())
    peer = np.full(len(ops), UNKNOWN, np.int32)
    peer[row] = other
    peer[row[peer[row] != other]] = UNKNOWN  # a batch with several peers
    return ops.replace(peer=np.where(is_point_to_point(ops.kind), peer, np.int32(UNKNOWN)))


def _with_launches(kernels: Kernels, tasks: SpanRows, launch: np.ndarray) -> Kernels:
    """A kernel table has no launches; the task that starts at the same moment has."""
    if (kernels.launch >= 0).any():
        return kernels
    row = _starting_at(tasks, kernels.start)
    if not (kernels.stream >= 0).any():
        kernels = kernels.replace(stream=np.r_[tasks.thread, UNKNOWN][row].astype(np.int16))
    return kernels.replace(launch=np.r_[launch, UNKNOWN][row])


def _starting_at(rows: SpanRows, moment: np.ndarray) -> np.ndarray:
    """For each moment, the row that starts then; -1 if none does."""
    if not len(rows):
        return np.full(len(moment), UNKNOWN)
    after = np.minimum(np.searchsorted(rows.start, moment), len(rows) - 1)
    before = np.maximum(after - 1, 0)
    row = np.where(moment - rows.start[before] < rows.start[after] - moment, before, after)
    return np.where(np.abs(rows.start[row] - moment) < _SAME_START_NS, row, UNKNOWN)


def _id(arrow: TraceEvent) -> int:
    """An arrow's name ends in its id, which can be longer than 64 bits."""
    return hash(arrow.name) & (2**62 - 1)


def _adopt_steps(part: Part, steps: Spans) -> None:
    """Keep the host's marks for the steps that have work. A table that numbers no steps follows one that does."""
    tables = {name: table for name in ("ops", "kernels") if len(table := getattr(part, name))}
    if labelled := next((table for table in tables.values() if table.step.any()), None):
        for name, table in tables.items():
            if not table.step.any():
                setattr(part, name, table.replace(step=step_of_neighbour(labelled, table.start)))
        part.step_spans = steps.take(np.isin(steps.step, labelled.step))


def read_trace_view_calls(path: Path, windows: list[tuple[int, int]], progress: Progress) -> list[tuple[int, int, str]]:
    def is_call(event: TraceEvent) -> bool:
        return event.cat in _HOST_CATEGORIES or event.name.startswith(_RUNTIME_PREFIXES)

    return calls_in(path, windows, is_call, 0, progress)
