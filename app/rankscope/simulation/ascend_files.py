"""Writes a simulated run as the rank folders and databases of the Ascend PyTorch profiler."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import count, pairwise
from pathlib import Path

import numpy as np

from rankscope.i18n import tr
from rankscope.profiles.naming import group_key
from rankscope.profiles.readers.metadata import SIMULATED_KEY
from rankscope.progress import Progress
from rankscope.simulation import host_calls, memory
from rankscope.simulation.job import NORMAL_MHZ, SimulatedJob
from rankscope.simulation.operators import kernel_record
from rankscope.simulation.training import Activity, Run, simulate

EPOCH_NS = 1_760_000_000 * 10**9
_GROUP_KINDS = ("default_group", "tp", "dp", "pp")
_LAUNCH_TYPE, _BF16 = 10000, 11
_TABLES = {
    "STRING_IDS": "id INTEGER PRIMARY KEY, value TEXT",
    "META_DATA": "name TEXT, value TEXT",
    "HOST_INFO": "hostUid TEXT, hostName TEXT",
    "NPU_INFO": "id INTEGER, name TEXT",
    "RANK_DEVICE_MAP": "rankId INTEGER, deviceId INTEGER",
    "STEP_TIME": "id INTEGER, startNs INTEGER, endNs INTEGER",
    "AICORE_FREQ": "deviceId INTEGER, timestampNs NUMERIC, freq INTEGER",
    "GC_RECORD": "startNs INTEGER, endNs INTEGER, globalTid INTEGER",
    "PYTORCH_API": "startNs TEXT, endNs TEXT, globalTid INTEGER, name INTEGER, type INTEGER",
    "CANN_API": "startNs INTEGER, endNs INTEGER, type INTEGER, globalTid INTEGER, connectionId INTEGER PRIMARY KEY,"
    " name INTEGER",
    "TASK": "startNs INTEGER, endNs INTEGER, deviceId INTEGER, connectionId INTEGER, globalTaskId INTEGER,"
    " taskType INTEGER, streamId INTEGER",
    "COMPUTE_TASK_INFO": "name INTEGER, globalTaskId INTEGER PRIMARY KEY, taskType INTEGER, opType INTEGER,"
    " blockDim INTEGER, inputShapes INTEGER, inputDataTypes INTEGER, outputShapes INTEGER, outputDataTypes INTEGER",
    "TASK_PMU_INFO": "globalTaskId INTEGER, name INTEGER, value NUMERIC",
    "COMMUNICATION_OP": "opName INTEGER, startNs INTEGER, endNs INTEGER, connectionId INTEGER, groupName INTEGER,"
    " opId INTEGER PRIMARY KEY, relay INTEGER, retry INTEGER, dataType INTEGER, algType INTEGER, count NUMERIC,"
    " opType INTEGER",
    "COMMUNICATION_TASK_INFO": "name INTEGER, globalTaskId INTEGER, taskType INTEGER, groupName INTEGER,"
    " srcRank INTEGER, dstRank INTEGER, opId INTEGER",
    "CommAnalyzerMatrix": "hccl_op_name TEXT, group_name TEXT, src_rank TEXT, dst_rank TEXT, transport_type TEXT,"
    " transit_size NUMERIC, transit_time NUMERIC, bandwidth NUMERIC, step TEXT, type TEXT, op_name TEXT",
}


def write_job(job: SimulatedJob, folder: Path, progress: Progress | None = None) -> Run:
    """Simulate the job and write one folder per rank. The files say that they are simulated, and nothing of faults."""
    progress = progress or Progress()
    run = simulate(job)
    offsets = np.random.default_rng([job.seed, 2000]).uniform(-1, 1, job.host_of(job.world_size) + 1)
    for stage, activities in enumerate(run.activities):
        times = np.array([(each.launch, each.start, each.end) for each in activities]).round().astype(np.int64)
        for (data, tensor), rank in np.ndenumerate(job.layout[stage]):
            progress.report(tr("Simulating a cluster"), int(rank), job.world_size)
            if rank not in job.missing:
                origin = EPOCH_NS + int(offsets[job.host_of(rank)] * job.clock_skew_ns)
                bounds = np.r_[0, run.step_ends[stage, :, data, tensor]].round().astype(np.int64) + origin
                writer = _RankWriter(job, int(rank), (data, tensor), bounds.tolist())
                writer.add_activities(activities, (times[:, :, data, tensor] + origin).tolist())
                writer.save(folder)
    return run


class _RankWriter:
    def __init__(self, job: SimulatedJob, rank: int, place: tuple[int, int], step_bounds: list[int]) -> None:
        self._job, self._rank, self._place, self._bounds = job, rank, place, step_bounds
        self._device = rank % job.ranks_per_host
        self._process = 4000 + rank
        self._thread = self._process << 32 | self._process if job.host_calls else 1
        self._tables = dict(_TABLES)
        self._members = {kind: job.members(kind, rank) for kind in _GROUP_KINDS}
        self._groups = {
            kind: f"group_name_{members[0] * len(_GROUP_KINDS) + at}"
            for at, (kind, members) in enumerate(self._members.items())
        }
        self._text: defaultdict[str, int] = defaultdict(count().__next__)
        self._rows: defaultdict[str, list[Sequence[object]]] = defaultdict(list)
        self._sequence: Counter[str] = Counter()
        self._traffic: defaultdict[tuple[int, str, str, int], list[float]] = defaultdict(lambda: [0.0, 0.0])

    def add_activities(self, activities: list[Activity], times: list[list[int]]) -> None:
        rows, text, thread = self._rows, self._text, self._thread
        for number, (activity, (launch, start, end)) in enumerate(zip(activities, times, strict=True)):
            if end == start:
                continue
            if activity.is_launched:
                rows["CANN_API"].append((launch - 2_000, launch - 1_000, _LAUNCH_TYPE, thread, number, text["launch"]))
            if activity.role == "kernel":
                rows["TASK"].append((start, end, self._device, number, number, text["AI_CORE"], 2))
                self._describe_kernel(activity, number, end - start)
            elif activity.role == "op":
                self._add_op(activity, number, start, end)
            elif activity.role == "gc":
                rows["GC_RECORD"].append((start, end, thread))
            else:
                rows["PYTORCH_API"].append((start, end, thread, text[activity.name], host_calls.OPERATOR_TYPE))
        if self._job.host_calls or self._job.memory:
            self._add_details(activities, host_calls.host_turns(activities, times, self._bounds))

    def _add_details(self, activities: list[Activity], turns: list[host_calls.HostTurn]) -> None:
        if self._job.host_calls:
            self._tables |= host_calls.TABLES
            host_calls.add_host_calls(self._rows, self._text, turns, self._thread)
        if self._job.memory:
            self._tables |= memory.TABLES
            loads, leaks = list(map(self._load, activities)), self._rank in self._job.leaking
            memory.add_memory(self._rows, self._text, turns, loads, self._device, leaks=leaks)

    def _load(self, kernel: Activity) -> float:
        if isinstance(kernel.load, float):
            return kernel.load
        data, tensor = self._place
        return kernel.load.item(data, tensor % kernel.load.shape[1])  # attention's is the same across a tensor group

    def save(self, folder: Path) -> None:
        job, rank, rows = self._job, self._rank, self._rows
        host = f"node{job.host_of(rank):03d}"
        home = folder / f"{host}_{self._process}_20251009085320000_ascend_pt"
        output = home / "ASCEND_PROFILER_OUTPUT"
        output.mkdir(parents=True)
        metadata = {SIMULATED_KEY: True} | (self._metadata() if job.metadata else {})
        level = {"_profiler_level": f"Level{int(job.level1)}", "_export_type": "db"}
        info = {"rank_id": rank, "config": {"experimental_config": level}}
        (home / f"profiler_info_{rank}.json").write_text(json.dumps(info), encoding="utf-8")
        rows["META_DATA"] = [("SCHEMA_VERSION", "1.0.0"), *((key, json.dumps(each)) for key, each in metadata.items())]
        rows["HOST_INFO"] = [(str(10**18 + job.host_of(rank)), host)]
        rows["NPU_INFO"] = [(self._device, "Simulated")]
        rows["RANK_DEVICE_MAP"] = [(rank, self._device)]
        for step, (start, end) in enumerate(pairwise(self._bounds), 1):
            rows["STEP_TIME"].append((step, start, end - 1))
            rows["AICORE_FREQ"].append((self._device, start, self._frequency(step)))
        rows["STRING_IDS"] = [(number, text) for text, number in self._text.items()]
        _save(
            output / f"ascend_pytorch_profiler_{rank}.db",
            {name: rows[name] for name in self._tables if name.isupper()},
            self._tables,
        )
        if job.level1:
            _save(output / "analysis.db", {"CommAnalyzerMatrix": self._matrix()}, self._tables)

    def _describe_kernel(self, kernel: Activity, number: int, duration: int) -> None:
        text, core = self._text, "AI_CORE"
        details: tuple[object, ...] = (None,) * 5
        if self._job.shapes:
            record = kernel_record(kernel.name, self._load(kernel))
            spelled = record.inputs, record.dtypes, record.outputs, record.dtypes.partition(";")[0]
            core, details = record.core, (record.blocks, *(text[each] for each in spelled))
            counters = record.counters(duration).items()
            self._rows["TASK_PMU_INFO"] += [(number, text[name], value) for name, value in counters]
        op_type = text[kernel.name.partition("_")[0]]
        self._rows["COMPUTE_TASK_INFO"].append((text[kernel.name], number, text[core], op_type, *details))

    def _add_op(self, op: Activity, number: int, start: int, end: int) -> None:
        text, spelling, members = self._text, self._groups[op.group], self._members[op.group]
        name = text[f"hcom_{op.name}__{group_key(spelling)[-3:]}_{self._sequence[op.group]}_1"]
        self._sequence[op.group] += 1
        details = (0, 0, _BF16, text["MESH-RING"], op.size_bytes // 2, text[f"hcom_{op.name}_"])
        self._rows["COMMUNICATION_OP"].append((name, start, end, number, text[spelling], number, *details))
        if not self._job.level1:
            return
        own = members.index(self._rank)
        if op.group == "pp":
            piece = (name, number, text["Notify_Wait"], text[spelling], own, op.peer_stage, number)
            self._rows["COMMUNICATION_TASK_INFO"].append(piece)
        if op.name != "receive" and op.transfer is not None:
            # Collectives run as rings, and only a faulty hop is slow on the wire.
            target = op.peer_stage if op.group == "pp" else (own + 1) % len(members)
            time = float(op.transfer[self._place])
            for fault in self._job.faults:
                slowed = fault.cause == "link" and fault.group == op.group != "pp" and set(fault.ranks) <= set(members)
                if (
                    slowed
                    and op.step in (fault.steps or [op.step])
                    and {self._rank, members[target]} != set(fault.ranks)
                ):
                    time /= 1 + fault.strength
            totals = self._traffic[op.step, op.group, op.name, target]
            totals[0] += op.size_bytes / 1e6
            totals[1] += time / 1e6

    def _matrix(self) -> Iterable[Sequence[object]]:
        for (step, group, name, target), (megabytes, milliseconds) in self._traffic.items():
            members = self._members[group]
            transport = "HCCS" if self._job.host_of(members[target]) == self._job.host_of(self._rank) else "RDMA"
            yield (
                *(f"{name.lower()}-total", group_key(self._groups[group]), members.index(self._rank), target),
                *(transport, megabytes, milliseconds, megabytes / milliseconds),
                *(f"step{step}", "p2p" if group == "pp" else "collective", ""),
            )

    def _frequency(self, step: int) -> int:
        slowed = [each for each in self._job.faults if each.cause == "frequency" and self._rank in each.ranks]
        return round(NORMAL_MHZ / (1 + sum(each.strength for each in slowed if step in (each.steps or [step]))))

    def _metadata(self) -> dict[str, object]:
        job = self._job
        return {
            "distributed_args": {
                "tensor_model_parallel_size": job.tp,
                "pipeline_model_parallel_size": job.pp,
                "data_parallel_size": job.dp,
                "context_parallel_size": 1,
                "expert_model_parallel_size": 1,
                "sequence_parallel": job.tp > 1,
                "rank": self._rank,
                "world_size": job.world_size,
            },
            "parallel_group_info": {
                self._groups[kind]: {"group_name": kind, "group_rank": ranks.index(self._rank), "global_ranks": ranks}
                for kind, ranks in self._members.items()
            },
        }


def _save(path: Path, tables: dict[str, Iterable[Sequence[object]]], columns: dict[str, str]) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")
        for name, rows in tables.items():
            db.execute(f"CREATE TABLE {name} ({columns[name]})")
            db.executemany(f"INSERT INTO {name} VALUES (?{', ?' * columns[name].count(',')})", rows)
