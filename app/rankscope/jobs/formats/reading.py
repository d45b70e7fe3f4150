"""Reading a loosely written mapping into the model, while keeping account of every key."""

import json
import math
import re
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import TypeAdapter

from rankscope.i18n import tr
from rankscope.jobs.formats.documents import Unquoted
from rankscope.jobs.spec.catalogue import fold
from rankscope.jobs.spec.model import JobSection

P = TypeVar("P", bound=JobSection)
Kind = Literal["unreadable", "dropped", "converted", "empty"]
MAX_NUMBER = 10**15


@dataclass(frozen=True)
class Note:
    """One line of an import's report. `unreadable` is an error; `dropped` has no equivalent; `empty` said nothing."""

    kind: Kind
    key: str
    text: str


def is_empty(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(is_empty, value.values() if isinstance(value, dict) else value))
    return not value or (isinstance(value, Unquoted) and value.casefold() in ("false", "0"))


def plain(value: Any) -> Any:
    """A tree with its numbers and switches as JSON types, for the parts that the model does not describe."""
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [plain(inner) for inner in value]
    if isinstance(value, Unquoted) and re.fullmatch(r"true|false|-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?", value):
        return json.loads(value)
    return value


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


def _convert(value: Any, annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        items = [item.strip() for item in value.split(",")] if isinstance(value, str) else value
        if not isinstance(items, list):
            raise ValueError(tr("Expected a list."))
        return tuple(_convert(item, str) for item in items if item not in (None, ""))
    if annotation is str:
        if isinstance(value, dict | list):
            raise ValueError(tr("Expected text."))
        return str(value) if isinstance(value, str) else json.dumps(value)
    kinds = get_args(annotation) or (annotation,)
    if bool in kinds:
        try:
            return _adapter(bool).validate_python(str(value).strip())
        except ValueError:
            raise ValueError(tr("Expected true or false, not “{value}”.").format(value=_short(value))) from None
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if abs(number) < MAX_NUMBER and (number.is_integer() or float in kinds):
        return int(number) if number.is_integer() else number
    expected = (
        tr("Expected a number without a unit, not “{value}”.")
        if float in kinds
        else tr("Expected a whole number, not “{value}”.")
    )
    raise ValueError(expected.format(value=_short(value)))


def _short(value: Any) -> str:
    return "…" if isinstance(value, dict | list) else str(value)[:40]


class Fields:
    """A mapping whose keys match in any case. What is never taken from it ends up in the notes."""

    def __init__(self, raw: Any, where: str, notes: list[Note]) -> None:
        self.where, self.notes = where, notes
        self._left: dict[str, list[tuple[str, Any]]] = {}
        if isinstance(raw, dict):
            for key, value in raw.items():
                self._left.setdefault(fold(key), []).append((key, value))
        elif not is_empty(raw):
            notes.append(Note("unreadable", where, tr("Expected keys and values.")))

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._left

    def path(self, key: str) -> str:
        return f"{self.where}.{key}" if self.where else key

    def note(self, kind: Kind, key: str, text: str) -> None:
        self.notes.append(Note(kind, self.path(key), text))

    def take(self, name: str, *older: str) -> tuple[str, Any]:
        """The key and value of the first spelling that says something, or None as the value."""
        found = [pair for spelling in dict.fromkeys(map(fold, (name, *older))) for pair in self._left.pop(spelling, [])]
        key, value = next((pair for pair in found if not is_empty(pair[1])), found[0] if found else (name, None))
        for other, different in found:
            if different != value and not is_empty(different):
                self.note("dropped", other, tr("Left out in favour of {key}.").format(key=key))
        if fold(key) != fold(name) and not is_empty(value):
            self.note("converted", key, tr("Became {key}.").format(key=name))
        return key, value

    def read(self, annotation: Any, default: Any, name: str, *older: str) -> Any:
        key, value = self.take(name, *older)
        if value is None or (value == "" and annotation is not str):
            return default
        try:
            return _convert(value, annotation)
        except ValueError as problem:
            self.note("unreadable", key, str(problem))
            return default

    def text(self, name: str, *older: str) -> str:
        return self.read(str, "", name, *older)

    def inner(self, name: str, *older: str) -> "Fields":
        key, value = self.take(name, *older)
        return Fields(value, self.path(key), self.notes)

    def rows(self, name: str, *older: str, pair: tuple[str, str] | None = None) -> list["Fields"]:
        """A list of mappings. With `pair`, a map or a list of `name=value` will do as well."""
        key, value = self.take(name, *older)
        if isinstance(value, dict) and pair and set(map(fold, value)) != set(pair):
            if value and fold(key) == fold(name):
                self.note("converted", key, tr("The map became a list."))
            value = [dict(zip(pair, item, strict=True)) for item in value.items()]
        elif not isinstance(value, list):
            value = [] if is_empty(value) else [value]
        if pair:
            value = [
                dict(zip(pair, item.split("=", 1), strict=True)) if isinstance(item, str) and "=" in item else item
                for item in value
            ]
        rows = [(item, Fields(item, self.path(f"{key}[{at}]"), self.notes)) for at, item in enumerate(value)]
        return [row for item, row in rows if item and isinstance(item, dict)]

    def rest(self) -> dict[str, Any]:
        rest = dict(pair for pairs in self._left.values() for pair in pairs)
        self._left = {}
        return rest

    def finish(self) -> None:
        for key, value in self.rest().items():
            if is_empty(value):
                self.note("empty", key, tr("Empty or off, and left out."))
            else:
                self.note("dropped", key, tr("Has no equivalent in a v2 job, and was left out."))

    def fields_of(self, model: type[JobSection], given: dict[str, Any]) -> dict[str, Any]:
        """`given`, plus every other field of the model, read under the service's name for it."""
        return given | {
            name: self.read(field.annotation, field.default, field.alias or name)
            for name, field in model.model_fields.items()
            if name not in given
        }

    def build(self, model: type[P], **given: Any) -> P:
        part = model(**self.fields_of(model, given))
        self.finish()
        return part
