import json
from dataclasses import replace
from functools import cache

import pytest

from rankscope.diagnosis import changes
from rankscope.diagnosis.comparison import compare
from rankscope.profiles.model import MemoryPeaks
from rankscope.simulation.job import Fault, SimulatedJob
from tests.strategy.profiles import simulated_analysis

JOB = SimulatedJob(tp=2, dp=4, pp=1)
SLOW_CARD, COLLECTING = Fault("compute", (5,), 0.4), Fault("gc", (2,), 0.6)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    @cache
    def analysed(*faults, **fields):
        return simulated_analysis(replace(JOB, faults=faults, **fields), tmp_path_factory.mktemp("job"))

    return analysed


def statuses(comparison):
    return [(each.status, each.finding.ranks, each.finding.cause) for each in comparison.findings]


def test_a_fix_shows_in_step_time_findings_indicators_and_communication(run):
    comparison = compare(run(SLOW_CARD), run(seed=1))
    assert (comparison.outcome, statuses(comparison)) == ("faster", [("fixed", (5,), "compute")])
    assert -comparison.step_time.fraction == pytest.approx(comparison.findings[0].before.recoverable_fraction, abs=0.02)
    assert comparison.ranks[comparison.by_rank["computing"].argmin()] == 5
    communication = {each.key: each.fraction for each in comparison.communication}
    assert communication["waiting"] < -0.8
    assert abs(communication["transfer"]) < 0.03


def test_the_budgets_changes_add_up_and_operators_and_collectives_explain_them(run):
    comparison = compare(run(SLOW_CARD), run(seed=1))
    budget = {each.key: each.difference for each in comparison.budget}
    assert sum(budget.values()) == pytest.approx(comparison.step_time.difference)
    assert sum(each.difference for each in comparison.operators) == pytest.approx(budget["compute"], rel=0.02)
    assert comparison.collectives[0].key.endswith(":waiting") and not any(
        "calls" in each.key for each in comparison.collectives
    )
    waiting = sum(each.difference for each in comparison.collectives if each.key.endswith(":waiting"))
    assert waiting == pytest.approx(next(each for each in comparison.communication if each.key == "waiting").difference)


def test_a_job_too_large_to_read_again_is_compared_by_kernel_name(run, monkeypatch):
    typed = compare(run(SLOW_CARD), run(seed=1)).operators
    monkeypatch.setattr(changes, "MAX_RANKS_READ_AGAIN", 4)
    monkeypatch.setattr("rankscope.diagnosis.views.operators.calls.kernel_details", None)
    named = compare(run(SLOW_CARD), run(seed=1)).operators
    assert sum(each.difference for each in named) == pytest.approx(sum(each.difference for each in typed))


def test_an_opportunity_is_fixed_only_if_its_time_has_gone(run):
    before = run(seed=1)
    verdict = before.verdict
    unlisted = replace(
        verdict, opportunities=tuple(each for each in verdict.opportunities if each.cause != "communication")
    )
    hidden = verdict.budget | {
        "communication": 0,
        "compute": verdict.budget["compute"] + verdict.budget["communication"],
    }
    for after, status in ((verdict, "remains"), (unlisted, "unchecked"), (replace(unlisted, budget=hidden), "fixed")):
        found = compare(before, replace(before, verdict=after)).opportunities
        assert [each.status for each in found if each.finding.cause == "communication"] == [status]


def test_peak_memory_is_compared_overall_and_on_the_ranks_that_moved(run):
    def with_peaks(*allocated):
        peaks = MemoryPeaks.of(3, rank=[0, 1, 2], step=1, allocated=allocated, reserved=900, left=0)
        return replace(run(seed=1).profile, memory_peaks=peaks)

    found = changes.memory_changes(with_peaks(500, 800, 500), with_peaks(500, 400, 600))
    assert [(each.key, each.difference) for each in found] == [
        ("peak_allocated", -200),
        ("peak_reserved", 0),
        ("peak_allocated:1", -400),
        ("peak_allocated:2", 100),
    ]
    lacking = replace(run(seed=1).profile, memory_peaks=MemoryPeaks.of())
    assert changes.memory_changes(lacking, with_peaks(1, 2, 3))[0].to_dict()["change"] is None


def test_the_reverse_is_a_regression(run):
    comparison = compare(run(seed=1), run(SLOW_CARD))
    assert (comparison.outcome, statuses(comparison)) == ("slower", [("new", (5,), "compute")])
    assert comparison.headline.startswith("Slower")


def test_another_run_of_the_same_job_is_no_change_whatever_its_length(run):
    comparison = compare(run(seed=1), run(seed=2, steps=7))
    assert (comparison.outcome, comparison.findings) == ("unchanged", [])
    assert abs(next(each for each in comparison.indicators if each.key == "computing").fraction) < 0.01


def test_half_a_fix_remains_and_costs_less(run):
    (change,) = compare(run(SLOW_CARD), run(replace(SLOW_CARD, strength=0.2))).findings
    assert change.status == "remains"
    assert change.before.recoverable_fraction > change.after.recoverable_fraction > 0


def test_one_fault_traded_for_another(run):
    assert statuses(compare(run(SLOW_CARD), run(COLLECTING))) == [("fixed", (5,), "compute"), ("new", (2,), "gc")]


def test_a_culprit_that_was_not_captured_again_is_not_called_fixed(run):
    comparison = compare(run(SLOW_CARD), run(missing=(5,)))
    assert statuses(comparison) == [("unchecked", (5,), "compute")]
    assert any("different ranks" in each for each in comparison.caveats)
    assert 5 not in comparison.ranks


def test_a_repaired_link(run):
    changes = {each.key: each for each in compare(run(Fault("link", (2, 4), 3.0)), run(seed=1)).communication}
    assert (changes["slow_links"].before, changes["slow_links"].after) == (1, 0)
    assert changes["bandwidth:HCCS"].fraction > 0.05


def test_other_layouts_and_levels_are_compared_with_a_caveat_and_no_invented_figure(run):
    comparison = compare(run(seed=1), run(tp=4, dp=2, level1=False))
    assert any("TP 2 × DP 4 in the baseline and TP 4 × DP 2 now" in each for each in comparison.caveats)
    document = json.loads(json.dumps(comparison.to_dict(), allow_nan=False))
    assert document["communication"]["bandwidth:HCCS"]["current"] is None
    assert document["communication"]["bandwidth:HCCS"]["change"] is None


def test_without_a_verdict_nothing_is_called_fixed(run):
    comparison = compare(run(SLOW_CARD), replace(run(seed=1), verdict=None))
    assert (comparison.outcome, statuses(comparison)) == ("faster", [("unchecked", (5,), "compute")])
    assert any("inconclusive" in each for each in comparison.caveats)
