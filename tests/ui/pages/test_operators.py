import gc
import threading
import weakref
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from rankscope import analyze, load_profile
from rankscope.diagnosis.analysis import count_votes
from rankscope.diagnosis.views.operators import calls
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.ui.pages.communication import CommunicationPage
from rankscope.ui.pages.operators import OperatorsPage
from rankscope.ui.pages.operators.page import VIEWS
from rankscope.ui.widgets.peaks_dialog import PeaksDialog
from rankscope.ui.widgets.table import DataTable
from tests.ui.profile_pages import add_document, column, settle, show

JOB = SimulatedJob(tp=4, dp=1, pp=1, steps=2, microbatches=2, shapes=True, routing=0.02)
SLOW = replace(JOB, faults=(Fault("compute", (1,), 0.4, extra_kernels=True),))


def analysed(folder, job):
    write_job(job, folder)
    return analyze(load_profile(folder))


@pytest.fixture(scope="module")
def slow(tmp_path_factory):
    return analysed(tmp_path_factory.mktemp("slow"), SLOW)


@pytest.fixture
def page(qtbot, session, slow):
    add_document(session, slow)
    return show(qtbot, OperatorsPage(session), (1100, 650))


def opened(qtbot, page, key):
    page.receive(key)
    settle(qtbot, page.session)
    return page.current_view


def test_the_verdict_leads_to_the_slow_operator_and_its_longest_call(qtbot, session, page, slow):
    assert "Rank 1" in page.verdict.text()
    page.look_closer.click()
    settle(qtbot, session)
    browser = page.current_view.browser
    assert (session.selection.ranks, column(browser.table, "Operator")[0]) == ((1,), "TransData")
    assert column(browser.calls, "Rank") == [1] * 8
    with qtbot.waitSignal(session.page_requested) as request:
        browser.open.click()
    target, moment = request.args
    kernels = slow.profile.kernels.of_rank(1)
    assert (target, moment.rank, moment.end - moment.start) == ("timeline", 1, kernels.duration.max())


def test_filters_narrow_the_table_and_bad_ranks_are_refused(qtbot, session, page):
    table = page.current_view.browser.table
    before = sum(column(table, "Calls"))
    for text, ranks, problem in (("2-3", (2, 3), ""), ("77", (2, 3), "This profile has ranks 0-3")):
        page.ranks.setText(text)
        qtbot.keyClick(page.ranks, Qt.Key.Key_Return)
        assert (session.selection.ranks, page.problem.text()) == (ranks, problem)
    page.step.setCurrentIndex(1)
    settle(qtbot, session)
    assert sum(column(table, "Calls")) == (before - 8) / 4
    page.search.setText("FLASH")
    settle(qtbot, session)
    assert column(table, "Operator") == ["FlashAttentionScoreGrad", "FlashAttentionScore"]
    page.all_ranks.click()
    assert session.selection.ranks == ()


def test_a_sorted_row_opens_its_own_calls(qtbot, session, page):
    browser = page.current_view.browser
    browser.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    browser.table.selectRow(0)
    settle(qtbot, session)
    assert browser.title.text() == "Calls of ApplyAdamW: 8"


def test_every_view_has_data_and_none_scrolls_sideways(qtbot, session, page, tmp_path):
    current = session.current
    session.set_baseline(add_document(session, analysed(tmp_path, JOB), "before"))
    session.set_current(current)
    for key in VIEWS:
        view = opened(qtbot, page, key)
        assert not view.is_explaining, key
        for table in view.findChildren(DataTable):
            assert table.rows.rowCount() and table.horizontalHeader().length() <= table.viewport().width(), key
    assert column(page.view("baseline").browser.table, "Operator")[0] == "TransData"


def test_advice_opens_its_operator(qtbot, session, page):
    view = opened(qtbot, page, "advice")
    assert view.sections[0].title.text() == "Tensors are converted between memory formats"
    next(each for each in view.findChildren(type(page.look_closer)) if each.text() == "TransData").click()
    settle(qtbot, session)
    assert page.current_view.browser.title.text() == "Calls of TransData: 8"


def test_setting_the_peak_redraws_the_roofline(qtbot, session, page):
    view = opened(qtbot, page, "rates")
    share = column(view.browser.table, "% of peak")[0]
    view.set_peaks.click()
    settle(qtbot, session)
    dialog = view.findChild(PeaksDialog)
    dialog.fields["flops"].setValue(707.79)
    dialog.save()
    qtbot.waitUntil(lambda: "set by you" in view.note.text())
    assert column(view.browser.table, "% of peak")[0] == pytest.approx(share / 2, rel=1e-3)
    assert view.roofline.limits[0].at(np.array([10, 1e6])) == pytest.approx([16, 707.79])


def test_what_is_missing_is_said(qtbot, session, tmp_path):
    analysis = analysed(tmp_path, SimulatedJob(tp=1, dp=1, pp=1, steps=1))
    document = add_document(session, count_votes(analysis.profile))
    page = show(qtbot, OperatorsPage(session))
    assert opened(qtbot, page, "advice").empty.hint.text() == "The analysis is running."
    session.set_analysis(document, analysis)
    for key, words in (
        ("rates", "record_shapes=True"),
        ("experts", "record_shapes=True"),
        ("peers", "same pipeline stage"),
        ("baseline", "Data Manager"),
    ):
        view = opened(qtbot, page, key)
        assert view.is_explaining and words in view.empty.hint.text()


def test_names_show_while_a_slow_file_is_read_and_the_reading_can_be_cancelled(qtbot, session, slow, monkeypatch):
    gate, read = threading.Event(), calls.kernel_details

    def held(profile, rank, progress):
        while not gate.wait(0.01):
            progress.check()
        return read(profile, rank, progress)

    monkeypatch.setattr(calls, "kernel_details", held)
    add_document(session, slow)
    qtbot.addWidget(page := OperatorsPage(session))
    page.show()
    view = page.current_view
    qtbot.waitUntil(lambda: not view.is_explaining, timeout=30_000)
    assert "GroupedMatmul_up" in column(view.browser.table, "Operator") and "still being read" in view.notice.text()
    session.workers.cancel_all()
    assert "cancelled" in view.empty.title.text()
    gate.set()
    view.ask_again()
    settle(qtbot, session)
    assert "GroupedMatmul" in column(view.browser.table, "Operator") and not view.notice.text()


def test_a_closed_profile_is_let_go(qtbot, session, tmp_path):
    document = add_document(session, analysed(tmp_path, JOB))
    page, profile = show(qtbot, OperatorsPage(session)), weakref.ref(document.profile)
    for key in VIEWS:
        opened(qtbot, page, key)
    session.remove(document)
    settle(qtbot, session)
    gc.collect()
    assert profile() is None


def test_communication_shows_bus_bandwidth_beside_the_peak(qtbot, session, slow):
    add_document(session, slow)
    section = show(qtbot, CommunicationPage(session)).bandwidth
    assert column(section.table, "% of peak")[0] == pytest.approx(100 * 60 / 84, rel=0.03)
    assert [each.name for each in section.chart.limits] == ["Peak: 84 GB/s"]
