"""A process's NVTX ranges and CUDA calls. PyTorch's `emit_nvtx` puts a range around each operator."""

import re

from rankscope.files.sqlite import Database
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.host.records import HostLayer, HostRecords, Launched, RecordedCalls, refuse_too_many, rows_with
from rankscope.profiles.part import positions
from rankscope.profiles.readers.nsight.activity import COPIES, RUNTIME, call_name
from rankscope.profiles.readers.nsight.payloads import NVTX, nvtx_source
from rankscope.profiles.readers.nsight.target import GRAPHS, KERNELS, GpuProcess, process_of

_SEQUENCE = re.compile(r", seq = (\d{1,18})")


def export_host(db: Database, process: GpuProcess) -> HostRecords:
    tables = {NVTX: nvtx_source(db), RUNTIME: ("value", f"{RUNTIME} JOIN StringIds ON id = nameId")}
    names: list[str] = []
    base, parts = process.base_ns, []
    for table, (name, source) in tables.items():
        if not db.has(table, "start", "end"):
            continue
        source += f" WHERE {process_of(db, table)} = {process.process:d} AND end >= start"
        refuse_too_many(len(names) + db.rows(f"SELECT count(*) FROM {source}")[0][0])
        thread = f"{db.first_column(table, 'globalTid')} & 0xFFFFFF"
        wanted = ("start", "end", thread, db.first_column(table, "correlationId"))
        (start, end, threads, link), (texts,) = db.columns(source, wanted, (name,))
        columns = {"start": start + base, "end": end + base, "thread": threads, "link": link}
        if table == NVTX:
            columns["sequence"] = [int(found[1]) if (found := _SEQUENCE.search(each)) else UNKNOWN for each in texts]
            columns["forward_thread"] = ["Backward" in each for each in texts]
        layer = HostLayer.FRAMEWORK if table == NVTX else HostLayer.RUNTIME
        parts.append(RecordedCalls.of(len(start), layer=int(layer), **columns))
        names += map(call_name, texts)
    number, distinct = positions(names)
    calls, launched = RecordedCalls.join(parts).replace(name=number), []
    for table in (KERNELS, GRAPHS, COPIES):
        if db.has(table, "start", "end", "deviceId", "correlationId"):
            own = f"{process_of(db, table)} = {process.process:d} AND deviceId = {process.device:d}"
            start, end, link = db.integers(f"{table} WHERE {own}", "start", "end", "correlationId")
            launched.append(Launched(start + base, end + base, rows_with(calls.link, calls.link >= 0, link)))
    return HostRecords(calls, list(distinct), Launched.join(launched))
