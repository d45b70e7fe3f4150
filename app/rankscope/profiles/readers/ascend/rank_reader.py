"""Ascend rank folders and databases, as torch_npu, MindSpore, msprof and msmonitor write them."""

import re
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rankscope.errors import InputError
from rankscope.i18n import mark, tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.handshakes import Handshakes
from rankscope.profiles.model import RankInfo
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.file_roles import (
    CLUSTER_ROLES,
    FileRole,
    NamedFile,
    main_db,
    named_files,
    role_of,
    role_of_file,
)
from rankscope.profiles.readers.ascend.hints import hints_for, parser_for
from rankscope.profiles.readers.ascend.main_db import probe_main_db, read_host_calls
from rankscope.profiles.readers.metadata import as_rank, json_object
from rankscope.profiles.readers.reader import HostCall, Reader, ReadRequest, Recordable, Windows
from rankscope.profiles.readers.sources import RANK_IN_NAME, Folder, Source, list_folder
from rankscope.progress import Progress

if TYPE_CHECKING:
    from rankscope.profiles.host.records import HostRecords
    from rankscope.profiles.memory.records import MemoryRecords
    from rankscope.profiles.operators.records import KernelRecords

_OUTPUT_FOLDER = re.compile(r"ascend_profiler_output|mindstudio_profiler_output", re.IGNORECASE)
_RANK_SUBFOLDER = re.compile(rf"{_OUTPUT_FOLDER.pattern}|analyze|device_\d+", re.IGNORECASE)
_RANK_FOLDER = re.compile(r".*ascend_(?:pt|ms)|PROF_\d+_\d+_\w+", re.IGNORECASE)
_WHOLE_RANK_ROLES = (FileRole.MAIN_DB, FileRole.MSMONITOR_DB)
_DESCRIPTIVE_ROLES = {FileRole.INFO, FileRole.METADATA, FileRole.DEVICE_INFO}
_OTHER_READERS_ROLES = {*CLUSTER_ROLES, FileRole.MSMONITOR_LINES}


class AscendRankReader(Reader):
    key = "ascend"
    looks_for = mark("rank folders (*_ascend_pt, *_ascend_ms, PROF_*), profiler databases, analysis.db, text exports")
    sizes_scatter_by_share = True

    def knows_name(self, name: str) -> bool:
        return bool((found := role_of(name)) and found[0] not in _OTHER_READERS_ROLES)

    def is_output_folder(self, name: str) -> bool:
        return bool(_OUTPUT_FOLDER.fullmatch(name))

    def is_inside_rank(self, name: str) -> bool:
        return bool(_RANK_SUBFOLDER.fullmatch(name)) or name.startswith(("PROF_", "FRAMEWORK"))

    def sources_at(self, path: Path, warnings: list[str]) -> list[Source]:
        """A file brings the other files of its rank along."""
        role = role_of_file(path)
        if role is None or role in _OTHER_READERS_ROLES:
            return []
        if not role_of(path.name):
            return [Source(path, {role: path})]
        home = path.parent.parent if _RANK_SUBFOLDER.fullmatch(path.parent.name) else path.parent
        sources = list(self.sources_in(list_folder(home, warnings)))
        sources = [each for each in sources if path in each.files.values()] or sources[-1:]
        # An older file of the same kind loses to the newest, unless it is the one that was asked for.
        for source in sources if home == path.parent else ():
            source.files[role] = path
        return sources

    def sources_in(self, folder: Folder) -> Iterator[Source]:
        named = _rank_files(folder)
        whole = [each for each in named if each.role in _WHOLE_RANK_ROLES]
        if len(whole) > 1 or any(each.role != FileRole.MAIN_DB for each in whole):
            yield from (Source(path, {role: path}, rank) for path, role, rank in whole)
            return
        roles, subfolders = {each.role for each in named}, folder.subfolders
        raw = [each for each in subfolders if each.name.startswith("PROF_")]
        if _is_mindspore_scratch(folder):
            return
        looks_like_rank = FileRole.INFO in roles or FileRole.DEVICE_INFO in roles
        looks_like_rank |= bool(_RANK_FOLDER.fullmatch(folder.path.name)) and not any(
            _RANK_FOLDER.fullmatch(each.name) for each in subfolders if each not in raw
        )
        if roles - _DESCRIPTIVE_ROLES or looks_like_rank or any(_OUTPUT_FOLDER.fullmatch(f.name) for f in subfolders):
            if not roles - _DESCRIPTIVE_ROLES:
                # The framework never parsed this capture, but msprof may have.
                named += [each for inner in raw for each in _rank_files(folder.listing(inner))]
            ranks = [each.rank for each in (*whole, *named) if each.rank is not None]
            yield Source(folder.path, {each.role: each.path for each in named}, ranks[0] if ranks else None)

    def probe_rank(self, source: Source, progress: Progress) -> int | None:
        for role in (FileRole.INFO, FileRole.DEVICE_INFO, FileRole.METADATA):
            if role in source.files:
                with suppress(InputError, OSError), json_object(source.files[role]) as content:
                    rank = as_rank(content.get("rank_id", content.get("distributed_args", {}).get("rank")))
                    if rank is not None:
                        return rank
        rank = _probed(source)[0]
        rank = super().probe_rank(source, progress) if rank is None else rank
        # MindFormers writes rank_3/…_ascend_ms, with or without a `profiler` folder between.
        above = (RANK_IN_NAME.fullmatch(name) for name in reversed(source.path.parts[-3:-1]))
        return next((int(found[1]) for found in above if found), None) if rank is None else rank

    def probe_card(self, source: Source) -> tuple[str, int]:
        _, host, device, _ = _probed(source)
        if device < 0 and FileRole.DEVICE_INFO in source.files:
            return str(source.path.parent), int(source.files[FileRole.DEVICE_INFO].suffix[1:])
        return host, device

    def probe_time_ns(self, source: Source, progress: Progress) -> int:
        time = _probed(source)[3]
        if not time and FileRole.INFO in source.files:
            with suppress(InputError, OSError), json_object(source.files[FileRole.INFO]) as info:
                time = int(float(info["end_info"]["collectionTimeEnd"]))
        return time or 0

    def read(self, source: Source, part: Part, request: ReadRequest) -> None:
        list(self.read_in_stages(source, part, request))

    def read_in_stages(self, source: Source, part: Part, request: ReadRequest) -> Iterator[None]:
        from rankscope.profiles.readers.ascend.rank_files import RankFiles

        return RankFiles(source, part, request).stages()

    def why_empty(self, source: Source) -> str:
        if not source.files.keys() <= _DESCRIPTIVE_ROLES:
            return super().why_empty(source)
        listing = list_folder(source.path, [])
        names = [source.path.name, *(each.name for each in listing.subfolders)]
        if any(map(_OUTPUT_FOLDER.fullmatch, names)):
            text = tr("Rank {rank}: {path} holds no database, kernel_details.csv or trace_view.json")
            return text.format(rank=source.rank, path=source.path)
        text = tr("Rank {rank}: {path} has not been parsed; run {tool} on it")
        return text.format(rank=source.rank, path=source.path, tool=parser_for(source.path))

    def host_calls(self, source: Source, windows: Windows, progress: Progress) -> list[HostCall]:
        if database := main_db(source):
            with suppress(InputError):
                return read_host_calls(database, windows)
        if FileRole.TRACE_VIEW not in source.files:
            return []
        from rankscope.profiles.readers.ascend.trace_view import read_trace_view_calls

        return read_trace_view_calls(source.files[FileRole.TRACE_VIEW], windows, progress)

    def host_records(self, source: Source, progress: Progress) -> "HostRecords | None":
        from rankscope.profiles.readers.ascend.host import database_host, trace_view_host

        trace = source.files.get(FileRole.TRACE_VIEW)
        if database := main_db(source):
            with suppress(InputError) if trace else nullcontext():
                if len((records := database_host(database, progress)).calls):
                    return records
        return trace_view_host(trace, progress) if trace else None

    def kernel_records(self, source: Source, progress: Progress, counters: bool) -> "KernelRecords | None":
        from rankscope.profiles.readers.ascend.kernel_records import database_records, table_records

        if database := main_db(source):
            with suppress(InputError):
                if records := database_records(database, progress, counters=counters):
                    return records
        table = source.files.get(FileRole.KERNELS)
        return table_records(table, progress, counters=counters) if table else None

    def memory_records(self, source: Source, progress: Progress) -> "MemoryRecords | None":
        from rankscope.profiles.readers.ascend.memory import read_memory

        return read_memory(source, progress)

    def handshakes(self, source: Source, progress: Progress) -> Handshakes | None:
        from rankscope.profiles.readers.ascend.handshakes import read_handshakes
        from rankscope.profiles.readers.ascend.trace_view import read_trace_view_handshakes

        if database := main_db(source):
            return read_handshakes(database, progress)
        timeline = source.files.get(FileRole.TRACE_VIEW)
        return read_trace_view_handshakes(timeline, progress) if timeline else None

    def hint(self, what: Recordable, info: RankInfo) -> str:
        return hints_for(info.path).get(what) or super().hint(what, info)


def _rank_files(folder: Folder) -> list[NamedFile]:
    """Those in the folder, and in the subfolders that the profiler makes."""
    found = named_files(folder)
    for subfolder in folder.subfolders:
        if _RANK_SUBFOLDER.fullmatch(subfolder.name):
            # Users also name whole rank folders device_0, device_1, …
            is_device = subfolder.name.lower().startswith("device")
            inner = named_files(folder.listing(subfolder))
            found += [each for each in inner if not is_device or each.role == FileRole.DEVICE_INFO]
    return [each for each in found if each.role not in _OTHER_READERS_ROLES]


def _is_mindspore_scratch(folder: Folder) -> bool:
    """Before 2.5, MindSpore's `profiler` folder holds the rank folders beside their raw data and their info files."""
    if folder.path.name.startswith("PROF_") and folder.path.parent.name == "profiler":
        folder = folder.listing(folder.path.parent)
    return folder.path.name == "profiler" and any(each.name.endswith("_ascend_ms") for each in folder.subfolders)


def _probed(source: Source) -> tuple[int | None, str, int, int | None]:
    if database := main_db(source):
        with suppress(InputError, OSError):
            return probe_main_db(database)
    return None, "", UNKNOWN, None


READER = AscendRankReader()
