"""Building and panning a 16,384-rank layout. Run: python -m tests.benchmarks.bench_strategy"""

import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.votes import vote
from rankscope.strategy import Strategy
from rankscope.strategy.detection.detect import detect_strategy
from rankscope.ui import theme
from rankscope.ui.pages.strategy import StrategyPage
from rankscope.ui.shell.application import GIL_SWITCH_INTERVAL_S
from rankscope.ui.state.session import Document, Session
from tests.strategy.profiles import schematic_profile

TARGET_SECONDS, TARGET_FPS = 1.0, 30
LAYOUT = Strategy(tp=8, cp=2, dp=64, pp=16, ep=8)
FRAMES = 120
# With --cpu-time, other processes on a busy machine do not count.
clock = time.process_time if "--cpu-time" in sys.argv else time.perf_counter


def seconds_until_drawn(page, action):
    started = clock()
    action()
    while not page.session.workers.idle:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    page.grid_panel.grid.viewport().repaint()
    return clock() - started


def frames_per_second(grid):
    QApplication.processEvents()
    across, down = grid.horizontalScrollBar(), grid.verticalScrollBar()
    started = clock()
    for frame in range(FRAMES):
        across.setValue(across.maximum() * frame // FRAMES)
        down.setValue(down.maximum() * frame // FRAMES)
        grid.viewport().repaint()
    return FRAMES / (clock() - started)


def run(name, page, load):
    """Whether the targets are met, with a cell for each rank, every kind of frame, and one cell's links."""
    grid_panel = page.grid_panel
    built = seconds_until_drawn(page, load)
    built += seconds_until_drawn(page, lambda: grid_panel.tabs.setCurrentIndex(grid_panel.tabs.count() - 1))
    assert page.view.grid.count == LAYOUT.world_size
    for box in grid_panel.frame_boxes.values():
        box.setChecked(True)
    grid_panel.choose(9000)
    rates = {"opening size": frames_per_second(grid_panel.grid)}
    grid_panel.grid.zoom(0.41 / grid_panel.grid.places.scale)
    rates["smallest numbered cells"] = frames_per_second(grid_panel.grid)
    grid_panel.grid.fit()
    rates["every rank in view"] = frames_per_second(grid_panel.grid)
    print(f"{name}: built in {built:.2f} s; " + ", ".join(f"{rate:.0f} fps ({zoom})" for zoom, rate in rates.items()))
    return built < TARGET_SECONDS and min(rates.values()) >= TARGET_FPS


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QApplication([])
    sys.setswitchinterval(GIL_SWITCH_INTERVAL_S)
    theme.apply("dark")
    session = Session()
    page = StrategyPage(session)
    page.resize(1400, 800)
    seconds_until_drawn(page, page.show)
    met = run("planned", page, lambda: page.receive(LAYOUT))

    profile = schematic_profile(LAYOUT)
    started = clock()
    detection = detect_strategy(profile)
    print(f"inferred {detection.strategy} from {len(profile.ops):,} operations in {clock() - started:.2f} s")
    document = Document(
        (Path("synthetic"),), "synthetic", analysis=Analysis(profile, vote(profile), strategy=detection)
    )
    session.add(document)
    met &= run("with a profile", page, lambda: session.set_current(document))
    session.workers.shutdown()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
