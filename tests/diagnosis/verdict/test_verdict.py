from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze
from rankscope.diagnosis.findings import Outcome, Pattern
from rankscope.diagnosis.views.details import compare_operators, longest_gaps
from rankscope.profiles.model import Kernels, Ops
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from tests.diagnosis import planted, second_model

profile_of = cache(planted.profile_of)
SLOW_CARD = SimulatedJob(faults=(Fault("compute", (5,), 0.25),))


def verdict_of(job, **options):
    return analyze(profile_of(job), **options).verdict


def named(verdict):
    return {(finding.cause.value, finding.ranks) for finding in verdict.findings}


def close_to_rerun(job):
    return pytest.approx(planted.cost_of(job, job.faults), abs=0.015, rel=0.15)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("slowed-rank0-16rank", {("compute", (0,))}),
        ("cluster8-db-2024", {("host", (0, 5))}),
        ("qwen3-pp2dp2-4rank", {("stage", (2, 3))}),
        ("ddp2-db-level0", set()),
        ("ddp2-text-level1", set()),
    ],
)
def test_real_profiles(shared_data, name, expected):
    verdict = analyze(load_profile(shared_data / "ascend" / name)).verdict
    assert named(verdict) == expected
    if name.startswith("slowed"):
        assert verdict.recoverable_fraction == pytest.approx(0.49, abs=0.05)
        assert {victim.rank: victim.waited_for for victim in verdict.findings[0].victims}[8] == 4


@pytest.mark.parametrize("model", planted.MODELS)
def test_seeded_jobs_of_every_scenario(model):
    scores = [planted.score(seed, model) for seed in range(500, 518)]
    assert {each.scenario for each in scores} == {"healthy", *planted.SCENARIOS}
    assert [each.note for each in scores if not each.right] == []
    # A rerun also removes the luck of the draw, which no profile of uneven work can show.
    assert [each.note for each in scores if not each.cost_right and each.scenario != "workload"] == []


def test_the_headline_says_who_why_how_much_and_what_to_do():
    verdict = verdict_of(SLOW_CARD)
    [finding] = verdict.findings
    assert verdict.headline.startswith("Rank 5 on node000 costs ")
    assert "25 % longer than its peers'" in verdict.headline and "Check the card" in verdict.headline
    assert finding.recoverable_fraction == close_to_rerun(SLOW_CARD) and not finding.estimated
    assert set(finding.peers) == set(range(8)) - {5}
    assert profile_of(SLOW_CARD).ops.rank[finding.worst_op] == 5
    assert finding.fixed_step_ns.sum() / verdict.step_ns.sum() == pytest.approx(1 - finding.recoverable_fraction, 1e-3)


def test_two_ranks_are_enough_and_the_cost_is_not_halved():
    job = SimulatedJob(tp=1, dp=2, pp=1, faults=(Fault("compute", (1,), 0.3),))
    analysis = analyze(profile_of(job))
    assert not analysis.votes.counts
    assert named(analysis.verdict) == {("compute", (1,))}
    assert analysis.verdict.recoverable_fraction == close_to_rerun(job)


def test_ranks_that_are_slow_together_are_one_finding():
    job = SimulatedJob(tp=4, dp=4, pp=1, faults=(Fault("host", tuple(range(8, 16)), 0.2),))
    verdict = verdict_of(job)
    assert named(verdict) == {("host", tuple(range(8, 16)))}
    assert "all of node001" in verdict.headline


def test_a_finding_that_another_hides_is_reported_with_its_later_cost():
    job = SimulatedJob(tp=1, dp=4, pp=1, faults=(Fault("compute", (0,), 0.3), Fault("dataloader", (2,), 0.2)))
    first, second = verdict_of(job).findings
    assert (first.ranks, second.ranks) == ((0,), (2,))
    assert second.is_hidden and second.recoverable_fraction < 0.01 < 0.1 < second.fraction_after_others
    assert "once the other findings are fixed" in second.headline


@pytest.mark.parametrize(
    ("steps", "pattern"),
    [(None, Pattern.PERSISTENT), ((4, 5, 6), Pattern.ONSET), ((2, 5), Pattern.INTERMITTENT), ((3,), Pattern.ONE_OFF)],
)
def test_when_it_shows(steps, pattern):
    [finding] = verdict_of(SimulatedJob(tp=1, pp=1, steps=6, faults=(Fault("gc", (2,), 0.4, steps),))).findings
    assert (finding.cause, finding.pattern, finding.steps) == ("gc", pattern, steps or (1, 2, 3, 4, 5, 6))


def test_pauses_that_take_turns_are_one_moving_finding():
    faults = tuple(Fault("gc", (rank,), 0.3, (rank + 1,)) for rank in range(4))
    [finding] = verdict_of(SimulatedJob(tp=1, pp=1, faults=faults)).findings
    assert (finding.cause, finding.pattern, finding.ranks) == ("gc", Pattern.MOVING, (0, 1, 2, 3))


def test_the_threshold_is_a_setting():
    assert verdict_of(SLOW_CARD, threshold=0.3).outcome == Outcome.HEALTHY
    slight = SimulatedJob(tp=1, pp=1, noise=0.002, faults=(Fault("compute", (1,), 0.018),))
    assert verdict_of(slight).outcome == Outcome.HEALTHY
    assert named(verdict_of(slight, threshold=0.005)) == {("compute", (1,))}


def test_a_large_noisy_skewed_job_is_healthy():
    job = SimulatedJob(tp=4, dp=32, pp=2, steps=2, layers=1, noise=0.06, clock_skew_ns=40_000_000, metadata=False)
    verdict = analyze(second_model.profile_of(job)).verdict
    assert verdict.headline.startswith("No slow rank") and verdict.recoverable_fraction == 0


def test_waiting_in_an_unrecorded_collective_is_not_blamed_on_the_host():
    job = SimulatedJob(tp=2, dp=4, pp=1, buckets=1, faults=(Fault("compute", (5,), 0.4),))
    profile = profile_of(job)
    recorded = np.array([group.role != "dp" for group in profile.groups])[profile.ops.group]
    verdict = analyze(replace(profile, ops=profile.ops.take(recorded))).verdict
    assert named(verdict) == {("compute", (5,))}


def test_a_delay_is_followed_through_a_missing_stage():
    job = SimulatedJob(tp=1, dp=3, pp=4, missing=(4,), faults=(Fault("compute", (7,), 0.3),))
    [finding] = verdict_of(job).findings
    assert finding.ranks == (7,) and finding.estimated
    assert finding.recoverable_fraction == close_to_rerun(job)


def test_a_missing_culprit_is_named_and_nobody_else():
    verdict = verdict_of(replace(SLOW_CARD, missing=(5,)))
    assert named(verdict) == {("unknown", (5,))}
    assert "missing" in " ".join(verdict.caveats)


@pytest.mark.parametrize("dropped", [{"kernels": Kernels.of()}, {"kernels": Kernels.of(), "ops": Ops.of()}])
def test_summaries_give_an_estimate(dropped):
    verdict = analyze(replace(profile_of(SLOW_CARD), **dropped)).verdict
    assert named(verdict) == {("compute", (5,))}
    assert verdict.findings[0].estimated and "about" in verdict.headline and verdict.caveats
    assert verdict.recoverable_fraction == pytest.approx(planted.cost_of(SLOW_CARD, SLOW_CARD.faults), abs=0.05)


def test_one_rank_gets_no_verdict_and_is_told_why():
    verdict = verdict_of(SimulatedJob(tp=1, dp=1, pp=1))
    assert verdict.outcome == Outcome.INCONCLUSIVE and "no peers" in verdict.headline
    assert verdict.recoverable_fraction is None


def test_a_slow_link_is_named_by_its_ends_when_the_matrix_shows_them():
    job = SimulatedJob(tp=4, dp=2, pp=1, faults=(Fault("link", (1, 2), 1.5, group="tp"),))
    assert named(verdict_of(job)) == {("link", (1, 2))}
    assert named(verdict_of(replace(job, level1=False))) == {("link", (0, 1, 2, 3))}


def test_extra_kernels_head_the_operator_table():
    job = SimulatedJob(tp=1, pp=1, faults=(Fault("compute", (3,), 0.2, extra_kernels=True),))
    [finding] = verdict_of(job).findings
    top = compare_operators(profile_of(job), 3, finding.peers)[0]
    assert (top.name, top.count, top.peer_count) == ("TransData", job.microbatches * job.layers, 0)
    assert "only this rank runs" in finding.advice


@pytest.mark.parametrize(("cause", "call"), [("host", "aten::empty"), ("gc", "GC"), ("dataloader", "DataLoader")])
def test_the_longest_gaps_name_their_host_call(tmp_path, cause, call):
    write_job(SimulatedJob(tp=1, dp=2, pp=1, faults=(Fault(cause, (1,), 0.5),)), tmp_path)
    gaps = longest_gaps(load_profile(tmp_path), 1, 3)
    assert [call.lower() in gap.host_call.lower() for gap in gaps] == [True] * 3
    assert gaps[0].length_ns >= gaps[1].length_ns >= gaps[2].length_ns > 500_000
