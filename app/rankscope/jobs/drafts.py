"""Jobs being edited, kept on disk without their secrets so that they survive a crash.

`job-draft.json` holds the job that is in the form, and the submissions in doubt. `job-drafts/` holds a file for each
named draft. A job in the first that is in none of the others, as before there were named drafts, becomes one.
"""

import threading
import time
import uuid
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from rankscope.errors import InputError
from rankscope.files.saving import save_text
from rankscope.files.text import decode
from rankscope.folders import config_folder
from rankscope.i18n import tr
from rankscope.jobs.service.submitting import Ticket
from rankscope.jobs.spec.model import Job
from rankscope.jobs.spec.secrets import masked, without_masked_passwords


class Draft(BaseModel):
    version: Literal[1] = 1
    job: Job
    unsettled: tuple[Ticket, ...] = ()  # submissions whose outcome is not known


class DraftStore:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._revision = -1

    @property
    def path(self) -> Path:
        return config_folder() / "job-draft.json"

    def load(self) -> Draft | None:
        try:
            draft = Draft.model_validate_json(decode(self.path.read_bytes()))
        except FileNotFoundError:
            return None
        except ValueError:
            aside = self.path.replace(self.path.with_name(f"job-draft-unreadable-{uuid.uuid4().hex[:8]}.json"))
            raise InputError(tr("The last draft cannot be read. It is kept as {file}.").format(file=aside)) from None
        return Draft(job=without_masked_passwords(draft.job), unsettled=draft.unsettled)

    def save(self, draft: Draft, revision: int) -> None:
        """Any thread may save; a revision that arrives after a later one is dropped."""
        text = Draft(job=masked(draft.job), unsettled=draft.unsettled).model_dump_json(indent=2)
        with self._lock:
            if revision > self._revision:
                save_text(self.path, text)
                self._revision = revision


def new_draft_id() -> str:
    return uuid.uuid4().hex


class NamedDraft(BaseModel):
    version: Literal[1] = 1
    job: Job
    name: str = ""  # only one that the user gave
    source: str = ""  # the file or job that it came from, in words
    baseline: Job | None = None  # the job as it was there
    parent: str = ""  # the ID of the job that it is a clone of
    edited_s: float = Field(default_factory=time.time, ge=0, lt=1e10)

    @property
    def title(self) -> str:
        return self.name or self.job.name or tr("Unnamed job")

    def through(self, change: Callable[[Job], Job]) -> "NamedDraft":
        return self.model_copy(update={"job": change(self.job), "baseline": self.baseline and change(self.baseline)})


class DraftShelf:
    """The named drafts, by ID."""

    def __init__(self) -> None:
        self.unreadable: list[Path] = []  # they stay where they are: a newer version may have written them
        self._known: dict[str, tuple[NamedDraft, bytes]] = {}  # as last read or written, with the file's content
        self._lock = threading.Lock()
        self._revision = -1

    @property
    def folder(self) -> Path:
        return config_folder() / "job-drafts"

    def load(self) -> dict[str, NamedDraft]:
        for file in self.folder.glob("[!.]*.json"):
            try:
                content = file.read_bytes()
                draft = NamedDraft.model_validate_json(decode(content))
                self._known[file.stem] = draft.through(without_masked_passwords), content
            except (OSError, ValueError, InputError):
                self.unreadable.append(file)
        return {key: draft for key, (draft, _) in self._known.items()}

    def save(self, drafts: Mapping[str, NamedDraft], revision: int) -> None:
        """Write those that changed and delete those that are gone. Any thread may; an overtaken revision is dropped."""
        with self._lock:
            if revision <= self._revision:
                return
            self._revision = revision
            for key, draft in drafts.items():
                if key not in self._known or self._known[key][0] != draft:
                    self.folder.mkdir(exist_ok=True)
                    text = draft.through(masked).model_dump_json(indent=2)
                    save_text(self._own_file(key), text)
                    self._known[key] = draft, text.encode()
            for key in self._known.keys() - drafts.keys():
                self._own_file(key).unlink(missing_ok=True)
                del self._known[key]

    def _own_file(self, key: str) -> Path:
        """If another window has changed the file meanwhile, its version becomes a draft of its own."""
        file = self.folder / f"{key}.json"
        if key in self._known and file.exists() and file.read_bytes() != self._known[key][1]:
            file.replace(file.with_stem(new_draft_id()))
        return file
