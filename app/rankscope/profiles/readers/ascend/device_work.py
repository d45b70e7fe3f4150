"""The long tables of a main database: operations, kernels and copies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rankscope.files.sqlite import Bitwise, Database
from rankscope.formatting import MAX_RANK
from rankscope.profiles.columns import UNKNOWN, repeated
from rankscope.profiles.model import Kernels, Ops, Spans, is_point_to_point
from rankscope.profiles.naming import tag_group
from rankscope.profiles.op_names import OpNames
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.strings import NO_TEXT, numbered_texts
from rankscope.profiles.readers.metadata import as_rank
from rankscope.profiles.steps import step_of_launch

# By ENUM_HCCL_DATA_TYPE id.
_ELEMENT_BYTES = np.zeros(256, np.int64)
_ELEMENT_BYTES[:18] = 1, 2, 4, 2, 4, 8, 8, 1, 2, 4, 8, 2, 16, 0, 1, 1, 1, 1


class _TimedRows(NamedTuple):
    """In time order, but for `texts`."""

    position: np.ndarray | None  # of each row in `texts`; None if they are in time order too
    step: np.ndarray
    start: np.ndarray
    end: np.ndarray
    launch: np.ndarray
    more: list[np.ndarray]
    texts: list[str]  # each a whole column


def read_ops(db: Database, part: Part, steps: Spans, op_names: OpNames, *, details: bool, launches: bool) -> Ops:
    table = "COMMUNICATION_OP"
    if not db.has(table):
        return Ops.of()
    sized = details and db.has(table, "count", "dataType")
    more = [db.first_column(table, "groupName"), *[Bitwise("count << 8 | (dataType & 255)")] * sized]
    more += [db.first_column(table, "opId")] * details
    # Nearly every operation has a name of its own, so the names come with the rows.
    source = f"{table} AS work LEFT JOIN STRING_IDS AS label ON label.id = work.opName"
    rows = _timed_rows(db, table, source, steps, more, [f"ifnull(label.value, '{NO_TEXT}')"], launches=launches)
    count, group_id = len(rows.start), rows.more[0]
    names, kinds = op_names.split(rows.texts[0], count)
    name, kind = (np.arange(count), kinds) if rows.position is None else (rows.position, kinds.take(rows.position))
    group = _groups(db, part, group_id, names, name)
    if db.has(table, "rankSize"):
        for group_string, size in db.rows(f"SELECT groupName, max(rankSize) FROM {table} GROUP BY 1"):
            for at in group[group_id == group_string][:1]:
                part.group_sizes[int(at)] = as_rank(size) or 0
    return Ops.of(
        count,
        rank=part.infos[0].rank,
        step=rows.step,
        start=rows.start,
        end=rows.end,
        name=name + part.add_distinct_names(names),
        group=group,
        kind=kind,
        peer=_read_peers(db, part, kind, group, rows.more[-1]) if details else UNKNOWN,
        size_bytes=_sizes(rows.more[1]) if sized else UNKNOWN,
    )


def read_kernels(db: Database, part: Part, steps: Spans) -> Kernels:
    if not (db.has("TASK") and db.has("COMPUTE_TASK_INFO")):
        return Kernels.of()
    source = "TASK AS work CROSS JOIN COMPUTE_TASK_INFO AS info ON info.globalTaskId = work.globalTaskId"
    return _tasks(db, part, steps, source, "info.name")


def read_copies(db: Database, part: Part, steps: Spans, task_types: dict[int, str]) -> Kernels:
    if not task_types or not db.has("TASK", "taskType"):
        return Kernels.of()
    source = f"(SELECT * FROM TASK WHERE taskType = {next(iter(task_types))}) AS work"
    return _tasks(db, part, steps, source, "work.taskType")


def _tasks(db: Database, part: Part, steps: Spans, source: str, name_column: str) -> Kernels:
    # Two small numbers leave SQLite sooner as one.
    streams = "work.streamId & 0x7FFF" if db.has("TASK", "streamId") else "NULL"
    more = [Bitwise(f"ifnull({name_column}, -1) << 16 | ifnull({streams}, 0xFFFF)")]
    _, step, start, end, launch, (both,), _ = _timed_rows(db, "TASK", source, steps, more)
    name = numbered_texts(db, both >> 16, lambda names: range(part.add_distinct_names(names), len(part.names)))
    stream = both.astype(np.int16)
    rank = part.infos[0].rank
    return Kernels.of(len(start), rank=rank, step=step, start=start, end=end, name=name, launch=launch, stream=stream)


def _timed_rows(
    db: Database,
    table: str,
    source: str,
    steps: Spans,
    more: Sequence[str],
    texts: Sequence[str] = (),
    *,
    launches: bool = True,
) -> _TimedRows:
    """The rows of `table` (named `work`) that have both times."""
    origin = int(steps.start[0]) - 1 if (marked := len(steps.start) > 0) else 0
    # Times leave SQLite relative to the first step: short numbers parse faster.
    wanted = [f"work.startNs - {origin}", "work.endNs - work.startNs", *more]
    launches = launches and marked and db.has("CANN_API", "connectionId", "startNs") and db.has(table, "connectionId")
    if launches:
        keyed = db.is_keyed_by("CANN_API", "connectionId")
        calls = "CANN_API" if keyed else "(SELECT connectionId, min(startNs) AS startNs FROM CANN_API GROUP BY 1)"
        source += f" LEFT JOIN {calls} AS launch ON launch.connectionId = work.connectionId"
        wanted.append(Bitwise("(work.startNs - launch.startNs) << 1"))  # even, so that no launch reads as NULL's -1
    (start, end, *rest), joined = db.joined_columns(f"{source} WHERE work.endNs >= work.startNs", wanted, texts)
    start += origin
    end += start
    position = None
    if np.count_nonzero(start[1:] < start[:-1]):
        position = start.argsort(kind="stable")
        start, end, *rest = (column.take(position) for column in (start, end, *rest))
    launch = _launches(start, rest.pop(), origin) if launches else repeated(UNKNOWN, np.int64, len(start))
    step = step_of_launch(steps, launch if launches else start, start)
    return _TimedRows(position, step, start, end, launch, rest, joined)


def _launches(start: np.ndarray, twice_lead: np.ndarray, origin: int) -> np.ndarray:
    launch = start - (twice_lead >> 1)
    launch[launch <= origin] = 0
    launch[twice_lead == UNKNOWN] = UNKNOWN
    return launch


def _sizes(count_and_type: np.ndarray) -> np.ndarray:
    size = (count_and_type >> 8) * _ELEMENT_BYTES.take(count_and_type & 255)
    size[size <= 0] = UNKNOWN
    return size


def _groups(db: Database, part: Part, ids: np.ndarray, names: list[str], name: np.ndarray) -> np.ndarray:
    """An operation that names no group has its tag in its own name."""
    spellings: list[str] = []

    def number(texts: list[str]) -> Sequence[int]:
        spellings.extend(texts)
        return range(len(texts)) if NO_TEXT in texts else list(map(part.add_group, texts))

    numbers = numbered_texts(db, ids, number)
    if NO_TEXT not in spellings:
        return numbers
    pairs = zip(name.tolist(), map(spellings.__getitem__, numbers.tolist()), strict=True)
    return part.add_groups([tag_group(names[op]) if text == NO_TEXT else text for op, text in pairs])


def _read_peers(db: Database, part: Part, kind: np.ndarray, group: np.ndarray, op_id: np.ndarray) -> np.ndarray | int:
    """The other end of each send and receive, from its notify pieces; these exist from Level1."""
    (paired,) = is_point_to_point(kind).nonzero()
    if not len(paired) or not db.has("COMMUNICATION_TASK_INFO", "opId", "srcRank", "dstRank", "taskType"):
        return UNKNOWN
    ids = op_id.take(paired)
    source = (
        f"COMMUNICATION_TASK_INFO WHERE srcRank != dstRank AND srcRank BETWEEN 0 AND {MAX_RANK}"
        f" AND dstRank BETWEEN 0 AND {MAX_RANK} AND opId IN ({str(ids.tolist())[1:-1]})"
        " AND (SELECT value FROM STRING_IDS WHERE id = taskType) LIKE 'Notify%'"
    )
    piece_op, own, other = db.integers(source, "opId", "srcRank", "dstRank")
    by_id = ids.argsort()
    row = paired.take(by_id.take(ids.searchsorted(piece_op, sorter=by_id)))
    peer = np.empty(len(kind), np.int32)
    peer.fill(UNKNOWN)
    peer[row] = other
    peer[row[peer.take(row) != other]] = UNKNOWN  # a batch with several peers
    part.own_positions.update(zip(group.take(row).tolist(), own.tolist(), strict=True))
    return peer
