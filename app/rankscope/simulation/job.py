"""What is simulated: a TP × DP × PP training job and the faults planted in it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

NORMAL_MHZ = 1800


@dataclass(frozen=True)
class Fault:
    """`strength` by cause:

    - compute, frequency, stage: the extra share of kernel time (compute with `extra_kernels`: as added kernels)
    - host: the extra idle time, as a share of kernel time
    - gc, dataloader: the pause in each step, as a share of the step's kernel time
    - link: the extra share of transfer time of every operation that needs both `ranks`, in groups of kind `group`
    - workload: the spread of attention time between micro-batches; `ranks` is ignored
    """

    cause: str
    ranks: tuple[int, ...]
    strength: float
    steps: tuple[int, ...] | None = None  # None: every step
    group: Literal["tp", "dp", "pp"] = "dp"
    extra_kernels: bool = False


@dataclass(frozen=True)
class SimulatedJob:
    """Ranks are in Megatron's default order: tensor fastest, then data, then pipeline. Steps count from 1."""

    tp: int = 2
    dp: int = 4
    pp: int = 2
    steps: int = 4
    microbatches: int = 4
    layers: int = 2  # per stage
    buckets: int = 2  # gradient reductions per step
    sends: Literal["blocking", "async", "batched"] = "blocking"
    overlap_gradients: bool = False
    kernel_ns: int = 900_000
    kernel_pieces: int = 1  # each operator runs as this many kernels
    noise: float = 0.02  # of each kernel's and transfer's time
    faults: tuple[Fault, ...] = ()
    seed: int = 0
    ranks_per_host: int = 8
    clock_skew_ns: int = 0  # each host's clock is off by up to this much
    metadata: bool = True
    level1: bool = True  # Level0 records no peers and no link matrix
    missing: tuple[int, ...] = ()
    shapes: bool = False  # kernels have shapes and counters
    routing: float = 0.0  # above 0 the MLP is experts, shared out in the tensor group; this is the spread of their load
    host_calls: bool = False  # the host's operators and Python frames are recorded
    memory: bool = False  # allocations are recorded
    leaking: tuple[int, ...] = ()  # ranks that keep a tensor from every step

    @property
    def world_size(self) -> int:
        return self.tp * self.dp * self.pp

    @property
    def layout(self) -> np.ndarray:
        """Ranks by [stage, data index, tensor index]."""
        return np.arange(self.world_size).reshape(self.pp, self.dp, self.tp)

    def members(self, kind: str, rank: int) -> list[int]:
        stage, data, tensor = np.unravel_index(rank, self.layout.shape)
        ranks = self.layout
        return {"tp": ranks[stage, data], "dp": ranks[stage, :, tensor], "pp": ranks[:, data, tensor]}.get(
            kind, ranks.ravel()
        ).tolist()

    def host_of(self, rank: int) -> int:
        return rank // self.ranks_per_host


DEMO = SimulatedJob(
    tp=4,
    dp=4,
    pp=2,
    steps=8,
    microbatches=6,
    layers=3,
    seed=7,
    shapes=True,
    routing=0.04,
    host_calls=True,
    memory=True,
    leaking=(22,),
    clock_skew_ns=15_000_000,
    faults=(Fault("compute", (13,), 0.25), Fault("gc", (22,), 0.7, steps=(3, 7))),
)
