"""Runs a simulated job on a one-forward-one-backward schedule. The ranks of a stage advance together, as arrays."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rankscope.simulation.job import Fault, SimulatedJob

# Per half layer: its kernels and their share of `kernel_ns`.
_HALF_LAYERS = (
    (("MatMulV3_qkv", 0.9), ("FlashAttentionScore", 1.1)),
    (("MatMulV3_up", 1.2), ("MatMulV3_down", 0.8)),
)
_HALF_LAYER_FRAMES = ("model.py(41): attention", "model.py(73): mlp")
_STEP_FRAME = "train.py(88): train_step"
_BACKWARD_COST = 2.0
_LAUNCH_GAP_NS = 6_000
_BYTES_PER_NS = 20
_TRANSFER_SHARE = {"tp": 0.2, "dp": 5.0, "pp": 0.3, "default_group": 0.05}  # of `kernel_ns`


@dataclass
class Activity:
    """One kernel, operation or host pause on every rank of a stage. Where `end` equals `start`, it did not happen."""

    role: str  # kernel, op, gc, dataloader or host
    name: str
    step: int
    launch: np.ndarray
    start: np.ndarray
    end: np.ndarray
    group: str = ""
    peer_stage: int = -1
    size_bytes: int = 0
    transfer: np.ndarray | None = None
    load: np.ndarray | float = 1.0  # a kernel's work, against the usual
    microbatch: int = -1  # outside a forward or backward pass, -1
    stack: tuple[str, ...] = ()  # the host's Python frames, the outermost first

    @property
    def is_launched(self) -> bool:
        return self.role in ("kernel", "op")


@dataclass
class Run:
    job: SimulatedJob
    activities: list[list[Activity]]  # by stage
    step_ends: np.ndarray  # by [stage, step, data index, tensor index]

    @property
    def step_ns(self) -> float:
        return float(self.step_ends.max()) / self.job.steps


def simulate(job: SimulatedJob) -> Run:
    """Noise depends on the seed alone, so a rerun without a fault differs by that fault only."""
    posts: defaultdict[tuple[object, ...], dict[int, np.ndarray]] = defaultdict(dict)
    stages = [_Stage(job, index, posts) for index in range(job.pp)]
    running = [stage.train() for stage in stages]
    while running:
        running = [each for each in running if next(each, "done") != "done"]
    for stage in stages:
        stage.finish_sends()
    return Run(job, [stage.activities for stage in stages], np.array([stage.step_ends for stage in stages]))


class _Stage:
    """Generators yield while they wait for another stage."""

    def __init__(
        self, job: SimulatedJob, index: int, posts: defaultdict[tuple[object, ...], dict[int, np.ndarray]]
    ) -> None:
        self.job, self.index, self.ranks = job, index, job.layout[index]
        self.activities: list[Activity] = []
        self.step_ends: list[np.ndarray] = []
        self._posts = posts
        self._random = np.random.default_rng([job.seed, index])
        self._speed = self._random.normal(1, 0.002, self.ranks.shape)
        self._now = self._gradients_done = np.zeros(self.ranks.shape)
        self._step, self._microbatch = 0, -1
        self._stack: tuple[str, ...] = (_STEP_FRAME,)
        self._strengths: dict[str, np.ndarray] = {}
        self._open_sends: list[tuple[Activity, tuple[object, ...]]] = []

    def train(self) -> Iterator[None]:
        job = self.job
        for self._step in range(1, job.steps + 1):
            self._begin_step()
            yield from self._pipeline()
            for _ in range(job.buckets if job.dp > 1 and not job.overlap_gradients else 0):
                self._collective("reduceScatter", "dp")
            self._now = np.maximum(self._now, self._gradients_done)
            yield from self._gradient_norm()
            self._kernel("ApplyAdamW", 2.0)
            if job.dp > 1:
                self._collective("allGather", "dp")
            self.step_ends.append(self._now)

    def finish_sends(self) -> None:
        """An asynchronous send ends once its receive is posted, and queues behind the send before."""
        previous_end: dict[int, np.ndarray] = {}
        for send, key in self._open_sends:
            send.end = np.maximum(*self._posts[key].values()) + send.transfer
            send.start = np.clip(previous_end.get(send.peer_stage, 0), send.start, send.end - send.transfer)
            previous_end[send.peer_stage] = send.end

    def _pipeline(self) -> Iterator[None]:
        count, before, after = self.job.microbatches, self.index - 1, self.index + 1
        warmup = min(self.job.pp - after, count)
        for batch in range(warmup):
            yield from self._exchange(before, receive=batch)
            self._pass(batch, backward=False)
            yield from self._exchange(after, send=batch)
        if warmup < count:
            yield from self._exchange(before, receive=warmup)
        for batch in range(warmup, count):
            self._pass(batch, backward=False)
            yield from self._exchange(after, send=batch, receive=batch - warmup)
            self._pass(batch - warmup, backward=True)
            yield from self._exchange(before, send=batch - warmup, receive=batch + 1 if batch + 1 < count else None)
        for batch in range(count - warmup, count):
            yield from self._exchange(after, receive=batch)
            self._pass(batch, backward=True)
            yield from self._exchange(before, send=batch)

    def _active(self, *causes: str) -> list[Fault]:
        return [each for each in self.job.faults if each.cause in causes and self._step in (each.steps or [self._step])]

    def _begin_step(self) -> None:
        job = self.job
        self._strengths = defaultdict(lambda: np.zeros(self.ranks.shape))
        for fault in self._active("compute", "frequency", "stage", "host", "gc", "dataloader"):
            effect = "extra" if fault.extra_kernels else fault.cause
            effect = "slow" if effect in ("compute", "frequency", "stage") else effect
            self._strengths[effect] = self._strengths[effect] + fault.strength * np.isin(self.ranks, fault.ranks)
        spread = sum(fault.strength for fault in self._active("workload"))
        lengths = np.random.default_rng([job.seed, 1000, self._step]).normal(size=(job.microbatches, job.dp, 1))
        self._attention = np.exp(spread * lengths - spread**2 / 2)
        self._expert_load = self._route()
        self._step_kernel_ns = job.microbatches * job.layers * 4 * (1 + _BACKWARD_COST) * job.kernel_ns
        self._gc_at = (int(self._random.integers(job.microbatches)), int(self._random.integers(job.layers)))
        loading = job.kernel_ns * 0.3 * self._noise() + self._strengths["dataloader"] * self._step_kernel_ns
        self._pause("dataloader", "enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__", loading)

    def _route(self) -> np.ndarray:
        """By [micro-batch, layer, data index, tensor index]. Each layer has favourites, and each batch its own."""
        job = self.job
        favourites = np.random.default_rng([job.seed, 3000, self.index]).normal(size=(job.layers, 1, job.tp))
        shape = job.microbatches, job.layers, job.dp, job.tp
        drawn = np.random.default_rng([job.seed, 3001, self.index, self._step]).normal(size=shape)
        load = np.exp(job.routing * (favourites - favourites.mean(axis=0) + drawn / 3))
        return load / load.mean(axis=-1, keepdims=True)

    def _pass(self, batch: int, *, backward: bool) -> None:
        job, cost = self.job, _BACKWARD_COST if backward else 1.0
        self._microbatch = batch
        caller = "schedule.py(57): backward_step" if backward else "schedule.py(32): forward_step"
        for layer in range(job.layers):
            module = f"nn.Module: TransformerLayer_{job.layers - 1 - layer if backward else layer}"
            for kernels, frame in zip(_HALF_LAYERS, _HALF_LAYER_FRAMES, strict=True):
                self._stack = (_STEP_FRAME, caller, module, frame)
                if job.tp > 1:
                    self._collective("allGather", "tp")
                for name, share in kernels[::-1] if backward else kernels:
                    load = self._attention[batch] if name.startswith("Flash") else 1.0
                    if job.routing and kernels is _HALF_LAYERS[1]:
                        name = name.replace("MatMulV3", "GroupedMatmul")
                        load = self._expert_load[batch, -1 - layer if backward else layer]
                    for _ in range(job.kernel_pieces):
                        self._kernel(name + "Grad" * backward, share * cost * load / job.kernel_pieces)
                        self.activities[-1].load = load
                if not backward and (batch, layer) == self._gc_at and kernels is _HALF_LAYERS[0]:
                    self._pause("gc", "GC", self._strengths["gc"] * self._step_kernel_ns)
                if job.tp > 1:
                    self._collective("reduceScatter", "tp")
            if not backward and self._strengths["extra"].any():
                extra = self._strengths["extra"] * 4 * (1 + _BACKWARD_COST) * job.kernel_ns
                self._record("kernel", "TransData", self._now, self._now + extra)
            if backward and batch == job.microbatches - 1 and job.overlap_gradients and job.dp > 1:
                for _ in range((layer + 1) * job.buckets // job.layers - layer * job.buckets // job.layers):
                    self._collective("reduceScatter", "dp", overlapped=True)
        self._microbatch, self._stack = -1, (_STEP_FRAME,)

    def _noise(self) -> np.ndarray:
        return np.maximum(self._random.normal(1, self.job.noise, self.ranks.shape), 0.2)

    def _launched(self) -> np.ndarray:
        return self._now + _LAUNCH_GAP_NS * (0.5 + self._random.random(self.ranks.shape))

    def _record(self, role: str, name: str, start: np.ndarray, end: np.ndarray) -> Activity:
        self.activities.append(
            Activity(role, name, self._step, start, start, end, microbatch=self._microbatch, stack=self._stack)
        )
        self._now = end
        return self.activities[-1]

    def _pause(self, role: str, name: str, length: np.ndarray) -> None:
        if length.any():
            self._record(role, name, self._now, self._now + length)

    def _kernel(self, name: str, share: float | np.ndarray) -> None:
        length = self.job.kernel_ns * share * self._speed * self._noise()
        self._pause("host", "aten::empty", self._strengths["host"] * length * 2 * self._random.random(length.shape))
        start = self._launched()
        self._record("kernel", name, start, start + length * (1 + self._strengths["slow"]))

    def _transfer(self, group: str, noise: np.ndarray | float, uses: np.ndarray) -> np.ndarray:
        """`uses[data, tensor]` lists the ranks that each transfer needs."""
        length = np.broadcast_to(self.job.kernel_ns * _TRANSFER_SHARE[group] * noise, self.ranks.shape)
        for fault in self._active("link"):
            if fault.group == group:
                length = length * (1 + fault.strength * (np.isin(uses, fault.ranks).sum(axis=-1) == len(fault.ranks)))
        return length

    def _op(self, name: str, group: str, start: np.ndarray, end: np.ndarray, transfer: np.ndarray) -> Activity:
        op = self._record("op", name, start, end)
        op.group, op.transfer = group, transfer
        op.size_bytes = int(self.job.kernel_ns * _TRANSFER_SHARE[group] * _BYTES_PER_NS)
        return op

    def _collective(self, name: str, group: str, *, overlapped: bool = False) -> None:
        across, noise = (1, self._noise()[:, :1]) if group == "tp" else (0, self._noise()[:1])
        transfer = self._transfer(group, noise, self.ranks[:, None] if group == "tp" else self.ranks.T[None])
        start = resume = self._launched()
        if group == "dp":
            start = np.maximum(start, self._gradients_done + 2_000)
        end = start.max(axis=across, keepdims=True) + transfer + 2_000 * self._random.random(start.shape)
        self._op(name, group, start, end, transfer).launch = resume
        if overlapped:
            self._now, self._gradients_done = resume, end

    def _gradient_norm(self) -> Iterator[None]:
        if self.job.world_size > 1:
            posts = self._posts["norm", self._step]
            start = posts[self.index] = self._launched()
            while len(posts) < self.job.pp:
                yield None
            transfer = self._transfer("default_group", 1.0, self.ranks[..., None])
            self._op("allReduce", "default_group", start, max(map(np.max, posts.values())) + transfer, transfer)

    def _exchange(self, peer: int, send: int | None = None, receive: int | None = None) -> Iterator[None]:
        if not 0 <= peer < self.job.pp:
            return
        start, resume = self._launched(), self._now
        transfer = self._transfer("pp", 1.0, np.stack([self.ranks, self.job.layout[peer]], axis=-1))
        messages = {"send": (self._step, self.index, peer, send), "receive": (self._step, peer, self.index, receive)}
        messages = {name: key for name, key in messages.items() if key[-1] is not None}
        for key in messages.values():
            self._posts[key][self.index] = start
        for name, key in messages.items():
            end = start
            if name == "receive" or self.job.sends != "async":
                while len(self._posts[key]) < 2:
                    yield None
                end = np.maximum(*self._posts[key].values()) + transfer
            resume = np.maximum(resume, end)
            if self.job.sends != "batched":
                self._op(name, "pp", start, end, transfer).peer_stage = peer
                if end is start:
                    self._open_sends.append((self.activities[-1], key))
        if self.job.sends == "batched":
            self._op("batchSendRecv", "pp", start, resume, transfer).peer_stage = peer
        self._now = resume
