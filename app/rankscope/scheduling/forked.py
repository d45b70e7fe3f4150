"""Loading in a terminal command, where forked copies of the process can use every core and cost nothing to start."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.app_work import SLOTS, WaveRunner, batch_ranges
from rankscope.scheduling.process_pool import ProcessPool, WorkerLost

Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_ITEMS, MIN_BYTES = 8, 16 * 1024**2


class ForkingRunner(WaveRunner):
    def map_batches(
        self,
        title: str,
        function: Callable[[Sequence[Item]], Result],
        items: Sequence[Item],
        progress: Progress,
        labels: Sequence[str] = (),
        size_bytes: int = 0,
    ) -> Iterator[Result] | None:
        if min(SLOTS, len(items)) < 2:
            return None
        if may_fork() and (len(items) >= MIN_ITEMS or size_bytes >= MIN_BYTES):
            return run_forked(title, function, items, progress, size_bytes)
        return super().map_batches(title, function, items, progress, labels, size_bytes)


def may_fork() -> bool:
    """Forking is safe only on Linux, and only while there is no other thread whose locks the copy would inherit."""
    return sys.platform == "linux" and threading.active_count() == 1


def run_forked(
    title: str,
    function: Callable[[Sequence[Item]], Result],
    items: Sequence[Item],
    progress: Progress,
    size_bytes: int = 0,
) -> Iterator[Result]:
    """Yield `function(batch)` for consecutive batches of the items, in order."""
    workers = ProcessPool(min(SLOTS, len(items)), "fork", tr("A worker process died, perhaps for lack of memory"))
    ranges = batch_ranges(len(items), size_bytes, SLOTS)
    gc.freeze()  # or each worker's collector would touch, and so copy, every page that it inherited
    try:
        results = workers.map(function, [items[each.start : each.stop] for each in ranges])
        for each, result in zip(ranges, results, strict=True):
            progress.report(title, each.stop, len(items))
            yield result
    except WorkerLost as error:
        raise InputError(str(error)) from error
    finally:
        gc.unfreeze()
        workers.close()
