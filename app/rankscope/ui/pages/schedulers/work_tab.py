"""The application's own loading and analysis, as the schedulers ran it. Until there is some, an example plays."""

from time import localtime, perf_counter, strftime, time

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox

from rankscope.assets import resource
from rankscope.i18n import mark, tr
from rankscope.progress import Progress
from rankscope.scheduling import app_work
from rankscope.scheduling.events import EventLog
from rankscope.scheduling.monitor.boards import Board, Bursts, Feed
from rankscope.ui.pages.schedulers.diagrams import BoardAtTime, Diagrams, live
from rankscope.ui.pages.schedulers.tab import Tab
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import Notice, button, fill_combo, flow


class WorkTab(Tab):
    def __init__(self, workers: Workers) -> None:
        super().__init__(workers)
        self._feed = Feed(app_work.events, Bursts)
        self._boards: list[Board] = []
        self._listed: object = None
        self._example: Feed[Board] | None = None
        self._job = LatestJob(workers, self, quiet=True)
        self._job.failed.connect(self.show_error)
        self.choice = QComboBox()
        self.choice.setMaximumWidth(560)
        self.choice.activated.connect(self._show_own_work)
        self.example_button = button(tr("Play Example"), self.play_example)
        self.notice, self.diagrams = Notice(), Diagrams()
        self.diagrams.source = self._frame
        self.column.addWidget(flow((tr("Work"), self.choice), self.example_button))
        self.column.addWidget(self.error)
        self.column.addWidget(self.notice)
        self.column.addWidget(self.diagrams, 1)

    def play_example(self) -> None:
        log = EventLog()

        def work(progress: Progress) -> None:
            from rankscope.scheduling.plans.reading import read_plan
            from rankscope.scheduling.plans.runner import rehearse

            plan = read_plan(resource("examples", "plan.yaml"))
            rehearse(plan, plan.cards, log, progress.stop)

        self._example = Feed(log, Board)
        self._job.start(work)
        self.diagrams.pool.card_title = mark("Card {card}")
        text = tr(
            "Example: the real schedulers on simulated cards, with pauses for tasks. Open a profile to see real work."
        )
        self.notice.set_text(text, "warning")

    def shutdown(self) -> None:
        self._job.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._feed.pump(0.1).boards and self._example is None:
            self.play_example()

    def _show_own_work(self) -> None:
        self._job.cancel()
        self._example = None
        self.diagrams.pool.card_title = mark("This computer")
        self.notice.set_text(
            tr("Rankscope's own loading and analysis. Each task leases one of its worker slots."), "info"
        )

    def _frame(self) -> BoardAtTime:
        boards = self._feed.pump().boards
        if self._listed != (listed := (boards[-1], boards[-1].run_count, boards[-1].active) if boards else ()):
            is_new = bool(boards) and boards[-1] not in self._boards
            self._listed, self._boards = listed, boards[::-1]
            chosen = 0 if is_new else self.choice.currentData()
            choices: list[tuple[str, object]] = [(_title(board), at) for at, board in enumerate(self._boards)]
            fill_combo(self.choice, choices or [(tr("None yet"), None)], chosen)
            self.choice.setEnabled(bool(boards))
            if is_new:
                self._show_own_work()
        if self._example is not None:
            return live(self._example.pump(), self._example.caught_up)
        return live(self._boards[self.choice.currentIndex()] if boards else self.diagrams.board, self._feed.caught_up)


def _title(board: Board) -> str:
    began = time() - (perf_counter() - (board.began or board.latest))
    return f"{strftime('%H:%M:%S', localtime(began))}  {', '.join(board.titles[:3])}"[:80]
