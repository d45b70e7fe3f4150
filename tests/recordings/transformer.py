"""A third trainer for `record.trace_job`: PyTorch's own transformer layers under its pipeline schedules.

Device time is slept between operators, where the profiler shows only a gap. With `token_us` at 0 and a large `width`,
the arithmetic is the whole load. Gradients are all-reduced one parameter at a time. Interleaved, a card has two chunks.
"""

import time

import torch
import torch.distributed as dist
from torch import nn
from torch.distributed import pipelining
from torch.nn import functional

WORDS = 128


class PausingLayer(nn.TransformerEncoderLayer):
    def __init__(self, width, token_s):
        super().__init__(width, 2, 4 * width, dropout=0.0, batch_first=True)
        self.token_s = token_s

    def forward(self, tokens):
        outputs = super().forward(tokens)
        if seconds := self.token_s * tokens[..., 0].numel():
            time.sleep(seconds)
            outputs.register_hook(lambda gradient: time.sleep(2 * seconds))
        return outputs


def word_loss(logits, words):
    return functional.cross_entropy(logits.flatten(0, 1), words.flatten())


class TransformerTrainer:
    def __init__(self, job, rank, width=16):
        torch.manual_seed(job.seed)
        self.job, self.width, self.stage = job, width, rank // job.dp
        grid = torch.arange(job.ranks).reshape(job.stages, job.dp)
        self.replicas, _ = dist.new_subgroups_by_enumeration(grid.tolist())
        self.neighbours, _ = dist.new_subgroups_by_enumeration(grid.T.tolist())
        self.virtual_stages = job.stages * (2 if job.schedule == "interleaved" else 1)
        self.chunks = {at: self._chunk(at) for at in range(self.stage, self.virtual_stages, job.stages)}
        self.parameters = [each for chunk in self.chunks.values() for each in chunk.parameters()]
        self.optimizer = torch.optim.Adam(self.parameters)
        self.schedule = self._schedule() if job.stages > 1 else None

    def _chunk(self, at):
        count = self.job.layers[self.stage] * self.job.stages // self.virtual_stages
        return nn.Sequential(
            *[nn.Embedding(WORDS, self.width)] * (at == 0),
            *(PausingLayer(self.width, self.job.token_us / 1e6) for _ in range(count)),
            *[nn.Linear(self.width, WORDS)] * (at == self.virtual_stages - 1),
        )

    def _schedule(self):
        job, stages = self.job, []
        shape = (job.batch // job.dp // job.microbatches, job.length)
        for at, chunk in self.chunks.items():
            inputs = torch.empty(*shape, self.width, requires_grad=True) if at else torch.zeros(shape, dtype=torch.long)
            outputs = torch.empty(*shape, WORDS if at == self.virtual_stages - 1 else self.width, requires_grad=True)
            where = (at, self.virtual_stages, torch.device("cpu"))
            stages.append(pipelining.PipelineStage(chunk, *where, inputs, outputs, group=self.neighbours))
        if job.schedule == "interleaved":
            return pipelining.ScheduleInterleaved1F1B(stages, job.microbatches, loss_fn=word_loss)
        kind = pipelining.ScheduleGPipe if job.schedule == "gpipe" else pipelining.Schedule1F1B
        return kind(stages[0], job.microbatches, loss_fn=word_loss)

    def step(self, step):
        job = self.job
        words = torch.randint(WORDS, (job.batch // job.dp, job.length))
        if self.schedule is None:
            for microbatch in words.chunk(job.microbatches):
                word_loss(self.chunks[0](microbatch), microbatch).backward()
        else:
            self.schedule.step(*[words] * (self.stage == 0), target=words if self.stage == job.stages - 1 else None)
        for parameter in self.parameters if job.dp > 1 else ():
            dist.all_reduce(parameter.grad, group=self.replicas)
        self.optimizer.step()
        self.optimizer.zero_grad()
