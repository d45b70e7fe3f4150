"""Each rank's last operations and the waits, as tables and as JSON."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.hangs.study import GroupWait, HangFault, HangStudy
from rankscope.diagnosis.hangs.wording import (
    arguments_text,
    call_text,
    group_text,
    host_of,
    kind_title,
    last_row,
)
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hang_records import Collective, HangRecords, OpState, RankRecord

BEFORE, AFTER = 3, 1  # operations shown around the one that a rank is in
SHOWN_RUNS = 6

Columns = dict[str, list[Any]]


@dataclass
class AlikeRanks:
    """Ranks whose last operations are the same, but for which of several like groups they are in."""

    status: str
    cells: tuple[str, ...]  # BEFORE operations, the one that they are in, and AFTER more
    stack: tuple[str, ...]  # of the first rank
    is_culprit: bool
    ranks: list[int] = field(default_factory=list)


def _parts(analysis: Analysis) -> tuple[HangRecords, HangStudy]:
    assert analysis.profile.hang is not None
    return analysis.profile.hang, analysis.hang or HangStudy()


def _rows_around(record: RankRecord, current: int | None) -> list[int | None]:
    """A rank that is in no operation is past its last."""
    at = len(record.operations) if current is None else current
    return [row if 0 <= row < len(record.operations) else None for row in range(at - BEFORE, at + AFTER + 1)]


def _cell(records: HangRecords, group: str, kind: int, seq: int) -> str:
    role = records.groups[group].role if group in records.groups else ""
    place = group_text(records, group) if role in ("", "undefined") else role.removesuffix("_GROUP")
    return f"{call_text(kind, seq)} · {place}"


def _cells(record: RankRecord, current: int | None, cell: Callable[[str, int, int], str]) -> list[str]:
    groups, kinds, seqs = (record.operations[name].item for name in ("group", "kind", "seq"))
    rows = _rows_around(record, current)
    return ["" if row is None else cell(record.groups[groups(row)], kinds(row), seqs(row)) for row in rows]


def last_operations(analysis: Analysis) -> list[AlikeRanks]:
    """Culprits first."""
    records, study = _parts(analysis)
    faults = {rank: fault for fault in reversed(study.faults) for rank in fault.ranks}
    waiting, alike = study.waiting, dict[tuple[object, ...], AlikeRanks]()
    cell = cache(partial(_cell, records))  # the members of a group repeat one another
    for rank in sorted({*analysis.profile.ranks, *faults, *analysis.profile.missing_ranks}):
        fault, record = faults.get(rank), records.ranks.get(rank)
        status = tr("Waiting") if rank in waiting else tr("Not waiting") if record else tr("No record")
        cells, stack = [""] * (BEFORE + 1 + AFTER), fault.error.stack if fault and fault.error else ()
        if record:
            current = (fault.rows if fault else {}).get(rank, study.stuck_rows.get(rank))
            cells = _cells(record, current, cell)
            if current is not None:
                cells[BEFORE] = f"{cells[BEFORE]}  {_agreed_arguments(record, current)}".strip()
            detail = record.details.get(len(record.operations) - 1 if current is None else current)
            stack = stack or (detail.stack if detail else ())
        row = AlikeRanks(kind_title(fault.kind) if fault else status, tuple(cells), stack, fault is not None)
        alike.setdefault((row.status, row.cells, row.stack), row).ranks.append(rank)
    return sorted(alike.values(), key=lambda row: not row.is_culprit)


def _agreed_arguments(record: RankRecord, row: int) -> str:
    return arguments_text(record, row) if record.operations["elements"][row] >= 0 else ""


def operations_table(analysis: Analysis, rows: list[AlikeRanks], most_runs: int | None = None) -> Columns:
    """Columns that are empty for every rank are left out."""
    columns: Columns = {
        tr("Ranks"): ["▲ " * row.is_culprit + ranks_text(row.ranks, most_runs) for row in rows],
        tr("Status"): [row.status for row in rows],
        tr("Is in"): [row.cells[BEFORE] for row in rows],
    }
    for back in range(1, BEFORE + 1):
        columns[tr("{count} before").format(count=back)] = [row.cells[BEFORE - back] for row in rows]
    columns[tr("Issued next")] = [row.cells[-1] for row in rows]
    hosts = [sorted({host_of(analysis.profile, rank) for rank in row.ranks} - {""}) for row in rows]
    columns[tr("Host")] = [", ".join(names[:2] + ["…"] * (len(names) > 2)) for names in hosts]
    return {title: [value or "–" for value in values] for title, values in columns.items() if any(values)}


def _wait_json(records: HangRecords, wait: GroupWait | None) -> dict[str, Any]:
    return {
        "group": wait and (wait.group or None),
        "group_role": wait and (records.groups[wait.group].role if wait.group in records.groups else ""),
        "seq": wait and (wait.seq or None),
        "operation": wait and wait.kind.name.lower(),
    }


def _operation_json(record: RankRecord, row: int) -> dict[str, Any]:
    operation = record.operations[row]
    return {
        "group": record.groups[operation["group"]] or None,
        "seq": int(operation["seq"]) or None,
        "operation": Collective(operation["kind"]).name.lower(),
        "arguments": arguments_text(record, row),
        "state": OpState(operation["state"]).name.lower(),
    }


def fault_json(analysis: Analysis, fault: HangFault) -> dict[str, Any]:
    """What a finding of cause `hang` has beyond the keys of every finding."""
    records, study = _parts(analysis)
    culprits = []
    for rank in fault.ranks:
        last = None
        if (row := last_row(records, study, fault, rank)) is not None:
            detail = records.ranks[rank].details.get(row)
            last = _operation_json(records.ranks[rank], row) | {"stack": list(detail.stack) if detail else []}
        culprits.append({"rank": rank, "host": host_of(analysis.profile, rank) or None, "last_operation": last})
    error = fault.error and {
        key: getattr(fault.error, key) for key in ("symptom", "source", "line", "message", "stack")
    }
    return {
        "kind": fault.kind.value,
        "certain": not fault.doubt,
        **_wait_json(records, fault.wait),
        "culprits": culprits,
        "waiting": sorted(study.waiting),
        "error": error,
    }


def hang_json(analysis: Analysis) -> dict[str, Any]:
    records, study = _parts(analysis)
    waits = [
        _wait_json(records, wait) | {"ranks": list(wait.ranks), "waits_for": list(wait.waits_for)}
        for wait in study.waits
    ]
    last = {}
    for rank, record in records.ranks.items():
        current = study.stuck_rows.get(rank)
        rows = [row for row in _rows_around(record, current) if row is not None]
        last[str(rank)] = [_operation_json(record, row) | {"stuck": row == current} for row in rows]
    return {"waits": waits, "last_operations": last}
