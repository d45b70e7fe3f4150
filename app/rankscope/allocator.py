"""Settings of the memory allocator. An analysis makes and frees many large arrays, and fresh pages are slow to get."""

import ctypes
import importlib
import os
import sys
from collections.abc import Callable

_HUGE_PAGES = "NUMPY_MADVISE_HUGEPAGE"  # clearing a huge page costs more than a passing array gains
_M_ARENA_MAX = -8
_KEPT_BLOCK_BYTES = 30 * 10**6


def keep_freed_memory() -> None:
    """Once glibc has freed a block this large, it keeps smaller ones instead of paging them in again."""
    bytes(_KEPT_BLOCK_BYTES)


def import_numpy_without_huge_pages() -> None:
    """The setting is taken back, so that the programs which this one starts do not inherit it."""
    was_set = _HUGE_PAGES in os.environ
    os.environ.setdefault(_HUGE_PAGES, "0")
    importlib.import_module("numpy")
    if not was_set:
        del os.environ[_HUGE_PAGES]


def tune_for_one_analysis() -> None:
    """For a command that ends with its analysis. Call it before NumPy is imported."""
    os.environ.setdefault(_HUGE_PAGES, "0")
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
