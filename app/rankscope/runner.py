"""Where loading and analysis run. The engine is handed a `Runner`, and knows nothing of threads or schedulers."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rankscope.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")


class Runner:
    """Runs everything on the calling thread. `scheduling` has runners that use more cores."""

    remote = False  # whether `map` runs its items in other processes, which a `Progress` cannot reach

    def run(self, title: str, function: Callable[[], Result], progress: Progress) -> Result:
        progress.report(title)
        return function()

    def map(
        self,
        title: str,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        labels: Sequence[str],
        progress: Progress,
    ) -> Iterator[Result]:
        """Yield `function(item)` for every item, in order."""
        for done, item in enumerate(items):
            progress.report(title, done, len(items))
            yield function(item)

    def map_batches(
        self,
        title: str,
        function: Callable[[Sequence[Item]], Result],
        items: Sequence[Item],
        progress: Progress,
        labels: Sequence[str] = (),
        size_bytes: int = 0,
    ) -> Iterator[Result] | None:
        """`function(batch)` for consecutive batches of the items, or None if `map` serves this runner better.

        `size_bytes` is that of all the items' files.
        """
        return None
