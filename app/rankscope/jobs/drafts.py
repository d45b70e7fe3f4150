"""The job being edited, kept on disk without its secrets so that it survives a crash."""

import threading
import uuid
from typing import Literal

from pydantic import BaseModel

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
        self.path = config_folder() / "job-draft.json"
        self._lock = threading.Lock()
        self._revision = -1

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
