"""The text export: step and kernel tables in CSV, communication in JSON."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rankscope.errors import InputError
from rankscope.files.delimited import TextTable, read_table
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import NO_STEP, Kernels, Links, Ops, StepTimes, Transfers
from rankscope.profiles.naming import op_kinds, tag_group
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.summaries import (
    TOTAL_ROW,
    summary_links,
    summary_ops,
    summary_step_times,
    summary_transfers,
)
from rankscope.profiles.readers.metadata import as_rank, check_size, json_object

STEP_HEADERS = {
    "computing": "Computing",
    "communication": "Communication",
    "not_overlapped": "Communication(Not Overlapped)",
    "free": "Free",
    "bubble": "Bubble",
    "preparing": "Preparing",
}
REQUIRED_STEP_HEADERS = list(STEP_HEADERS.values())[:4]
KERNEL_HEADERS = ("Name", "Start Time(us)", "Duration(us)", "Accelerator Core")
MSPROF_KERNEL_HEADERS = ("Op Name", "Task Start Time(us)", "Task Duration(us)", "Task Type")
MAX_DURATION_US = 366 * 86_400 * 10**6
_SLICE = re.compile(r"_slice_\d+")

Entry = tuple[str, str, str, dict[str, Any]]  # step, operation or sample, group, its JSON object


def _nanoseconds(table: TextTable, header: str, *, required: bool = True) -> np.ndarray:
    """A column of durations in microseconds."""
    values = table.filled_numbers(header) if required else np.nan_to_num(table.numbers(header))
    if np.abs(values).max(initial=0) > MAX_DURATION_US:
        raise InputError(tr("{file}: {column} holds a time of over a year").format(file=table.path, column=header))
    return np.round(values * 1000).astype(np.int64)


def step_times_of(table: TextTable, rank: np.ndarray | int) -> StepTimes:
    times = {name: np.zeros(len(table), np.int64) for name in STEP_HEADERS}
    for name, header in STEP_HEADERS.items():
        if header in table:
            times[name] = _nanoseconds(table, header, required=header in REQUIRED_STEP_HEADERS)
    return summary_step_times(rank, table.text("Step").tolist() if "Step" in table else [""] * len(table), times)


def read_step_trace(path: Path, part: Part) -> None:
    check_size(path)
    table = read_table(path, REQUIRED_STEP_HEADERS)
    part.step_times = step_times_of(table, part.infos[0].rank)
    if "Device_id" in table and len(table):
        busiest = np.argmax(table.numbers("Computing") + table.numbers("Communication"))
        if (device := as_rank(table.text("Device_id").iloc[busiest])) is not None:
            part.update_info(device=device)


def read_kernel_table(path: Path, part: Part) -> Ops:
    """Fill in the kernels, and return the communication rows, which know their group only by its tag."""
    slices = [_kernel_rows(each, part) for each in table_slices(path)]
    rows, communicates = Kernels.join([rows for rows, _ in slices]), np.concatenate([marks for _, marks in slices])
    order = np.argsort(rows.start, kind="stable")
    order = order[rows.duration[order] >= 0]
    part.kernels, ops = rows.take(order[~communicates[order]]), rows.take(order[communicates[order]])
    op_names = [part.names[at] for at in ops.name]
    shared = {name: getattr(ops, name) for name in ("rank", "step", "start", "end", "name")}
    return Ops.of(len(ops), **shared, kind=op_kinds(op_names), group=part.add_groups(list(map(tag_group, op_names))))


def table_slices(path: Path) -> list[Path]:
    """msprof cuts a long table into `op_summary_slice_0_{time}.csv` and so on."""
    if not _SLICE.search(path.name):
        return [path]
    whole = _SLICE.sub("_slice", path.name)
    return sorted(each for each in path.parent.iterdir() if _SLICE.sub("_slice", each.name) == whole)


def _kernel_rows(path: Path, part: Part) -> tuple[Kernels, np.ndarray]:
    """Every row, and which of them are communication."""
    check_size(path)
    headers = MSPROF_KERNEL_HEADERS if path.name.lower().startswith("op_summary") else KERNEL_HEADERS
    table = read_table(path, headers[:3], (headers[3], "Step Id", "Stream ID"))
    table = table.where(~table.text(headers[1]).str.upper().eq("N/A"))
    names, start = table.text(headers[0]), table.thousandths(headers[1])
    step = table.numbers("Step Id") if "Step Id" in table else np.full(len(table), np.nan)
    communicates = names.str.lower().str.startswith("hcom_")
    if headers[3] in table:
        communicates |= table.text(headers[3]).str.upper().isin(["HCCL", "COMMUNICATION"])
    length = _nanoseconds(table, headers[2])
    rows = Kernels.of(
        len(table),
        rank=part.infos[0].rank,
        step=np.nan_to_num(step, nan=0 if np.isnan(step).all() else NO_STEP),
        start=start,
        end=start + length,
        name=part.add_names(names.tolist()),
        stream=_streams(table) if "Stream ID" in table else UNKNOWN,
    )
    return rows, communicates.to_numpy(dtype=bool)


def _streams(table: TextTable) -> np.ndarray:
    """Communication has N/A, and a spreadsheet may have added decimals."""
    digits = table.text("Stream ID").str.extract(r"^(\d{1,4})(?!\d)", expand=False)
    return digits.fillna(str(UNKNOWN)).to_numpy().astype(np.int16)


def entries(step: str, operations: dict[str, Any]) -> Iterator[Entry]:
    for key, content in operations.items():
        if not key.startswith(TOTAL_ROW):
            name, _, group = key.partition("@")
            yield step, name, group, content


def _rank_entries(document: dict[str, Any]) -> Iterator[Entry]:
    for step, kinds in document.items():
        for operations in kinds.values():
            yield from entries(step, operations)


def read_communication(path: Path, part: Part) -> Ops:
    with json_object(path) as document:
        ops, part.transfers = communication_of(part, ((part.infos[0].rank, entry) for entry in _rank_entries(document)))
    return ops


def read_matrix(path: Path, part: Part) -> None:
    with json_object(path) as document:
        part.links = links_of(part, _rank_entries(document))


def communication_of(part: Part, ranked: Iterable[tuple[int, Entry]]) -> tuple[Ops, Transfers]:
    ops, transfers = [], []
    for rank, (step, name, group, content) in ranked:
        times = content["Communication Time Info"]
        try:
            start = round(float(times["Start Timestamp(us)"]) * 4) * 250  # a float this large holds quarters
            elapsed, transit = _millionfold(times["Elapse Time(ms)"]), _millionfold(times.get("Transit Time(ms)", 0))
        except (TypeError, ValueError, OverflowError) as error:
            raise ValueError(tr("a time of {operation} is not a number").format(operation=name)) from error
        ops.append((rank, step, name, group, start, elapsed, transit))
        for transport, moved in content.get("Communication Bandwidth Info", {}).items():
            transfers.append((rank, step, name, group, transport, *_size_and_time(moved)))
    op_columns, transfer_columns = _transposed(ops, 7), _transposed(transfers, 7)
    return (
        summary_ops(part, op_columns[0], op_columns[1:4], op_columns[4:]),
        summary_transfers(part, transfer_columns[0], transfer_columns[1:5], transfer_columns[5:]),
    )


def links_of(part: Part, samples: Iterable[Entry]) -> Links:
    rows = []
    for step, sample, group, links in samples:
        for ends, link in links.items():
            source, target = map(int, ends.split("-"))
            labels = (step, sample, group, str(link["Transport Type"]), str(link.get("Op Name") or ""))
            rows.append((*labels, source, target, *_size_and_time(link)))
    columns = _transposed(rows, 9)
    return summary_links(part, columns[:5], columns[5:])


def _millionfold(value: Any) -> int:
    return round(float(value) * 10**6)


def _size_and_time(moved: dict[str, Any]) -> tuple[int, int]:
    return _millionfold(moved.get("Transit Size(MB)", 0)), _millionfold(moved.get("Transit Time(ms)", 0))


def _transposed(rows: list[Any], width: int) -> list[Any]:
    return list(zip(*rows, strict=True)) or [()] * width
