"""Asking again after throttling, a server error or a lost answer. Only for calls that are safe to repeat."""

import time
from collections.abc import Callable
from typing import TypeVar

from rankscope.jobs.service.transport import ServiceError, Throttled, Unreachable
from rankscope.progress import Progress

Result = TypeVar("Result")

FIRST_PAUSE_S = 0.2
LONGEST_PAUSE_S = 4.0
LONGEST_RETRY_AFTER_S = 120.0
FEWEST_RETRIES = 2  # one stalled call may use up all the patience


class Retries:
    """The attempts at one call, with pauses that double."""

    def __init__(self, patience_s: float, progress: Progress) -> None:
        self._patience_s, self._progress = patience_s, progress
        self._started, self._count = time.monotonic(), 0

    def run(self, call: Callable[[], Result]) -> Result:
        while True:
            try:
                return call()
            except ServiceError as problem:
                self.wait_after(problem)

    def wait_after(self, problem: ServiceError) -> None:
        """Pause before the next attempt, or raise the problem if there is to be none."""
        passing = problem.uncertain or isinstance(problem, Throttled | Unreachable)
        spent = self._count >= FEWEST_RETRIES and time.monotonic() - self._started > self._patience_s
        if not passing or not self._patience_s or spent:
            raise problem
        pause_s = min(FIRST_PAUSE_S * 2 ** min(self._count, 10), LONGEST_PAUSE_S)
        if isinstance(problem, Throttled):
            pause_s = max(pause_s, min(problem.retry_after_s, LONGEST_RETRY_AFTER_S))
        self._count += 1
        self._progress.stop.wait(pause_s)
        self._progress.check()
