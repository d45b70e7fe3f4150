"""Progress on a terminal."""

import atexit
import gc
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


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Imports and reading make many objects that all stay. Looking for garbage among them, even at exit, loses time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
