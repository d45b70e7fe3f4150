"""What the schedulers announce, and the log that carries it to a diagram. Times are seconds on one clock."""

import threading
from collections.abc import Callable
from typing import NamedTuple


class SlotAdded(NamedTuple):
    time: float
    slot: int
    group: int


class Queued(NamedTuple):
    time: float
    lease: int
    holder: str
    wanted: int


class Granted(NamedTuple):
    time: float
    lease: int
    holder: str
    slots: tuple[int, ...]


class Released(NamedTuple):
    """The lease gave back its slots, or left the queue without any."""

    time: float
    lease: int


class Backlog(NamedTuple):
    """Requests that wait ahead of the pool, in a server's own queue."""

    time: float
    requests: int
    forming_batch: bool  # otherwise every caller is busy


class CardsTaken(NamedTuple):
    """The cards that another process holds while a lease here waits for them; none once the wait is over."""

    time: float
    cards: tuple[int, ...]


class Conflict(NamedTuple):
    """Why a task opened a new wave."""

    kind: str  # "lock", "parallel" (its flag differs), "barrier" (it was asked for) or "closed" (the last wave ran)
    path: str = ""
    other_task: str = ""
    other_path: str = ""


class TaskSubmitted(NamedTuple):
    time: float
    run: int
    task: int
    wave: int
    label: str
    dependencies: tuple[str, ...]
    parallel: bool
    opened_by: Conflict | None


class RunStarted(NamedTuple):
    time: float
    run: int
    title: str
    workers: int


class TaskWaiting(NamedTuple):
    """A worker has taken the task, and waits for its slots."""

    time: float
    run: int
    task: int


class TaskStarted(NamedTuple):
    time: float
    run: int
    task: int
    worker: int


class TaskFinished(NamedTuple):
    time: float
    run: int
    task: int
    state: str  # "done", "failed", "stopped", or "skipped" when an earlier run did it
    error: str = ""


class TaskSynced(NamedTuple):
    time: float
    run: int
    task: int
    seconds: float


class RunFinished(NamedTuple):
    time: float
    run: int
    error: str = ""  # what broke the run off, such as a dead rank; a task's own failure is in `TaskFinished`


PoolEvent = SlotAdded | Queued | Granted | Released | Backlog | CardsTaken
WaveEvent = TaskSubmitted | RunStarted | TaskWaiting | TaskStarted | TaskFinished | TaskSynced | RunFinished
Event = PoolEvent | WaveEvent
Listener = Callable[[Event], None]
Cursor = tuple[int, int]


class EventLog:
    """A listener that only appends, so that no reader, however slow, holds a scheduler up.

    Past twice `keep` events it forgets the leases and runs that ended before the newest `keep`.
    """

    def __init__(self, keep: int = 100_000) -> None:
        self._keep = keep
        self._limit = 2 * keep
        self._events: list[Event] = []
        self._generation = 0
        self._lock = threading.Lock()

    def __call__(self, event: Event) -> None:
        with self._lock:
            self._events.append(event)
            if len(self._events) > self._limit:
                self._forget()

    def __len__(self) -> int:
        return len(self._events)

    def read(self, cursor: Cursor = (0, 0), most: int | None = None) -> tuple[list[Event], Cursor, bool]:
        """The events after `cursor`, the next cursor, and whether the log was shortened and so starts over."""
        generation, position = cursor
        with self._lock:
            restarted = generation != self._generation
            first = 0 if restarted else position
            events = self._events[first : None if most is None else first + most]
            return events, (self._generation, first + len(events)), restarted

    def _forget(self) -> None:
        old, recent = self._events[: -self._keep], self._events[-self._keep :]
        leases = {event.lease for event in old if type(event) is Released}
        runs = {event.run for event in old if type(event) is RunFinished}
        runs -= {event.run for event in recent if type(event) is RunStarted}
        self._events = [
            event
            for event in old
            if type(event) is not Backlog
            and getattr(event, "lease", None) not in leases
            and getattr(event, "run", None) not in runs
        ] + recent
        self._limit = 2 * len(self._events)
        self._generation += 1
