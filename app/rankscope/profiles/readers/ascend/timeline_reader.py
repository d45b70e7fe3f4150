"""An Ascend timeline that was renamed, packed or taken out of its rank folder, and so is known by its content."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from rankscope.errors import InputError
from rankscope.files.streams import pieces
from rankscope.i18n import mark
from rankscope.profiles.readers.ascend.file_roles import FileRole
from rankscope.profiles.readers.ascend.rank_reader import AscendRankReader
from rankscope.profiles.readers.chrome_trace.header import recorded_span_ns, recorded_time_ns
from rankscope.profiles.readers.reader import Reader
from rankscope.profiles.readers.sources import Folder, Source
from rankscope.progress import Progress

# CANN's own lanes, or a framework's operator whose time is a string, as PyTorch's never is.
_ASCEND_EVENT = re.compile(rb'"Ascend Hardware"|"Task Type"|"AscendCL@|"ts"\s*:\s*"[\d.]+"[^{}]*"cat"\s*:\s*"cpu_op"')
_LIST_OF_OBJECTS = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*\{")


class LooseTimelineReader(AscendRankReader):
    key = "ascend timeline"
    looks_for = mark("Ascend timelines (trace_view.json, msprof_*.json)")
    suffixes = (".json", ".json.gz")

    def knows_name(self, name: str) -> bool:
        return False

    def sources_at(self, path: Path, warnings: list[str]) -> list[Source]:
        with suppress(InputError, OSError), closing(pieces(path)) as stream:
            head = next(stream, b"")
            if _LIST_OF_OBJECTS.match(head) and b'"ph"' in head and _ASCEND_EVENT.search(head):
                return [Source(path, {FileRole.TRACE_VIEW: path})]
        return []

    def sources_in(self, folder: Folder) -> Iterator[Source]:
        yield from Reader.sources_in(self, folder)

    def probe_time_ns(self, source: Source, progress: Progress) -> int:
        with suppress(InputError, OSError):
            return recorded_time_ns(source.path, progress)
        return 0

    def probe_span_ns(self, source: Source, progress: Progress) -> tuple[int, int] | None:
        with suppress(InputError, OSError):
            return recorded_span_ns(source.path, progress)
        return None


READER = LooseTimelineReader()
