"""What a trace says about itself, before or after its events."""

import json
import re
from collections import deque
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from rankscope.errors import InputError
from rankscope.files.streams import pieces
from rankscope.profiles.readers.metadata import as_rank
from rankscope.progress import Progress

MAX_HEADER_BYTES = 16 * 1024**2
EVENTS_KEY = re.compile(rb'"traceEvents"\s*:\s*\[')
_DEFAULT_NAME = re.compile(r".*\.pt\.trace\.json(?:\.gz)?", re.IGNORECASE)
_KINETO_HEADER = re.compile(rb'"(?:distributedInfo|deviceProperties)"\s*:')
_KINETO_EVENT = re.compile(rb'"cat"\s*:\s*"(?:cpu_op|kernel|user_annotation|python_function|cuda_runtime)"', re.I)
_FIRST_TIME = re.compile(rb'"ts"\s*:\s*"?(\d{1,19})')
_RANK_ARGUMENT = re.compile(rb'"rank"\s*:\s*(\d{1,6})[\s,}]')
_COMPLETE_EVENT = re.compile(rb'"ph"\s*:\s*"X"')
_TAIL_PIECES = 8
_SAMPLE_BYTES = 16 * 1024


class Header:
    """Reads one key at a time, since the text around the events may be cut off or not quite JSON."""

    def __init__(self, text: bytes) -> None:
        self._text = text.decode(errors="replace")

    def get(self, key: str, kind: type) -> Any:
        """The key's value if it is of that type, else an empty one."""
        if found := re.search(rf'"{key}"\s*:\s*', self._text):
            with suppress(ValueError, RecursionError):
                value = json.JSONDecoder(strict=False, parse_float=_number).raw_decode(self._text, found.end())[0]
                return value if isinstance(value, kind) else kind()
        return kind()

    @property
    def rank(self) -> int | None:
        return as_rank(self.get("distributedInfo", dict).get("rank"))

    @property
    def base_ns(self) -> int:
        base = str(self.get("baseTimeNanoseconds", int) or self.get("baseTimeNanoseconds", str))
        return int(base) if re.fullmatch(r"[0-9]{1,19}", base) and int(base) < 2**62 else 0


def _number(text: str) -> float:
    """A file that was saved again from a table writes rank 1 as 1.0."""
    return int(value) if (value := float(text)).is_integer() else value


def is_pytorch_trace(path: Path) -> bool:
    """By its first bytes. A file with the profiler's own suffix always counts, so that its damage is reported."""
    if _DEFAULT_NAME.fullmatch(path.name):
        return True
    with suppress(InputError, OSError), closing(pieces(path)) as stream:
        head = next(stream, b"")
        return bool(_KINETO_HEADER.search(head) or (EVENTS_KEY.search(head) and _KINETO_EVENT.search(head)))
    return False


def recorded_rank(path: Path, progress: Progress) -> int | None:
    return Header(_head_and_tail(path, b'"distributedInfo"', progress)).rank


def recorded_base_ns(path: Path, progress: Progress) -> int:
    return Header(_head_and_tail(path, b'"baseTimeNanoseconds"', progress)).base_ns


def recorded_time_ns(path: Path, progress: Progress) -> int:
    """When the first event in the file happened; 0 if unknown."""
    text = _head_and_tail(path, b'"baseTimeNanoseconds"', progress)
    first = _FIRST_TIME.search(text)
    return Header(text).base_ns + int(first[1]) * (1000 if len(first[1]) < 18 else 1) if first else 0


def recorded_span_ns(path: Path, progress: Progress) -> tuple[int, int] | None:
    """From the first event to the latest of those at the file's end, where the profiler marks its own stop."""
    text = _head_and_tail(path, None, progress)
    base = Header(text).base_ns
    times = [base + int(each) * (1000 if len(each) < 18 else 1) for each in _FIRST_TIME.findall(text)]
    # A kernel that the profiler lost track of is written at time 0.
    times = sorted(time for time in times if time > base)
    return (times[0], times[-1] + 1) if times else None


def merged_ranks(path: Path, progress: Progress) -> list[int]:
    """The ranks in a trace that TraceLens or the like merged, giving each event a `rank`; none for any other."""
    with closing(pieces(path)) as stream:
        text = next(stream, b"")
        text = text[found.end() :] if (found := EVENTS_KEY.search(text)) else text
        sample = text[:_SAMPLE_BYTES]
        # The sample may end inside an event.
        if len(_RANK_ARGUMENT.findall(sample)) < max(2, len(_COMPLETE_EVENT.findall(sample)) - 1):
            return []
        ranks = set(_RANK_ARGUMENT.findall(text))
        for piece in stream:
            progress.check()
            text = text[-64:] + piece
            ranks.update(_RANK_ARGUMENT.findall(text))
    return sorted(set(map(int, ranks)))


def _head_and_tail(path: Path, key: bytes | None, progress: Progress) -> bytes:
    """The file up to its first events and, unless `key` is there, its end."""
    head = b""
    with closing(pieces(path)) as stream:
        for piece in stream:
            head += piece
            if _FIRST_TIME.search(piece) or len(head) > MAX_HEADER_BYTES:
                break
        last: deque[bytes] = deque(maxlen=_TAIL_PIECES)
        for piece in () if key and key in head else stream:
            progress.check()
            last.append(piece)
    return head + b"".join(last)
