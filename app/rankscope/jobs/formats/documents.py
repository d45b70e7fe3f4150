"""JSON and YAML text as plain trees, within limits, and where the jobs are in such a tree."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from rankscope.errors import InputError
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
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAG = "tag:yaml.org,2002:"
_FENCED = re.compile(r"(\s*+)```\w*+(.*)```", re.DOTALL)
# Web pages indent with these, and YAML would take them for the start of a key.
_WEB_INDENT = re.compile(r"(?m)^ ?[\u00a0\u3000]")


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
        if fenced := _FENCED.fullmatch(text.rstrip()):  # copied from Markdown
            text = fenced[1] + fenced[2]
        budget = _Budget()
        return [_opened(tree, 0, budget) for tree in _documents(text, source)]
    except json.JSONDecodeError as problem:
        message = tr("line {line}, column {column}: not valid JSON ({reason})").format(
            line=problem.lineno, column=problem.colno, reason=_json_cause(problem)
        )
    except yaml.MarkedYAMLError as problem:
        line, column = (at.line, at.column) if (at := problem.problem_mark) else (0, 0)
        message = tr("line {line}, column {column}: not valid YAML ({reason})").format(
            line=line + 1, column=column + 1, reason=_yaml_cause(text, line) or problem.problem
        )
    except (yaml.YAMLError, UnicodeError):
        message = tr("it holds characters that are not text")
    except RecursionError:
        message = _too_deep()
    except InputError as problem:
        message = str(problem)
    raise InputError(f"{source}: {message}")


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


def _odd_space() -> str:
    return tr("no-break or full-width spaces, as web pages have; replace them with plain spaces")


def _json_cause(problem: json.JSONDecodeError) -> str:
    before, rest = problem.doc[: problem.pos].rstrip(), problem.doc[problem.pos :]
    if rest.startswith(("//", "/*", "#")):
        return tr("JSON has no comments")
    if before.endswith(",") and rest.startswith(("}", "]")):
        return tr("remove the comma before the closing bracket")
    if rest.startswith(("\u00a0", "\u3000")):
        return _odd_space()
    if rest.startswith(("'", "\u201c", "\u201d")):
        return tr("use straight double quotes")
    return problem.msg


def _yaml_cause(text: str, line: int) -> str:
    """What cannot be seen in an editor. The parser may notice it only on the next line."""
    near = text.split("\n", line + 1)[max(0, line - 1) : line + 1]
    if near and near[-1].lstrip(" ").startswith("\t"):
        return tr("indent with spaces, not tabs")
    return _odd_space() if re.search(r"[:-][\u00a0\u3000]", "\n".join(near)) else ""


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


def _opened(tree: Any, depth: int, budget: _Budget) -> Any:
    """Some wrappers hold their body as a string of JSON. Such strings count towards the file's limits."""
    budget.spend(depth, None)
    if isinstance(tree, list):
        return [_opened(item, depth + 1, budget) for item in tree]
    if not isinstance(tree, dict) or is_job(tree):
        return tree
    for key in [key for key in tree if fold(key) in WRAPPERS]:
        inner = tree[key]
        if isinstance(inner, str) and inner.lstrip().startswith("{"):
            budget.spend(depth, inner)
            with suppress(json.JSONDecodeError):
                inner = found[0] if len(found := _json_documents(inner)) == 1 else found
        tree[key] = _opened(inner, depth + 1, budget)
    return tree


def _documents(text: str, source: str) -> list[Any]:
    if text.lstrip().startswith(("{", "[", "//", "/*")):
        try:
            return _json_documents(text)
        except json.JSONDecodeError:
            if not source.lower().endswith((".yaml", ".yml")):
                raise
    if indent := _WEB_INDENT.search(text):
        line = text.count("\n", 0, indent.start()) + 1
        raise InputError(tr("line {line}: {reason}").format(line=line, reason=_odd_space()))
    return _yaml_documents(text)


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
        for inner in _inside(value):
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


def _measure_yaml(text: str) -> None:
    """Refuse a text before it is composed, which recurses in C, and before its aliases are expanded."""
    count, sizes = 0, {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = count - start
            continue
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MAX_DEPTH:
            raise InputError(_too_deep())
        if count > MAX_VALUES:
            raise InputError(_too_large())


def _yaml_documents(text: str) -> list[Any]:
    _measure_yaml(text)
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
