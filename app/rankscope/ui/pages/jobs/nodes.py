"""The nodes that a job runs on, with the pods and ranks on each."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.jobs.runs import JobRun
from rankscope.jobs.service.replies import RemoteJob
from rankscope.ui.pages.jobs.polling import Poll, Work
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.pages.jobs.views import SteadyTable
from rankscope.ui.widgets.basics import Notice

POLL_MS = 15_000


class NodesView(QWidget):
    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service
        self._job: RemoteJob | None = None
        self._run: JobRun | None = None
        self._listed: list[str] = []
        self.problem, self.table = Notice(), SteadyTable("nodes", tr("Nodes"))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.problem)
        column.addWidget(self.table, 1)
        self.poll = Poll(service.workers, self, POLL_MS, self._prepare)
        self.poll.done.connect(self._arrived)
        self.poll.failed.connect(self._failed)

    def set_job(self, job: RemoteJob | None, run: JobRun | None) -> None:
        before, self._job, self._run = self._job, job, run
        if before is None or job is None or job.id != before.id:
            self._listed = []
            self.problem.set_text("")
            self.poll.restart()
        self._present()

    def _prepare(self) -> Work | None:
        client, job = self._service.client, self._job
        return None if client is None or job is None else lambda progress: client.nodes(job, progress)

    def _arrived(self, nodes: list[str]) -> None:
        self._listed = nodes
        self._present()
        self.problem.set_text("" if self.table.rows.rowCount() else tr("The job is on no node."), "info")

    def _failed(self, problem: Exception) -> None:
        self.problem.set_text(str(problem), "error")

    def _present(self) -> None:
        run, rows = self._run, []
        pods = [pod for pod in run.pods if pod.node and not pod.replaced] if run else []
        for node in dict.fromkeys([*(pod.node for pod in pods), *self._listed]):
            own = [pod for pod in pods if pod.node == node]
            ranks = sorted(rank for pod in own for rank in run.ranks_of(pod)) if run else []
            rows.append((node, ", ".join(pod.name for pod in own), ranks_text(ranks, 6) if ranks else ""))
        self.table.set_rows((tr("Node"), tr("Pods"), tr("Ranks")), list(rows))
