"""Types, shapes and pipe counters of Ascend's kernels, from a main database or a kernel table."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

import numpy as np

from rankscope.files.delimited import TextTable, read_table
from rankscope.files.sqlite import Database, open_database
from rankscope.profiles.operators.records import CUBE_CYCLES, CUBE_TIME, PIPE_RATIOS, KernelDetails, KernelRecords
from rankscope.profiles.operators.signature import Signature, Tensor, dtype_named
from rankscope.profiles.part import positions
from rankscope.profiles.readers.ascend.text_files import KERNEL_HEADERS, MSPROF_KERNEL_HEADERS, table_slices
from rankscope.profiles.readers.metadata import check_size
from rankscope.progress import Progress

# In the order that `_signature` takes them: the spellings of the database's column, and of the table's.
_FIELDS = (
    (("opType",), ("Type", "OP Type")),
    (("taskType",), ("Accelerator Core", "Task Type")),
    (("opState",), ("OP State",)),
    (("inputShapes",), ("Input Shapes",)),
    (("inputDataTypes",), ("Input Data Types",)),
    (("inputFormats",), ("Input Formats",)),
    (("outputShapes",), ("Output Shapes",)),
    (("outputDataTypes",), ("Output Data Types",)),
    (("outputFormats",), ("Output Formats",)),
    (("blockDim", "blockNum"), ("Block Dim", "Block Num")),
)
_COUNTERS = (*PIPE_RATIOS, CUBE_TIME, CUBE_CYCLES)
_CUBE_TIME_HEADER = "aicore_time(us)"
_DIMENSION = re.compile(r"-?\d{1,18}")
_MILLIONTHS = 10**6  # counters leave SQLite as integers


@lru_cache(maxsize=16384)  # ranks repeat one another
def _signature(*fields: str) -> Signature:
    op_type, core, state, *rest = ("" if text.upper() == "N/A" else text for text in fields)
    blocks = _DIMENSION.match(rest[6])
    return Signature(
        type=op_type,
        inputs=_tensors(*rest[:3]),
        outputs=_tensors(*rest[3:6]),
        core=core.upper(),
        blocks=max(0, int(blocks[0])) if blocks else 0,
        dynamic={"dynamic": True, "1": True, "static": False, "0": False}.get(state.lower()),
    )


def _tensors(shapes: str, dtypes: str, layouts: str) -> tuple[Tensor, ...]:
    """From `"4096,1024;;8"`, `DT_BF16;FLOAT;INT64` and `ND;ND;ND`."""
    tensors = []
    for shape, dtype, layout in zip_longest(*(text.split(";") for text in (shapes, dtypes, layouts)), fillvalue=""):
        sizes = tuple(map(int, _DIMENSION.findall(shape)))
        # -1 stands for a dimension that was not known when a graph was compiled.
        known = sizes if min(sizes, default=0) >= 0 else ()
        tensors.append(Tensor(known, dtype_named(dtype), layout.strip().upper().removeprefix("FORMAT_")))
    return tuple(tensors) if shapes else ()


def database_records(path: Path, progress: Progress, *, counters: bool) -> KernelRecords | None:
    table = "COMPUTE_TASK_INFO"
    with open_database(path, progress) as db:
        if not (db.has("TASK") and db.has(table) and db.has("STRING_IDS")):
            return None
        columns = [db.first_column(table, *spellings) for spellings, _ in _FIELDS]
        task, name, *fields = db.integers(f"{table} ORDER BY globalTaskId", "globalTaskId", "name", *columns)
        if not len(task):
            return None
        start, run_task = db.integers("TASK", "startNs", "globalTaskId")
        row = np.minimum(np.searchsorted(task, run_task), len(task) - 1)
        computes = task[row] == run_task
        start, row = start[computes], row[computes]
        distinct, signature = _distinct_rows(fields)
        name_ids, name = np.unique(name, return_inverse=True)
        text = _strings(db, np.union1d(name_ids, distinct[:, :-1]))
        signatures = [_signature(*(text.get(at, "") for at in ids), str(blocks)) for *ids, blocks in distinct.tolist()]
        found = {key: values[row] for key, values in _database_counters(db, task).items()} if counters else {}
    names = [text.get(at, "N/A") for at in name_ids.tolist()]
    return KernelRecords(start, name[row], names, KernelDetails.of(signatures, signature[row], **found))


def _distinct_rows(columns: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows, and each row's position among them. `np.unique(axis=0)` is many times slower."""
    order = np.lexsort(columns)
    opens = np.r_[True, np.any([np.diff(column[order]) != 0 for column in columns], axis=0)]
    position = np.empty(len(order), np.int32)
    position[order] = np.cumsum(opens) - 1
    return np.column_stack([column[order[opens]] for column in columns]), position


def _strings(db: Database, ids: np.ndarray) -> dict[int, str]:
    source = f"STRING_IDS WHERE id IN (SELECT value FROM json_each('{ids.tolist()}'))"
    (found,), (values,) = db.columns(source, ("id",), ("value",))
    return dict(zip(found.tolist(), values, strict=True))


def _database_counters(db: Database, task: np.ndarray) -> dict[str, np.ndarray]:
    if not db.has("TASK_PMU_INFO", "globalTaskId", "name", "value"):
        return {}
    wanted = dict(db.rows(f"SELECT id, value FROM STRING_IDS WHERE value IN {_COUNTERS}"))
    source = f"TASK_PMU_INFO WHERE name IN ({','.join(map(str, wanted))})"
    owner, name, value = db.integers(source, "globalTaskId", "name", f"value * {_MILLIONTHS}")
    row = np.minimum(np.searchsorted(task, owner), len(task) - 1)
    counters = {}
    for number, key in wanted.items():
        own = (name == number) & (task[row] == owner) & (value >= 0)
        counters[key] = np.full(len(task), np.nan)
        counters[key][row[own]] = value[own] / _MILLIONTHS
    return counters


def table_records(path: Path, progress: Progress, *, counters: bool) -> KernelRecords:
    import pandas as pd

    name, start = (MSPROF_KERNEL_HEADERS if path.name.lower().startswith("op_summary") else KERNEL_HEADERS)[:2]
    optional = [header for _, headers in _FIELDS for header in headers]
    optional += [*_COUNTERS, _CUBE_TIME_HEADER] * counters
    tables = []
    for each in progress.each(table_slices(path)):
        check_size(each)
        table = read_table(each, (name, start), optional)
        tables.append(table.where(~table.text(start).str.upper().eq("N/A")))
    table = TextTable(path, pd.concat([each.cells for each in tables]).fillna(""))
    columns = [
        next((table.text(each).tolist() for each in headers if each in table), [""] * len(table))
        for _, headers in _FIELDS
    ]
    known: dict[tuple[str, ...], int] = {}
    signature = np.array([known.setdefault(row, len(known)) for row in zip(*columns, strict=True)], np.int32)
    found = {key: table.numbers(key) for key in _COUNTERS if key in table}
    if _CUBE_TIME_HEADER in table:
        found[CUBE_TIME] = table.numbers(_CUBE_TIME_HEADER) * 1000
    number, names = positions(table.text(name).tolist())
    details = KernelDetails.of([_signature(*row) for row in known], signature, **found)
    return KernelRecords(np.concatenate([each.thousandths(start) for each in tables]), number, list(names), details)
