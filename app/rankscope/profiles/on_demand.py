"""What is too large to keep for every rank stays in its file, and is read when a page or a finding asks for it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rankscope.errors import InputError
from rankscope.profiles.loader.discovery import source_at
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.readers import reader_named
from rankscope.profiles.readers.reader import Reader
from rankscope.profiles.readers.sources import Source

Answer = TypeVar("Answer")


def ask_reader(profile: ClusterProfile, rank: int, question: Callable[[Reader, Source], Answer]) -> Answer | None:
    """`question(reader, source)` for the rank's files; None if they are gone or damaged, or it came from a summary.

    It touches the disk, so call it on a worker.
    """
    with suppress(InputError, OSError):
        info = profile.rank_info[rank]
        if source := source_at(info.path):
            source.piece = info.piece
            return question(reader_named(source.reader), source)
    return None
