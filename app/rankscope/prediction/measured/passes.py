"""Finds the forward and backward passes in one step of one rank, without any framework's annotations.

A last stage under 1F1B, with kernels as letters, backward kernels in capitals, and `<` and `>` for receive and send:

    load  < a b a b loss LOSS B A B A >  < a b a b loss LOSS B A B A >  all-reduce  update
    lead  |------------------------------ body ----------------------|  tail

Each backward pass ends in a send, so there are two microbatches. Kernel names say where the backward passes are.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.graph.lanes import Lane
from rankscope.diagnosis.graph.step_graph import StepGraph
from rankscope.profiles.model import ClusterProfile, OpKind, Ops, is_point_to_point
from rankscope.profiles.spool import used_names

_AUTOGRAD = "autograd::engine"  # on a CPU, every backward operator runs inside one of these
_BACKWARD = re.compile(r"(?i:backward|bwd|bprop|[dw]grad)|[a-z]Grad")
_OPTIMIZER = re.compile(r"adam|sgd|lamb(?!da)|foreach|multi_tensor|optimizer", re.IGNORECASE)
_PRODUCT = re.compile(r"gemm|matmul|nvjet|cijk|conv(?!ert)|aten::(linear|addmm|b?mm)", re.IGNORECASE)
_ATTENTION = re.compile(r"attention|attn|flash|fmha|sdpa", re.IGNORECASE)
LEAST_PASS_SHARE = 0.1  # of the longest stretch between two exchanges; less is bookkeeping, not a pass
TURN_KERNELS = 2  # on either side of the first backward kernel


class NameKinds(NamedTuple):
    """A flag for each of a profile's names."""

    backward: np.ndarray
    optimizer: np.ndarray
    product: np.ndarray
    attention: np.ndarray

    @classmethod
    def of(cls, profile: ClusterProfile) -> NameKinds:
        flags, used = np.zeros((4, len(profile.names)), bool), used_names(profile.kernels, len(profile.names))
        names = [profile.names[at] for at in used]
        for row, pattern in zip(flags, (_BACKWARD, _OPTIMIZER, _PRODUCT, _ATTENTION), strict=True):
            row[used] = [bool(pattern.search(name)) for name in names]
        if any(engine := [name.startswith(_AUTOGRAD) for name in names]):
            flags[0, used] = engine
        else:
            flags[0] &= ~flags[1]
        return cls(*flags)


@dataclass(frozen=True, eq=False)
class RankStep:
    """One step of one lane. The first four arrays have an entry for each kernel, and one more for the step's end."""

    name: np.ndarray  # -1 at the end
    work: np.ndarray
    idle: np.ndarray  # since the kernel before, without waiting for communication
    paused: np.ndarray  # likewise, in the data loader or the garbage collector
    ops: Ops
    place: np.ndarray  # for each operation, how many kernels started before it
    held: np.ndarray  # how long the rank stood still for it
    transfer: np.ndarray  # how long it took once every member had come
    kinds: NameKinds

    @classmethod
    def cut(cls, profile: ClusterProfile, graph: StepGraph, lane: Lane, step: int, kinds: NameKinds) -> RankStep:
        within = np.flatnonzero(lane.step == step)
        is_kernel = lane.label[within] >= 0
        kernels = within[is_kernel]
        # A gap goes with the kernel after it. But a pass ends with its send, so the gap before a send is that pass's.
        sends = np.isin(lane.label[within], (-1 - OpKind.SEND, -1 - OpKind.BATCH_SEND_RECEIVE))
        owner = np.maximum(is_kernel.cumsum() - is_kernel - sends, 0)
        idle = np.maximum(lane.idle + lane.copy - graph.unrecorded.get(lane.rank, 0), 0)
        ops = profile.ops.take(lane.rows)
        own = ops.step == step
        return cls(
            name=np.r_[lane.label[kernels], -1],
            work=np.r_[lane.work[kernels], 0],
            idle=np.bincount(owner, idle[within], len(kernels) + 1),
            paused=np.bincount(owner, (lane.loader + lane.gc)[within], len(kernels) + 1),
            ops=ops.take(own),
            place=np.searchsorted(lane.start[kernels], ops.start[own] - lane.origin),
            held=lane.held[own],
            transfer=graph.transfer[lane.rows][own],
            kinds=kinds,
        )

    @property
    def kernels(self) -> int:
        return len(self.name) - 1

    @cached_property
    def own(self) -> np.ndarray:
        return self.work + self.idle

    @cached_property
    def backward(self) -> np.ndarray:
        return np.flatnonzero(self.kinds.backward[self.name[:-1]])

    @cached_property
    def end(self) -> int:
        """The first kernel after the last backward pass."""
        names, marked = self.name[:-1], self.backward
        after = marked[-1] + 1 if len(marked) else 0
        limit = np.r_[after + np.flatnonzero(self.kinds.optimizer[names[after:]]), self.kernels]
        limit = int(limit[limit > 0][0])
        if len(marked):
            return int(after + np.r_[0, np.flatnonzero(self.kinds.product[names[after:limit]]) + 1][-1])
        return limit

    def exchanges(self, *kinds: OpKind) -> np.ndarray:
        """The places of point-to-point operations, of these kinds if any are given."""
        chosen = np.isin(self.ops.kind, kinds) if kinds else is_point_to_point(self.ops.kind)
        return np.unique(self.place[chosen])

    @cached_property
    def stretches(self) -> list[tuple[int, int]]:
        """The runs of kernels between exchanges that hold a pass or two."""
        cuts = np.unique(np.r_[0, self.exchanges().clip(max=self.end), self.end])
        # The gap before a step's first kernel is no pass, however long.
        own = np.r_[self.work[0], self.own[1:]]
        lengths = np.add.reduceat(own[: self.end], cuts[:-1])
        long, kernels = lengths >= LEAST_PASS_SHARE * lengths.max(), np.diff(cuts)
        chosen = long & (kernels >= LEAST_PASS_SHARE * np.median(kernels[long]))
        return [(int(cuts[at]), int(cuts[at + 1])) for at in np.flatnonzero(chosen)]

    def backward_passes(self) -> int:
        """On a stage that sends its gradients on: how many sends follow a backward kernel."""
        sends = self.exchanges(OpKind.SEND, OpKind.BATCH_SEND_RECEIVE)
        between = np.searchsorted(sends, self.backward, side="right")
        return len(np.unique(between[between < len(sends)]))

    def forwards_at_first(self) -> int:
        """How many forward passes come before the first backward kernel."""
        first, own = self.backward[0], np.r_[self.work[0], self.own[1:]]
        lengths = [own[begin : min(end, first)].sum() for begin, end in self.stretches if begin < first]
        return max(1, sum(length >= 0.25 * np.median(lengths) for length in lengths))

    @cached_property
    def first_forward(self) -> tuple[int, int]:
        """Without backward kernels to go by, this may hold a backward pass too."""
        begin, end = self.stretches[0]
        return begin, int(min(end, self.backward[0])) if len(self.backward) and self.backward[0] > begin else end

    def accumulated_passes(self) -> int:
        """With no pipeline: how often the turn from the forward to the backward pass comes.

        The kernels around the first turn are the loss and its gradient, which no layer and no recomputation repeats.
        """
        if not len(self.backward):
            return 1
        names, first = self.name[: self.end], int(self.backward[0])
        turn = names[max(first - TURN_KERNELS, 0) : first + TURN_KERNELS]
        places = np.flatnonzero(names == names[first]) - min(first, TURN_KERNELS)
        return max(1, sum(np.array_equal(names[at : at + len(turn)], turn) for at in places if at >= 0))
