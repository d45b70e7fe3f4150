"""Playing a serving simulation in the pool diagram, at a chosen speed."""

from time import perf_counter

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.scheduling.monitor.boards import Board
from rankscope.scheduling.serving.config import ServingConfig
from rankscope.scheduling.serving.simulation import Simulation
from rankscope.scheduling.serving.workload import ServiceModel, Workload
from rankscope.ui.pages.schedulers.diagrams import BoardAtTime, Diagrams
from rankscope.ui.widgets.basics import button, fill_combo, flow, label

SPEEDS = (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100, 1000)
FRAME_BUDGET_S = 0.008
WINDOW_S = 6  # of the viewer's time


class ServingRun:
    """A simulation that has not started, with the board that its events go to. Build it on a worker."""

    def __init__(self, config: ServingConfig, workload: Workload, service: ServiceModel) -> None:
        self.inputs = config, workload, service
        self.board, self.requests = Board(), len(workload)
        self.simulation = Simulation(config, workload, service, self.board)
        self.typical_service_s = float(service.times_s(workload).mean())


class Playback(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.run: ServingRun | None = None
        self.playing = False
        self._last_frame = 0.0
        self._speed_chosen = False
        self.play_button = button(tr("Play"), self.toggle)
        self.play_button.setMinimumWidth(72)
        self.speed, self.clock = QComboBox(), label(role="muted")
        self.clock.setMinimumWidth(420)
        fill_combo(self.speed, [(f"{speed:g} ×", speed) for speed in SPEEDS], 1)
        self.speed.activated.connect(self._keep_speed)
        self.diagrams = Diagrams(waves=False)
        self.diagrams.source = self._frame
        self.restart_button = button(tr("Restart"), self.restart)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(flow(self.play_button, self.restart_button, (tr("Speed"), self.speed), self.clock))
        column.addWidget(self.diagrams, 1)

    def load(self, run: ServingRun) -> None:
        self.run = run
        if not self._speed_chosen:  # slow enough to see a request pass, and no slower
            fitting = [speed for speed in SPEEDS if speed <= run.typical_service_s * 6] or SPEEDS[:1]
            self.speed.setCurrentIndex(SPEEDS.index(fitting[-1]))
        self.diagrams.refresh()

    def toggle(self) -> None:
        if self.run is not None and self.run.simulation.finished:
            self.restart()
        else:
            self.set_playing(not self.playing)

    def restart(self) -> None:
        if self.run is not None:
            self.load(ServingRun(*self.run.inputs))
            self.set_playing(True)

    def set_playing(self, playing: bool) -> None:
        self.playing, self._last_frame = playing, perf_counter()
        self.play_button.setText(tr("Pause") if playing else tr("Play"))

    def showEvent(self, event: QShowEvent) -> None:
        self._last_frame = perf_counter()

    def _keep_speed(self) -> None:
        self._speed_chosen = True

    def _frame(self) -> BoardAtTime:
        if self.run is None:
            return self.diagrams.board, 0.0
        simulation, began = self.run.simulation, perf_counter()
        if self.playing:
            # Where a frame cannot take in all the events that are due, virtual time runs slower than asked.
            until = simulation.now + min(began - self._last_frame, 0.1) * self.speed.currentData()
            while simulation.now < until and not simulation.finished and perf_counter() - began < FRAME_BUDGET_S:
                simulation.advance(until, 100)
            self._last_frame = began
            if simulation.finished:
                self.set_playing(False)
        self.diagrams.occupancy.window_s = None if simulation.finished else WINDOW_S * self.speed.currentData()
        text = tr("Simulated time {seconds:,.2f} s, {arrived:,} of {requests:,} requests")
        self.clock.setText(text.format(seconds=simulation.now, arrived=simulation.arrived, requests=self.run.requests))
        return self.run.board, simulation.now
