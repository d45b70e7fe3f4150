"""A second model of a training job, sharing no code with the simulator, so that the engine is not fitted to one.

Each seed draws its own habits: schedule, kernel granularity, kinds of noise, and how each fault shows.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from rankscope.profiles.loader.assembly import Assembly
from rankscope.profiles.model import ClusterProfile, Frequencies, HostKind, HostSpans, Kernels, OpKind, Ops, RankInfo
from rankscope.profiles.part import Part
from rankscope.profiles.steps import measure_steps

MS = 1e6
LAYERS = {
    "whole": (("Block", 4),),
    "alike": (("MatMul", 2), ("MatMul", 2)),
    "mixed": (("Norm", 0.1), ("Attention", 1.5), ("Add", 0.05), ("MatMul", 2.35)),
}
TRANSFER_MS = {"tp": 0.3, "dp": 6.0, "pp": 0.4, "default_group": 0.05}


@dataclass(frozen=True)
class Habits:
    layer: str
    all_forward_first: bool
    ends_with_barrier: bool
    gap_ns: float
    step_noise: float  # shared by all kernels of a rank in one step
    card_spread: float
    background_gc_ns: float
    uneven_by: str
    heavy_stage_has_extra_kernel: bool
    sizes_known: bool


def habits_of(job):
    pick = Random(job.seed).choice
    return Habits(
        *(pick(list(LAYERS)), pick([False, False, True]), pick([False, True]), pick([0, 8_000, 60_000])),
        *(pick([0, 0, 0.004]), pick([0, 0.004]), pick([0, 0.3 * MS]), pick(["micro-batch", "step", "turn"])),
        *(pick([False, True]), pick([False, True, True])),
    )


def step_ns(job):
    return max(worker.now for worker in _run(job)) / job.steps


def profile_of(job):
    assembly = Assembly()
    for worker in _run(job):
        if worker.rank not in job.missing:
            assembly.add(worker.part())
    fields = assembly.finish()
    missing = tuple(sorted(set(range(assembly.world_size)) - set(assembly.infos)))
    return ClusterProfile(rank_info=assembly.infos, missing_ranks=missing, **fields)


def _run(job):
    arrivals, habits = defaultdict(dict), habits_of(job)
    workers = [_Worker(job, habits, rank, arrivals) for rank in range(job.world_size)]
    running = [worker.train() for worker in workers]
    while running:
        before = sum(len(worker.ops) for worker in workers), sum(map(len, arrivals.values())), len(running)
        running = [each for each in running if next(each, "done") != "done"]
        assert before != (sum(len(worker.ops) for worker in workers), sum(map(len, arrivals.values())), len(running))
    return workers


class _Worker:
    def __init__(self, job, habits, rank, arrivals):
        self.job, self.habits, self.rank, self.arrivals = job, habits, rank, arrivals
        self.groups = {kind: job.members(kind, rank) for kind in TRANSFER_MS}
        self.stage, self.replica = self.groups["pp"].index(rank), self.groups["dp"].index(rank)
        self.random = Random(f"{job.seed} {rank}")
        self.card = self.random.gauss(1, habits.card_spread)
        self.now, self.calls = 0.0, Counter()
        self.kernels, self.ops, self.pauses, self.clock = [], [], [], []

    def train(self):
        job = self.job
        for self.step in range(1, job.steps + 1):
            self.faults = [each for each in job.faults if self.step in (each.steps or [self.step])]
            self.own = defaultdict(float)
            for fault in self.faults:
                if self.rank in fault.ranks or fault.cause == "workload":
                    extra = fault.extra_kernels or (fault.cause == "stage" and self.habits.heavy_stage_has_extra_kernel)
                    self.own["extra" if extra else fault.cause] += fault.strength
            self.pace = self.card * self.random.gauss(1, self.habits.step_noise)
            self.clock.append((self.now, round(1800 / (1 + self.own["frequency"]))))
            work = job.microbatches * job.layers * 12 * MS
            self.pause(HostKind.DATALOADER, self.own["dataloader"] * work)
            self.gc_at = self.random.randrange(job.microbatches)
            self.gc_ns = self.own["gc"] * work + self.habits.background_gc_ns * self.random.random()
            yield from self.pipeline()
            for _ in range(job.buckets):
                yield from self.collective("dp")
            if self.habits.ends_with_barrier:
                yield from self.collective("default_group")
            self.kernel("Adam", 2)

    def pipeline(self):
        count = self.job.microbatches
        ahead = count if self.habits.all_forward_first else min(self.job.pp - 1 - self.stage, count)
        passes = [(False, batch) for batch in range(ahead)]
        for batch in range(count):
            passes += [(False, ahead + batch)] * (ahead + batch < count) + [(True, batch)]
        unsent = []
        for backward, batch in passes:
            source, target = (self.stage + 1, self.stage - 1) if backward else (self.stage - 1, self.stage + 1)
            receive = (OpKind.RECEIVE, source, (backward, batch, self.stage))
            if unsent and unsent[0][1] != source:
                yield from self.exchange([unsent.pop()])
            yield from self.exchange([*unsent, receive])
            yield from self.compute(backward, batch)
            unsent = [(OpKind.SEND, target, (backward, batch, target))]
        yield from self.exchange(unsent)

    def compute(self, backward, batch):
        load = (1 + backward) * self.load(batch)
        for layer in range(self.job.layers):
            for name, milliseconds in LAYERS[self.habits.layer]:
                self.kernel(name + "Grad" * (backward and self.habits.layer != "alike"), milliseconds * load)
            if (backward, batch, layer) == (False, self.gc_at, 0):
                self.pause(HostKind.GC, self.gc_ns)
            yield from self.collective("tp")
        if self.own["extra"]:
            self.record("Extra", self.own["extra"] * 4 * (1 + backward) * self.job.layers * MS)

    def load(self, batch):
        spread, by = self.own["workload"], self.habits.uneven_by
        if not spread:
            return 1
        if by == "turn":
            return 1 + spread * ((self.step % self.job.dp == self.replica) - 1 / self.job.dp)
        draw = Random(f"{self.job.seed} {self.step} {self.replica} {batch * (by != 'step')}").gauss(0, spread)
        return math.exp(draw - spread**2 / 2)

    def kernel(self, name, milliseconds):
        self.now += self.habits.gap_ns * 2 * self.random.random() + self.own["host"] * 3 * MS
        slowed = 1 + self.own["compute"] + self.own["frequency"] + self.own["stage"]
        self.record(name, milliseconds * MS * self.pace * slowed * self.random.lognormvariate(0, self.job.noise))

    def record(self, name, length):
        self.kernels.append((self.step, self.now, self.now + length, name))
        self.now += length

    def pause(self, kind, length):
        if length:
            self.pauses.append((self.step, self.now, self.now + length, kind))
            self.now += length

    def transfer(self, kind, members):
        faults = [each for each in self.faults if each.cause == "link" and each.group == kind]
        return TRANSFER_MS[kind] * MS * (1 + sum(each.strength for each in faults if set(each.ranks) <= set(members)))

    def collective(self, kind):
        members = self.groups[kind]
        if len(members) > 1:
            self.calls[kind] += 1
            arrived = self.arrivals[kind, members[0], self.calls[kind]]
            arrived[self.rank] = (self.now, self.random.lognormvariate(0, self.job.noise))
            while len(arrived) < len(members):
                yield
            end = max(arrived.values())[0] + self.transfer(kind, members) * arrived[members[0]][1]
            self.ops.append((self.step, self.now, end, kind, OpKind.ALL_REDUCE, -1, self.calls[kind]))
            self.now = end

    def exchange(self, messages):
        """With asynchronous sends, a send is buffered and never waits for its receiver."""
        start, pipeline = self.now, self.groups["pp"]
        messages = [(kind, stage, self.arrivals[pipeline[0], self.step, key]) for kind, stage, key in messages]
        messages = [each for each in messages if 0 <= each[1] < self.job.pp]
        for _, _, arrived in messages:
            arrived[self.rank] = start
        for kind, stage, arrived in messages:
            buffered = self.job.sends == "async" and kind == OpKind.SEND
            while not buffered and len(arrived) < 2:
                yield
            end = (start if buffered else max(arrived.values())) + self.transfer("pp", (self.rank, pipeline[stage]))
            self.calls["pp"] += 1
            self.ops.append((self.step, start, end, "pp", kind, stage if self.job.level1 else -1, self.calls["pp"]))
            self.now = self.now if buffered else max(self.now, end)

    def part(self):
        job, rank = self.job, self.rank
        host = job.host_of(rank)
        origin = 10**18 + int(Random(f"{job.seed} host {host}").uniform(-1, 1) * job.clock_skew_ns)
        part = Part([RankInfo(rank, "model", Path(), f"host{host}", f"host{host}")], simulated=True)

        def spans(table, rows, **columns):
            step, start, end = (np.array([row[at] for row in rows], np.int64) for at in range(3))
            return table.of(len(rows), rank=rank, step=step, start=start + origin, end=end + origin, **columns)

        def group(kind):
            members = self.groups[kind]
            recorded = {"role": kind, "members": members} if job.metadata else {}
            return part.add_group(f"{kind}{members[0]}", **recorded)

        groups = {kind: group(kind) for kind in self.groups if job.metadata or self.calls[kind]}
        _, _, _, roles, kinds, peers, numbers = zip(*self.ops, strict=True)
        part.ops = spans(
            *(Ops, self.ops),
            name=part.add_names([f"op_{number}" for number in numbers]),
            group=[groups[role] for role in roles],
            kind=kinds,
            peer=peers,
            size_bytes=[int(TRANSFER_MS[role] * 2e7) if self.habits.sizes_known else -1 for role in roles],
        )
        part.kernels = spans(Kernels, self.kernels, name=part.add_names([row[3] for row in self.kernels]))
        kinds = [row[3] for row in self.pauses]
        part.pauses = spans(HostSpans, self.pauses, kind=kinds, name=part.add_names([kind.name for kind in kinds]))
        times, mhz = zip(*self.clock, strict=True)
        part.frequencies = Frequencies.of(len(times), rank=rank, time=np.array(times, np.int64) + origin, mhz=mhz)
        bounds = [*times, self.now]
        part.step_spans = spans(type(part.step_spans), [(at + 1, *bounds[at : at + 2]) for at in range(job.steps)])
        part.step_times = measure_steps(rank, part.kernels, part.ops, part.step_spans)
        return part
