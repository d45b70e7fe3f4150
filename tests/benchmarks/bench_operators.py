"""How quickly the Operators page opens, and how its tables behave at a million rows.

Run: python -m tests.benchmarks.bench_operators [PROFILE…]
"""

import gc
import os
import sys
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from rankscope import analyze, load_profile
from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.votes import vote
from rankscope.profiles.model import ClusterProfile, Kernels, RankInfo
from rankscope.ui import theme
from rankscope.ui.pages.operators import OperatorsPage
from rankscope.ui.pages.operators.page import VIEWS
from rankscope.ui.shell.application import GIL_SWITCH_INTERVAL_S
from rankscope.ui.state.session import Document, Session
from tests.benchmarks.bench_timeline import settle

TARGET_S, TARGET_FPS = 1.0, 30
ROWS, RANKS, FRAMES = 1_000_000, 8, 100


class Stopwatch:
    """The process's own time is steadier than the clock on a busy machine."""

    def __init__(self):
        self.began = time.perf_counter(), time.process_time()

    def read(self):
        return time.perf_counter() - self.began[0], time.process_time() - self.began[1]

    def __str__(self):
        return "{:.2f} s ({:.2f} s of CPU)".format(*self.read())


def opened(analysis):
    """The page, and the time until its first table is painted and until all is read."""
    session = Session()
    session.add(document := Document((Path("job"),), "job", analysis=analysis))
    session.set_current(document)
    watch = Stopwatch()
    page = OperatorsPage(session)
    page.resize(1100, 680)
    page.show()
    while page.current_view.is_explaining and not session.workers.idle:
        QApplication.processEvents()
        time.sleep(0.002)
    page.repaint()
    first, late = str(watch), watch.read()[0] > TARGET_S
    settle(session)
    return page, f"first table {first}{' LATE' * late}, complete {watch}"


def real(path):
    page, times = opened(analyze(load_profile(path)))
    slowest = 0.0
    for key in VIEWS:
        watch = Stopwatch()
        page.receive(key)
        settle(page.session)
        page.repaint()
        slowest = max(slowest, watch.read()[0])
    print(f"{Path(path).name}: {times}; slowest other view {slowest:.2f} s")
    page.session.workers.shutdown()
    page.close()


def million():
    random, rank = np.random.default_rng(0), np.repeat(np.arange(RANKS), ROWS // RANKS)
    start = np.arange(ROWS) * 100_000
    kernels = Kernels.of(ROWS, rank=rank, step=1, start=start, end=start + random.integers(1000, 90_000, ROWS), name=0)
    infos = {each: RankInfo(each, "synthetic", Path("absent")) for each in range(RANKS)}
    profile = ClusterProfile(names=["MatMulV3"], kernels=kernels, rank_info=infos, simulated=True)
    page, times = opened(Analysis(profile, vote(profile)))
    table = page.current_view.browser.calls
    print(f"{table.rows.rowCount():,} calls: {times}")
    # The widest table that the page shows: with shapes and kernel names.
    texts = np.array([f"{rows}×4096; 4096×7168 bf16" for rows in range(4000)], object)[random.integers(0, 4000, ROWS)]
    columns = dict(zip(table.rows.headers, table.rows.columns, strict=True))
    table.set_frame(columns | {"Input shapes": texts, "Kernel": texts})
    for header in ("Duration (µs)", "Input shapes"):
        watch = Stopwatch()
        table.sortByColumn(table.rows.headers.index(header), Qt.SortOrder.AscendingOrder)
        stall, last = watch.read()[0], time.perf_counter()
        while table.rows.is_sorting:
            time.sleep(0.001)
            QApplication.processEvents()
            stall, last = max(stall, time.perf_counter() - last), time.perf_counter()
        table.repaint()
        print(f"  sorting by {header}: {watch}; longest stall {1000 * max(stall, time.perf_counter() - last):.0f} ms")
    page.current_view.browser.setSizes([1, 1000])
    watch = Stopwatch()
    for position in random.integers(0, ROWS, FRAMES).tolist():
        table.verticalScrollBar().setValue(position)
        table.viewport().repaint()
    print("  scrolling: {:.0f} frames a second ({:.0f} by CPU time)".format(*(FRAMES / each for each in watch.read())))
    page.session.workers.shutdown()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    theme.apply("dark")
    gc.disable()
    sys.setswitchinterval(GIL_SWITCH_INTERVAL_S)
    print(f"Targets: a first table within {TARGET_S:g} s; {TARGET_FPS} frames a second")
    for path in sys.argv[1:]:
        real(path)
    million()
    application.quit()


if __name__ == "__main__":
    main()
