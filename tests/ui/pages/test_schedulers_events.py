import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rankscope import cli
from rankscope.scheduling import DistributedTaskScheduler, EventFile
from rankscope.scheduling.monitor.boards import DONE, FAILED, PENDING, RUNNING
from rankscope.ui.pages.schedulers import SchedulersPage
from rankscope.ui.pages.schedulers.page import EVENTS, PLAN
from tests.scheduling.support import note, write_plan


@pytest.fixture
def page(qtbot, session):
    qtbot.addWidget(page := SchedulersPage(session))
    page.tab(EVENTS)
    page.show()
    yield page
    page.shutdown()


def test_a_run_is_followed_live_then_replayed_and_a_new_one_takes_its_place(page, qtbot, tmp_path):
    def shows(states, words):
        qtbot.waitUntil(
            lambda: list(tab.diagrams.board.states) == states and words in tab.notice.text(), timeout=60_000
        )

    tab, path, go = page.tab(EVENTS), tmp_path / "run.jsonl", threading.Event()
    scheduler = DistributedTaskScheduler(listener=EventFile(path))
    scheduler.submit(go.wait, (120,), dependencies=["m"])
    scheduler.submit(int, ("<b>x",), dependencies=["m"], label="bad")
    with ThreadPoolExecutor(1) as thread:
        try:
            page.open_file(path)
            shows([PENDING, PENDING], "has not started")
            thread.submit(scheduler.run)
            shows([RUNNING, PENDING], "Following the run live")
        finally:
            go.set()
    shows([DONE, FAILED], "The run has ended. 1 of 2 tasks are done.\nbad failed: invalid literal")
    qtbot.waitUntil(lambda: "<b>x" in tab.table.rows.text(1, 7), timeout=60_000)
    assert not tab.diagrams.pool.isVisible()
    tab.slider.setValue(tab.slider.maximum() // 2)
    shows([RUNNING, PENDING], "ended")
    tab.speed.setCurrentIndex(tab.speed.findData(1))
    tab.play_button.click()
    qtbot.waitUntil(lambda: tab.play_button.text() == "Replay", timeout=60_000)
    shows([DONE, FAILED], "ended")

    assert cli.main(["run", str(write_plan(tmp_path, [{"command": note("a")}])), "--events", str(path)]) == 0
    shows([DONE], "1 of 1 tasks are done")
    assert tab.diagrams.pool.isVisible()
    with path.open("a") as file:
        file.write("damage\n")
    qtbot.waitUntil(lambda: "is not an event" in tab.error.text(), timeout=60_000)
    assert list(tab.diagrams.board.states) == [DONE]


def test_keep_going_in_the_window(page, qtbot, tmp_path):
    tasks = [{"command": note("a", fail_unless="fixed"), "locks": "m"}, {"command": note("b"), "locks": "m"}]
    page.open_file(path := write_plan(tmp_path, [*tasks, {"command": note("c"), "locks": "n"}]))
    tab = page.tab(PLAN)
    qtbot.waitUntil(lambda: tab.plan is not None and tab.plan.path == path, timeout=60_000)
    tab.keep_going.click()
    tab.run_button.click()
    qtbot.waitUntil(lambda: "What depends on it did not start" in tab.notice.text(), timeout=60_000)
    assert (tmp_path / "ran").read_text() == "ac"
