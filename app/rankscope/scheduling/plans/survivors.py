"""Commands that outlived the Rankscope that started them.

A running command has a marker: a lock that it inherits, and a note of its process. The lock covers the moment before
the note is written, and whatever the command started. The note covers a program that closes what it inherits.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from rankscope.errors import InputError
from rankscope.files.locks import FileLock
from rankscope.files.text import problem, read_json
from rankscope.i18n import tr
from rankscope.scheduling.plans.journal import Journal
from rankscope.scheduling.plans.plan import Plan
from rankscope.scheduling.plans.processes import is_alive, session_members

VERSION = 1
CLOCK_SLACK_S = 2.0  # the system works a process's start out from the time of booting, which drifts


class CommandMarker:
    def __init__(self, note: Path, task: str, descriptor: int) -> None:
        self.descriptor = descriptor
        self._note, self._task = note, task
        self._write()

    def started(self, pid: int) -> None:
        with suppress(psutil.Error):
            self._write(pid=pid, created=psutil.Process(pid).create_time(), booted=psutil.boot_time())

    def _write(self, **process: float) -> None:
        self._note.write_text(json.dumps({"version": VERSION, "task": self._task, **process}), encoding="utf-8")


class RunningCommands:
    def __init__(self, plan: Plan, journal: Journal) -> None:
        self._plan, self._folder = plan, journal.folder

    @contextmanager
    def marking(self, number: int) -> Iterator[CommandMarker]:
        path = self._folder / f"running-{number}.lock"
        if (lock := FileLock.acquire(path)) is None:
            raise BlockingIOError(tr("this plan is already running"))
        try:
            yield CommandMarker(path.with_suffix(".json"), self._plan.tasks[number].name, lock.descriptor)
        finally:
            lock.release()
            _remove(path)

    def refuse_survivors(self) -> None:
        """Call it while no other run of the plan is alive."""
        survivors = []
        for path in sorted(self._folder.glob("running-*.lock")):
            task, pids = _read_note(path.with_suffix(".json"))
            if lock := FileLock.acquire(path):
                lock.release()
            if pids:
                survivors.append(tr("{task} (process {ids})").format(task=task, ids=", ".join(map(str, pids[:8]))))
            elif lock is None:
                survivors.append(task)
            else:
                _remove(path)
        if survivors:
            text = tr("a killed run's commands are still running: {tasks}. Wait for them or end them")
            raise problem(self._plan.path, text.format(tasks="; ".join(survivors[:8])))


def _read_note(path: Path) -> tuple[str, list[int]]:
    """The task's name, and the living processes of its command."""
    try:
        note = read_json(path, 1)
    except InputError:
        return path.stem, []
    if "pid" not in note or abs(note["booted"] - psutil.boot_time()) > 60:
        return note["task"], []
    living = []
    for pid in sorted({note["pid"], *session_members(note["pid"])}):
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if pid == note["pid"] and abs(process.create_time() - note["created"]) > CLOCK_SLACK_S:
                return note["task"], []  # an id is used again only once its whole session has ended
            living += [pid] if is_alive(process) else []
    return note["task"], living


def _remove(lock: Path) -> None:
    for path in (lock.with_suffix(".json"), lock):
        path.unlink(missing_ok=True)
