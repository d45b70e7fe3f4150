"""How the ranks of one run talk, and notice that one of them is gone.

Everything goes through the process group's key-value store and never blocks there. A collective cannot be used for
waiting: it holds a rank until the group's timeout, and then does not say who was missing.
"""

from __future__ import annotations

import json
import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import torch.distributed as dist

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.scheduling.executors import RankFailed
from rankscope.scheduling.process_pool import WorkerLost

WATCH_S, HEARTBEAT_S = 0.05, 1.0
LONGEST_POLL_S = 0.02
LINGER_S = 10.0
log = logging.getLogger("rankscope.scheduling")


def _store(group: Any) -> Any:
    attempt = os.environ.get("TORCHELASTIC_RESTART_COUNT", "0")  # torchrun's store can outlive a restart
    return dist.PrefixStore(f"rankscope/{attempt}", dist.distributed_c10d._get_process_group_store(group))


def _machine() -> str:
    """Equal for processes that see each other's ids. Host names repeat among machines and containers."""
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text() + str(Path("/proc/self/ns/pid").readlink())
    except OSError:
        return ""


def register(group: Any) -> None:
    _store(group).set(f"process/{dist.get_rank(group)}", json.dumps([_machine(), os.getpid()]))


class _Peer:
    """Another rank. On this machine its process is watched, which is exact; elsewhere, its heartbeat."""

    def __init__(self) -> None:
        self.registered = False
        self.process: psutil.Process | None = None
        self.gone = False
        self.beats, self.last_beat = 0, time.monotonic()

    def locate(self, machine: str, pid: int) -> None:
        self.registered = True
        if machine and machine == _machine():
            try:
                self.process = psutil.Process(pid)
            except psutil.NoSuchProcess:
                self.gone = True

    def is_running(self) -> bool:
        """Whether it is known to run, whatever its heartbeat says: a task can hold the interpreter for long."""
        if self.process is None:
            return False
        try:
            status = self.process.status() if self.process.is_running() else psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            status = psutil.STATUS_ZOMBIE
        self.gone = status == psutil.STATUS_ZOMBIE
        return not self.gone and status != psutil.STATUS_STOPPED


class Channel:
    """One run's messages. A thread watches the other ranks from `open` to `close`, and calls `on_tick` as it does."""

    def __init__(self, group: Any, timeout: float, silence: float, on_tick: Callable[[], None]) -> None:
        self.rank, self.size = dist.get_rank(group), dist.get_world_size(group)
        self.trouble: Exception | None = None  # the first reason why the run cannot go on
        self._timeout, self._silence, self._on_tick = timeout, silence, on_tick
        self._shared = self._run = _store(group)
        self._hosts_store = dist.get_rank() == 0  # as it does without torchrun
        self._peers = {rank: _Peer() for rank in range(self.size) if rank != self.rank}
        self._meetings = self._notes_read = 0
        self._closing = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="rankscope-ranks", daemon=True)

    def open(self) -> None:
        try:
            self._locate_peers()
            self._run = dist.PrefixStore(f"run{self._shared.add(f'runs/{self.rank}', 1)}", self._shared)
        except RuntimeError as error:
            raise self._store_lost(error) from error
        self._watcher.start()

    def close(self) -> None:
        """The store goes with rank 0's process, so that rank stays until the others have read what they need."""
        self._closing.set()
        self._watcher.join()
        with suppress(RuntimeError):
            self._run.set(f"left/{self.rank}", "1")
            deadline = time.monotonic() + LINGER_S
            for rank, peer in self._peers.items() if self._hosts_store else ():
                while not (peer.gone or self._run.check([f"left/{rank}"])) and time.monotonic() < deadline:
                    peer.is_running()
                    time.sleep(0.002)

    def meet(self, message: Any) -> list[Any]:
        """Every rank's message, once all have sent one."""
        self._meetings += 1
        keys = [f"meeting/{self._meetings}/{rank}" for rank in range(self.size)]
        self._run.set(keys[self.rank], json.dumps(message))
        self.wait(lambda: self._run.check(keys))
        messages = [json.loads(each) for each in self._run.multi_get(keys)]
        self._run.delete_key(f"meeting/{self._meetings - 1}/{self.rank}")
        return messages

    def wait(self, done: Callable[[], bool]) -> None:
        began = time.monotonic()
        while not done():
            if self.trouble is not None and not done():
                raise self.trouble
            time.sleep(min(LONGEST_POLL_S, 5e-5 + (time.monotonic() - began) / 50))

    def take_number(self) -> int:
        """0, 1, 2 and so on since the last meeting, each to one rank."""
        return self._run.add(f"queue/{self._meetings}", 1) - 1

    def send_note(self, note: Any) -> None:
        """For rank 0, which must read it."""
        self._run.set(f"note/{self._run.add('notes', 1)}", json.dumps(note))

    def read_notes(self) -> list[Any]:
        notes = []
        while self._run.check([key := f"note/{self._notes_read + 1}"]):
            notes.append(json.loads(self._run.get(key)))
            self._run.delete_key(key)
            self._notes_read += 1
        return notes

    def abort(self, error: Exception) -> Exception:
        """End the run on every rank. Returns the first cause that any rank gave."""
        with suppress(RuntimeError):
            first = self._run.compare_set("abort", "", json.dumps([isinstance(error, WorkerLost), str(error)]))
            lost, text = json.loads(first)
            if text != str(error):
                error = WorkerLost(text) if lost else RankFailed(text)
        self.trouble = self.trouble or error
        return self.trouble

    def explain(self, error: BaseException, otherwise: Exception) -> Exception:
        """A dead rank shows first as a broken connection, so give the watcher a moment to find the real cause."""
        if isinstance(error, RuntimeError):
            self._watcher.join(10 * WATCH_S)
        return self.trouble or self.abort(otherwise)

    def _watch(self) -> None:
        began, last_beat = time.monotonic(), -HEARTBEAT_S
        try:
            while self.trouble is None and not self._closing.is_set():
                self._on_tick()
                if beating := time.monotonic() - last_beat >= min(HEARTBEAT_S, self._silence / 4):
                    last_beat = time.monotonic()
                    self._run.add(f"beats/{self.rank}", 1)
                    self._locate_peers()
                if self._run.check(["abort"]):
                    lost, text = json.loads(self._run.get("abort"))
                    self.trouble = self.trouble or (WorkerLost(text) if lost else RankFailed(text))
                elif cause := self._death() or (beating and self._absence(began)):
                    log.error("%s", self.abort(WorkerLost(cause)))  # this rank may be in a long task
                else:
                    self._closing.wait(WATCH_S)
            if self.trouble is not None:
                self._run.set(f"left/{self.rank}", "1")
        except RuntimeError as error:
            self.trouble = self.trouble or self._store_lost(error)

    def _locate_peers(self) -> None:
        for rank, peer in self._peers.items():
            if not peer.registered and self._shared.check([f"process/{rank}"]):
                peer.locate(*json.loads(self._shared.get(f"process/{rank}")))

    def _death(self) -> str:
        for rank, peer in self._peers.items():
            if not peer.is_running() and peer.gone and not self._run.check([f"left/{rank}"]):
                return tr("Rank {rank} died: its process has ended").format(rank=rank)
        return ""

    def _absence(self, began: float) -> str:
        now, late = time.monotonic(), []
        for rank, peer in self._peers.items():
            if (beats := self._run.add(f"beats/{rank}", 0)) != peer.beats or peer.is_running():
                peer.beats, peer.last_beat = beats, now
            if not beats:
                late.append(rank)
            elif now - peer.last_beat > self._silence:
                peer.gone = True
                text = tr("Rank {rank} died or froze: it has been silent for {seconds:g} s")
                return text.format(rank=rank, seconds=self._silence)
        if late and now - began > self._timeout:
            text = tr("Rank {ranks} did not call run() within {seconds:g} s; every rank must")
            return text.format(ranks=ranks_text(late, 8), seconds=self._timeout)
        return ""

    def _store_lost(self, error: Exception) -> WorkerLost:
        time.sleep(WATCH_S)  # a dying process closes its sockets just before it ends
        # Only rank 0 takes the store with it. Any other rank that has ended did so for the same reason as this one.
        if (host := self._peers.get(0)) and not host.is_running() and host.gone:
            return WorkerLost(tr("Rank {rank} died: its process has ended").format(rank=0))
        text = tr("The process group's store is gone: rank 0, or the torchrun that held it, died ({cause})")
        return WorkerLost(text.format(cause=str(error).splitlines()[0]))
