"""The Watch view: a queue's jobs, a page at a time, over the chosen job's details."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QColor, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QSplitter,
    QStackedLayout,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from rankscope.i18n import tr
from rankscope.jobs.service.client import JobPage
from rankscope.jobs.service.replies import RemoteJob, number, text
from rankscope.jobs.spec.catalogue import STATES
from rankscope.jobs.spec.model import Job, Target
from rankscope.ui import theme
from rankscope.ui.pages.jobs.detail import POLL_MS, JobDetail, state_look
from rankscope.ui.pages.jobs.editor import Editor
from rankscope.ui.pages.jobs.polling import Poll, Work, local_time
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.pages.jobs.targets import pool_field, queue_field
from rankscope.ui.pages.jobs.views import SteadyTable
from rankscope.ui.widgets.basics import EmptyState, Notice, button, fill_combo, label

TYPING_DELAY_MS = 300
STATE_COLUMN = 1


def _row(job: RemoteJob) -> tuple[object, ...]:
    cards = number(job.raw, "gpuCount") or 0.0
    return (
        job.name,
        state_look(job.status)[0],
        job.target.queue,
        int(cards) if cards.is_integer() else cards,
        local_time(text(job.raw, "createdAt")),
        local_time(text(job.raw, "finishedAt")),
        job.id,
    )


class _StateColours(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        colours = theme.current()
        by_role = {"success": colours.success_text, "error": colours.danger_text, "warning": colours.warning_text}
        if colour := by_role.get(dict(map(state_look, STATES)).get(index.data(), "")):
            for role in (QPalette.ColorRole.Text, QPalette.ColorRole.HighlightedText):
                option.palette.setColor(role, QColor(colour))


class Watcher(QWidget):
    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service
        self._where = Editor(self)  # of its job, only the pool and the queue are used
        self._target = Target()
        self.jobs: list[RemoteJob] = []
        self._page_starts = [0]  # how many jobs come before each page seen so far; the service may cap their size
        self.pool = pool_field(self._where, service)
        self.queue = queue_field(self._where, service, tr("all queues"))
        self.name, self.state = QLineEdit(), QComboBox()
        self.name.setPlaceholderText(tr("Filter by name"))
        self.name.setAccessibleName(tr("Filter by name"))
        self.state.setAccessibleName(tr("State"))
        fill_combo(self.state, [(tr("Any state"), ""), *((tr(state), state) for state in STATES)])
        self.range = label(role="muted")
        self.newer_button, self.older_button = button("‹", self._newer), button("›", self._older)
        for pager, title in ((self.newer_button, tr("Newer jobs")), (self.older_button, tr("Older jobs"))):
            pager.setAccessibleName(title)
            pager.setToolTip(title)
        self.problem, self.table, self.detail = Notice(), SteadyTable("jobs", tr("Jobs")), JobDetail(service)
        self.table.setItemDelegateForColumn(STATE_COLUMN, _StateColours(self.table))
        self.empty = EmptyState()
        self._lay_out()

        self.poll = Poll(service.workers, self, POLL_MS, self._prepare)
        self.poll.done.connect(self._listed)
        self.poll.failed.connect(self._failed)
        self._typing = QTimer(self, singleShot=True, interval=TYPING_DELAY_MS)
        self._typing.timeout.connect(self._reload)
        self.name.textEdited.connect(self._typed)
        self.state.activated.connect(self._reload)
        self._where.changed.connect(self._present_target)
        service.changed.connect(self._present_target)
        service.connection_changed.connect(self._start_over)
        self.table.row_chosen.connect(self._chosen)
        self.table.rows.modelReset.connect(self._reselect, Qt.ConnectionType.QueuedConnection)
        self.detail.acted.connect(self.poll.restart)
        self._start_over()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for field in (self.pool, self.queue):
            field.setFixedHeight(field.control.sizeHint().height())

    def _lay_out(self) -> None:
        row = QHBoxLayout()
        row.setContentsMargins(12, 8, 10, 8)
        row.setSpacing(8)
        for field, share in ((self.pool, 4), (self.queue, 3)):
            row.addWidget(label(field.title.text(), "muted"))
            row.addWidget(field.untitled(), share)
        row.addWidget(self.name, 2)
        for widget in (self.state, self.range, self.newer_button, self.older_button):
            row.addWidget(widget)
        listing = QWidget()
        self._stack = QStackedLayout(listing)
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self.table)
        splitter = QSplitter(Qt.Orientation.Vertical)
        splitter.setChildrenCollapsible(False)
        splitter.addWidget(listing)
        splitter.addWidget(self.detail)
        splitter.setSizes([3800, 6200])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(row)
        column.addWidget(self.problem)
        column.addWidget(splitter, 1)

    def suggest(self, target: Target) -> None:
        """Watch this queue, unless one is being watched already."""
        if not self._target.pool and (target.pool or self._service.pools):
            self._watch(target if target.pool else Target(self._service.pools[0].id))

    def show_job(self, target: Target, job_id: str, name: str) -> None:
        self.name.clear()
        self.state.setCurrentIndex(0)
        self._watch(target)
        self.detail.set_job(RemoteJob(job_id, name, "", target))
        self.detail.show()

    def shutdown(self) -> None:
        for timer in self.findChildren(QTimer):
            timer.stop()

    def _watch(self, target: Target) -> None:
        self._where.amend(Job().sent_to(target))
        self._reload()

    def _present_target(self) -> None:
        for field in (self.pool, self.queue):
            field.present(self._where.job)
        if (target := self._service.resolved(self._where.job.target)) != self._target:
            self._target = target
            self.poll.cancel()
            self.detail.set_job(None)
            self._typed()

    def _typed(self) -> None:
        self._typing.start()

    def _start_over(self) -> None:
        self.detail.set_job(None)
        self._reload()

    def _reload(self) -> None:
        self._typing.stop()
        self._page_starts = [0]
        self._turn()

    def _newer(self) -> None:
        self._page_starts.pop()
        self._turn()

    def _older(self) -> None:
        self._page_starts.append(self._page_starts[-1] + len(self.jobs))
        self._turn()

    def _turn(self) -> None:
        self._show(JobPage([], 0))
        if self._service.client is None:
            self.empty.set_text(tr("Not connected"), tr("Connect to AIHC to list the jobs of a queue."))
        elif not self._target.pool:
            self.empty.set_text(tr("Choose a pool"))
        elif self._target.managed and not self._target.queue:
            self.empty.set_text(tr("Choose a queue"), tr("A fully managed pool lists its jobs by queue."))
        else:
            self.empty.set_text(tr("Loading…"))
        self.poll.restart()

    def _prepare(self) -> Work | None:
        client, target, page = self._service.client, self._target, len(self._page_starts)
        if client is None or not target.pool or (target.managed and not target.queue) or self._typing.isActive():
            return None
        name, status = self.name.text().strip(), self.state.currentData()
        return lambda progress: client.jobs(target, progress, page, name, status)

    def _listed(self, page: JobPage) -> None:
        self._show(page)
        filtered = self.name.text() or self.state.currentData()
        self.empty.set_text(tr("No jobs"), tr("None matches the filter.") if filtered else "")

    def _failed(self, problem: Exception) -> None:
        self.problem.set_text(str(problem), "error")
        self.empty.set_text(tr("The jobs could not be listed"))

    def _show(self, page: JobPage) -> None:
        self.jobs, start = page.jobs, self._page_starts[-1]
        self.problem.set_text("")
        headers = (tr("Name"), tr("State"), tr("Queue"), tr("Cards"), tr("Created at"), tr("Finished at"), tr("ID"))
        self.table.set_rows(headers, [_row(job) for job in page.jobs])
        self._stack.setCurrentIndex(int(bool(page.jobs)))
        self.detail.setVisible(bool(page.jobs) or self.detail.job is not None)
        shown = tr("{first}–{last} of {total}").format(first=start + 1, last=start + len(page.jobs), total=page.total)
        self.range.setText(shown if page.jobs else "")
        self.newer_button.setEnabled(len(self._page_starts) > 1)
        self.older_button.setEnabled(bool(page.jobs) and start + len(page.jobs) < page.total)

    def _reselect(self) -> None:
        position = self.table.verticalScrollBar().value()
        for row, job in enumerate(self.jobs):
            if self.detail.job is not None and job.id == self.detail.job.id:
                self.table.choose_row(row)
        self.table.verticalScrollBar().setValue(position)

    def _chosen(self, row: int) -> None:
        if self.detail.job is None or self.jobs[row].id != self.detail.job.id:
            self.detail.set_job(self.jobs[row])
