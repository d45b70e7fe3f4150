"""Gathers a trace's spans into columns, a few bytes each, and answers questions about them."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
import numpy as np

from rankscope.profiles.columns import UNKNOWN, Columns, column
from rankscope.profiles.model import HostKind, HostSpans, Spans
from rankscope.profiles.naming import step_number
from rankscope.profiles.part import Part, positions
from rankscope.profiles.readers.chrome_trace.events import UNREADABLE, EventStream, TraceEvent, arguments, whole_number
from rankscope.profiles.steps import step_of_launch
from rankscope.progress import Progress

Note = TypeVar("Note")
Thread = tuple[float | str | None, float | str | None]  # pid, tid
STEP_PREFIX = "ProfilerStep#"
LOADER_PREFIX = "enumerate(DataLoader"
# The DataLoader's own span, and what jobs with a loader of their own call theirs.
LOADER_NAME = re.compile(
    rf"{re.escape(LOADER_PREFIX)}.*|data[ _]?(?:load(?:er|ing)?|fetch)|(?:load|get|next|fetch)[ _](?:data|batch)",
    re.IGNORECASE,
)
_BATCHES_PER_BLOCK = 16
_MAX_DEPTH = 64  # of spans inside spans; models reach about 10 operators, and a few dozen frames


@dataclass(frozen=True, eq=False)
class SpanRows(Columns):
    start: np.ndarray = column(np.int64)
    end: np.ndarray = column(np.int64)
    name: np.ndarray = column(np.int32)
    thread: np.ndarray = column(np.int32)
    link: np.ndarray = column(np.int64)  # ties device work to the host call that launched it
    note: np.ndarray = column(np.int32)  # position of what else was kept of the event

    def in_order(self) -> "SpanRows":
        """By start; of spans that start together, the outer one first."""
        return self.take(np.lexsort((-self.end, self.start)))


class Gatherer:
    """Rows by the reader's own sorts of span, with names and threads numbered across all of them."""

    def __init__(self, stream: EventStream) -> None:
        self._stream = stream
        self.names: defaultdict[str, int] = defaultdict(count().__next__)
        self.threads: defaultdict[Thread, int] = defaultdict(count().__next__)
        self._blocks: defaultdict[object, list[SpanRows]] = defaultdict(list)
        self._recent: defaultdict[object, list[SpanRows]] = defaultdict(list)

    def add(
        self,
        sort: object,
        events: list[TraceEvent],
        link: Sequence[int] | int = UNKNOWN,
        note: Sequence[int] | int = UNKNOWN,
    ) -> None:
        start, end, timed = self._stream.spans(events)
        threads = self.threads
        rows = SpanRows.of(
            len(events),
            start=start,
            end=end,
            name=positions([each.name for each in events], self.names)[0],
            thread=[threads[each.pid, each.tid] for each in events],
            link=link,
            note=note,
        )
        recent = self._recent[sort]
        recent.append(rows if timed.all() else rows.take(timed))
        if len(recent) == _BATCHES_PER_BLOCK:
            self._blocks[sort].append(SpanRows.join(self._recent.pop(sort)))

    def discard(self, sort: object) -> None:
        self._blocks.pop(sort, None)
        self._recent.pop(sort, None)

    def pop(self, sort: object, base_ns: int = 0) -> SpanRows:
        """All rows of a sort, in time order and in absolute time."""
        return SpanRows.join(list(self.pop_blocks(sort, base_ns))).in_order()

    def pop_blocks(self, sort: object, base_ns: int) -> Iterator[SpanRows]:
        """The same in the file's order, a block at a time, for a caller that keeps only some of the rows."""
        blocks = deque(self._blocks.pop(sort, []) + self._recent.pop(sort, []))
        # A base beside times that are already absolute would overflow.
        if any(block.start.max(initial=0) >= 10**18 for block in blocks):
            base_ns = 0
        while blocks:
            block = blocks.popleft()
            yield block.replace(start=block.start + base_ns, end=block.end + base_ns)

    def named(self, rows: SpanRows, test: Callable[[str], object]) -> np.ndarray:
        return np.array([bool(test(name)) for name in self.names], bool)[rows.name]

    def names_in(self, part: Part, numbers: np.ndarray) -> np.ndarray:
        """Hand the part only the names that it uses."""
        used, names = np.bincount(numbers) > 0, list(self.names)
        first = part.add_distinct_names(names[at] for at in np.flatnonzero(used))
        return (np.cumsum(used, dtype=np.int32) + (first - 1))[numbers]

    def steps(self, rank: int, host: SpanRows) -> Spans:
        rows, names = host.take(self.named(host, lambda name: name.startswith(STEP_PREFIX))), list(self.names)
        step = [step_number(names[at]) for at in rows.name]
        return Spans.of(len(rows), rank=rank, step=step, start=rows.start, end=rows.end)

    def pauses(self, part: Part, steps: Spans, host: SpanRows, collections: SpanRows) -> HostSpans:
        loading = outermost(host.take(self.named(host, LOADER_NAME.fullmatch)))
        rows = SpanRows.join([loading, collections])
        kind = np.repeat([HostKind.DATALOADER, HostKind.GC], [len(loading), len(collections)])
        pauses = HostSpans.of(
            len(rows),
            **{"rank": part.infos[0].rank, "start": rows.start, "end": rows.end, "kind": kind},
            step=step_of_launch(steps, rows.start, rows.start),
            name=self.names_in(part, rows.name),
        )
        return pauses.take(np.argsort(rows.start, kind="stable"))


class LinkReader:
    """One integer argument of many events at once, skipping all the others."""

    def __init__(self, key: str) -> None:
        self._key = key
        record = msgspec.defstruct("Linked", [("link", int, UNKNOWN)], rename={"link": key}, gc=False)
        self._decode = msgspec.json.Decoder(list[record]).decode  # type: ignore[valid-type]

    def __call__(self, events: list[TraceEvent]) -> list[int]:
        try:
            decoded = self._decode(b"[%b]" % b",".join([each.args for each in events]))
            return [each.link if 0 <= each.link < 2**62 else UNKNOWN for each in decoded]  # type: ignore[attr-defined]
        except UNREADABLE:
            return [whole_number(arguments(each).get(self._key)) for each in events]


class NoteReader(Generic[Note]):
    """What `interpret` makes of each event's name and of some of its arguments. Events that agree in those share it."""

    def __init__(self, keys: Sequence[str], interpret: Callable[[str, dict], Note]) -> None:
        names = {f"key{at}": key for at, key in enumerate(keys)}
        fields = [(name, msgspec.Raw, msgspec.UNSET) for name in names]
        record = msgspec.defstruct("Noted", fields, rename=names, gc=False)
        self._decode = msgspec.json.Decoder(list[record]).decode  # type: ignore[valid-type]
        self._interpret = interpret

    def __call__(self, events: list[TraceEvent], numbers: defaultdict[Note, int]) -> list[int]:
        """The number that each event's note has in `numbers`."""
        try:
            texts = list(map(msgspec.json.encode, self._decode(b"[%b]" % b",".join([each.args for each in events]))))
        except UNREADABLE:
            texts = [bytes(each.args) for each in events]

        @cache
        def number(name: str, text: bytes) -> int:
            return numbers[self._interpret(name, arguments(TraceEvent(args=msgspec.Raw(text))))]

        return list(map(number, [each.name for each in events], texts))


def launch_rows(launches: SpanRows, link: np.ndarray) -> np.ndarray:
    """For each link, the row of the first launch that has it; -1 if none has."""
    if not len(launches):
        return np.full(len(link), UNKNOWN)
    order = np.argsort(launches.link, kind="stable")
    row = order[np.minimum(np.searchsorted(launches.link[order], link), len(order) - 1)]
    return np.where((launches.link[row] == link) & (link >= 0), row, UNKNOWN)


def enclosing(spans: SpanRows, thread: np.ndarray, moment: np.ndarray) -> np.ndarray:
    """For each moment, the row of the latest span to start on its thread, if that still runs; else -1."""
    found = np.full(len(moment), UNKNOWN)
    for each in np.flatnonzero(np.bincount(spans.thread)):
        rows, asked = np.flatnonzero(spans.thread == each), np.flatnonzero(thread == each)
        at = np.searchsorted(spans.start[rows], moment[asked], side="right") - 1
        found[asked] = np.where((at >= 0) & (spans.end[rows[at]] >= moment[asked]), rows[at], UNKNOWN)
    return found


def outermost(rows: SpanRows) -> SpanRows:
    """The spans, given in order, that lie inside no other span of their thread."""
    keep = np.ones(len(rows), bool)
    for thread in np.flatnonzero(np.bincount(rows.thread)):
        own = np.flatnonzero(rows.thread == thread)
        keep[own[1:]] = rows.end[own[1:]] > np.maximum.accumulate(rows.end[own])[:-1]
    return rows.take(keep)


def innermost(spans: SpanRows, thread: np.ndarray, moment: np.ndarray) -> np.ndarray:
    """For each moment, the row of the innermost span that runs on its thread; else -1. Peels one depth at a time."""
    found = np.full(len(moment), UNKNOWN)
    rest = spans.replace(link=np.arange(len(spans)))
    asked = np.arange(len(moment))
    for _ in range(_MAX_DEPTH):
        if not (len(rest) and len(asked)):
            break
        layer = outermost(rest)
        inside = enclosing(layer, thread[asked], moment[asked])
        asked = asked[inside >= 0]
        found[asked] = layer.link[inside[inside >= 0]]
        rest = rest.take(~np.isin(rest.link, layer.link))
    return found


def calls_in(
    path: Path,
    windows: Iterable[tuple[int, int]],
    is_call: Callable[[TraceEvent], bool],
    base_ns: int,
    progress: Progress,
    rank: int | None = None,
) -> list[tuple[int, int, str]]:
    """Start, end and name of the host calls that overlap any window."""
    begin, finish = np.array(list(windows), np.int64).reshape(-1, 2).T
    stream, calls = EventStream(path, progress, rank), []
    for batch in stream:
        events = [each for each in batch if each.ph == "X" and is_call(each)]
        start, end, timed = stream.spans(events)
        base = base_ns if start.max(initial=0) < 10**18 else 0
        start, end = start + base, end + base
        wanted = timed & ((start[:, None] < finish) & (end[:, None] > begin)).any(axis=1)
        calls += [(int(start[at]), int(end[at]), events[at].name) for at in np.flatnonzero(wanted)]
    return calls
