"""The traces of `torch.profiler`, which may have any name and so are known by their content."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rankscope.errors import InputError
from rankscope.i18n import mark, tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import RankInfo
from rankscope.profiles.part import Part
from rankscope.profiles.readers.chrome_trace.header import (
    is_pytorch_trace,
    merged_ranks,
    recorded_rank,
    recorded_span_ns,
    recorded_time_ns,
)
from rankscope.profiles.readers.reader import Hints, HostCall, Reader, ReadRequest, Recordable, Windows
from rankscope.profiles.readers.sources import RANK_IN_NAME, Source
from rankscope.progress import Progress

if TYPE_CHECKING:
    from rankscope.profiles.host.records import HostRecords
    from rankscope.profiles.memory.records import MemoryRecords
    from rankscope.profiles.operators.records import KernelRecords

# The worker's name, which by default is the host's and the process id, and the time of writing.
_DEFAULT_NAME = re.compile(r"(.+?)(?:_\d+)?\.\d{13,19}\.pt\.trace\.json(?:\.gz)?")
_HINTS: Hints = {
    Recordable.KERNELS: mark("Add ProfilerActivity.CUDA to torch.profiler's activities."),
    Recordable.COMMUNICATION: mark(
        "Record every rank with ProfilerActivity.CPU, ProfilerActivity.CUDA and record_shapes=True."
    ),
    Recordable.STEPS: mark("Give the profiler a schedule, and call its step() after each training step."),
    Recordable.HOST_CALLS: mark("Add ProfilerActivity.CPU to torch.profiler's activities."),
    Recordable.GC: mark(
        "Record with with_stack=True and "
        "experimental_config=torch.profiler._ExperimentalConfig(record_python_gc_info=True)."
    ),
    Recordable.SHAPES: mark("Record with record_shapes=True."),
    Recordable.MEMORY: mark("Record with profile_memory=True."),
    Recordable.LINKS: mark("PyTorch traces record no link matrix."),
}
_CPU_HINTS: Hints = {
    Recordable.KERNELS: _HINTS[Recordable.HOST_CALLS],
    Recordable.COMMUNICATION: mark("Record every rank with ProfilerActivity.CPU and record_shapes=True."),
}


class PytorchTraceReader(Reader):
    key = "pytorch"
    looks_for = mark("PyTorch traces (.json, .json.gz)")
    suffixes = (".json", ".json.gz")
    hints = _HINTS
    reports_guessed_rank = True
    reads_pieces_together = True

    def sources_at(self, path: Path, warnings: list[str]) -> list[Source]:
        return [Source(path, {"trace": path})] if is_pytorch_trace(path) else []

    def split(self, source: Source, progress: Progress) -> list[Source]:
        with suppress(InputError, OSError):
            if ranks := merged_ranks(source.path, progress):
                time = self.probe_time_ns(source, progress)
                return [replace(source, rank=rank, piece=rank, probed=time) for rank in ranks]
        return [source]

    def probe_card(self, source: Source) -> tuple[str, int]:
        named = _DEFAULT_NAME.fullmatch(source.path.name)
        return named[1] if named else "", UNKNOWN

    def probe_span_ns(self, source: Source, progress: Progress) -> tuple[int, int] | None:
        with suppress(InputError, OSError):
            return recorded_span_ns(source.path, progress)
        return None

    def probe_rank(self, source: Source, progress: Progress) -> int | None:
        with suppress(InputError, OSError):
            if (rank := recorded_rank(source.path, progress)) is not None:
                return rank
        found = RANK_IN_NAME.search(source.path.name) or RANK_IN_NAME.fullmatch(source.path.parent.name)
        return int(found[1]) if found else None

    def probe_time_ns(self, source: Source, progress: Progress) -> int:
        with suppress(InputError, OSError):
            return source.probed or recorded_time_ns(source.path, progress)
        return 0

    def read(self, source: Source, part: Part, request: ReadRequest) -> None:
        """The file is parsed whole whatever is wanted of it, so nothing is left for later."""
        from rankscope.profiles.readers.pytorch.kineto import read_kineto

        part.update_info(source=tr("PyTorch trace"))
        read_kineto(source.path, part, request.progress, only_rank=source.is_only_rank)

    def read_together(self, sources: Sequence[Source], parts: Sequence[Part], request: ReadRequest) -> None:
        from rankscope.profiles.readers.pytorch.kineto import read_merged

        for part in parts:
            part.update_info(source=tr("merged PyTorch trace"))
        read_merged(sources[0].path, parts, request.progress)

    def host_calls(self, source: Source, windows: Windows, progress: Progress) -> list[HostCall]:
        from rankscope.profiles.readers.pytorch.kineto import read_kineto_calls

        return read_kineto_calls(source.path, windows, progress, source.piece)

    def host_records(self, source: Source, progress: Progress) -> "HostRecords | None":
        from rankscope.profiles.readers.pytorch.host import trace_host

        return trace_host(source.path, progress, source.piece)

    def kernel_records(self, source: Source, progress: Progress, counters: bool) -> "KernelRecords | None":
        from rankscope.profiles.readers.pytorch.kernel_records import trace_records

        return trace_records(source.path, progress)

    def kernel_records_together(
        self, source: Source, pieces: Sequence[int], progress: Progress
    ) -> "dict[int, KernelRecords]":
        from rankscope.profiles.readers.pytorch.kernel_records import merged_trace_records

        return merged_trace_records(source.path, pieces, progress)

    def memory_records(self, source: Source, progress: Progress) -> "MemoryRecords | None":
        from rankscope.profiles.readers.pytorch.memory import read_trace_memory

        return read_trace_memory(source.path, progress, source.piece)

    def hint(self, what: Recordable, info: RankInfo) -> str:
        return _CPU_HINTS[what] if info.on_cpu and what in _CPU_HINTS else super().hint(what, info)


READER = PytorchTraceReader()
