"""The schedulers, the serving simulation and their diagrams. Run: python -m tests.benchmarks.bench_schedulers"""

import argparse
import gc
import os
import statistics
import sys
import threading
import time
from pathlib import Path

from rankscope.scheduling import DistributedTaskScheduler, EventLog, InstancePool
from rankscope.scheduling.plans.plan import Plan, PlanTask
from rankscope.scheduling.serving.config import Batching, ServingConfig
from rankscope.scheduling.serving.simulation import simulate
from rankscope.scheduling.serving.workload import ServiceModel, poisson

REPEATS = 3
CARDS, SLOTS_PER_CARD = 64, 8
DIAGRAM_TASKS, TASKS_PER_WAVE = 10_000, 2_000
LOCKS = {
    "one wave": lambda n: [f"model.layers.{n // 400}.mlp.experts.{n % 400}.up_proj"],
    "a wave each": lambda n: ["model.layers.0.mlp"],
    "waves of 100, two paths": lambda n: [f"model.layers.{n % 100}.q_proj", f"model.layers.{n % 100}.k_proj"],
}


def median_seconds(work):
    """Processor time, which other programs on the machine disturb least. The work is on one thread."""
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return statistics.median(times)


def report(name, figure, met=True):
    print(f"{name:<58}{figure}{'' if met else '   MISSED'}", flush=True)
    return met


def splitting():
    def split(locks):
        scheduler = DistributedTaskScheduler()
        for paths in locks:
            scheduler.submit(int, dependencies=paths)

    for name, paths_of in LOCKS.items():
        locks = [tuple(paths_of(number)) for number in range(400_000)]
        small, usual, large = (
            median_seconds(lambda part=locks[:count]: split(part)) for count in (25_000, 100_000, 400_000)
        )
        figure = f"{small:.2f} / {usual:.2f} / {large:.2f} s"
        yield report(f"Split 25k / 100k / 400k tasks, {name}", figure, usual < 1 and large < 6 * usual)


def leasing():
    def cycle(pool, context):
        for _ in range(20_000):
            with pool.acquire(1, context):
                pass

    for name, held, listener in (("idle", 0, None), ("511 held", 511, None), ("with an event log", 0, EventLog())):
        pool = InstancePool(listener=listener)
        for index in range(CARDS * SLOTS_PER_CARD):
            pool.add(index, index // SLOTS_PER_CARD, index // SLOTS_PER_CARD)
        if held:
            pool.acquire(held)
        microseconds = median_seconds(lambda pool=pool: cycle(pool, 40)) / 20_000 * 1e6
        yield report(f"Acquire and release on 512 slots, {name}", f"{microseconds:.1f} µs", microseconds < 20)


def serving():
    plain, service = ServingConfig(), ServiceModel(20, exponential=True, extra_row=0.25, sharing=0.05)
    batched = ServingConfig(max_batch=8, batching=Batching((4, 8), 2000), ge=True)
    for name, config, rate in (
        ("2 × 4", plain.resized(2, 4), 280),
        ("64 × 8", plain.resized(CARDS, SLOTS_PER_CARD), 15_000),
        ("2 × 4 with batching", batched.resized(2, 4), 600),
    ):
        load = poisson(rate, 200_000)
        per_s = len(load) / median_seconds(lambda config=config, load=load: simulate(config, load, service))
        yield report(f"Simulated requests on {name}", f"{per_s:,.0f} /s", per_s >= 100_000)


def diagrams():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from rankscope.ui import theme
    from rankscope.ui.pages.schedulers.diagrams import WHOLE_RUN, Diagrams
    from rankscope.ui.shell import application

    QApplication([])
    sys.setswitchinterval(application.GIL_SWITCH_INTERVAL_S)
    gc.disable()
    theme.apply("dark")
    tasks = tuple(PlanTask(f"task {n}", "", (f"layers.{n % TASKS_PER_WAVE}",)) for n in range(DIAGRAM_TASKS))
    plan = Plan(Path(), "Benchmark", tasks, slots_per_card=SLOTS_PER_CARD)

    def run(watched, stall_s=0.0):
        """The run's length, and the frames painted each second meanwhile."""
        log, view, painted = EventLog(WHOLE_RUN), Diagrams(), []
        scheduler = plan.schedule(range(CARDS), lambda number: time.sleep(0.2 + number * 37 % 100 / 250), log)
        paint = view.pool._paint_slots
        view.pool._paint_slots = lambda *arguments: painted.append((paint(*arguments), time.sleep(stall_s)))
        charted, chart = [], view.lanes.show_board
        view.lanes.show_board = lambda *arguments: charted.append(chart(*arguments))
        view.resize(1400, 800)
        view.follow(log)
        view.setVisible(watched)
        QApplication.processEvents()
        thread, loop, timer = threading.Thread(target=scheduler.run), QEventLoop(), QTimer(interval=10)
        timer.timeout.connect(lambda: thread.is_alive() or loop.quit())
        began = time.perf_counter()
        thread.start()
        timer.start()
        loop.exec()
        timer.stop()
        view.close()
        ended = max(record.start_time_s + record.exec_time_s for record in scheduler.records)
        return ended - began, [len(frames) / (time.perf_counter() - began) for frames in (painted, charted)]

    (alone, _), (watched, (fps, chart_fps)), (stalled, _) = run(False), run(True), run(True, 1.0)
    figure = f"{fps:.0f} /s (the charts over time: {chart_fps:.0f} /s)"
    yield report("Frames with 512 slots and 10,000 running tasks", figure, fps >= 30)
    figure = f"{alone:.2f} / {watched:.2f} / {stalled:.2f} s"
    yield report("That run: hidden / shown / each frame stalled for 1 s", figure, max(watched, stalled) < 1.05 * alone)


def main():
    parts = {part.__name__: part for part in (splitting, leasing, serving, diagrams)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    met = [each for name, part in parts.items() if only in (None, name) for each in part()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
