"""Public traces from Holistic Trace Analysis, TraceLens and PARAM."""

import numpy as np
import pytest

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze
from rankscope.diagnosis.findings import Outcome
from rankscope.profiles.model import NO_STEP, OpKind


@pytest.fixture
def public(shared_data):
    return lambda name: analyze(load_profile(shared_data / "pytorch" / name))


@pytest.mark.parametrize(
    ("name", "rank", "world_size", "kernels", "operations"),
    [
        ("nccl_2024_a100", 0, 2, 2679, {OpKind.ALL_REDUCE: 15, OpKind.BROADCAST: 6}),
        ("gloo_rank34_of_300", 34, 300, 4, {OpKind.ALL_REDUCE: 10}),
        ("epoch_ns_no_base", 0, 1, 4350, {}),
        ("rank_not_found", 0, 1, 954, {}),
        ("nccl_2026_b200", 0, 8, 694, {OpKind.ALL_REDUCE: 73, OpKind.ALL_GATHER: 1}),
        ("rccl_2026_mi300", 0, 8, 2978, {OpKind.ALL_REDUCE: 6, OpKind.BROADCAST: 6, OpKind.OTHER: 5}),
    ],
)
def test_each_variant_opens_and_one_rank_gets_no_finding(public, name, rank, world_size, kernels, operations):
    analysis = public(f"format_variants/{name}.json.gz")
    profile = analysis.profile
    assert (profile.ranks, len(profile.missing_ranks) + 1, len(profile.kernels)) == ([rank], world_size, kernels)
    assert dict(zip(*np.unique(profile.ops.kind, return_counts=True), strict=True)) == operations
    assert (analysis.verdict.outcome, analysis.verdict.findings) == (Outcome.INCONCLUSIVE, ())
    assert any("records no rank" in each for each in profile.warnings) == (name == "rank_not_found")


def test_kernels_launched_before_the_recording_are_in_no_step(public):
    ops = public("format_variants/rccl_2026_mi300.json.gz").profile.ops
    assert ops.step.tolist() == [NO_STEP] * 5 + [15] * 4 + [16] * 4 + [17] * 4


def test_a_folder_of_unrelated_jobs_is_not_taken_for_one(public):
    analysis = public("format_variants")
    assert len(analysis.profile.captures) > 1
    assert analysis.verdict.findings == ()


def test_equal_counts_that_do_not_pair_up_get_warnings_and_no_verdict(public):
    analysis = public("hta_2of128_sampled")
    assert np.bincount(analysis.profile.ops.rank).tolist() == [10, 10]
    assert any("missing" in each and "2-127" in each for each in analysis.warnings)
    assert any("unmatched" in each for each in analysis.warnings)
    assert not analysis.matching.trusted
    assert (analysis.verdict.outcome, analysis.verdict.findings) == (Outcome.INCONCLUSIVE, ())


def test_eight_ranks_of_2023_pair_up_as_measured(public):
    analysis = public("param_dlrm_8rank")
    ops, matching = analysis.profile.ops, analysis.matching
    assert (analysis.profile.ranks, analysis.profile.steps, analysis.warnings) == (list(range(8)), [10], [])
    assert sorted(ops.of_rank(0).kind.tolist()) == [OpKind.ALL_REDUCE] * 3 + [OpKind.ALL_TO_ALL] * 5
    events = [matching.rows_of_event(row) for row in range(8)]
    assert [np.ptp(ops.start[rows]) // 1000 for rows in events] == [7624, 1101, 168, 125, 223, 534, 584, 885]
    assert [np.ptp(ops.end[rows]) // 1000 for rows in events] == [2, 2, 1, 2, 5, 3, 5, 7]
    assert ops.rank[matching.last[:8]].tolist() == [7, 7, 7, 7, 7, 5, 5, 4]
    assert np.abs(matching.clocks.offset).max() < 10_000
