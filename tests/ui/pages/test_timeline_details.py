"""Host lanes, a kernel's details, range sums and the critical path."""

import gc
import threading
import weakref

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor

from rankscope import analyze, load_profile
from rankscope.diagnosis.findings import Cause, RankInterval
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.ui.pages.timeline import TimelinePage, host_lanes, index, palette, raster
from rankscope.ui.pages.timeline.scene import GUTTER, Strip
from rankscope.ui.pages.timeline.tracks import Item, Kind
from tests.profiles.trace_files import launched, span, step, write_trace
from tests.ui.profile_pages import add_document, column, settle, show

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
GEMM, PAUSING = Item(Kind.KERNEL, 0), 2
SHAPES = {"Input Dims": [[8, 64], [64, 32]], "Input type": ["c10::BFloat16"] * 2}
EVENTS = [
    step(1, 0, 400),
    span("python_function", "model.py(12): <b>forward", 2, 95),
    span("python_function", "torch/nn/linear.py(130): forward", 4, 40),
    span("cpu_op", "aten::mm", 8, 30, SHAPES),
    span("cpu_op", "aten::relu", 50, 30),
    *launched("gemm", 10, 100, 50),
    *launched("split", 20, 150, 20),
    *launched("relu", 60, 200, 100),
]


@pytest.fixture(scope="module")
def paused(tmp_path_factory):
    folder = tmp_path_factory.mktemp("job")
    write_job(SimulatedJob(tp=1, dp=4, pp=1, steps=3, shapes=True, faults=(Fault("gc", (PAUSING,), 0.5),)), folder)
    return analyze(load_profile(folder))


@pytest.fixture
def opened(qtbot, session):
    def opened(analysis):
        add_document(session, analysis)
        return show(qtbot, TimelinePage(session), (1100, 700))

    return opened


@pytest.fixture
def page(opened, tmp_path):
    return opened(analyze(load_profile(write_trace(tmp_path / "trace.json", EVENTS, world_size=1))))


def click(qtbot, page, point):
    qtbot.mouseClick(page.canvas.viewport(), LEFT, pos=point)
    settle(qtbot, page.session)


def point_on(page, item):
    scene = page.canvas.scene
    return QPoint(round(scene.x_of(np.mean(scene.index.span_of(item)))), scene.place_of(item)[1] + 4)


def open_lanes(qtbot, page, rank=0):
    click(qtbot, page, QPoint(GUTTER - 10, page.canvas.scene.row_of(Strip(rank)).top + 8))
    page.canvas.fit()
    return page.canvas.scene.index.hosts[rank]


def call_named(host, name):
    return Item(Kind.HOST_CALL, next(at for at in range(len(host.activity)) if host.activity.name_of(at) == name), 0)


def facts(page):
    layout = page.drawer.facts.layout()
    return [layout.itemAt(at).widget().text() for at in range(layout.count())]


def test_a_kernels_details_give_its_shapes_and_stack_and_nothing_is_read_before(qtbot, page):
    assert not page.canvas.scene.index.hosts
    click(qtbot, page, point_on(page, GEMM))
    assert "Input shapes: 8×64; 64×32 bf16" in facts(page) and "Launch to start: 90 µs" in facts(page)
    stack = column(page.drawer.stack, "Call stack")
    assert stack[:3] == ["cudaLaunchKernel", "aten::mm", "torch/nn/linear.py(130): forward"]
    assert page.drawer.line.text() == "Called from model.py(12): <b>forward"
    assert page.drawer.line.textFormat() == Qt.TextFormat.PlainText
    page.drawer.stack.row_activated.emit(1)
    assert page.canvas.scene.hosts == (0,) and page.drawer.title.text() == "aten::mm"


def test_an_arrow_is_drawn_from_the_launch_to_its_kernel(qtbot, page):
    click(qtbot, page, point_on(page, GEMM))
    qtbot.mouseClick(page.drawer.launch, LEFT)
    scene = page.canvas.scene
    (launch,), _ = scene.arrows()
    tail, head = point_on(page, launch.call), point_on(page, GEMM)
    assert scene.index.name_of(launch.call) == "cudaLaunchKernel" and GUTTER < tail.x() < head.x() < scene.width
    head.setX(round(scene.x_of(scene.index.span_of(GEMM)[0])))
    middle = (tail + head) / 2 + QPoint(0, scene.track_pitch // 2 - 4)
    drawn = page.canvas.viewport().grab().toImage()
    page.canvas.pick(Item(Kind.KERNEL, 2))
    other = page.canvas.viewport().grab().toImage()
    assert any(drawn.pixel(middle + QPoint(0, y)) != other.pixel(middle + QPoint(0, y)) for y in (-1, 0, 1))


def test_an_operator_shows_all_that_it_launched(qtbot, page):
    host, scene = open_lanes(qtbot, page), page.canvas.scene
    assert [lane.layer.name for lane in host.lanes] == ["FRAMEWORK", "RUNTIME", "PYTHON"]
    assert len(scene.arrows()[0]) == 3
    click(qtbot, page, point_on(page, call_named(host, "aten::mm")))
    assert [scene.index.name_of(each.work) for each in scene.arrows()[0]] == ["gemm", "split"]
    assert "Their time on the device: 70 µs" in facts(page)
    qtbot.keyClick(page.canvas, Qt.Key.Key_H)
    assert not scene.hosts and not scene.picked and not page.host.isChecked()
    assert scene.index.extent[0] == scene.index.span_of(GEMM)[0]


def test_a_lane_folds_and_a_search_unfolds_it(qtbot, page):
    host, scene = open_lanes(qtbot, page), page.canvas.scene
    python = Strip(0, True, host.lanes[-1])
    click(qtbot, page, QPoint(40, scene.row_of(python).top + 5))
    assert len(scene.tracks(scene.row_of(python))) == 1
    page.search.text.setText("LINEAR.py")
    page.search.next()
    settle(qtbot, page.session)
    assert scene.picked == call_named(host, "torch/nn/linear.py(130): forward")
    assert len(scene.tracks(scene.row_of(python))) == 2


def test_a_cancelled_reading_says_so_and_can_be_repeated(qtbot, page, session, monkeypatch):
    gate, read = threading.Event(), host_lanes.host_activity

    def held(profile, rank, progress):
        while not gate.wait(0.01):
            progress.check()
        return read(profile, rank, progress)

    monkeypatch.setattr(host_lanes, "host_activity", held)
    page.host.click()
    heading = QPoint(GUTTER + 50, page.canvas.scene.row_of(Strip(0, True)).top + 5).toPointF()
    assert "Reading" in page.canvas.text_at(heading)
    session.workers.cancel_all()
    settle(qtbot, session)
    assert "cancelled" in page.canvas.text_at(heading)
    gate.set()
    page.host.click()
    assert open_lanes(qtbot, page).lanes


def test_what_was_not_recorded_is_named_with_its_option(qtbot, opened, tmp_path):
    events = [step(1, 0, 400), span("cpu_op", "aten::mm", 8, 30), *launched("gemm", 10, 100, 50)]
    page = opened(analyze(load_profile(write_trace(tmp_path / "trace.json", events, world_size=1))))
    click(qtbot, page, point_on(page, GEMM))
    assert "record_shapes=True" in page.drawer.note.text() and "with_stack=True" in page.drawer.note.text()


def test_a_text_export_without_its_trace_has_shapes_and_says_what_to_keep(qtbot, opened, shared_data):
    page = opened(analyze(load_profile(shared_data / "ascend/ddp2-text-level1")))
    page.canvas.pick(Item(Kind.KERNEL, 5))
    settle(qtbot, page.session)
    assert any(each.startswith("Input shapes") for each in facts(page))
    assert "trace_view.json" in page.drawer.note.text() and not page.drawer.stack.isVisible()


def test_a_drag_with_shift_sums_the_ranks_that_it_crosses(qtbot, opened, paused):
    page = opened(paused)
    scene, viewport = page.canvas.scene, page.canvas.viewport()
    first, second = scene.rank_rows()[1:3]
    view, end = (scene.begin, scene.finish), QPoint(700, second.top + 5)
    qtbot.mousePress(viewport, LEFT, SHIFT, QPoint(300, first.top + 5))
    qtbot.mouseMove(viewport, end)
    qtbot.mouseRelease(viewport, LEFT, SHIFT, end)
    settle(qtbot, page.session)
    assert scene.range == (scene.time_at(300), scene.time_at(700), tuple(sorted((first.rank, second.rank))))
    assert view == (scene.begin, scene.finish) and page.sums.isVisible()
    expected = 0
    for rank, begin, finish in (vars(each).values() for each in scene.stretches):
        kernels = paused.profile.kernels.of_rank(rank)
        expected += (np.minimum(kernels.end, finish) - np.maximum(kernels.start, begin)).clip(0).sum()
    rows = zip(column(page.sums.table, "Type"), column(page.sums.table, "Total (µs)"), strict=True)
    assert sum(time for kind, time in rows if kind == "Computing") == pytest.approx(expected / 1000)
    qtbot.keyClick(page.canvas, Qt.Key.Key_Escape)
    assert scene.range is None and not page.sums.isVisible()


def test_a_findings_stall_opens_on_the_host_with_its_cause_first(qtbot, opened, paused):
    page, finding = opened(paused), paused.verdict.findings[0]
    page.receive(finding.example)
    settle(qtbot, page.session)
    scene = page.canvas.scene
    assert finding.cause == Cause.GC and scene.stretches == [finding.example]
    assert scene.hosts == (PAUSING,) and scene.rank_rows()[0].rank == PAUSING
    assert scene.begin < scene.range.begin < scene.range.finish < scene.finish
    assert "GC" in column(page.sums.table, "Operator")[:2]


def test_exposed_communication_and_a_call_open_as_the_spans_they_are(qtbot, opened, paused):
    page = opened(paused)
    page.receive(next(each for each in paused.verdict.opportunities if each.cause == Cause.COMMUNICATION).example)
    assert page.canvas.scene.picked.kind == Kind.OP and not page.canvas.scene.hosts
    kernels = paused.profile.kernels
    page.receive(RankInterval(*(int(column[500]) for column in (kernels.rank, kernels.start, kernels.end))))
    assert page.canvas.scene.picked == Item(Kind.KERNEL, 500)


def test_the_critical_path_runs_through_the_pause_and_is_summed_by_kind(qtbot, opened, paused):
    page = opened(paused)
    qtbot.keyClick(page.canvas, Qt.Key.Key_C)
    qtbot.waitUntil(page.path_text.isVisible)
    scene = page.canvas.scene
    x = point_on(page, Item(Kind.PAUSE, 1)).x() - GUTTER
    pixels, colour = raster.render(scene, 1), QColor(palette.CRITICAL_PATH).rgb()
    assert [each.rank for each in scene.rank_rows() if pixels[each.top + 1, x] == colour] == [PAUSING]
    share = paused.verdict.critical_path.shares["gc"]
    assert share > 0.2 and f"Garbage collection {100 * share:.0f} %" in page.path_text.text()


def test_a_page_that_is_not_shown_lays_out_nothing(qtbot, session, paused):
    qtbot.addWidget(page := TimelinePage(session))
    add_document(session, paused)
    assert session.workers.idle and page.canvas.scene is None


def test_a_large_cluster_keeps_only_the_kernel_tracks_in_use(opened, paused, monkeypatch):
    whole = raster.render(opened(paused).canvas.scene, 1)
    monkeypatch.setattr(index, "KEPT_KERNELS", 1)
    scene = opened(paused).canvas.scene
    scene.index.rows_in_view = 2
    tracks = [weakref.ref(scene.index.tracks_of(rank)[0]) for rank in range(4)]
    assert [each() is not None for each in tracks] == [False, False, True, True]
    assert (raster.render(scene, 1) == whole).all()
    shown = weakref.ref(scene.index.tracks_of(0)[0])
    raster.render(scene, 1)
    assert shown() is scene.index.tracks_of(0)[0]


def test_a_closed_profile_is_let_go_with_its_host_calls(qtbot, page, session):
    profile, host = weakref.ref(session.current.profile), weakref.ref(open_lanes(qtbot, page))
    click(qtbot, page, point_on(page, GEMM))
    session.remove(session.current)
    settle(qtbot, session)
    gc.collect()
    assert profile() is None and host() is None
