"""The five long DDP runs that are kept as folders: twelve steps each, enough to show a fault's pattern in time.

After its real arithmetic each layer waits for a deadline, counted from the start of the step, as a host waits for an
accelerator. So the ranks keep one pace on a machine with fewer cores than ranks, and only the fault makes one late.
"""

import time

import torch
from torch import nn
from torch.utils.data import DataLoader, Dataset

from tests.recordings.jobs import Job

JOB = Job(dp=4, steps=12)
LAYERS, WIDTH, BATCH = 3, 64, 16
LOAD_S, FORWARD_S, BACKWARD_S = 0.1, 0.2, 0.4
DELAY_S, STALL_S = 0.8, 4.8
MOVING_ORDER = (2, 0, 3, 1, 0, 2, 1, 3, 2, 1, 0, 3)
EXTRA_WORK = torch.ones(768, 768)

# The extra seconds that a rank spends in one place of one step.
RUNS = {
    "healthy": lambda place, rank, step: 0,
    "backward": lambda place, rank, step: DELAY_S * (place == "backward" and rank == 2),
    "dataloader": lambda place, rank, step: DELAY_S * (place == "load" and rank == 1),
    "moving": lambda place, rank, step: DELAY_S * (place == "forward" and rank == MOVING_ORDER[step - JOB.warm_up]),
    "one_step": lambda place, rank, step: STALL_S * (place == "forward" and rank == 3 and step == 9),
}


class Pace:
    """One rank's timetable for the current step."""

    def __init__(self, run, rank):
        self.run, self.rank = run, rank
        self.begin(0)

    def begin(self, step):
        self.step, self.deadline = step, time.perf_counter()

    def fault_s(self, place):
        return RUNS[self.run](place, self.rank, self.step)

    def compute(self, seconds):
        self.deadline += seconds
        while seconds and time.perf_counter() < self.deadline:
            torch.mm(EXTRA_WORK, EXTRA_WORK)

    def wait(self, seconds):
        self.deadline += seconds
        time.sleep(max(0, self.deadline - time.perf_counter()))


class PacedLayer(torch.autograd.Function):
    @staticmethod
    def forward(context, inputs, weight, pace, faulty):
        outputs = torch.tanh(inputs @ weight)
        context.save_for_backward(inputs, weight, outputs)
        context.pace, context.faulty = pace, faulty
        pace.wait(FORWARD_S + faulty * pace.fault_s("forward"))
        return outputs

    @staticmethod
    def backward(context, gradient):
        inputs, weight, outputs = context.saved_tensors
        gradient = gradient * (1 - outputs * outputs)
        gradients = gradient @ weight.T, inputs.T @ gradient, None, None
        context.pace.compute(context.faulty * context.pace.fault_s("backward"))
        context.pace.wait(BACKWARD_S)
        return gradients


class PacedModel(nn.Module):
    def __init__(self, pace):
        super().__init__()
        self.pace = pace
        self.weights = nn.ParameterList(torch.randn(WIDTH, WIDTH) / WIDTH**0.5 for _ in range(LAYERS))

    def forward(self, values):
        for layer, weight in enumerate(self.weights):
            values = PacedLayer.apply(values, weight, self.pace, layer == 1)
        return values


class Samples(Dataset):
    def __init__(self, pace):
        self.pace, self.values = pace, torch.randn(len(self), WIDTH)

    def __len__(self):
        return BATCH * (JOB.warm_up + JOB.steps)

    def __getitems__(self, indices):
        batch = self.values[indices]
        self.pace.wait(LOAD_S + self.pace.fault_s("load"))
        return batch


class PacedTrainer:
    def __init__(self, run, job, rank):
        torch.manual_seed(job.seed + rank)
        self.pace = Pace(run, rank)
        # One bucket per layer, so that gradients travel while the backward pass goes on.
        self.model = nn.parallel.DistributedDataParallel(PacedModel(self.pace), bucket_cap_mb=WIDTH * WIDTH * 4 / 2**20)
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.1)
        self.batches = iter(DataLoader(Samples(self.pace), BATCH, collate_fn=torch.as_tensor))

    def step(self, step):
        self.pace.begin(step)
        batch = next(self.batches)
        self.optimizer.zero_grad()
        nn.functional.mse_loss(self.model(batch), batch).backward()
        self.optimizer.step()
