"""Ctrl+C, SIGTERM, a closed terminal or window, and SIGKILL."""

import os
import signal
from contextlib import suppress

import psutil
import pytest

from tests.mishaps.watching import PATIENCE_S, STALLED_READING, databases, ending, is_alive, stalled_workers
from tests.scheduling.support import wait_until

CLOSE_ON_SIGNAL = """
import signal
from PySide6.QtWidgets import QApplication
from rankscope.scheduling import app_work
app_work.SPAWN_FROM_ITEMS = 1  # read in processes, as a large profile is
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGUSR1, lambda *_: [each.close() for each in QApplication.topLevelWidgets() if each.isVisible()])
"""
STALLED_SAVING = "import os, time; os.fsync = lambda _: time.sleep(600)"


def started_workers(window):
    def workers():
        with suppress(psutil.NoSuchProcess):
            return [each for each in psutil.Process(window.pid).children() if "spawn_main" in " ".join(each.cmdline())]

    wait_until(workers, PATIENCE_S)
    return workers()


def frozen_workers(window):
    """Holds the window in the middle of its reading."""
    frozen = started_workers(window)
    for worker in frozen:
        worker.suspend()
    return frozen


@pytest.mark.parametrize(
    ("send", "stop"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP)]
)
def test_a_stopped_command_leaves_no_worker_and_no_file(start, archive, temporary, send, stop):
    process = start("analyze", archive, prelude=STALLED_READING)
    workers = stalled_workers(process)
    assert databases(temporary)
    send(process.pid, stop)
    assert ending(process)[::2] == (128 + stop, [])
    assert not any(map(is_alive, workers))
    assert not list(temporary.iterdir())


def test_the_next_start_clears_a_killed_run_and_spares_a_live_one(start, archive, cluster, temporary):
    live = start("analyze", archive, prelude=STALLED_READING)
    stalled_workers(live)
    in_use = set(temporary.iterdir())
    killed = start("analyze", archive, prelude=STALLED_READING)
    workers = stalled_workers(killed)
    killed.kill()
    wait_until(lambda: not any(map(is_alive, workers)))
    assert len(databases(temporary)) == 16
    assert ending(start("analyze", cluster, "--votes-only"))[0] == 0
    assert set(temporary.iterdir()) == in_use
    assert len(databases(temporary)) == 8


def test_the_next_start_clears_a_killed_export_and_spares_a_live_one(start, cluster, temporary, tmp_path):
    (exports := tmp_path / "exports").mkdir()
    (exports / "killed.html").write_text("the old report")
    start("analyze", cluster, "--report", exports / "live.html", prelude=STALLED_SAVING)
    wait_until(lambda: len(list(exports.iterdir())) == 2, PATIENCE_S)
    kept, in_use = set(exports.iterdir()), set(temporary.iterdir())
    killed = start("analyze", cluster, "--report", exports / "killed.html", prelude=STALLED_SAVING)
    wait_until(lambda: len(list(exports.iterdir())) == 3, PATIENCE_S)
    killed.kill()
    killed.wait()
    assert ending(start("analyze", cluster, "--votes-only"))[0] == 0
    assert (set(exports.iterdir()), set(temporary.iterdir())) == (kept, in_use)
    assert (exports / "killed.html").read_text() == "the old report"


def test_clearing_removes_no_file_but_a_draft(start, cluster, temporary, tmp_path):
    (own := tmp_path / "notes.txt").write_text("mine")
    (temporary / "rankscope-scratch-x/files").mkdir(parents=True)
    (temporary / "rankscope-scratch-x/draft").write_text(str(own))
    assert ending(start("analyze", cluster, "--votes-only"))[0] == 0
    assert (own.read_text(), list(temporary.iterdir())) == ("mine", [])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1], ids=["ctrl-c", "term", "closed"])
def test_a_window_that_ends_leaves_no_worker_and_no_unpacked_file(start, archive, temporary, private_home, stop):
    process = start(archive, prelude=CLOSE_ON_SIGNAL)
    children = frozen_workers(process)
    assert databases(private_home)
    process.send_signal(stop)
    assert ending(process)[::2] == (0, [])
    wait_until(lambda: not any(map(is_alive, children)))
    assert not databases(private_home, temporary)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGUSR1], ids=["killed", "closed"])
def test_the_workers_that_an_empty_window_keeps_ready_end_with_it(start, stop):
    process = start(prelude=CLOSE_ON_SIGNAL)
    children = started_workers(process)
    process.send_signal(stop)
    wait_until(lambda: not any(map(is_alive, children)), PATIENCE_S)
    if stop == signal.SIGUSR1:
        assert ending(process)[::2] == (0, [])


def test_the_next_window_clears_a_killed_one(start, archive, private_home):
    killed = start(archive, prelude=CLOSE_ON_SIGNAL)
    children = frozen_workers(killed)
    killed.kill()
    killed.wait()
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.resume()
    wait_until(lambda: not any(map(is_alive, children)))
    (left,) = {path.relative_to(private_home).parts[2] for path in databases(private_home)}
    start()
    wait_until(lambda: not (private_home / "cache" / "scratch" / left).exists())
