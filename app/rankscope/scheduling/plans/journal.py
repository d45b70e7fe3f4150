"""The record of a plan's last run, from which the next one resumes: a version line, then a line per ended task."""

import hashlib
import json
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from rankscope.errors import InputError
from rankscope.files.locks import FileLock
from rankscope.files.saving import save_text
from rankscope.files.text import decode, parse_json, problem
from rankscope.folders import log_folder
from rankscope.i18n import tr
from rankscope.scheduling.plans.plan import Plan, PlanTask

VERSION = 1


@dataclass(frozen=True)
class JournalEntry:
    name: str
    fingerprint: str
    state: str  # "done", "failed" or "stopped"
    exit_status: int | None
    cards: list[int]
    seconds: float
    log: str
    error: str = ""
    attempts: int = 1
    past_failure: bool = False  # it ran although an earlier wave had failed, since it does not depend on that


def fingerprint(plan: Plan, task: PlanTask) -> str:
    """Changes with anything that changes what the task does. The journal holds this, and no command or variable."""
    parts = [task.command, sorted(task.locks), task.slots, {**plan.env, **task.env}, str(plan.folder_of(task))]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def file_name(text: str) -> str:
    return re.sub(r"[^\w.-]+", "_", text)[:60]


class Journal:
    def __init__(self, plan: Plan, folder: Path | None = None) -> None:
        identity = hashlib.sha256(bytes(plan.path.resolve())).hexdigest()[:8]
        self.folder = (folder or log_folder() / "plans").absolute() / f"{file_name(plan.path.stem)}-{identity}"
        self._path = self.folder / "journal.jsonl"
        self._plan_path = plan.path
        self._lock = threading.Lock()

    def read(self) -> dict[str, JournalEntry]:
        if not self._path.is_file():
            return {}
        outcomes = {}
        for line in decode(self._path.read_bytes(), "replace").split("\n"):
            with suppress(InputError, TypeError):  # a crash can cut the last line short; that task runs again
                entry = parse_json(self._path, line)
                if "version" not in entry:
                    outcomes[entry["name"]] = JournalEntry(**entry)
                elif entry["version"] != VERSION:
                    return {}
        return outcomes

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """Keep any other run of this plan out. The system drops the lock if this process dies."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if (lock := FileLock.acquire(self.folder / "lock")) is None:
            raise problem(self._plan_path, tr("this plan is already running"))
        with lock:
            yield

    def restart(self, kept: Iterable[JournalEntry]) -> None:
        lines = [{"version": VERSION}, *map(asdict, kept)]
        save_text(self._path, "".join(json.dumps(line) + "\n" for line in lines))

    def append(self, outcome: JournalEntry) -> None:
        with self._lock, self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(asdict(outcome)) + "\n")
