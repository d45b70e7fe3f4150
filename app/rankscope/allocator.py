"""Settings of the memory allocator. An analysis makes and frees many large arrays, and fresh pages are slow to get."""

import ctypes
import os
import sys
from collections.abc import Callable

_M_ARENA_MAX = -8
_KEPT_BLOCK_BYTES = 30 * 10**6


def keep_freed_memory() -> None:
    """Once glibc has freed a block this large, it keeps smaller ones instead of paging them in again."""
    bytes(_KEPT_BLOCK_BYTES)


def tune_for_one_analysis() -> None:
    """For a command that ends with its analysis. Call it before NumPy is imported."""
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")  # clearing a huge page costs more than a passing array gains
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing needs its threads, which spin for a while when made
    keep_freed_memory()
    if set_option := _glibc("mallopt"):
        set_option(_M_ARENA_MAX, 1)  # each thread can then use what another has freed


def give_back_memory() -> None:
    """glibc keeps what the workers freed, a gigabyte after a large profile, until it is asked to give it back."""
    if trim := _glibc("malloc_trim"):
        trim(0)


def _glibc(name: str) -> Callable[..., int] | None:
    return getattr(ctypes.CDLL(None), name, None) if sys.platform == "linux" else None
