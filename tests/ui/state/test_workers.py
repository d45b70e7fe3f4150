import threading
import weakref

import pytest

from rankscope.ui.state.workers import LatestJob, after_drawing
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
