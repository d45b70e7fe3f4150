"""Printing what a file or the service says, and asking before something is done."""

import re
import sys
from collections.abc import Sequence
from unicodedata import east_asian_width

from rankscope.errors import InputError


def printable(text: str, keeping: str = "") -> str:
    """A file's or the service's text must not steer the terminal, nor fail on one that lacks its characters."""
    encoding = sys.stdout.encoding or "utf-8"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda found: found[0] if found[0] in keeping else "\ufffd", text)


def say(text: str) -> None:
    """A remark for the user, which stays out of the output that a script reads."""
    print(printable(text), file=sys.stderr, flush=True)


def table(rows: Sequence[Sequence[object]]) -> str:
    cells = [[" ".join(str(cell).split()) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join(cell + " " * (room - _width(cell)) for cell, room in zip(row, widths, strict=True)) for row in cells
    )
    return printable("\n".join(line.rstrip() for line in lines))


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)


def confirmed(facts: Sequence[tuple[str, str]], question: str, without_terminal: str) -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        raise InputError(without_terminal)
    say(table(facts))
    print(question, end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
