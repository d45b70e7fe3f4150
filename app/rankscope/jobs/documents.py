"""JSON and YAML text as plain trees, within limits, and where the jobs are in such a tree."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.catalogue import fold

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 40
MAX_VALUES = 500_000

# The keys under which bodies arrive: job lists, task files, workflows, replies, and the output of `aihc job get`.
WRAPPERS = ("jobs", "job", "taskparams", "tasktemplates", "spec", "result", "body", "openapigetjobresponseresult")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAG = "tag:yaml.org,2002:"


class Unquoted(str):
    """A number or switch, kept as it was written: the variable `1.10` must not become `1.1`, nor `off` `false`."""


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: {_too_large()}")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise InputError(tr("{file}: the text is not UTF-8; save it again as UTF-8").format(file=path)) from None


def parse(text: str, source: str) -> list[Any]:
    """The documents in a text. Errors give the place but never quote the line, which may hold a password."""
    text = text.removeprefix("\ufeff")
    try:
        if len(text) > MAX_BYTES:
            raise InputError(_too_large())
        if text.lstrip()[:1] in ("{", "["):
            try:
                return _json_documents(text)
            except json.JSONDecodeError:
                if not source.lower().endswith((".yaml", ".yml")):
                    raise
        return _yaml_documents(text)
    except json.JSONDecodeError as problem:
        message = tr("line {line}, column {column}: not valid JSON ({reason})").format(
            line=problem.lineno, column=problem.colno, reason=problem.msg
        )
    except yaml.MarkedYAMLError as problem:
        at = problem.problem_mark
        message = tr("line {line}, column {column}: not valid YAML ({reason})").format(
            line=at.line + 1 if at else 1, column=at.column + 1 if at else 1, reason=problem.problem
        )
    except (yaml.YAMLError, UnicodeError):
        message = tr("it holds characters that are not text")
    except RecursionError:
        message = _too_deep()
    except InputError as problem:
        message = str(problem)
    raise InputError(f"{source}: {message}")


def is_job(tree: Any) -> bool:
    if not isinstance(tree, dict):
        return False
    keys = {fold(key) for key in tree}
    if "jobspec" in keys:
        return True
    telling = keys & {"jobtype", "jobframework", "queue", "image"}
    return bool(telling) and not keys & set(WRAPPERS) and len(telling | keys & {"name", "command", "replicas"}) >= 3


def unwrapped(value: Any) -> Any:
    """What a wrapper holds; some hold their body as a string of JSON."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        try:
            return parse(value, "")[0]
        except InputError:
            pass
    return value


def holds_job(tree: Any) -> bool:
    if isinstance(tree, list):
        return any(map(holds_job, tree))
    return is_job(tree) or (
        isinstance(tree, dict) and any(holds_job(unwrapped(tree[key])) for key in tree if fold(key) in WRAPPERS)
    )


def _too_large() -> str:
    return tr("too large for a job file (the limits are {size} MB and {count:,} values)").format(
        size=MAX_BYTES >> 20, count=MAX_VALUES
    )


def _too_deep() -> str:
    return tr("nested more than {depth} levels deep").format(depth=MAX_DEPTH)


class _Budget:
    """Counts a tree as it is once YAML's aliases are expanded."""

    def __init__(self) -> None:
        self._values = self._characters = 0

    def spend(self, depth: int, value: Any) -> None:
        self._values += 1
        if isinstance(value, str):
            self._characters += len(value)
            value.encode()  # refuses half a surrogate pair, which could be neither shown nor saved
        if depth > MAX_DEPTH:
            raise InputError(_too_deep())
        if self._values > MAX_VALUES or self._characters > MAX_BYTES:
            raise InputError(_too_large())


def _mapping(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping and mapping[key] != value:
            raise InputError(tr("the key “{key}” is given twice, with different values").format(key=key[:60]))
        mapping[key] = value
    return mapping


def _json_documents(text: str) -> list[Any]:
    decoder = json.JSONDecoder(
        object_pairs_hook=_mapping, parse_float=Unquoted, parse_int=Unquoted, parse_constant=Unquoted, strict=False
    )
    budget = _Budget()

    def count(value: Any, depth: int) -> None:
        budget.spend(depth, value)
        for inner in (*value, *value.values()) if isinstance(value, dict) else value if isinstance(value, list) else ():
            count(inner, depth + 1)

    text = text.replace("\r\n", "\n").rstrip()
    trees, position = [], 0
    while position < len(text):
        if text[position].isspace():
            position += 1
            continue
        tree, position = decoder.raw_decode(text, position)
        count(tree, 0)
        trees.append(tree)
    return trees


def _yaml_documents(text: str) -> list[Any]:
    # libyaml composes by recursing in C, so the depth has to be known first.
    depth, events = 0, _Budget()
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        events.spend(depth, None)
    budget = _Budget()

    def build(node: yaml.Node, depth: int) -> Any:
        budget.spend(depth, node.value)
        line = node.start_mark.line + 1
        if not node.tag.startswith(_TAG) or "python/" in node.tag:
            raise InputError(tr("line {line}: put a value that starts with “!” in quotes").format(line=line))
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag == _TAG + "null" else node.value if node.style else Unquoted(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [build(item, depth + 1) for item in node.value]
        pairs, merged = [], {}
        for key, inner in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(tr("line {line}: put a value that starts with “{{” in quotes").format(line=line))
            budget.spend(depth, key.value)
            value = build(inner, depth + 1)
            bases = value if isinstance(value, list) else [value]
            if key.tag == _TAG + "merge" and all(isinstance(base, dict) for base in bases):
                for base in reversed(bases):
                    merged.update(base)
            else:
                pairs.append((key.value, value))
        return merged | _mapping(pairs)

    return [build(node, 0) for node in yaml.compose_all(text, _LOADER)]
