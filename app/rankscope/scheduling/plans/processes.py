"""Running one command with its log, and ending everything that it started."""

import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import psutil

from rankscope.errors import Cancelled

GRACE_S = 3.0  # between asking a process to end and killing it
KILL_ROUNDS = 3  # a process may fork just before it is killed
POLL_S, LONGEST_POLL_S = 0.005, 0.5
_BUNDLE_PATHS = ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH")


def outside_environment() -> dict[str, str]:
    """This process's environment, less whatever still points into a frozen bundle. The user's own paths stay."""
    if (bundle := getattr(sys, "_MEIPASS", None)) is None:
        return dict(os.environ)
    # With these, a command that is itself a frozen program would take itself for a part of this one.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("_PYI_")}
    for name in _BUNDLE_PATHS:
        folders = environment.pop(name, "").split(os.pathsep)
        if kept := os.pathsep.join(folder for folder in folders if not Path(folder).is_relative_to(bundle)):
            environment[name] = kept
    return environment


def run_command(
    command: str | tuple[str, ...],
    folder: Path,
    environment: Mapping[str, str],
    log: BinaryIO,
    stop: threading.Event,
    timeout_s: float | None = None,
    *,
    locks: Sequence[int] = (),
    on_start: Callable[[int], None] | None = None,
) -> int:
    """The exit status, or `Cancelled` or `TimeoutError`. Nothing that it started is left to occupy its cards.

    The command inherits the descriptors in `locks`, and so keeps them locked if this process is killed.
    """
    began = time.monotonic()
    process = subprocess.Popen(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        pass_fds=() if sys.platform == "win32" else locks,
    )
    try:
        if on_start is not None:
            on_start(process.pid)
        while not _has_ended(process):
            if stop.is_set():
                raise Cancelled
            if (elapsed := time.monotonic() - began) > (timeout_s or math.inf):
                raise TimeoutError
            stop.wait(min(LONGEST_POLL_S, POLL_S + elapsed / 50))  # hundreds of long tasks cost next to nothing
    finally:
        _end_tree(process)
    return process.returncode


def _has_ended(process: subprocess.Popen[bytes]) -> bool:
    """Leaves it unreaped where it can: until then no stranger can be given its id, which is its session's too."""
    if hasattr(os, "waitid"):
        with suppress(ChildProcessError):
            return os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
    return process.poll() is not None


def _end_tree(process: subprocess.Popen[bytes]) -> None:
    if members := _tree(process):
        for member in members:
            with suppress(psutil.Error):
                member.terminate()
        _wait_for(members)
    # Signals go to single processes, never to a group, and psutil refuses one whose id has been used again.
    for _ in range(KILL_ROUNDS):
        if not members or not (members := _tree(process, members)):
            break
        for member in members:
            with suppress(psutil.Error):
                member.kill()
        _wait_for(members)
    process.wait()


def _tree(process: subprocess.Popen[bytes], known: Iterable[psutil.Process] = ()) -> set[psutil.Process]:
    """The living among `known`, the command's session, which keeps orphans, and all their descendants."""
    roots = list(known)
    for pid in _session(process):
        with suppress(psutil.Error):
            roots.append(psutil.Process(pid))
    members: set[psutil.Process] = set()
    for root in filter(is_alive, roots):
        with suppress(psutil.Error):
            if root not in members:
                members |= {root, *root.children(recursive=True)}
    return set(filter(is_alive, members))


def _session(process: subprocess.Popen[bytes]) -> set[int]:
    return session_members(process.pid) | ({process.pid} if process.returncode is None else set())


def session_members(leader: int) -> set[int]:
    pids = set()
    if sys.platform != "win32":
        for pid in psutil.pids():
            with suppress(OSError):
                if pid and os.getsid(pid) == leader:  # 0 would mean this process
                    pids.add(pid)
    return pids


def _wait_for(members: set[psutil.Process]) -> None:
    deadline = time.monotonic() + GRACE_S
    while any(map(is_alive, members)) and time.monotonic() < deadline:
        time.sleep(POLL_S)


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
