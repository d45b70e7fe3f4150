"""One rank's training loop, parallelised by PyTorch's own DDP, FSDP, tensor parallelism and pipeline schedules."""

import gc
import io
import time

import torch
import torch.distributed as dist
from torch import nn
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.distributed.pipelining import PipelineStage, Schedule1F1B, ScheduleGPipe
from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module
from torch.nn.functional import mse_loss
from torch.nn.parallel import DistributedDataParallel
from torch.profiler import record_function
from torch.utils.data import DataLoader, Dataset

from tests.recordings.model import HIDDEN, WIDTH, Device, ExpertLayer, Layer

SCHEDULES = {"1f1b": Schedule1F1B, "gpipe": ScheduleGPipe}
LAYER_MB = 2 * WIDTH * HIDDEN * 4 / 2**20


class Batches(Dataset):
    """A step's tokens, with its sequences laid end to end."""

    def __init__(self, job, rank):
        self.job, self.rank = job, rank
        lengths = [job.length_of(rank // job.tp % job.dp, step) for step in range(len(self))]
        self.batches = [torch.randn(job.batch // job.dp * length, WIDTH) for length in lengths]

    def __len__(self):
        return self.job.warm_up + self.job.steps

    def __getitem__(self, step):
        time.sleep((self.job.loader_ms + self.job.amount("loader", self.rank, step)) / 1000)
        return self.batches[step]


class Trainer:
    def __init__(self, job, rank):
        torch.manual_seed(job.seed)
        self.job, self.rank, self.stage = job, rank, rank // (job.dp * job.tp)
        self.mesh = _mesh(job)
        self.model = self._parallel_model()
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.01, foreach=True)
        self.batches = iter(DataLoader(Batches(job, rank), batch_size=None))
        self.pipeline = self._pipeline() if job.stages > 1 else None
        millions = max(job.amount("gc", rank, step) for step in range(job.warm_up + job.steps))
        self.live_objects = [[] for _ in range(int(millions * 1e6))]

    def step(self, step):
        def amount(kind):
            return self.job.amount(kind, self.rank, step)

        Device.element_s = self.job.token_us / 1e6 / HIDDEN * (amount("card") or 1)
        Device.launch_s = amount("launch") / 1000
        tokens = next(self.batches)
        if amount("host"):
            time.sleep(amount("host") / 1000)
        if amount("gc"):
            # The profiler's own span of this name needs with_stack, which writes this machine's paths.
            with record_function("Python GC"):
                gc.collect()
        self._forward_and_backward(tokens)
        self.optimizer.step()
        self.optimizer.zero_grad()
        if amount("checkpoint"):
            torch.save(self.model.state_dict(), io.BytesIO())
            time.sleep(amount("checkpoint") / 1000)

    def _forward_and_backward(self, tokens):
        if self.pipeline is None:
            mse_loss(self.model(tokens), tokens).backward()
        elif self.stage == 0:
            self.pipeline.step(tokens)
        elif self.stage == self.job.stages - 1:
            self.pipeline.step(target=tokens)
        else:
            self.pipeline.step()

    def _parallel_model(self):
        job, mesh = self.job, self.mesh
        expert_group = dist.new_group(group_desc="ep") if job.experts else None
        layers = [
            ExpertLayer(job.experts, expert_group) if job.experts else Layer() for _ in range(job.layers[self.stage])
        ]
        model = nn.Sequential(*layers)
        if job.tp > 1:
            for layer in layers:
                parallelize_module(layer, mesh["tp"], {"up": ColwiseParallel(), "down": RowwiseParallel()})
        if job.dp == 1:
            return model
        # DDP does not take the DTensors that tensor parallelism leaves.
        if job.sharding == "fsdp" or job.tp > 1:
            for module in (*layers, model):
                fully_shard(module, mesh=mesh["dp_replicate", "dp_shard"] if job.replicas > 1 else mesh["dp"])
            return model
        experts = [name for name, _ in model.named_parameters() if ".expert." in name]
        DistributedDataParallel._set_params_and_buffers_to_ignore_for_model(model, experts)
        # One bucket per layer, so that gradients travel while the backward pass goes on.
        return DistributedDataParallel(model, process_group=mesh.get_group("dp"), bucket_cap_mb=LAYER_MB)

    def _pipeline(self):
        job = self.job
        shape = (job.batch // job.dp * job.length // job.microbatches, WIDTH)
        stage = PipelineStage(
            self.model,
            self.stage,
            job.stages,
            torch.device("cpu"),
            input_args=torch.empty(shape, requires_grad=self.stage > 0),
            output_args=torch.empty(shape, requires_grad=True),
            group=self.mesh.get_group("pp"),
        )
        return SCHEDULES[job.schedule](stage, job.microbatches, loss_fn=mse_loss)


def _mesh(job):
    data = {"dp_replicate": job.replicas, "dp_shard": job.dp // job.replicas} if job.replicas > 1 else {"dp": job.dp}
    sizes = {name: size for name, size in {"pp": job.stages, **data, "tp": job.tp}.items() if size > 1} or {"dp": 1}
    return init_device_mesh("cpu", tuple(sizes.values()), mesh_dim_names=tuple(sizes))
