"""Opening a plan, looking at its waves, and running it on cards."""

import shlex
import threading
from pathlib import Path
from typing import Self

import numpy as np
from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QFontDatabase
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from rankscope.assets import resource
from rankscope.errors import Cancelled, InputError
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.events import EventLog
from rankscope.scheduling.monitor.boards import STATES
from rankscope.scheduling.monitor.wording import STATE_NAMES
from rankscope.scheduling.plans.cards import choose_cards, detect_cards
from rankscope.scheduling.plans.plan import Plan
from rankscope.scheduling.plans.reading import check_cards, parse_cards, read_plan
from rankscope.scheduling.plans.runner import PlanRun, rehearse
from rankscope.ui.pages.schedulers.diagrams import WHOLE_RUN, Diagrams
from rankscope.ui.pages.schedulers.tab import Tab, copy_entries
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import Notice, button, flow, label, tooltip
from rankscope.ui.widgets.table import DataTable

STATUS_MS = 200


class _Attempt:
    """A run or a rehearsal on its thread. It has not ended until every process that it started has."""

    def __init__(self, rehearsal: bool, keep_going: bool) -> None:
        self.rehearsal, self.keep_going = rehearsal, keep_going
        self.run: PlanRun | None = None
        self.ended = threading.Event()
        self.log = EventLog(WHOLE_RUN)
        self.on_show = self.stopping = self.outdated = False


class PlanTab(Tab):
    def __init__(self, workers: Workers) -> None:
        super().__init__(workers)
        self.plan: Plan | None = None
        self._run: PlanRun | None = None  # the one on show: a preview, or the last attempt
        self._attempt: _Attempt | None = None
        self._fixed_columns: dict[str, np.ndarray] = {}
        self._listed: object = None
        self._chosen: int | None = None
        self._log_text = ""
        self._typed_cards = ""  # before the language changed
        self._rehearsed = False  # whether the diagrams show a rehearsal, which the last run's figures do not belong to
        # Quiet, so that cancelling a profile's loading from the status bar does not end hours of work on the cards.
        self._opening, self._running = LatestJob(workers, self), LatestJob(workers, self, quiet=True)
        self._opening.done.connect(self._show_plan)
        for job in (self._opening, self._running):
            job.failed.connect(self.show_error)
        self._timer = QTimer(self, interval=STATUS_MS)
        self._timer.timeout.connect(self._update)
        self._timer.start()
        self._build()
        self._update_buttons()

    def _build(self) -> None:
        self.open_button = button(tr("Open Plan…"), self._ask_for_plan)
        self.example_button = button(tr("Example"), self.open_example)
        self.cards = QLineEdit(placeholderText=tr("such as 0-3"))
        self.cards.setFixedWidth(110)
        self.run_button = button(tr("Run"), self.run, "primary")
        self.resume_button = button(tr("Resume"), self.resume)
        self.resume_button.setToolTip(tooltip(tr("Skip what the last run finished, and go on from there.")))
        self.rehearse_button = button(tr("Rehearse"), self.rehearse)
        self.rehearse_button.setToolTip(tooltip(tr("Schedule pauses in place of the commands.")))
        self.stop_button = button(tr("Stop"), self.stop)
        self.keep_going = QCheckBox(tr("Keep going"))
        self.keep_going.setToolTip(tooltip(tr("After a failure, run whatever does not depend on it.")))
        self.logs_button = button(tr("Open Log Folder"), self._open_logs, "link")
        self.notice = Notice()
        self.diagrams, self.table = Diagrams(), DataTable("tasks", 7)
        self.table.row_chosen.connect(self.choose_task)
        assert self.diagrams.waves is not None
        self.diagrams.waves.task_chosen.connect(self.table.choose_row)
        self.log_title, self.log = label(role="strong", wrap=True), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.log.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.log.setAccessibleName(tr("Log"))
        self.log.setFixedHeight(200)
        self.log_pane = QWidget(visible=False)  # beside the table, once a task is chosen
        pane, below = QVBoxLayout(self.log_pane), QHBoxLayout()
        pane.setContentsMargins(8, 6, 0, 0)
        pane.addWidget(self.log_title)
        pane.addWidget(self.log)
        pane.addStretch()
        below.addWidget(self.table, 3, Qt.AlignmentFlag.AlignTop)
        below.addWidget(self.log_pane, 2)
        actions = (self.run_button, self.resume_button, self.rehearse_button, self.stop_button, self.logs_button)
        settings = ((tr("Card IDs"), self.cards), self.keep_going)
        self.column.addWidget(flow(self.open_button, self.example_button, *settings, *actions))
        for widget in (self.error, self.notice, self.diagrams):
            self.column.addWidget(widget, int(widget is self.diagrams))
        self.column.addLayout(below)
        self.notice.set_text(tr("Open or drop a YAML or JSON plan. Opening it runs nothing."), "info")

    @property
    def running_commands(self) -> bool:
        return self._attempt is not None and not self._attempt.rehearsal

    def open_example(self) -> None:
        self.open_plan(resource("examples", "plan.yaml"))

    def open_plan(self, path: Path, remark: str = "") -> None:
        if self.running_commands:
            return self.show_error(tr("Stop the running plan before opening another."))
        self.stop()

        def work(progress: Progress) -> tuple[PlanRun, EventLog, tuple[int, ...], str]:
            progress.report(tr("Reading {file}").format(file=path.name))
            plan, log, trouble = read_plan(path), EventLog(WHOLE_RUN), remark
            try:
                cards = plan.cards or detect_cards()
                if cards:
                    check_cards(plan, cards)
            except InputError as error:  # the plan itself is sound, and may run on cards typed in later
                cards, trouble = (), str(error)
            preview = PlanRun(plan, cards, listener=log)
            preview.skip_finished()
            return preview, log, cards, trouble

        self._opening.start(work)

    def run(self) -> None:
        self._start(rehearsal=False)

    def resume(self) -> None:
        self._start(rehearsal=False, resume=True)

    def rehearse(self) -> None:
        self._start(rehearsal=True)

    def stop(self) -> None:
        if self._attempt is not None:
            self._attempt.stopping = True
            self._running.cancel()
            self._update_buttons()

    def take_over(self, previous: Self) -> None:
        copy_entries(previous, self)
        self._typed_cards = previous.cards.text()
        if previous.plan is None:
            self.open_example()
        else:
            self.open_plan(previous.plan.path)

    def shutdown(self) -> None:
        self._timer.stop()
        self._opening.cancel()
        self.stop()
        if self._attempt is not None:
            self._attempt.ended.wait(30)

    def choose_task(self, number: int) -> None:
        self._chosen = number
        self._show_log()

    def _ask_for_plan(self) -> None:
        if path := self.ask_for_file(tr("Plan"), "*.yaml *.yml *.json"):
            self.open_plan(path)

    def _open_logs(self) -> None:
        if self._run is not None:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._run.log_folder or self._run.journal.folder))

    def _show_plan(self, opened: tuple[PlanRun, EventLog, tuple[int, ...], str]) -> None:
        if self.running_commands:
            return
        preview, log, cards, trouble = opened
        self._attempt, self._rehearsed = None, False
        typed, self._typed_cards = self._typed_cards, ""
        if cards or self.plan is None or self.plan.path != preview.plan.path:
            self.cards.setText(typed or ranks_text(cards))
        self._adopt(preview)
        self._chosen = None
        self.error.set_text(trouble)
        self.diagrams.follow(log)
        text = tr(
            "{name}: {tasks:,} tasks in {waves:,} waves. Nothing runs until you press Run; check the commands below."
        )
        if preview.resumed:
            text = tr(
                "{name}: {tasks:,} tasks in {waves:,} waves. An earlier run finished {done:,}; Resume skips those."
            )
        sizes = {"tasks": len(preview.plan.tasks), "waves": len(preview.scheduler.waves), "done": len(preview.resumed)}
        self.notice.set_text(text.format(name=preview.plan.name, **sizes), "info")
        self._update_buttons()
        self._update()

    def _adopt(self, run: PlanRun) -> None:
        self.plan, self._run, tasks = run.plan, run, run.plan.tasks
        self._fixed_columns = {
            "name": np.array([task.name for task in tasks], dtype=object),
            "wave": np.array([task.wave + 1 for task in run.scheduler.tasks]),
            "command": np.array([_command_text(task.command) for task in tasks], dtype=object),
        }

    def _start(self, *, rehearsal: bool, resume: bool = False) -> None:
        if self.plan is None or self._attempt is not None:
            return
        try:
            typed = parse_cards(self.cards.text()) if self.cards.text().strip() else ()
        except InputError as error:
            return self.show_error(error)
        shown, attempt = self.plan, _Attempt(rehearsal, self.keep_going.isChecked())

        def work(progress: Progress) -> None:
            try:
                cards = choose_cards(shown, typed)
                if rehearsal:
                    return rehearse(shown, cards, attempt.log, progress.stop)
                attempt.outdated = read_plan(shown.path) != shown  # run only commands that the user has been shown
                if not attempt.outdated:
                    attempt.run = PlanRun(shown, cards, listener=attempt.log, stop=progress.stop)
                    attempt.run.run(resume=resume, keep_going=attempt.keep_going)
            finally:
                attempt.ended.set()

        self._attempt = attempt
        self.error.set_text("")
        self._running.start(work)
        self._update_buttons()

    def _update(self) -> None:
        if (attempt := self._attempt) is not None:
            ended = attempt.ended.is_set()
            if not attempt.on_show and len(attempt.log):
                attempt.on_show, self._rehearsed = True, attempt.rehearsal
                self.diagrams.follow(attempt.log)
                if attempt.run is not None:
                    self._adopt(attempt.run)
            if ended:
                self._attempt = None
                self._update_buttons()
            if attempt.outdated and self.plan is not None:
                self.open_plan(
                    self.plan.path, tr("The file had changed, so nothing ran. This is the new plan; check it.")
                )
            elif attempt.on_show:
                self.notice.set_text(*_verdict(attempt, ended))
            if ended and attempt.run is not None:
                self._choose_failure(attempt.run)
        if self.isVisible():
            self._list_tasks()
            self._show_log()

    def _choose_failure(self, run: PlanRun) -> None:
        self._chosen = next((at for at, outcome in run.outcomes.items() if outcome.state == "failed"), self._chosen)

    def _update_buttons(self) -> None:
        idle, run = self._attempt is None, self._run
        for widget in (self.run_button, self.rehearse_button, self.cards, self.keep_going):
            widget.setEnabled(idle and run is not None)
        for widget in (self.open_button, self.example_button):
            widget.setEnabled(not self.running_commands)
        self.resume_button.setEnabled(idle and run is not None and run.journal.folder.is_dir() and not run.succeeded)
        self.stop_button.setEnabled(self._attempt is not None and not self._attempt.stopping)
        self.logs_button.setEnabled(run is not None and (self.running_commands or run.journal.folder.is_dir()))
        self.table.setVisible(run is not None)

    def _list_tasks(self) -> None:
        board, run = self.diagrams.board, self._run
        if run is None or len(board.states) != len(run.plan.tasks):
            return
        if self._listed == (listed := (run, board, board.changes, len(run.cards_of))):
            return
        self._listed = listed
        names = np.array([tr(STATE_NAMES[state]) for state in STATES], dtype=object)
        statuses, cards = np.full((2, len(board.states)), None, dtype=object)
        seconds = np.array(board.ends) - np.array(board.starts)
        if not self._rehearsed:
            for number, outcome in list(run.outcomes.items()):
                statuses[number], seconds[number] = outcome.exit_status, outcome.seconds
            for number, held in list(run.cards_of.items()):
                cards[number] = ranks_text(held)
        fixed, bar = self._fixed_columns, self.table.verticalScrollBar()
        scrolled = bar.value()
        columns = {tr("Task"): fixed["name"], tr("Wave"): fixed["wave"], tr("State"): names[np.array(board.states)]}
        columns |= {
            tr("Cards"): cards,
            tr("Exit status"): statuses,
            tr("Time (s)"): seconds,
            tr("Command"): fixed["command"],
        }
        self.table.set_frame(columns, 1)
        if self._chosen is not None:
            self.table.choose_row(self._chosen)
        bar.setValue(scrolled)

    def _show_log(self) -> None:
        text = title = ""
        if (run := self._run) is not None and (number := self._chosen) is not None:
            error = run.outcomes[number].error if number in run.outcomes else ""
            lines = (
                f"$ {self._fixed_columns['command'][number]}",
                run.log_tail(number).rstrip(),
                error and f"[{error}]",
            )
            title, text = run.plan.tasks[number].name, "\n".join(filter(None, lines))
        self.log_title.setText(tr("Log of {task}").format(task=title))
        self.log_pane.setVisible(bool(title))
        if text != self._log_text:
            bar = self.log.verticalScrollBar()
            position = None if bar.value() == bar.maximum() else bar.value()
            self._log_text = text
            self.log.setPlainText(text)
            bar.setValue(bar.maximum() if position is None else position)


def _command_text(command: str | tuple[str, ...]) -> str:
    return command if isinstance(command, str) else shlex.join(command)


def _verdict(attempt: _Attempt, ended: bool) -> tuple[str, str]:
    if (run := attempt.run) is None:
        return tr("Rehearsal: simulated pauses stand in for the commands, and no card is used."), "warning"
    if not ended:
        text = tr("Stopping every process…") if attempt.stopping else tr("Running {name}…").format(name=run.plan.name)
        return text, "info"
    if run.succeeded:
        return tr("{name}: every task is done.").format(name=run.plan.name), "success"
    if failed := [record for record in run.scheduler.records if not isinstance(record.exception, Cancelled | None)]:
        text = tr("{task} failed: {cause}. Later waves did not start; Resume goes on from here.")
        if attempt.keep_going:
            text = tr("{task} failed: {cause}. What depends on it did not start; Resume goes on from here.")
        return text.format(task=failed[0].label, cause=failed[0].exception), "error"
    return tr("Stopped. Resume goes on from here.") if attempt.stopping else "", "warning"
