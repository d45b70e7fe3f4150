"""Large simulated profiles for the benchmarks, written once and kept in the temporary folder."""

import hashlib
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from functools import partial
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
    return _kept(repr(job), partial(write_job, job))


def linked_folder(ranks, collectives, kernels):
    """One group of any size, with rank 13 slow. Its databases are hard links to those of a simulated group of eight."""
    eight = replace(large_job(16, collectives), pp=1, faults=(Fault("compute", (7,), 0.2),))
    eight = replace(eight, kernel_pieces=max(1, -(-kernels // collectives)))

    def write_eight(folder):
        write_job(eight, folder)
        for path in folder.rglob("ascend_pytorch_profiler_*.db"):
            with closing(sqlite3.connect(path)) as db, db:
                db.execute("DELETE FROM META_DATA WHERE name IN ('distributed_args', 'parallel_group_info')")
                db.executescript("DELETE FROM RANK_DEVICE_MAP; DELETE FROM HOST_INFO")

    def link(folder):
        sources = _kept(f"unnamed {eight!r}", write_eight)
        for rank in range(ranks):
            (source,) = sources.rglob(f"ascend_pytorch_profiler_{7 if rank == 13 else rank % 7}.db")
            output = folder / f"node{rank // 8:03}_{4000 + rank}_20251009085320000_ascend_pt" / source.parent.name
            output.mkdir(parents=True)
            (output / f"ascend_pytorch_profiler_{rank}.db").hardlink_to(source)

    return _kept(f"{ranks} linked to {eight!r}", link)


def _kept(description, write):
    folder = Path(tempfile.gettempdir(), "rankscope-benchmarks", hashlib.sha256(description.encode()).hexdigest()[:12])
    if not folder.is_dir():
        folder.parent.mkdir(exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        write(draft)
        draft.rename(folder)
    return folder
