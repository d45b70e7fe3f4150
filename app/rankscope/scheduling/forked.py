"""Loading in a terminal command, where forked copies of the process can use every core and cost nothing to start."""

import gc
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.app_work import SLOTS

Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_ITEMS, MAX_BATCH = 8, 16


def worth_forking(items: int) -> bool:
    """Forking is safe only on Linux, and only while there is no other thread whose locks the copy would inherit."""
    return sys.platform == "linux" and threading.active_count() == 1 and SLOTS > 1 and items >= MIN_ITEMS


def run_forked(
    title: str, function: Callable[[Sequence[Item]], Result], items: Sequence[Item], progress: Progress
) -> Iterator[Result]:
    """Yield `function(batch)` for consecutive batches of the items, in order."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # Ctrl+C reaches the workers too, which should just end.
    workers = ProcessPoolExecutor(SLOTS, get_context("fork"), signal.signal, (signal.SIGINT, signal.SIG_DFL))
    size = min(MAX_BATCH, 1 + len(items) // 32)
    gc.freeze()  # or each worker's collector would touch, and so copy, every page that it inherited
    try:
        results = workers.map(function, [items[at : at + size] for at in range(0, len(items), size)])
        for done, result in enumerate(results, 1):
            progress.report(title, min(done * size, len(items)), len(items))
            yield result
    except BrokenProcessPool as error:
        raise InputError(tr("A worker process died, perhaps for lack of memory")) from error
    finally:
        gc.unfreeze()
        workers.shutdown(cancel_futures=True)
