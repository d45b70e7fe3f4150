"""Reads one rank from the best files that it has; a damaged file is a warning, and the next best stands in."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from rankscope.i18n import mark, tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import Ops
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend import text_files
from rankscope.profiles.readers.ascend.file_roles import FileRole, main_db
from rankscope.profiles.readers.ascend.main_db import main_db_stages
from rankscope.profiles.readers.ascend.summary_db import read_summary_db
from rankscope.profiles.readers.metadata import read_profiler_info, read_profiler_metadata
from rankscope.profiles.readers.reader import ReadRequest, attempt, attempt_in_stages
from rankscope.profiles.readers.sources import Source
from rankscope.profiles.steps import step_of_neighbour

Result = TypeVar("Result")
_KERNEL_ROLES = {FileRole.KERNELS, FileRole.TRACE_VIEW}
_DB_NAMES = (
    ("ascend_mindspore", mark("MindSpore DB")),
    ("ascend_pytorch", mark("PyTorch DB")),
    ("msprof", mark("msprof DB")),
    ("msmonitor", mark("msmonitor DB")),
    ("", mark("profiler DB")),
)
# The profiler starts a rank folder's name with the worker name, by default the host's, and the process id.
# MindSpore may leave out the process, and before 2.5 it writes rank-3 in place of both.
_WORKER = re.compile(r"(?!rank-\d+_\d+_ascend_ms)(.+?)_(?:\d+_\d{12,17}_ascend_(?:pt|ms)|\d{12,17}_ascend_ms)")


class RankFiles:
    def __init__(self, source: Source, part: Part, request: ReadRequest) -> None:
        self._source, self._part, self._progress = source, part, request.progress
        self._request, self._details = request, request.details

    def stages(self) -> Iterator[None]:
        part, files = self._part, self._source.files
        if worker := _WORKER.fullmatch(self._source.path.name):
            part.update_info(host_name=worker[1])
        if database := main_db(self._source):
            yield from attempt_in_stages(part, self._source.rank, main_db_stages(database, part, self._request))
            name = next(name for prefix, name in _DB_NAMES if database.name.lower().startswith(prefix))
            self._name_source(tr(name), database)
        yield
        # With operations in hand, everything else is detail.
        wants_more = self._details or not len(part.ops)
        summarised = self._attempt(
            files.get(FileRole.SUMMARY_DB),
            lambda path, part: read_summary_db(path, part, self._progress, communication=wants_more),
        )
        yield
        if summarised:
            self._name_source(tr("summary DB"), files[FileRole.SUMMARY_DB], force=True)
        if not len(part.step_times):
            self._attempt(files.get(FileRole.STEPS), text_files.read_step_trace)
        if wants_more:
            self._read_text(summarised)
            self._read_trace_view()
        part.partial |= not self._details and bool(files.keys() & _KERNEL_ROLES) and not len(part.kernels)
        # A kernel table that was read for its operations does not make up for these.
        part.partial |= not self._details and bool(files.keys() & {FileRole.MEMORY_LEVELS, FileRole.TRACE_VIEW})
        self._name_source(
            tr("summary DB") if files.keys() & {FileRole.SUMMARY_DB} else tr("text export"), self._source.path
        )
        yield
        self._attempt(files.get(FileRole.METADATA), read_profiler_metadata)
        self._attempt(files.get(FileRole.INFO), read_profiler_info)
        self._number_steps()
        if self._details and FileRole.MEMORY_LEVELS in files and not len(part.memory_peaks):
            from rankscope.profiles.readers.ascend.memory import add_table_peaks

            self._attempt(files[FileRole.MEMORY_LEVELS], add_table_peaks)

    def _read_trace_view(self) -> None:
        """The largest file of a text export, read only for what no database or table gave."""
        part, path = self._part, self._source.files.get(FileRole.TRACE_VIEW)
        from_database: object = len(part.step_spans) and len(part.kernels)
        # msprof's timeline marks no steps, so beside its database it adds nothing.
        from_database = from_database or (path and path.name.startswith("msprof_") and main_db(self._source))
        if path and (part.is_empty or (self._details and not from_database)):
            from rankscope.profiles.readers.ascend.trace_view import read_trace_view

            self._attempt(path, lambda path, part: read_trace_view(path, part, self._progress))

    def _read_text(self, summarised: Ops | None) -> None:
        part, files = self._part, self._source.files
        summarised = summarised or self._attempt(files.get(FileRole.COMMUNICATION), text_files.read_communication)
        if not len(part.links):
            self._attempt(files.get(FileRole.MATRIX), text_files.read_matrix)
        if summarised:
            part.ops = _with_summary(part, summarised) if len(part.ops) else summarised
        if not len(part.kernels) and (self._details or not len(part.ops)):
            listed = self._attempt(files.get(FileRole.KERNELS), text_files.read_kernel_table)
            part.ops = part.ops or listed or part.ops

    def _number_steps(self) -> None:
        """A table that names no steps takes them from one that does."""
        part = self._part
        for name in () if len(part.step_spans) else ("ops", "kernels"):
            table = getattr(part, name)
            if len(table) and not table.step.any():
                if labelled := next((each for each in (part.ops, part.kernels) if each.step.any()), None):
                    setattr(part, name, table.replace(step=step_of_neighbour(labelled, table.start)))
                elif len(numbered := np.unique(part.step_times.step)) == 1:
                    setattr(part, name, table.replace(step=np.full(len(table), numbered[0])))

    def _name_source(self, source: str, path: Path, *, force: bool = False) -> None:
        """Name the rank after the first file that gave it anything."""
        if not self._part.infos[0].source and (force or not self._part.is_empty):
            self._part.update_info(source=source, path=path)

    def _attempt(self, path: Path | None, read: Callable[[Path, Part], Result]) -> Result | None:
        self._progress.check()
        return attempt(self._part, self._source.rank, partial(read, path, self._part)) if path else None


def _with_summary(part: Part, summarised: Ops) -> Ops:
    """The main DB's operations, with the transit times, and if it has none the steps, of the summary's."""
    ops = part.ops

    def keys(table: Ops) -> list[tuple[int, str]]:
        return list(zip(table.group.tolist(), map(part.names.__getitem__, table.name.tolist()), strict=True))

    transit = dict(zip(keys(summarised), summarised.transit.tolist(), strict=True))
    ops = ops.replace(transit=np.array([transit.get(key, UNKNOWN) for key in keys(ops)], np.int64))
    return ops if len(part.step_spans) else ops.replace(step=step_of_neighbour(summarised, ops.start))
