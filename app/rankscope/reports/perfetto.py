"""The aligned timeline as a Chrome JSON trace, which Perfetto opens. Each rank is a process."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from rankscope import __version__
from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.verdict.wording import cause_title
from rankscope.errors import InputError
from rankscope.files.saving import replacing
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import Spans
from rankscope.progress import Progress
from rankscope.reports.aligned import clock_note, clock_offsets, culprits_and_peers, rank_zeros, stack_levels
from rankscope.reports.destination import check_destination

FORMAT_VERSION = 1
DEFAULT_RANKS = 4
CULPRITS_PER_FINDING = 8
MAX_SPANS = 5_000_000
_BATCH = 5_000

Event = dict[str, Any]


def default_ranks(analysis: Analysis) -> list[int]:
    return culprits_and_peers(analysis, CULPRITS_PER_FINDING) or analysis.profile.ranks[:DEFAULT_RANKS]


def export_trace(
    analysis: Analysis, path: Path, ranks: Sequence[int] | None = None, progress: Progress | None = None
) -> None:
    """Without `ranks`: the culprits and a peer of each, or else the first few ranks."""
    progress = progress or Progress()
    check_destination(analysis.profile, path)
    ranks = default_ranks(analysis) if ranks is None else list(dict.fromkeys(map(int, ranks)))
    _check_ranks(analysis, ranks)
    offsets, zeros, threads = clock_offsets(analysis), rank_zeros(analysis), count(analysis.profile.ranks[-1] + 2)
    about = {
        "format_version": FORMAT_VERSION,
        "generator": f"Rankscope {__version__}",
        "simulated": analysis.profile.simulated,
        "clocks": clock_note(analysis),
        # As text, because JavaScript would round numbers this large.
        "zero_ns": {str(rank): str(zeros[rank]) for rank in ranks},
        "clock_offset_ns": {str(rank): int(offsets[rank]) for rank in ranks},
    }
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(b'{"traceEvents":[')
        separator = b"\n"
        for done, rank in enumerate(ranks):
            events = _RankTrace(analysis, rank, int(zeros[rank]), threads).events(done)
            while batch := list(islice(events, _BATCH)):
                progress.report(tr("Writing the trace"), done, len(ranks))
                file.write(separator + b",\n".join(map(orjson.dumps, batch)))
                separator = b",\n"
        file.write(b'\n],"displayTimeUnit":"ns","otherData":' + orjson.dumps(about) + b"}\n")


def _check_ranks(analysis: Analysis, ranks: list[int]) -> None:
    profile = analysis.profile
    if not ranks:
        raise InputError(tr("Choose at least one rank for the trace"))
    if absent := [rank for rank in ranks if rank not in profile.rank_info]:
        text = tr("Ranks {absent} are not in this profile, which has ranks {ranks}")
        raise InputError(text.format(absent=ranks_text(absent, 6), ranks=ranks_text(profile.ranks, 6)))
    spans = sum(len(table.of_rank(rank)) for table in (profile.ops, profile.kernels) for rank in ranks)
    if not spans:
        text = tr("Ranks {ranks} have no communication operations and no kernels to put in a trace")
        raise InputError(text.format(ranks=ranks_text(ranks, 6)))
    if spans > MAX_SPANS:
        text = tr("These ranks have {count:,} kernels and operations, and a trace holds {most:,}; choose fewer ranks")
        raise InputError(text.format(count=spans, most=MAX_SPANS))


def _microseconds(nanoseconds: np.ndarray) -> list[float]:
    """Times 1,000, each gives back its nanoseconds whether the reader rounds or truncates."""
    value = nanoseconds / 1000
    return np.where(value * 1000 < nanoseconds, np.nextafter(value, np.inf), value).tolist()


class _RankTrace:
    def __init__(self, analysis: Analysis, rank: int, zero: int, threads: Iterator[int]) -> None:
        self._analysis, self._profile, self._rank, self._zero = analysis, analysis.profile, rank, zero
        self._pid = rank + 1  # to Perfetto, process 0 is the kernel's idle task
        self._threads = threads

    def events(self, position: int) -> Iterator[Event]:
        profile, rank = self._profile, self._rank
        yield self._metadata("process_name", self._pid, name=self._title())
        yield self._metadata("process_sort_index", self._pid, sort_index=position)
        steps = profile.step_spans.of_rank(rank)
        titles = [tr("Step {step}").format(step=step) for step in steps.step.tolist()]
        yield from self._track(tr("Steps (host)"), "step", steps, titles)
        kernels, pauses = profile.kernels.of_rank(rank), profile.pauses.of_rank(rank)
        yield from self._track(tr("Compute"), "compute", kernels, self._names(kernels.name))
        yield from self._communication()
        yield from self._track(tr("Host pauses"), "pause", pauses, self._names(pauses.name))
        clock = profile.frequencies.of_rank(rank)
        for ts, mhz in zip(_microseconds(np.maximum(clock.time - self._zero, 0)), clock.mhz.tolist(), strict=True):
            yield {"ph": "C", "pid": self._pid, "name": tr("Core frequency"), "ts": ts, "args": {"MHz": mhz}}

    def _title(self) -> str:
        verdict = self._analysis.verdict
        notes = [self._profile.rank_info[self._rank].host_name]
        notes += [cause_title(each.cause) for each in (verdict.findings if verdict else ()) if self._rank in each.ranks]
        notes += [tr("Simulated data")] * self._profile.simulated
        return " · ".join(filter(None, (tr("Rank {rank}").format(rank=self._rank), *notes)))

    def _names(self, positions: np.ndarray) -> list[str]:
        return [self._profile.names[at] for at in positions.tolist()]

    def _metadata(self, what: str, tid: int, **args: object) -> Event:
        return {"ph": "M", "pid": self._pid, "tid": tid, "name": what, "args": args}

    def _track(self, title: str, category: str, spans: Spans, names: list[str]) -> Iterator[Event]:
        """Spans that overlap go on further threads, since Perfetto drops those that do not nest."""
        length = np.maximum(spans.duration, 0)
        levels = stack_levels(spans.start, spans.start + length)
        threads = list(islice(self._threads, int(levels.max(initial=-1)) + 1))
        for level, tid in enumerate(threads):
            yield self._metadata("thread_name", tid, name=f"{title} ({level + 1})" if level else title)
            yield self._metadata("thread_sort_index", tid, sort_index=tid)
        columns = (names, levels.tolist(), _microseconds(spans.start - self._zero), _microseconds(length))
        for name, level, ts, dur in zip(*columns, strict=True):
            yield {
                "ph": "X",
                "pid": self._pid,
                "tid": threads[level],
                "cat": category,
                "name": name,
                "ts": ts,
                "dur": dur,
            }

    def _communication(self) -> Iterator[Event]:
        """Each operation, with its waiting nested inside it."""
        own, matching = self._profile.ops.rows_of(self._rank), self._analysis.matching
        ops, rows = self._profile.ops.take(own), count(own.start)
        waits = _microseconds(matching.wait[own]) if matching else []
        for event in self._track(tr("Communication"), "communication", ops, self._names(ops.name)):
            if event["ph"] != "X":
                yield event
                continue
            row = next(rows)
            yield event | {"args": self._op_arguments(row)}
            if waits and (wait := waits[row - own.start]) > 0:
                yield event | {"cat": "waiting", "name": tr("Waiting"), "dur": wait}

    def _op_arguments(self, row: int) -> dict[str, Any]:
        ops, matching = self._profile.ops, self._analysis.matching
        arguments: dict[str, Any] = {"group": self._analysis.group_label(int(ops.group[row]))}
        for key, column in (("step", ops.step), ("peer", ops.peer), ("size_bytes", ops.size_bytes)):
            if column[row] != UNKNOWN:
                arguments[key] = int(column[row])
        if matching is not None and matching.members[row] > 1:
            arguments["waiting_us"] = int(matching.wait[row]) / 1000
            arguments["transfer_us"] = int(matching.transfer[row]) / 1000
            arguments["last_to_arrive"] = int(ops.rank[matching.last[row]])
        return arguments
