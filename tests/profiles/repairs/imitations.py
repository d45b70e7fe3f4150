"""Small jobs with a known culprit, as records that a test can spoil before they are written in any of three formats."""

import json
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from rankscope import analyze, load_profile
from tests.diagnosis.on_paper import MS, ZERO, Collective, Idle, Kernel, run
from tests.profiles.trace_files import BASE_NS, collective, group_config, span, write_trace

ORIGIN_NS = BASE_NS + 4 * 10**14
OPERATORS = ("gemm", "attention", "norm")
COLLECTIVES = ("allReduce", "allGather", "reduceScatter")


@dataclass(frozen=True)
class Record:
    step: int | None
    name: str
    start: int
    end: int
    members: tuple = ()  # empty for a kernel
    count: int = 0  # of the group's operations so far
    stream: int = 7
    launch: int = 0  # if not just before `start`


@dataclass(frozen=True)
class Job:
    """With several stages, rank = stage * (ranks / stages) + replica."""

    ranks: int = 4
    steps: int = 5
    layers: int = 4
    stages: int = 1
    slow_card: int | None = None
    pausing_host: int | None = None
    waiting: tuple[str, ...] = ()  # kernels or collectives that wait for the other ranks of their group, in each layer
    waiting_ranks: int = 0  # in such a group; by default all
    late: tuple[int, float] | None = None  # a rank, and by how many milliseconds its profiler starts late
    skew_ms: float = 0  # between the clocks of hosts, which hold two ranks each
    noise: float = 0.02
    seed: int = 0

    def program(self, rank):
        def step(number):
            random = np.random.default_rng([self.seed, rank, number])

            def compute():
                speed = 1.4 if rank == self.slow_card else 1
                return [Kernel(name, 2 * speed * random.normal(1, self.noise)) for name in OPERATORS]

            items = self._pipelined(rank, compute) if self.stages > 1 else self._layers(rank, compute)
            if rank == self.pausing_host:
                items.insert(2, Idle(5.0 * self.layers))
            return [Idle(self.late[1]), *items] if self.late and (rank, number) == (self.late[0], 0) else items

        return step

    def _layers(self, rank, compute):
        size, items = self.waiting_ranks or self.ranks, []
        group = tuple(range(rank - rank % size, rank - rank % size + size))
        for layer in range(self.layers):
            for name in self.waiting:
                items += [*compute(), Collective(0.6, group, name)]
            if not self.waiting or layer == self.layers - 1:
                items += [*compute(), Collective(1, tuple(range(self.ranks)), COLLECTIVES[layer % 2])]
        return items

    def _pipelined(self, rank, compute):
        width, items = self.ranks // self.stages, []
        for name, stride in (("forward", width), ("backward", -width)):
            source, target = (
                [Collective(0.3, tuple(sorted((rank, peer))), name)] * (0 <= peer < self.ranks)
                for peer in (rank - stride, rank + stride)
            )
            for _ in range(self.layers):
                items += [*source, *compute(), *target]
        first = rank - rank % width
        return [*items, Collective(1, tuple(range(first, first + width)))]

    def timed(self):
        return run([self.program(rank) for rank in range(self.ranks)], self.steps)

    def true_gain(self):
        plain = replace(self, late=None)
        slow, fixed = (
            job.timed().ops.end.max() - ZERO for job in (plain, replace(plain, slow_card=None, pausing_host=None))
        )
        return 1 - fixed / slow

    def records(self):
        """By rank, in time order. Steps count from 10."""
        profile, random, ranks = self.timed(), np.random.default_rng(self.seed), []
        skews = random.uniform(-1, 1, self.ranks) * self.skew_ms * MS
        for rank in range(self.ranks):
            origin, records, counts = ORIGIN_NS + int(skews[rank // 2]), [], Counter()
            for row in profile.kernels.of_rank(rank).frame().itertuples():
                records.append(Record(row.step + 10, profile.names[row.name], origin + row.start, origin + row.end))
            for row in profile.ops.of_rank(rank).frame().itertuples():
                name, members = profile.names[row.name].rpartition("_")[0], profile.groups[row.group].members
                record = Record(row.step + 10, name, origin + row.start, origin + row.end - int(random.integers(5000)))
                if name in COLLECTIVES or name not in self.waiting:
                    counts[members] += 1
                    record = replace(record, members=members, count=counts[members], stream=20)
                records.append(record)
            ranks.append(sorted(records, key=lambda record: record.start))
        return ranks


def write_kineto(job, ranks, folder, *, seats=False):
    """`seats`: a send names its peer by its position in the group, not by its rank."""
    width = job.ranks // job.stages
    for rank, records in enumerate(ranks):
        pipeline = tuple(range(rank % width, job.ranks, width))
        groups = {record.members for record in records if record.name in COLLECTIVES} | {pipeline}
        events, bounds = [], {}
        for link, record in enumerate(records, 1):
            launch = record.launch or record.start - 3000
            if record.step is not None:
                bounds[record.step] = bounds.get(record.step, (launch - 2000,))[0], max(record.end - 6000, launch)
            name, arguments = record.name, {}
            if record.name in COLLECTIVES:
                name = f"ncclDevKernel_{record.name}"
                arguments = collective(record.name.lower(), str(record.members), record.members)
            elif record.members:
                peer, name = sum(record.members) - rank, "ncclDevKernel_SendRecv"
                sends = (peer > rank) == (record.name == "forward")
                end = {"Dst Rank" if sends else "Src Rank": pipeline.index(peer) if seats else peer}
                call = collective("send" if sends else "recv", str(pipeline), pipeline, **end)
                events.append(_span("cpu_op", "record_param_comms", launch - 1500, launch - 1000, call))
                events.append(_span("user_annotation", "nccl:coalesced", launch - 500, launch + 1500, {}))
            arguments |= {"correlation": link, "stream": record.stream}
            events.append(_span("cuda_runtime", "cudaLaunchKernel", launch, launch + 1000, {"correlation": link}))
            events.append(_span("kernel", name, record.start, record.end, arguments, pid=0, tid=record.stream))
        ends = [end for _, end in bounds.values()]
        for (number, (start, end)), before in zip(bounds.items(), [None, *ends], strict=False):
            events.append(_span("user_annotation", f"ProfilerStep#{number}", min(before or start, start), end, {}))
        configs = [group_config(str(members), list(members)) for members in groups]
        header = {"baseTimeNanoseconds": BASE_NS, "host_name": f"node{rank // 2}"}
        write_trace(folder / f"rank{rank}.pt.trace.json", events, rank, job.ranks, configs, **header)


def _span(cat, name, start, end, arguments, **place):
    return span(cat, name, max(start - BASE_NS, 0) / 1000, (end - start) / 1000, arguments, **place)


def write_kernel_table(job, ranks, folder):
    for rank, records in enumerate(ranks):
        lines = ["Step Id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us)"]
        for record in records:
            step = "" if record.step is None else record.step
            times = f"{record.start // 1000}.{record.start % 1000:03},{(record.end - record.start) / 1000}"
            if record.members:
                name = f"hcom_{record.name}__{100 + 20 * len(record.members) + record.members[0]}_{record.count}_1"
                lines.append(f"{step},N/A,{name},hcom_{record.name}_,HCCL,{times}")
            else:
                core = "AI_CPU" if "aicpu" in record.name.lower() else "MIX_AIC"
                lines.append(f'{step},{record.stream},"{record.name}","{record.name}",{core},{times}')
        output = folder / f"rank{rank}_ascend_pt" / "ASCEND_PROFILER_OUTPUT"
        output.mkdir(parents=True)
        (output / "kernel_details.csv").write_text("\n".join(lines) + "\n")
        (output.parent / f"profiler_info_{rank}.json").write_text(json.dumps({"rank_id": rank}))


def write_msmonitor(job, ranks, folder):
    for rank, records in enumerate(ranks):
        lines = []
        for record in records:
            line = {"kind": "Kernel", "name": record.name, "type": "KERNEL_AICORE"}
            if record.members:
                line = {"kind": "Communication", "name": f"hcom_{record.name}_", "commName": str(record.members)}
            lines.append(json.dumps(line | {"startNs": record.start, "endNs": record.end, "streamId": record.stream}))
        (folder / f"msmonitor_{100 + rank}_20260101120000000_{rank}.jsonl").write_text("\n".join(lines))


WRITERS = {"kineto": write_kineto, "kernel table": write_kernel_table, "msmonitor": write_msmonitor}


def analyzed(job, ranks, written_as, folder, **options):
    WRITERS[written_as](job, ranks, folder, **options)
    return analyze(load_profile(folder))
