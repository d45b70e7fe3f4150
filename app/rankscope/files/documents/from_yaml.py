"""YAML documents as trees, built from the parser's events: no tag ever constructs an object."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

import yaml

from rankscope.files.documents.tree import Block, Budget, Unquoted, odd_spaces, repeated_key
from rankscope.files.text import problem
from rankscope.i18n import tr

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_STANDARD_TAG = "tag:yaml.org,2002:"
# Web pages indent with these, and YAML would take them for the start of a key.
_WEB_INDENT = re.compile(r"(?m)^ ?[\u00a0\u3000]")


class _Anchored(NamedTuple):
    value: Any
    values: int
    characters: int
    levels: int


def yaml_documents(text: str, budget: Budget, nulls: Collection[str]) -> list[Any]:
    if indent := _WEB_INDENT.search(text):
        raise problem(budget.source, odd_spaces(), text.count("\n", 0, indent.start()) + 1)
    try:
        return _TreeBuilder(text, budget, nulls).documents()
    except yaml.MarkedYAMLError as error:
        line, column = (at.line, at.column) if (at := error.problem_mark) else (0, 0)
        cause = _unseen_cause(text, line) or error.problem
        message = tr("not valid YAML ({cause}, column {column})").format(cause=cause, column=column + 1)
        raise problem(budget.source, message, line + 1) from None
    except (yaml.YAMLError, UnicodeError):
        raise problem(budget.source, tr("it holds characters that are not text")) from None


def _unseen_cause(text: str, line: int) -> str:
    """What cannot be seen in an editor. The parser may notice it only on the next line."""
    near = text.split("\n", line + 1)[max(0, line - 1) : line + 1]
    if near and near[-1].lstrip(" ").startswith("\t"):
        return tr("indent with spaces, not tabs")
    return odd_spaces() if re.search(r"(?m)(?:[:-]|^ *)[\u00a0\u3000]", "\n".join(near)) else ""


class _TreeBuilder:
    def __init__(self, text: str, budget: Budget, nulls: Collection[str]) -> None:
        self._events, self._budget, self._nulls = yaml.parse(text, _LOADER), budget, nulls
        self._anchors: dict[str, _Anchored] = {}
        self._deepest = 0  # below the value that is being built

    def documents(self) -> list[Any]:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        return [self._value(next(self._events), 0, "") for _ in starts]

    def _value(self, event: Any, depth: int, key: str) -> Any:
        budget = self._budget
        if isinstance(event, yaml.AliasEvent):
            return self._aliased(event, depth)
        if not event.anchor:
            return self._built(event, depth, key)
        values, characters, deepest = budget.values, budget.characters, self._deepest
        self._deepest = depth
        value = self._built(event, depth, key)
        self._anchors[event.anchor] = _Anchored(
            value, budget.values - values, budget.characters - characters, self._deepest - depth
        )
        self._deepest = max(deepest, self._deepest)
        return value

    def _aliased(self, event: Any, depth: int) -> Any:
        """The same object, but counted as a copy: whoever walks the tree meets it again."""
        line = event.start_mark.line + 1
        if (anchored := self._anchors.get(event.anchor)) is None:
            cause = tr("“*” refers to no earlier anchor; put a value that starts with it in quotes")
            raise problem(self._budget.source, cause, line)
        self._budget.spend(anchored.values, anchored.characters)
        if isinstance(anchored.value, list | dict):
            self._descend(depth + anchored.levels, line)
        return anchored.value

    def _descend(self, depth: int, line: int) -> None:
        self._deepest = max(self._deepest, depth)
        self._budget.descend(depth, line)

    def _built(self, event: Any, depth: int, key: str) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event, key)
        self._budget.spend(1)
        self._descend(depth, line := event.start_mark.line + 1)
        if isinstance(event, yaml.MappingStartEvent):
            return self._block(line, depth)
        items = []
        while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
            items.append(self._value(item, depth + 1, key))
        return items

    def _scalar(self, event: Any, key: str) -> str | None:
        self._budget.spend(1, len(event.value))
        tag = event.tag if event.tag != "!" else None
        if tag and not tag.startswith(_STANDARD_TAG):  # YAML would drop the first word of `!test -f a`
            cause = tr("put a value that starts with “!” in quotes")
            raise problem(self._budget.source, f"{key[:60]}: {cause}" if key else cause, event.start_mark.line + 1)
        if tag == _STANDARD_TAG + "null" or (not tag and not event.style and event.value in self._nulls):
            return None
        return event.value if event.style else Unquoted(event.value)

    def _key(self, event: Any, depth: int) -> Any:
        value = self._value(event, depth, "")
        return event.value if isinstance(event, yaml.ScalarEvent) else value  # `null` too is a name here

    def _block(self, line: int, depth: int) -> Block:
        block, merged = Block(line), Block(line)
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key, line = self._key(event, depth + 1), event.start_mark.line + 1 if event.start_mark else line
            if not isinstance(key, str):
                raise problem(self._budget.source, tr("put a value that starts with “{” in quotes"), line)
            value = self._value(next(self._events), depth + 1, key)
            bases = (value if isinstance(value, list) else [value]) if key == "<<" else [None]
            if all(isinstance(base, Block) for base in bases):
                for base in reversed(bases):
                    merged.update(base)
            elif key in block and block[key] != value:
                raise repeated_key(self._budget.source, key, line)
            else:
                block[str(key)], block.lines[key] = value, line
        if not merged:
            return block
        merged.update(block)
        merged.lines = block.lines
        return merged
