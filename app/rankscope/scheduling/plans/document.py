"""A plan file as plain data."""

from pathlib import Path
from typing import Any

from rankscope.files.documents import Block, TreeLimits, parse_documents
from rankscope.files.text import problem, read_text
from rankscope.i18n import tr

__all__ = ["MAX_DEPTH", "MAX_PLAN_MB", "Block", "read_document"]

MAX_PLAN_MB = 128
MAX_DEPTH = 16
_LIMITS = TreeLimits(MAX_PLAN_MB, MAX_DEPTH, values=100_000_000)
_NULLS = ("", "~", "null")  # a variable or an argument may be the word NULL


def read_document(path: Path) -> Any:
    text, as_yaml = read_text(path, MAX_PLAN_MB), path.suffix.lower() != ".json"
    parsed = parse_documents(text, str(path), _LIMITS, as_yaml=as_yaml, nulls=_NULLS)
    documents = [each for each in parsed if each is not None]
    if len(documents) > 1:
        raise problem(path, tr("holds several YAML documents; a plan is one"))
    return documents[0] if documents else None
