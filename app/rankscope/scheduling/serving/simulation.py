"""A simulated server in virtual time: Triton's queue and dynamic batcher in front of the instance pool's policy."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import inf, nan

import numpy as np

from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.events import Backlog, Granted, Listener, Queued, Released, SlotAdded
from rankscope.scheduling.serving.config import Batching, ServingConfig
from rankscope.scheduling.serving.workload import ServiceModel, Workload
from rankscope.scheduling.slots import Instance, SlotTable

STEPS_BETWEEN_CHECKS = 20_000
PERCENTILES = (50, 90, 95, 99, 99.9)
Job = tuple[int, Sequence[int], Sequence[int]]  # its id, the requests that it runs, and those its caller runs next


@dataclass(frozen=True, eq=False)
class Result:
    """Simulated figures. Percentiles are over the requests that were served."""

    config: ServingConfig
    served: int
    rejected: int
    p50_ms: float
    p99_ms: float
    mean_ms: float
    utilisation: float  # the share of slot time that was leased
    throughput_per_s: float
    mean_batch: float
    service_p99_ms: float  # with no waiting, batching or sharing: no pool does better
    percentiles_ms: dict[float, float] = field(default_factory=dict)

    def meets(self, p99_ms: float) -> bool:
        return self.p99_ms <= p99_ms * (1 + 1e-9) and not self.rejected


class Simulation:
    """Every request is one row. `advance` plays it for a diagram; `simulate` runs it to the end."""

    def __init__(
        self, config: ServingConfig, workload: Workload, service: ServiceModel, listener: Listener | None = None
    ) -> None:
        config.check()
        self.config, self.now, self.finished, self.arrived = config, 0.0, False, 0
        self._service, self._listener = service, listener
        self._arrivals = array("d", np.append(workload.arrival_s, inf).astype(float).tobytes())
        self._times = array("d", service.times_s(workload).astype(float).tobytes())
        self._ends = array("d", [nan]) * len(workload)
        self._leased_s, self._jobs = 0.0, 0
        self._table = SlotTable()
        for card, count in config.slots:
            for _ in range(count):
                index = self._table.add(len(self._table.instances), card).index
                if listener is not None:
                    listener(SlotAdded(0.0, index, card))
        self._loop = self._run()
        next(self._loop)

    def advance(self, until: float = inf, most_steps: int = STEPS_BETWEEN_CHECKS) -> None:
        """Move the clock to `until`, or as far as `most_steps` events take it."""
        if not self.finished:
            try:
                self._loop.send((until, most_steps))
            except StopIteration:
                self.finished = True

    def latencies_s(self) -> np.ndarray:
        """By request; NaN for one that was rejected or has not ended."""
        return np.frombuffer(self._ends) - np.frombuffer(self._arrivals)[:-1]

    def result(self) -> Result:
        latencies = self.latencies_s()
        served = latencies[~np.isnan(latencies)] * 1000
        sample = served if len(served) else np.array([nan])
        percentiles: dict[float, float] = dict(
            zip(PERCENTILES, np.percentile(sample, PERCENTILES).tolist(), strict=True)
        )
        span = self.now or inf
        return Result(
            self.config,
            len(served),
            len(latencies) - len(served),
            percentiles[50],
            percentiles[99],
            float(sample.mean()),
            self._leased_s / (self.config.size * span),
            len(served) / span,
            len(served) / max(1, self._jobs),
            float(np.percentile(np.frombuffer(self._times), 99)) * 1000,
            percentiles,
        )

    def _run(self) -> Generator[None, tuple[float, int], None]:
        # One loop over local names: at a few microseconds a request, every call and attribute counts.
        config, table, listener = self.config, self._table, self._listener
        arrivals, times, ends = self._arrivals, self._times, self._ends
        batching = config.batching or Batching()
        largest = max(1, config.max_batch) if config.batching else 1
        timeout, most_queued = batching.timeout_us / 1e6 or inf, batching.max_queue or inf
        per_job, merges, sharing = config.slots_per_job, config.merges, self._service.sharing
        queue: deque[int] = deque()
        late: deque[int] = deque()  # timed out, and served only after the others
        ready: deque[Job] = deque()  # jobs whose callers wait for slots
        running: list[tuple[float, Job, list[Instance]]] = []
        callers, arrived, jobs, announced, leased = config.callers, 0, 0, 0, 0.0
        now, wake, backlog = 0.0, inf, (0, False)
        until, steps = yield
        while True:
            arrival, end = arrivals[arrived], running[0][0] if running else inf
            moment = end if end <= arrival else arrival
            if wake < moment:
                moment = wake
            steps -= 1
            if moment > until or steps < 0 or moment == inf:
                self.arrived, self._jobs, self._leased_s = arrived, jobs, leased
                self.now = until if until < moment < inf else now
                if moment == inf:
                    return
                until, steps = yield
                continue
            now, wake = moment, inf
            while queue and arrivals[queue[0]] + timeout < now:
                expired = queue.popleft()
                if not batching.timeout_rejects:
                    late.append(expired)
            if end == now:
                _, (job, rows, rest), held = heappop(running)
                table.give_back(held)
                for row in rows:
                    ends[row] = now
                if listener is not None:
                    listener(Released(now, job))
                if rest:
                    ready.append((jobs := jobs + 1, rest[:1], rest[1:]))
                else:
                    callers += 1
            elif arrival == now:
                if len(queue) + len(late) < most_queued:
                    queue.append(arrived)
                arrived += 1
            while callers and (queue or late):
                if largest == 1:
                    rows = ((queue or late).popleft(),)
                else:
                    due = arrivals[(late or queue)[0]] + batching.delay_us / 1e6
                    if not (size := batch_size(len(queue) + len(late), largest, batching, now >= due)):
                        wake = due
                        break
                    rows = [(queue or late).popleft() for _ in range(size)]
                callers -= 1
                jobs += 1
                ready.append((jobs, rows, ()) if merges else (jobs, rows[:1], rows[1:]))
            while ready and table.idle_count >= per_job:
                started, held = ready.popleft(), table.take(per_job)
                rows = started[1]
                if len(rows) > 1:
                    duration = self._duration(rows, held)
                else:
                    duration = times[rows[0]] * (1 + sharing * (table.load(held[0].group) - 1) if sharing else 1)
                leased += duration * per_job
                heappush(running, (now + duration, started, held))
                if listener is not None:
                    listener(Granted(now, started[0], _holder(rows), tuple(slot.index for slot in held)))
            if listener is not None:
                for job, rows, _ in ready if jobs > announced else ():
                    if job > announced:
                        listener(Queued(now, job, _holder(rows), per_job))
                announced = jobs
                if backlog != (backlog := (len(queue) + len(late), callers > 0)):
                    listener(Backlog(now, *backlog))

    def _duration(self, rows: Sequence[int], held: list[Instance]) -> float:
        """The rows are dealt to the slots, the first ones getting one more, and the slowest slot ends the job."""
        extra = 1.0 if self.config.static_graph else self._service.extra_row
        times, slowest, first = self._times, 0.0, 0
        for slot, count in zip(held, split_rows(len(rows), len(held)), strict=True):
            if count:
                own = [times[row] for row in rows[first : first + count]]
                longest, first = max(own), first + count
                crowding = 1 + self._service.sharing * (self._table.load(slot.group) - 1)
                slowest = max(slowest, (longest + extra * (sum(own) - longest)) * crowding)
        return slowest


def split_rows(rows: int, slots: int) -> list[int]:
    each, spare = divmod(rows, slots)
    return [each + 1] * spare + [each] * (slots - spare)


def batch_size(waiting: int, largest: int, batching: Batching, due: bool) -> int:
    """How many waiting requests a free caller takes; 0 to hold them for more. `due`: the oldest has had its delay."""
    fits, preferred = min(waiting, largest), batching.preferred or (largest,)
    overdue = due and batching.delay_us
    if not overdue and (formable := bisect_right(preferred, fits)):
        return preferred[formable - 1]
    return fits if due else 0


def _holder(rows: Sequence[int]) -> str:
    return f"#{rows[0] + 1}" if len(rows) == 1 else f"#{rows[0] + 1} +{len(rows) - 1}"


def simulate(
    config: ServingConfig, workload: Workload, service: ServiceModel, progress: Progress | None = None
) -> Result:
    simulation = Simulation(config, workload, service)
    while not simulation.finished:
        if progress is not None:
            progress.report(tr("Simulating"), simulation.arrived, len(workload))
        simulation.advance()
    return simulation.result()


def sweep(
    config: ServingConfig,
    workload: Workload,
    service: ServiceModel,
    most_cards: int,
    most_slots: int,
    progress: Progress | None = None,
) -> list[Result]:
    """Every pool up to `most_cards` × `most_slots` that can hold a job: fewest cards first, then fewest slots."""
    progress = progress or Progress()
    shapes = [
        (cards, slots)
        for cards in range(1, 2 if config.on_cpu else most_cards + 1)
        for slots in range(1, most_slots + 1)
    ]
    config.resized(*shapes[-1]).check()
    pools = [config.resized(cards, slots) for cards, slots in shapes if cards * slots >= config.slots_per_job]
    silent = Progress()
    silent.stop = progress.stop
    results: list[Result] = []
    for pool in pools:
        progress.report(tr("Simulating pools"), len(results), len(pools))
        results.append(simulate(pool, workload, service, silent))
    return results


def smallest(results: Sequence[Result], p99_ms: float) -> Result | None:
    """The pool with the fewest cards, then the fewest slots, that meets the target and rejects nothing."""
    meeting = [result for result in results if result.meets(p99_ms)]
    return min(meeting, key=lambda result: (len(result.config.slots), result.config.size), default=None)
