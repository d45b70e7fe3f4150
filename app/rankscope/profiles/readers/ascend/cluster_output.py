"""`cluster_analysis_output`: msprof-analyze's summary of every rank, as a database of any age or as text."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from rankscope.errors import InputError
from rankscope.files.delimited import read_table
from rankscope.files.sqlite import Database, open_database
from rankscope.formatting import MAX_RANK
from rankscope.i18n import tr
from rankscope.profiles.model import RankInfo
from rankscope.profiles.naming import tag_group
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.file_roles import FileRole
from rankscope.profiles.readers.ascend.summary_db import SummaryTables
from rankscope.profiles.readers.ascend.text_files import (
    REQUIRED_STEP_HEADERS,
    Entry,
    communication_of,
    entries,
    links_of,
    step_times_of,
)
from rankscope.profiles.readers.metadata import apply_metadata_text, as_rank, check_size, json_object
from rankscope.profiles.readers.sources import Source
from rankscope.progress import Progress

_INDEX_COLUMNS = ("dp_index", "pp_index", "tp_index")


def read_cluster_output(source: Source, progress: Progress) -> Part:
    part = Part(group_local=False)
    hosts: dict[int, dict[str, Any]] = {}
    readers: list[tuple[FileRole, Callable[[], bool], Callable[[Path], None]]] = [
        (FileRole.CLUSTER_DB, lambda: True, lambda path: hosts.update(_read_db(path, part, progress))),
        (FileRole.CLUSTER_STEPS, lambda: not len(part.step_times), lambda path: _read_steps(path, part)),
        (FileRole.CLUSTER_COMMUNICATION, lambda: not len(part.ops), lambda path: _read_communication(path, part)),
        (FileRole.CLUSTER_MATRIX, lambda: not len(part.links), lambda path: _read_matrix(path, part)),
    ]
    for role, is_needed, read in readers:
        if role in source.files and is_needed():
            try:
                read(source.files[role])
            except (InputError, OSError) as error:
                part.warnings.append(str(error))
    ranks = np.union1d(part.ops.rank, part.step_times.rank).tolist()
    if ranks and not 0 <= ranks[0] <= ranks[-1] <= MAX_RANK:
        return Part(warnings=[tr("{file} has rows with no valid rank").format(file=source.path)])
    part.infos = [RankInfo(rank, tr("cluster summary"), source.path, **hosts.get(rank, {})) for rank in ranks]
    return part


def summarised_ranks(source: Source) -> set[int]:
    """The ranks of the step table, which is small; none if it cannot be read."""
    part = Part()
    with suppress(InputError, OSError):
        if FileRole.CLUSTER_DB in source.files:
            with open_database(source.files[FileRole.CLUSTER_DB]) as db:
                part.step_times = SummaryTables(db, part, None).step_times()
        if not len(part.step_times) and FileRole.CLUSTER_STEPS in source.files:
            _read_steps(source.files[FileRole.CLUSTER_STEPS], part)
    return set(part.step_times.rank.tolist())


def _members(rank_set: object) -> list[int]:
    """`(0,2)` has two; `p2p`, under which some versions file every send, has none."""
    return [rank for text in re.findall(r"\b\d+\b", str(rank_set)) if (rank := as_rank(text)) is not None]


def _add_members(part: Part, group: str, members: list[int], role: str = "") -> None:
    """A group of sends may be listed once for each pair of ranks."""
    known = part.groups[part.add_group(group, role=role)].members
    part.add_group(group, members=sorted({*known, *members}) if known else members)


def _read_db(path: Path, part: Part, progress: Progress) -> dict[int, dict[str, Any]]:
    with open_database(path, progress) as db:
        tables = SummaryTables(db, part, None)
        part.step_times, part.ops = tables.step_times(), tables.ops()
        part.transfers, part.links = tables.transfers(), tables.links()
        _read_groups(db, part)
        _read_settings(db, part, path)
        names = dict(db.optional_rows("HostInfo", "hostUid", "hostName"))
        return {
            rank: {"host": str(host or ""), "host_name": str(names.get(host) or "")}
            | ({} if as_rank(device) is None else {"device": as_rank(device)})
            for rank_id, device, host in db.optional_rows("RankDeviceMap", "rankId", "deviceId", "hostUid")
            if (rank := as_rank(rank_id)) is not None
        }


def _read_groups(db: Database, part: Part) -> None:
    if db.has("ClusterCommAnalyzerTime", "rank_set", "group_name"):
        for name, rank_set in db.rows("SELECT DISTINCT group_name, rank_set FROM ClusterCommAnalyzerTime"):
            if name:
                _add_members(part, str(name), _members(rank_set))
    table = "CommunicationGroupMapping"
    if db.has(table, "rank_set", "group_name"):
        for name, rank_set, role in db.rows(
            f"SELECT group_name, rank_set, {db.first_column(table, 'pg_name')} FROM {table}"
        ):
            _add_members(part, str(name), _members(rank_set), str(role or ""))


def _read_settings(db: Database, part: Part, path: Path) -> None:
    settings = db.optional_rows("ClusterBaseInfo", "key", "value")
    settings += [("distributed_args", text) for (text,) in db.optional_rows("ClusterBaseInfo", "distributed_args")]
    for key, value in settings:
        apply_metadata_text(key, value, part, path)
        if key in ("algorithm", "level"):
            part.parallel_settings[key] = str(value)
        elif str(key).endswith("_size") and (size := as_rank(value)) is not None:
            part.parallel_settings[key] = size
    if db.has("ClusterStepTraceTime", *_INDEX_COLUMNS):
        columns = db.integers("ClusterStepTraceTime WHERE type = 'rank'", '"index"', *_INDEX_COLUMNS)
        _keep_indexes(part, np.stack(columns, axis=1))


def _keep_indexes(part: Part, rows: np.ndarray) -> None:
    if len(rows) and (rows >= 0).all():
        part.parallel_settings["index_columns"] = np.unique(rows, axis=0).astype(int).tolist()


def _read_steps(path: Path, part: Part) -> None:
    check_size(path)
    table = read_table(path, ["Type", "Index", *REQUIRED_STEP_HEADERS])
    table = table.where(table.words("Type", ("rank", "stage")) == "rank")
    part.step_times = step_times_of(table, table.filled_numbers("Index").clip(-1, MAX_RANK + 1))
    if all(name in table for name in _INDEX_COLUMNS):
        _keep_indexes(part, np.stack([table.numbers(name) for name in ("Index", *_INDEX_COLUMNS)], axis=1))


def _cluster_entries(document: dict[str, Any], part: Part) -> Iterator[Entry]:
    for rank_set, steps in document.items():
        members, named = _members(rank_set), set()
        for step, operations in steps.items():
            for _, name, group, content in entries(step, operations):
                # A matrix row of an old file names no group, but its rank set does.
                group = group or next((each.name for each in part.groups if list(each.members) == members), "")
                group = group or (rank_set if members else tag_group(name))
                if group not in named:
                    named.add(group)
                    _add_members(part, group, members)
                yield step, name, group, content


def _read_communication(path: Path, part: Part) -> None:
    with json_object(path) as document:
        ranked = (
            (int(rank), (step, name, group, content))
            for step, name, group, by_rank in _cluster_entries(document, part)
            for rank, content in by_rank.items()
        )
        part.ops, part.transfers = communication_of(part, ranked)


def _read_matrix(path: Path, part: Part) -> None:
    with json_object(path) as document:
        part.links = links_of(part, _cluster_entries(document, part))
