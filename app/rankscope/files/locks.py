"""A lock on a file, which the system drops once every process that has it open has ended, however it ended."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

FIRST_DESCRIPTOR = 10  # commands inherit it, and shell scripts use 3 to 9 for their own redirections


class FileLock:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    @classmethod
    def acquire(cls, path: Path) -> FileLock | None:
        """None if it is held, whether by another process or by this one."""
        descriptor = _open(path)
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
                kept, descriptor = descriptor, -1
                return cls(kept)
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return cls(fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR))
        except (BlockingIOError, PermissionError):
            return None
        finally:
            if descriptor >= 0:
                os.close(descriptor)

    def release(self) -> None:
        """Unlock it for every process that inherited it, too."""
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(self.descriptor, fcntl.LOCK_UN)
        os.close(self.descriptor)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()


def _open(path: Path) -> int:
    """The file may be another user's. In a sticky folder, Linux refuses `O_CREAT` on such a file."""
    no_links = getattr(os, "O_NOFOLLOW", 0)
    with suppress(FileExistsError):
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o644)
        if sys.platform != "win32":
            os.fchmod(descriptor, 0o644)  # whatever the umask
        return descriptor
    try:
        return os.open(path, os.O_RDWR | no_links)  # NFS locks only a file that is open for writing
    except PermissionError:
        return os.open(path, os.O_RDONLY | no_links)
