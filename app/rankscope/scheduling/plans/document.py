"""A plan file as plain data: scalars stay text, so `1.10` and `no` mean what they say; mappings know their lines."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from rankscope.files.text import parse_json, problem, read_text
from rankscope.i18n import tr

MAX_PLAN_MB = 128
MAX_DEPTH = 16
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Block(dict[str, Any]):
    """A mapping, with the line on which it and each of its keys start; 0 where that is not known."""

    def __init__(self, line: int = 0) -> None:
        self.line = line
        self.lines: dict[str, int] = {}


def read_document(path: Path) -> Any:
    text = read_text(path, MAX_PLAN_MB)
    if path.suffix.lower() == ".json":
        return _read_json(path, text)
    try:
        documents = _YamlReader(path, yaml.parse(text, _LOADER)).documents()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        cause = error.problem
        if line and re.match(r" *\t", "".join(text.splitlines()[line - 1 : line])):
            cause = tr("indent with spaces, not tabs")
        elif line and "\u00a0" in "".join(text.splitlines()[max(0, line - 2) : line]):
            cause = tr("replace the no-break spaces with plain ones")
        raise problem(path, tr("not valid YAML ({cause})").format(cause=cause), line) from error
    except yaml.YAMLError as error:
        raise problem(path, tr("not valid YAML ({cause})").format(cause=str(error).splitlines()[0])) from error
    if len(documents) > 1:
        raise problem(path, tr("holds several YAML documents; a plan is one"))
    return documents[0] if documents else None


def _twice(key: str) -> str:
    return tr("“{key}” is given twice").format(key=key)


def _read_json(path: Path, text: str) -> Any:
    def block(pairs: list[tuple[str, Any]]) -> Block:
        found = Block()
        for key, value in pairs:
            if key in found:
                raise problem(path, _twice(key))
            found[key] = str(value).lower() if isinstance(value, bool) else value
        return found

    return parse_json(path, text, object_pairs_hook=block, parse_int=str, parse_float=str, parse_constant=str)


class _YamlReader:
    def __init__(self, path: Path, events: Iterator[Any]) -> None:
        self._path, self._events = path, events
        self._anchors: dict[str, Any] = {}

    def documents(self) -> list[Any]:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        return [value for _ in starts if (value := self._value(next(self._events), 0)) is not None]

    def _value(self, event: Any, depth: int) -> Any:
        line = event.start_mark.line + 1
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise problem(self._path, tr("*{name} refers to no earlier anchor").format(name=event.anchor), line)
            return self._anchors[event.anchor]
        elif depth > MAX_DEPTH:
            raise problem(self._path, tr("nested too deeply"), line)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                value.append(self._value(item, depth + 1))
        else:
            value = self._block(line, depth)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _block(self, line: int, depth: int) -> Block:
        block = Block(line)
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key, line = self._value(event, depth + 1), event.start_mark.line + 1
            if not isinstance(key, str):
                raise problem(self._path, tr("a key must be text"), line)
            if key in block:
                raise problem(self._path, _twice(key), line)
            block[key], block.lines[key] = self._value(next(self._events), depth + 1), line
        merged = block.pop("<<", [])
        for source in merged if isinstance(merged, list) else [merged]:
            if not isinstance(source, Block):
                raise problem(self._path, tr("<< merges mappings only"), block.lines["<<"])
            block.update({key: value for key, value in source.items() if key not in block})
        return block
