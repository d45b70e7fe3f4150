"""One rank's part in a run.

A local wave runs on every rank, unchecked. For a shared wave the ranks meet twice: to compare their tasks, and to
exchange what came of them. Then they sync. They meet once more at the end, so that a rank with a wave too many is told.
"""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import torch

from rankscope.errors import Cancelled
from rankscope.i18n import tr
from rankscope.scheduling.events import Event, TaskFinished, TaskStarted, TaskSynced
from rankscope.scheduling.executors import RankFailed
from rankscope.scheduling.ranks.channel import Channel
from rankscope.scheduling.ranks.collectives import Broadcaster, collectives_refused
from rankscope.scheduling.ranks.modules import LockedModules
from rankscope.scheduling.running import SyncContext, WaveWorker, log
from rankscope.scheduling.waves import Task, TaskRecord, Wave

if TYPE_CHECKING:
    from rankscope.scheduling.ranks.executor import TorchDistributedExecutor

SHORT_DIGITS = 8  # of a fingerprint: enough to say which task differs, once the wave's full digest has
MAX_ERROR_CHARACTERS = 2000


class TaskReport(NamedTuple):
    """What the rank that ran a task tells the others."""

    position: int
    start_s: float  # since the wave began, as the ranks' clocks are unrelated
    seconds: float
    error: str
    cancelled: bool
    description_bytes: int


class RankRunner(WaveWorker):
    executor: TorchDistributedExecutor

    def __enter__(self) -> Self:
        self.rank = self.executor.rank
        self._channel = Channel(self.executor.group, self.executor.timeout, self.executor.silence, self._relay_notes)
        self._wire = Broadcaster(self.executor.group, self._channel.wait)
        self._audience, self.listener = self.listener, self._announce
        self._announcing = threading.RLock()
        self._tasks: list[Task] = []  # of the shared wave under way
        self._positions: dict[int, int] = {}  # by task number, while rank 0 is to be told of them
        self._began = 0.0
        self._ended = False  # whether the others already know that this rank's run is over
        self._channel.open()
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            try:
                if error is None and not self._ended:
                    self._agree([])
            except Exception as late:
                error = late
            if error is not None and error is not self._channel.trouble and not self._ended:
                text = tr("Rank {rank} failed: {cause}").format(rank=self.rank, cause=_cause(error))
                cause = self._channel.explain(error, RankFailed(text))
                if isinstance(error, Exception):
                    raise cause from error
            elif error is not None:
                raise error
        finally:
            self._channel.close()

    def run(self, wave: Wave, tasks: list[Task]) -> None:
        super().run(wave, tasks)
        failed = [task for task in tasks if task.record and _failed(task.record)]
        if failed and not (wave.parallel and not wave.disabled):
            # The others may be in a collective that this rank will never join, so it cannot wait for them.
            record = failed[0].record
            assert record is not None and record.exception is not None
            error = record.exception
            own = RankFailed(_failure_text(failed[0], self.rank, _cause(error)))
            cause = self._channel.explain(error, own)
            self._ended = True
            self.stop.set()
            if not isinstance(cause, RankFailed):
                raise cause from error
            if isinstance(error, RuntimeError) and str(error)[:80] not in str(cause):
                # Most likely a collective that broke because another rank had failed and left.
                cause.__cause__, record.exception = error, cause
            log.error("%s", cause)

    def _share(self, tasks: list[Task]) -> None:
        sync_default = isinstance(self.model, torch.nn.Module)
        locked = [LockedModules(self.model, task.dependencies) if sync_default else None for task in tasks]
        with self._announcing:
            self._tasks, self._began = tasks, perf_counter()
        if (leader := self._agree(tasks, _tied_groups(locked))) is None:
            return
        self._began = perf_counter()
        if self.rank and leader["listens"]:
            self._positions = {task.number: at for at, task in enumerate(tasks)}
        mine = []
        with collectives_refused():
            for position in self._my_positions(leader["groups"]):
                if self._channel.trouble is not None:
                    raise self._channel.trouble
                task = tasks[position]
                lease = self.pool.request(task.slots, holder=task.name) if self.pool else None
                self._work(self.executor, self.rank, (task, lease), lambda: None)
                mine += [position] if task.record else []
        self._positions = {}
        descriptions = {at: self._describe(tasks[at], locked[at]) for at in mine}
        reports = [self._report(at, tasks[at], len(descriptions[at])) for at in mine]
        sizes = self._take_in(self._channel.meet({"reports": reports, "stopped": self.stop.is_set()}))
        for at, task in enumerate(tasks):
            if task.record is not None:
                self._sync_task(task, task.record, locked[at], descriptions.get(at, b""), sizes[at])
                locked[at] = None  # lets go of the tensors that the task replaced

    def _sync(self, tasks: list[Task]) -> None:
        """`_share` has done it."""

    def _agree(self, tasks: list[Task], groups: list[list[int]] | None = None) -> dict[str, Any] | None:
        """Check that every rank has come with these tasks. Gives rank 0's message, or None if a rank was stopped."""
        message = {
            "digest": hashlib.sha256("".join(task.fingerprint for task in tasks).encode()).hexdigest(),
            "prints": [task.fingerprint[:SHORT_DIGITS] for task in tasks],
            "stopped": self.stop.is_set(),
            "shared_queue": self.shared_queue,
            "listens": self._audience is not None,
            "groups": None if self.rank else groups,
        }
        messages = self._channel.meet(message)
        if any(each["stopped"] for each in messages):
            self._ended = True
            self.stop.set()
            return None
        if mismatch := _mismatch(messages, tasks):
            self._ended = True
            raise RankFailed(mismatch)
        self.shared_queue = messages[0]["shared_queue"]
        return messages[0]

    def _my_positions(self, groups: list[list[int]]) -> Iterator[int]:
        size = self._channel.size
        if not self.shared_queue:
            yield from chain(*(group for group in groups if self._tasks[group[0]].position % size == self.rank))
            return
        number = self.rank  # every rank is free at the start, so the first round needs no queue
        while number < len(groups):
            yield from groups[number]
            if self.stop.is_set():
                return
            number = size + self._channel.take_number()

    def _describe(self, task: Task, locked: LockedModules | None) -> bytes:
        """A failed task's changes are sent too, so that the copies stay equal."""
        assert task.record is not None
        if locked is None or task.sync_fn or not task.dependencies:
            return b""
        try:
            return locked.describe()
        except Exception as error:
            text = tr("A new module cannot be pickled ({cause}); define it at the top level, or give a sync_fn")
            task.record.exception = task.record.exception or RankFailed(text.format(cause=error))
            self._announce_end(task, task.record)
            return b""

    def _report(self, position: int, task: Task, description_bytes: int) -> TaskReport:
        record = task.record
        assert record is not None
        error = "" if record.exception is None else _cause(record.exception)
        start_s, cancelled = record.start_time_s - self._began, isinstance(record.exception, Cancelled)
        return TaskReport(position, start_s, record.exec_time_s, error, cancelled, description_bytes)

    def _take_in(self, messages: list[dict[str, Any]]) -> dict[int, int]:
        """Give this rank a record of what the others ran. Returns the size of each task's description."""
        self._relay_notes()
        sizes = {}
        for rank, message in enumerate(messages):
            if message["stopped"]:
                self.stop.set()
            for report in map(TaskReport._make, message["reports"]):
                task, sizes[report.position] = self._tasks[report.position], report.description_bytes
                failure = _failure_text(task, rank, report.error) if report.error and not report.cancelled else ""
                if failure:
                    log.error("%s", failure)
                if rank == self.rank:
                    continue
                record = TaskRecord(task.task_id, rank, None, list(task.dependencies), label=task.label)
                record.start_time_s, record.exec_time_s = self._began + report.start_s, report.seconds
                record.exception = RankFailed(failure) if failure else Cancelled() if report.cancelled else None
                task.record = record
                if self.rank:  # rank 0 has heard of it already
                    self._announce(TaskStarted(record.start_time_s, self.run_id, task.number, rank))
                if self.rank or failure:
                    self._announce_end(task, record)
        return sizes

    def _sync_task(
        self, task: Task, record: TaskRecord, locked: LockedModules | None, description: bytes, size: int
    ) -> None:
        context = SyncContext(self.model, self.rank, self._channel.size)
        began, source = perf_counter(), record.executor_rank

        def own_sync(module: Any) -> None:
            if record.exception is None:
                module.distributed_sync(record, context)

        try:
            if task.sync_fn and record.exception is None:
                task.sync_fn(record, context)
            elif locked is not None and size:
                locked.sync(self._wire.send_bytes(description, size, source), source, self._wire, own_sync)
            else:
                return
        except Exception as error:
            # The ranks may be out of step in their collectives now, so nothing more can be sent.
            text = tr("Syncing task {task} failed on rank {rank}: {cause}")
            own = RankFailed(text.format(task=task.name, rank=self.rank, cause=_cause(error)))
            record.exception = self._channel.explain(error, own)
            self._announce_end(task, record)
            if record.exception is error:
                raise
            raise record.exception from error
        record.sync_time_s = perf_counter() - began
        self._announce(TaskSynced(perf_counter(), self.run_id, task.number, record.sync_time_s))

    def _announce(self, event: Event) -> None:
        if isinstance(event, TaskStarted | TaskFinished) and event.task in self._positions:
            position, since = self._positions[event.task], event.time - self._began
            self._channel.send_note([isinstance(event, TaskStarted), position, since, *event[3:]])
        if self._audience is not None:
            with self._announcing:
                self._audience(event)

    def _relay_notes(self) -> None:
        """On rank 0, pass on the others' starts and ends as they happen, even while this rank is in a task."""
        if self.rank == 0 and self._audience is not None:
            with self._announcing, suppress(RuntimeError):
                for started, position, since, *rest in self._channel.read_notes():
                    kind = TaskStarted if started else TaskFinished
                    self._audience(kind(self._began + since, self.run_id, self._tasks[position].number, *rest))


def _tied_groups(locked: list[LockedModules | None]) -> list[list[int]]:
    """Positions that one rank must run in order: tasks that reach one tensor by different paths stay together."""
    group_of = list(range(len(locked)))

    def first(at: int) -> int:
        while group_of[at] != at:
            at = group_of[at]
        return at

    holders: dict[int, int] = {}
    for at, modules in enumerate(locked):
        for identity in modules.identities() if modules else ():
            earlier, later = sorted((first(holders.setdefault(identity, at)), first(at)))
            group_of[later] = earlier
    groups: dict[int, list[int]] = {}
    for at in range(len(locked)):
        groups.setdefault(first(at), []).append(at)
    return list(groups.values())


def _mismatch(messages: list[dict[str, Any]], tasks: list[Task]) -> str:
    first = messages[0]["prints"]
    for rank, message in enumerate(messages):
        if len(prints := message["prints"]) != len(first):
            text = tr("submit mismatch: the next shared wave has {first} tasks on rank 0 and {count} on rank {rank}")
            return text.format(first=len(first), count=len(prints), rank=rank)
    for rank, message in enumerate(messages):
        if message["digest"] != messages[0]["digest"]:
            index = next((at for at, each in enumerate(message["prints"]) if each != first[at]), 0)
            text = tr(
                "semantic mismatch at index {index} ({task}): "
                "ranks 0 and {rank} submitted different functions, arguments or dependencies"
            )
            return text.format(index=index, task=tasks[index].name, rank=rank)
    return ""


def _failed(record: TaskRecord) -> bool:
    return not isinstance(record.exception, Cancelled | None)


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:MAX_ERROR_CHARACTERS].removesuffix(": ")


def _failure_text(task: Task, rank: int, cause: str) -> str:
    return tr("Task {task} failed on rank {rank}: {cause}").format(task=task.name, rank=rank, cause=cause)
