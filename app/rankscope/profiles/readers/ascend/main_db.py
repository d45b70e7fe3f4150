"""A rank's main database, as PyTorch, MindSpore, msprof and msmonitor write it."""

from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from rankscope.errors import InputError
from rankscope.files.sqlite import Database, open_database
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import Frequencies, HostKind, HostSpans, Spans
from rankscope.profiles.naming import step_number
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.device_work import read_copies, read_kernels, read_ops
from rankscope.profiles.readers.ascend.strings import strings_like
from rankscope.profiles.readers.metadata import apply_metadata_text, as_rank
from rankscope.profiles.readers.reader import ReadRequest
from rankscope.profiles.steps import step_of_launch
from rankscope.progress import Progress

_NO_END = np.iinfo(np.int64).max // 2
_BY_START = itemgetter(0)


def read_main_db(path: Path, part: Part, progress: Progress, *, details: bool, launches: bool = True) -> None:
    list(main_db_stages(path, part, ReadRequest(progress, details, launches)))


def main_db_stages(path: Path, part: Part, request: ReadRequest) -> Iterator[None]:
    """Reads it with a pause between tables, as `Reader.read_in_stages` does."""
    details = request.details
    with open_database(path, request.progress) as db:
        if not db.has("STRING_IDS") or not (db.has("COMMUNICATION_OP") or db.has("TASK")):
            raise InputError(tr("{file} holds no device activity").format(file=path))
        yield
        steps = _read_steps(db, part.infos[0].rank)
        yield
        ops = read_ops(db, part, steps, request.op_names, details=details, launches=request.launches)
        if details:
            copy_types, loaders = strings_like(db, "MEMCPY_ASYNC", "enumerate(*DataLoader*")
            kernels = read_kernels(db, part, steps)
        yield
        for key, text in db.optional_rows("META_DATA", "name", "value"):
            apply_metadata_text(key, text, part, path)
        yield
        _read_identity(db, part)
        yield
        if details:
            pauses = _read_pauses(db, part, steps, loaders)
            yield
            part.kernels, part.pauses, part.frequencies = kernels, pauses, _read_frequencies(db, part)
            part.copies = read_copies(db, part, steps, copy_types)
        if _NO_END in steps.end.tolist():
            last = max(ops.end.max(initial=0), part.kernels.end.max(initial=0))
            ends = np.maximum(np.r_[steps.start[1:], last], steps.start)
            steps = steps.replace(end=np.where(steps.end == _NO_END, ends, steps.end))
        part.ops, part.step_spans, part.partial = ops, steps, not details
        if details and db.has("MEMORY_RECORD"):
            from rankscope.profiles.readers.ascend.memory import add_database_peaks

            add_database_peaks(db, part)
        yield


def probe_main_db(path: Path) -> tuple[int | None, str, int, int | None]:
    """Rank, host, device and the time of recording, as far as the file knows them."""
    with open_database(path) as db:
        mapping = db.optional_rows("RANK_DEVICE_MAP", "rankId", "deviceId")
        ranks = [rank for row in mapping if (rank := as_rank(row[0])) is not None]
        devices = [device for row in mapping if (device := as_rank(row[1])) is not None]
        hosts = db.optional_rows("HOST_INFO", "hostUid")
        times = [
            time
            for table in ("STEP_TIME", "COMMUNICATION_OP", "TASK")
            if db.has(table, "startNs")
            for (time,) in db.rows(f"SELECT CAST(startNs AS INTEGER) FROM {table} LIMIT 1")
        ]
    return min(ranks, default=None), str(hosts[0][0]) if hosts else "", min(devices, default=UNKNOWN), [*times, None][0]


def read_host_calls(path: Path, windows: list[tuple[int, int]]) -> list[tuple[int, int, str]]:
    """Start, end and name of the framework and runtime calls that overlap any window."""
    overlaps = " OR ".join(
        f"(CAST(startNs AS INTEGER) < {end:d} AND CAST(endNs AS INTEGER) > {start:d})" for start, end in windows
    )
    calls: list[tuple[int, int, str]] = []
    with open_database(path) as db:
        for table in ("PYTORCH_API", "CANN_API"):
            if windows and db.has(table, "startNs", "endNs", "name"):
                source = f"{table} JOIN STRING_IDS ON STRING_IDS.id = name WHERE {overlaps}"
                (start, end), (names,) = db.columns(source, ("startNs", "endNs"), ("value",))
                calls += zip(start.tolist(), end.tolist(), names, strict=True)
    return calls


def _read_steps(db: Database, rank: int) -> Spans:
    if db.has("STEP_TIME", "id", "startNs", "endNs"):
        marks = db.integer_rows("STEP_TIME WHERE startNs IS NOT NULL", "startNs", "endNs", "id")
    else:
        names = strings_like(db, "ProfilerStep#*")[0] if db.has("PYTORCH_API") else {}
        marks = [(start, end, step_number(name)) for start, end, name in _framework_calls(db, names)]
    # A step that was cut off by the end of the capture has no end.
    rows = [(start, _NO_END if end < start else end, step) for start, end, step in sorted(marks, key=_BY_START)]
    start, end, step = np.array(rows, np.int64).reshape(-1, 3).T.copy()
    return Spans.of(len(rows), rank=rank, step=step, start=start, end=end)


def _framework_calls(db: Database, names: dict[int, str]) -> list[tuple[int, int, str]]:
    """Start, end and name of the calls that have one of these names."""
    if not names or not db.has("PYTORCH_API", "startNs", "endNs", "name"):
        return []
    rows = db.integer_rows(f"PYTORCH_API WHERE name IN ({str(list(names))[1:-1]})", "startNs", "endNs", "name")
    return [(start, end, names[name]) for start, end, name in rows]


def _read_pauses(db: Database, part: Part, steps: Spans, loaders: dict[int, str]) -> HostSpans:
    found = [(*call, HostKind.DATALOADER.value) for call in _framework_calls(db, loaders)]
    if db.has("GC_RECORD", "startNs", "endNs"):
        spans = db.integer_rows("GC_RECORD", "startNs", "endNs")
        found += [(start, end, "GC", HostKind.GC.value) for start, end in spans]
    number = {name: part.add_distinct_names([name]) for name in dict.fromkeys(row[2] for row in found)}
    rows = sorted(
        [(start, end, number[name], kind) for start, end, name, kind in found if end > start >= 0], key=_BY_START
    )
    if not rows:
        return HostSpans.of()
    start, end, name, kind = np.array(rows, np.int64).T.copy()
    step = step_of_launch(steps, start, start)
    return HostSpans.of(len(rows), rank=part.infos[0].rank, step=step, start=start, end=end, name=name, kind=kind)


def _read_frequencies(db: Database, part: Part) -> Frequencies:
    if not db.has("AICORE_FREQ", "deviceId", "timestampNs", "freq"):
        return Frequencies.of()
    info, rows = part.infos[0], db.integer_rows("AICORE_FREQ WHERE freq > 0", "timestampNs", "freq", "deviceId")
    rows = sorted([row for row in rows if row[2] == info.device] or rows, key=_BY_START)
    time, mhz, _ = np.array(rows, np.int64).reshape(-1, 3).T.copy()
    return Frequencies.of(len(rows), rank=info.rank, time=time, mhz=mhz)


def _read_identity(db: Database, part: Part) -> None:
    facts: dict[str, Any] = {}
    for host, name in db.optional_rows("HOST_INFO", "hostUid", "hostName")[:1]:
        facts.update(host=str(host or name or ""), host_name=str(name or ""))
    for (chip,) in db.optional_rows("NPU_INFO", "name")[:1]:
        facts.update(chip=str(chip or ""))
    devices = [row for row in db.optional_rows("RANK_DEVICE_MAP", "deviceId") if as_rank(row[0]) is not None]
    if len(devices) != 1 and db.has("TASK", "deviceId"):
        ((low, high),) = db.rows("SELECT min(deviceId), max(deviceId) FROM TASK")  # far quicker than counting
        if low != high:
            devices = db.rows("SELECT deviceId FROM TASK GROUP BY 1 ORDER BY count(*) DESC")
        elif low is not None:
            devices = [(low,)]
    if devices and (device := as_rank(devices[0][0])) is not None:
        facts.update(device=device)
    part.update_info(**facts)
