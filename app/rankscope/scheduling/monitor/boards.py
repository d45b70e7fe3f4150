"""The state that the diagrams draw, rebuilt from nothing but the schedulers' events."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import CONTINUOUS, UNIQUE, IntEnum, verify
from math import isnan, nan
from time import perf_counter
from typing import Any, Generic, TypeVar

from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import tr
from rankscope.scheduling import events
from rankscope.scheduling.monitor.wording import STATE_NAMES, cards_taken_text, why_wave_opened


@verify(UNIQUE, CONTINUOUS)
class TaskState(IntEnum):
    """The numbers index arrays. Events and `STATE_NAMES` go by the name in lower case."""

    PENDING = 0
    WAITING = 1
    RUNNING = 2
    DONE = 3
    FAILED = 4
    STOPPED = 5
    SKIPPED = 6


PENDING, WAITING, RUNNING = TaskState.PENDING, TaskState.WAITING, TaskState.RUNNING
DONE, FAILED, STOPPED, SKIPPED = TaskState.DONE, TaskState.FAILED, TaskState.STOPPED, TaskState.SKIPPED
STATES = tuple(state.name.lower() for state in sorted(TaskState))
_STATE_NAMED = {state.name.lower(): state for state in TaskState}
MAX_HISTORY = 200_000
Sink = TypeVar("Sink", bound=events.Listener)


@dataclass
class WaveRow:
    title: str  # of its run
    number: int  # within its run, from 1
    opener: events.TaskSubmitted
    tasks: list[int] = field(default_factory=list)
    counts: list[int] = field(default_factory=lambda: [0] * len(STATES))

    @property
    def reason(self) -> str:
        return why_wave_opened(self.opener.opened_by, self.opener.label, self.opener.parallel)


class Board:
    """A listener, for one thread. Tasks are numbered as they are submitted, across runs."""

    def __init__(self) -> None:
        self.changes = 0
        self.began: float | None = None
        self.latest = 0.0

        self.cards: dict[int, list[int]] = {}
        self.card_of: dict[int, int] = {}
        self.holders: dict[int, events.Granted] = {}  # by slot
        self.queue: dict[int, events.Queued] = {}  # by lease, in order
        self.backlog = events.Backlog(0.0, 0, False)
        self.taken_cards: tuple[int, ...] = ()  # by another process
        self.times, self.busy, self.waiting = array("d"), array("i"), array("i")
        self._granted: dict[int, events.Granted] = {}

        self.waves: list[WaveRow] = []
        self.tasks: list[events.TaskSubmitted] = []
        self.wave_of, self.lanes, self.starts, self.ends = array("i"), array("i"), array("d"), array("d")
        self.states = bytearray()
        self.counts = [0] * len(STATES)
        self.errors: dict[int, str] = {}
        self.run_error = ""
        self.sync_s: dict[int, float] = {}
        self.lane_count = self.widest_wave = self.longest_label = self.latest_started = 0
        self.open_runs: set[int] = set()
        self._runs: dict[int, tuple[list[int], list[int]]] = {}  # each run's tasks and waves, as numbered here
        self._busy_lanes: set[int] = set()

    def __call__(self, event: events.Event) -> None:
        self.changes += 1
        self.latest = max(self.latest, event.time)
        _HANDLERS[type(event)](self, event)

    @property
    def active(self) -> bool:
        return bool(self.open_runs or self.holders or self.queue)

    @property
    def run_count(self) -> int:
        return len(self._runs)

    @property
    def titles(self) -> list[str]:
        return list(dict.fromkeys(wave.title for wave in self.waves if wave.title))

    def wait_reason(self, waiter: events.Queued) -> str:
        head, idle = next(iter(self.queue.values())), len(self.card_of) - len(self.holders)
        if waiter is head and self.taken_cards:
            return cards_taken_text(self.taken_cards)
        if waiter is head:
            return tr("needs {wanted}, {idle} idle").format(wanted=waiter.wanted, idle=idle)
        return tr("behind {holder}").format(holder=head.holder or f"#{head.lease}")

    def backlog_text(self) -> str:
        text = tr("{count:,} held to form a batch") if self.backlog.forming_batch else tr("{count:,} wait for a caller")
        return text.format(count=self.backlog.requests)

    def describe_slot(self, slot: int, now: float) -> str:
        place = tr("Card {card}, slot {slot}").format(card=self.card_of[slot], slot=slot)
        if (grant := self.holders.get(slot)) is None:
            return f"{place}\n{tr('Idle')}"
        held = tr("Held by {holder} for {time}\nIts lease: slots {slots}").format(
            holder=grant.holder or f"#{grant.lease}",
            time=duration_text(max(0, now - grant.time) * 1e9),
            slots=ranks_text(grant.slots, 8),
        )
        return f"{place}\n{held}"

    def describe_task(self, task: int, now: float) -> str:
        submitted = self.tasks[task]
        lines = [submitted.label, tr(STATE_NAMES[STATES[self.states[task]]])]
        if not isnan(self.starts[task]):
            seconds = (now if isnan(self.ends[task]) else self.ends[task]) - self.starts[task]
            text = tr("Worker {worker}, {time}")
            lines.append(text.format(worker=self.lanes[task], time=duration_text(max(0, seconds) * 1e9)))
        if task in self.sync_s:
            lines.append(tr("Synced in {time}").format(time=duration_text(self.sync_s[task] * 1e9)))
        if submitted.dependencies:
            more = ("…",) if len(submitted.dependencies) > 6 else ()
            lines.append(tr("Locks: {paths}").format(paths=", ".join(submitted.dependencies[:6] + more)))
        return "\n".join([*lines, *filter(None, [self.errors.get(task, "")[:400]])])

    def describe_wave(self, index: int) -> str:
        wave = self.waves[index]
        counts = [f"{tr(STATE_NAMES[STATES[state]])}: {count:,}" for state, count in enumerate(wave.counts) if count]
        heading = tr("Wave {number}: {reason}").format(number=wave.number, reason=wave.reason)
        return "\n".join(filter(None, [wave.title, heading, ", ".join(counts)]))

    def _slot_added(self, event: events.SlotAdded) -> None:
        self.cards.setdefault(event.group, []).append(event.slot)
        self.card_of[event.slot] = event.group

    def _queued(self, event: events.Queued) -> None:
        self.queue[event.lease] = event
        self._sample(event.time)

    def _grant(self, event: events.Granted) -> None:
        self.queue.pop(event.lease, None)
        self._granted[event.lease] = event
        self.holders.update(dict.fromkeys(event.slots, event))
        self._sample(event.time)

    def _released(self, event: events.Released) -> None:
        self.queue.pop(event.lease, None)
        if grant := self._granted.pop(event.lease, None):
            for slot in grant.slots:
                del self.holders[slot]
        self._sample(event.time)

    def _backlog(self, event: events.Backlog) -> None:
        self.backlog = event
        self._sample(event.time)

    def _cards_taken(self, event: events.CardsTaken) -> None:
        self.taken_cards = event.cards

    def _sample(self, time: float) -> None:
        self.began = time if self.began is None else self.began
        if self.times and self.times[-1] == time:  # only the last state of an instant ever lasted
            del self.times[-1], self.busy[-1], self.waiting[-1]
        if len(self.times) > MAX_HISTORY:
            for series in (self.times, self.busy, self.waiting):
                del series[: MAX_HISTORY // 2]
        self.times.append(time)
        self.busy.append(len(self.holders))
        self.waiting.append(len(self.queue) + self.backlog.requests)

    def _submitted(self, event: events.TaskSubmitted) -> None:
        tasks, waves = self._runs.setdefault(event.run, ([], []))
        if event.wave == len(waves):
            waves.append(len(self.waves))
            self.waves.append(WaveRow("", event.wave + 1, event))
        wave = self.waves[waves[-1]]
        tasks.append(len(self.tasks))
        wave.tasks.append(len(self.tasks))
        wave.counts[PENDING] += 1
        self.counts[PENDING] += 1
        self.widest_wave = max(self.widest_wave, len(wave.tasks))
        self.longest_label = max(self.longest_label, len(event.label))
        self.tasks.append(event)
        self.wave_of.append(waves[-1])
        self.states.append(PENDING)
        self.lanes.append(0)
        self.starts.append(nan)
        self.ends.append(nan)

    def _run_started(self, event: events.RunStarted) -> None:
        self.began = event.time if self.began is None else self.began
        self.open_runs.add(event.run)
        tasks, waves = self._runs.setdefault(event.run, ([], []))
        self.lane_count = max(self.lane_count, min(event.workers, len(tasks)))
        for wave in waves:
            self.waves[wave].title = event.title

    def _task_waiting(self, event: events.TaskWaiting) -> None:
        self._set_state(self._runs[event.run][0][event.task], WAITING)

    def _task_started(self, event: events.TaskStarted) -> None:
        task, lane = self._runs[event.run][0][event.task], event.worker
        if lane in self._busy_lanes:  # runs side by side each have a worker 0
            lane = min(set(range(self.lane_count + 1)) - self._busy_lanes)
        self._busy_lanes.add(lane)
        self.lane_count = max(self.lane_count, lane + 1)
        self.lanes[task], self.starts[task], self.ends[task] = lane, event.time, nan
        self.latest_started = task
        self.errors.pop(task, None)
        self._set_state(task, RUNNING)

    def _task_finished(self, event: events.TaskFinished) -> None:
        task = self._runs[event.run][0][event.task]
        if self.states[task] == RUNNING:
            self._busy_lanes.discard(self.lanes[task])
            self.ends[task] = event.time
        if event.error:
            self.errors[task] = event.error
        self._set_state(task, _STATE_NAMED[event.state])

    def _task_synced(self, event: events.TaskSynced) -> None:
        self.sync_s[self._runs[event.run][0][event.task]] = event.seconds

    def _run_finished(self, event: events.RunFinished) -> None:
        self.open_runs.discard(event.run)
        self.run_error = event.error or self.run_error
        for number, task in enumerate(self._runs[event.run][0]) if event.error else ():
            if self.states[task] == RUNNING:  # its end will never be heard of
                self._task_finished(events.TaskFinished(event.time, event.run, number, "stopped", event.error))
        for task in self._runs[event.run][0] if self.counts[WAITING] else ():
            if self.states[task] == WAITING:
                self._set_state(task, PENDING)

    def _set_state(self, task: int, state: int) -> None:
        for counts in (self.counts, self.waves[self.wave_of[task]].counts):
            counts[self.states[task]] -= 1
            counts[state] += 1
        self.states[task] = state


_HANDLERS: dict[type, Callable[[Board, Any], None]] = {
    events.SlotAdded: Board._slot_added,
    events.Queued: Board._queued,
    events.Granted: Board._grant,
    events.Released: Board._released,
    events.Backlog: Board._backlog,
    events.CardsTaken: Board._cards_taken,
    events.TaskSubmitted: Board._submitted,
    events.RunStarted: Board._run_started,
    events.TaskWaiting: Board._task_waiting,
    events.TaskStarted: Board._task_started,
    events.TaskFinished: Board._task_finished,
    events.TaskSynced: Board._task_synced,
    events.RunFinished: Board._run_finished,
}


class Feed(Generic[Sink]):
    """Carries a log's events to a listener a little at a time, so that a reader that has fallen behind never stalls."""

    def __init__(self, log: events.EventLog, make_sink: Callable[[], Sink]) -> None:
        self.sink, self.caught_up = make_sink(), False
        self._log, self._make_sink = log, make_sink
        self._cursor: events.Cursor = (0, 0)

    def pump(self, budget_s: float = 0.01) -> Sink:
        deadline = perf_counter() + budget_s
        while True:
            batch, self._cursor, restarted = self._log.read(self._cursor, 500)
            if restarted:
                self.sink = self._make_sink()
            for event in batch:
                self.sink(event)
            self.caught_up = len(batch) < 500
            if self.caught_up or perf_counter() > deadline:
                return self.sink


class Bursts:
    """A listener that starts a new board whenever work follows a pause, so that idle hours take no room."""

    PAUSE_S = 3.0
    MOST = 20

    def __init__(self) -> None:
        self.boards: list[Board] = []
        self._slots: list[events.SlotAdded] = []
        self._unfinished: set[int] = set()

    def __call__(self, event: events.Event) -> None:
        if type(event) is events.SlotAdded:
            self._slots.append(event)
            return
        if type(event) is events.TaskSubmitted or type(event) is events.RunStarted:
            if not self.boards or (not self._unfinished and event.time - self.boards[-1].latest > self.PAUSE_S):
                self.boards = [*self.boards[1 - self.MOST :], Board()]
                for slot in self._slots:
                    self.boards[-1](slot)
            self._unfinished.add(event.run)
        elif type(event) is events.RunFinished:
            self._unfinished.discard(event.run)
        if self.boards:
            self.boards[-1](event)
