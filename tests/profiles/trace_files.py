"""Writes PyTorch traces in the profiler's layouts: single events, or a whole simulated GPU job."""

import gzip
import json
from collections import Counter
from dataclasses import dataclass
from itertools import count

import numpy as np

from rankscope.profiles.readers.metadata import SIMULATED_KEY
from rankscope.simulation.training import simulate

BASE_NS = 1_767_189_312_000_000_000
BEGIN_NS = BASE_NS + 1_365_627_949_735_404
PID = 6583
GROUP_KINDS = ("default_group", "tp", "dp", "pp")
# The simulator's name: the record's, the annotation's and the kernel's.
_OPERATIONS = {
    "allReduce": ("allreduce", "all_reduce", "AllReduce_Sum_f32_RING_LL"),
    "allGather": ("_allgather_base", "_all_gather_base", "AllGather_RING_LL"),
    "reduceScatter": ("_reduce_scatter_base", "_reduce_scatter_base", "ReduceScatter_Sum_bf16_RING_LL"),
    "send": ("send", "send", "SendRecv"),
    "receive": ("recv", "recv", "SendRecv"),
    "batchSendRecv": ("coalesced", "coalesced", "SendRecv"),
}
_OPERATOR_ARGUMENTS = {
    "Record function id": 0,
    "Concrete Inputs": ["", ""],
    "Input type": ["c10::BFloat16", "c10::BFloat16"],
    "Input Strides": [[4096, 1], [1, 4096]],
    "Input Dims": [[8192, 4096], [4096, 11008]],
}
_KERNEL_ARGUMENTS = {
    "queued": 0,
    "context": 1,
    "registers per thread": 168,
    "shared memory": 147456,
    "blocks per SM": 2.37,
    "warps per SM": 18.96,
    "grid": [32, 8, 1],
    "block": [256, 1, 1],
    "est. achieved occupancy %": 13,
}


def span(cat, name, ts, dur, args=None, *, pid=PID, tid=PID):
    return {"ph": "X", "cat": cat, "name": name, "pid": pid, "tid": tid, "ts": ts, "dur": dur, "args": args or {}}


def step(number, ts, dur):
    return span("user_annotation", f"ProfilerStep#{number}", ts, dur)


def launched(name, launch, ts, dur, args=None, *, cat="cuda_runtime"):
    """A launch and its kernel. The time of the launch serves as their correlation id."""
    return [
        span(cat, "cudaLaunchKernel", launch, 1, {"correlation": launch}),
        span("kernel", name, ts, dur, {"correlation": launch, **(args or {})}, pid=0, tid=7),
    ]


def collective(name, group="0", ranks=(0, 1), elements=1024, **others):
    return {
        "Collective name": name,
        "dtype": "Float",
        "In msg nelems": elements,
        "Group size": len(ranks),
        "Process Group Name": group,
        "Process Group Ranks": str(list(ranks)),
        **others,
    }


def group_config(name, ranks, description="undefined", backend="cuda:nccl"):
    return {"pg_name": name, "pg_desc": description, "backend_config": backend, "pg_size": len(ranks), "ranks": ranks}


def write_trace(path, events, rank=0, world_size=2, groups=None, **header):
    info = {"backend": "nccl", "rank": rank, "world_size": world_size, "pg_config": groups}
    info = {key: value for key, value in info.items() if value is not None}
    text = json.dumps({"schemaVersion": 1, "distributedInfo": info, **header, "traceEvents": events}, indent=1).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text) if path.suffix == ".gz" else text)
    return path


@dataclass(frozen=True)
class Dialect:
    """How one generation of the profiler writes. The default is NCCL since May 2024."""

    arguments: bool = True  # groups in the header, and each collective's on its host record
    on_kernel: bool = True  # and copied to its kernel
    sequence: bool = False
    generic: bool = False  # RCCL's kernel names
    times: str = "relative"  # or epoch, integer, string


def write_job(job, folder, dialect=None, suffix=".json", operators=1):
    """`operators` is the number of host operators around each launch."""
    run = simulate(job)
    folder.mkdir(parents=True, exist_ok=True)
    for rank in sorted(set(range(job.world_size)) - set(job.missing)):
        path = folder / f"node{job.host_of(rank)}_{PID + rank}.{BEGIN_NS + rank}.pt.trace{suffix}"
        with gzip.open(path, "wt", 1) if suffix.endswith(".gz") else path.open("w") as file:
            file.writelines(_RankWriter(run, rank, dialect or Dialect(), operators).lines())
    return run


class _RankWriter:
    def __init__(self, run, rank, dialect, operators):
        self.run, self.job, self.rank, self.dialect, self.operators = run, run.job, rank, dialect, operators
        self.stage, *self.seat = (int(each) for each in np.unravel_index(rank, self.job.layout.shape))
        skew = np.random.default_rng(self.job.host_of(rank)).uniform(-1, 1) * self.job.clock_skew_ns
        self.origin, self.pid, self.sequences = BEGIN_NS + int(skew), PID + rank, Counter()

    def lines(self):
        """As in the profiler's files, the host's operators come first and some of the header last."""
        info = {"backend": "nccl", "rank": self.rank, "world_size": self.job.world_size}
        if self.dialect.arguments:
            info["pg_config"] = [group_config(*self.group(kind)) for kind in GROUP_KINDS]
        header = {"schemaVersion": 1, SIMULATED_KEY: True, "deviceProperties": [{"id": 0, "name": "GPU"}]}
        yield json.dumps({**header, "distributedInfo": info}, indent=2)[:-2] + ',\n  "traceEvents": ['
        ends = [0, *self.run.step_ends[self.stage][:, *self.seat]]
        for number in range(1, len(ends)):
            yield self.span("user_annotation", f"ProfilerStep#{number}", ends[number - 1], ends[number], {})
        device, ids, previous = [], count(1), 0
        for activity in self.run.activities[self.stage]:
            launch, start, end = (each[*self.seat] for each in (activity.launch, activity.start, activity.end))
            if activity.role in ("kernel", "op") and end > start:
                # The host launches one thing at a time.
                launch = previous = max(launch, previous + 3000)
                yield from self.launch(activity, next(ids), launch, start, end, device)
            elif end > start:
                name = "Python GC" if activity.role == "gc" else activity.name
                yield self.span("cpu_op" if activity.role == "host" else "user_annotation", name, start, end, {})
        yield from device
        yield f'\n  {{"name": "Record Window End", "ph": "i", "pid": "", "tid": "", "ts": {self.time(ends[-1])}}}\n  ],'
        base = f', "baseTimeNanoseconds": {BASE_NS}' * (self.dialect.times == "relative")
        yield f'\n  "traceName": "trace.json"{base}\n}}'

    def launch(self, activity, link, launch, start, end, device):
        ids, name, copied = {"External id": link, "correlation": link}, activity.name, {}
        for depth in range(self.operators):
            arguments = {"External id": link, **_OPERATOR_ARGUMENTS}
            yield self.span("cpu_op", f"aten::op{depth}", launch - 2900 + depth, launch - 100 - depth, arguments)
        if activity.role == "op":
            record, annotation, kernel = _OPERATIONS[activity.name]
            name = "ncclDevKernel_Generic" if self.dialect.generic else f"ncclDevKernel_{kernel}"
            arguments, annotation = self.describe(activity, record, annotation)
            shape = {"Input Dims": [[activity.size_bytes // 4]], "Input type": ["float"]}
            yield self.span("cpu_op", "record_param_comms", launch - 2800, launch - 200, arguments)
            yield self.span("user_annotation", f"nccl:{annotation}", launch - 2700, launch - 300, shape)
            device.append(self.span("gpu_user_annotation", f"nccl:{annotation}", start, end, {}, self.stream(activity)))
            copied = arguments if self.dialect.on_kernel else {}
        stream = self.stream(activity)
        device.append(self.span("kernel", name, start, end, {**ids, **_KERNEL_ARGUMENTS, **copied}, stream))
        device.append(self.span("cuda_runtime", "cudaLaunchKernel", launch - 1500, launch - 500, {**ids, "cbid": 211}))
        for phase, pid, tid, moment in (("f", 0, stream, start), ("s", self.pid, self.pid, launch - 1500)):
            device.append(
                f'\n  {{\n    "ph": "{phase}", "id": {link}, "pid": {pid}, "tid": {tid}, "ts": {self.time(moment)},'
                '\n    "cat": "ac2g", "name": "ac2g"\n  },'
            )

    def stream(self, activity):
        """Each group that has other members than the whole job gets its own."""
        if activity.role != "op":
            return 7
        whole = len(self.job.members(activity.group, self.rank)) == self.job.world_size
        return 20 if whole else 20 + GROUP_KINDS.index(activity.group)

    def describe(self, activity, record, annotation):
        group, members, _ = self.group(activity.group)
        if record in ("send", "recv"):
            annotation += f" {self.stage}{'->' if record == 'send' else '<-'}{activity.peer_stage}"
        self.sequences[group] += 1
        numbered = {"Seq": self.sequences[group]} if self.dialect.sequence else {}
        arguments = collective(record, group, members, activity.size_bytes // 4, **numbered)
        return arguments if self.dialect.arguments else {}, annotation

    def group(self, kind):
        members = self.job.members(kind, self.rank)
        name = str(GROUP_KINDS.index(kind) * self.job.world_size + members[0])
        return name, members, "default_pg" if kind == "default_group" else "undefined"

    def time(self, moment):
        whole, part = divmod(self.origin + int(moment) - BASE_NS * (self.dialect.times == "relative"), 1000)
        return {"integer": f"{whole}", "string": f'"{whole}.{part:03}"'}.get(self.dialect.times, f"{whole}.{part:03}")

    def span(self, cat, name, start, end, arguments, stream=None):
        pid, tid = (self.pid, self.pid) if stream is None else (0, stream)
        length = int(end) - int(start)
        if self.dialect.times == "integer":
            length = 1000 * (int(self.time(end)) - int(self.time(start)))
        return (
            f'\n  {{\n    "ph": "X", "cat": "{cat}", "name": "{name}", "pid": {pid}, "tid": {tid},'
            f'\n    "ts": {self.time(start)}, "dur": {length / 1000:.3f},'
            f'\n    "args": {json.dumps(arguments if stream is None else {"stream": stream, **arguments})}\n  }},'
        )
