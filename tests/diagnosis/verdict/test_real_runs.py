"""The verdict on real gloo DDP runs with known faults; tests/recordings/record.py made them."""

import gzip
import json
import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze
from rankscope.diagnosis.findings import Cause, Outcome, Pattern

RECORDINGS = Path(__file__).parents[2] / "recordings"
# The ranks, the cause and the pattern.
FAULTS = {
    "backward": ((2,), Cause.COMPUTE, Pattern.PERSISTENT),
    "dataloader": ((1,), Cause.DATALOADER, Pattern.PERSISTENT),
    "moving": ((0, 1, 2, 3), Cause.WORKLOAD, Pattern.MOVING),
    "one_step": ((3,), Cause.COMPUTE, Pattern.ONE_OFF),
}


@cache
def analysis_of(run):
    return analyze(load_profile(RECORDINGS / run))


@cache
def step_us(run):
    """Mean step time straight from the files, so that the yardstick owes nothing to the reader."""
    traces = [json.loads(gzip.decompress(path.read_bytes())) for path in (RECORDINGS / run).iterdir()]
    events = [event for trace in traces for event in trace["traceEvents"]]
    return np.mean([event["dur"] for event in events if event["name"].startswith("ProfilerStep#")])


@pytest.mark.parametrize("run", ["healthy", *FAULTS])
def test_every_collective_pairs_up(run):
    analysis = analysis_of(run)
    assert analysis.warnings == []
    assert analysis.matching.trusted
    assert analysis.matching.members.tolist() == [4] * (4 * 12 * 3)
    assert analysis.strategy.strategy.dp == 4


def test_the_healthy_run_has_no_finding():
    verdict = analysis_of("healthy").verdict
    assert (verdict.outcome, verdict.findings) == (Outcome.HEALTHY, ())


@pytest.mark.parametrize("run", FAULTS)
def test_rank_cause_and_pattern(run):
    verdict = analysis_of(run).verdict
    assert verdict.outcome == Outcome.SLOW
    assert [(each.ranks, each.cause, each.pattern) for each in verdict.findings] == [FAULTS[run]]


def test_the_one_slow_step_is_named():
    assert analysis_of("one_step").verdict.findings[0].steps == (9,)


@pytest.mark.parametrize("run", FAULTS)
def test_cost_is_within_a_quarter_of_the_measured_slowdown(run):
    verdict, measured = analysis_of(run).verdict, 1 - step_us("healthy") / step_us(run)
    assert verdict.findings[0].recoverable_fraction == pytest.approx(measured, rel=0.25)
    assert verdict.recoverable_fraction == pytest.approx(measured, rel=0.25)


@pytest.mark.parametrize(("step", "culprits"), [(8, set()), (9, {3})])
def test_one_step_alone(step, culprits):
    assert analyze(analysis_of("one_step").profile.only_step(step)).verdict.culprits == culprits


@pytest.mark.parametrize("kept", [0.3, 0.6, 0.97])
@pytest.mark.parametrize(("run", "culprits"), [("healthy", set()), ("backward", {2})])
def test_a_file_cut_off_blames_no_other_rank(tmp_path, run, culprits, kept):
    folder = shutil.copytree(RECORDINGS / run, tmp_path / run)
    path = folder / "rank0.pt.trace.json.gz"
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    analysis = analyze(load_profile(folder))
    assert any("cut off" in warning and path.name in warning for warning in analysis.warnings)
    assert analysis.verdict.culprits == culprits


def test_ranks_of_two_runs_get_no_verdict(tmp_path):
    for rank, run in enumerate(("healthy", "healthy", "moving", "moving")):
        shutil.copy(RECORDINGS / run / f"rank{rank}.pt.trace.json.gz", tmp_path)
    verdict = analyze(load_profile(tmp_path)).verdict
    assert (verdict.outcome, verdict.findings) == (Outcome.INCONCLUSIVE, ())
