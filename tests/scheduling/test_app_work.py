import os
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from rankscope.errors import Cancelled
from rankscope.i18n import deferring, is_deferred, resolved
from rankscope.progress import Progress
from rankscope.scheduling import app_work, current_lease, events
from rankscope.scheduling.app_work import run_task, run_tasks
from rankscope.scheduling.monitor.boards import DONE, Bursts, Feed
from rankscope.scheduling.spawned import close_spares, keep_spare
from tests.scheduling.support import described, hang_on_batch, process_of, refuse, wait_until


def run(function, count, progress=None, title="Work"):
    return run_tasks(title, function, range(count), [f"item {n}" for n in range(count)], progress or Progress())


@pytest.fixture(autouse=True)
def every_slot_comes_back():
    yield
    assert app_work.pool.has_idle(app_work.SLOTS)
    assert app_work.pool.waiting_count() == 0


def test_results_come_in_order_with_progress_and_stay_on_record():
    reports = []
    assert list(run(lambda n: (n, current_lease().held), 5, Progress(lambda *r: reports.append(r)), "Five")) == [
        (n, True) for n in range(5)
    ]
    assert reports == [("Five", done, 5) for done in range(6)]
    wave = Feed(app_work.events, Bursts).pump(10).boards[-1].waves[-1]
    assert (wave.title, wave.counts[DONE]) == ("Five", 5)
    assert list(run(abs, 0)) == []


def test_results_are_not_kept_and_workers_wait_for_a_slow_reader():
    class Heavy:
        pass

    made = []
    results = run(lambda n: made.append(n) or Heavy(), 1000)
    first = weakref.ref(next(results))
    assert first() is None
    ahead = app_work.AHEAD_PER_WORKER * app_work.SLOTS
    wait_until(lambda: len(made) > ahead)
    assert run_task("Meanwhile", lambda: 7, Progress()) == 7
    results.close()
    assert len(made) <= ahead + app_work.SLOTS + 1


def test_an_exception_is_raised_in_its_place():
    results = run(lambda n: refuse("rank 2") if n == 2 else n, 50)
    assert [next(results), next(results)] == [0, 1]
    with pytest.raises(ValueError, match="rank 2"):
        next(results)
    with pytest.raises(ValueError, match="stage"):
        run_task("Stage", lambda: refuse("stage"), Progress())


def test_cancelling_waits_for_running_tasks_and_starts_no_more():
    progress, started, ended = Progress(), [], []

    def work(number):
        started.append(number)
        progress.cancel()
        time.sleep(0.3)  # well past the moment at which the reader notices
        ended.append(number)

    with pytest.raises(Cancelled):
        list(run(work, 100, progress))
    assert sorted(started) == sorted(ended)
    assert len(started) <= app_work.SLOTS


def test_a_stage_that_waits_for_a_slot_can_be_cancelled():
    progress = Progress()
    with app_work.pool.acquire(app_work.SLOTS), ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(run_task, "Stage", int, progress)
        wait_until(app_work.pool.waiting_count)
        progress.cancel()
        assert isinstance(waiting.exception(20), Cancelled)


def test_several_threads_share_the_slots_and_nested_work_does_not_deadlock():
    slots = threading.Semaphore(app_work.SLOTS)

    def outer(number):
        assert slots.acquire(blocking=False)
        total = run_task("Inner", lambda: sum(run(abs, number)), Progress())
        slots.release()
        return total

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda _: list(run(outer, 6)), range(4))) == [[0, 0, 1, 3, 6, 10]] * 4


def test_a_pause_starts_a_new_board_but_a_long_run_does_not():
    bursts = Bursts()
    bursts(events.SlotAdded(0, 0, 0))
    for run_id, (began, ended) in enumerate([(0, 100), (101, 102), (500, 501)]):
        bursts(events.RunStarted(began, run_id, "", 1))
        bursts(events.RunFinished(ended, run_id))
    assert [(board.run_count, board.cards) for board in bursts.boards] == [(2, {0: [0]}), (1, {0: [0]})]


def test_importing_it_loads_nothing_heavy():
    code = "import sys, rankscope.scheduling.app_work, rankscope.scheduling.recognise; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "pandas", "pydantic", "yaml", "google.protobuf", "distributed", "psutil", "PySide6"} & {
        *loaded
    }


def run_batches(function, count, progress=None, size_bytes=app_work.SPAWN_FROM_BYTES):
    labels = [f"item {n}" for n in range(count)]
    return app_work.WaveRunner().map_batches("Much", function, range(count), progress or Progress(), labels, size_bytes)


def test_little_work_stays_on_threads():
    assert run_batches(sum, 8, size_bytes=10**6) is None


def test_much_work_runs_in_processes_that_lease_slots_and_then_end():
    reports = []
    results = deferring(run_list)(described, 100, Progress(lambda *report: reports.append(report)))
    assert [number for batch, _, _ in results for number in batch] == list(range(100))
    workers = {pid for _, pid, _ in results}
    assert os.getpid() not in workers
    assert not any(map(psutil.pid_exists, workers))
    assert {(is_deferred(text), resolved(text)) for _, _, text in results} == {(True, "Reading ranks")}
    assert [done for _, done, _ in reports] == [0, *(batch[-1] + 1 for batch, _, _ in results)]
    wave = Feed(app_work.events, Bursts).pump(10).boards[-1].waves[-1]
    assert (wave.title, wave.counts[DONE]) == ("Much", len(results))


def run_list(*arguments):
    return list(run_batches(*arguments))


def test_cancelling_ends_a_process_in_the_middle_of_its_task(tmp_path):
    progress, marker = Progress(), tmp_path / "pid"
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(run_list, partial(hang_on_batch, str(marker)), 1, progress)
        wait_until(lambda: marker.exists() and marker.read_text())
        assert not app_work.pool.has_idle(app_work.SLOTS)
        progress.cancel()
        assert isinstance(running.exception(20), Cancelled)
    assert not psutil.pid_exists(int(marker.read_text()))


@pytest.mark.parametrize("interpreter_works", [True, False])
def test_a_script_without_a_main_guard_runs_once(tmp_path, interpreter_works):
    (script := tmp_path / "script.py").write_text(
        "import multiprocessing\n"
        "from rankscope.progress import Progress\n"
        "from rankscope.scheduling.app_work import WaveRunner\n"
        f"{'' if interpreter_works else 'multiprocessing.set_executable(__file__)'}\n"
        "print('began', flush=True)\n"
        "print(sum(WaveRunner().map_batches('Sums', sum, range(1000), Progress())))\n"
    )
    output = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True, timeout=120).stdout
    assert output.split() == ["began", "499500"]


@pytest.mark.parametrize("killed", [False, True])
def test_spare_workers_take_the_next_large_work_unless_they_have_died(killed):
    close_spares()
    before = set(psutil.Process().children())
    keep_spare(1, "json")
    (spare,) = (each for each in set(psutil.Process().children()) - before if "spawn_main" in " ".join(each.cmdline()))
    if killed:
        spare.kill()
    items = range(app_work.SPAWN_FROM_ITEMS)
    results = app_work.WaveRunner().map_batches("Work", process_of, items, Progress())
    assert set(results) == {os.getpid() if killed else spare.pid}
    assert not spare.is_running()
