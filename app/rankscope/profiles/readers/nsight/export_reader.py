"""Recognises Nsight Systems' exports, and finds the ranks in each."""

import shlex
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rankscope.errors import InputError
from rankscope.files.sqlite import open_database
from rankscope.i18n import mark, tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.part import Part
from rankscope.profiles.readers.nsight.target import GpuProcess, gpu_processes, is_export
from rankscope.profiles.readers.reader import Hints, HostCall, Reader, ReadRequest, Recordable, Windows
from rankscope.profiles.readers.sources import Source, is_database, rank_in_name
from rankscope.progress import Progress

if TYPE_CHECKING:
    from rankscope.profiles.host.records import HostRecords

_REPORT_SUFFIXES = (".nsys-rep", ".qdrep")
_HINTS: Hints = {
    Recordable.KERNELS: mark("Record with nsys profile --trace=cuda,nvtx --cuda-graph-trace=node."),
    Recordable.COMMUNICATION: mark(
        "Record every rank with nsys profile --trace=cuda,nvtx, and export with --include-blobs=true."
    ),
    Recordable.STEPS: mark('Wrap each training step in an NVTX range: torch.cuda.nvtx.range(f"step {number}").'),
    Recordable.HOST_CALLS: mark("Record with --trace=cuda,nvtx, inside torch.autograd.profiler.emit_nvtx()."),
    Recordable.GC: mark('From gc.callbacks, push and pop an NVTX range named "Python GC".'),
    Recordable.SHAPES: mark(
        "Shapes are not read from Nsight Systems; record with torch.profiler and record_shapes=True."
    ),
    Recordable.MEMORY: mark(
        "Memory is not read from Nsight Systems; record with torch.profiler and profile_memory=True."
    ),
    Recordable.LINKS: mark("Nsight Systems records no link matrix."),
}


class NsightExportReader(Reader):
    key = "nsight"
    looks_for = mark("Nsight Systems exports (.sqlite)")
    suffixes = (".sqlite", ".sqlite3", *_REPORT_SUFFIXES)
    hints = _HINTS

    def knows_name(self, name: str) -> bool:
        return name.lower().endswith(_REPORT_SUFFIXES)

    def sources_at(self, path: Path, warnings: list[str]) -> list[Source]:
        """A report stands for the export beside it."""
        if self.knows_name(path.name):
            export = path.with_suffix(".sqlite")
            if export.is_file():
                return self.sources_at(export, warnings)
            text = tr("{file} is in Nsight Systems' own format. Export it, and open the result: {command}")
            command = f"nsys export --type sqlite --output {shlex.quote(str(export))} {shlex.quote(str(path))}"
            raise InputError(text.format(file=path.name, command=command))
        if not is_database(path):
            return []
        with open_database(path) as db:
            return [Source(path, {"export": path})] if is_export(db) else []

    def split(self, source: Source, progress: Progress) -> list[Source]:
        with suppress(InputError, OSError), open_database(source.path, progress) as db:
            if processes := gpu_processes(db):
                return [replace(source, piece=at, probed=each) for at, each in enumerate(processes)]
        return [source]

    def probe_rank(self, source: Source, progress: Progress) -> int | None:
        process: GpuProcess | None = source.probed
        if process and (process.rank is not None or not process.is_alone):
            return process.rank
        return rank_in_name(source.path.name)

    def probe_card(self, source: Source) -> tuple[str, int]:
        return (source.probed.host, source.probed.gpu) if source.probed else ("", UNKNOWN)

    def probe_time_ns(self, source: Source, progress: Progress) -> int:
        return (self.probe_span_ns(source, progress) or (0, 0))[0]

    def probe_span_ns(self, source: Source, progress: Progress) -> tuple[int, int] | None:
        return source.probed.span_ns if source.probed else None

    def read(self, source: Source, part: Part, request: ReadRequest) -> None:
        from rankscope.profiles.readers.nsight.activity import read_activity

        with open_database(source.path, request.progress) as db:
            if not source.probed:
                gpu_processes(db)  # raises if the reason is damage
                text = tr("{file} holds no CUDA kernels; record with nsys profile --trace=cuda,nvtx")
                raise InputError(text.format(file=source.path))
            part.update_info(source=tr("Nsight Systems export"))
            read_activity(db, source.probed, part)

    def host_calls(self, source: Source, windows: Windows, progress: Progress) -> list[HostCall]:
        from rankscope.profiles.readers.nsight.activity import read_calls

        with open_database(source.path, progress) as db:
            processes, at = gpu_processes(db), source.piece or 0
            return read_calls(db, processes[at], windows) if at < len(processes) else []

    def host_records(self, source: Source, progress: Progress) -> "HostRecords | None":
        from rankscope.profiles.readers.nsight.host import export_host

        with open_database(source.path, progress) as db:
            processes, at = gpu_processes(db), source.piece or 0
            return export_host(db, processes[at]) if at < len(processes) else None


READER = NsightExportReader()
