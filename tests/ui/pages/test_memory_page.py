import gc
import shutil
import weakref
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QPushButton

from rankscope import analyze, load_profile
from rankscope.diagnosis.analysis import count_votes
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob
from rankscope.ui.pages.memory import MemoryPage
from tests.profiles.ascend import edit
from tests.ui.profile_pages import add_document, column, settle, show

JOB = SimulatedJob(tp=1, dp=2, pp=2, steps=3, microbatches=2, memory=True, host_calls=True, leaking=(3,))


@pytest.fixture
def folder(tmp_path):
    write_job(JOB, tmp_path / "job")
    return tmp_path / "job"


def opened(qtbot, session, folder):
    add_document(session, analyze(load_profile(folder)))
    return show(qtbot, MemoryPage(session), (1090, 668))


def test_it_opens_on_the_fullest_rank_with_what_holds_the_peak(qtbot, session, folder):
    page = opened(qtbot, session, folder)
    assert page.rank.currentData() == 0 and "Rank 0 holds the most" in page.headline.text()
    assert column(page.alive.table, "Allocated by")[:2] == ["(allocated before the capture)", "aten::matmul"]
    assert column(page.alive.table, "Called from")[1] == "model.py(73): mlp"
    assert sum(column(page.alive.table, "Size (MiB)")) == column(page.by_rank.table, "Allocated (MiB)")[0]
    assert sum(column(page.alive.blocks, "Block (MiB)")) == column(page.alive.table, "Size (MiB)")[1]
    assert column(page.by_stage.table, "PP stage") == [0, 1]
    assert "Library (HCCL)" in column(page.components.table, "Component")


def test_a_note_leads_to_the_leak_and_the_selection_is_shared(qtbot, session, folder):
    page = opened(qtbot, session, folder)
    qtbot.mouseClick(page.notes[0].findChild(QPushButton), Qt.MouseButton.LeftButton)
    settle(qtbot, session)
    assert session.selection.ranks == (3,) and page.tabs.currentWidget() is page.kept
    assert "a leak" in page.kept.sentence.text() and column(page.kept.table, "Size (MiB)") == [128]
    assert column(page.by_step.table, "Change (MiB)")[1:] == [64, 64]
    session.select(ranks=(1, 2), step=2)
    settle(qtbot, session)
    assert (page.rank.currentData(), page.step.currentData(), page.memory.rank) == (1, 2, 1)
    assert page.memory.start == page.memory.steps.start[1]
    page.by_rank.table.choose_row(2)
    assert session.selection.ranks == (2,)


def test_a_click_shows_what_is_alive_then(qtbot, session, folder):
    page = opened(qtbot, session, folder)
    at_peak, memory, canvas = page.alive.sentence.text(), page.memory, page.chart.canvas
    emptiest = memory.pool.time[memory.pool.allocated.argmin()]
    point = page.chart.plot.vb.mapViewToScene(QPointF((emptiest - memory.origin) / 1e6, 0.5))
    qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.mapFromScene(point))
    assert sum(column(page.alive.table, "Size (MiB)")) < 0.7 * memory.at_peak.total / 2**20
    qtbot.mouseClick(page.to_peak, Qt.MouseButton.LeftButton)
    assert page.alive.sentence.text() == at_peak and page.to_peak.isHidden()


def test_it_says_what_is_missing(qtbot, session, folder, tmp_path):
    edit(sorted(folder.rglob("ascend_pytorch*.db"))[1], "DROP TABLE MEMORY_RECORD")
    page = opened(qtbot, session, folder)
    assert "Ranks 1 have no memory records" in page.caveats.text()
    session.select(ranks=(1,))
    settle(qtbot, session)
    assert "profile_memory=True" in page.waiting.hint.text() and not page.alive.table.rows.rowCount()
    votes = count_votes(load_profile(folder, details=False))
    shutil.rmtree(folder)
    session.select(ranks=(2,))
    settle(qtbot, session)
    assert "moved or changed" in page.waiting.hint.text()
    add_document(session, votes)
    assert page.empty.isVisible() and page.empty.hint.text() == "The analysis is running."
    write_job(replace(JOB, memory=False), tmp_path / "bare")
    add_document(session, analyze(load_profile(tmp_path / "bare")))
    assert page.empty.isVisible() and "profile_memory=True" in page.empty.hint.text()


def test_a_closed_profile_is_freed(qtbot, session, folder):
    page = opened(qtbot, session, folder)
    profile = weakref.ref(session.current.profile)
    session.remove(session.current)
    settle(qtbot, session)
    gc.collect()
    assert profile() is None and page.memory is None
