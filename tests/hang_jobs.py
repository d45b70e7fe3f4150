"""Simulated dumps of a tensor-, pipeline- and data-parallel job on NCCL or HCCL, with one fault put in.

Each host issues its operations ahead of a device that runs them in order. The fields are those of real dumps.
"""

import json
import pickle
from dataclasses import dataclass, field
from typing import NamedTuple

START_NS = 1_700_000_000 * 10**9


class Call(NamedTuple):
    group: tuple[int, ...]
    name: str
    size: int
    peer: int | None = None


@dataclass
class HangingJob:
    tp: int = 2
    pp: int = 2
    dp: int = 2
    steps: int = 6
    run_ahead: int = 5
    programs: list[list[Call]] = field(init=False)

    def __post_init__(self):
        self.size = self.tp * self.pp * self.dp
        ranks = range(self.size)
        self.roles = {tuple(ranks): "default_pg"}
        for axis, role in enumerate(("TENSOR", "DATA", "PIPELINE")):
            for rank in ranks:
                self.roles.setdefault(self._group(rank, axis), role)
        self.names = {group: str(at) for at, group in enumerate(self.roles)}
        self.programs = [self._step(rank) * self.steps for rank in ranks]
        self.host_stops, self.device_stops, self.events_stop = {}, {}, {}

    def _group(self, rank, axis):
        stride, count = (1, self.tp, self.tp * self.dp)[axis], (self.tp, self.dp, self.pp)[axis]
        first = rank - rank // stride % count * stride
        return tuple(range(first, first + stride * count, stride))

    def _step(self, rank):
        tensor, data, pipeline = (self._group(rank, axis) for axis in range(3))
        stage, calls = pipeline.index(rank), []
        for before, after in ((stage - 1, stage + 1), (stage + 1, stage - 1)):
            calls += [Call(pipeline, "recv", 512, before)] * (0 <= before < self.pp)
            calls += [Call(tensor, "_all_gather_base", 256), Call(tensor, "_reduce_scatter_base", 256 * self.tp)]
            calls += [Call(pipeline, "send", 512, after)] * (0 <= after < self.pp)
        return [*calls, Call(data, "all_reduce", 4096), Call(tuple(range(self.size)), "all_reduce", 1)]

    def run(self, from_step=0):
        """Sets how many operations each device has finished and each host has issued."""
        self.done = done = [len(program) // self.steps * from_step for program in self.programs]
        limits = [
            min(len(program), self.host_stops.get(rank, len(program)), self.device_stops.get(rank, len(program)))
            for rank, program in enumerate(self.programs)
        ]
        moved = True
        while moved:
            moved, arrived = False, {}
            for rank, program in enumerate(self.programs):
                if done[rank] < limits[rank]:
                    call = program[done[rank]]
                    ends = call.group if call.peer is None else tuple(sorted((rank, call.group[call.peer])))
                    arrived.setdefault((ends, call.group, call.peer is None and call), []).append(rank)
            for (ends, _, _), ranks in arrived.items():
                if len(ranks) == len(ends):
                    moved = True
                    for rank in ranks:
                        done[rank] += 1
        self.issued = [
            min(len(program), done[rank] + self.run_ahead, self.host_stops.get(rank, len(program)))
            for rank, program in enumerate(self.programs)
        ]
        return self

    def dump(self, rank, *, ring=2000, only_active=False, hccl=False, frames=0):
        own = [group for group in self.roles if rank in group]
        done = min(self.done[rank], self.events_stop.get(rank, self.done[rank]))
        counts = {group: [0, 0] for group in own}
        status = {group: {"last_enqueued_collective": -1, "last_completed_collective": -1} for group in own}
        callers = [{"name": f"layer{at}", "filename": f"model/part{at}.py", "line": at} for at in range(frames)]
        innermost, entries = {}, []
        for at, call in enumerate(self.programs[rank][: self.issued[rank]]):
            transfer, name = call.peer is not None, f"nccl:{call.name}"
            counts[call.group][transfer] += 1
            status[call.group]["last_enqueued_collective"] = counts[call.group][transfer]
            if at < done:
                status[call.group]["last_completed_collective"] = counts[call.group][transfer]
            if transfer:
                name += f" {call.group.index(rank)}{'->' if call.name == 'send' else '<-'}{call.peer}"
            frame = {"name": call.name, "filename": "torch/distributed/distributed_c10d.py", "line": 1}
            scale = {"_all_gather_base": len(call.group), "_reduce_scatter_base": 1 / len(call.group)}.get(call.name, 1)
            entry = {"frames": [innermost.setdefault(call.name, frame), *callers]} if frames else {}
            entry |= {
                "record_id": at,
                "pg_id": own.index(call.group),
                "process_group": (self.names[call.group], self.roles[call.group]),
                "thread_name": "python",
                "thread_id": "140141733428096",
                "collective_seq_id": counts[call.group][0],
                "p2p_seq_id": counts[call.group][1],
                "op_id": sum(counts[call.group]),
                "profiling_name": "" if hccl else name,
                "time_created_ns": START_NS + at * 10**6,
                "input_sizes": [[call.size]],
                "input_dtypes": ["BFloat16"],
                "output_sizes": [[int(call.size * scale)]],
                "output_dtypes": ["BFloat16"],
                "state": "completed" if at < done else "scheduled",
                "time_discovered_started_ns": None,
                "time_discovered_completed_ns": START_NS + (at + 50) * 10**6 if at < done else None,
                "retired": at < done,
                "timeout_ms": 600_000,
                "is_p2p": transfer,
            }
            entries.append(entry)
        return {
            "version": "2.4" if hccl else "2.10",
            "pg_config": {
                self.names[group]: {"name": self.names[group], "desc": self.roles[group], "ranks": str(list(group))}
                for group in own
            },
            "pg_status": {str(at): status[group] for at, group in enumerate(own) if any(counts[group])},
            "entries": [entry for entry in entries[-ring:] if not (only_active and entry["retired"])],
        } | ({"hccl_comm_state": {}} if hccl else {})

    def write(self, folder, *, as_json=False, **options):
        folder.mkdir(parents=True, exist_ok=True)
        for rank in range(self.size):
            dump = self.dump(rank, **options)
            data = json.dumps(dump, separators=(",", ":")).encode() if as_json else pickle.dumps(dump, 2)
            (folder / f"nccl_trace_rank_{rank}").write_bytes(data)
        return folder
