"""A host that stands still with nothing recorded to say why."""

from dataclasses import replace

import pytest

from rankscope import analyze
from rankscope.diagnosis.detectors import host_activity
from rankscope.profiles.model import HostSpans, Kernels, StepTimes
from rankscope.simulation.job import Fault, SimulatedJob
from tests.diagnosis.on_paper import MS, Collective, Idle, Kernel, in_stages, run
from tests.diagnosis.planted import cost_of, profile_of


@pytest.mark.parametrize(("dp", "ranks", "pause"), [(1, (0,), 0.6), (1, (1,), 0.3), (1, (3,), 0.3), (2, (2, 3), 0.3)])
def test_a_pause_on_a_whole_stage_is_its_hosts(dp, ranks, pause):
    job = SimulatedJob(tp=1, dp=dp, pp=4, faults=(Fault("gc", ranks, pause),))
    [finding] = analyze(replace(profile_of(job), pauses=HostSpans.of())).verdict.findings
    assert (finding.ranks, finding.cause) == (ranks, "host")
    assert finding.recoverable_fraction == pytest.approx(cost_of(job, job.faults), rel=0.15)


@pytest.mark.parametrize(("arrives", "blamed"), [(20, []), (25, [(0,)])])
def test_a_gap_that_ends_as_another_stage_arrives_is_a_barrier(arrives, blamed):
    idle = [Kernel("a", 10), Idle(10.05), Kernel("b", 20), Collective(1)]
    other = [Kernel("c", arrives), Idle(0.05), Kernel("d", 30 - arrives), Collective(1)]
    findings = analyze(in_stages(run([idle, other]), (0, 1))).verdict.findings
    assert [each.ranks for each in findings if each.cause == "host"] == blamed


def test_a_rank_that_is_4_ms_late_with_no_kernels_recorded_is_told_by_its_call(monkeypatch):
    usual = [Kernel("gemm", 20), Collective(0.05, size_bytes=4), Kernel("norm", 1), Collective(0.05, size_bytes=4)]
    job = run([usual, usual, [*usual[:2], Idle(4), *usual[2:]], usual])
    job = replace(job, kernels=Kernels.of(), step_times=StepTimes.of())
    calls = [(int(end), int(end) + 4 * MS, "aten::item") for end in job.ops.of_rank(2).end[::2]]
    monkeypatch.setattr(host_activity, "host_calls", lambda profile, rank, *_: calls if rank == 2 else [])
    [finding] = analyze(job).verdict.findings
    assert (finding.ranks, finding.cause) == ((2,), "host") and "aten::item" in " ".join(finding.evidence)
