"""Ascend's trace_view.json: steps and host pauses for a text export, and device work if nothing else has it."""

import re
from collections import defaultdict
from enum import Enum, auto
from pathlib import Path

import numpy as np

from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import Kernels, Spans
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.hccl import hccl_ops, message_bytes
from rankscope.profiles.readers.chrome_trace.events import EventStream, TraceEvent, arguments
from rankscope.profiles.readers.chrome_trace.spans import (
    LOADER_PREFIX,
    STEP_PREFIX,
    Gatherer,
    LinkReader,
    SpanRows,
    calls_in,
    launch_rows,
)
from rankscope.profiles.steps import step_of_launch, step_of_neighbour
from rankscope.progress import Progress

# Waits, copies and notifications are tasks too.
_COMPUTE_TASK = re.compile(
    rb'"Task Type"\s*:\s*"(?:KERNEL_)?(?:AI_?(?:CORE|CPU|VECTOR_CORE|VEC)|MIX_AI[CV]|FFTS_PLUS)"'
)
_GROUP_THREAD = re.compile(r"Group (.+?) (?:Aicpu )?Communication")
_HOST_CATEGORIES = ("cpu_op", "python_function", "enqueue", "dequeue", "GC")
_RUNTIME_PREFIXES = ("AscendCL@", "Runtime@", "Node@")
_connections = LinkReader("connection_id")


class _ViewCategory(Enum):
    MARK = auto()
    GC = auto()
    KERNEL = auto()
    COMMUNICATION = auto()
    LAUNCH = auto()


def _sort_of(event: TraceEvent, device: bool) -> _ViewCategory | None:
    if event.cat == "GC":
        return _ViewCategory.GC
    if event.name.startswith((STEP_PREFIX, LOADER_PREFIX)):
        return _ViewCategory.MARK
    if not device or event.cat in _HOST_CATEGORIES:
        return None
    if event.name.startswith(_RUNTIME_PREFIXES):
        return _ViewCategory.LAUNCH
    if event.name.lower().startswith("hcom_"):
        return _ViewCategory.COMMUNICATION
    return _ViewCategory.KERNEL if _COMPUTE_TASK.search(event.args) else None


def read_trace_view(path: Path, part: Part, progress: Progress) -> None:
    """Fills in only the tables that are still empty."""
    stream, rank = EventStream(path, progress), part.infos[0].rank
    spans, device = Gatherer(stream), not (len(part.kernels) and len(part.ops))
    titles: dict[object, str] = {}
    sizes: list[int] = []
    for batch in stream:
        sorted_events: defaultdict[_ViewCategory | None, list[TraceEvent]] = defaultdict(list)
        for event in batch:
            if event.ph == "X":
                sorted_events[_sort_of(event, device)].append(event)
            elif event.name == "thread_name":
                titles[event.pid, event.tid] = str(arguments(event).get("name"))
        sorted_events.pop(None, None)
        for sort, events in sorted_events.items():
            first = len(sizes)
            if sort is _ViewCategory.COMMUNICATION:
                sizes += [message_bytes(each.get("count"), each.get("data_type")) for each in map(arguments, events)]
            link = UNKNOWN if sort in (_ViewCategory.MARK, _ViewCategory.GC) else _connections(events)
            spans.add(sort, events, link, range(first, len(sizes)) or UNKNOWN)
    part.warnings += stream.warnings
    marks, launches = spans.pop(_ViewCategory.MARK), spans.pop(_ViewCategory.LAUNCH)
    steps = spans.steps(rank, marks)
    if not len(part.kernels):
        rows = spans.pop(_ViewCategory.KERNEL)
        name, step = spans.names_in(part, rows.name), _steps_of(rows, launches, steps)
        part.kernels = Kernels.of(len(rows), rank=rank, step=step, start=rows.start, end=rows.end, name=name)
    if not len(part.ops):
        rows, names = spans.pop(_ViewCategory.COMMUNICATION), list(spans.names)
        lanes = [titles.get(thread, "") for thread in spans.threads]
        # The hardware lanes may repeat an operation under its name.
        if (on_group_lane := np.array(["Communication" in lane for lane in lanes], bool)[rows.thread]).any():
            rows = rows.take(on_group_lane)
        groups = [found[1] if (found := _GROUP_THREAD.fullmatch(lane)) else "" for lane in lanes]
        described = [
            (names[at], groups[lane], sizes[note])
            for at, lane, note in zip(rows.name, rows.thread, rows.note, strict=True)
        ]
        part.ops = hccl_ops(part, described, _steps_of(rows, launches, steps), rows.start, rows.end)
    if not len(part.pauses):
        part.pauses = spans.pauses(part, steps, marks, spans.pop(_ViewCategory.GC))
    if not len(part.step_spans):
        _adopt_steps(part, steps)


def _adopt_steps(part: Part, steps: Spans) -> None:
    """Keep the host's marks for the steps that have work. A table that numbers no steps follows one that does."""
    tables = {name: table for name in ("ops", "kernels") if len(table := getattr(part, name))}
    if labelled := next((table for table in tables.values() if table.step.any()), None):
        for name, table in tables.items():
            if not table.step.any():
                setattr(part, name, table.replace(step=step_of_neighbour(labelled, table.start)))
        part.step_spans = steps.take(np.isin(steps.step, labelled.step))


def _steps_of(work: SpanRows, launches: SpanRows, steps: Spans) -> np.ndarray:
    return step_of_launch(steps, np.r_[launches.start, UNKNOWN][launch_rows(launches, work.link)], work.start)


def read_trace_view_calls(path: Path, windows: list[tuple[int, int]], progress: Progress) -> list[tuple[int, int, str]]:
    def is_call(event: TraceEvent) -> bool:
        return event.cat in _HOST_CATEGORIES or event.name.startswith(_RUNTIME_PREFIXES)

    return calls_in(path, windows, is_call, 0, progress)
