"""Records real four-process gloo DDP training under torch.profiler, healthy and with known faults.

    pip install -e '.[record]'
    python -m tests.recordings.record [RUN ...] [--out FOLDER]

Each layer waits out a fixed time after its real arithmetic, as a host waits for an accelerator. So the ranks keep the
same pace on a machine with fewer cores than ranks, and only the fault makes one of them late.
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
WARM_UP, STEPS = 4, 12
LOAD_S, FORWARD_S, BACKWARD_S = 0.03, 0.06, 0.12
MOVING_ORDER = (2, 0, 3, 1, 0, 2, 1, 3, 2, 1, 0, 3)
EXTRA_WORK = torch.ones(768, 768)

# The extra seconds that a rank spends in one place of one step.
RUNS = {
    "healthy": lambda place, rank, step: 0,
    "backward": lambda place, rank, step: 0.24 * (place == "backward" and rank == 2),
    "dataloader": lambda place, rank, step: 0.24 * (place == "load" and rank == 1),
    "moving": lambda place, rank, step: 0.24 * (place == "forward" and rank == MOVING_ORDER[step - WARM_UP]),
    "one_step": lambda place, rank, step: 1.2 * (place == "forward" and rank == 3 and step == 9),
}


class Fault:
    def __init__(self, run, rank):
        self.run, self.rank, self.step = run, rank, 0

    def seconds(self, place):
        return RUNS[self.run](place, self.rank, self.step)


def wait_until(deadline):
    time.sleep(max(0, deadline - time.perf_counter()))


class PacedLayer(torch.autograd.Function):
    @staticmethod
    def forward(context, inputs, weight, fault):
        deadline = time.perf_counter() + FORWARD_S + (fault.seconds("forward") if fault else 0)
        outputs = torch.tanh(inputs @ weight)
        context.save_for_backward(inputs, weight, outputs)
        context.fault = fault
        wait_until(deadline)
        return outputs

    @staticmethod
    def backward(context, gradient):
        began = time.perf_counter()
        inputs, weight, outputs = context.saved_tensors
        gradient = gradient * (1 - outputs * outputs)
        gradients = gradient @ weight.T, inputs.T @ gradient, None
        extra = context.fault.seconds("backward") if context.fault else 0
        while time.perf_counter() < began + extra:
            torch.mm(EXTRA_WORK, EXTRA_WORK)
        wait_until(began + extra + BACKWARD_S)
        return gradients


class Model(nn.Module):
    def __init__(self, fault):
        super().__init__()
        self.fault = fault
        self.weights = nn.ParameterList(torch.randn(WIDTH, WIDTH) / WIDTH**0.5 for _ in range(LAYERS))

    def forward(self, values):
        for layer, weight in enumerate(self.weights):
            values = PacedLayer.apply(values, weight, self.fault if layer == 1 else None)
        return values


class Samples(Dataset):
    def __init__(self, fault):
        self.fault, self.values = fault, torch.randn(len(self), WIDTH)

    def __len__(self):
        return BATCH * (WARM_UP + STEPS)

    def __getitems__(self, indices):
        deadline = time.perf_counter() + LOAD_S + self.fault.seconds("load")
        batch = self.values[indices]
        wait_until(deadline)
        return batch


def train(rank, run, scratch, folder):
    torch.set_num_threads(1)
    torch.manual_seed(rank)
    dist.init_process_group("gloo", init_method=(scratch / "store").as_uri(), rank=rank, world_size=RANKS)
    fault = Fault(run, rank)
    # One bucket per layer, so that gradients travel while the backward pass goes on.
    model = nn.parallel.DistributedDataParallel(Model(fault), bucket_cap_mb=WIDTH * WIDTH * 4 / 2**20)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    batches = iter(DataLoader(Samples(fault), BATCH, collate_fn=torch.as_tensor))
    raw = scratch / f"rank{rank}.json"
    with profile(
        activities=[ProfilerActivity.CPU],
        schedule=schedule(wait=0, warmup=WARM_UP, active=STEPS, repeat=1),
        record_shapes=True,
        on_trace_ready=lambda profiler: profiler.export_chrome_trace(str(raw)),
    ) as profiler:
        for fault.step in range(WARM_UP + STEPS):
            batch = next(batches)
            optimizer.zero_grad()
            nn.functional.mse_loss(model(batch), batch).backward()
            optimizer.step()
            profiler.step()
    dist.barrier()
    dist.destroy_process_group()
    (folder / f"rank{rank}.pt.trace.json.gz").write_bytes(gzip.compress(anonymous(raw.read_text()).encode(), mtime=0))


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
    for run in options.runs or RUNS:
        folder = options.out / run
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            torch.multiprocessing.spawn(train, (run, Path(scratch), folder), RANKS)
        print(f"recorded {folder}")


if __name__ == "__main__":
    main()
