"""A dump's entries as columns.

A job has millions of entries, so each field is taken from all of them at once. Sizes in words and stacks are kept only
where a hang can need them: for the last entries, and around the first unfinished one.
"""

import re
from collections.abc import Hashable, Iterable
from math import prod
from operator import itemgetter
from typing import Any

import numpy as np

from rankscope.profiles.hang_records import (
    NOT_KNOWN,
    OPERATION,
    Collective,
    OpDetail,
    OpState,
    RankRecord,
    collective_named,
    is_collective,
    is_transfer,
    is_unfinished,
)

DETAILED_LAST, DETAILED_AROUND = 12, 6
MAX_FRAMES = 64
MAX_SIZES_CHARS = 120

Entry = dict[str, Any]
_STATES = {"scheduled": OpState.QUEUED, "started": OpState.STARTED, "completed": OpState.DONE}
_PEER = re.compile(r"(?:->|<-)\s*(\d{1,7})")
# Which side's size must agree. An all-to-all, a gather and a scatter rightly differ between ranks.
_BY_INPUT = (Collective.ALL_REDUCE, Collective.REDUCE_SCATTER, Collective.BROADCAST, Collective.REDUCE)
_BY_OUTPUT = (Collective.ALL_GATHER,)


def read_entries(entries: list[Entry]) -> tuple[RankRecord, dict[str, str], str, np.ndarray]:
    """The record, the role of each group, the backend, and the entry behind each of the record's operations."""
    operations = np.zeros(len(entries), OPERATION)
    if not entries:
        return RankRecord([], operations, runs_in_order=True), {}, "", np.arange(0)
    operations["group"], groups = _numbered(_groups(entries))
    name_at, names = _numbered(_column(entries, "profiling_name", ""))
    commonest_first = [names[at] for at in np.argsort(-np.bincount(name_at))]
    backend = next((name.partition(":")[0][:8] for name in commonest_first if ":" in name), "")
    operations["kind"] = np.array([collective_named(name) for name in names])[name_at]
    operations["peer"] = np.array([int(peer[1]) if (peer := _PEER.search(name)) else NOT_KNOWN for name in names])[
        name_at
    ]
    _name_from_stacks(entries, operations)
    transfer = np.array(_column(entries, "is_p2p", False), bool) | is_transfer(operations["kind"])
    closing = operations["kind"] == Collective.COALESCED
    operations["kind"][transfer & is_collective(operations["kind"])] = Collective.SEND_RECV
    transfer_seq = np.array(_column(entries, "p2p_seq_id", 0), np.int64)
    operations["seq"] = _column(entries, "seq_id" if "seq_id" in entries[0] else "collective_seq_id")
    operations["seq"][transfer] = transfer_seq[transfer]
    operations["created"] = _column(entries, "time_created_ns", 0)
    operations["state"] = _states(entries, backend)
    operations["elements"] = _elements(entries, operations["kind"])
    operations["dtype"], dtypes = _numbered(map(tuple, _column(entries, "input_dtypes", ())))
    kept = _fold_batches(operations, closing)
    record = RankRecord([str(group[0]) for group in groups], operations.take(kept), runs_in_order=backend != "gloo")
    record.dtypes = [", ".join(map(str, dict.fromkeys(each))) for each in dtypes]
    record.is_whole = entries[0].get("record_id") == 0 and entries[-1].get("record_id") == len(entries) - 1
    for at, row in zip(*np.unique(operations["group"], return_index=True), strict=True):
        record.counter_ids[record.groups[at]] = str(entries[row].get("pg_id"))
    record.with_transfers = {record.groups[at] for at in np.unique(operations["group"][transfer | (transfer_seq > 0)])}
    return record, {str(group[0]): str(group[1]) for group in groups}, backend, kept


def _column(entries: list[Entry], key: str, default: Any = None) -> list[Any]:
    try:
        return list(map(itemgetter(key), entries))
    except KeyError:
        if default is None:
            raise
        return [entry.get(key, default) for entry in entries]


def _numbered(values: Iterable[Hashable]) -> tuple[np.ndarray, list[Any]]:
    """Each value's number, and the distinct values."""
    values = list(values)
    numbers = {value: at for at, value in enumerate(dict.fromkeys(values))}
    if len(numbers) == 1:
        return np.zeros(len(values), np.int32), list(numbers)
    return np.fromiter(map(numbers.__getitem__, values), np.int32, len(values)), list(numbers)


def _groups(entries: list[Entry]) -> Iterable[tuple[Any, ...]]:
    """Name and description. The first versions of the format have only a name, or only a number."""
    if isinstance(entries[0].get("process_group"), list | tuple):
        return map(tuple, _column(entries, "process_group"))
    return [(entry["process_group"] if "process_group" in entry else entry["pg_id"], "") for entry in entries]


def _name_from_stacks(entries: list[Entry], operations: np.ndarray) -> None:
    """torch_npu leaves the name empty. The innermost Python frame tells it, if it is in torch.distributed."""
    if "frames" not in entries[0]:
        return
    unnamed = np.flatnonzero(operations["kind"] == Collective.UNKNOWN)
    operations["kind"][unnamed] = [_called(entries[row].get("frames") or ()) for row in unnamed.tolist()]


def _called(frames: Iterable[dict[str, Any]]) -> Collective:
    for frame in frames:
        if frame["filename"].endswith(".py"):
            return collective_named(frame["name"]) if "distributed" in frame["filename"] else Collective.UNKNOWN
    return Collective.UNKNOWN


def _states(entries: list[Entry], backend: str) -> np.ndarray:
    retired = np.array(_column(entries, "retired", False), bool)
    if backend == "gloo":
        return np.where(retired, OpState.ENDED, OpState.QUEUED)
    state_at, names = _numbered(_column(entries, "state"))
    states = np.array([_STATES.get(name, OpState.QUEUED) for name in names])[state_at]
    states[retired & (states != OpState.DONE)] = OpState.FAILED
    # Aborting a communicator ends its kernel, which then reads as completed.
    for row in range(max(0, len(entries) - DETAILED_LAST), len(entries)):
        entry = entries[row]
        ran_ns = (entry.get("time_discovered_completed_ns") or 0) - (entry.get("time_created_ns") or 0)
        if (
            entry.get("retired")
            and 0 < int(entry.get("timeout_ms") or 0) * 10**6 <= ran_ns < 2 * 10**6 * entry["timeout_ms"]
        ):
            states[row] = OpState.FAILED
    return states


def _elements(entries: list[Entry], kinds: np.ndarray) -> np.ndarray:
    elements = np.full(len(entries), NOT_KNOWN, np.int64)
    for key, compared in (("input_sizes", _BY_INPUT), ("output_sizes", _BY_OUTPUT)):
        rows = np.flatnonzero(np.isin(kinds, compared))
        sizes = _column([entries[row] for row in rows.tolist()], key, ())
        # Nearly always one tensor, which is counted without a call.
        elements[rows] = [prod(shapes[0], start=1.0) if len(shapes) == 1 else _count(shapes) for shapes in sizes]
    # Of an operation without a name, only one that works in place is sure to be alike on all ranks.
    for row in np.flatnonzero(kinds == Collective.UNKNOWN).tolist():
        if (inputs := entries[row].get("input_sizes")) and inputs == entries[row].get("output_sizes"):
            elements[row] = _count(inputs)
    return elements


def _count(shapes: list[list[int]]) -> float:
    return sum(prod(shape, start=1.0) for shape in shapes) if shapes else NOT_KNOWN


def _fold_batches(operations: np.ndarray, closing: np.ndarray) -> np.ndarray:
    """The rows to keep. Only the entry that closes a batch has a state; its parts share its sequence number."""
    group, seq, state = operations["group"], operations["seq"], operations["state"]
    transfer = is_transfer(operations["kind"])
    keep = np.ones(len(operations), bool)
    for last in np.flatnonzero(closing).tolist():
        first = last
        while first and transfer[first - 1] and not closing[first - 1] and group[first - 1] == group[last]:
            if seq[first - 1] != seq[last - 1]:
                break
            first -= 1
        if first < last and (seq[last] == seq[first] or not transfer[last]) and state[first] != OpState.DONE:
            state[first:last], keep[last] = state[last], False
    keep[:-1] &= (group[:-1] != group[1:]) | (seq[:-1] != seq[1:]) | transfer[:-1] | transfer[1:]
    # A group runs its collectives in order, so those before a completed one are over.
    for at in np.unique(group[is_unfinished(state)]).tolist():
        own = (group == at) & ~transfer & keep
        state[own & (seq <= seq[own & (state == OpState.DONE)].max(initial=-1))] = OpState.DONE
    return np.flatnonzero(keep)


def add_details(record: RankRecord, entries: list[Entry], kept: np.ndarray) -> None:
    rows = set(range(len(kept))[-DETAILED_LAST:])
    for first in np.flatnonzero(is_unfinished(record.operations["state"]))[:1].tolist():
        rows.update(range(max(0, first - DETAILED_AROUND), min(len(kept), first + DETAILED_AROUND)))
    for row in sorted(rows):
        entry = entries[kept[row]]
        frames = (entry.get("frames") or ())[:MAX_FRAMES]
        stack = tuple(f"{frame['filename']}:{frame['line']} in {frame['name']}" for frame in frames)
        sizes = " ".join(str(list(shape[:8])) for shape in (entry.get("input_sizes") or ())[:8])
        record.details[row] = OpDetail(sizes[:MAX_SIZES_CHARS], stack, int(entry.get("timeout_ms") or 0) * 10**6)
