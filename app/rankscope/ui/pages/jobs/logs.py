"""One pod's log, followed."""

import re
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.jobs.service.client import LogCursor
from rankscope.jobs.service.following import COLOUR_CODES, PodLog, secrets_in
from rankscope.jobs.service.replies import RemoteJob
from rankscope.jobs.spec.secrets import hide_known
from rankscope.progress import Progress
from rankscope.ui.pages.jobs.polling import Poll, Work
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.pages.jobs.views import CodeView
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import Notice, button, fill_combo, label, labelled, restyle

POLL_MS = 2000
MAX_LINES = 20_000
MAX_LINE_LENGTH = 4000


def readable(entry: str, secrets: list[str]) -> list[str]:
    """Lines as a terminal would leave them: no colour codes, and of a progress bar only its last state."""
    lines = [
        line.rstrip("\r").rpartition("\r")[2] for line in COLOUR_CODES.sub("", entry).removesuffix("\n").split("\n")
    ]
    lines = [hide_known(line, secrets) for line in lines]
    return [line if len(line) <= MAX_LINE_LENGTH else line[:MAX_LINE_LENGTH] + "…" for line in lines]


class LogView(QWidget):
    told = Signal(str, str)

    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service
        self._job: RemoteJob | None = None
        self._cursor, self._count, self._due = LogCursor(), 0, True
        self._seeking = False  # find the search text once the log is read
        self._pods: list[tuple[str, object]] = []
        self.pod, self.follow, self.search = QComboBox(), QCheckBox(tr("Follow")), QLineEdit()
        self.status, self.problem, self.text = label(role="muted"), Notice(), CodeView(tr("Log"))
        self.pod.setMaximumWidth(320)
        self.follow.setChecked(True)
        self.search.setPlaceholderText(tr("Find"))
        self.search.setAccessibleName(tr("Find in the log"))
        self.search.setMaximumWidth(160)
        self.text.setMaximumBlockCount(MAX_LINES)
        self.text.setLineWrapMode(CodeView.LineWrapMode.NoWrap)
        row = QHBoxLayout()
        for widget in (labelled(tr("Pod"), self.pod), self.follow, self.status):
            row.addWidget(widget)
        row.addStretch()
        row.addWidget(self.search)
        self.save_button = button(tr("Save Whole Log…"), self.save)
        row.addWidget(self.save_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 8, 10, 8)
        column.addLayout(row)
        column.addWidget(self.problem)
        column.addWidget(self.text, 1)
        self.poll = Poll(service.workers, self, POLL_MS, self._prepare)
        self.poll.done.connect(self._append)
        self.poll.failed.connect(self._failed)
        self._saving = LatestJob(service.workers, self)
        self._saving.done.connect(self._saved)
        self._saving.failed.connect(self._not_saved)
        for ending in (self._saving.done, self._saving.failed, self._saving.cancelled):
            ending.connect(self._allow_saving)
        self.pod.currentIndexChanged.connect(self._start_over)
        self.follow.toggled.connect(self.poll.tick)
        self.search.returnPressed.connect(self.find_next)

    def set_job(self, job: RemoteJob | None) -> None:
        before, pod = self._job, self.pod.currentData()
        self._job = job
        pods: list[tuple[str, object]] = (
            list({each.name: (each.name, each.name) for each in job.pods}.values()) if job else []
        )
        if pods != self._pods:
            self._pods = pods
            fill_combo(self.pod, pods, pod)
        if before is None or job is None or job.id != before.id or pod != self.pod.currentData():
            self._start_over()
        elif job.final and not before.final:
            self._due = self._due or self.follow.isChecked()  # the lines that it wrote before it ended
            self.poll.restart()

    def show_pod(self, name: str, sought: str = "") -> None:
        self.pod.setCurrentIndex(max(0, self.pod.findData(name)))
        if sought:
            self.search.setText(sought)
            self.search.setCursorPosition(0)
            self._seeking = self._due
            if not self._due:
                self.find_next()

    def find_next(self) -> None:
        found = self.text.find(self.search.text())
        if not found:
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            found = self.text.find(self.search.text())
        restyle(self.search, "invalid", not found)
        if not found and self.search.text() and self._count > MAX_LINES:
            text = tr("That is not in the last {shown:,} lines. Save the whole log to search the rest.")
            self.told.emit(text.format(shown=MAX_LINES), "info")

    def save(self) -> None:
        """The whole log, read afresh: the view holds only its end."""
        client, job, pod = self._service.client, self._job, self.pod.currentData()
        if client is None or job is None or not pod:
            return
        name = re.sub(r"[^\w.-]+", "-", pod)
        if chosen := QFileDialog.getSaveFileName(self, tr("Save Log"), f"{name}.log", "LOG (*.log)")[0]:
            log = PodLog(client.patient(), job, pod)
            self.save_button.setEnabled(False)
            self._saving.start(lambda progress: (chosen, log.save(Path(chosen), progress)))

    def _saved(self, result: tuple[str, int]) -> None:
        self.told.emit(tr("Saved {count:,} lines as {file}.").format(file=result[0], count=result[1]), "success")

    def _not_saved(self, problem: Exception) -> None:
        self.told.emit(tr("The log was not saved. {problem}").format(problem=problem), "error")

    def _allow_saving(self) -> None:
        self.save_button.setEnabled(True)

    def _start_over(self) -> None:
        self._cursor, self._count, self._due = LogCursor(), 0, True
        self.text.clear()
        self.text.setPlaceholderText(tr("Loading…") if self._pods else tr("The job has no pods yet."))
        self.status.setText("")
        self.problem.set_text("")
        self.poll.restart()

    def _prepare(self) -> Work | None:
        client, job, pod, cursor = self._service.client, self._job, self.pod.currentData(), self._cursor
        if client is None or job is None or not pod or not (self._due or (self.follow.isChecked() and not job.final)):
            return None

        def work(progress: Progress) -> tuple[list[str], LogCursor]:
            entries, after = client.logs(job, pod, cursor, progress)
            secrets = secrets_in(job)
            return [line for entry in entries for line in readable(entry, secrets)], after

        return work

    def _append(self, result: tuple[list[str], LogCursor]) -> None:
        lines, self._cursor = result
        self._count += len(lines)
        self._due = self._cursor.more
        if lines:
            self.text.appendPlainText("\n".join(lines[-MAX_LINES:]))
        self.text.setPlaceholderText(tr("The pod has logged nothing yet."))
        self.problem.set_text("")
        status = tr("Last {shown:,} of {count:,} lines") if self._count > MAX_LINES else tr("Lines: {count:,}")
        self.status.setText(status.format(shown=MAX_LINES, count=self._count))
        if self._due:
            self.poll.tick()
        elif self._seeking:
            self._seeking = False
            self.find_next()

    def _failed(self, problem: Exception) -> None:
        self.problem.set_text(str(problem), "error")
