"""Records real four-process gloo DDP training under torch.profiler, healthy and with known faults.

    pip install -e '.[record]'
    python -m tests.recordings.record [RUN ...] [--out FOLDER]

After its real arithmetic each layer waits for a deadline, counted from the start of the step, as a host waits for an
accelerator. So the ranks keep one pace on a machine with fewer cores than ranks, and only the fault makes one late.
"""

import argparse
import gzip
import json
import os
import sys
import tempfile
import time
from pathlib import Path

import torch
import torch.distributed as dist
from torch import nn
from torch.profiler import ProfilerActivity, profile, schedule
from torch.utils.data import DataLoader, Dataset

RANKS, LAYERS, WIDTH, BATCH = 4, 3, 64, 16
WARM_UP, STEPS = 3, 12
LOAD_S, FORWARD_S, BACKWARD_S = 0.1, 0.2, 0.4
DELAY_S, STALL_S = 0.8, 4.8
MOVING_ORDER = (2, 0, 3, 1, 0, 2, 1, 3, 2, 1, 0, 3)
EXTRA_WORK = torch.ones(768, 768)

# The extra seconds that a rank spends in one place of one step.
RUNS = {
    "healthy": lambda place, rank, step: 0,
    "backward": lambda place, rank, step: DELAY_S * (place == "backward" and rank == 2),
    "dataloader": lambda place, rank, step: DELAY_S * (place == "load" and rank == 1),
    "moving": lambda place, rank, step: DELAY_S * (place == "forward" and rank == MOVING_ORDER[step - WARM_UP]),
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


class Model(nn.Module):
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
        return BATCH * (WARM_UP + STEPS)

    def __getitems__(self, indices):
        batch = self.values[indices]
        self.pace.wait(LOAD_S + self.pace.fault_s("load"))
        return batch


def work(rank, runs, scratch, out):
    torch.set_num_threads(1)
    dist.init_process_group("gloo", init_method=(scratch / "store").as_uri(), rank=rank, world_size=RANKS)
    for run in runs:
        raw = scratch / f"rank{rank}.json"
        train(Pace(run, rank), raw)
        packed = gzip.compress(anonymous(raw.read_text()).encode(), mtime=0)
        (out / run).mkdir(parents=True, exist_ok=True)
        (out / run / f"rank{rank}.pt.trace.json.gz").write_bytes(packed)
        dist.barrier()
    dist.destroy_process_group()


def train(pace, trace):
    torch.manual_seed(pace.rank)
    # One bucket per layer, so that gradients travel while the backward pass goes on.
    model = nn.parallel.DistributedDataParallel(Model(pace), bucket_cap_mb=WIDTH * WIDTH * 4 / 2**20)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    batches = iter(DataLoader(Samples(pace), BATCH, collate_fn=torch.as_tensor))
    with profile(
        activities=[ProfilerActivity.CPU],
        schedule=schedule(wait=0, warmup=WARM_UP, active=STEPS, repeat=1),
        record_shapes=True,
        on_trace_ready=lambda profiler: profiler.export_chrome_trace(str(trace)),
    ) as profiler:
        for step in range(WARM_UP + STEPS):
            pace.begin(step)
            batch = next(batches)
            optimizer.zero_grad()
            nn.functional.mse_loss(model(batch), batch).backward()
            optimizer.step()
            profiler.step()


def anonymous(text):
    """The trace as the profiler wrote it, but for the two values that name the machine."""
    header = json.loads(text)
    for key, value in (("traceName", "trace.json"), ("host_name", "localhost")):
        if key in header:
            text = text.replace(json.dumps(header[key]), json.dumps(value))
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("runs", nargs="*", metavar="RUN", help=f"any of {', '.join(RUNS)}; all by default")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent)
    options = parser.parse_args()
    if unknown := set(options.runs) - RUNS.keys():
        parser.error(f"no such run: {', '.join(sorted(unknown))}")
    os.environ["GLOO_SOCKET_IFNAME"] = "lo0" if sys.platform == "darwin" else "lo"
    with tempfile.TemporaryDirectory() as scratch:
        torch.multiprocessing.spawn(work, (options.runs or list(RUNS), Path(scratch), options.out), RANKS)


if __name__ == "__main__":
    main()
