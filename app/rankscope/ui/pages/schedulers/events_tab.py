"""Following a run in another process through its file of events, and replaying it."""

from pathlib import Path
from time import perf_counter
from typing import Self

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSlider, QWidget

from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.monitor.boards import STATES, Board
from rankscope.scheduling.monitor.recording import Player, RecordedEvents
from rankscope.scheduling.monitor.wording import STATE_NAMES
from rankscope.ui.pages.schedulers.diagrams import BoardAtTime, Diagrams
from rankscope.ui.pages.schedulers.playback import SPEEDS
from rankscope.ui.pages.schedulers.tab import Tab
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import Notice, button, fill_combo, flow, label, labelled
from rankscope.ui.widgets.table import DataTable

POLL_MS = 200
SLIDER_STEPS = 1000
REPLAY_S = 20  # the longest that a replay takes until the user chooses a speed
TABLE_SHARE = 0.1  # the most of the GUI thread's time that relisting the tasks may take


class EventsTab(Tab):
    def __init__(self, workers: Workers) -> None:
        super().__init__(workers)
        self.player: Player | None = None
        self.moment: float | None = None  # in the run; None stays at its end, however that moves
        self.playing = False
        self._last_frame = self._next_listing = 0.0
        self._listed: object = None
        self._damaged = self._speed_chosen = False
        self._opening, self._reading = LatestJob(workers, self), LatestJob(workers, self, quiet=True)
        self._opening.done.connect(self._show_recording)
        self._opening.failed.connect(self.show_error)
        self._reading.failed.connect(self._stop_reading)
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        self._build()

    def _build(self) -> None:
        self.file_name, self.notice = label(role="muted"), Notice()
        self.play_button, self.end_button = button(tr("Replay"), self.toggle), button(tr("To the End"), self.go_to_end)
        self.play_button.setMinimumWidth(84)
        self.speed, self.clock = QComboBox(), label(role="muted")
        fill_combo(self.speed, [(f"{speed:g} ×", speed) for speed in SPEEDS], 1)
        self.speed.activated.connect(self._keep_speed)
        self.clock.setMinimumWidth(150)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(SLIDER_STEPS)
        self.slider.setSingleStep(SLIDER_STEPS // 200)
        self.slider.setPageStep(SLIDER_STEPS // 10)
        self.slider.setAccessibleName(tr("Time in the run"))
        self.slider.valueChanged.connect(self._seek)
        self.controls = QWidget()
        row = QHBoxLayout(self.controls)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        for widget in (self.play_button, self.end_button, labelled(tr("Speed"), self.speed), self.slider, self.clock):
            row.addWidget(widget, int(widget is self.slider))
        self.diagrams, self.table = Diagrams(always_pool=False), DataTable("tasks", 7)
        self.diagrams.source = self._frame
        assert self.diagrams.waves is not None
        self.diagrams.waves.task_chosen.connect(self.table.choose_row)
        self.column.addWidget(flow(button(tr("Open Events…"), self._ask_for_events), self.file_name))
        for widget in (self.error, self.notice, self.controls, self.diagrams, self.table):
            self.column.addWidget(widget, int(widget is self.diagrams))
        self.controls.hide()
        self.table.hide()
        hint = tr(
            "Open or drop a file of events to follow its run, or to replay it. "
            "Write one with “rankscope run PLAN --events FILE”, or give a scheduler listener=EventFile(FILE)."
        )
        self.notice.set_text(hint, "info")

    def open_events(self, path: Path) -> None:
        def work(progress: Progress) -> RecordedEvents:
            recording = RecordedEvents(path)
            recording.read_more(progress)
            return recording

        self._opening.start(work)

    def toggle(self) -> None:
        if self.player is not None:
            self.moment = self.player.recording.began if self.moment is None else self.moment
            self._set_playing(not self.playing)

    def go_to_end(self) -> None:
        self.moment = None
        self._set_playing(False)

    def take_over(self, previous: Self) -> None:
        if previous.player is not None:
            self._speed_chosen = previous._speed_chosen
            self.speed.setCurrentIndex(previous.speed.currentIndex())
            self.open_events(previous.player.recording.path)

    def shutdown(self) -> None:
        self._timer.stop()
        self._opening.cancel()
        self._reading.cancel()

    def _ask_for_events(self) -> None:
        if path := self.ask_for_file(tr("Events"), "*.jsonl"):
            self.open_events(path)

    def _show_recording(self, recording: RecordedEvents) -> None:
        self._reading.cancel()
        self.player, self._damaged = Player(recording), False
        self.error.set_text("")
        self.file_name.setText(recording.path.name[:80])
        self.controls.show()
        self.table.show()
        self.go_to_end()
        self.diagrams.refresh()
        self._update(recording)

    def _keep_speed(self) -> None:
        self._speed_chosen = True

    def _stop_reading(self, error: object) -> None:
        self._damaged = True
        self.show_error(error)

    def _set_playing(self, playing: bool) -> None:
        self.playing, self._last_frame = playing, perf_counter()
        self.play_button.setText(tr("Pause") if playing else tr("Replay") if self.moment is None else tr("Play"))
        self.end_button.setEnabled(self.moment is not None)

    def _seek(self, position: int) -> None:
        if self.player is not None:
            recording = self.player.recording
            moment = recording.began + (recording.now - recording.began) * position / SLIDER_STEPS
            self.moment = None if position == SLIDER_STEPS else moment
            self._set_playing(self.playing and self.moment is not None)

    def _poll(self) -> None:
        if self.player is None or not self.isVisible():
            return
        recording = self.player.recording
        if recording.replaced and not (self._opening.running or self.error.text()):
            self.open_events(recording.path)
        elif not (self._damaged or self._reading.running or recording.replaced):
            self._reading.start(recording.read_more)
        self._update(recording)

    def _update(self, recording: RecordedEvents) -> None:
        self.notice.set_text(*(("", "info") if self._damaged else recording.status()))
        if self.moment is None and not self._speed_chosen and not self.speed.view().isVisible():
            fitting = [speed for speed in SPEEDS if (recording.now - recording.began) / speed <= REPLAY_S] or SPEEDS[
                -1:
            ]
            self.speed.setCurrentIndex(SPEEDS.index(fitting[0]))
        board, began = self.diagrams.board, perf_counter()
        if began >= self._next_listing and self._listed != (listed := (board, board.changes)):
            self._listed, bar = listed, self.table.verticalScrollBar()
            scrolled = bar.value()
            self.table.set_frame(_task_columns(board))
            bar.setValue(scrolled)
            self._next_listing = began + (perf_counter() - began) / TABLE_SHARE

    def _frame(self) -> BoardAtTime:
        if self.player is None:
            return self.diagrams.board, 0.0
        began, end = self.player.recording.began, self.player.recording.now
        if self.playing and self.moment is not None:
            waited, self._last_frame = perf_counter() - self._last_frame, perf_counter()
            self.moment += min(waited, 0.25) * self.speed.currentData() * self.player.caught_up
            if self.moment >= end:
                self.go_to_end()
        moment = end if self.moment is None else self.moment
        self.player.move_to(moment)
        if not self.slider.isSliderDown():
            self.slider.blockSignals(True)
            self.slider.setValue(round(SLIDER_STEPS * ((moment - began) / (end - began) if end > began else 1)))
            self.slider.blockSignals(False)
        self.clock.setText(tr("{seconds:,.2f} of {length:,.2f} s").format(seconds=moment - began, length=end - began))
        return self.player.board, moment if self.player.caught_up else self.player.board.latest


def _task_columns(board: Board) -> dict[str, np.ndarray]:
    starts, names = np.array(board.starts), np.array([tr(STATE_NAMES[state]) for state in STATES], dtype=object)
    syncs, errors = np.full(len(starts), np.nan), np.full(len(starts), "", dtype=object)
    syncs[list(board.sync_s)] = list(board.sync_s.values())
    errors[list(board.errors)] = [" ".join(error.split())[:400] for error in board.errors.values()]
    return {
        tr("Task"): np.array([task.label for task in board.tasks], dtype=object),
        tr("Wave"): np.array(board.wave_of) + 1,
        tr("State"): names[np.array(board.states, dtype=int)],
        tr("Worker"): np.where(np.isnan(starts), np.array(None), np.array(board.lanes, dtype=object)),
        tr("Start (s)"): starts - (board.began or 0.0),
        tr("Time (s)"): np.array(board.ends) - starts,
        tr("Sync (s)"): syncs,
        tr("Error"): errors,
    }
