"""How long work reports its progress and learns that it was cancelled."""

import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from rankscope.errors import Cancelled
from rankscope.i18n import resolved

Item = TypeVar("Item")


class Progress:
    """Handed to long work. The default instance reports to nobody and is never cancelled."""

    def __init__(self, listener: Callable[[str, int, int], None] | None = None) -> None:
        self._listener = listener
        self.stop = threading.Event()

    def cancel(self) -> None:
        self.stop.set()

    def check(self) -> None:
        if self.stop.is_set():
            raise Cancelled

    def each(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, checking for cancellation before each."""
        for item in items:
            self.check()
            yield item

    def report(self, text: str, done: int = 0, total: int = 0) -> None:
        """Say what is happening, or raise `Cancelled`. A total of 0 means that the length is unknown."""
        self.check()
        if self._listener is not None:
            self._listener(resolved(text), done, total)
