"""Telling a dropped job file from the other files that the window opens."""

import re
from pathlib import Path

from rankscope.errors import InputError
from rankscope.files.text import read_head

SUFFIXES = (".json", ".jsonl", ".yaml", ".yml", ".txt", "")
_HEAD_BYTES = 2**18
_JOB_KEY = re.compile(r"""\b(job_?spec|job_?type|job_?framework|task_?params)\\?["']?\s*:""", re.IGNORECASE)
_SPEC_KEY = re.compile(r"""\bjob_?spec["']?\s*:""", re.IGNORECASE)


def recognises(path: Path) -> bool:
    """Whether the file holds an AIHC job. A damaged job file counts too, so that its user is told what is wrong."""
    try:
        if path.suffix.lower() not in SUFFIXES or not path.is_file():
            return False
        head = read_head(path, _HEAD_BYTES)
        if not _JOB_KEY.search(head) or '"traceEvents"' in head:
            return False
        from rankscope.jobs.formats import documents

        if path.stat().st_size > documents.MAX_BYTES:
            return False
        try:
            return documents.holds_job(documents.parse(head, path.name))
        except InputError:  # damaged, or longer than the head
            return bool(_SPEC_KEY.search(head))
    except OSError:
        return False
