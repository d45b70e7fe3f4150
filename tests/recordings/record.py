"""Records real PyTorch training on gloo, on loopback, under torch.profiler: healthy, and with known faults.

    pip install -e '.[record]'
    python -m tests.recordings.record [RUN ...] [--out FOLDER]

Each job is then timed again, under the same profiler, with its fault fixed. `answers.json` gets both step times and
the right answer. Timed waits inside the operators stand in for device time (model.py). Record on an idle machine.
"""

import argparse
import gc
import gzip
import io
import json
import os
import re
import statistics
import sys
import tarfile
import tempfile
import time
import warnings
from dataclasses import asdict
from datetime import timedelta
from functools import cache, partial
from pathlib import Path

import torch
import torch._dynamo  # Optimizers import it on first use; here it is imported once for all ranks.
import torch.distributed as dist
from torch.profiler import ProfilerActivity, profile, schedule

from tests.recordings import calls, leak, paced
from tests.recordings.drawn import drawn_runs
from tests.recordings.kept import ANSWERS, RECORDINGS, read_answers
from tests.recordings.runs import RUNS
from tests.recordings.training import Trainer

OWN_TRAINERS = {"calls": (calls.JOB, calls.CallsTrainer), "leak": (leak.JOB, leak.LeakingTrainer)}


def trace_job(job, trainer=Trainer):
    """Run a job, and give each rank's trace."""
    os.environ["GLOO_SOCKET_IFNAME"] = "lo0" if sys.platform == "darwin" else "lo"
    # Forked ranks need not import PyTorch again, and their collections skip the objects that it made.
    gc.freeze()
    with tempfile.TemporaryDirectory() as scratch:
        torch.multiprocessing.start_processes(_work, (job, trainer, Path(scratch)), job.ranks, start_method="fork")
        return [_anonymous(Path(scratch, f"{rank}.json")) for rank in range(job.ranks)]


def step_times_us(traces):
    """Each step's mean length over the ranks, straight from the profiler's marks."""
    events = [json.loads(trace)["traceEvents"] for trace in traces]
    marks = [[each["dur"] for each in own if each["name"].startswith("ProfilerStep#")] for own in events]
    return [round(statistics.mean(step)) for step in zip(*marks, strict=True)]


@cache
def time_job(job):
    return step_times_us(trace_job(job))


def save_folder(traces, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for rank, trace in enumerate(traces):
        (folder / f"rank{rank}.pt.trace.json.gz").write_bytes(gzip.compress(trace, 6, mtime=0))


def save_archive(traces, folder):
    """Half the size of `save_folder`, because the ranks' traces are much alike."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(f"{folder}.tar.xz", "w:xz") as archive:
        for rank, trace in enumerate(traces):
            member = tarfile.TarInfo(f"rank{rank}.pt.trace.json")
            member.size = len(trace)
            archive.addfile(member, io.BytesIO(trace))


def record(run, out, save=save_archive):
    """Keep a run's traces under its name, and its answer in `answers.json`."""
    traces = trace_job(run.job)
    steps, fixed_steps = step_times_us(traces), time_job(run.fix or run.job.fixed())
    save(traces, out / run.name)
    answers = read_answers(out) if (out / ANSWERS).exists() else {}
    answers[run.name] = {
        **{key: getattr(run, key) for key in ("description", "ranks", "cause", "opportunity")},
        "step_us": round(statistics.mean(steps)),
        "fixed_step_us": round(statistics.mean(fixed_steps)),
        "steps_us": steps,
        "fixed_steps_us": fixed_steps,
        "job": asdict(run.job),
    }
    lines = [f" {json.dumps(name)}: {json.dumps(answer)}" for name, answer in answers.items()]
    (out / ANSWERS).write_text("{\n" + ",\n".join(lines) + "\n}\n")
    print(run.name, [each // 1000 for each in steps], "ms; fixed", [each // 1000 for each in fixed_steps], flush=True)


def _work(rank, job, trainer, scratch):
    torch.set_num_threads(1)
    warnings.filterwarnings("ignore", "FSDP2-wrapped module .* returned a view")  # nothing here writes to it
    store = (scratch / "store").as_uri()
    dist.init_process_group("gloo", store, timedelta(seconds=30), world_size=job.ranks, rank=rank)
    training = trainer(job, rank)
    planned = schedule(wait=0, warmup=job.warm_up, active=job.steps, repeat=1)

    def action(step):
        # Stopping the profiler is heavy work, which would take a core from the ranks still in their last step.
        if step == job.warm_up + job.steps:
            time.sleep(0.3)
        return planned(step)

    options = {"record_shapes": job.record_shapes, "profile_memory": job.profile_memory}
    with profile(activities=[ProfilerActivity.CPU], schedule=action, **options) as profiler:
        for step in range(job.warm_up + job.steps):
            training.step(step)
            profiler.step()
    dist.barrier()
    profiler.export_chrome_trace(str(scratch / f"{rank}.json"))
    dist.destroy_process_group()


def _anonymous(path):
    """The trace as the profiler wrote it, but for the two values that name the machine."""
    trace = re.sub(rb'("traceName": *)"[^"]*"', rb'\1"trace.json"', path.read_bytes())
    return re.sub(rb'("host_name": *)"[^"]*"', rb'\1"localhost"', trace)


def main():
    runs = {run.name: run for run in RUNS}
    names = [*runs, *paced.RUNS, *OWN_TRAINERS]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("runs", nargs="*", metavar="RUN", help=f"any of {', '.join(names)}; all by default")
    parser.add_argument("--out", type=Path, default=RECORDINGS)
    parser.add_argument("--draw", type=int, metavar="SEED", help="record 27 new runs instead, into another --out")
    options = parser.parse_args()
    if options.draw is not None:
        if options.out == RECORDINGS:
            parser.error("drawn runs are not kept; give --out")
        for run in drawn_runs(options.draw):
            if run.name in (options.runs or [run.name]):
                record(run, options.out, save_folder)
        return
    if unknown := set(options.runs) - set(names):
        parser.error(f"no such run: {', '.join(sorted(unknown))}")
    for name in options.runs or names:
        if name in runs:
            record(runs[name], options.out)
        elif name in OWN_TRAINERS:
            save_archive(trace_job(*OWN_TRAINERS[name]), options.out / name)
        else:
            save_folder(trace_job(paced.JOB, partial(paced.PacedTrainer, name)), options.out / name)


if __name__ == "__main__":
    main()
