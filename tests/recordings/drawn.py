"""Runs drawn from a seed, to score the verdict on jobs that it was not tuned on."""

import random
from dataclasses import replace

from tests.recordings import runs
from tests.recordings.jobs import Run

LAYOUTS = {
    "ddp": replace(runs.DDP, steps=4),
    "fsdp": runs.FSDP,
    "hsdp": runs.HSDP,
    "tp": runs.TP,
    "tp-fsdp": runs.TP_FSDP,
    "1f1b": runs.ONE_F_ONE_B,
    "gpipe": runs.GPIPE,
    "1f1b-ddp": runs.PIPELINE_DDP,
    "moe": runs.MOE,
}


def drawn_runs(seed):
    """Each layout at another size: healthy, and with two of the faults that it can have."""
    draw = random.Random(seed)
    for name, job in LAYOUTS.items():
        job = replace(job, token_us=job.token_us * draw.uniform(0.9, 1.5), steps=draw.randint(4, 6), seed=seed)
        yield Run(f"{name}-healthy", name, job)
        for fault, *answer in draw.sample(list(_faults(job, draw)), 2):
            yield Run(f"{name}-{fault}", f"{name}; {fault}", *answer)


def _faults(job, draw):
    """A name, then the fields of a `Run` from its job on."""
    rank, pause = (draw.randrange(job.ranks),), draw.randint(50, 140)
    yield "slow-rank", job.having("card", draw.uniform(1.25, 1.9), rank), rank, "compute"
    yield "host-pause", job.having("host", pause, rank), rank, "host"
    if job.stages > 1:
        heavy, each = draw.randrange(job.stages), job.ranks // job.stages
        layers = tuple(job.stages + 1 if stage == heavy else 1 for stage in range(job.stages))
        uneven = replace(job, layers=layers, token_us=job.token_us * sum(job.layers) / sum(layers))
        yield "heavy-stage", uneven, tuple(range(heavy * each, (heavy + 1) * each)), "stage"
    elif job.experts:
        hot = draw.uniform(0.45, 0.7)
        shares = tuple(hot if each in rank else (1 - hot) / (job.ranks - 1) for each in range(job.ranks))
        yield "hot-expert", replace(job, experts=shares), rank, "workload"
    else:
        yield "slow-loader", job.having("loader", pause, rank), rank, "dataloader"
        yield "checkpoint", job.having("checkpoint", 3 * pause, (0,), (job.warm_up + 1,)), (0,), "host"
        yield "all-loaders-slow", job.having("loader", pause), (), None, "dataloader"
        yield "all-hosts-slow", job.having("launch", pause / 3), (), None, "host"
