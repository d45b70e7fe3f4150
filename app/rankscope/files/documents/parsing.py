"""Chooses between JSON and YAML."""

import json
import re
from collections.abc import Collection
from typing import Any

from rankscope.files.documents.from_json import json_documents, not_json
from rankscope.files.documents.from_yaml import yaml_documents
from rankscope.files.documents.tree import Budget, TreeLimits

YAML_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_FENCED = re.compile(r"(\s*+)```\w*+(.*)```", re.DOTALL)


def parse_documents(
    text: str, source: str, limits: TreeLimits, *, as_yaml: bool = False, nulls: Collection[str] = YAML_NULLS
) -> list[Any]:
    """The documents in a text; `source` names it in messages. `nulls` are the plain YAML words that mean nothing.

    Text that starts as JSON does is JSON, unless `as_yaml` is set, or it is no valid JSON and `source` is a YAML file.
    """
    text = text.removeprefix("\ufeff")
    Budget(source, limits).admit(text)
    if fenced := _FENCED.fullmatch(text.rstrip()):  # copied from Markdown
        text = fenced[1] + fenced[2]
    if not as_yaml and text.lstrip().startswith(("{", "[", "//", "/*")):
        try:
            return json_documents(text, Budget(source, limits))
        except json.JSONDecodeError as error:
            if not source.lower().endswith((".yaml", ".yml")):
                raise not_json(source, error) from None
    return yaml_documents(text, Budget(source, limits), nulls)
