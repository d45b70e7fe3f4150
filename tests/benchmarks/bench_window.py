"""The window on large simulated profiles: beside the command, stalls of its event loop, switching, and memory.

python -m tests.benchmarks.bench_window [command] [stalls] [switching] [memory]
"""

import compileall
import os
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from statistics import median

import psutil

import rankscope
from rankscope.allocator import import_numpy_without_huge_pages, share_one_heap

# As the window's launch does:
share_one_heap()
import_numpy_without_huge_pages()

from tests.benchmarks.bench_analyze import seconds  # noqa: E402
from tests.benchmarks.profiles import profile_folder  # noqa: E402

SIZES = ((64, 10_000), (1024, 1000))
ROUNDS = 5


class Watch:
    """Times the gaps between the ticks of a 2 ms timer on the GUI thread."""

    def __init__(self, window):
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        self.window, self._loop, self._timer = window, QEventLoop(), QTimer(interval=2)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)

    def run(self, action, done=lambda: True, rest_s=0.3):
        """Seconds until `done`, the longest gap until all is idle, and the GUI thread's most CPU time in a gap."""
        started = last = busy = time.perf_counter()
        last_cpu, finished, stall, work = time.thread_time(), None, 0.0, 0.0

        def tick():
            nonlocal last, last_cpu, busy, finished, stall, work
            now, cpu = time.perf_counter(), time.thread_time()
            stall, work, last, last_cpu = max(stall, now - last), max(work, cpu - last_cpu), now, cpu
            if finished is None and done():
                finished = now - started
            if not self.window.session.workers.idle:
                busy = now
            elif now - busy > rest_s:
                self._loop.quit()

        self._timer.timeout.connect(tick)
        self._timer.start()
        action()
        self._loop.exec()
        self._timer.stop()
        self._timer.timeout.disconnect(tick)
        assert finished is not None, self.window.session.current.problem
        return finished, stall, work

    def open(self, folder):
        session = self.window.session
        return self.run(
            lambda: self.window.open_paths([folder]),
            lambda: session.current.analysis and session.current.analysis.verdict,
        )

    def show(self, key):
        return self.run(lambda: self.window.show_page(key))

    def close(self):
        self.show("summary")
        return self.run(lambda: self.window.loader.close(self.window.session.current), rest_s=0.7)


@contextmanager
def watched():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from rankscope.ui.shell.application import open_window
    from rankscope.workspace.settings import SettingsStore

    with tempfile.TemporaryDirectory() as home:
        os.environ["RANKSCOPE_HOME"] = home
        qInstallMessageHandler(lambda *_: None)
        window = open_window(QApplication(["rankscope"]), SettingsStore())
        window.show()
        watch = Watch(window)
        watch.run(lambda: None, rest_s=4)  # as long as it takes to find a folder and drop it
        yield watch
        window.close()


def worst(runs):
    stall, work = (1000 * max(run[at] for run in runs) for at in (1, 2))
    return f"longest stall {stall:4.0f} ms ({work:.0f} ms of it the GUI thread's own work)"


def profile_pages():
    from rankscope.ui.pages.registry import PROFILE_PAGES

    return [key for key in PROFILE_PAGES if key != "summary"]


def command(watch):
    compileall.compile_dir(rankscope.__path__[0], quiet=1)
    for ranks, collectives in SIZES:
        folder, pairs = profile_folder(ranks, collectives), []
        for _ in range(ROUNDS):
            watch.window.loader.cache.trim(limit=0)
            dropped = watch.open(folder)[0]
            watch.close()
            pairs.append((dropped, seconds([sys.executable, "-m", "rankscope", "analyze", folder])))
        window_s, command_s = map(median, zip(*pairs, strict=True))
        print(f"{ranks:,} ranks: window {window_s:.2f} s, command {command_s:.2f} s, {window_s / command_s:.2f} ×")


def switching(watch):
    """With every page built. A switch ends when the window has been painted and takes input again."""
    from rankscope.ui.pages.registry import PAGES

    window = watch.window
    for ranks, collectives in SIZES:
        watch.open(profile_folder(ranks, collectives))
        print(f"{ranks:,} ranks x {collectives:,} collectives")
        for key in PAGES:
            watch.show(key)
        for switch, choices in ((window.set_theme, ("light", "dark")), (window.set_language, ("zh_CN", "en"))):
            for key in PAGES:
                watch.show(key)
                runs = [watch.run(partial(switch, choice), rest_s=0.1) for choice in choices]
                print(f"  {switch.__name__:<14}{key:<14}{worst(runs)}", flush=True)
        watch.close()


def stalls(watch):
    for ranks, collectives in SIZES:
        folder, cold, cached, shown = profile_folder(ranks, collectives), [], [], {}
        for _ in range(ROUNDS):
            watch.window.loader.cache.trim(limit=0)
            cold.append(watch.open(folder))
            watch.close()
            cached.append(watch.open(folder))
            assert watch.window.loader.came_from_cache(watch.window.session.current)
            for key in profile_pages():
                shown.setdefault(key, []).append(watch.show(key))
            watch.close()
        cold_s, cached_s = (median(run[0] for run in runs) for runs in (cold, cached))
        print(f"{ranks:,} ranks x {collectives:,} collectives")
        print(f"  {'cold':<14}{worst(cold)}; {cold_s:.2f} s to the verdict")
        print(f"  {'cached':<14}{worst(cached)}; {cached_s:.2f} s, {cached_s / cold_s:.0%} of cold")
        for key, runs in shown.items():
            print(f"  {key:<14}{worst(runs)}", flush=True)


def memory(watch):
    folder, resident = profile_folder(*SIZES[0]), []
    for turn in range(20):
        if turn % 5 == 0:
            watch.window.loader.cache.trim(limit=0)
        watch.open(folder)
        for key in profile_pages():
            watch.show(key)
        watch.close()
        resident.append(psutil.Process().memory_info().rss / 1e6)
    print("Resident MB after each close:", *(f"{each:.0f}" for each in resident))


if __name__ == "__main__":
    with watched() as watch:
        parts = {part.__name__: part for part in (command, stalls, switching, memory)}
        for name in sys.argv[1:] or parts:
            parts[name](watch)
