"""Reading a file of events as it grows, and playing them back."""

import math
import os
import time
from pathlib import Path
from time import perf_counter
from typing import Any

import msgspec

from rankscope.errors import InputError
from rankscope.files.text import check_size, problem
from rankscope.formatting import duration_text
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling import events
from rankscope.scheduling.event_file import KIND_NAMES, VERSION, read_header, writer_is_alive
from rankscope.scheduling.monitor.boards import DONE, FAILED, SKIPPED, Board

MAX_MB = 1024
MAX_LINE_BYTES = 4 << 20
MAX_WORKERS = 100_000
LONG_SILENCE_S = 60
_KINDS = {name: kind for kind, name in KIND_NAMES.items()}


class RecordedEvents:
    """The events of a file so far. One thread calls `read_more`; any other may read `events`, which only grows."""

    def __init__(self, path: Path) -> None:
        check_size(path, MAX_MB)
        self.path, self.header = path, read_header(path)
        if (version := self.header.get("version")) != VERSION:
            raise problem(path, tr("{version} needs a newer Rankscope").format(version=f"version {version}"))
        self.events: list[events.Event] = []
        self.began = self.latest = 0.0
        self.open_runs = 0
        self.writer_alive: bool | None = None  # None: it is on another machine
        self.replaced = False  # by the file of a new run
        self._modified = 0.0
        self._offset = self._line = 0
        self._first_line = b""
        self._checker = Board()  # an event that it takes cannot trip a diagram later

    @property
    def is_live(self) -> bool:
        return bool(self.open_runs) and self.writer_alive is not False

    @property
    def was_cut_short(self) -> bool:
        return bool(self.open_runs) and self.writer_alive is False

    @property
    def quiet_s(self) -> float:
        return max(0.0, time.time() - self._modified)

    @property
    def now(self) -> float:
        """The run's clock, which goes on between events for as long as the run does."""
        heard = self.writer_alive or self.quiet_s <= LONG_SILENCE_S  # a dead run's clock must stop
        return self.latest + self.quiet_s if self.is_live and heard else self.latest

    def status(self) -> tuple[str, str]:
        """How the run stands, in a sentence, and its tone."""
        board = self._checker
        sizes = {"done": board.counts[DONE] + board.counts[SKIPPED], "tasks": len(board.tasks)}
        progress, failure = tr("{done:,} of {tasks:,} tasks are done.").format(**sizes), ""
        if (task := board.states.find(FAILED)) >= 0:
            failure = tr("{task} failed: {cause}").format(
                task=board.tasks[task].label, cause=board.errors.get(task, "")
            )
        if self.was_cut_short:
            state, tone = tr("Its process ended before the run did") + ".", "error"
        elif self.is_live and self.writer_alive is None and self.quiet_s > LONG_SILENCE_S:
            text = tr("Following a run on another machine, which may have died: its last event was {time} ago.")
            state, tone = text.format(time=duration_text(self.quiet_s * 1e9)), "warning"
        elif self.is_live:
            state, tone = tr("Following the run live."), "info"
        elif board.run_error:
            state, tone = tr("The run broke off: {cause}.").format(cause=board.run_error[:400].rstrip(".")), "error"
        elif board.began is None:
            state, tone = tr("The run has not started."), "info"
        else:
            state, tone = tr("The run has ended."), "success" if sizes["done"] == sizes["tasks"] else "warning"
        return f"{state} {progress}\n{failure[:400]}".strip(), "error" if failure else tone

    def read_more(self, progress: Progress | None = None) -> None:
        """Take in the lines that were added. A half-written last line is left for the next time."""
        alive = writer_is_alive(self.header)  # asked first, so that a dead writer's last lines have been read
        check_size(self.path, MAX_MB)
        with self.path.open("rb") as file:
            status, first_line = os.fstat(file.fileno()), file.readline(MAX_LINE_BYTES)
            if not self._line:
                self._first_line, self._offset, self._line = first_line, len(first_line), 1
            if first_line != self._first_line or status.st_size < self._offset:
                self.replaced = True
                return
            file.seek(self._offset)
            while line := file.readline(MAX_LINE_BYTES):
                if not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES and not _is_json(line):
                    break
                if line.strip():
                    self._take(line)
                self._offset, self._line = self._offset + len(line), self._line + line.endswith(b"\n")
                if progress is not None and self._line % 2000 == 0:
                    text = tr("Reading {file}").format(file=self.path.name)
                    progress.report(text, self._offset >> 10, status.st_size >> 10)
        self._modified, self.writer_alive = status.st_mtime, alive

    def _take(self, line: bytes) -> None:
        try:
            if (event := _event(msgspec.json.decode(line))) is None:
                return
            self._checker(event)
        except (msgspec.MsgspecError, LookupError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise self._damage() from error
        self.events.append(event)
        self.began = self._checker.began or 0.0
        self.latest, self.open_runs = self._checker.latest, len(self._checker.open_runs)

    def _damage(self) -> InputError:
        return problem(self.path, tr("is not an event that can follow the lines before it"), self._line + 1)


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        return False
    return True


def _event(fields: dict[str, Any]) -> events.Event | None:
    """None for a kind that a later release added. Fields that it added are passed over too."""
    if (kind := _KINDS.get(fields["event"])) is None:
        return None
    if conflict := fields.get("opened_by"):
        fields["opened_by"] = _values(events.Conflict, conflict)
    event = msgspec.convert(_values(kind, fields), kind)
    if not math.isfinite(event.time) or not 0 <= getattr(event, "worker", 0) < MAX_WORKERS:
        raise ValueError(event)
    return event


def _values(kind: Any, fields: dict[str, Any]) -> list[Any]:
    return [fields[name] if name in fields else kind._field_defaults[name] for name in kind._fields]


class Player:
    """A board as it was at any time of a recording. It moves a little per call, so that no frame takes long."""

    def __init__(self, recording: RecordedEvents) -> None:
        self.recording, self.board = recording, Board()
        self.caught_up = False
        self._next = 0
        self._abandoned = False

    def move_to(self, moment: float, budget_s: float = 0.01) -> None:
        if self.board.began is not None and max(moment, self.board.began) < self.board.latest:
            self.board, self._next, self._abandoned = Board(), 0, False
        recorded, deadline = self.recording.events, perf_counter() + budget_s
        self.caught_up = False
        # The waves are drawn from the start, however long their submitting took.
        while self._next < len(recorded) and (recorded[self._next].time <= moment or self.board.began is None):
            self.board(recorded[self._next])
            self._next += 1
            if self._next % 200 == 0 and perf_counter() > deadline:
                return
        self.caught_up = True
        if self._next == len(recorded) and self.recording.was_cut_short and not self._abandoned:
            self._abandoned = True
            for run in list(self.board.open_runs):
                self.board(events.RunFinished(self.board.latest, run, tr("Its process ended before the run did")))
