"""The host calls of a PyTorch trace. A kernel and the runtime call that launched it share a correlation id."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import numpy as np

from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.host.records import HostLayer, HostRecords, Launched, RecordedCalls, rows_with
from rankscope.profiles.readers.chrome_trace.events import EventStream, TraceEvent
from rankscope.profiles.readers.chrome_trace.host import CallGatherer
from rankscope.profiles.readers.chrome_trace.spans import Gatherer, LinkReader
from rankscope.progress import Progress

_DEVICE = "device"
_SORTS: dict[str, HostLayer | str] = {
    **dict.fromkeys(("cpu_op", "operator", "user_annotation"), HostLayer.FRAMEWORK),
    **dict.fromkeys(("kernel", "gpu_memcpy", "memcpy", "mtia_ccp_events"), _DEVICE),
    "python_function": HostLayer.PYTHON,
}
_correlations, _external_ids = LinkReader("correlation"), LinkReader("External id")
_old_external_ids = LinkReader("external id")


@lru_cache(maxsize=256)
def _sort_of(category: str | None) -> HostLayer | str | None:
    category = (category or "").lower()
    return HostLayer.RUNTIME if category.endswith(("runtime", "_driver")) else _SORTS.get(category)


def trace_host(path: Path, progress: Progress, rank: int | None = None) -> HostRecords:
    stream = EventStream(path, progress, rank)
    gathered, device = CallGatherer(stream), Gatherer(stream)
    for batch in stream:
        sorted_events: defaultdict[HostLayer | str | None, list[TraceEvent]] = defaultdict(list)
        for event in batch:
            if event.ph == "X":
                sorted_events[_sort_of(event.cat)].append(event)
        if events := sorted_events[_DEVICE]:
            device.add(_DEVICE, events, _correlations(events))
        if events := sorted_events[HostLayer.PYTHON]:
            gathered.add(HostLayer.PYTHON, events)
        if events := sorted_events[HostLayer.FRAMEWORK]:
            gathered.add(HostLayer.FRAMEWORK, events, owner=_external_ids(events))
        if events := sorted_events[HostLayer.RUNTIME]:
            owner = list(map(max, _external_ids(events), _old_external_ids(events)))
            gathered.add(HostLayer.RUNTIME, events, link=_correlations(events), owner=owner)
    calls, work = gathered.finish(stream.header.base_ns), device.pop(_DEVICE, stream.header.base_ns)
    is_runtime, is_operator = calls.layer == HostLayer.RUNTIME, calls.layer == HostLayer.FRAMEWORK
    if len(work):
        launched = Launched(work.start, work.end, rows_with(calls.link, is_runtime, work.link))
    else:  # on a CPU, operators and gloo's spans are the work itself
        launched = Launched(calls.start, calls.end, np.arange(len(calls))).take(is_operator)
    calls = calls.replace(thread=_operators_threads(calls, is_runtime, is_operator))
    return HostRecords(calls, list(gathered.names), launched, gathered.stack_reader())


def _operators_threads(calls: RecordedCalls, is_runtime: np.ndarray, is_operator: np.ndarray) -> np.ndarray:
    """Some releases number a runtime call's thread differently from that of the operators that it runs in."""
    thread = calls.thread.copy()
    strays = np.flatnonzero(is_runtime & ~np.isin(thread, np.unique(thread[is_operator])))
    owner = rows_with(calls.owner, is_operator, calls.owner[strays])
    inside = (calls.start[owner] <= calls.start[strays]) & (calls.start[strays] <= calls.end[owner])
    for each in np.unique(thread[strays]):
        own = calls.thread[strays] == each
        threads, votes = np.unique(calls.thread[owner[own & inside & (owner != UNKNOWN)]], return_counts=True)
        if 2 * votes.max(initial=0) > own.sum():
            thread[strays[own]] = threads[votes.argmax()]
    return thread
