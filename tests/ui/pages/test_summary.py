from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze, count_votes
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.ui.pages.slow_ranks import SlowRanksPage
from rankscope.ui.pages.summary import SummaryPage
from rankscope.ui.state.session import Document
from rankscope.ui.widgets.finding_card import FindingCard, RemedyCard
from tests.diagnosis.planted import profile_of

TWO_FAULTS = SimulatedJob(faults=(Fault("compute", (5,), 0.25), Fault("gc", (12,), 0.5, (2, 3))))


@cache
def analysis_of(job):
    return analyze(profile_of(job))


@pytest.fixture
def shown(qtbot, session):
    def show(page_type, analysis):
        page = page_type(session)
        qtbot.addWidget(page)
        page.resize(1100, 800)
        page.show()
        session.set_current(Document((), "job", analysis=analysis))
        return page

    return show


def texts(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def test_summary_leads_with_the_verdict_and_a_card_per_finding(qtbot, session, shown):
    analysis = analysis_of(TWO_FAULTS)
    page = shown(SummaryPage, analysis)
    assert page.verdict.text() == analysis.verdict.headline
    cards = page.findChildren(FindingCard)
    assert len(cards) == 2
    for card, finding in zip(cards, analysis.verdict.findings, strict=True):
        with qtbot.waitSignal(session.page_requested) as request:
            qtbot.mouseClick(card.moment, Qt.MouseButton.LeftButton)
        name, moment = request.args
        assert (name, moment.op) == ("timeline", finding.worst_op)
        assert moment.pinned == (finding.ranks[0], finding.peers[0])


def test_the_fixes_are_ranked_by_gain_and_each_leads_to_its_evidence(qtbot, session, shown):
    verdict = analysis_of(TWO_FAULTS).verdict
    cards = shown(SummaryPage, analysis_of(TWO_FAULTS)).findChildren(RemedyCard)
    assert verdict.opportunities and {card.remedy for card in cards} == {*verdict.findings, *verdict.opportunities}
    gains = [card.remedy.recoverable_fraction for card in cards]
    assert gains == sorted(gains, reverse=True)
    card = next(each for each in cards if each.remedy.cause == "communication")
    with qtbot.waitSignal(session.page_requested) as request:
        card.moment.click()
    assert card.remedy.example and request.args == ["timeline", card.remedy.example]
    card = next(each for each in cards if each.remedy.cause == "compute")
    with qtbot.waitSignal(session.page_requested) as request:
        card.operators.click()
    assert request.args == ["operators", card.remedy]


def test_the_bar_is_the_budget_and_a_click_on_waiting_opens_the_worst_wait(qtbot, session, shown):
    verdict = analysis_of(TWO_FAULTS).verdict
    page = shown(SummaryPage, analysis_of(TWO_FAULTS))
    qtbot.waitUntil(lambda: page.budget.bars.width() > 900)
    places = {piece.part: place for piece, place in page.budget.bars.places()}
    whole = sum(place.width() for place in places.values())
    for part, share in verdict.budget.items():
        assert (places[part].width() / whole if part in places else 0) == pytest.approx(share, abs=0.002)
    with qtbot.waitSignal(session.page_requested) as request:
        qtbot.mouseClick(page.budget.bars, Qt.MouseButton.LeftButton, pos=places["waiting"].center().toPoint())
    assert (request.args[0], request.args[1].op) == ("timeline", verdict.findings[0].worst_op)


def test_the_verdict_says_how_far_it_can_be_trusted(qtbot, shown):
    analysis = analysis_of(TWO_FAULTS)
    rough = tuple(replace(each, estimated=True) for each in analysis.verdict.findings)
    verdict = replace(analysis.verdict, replay_error=0.071, findings=rough)
    page = shown(SummaryPage, replace(analysis, verdict=verdict))
    assert "7.1 % off" in page.caveats.text() and "100 % of the communication time was matched" in page.caveats.text()
    qtbot.waitUntil(lambda: ["≈ " in texts(card) for card in page.findChildren(FindingCard)] == [True, True])
    assert "≈ marks a rough figure" in texts(page)
    assert "% of" in QLabel.text(page.verdict) and " %" not in QLabel.text(page.verdict)


def test_a_leak_is_told_on_the_summary(shown):
    analysis = analyze(load_profile(Path(__file__).parents[2] / "recordings" / "leak.tar.xz"))
    page = shown(SummaryPage, analysis)
    assert page.memory.isVisible() and "more allocated" in page.memory.text()


def test_votes_show_before_the_verdict_is_ready(qtbot, shown):
    page = shown(SummaryPage, count_votes(analysis_of(TWO_FAULTS).profile))
    qtbot.waitUntil(lambda: "Top-voted ranks" in texts(page))
    assert "Working out" in page.verdict.text()


def test_the_breakdown_follows_its_filters(qtbot, session, shown):
    breakdown = shown(SummaryPage, analysis_of(TWO_FAULTS)).breakdown
    qtbot.waitUntil(lambda: len(breakdown.chart.categories) == 16)
    breakdown.top.setCurrentText("1")
    breakdown.order.setCurrentText("Computing (not overlapped)")
    assert list(breakdown.chart.categories) == [5]
    breakdown.order.setCurrentText("Free")
    session.select(step=2)
    assert list(breakdown.chart.categories) == [12]
    breakdown.top.setCurrentText("All")
    groups = analysis_of(TWO_FAULTS).profile.groups
    breakdown.group.setCurrentIndex(breakdown.group.findData([each.members for each in groups].index((4, 5))))
    assert breakdown.group.currentText().startswith("tp (4")
    assert sorted(breakdown.chart.categories) == [4, 5]


def test_a_finding_opens_with_its_victims_operators_and_gaps(qtbot, shown):
    analysis = analysis_of(TWO_FAULTS)
    page = shown(SlowRanksPage, analysis)
    page.receive(next(each for each in analysis.verdict.findings if each.cause == "gc"))
    view = page.findings
    qtbot.waitUntil(lambda: view.gaps.table.rows.rowCount() > 0)
    rows = view.gaps.table.rows
    assert "GC" in [rows.index(0, column).data() for column in range(rows.columnCount())]
    assert view.rank.currentData() == 12 and "would take" in view.gain.text()
    assert view.victims.table.rows.rowCount() == 15 and view.operators.table.rows.rowCount() == 9


def test_a_click_on_a_flagged_collective_shows_its_members(qtbot, session, shown):
    analysis = analysis_of(TWO_FAULTS)
    page = shown(SlowRanksPage, analysis)
    page.receive("votes")
    view = page.votes
    assert view.table.rows.rowCount() == len(analysis.votes.late)
    view.ranks.setText("12")
    view.ranks.editingFinished.emit()
    assert session.selection.ranks == (12,) and view.table.rows.rowCount() == analysis.votes.counts[12]
    table = view.table
    qtbot.mouseClick(
        table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(table.model().index(0, 1)).center()
    )
    assert {8, 10, 12, 14} <= set(view.members.categories)


@pytest.mark.parametrize("page_type", [SummaryPage, SlowRanksPage])
@pytest.mark.parametrize(
    ("job", "words"), [(SimulatedJob(), "No slow rank"), (SimulatedJob(tp=1, dp=1, pp=1), "no peers")]
)
def test_pages_say_why_they_name_nobody(shown, page_type, job, words):
    page = shown(page_type, analysis_of(job))
    assert words in texts(page) and not page.findChildren(FindingCard)
