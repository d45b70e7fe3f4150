"""Ascend's memory tables, from a main DB or from CSV files.

MEMORY_RECORD    memory_record.csv      the pools' levels: PTA is torch's, GE the graph engine's, PTA+GE their sum
OP_MEMORY        operator_memory.csv    the blocks of both pools; only the framework's have a stream
NPU_MEM          (APP in the first)     the process and the card, sampled every 20 ms
NPU_MODULE_MEM   npu_module_mem.csv     what each library reserves
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import count
from pathlib import Path

import numpy as np

from rankscope.errors import InputError
from rankscope.files.delimited import TextTable, read_table
from rankscope.files.sqlite import Database, open_database
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.memory.records import (
    MemoryBlocks,
    MemoryComponent,
    MemoryLevels,
    MemoryOwner,
    MemoryRecords,
    host_steps,
    is_users_frame,
    peaks_by_step,
)
from rankscope.profiles.part import Part, positions
from rankscope.profiles.readers.ascend.file_roles import FileRole, main_db
from rankscope.profiles.readers.chrome_trace.spans import SpanRows, innermost
from rankscope.profiles.readers.metadata import check_size
from rankscope.profiles.readers.sources import Source
from rankscope.progress import Progress

_FRAMEWORKS = ("PTA", "MINDSPORE", "GE")  # the first that a rank has
_SAMPLED = {"APP": MemoryOwner.PROCESS, "DEVICE": MemoryOwner.DEVICE}
_GRAPH_ENGINE_PREFIX = "cann::"
_UNITS = {"MB": 2**20, "KB": 2**10, "B": 1}
_TIME, _ALLOCATION_TIME = "Timestamp(us)", "Allocation Time(us)"
_LEVEL_COLUMNS = ("time_stamp", "total_allocated", "total_reserved")
_FRAME_TYPE = 50003
_MOST_BYTES = 2**50
_Named = dict[str, MemoryLevels]


def add_database_peaks(db: Database, part: Part) -> None:
    """Every rank of a job comes through here, so only the framework's rows leave SQLite."""
    if not db.has("MEMORY_RECORD", "component"):
        return
    used = "SELECT DISTINCT component FROM MEMORY_RECORD"
    pools = db.rows(f"SELECT upper(value), id FROM STRING_IDS WHERE id IN ({used})")
    if name := _framework(dict(pools)):
        keys = ",".join(str(int(key)) for each, key in pools if each == name)
        columns = map(_column(db, "MEMORY_RECORD"), _LEVEL_COLUMNS)
        levels = MemoryLevels(*db.integers(f"MEMORY_RECORD WHERE component IN ({keys})", *columns))
        _add_peaks({name: levels.take(levels.time >= 0).in_order()}, part)


def add_table_peaks(path: Path, part: Part) -> None:
    _add_peaks(_table_levels(path, _FRAMEWORKS), part)


def read_memory(source: Source, progress: Progress) -> MemoryRecords | None:
    if database := main_db(source):
        with open_database(database, progress) as db:
            if _framework(pools := _database_pools(db)):
                components = _components(pools | _database_samples(db), _database_libraries(db))
                return MemoryRecords(components, *_database_blocks(db, _framework(pools) == "GE"))
    if FileRole.MEMORY_LEVELS not in source.files:
        return None
    pools, libraries, problems = _table_levels(source.files[FileRole.MEMORY_LEVELS]), {}, []
    blocks: tuple[MemoryBlocks, list[str]] = MemoryBlocks.of(), []
    for role in progress.each([FileRole.MEMORY_BLOCKS, FileRole.MEMORY_LIBRARIES]):
        try:
            if role in source.files and role is FileRole.MEMORY_BLOCKS:
                blocks = _table_blocks(source.files[role], _framework(pools) == "GE")
            elif role in source.files:
                libraries = _table_levels(source.files[role])
        except (InputError, OSError) as error:
            problems.append(str(error))
    return MemoryRecords(_components(pools, libraries), *blocks, problem="\n".join(problems))


def _framework(pools: Container[str]) -> str | None:
    return next((name for name in _FRAMEWORKS if name in pools), None)


def _add_peaks(pools: _Named, part: Part) -> None:
    if name := _framework(pools):
        part.memory_peaks = peaks_by_step(part.infos[0].rank, pools[name], host_steps(part.step_spans, part.kernels))


def _components(pools: _Named, libraries: _Named) -> list[MemoryComponent]:
    owners = _SAMPLED | {name: MemoryOwner.ALL_POOLS for name in pools if "+" in name}
    owners[_framework(pools) or ""] = MemoryOwner.FRAMEWORK
    components = [MemoryComponent(name, owners.get(name, MemoryOwner.OTHER_POOL), each) for name, each in pools.items()]
    # Among the libraries, APP is the framework's pool over again, as GE is the graph engine's.
    return components + [
        MemoryComponent(name, MemoryOwner.LIBRARY, each)
        for name, each in libraries.items()
        if name != "APP" and name not in pools and each.reserved.max() > 0
    ]


def _by_name(names: Iterable[str], number: np.ndarray, levels: MemoryLevels) -> _Named:
    """`number` is each row's position in `names`."""
    found = {name.upper(): levels.take((number == at) & (levels.time >= 0)) for at, name in enumerate(names)}
    return {name: each.in_order() for name, each in found.items() if name and len(each)}


def _column(db: Database, table: str) -> Callable[[str], str]:
    """Releases before 2025 write `total_allocated` for `totalAllocated`."""
    return lambda name: db.first_column(table, name, name.replace("_", ""))


def _database_levels(db: Database, table: str, dictionary: tuple[str, str], *columns: str) -> _Named:
    """`columns` are a key into `dictionary`, the time, and the allocated and reserved bytes."""
    if not db.has(table) or not db.has(dictionary[0], "id", dictionary[1]):
        return {}
    key, time, allocated, reserved = db.integers(table, *map(_column(db, table), columns))
    keys, number = np.unique(key, return_inverse=True)
    query = f"SELECT {dictionary[1]} FROM {dictionary[0]} WHERE id = ?"
    names = ["".join(str(name) for (name,) in db.rows(query, each)[:1]) for each in keys.tolist()]
    return _by_name(names, number, MemoryLevels(time, allocated, reserved))


def _database_pools(db: Database) -> _Named:
    return _database_levels(db, "MEMORY_RECORD", ("STRING_IDS", "value"), "component", *_LEVEL_COLUMNS)


def _database_samples(db: Database) -> _Named:
    return _database_levels(db, "NPU_MEM", ("STRING_IDS", "value"), "type", "timestampNs", "", "hbm")


def _database_libraries(db: Database) -> _Named:
    columns = ("moduleId", "timestampNs", "", "totalReserved")
    return _database_levels(db, "NPU_MODULE_MEM", ("ENUM_MODULE", "name"), *columns)


def _database_blocks(db: Database, graph_engine: bool) -> tuple[MemoryBlocks, list[str]]:
    if not db.has("OP_MEMORY", "name", "size"):
        return MemoryBlocks.of(), []
    columns = ("name", "size", "allocation_time", "stream_ptr", "release_time", "active_release_time")
    name, size, start, stream, *releases = db.integers("OP_MEMORY", *map(_column(db, "OP_MEMORY"), columns))
    end = _earlier(*releases)
    texts = dict(db.rows("SELECT id, value FROM STRING_IDS WHERE id IN (SELECT name FROM OP_MEMORY)"))
    names: defaultdict[str, int] = defaultdict(count().__next__)
    blocks = MemoryBlocks.of(len(size), start=start, end=end, size=size, operator=_renumbered(name, texts, names))
    blocks = _usable(blocks.take(graph_engine | (stream >= 0) | (stream < 0).all()))
    if db.has("PYTORCH_API", "startNs", "endNs", "globalTid", "name", "type"):
        blocks = blocks.replace(caller=_callers(db, blocks, names))
    return blocks, list(names)


def _renumbered(ids: np.ndarray, texts: dict[int, object], names: defaultdict[str, int]) -> np.ndarray:
    """From string ids to positions in `names`. One text has different ids in different tables."""
    keys, position = np.unique(ids, return_inverse=True)
    return np.array([names[str(texts.get(key) or "")] for key in keys.tolist()], np.int32)[position]


def _callers(db: Database, blocks: MemoryBlocks, names: defaultdict[str, int]) -> np.ndarray:
    """The innermost of the user's frames, of autograd's nodes and of the optimizer's step, around each allocation.

    A block names no thread, so it takes the one on which its operator was running.
    """
    query = (
        "SELECT id, value, id IN (SELECT name FROM PYTORCH_API WHERE type = ?) "
        "OR value GLOB 'autograd::engine::*' OR value GLOB 'Optimizer.*' FROM STRING_IDS"
    )
    texts = db.rows(query, _FRAME_TYPE)
    operators = _host_spans(db, {key: text for key, text, _ in texts if text in names}, names)
    around = _host_spans(db, {key: text for key, text, calls in texts if calls and is_users_frame(str(text))}, names)
    caller, one_thread = np.full(len(blocks), UNKNOWN, np.int32), np.zeros(len(blocks), np.int32)
    for thread in np.unique(around.link):
        own, running = (each.take(each.link == thread) for each in (around, operators))
        here = np.r_[running.name, UNKNOWN][innermost(running, one_thread, blocks.start)] == blocks.operator
        caller[here] = np.r_[own.name, UNKNOWN][innermost(own, one_thread[here], blocks.start[here])]
    return caller


def _host_spans(db: Database, texts: dict[int, object], names: defaultdict[str, int]) -> SpanRows:
    """The calls with these string ids. `link` holds the thread, which is too large for its own column."""
    source = f"PYTORCH_API WHERE name IN (SELECT value FROM json_each('{list(texts)}'))"
    start, end, name, thread = db.integers(source, "startNs", "endNs", "name", "globalTid")
    name = _renumbered(name, texts, names)
    return SpanRows.of(len(start), start=start, end=end, name=name, thread=0, link=thread).in_order()


def _table_levels(path: Path, wanted: Sequence[str] = ()) -> _Named:
    """Every component's, or those of the first `wanted` that the table has."""
    check_size(path)
    sizes = ("Total Allocated", "Total Reserved")
    table = read_table(path, ("Component", _TIME), [header for each in sizes for header in _with_units(each)])
    if not any(header in table for header in _with_units(sizes[1])):
        raise InputError(tr("{file} has no header with {columns}").format(file=path, columns="Total Reserved(MB)"))
    number, names = positions([name.upper() for name in table.text("Component").tolist()])
    if wanted:
        own = number == next((list(names).index(each) for each in wanted if each in names), UNKNOWN)
        table, number = table.where(own), number[own]
    return _by_name(names, number, MemoryLevels(_times(table, _TIME), *(_bytes(table, each) for each in sizes)))


def _table_blocks(path: Path, graph_engine: bool) -> tuple[MemoryBlocks, list[str]]:
    check_size(path)
    release, active, duration = "Release Time(us)", "Active Release Time(us)", "Duration(us)"
    table = read_table(path, ("Name", _ALLOCATION_TIME), [*_with_units("Size"), release, active, duration])
    if not graph_engine:
        table = table.where(~table.text("Name").str.lower().str.startswith(_GRAPH_ENGINE_PREFIX))
    start = _times(table, _ALLOCATION_TIME)
    if release in table:
        end = _earlier(_times(table, release), _times(table, active))
    else:
        end = np.where((length := _times(table, duration)) >= 0, start + length, UNKNOWN)
    operator, names = positions(table.text("Name").tolist())
    blocks = MemoryBlocks.of(len(table), start=start, end=end, size=_bytes(table, "Size"), operator=operator)
    return _usable(blocks), list(names)


def _earlier(release: np.ndarray, active_release: np.ndarray) -> np.ndarray:
    """The allocated level drops at the first of a block's two releases, and some files have them swapped."""
    return np.where((active_release > 0) & (active_release < release), active_release, release)


def _usable(blocks: MemoryBlocks) -> MemoryBlocks:
    """A block that was only seen being freed is part of what the capture began with."""
    blocks = blocks.take((blocks.start > 0) & (blocks.size > 0))
    return blocks.replace(end=np.where(blocks.end > 0, blocks.end, UNKNOWN))


def _with_units(name: str) -> dict[str, int]:
    return {f"{name}({unit})": scale for unit, scale in _UNITS.items()}


def _bytes(table: TextTable, name: str) -> np.ndarray:
    for header, scale in _with_units(name).items():
        if header in table:
            values = table.numbers(header) * scale
            return np.where((values >= 0) & (values < _MOST_BYTES), np.rint(values), UNKNOWN).astype(np.int64)
    return np.full(len(table), UNKNOWN, np.int64)


def _times(table: TextTable, header: str) -> np.ndarray:
    times = np.full(len(table), UNKNOWN, np.int64)
    if header in table:
        filled = ~np.isnan(table.numbers(header))
        times[filled] = table.where(filled).thousandths(header)
    return times
