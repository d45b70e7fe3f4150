"""One reader per format, and the one list of them.

In: the files of one source. Out: a `Part`. Readers may import `files` and the profile's model, not the loader.

A new format is a module with a `READER` (see `reader.Reader`) and a line in `MODULES`.
"""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rankscope.profiles.readers.reader import Reader

# A file goes to the first reader that takes it, so formats with fixed file names come before those known by content.
MODULES = (
    "ascend.rank_reader",
    "ascend.cluster_reader",
    "ascend.msmonitor_reader",
    "pytorch.trace_reader",
    "ascend.timeline_reader",
    "nsight.export_reader",
)


@cache
def all_readers() -> tuple[Reader, ...]:
    return tuple(import_module(f"{__name__}.{module}").READER for module in MODULES)


def reader_named(key: str) -> Reader:
    """For an unknown key, as in a profile that a program built itself, a reader that knows no file."""
    for reader in all_readers():
        if reader.key == key:
            return reader
    from rankscope.profiles.readers.reader import Reader

    return Reader()
