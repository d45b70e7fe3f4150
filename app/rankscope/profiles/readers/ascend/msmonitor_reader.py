"""msmonitor's JSON lines, of which one rank may have written several files."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rankscope.i18n import tr
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.file_roles import FileRole, named_files, role_of
from rankscope.profiles.readers.ascend.hints import MSMONITOR
from rankscope.profiles.readers.reader import HostCall, Reader, ReadRequest, Windows
from rankscope.profiles.readers.sources import Folder, Source, list_folder
from rankscope.progress import Progress

if TYPE_CHECKING:
    from rankscope.profiles.host.records import HostRecords


class MsmonitorReader(Reader):
    key = "msmonitor"
    sizes_scatter_by_share = True
    looks_for = "msmonitor_*.jsonl"
    hints = MSMONITOR

    def knows_name(self, name: str) -> bool:
        return bool((found := role_of(name)) and found[0] == FileRole.MSMONITOR_LINES)

    def sources_at(self, path: Path, warnings: list[str]) -> list[Source]:
        sources = self.sources_in(list_folder(path.parent, warnings)) if self.knows_name(path.name) else ()
        return [each for each in sources if path in (each.path, *each.earlier)]

    def sources_in(self, folder: Folder) -> Iterator[Source]:
        """One process starts a new file every so many lines, and ends a recording with its device map."""
        series = defaultdict(list)
        for path, role, rank in named_files(folder):
            if role == FileRole.MSMONITOR_LINES:
                series[path.name.split("_")[1], rank].append(path)
        for (_, rank), paths in series.items():
            first = 0
            for at, path in enumerate(paths):
                if path is paths[-1] or _ends_recording(path):
                    yield Source(path, {FileRole.MSMONITOR_LINES: path}, rank, tuple(paths[first:at]))
                    first = at + 1

    def read(self, source: Source, part: Part, request: ReadRequest) -> None:
        from rankscope.profiles.readers.ascend.msmonitor import read_msmonitor

        part.update_info(source=tr("msmonitor lines"))
        read_msmonitor([*source.earlier, source.path], part, request.progress)

    def host_calls(self, source: Source, windows: Windows, progress: Progress) -> list[HostCall]:
        from rankscope.profiles.readers.ascend.msmonitor import read_msmonitor_calls

        return read_msmonitor_calls([*source.earlier, source.path], windows, progress)

    def host_records(self, source: Source, progress: Progress) -> "HostRecords | None":
        from rankscope.profiles.readers.ascend.msmonitor import read_msmonitor_host

        return read_msmonitor_host([*source.earlier, source.path], progress)


def _ends_recording(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 512))
        return b'"rank_device_map"' in file.read()
    return False


READER = MsmonitorReader()
