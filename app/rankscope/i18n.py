"""Translation of user-visible text, for code with and without Qt. The window installs the translator.

Slow work can leave its texts deferred, so that a change of language need not repeat it. A deferred text is a string
that holds its literal and its filled-in fields between marks. It can be formatted, joined, sent and stored like any
other, but not cut or changed in case. `resolved` puts it into the language of the moment.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, partial
from typing import ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

CONTEXT = "rankscope"  # the one context of the Qt catalogues
# Unicode reserves these for a program's own use, so they are in nobody's text.
_OPEN, _NEXT, _CLOSE, _BRACES = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3\ufdd4"
_INNERMOST = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_FIELD = re.compile(r"\{\{|\}\}|\{[^{}]*\}")

_translate: Callable[[str], str] = str
_deferring = ContextVar("deferring", default=False)


def tr(text: str) -> str:
    """Translate a literal. Fill it in afterwards: `tr("Rank {rank}").format(rank=3)`."""
    return _deferred(text) if _deferring.get() else _translate(text)


def mark(text: str) -> str:
    """Flag a literal in a module-level table for the catalogue; pass it through `tr` when it is shown."""
    return text


def set_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def deferring(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """The same function, with its texts deferred."""
    return partial(_call_deferring, function)


def as_here(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """For another thread or process, which should defer its texts if this one does."""
    return deferring(function) if _deferring.get() else function


def is_deferred(text: str) -> bool:
    return _OPEN in text


def resolved(text: str, translate: Callable[[str], str] | None = None) -> str:
    found = is_deferred(text)
    while found:
        text, count = _INNERMOST.subn(partial(_filled, translate or _translate), text)
        found = count > 0
    return text


def _call_deferring(function: Callable[..., Result], /, *arguments: object, **keywords: object) -> Result:
    token = _deferring.set(True)
    try:
        return function(*arguments, **keywords)
    finally:
        _deferring.reset(token)


@cache
def _deferred(text: str) -> str:
    if not text or is_deferred(text):
        return text
    # With its braces disguised, the literal passes through `format` untouched.
    literal = text.translate(str.maketrans("{}", _BRACES))
    return _OPEN + _NEXT.join([literal, *_FIELD.findall(text)]) + _CLOSE


def _filled(translate: Callable[[str], str], found: re.Match[str]) -> str:
    literal, *values = found[1].split(_NEXT)
    literal = literal.translate(str.maketrans(_BRACES, "{}"))
    by_field = dict(zip(_FIELD.findall(literal), values, strict=False))
    return _FIELD.sub(lambda field: by_field.get(field[0], field[0]), translate(literal))
