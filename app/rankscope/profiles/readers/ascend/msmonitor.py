"""msmonitor's JSON lines: a record per kernel, communication operation and runtime call. They mark no steps."""

import codecs
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, count
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from rankscope.errors import InputError
from rankscope.files.streams import pieces
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.host.records import HostLayer, HostRecords, Launched, RecordedCalls, refuse_too_many, rows_with
from rankscope.profiles.model import Kernels
from rankscope.profiles.part import Part, positions
from rankscope.profiles.readers.ascend.hccl import Described, hccl_ops, message_bytes
from rankscope.profiles.readers.chrome_trace.events import MAX_DAMAGED_EVENTS, MAX_EVENT_BYTES, UNREADABLE
from rankscope.profiles.readers.chrome_trace.spans import SpanRows, launch_rows
from rankscope.profiles.readers.metadata import apply_metadata_text
from rankscope.progress import Progress

_TASKS = ("Kernel", "Communication")
_Time = Annotated[int, msgspec.Meta(ge=0, le=2**62)]


class _Record(msgspec.Struct, rename="camel", gc=False):
    kind: str
    name: str = ""
    start_ns: _Time = 1
    end_ns: _Time = 0
    device_id: int = -1
    stream_id: int = -1
    thread_id: int = 0
    correlation_id: int = 0  # the same on a kernel and the call that launched it
    type: str = ""
    comm_name: str = ""
    data_type: str = ""
    count: int = -1
    value: Any = None


_decoder = msgspec.json.Decoder(_Record, strict=False)


def read_msmonitor(paths: Sequence[Path], part: Part, progress: Progress) -> None:
    rank = part.infos[0].rank
    names: defaultdict[str, int] = defaultdict(count().__next__)
    blocks: list[Kernels] = []
    described: list[Described] = []
    times: list[tuple[int, int]] = []
    launches: list[SpanRows] = []
    links = [np.zeros(0, np.int64)]
    for path in paths:
        for batch in _batches(path, part.warnings, progress):
            timed = [each for each in batch if each.end_ns >= each.start_ns]
            computing = [each for each in timed if each.kind == "Kernel" and not _communicates(each)]
            start, end = [each.start_ns for each in computing], [each.end_ns for each in computing]
            name = positions([each.name for each in computing], names)[0]
            stream = [each.stream_id % 2**15 if each.stream_id >= 0 else UNKNOWN for each in computing]
            blocks.append(Kernels.of(len(name), rank=rank, step=0, start=start, end=end, name=name, stream=stream))
            links.append(np.array([each.correlation_id % 2**62 for each in computing], np.int64))
            calls = [(each.start_ns, each.correlation_id % 2**62) for each in timed if each.kind.endswith("API")]
            launches.append(SpanRows.from_rows(("start", "link"), [call for call in calls if call[1]]))
            talking = [each for each in timed if each.kind == "Communication"]
            described += [(each.name, each.comm_name, message_bytes(each.count, each.data_type)) for each in talking]
            times += [(each.start_ns, each.end_ns) for each in talking]
            for each in (computing or talking)[:1]:
                part.update_info(device=each.device_id)
            for each in batch:
                if each.kind == "parallel_group_info":
                    text = each.value if isinstance(each.value, str) else json.dumps(each.value)
                    apply_metadata_text(each.kind, text, part, path)
    kernels = Kernels.join(blocks)
    called = SpanRows.join(launches).in_order()
    launch = np.r_[called.start, UNKNOWN][launch_rows(called, np.concatenate(links))]
    kernels = kernels.replace(name=kernels.name + part.add_distinct_names(names), launch=launch)
    part.kernels = kernels.take(np.argsort(kernels.start, kind="stable"))
    part.ops = hccl_ops(part, described, 0, *np.array(times, np.int64).reshape(-1, 2).T)


def read_msmonitor_calls(
    paths: Sequence[Path], windows: list[tuple[int, int]], progress: Progress
) -> list[tuple[int, int, str]]:
    return [
        (each.start_ns, each.end_ns, each.name)
        for path in paths
        for batch in _batches(path, [], progress)
        for each in batch
        if each.kind.endswith("API") and any(each.start_ns < end and each.end_ns > start for start, end in windows)
    ]


def read_msmonitor_host(paths: Sequence[Path], progress: Progress) -> HostRecords:
    names: defaultdict[str, int] = defaultdict(count().__next__)
    blocks, work, total = [], [], 0
    for batch in chain.from_iterable(_batches(path, [], progress) for path in paths):
        rows = [
            (each.start_ns, each.end_ns, names[each.name], each.thread_id % 2**32, each.correlation_id % 2**62)
            for each in batch
            if each.kind.endswith("API")
        ]
        refuse_too_many(total := total + len(rows))
        blocks.append(RecordedCalls.from_rows(("start", "end", "name", "thread", "link"), rows))
        tasks = [(each.start_ns, each.end_ns, each.correlation_id % 2**62) for each in batch if each.kind in _TASKS]
        work.append(SpanRows.from_rows(("start", "end", "link"), tasks))
    calls, device = RecordedCalls.join(blocks), SpanRows.join(work)
    launched = Launched(device.start, device.end, rows_with(calls.link, calls.link > 0, device.link))
    return HostRecords(calls.replace(layer=np.full(len(calls), HostLayer.RUNTIME, np.int8)), list(names), launched)


def _communicates(kernel: _Record) -> bool:
    """The kernels that carry out an operation repeat its time."""
    return kernel.name.lower().startswith(("hcom_", "hccl")) or kernel.type.upper() in ("HCCL", "COMMUNICATION")


def _batches(path: Path, warnings: list[str], progress: Progress) -> Iterator[list[_Record]]:
    rest, damaged = b"", 0
    with closing(pieces(path)) as stream:
        for piece in chain(stream, [b"\n"]):
            progress.check()
            text, _, rest = (rest + piece).removeprefix(codecs.BOM_UTF8).rpartition(b"\n")
            try:
                records = _decoder.decode_lines(text)
            except UNREADABLE:
                records = []
                for line in filter(bytes.strip, text.splitlines()):
                    try:
                        records.append(_decoder.decode(line))
                    except UNREADABLE:
                        damaged += 1
            if damaged > MAX_DAMAGED_EVENTS or len(rest) > MAX_EVENT_BYTES:
                raise InputError(tr("{file} does not hold one msmonitor record per line").format(file=path))
            yield records
    if damaged:
        warnings.append(tr("{file}: {count:,} damaged events were skipped").format(file=path, count=damaged))
