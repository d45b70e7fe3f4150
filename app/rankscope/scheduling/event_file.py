"""A run's events as JSON Lines, for a window in another process or on another day.

The first line says what the file is and who writes it. Each further line is one event: its kind under `event`, and the
fields of its class in `events`. Times are seconds since the first event.
"""

from __future__ import annotations

import json
import logging
import os
import re
import threading
import time
import weakref
from pathlib import Path
from typing import Any, Self, get_args

from rankscope.errors import InputError
from rankscope.files.saving import save_text
from rankscope.files.text import parse_json, problem, read_head, read_tail
from rankscope.i18n import tr
from rankscope.scheduling.events import Event

FORMAT, VERSION = "rankscope-events", 1
HEAD_BYTES = 4096
KIND_NAMES = {kind: re.sub(r"\B(?=[A-Z])", "_", kind.__name__).lower() for kind in get_args(Event)}
log = logging.getLogger("rankscope.scheduling")


def is_event_file(path: Path) -> bool:
    try:
        return path.is_file() and bool(re.match(rf'\s*{{[^\n]*"format":\s*"{FORMAT}"', read_head(path, HEAD_BYTES)))
    except OSError:
        return False


def read_header(path: Path) -> dict[str, Any]:
    if not is_event_file(path):
        raise problem(path, tr("is not a file of scheduler events") if path.exists() else tr("no such file"))
    return parse_json(path, read_head(path, HEAD_BYTES).strip().splitlines()[0])


def writer_is_alive(header: dict[str, Any]) -> bool | None:
    """None if it was on another machine."""
    import platform

    import psutil

    if header.get("host") != platform.node():
        return None
    try:
        writer = psutil.Process(header["pid"])
        return writer.create_time() <= header["started"] + 2 and writer.status() != psutil.STATUS_ZOMBIE
    except (psutil.Error, KeyError, TypeError, ValueError, OverflowError):
        return False


class EventFile:
    """A listener that writes each event at once. Several schedulers may share one.

    The first event starts the file afresh. With a `TorchDistributedExecutor`, rank 0 writes for every rank.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        self._lock = threading.Lock()
        self._origin: float | None = None
        self._descriptor = -1
        self._closer: weakref.finalize[..., Any] | None = None

    def __call__(self, event: Event) -> None:
        with self._lock:
            if self._origin is None:
                self._open()
                self._origin = event.time
            if not (self._closer and self._closer.alive):
                return
            fields = {"event": KIND_NAMES[type(event)], **event._asdict(), "time": round(event.time - self._origin, 6)}
            if opened_by := getattr(event, "opened_by", None):
                fields["opened_by"] = opened_by._asdict()
            try:
                os.write(self._descriptor, json.dumps(fields).encode() + b"\n")
            except OSError as error:  # a full disk must not cost the run
                log.warning("No more events are written to %s: %s", self.path, error)
                self._closer()

    def close(self) -> None:
        """Optional: nothing is held back, and the file closes with this object."""
        with self._lock:
            if self._closer is not None:
                self._closer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> None:
        import platform

        if self.path.exists() and (self.path.stat().st_size or not self.path.is_file()):
            try:
                header = read_header(self.path)
            except InputError:
                raise problem(self.path, tr("holds something other than events, and is not replaced")) from None
            finished = '"run_finished"' in read_tail(self.path, HEAD_BYTES).rstrip().rpartition("\n")[2]
            if not finished and header.get("pid") != os.getpid() and writer_is_alive(header):
                raise problem(self.path, tr("process {pid} is writing its events there").format(pid=header["pid"]))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        writer = {"started": time.time(), "host": platform.node(), "pid": os.getpid()}
        save_text(self.path, json.dumps({"format": FORMAT, "version": VERSION, **writer}) + "\n")
        self._descriptor = os.open(self.path, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
        self._closer = weakref.finalize(self, os.close, self._descriptor)
