from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze, count_votes
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.strategy import Strategy
from rankscope.ui.pages.communication import CommunicationPage
from rankscope.ui.pages.communication.links import LinkMap
from rankscope.ui.pages.timeline import TimelinePage
from rankscope.ui.widgets.bars import BarChart, Series
from tests.strategy.profiles import simulated_analysis
from tests.ui.profile_pages import add_document, column, settle, show

JOB = SimulatedJob(
    tp=2, dp=4, pp=1, steps=2, ranks_per_host=4, faults=(Fault("link", (3, 5), 2), Fault("compute", (6,), 0.4))
)


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    return simulated_analysis(JOB, tmp_path_factory.mktemp("job"))


@pytest.fixture
def page(qtbot, session, analysis):
    add_document(session, analysis)
    return show(qtbot, CommunicationPage(session))


def choose(qtbot, page, combo, text):
    assert combo.findText(text) >= 0
    combo.setCurrentIndex(combo.findText(text))
    settle(qtbot, page.session)


def printed(links):
    return {item.toPlainText() for item in links.plot.items if hasattr(item, "toPlainText")}


def test_the_slow_link_is_named_listed_first_and_selectable(page):
    links = page.links
    assert "3 → 5 (RDMA, 33 %)" in links.notice.text()
    assert (column(links.table, "From")[0], column(links.table, "To")[0]) == (3, 5)
    assert np.unravel_index(np.nanargmin(links.map.values), (8, 8)) == (5, 3)
    assert "33 % of the speed of comparable links" in links.map.describe(3, 5)
    links.map.clicked.emit(3, 5)
    assert page.session.selection.ranks == (3, 5)


def test_the_matrix_shows_each_figure(qtbot, page):
    for name, header in (("Bandwidth", "GB/s"), ("Size", "MB"), ("Time", "ms")):
        choose(qtbot, page, page.links.figure, name)
        assert page.links.map.values[5, 3] == column(page.links.table, header)[0]
    choose(qtbot, page, page.links.figure, "Transport")
    assert {text[0] for text in printed(page.links.map)} == {"H", "R"}


def test_printed_values_lose_digits_before_they_overflow_their_cells(qtbot):
    links = LinkMap()
    qtbot.addWidget(links)
    links.set_grid(range(16), range(16), np.full((16, 16), 12.34), "GB/s")
    links.show()
    for width, text in ((1000, "12.3"), (480, "12")):
        links.resize(width, 400)
        qtbot.waitUntil(lambda text=text: printed(links) == {text})


def test_step_group_and_operator_narrow_every_section(qtbot, page, analysis):
    choose(qtbot, page, page.group, "tp (6, 7)")
    choose(qtbot, page, page.step, "2")
    choose(qtbot, page, page.kind, "all-gather")
    selection, table = page.session.selection, page.operators.table
    assert (selection.step, analysis.group_label(selection.group)) == (2, "tp (6, 7)")
    assert (set(column(table, "Step")), set(column(table, "Group"))) == ({2}, {"tp (6, 7)"})
    assert all("allGather" in name for name in column(table, "Operator"))
    assert sorted(column(page.links.table, "From")) == column(page.ranks.table, "Rank") == [6, 7]
    choose(qtbot, page, page.kind, "reduce-scatter")
    assert page.waiting.notice.text().startswith("The group waits for rank 6")


def test_an_operator_that_the_next_group_lacks_falls_back_to_all(qtbot, page):
    choose(qtbot, page, page.kind, "all-gather")
    choose(qtbot, page, page.group, "world (0-7)")
    assert (page.kind.currentText(), page.operators.table.rows.rowCount()) == ("All", 2)


def test_an_operator_is_shown_by_rank_and_opens_in_the_timeline(qtbot, page, analysis):
    operators, profile = page.operators, analysis.profile
    qtbot.keyClicks(operators.search, "ALLREDUCE")
    operators.table.sortByColumn(2, Qt.SortOrder.DescendingOrder)
    operators.table.selectRow(1)
    name = column(operators.table, "Operator")[1]
    assert page.waiting.caption.text().startswith(f"Only {name}.")
    with qtbot.waitSignal(page.session.page_requested) as request:
        qtbot.keyClick(operators.table, Qt.Key.Key_Return)
    target, moment = request.args
    assert (target, profile.names[profile.ops.name[moment.op]]) == ("timeline", name)
    assert moment.pinned[0] == column(operators.table, "Last rank")[1]
    timeline = show(qtbot, TimelinePage(page.session))
    timeline.receive(moment)
    settle(qtbot, page.session)
    assert timeline.canvas.scene.picked.row == moment.op
    operators.search.setText("nothing like it")
    assert not operators.jump.isEnabled()


def test_against_a_baseline(qtbot, page, tmp_path):
    page.session.set_baseline(page.session.current)
    add_document(page.session, simulated_analysis(replace(JOB, steps=3, faults=()), tmp_path), "fixed")
    settle(qtbot, page.session)
    table = page.links.table
    best = np.nanargmax(column(table, "Change (GB/s)"))
    assert (column(table, "From")[best], column(table, "To")[best]) == (3, 5)
    assert (page.waiting.chart.series[1].values[[0, 7]] < 0).all()
    choose(qtbot, page, page.links.figure, "Size")
    assert np.nanmax(np.abs(page.links.map.values)) == pytest.approx(0, abs=1e-6)


def test_an_entered_strategy_names_the_groups(qtbot, session, tmp_path):
    job = replace(JOB, metadata=False, level1=False, missing=(2, 3, 4, 5))
    add_document(session, simulated_analysis(job, tmp_path))
    page = show(qtbot, CommunicationPage(session))
    assert "profiler_level=Level1" in page.links.notice.text()
    assert "not in the profile (2-5)" in page.waiting.caption.text()
    assert page.group.findText("group (0, 1)") > 0
    session.set_strategy(Strategy(tp=2, dp=4))
    settle(qtbot, session)
    assert page.group.findText("tp (0, 1)") > 0


def test_without_data_the_page_says_what_is_missing(qtbot, session, analysis, tmp_path):
    page = show(qtbot, CommunicationPage(session))
    assert page.empty.title.text() == "No profile is open"
    add_document(session, count_votes(analysis.profile))
    assert page.empty.title.text() == "The operations are not matched yet"
    add_document(session, simulated_analysis(SimulatedJob(tp=1, dp=1, pp=1, steps=1), tmp_path), "alone")
    assert (page.empty.isVisible(), page.empty.title.text()) == (True, "This profile has no communication")


def test_real_links_that_carry_next_to_nothing_are_grey_and_not_slow(qtbot, session, shared_data):
    add_document(session, analyze(load_profile([shared_data / "ascend" / "qwen3-pp2dp2-4rank"])))
    page = show(qtbot, CommunicationPage(session))
    assert page.links.notice.text().startswith("Each link here reaches 75 %")
    assert page.links.footnote.text().startswith("Grey links")
    total = page.links.map.values[1, 0]
    choose(qtbot, page, page.links.sample, "bottom1")
    assert page.links.map.values[1, 0] != total
    page.links.to_itself.setChecked(True)
    assert "LOCAL" in column(page.links.table, "Type")


def test_a_pytorch_trace_gets_no_ascend_advice_and_small_sizes_keep_their_digits(qtbot, session):
    profile = load_profile([Path(__file__).parents[2] / "recordings" / "healthy"])
    profile = replace(profile, ops=profile.ops.replace(size_bytes=np.full(len(profile.ops), 448)))
    add_document(session, analyze(profile))
    page = show(qtbot, CommunicationPage(session))
    assert page.links.notice.text().endswith("PyTorch traces record no link matrix.")
    rows = page.operators.table.rows
    assert rows.text(0, rows.headers.index("Size (MB)")) == "0.000448"


def test_an_axis_has_room_for_long_ticks_before_it_is_painted(qtbot):
    chart = BarChart("Rank", "Time (ms)")
    qtbot.addWidget(chart)
    chart.set_bars([0], [Series("Waiting", "#FF0000", np.array([2e7]))])
    axis = chart.axis("left")
    ticks = QFontMetrics(axis.font()).horizontalAdvance("20,000,000")
    assert axis.minimumWidth() >= ticks + 0.8 * axis.label.boundingRect().height()


@pytest.mark.parametrize("name", ["cluster8-db-2024", "qwen3-pp2dp2-4rank", "ddp2-text-level1"])
def test_a_chosen_operator_shows_the_links_kept_for_it(qtbot, session, shared_data, name):
    profile = load_profile([shared_data / "ascend" / name])
    add_document(session, analyze(profile))
    page = show(qtbot, CommunicationPage(session))
    links, table, shown = profile.links, page.operators.table, 0
    totals = column(page.links.table, "ms")
    for row, operator in enumerate(column(table, "Operator")[:8]):
        table.selectRow(row)
        own = links.take((links.name == profile.names.index(operator)) & (links.source != links.target))
        if not len(own):
            assert f"kept no links for {operator}" in page.links.footnote.text()
            assert column(page.links.table, "ms") == totals
            continue
        shown += 1
        listed = list(zip(*(column(page.links.table, header) for header in ("From", "To", "ms")), strict=True))
        assert sorted(listed) == sorted(set(zip(own.source, own.target, own.transit / 1e6, strict=True)))
        assert f"Only {operator}" in page.links.footnote.text()
        page.links.all_operators.click()
        assert column(page.links.table, "ms") == totals
        assert not page.waiting.caption.text().startswith("Only")
    assert shown
