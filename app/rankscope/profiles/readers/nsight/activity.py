"""One rank's kernels, copies and host calls, from the tables that CUPTI filled."""

import re

import numpy as np

from rankscope.files.sqlite import Database
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import Kernels
from rankscope.profiles.part import Part
from rankscope.profiles.readers.chrome_trace.spans import SpanRows, launch_rows
from rankscope.profiles.readers.nsight.nccl import nccl_operations
from rankscope.profiles.readers.nsight.payloads import NVTX, nvtx_source
from rankscope.profiles.readers.nsight.ranges import pauses_in, plain_name, read_ranges, steps_in
from rankscope.profiles.readers.nsight.target import GRAPHS, KERNELS, GpuProcess, process_of
from rankscope.profiles.readers.reader import HostCall, Windows
from rankscope.profiles.steps import step_of_launch

RUNTIME = "CUPTI_ACTIVITY_KIND_RUNTIME"
COPIES = "CUPTI_ACTIVITY_KIND_MEMCPY"
_NCCL_KERNEL = re.compile(r"(?:void )?nccl\w*Kernel")
_API_VERSION = re.compile(r"_v\d{4,}$")
# By ENUM_CUDA_MEMCPY_OPER and ENUM_CUDA_MEM_KIND. Together they give the names that PyTorch's profiler uses.
_DIRECTIONS = {1: "HtoD", 2: "DtoH", 8: "DtoD", 9: "HtoH", 10: "PtoP", 11: "HtoD", 12: "DtoH", 13: "DtoD"}
_MEMORY_KINDS = {0: "Pageable", 1: "Pinned", 2: "Device", 3: "Array", 4: "Managed", 5: "Device", 6: "Managed"}
_KINDS_APART = 32  # a copy's three kinds travel as the digits of one number


def read_activity(db: Database, process: GpuProcess, part: Part) -> None:
    part.update_info(host=process.host, host_name=process.host, device=process.gpu, chip=process.chip)
    if process.world_size:
        part.world_size = part.parallel_settings["world_size"] = process.world_size
    launches, ranges = _launches(db, process), read_ranges(db, process)
    work = SpanRows.join([_kernels(db, process, part), _graphs(db, process, part)]).in_order()
    extent = launches if len(launches) else work
    part.step_spans = steps_in(ranges, part.infos[0].rank, int(extent.start.min()), int(extent.end.max()))
    part.pauses = pauses_in(ranges, part)
    kernels = _timed(work, launches, part)
    communicates = np.array([bool(_NCCL_KERNEL.match(name)) for name in part.names], bool)[kernels.name]
    thread = np.r_[launches.thread, UNKNOWN][launch_rows(launches, work.link[communicates])]
    part.kernels = kernels.take(~communicates)
    part.ops = nccl_operations(part, kernels.take(communicates), thread, ranges, sized=not process.shares_process)
    part.copies = _timed(_copies(db, process, part), launches, part)
    # A recording that starts or stops within a step leaves marks with no work under them.
    part.step_spans = part.step_spans.take(np.isin(part.step_spans.step, kernels.step))


def read_calls(db: Database, process: GpuProcess, windows: Windows) -> list[HostCall]:
    base = process.base_ns
    overlaps = " OR ".join(f"(start < {end - base:d} AND end > {start - base:d})" for start, end in windows)
    tables = {NVTX: nvtx_source(db), RUNTIME: ("value", f"{RUNTIME} JOIN StringIds ON id = nameId")}
    calls: list[HostCall] = []
    for table, (name, source) in tables.items():
        if db.has(table, "start", "end"):
            source += f" WHERE {process_of(db, table)} = {process.process:d} AND ({overlaps})"
            (start, end), (names,) = db.columns(source, ("start", "end"), (name,))
            calls += zip((start + base).tolist(), (end + base).tolist(), map(call_name, names), strict=True)
    return calls


def call_name(text: str) -> str:
    return _API_VERSION.sub("", plain_name(text))


def _launches(db: Database, process: GpuProcess) -> SpanRows:
    if not db.has(RUNTIME, "start", "end", "correlationId", "globalTid"):
        return SpanRows.of()
    source = f"{RUNTIME} WHERE {process_of(db, RUNTIME)} = {process.process:d} AND end >= start"
    start, end, link, thread = db.integers(source, "start", "end", "correlationId", "globalTid & 0xFFFFFF")
    base = process.base_ns
    return SpanRows.of(len(start), start=start + base, end=end + base, link=link, thread=thread).in_order()


def _device_rows(db: Database, process: GpuProcess, table: str, name: str) -> SpanRows:
    """`thread` holds the stream, and `name` the value of that SQL."""
    if not db.has(table, "start", "end", "deviceId"):
        return SpanRows.of()
    own = f"{process_of(db, table)} = {process.process:d} AND deviceId = {process.device:d} AND end >= start"
    optional = (db.first_column(table, column) for column in ("streamId", "correlationId"))
    start, end, named, stream, link = db.integers(f"{table} WHERE {own}", "start", "end", name, *optional)
    base = process.base_ns
    return SpanRows.of(len(start), start=start + base, end=end + base, name=named, thread=stream, link=link).in_order()


def _kernels(db: Database, process: GpuProcess, part: Part) -> SpanRows:
    rows = _device_rows(db, process, KERNELS, db.first_column(KERNELS, "demangledName", "shortName", "name"))
    ids, position = np.unique(rows.name, return_inverse=True)
    texts = dict(db.rows(f"SELECT id, value FROM StringIds WHERE id IN ({','.join(map(str, ids.tolist()))})"))
    return rows.replace(name=position + part.add_distinct_names(str(texts.get(each) or "?") for each in ids.tolist()))


def _graphs(db: Database, process: GpuProcess, part: Part) -> SpanRows:
    """By default a CUDA graph is traced as one piece."""
    rows = _device_rows(db, process, GRAPHS, "0")
    if not len(rows):
        return rows
    text = tr(
        "CUDA graphs were traced whole, so any communication and waiting inside them counts as compute; "
        "record with --cuda-graph-trace=node"
    )
    part.warnings.append(text)
    return rows.replace(name=rows.name + part.add_distinct_names(["CUDA graph"]))


def _copies(db: Database, process: GpuProcess, part: Part) -> SpanRows:
    direction, source, target = (
        f"ifnull({db.first_column(COPIES, column)}, {_KINDS_APART - 1})"
        for column in ("copyKind", "srcKind", "dstKind")
    )
    rows = _device_rows(db, process, COPIES, f"({direction} * {_KINDS_APART} + {source}) * {_KINDS_APART} + {target}")
    codes, position = np.unique(rows.name, return_inverse=True)
    return rows.replace(name=position + part.add_distinct_names(map(_copy_name, codes.tolist())))


def _copy_name(code: int) -> str:
    rest, target = divmod(code, _KINDS_APART)
    direction, source = divmod(rest, _KINDS_APART)
    ends = " -> ".join(_MEMORY_KINDS.get(each, "Unknown") for each in (source, target))
    return f"Memcpy {_DIRECTIONS.get(direction, 'Unknown')} ({ends})"


def _timed(work: SpanRows, launches: SpanRows, part: Part) -> Kernels:
    launch = np.r_[launches.start, UNKNOWN][launch_rows(launches, work.link)]
    # Correlation ids only grow, so one below them all was launched before the recording began.
    launch[(work.link >= 0) & (work.link < (launches.link.min() if len(launches) else 0))] = 0
    return Kernels.of(
        len(work),
        **{"rank": part.infos[0].rank, "start": work.start, "end": work.end, "name": work.name, "launch": launch},
        step=step_of_launch(part.step_spans, launch, work.start),
        stream=work.thread,
    )
