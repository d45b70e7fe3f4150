"""A job file as plain trees, within limits, and where the jobs are in such a tree."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rankscope.errors import InputError
from rankscope.files import text as text_files
from rankscope.files.documents import Budget, TreeLimits, parse_documents
from rankscope.files.documents import Unquoted as Unquoted
from rankscope.files.documents.from_json import json_documents
from rankscope.i18n import tr
from rankscope.jobs.spec.catalogue import fold

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 40
MAX_VALUES = 500_000
# One job is checked at every keystroke, so it has tighter limits than a file of many.
MAX_JOB_CHARACTERS = 2**19
MAX_JOB_VALUES = 20_000

# The keys under which bodies arrive: job lists, task files, workflows, replies, and the output of `aihc job get`.
WRAPPERS = ("jobs", "job", "taskparams", "tasktemplates", "spec", "result", "body", "openapigetjobresponseresult")
_LIMITS = TreeLimits(MAX_BYTES >> 20, MAX_DEPTH, MAX_VALUES, MAX_BYTES)


def read_text(path: Path) -> str:
    return text_files.read_text(path, _LIMITS.megabytes)


def parse(text: str, source: str) -> list[Any]:
    """The documents in a text, with the bodies that wrappers hold as strings opened."""
    budget = Budget(source, _LIMITS)
    return [_opened(tree, 0, budget) for tree in parse_documents(text, source, _LIMITS)]


def check_job_size(tree: Any, source: str) -> None:
    values = characters = 0
    pending = [tree]
    while pending:
        value = pending.pop()
        values += 1
        characters += len(value) if isinstance(value, str) else 0
        pending += _inside(value)
    if values > MAX_JOB_VALUES or characters > MAX_JOB_CHARACTERS:
        text = tr("{file}: a job is too large (the limits are {size:,} characters and {count:,} values)")
        raise InputError(text.format(file=source, size=MAX_JOB_CHARACTERS, count=MAX_JOB_VALUES))


def is_job(tree: Any) -> bool:
    if not isinstance(tree, dict):
        return False
    keys = {fold(key) for key in tree}
    if "jobspec" in keys:
        return True
    telling = keys & {"jobtype", "jobframework", "queue", "image"}
    return bool(telling) and not keys & set(WRAPPERS) and len(telling | keys & {"name", "command", "replicas"}) >= 3


def holds_job(tree: Any) -> bool:
    if isinstance(tree, list):
        return any(map(holds_job, tree))
    return is_job(tree) or (
        isinstance(tree, dict) and any(holds_job(tree[key]) for key in tree if fold(key) in WRAPPERS)
    )


def _inside(value: Any) -> Iterable[Any]:
    return (*value, *value.values()) if isinstance(value, dict) else value if isinstance(value, list) else ()


def _opened(tree: Any, depth: int, budget: Budget) -> Any:
    """Some wrappers hold their body as a string of JSON. All such strings of a file share one set of limits."""
    if isinstance(tree, list):
        return [_opened(item, depth + 1, budget) for item in tree]
    if not isinstance(tree, dict) or is_job(tree):
        return tree
    opened = dict(tree)  # a YAML alias may stand for the same mapping elsewhere
    for key in [key for key in tree if fold(key) in WRAPPERS]:
        inner = tree[key]
        if isinstance(inner, str) and inner.lstrip().startswith("{"):
            with suppress(json.JSONDecodeError):
                inner = found[0] if len(found := json_documents(inner, budget, depth + 1)) == 1 else found
        opened[key] = _opened(inner, depth + 1, budget)
    return opened
