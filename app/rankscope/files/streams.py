"""A file's bytes in small pieces, unpacked if it is gzipped."""

import gzip
import zlib
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from rankscope.errors import InputError
from rankscope.i18n import tr

MAX_UNPACKED_BYTES = 8 * 1024**3
# Parsing holds the GIL: a piece of this size takes about a millisecond, so the window never notices.
PIECE_BYTES = 256 * 1024
_SAMPLE_BYTES = 64 * 1024**2


def pieces(path: Path, *, only_last: int | None = None) -> Generator[bytes, None, None]:
    """A gzip stream that was cut off simply ends early. `only_last` bytes of a file that is not packed are read.

    The first piece always comes, so that a file past the limit can still be recognised.
    """
    size, unpacked = path.stat().st_size, 0
    with path.open("rb") as file:
        packed = file.read(2) == b"\x1f\x8b"
        file.seek(max(0, size - 4))
        stated = int.from_bytes(file.read(4), "little")
        skipped = file.seek(0 if packed or only_last is None else max(0, size - only_last))
        for piece in _inflated(file, path) if packed else iter(partial(file.read, PIECE_BYTES), b""):
            unpacked += len(piece)
            projected = _least_size(unpacked * size / file.tell(), stated) if unpacked > _SAMPLE_BYTES else 0
            if unpacked > len(piece) and max(size - skipped, unpacked, projected) > MAX_UNPACKED_BYTES:
                text = tr("{file} unpacks to over {limit:g} GB, the limit for a trace; record fewer steps")
                raise InputError(text.format(file=path, limit=MAX_UNPACKED_BYTES / 1024**3))
            yield piece


def _least_size(projected: float, stated: int) -> float:
    """Gzip states its size only modulo 4 GB; the rate so far tells how often that wrapped."""
    return min(projected, stated + round((projected - stated) / 2**32) * 2**32)


def _inflated(file: BinaryIO, path: Path) -> Iterator[bytes]:
    piece = bytearray()
    try:
        # `read` would drop what it had unpacked on meeting a cut; `read1` hands over every block first.
        with suppress(EOFError), gzip.open(file) as stream:
            while block := stream.read1(PIECE_BYTES - len(piece)):
                piece += block
                if len(piece) == PIECE_BYTES:
                    yield bytes(piece)
                    piece.clear()
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(tr("{file} cannot be unpacked: {reason}").format(file=path, reason=error)) from error
    yield bytes(piece)
