"""What the names of Ascend's files say about them."""

import re
from enum import Enum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rankscope.files.sqlite import open_database
from rankscope.profiles.readers.sources import Folder, Source, is_database


class FileRole(Enum):
    """What a file is, by the pattern of its name."""

    MAIN_DB = r"ascend_(?:pytorch|mindspore)_profiler(?:_(?P<rank>-?\d+))?\.db"
    MSPROF_DB = r"msprof_\d+\.db"
    MSMONITOR_DB = r"msmonitor_\d+_\d+_(?P<rank>-?\d+)\.db"
    MSMONITOR_LINES = r"msmonitor_\d+_\d+_(?P<rank>-?\d+)\.jsonl"
    SUMMARY_DB = r"(?:analysis|communication_analyzer)\.db"
    STEPS = r"step_trace_time\.csv"
    KERNELS = r"kernel_details\.csv|op_summary(?:_\w+)?\.csv"
    MEMORY_LEVELS = r"memory_record(?:_\d+)?\.csv"
    MEMORY_BLOCKS = r"operator_memory(?:_\d+)?\.csv"
    MEMORY_LIBRARIES = r"npu_module_mem(?:_\d+)?\.csv"
    COMMUNICATION = r"communication\.json"
    MATRIX = r"communication_matrix\.json"
    TRACE_VIEW = r"trace_view\.json(?:\.gz)?|msprof_\d+\.json"
    INFO = r"profiler_info(?:_(?P<rank>-?\d+))?\.json"
    METADATA = r"profiler_metadata\.json"
    DEVICE_INFO = r"info\.json\.\d+"
    CLUSTER_DB = r"cluster_analysis\.db"
    CLUSTER_STEPS = r"cluster_step_trace_time\.csv"
    CLUSTER_COMMUNICATION = r"cluster_communication\.json"
    CLUSTER_MATRIX = r"cluster_communication_matrix\.json"


MAIN_DB_ROLES = (FileRole.MAIN_DB, FileRole.MSPROF_DB, FileRole.MSMONITOR_DB)
CLUSTER_ROLES = (FileRole.CLUSTER_DB, FileRole.CLUSTER_STEPS, FileRole.CLUSTER_COMMUNICATION, FileRole.CLUSTER_MATRIX)
_TABLE_ROLES = (
    (FileRole.MAIN_DB, ("STRING_IDS",)),
    (FileRole.SUMMARY_DB, ("StepTraceTime", "CommAnalyzerTime")),
    (FileRole.CLUSTER_DB, ("ClusterStepTraceTime", "ClusterCommunicationTime", "ClusterCommAnalyzerTime")),
)
_PATTERNS = [(role, re.compile(role.value, re.IGNORECASE)) for role in FileRole]


@lru_cache(maxsize=1024)
def role_of(file_name: str) -> tuple[FileRole, int | None] | None:
    """The file's role, and the rank in its name."""
    for role, pattern in _PATTERNS:
        if found := pattern.fullmatch(file_name):
            rank = found.groupdict().get("rank")
            return role, int(rank) if rank and rank.isdigit() and len(rank) < 7 else None
    return None


class NamedFile(NamedTuple):
    path: Path
    role: FileRole
    rank: int | None


def named_files(folder: Folder) -> list[NamedFile]:
    return [NamedFile(folder.path / name, *found) for name in folder.files if (found := role_of(name))]


def role_of_file(path: Path) -> FileRole | None:
    """By its name or, for a database that was renamed, by its tables."""
    if found := role_of(path.name):
        return found[0]
    if not is_database(path):
        return None
    with open_database(path) as db:
        return next((role for role, tables in _TABLE_ROLES if any(map(db.has, tables))), None)


def main_db(source: Source) -> Path | None:
    return next((source.files[role] for role in MAIN_DB_ROLES if role in source.files), None)
