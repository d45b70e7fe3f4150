import json
from dataclasses import replace
from functools import cache

import pytest

from rankscope.diagnosis.comparison import compare
from rankscope.simulation.job import Fault, SimulatedJob
from tests.strategy.profiles import simulated_analysis

JOB = SimulatedJob(tp=2, dp=4, pp=1)
SLOW_CARD, COLLECTING = Fault("compute", (5,), 0.4), Fault("gc", (2,), 0.6)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    @cache
    def analysed(*faults, **changes):
        return simulated_analysis(replace(JOB, faults=faults, **changes), tmp_path_factory.mktemp("job"))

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
