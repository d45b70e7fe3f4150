"""How quickly the Memory page opens, how it behaves at a million records, and what memory adds to a verdict.

Run: python -m tests.benchmarks.bench_memory [PROFILE…]
"""

import gc
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from rankscope import analyze, load_profile
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob
from rankscope.ui import theme
from rankscope.ui.pages.memory import MemoryPage
from rankscope.ui.state.session import Document, Session
from tests.benchmarks.bench_operators import Stopwatch
from tests.benchmarks.bench_timeline import settle

RECORDS, FRAMES, RUNS = 1_000_000, 40, 3
CLUSTER = SimulatedJob(tp=8, dp=32, pp=4, steps=2, microbatches=2, layers=1, memory=True)
# Half a million blocks over the step, each with a record of its allocation and one of its release.
_FILL = f"""
CREATE TEMP TABLE n AS WITH RECURSIVE i(at) AS (SELECT 0 UNION ALL SELECT at + 1 FROM i WHERE at + 1 < {RECORDS})
SELECT at, startNs + at * (endNs - startNs) / {RECORDS} AS time, 2e9 + at * 7919 % 100003 * 1e3 AS size
FROM i, STEP_TIME;
INSERT INTO MEMORY_RECORD SELECT (SELECT component FROM MEMORY_RECORD), time, size, 3e9, size, 1, 0 FROM n;
INSERT INTO OP_MEMORY SELECT (SELECT name FROM OP_MEMORY), 512, time, time + 1000000, 1000000, 1, 0 FROM n WHERE at % 2;
"""


def opened(name, analysis):
    session = Session()
    session.add(document := Document((Path("job"),), "job", analysis=analysis))
    session.set_current(document)
    watch = Stopwatch()
    page = MemoryPage(session)
    page.resize(1100, 680)
    page.show()
    settle(session)
    page.repaint()
    print(f"{name}: opens in {watch}")
    return page


def many_records(folder):
    write_job(SimulatedJob(tp=1, dp=1, pp=1, steps=1, memory=True), folder)
    with closing(sqlite3.connect(next(folder.rglob("ascend_pytorch*.db")))) as db:
        db.executescript(_FILL)
    page = opened(f"{RECORDS:,} records", analyze(load_profile(folder)))
    watch = Stopwatch()
    for _ in range(FRAMES):
        page.chart.plot.vb.scaleBy(x=0.9)
        page.chart.canvas.viewport().repaint()
    print(f"  zooms at {FRAMES / watch.read()[0]:.0f} frames a second")


def many_ranks(folder):
    jobs = {"without": replace(CLUSTER, memory=False), "with": CLUSTER}
    seconds = {name: [] for name in jobs}
    for name, job in jobs.items():
        write_job(job, folder / name)
    for name in list(jobs) * RUNS:
        began = time.process_time()
        analysis = analyze(load_profile(folder / name))
        seconds[name].append(time.process_time() - began)
    kept = sum(column.nbytes for column in vars(analysis.profile.memory_peaks).values())
    for name, times in seconds.items():
        print(f"The verdict on {CLUSTER.world_size:,} ranks {name} memory records: {min(times):.2f} s of CPU")
    print(f"  their peaks take {kept:,} bytes")
    opened(f"{CLUSTER.world_size:,} ranks", analysis)


def main(paths):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    theme.apply("dark")
    gc.disable()  # a widget that a worker collects would crash Qt
    for path in paths:
        opened(Path(path).name, analyze(load_profile(path)))
    with tempfile.TemporaryDirectory() as scratch:
        many_records(Path(scratch, "records"))
        many_ranks(Path(scratch))
    application.closeAllWindows()


if __name__ == "__main__":
    main(sys.argv[1:])
