"""A second trainer for `record.trace_job`, which shares nothing with the first and uses none of PyTorch's wrappers.

It has an embedding, residual blocks and a costly output layer. Its pipeline is `send` and `recv` on the default group,
its gradients and tensor parallelism are plain all-reduces, and its ranks are numbered tp fastest, then the stage.
"""

import time

import torch
import torch.distributed as dist
from torch import nn
from torch.nn import functional

WIDTH, WORDS = 24, 64
OUTPUT_LAYERS = 1.5  # the output layer takes as long as this many layers


class Busy(torch.autograd.Function):
    """Sleeps in place of device time."""

    @staticmethod
    def forward(context, values, seconds):
        context.seconds = seconds
        time.sleep(seconds)
        return values.clone()

    @staticmethod
    def backward(context, gradient):
        time.sleep(1.7 * context.seconds)
        return gradient, None


class Summed(torch.autograd.Function):
    """An all-reduce in one direction: forward after a split block, backward before it."""

    @staticmethod
    def forward(context, values, group, forward):
        context.group = None if forward else group
        values = values.clone()
        if forward:
            dist.all_reduce(values, group=group)
        return values

    @staticmethod
    def backward(context, gradient):
        gradient = gradient.clone()
        if context.group is not None:
            dist.all_reduce(gradient, group=context.group)
        return gradient, None, None


class Block(nn.Module):
    def __init__(self, token_s, group):
        super().__init__()
        self.norm, self.up, self.down = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.token_s, self.group = token_s, group

    def forward(self, tokens):
        inner = self.norm(tokens)
        inner = Summed.apply(inner, self.group, False) if self.group else inner
        inner = self.down(Busy.apply(functional.gelu(self.up(inner)), self.token_s * len(tokens)))
        return tokens + (Summed.apply(inner, self.group, True) if self.group else inner)


class HandTrainer:
    def __init__(self, job, rank):
        torch.manual_seed(job.seed)
        grid = torch.arange(job.ranks).reshape(job.dp, job.stages, job.tp)
        self.job, self.rank, self.stage = job, rank, rank // job.tp % job.stages
        self.first, self.last = self.stage == 0, self.stage == job.stages - 1
        tensor, self.replicas = (self._own_group(grid.movedim(axis, -1)) for axis in (2, 0))
        self.token_s = job.token_us / 1e6 / job.tp
        self.blocks = nn.Sequential(*(Block(self.token_s, tensor) for _ in range(job.layers[self.stage])))
        self.embedding, self.output = nn.Embedding(WORDS, WIDTH), nn.Linear(WIDTH, WORDS)
        parts = [self.blocks] + [self.embedding] * self.first + [self.output] * self.last
        self.parameters = [each for part in parts for each in part.parameters()]
        self.optimizer = torch.optim.AdamW(self.parameters, foreach=True)
        self.tokens = job.batch * job.length // (job.dp * job.microbatches)

    def _own_group(self, grid):
        lists = grid.flatten(0, 1).tolist() if grid.shape[-1] > 1 else []
        groups = [(dist.new_group(ranks), ranks) for ranks in lists]
        return next((group for group, ranks in groups if self.rank in ranks), None)

    def step(self, step):
        job, waiting, self.sends = self.job, [], []
        words = torch.randint(WORDS, (job.microbatches, self.tokens)).unbind()
        ahead = {"gpipe": job.microbatches, "1f1b": job.stages - self.stage, "serial": 1}[job.schedule]
        for microbatch in words:
            waiting.append(self._forward(microbatch))
            if len(waiting) >= ahead:
                self._backward(*waiting.pop(0))
        for each in waiting:
            self._backward(*each)
        for send, _ in self.sends:
            send.wait()
        if self.replicas:
            dist.all_reduce(torch.cat([each.grad.flatten() for each in self.parameters]), group=self.replicas)
        self.optimizer.step()
        self.optimizer.zero_grad()

    def _forward(self, words):
        inputs = self.embedding(words) if self.first else self._receive(-1).requires_grad_()
        outputs = self.blocks(inputs)
        if self.last:
            logits = Busy.apply(self.output(outputs), OUTPUT_LAYERS * self.token_s * len(words))
            return inputs, functional.cross_entropy(logits, words)
        self._send(outputs.detach(), 1)
        return inputs, outputs

    def _backward(self, inputs, outputs):
        outputs.backward(None if self.last else self._receive(1))
        if not self.first:
            self._send(inputs.grad, -1)

    def _receive(self, direction):
        values = torch.empty(self.tokens, WIDTH)
        dist.recv(values, self.rank + direction * self.job.tp)
        return values

    def _send(self, values, direction):
        peer = self.rank + direction * self.job.tp
        if self.job.schedule == "1f1b":  # two blocking sends would wait for each other
            self.sends.append((dist.isend(values, peer), values))
        else:
            dist.send(values, peer)
