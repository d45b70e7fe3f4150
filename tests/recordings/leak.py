"""A DDP job whose memory is known on paper, recorded with profile_memory=True.

Rank 1 keeps a tensor of `KEPT_BYTES` from every step, as a loop does that logs a tensor instead of a number.
"""

import torch
from torch import nn
from torch.profiler import record_function

from tests.recordings.jobs import Job

JOB = Job(dp=2, warm_up=1, steps=4, profile_memory=True)
TOKENS, WIDTH, HIDDEN = 2048, 64, 1024
KEPT_BYTES = TOKENS * WIDTH * 4


class LeakingTrainer:
    def __init__(self, job, rank):
        self.rank, self.history = rank, []
        layers = nn.Sequential(nn.Linear(WIDTH, HIDDEN), nn.GELU(), nn.Linear(HIDDEN, WIDTH))
        self.model = nn.parallel.DistributedDataParallel(layers)
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.01)
        self.tokens = torch.randn(TOKENS, WIDTH)

    def step(self, step):
        with record_function("forward"):
            outputs = self.model(self.tokens)
        nn.functional.mse_loss(outputs, self.tokens).backward()
        self.optimizer.step()
        self.optimizer.zero_grad()
        if self.rank == 1:
            self.history.append(outputs.detach().softmax(-1))
