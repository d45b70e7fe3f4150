"""Request traces in JSON: Triton's trace, perf_analyzer's profile export and Mooncake's lines. CSV is next door."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from rankscope.files.text import parse_json, problem, read_text
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.serving.workload import Workload

MAX_JSON_MB = 512


def read_trace(path: Path, progress: Progress | None = None) -> list[Workload]:
    """A workload for each model or experiment in the file, the likeliest choice first."""
    progress = progress or Progress()
    progress.report(tr("Reading {file}").format(file=path.name))
    if path.suffix.lower() in (".json", ".jsonl"):
        workloads = _read_json(path, progress)
    else:
        from rankscope.scheduling.serving.csv_traces import read_csv_trace

        workloads = read_csv_trace(path, progress)
    if not (workloads := [workload for workload in workloads if len(workload)]):
        raise problem(path, tr("has no requests"))
    return [_in_order(workload) for workload in workloads]


def _in_order(workload: Workload) -> Workload:
    workload = workload.rows(np.argsort(workload.arrival_s, kind="stable"))
    stamps = np.count_nonzero(np.diff(workload.arrival_s)) + 1
    if len(workload) < 2 * stamps:
        return workload
    note = tr(
        "The trace's clock is coarse: {requests:,} requests share {stamps:,} time stamps, so they come in bursts."
    )
    return replace(workload, notes=(*workload.notes, note.format(requests=len(workload), stamps=stamps)))


def _read_json(path: Path, progress: Progress) -> list[Workload]:
    text = read_text(path, MAX_JSON_MB)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    first = text.lstrip()[:65_536].split("\n", 1)[0].strip()
    one_request = '"input_length"' in first and first[0] + first[-1] == "{}"
    if one_request or (path.suffix.lower() == ".jsonl" and not first.startswith("[")):
        rows = []
        for number, line in enumerate(lines := text.split("\n"), 1):
            if number % 10_000 == 0:
                progress.report(tr("Reading {file}").format(file=path.name), number, len(lines))
            if line.strip():
                rows.append(_token_row(path, parse_json(path, line, number), "", number))
        return [_token_workload(path, rows)]
    document = parse_json(path, text)
    if isinstance(document, dict) and "experiments" in document:
        return _experiments(path, _objects(path, document["experiments"], "experiments"))
    if not isinstance(document, list):
        raise problem(path, tr("is not a Triton trace, a perf_analyzer export or a Mooncake trace"))
    entries = _objects(path, document, tr("the file"))
    if entries and "input_length" in entries[0]:
        return [_token_workload(path, [_token_row(path, entry, f"[{at}].") for at, entry in enumerate(entries)])]
    return _triton(path, entries)


def _objects(path: Path, value: Any, place: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise problem(path, tr("{place} must be a list of objects").format(place=place))
    return value


def _number(path: Path, value: Any, place: str, line: int = 0) -> Any:
    """The value as it is, since a float would round nanoseconds since 1970."""
    if value is None:
        raise problem(path, tr("{key} is missing").format(key=place), line)
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 21:
        return int(value)
    if type(value) not in (int, float) or not 0 <= value < 1e20:
        raise problem(
            path, tr("{place}: “{value}” is not a number from 0 up").format(place=place, value=str(value)[:40]), line
        )
    return value


def _token_row(path: Path, entry: Any, place: str, line: int = 0) -> list[float]:
    if not isinstance(entry, dict):
        raise problem(path, tr("a request must be an object"), line)
    return [_number(path, entry.get(key), place + key, line) for key in ("timestamp", "input_length", "output_length")]


def _token_workload(path: Path, rows: list[list[float]]) -> Workload:
    milliseconds, inputs, outputs = np.array(rows, dtype=float).reshape(-1, 3).T
    return Workload(path.name, milliseconds / 1000, None, inputs, outputs)


def _from_nanoseconds(name: str, requests: list[tuple[int, float]], notes: list[str]) -> Workload:
    """From (arrival, duration) pairs. A duration that is NaN is not known."""
    first = min((arrival for arrival, _ in requests), default=0)
    arrivals, durations = (
        np.array([(arrival - first, took) for arrival, took in requests], float).reshape(-1, 2).T / 1e9
    )
    unknown = np.isnan(durations)
    if unknown.all():
        return Workload(name, arrivals, notes=tuple(notes))
    if unknown.any():
        note = tr("Requests without a recorded duration ({count:,}) get the median of the others.")
        notes = [*notes, note.format(count=unknown.sum())]
    return Workload(name, arrivals, np.where(unknown, np.nanmedian(durations), durations), notes=tuple(notes))


def _experiments(path: Path, experiments: list[dict[str, Any]]) -> list[Workload]:
    workloads = []
    for at, experiment in enumerate(experiments):
        requests = []
        for number, request in enumerate(_objects(path, experiment.get("requests"), f"experiments[{at}].requests")):
            place = f"experiments[{at}].requests[{number}]"
            sent = _number(path, request.get("timestamp"), f"{place}.timestamp")
            responses = request.get("response_timestamps") or []
            stamps = responses if isinstance(responses, list) else [responses]
            last = max((_number(path, stamp, f"{place}.response_timestamps") for stamp in stamps), default=math.nan)
            if last < sent:
                raise problem(path, tr("{place} ends before it starts").format(place=place))
            requests.append((sent, last - sent))
        setting = experiment["experiment"] if isinstance(experiment.get("experiment"), dict) else {}
        mode, value = setting.get("mode", "experiment"), setting.get("value", at + 1)
        notes = []
        if (mode, value) != ("concurrency", 1):
            notes.append(tr("These times include queueing and the network, so they overstate the service time."))
        if mode == "concurrency":
            notes.append(tr("In concurrency mode each request waited for an answer, so arrivals reflect that server."))
        workloads.append(_from_nanoseconds(f"{mode} {value}", requests, notes))
    return workloads


def _triton(path: Path, entries: list[dict[str, Any]]) -> list[Workload]:
    stamps: dict[str, dict[str, int]] = {}
    models: dict[str, str] = {}
    parents = set()
    for at, entry in enumerate(entries):
        if "id" not in entry:
            raise problem(path, tr("{key} is missing").format(key=f"[{at}].id"))
        request = str(entry["id"])
        if "model_name" in entry:
            models[request] = str(entry["model_name"])
        if "parent_id" in entry:
            parents.add(str(entry["parent_id"]))
        for stamp in _objects(path, entry.get("timestamps", []), f"[{at}].timestamps"):
            stamps.setdefault(request, {})[str(stamp.get("name"))] = _number(path, stamp.get("ns"), f"[{at}].ns")
    by_model: dict[str, list[tuple[int, float]]] = {}
    for request, times in stamps.items():
        arrival = times.get("QUEUE_START", times.get("REQUEST_START"))
        # An ensemble's own request only wraps those of its steps.
        if arrival is not None and (request not in parents or "COMPUTE_START" in times):
            took = times.get("COMPUTE_END", math.nan) - times.get("COMPUTE_START", math.nan)
            if took < 0:
                raise problem(path, tr("{place} ends before it starts").format(place=f"id {request}"))
            by_model.setdefault(models.get(request, path.name), []).append((arrival, took))
    if entries and not by_model:
        raise problem(path, tr("has no requests with a QUEUE_START or REQUEST_START stamp; trace at level TIMESTAMPS"))
    note = tr("By default Triton traces 1 request in 1000. If it did here, raise the load factor to match.")
    workloads = [_from_nanoseconds(model, requests, [note]) for model, requests in by_model.items()]
    return sorted(workloads, key=len, reverse=True)
