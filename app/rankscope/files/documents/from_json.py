"""One JSON value, or several in a row, as trees."""

import json
import re
from typing import Any

from rankscope.errors import InputError
from rankscope.files.documents.tree import Block, Budget, Unquoted, odd_spaces, repeated_key
from rankscope.files.text import problem
from rankscope.i18n import tr

_SPACE = re.compile(r"\s*")
_STRING_OR_BRACE = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:\s*)?|[{}]')
_AS_WRITTEN: dict[str, Any] = dict.fromkeys(("parse_float", "parse_int", "parse_constant"), Unquoted)


class _RepeatedKeyError(Exception):
    pass


def json_documents(text: str, budget: Budget, depth: int = 0) -> list[Any]:
    """Raises `json.JSONDecodeError` for text that is not JSON, so that the caller may take it for something else."""
    decoder = json.JSONDecoder(object_pairs_hook=_block, strict=False, **_AS_WRITTEN)
    text = text.replace("\r\n", "\n").rstrip()
    trees, position = [], 0
    try:
        while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            tree, position = decoder.raw_decode(text, position)
            trees.append(_counted(tree, depth, budget))
    except _RepeatedKeyError as error:
        raise repeated_key(budget.source, error.args[0], _line_of_repeat(text, error.args[0])) from None
    except RecursionError:
        raise budget.too_deep() from None
    except UnicodeError:
        raise problem(budget.source, tr("it holds characters that are not text")) from None
    return trees


def not_json(source: str, error: json.JSONDecodeError) -> InputError:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    cause = error.msg
    if rest.startswith(("//", "/*", "#")):
        cause = tr("JSON has no comments")
    elif before.endswith(",") and rest.startswith(("}", "]")):
        cause = tr("remove the comma before the closing bracket")
    elif rest.startswith(("\u00a0", "\u3000")):
        cause = odd_spaces()
    elif rest.startswith(("'", "\u201c", "\u201d")):
        cause = tr("use straight double quotes")
    text = tr("not valid JSON ({cause}, column {column})").format(cause=cause, column=error.colno)
    return problem(source, text, error.lineno)


def _block(pairs: list[tuple[str, Any]]) -> Block:
    block = Block()
    for key, value in pairs:
        if block.setdefault(key, value) is not value and block[key] != value:
            raise _RepeatedKeyError(key)
    return block


def _counted(value: Any, depth: int, budget: Budget) -> Any:
    if isinstance(value, str):
        value.encode()  # refuses half a surrogate pair, which could be neither shown nor saved
        budget.spend(1, len(value))
        return value
    budget.spend(1)
    if isinstance(value, bool):
        return Unquoted(str(value).lower())
    if isinstance(value, list):
        budget.descend(depth)
        value[:] = [_counted(item, depth + 1, budget) for item in value]
    elif value is not None:
        budget.descend(depth)
        for key, inner in value.items():
            value[_counted(key, depth, budget)] = _counted(inner, depth + 1, budget)
    return value


def _line_of_repeat(text: str, key: str) -> int:
    """The JSON parser gives no places, so the text is searched for the object that gives `key` a second value."""
    decoder = json.JSONDecoder(strict=False, **_AS_WRITTEN)
    open_objects: list[list[int]] = []  # for each, where its values for `key` start
    for token in _STRING_OR_BRACE.finditer(text):
        if token[0] == "{":
            open_objects.append([])
        elif token[0] == "}" and len(starts := open_objects.pop()) > 1:
            first = decoder.raw_decode(text, starts[0])[0]
            if other := next((at for at in starts if decoder.raw_decode(text, at)[0] != first), 0):
                return text.count("\n", 0, len(text[:other].rstrip())) + 1
        elif token[2] and decoder.decode(token[1]) == key:
            open_objects[-1].append(token.end())
    return 0
