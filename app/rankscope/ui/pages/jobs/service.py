"""The page's connection to AIHC, and the pools and queues that it has listed. Silent until the user connects."""

from contextlib import suppress
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.runs import RunStore
from rankscope.jobs.service import account
from rankscope.jobs.service.client import Client
from rankscope.jobs.service.replies import Pool, Queue
from rankscope.jobs.service.signing import Keys
from rankscope.jobs.service.transport import TIMEOUT_S, ServiceError
from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.model import Target
from rankscope.progress import Progress
from rankscope.ui.state.workers import LatestJob, Workers


class NoKeys(InputError):
    pass


@dataclass(frozen=True)
class _Connection:
    client: Client
    pools: list[Pool]
    remarks: list[str]


class Service(QObject):
    changed = Signal()  # the connection, its pools or their queues
    connection_changed = Signal()
    keys_needed = Signal()
    told = Signal(str, str)  # text, tone

    def __init__(self, workers: Workers, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workers, self.timeout_s = workers, TIMEOUT_S
        self.client: Client | None = None
        self.runs = RunStore()
        self.pools: list[Pool] = []
        self._queues: dict[str, list[Queue]] = {}
        self._problems: dict[str, str] = {}
        self._loading: dict[str, LatestJob] = {}
        self._connecting, self._forgetting = LatestJob(workers, self), LatestJob(workers, self, quiet=True)
        self._connecting.done.connect(self._connected)
        self._connecting.failed.connect(self._failed)
        self._connecting.cancelled.connect(self.changed)
        self._forgetting.done.connect(self._forgot)
        self._forgetting.failed.connect(self._failed)

    @property
    def connecting(self) -> bool:
        return self._connecting.running

    def open(self, endpoint: str, typed: Keys | None = None, in_keyring: bool = False) -> None:
        timeout_s = self.timeout_s

        def work(progress: Progress) -> _Connection:
            progress.report(tr("Connecting to AIHC"))
            if (keys := typed or account.find_keys()) is None:
                raise NoKeys
            client = Client(endpoint, keys, timeout_s)
            try:
                pools, failures = client.pools(progress)
            except ServiceError as problem:
                if problem.code != "AccessDenied":
                    raise
                pools, failures = [], [problem]  # the keys are good, and may still submit to a pool typed in
            remarks = [tr("Some pools could not be listed. {problem}").format(problem=each) for each in failures]
            if typed and not account.keep_keys(typed, in_keyring=in_keyring) and in_keyring:
                remarks.append(tr("This computer has no keyring, so the keys last until Rankscope closes."))
            with suppress(OSError):
                account.save_endpoint(client.endpoint)
            return _Connection(client, pools, remarks)

        self._connecting.start(work)
        self._use(None, [])

    def take_over(self, previous: "Service") -> None:
        self.runs = previous.runs
        self._use(previous.client, previous.pools)

    def forget_keys(self) -> None:
        self._connecting.cancel()
        self._use(None, [])
        self._forgetting.start(lambda _: account.forget_keys())

    def pool(self, identifier: str) -> Pool | None:
        return next((pool for pool in self.pools if pool.id == identifier), None)

    def resolved(self, target: Target) -> Target:
        """The target with its pool's true kind, which a file or a typed ID does not tell."""
        pool = self.pool(target.pool)
        return replace(target, managed=pool.managed if pool else target.managed or target.pool == catalogue.SERVERLESS)

    def queues(self, pool: str) -> list[Queue]:
        """The queues known so far. The first call for a pool starts loading them."""
        if pool not in self._loading:
            self.refresh_queues(pool)
        return self._queues.get(pool, [])

    def queue(self, target: Target) -> Queue | None:
        return next((queue for queue in self.queues(target.pool) if queue.target.queue == target.queue), None)

    def queue_problem(self, target: Target) -> str:
        if target.pool in self._problems:
            return self._problems[target.pool]
        if self.pools and target.pool and not self._members(target.pool):
            return tr("The service does not list this pool for this account.")
        if target.queue and target.pool in self._queues and self.queue(target) is None:
            return tr("The pool does not list the queue {queue}.").format(queue=target.queue)
        return ""

    def refresh_queues(self, pool: str) -> None:
        client, members = self.client, self._members(pool)
        if client is None or not members:
            return
        if pool not in self._loading:
            self._loading[pool] = LatestJob(self.workers, self, quiet=True)
            self._loading[pool].done.connect(self._listed)

        def work(progress: Progress) -> tuple[str, list[Queue], str]:
            try:
                return pool, [queue for member in members for queue in client.queues(member, progress)], ""
            except (InputError, OSError) as problem:
                return pool, [], tr("The queues could not be listed. {problem}").format(problem=problem)

        if not self._loading[pool].running:
            self._loading[pool].start(work)

    def _members(self, pool: str) -> list[Pool]:
        return [each for each in self.pools if each.id == pool or (each.managed and pool == catalogue.SERVERLESS)]

    def _use(self, client: Client | None, pools: list[Pool]) -> None:
        for job in self._loading.values():
            job.cancel()
        self.client, self.pools = client, pools
        self._queues, self._problems, self._loading = {}, {}, {}
        self.changed.emit()
        self.connection_changed.emit()

    def _connected(self, connection: _Connection) -> None:
        self._use(connection.client, connection.pools)
        self.told.emit(" ".join(connection.remarks), "warning")

    def _failed(self, problem: Exception) -> None:
        self.changed.emit()
        if isinstance(problem, NoKeys):
            self.keys_needed.emit()
        else:
            self.told.emit(str(problem), "error")

    def _forgot(self) -> None:
        self.told.emit(tr("The keys are forgotten. Any in the environment remain there."), "info")

    def _listed(self, result: tuple[str, list[Queue], str]) -> None:
        pool, queues, problem = result
        if problem:
            self._problems[pool] = problem
        else:
            self._problems.pop(pool, None)
            self._queues[pool] = queues
        self.changed.emit()
