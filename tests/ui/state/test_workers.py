import threading
import time
import weakref

import pytest
from PySide6.QtCore import QTimer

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
