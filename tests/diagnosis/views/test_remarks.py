"""Strategy and Communication never blame or clear by a rule of their own."""

from dataclasses import replace

import pytest

from rankscope import analyze, load_profile
from rankscope.diagnosis.findings import Cause, Outcome
from rankscope.diagnosis.verdict.remedies import remedy_title
from rankscope.diagnosis.views import remarks
from rankscope.diagnosis.views.communication.study import Side, study_communication
from rankscope.diagnosis.views.communication.waiting import Scope
from rankscope.diagnosis.views.layout.study import StudyRequest, study, view
from rankscope.diagnosis.views.remarks import Tone
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.strategy.grid import Grid, dimensions
from tests.strategy.profiles import simulated_analysis


def communication_of(analysis, group=None):
    strategy = analysis.strategy and analysis.strategy.strategy
    return study_communication(Side(analysis.profile, analysis.matching, strategy, Scope(group=group)))


def check_against_the_verdict(analysis):
    verdict, whole = analysis.verdict, communication_of(analysis)
    layout, wire = remarks.layout_remarks(verdict), remarks.communication_remarks(verdict)
    said = layout + wire
    for each in (whole, *(communication_of(analysis, group) for group in whole.groups[:12])):
        waiting, links = remarks.waiting_remarks(each, verdict), remarks.links_remark(each.links, verdict)
        said += [*waiting, links]
        assert (links.tone == Tone.ADVICE) == any(finding.cause == Cause.LINK for finding in verdict.findings)
        blamed = {rank for remark in waiting if remark.tone == Tone.ADVICE for rank in remark.ranks}
        assert {late.rank for late in each.suspects or ()} & verdict.culprits <= blamed <= verdict.culprits
    for remark in said:
        if remark.tone == Tone.HEALTHY:
            assert (verdict.outcome, remark.text) == (Outcome.HEALTHY, verdict.headline)
        elif remark.tone == Tone.ADVICE:
            assert remark.remedy in (*verdict.findings, *verdict.opportunities)
            assert remark.text == remark.remedy.headline or remedy_title(remark.remedy) in remark.text
    assert verdict.headline in [each.text for each in layout]
    strategy = analysis.strategy and analysis.strategy.strategy
    studied = study(StudyRequest(strategy, analysis.profile))
    assert {each.topic for each in studied.advice} <= {"tp_crosses_hosts"}
    for dimension in dimensions(strategy) if strategy else ():
        cells = remarks.blamed_cells(view(studied, Grid(strategy, dimension)).late, verdict)
        assert all(verdict.culprits & set(cell.ranks) for cell in cells)


@pytest.mark.parametrize("collection", ["ascend", "pytorch", "field", "cases"])
def test_no_page_contradicts_the_verdict_on_any_profile(shared_data, collection):
    folders = sorted(each for each in (shared_data / collection).iterdir() if each.is_dir())
    assert folders
    for folder in folders:
        check_against_the_verdict(analyze(load_profile(folder)))


@pytest.fixture(scope="module")
def slow_card(tmp_path_factory):
    job = SimulatedJob(tp=2, dp=2, pp=1, steps=2, faults=(Fault("compute", (3,), 0.4),))
    return simulated_analysis(job, tmp_path_factory.mktemp("job"))


def test_a_late_rank_is_blamed_only_if_the_verdict_names_it(slow_card):
    check_against_the_verdict(slow_card)
    groups = {tuple(group.members): at for at, group in enumerate(slow_card.profile.groups)}
    own = communication_of(slow_card, groups[2, 3])
    [named] = remarks.waiting_remarks(own, slow_card.verdict)
    assert named.tone == Tone.ADVICE and named.text.endswith("The verdict names: Rank 3 · Slow compute.")
    [passed_on] = remarks.waiting_remarks(communication_of(slow_card, groups[0, 2]), slow_card.verdict)
    assert passed_on.tone == Tone.MEASURED and passed_on.text.startswith("Rank 2 spends")
    assert passed_on.text.endswith("held up by: Rank 3 · Slow compute.")
    [cleared] = remarks.waiting_remarks(own, replace(slow_card.verdict, findings=()))
    assert cleared.tone == Tone.MEASURED and cleared.text.endswith("The verdict does not name it.")


def test_even_links_do_not_clear_a_link_that_the_verdict_names(slow_card):
    links, finding = communication_of(slow_card).links, replace(slow_card.verdict.findings[0], cause=Cause.LINK)
    assert not links.slow.any()
    assert remarks.links_remark(links, replace(slow_card.verdict, findings=(finding,))).remedy is finding
