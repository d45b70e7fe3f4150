"""A job that communicates in every way that gloo allows, and writes down what each operation truly is.

Four ranks form rows and columns of two. Two more groups stay idle, so the order of the threads alone settles nothing.
"""

import random
import time

import torch
import torch.distributed as dist
from torch.distributed import _functional_collectives as functional
from torch.profiler import record_function

from tests.recordings.jobs import Job
from tests.recordings.model import Device, activation

JOB = Job(dp=4, warm_up=1, steps=3)


class AwaitGradients(torch.autograd.Function):
    """Waits inside an operator, with no call that the profiler records, as hand-written overlap does."""

    @staticmethod
    def forward(context, values, work):
        work.wait()
        return values


class CallsTrainer:
    def __init__(self, job, rank):
        self.rank, self.random = rank, random.Random(job.seed * job.ranks + rank)
        dist.new_subgroups_by_enumeration([[0, 3], [1, 2]])
        self.column, _ = dist.new_subgroups_by_enumeration([[0, 2], [1, 3]])
        self.row, _ = dist.new_subgroups_by_enumeration([[0, 1], [2, 3]])
        dist.new_group()
        self.last_step = job.warm_up + job.steps - 1
        Device.element_s = 1e-3

    def step(self, step):
        self._collectives()
        self._overlapped()
        self._sends()
        if step == self.last_step:
            self._truth("barrier", dist.group.WORLD, 0)
            dist.barrier()

    def _truth(self, kind, group, elements, peer=-1):
        """An empty span, which the reader ignores, before each operation."""
        members = "".join(map(str, dist.get_process_group_ranks(group)))
        with record_function(f"truth {kind} {members} {4 * elements} {peer}"):
            pass

    def _compute(self, least_ms=2, most_ms=12):
        activation(torch.ones(self.random.randint(least_ms, most_ms)))

    def _collectives(self):
        row, column, ones = self.row, self.column, torch.ones
        first = self.rank % 2
        for kind, group, sizes, call in (
            ("all_reduce", row, [8], lambda: dist.all_reduce(ones(8), group=row)),
            ("all_reduce", column, [8], lambda: dist.all_reduce(ones(8), group=column)),
            ("all_gather", row, [6], lambda: dist.all_gather([ones(6), ones(6)], ones(6), row)),
            ("all_gather", row, [5], lambda: dist.all_gather_single(ones(10), ones(5), row)),
            ("reduce_scatter", row, [14], lambda: dist.reduce_scatter_single(ones(7), ones(14), group=row)),
            ("reduce_scatter", row, [3, 3], lambda: dist.reduce_scatter(ones(3), [ones(3), ones(3)], group=row)),
            ("broadcast", column, [9], lambda: dist.broadcast(ones(9), first, column)),
            ("reduce", column, [11], lambda: dist.reduce(ones(11), first, group=column)),
            ("all_to_all", column, [12], lambda: dist.all_to_all_single(ones(12), ones(12), group=column)),
            ("all_reduce", column, [13], lambda: functional.all_reduce(ones(13), "sum", column) + 1),
            ("all_gather", row, [15], lambda: functional.all_gather_single(ones(15), 0, row) + 1),
            ("reduce_scatter", row, [16], lambda: functional.reduce_scatter_single(ones(16), "sum", 0, row) + 1),
            ("barrier", row, [0], lambda: dist.barrier(row)),
        ):
            self._compute()
            for elements in sizes:
                self._truth(kind, group, elements)
            call()

    def _overlapped(self):
        """More buckets than a group has threads, another group's collective meanwhile, and a wait in an operator."""
        time.sleep(0.04 * (self.rank >= 2))
        works = []
        for elements in (21, 22, 23, 24):
            self._truth("all_reduce", self.column, elements)
            works.append(dist.all_reduce(torch.ones(elements), group=self.column, async_op=True))
            self._compute(2, 2)
        self._truth("reduce_scatter", self.row, 26)
        dist.reduce_scatter_single(torch.ones(13), torch.ones(26), group=self.row)
        for work in works:
            AwaitGradients.apply(torch.ones(1), work)

    def _sends(self):
        """Down the columns: blocking, then waited for long after they are done, then in a batch."""
        column, peer, sends = self.column, self.rank ^ 2, self.rank < 2
        self._compute()
        self._truth("send" if sends else "receive", column, 31, peer)
        (dist.send if sends else dist.recv)(torch.ones(31), peer, column)
        self._compute()
        self._truth("receive" if sends else "send", column, 32, peer)
        work = (dist.irecv if sends else dist.isend)(torch.ones(32), peer, column)
        self._compute(60, 70)
        work.wait()
        batch = [("send", dist.isend), ("receive", dist.irecv)]
        for kind, _ in batch:
            self._truth(kind, column, 33, peer)
        for work in dist.batch_isend_irecv([dist.P2POp(call, torch.ones(33), peer, column) for _, call in batch]):
            work.wait()
