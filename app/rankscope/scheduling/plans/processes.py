"""Running one command with its log, and ending everything that it started."""

import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import psutil

from rankscope.errors import Cancelled

GRACE_S = 3.0  # between asking a process to end and killing it
POLL_S = 0.05


def outside_environment() -> dict[str, str]:
    """This process's environment, without the library path that a frozen bundle sets for itself."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", ""):
            environment["LD_LIBRARY_PATH"] = original
    return environment


def run_command(
    command: str | tuple[str, ...],
    folder: Path,
    environment: Mapping[str, str],
    log: BinaryIO,
    stop: threading.Event,
    timeout_s: float | None = None,
) -> int:
    """The exit status, or `Cancelled` or `TimeoutError`. Nothing that it started is left to occupy its cards."""
    deadline = time.monotonic() + (timeout_s or math.inf)
    process = subprocess.Popen(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(POLL_S)
            if stop.is_set():
                raise Cancelled
            if time.monotonic() > deadline:
                raise TimeoutError
    finally:
        _end_tree(process)


def _end_tree(process: subprocess.Popen[bytes]) -> None:
    members = _tree(process)
    for member in members:
        with suppress(psutil.Error):
            member.terminate()
    _wait_for(members)
    if members:
        members |= _tree(process)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)  # at once, so that nothing forks its way out
        for member in members:
            with suppress(psutil.Error):
                member.kill()
        _wait_for(members)
    process.wait()


def _tree(process: subprocess.Popen[bytes]) -> set[psutil.Process]:
    """The command's session, which keeps orphans, and the descendants that started sessions of their own."""
    roots = [process.pid] if process.returncode is None else []
    if sys.platform != "win32":
        for pid in psutil.pids():
            with suppress(OSError):
                if pid and os.getsid(pid) == process.pid:
                    roots.append(pid)
    members: set[psutil.Process] = set()
    for pid in roots:
        with suppress(psutil.Error):
            if (root := psutil.Process(pid)) not in members:
                members |= {root, *root.children(recursive=True)}
    return members


def _wait_for(members: set[psutil.Process]) -> None:
    deadline = time.monotonic() + GRACE_S
    while any(map(is_alive, members)) and time.monotonic() < deadline:
        time.sleep(POLL_S / 5)


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
