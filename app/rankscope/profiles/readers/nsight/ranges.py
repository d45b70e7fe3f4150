"""A process's NVTX ranges: its steps, its pauses and its calls into NCCL."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from rankscope.files.sqlite import Database
from rankscope.profiles.intervals import covered
from rankscope.profiles.model import HostKind, HostSpans, Spans
from rankscope.profiles.part import Part
from rankscope.profiles.readers.chrome_trace.spans import LOADER_NAME
from rankscope.profiles.readers.nsight.payloads import NVTX, NcclPayload, PayloadDecoder, nvtx_source
from rankscope.profiles.readers.nsight.target import GpuProcess, process_of
from rankscope.profiles.steps import step_of_launch

# "step" may also name the optimizer's part of one, so ranges count only if they take up this much of the recording.
STEP_COVERAGE = 0.5
_MARK = 34  # NvtxMark in ENUM_NSYS_EVENT_TYPE
_WANTED = ("nccl%", "%step%", "%iter%", "%batch%", "%load%", "%gc")
_STEP = re.compile(
    r"((?:profiler|train|training|global)?[ _.]?(?:step|iter|iteration|batch))(?:[ _#:=(\[-]*(\d{1,9})(?!\d).*)?", re.I
)
# With a number, any prefix will do, as in denoise_step_3, unless it names a part of a step.
_NUMBERED_STEP = re.compile(
    r"(?!.*(?:forward|backward|micro|optim))([\w ./-]*(?:step|iter|iteration))[ _#:=-]*(\d{1,9})", re.I
)
_GC = re.compile(r"(?:python[ _])?gc", re.IGNORECASE)
_OPERATOR_DETAILS = re.compile(r", (?:seq|op_id|sizes|stashed seq) = .*", re.DOTALL)  # PyTorch's emit_nvtx adds them


class NvtxRange(NamedTuple):
    start: int
    end: int  # equal to `start` for a mark; -1 if the recording ended first
    thread: int
    name: str
    payload: NcclPayload


def plain_name(text: object) -> str:
    return _OPERATOR_DETAILS.sub("", str(text)).strip()


def read_ranges(db: Database, process: GpuProcess) -> list[NvtxRange]:
    """In order of start. Ranges around single operators are left in the file."""
    if not db.has(NVTX, "start", "end"):
        return []
    (name, source), decode, base = nvtx_source(db), PayloadDecoder(db), process.base_ns
    end_or_mark = f"iif({db.first_column(NVTX, 'eventType')} = {_MARK}, start, end)"
    rows = db.rows(
        f"SELECT CAST(start AS INTEGER), CAST({end_or_mark} AS INTEGER),"
        f" ifnull(CAST({db.first_column(NVTX, 'globalTid')} AS INTEGER), 0) & 0xFFFFFF, {name}, {decode.columns}"
        f" FROM {source} WHERE {process_of(db, NVTX)} = ? AND start NOTNULL AND {name} NOT GLOB 'aten::*'"
        f" AND ({' OR '.join(f'{name} LIKE ?' for _ in _WANTED)}) ORDER BY 1",
        process.process,
        *_WANTED,
    )
    return [
        NvtxRange(base + start, -1 if end is None else base + end, thread, plain_name(text), decode(*payload))
        for start, end, thread, text, *payload in rows
    ]


def steps_in(ranges: list[NvtxRange], rank: int, first: int, last: int) -> Spans:
    """Of the ranges named like steps, the family that covers most of the time from `first` to `last`."""
    families = defaultdict(list)
    for each in ranges:
        if found := _STEP.fullmatch(each.name) or _NUMBERED_STEP.fullmatch(each.name):
            families[found[1].lower()].append((each, int(found[2]) if found[2] else None))
    best, most = Spans.of(), STEP_COVERAGE * (last - first)
    for family in families.values():
        steps = _as_steps(family, rank, last)
        if (time := covered(np.clip(steps.start, first, last), np.clip(steps.end, first, last))) > most:
            best, most = steps, time
    return best


def _as_steps(family: list[tuple[NvtxRange, int | None]], rank: int, last: int) -> Spans:
    numbers = [number for _, number in family]
    numbered = None not in numbers and len(set(numbers)) > 1 and numbers == sorted(numbers, key=lambda each: each or 0)
    numbered |= len(numbers) == 1 and numbers[0] is not None
    rows: list[list[int]] = []
    following = [each.start for each, _ in family[1:]] + [last]
    for (each, number), next_start in zip(family, following, strict=True):
        end = each.end if each.end > each.start else max(next_start, each.start)
        step = number if numbered and number is not None else len(rows)
        # Gradient accumulation repeats a number, and another thread may repeat a range.
        if rows and (step == rows[-1][1] or end <= rows[-1][3]):
            rows[-1][3] = max(rows[-1][3], end)
        else:
            rows.append([rank, step, each.start, end])
    return Spans.from_rows(("rank", "step", "start", "end"), rows)


def pauses_in(ranges: list[NvtxRange], part: Part) -> HostSpans:
    kinds = ((HostKind.DATALOADER, LOADER_NAME), (HostKind.GC, _GC))
    found = [
        (each, kind) for each in ranges for kind, name in kinds if each.end > each.start and name.fullmatch(each.name)
    ]
    start = np.array([each.start for each, _ in found], np.int64)
    return HostSpans.of(
        len(found),
        **{"rank": part.infos[0].rank, "start": start, "end": [each.end for each, _ in found]},
        step=step_of_launch(part.step_spans, start, start),
        name=part.add_names([each.name for each, _ in found]),
        kind=[kind for _, kind in found],
    )
