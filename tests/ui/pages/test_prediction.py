import threading

import pytest
from PySide6.QtCore import Qt

from rankscope import analyze, load_profile
from rankscope.ui.pages.strategy import StrategyPage
from rankscope.ui.pages.strategy.prediction import view as view_module
from tests.prediction.models import write_config
from tests.recordings.kept import folder_of
from tests.ui import windows
from tests.ui.profile_pages import add_document, column, settle, show
from tests.ui.windows import start, window  # noqa: F401


@pytest.fixture(scope="module")
def analysis():
    return analyze(load_profile([folder_of("1f1b-heavy-stage")]))


@pytest.fixture
def view(qtbot, session):
    page = show(qtbot, StrategyPage(session))
    page.tabs.setCurrentIndex(1)
    yield page.prediction


def enter(qtbot, view, edit, text):
    edit.selectAll()
    qtbot.keyClicks(edit, text)
    qtbot.keyClick(edit, Qt.Key.Key_Return)
    settle(qtbot, view.session)


def test_without_a_model_or_a_profile_it_asks_for_one(view):
    assert "config.json" in view.notice.text()
    assert not view.table.isVisible()


def test_a_profiles_layouts_are_shown_beside_the_recorded_one(qtbot, session, view, analysis):
    add_document(session, analysis)
    settle(qtbot, session)
    row = column(view.table, "Layout").index("PP 4 (recorded)")
    assert column(view.table, "Change (%)")[row] == 0
    assert view.scatter.current.getData()[1] == pytest.approx([column(view.table, "Step (ms)")[row]])
    view.table.choose_row(row)
    settle(qtbot, session)
    canvas = view.chosen.schedule
    assert canvas.text_at(canvas.point_of(0, 3e6)).startswith("Stage 0 · Forward · microbatch 1")
    assert "bubble" in canvas.text_at(canvas.point_of(3, 1e7))
    session.remove(session.current)
    assert view.searched is None


def test_an_entered_layout_is_predicted_or_gets_its_rule(qtbot, view, tmp_path):
    view.form.set_config(write_config(tmp_path))
    settle(qtbot, view.session)
    enter(qtbot, view, view.chosen.layers, "9,7")
    assert (view.chosen.prediction.layout.layers, view.chosen.sizes["pp"].value()) == ((9, 7), 2)
    assert column(view.chosen.memory, "Stage") == [0, 1]
    enter(qtbot, view, view.chosen.sizes["tp"], "3")
    assert "attention heads" in view.chosen.problem.text()
    assert not view.chosen.new_job.isEnabled()
    assert not view.chosen.schedule.isVisible()


def test_a_refusal_shows_the_fields_that_answer_it(qtbot, session, view, analysis):
    add_document(session, analysis)
    enter(qtbot, view, view.form.numbers["cards"], "16")
    assert "between hosts" in view.notice.text()
    assert view.form.numbers["network"].isVisible()
    enter(qtbot, view, view.form.numbers["network"], "12.5")
    assert view.chosen.prediction.layout.cards == 16


def test_the_search_runs_off_the_gui_thread_and_can_be_cancelled(qtbot, session, view, tmp_path, monkeypatch):
    threads = []

    def held(predictor, cards, progress):
        threads.append(threading.current_thread())
        progress.stop.wait(30)
        progress.check()

    monkeypatch.setattr(view_module, "search_layouts", held)
    view.form.set_config(write_config(tmp_path))
    qtbot.waitUntil(lambda: bool(threads), timeout=30_000)
    session.workers.cancel_all()
    assert threads != [threading.main_thread()]
    assert "Cancelled" in view.notice.text()


def test_a_dropped_model_survives_another_language_and_reaches_the_job_builder(qtbot, window, tmp_path):  # noqa: F811
    window.show_page("strategy")
    windows.opened(qtbot, window, write_config(tmp_path))
    window.page("strategy").prediction.form.numbers["cards"].setText("16")
    window.set_language("zh_CN")
    windows.settle(qtbot, window)
    view = window.page("strategy").prediction
    qtbot.waitUntil(lambda: view.chosen.prediction is not None, timeout=30_000)
    enter(qtbot, view, view.chosen.layers, "9,7")
    view.chosen.framework.setCurrentText("MindSpeed")
    assert view.searched.ranking.best.layout.cards == 16
    view.chosen.new_job.click()
    assert window.current_key == "jobs"
    assert "--num-layer-list 9,7" in window.page("jobs").builder.editor.job.command
