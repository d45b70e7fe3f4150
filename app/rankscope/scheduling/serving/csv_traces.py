"""Request traces in CSV: Azure's, BurstGPT's, and plain arrivals with service times."""

import re
import warnings
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pandas as pd

from rankscope.errors import InputError
from rankscope.files.decimal_marks import numbers_in_any_locale
from rankscope.files.delimited import TextTable, column_key, read_table
from rankscope.files.text import MEGABYTE, check_size, problem, read_head
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.serving.log_layouts import AZURE, BURST, LogLayout, layout_of
from rankscope.scheduling.serving.workload import MAX_REQUESTS, Workload

MAX_CSV_MB = 2048
LARGE_MB = 4
CHUNK_ROWS = 100_000
HEAD_BYTES = 65_536
_TOTALS = re.compile(r"(?i)(grand )?totals?:?|sum|summe|gesamt|合计|总计")
Columns = dict[str, np.ndarray]


def read_csv_trace(path: Path, progress: Progress) -> list[Workload]:
    check_size(path, MAX_CSV_MB)
    head = read_head(path, HEAD_BYTES)
    if (layout := layout_of(head)) is None:
        if re.search("inferencessecond|throughputinfersec", column_key(head)):
            raise problem(path, tr("holds totals, not requests; export a trace with --profile-export-file"))
        known = "arrival_s; timestamp, service_ms; " + "; ".join(
            ", ".join((each.arrival, *each.tokens)) for each in (AZURE, BURST)
        )
        raise problem(path, tr("has no UTF-8 header with one of these sets of columns: {sets}").format(sets=known))
    large = path.stat().st_size > LARGE_MB * MEGABYTE
    columns = (_read_clean(path, layout, progress) if large else None) or _read_any(path, layout)
    if not columns:
        return []
    if len(columns[layout.arrival]) > MAX_REQUESTS:
        raise problem(path, tr("more than the limit of {count:,} requests").format(count=MAX_REQUESTS))
    arrivals = columns[layout.arrival] * (layout.arrival_unit_s or 1.0)
    service = columns[layout.service] / (1 / layout.service_unit_s) if layout.service else None
    inputs, outputs = [columns[name] for name in layout.tokens] or (None, None)
    whole = Workload(path.name, arrivals, service, inputs, outputs)
    return _burst_workloads(whole, columns.get(layout.model)) if layout.tokens == BURST.tokens else [whole]


def _burst_workloads(whole: Workload, models: np.ndarray | None) -> list[Workload]:
    answered = np.asarray(whole.output_tokens) > 0
    if not answered.any():
        return []
    notes = [] if answered.all() else [tr("Failed requests ({count:,}) are left out.").format(count=(~answered).sum())]
    if whole.service_s is not None:
        notes.append(tr("These times include queueing and the network, so they overstate the service time."))
    whole = replace(whole, notes=tuple(notes))
    codes, names = _group_names(models[answered]) if models is not None else (np.zeros(0), [])
    whole = whole.rows(answered)
    parts = [replace(whole.rows(codes == at), name=name) for at, name in enumerate(names) if 1 < len(names) <= 32]
    return [whole, *parts]


def _group_names(names: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """A number for each row, and the first spelling of each name, whatever its letter case."""
    codes, spellings = pd.factorize(names, use_na_sentinel=False)
    groups, _ = pd.factorize(np.array([normalize("NFKC", str(name)).casefold() for name in spellings], dtype=object))
    return groups[codes], [str(spellings[first]) for first in np.unique(groups, return_index=True)[1]]


def _read_clean(path: Path, layout: LogLayout, progress: Progress) -> Columns | None:
    """Millions of rows at the speed of C, if the file is just as a program wrote it; otherwise None."""
    parts: dict[str, list[np.ndarray]] = {}
    size, has_points, points_are_decimal = path.stat().st_size, False, False
    try:
        with path.open("rb") as file:
            for chunk in pd.read_csv(file, chunksize=CHUNK_ROWS, low_memory=False):
                progress.report(tr("Reading {file}").format(file=path.name), file.tell() >> 10, size >> 10)
                if not isinstance(chunk.index, pd.RangeIndex):  # rows longer than the header
                    return None
                if len(chunk) and _TOTALS.fullmatch(str(chunk.iloc[-1, 0])):
                    return None
                for name in layout.columns:
                    if name == layout.model:
                        values = np.asarray(chunk[name].astype("category"), dtype=object)
                    elif name == layout.arrival and layout.arrival_unit_s is None:
                        if chunk[name].dtype.kind in "iuf":
                            return None
                        values = _nanoseconds(chunk[name], "ISO8601")
                    else:
                        values = chunk[name].to_numpy(dtype=float)
                        if chunk[name].dtype.kind == "f":
                            has_points = True
                            points_are_decimal |= bool(((values > 0) & ((values < 1) | (values >= 1000))).any())
                    if name != layout.model and _unusable(values, name in layout.tokens).any():
                        return None
                    parts.setdefault(name, []).append(values)
    except (ValueError, KeyError):
        return None
    if has_points and not points_are_decimal:  # they may group thousands
        return None
    columns = {name: np.concatenate(chunks) for name, chunks in parts.items()}
    if columns and layout.arrival_unit_s is None:
        columns[layout.arrival] = _seconds_from_first(columns[layout.arrival])
    return columns


def _read_any(path: Path, layout: LogLayout) -> Columns:
    table = read_table(path, layout.columns, [layout.first], ragged=True)
    if len(table) and layout.first in table and _TOTALS.fullmatch(table.text(layout.first).iloc[-1]):
        table = table.where(table.cells.index < table.cells.index[-1])
    arrivals = table.text(layout.arrival)
    names = arrivals[arrivals.str.match("[A-Za-z]")].map(column_key).isin([column_key(layout.arrival)])
    table = table.where(~arrivals.index.isin(names.index[names]))  # headers of joined files
    if not len(table):
        return {}
    columns = {layout.model: table.text(layout.model).to_numpy()} if layout.model else {}
    if layout.arrival_unit_s is None:
        columns[layout.arrival] = _dates(table, layout.arrival)
    numbers = numbers_in_any_locale(table, [name for name in layout.columns if name not in columns], layout.tokens)
    for name, values in numbers.items():
        if (wrong := _unusable(values, name in layout.tokens)).any():
            whole = tr("is not a whole number from 0 up")
            raise _wrong_cell(table, name, wrong, whole if name in layout.tokens else tr("is not a number from 0 up"))
    return columns | numbers


def _unusable(values: np.ndarray, whole: bool) -> np.ndarray:
    wrong = ~((values >= 0) & (values < np.inf))
    return wrong | (values != np.floor(values)) if whole else wrong


def _dates(table: TextTable, name: str) -> np.ndarray:
    cells = table.text(name)
    stamps = _nanoseconds(cells, "ISO8601")
    if (stamps < 0).any():
        cells = cells.str.replace(r"(?<=:\d\d),(?=\d)", ".", regex=True).str.replace("[年月]", "-", regex=True)
        cells = cells.str.replace("日", "")
        whole = cells.str.contains(r"[^\s:]{6,}[ T,]+\d{1,2}:\d\d|[A-Za-z]{3}.*\d:\d\d")
        stamps = np.where(whole, _nanoseconds(cells, "mixed"), -1)
        if (stamps >= 0).all() and not re.match(r"\d{4}", cells.iloc[0]):
            stamps = _either_order(table, name, cells, stamps)
    if (stamps < 0).any():
        raise _wrong_cell(table, name, stamps < 0, tr("is not a date and time such as 2023-11-16 18:17:03.97"))
    return _seconds_from_first(stamps)


def _either_order(table: TextTable, name: str, cells: pd.Series, month_first: np.ndarray) -> np.ndarray:
    """Only the gaps between requests matter, so 01/02 is a problem only if the two readings give different gaps."""
    day_first = _nanoseconds(cells, "mixed", day_first=True)
    leading = cells.str.extract(r"^(\d+)\D(\d+)").astype(float).max().to_numpy() > 12
    if leading[0] != leading[1]:
        return day_first if leading[0] else month_first
    if (differs := day_first - day_first[0] != month_first - month_first[0]).any():
        raise _wrong_cell(table, name, differs, tr("could be day first or month first; write dates as 2023-11-16"))
    return month_first


def _nanoseconds(cells: pd.Series, spelling: str, *, day_first: bool = False) -> np.ndarray:
    """Since 1970; negative for what is not a date."""
    with warnings.catch_warnings(action="ignore"):
        dates = pd.to_datetime(cells, format=spelling, utc=True, errors="coerce", dayfirst=day_first)
    return dates.where(dates.dt.year.between(1970, 2200)).dt.tz_localize(None).to_numpy("datetime64[ns]").view(np.int64)


def _seconds_from_first(stamps: np.ndarray) -> np.ndarray:
    return (stamps - stamps.min()) / 1e9


def _wrong_cell(table: TextTable, name: str, wrong: np.ndarray, reason: str) -> InputError:
    line = table.cells.index[wrong][0]
    return problem(table.path, f"{name} “{table.text(name)[line][:40]}” {reason}", line)
