"""A rank's main database, as PyTorch, MindSpore, msprof and msmonitor write it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rankscope.errors import InputError
from rankscope.files.sqlite import Database, open_database
from rankscope.formatting import MAX_RANK
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN, repeated
from rankscope.profiles.model import Frequencies, HostKind, HostSpans, Kernels, Ops, Spans, is_point_to_point
from rankscope.profiles.naming import op_kinds, step_number, tag_group
from rankscope.profiles.part import Part
from rankscope.profiles.readers.metadata import apply_metadata_text, as_rank
from rankscope.profiles.steps import step_of_launch
from rankscope.progress import Progress

# By ENUM_HCCL_DATA_TYPE id, from -1; the first and last entries stand for any other.
_ELEMENT_BYTES = np.array([0, 1, 2, 4, 2, 4, 8, 8, 1, 2, 4, 8, 2, 16, 0, 1, 1, 1, 1, 0])
_NO_TEXT = "N/A"
_FEW_ROWS, _DENSE_IDS = 1000, 100_000
_NO_END = np.iinfo(np.int64).max // 2


def read_main_db(path: Path, part: Part, progress: Progress, *, details: bool, launches: bool = True) -> None:
    rank = part.infos[0].rank
    with open_database(path, progress) as db:
        if not db.has("STRING_IDS") or not (db.has("COMMUNICATION_OP") or db.has("TASK")):
            raise InputError(tr("{file} holds no device activity").format(file=path))
        steps = _read_steps(db, rank)
        ops = _read_ops(db, part, steps, details=details, launches=launches)
        for key, text in db.optional_rows("META_DATA", "name", "value"):
            apply_metadata_text(key, text, part, path)
        _read_identity(db, part)
        if details:
            copy_types, loaders = _strings_like(db, "MEMCPY_ASYNC", "enumerate(*DataLoader*")
            kernels, pauses = _read_kernels(db, part, steps), _read_pauses(db, part, steps, loaders)
            part.kernels, part.pauses, part.frequencies = kernels, pauses, _read_frequencies(db, part)
            part.copies = _read_copies(db, part, steps, copy_types)
        if (steps.end == _NO_END).any():
            last = max(ops.end.max(initial=0), part.kernels.end.max(initial=0))
            ends = np.maximum(np.r_[steps.start[1:], last], steps.start)
            steps = steps.replace(end=np.where(steps.end == _NO_END, ends, steps.end))
        part.ops, part.step_spans, part.partial = ops, steps, not details
        if details and db.has("MEMORY_RECORD"):
            from rankscope.profiles.readers.ascend.memory import add_database_peaks

            add_database_peaks(db, part)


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


def _texts(db: Database, ids: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Look up STRING_IDS: each id's position among the distinct texts, and those texts."""
    if not len(ids):
        return ids, []
    if 0 <= ids.min() <= ids.max() < _DENSE_IDS:
        used = np.bincount(ids) > 0
        distinct, position = used.nonzero()[0], (used.cumsum() - 1).take(ids)
    else:
        position = (distinct := np.unique(ids)).searchsorted(ids)
    wanted = distinct.tolist()
    if len(wanted) < _FEW_ROWS:
        text_of = dict(db.rows(f"SELECT id, ifnull(value, '') || '' FROM STRING_IDS WHERE id IN ({str(wanted)[1:-1]})"))
    else:
        (found,), (values,) = db.columns(
            f"STRING_IDS WHERE id BETWEEN {wanted[0]} AND {wanted[-1]}", ("id",), ("value",)
        )
        text_of = dict(zip(found.tolist(), values, strict=True))
    return position, [text_of.get(each, _NO_TEXT) for each in wanted]


def _read_steps(db: Database, rank: int) -> Spans:
    if db.has("STEP_TIME", "id", "startNs", "endNs"):
        step, start, end = db.integers("STEP_TIME WHERE startNs IS NOT NULL", "id", "startNs", "endNs")
    else:
        start, end, names = _framework_calls(db, *_strings_like(db, "ProfilerStep#*"))
        step = np.array(list(map(step_number, names)), np.int64)
    # A step that was cut off by the end of the capture has no end.
    end = np.where(end < start, _NO_END, end)
    return Spans.of(len(step), rank=rank, step=step, start=start, end=end).take(np.argsort(start))


def _strings_like(db: Database, *patterns: str) -> list[dict[int, str]]:
    """For each GLOB pattern, the texts by id. One pass serves them all."""
    prefixes = [pattern.partition("*")[0] for pattern in patterns]
    # Comparing with a prefix rules a text out far sooner than the pattern would.
    tests = [
        f"(value >= '{a}' AND value < '{a}~' AND value GLOB '{b}')" for a, b in zip(prefixes, patterns, strict=True)
    ]
    found = db.rows(f"SELECT id, value FROM STRING_IDS WHERE value < '{max(prefixes)}~' AND ({' OR '.join(tests)})")
    return [{int(key): text for key, text in found if text.startswith(prefix)} for prefix in prefixes]


def _framework_calls(db: Database, names: dict[int, str]) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Start, end and name of the calls that have one of these names."""
    if not names or not db.has("PYTORCH_API", "startNs", "endNs", "name"):
        return np.zeros(0, np.int64), np.zeros(0, np.int64), []
    start, end, name = db.integers(f"PYTORCH_API WHERE name IN ({str(list(names))[1:-1]})", "startNs", "endNs", "name")
    return start, end, [names[each] for each in name.tolist()]


def _timed_rows(
    db: Database,
    table: str,
    source: str,
    steps: Spans,
    more: Sequence[str],
    texts: Sequence[str] = (),
    *,
    launches: bool = True,
) -> tuple[list[np.ndarray], list[list[str]]]:
    """The rows of `table` (named `work`) that have both times, in time order.

    The arrays are each row's position in the `texts` columns, then its step, start, end, launch and `more`.
    """
    origin = int(steps.start[0]) - 1 if len(steps) else 0
    # Times leave SQLite relative to the first step: short numbers parse faster.
    wanted = [f"work.startNs - {origin}", "work.endNs - work.startNs", *more]
    launches &= len(steps) > 0 and db.has("CANN_API", "connectionId", "startNs") and db.has(table, "connectionId")
    if launches:
        keyed = db.is_keyed_by("CANN_API", "connectionId")
        calls = "CANN_API" if keyed else "(SELECT connectionId, min(startNs) AS startNs FROM CANN_API GROUP BY 1)"
        source += f" LEFT JOIN {calls} AS launch ON launch.connectionId = work.connectionId"
        wanted.append("(work.startNs - launch.startNs) << 1")  # even, so that no launch reads as NULL's -1
    (start, *rest), strings = db.columns(f"{source} WHERE work.endNs >= work.startNs", wanted, texts)
    position, start = np.arange(len(start)), start + origin
    if (start[1:] < start[:-1]).any():
        position = np.argsort(start, kind="stable")
        start, rest = start[position], [column[position] for column in rest]
    launch = repeated(UNKNOWN, np.int64, len(start))
    if launches:
        lead = rest.pop()
        launch = start - (lead >> 1)
        launch[launch <= origin], launch[lead == UNKNOWN] = 0, UNKNOWN
    length, *rest = rest
    return [
        position,
        step_of_launch(steps, launch if launches else start, start),
        start,
        start + length,
        launch,
        *rest,
    ], strings


def _read_ops(db: Database, part: Part, steps: Spans, *, details: bool, launches: bool) -> Ops:
    table = "COMMUNICATION_OP"
    if not db.has(table):
        return Ops.of()
    sized = details and db.has(table, "count", "dataType")
    more = [db.first_column(table, "groupName"), *("count", "dataType") * sized]
    more += [db.first_column(table, "opId")] * details
    # Nearly every operation has a name of its own, so the names come with the rows.
    source = f"{table} AS work LEFT JOIN STRING_IDS AS label ON label.id = work.opName"
    label = f"ifnull(label.value, '{_NO_TEXT}')"
    columns, (names,) = _timed_rows(db, table, source, steps, more, [label], launches=launches)
    name, step, start, end, _, group_id, *sizes = columns
    group_at, spellings = _texts(db, group_id)
    if _NO_TEXT in spellings:
        group = part.add_groups(
            [
                tag_group(names[op]) if spellings[at] == _NO_TEXT else spellings[at]
                for op, at in zip(name, group_at, strict=True)
            ]
        )
    else:
        group = part.add_groups(spellings)[group_at]
    ops = Ops.of(
        len(start),
        **{"rank": part.infos[0].rank, "step": step, "start": start, "end": end, "group": group},
        name=name + part.add_distinct_names(names),
        kind=op_kinds(names)[name],
    )
    if db.has(table, "rankSize"):
        for group_string, size in db.rows(f"SELECT groupName, max(rankSize) FROM {table} GROUP BY 1"):
            for at in group[group_id == group_string][:1]:
                part.group_sizes[int(at)] = as_rank(size) or 0
    if sized:
        size = sizes[0] * _ELEMENT_BYTES.take(sizes[1] + 1, mode="clip")
        ops = ops.replace(size_bytes=np.where(size > 0, size, UNKNOWN))
    return ops.replace(peer=_read_peers(db, part, ops, sizes[-1])) if details else ops


def _read_peers(db: Database, part: Part, ops: Ops, op_id: np.ndarray) -> np.ndarray:
    """The other end of each send and receive, from its notify pieces; these exist from Level1."""
    paired = is_point_to_point(ops.kind)
    if not paired.any() or not db.has("COMMUNICATION_TASK_INFO", "opId", "srcRank", "dstRank", "taskType"):
        return ops.peer
    source = (
        f"COMMUNICATION_TASK_INFO WHERE srcRank != dstRank AND srcRank BETWEEN 0 AND {MAX_RANK}"
        f" AND dstRank BETWEEN 0 AND {MAX_RANK} AND opId IN ({','.join(map(str, op_id[paired].tolist()))})"
        " AND (SELECT value FROM STRING_IDS WHERE id = taskType) LIKE 'Notify%'"
    )
    piece_op, own, other = db.integers(source, "opId", "srcRank", "dstRank")
    by_id = np.argsort(op_id)
    row = by_id[np.searchsorted(op_id, piece_op, sorter=by_id)]
    peer = np.full(len(ops), UNKNOWN, np.int32)
    peer[row] = other
    peer[row[peer[row] != other]] = UNKNOWN  # a batch with several peers
    part.own_positions.update(zip(ops.group[row].tolist(), own.tolist(), strict=True))
    return peer


def _read_kernels(db: Database, part: Part, steps: Spans) -> Kernels:
    if not (db.has("TASK") and db.has("COMPUTE_TASK_INFO")):
        return Kernels.of()
    source = "TASK AS work CROSS JOIN COMPUTE_TASK_INFO AS info ON info.globalTaskId = work.globalTaskId"
    return _tasks(db, part, steps, source, "info.name")


def _read_copies(db: Database, part: Part, steps: Spans, task_types: dict[int, str]) -> Kernels:
    if not task_types or not db.has("TASK", "taskType"):
        return Kernels.of()
    return _tasks(
        db, part, steps, f"(SELECT * FROM TASK WHERE taskType = {next(iter(task_types))}) AS work", "work.taskType"
    )


def _tasks(db: Database, part: Part, steps: Spans, source: str, name_column: str) -> Kernels:
    more = [name_column, "work.streamId & 0x7FFF" if db.has("TASK", "streamId") else "NULL"]
    _, step, start, end, launch, name_id, stream = _timed_rows(db, "TASK", source, steps, more)[0]
    name, names = _texts(db, name_id)
    name = name + part.add_distinct_names(names)
    columns = {"step": step, "start": start, "end": end, "name": name, "launch": launch, "stream": stream}
    return Kernels.of(len(start), rank=part.infos[0].rank, **columns)


def _read_pauses(db: Database, part: Part, steps: Spans, loaders: dict[int, str]) -> HostSpans:
    start, end, names = _framework_calls(db, loaders)
    kind = np.full(len(start), HostKind.DATALOADER.value)
    if db.has("GC_RECORD", "startNs", "endNs"):
        gc_start, gc_end = db.integers("GC_RECORD", "startNs", "endNs")
        start, end = np.concatenate((start, gc_start)), np.concatenate((end, gc_end))
        kind = np.concatenate((kind, np.full(len(gc_end), HostKind.GC.value)))
        names += ["GC"] * len(gc_end)
    if not names:
        return HostSpans.of()
    columns = {"step": step_of_launch(steps, np.maximum(start, 0), start), "name": part.add_names(names), "kind": kind}
    order = start.argsort()
    pauses = HostSpans.of(len(start), rank=part.infos[0].rank, start=start, end=end, **columns)
    return pauses.take(order[((end > start) & (start >= 0))[order]])


def _read_frequencies(db: Database, part: Part) -> Frequencies:
    if not db.has("AICORE_FREQ", "deviceId", "timestampNs", "freq"):
        return Frequencies.of()
    device, time, mhz = db.integers("AICORE_FREQ WHERE freq > 0", "deviceId", "timestampNs", "freq")
    own = device == part.infos[0].device
    table = Frequencies.of(len(time), rank=part.infos[0].rank, time=time, mhz=mhz).take(own | ~own.any())
    return table.take(np.argsort(table.time, kind="stable"))


def _read_identity(db: Database, part: Part) -> None:
    for host, name in db.optional_rows("HOST_INFO", "hostUid", "hostName")[:1]:
        part.update_info(host=str(host or name or ""), host_name=str(name or ""))
    for (chip,) in db.optional_rows("NPU_INFO", "name")[:1]:
        part.update_info(chip=str(chip or ""))
    devices = [row for row in db.optional_rows("RANK_DEVICE_MAP", "deviceId") if as_rank(row[0]) is not None]
    if len(devices) != 1 and db.has("TASK", "deviceId"):
        ((low, high),) = db.rows("SELECT min(deviceId), max(deviceId) FROM TASK")  # far quicker than counting
        if low != high:
            devices = db.rows("SELECT deviceId FROM TASK GROUP BY 1 ORDER BY count(*) DESC")
        elif low is not None:
            devices = [(low,)]
    if devices and (device := as_rank(devices[0][0])) is not None:
        part.update_info(device=device)
