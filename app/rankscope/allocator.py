"""Settings of the memory allocator. An analysis makes and frees many large arrays, and fresh pages are slow to get."""

import ctypes
import importlib
import mmap
import os
import sys
import threading
from collections.abc import Callable

_HUGE_PAGES = "NUMPY_MADVISE_HUGEPAGE"  # clearing a huge page costs more than a passing array gains
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MADV_POPULATE_WRITE = 23  # Linux before 5.14 ignores it
_KEPT_BLOCK_BYTES = 30 * 10**6
_AHEAD_BLOCK_BYTES, _MOST_AHEAD_BYTES = 4 * 2**20, 512 * 2**20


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


def share_one_heap() -> None:
    """Each thread can then use what another has freed. Call it before there are any."""
    if set_option := _glibc("mallopt"):
        set_option(_M_ARENA_MAX, 1)


def tune_for_one_analysis() -> None:
    """For a command that ends with its analysis. Call it before NumPy is imported."""
    os.environ.setdefault(_HUGE_PAGES, "0")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing needs its threads, which spin for a while when made
    keep_freed_memory()
    share_one_heap()


def page_in_ahead(size_bytes: int) -> None:
    """Has an idle core fetch the pages of the next allocations, in bulk. Those in use by then do not change."""
    set_option, advise = _glibc("mallopt"), _glibc("madvise")
    count = min(size_bytes, _MOST_AHEAD_BYTES) // _AHEAD_BLOCK_BYTES
    if not (count and set_option and advise):
        return
    import numpy as np

    set_option(_M_MMAP_THRESHOLD, _KEPT_BLOCK_BYTES)  # it no longer adapts once the next is set
    set_option(_M_TRIM_THRESHOLD, count * _AHEAD_BLOCK_BYTES + 2 * _KEPT_BLOCK_BYTES)
    blocks = [np.empty(_AHEAD_BLOCK_BYTES, np.uint8) for _ in range(count)]
    pages = [ctypes.c_void_p(block.ctypes.data & -mmap.PAGESIZE) for block in blocks]
    del blocks

    def fetch() -> None:
        for first in pages:
            advise(first, ctypes.c_size_t(_AHEAD_BLOCK_BYTES), _MADV_POPULATE_WRITE)

    threading.Thread(target=fetch, name="rankscope-pages", daemon=True).start()


def give_back_memory() -> None:
    """glibc keeps what the workers freed, a gigabyte after a large profile, until it is asked to give it back."""
    if trim := _glibc("malloc_trim"):
        trim(0)


def _glibc(name: str) -> Callable[..., int] | None:
    return getattr(ctypes.CDLL(None), name, None) if sys.platform == "linux" else None
