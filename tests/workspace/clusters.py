"""Small simulated profiles on disk."""

from dataclasses import replace

from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob

HEALTHY = SimulatedJob(tp=4, dp=2, pp=1, steps=3, microbatches=2, layers=2)
SLOW_RANK = 5
SLOW = replace(HEALTHY, faults=(Fault("compute", (SLOW_RANK,), 0.4),))


def write(folder, job=SLOW):
    write_job(job, folder)
    return folder.resolve()
