"""Translation of user-visible text, for code with and without Qt. The window installs the translator."""

from collections.abc import Callable

CONTEXT = "rankscope"  # the one context of the Qt catalogues

_translate: Callable[[str], str] = str


def tr(text: str) -> str:
    """Translate a literal. Fill it in afterwards: `tr("Rank {rank}").format(rank=3)`."""
    return _translate(text)


def mark(text: str) -> str:
    """Flag a literal in a module-level table for the catalogue; pass it through `tr` when it is shown."""
    return text


def set_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate
