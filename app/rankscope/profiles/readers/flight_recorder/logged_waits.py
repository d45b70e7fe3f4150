"""Where there is no dump: what each rank's log says that it was waiting in."""

from collections import defaultdict

import numpy as np

from rankscope.logs import LogEvent, LogReport, Symptom
from rankscope.logs.events import WAITS
from rankscope.profiles.hang_records import (
    DEFAULT_GROUP,
    NOT_KNOWN,
    OPERATION,
    Collective,
    OpDetail,
    OpState,
    RankRecord,
    logged_kind,
)


def records_of(logs: LogReport) -> dict[int, RankRecord]:
    by_rank = defaultdict(list)
    for event in logs.events:
        if event.rank is not None:
            by_rank[event.rank].append(event)
    # A rank's number in a group is its global one only in the default group, or in one that starts like it.
    one_group = all(event.group_rank == event.rank for event in logs.waits if event.seq is not None)
    records = {rank: _record_of(events, one_group) for rank, events in sorted(by_rank.items())}
    return {rank: record for rank, record in records.items() if record}


def _record_of(events: list[LogEvent], one_group: bool) -> RankRecord | None:
    statuses = [event for event in events if event.symptom is Symptom.STATUS]
    waits = [event for event in events if event.symptom in WAITS]
    if wait := next((event for event in waits if event.seq is not None), None) or next(iter(waits), None):
        # The watchdog names the group on its next line.
        group = wait.group or next((each.group for each in statuses if each.seq == wait.seq and each.group), "")
        if not group and wait.seq is not None:
            group = DEFAULT_GROUP if one_group and not any(each.group for each in statuses) else ""
        kind = logged_kind(wait)
        elements = NOT_KNOWN
        if wait.elements and kind in (Collective.ALL_REDUCE, Collective.BROADCAST, Collective.REDUCE):
            elements = wait.elements[0]
        record = _single(group, (wait.seq or 0) if group else 0, kind, OpState.FAILED, elements)
        record.details[0] = OpDetail(f"[{wait.elements[0]}]" if wait.elements else "", wait.stack)
        return record
    for status in statuses:
        if status.group and status.enqueued is not None and status.completed is not None:
            done = max(status.completed, 0)
            if status.enqueued > done:
                return _single(status.group, done + 1, Collective.UNKNOWN, OpState.QUEUED, NOT_KNOWN)
            return _single(status.group, done, Collective.UNKNOWN, OpState.DONE, NOT_KNOWN)
    return None


def _single(group: str, seq: int, kind: Collective, state: OpState, elements: int) -> RankRecord:
    return RankRecord([group], np.array([(0, seq, kind, state, NOT_KNOWN, elements, 0, 0)], OPERATION))
