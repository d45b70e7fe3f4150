import gc
import json
import weakref
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QWheelEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMessageBox

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze, count_votes
from rankscope.profiles.model import Kernels, Ops
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.ui import theme
from rankscope.ui.pages.timeline import TimelinePage, palette, raster
from rankscope.ui.pages.timeline.scene import GUTTER
from rankscope.ui.pages.timeline.tracks import Item, Kind, SpanUnion
from rankscope.ui.shell.window import MainWindow
from rankscope.ui.state.session import Document, Moment
from rankscope.ui.widgets.finding_card import FindingCard

SLOW = 5
JOB = SimulatedJob(
    tp=2, dp=4, pp=2, steps=3, microbatches=2, clock_skew_ns=40_000_000, faults=(Fault("compute", (SLOW,), 0.4),)
)
LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("job")
    write_job(JOB, folder)
    return folder


@pytest.fixture(scope="module")
def analysis(folder):
    return analyze(load_profile(folder))


@pytest.fixture
def settle(qtbot, session):
    return lambda: qtbot.waitUntil(lambda: session.workers.idle, timeout=60_000)


@pytest.fixture
def show(qtbot, session, settle):
    page = TimelinePage(session)
    qtbot.addWidget(page)
    page.resize(1100, 700)
    page.show()

    def show(analysis):
        session.set_current(Document((), "job", analysis=analysis))
        settle()
        return page

    return show


@pytest.fixture
def page(show, analysis):
    return show(analysis)


def longest_wait(analysis, rank):
    ops = analysis.profile.ops
    return Item(Kind.OP, int(np.argmax(analysis.matching.wait * (ops.rank == rank) * (analysis.matching.members == 4))))


def point_on(page, item, share=0.5):
    scene = page.canvas.scene
    page.canvas.reveal_rank(rank := scene.index.rank_of(item))
    rank_row = next(rank_row for rank_row in scene.rank_rows() if rank_row.rank == rank)
    track, top = next(each for each in scene.tracks(rank_row) if each[0].kind == item.kind and item.row in each[0].rows)
    at = track.rows.searchsorted(item.row)
    return QPoint(round(scene.x_of(track.start[at] + share * (track.end[at] - track.start[at]))), top + 1)


def colour_at(page, point):
    return page.canvas.viewport().grab().toImage().pixelColor(point)


@given(
    st.lists(st.tuples(st.integers(0, 200), st.integers(0, 30)), max_size=40),
    st.integers(-30, 220),
    st.integers(1, 12),
    st.integers(1, 30),
)
def test_coverage_is_the_share_of_each_pixel_that_any_span_covers(spans, begin, pixel, width):
    start, length = np.array(sorted(spans), float).reshape(-1, 2).T
    time = begin + np.arange(pixel * width)[:, None]
    expected = ((start <= time) & (time < start + length)).any(axis=1).reshape(width, pixel).mean(axis=1)
    shares = SpanUnion(start, start + length).shares(begin + pixel * np.arange(width + 1.0))
    assert shares == pytest.approx(expected)


def test_members_of_a_collective_end_together_although_the_clocks_differ(page, analysis):
    index, ops = page.canvas.scene.index, analysis.profile.ops
    send = next(row for row in range(len(ops)) if ops.peer[row] >= 8)
    rows = index.members(Item(Kind.OP, send))
    assert np.ptp(ops.end[rows]) > 2e6
    assert np.ptp(index.times(Kind.OP, rows)[1]) < 2e5
    assert "shifting ranks 8-15" in page.note.text()


@pytest.mark.parametrize("mode", ["dark", "light"])
def test_waiting_is_shaded_apart_from_transfer(page, analysis, mode):
    theme.apply(mode)
    item = longest_wait(analysis, 1)
    page.canvas.show_times(*page.canvas.scene.index.window_of(item), 0.1)
    wait, transfer = analysis.matching.wait[item.row], analysis.matching.transfer[item.row]
    split = wait / (wait + transfer)
    waiting = {colour_at(page, point_on(page, item, split / 2) + QPoint(x, 0)).name().upper() for x in range(7)}
    assert waiting == {palette.WAITING, palette.WAITING_STRIPE}
    assert colour_at(page, point_on(page, item, (1 + split) / 2)) == QColor(palette.COLOURS[Kind.OP])


def test_a_span_far_narrower_than_a_pixel_still_shows(show, analysis):
    first = int(analysis.profile.ops.start[0])
    kernels = Kernels.of(3, rank=0, step=1, name=0, start=first + 10**9 * np.arange(3), end=0)
    profile = replace(analysis.profile, ops=Ops.of(), kernels=replace(kernels, end=kernels.start + 5_000))
    page = show(count_votes(profile))
    point = point_on(page, Item(Kind.KERNEL, 1))
    assert len({colour_at(page, point + QPoint(x, 0)).name() for x in range(-2, 3)}) == 2


def test_a_click_on_a_collective_marks_it_on_every_member(qtbot, page, analysis):
    item, scene = longest_wait(analysis, 1), page.canvas.scene
    page.canvas.show_times(*scene.index.window_of(item), 0.1)
    qtbot.mouseClick(page.canvas.viewport(), LEFT, pos=point_on(page, item))
    assert list(scene.marked) == [1, 3, 5, 7]
    for row in scene.marked.values():
        edge = point_on(page, Item(Kind.OP, row), 0.9) - QPoint(0, 1)
        assert colour_at(page, edge) == QColor(theme.current().text)
    assert page.drawer.isVisible()
    assert page.drawer.title.text() == scene.index.name_of(item)
    qtbot.mouseClick(page.drawer.pin, LEFT)
    assert scene.pinned == (1, 3, 5, 7)
    qtbot.keyClick(page.canvas, Qt.Key.Key_Escape)
    assert not scene.marked and not page.drawer.isVisible()


def test_hover_tells_who_was_waited_for(page, analysis):
    item = longest_wait(analysis, 1)
    page.canvas.show_times(*page.canvas.scene.index.window_of(item), 0.1)
    text = page.canvas.text_at(QPointF(point_on(page, item)))
    assert text.startswith("hcom_") and "Waiting: " in text and f"Last to arrive: Rank {SLOW}" in text
    rank_row = page.canvas.scene.rank_rows()[0]
    assert analysis.verdict.findings[0].headline in page.canvas.text_at(QPointF(60, rank_row.top + 5))


def test_the_wheel_zooms_around_the_pointer_and_a_drag_pans(qtbot, page):
    scene, view, at = page.canvas.scene, page.canvas.viewport(), QPointF(500, 200)
    time, length = scene.time_at(500), scene.length
    turn = QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, Qt.KeyboardModifier.ControlModifier
    QApplication.sendEvent(view, QWheelEvent(at, at, *turn, Qt.ScrollPhase.NoScrollPhase, False))
    assert scene.length < length / 4
    assert scene.time_at(500) == pytest.approx(time)
    qtbot.mousePress(view, LEFT, pos=QPoint(500, 200))
    qtbot.mouseMove(view, QPoint(400, 200))
    qtbot.mouseRelease(view, LEFT, pos=QPoint(400, 200))
    assert scene.time_at(400) == pytest.approx(time)
    assert scene.picked is None


def test_a_drag_along_the_ruler_zooms_to_that_stretch(qtbot, page):
    scene, view = page.canvas.scene, page.canvas.viewport()
    stretch = scene.time_at(300), scene.time_at(450)
    qtbot.mousePress(view, LEFT, pos=QPoint(300, 25))
    qtbot.mouseMove(view, QPoint(450, 25))
    qtbot.mouseRelease(view, LEFT, pos=QPoint(450, 25))
    assert (scene.begin, scene.finish) == pytest.approx(stretch)


def test_no_zoom_or_pan_leaves_the_recording(page):
    scene = page.canvas.scene
    low, high = scene.index.extent
    for factor, share in ((1e-12, 0), (1, 1e12), (1, -1e13), (1e15, 3)):
        page.canvas.zoom(factor)
        page.canvas.pan(share)
        page.canvas.viewport().repaint()
        assert low <= scene.begin < scene.finish <= high


def test_the_keyboard_selects_pins_and_walks(qtbot, page, session):
    canvas, scene = page.canvas, page.canvas.scene
    page.pin(())
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_P, Qt.Key.Key_Period, Qt.Key.Key_Period):
        qtbot.keyClick(canvas, key)
    assert session.selection.ranks == scene.pinned == (1,)
    assert scene.picked == Item(Kind.OP, scene.index.profile.ops.rows_of(1).start + 1)
    qtbot.keyClick(canvas, Qt.Key.Key_BracketRight)
    qtbot.keyClick(canvas, Qt.Key.Key_BracketRight)
    assert session.selection.step == 2
    begin, finish = scene.index.steps[2]
    assert scene.begin < begin < finish < scene.finish and scene.length < 1.1 * (finish - begin)
    qtbot.keyClick(canvas, Qt.Key.Key_Home)
    assert (scene.begin, scene.finish) == scene.index.extent


def test_pinned_ranks_stay_in_view_while_the_others_scroll(qtbot, page):
    scene, bar = page.canvas.scene, page.canvas.verticalScrollBar()
    assert scene.pinned[0] == SLOW and len(scene.pinned) == 2
    before = page.canvas.viewport().grab().toImage()
    bar.setValue(bar.maximum())
    after = page.canvas.viewport().grab().toImage()
    assert [rank_row.rank for rank_row in scene.rank_rows()][:2] == list(scene.pinned) and scene.rank_rows()[
        -1
    ].rank == 15
    assert after.copy(0, 0, GUTTER, scene.scroll_top) == before.copy(0, 0, GUTTER, scene.scroll_top)
    assert after.copy(0, scene.scroll_top, GUTTER, 200) != before.copy(0, scene.scroll_top, GUTTER, 200)
    qtbot.mouseClick(page.canvas.viewport(), LEFT, pos=QPoint(12, scene.rank_rows()[-1].top + 10))
    assert scene.pinned[-1] == 15


@pytest.mark.parametrize(("typed", "pinned"), [("2-3, 9", (2, 3, 9)), ("", ()), ("99", None), ("two", None)])
def test_typed_pins_are_taken_or_refused_without_losing_the_old_ones(qtbot, page, typed, pinned):
    before = page.canvas.scene.pinned
    page.pins.setText(typed)
    qtbot.keyClick(page.pins, Qt.Key.Key_Return)
    assert page.canvas.scene.pinned == (before if pinned is None else pinned)
    assert bool(page.pins.property("invalid")) == (pinned is None)


def test_search_dims_the_rest_and_walks_the_matches_in_time_order(qtbot, page, analysis, settle):
    scene, profile = page.canvas.scene, analysis.profile
    other = Item(Kind.KERNEL, profile.kernels.rows_of(SLOW).start)
    page.canvas.show_times(*scene.index.window_of(other), 1)
    assert colour_at(page, point_on(page, other)) == QColor(palette.COLOURS[Kind.KERNEL])
    page.search.text.setText("adamw")
    settle()
    assert colour_at(page, point_on(page, other)) != QColor(palette.COLOURS[Kind.KERNEL])
    assert page.search.count.text() == f"{JOB.world_size * JOB.steps} found"
    starts = []
    for _ in range(5):
        qtbot.keyClick(page.search.text, Qt.Key.Key_Return)
        starts.append(scene.index.window_of(scene.picked)[0])
        assert scene.index.name_of(scene.picked) == "ApplyAdamW" and scene.begin <= starts[-1] <= scene.finish
    assert starts == sorted(starts)
    assert colour_at(page, point_on(page, scene.picked) + QPoint(0, 2)).blue() > 150
    page.search.text.setText("no such thing [")
    settle()
    qtbot.keyClick(page.search.text, Qt.Key.Key_Return)
    assert page.search.count.text() == "0 found"


def test_the_shared_selection_narrows_the_rows_but_never_hides_a_moment(page, session, analysis):
    page.pin(())
    session.select(group=next(at for at, each in enumerate(analysis.profile.groups) if each.members == (8, 9)))
    assert page.canvas.scene.order == [8, 9]
    page.receive(Moment(longest_wait(analysis, 1).row, (SLOW,)))
    assert {1, 3, 5, 7} <= set(page.canvas.scene.order)
    assert page.canvas.scene.pinned[0] == SLOW and page.canvas.scene.pinned[1] in (1, 3, 7)


def test_one_click_on_a_finding_opens_its_worst_moment_in_a_small_window(qtbot, folder):
    window = MainWindow()
    qtbot.addWidget(window)
    window.resize(960, 600)
    window.show()
    document = window.loader.open([folder])
    qtbot.waitUntil(lambda: window.session.workers.idle and bool(window.findChild(FindingCard)), timeout=60_000)
    finding = document.analysis.verdict.findings[0]
    window.findChild(FindingCard).moment.click()
    canvas = window.page("timeline").canvas
    qtbot.waitUntil(lambda: bool(canvas.scene and canvas.scene.picked), timeout=60_000)
    QApplication.processEvents()
    scene = canvas.scene
    assert window.current_key == "timeline" and (window.width(), window.height()) == (960, 600)
    assert scene.picked == Item(Kind.OP, finding.worst_op)
    assert [rank_row.rank for rank_row in scene.rank_rows()][:2] == [SLOW, finding.peers[0]]
    begin, finish = scene.index.window_of(scene.picked)
    assert scene.begin <= begin < finish <= scene.finish


def test_the_users_place_is_kept_when_the_verdict_arrives(show, session, settle, folder, analysis):
    page = show(count_votes(load_profile(folder, details=False)))
    assert "not matched yet" in page.note.text()
    item = longest_wait(analysis, 9)
    page.pin([9])
    page.canvas.pick(item)
    page.canvas.zoom_to_picked()
    before = point_on(page, item).x()
    session.set_analysis(session.current, analysis)
    settle()
    scene = page.canvas.scene
    assert scene.index.analysis is analysis and scene.pinned == (9,) and scene.picked == item
    assert point_on(page, item).x() == pytest.approx(before, abs=1)


def test_a_profile_without_spans_says_what_to_keep(show, analysis):
    page = show(count_votes(replace(analysis.profile, ops=Ops.of(), kernels=Kernels.of())))
    assert page.empty.isVisible() and page.canvas.scene is None


def test_a_closed_profile_is_let_go(show, session, folder):
    page = show(analyze(load_profile(folder, ranks=[0])))
    page.canvas.viewport().repaint()
    profile = weakref.ref(session.current.profile)
    session.set_current(None)
    gc.collect()
    assert profile() is None


def test_the_export_menu_saves_an_image_and_a_trace(page, settle, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, title, name, kind: (str(tmp_path / name), ""))
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, text: ("2,9", True))
    image, trace = page.export.menu().actions()
    image.trigger()
    qtbot.waitUntil((tmp_path / "timeline.png").exists)
    assert QImage(str(tmp_path / "timeline.png")).width() == page.width()
    trace.trigger()
    settle()
    assert list(json.loads((tmp_path / "rankscope-trace.json").read_bytes())["otherData"]["zero_ns"]) == ["2", "9"]
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, text: ("77", True))
    trace.trigger()
    settle()
    assert "77" in page.findChild(QMessageBox).text()


@pytest.mark.parametrize("name", ["cluster8-db-2024", "ddp2-db-level0", "ddp2-text-level1", "qwen3-pp2dp2-4rank"])
def test_real_profiles_are_drawn_with_their_waiting(show, shared_data, name):
    scene = show(analyze(load_profile(shared_data / "ascend" / name))).canvas.scene
    assert sorted(rank_row.rank for rank_row in scene.rank_rows()) == scene.index.profile.ranks
    assert (raster.render(scene, 2) == QColor(palette.WAITING).rgb()).sum() > 100


def drawn_in(page, colour):
    return (raster.render(page.canvas.scene, 1) == QColor(colour).rgb()).any()


def test_ranks_that_do_not_pair_up_are_grey_under_a_warning(show, shared_data):
    page = show(analyze(load_profile(shared_data / "pytorch" / "hta_2of128_sampled")))
    assert "do not pair up" in page.warning.text()
    assert page.note.text().startswith("The clocks could not be checked")
    assert page.legend.unmatched.isVisible() and drawn_in(page, palette.UNMATCHED)
    assert not drawn_in(page, palette.COLOURS[Kind.OP]) and not drawn_in(page, palette.WAITING)


def test_only_operations_without_a_partner_are_grey(show, analysis, folder):
    page = show(analysis)
    assert not page.warning.isVisible() and not page.legend.unmatched.isVisible()
    index = show(analyze(load_profile(folder, ranks=[0, 1]))).canvas.scene.index
    paired = np.array([{0, 1} <= set(group.members) for group in index.profile.groups])[index.profile.ops.group]
    assert (index.unmatched == ~paired).all()
    assert page.legend.unmatched.isVisible() and drawn_in(page, palette.UNMATCHED)
