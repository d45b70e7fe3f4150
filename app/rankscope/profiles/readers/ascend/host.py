"""An Ascend rank's host calls, from its main database or its trace_view.json."""
# ruff: noqa: RUF009 - `column` returns a dataclass field

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from rankscope.files.sqlite import Database, open_database
from rankscope.profiles.columns import UNKNOWN, Columns, column
from rankscope.profiles.host.records import HostLayer, HostRecords, Launched, RecordedCalls, refuse_too_many, rows_with
from rankscope.profiles.readers.chrome_trace.events import EventStream, TraceEvent, nanoseconds
from rankscope.profiles.readers.chrome_trace.host import CallGatherer, thread_number
from rankscope.profiles.readers.chrome_trace.spans import Gatherer, LinkReader, SpanRows, innermost
from rankscope.progress import Progress

_PYTHON_TYPE = 50003  # `trace` in ENUM_API_TYPE
_QUEUE_PREFIXES = ("Enqueue", "Dequeue")
_NAME_COLUMNS = {"PYTORCH_API": "name", "MSTX_EVENTS": "message", "CANN_API": "name"}
_RUNTIME_PREFIXES = ("AscendCL@", "Runtime@", "Node@", "Hccl@", "HCCL@", "Communication@", "Model@")
_LAYERS = {
    "cpu_op": HostLayer.FRAMEWORK,
    "python_function": HostLayer.PYTHON,
    **dict.fromkeys(("enqueue", "dequeue"), HostLayer.RUNTIME),
}
_connections = LinkReader("connection_id")


@dataclass(frozen=True, eq=False)
class _ArrowEnds(Columns):
    time: np.ndarray = column(np.int64)
    thread: np.ndarray = column(np.int64)
    link: np.ndarray = column(np.int64)


def database_host(path: Path, progress: Progress) -> HostRecords:
    with open_database(path, progress) as db:
        tables = [table for table, name in _NAME_COLUMNS.items() if db.has(table, "startNs", "endNs", name)]
        if not tables:
            return HostRecords(RecordedCalls.of(), [], Launched.of())
        refuse_too_many(sum(db.rows(f"SELECT count(*) FROM {table}")[0][0] for table in tables))
        used = " UNION ".join(f"SELECT {_NAME_COLUMNS[table]} FROM {table}" for table in tables)
        (ids,), (names,) = db.columns(f"STRING_IDS WHERE id IN ({used})", ("id",), ("value",))
        names.append("N/A")
        calls = RecordedCalls.join([_table_calls(db, table, ids, names) for table in tables])
        launched = [
            db.integers(table, "startNs", "endNs", "connectionId")
            for table in ("TASK", "COMMUNICATION_OP")
            if db.has(table, "startNs", "endNs", "connectionId")
        ]
    work = [Launched(start, end, rows_with(calls.link, calls.link >= 0, link)) for start, end, link in launched]
    return HostRecords(calls, names, Launched.join(work), partial(_call_chain, path))


def _table_calls(db: Database, table: str, ids: np.ndarray, names: Sequence[str]) -> RecordedCalls:
    def optional(*columns: str) -> list[np.ndarray]:
        return db.integers(table, *(db.first_column(table, each) for each in columns))

    start, end, name, thread, connection = optional(
        "startNs", "endNs", _NAME_COLUMNS[table], "globalTid", "connectionId"
    )
    name = rows_with(ids, ids >= 0, name) % len(names)
    calls = RecordedCalls.of(
        len(start), start=start, end=end, name=name, thread=thread & 0xFFFFFFFF, layer=int(HostLayer.FRAMEWORK)
    )
    if table == "CANN_API":
        return calls.replace(layer=np.full(len(calls), HostLayer.RUNTIME, np.int8), link=connection)
    if table == "MSTX_EVENTS":
        return calls
    kind, stack, sequence, forward = optional("type", "callchainId", "sequenceNumber", "fwdThreadId")
    queued = np.array([each.startswith(_QUEUE_PREFIXES) for each in names], bool)[name]
    ticket = np.full(len(calls), UNKNOWN)
    if db.has("CONNECTION_IDS", "id", "connectionId"):
        key, shared = db.integers("CONNECTION_IDS", "id", "connectionId")
        ticket[queued] = np.r_[shared, UNKNOWN][rows_with(key, key >= 0, connection[queued])]
    layer = np.select([queued, kind == _PYTHON_TYPE], [HostLayer.RUNTIME, HostLayer.PYTHON], HostLayer.FRAMEWORK)
    return calls.replace(
        layer=layer.astype(np.int8), stack=stack, ticket=ticket, sequence=sequence, forward_thread=forward
    )


def _call_chain(path: Path, number: int) -> list[str]:
    """Each operator has a chain of its own, so the table is far too large to keep."""
    with open_database(path) as db:
        if not db.has("PYTORCH_CALLCHAINS", "id", "stack", "stackDepth"):
            return []
        query = (
            "SELECT value FROM PYTORCH_CALLCHAINS AS chain JOIN STRING_IDS ON STRING_IDS.id = stack"
            " WHERE chain.id = ? AND value != '' ORDER BY stackDepth"
        )
        return [str(frame) for (frame,) in db.rows(query, number)]


def trace_view_host(path: Path, progress: Progress) -> HostRecords:
    stream = EventStream(path, progress)
    gathered, device = CallGatherer(stream), Gatherer(stream)
    arrows: dict[str, list[_ArrowEnds]] = {"s": [], "f": []}
    for batch in stream:
        sorted_events: defaultdict[HostLayer | str, list[TraceEvent]] = defaultdict(list)
        for event in batch:
            if event.ph == "X":
                runtime = event.name.startswith(_RUNTIME_PREFIXES)
                sorted_events[HostLayer.RUNTIME if runtime else _LAYERS.get(event.cat or "", "X")].append(event)
            elif event.cat == "HostToDevice" and event.ph in arrows:
                sorted_events[event.ph].append(event)
        for sort, events in sorted_events.items():
            if isinstance(sort, HostLayer):
                gathered.add(sort, events, link=_connections(events) if sort == HostLayer.RUNTIME else UNKNOWN)
            elif sort in arrows:
                arrows[sort].append(_arrow_ends(events))
            else:
                device.add(sort, events, _connections(events))
    calls, work = gathered.finish(), device.pop("X")
    launch = rows_with(calls.link, calls.link >= 0, work.link)
    tails, heads = (_ArrowEnds.join(arrows[phase]) for phase in "sf")
    # Level0 records no launch calls, but still draws an arrow from the host to each task's start.
    head = rows_with(heads.time, heads.time > 0, work.start)
    tail = rows_with(tails.link, tails.time > 0, np.r_[heads.link, UNKNOWN][head])
    drawn = (launch < 0) & (tail >= 0)
    launch[drawn] = _calls_at(calls, tails.take(tail[drawn]))
    return HostRecords(calls, list(gathered.names), Launched(work.start, work.end, launch), gathered.stack_reader())


def _arrow_ends(events: list[TraceEvent]) -> _ArrowEnds:
    time, thread = nanoseconds([each.ts for each in events]), [thread_number(each.tid) for each in events]
    # An arrow's name ends in its id, which can be longer than 64 bits.
    return _ArrowEnds.of(len(events), time=time, thread=thread, link=[hash(each.name) % 2**62 for each in events])


def _calls_at(calls: RecordedCalls, tails: _ArrowEnds) -> np.ndarray:
    """The innermost call at each arrow's tail."""
    rows = np.flatnonzero(calls.layer != HostLayer.PYTHON)
    thread = np.unique(np.r_[calls.thread[rows], tails.thread], return_inverse=True)[1]
    spans = SpanRows.of(len(rows), start=calls.start[rows], end=calls.end[rows], thread=thread[: len(rows)], note=rows)
    spans = spans.in_order()
    return np.r_[spans.note, UNKNOWN][innermost(spans, thread[len(rows) :], tails.time)]
