"""A pool whose cards are leased across all the processes and users of this machine, by a lock file for each card."""

import os
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import perf_counter

from rankscope.errors import InputError
from rankscope.files.locks import FileLock
from rankscope.i18n import tr
from rankscope.scheduling.events import CardsTaken, Listener
from rankscope.scheduling.pool import InstancePool, Lease
from rankscope.scheduling.slots import Instance

FOLDER_VARIABLE = "RANKSCOPE_LEASES"
NESTING_VARIABLE = "RANKSCOPE_NESTING"  # the cards that enclosing plans hold, such as `0,1;1`
RETRY_S = 0.1


def lease_folder() -> Path:
    """Not under `TMPDIR`, which batch systems set apart for each job."""
    shared = Path(tempfile.gettempdir() if sys.platform == "win32" else "/tmp") / "rankscope-leases"
    folder = Path(os.environ.get(FOLDER_VARIABLE) or shared)
    with suppress(FileExistsError):
        folder.mkdir(parents=True)
        folder.chmod(0o1777)
    return folder


class CardPool(InstancePool):
    """A card is locked while any of its slots is leased. A waiter holds no card, so two plans cannot deadlock."""

    def __init__(self, listener: Listener | None = None) -> None:
        super().__init__(listener=listener)
        self._card_locks: dict[int, FileLock] = {}
        self._taken: tuple[int, ...] = ()

    def descriptors(self, cards: Iterable[int]) -> list[int]:
        with self._lock:
            return [self._card_locks[card].descriptor for card in cards]

    @contextmanager
    def watching(self) -> Iterator[None]:
        """No event tells when another process lets a card go, so the queue is tried again and again meanwhile."""
        try:
            for card in {instance.group for instance in self.instances}:
                if lock := self._lock_card(card):
                    lock.release()
        except OSError as error:
            text = tr("Cards cannot be leased ({cause}). Set {variable} to a folder that every user can write to.")
            raise InputError(text.format(cause=error, variable=FOLDER_VARIABLE)) from error
        ended = threading.Event()

        def retry() -> None:
            while not ended.wait(RETRY_S):
                with self._lock:
                    self._serve_queue()

        watcher = threading.Thread(target=retry, name="rankscope-cards", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()

    def _take(self, lease: Lease) -> Sequence[Instance]:
        chosen: list[Instance] = []
        passed_over: list[Instance] = []
        taken: set[int] = set()
        while 0 < lease.wanted - len(chosen) <= self._table.idle_count:
            (instance,) = self._table.take(1, lease.context)
            card = instance.group
            if card not in self._card_locks and card not in taken:
                with suppress(OSError):  # out of descriptors, say: the next try may do
                    if lock := self._lock_card(card):
                        self._card_locks[card] = lock
            if card in self._card_locks:
                chosen.append(instance)
            else:
                taken.add(card)
                passed_over.append(instance)
        self._table.give_back(passed_over)
        if len(chosen) == lease.wanted:
            self._announce(())
            return chosen
        self._give_back(chosen)
        self._announce(tuple(sorted(taken)))
        return ()

    def _give_back(self, instances: Sequence[Instance]) -> None:
        super()._give_back(instances)
        for card in {instance.group for instance in instances}:
            if not self._table.load(card):
                self._card_locks.pop(card).release()

    def _announce(self, taken: tuple[int, ...]) -> None:
        if taken != self._taken and self._listener is not None:
            self._listener(CardsTaken(perf_counter(), taken))
        self._taken = taken

    @staticmethod
    def _lock_card(card: int) -> FileLock | None:
        """A plan that is itself a task's command divides that task's cards, by locks one level down."""
        depth = sum(str(card) in level.split(",") for level in os.environ.get(NESTING_VARIABLE, "").split(";"))
        return FileLock.acquire(lease_folder() / f"card-{card}{f'-nested-{depth}' if depth else ''}.lock")
