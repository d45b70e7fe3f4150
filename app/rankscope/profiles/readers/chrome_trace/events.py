"""Streams the events of a Chrome-format trace, a batch at a time, past damage and up to a sudden end."""

import codecs
import json
import re
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path

import msgspec
import numpy as np

from rankscope.errors import InputError
from rankscope.files.streams import pieces
from rankscope.i18n import tr
from rankscope.profiles.readers.chrome_trace.header import EVENTS_KEY, MAX_HEADER_BYTES, Header
from rankscope.progress import Progress

MAX_EVENT_BYTES = 16 * 1024**2
MAX_DAMAGED_EVENTS = 10_000
NO_TIME = np.iinfo(np.int64).min
_PIECES_PER_BATCH = 6  # turning a batch into columns costs much the same for ten events as for a thousand
_NULL = msgspec.Raw(b"null")
_BETWEEN_EVENTS = re.compile(r"\}\s*,\s*\{")
_SEPARATOR = re.compile(r"[\s,]*")
_EXACT_FLOAT_US = 2**42  # below this a double holds every nanosecond
_MAX_US = 2**62 // 1000


class TraceEvent(msgspec.Struct, gc=False):
    """Times and arguments stay text until they are wanted."""

    ph: str = ""
    cat: str | None = None
    name: str = ""
    pid: int | float | str | None = None
    tid: int | float | str | None = None
    ts: msgspec.Raw = _NULL
    dur: msgspec.Raw = _NULL
    args: msgspec.Raw = _NULL


class _Ranked(msgspec.Struct, gc=False):
    rank: int = -1


UNREADABLE = (ValueError, RecursionError, msgspec.DecodeError)
_decode_events = msgspec.json.Decoder(list[TraceEvent]).decode
_decode_event = msgspec.json.Decoder(TraceEvent).decode
_decode_ranks = msgspec.json.Decoder(list[_Ranked]).decode
_decode_floats = msgspec.json.Decoder(list[float], strict=False).decode
_decode_decimals = msgspec.json.Decoder(list[Decimal]).decode
_lenient = json.JSONDecoder(strict=False)


class EventStream:
    """Once it has been iterated, `header` and `warnings` are complete. `rank` picks one rank of a merged trace."""

    def __init__(self, path: Path, progress: Progress, rank: int | None = None) -> None:
        self.path, self._progress, self._rank = path, progress, rank
        self.damaged = 0
        self.cut_off = True
        self._around = b""

    @property
    def header(self) -> Header:
        return Header(self._around)

    @property
    def warnings(self) -> list[str]:
        warnings = []
        if self.cut_off:
            warnings.append(tr("{file} is cut off; only the events before the cut were read").format(file=self.path))
        if self.damaged:
            text = tr("{file}: {count:,} damaged events were skipped")
            warnings.append(text.format(file=self.path, count=self.damaged))
        return warnings

    def __iter__(self) -> Iterator[list[TraceEvent]]:
        if self._rank is None:
            return self._batches()
        return (by_rank(batch).get(self._rank, []) for batch in self._batches())

    def _batches(self) -> Iterator[list[TraceEvent]]:
        with closing(self._by_piece()) as decoded:
            while several := list(islice(decoded, _PIECES_PER_BATCH)):
                yield list(chain.from_iterable(several))

    def _by_piece(self) -> Generator[list[TraceEvent], None, None]:
        with closing(pieces(self.path)) as stream:
            text = self._skip_header(stream)
            for piece in stream:
                self._progress.check()
                events, text = self._take(text)
                yield events
                text += piece
                if not self.cut_off:
                    text = text[:MAX_HEADER_BYTES]
                elif len(text) > MAX_EVENT_BYTES + len(piece):
                    raise InputError(tr("{file} has an event of over 16 MB").format(file=self.path))
            for take in (self._take, self._take_singly):
                events, text = take(text)
                yield events
            self._around += b"" if self.cut_off else text

    def spans(self, events: Sequence[TraceEvent]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Start and end in nanoseconds, and which events have both."""
        start, length = nanoseconds([each.ts for each in events]), nanoseconds([each.dur for each in events])
        timed = (start != NO_TIME) & (length >= 0)
        self._count_damaged(int(((start == NO_TIME) | (length == NO_TIME)).sum()))
        return start, start + np.maximum(length, 0), timed

    def _skip_header(self, stream: Iterator[bytes]) -> bytes:
        text = b""
        for piece in stream:
            searched, text = max(0, len(text) - 256), (text + piece).removeprefix(codecs.BOM_UTF8)
            if text.lstrip().startswith(b"["):
                return text.lstrip()[1:]
            if found := EVENTS_KEY.search(text, searched):
                self._around = text[: found.start()]
                return text[found.end() :]
            if len(text) > MAX_HEADER_BYTES:
                break
        raise InputError(tr("{file} holds no trace events").format(file=self.path))

    def _take(self, text: bytes) -> tuple[list[TraceEvent], bytes]:
        """The whole events at the start of the text, and the rest of it.

        The cut is a guess. If it falls inside a string or a nested value, what precedes it does not parse.
        """
        if self.cut_off and (last := _last_boundary(text)):
            with suppress(*UNREADABLE):
                return _decode_events(b"[%b]" % text[: last[0]].lstrip(b", \t\r\n")), text[last[1] :]
        return self._take_singly(text)

    def _take_singly(self, data: bytes) -> tuple[list[TraceEvent], bytes]:
        # In Latin-1 any bytes are text, and positions stay the same.
        text, events, at = data.decode("latin-1"), [], 0
        while self.cut_off and (at := _SEPARATOR.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            if text[at] == "]":
                self.cut_off = False
                break
            try:
                end = _lenient.raw_decode(text, at)[1]
                events.append(_repaired(data[at:end]))
            except UNREADABLE as error:
                following = _BETWEEN_EVENTS.search(text, at)
                if not following or _ran_out(error):
                    break
                self._count_damaged(1)
                end = following.end() - 1
            at = end
        return events, data[at:]

    def _count_damaged(self, count: int) -> None:
        self.damaged += count
        if self.damaged > MAX_DAMAGED_EVENTS:
            text = tr("{file} has over {limit:,} damaged events")
            raise InputError(text.format(file=self.path, limit=MAX_DAMAGED_EVENTS))


def _last_boundary(text: bytes) -> tuple[int, int] | None:
    """Where the last `}, {` ends one object and starts the next."""
    opening = len(text)
    for _ in range(16):
        if (opening := text.rfind(b"{", 0, opening)) < 0:
            break
        closing_brace = text.rfind(b"}", 0, opening)
        if closing_brace >= 0 and text[closing_brace + 1 : opening].strip() == b",":
            return closing_brace + 1, opening
    return None


def _ran_out(error: Exception) -> bool:
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or len(error.doc) - error.pos < len("-Infinity")
    )


def _repaired(text: bytes) -> TraceEvent:
    """The profiler can write NaN, control characters and bytes that are not UTF-8."""
    try:
        return _decode_event(text)
    except UNREADABLE:
        return _decode_event(msgspec.json.encode(json.loads(text.decode(errors="replace"), strict=False)))


def nanoseconds(times: Sequence[msgspec.Raw]) -> np.ndarray:
    """Exactly, from microseconds written as numbers or strings; `NO_TIME` for anything else."""
    text = b"[%b]" % b",".join(times)
    with suppress(*UNREADABLE, ArithmeticError):
        micro = np.fromiter(floats := _decode_floats(text), float, len(floats))
        largest = np.abs(micro).max(initial=0)
        if largest < _EXACT_FLOAT_US or (largest < _MAX_US and b"." not in text):
            whole = np.floor(micro)
            return whole.astype(np.int64) * 1000 + np.rint((micro - whole) * 1000).astype(np.int64)
        if largest < _MAX_US:
            return np.array([int(each * 1000) for each in _decode_decimals(text)], np.int64)
    return np.array([_one_time(bytes(each)) for each in times], np.int64)


def _one_time(text: bytes) -> int:
    with suppress(ValueError, ArithmeticError):
        value = Decimal(text.strip(b'"').decode())
        # As microseconds this would be centuries away, so it is nanoseconds since the epoch.
        if 10**18 <= value < 2**62:
            return int(value)
        if abs(value) < _MAX_US:
            return int(value * 1000)
    return NO_TIME


def arguments(event: TraceEvent) -> dict:
    with suppress(*UNREADABLE):
        return msgspec.json.decode(bytes(event.args).decode(errors="replace"), type=dict)
    return {}


def by_rank(events: list[TraceEvent]) -> dict[int, list[TraceEvent]]:
    """The events of a merged trace, by the `rank` among their arguments; -1 for those without one."""
    try:
        ranks = [each.rank for each in _decode_ranks(b"[%b]" % b",".join([each.args for each in events]))]
    except UNREADABLE:
        ranks = [whole_number(arguments(each).get("rank")) for each in events]
    grouped = defaultdict(list)
    for rank, event in zip(ranks, events, strict=True):
        grouped[rank].append(event)
    return grouped


def whole_number(value: object) -> int:
    """-1 for anything that is not a count."""
    text = str(value).removesuffix(".0")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else -1
