import threading
import time
import weakref

import pytest
from PySide6.QtCore import QTimer

from rankscope.ui.state import workers
from rankscope.ui.state.workers import TURN_S, LatestJob, Turns, after_drawing
from tests.ui.profile_pages import settle


class Work:
    def __call__(self, progress):
        return threading.current_thread()


@pytest.mark.parametrize("wrap", [lambda work: work, after_drawing], ids=["at once", "after drawing"])
def test_work_runs_on_a_worker_and_is_freed_on_the_gui_thread(qtbot, session, wrap):
    job, work, ran_on, freed_on = LatestJob(session.workers), Work(), [], []
    weakref.finalize(work, lambda: freed_on.append(threading.current_thread()))
    job.done.connect(ran_on.append)
    job.start(wrap(work))
    del work
    settle(qtbot, session)
    assert freed_on == [threading.main_thread()]
    assert ran_on[0] is not threading.main_thread()


def test_turns_let_other_events_in_and_newer_steps_replace_older_ones(qtbot, session):
    turns, order = Turns(session.workers, session), []

    def slow():
        QTimer.singleShot(0, lambda: order.append("event"))
        time.sleep(2 * TURN_S)

    turns.start(lambda: order.append("replaced"))
    turns.start(slow, lambda: order.append("second"))
    assert not session.workers.idle
    settle(qtbot, session)
    assert order == ["event", "second"]


def test_a_worker_waits_while_the_gui_thread_is_busy_but_not_for_ever(qtbot, session, monkeypatch):
    monkeypatch.setattr(workers, "YIELD_UNTIL_S", 60)
    job, may_go, passed = LatestJob(session.workers), threading.Event(), threading.Event()

    def work(progress):
        may_go.wait()
        progress.check()
        passed.set()

    for release in (lambda: settle(qtbot, session), lambda: monkeypatch.setattr(workers, "YIELD_UNTIL_S", 0)):
        may_go.clear(), passed.clear()
        job.start(work)
        time.sleep(2 * workers.YIELD_FROM_S)
        may_go.set()
        assert not passed.wait(0.1)
        release()
        assert passed.wait(30)
    settle(qtbot, session)


def test_held_work_waits_for_what_is_drawn_in_later_turns(qtbot, session):
    turns, order = Turns(session.workers, session), []
    turns.start(*[lambda: time.sleep(2 * TURN_S)] * 3, lambda: order.append("drawn"))
    job = LatestJob(session.workers)
    job.start(after_drawing(lambda progress: order.append("work"), 0, session.workers.drawing))
    settle(qtbot, session)
    assert order == ["drawn", "work"]
