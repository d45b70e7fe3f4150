from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPushButton

from rankscope.diagnosis.analysis import count_votes
from rankscope.diagnosis.findings import BudgetPart
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.ui.pages.summary import SummaryPage
from rankscope.ui.pages.summary.comparison import ComparisonSection
from tests.strategy.profiles import simulated_analysis
from tests.ui.profile_pages import add_document, column, settle, show


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    job = SimulatedJob(tp=2, dp=2, pp=1)
    jobs = replace(job, faults=(Fault("compute", (3,), 0.4),)), job
    return [simulated_analysis(each, tmp_path_factory.mktemp("job")) for each in jobs]


@pytest.fixture
def section(qtbot, session, runs):
    add_document(session, runs[0], "before")
    add_document(session, runs[1], "after")
    return show(qtbot, SummaryPage(session)).findChild(ComparisonSection)


def test_summary_answers_once_another_profile_is_the_baseline(qtbot, session, section):
    for baseline in (None, session.current):
        session.set_baseline(baseline)
        assert not section.isVisible()
    session.set_baseline(session.documents[0])
    settle(qtbot, session)
    assert (section.isVisible(), section.title.text()) == (True, "Compared with before")
    assert section.headline.text().startswith("Faster")
    assert "Where the time moved, per step: Waiting for other ranks −" in section.headline.text()
    assert [column(section.findings, each)[0] for each in ("Status", "Ranks", "Cause")] == [
        "Fixed",
        "Rank 3",
        "Slow compute",
    ]
    before, now = section.budgets.bars.rows
    assert (before.length, now.length) == (1, pytest.approx(1 + section.comparison.step_time.fraction))
    section.budgets.part_chosen.emit(BudgetPart.COMPUTE)
    assert column(section.figures, "Per rank and step")[0].startswith("MatMul") and section.figures.isVisible()
    section.show_view("indicators")
    assert column(section.figures, "Per rank and step")[0] == "Step time (ms)"
    assert column(section.figures, "Change (%)")[0] < -15
    assert section.chart.series[0].values.argmin() == 3
    section.findings.selectRow(0)
    assert session.selection.ranks == (3,)
    next(each for each in section.findChildren(QPushButton) if each.text() == "Clear baseline").click()
    assert (session.baseline, section.isVisible()) == (None, False)


def test_a_second_profile_is_offered_as_the_baseline_and_the_two_can_be_swapped(qtbot, session, section):
    page = section.window()
    assert (page.compare.isVisible(), page.compare.text()) == (True, "Compare with before")
    page.compare.click()
    settle(qtbot, session)
    assert section.headline.text().startswith("Faster") and not page.compare.isVisible()
    next(each for each in section.findChildren(QPushButton) if each.text() == "Swap").click()
    settle(qtbot, session)
    assert (session.baseline.title, section.headline.text()[:6]) == ("after", "Slower")


def test_it_waits_for_the_baseline_and_never_shows_a_stale_answer(qtbot, session, section, runs):
    before = session.documents[0]
    session.set_baseline(before)
    session.set_analysis(before, count_votes(runs[0].profile))
    settle(qtbot, session)
    assert (section.headline.text(), section.figures.isVisible()) == ("Waiting for both analyses…", False)
    session.set_analysis(before, runs[1])
    settle(qtbot, session)
    assert section.headline.text().startswith("No clear change")
