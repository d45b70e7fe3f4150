"""The values that a document is made of, and the limits on them."""

import math
from dataclasses import dataclass
from typing import Any

from rankscope.errors import InputError
from rankscope.files.text import MEGABYTE, problem
from rankscope.i18n import tr


class Unquoted(str):
    """A number or switch, kept as it was written: the variable `1.10` must not become `1.1`, nor `off` `false`."""

    __slots__ = ()


class Block(dict[str, Any]):
    """A mapping, with the line on which it and each of its keys start; 0 where that is not known."""

    __slots__ = ("line", "lines")

    def __init__(self, line: int = 0) -> None:
        self.line = line
        self.lines: dict[str, int] = {}


@dataclass(frozen=True)
class TreeLimits:
    """`values` and `characters` are counted with YAML's aliases expanded."""

    megabytes: int
    depth: int
    values: int
    characters: float = math.inf


class Budget:
    """What one file has used of its limits."""

    def __init__(self, source: str, limits: TreeLimits) -> None:
        self.source, self.limits = source, limits
        self.values = self.characters = 0

    def spend(self, values: int, characters: int = 0) -> None:
        self.values += values
        self.characters += characters
        if self.values > self.limits.values or self.characters > self.limits.characters:
            raise self.too_large()

    def descend(self, depth: int, line: int = 0) -> None:
        if depth > self.limits.depth:
            raise self.too_deep(line)

    def admit(self, text: str) -> None:
        if len(text) > self.limits.megabytes * MEGABYTE:
            raise self.too_large()

    def too_large(self) -> InputError:
        text = tr("too large (the limits are {size} MB and {count:,} values)")
        return problem(self.source, text.format(size=self.limits.megabytes, count=self.limits.values))

    def too_deep(self, line: int = 0) -> InputError:
        text = tr("nested too deeply: more than {depth} levels deep")
        return problem(self.source, text.format(depth=self.limits.depth), line)


def repeated_key(source: str, key: str, line: int) -> InputError:
    return problem(source, tr("“{key}” is given twice, with different values").format(key=key[:60]), line)


def odd_spaces() -> str:
    return tr("replace the no-break spaces or full-width spaces, as web pages have, with plain ones")
