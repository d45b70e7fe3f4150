"""The failures that users are meant to read."""

import errno


class InputError(Exception):
    """Input that cannot be used. The message is one line that names the file, the place and the cause."""


class DiskFull(InputError, OSError):
    """There was no room for something. Nothing half-written is left, and the message says what to do."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.errno = errno.ENOSPC


class Cancelled(Exception):
    """Long work stopped because the user asked."""
