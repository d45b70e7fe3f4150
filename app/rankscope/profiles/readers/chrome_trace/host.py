"""Gathers the host calls of a Chrome-format trace, with the arguments by which PyTorch and torch_npu link them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from zlib import crc32

import msgspec

from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.host.records import HostLayer, RecordedCalls, frames_in, refuse_too_many
from rankscope.profiles.part import positions
from rankscope.profiles.readers.chrome_trace.events import UNREADABLE, EventStream, TraceEvent

_ID_LIMIT = 2**60


class _Arguments(msgspec.Struct, gc=False):
    stack: str = msgspec.field(default="", name="Call stack")
    sequence: int = msgspec.field(default=UNKNOWN, name="Sequence number")
    forward_thread: int = msgspec.field(default=UNKNOWN, name="Fwd thread id")
    ticket: int = msgspec.field(default=UNKNOWN, name="correlation_id")


_decode_all = msgspec.json.Decoder(list[_Arguments]).decode
_decode_one = msgspec.json.Decoder(_Arguments).decode


@lru_cache(maxsize=4096)
def thread_number(tid: object) -> int:
    """Old traces write a thread as text, or as a negative number."""
    try:
        return int(str(tid)) % 2**32
    except ValueError:
        return crc32(str(tid).encode(errors="replace"))


class CallGatherer:
    def __init__(self, stream: EventStream) -> None:
        self._stream, self._count = stream, 0
        self.names: defaultdict[str, int] = defaultdict(count().__next__)
        self._stacks: defaultdict[str, int] = defaultdict(count().__next__)
        self._blocks: list[RecordedCalls] = []

    def add(self, layer: HostLayer, events: list[TraceEvent], **links: Sequence[int] | int) -> None:
        """`links` are the columns `link` and `owner`, whose arguments each format names in its own way."""
        self._count += len(events)
        refuse_too_many(self._count)
        start, end, timed = self._stream.spans(events)
        described = {}
        if layer != HostLayer.PYTHON:
            given = _arguments(events)
            described = {
                key: [value if 0 <= (value := getattr(each, key)) < _ID_LIMIT else UNKNOWN for each in given]
                for key in ("sequence", "forward_thread", "ticket")
            }
            described["stack"] = [self._stacks[each.stack] if each.stack else UNKNOWN for each in given]
        name, thread = positions([each.name for each in events], self.names)[0], [each.tid for each in events]
        described["thread"] = list(map(thread_number, thread))
        calls = RecordedCalls.of(len(events), start=start, end=end, name=name, layer=int(layer), **described, **links)
        self._blocks.append(calls if timed.all() else calls.take(timed))

    def finish(self, base_ns: int = 0) -> RecordedCalls:
        """In absolute time."""
        calls = RecordedCalls.join(self._blocks)
        self._blocks.clear()
        if len(calls) and calls.start.max() < 10**18:
            calls = calls.replace(start=calls.start + base_ns, end=calls.end + base_ns)
        return calls

    def stack_reader(self) -> Callable[[int], list[str]]:
        texts = list(self._stacks)
        return lambda number: frames_in(texts[number])


def _arguments(events: list[TraceEvent]) -> list[_Arguments]:
    try:
        return _decode_all(b"[%b]" % b",".join([each.args for each in events]))
    except UNREADABLE:
        return list(map(_arguments_of_one, events))


def _arguments_of_one(event: TraceEvent) -> _Arguments:
    try:
        return _decode_one(bytes(event.args).decode(errors="replace"))
    except UNREADABLE:
        return _Arguments()
