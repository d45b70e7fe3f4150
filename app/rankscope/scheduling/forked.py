"""Loading in a terminal command, where forked copies of the process can use every core and cost nothing to start."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.app_work import SLOTS, WaveRunner
from rankscope.scheduling.process_pool import ProcessPool, WorkerLost

Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_ITEMS, MAX_BATCH = 8, 16


class ForkingRunner(WaveRunner):
    def map_batches(
        self, title: str, function: Callable[[Sequence[Item]], Result], items: Sequence[Item], progress: Progress
    ) -> Iterator[Result] | None:
        return run_forked(title, function, items, progress) if worth_forking(len(items)) else None


def worth_forking(items: int) -> bool:
    """Forking is safe only on Linux, and only while there is no other thread whose locks the copy would inherit."""
    return sys.platform == "linux" and threading.active_count() == 1 and SLOTS > 1 and items >= MIN_ITEMS


def run_forked(
    title: str, function: Callable[[Sequence[Item]], Result], items: Sequence[Item], progress: Progress
) -> Iterator[Result]:
    """Yield `function(batch)` for consecutive batches of the items, in order."""
    workers = ProcessPool(SLOTS, "fork", tr("A worker process died, perhaps for lack of memory"))
    size = min(MAX_BATCH, 1 + len(items) // 32)
    gc.freeze()  # or each worker's collector would touch, and so copy, every page that it inherited
    try:
        results = workers.map(function, [items[at : at + size] for at in range(0, len(items), size)])
        for done, result in enumerate(results, 1):
            progress.report(title, min(done * size, len(items)), len(items))
            yield result
    except WorkerLost as error:
        raise InputError(str(error)) from error
    finally:
        gc.unfreeze()
        workers.close()
