"""Progress on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rankscope.progress import Progress

_CLEAR_LINE = "\r\x1b[K"


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """One line on stderr that is wiped at the end; nothing when stderr is a file or a pipe."""

    def show(text: str, done: int, total: int) -> None:
        print(f"{_CLEAR_LINE}{text}" + (f" {done}/{total}" if total else "…"), end="", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield Progress()
        return
    try:
        yield Progress(show)
    finally:
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
