"""Large simulated profiles for the benchmarks, written once and kept in the temporary folder."""

import hashlib
import tempfile
from dataclasses import replace
from pathlib import Path

from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob

STEPS, MICROBATCHES = 5, 5


def large_job(ranks, collectives):
    """TP 8 × PP 2 with one slow card; each rank has about this many collectives, and as many kernels."""
    layers = max(1, round(collectives / (STEPS * MICROBATCHES * 8)))
    faults = (Fault("compute", (13,), 0.2),)
    return SimulatedJob(
        tp=8, dp=ranks // 16, pp=2, steps=STEPS, microbatches=MICROBATCHES, layers=layers, faults=faults
    )


def profile_folder(ranks, collectives, kernels=0):
    """`kernels` is the least number on each rank."""
    job = replace(large_job(ranks, collectives), kernel_pieces=max(1, round(kernels / collectives)))
    folder = Path(tempfile.gettempdir(), "rankscope-benchmarks", hashlib.sha256(repr(job).encode()).hexdigest()[:12])
    if not folder.is_dir():
        folder.parent.mkdir(exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        write_job(job, draft)
        draft.rename(folder)
    return folder
