"""Frames a second while the Timeline pans, on synthetic clusters. Run: python -m tests.benchmarks.bench_timeline"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from rankscope import analyze, load_profile
from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.matching.events import match
from rankscope.diagnosis.votes import Votes
from rankscope.profiles.model import ClusterProfile, Group, Kernels, OpKind, Ops, RankInfo
from rankscope.simulation.job import SimulatedJob
from rankscope.ui import theme
from rankscope.ui.pages.timeline import TimelinePage
from rankscope.ui.pages.timeline.tracks import Item, Kind
from rankscope.ui.state.session import Document, Session
from tests.profiles.trace_files import write_job

TARGET_FPS = 30
CLUSTERS = ((64, 10_000), (1024, 1_000))
OPS_IN_VIEW = (5_000, 500, 50, 8)  # the last has a name on nearly every span, which is the most work
GROUP_SIZE, STEPS = 8, 10


def synthetic_profile(ranks, collectives):
    """Two kernels before each all-reduce, in groups of eight."""
    rng = np.random.default_rng(0)
    shape = (ranks // GROUP_SIZE, GROUP_SIZE, collectives)
    work = rng.integers(300_000, 600_000, shape)
    period = work.max(axis=1, keepdims=True) + 300_000
    end = np.broadcast_to(period.cumsum(axis=2), shape) + 1_700_000_000 * 10**9
    begin = end - period
    rank, number = np.repeat(np.arange(ranks), collectives), np.tile(np.arange(collectives), ranks)
    step = number * STEPS // collectives
    ops = Ops.of(
        len(rank),
        rank=rank,
        step=step,
        start=(begin + work).ravel(),
        end=end.ravel(),
        name=number + 2,
        group=rank // GROUP_SIZE,
        kind=OpKind.ALL_REDUCE,
    )
    kernels = Kernels.of(
        rank=rank.repeat(2),
        step=step.repeat(2),
        start=np.stack([begin, begin + work // 2], axis=-1).ravel(),
        end=np.stack([begin + work // 2, begin + work], axis=-1).ravel() - 2000,
        name=np.tile([0, 1], len(rank)),
    )
    return ClusterProfile(
        names=["MatMulV3", "FlashAttentionScore", *(f"hcom_allReduce__1_{at}_1" for at in range(collectives))],
        groups=[
            Group(str(first), str(first), "tp", tuple(range(first, first + GROUP_SIZE)), True)
            for first in range(0, ranks, GROUP_SIZE)
        ],
        ops=ops,
        kernels=kernels,
        rank_info={each: RankInfo(each, "synthetic", Path(), f"node{each // 8}") for each in range(ranks)},
        simulated=True,
    )


def settle(session):
    while not session.workers.idle:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def pan(canvas, frames):
    """Frames a second by the clock and by CPU time. Each frame moves the view and paints all of it."""
    wall, cpu = time.perf_counter(), time.process_time()
    for _ in range(frames):
        canvas.pan(0.5 / frames)
        canvas.viewport().repaint()
    return frames / (time.perf_counter() - wall), frames / (time.process_time() - cpu)


def measure(ranks, collectives, frames):
    profile = synthetic_profile(ranks, collectives)
    session = Session()
    page = TimelinePage(session)
    page.resize(1660, 960)  # its share of a 1920 x 1080 window
    page.show()
    analysis = Analysis(profile, Votes(), match(profile))
    began = time.perf_counter()
    session.set_current(Document((), "synthetic", analysis=analysis))
    settle(session)
    print(f"{ranks:,} ranks x ({collectives:,} operations + {2 * collectives:,} kernels)")
    print(f"  laid out on a worker in {time.perf_counter() - began:.2f} s")
    page.pin([1, ranks - 1])
    page.canvas.pick(Item(Kind.OP, 5))
    slowest = float("inf")
    for mode, compact, search in (("plain", False, ""), ("searching", False, "matmul"), ("compact", True, "")):
        page.compact.setChecked(compact)
        page.search.text.setText(search)
        settle(session)
        for in_view in (each for each in OPS_IN_VIEW if each <= collectives // 2):
            page.canvas.show_times(0, page.canvas.scene.index.extent[1] * in_view / collectives)
            fps, cpu_fps = pan(page.canvas, frames)
            slowest = min(slowest, fps)
            print(f"  {mode:<10}{in_view:>6,} operations across: {fps:5.0f} frames/s ({cpu_fps:.0f} by CPU time)")
    session.workers.shutdown()
    page.close()
    return slowest


def measure_host(frames):
    """One rank's trace with about a million host calls: reading them, panning over them, and picking a kernel."""
    with tempfile.TemporaryDirectory() as folder:
        job = SimulatedJob(tp=1, dp=1, pp=1, steps=10, microbatches=8, layers=8, kernel_pieces=24)
        write_job(job, Path(folder), operators=7)
        megabytes = sum(each.stat().st_size for each in Path(folder).iterdir()) / 1e6
        began = time.perf_counter()
        analysis, session = analyze(load_profile(folder)), Session()
        print(f"A trace of {megabytes:,.0f} MB, analysed in {time.perf_counter() - began:.1f} s")
        page = TimelinePage(session)
        page.resize(1660, 960)
        page.show()
        session.set_current(Document((), "synthetic", analysis=analysis))
        settle(session)
        began = time.perf_counter()
        page.open_host(0)
        while not page.canvas.scene.index.hosts:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        lanes = time.perf_counter() - began
        settle(session)
    scene, kernels = page.canvas.scene, len(analysis.profile.kernels)
    calls, shapes = len(scene.index.hosts[0].activity), time.perf_counter() - began
    print(f"  {calls:,} host calls shown after {lanes:.1f} s, the kernels' shapes after {shapes:.1f} s")
    page.path.setChecked(True)
    slowest = float("inf")
    for in_view in (kernels // 2, 5_000, 50):
        page.canvas.show_times(0, scene.index.extent[1] * in_view / kernels)
        fps, cpu_fps = pan(page.canvas, frames)
        slowest = min(slowest, fps)
        print(f"  host lanes{in_view:>8,} kernels across: {fps:5.0f} frames/s ({cpu_fps:.0f} by CPU time)")
    began = time.perf_counter()
    page.canvas.pick(Item(Kind.KERNEL, kernels // 2))
    settle(session)
    print(f"  a kernel's details and stack in {1000 * (time.perf_counter() - began):.0f} ms")
    session.workers.shutdown()
    page.close()
    return slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=60)
    frames = parser.parse_args().frames
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QApplication([])
    theme.apply("dark")
    slowest = min(*(measure(*cluster, frames) for cluster in CLUSTERS), measure_host(frames))
    print(f"slowest: {slowest:.0f} frames/s; target: {TARGET_FPS}")
    return int(slowest < TARGET_FPS)


if __name__ == "__main__":
    sys.exit(main())
