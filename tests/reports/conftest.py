import pytest

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob


@pytest.fixture(scope="session")
def slow_card(tmp_path_factory):
    """The analysis of a simulated job on two hosts with different clocks, in which rank 5 computes slowly."""
    folder = tmp_path_factory.mktemp("slow-card")
    faults = (Fault("compute", (5,), 0.4),)
    write_job(SimulatedJob(steps=3, microbatches=2, sends="async", clock_skew_ns=40_000_000, faults=faults), folder)
    return analyze(load_profile(folder))
