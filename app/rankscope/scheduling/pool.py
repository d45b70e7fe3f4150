"""The instance pool: execution slots on cards, leased first come, first served."""

from __future__ import annotations

import math
import operator
import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from itertools import count
from time import perf_counter

from rankscope.errors import Cancelled
from rankscope.i18n import tr
from rankscope.scheduling.events import Granted, Listener, Queued, Released, SlotAdded
from rankscope.scheduling.slots import Instance, SlotTable

POLL_S = 0.02  # a thread can block on one thing only, so it looks at a cancel event this often
_lease_ids = count()


class Lease:
    """A claim on slots: queued, then granted, then released. Leaving a `with` block releases it."""

    __slots__ = ("_ended", "_pool", "_settled", "context", "holder", "id", "instances", "wanted")

    def __init__(self, pool: InstancePool, wanted: int, context: Hashable, holder: str) -> None:
        self.id, self.wanted, self.context, self.holder = next(_lease_ids), wanted, context, holder
        self.instances: tuple[Instance, ...] = ()
        self._pool = pool
        self._ended = False
        self._settled: threading.Event | None = None  # only a lease that had to queue pays for one

    @property
    def held(self) -> bool:
        return bool(self.instances) and not self._ended

    def wait(self, timeout: float | None = None, cancel: threading.Event | None = None) -> Lease:
        """Block until the grant. On `TimeoutError`, `Cancelled` or an interrupt, the claim is withdrawn."""
        if self._settled is not None:
            deadline = math.inf if timeout is None else perf_counter() + timeout
            longest = threading.TIMEOUT_MAX if cancel is None else POLL_S
            try:
                while not self._settled.wait(min(longest, max(0, deadline - perf_counter()))):
                    if cancel is not None and cancel.is_set():
                        raise Cancelled
                    if perf_counter() >= deadline and self._pool._release(self, only_queued=True):
                        message = tr("No grant of {count} instances within {seconds} s")
                        raise TimeoutError(message.format(count=self.wanted, seconds=timeout))
            except BaseException:
                self.release()
                raise
        if self._ended:
            raise Cancelled
        return self

    def release(self) -> None:
        """Give the slots back, or leave the queue. Any thread may call it; a second call does nothing."""
        self._pool._release(self)

    def __enter__(self) -> Lease:
        return self

    def __exit__(self, *exception: object) -> None:
        self._pool._release(self)


class InstancePool:
    """Thread-safe. `listener` is called under the pool's lock, so it must only note the event, as `EventLog` does."""

    def __init__(self, strategy: str = "least-loaded", listener: Listener | None = None) -> None:
        self._table = SlotTable(strategy)
        self._listener = listener
        self._queue: OrderedDict[Lease, threading.Event] = OrderedDict()
        self._lock = threading.Lock()

    def add(
        self, index: int, group: int = 0, context: Hashable = None, stream: object = None, session: object = None
    ) -> Instance:
        """Add an idle instance on card `group`. A waiter may get it at once."""
        with self._lock:
            instance = self._table.add(index, group, context, stream, session)
            if self._listener is not None:
                self._listener(SlotAdded(perf_counter(), index, group))
            self._serve_queue()
        return instance

    def acquire(
        self,
        n: int = 1,
        context: Hashable = None,
        timeout: float | None = None,
        *,
        holder: str = "",
        cancel: threading.Event | None = None,
    ) -> Lease:
        """Block until `n` instances are granted at once. `ValueError` if they never could be."""
        if cancel is not None and cancel.is_set():
            raise Cancelled
        return self.request(n, context, holder=holder).wait(timeout, cancel)

    def request(self, n: int = 1, context: Hashable = None, *, holder: str = "") -> Lease:
        """Take a place in the queue without blocking. Follow with the lease's `wait`, or its `release`."""
        self.check_fits(n)
        hash(context)  # fail here, and not on the thread that grants this lease later
        lease = Lease(self, n, context, holder)
        with self._lock:
            if self._queue or not self._grant(lease):
                lease._settled = self._queue[lease] = threading.Event()
                if self._listener is not None:
                    self._listener(Queued(perf_counter(), lease.id, holder, n))
        return lease

    def check_fits(self, n: int) -> None:
        if not 1 <= operator.index(n) <= len(self._table.instances):
            message = tr("Cannot acquire {wanted} instances from a pool of {size}")
            raise ValueError(message.format(wanted=n, size=self.count()))

    @property
    def instances(self) -> tuple[Instance, ...]:
        with self._lock:
            return tuple(self._table.instances)

    def count(self) -> int:
        return len(self._table.instances)

    def has_idle(self, n: int = 1) -> bool:
        with self._lock:
            return self._table.idle_count >= n

    def running_count(self, group: int) -> int:
        """The load of a card. `KeyError` for an unknown one."""
        with self._lock:
            return self._table.load(group)

    def waiting_count(self) -> int:
        with self._lock:
            return len(self._queue)

    def describe(self) -> str:
        with self._lock:
            return "\n".join(f"{instance!r} {instance.status}" for instance in self._table.instances)

    def _take(self, lease: Lease) -> Sequence[Instance]:
        """All the slots that it wants, or none."""
        return self._table.take(lease.wanted, lease.context) if lease.wanted <= self._table.idle_count else ()

    def _give_back(self, instances: Sequence[Instance]) -> None:
        self._table.give_back(instances)

    def _grant(self, lease: Lease) -> bool:
        lease.instances = tuple(self._take(lease))
        if not lease.instances:
            return False
        if self._listener is not None:
            slots = tuple([instance.index for instance in lease.instances])
            self._listener(Granted(perf_counter(), lease.id, lease.holder, slots))
        return True

    def _release(self, lease: Lease, *, only_queued: bool = False) -> bool:
        """Whether it ended the lease. `only_queued` spares one that was granted just as its time ran out."""
        with self._lock:
            if lease._ended or (only_queued and lease.instances):
                return False
            lease._ended = True
            if lease.instances:
                self._give_back(lease.instances)
            else:
                self._queue.pop(lease).set()
            if self._listener is not None:
                self._listener(Released(perf_counter(), lease.id))
            self._serve_queue()
            return True

    def _serve_queue(self) -> None:
        while self._queue and self._grant(next(iter(self._queue))):
            self._queue.popitem(last=False)[1].set()
