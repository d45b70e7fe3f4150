"""Small Ascend profiles in every layout, with known answers. Times are microseconds from `EPOCH_US`."""

import csv
import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from itertools import count
from typing import NamedTuple

from rankscope.profiles.naming import group_key

EPOCH_US = 1_760_000_000_000_000
STAMP = "20251009085320000"
BASE = (1000, 1010, 1020, 100)  # rank 3 comes last
STEP_US = 1_000_000
_COLUMNS = {
    "STRING_IDS": "id INTEGER PRIMARY KEY, value TEXT",
    "RANK_DEVICE_MAP": "rankId INTEGER, deviceId INTEGER",
    "HOST_INFO": "hostUid TEXT, hostName TEXT",
    "META_DATA": "name TEXT, value TEXT",
    "STEP_TIME": "id INTEGER, startNs INTEGER, endNs INTEGER",
    "CANN_API": "startNs INTEGER, endNs INTEGER, type INTEGER, connectionId INTEGER PRIMARY KEY, name INTEGER",
    "TASK": "startNs INTEGER, endNs INTEGER, deviceId INTEGER, connectionId INTEGER, globalTaskId INTEGER",
    "COMPUTE_TASK_INFO": "name INTEGER, globalTaskId INTEGER PRIMARY KEY",
    "COMMUNICATION_OP": "opName INTEGER, startNs INTEGER, endNs INTEGER, connectionId INTEGER, groupName INTEGER,"
    " opId INTEGER PRIMARY KEY, dataType INTEGER, count NUMERIC, opType INTEGER",
}


class Work(NamedTuple):
    """A communication operation if it has a group, else a kernel."""

    name: str
    start: float
    end: float
    group: str = ""
    step: int = 1


def nanoseconds(time):
    return EPOCH_US * 1000 + round(time * 1000)


def collectives(rounds, *, group="group_name_0", ranks=None, kind="allReduce", step=1, work=None):
    """By rank: a collective for each row of durations, whose members end together. `None` leaves a member out."""
    work = defaultdict(list) if work is None else work
    for number, durations in enumerate(rounds):
        end = (step - 1) * STEP_US + (number + 1) * 5000
        name = f"hcom_{kind}__{group_key(group)[-3:]}_{1000 * (step - 1) + number}_1"
        for rank, duration in zip(ranks or count(), durations, strict=False):
            if duration is not None:
                work[rank].append(Work(name, end - duration, end, group, step))
    return work


def base_job():
    """Two steps of `BASE`. Each has a kernel of 2,000 µs, idle time, and a kernel of 50 µs inside the collective."""
    work = collectives([BASE], step=2, work=collectives([BASE]))
    for own in work.values():
        for step, zero in ((1, 0), (2, STEP_US)):
            own += [Work("MatMul", zero + 1000, zero + 3000, "", step), Work("Add", zero + 4900, zero + 4950, "", step)]
    return work


def step_time(rank):
    """Of either step of `base_job`: computing, communication, not overlapped and free."""
    own = BASE[rank % 4]
    return 2050, own, own - 50, 2000 - own


def save_tables(path, tables):
    """`tables` maps `name(columns)` to rows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; BEGIN")
        for definition, rows in tables.items():
            db.execute(f"CREATE TABLE {definition}")
            marks = ", ".join("?" * (definition.count(",") + 1))
            db.executemany(f"INSERT INTO {definition.partition('(')[0]} VALUES ({marks})", rows)
    return path


def edit(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA synchronous = OFF; " + script)


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def write_main_db(path, rank, work, *, device=0, host="77", steps=True, metadata=None):
    text, rows = defaultdict(count(1).__next__), defaultdict(list)
    for number, each in enumerate(sorted(work, key=lambda each: each.start)):
        start, end = nanoseconds(each.start), nanoseconds(each.end)
        launch = nanoseconds((each.step - 1) * STEP_US + 10) + number
        rows["CANN_API"].append((launch, launch + 1, 10000, number, text["launch"]))
        if each.group:
            op = (text[each.name], start, end, number, text[each.group], number, 4, 256, text["hcom"])
            rows["COMMUNICATION_OP"].append(op)
        else:
            rows["TASK"].append((start, end, device, number, number))
            rows["COMPUTE_TASK_INFO"].append((text[each.name], number))
    for step in sorted({each.step for each in work}) if steps else ():
        rows["STEP_TIME"].append((step, nanoseconds((step - 1) * STEP_US), nanoseconds(step * STEP_US) - 1))
    rows["RANK_DEVICE_MAP"], rows["HOST_INFO"] = [(rank, device)], [(host, "ubuntu")]
    rows["META_DATA"] = [(key, json.dumps(value)) for key, value in (metadata or {}).items()]
    rows["STRING_IDS"] = [(number, value) for value, number in text.items()]
    return save_tables(path, {f"{name}({_COLUMNS[name]})": table for name, table in rows.items() if table})


def rank_folder(root, rank, stamp=STAMP, ending="pt"):
    folder = root / f"node_a_{4000 + rank}_{stamp}_ascend_{ending}"
    (folder / "ASCEND_PROFILER_OUTPUT").mkdir(parents=True, exist_ok=True)
    (folder / f"profiler_info_{rank}.json").write_text(json.dumps({"rank_id": rank}))
    return folder / "ASCEND_PROFILER_OUTPUT"


def pytorch(root, work, stamp=STAMP, **options):
    """Like each writer below: returns every rank's most important file."""
    return {
        rank: write_main_db(
            rank_folder(root, rank, stamp) / f"ascend_pytorch_profiler_{rank}.db", rank, own, device=rank % 8, **options
        )
        for rank, own in work.items()
    }


def mindspore(root, work):
    return {
        rank: write_main_db(rank_folder(root, rank, ending="ms") / f"ascend_mindspore_profiler_{rank}.db", rank, own)
        for rank, own in work.items()
    }


def _msprof_folder(root, rank, numbered):
    folder = root / f"PROF_{9 - rank:06d}_{STAMP}_ABCDEF"
    (folder / f"device_{rank}").mkdir(parents=True, exist_ok=True)
    (folder / f"device_{rank}" / f"info.json.{rank}").write_text(json.dumps({"rank_id": rank if numbered else -1}))
    return folder


def msprof(root, work, numbered=True):
    name = f"msprof_{STAMP[:14]}.db"
    return {
        rank: write_main_db(_msprof_folder(root, rank, numbered) / name, -1, own, device=rank, steps=False)
        for rank, own in work.items()
    }


def msmonitor(root, work, numbered=True):
    return {
        rank: write_main_db(
            root / f"msmonitor_{900 - rank}_{STAMP}_{rank if numbered else -1}.db", -1, own, device=rank, steps=False
        )
        for rank, own in work.items()
    }


def _op_rows(work):
    """Step, name, group number, start in µs and elapsed time in ms."""
    return [
        (f"step{op.step}", op.name, group_key(op.group), EPOCH_US + op.start, (op.end - op.start) / 1000)
        for op in work
        if op.group
    ]


def _step_rows(rank):
    return [(step, *step_time(rank), 0) for step in (1, 2)]


_TIMES = "computing NUMERIC, communication NUMERIC, communication_not_overlapped NUMERIC, free NUMERIC, bubble NUMERIC"
_OP = "step TEXT, hccl_op_name TEXT, group_name TEXT, start_timestamp NUMERIC"
_STEP_HEADER = ["Step", "Computing", "Communication", "Communication(Not Overlapped)", "Free", "Bubble"]


def write_summary_db(path, rank, work, steps=True):
    tables = {
        f"CommAnalyzerTime({_OP}, elapse_time NUMERIC, transit_time NUMERIC)": [(*row, 0.05) for row in _op_rows(work)]
    }
    return save_tables(path, tables | ({f"StepTraceTime(step TEXT, {_TIMES})": _step_rows(rank)} if steps else {}))


def summary_db(root, work):
    return {rank: write_summary_db(rank_folder(root, rank) / "analysis.db", rank, own) for rank, own in work.items()}


def write_csv(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def _kernel_rows(work):
    return [
        (
            each.step,
            each.name,
            "HCCL" if each.group else "AI_CORE",
            f"{EPOCH_US + each.start}.000\t",
            each.end - each.start,
        )
        for each in work
    ]


def text_level0(root, work):
    header = ("Step Id", "Name", "Accelerator Core", "Start Time(us)", "Duration(us)")
    return {
        rank: write_csv(rank_folder(root, rank) / "kernel_details.csv", [header, *_kernel_rows(own)])
        for rank, own in work.items()
    }


def msprof_text(root, work):
    header, name = ("Op Name", "Task Type", "Task Start Time(us)", "Task Duration(us)"), f"op_summary_{STAMP[:14]}.csv"
    return {
        rank: write_csv(
            _msprof_folder(root, rank, True) / "mindstudio_profiler_output" / name,
            [header, *(row[1:] for row in _kernel_rows(own))],
        )
        for rank, own in work.items()
    }


def _time_info(start, elapsed):
    return {"Communication Time Info": {"Start Timestamp(us)": start, "Elapse Time(ms)": elapsed}}


def text_level1(root, work):
    files = {}
    for rank, kernels in text_level0(root, work).items():
        write_csv(kernels.with_name("step_trace_time.csv"), [_STEP_HEADER, *_step_rows(rank)])
        steps = defaultdict(lambda: {"p2p": {}, "collective": {"Total Op Info": _time_info(0, 9)}})
        for step, name, group, *times in _op_rows(work[rank]):
            steps[step]["collective"][f"{name}@{group}"] = _time_info(*times)
        files[rank] = kernels.with_name("communication.json")
        files[rank].write_text(json.dumps(steps))
    return files


def cluster_db(root, work, old=False):
    members = f"({','.join(map(str, work))})"
    ops = [(*row, 0.05, rank) for rank, own in work.items() for row in _op_rows(own)]
    ops += [("step1", "Total Op Info", "", 0, 9, 0, 0)]
    steps = [("rank", rank, *row) for rank in work for row in _step_rows(rank)] + [("stage", members, 1, *[9] * 5)]
    columns = f"{_OP}, elapsed_time NUMERIC, transit_time NUMERIC, rank_id INTEGER"
    tables = {f'ClusterStepTraceTime(type TEXT, "index" TEXT, step TEXT, {_TIMES})': steps}
    if old:
        tables[f"ClusterCommAnalyzerTime({columns}, rank_set TEXT)"] = [(*row, members) for row in ops]
    else:
        tables[f"ClusterCommunicationTime({columns})"] = ops
        tables["CommunicationGroupMapping(rank_set TEXT, group_name TEXT, pg_name TEXT)"] = [(members, ops[0][2], "dp")]
    return dict.fromkeys(work, save_tables(root / "cluster_analysis_output" / "cluster_analysis.db", tables))


def cluster_text(root, work, rank_set=None):
    rows = [("rank", rank, *row) for rank in work for row in _step_rows(rank)] + [("stage", tuple(work), 1, *[9] * 5)]
    path = root / "cluster_analysis_output" / "cluster_step_trace_time.csv"
    write_csv(path, [["Type", "Index", *_STEP_HEADER], *rows])
    steps = defaultdict(lambda: defaultdict(dict))
    for rank, own in work.items():
        for step, name, group, *times in _op_rows(own):
            steps[step][f"{name}@{group}"][rank] = _time_info(*times)
    path.with_name("cluster_communication.json").write_text(json.dumps({rank_set or str(tuple(work)): steps}))
    return dict.fromkeys(work, path)


def snapshot(folder):
    """Every name under the folder, with its bytes and time of change.

    A folder's time shows a file that came and went, which its mode would not stop when the tests run as root.
    """
    return {path: (path.is_file() and path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")}
