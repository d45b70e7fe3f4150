"""One flight-recorder dump, pickle or JSON, of NCCL, HCCL or gloo."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from rankscope.files.pickles import parse_pickle
from rankscope.files.streams import pieces
from rankscope.files.text import MEGABYTE, check_size, decode, problem
from rankscope.formatting import MAX_RANK
from rankscope.i18n import tr
from rankscope.profiles.hang_records import GroupCounters, OpState, RankRecord, is_transfer
from rankscope.profiles.readers.flight_recorder.entries import add_details, read_entries

MAX_DUMP_MB = 256
MAX_OVERTAKING = 32  # later transfers of its group that may finish while one is really still open


@dataclass
class Dump:
    record: RankRecord
    source: str  # the format, in words
    roles: dict[str, str] = field(default_factory=dict)  # by group name
    members: dict[str, str] = field(default_factory=dict)  # as written: thousands of dumps repeat the same text
    world_size: int = 0
    error: str = ""  # the last one that the rank met


def read_dump(path: Path) -> Dump:
    content = parsed(path)
    try:
        dump = _dump_of({"entries": content} if isinstance(content, list) and content else content)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise problem(path, tr("not a flight-recorder dump")) from error
    dump.record.written_ns = path.stat().st_mtime_ns
    return dump


def parsed(path: Path) -> Any:
    check_size(path, MAX_DUMP_MB)
    parts, size = [], 0
    for piece in pieces(path):
        parts.append(piece)
        if (size := size + len(piece)) > MAX_DUMP_MB * MEGABYTE:
            raise problem(path, tr("larger than the limit of {size} MB").format(size=MAX_DUMP_MB))
    if not (data := b"".join(parts)):
        raise problem(path, tr("the file is empty"))
    if data.startswith(b"\x80"):
        return parse_pickle(path, data)
    try:
        return orjson.loads(data if data.startswith(b'{"') else decode(data, "replace"))
    except orjson.JSONDecodeError as error:
        raise problem(path, tr("cut short or damaged ({reason})").format(reason=error.msg)) from error


def ranks_in(text: str) -> tuple[int, ...]:
    return tuple(rank for rank in map(int, re.findall(r"\d{1,9}", text)) if rank <= MAX_RANK)


def _dump_of(content: dict[str, Any]) -> Dump:
    if not {"entries", "pg_config", "pg_status"} & content.keys():
        raise ValueError("no part of a dump")
    entries = content.get("entries") or []
    record, roles, backend, rows = read_entries(entries)
    config = {str(name): group for name, group in (content.get("pg_config") or {}).items()}
    roles |= {name: str(group.get("desc") or "") for name, group in config.items()}
    for number, status in (content.get("pg_status") or {}).items():
        counts = (max(0, int(status.get(f"last_{word}_collective") or 0)) for word in ("enqueued", "completed"))
        record.counters[str(number)] = GroupCounters(*counts)
    _pair_remaining_counters(record, config)
    if backend == "gloo":
        _note_hidden_transfers(record)
    else:
        _settle_by_counters(record)
    add_details(record, entries, rows)
    backend = "hccl" if "hccl_comm_state" in content else backend
    source = f"{backend if backend == 'gloo' else backend.upper()} {tr('flight recorder')}" if backend else ""
    members = {name: str(group.get("ranks") or "") for name, group in config.items()}
    return Dump(record, source, roles, members)


def _pair_remaining_counters(record: RankRecord, names: Iterable[str]) -> None:
    """Counters go by a number that is the rank's own, and only an entry ties it to a name.

    Numbers and names both rise as groups are made, so if there are as many of each, they pair up in order.
    """
    names = list(names)
    if len(names) == len(record.counters) and all(each.isdecimal() for each in (*names, *record.counters)):
        paired = dict(zip(sorted(names, key=int), sorted(record.counters, key=int), strict=True))
        if record.counter_ids.items() <= paired.items():
            record.counter_ids = paired


def _note_hidden_transfers(record: RankRecord) -> None:
    """gloo writes no entry for a send or a receive, but counts it."""
    operations = record.operations
    for at, name in enumerate(record.groups):
        counters = record.counters.get(record.counter_ids.get(name, ""))
        if counters and counters.enqueued > operations["seq"][operations["group"] == at].max(initial=0):
            record.with_transfers.add(name)
            record.hides_transfers = True


def _settle_by_counters(record: RankRecord) -> None:
    """The parts of a batch stay `scheduled` for ever, and a dump of unfinished work lacks the entry that closed it."""
    operations = record.operations
    waiting = operations["state"] == OpState.QUEUED
    for at in np.unique(operations["group"][waiting]).tolist():
        name = record.groups[at]
        if not (counters := record.counters.get(record.counter_ids.get(name, ""))):
            continue
        if name in record.with_transfers:
            leeway = MAX_OVERTAKING if counters.enqueued != counters.completed else 0
            over = is_transfer(operations["kind"]) & (operations["seq"] <= counters.completed - leeway)
        else:
            over = operations["seq"] <= counters.completed
        operations["state"][waiting & (operations["group"] == at) & over] = OpState.DONE
