"""Puts the events of several logs together, and picks the error that came first."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rankscope.logs.events import CAUSES, WAITS, LogEvent, Symptom
from rankscope.logs.scanning import ScannedLog, scan
from rankscope.progress import Progress

SURVIVED_LINES = 200  # a process whose log goes on for this long after an error, and does not fail, had handled it


@dataclass(frozen=True)
class LogReport:
    events: tuple[LogEvent, ...] = ()  # log by log, in order of line
    errors: tuple[LogEvent, ...] = ()  # the real ones: at most one a rank, the first first
    ranks: tuple[int, ...] = ()  # every rank that the logs show to exist
    hosts: dict[int, str] = field(default_factory=dict)
    world_size: int = 0  # at least

    @property
    def waits(self) -> list[LogEvent]:
        return [event for event in self.events if event.symptom in WAITS]

    @property
    def first_error(self) -> LogEvent | None:
        """The first real error. Failing that, the first consequence of one, which `is_consequence` tells."""
        stops = [event for event in self.events if event.symptom is Symptom.STOPPED]
        return next(iter(self.errors or _in_order(self.waits) or stops), None)

    @property
    def silent_ranks(self) -> list[int]:
        """Those that never said they were waiting, if others did: the place to look when there is no real error."""
        waiting = {event.rank for event in self.waits}
        return [] if None in waiting or not waiting else sorted(set(range(self.world_size)) - waiting)


def read_logs(texts: Mapping[str, str] | Iterable[tuple[str, str]], progress: Progress | None = None) -> LogReport:
    """A log's name is quoted in its events, and tells its rank if it is like `rank3.log`."""
    named = texts.items() if isinstance(texts, Mapping) else texts
    logs = [scan(source, text, progress or Progress()) for source, text in named]
    hosts: dict[int, str] = {}
    for log in logs:
        _complete_ranks(log, alone=len(logs) == 1)
        hosts |= _hosts_of(log)
    events = [event for log in logs for event in log.events]
    for event in events:
        event.host = event.host or (hosts.get(event.rank, "") if event.rank is not None else "")
    ranks = sorted({rank for log in logs for rank in log.ranks})
    world_size = max([0, *(log.world_size for log in logs), *(rank + 1 for rank in ranks[-1:])])
    return LogReport(tuple(events), tuple(_real_errors(logs)), tuple(ranks), hosts, world_size)


def _complete_ranks(log: ScannedLog, alone: bool) -> None:
    """A local rank becomes global where the log pairs the two, or is that of the job's first host."""
    pairs = [(each.rank, each.local_rank) for each in log.events]
    offsets = {rank - local for rank, local in pairs if rank is not None and local is not None}
    if not offsets and (0 in log.ranks and alone) and max(log.ranks) < 8:
        offsets = {0}
    # Before PyTorch printed [rankN], a line had only the rank within the group.
    unprefixed = all(rank is None or local is not None for rank, local in pairs) and not log.ranks
    for event in log.events:
        if event.rank is None and event.local_rank is not None and len(offsets) == 1:
            event.rank = event.local_rank + next(iter(offsets))
        if event.rank is None and (event.group == "0" or (unprefixed and not event.group)):
            event.rank = event.group_rank
    # An aborting process repeats its timeout without saying which rank it is.
    if any(event.symptom in WAITS and event.rank is not None for event in log.events):
        log.events = [event for event in log.events if event.symptom not in WAITS or event.rank is not None]
    log.ranks.update(event.rank for event in log.events if event.rank is not None)


def _hosts_of(log: ScannedLog) -> dict[int, str]:
    return log.hosts | {event.rank: event.host for event in log.events if event.rank is not None and event.host}


def _real_errors(logs: list[ScannedLog]) -> list[LogEvent]:
    events = [event for log in logs for event in log.events]
    if all(event.symptom in CAUSES and event.symptom is not Symptom.KILLED for event in events):
        events = [event for log in logs for event in log.events if log.lines - event.line < SURVIVED_LINES]
    by_process: dict[int | str, list[LogEvent]] = {}
    for event in events:
        by_process.setdefault(event.source if event.rank is None else event.rank, []).append(event)
    own_errors = {id(_own_error(own)) for own in by_process.values()}
    errors = [event for event in events if id(event) in own_errors]
    if any(error.rank is not None and error.symptom in CAUSES for error in errors):
        errors = [error for error in errors if error.rank is not None]  # the rest is the launchers' echo
    elif any(event.symptom in WAITS for event in events):
        errors = [error for error in errors if error.rank is not None or error.symptom is not Symptom.EXITED]
    causes = _in_order([error for error in errors if error.symptom in CAUSES])
    return causes + _in_order([error for error in errors if error.symptom not in CAUSES])


def _own_error(events: list[LogEvent]) -> LogEvent | None:
    """What ended one process, unless that was waiting for others or being stopped."""
    waits = [at for at, event in enumerate(events) if event.symptom in WAITS]
    if waits and events[0].rank is not None:  # lines without a rank may be those of many processes
        # What follows a wait is its consequence. An exception before it was survived.
        fatal = (Symptom.DEVICE_ERROR, Symptom.OUT_OF_MEMORY)
        return next((event for event in events[: waits[0]] if event.symptom in fatal), None)
    causes = [event for event in events if event.symptom in CAUSES]
    if not causes:
        return next((event for event in events if not event.is_consequence), None)
    # Of a chain of exceptions the first is the cause, but one long before the last was handled.
    last = next((event for event in reversed(causes) if event.stack), causes[0])
    return next(each for each in causes if each.source != last.source or last.line - each.line < SURVIVED_LINES)


def _in_order(events: list[LogEvent]) -> list[LogEvent]:
    """By line within one log; across logs by time, if every event has one."""
    if len({event.source for event in events}) > 1 and all(event.time for event in events):
        return sorted(events, key=lambda event: event.time)
    return events
