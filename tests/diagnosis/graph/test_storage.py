"""A job that is too large to keep in memory gets the answer that it would get there."""

import threading

import numpy as np
import pytest

from rankscope import analyze, load_profile
from rankscope.diagnosis import threads
from rankscope.diagnosis.graph import storage
from rankscope.diagnosis.graph.storage import PerRank
from rankscope.diagnosis.threads import sweep
from rankscope.errors import Cancelled
from rankscope.profiles import spool
from rankscope.progress import Progress
from rankscope.reports.summary import as_json
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from tests.recordings.kept import folder_of

REPAIRED = ["aicpu-rows", "deepep-slow-card", "zero-timestamps", "overlong-kernels", "shifted-steps", "late-profiler"]


def checked_as_large(folder, monkeypatch):
    monkeypatch.setattr(threads, "MIN_THREADED_OPERATIONS", 0)
    expected = as_json(analyze(load_profile(folder)))
    for module, name, value in (
        (spool, "MAX_IN_MEMORY", 20),
        (spool, "PIECE", 50),
        (storage, "MAX_KEPT_ACTIVITIES", 0),
        (storage, "MAX_KEPT_BYTES", 0),
        (threads, "MIN_THREADED_ACTIVITIES", 0),
    ):
        monkeypatch.setattr(module, name, value)
    analysis = analyze(load_profile(folder))
    assert isinstance(analysis.profile.kernels, spool.SpooledKernels)
    assert as_json(analysis) == expected
    return expected


@pytest.mark.parametrize("cause", ["compute", "host", "gc"])
def test_a_simulated_fault(tmp_path, monkeypatch, cause):
    write_job(SimulatedJob(tp=2, dp=4, pp=2, faults=(Fault(cause, (5,), 0.3),)), tmp_path)
    assert checked_as_large(tmp_path, monkeypatch)["findings"][0]["ranks"] == [5]


@pytest.mark.parametrize("name", ["moe-hot-expert", "1f1b-ddp-heavy-stage", "ddp-all-loaders-slow"])
def test_a_real_run(monkeypatch, name):
    result = checked_as_large(folder_of(name), monkeypatch)
    assert result["findings"] or result["opportunities"]


@pytest.mark.parametrize("name", REPAIRED)
def test_a_profile_that_needs_repair(shared_data, monkeypatch, name):
    checked_as_large(shared_data / "cases" / name, monkeypatch)


def test_arrays_beyond_the_limit_are_worked_out_again(monkeypatch):
    monkeypatch.setattr(storage, "MAX_KEPT_BYTES", 100)
    asked = []
    arrays = PerRank([3, 4], lambda rank: asked.append(rank) or np.full(10, float(rank)))
    assert 4 in arrays and 5 not in arrays and not asked
    assert [arrays[rank][0] for rank in (3, 4, 3, 4)] == [3, 4, 3, 4] and asked == [3, 4, 4]
    assert PerRank.summed([arrays, {4: np.ones(10)}, {}])[4][0] == 5


def test_a_cancelled_sweep_stops_and_leaves_no_thread():
    progress, seen, before = Progress(), [], threading.active_count()
    with pytest.raises(Cancelled):
        for _ in sweep(seen.append, range(10_000), 10**6, progress):
            progress.cancel()
    assert len(seen) < 20 and threading.active_count() == before
