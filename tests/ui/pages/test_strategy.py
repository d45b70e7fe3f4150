import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication, QPushButton

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze
from rankscope.diagnosis.verdict.judging import diagnose
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.strategy import Algorithm, Strategy
from rankscope.strategy.grid import Dimension
from rankscope.ui import theme
from rankscope.ui.pages.strategy import StrategyPage
from rankscope.ui.pages.strategy import page as page_module
from rankscope.ui.pages.strategy.geometry import Geometry
from rankscope.ui.pages.strategy.painting import KIND_COLOURS, paint
from tests.strategy.profiles import simulated_analysis
from tests.ui.profile_pages import add_document, column, settle, show

JOB = SimulatedJob(tp=2, dp=4, pp=2, steps=2, faults=(Fault("compute", (13,), 0.4),))
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    return simulated_analysis(JOB, tmp_path_factory.mktemp("job"))


@pytest.fixture
def planner(qtbot, session):
    return show(qtbot, StrategyPage(session))


@pytest.fixture
def page(qtbot, session, analysis):
    add_document(session, analysis)
    return show(qtbot, StrategyPage(session))


def generate(qtbot, page, algorithm=Algorithm.MEGATRON, **sizes):
    page.form.algorithm.setCurrentIndex(page.form.algorithm.findData(algorithm.value))
    for field, size in ({"tp": 1, "dp": 1, "pp": 1} | sizes).items():
        page.form.sizes[field].setValue(size)
    qtbot.mouseClick(page.form.generate, LEFT)
    settle(qtbot, page.session)


def find(qtbot, page, text):
    page.grid_panel.finder.setText(text)
    qtbot.keyClick(page.grid_panel.finder, Qt.Key.Key_Return)


def click(qtbot, page, point):
    qtbot.mouseClick(page.grid_panel.grid.viewport(), LEFT, pos=point)
    settle(qtbot, page.session)


def button_named(widget, text):
    QApplication.processEvents()  # a button that was just added is shown by the event loop
    return [each for each in widget.findChildren(QPushButton) if each.text() == text and not each.isHidden()][-1]


def cell_colour(page, cell):
    grid = page.grid_panel.grid
    corner = grid.point_of(cell) - QPoint(1, 1) * int(0.38 * grid.places.width)
    return grid.viewport().grab().toImage().pixelColor(corner)


def test_a_layout_is_planned_without_a_profile(qtbot, planner):
    generate(qtbot, planner, tp=16, dp=2)
    assert planner.view.grid.strategy == Strategy(tp=16, dp=2)
    assert "cross hosts" in planner.advice.notices[0].text()
    planner.per_host.setValue(16)
    settle(qtbot, planner.session)
    assert planner.advice.notices[0].text().startswith("No tensor-parallel group crosses hosts")
    with qtbot.waitSignal(planner.session.page_requested) as request:
        planner.new_job.click()
    assert request.args == ["jobs", Strategy(tp=16, dp=2)]


@pytest.mark.parametrize("algorithm", Algorithm)
def test_every_algorithm_draws_in_every_dimension(qtbot, planner, algorithm):
    pp = 1 if algorithm is Algorithm.MEGATRON_PP_FIRST else 2
    generate(qtbot, planner, algorithm, tp=2, dp=4, pp=pp, ep=4, moe_tp=2)
    assert planner.view.grid.strategy.algorithm is algorithm
    for box in planner.grid_panel.frame_boxes.values():
        box.setChecked(True)
    for tab, cells in enumerate((4, 4 * pp, 8 * pp)):
        planner.grid_panel.tabs.setCurrentIndex(tab)
        settle(qtbot, planner.session)
        click(qtbot, planner, planner.grid_panel.grid.point_of(1))
        assert (planner.view.grid.count, planner.grid_panel.grid.active) == (cells, 1)
        assert cell_colour(planner, 3) == QColor(theme.current().cell)
    assert "exp" in [link.kind for link in planner.grid_panel.grid.scene.links]


def test_a_refused_entry_names_the_rule_and_keeps_the_grid(qtbot, planner):
    before = planner.view
    generate(qtbot, planner, Algorithm.MINDSPEED, dp=4, ep=3)
    assert planner.form.problem.text() == "DP × CP (4) must be a multiple of EP (3)"
    assert planner.form.sizes["ep"].property("invalid")
    assert planner.view is before


def test_a_huge_layout_is_built_on_a_worker_and_any_rank_is_found(qtbot, planner, monkeypatch):
    threads, build = [], page_module.view
    monkeypatch.setattr(page_module, "view", lambda *given: threads.append(threading.get_ident()) or build(*given))
    generate(qtbot, planner, tp=8, dp=128, pp=16)
    assert planner.view.grid.dimension is Dimension.PP
    find(qtbot, planner, "16001")
    qtbot.keyClick(planner.grid_panel.grid, Qt.Key.Key_Return)
    settle(qtbot, planner.session)
    grid = planner.grid_panel.grid
    assert planner.grid_panel.caption.text() == "Rank 16001 (dp80-pp15-tp1)"
    assert grid.viewport().rect().contains(grid.point_of(16001))
    assert len(threads) == 2
    assert threading.get_ident() not in threads
    grid.fit()
    assert grid.horizontalScrollBar().maximum() == 0
    find(qtbot, planner, "16384")
    assert "last rank is 16383" in planner.grid_panel.caption.text()


@pytest.mark.parametrize("name", ["dark", "light"])
def test_the_grid_shows_the_metric_the_culprit_and_the_hosts(page, name):
    theme.apply(name)
    assert page.origin.text().startswith("Recorded: TP 2 × DP 4 × PP 2.")
    assert cell_colour(page, 13) == QColor(theme.HEAT[-1])
    assert cell_colour(page, 2).blue() > 200
    scene = page.grid_panel.grid.scene
    assert scene.culprits.nonzero()[0].tolist() == [13]
    assert scene.host_names[scene.hosts[13]] == "node001"
    page.grid_panel.colouring.highest.setValue(page.grid_panel.colouring.highest.value() - 1)
    assert cell_colour(page, 13) == QColor(theme.current().cell)


def test_a_cell_then_its_group_drive_the_selection(qtbot, page, analysis):
    session, grid = page.session, page.grid_panel.grid
    click(qtbot, page, grid.point_of(13))
    assert (session.selection.ranks, session.selection.group) == ((13,), None)
    click(qtbot, page, (grid.point_of(12) + grid.point_of(13)) / 2)
    assert session.selection.ranks == (12, 13)
    assert analysis.group_label(session.selection.group) == "tp (12, 13)"
    assert column(page.indicators.table, "Rank") == [12, 13]
    with qtbot.waitSignal(session.page_requested) as request:
        button_named(page.grid_panel, "Open in Communication").click()
    assert request.args[0] == "communication"


def test_the_keyboard_and_other_pages_move_the_selection(qtbot, page):
    page.session.select(ranks=(2,))
    assert page.grid_panel.caption.text() == "Rank 2 (dp1-pp0-tp0)"
    for key, ranks in ((Qt.Key.Key_Down, (10,)), (Qt.Key.Key_End, (15,)), (Qt.Key.Key_Escape, ())):
        qtbot.keyClick(page.grid_panel.grid, key)
        assert page.session.selection.ranks == ranks
    find(qtbot, page, "dp3-pp0-tp1")
    button_named(page.grid_panel, "dp (1, 3, 5, 7)").click()
    assert page.session.selection.ranks == (1, 3, 5, 7)


def test_folding_keeps_the_culprit_and_the_menu_copies_it(qtbot, page):
    page.grid_panel.collapse(13)
    settle(qtbot, page.session)
    assert page.grid_panel.grid.scene.culprits.nonzero()[0].tolist() == [6]
    actions = {action.text(): action for action in page.grid_panel.menu_for(6).actions()}
    actions["Copy Attributes"].trigger()
    for expected in ("dp2-pp1: ranks 12, 13", "node001", "Culprit: rank 13", "Computing, max"):
        assert expected in QApplication.clipboard().text()


def test_the_step_and_the_order_change_the_figures(qtbot, page):
    both = column(page.indicators.table, "Computing (ms)")[0]
    page.step.setCurrentIndex(page.step.findData(2))
    settle(qtbot, page.session)
    assert page.session.selection.step == 2
    assert column(page.indicators.table, "Computing (ms)")[0] == pytest.approx(both / 2, rel=0.02)
    page.indicators.order.setCurrentIndex(page.indicators.order.findData("computing"))
    page.indicators.top.setCurrentIndex(page.indicators.top.findData(1))
    assert column(page.indicators.table, "Rank") == [13]


def test_a_wrong_entry_names_the_groups_and_can_be_discarded(qtbot, page):
    generate(qtbot, page, tp=2, dp=2)
    assert "at least the number of ranks in the profile (16)" in page.form.problem.text()
    generate(qtbot, page, tp=4, dp=2, pp=2)
    assert page.session.current.strategy == Strategy(tp=4, dp=2, pp=2)
    assert column(page.conflict_table, "Contradiction")[0].startswith("The profile records tp (0, 1), but")
    assert any("Rank 13" in each.text() for each in page.advice.notices)
    assert page.findChild(type(page._scroller)).widget().minimumSizeHint().width() <= 680
    page.reset.click()
    settle(qtbot, page.session)
    assert page.session.current.strategy is None
    assert (page.form.sizes["tp"].value(), page.conflict_table.isVisible()) == (2, False)


def test_planning_leaves_the_profile_alone(qtbot, page):
    page.receive(Strategy(tp=8))
    settle(qtbot, page.session)
    click(qtbot, page, page.grid_panel.grid.point_of(1))
    assert (page.view.grid.count, page.session.current.strategy, page.session.selection.ranks) == (8, None, ())
    page.planning.setChecked(False)
    settle(qtbot, page.session)
    assert page.view.grid.count == 16


def test_an_inferred_layout_shows_its_evidence_and_its_absent_ranks(qtbot, session, tmp_path):
    add_document(session, simulated_analysis(replace(JOB, metadata=False, missing=(5,)), tmp_path))
    page = show(qtbot, StrategyPage(session))
    assert page.origin.text().startswith("Inferred from the communication: TP 2 × DP 4 × PP 2.\n• TP 2: groups such")
    assert page.grid_panel.grid.scene.absent.nonzero()[0].tolist() == [5]


def test_one_rank_of_an_unknown_layout_still_has_its_figures(qtbot, session, tmp_path):
    add_document(session, simulated_analysis(replace(JOB, metadata=False, missing=tuple(range(15))), tmp_path))
    page = show(qtbot, StrategyPage(session))
    assert "does not settle it" in page.origin.text()
    assert (page.grid_panel.isVisible(), column(page.indicators.table, "Rank")) == (False, [15])
    assert [page.advice.notices[at].text()[:18] for at in (0, -1)] == ["No verdict: one ra", "Enter the strategy"]
    generate(qtbot, page, tp=2, dp=4, pp=2)
    assert page.grid_panel.isVisible()


def test_against_a_baseline_the_figures_are_changes(qtbot, page, tmp_path):
    session = page.session
    session.set_baseline(session.current)
    add_document(session, simulated_analysis(replace(JOB, steps=3, faults=()), tmp_path), "fixed")
    settle(qtbot, session)
    changes = column(page.indicators.table, "Computing (ms)")
    assert changes[13] < -30 < -1 < changes[0] < 1
    page.baseline.enabled.setChecked(False)
    settle(qtbot, session)
    assert min(column(page.indicators.table, "Computing (ms)")) > 200


def test_closing_the_profile_goes_back_to_planning(qtbot, page):
    page.session.remove(page.session.current)
    page.session.set_current(None)
    settle(qtbot, page.session)
    assert page.view.study.question.profile is None
    assert page.layouts.projects() == [()]


def test_the_real_qwen_job(qtbot, session, shared_data):
    add_document(session, analyze(load_profile([shared_data / "ascend" / "qwen3-pp2dp2-4rank"])))
    page = show(qtbot, StrategyPage(session))
    finding = session.current.analysis.verdict.findings[0]
    button_named(next(each for each in page.advice.notices if each.text() == finding.headline), "Show").click()
    assert session.selection.ranks == (2, 3)


def test_the_colour_box_fits_its_text_from_the_start(qtbot, session):
    page = StrategyPage(session)
    qtbot.addWidget(page)
    metric = page.grid_panel.colouring.metric
    assert metric.minimumWidth() > metric.fontMetrics().horizontalAdvance("Computing") + 40


def test_a_host_name_leaves_the_frame_under_it_whole(page):
    view = page.grid_panel.grid
    geometry = Geometry(view.scene.grid, 1)
    image = QImage(*map(int, geometry.extent), QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint(painter, view.scene, geometry, QRectF(image.rect()))
    frame = view.scene.frames[0].boxes(geometry, range(1), range(1))[0]
    assert view.scene.host_names
    edge = {image.pixelColor(x, int(frame.top())).name() for x in range(int(frame.left()), int(frame.right()))}
    assert edge == {KIND_COLOURS["dp"].lower()}


def test_ranks_that_do_not_pair_up_get_a_warning_in_place_of_advice(qtbot, session, analysis):
    add_document(session, analysis)
    page = show(qtbot, StrategyPage(session))
    assert column(page.advice.late_table, "Ranks") == ["13"]
    matching = replace(analysis.matching, trusted=False)
    apart = replace(analysis, matching=matching, verdict=diagnose(analysis.profile, matching))
    add_document(session, apart, "apart")
    settle(qtbot, session)
    assert page.advice.notices[0].text().startswith("No verdict: the ranks' operations do not pair up")
    assert not page.advice.late_table.isVisible()
