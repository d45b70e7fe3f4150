"""The files that belong to one rank, or to one cluster summary, and what their names reveal."""

import re
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path


class FileRole(Enum):
    """What a file is, by the pattern of its name."""

    MAIN_DB = r"ascend_(?:pytorch|mindspore)_profiler(?:_(?P<rank>-?\d+))?\.db"
    MSPROF_DB = r"msprof_\d+\.db"
    MSMONITOR_DB = r"msmonitor_\d+_\d+_(?P<rank>-?\d+)\.db"
    MSMONITOR_LINES = r"msmonitor_\d+_\d+_(?P<rank>-?\d+)\.jsonl"
    SUMMARY_DB = r"(?:analysis|communication_analyzer)\.db"
    STEPS = r"step_trace_time\.csv"
    KERNELS = r"kernel_details\.csv|op_summary(?:_\w+)?\.csv"
    COMMUNICATION = r"communication\.json"
    MATRIX = r"communication_matrix\.json"
    TRACE_VIEW = r"trace_view\.json"
    INFO = r"profiler_info(?:_(?P<rank>-?\d+))?\.json"
    METADATA = r"profiler_metadata\.json"
    DEVICE_INFO = r"info\.json\.\d+"
    CLUSTER_DB = r"cluster_analysis\.db"
    CLUSTER_STEPS = r"cluster_step_trace_time\.csv"
    CLUSTER_COMMUNICATION = r"cluster_communication\.json"
    CLUSTER_MATRIX = r"cluster_communication_matrix\.json"
    PYTORCH_TRACE = r"(?!)"  # may have any name, so it is known by its content


MAIN_DB_ROLES = (FileRole.MAIN_DB, FileRole.MSPROF_DB, FileRole.MSMONITOR_DB)
CLUSTER_ROLES = (FileRole.CLUSTER_DB, FileRole.CLUSTER_STEPS, FileRole.CLUSTER_COMMUNICATION, FileRole.CLUSTER_MATRIX)
_PATTERNS = [(role, re.compile(role.value, re.IGNORECASE)) for role in FileRole]


def role_of(file_name: str) -> tuple[FileRole, int | None] | None:
    """The file's role, and the rank in its name."""
    for role, pattern in _PATTERNS:
        if found := pattern.fullmatch(file_name):
            rank = found.groupdict().get("rank")
            return role, int(rank) if rank and rank.isdigit() and len(rank) < 7 else None
    return None


@dataclass(eq=False)
class Source:
    path: Path  # the rank's folder, or its one file
    files: dict[FileRole, Path] = field(default_factory=dict)
    rank: int | None = None
    earlier: tuple[Path, ...] = ()  # the files that a rotating log filled before its last one

    @property
    def is_cluster(self) -> bool:
        return any(role in self.files for role in CLUSTER_ROLES)

    @property
    def main_db(self) -> Path | None:
        return next((self.files[role] for role in MAIN_DB_ROLES if role in self.files), None)

    @property
    def worker(self) -> str:
        """The profiler starts a rank folder's name with the worker name, by default the host's."""
        found = re.fullmatch(r"(.+?)_(?:\d+_\d{14,17}_ascend_pt|\d{14,17}_ascend_ms)", self.path.name)
        return found[1] if found else ""
