"""The verdict against answers that it had no part in: reruns of real jobs, shared cases and profilers' tables."""

import json

import numpy as np
import pytest

from rankscope import analyze, load_profile
from tests.benchmarks.bench_real_runs import analyzed, score
from tests.recordings.kept import folder_of, read_answers

CASES = """deepep-slow-card deepep-host-pause ascend-dispatch aicpu-rows shifted-steps monitor-starts-late
zero-timestamps late-profiler overlong-kernels graph-launched uneven-images shared-cores slow-copy hot-expert
batched-sends batched-sends-slow-card heavy-stage all-loaders-slow all-hosts-slow no-overlap
few-microbatches""".split()  # noqa: SIM905
REAL_PROFILES = """ascend/cluster8-db-2024 ascend/cluster8-text-advisor ascend/ddp2-db-level0 ascend/ddp2-db-level1
ascend/ddp2-text-level0 ascend/ddp2-text-level1 ascend/qwen3-pp2dp2-4rank ascend/slowed-rank0-16rank
pytorch/hta_2of128_sampled pytorch/param_dlrm_8rank field/amd-ddp4-merged field/nsight-2gpu field/text-memory
field/trace-view-2024 field/trace-view-only field/two-cycles-one-worker field/hta-singles/mtia
field/hta-singles/device-lags-host field/hta-singles/diff-control field/hta-singles/diff-test""".split()  # noqa: SIM905


@pytest.mark.parametrize("name", read_answers())
def test_a_real_run_gets_its_ranks_cause_and_measured_cost(name):
    result = analyzed(folder_of(name))
    scored = score(read_answers()[name], result)
    assert scored.right and (scored.measured is None or scored.cost_right), scored
    assert result["replay_error"] <= 0.02 and sum(result["budget"].values()) == pytest.approx(1)


@pytest.mark.parametrize("name", CASES)
def test_a_case_gets_its_ranks_cause_and_gain(shared_data, name):
    expected = json.loads((shared_data / "cases" / "expected.json").read_text())[name]
    result = analyzed(shared_data / "cases" / name)
    assert [each["cause"] for each in result["findings"]] == [each["cause"] for each in expected["findings"]]
    for found, wanted in zip(result["findings"], expected["findings"], strict=True):
        assert wanted["ranks"] in (None, found["ranks"])
        assert found["pattern"] == expected.get("pattern", found["pattern"])
    assert (result["outcome"], result["matched_share"]) == ("slow" if expected["findings"] else "healthy", 1)
    priced = result["opportunities"][0] if "opportunity" in expected else result
    assert priced.get("cause") == expected.get("opportunity")
    assert priced["recoverable_fraction"] == pytest.approx(expected["gain"], abs=0.02, rel=0.15)


@pytest.mark.parametrize("name", REAL_PROFILES)
def test_a_real_profile_replays_and_its_budget_agrees_with_the_step_table(shared_data, name):
    profile = load_profile(shared_data / name)
    verdict, times = analyze(profile).verdict, profile.step_times
    assert verdict.replay_error <= 0.02
    assert sum(verdict.budget.values()) == pytest.approx(1) and min(verdict.budget.values()) >= 0
    # The table leaves the time before a step's first kernel out of its span.
    low, high = (times.computing.sum() / np.sum(span) for span in (times.span + times.preparing, times.span))
    assert low - 0.02 <= verdict.budget["compute"] <= high + 0.02


def test_a_rank_that_always_trails_a_host_bound_job(shared_data):
    verdict = analyze(load_profile(shared_data / "field" / "amd-ddp4-merged")).verdict
    assert [(each.ranks, each.cause) for each in verdict.findings] == [((3,), "host")]
    assert verdict.recoverable_fraction == pytest.approx(0.04, abs=0.015)
    assert verdict.opportunities[0].cause == "host"
