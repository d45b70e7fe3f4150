"""Running a plan's commands, or rehearsing it without them."""

import math
import os
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import BinaryIO

from rankscope.errors import Cancelled
from rankscope.files.text import problem, read_tail
from rankscope.i18n import tr
from rankscope.scheduling.events import Listener
from rankscope.scheduling.plans.journal import Journal, JournalEntry, file_name, fingerprint
from rankscope.scheduling.plans.leases import NESTING_VARIABLE, CardPool
from rankscope.scheduling.plans.plan import DEVICES_VARIABLE, GPU_VARIABLE, Plan, PlanTask
from rankscope.scheduling.plans.processes import outside_environment, run_command
from rankscope.scheduling.plans.survivors import RunningCommands
from rankscope.scheduling.running import current_lease
from rankscope.scheduling.waves import Dependants, Task, Wave

LOG_TAIL_BYTES = 32_768
REHEARSAL_S = 12.0
SHORTEST_REHEARSED_TASK_S = 0.004
LONGEST_REHEARSED_TASK_S = 2.5


class TaskFailed(Exception):
    """A command that could not start, ran out of time, or ended with a status other than 0."""


class PlanRun:
    """One attempt at a plan. Creating it announces the waves and runs nothing."""

    def __init__(
        self,
        plan: Plan,
        cards: Sequence[int],
        *,
        listener: Listener | None = None,
        logs: Path | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        self.plan, self.stop = plan, stop or threading.Event()
        self.journal = Journal(plan, logs)
        self.outcomes: dict[int, JournalEntry] = {}  # by position in the plan
        self.cards_of: dict[int, list[int]] = {}  # of every task that has started
        self.resumed: set[int] = set()
        self.log_folder: Path | None = None
        self._on_outcome: Callable[[JournalEntry], None] | None = None
        self._failed_wave = math.inf  # the first with a failure
        self._cards = CardPool(listener)
        self._commands = RunningCommands(plan, self.journal)
        self.scheduler = plan.schedule(cards, self._run_task, listener, pool=self._cards)

    @property
    def succeeded(self) -> bool:
        return sum(outcome.state == "done" for outcome in self.outcomes.values()) == len(self.plan.tasks)

    def log_of(self, number: int) -> Path | None:
        if number in self.outcomes:
            return Path(self.outcomes[number].log)
        name = f"{number + 1:03}-{file_name(self.plan.tasks[number].name)}.log"
        return self.log_folder / name if self.log_folder else None

    def log_tail(self, number: int) -> str:
        """The end of a task's log, which may still be growing; empty if it has none."""
        if (log := self.log_of(number)) is None or not log.is_file():
            return ""
        return read_tail(log, LOG_TAIL_BYTES)

    def skip_finished(self) -> None:
        """Take over what the last run finished, up to and including the first wave with anything left to do.

        Later waves run again even if they once succeeded, since what they read may change now. Only a task that
        `keep_going` ran past a failure is spared, as long as it depends on nothing that is left to do.
        """
        earlier, left_to_do, anything_left = self.journal.read(), Dependants(), False
        for wave in self.scheduler.waves:
            left_to_do.enter(wave)
            for task in wave.tasks:
                outcome = earlier.get(task.label)
                if outcome is None or not self._still_holds(outcome, task):
                    continue
                if not anything_left or (outcome.past_failure and left_to_do.cause_of(task) is None):
                    self.outcomes[task.number], self.cards_of[task.number] = outcome, outcome.cards
                    self.resumed.add(task.number)
                    self.scheduler.skip(task)
            for task in wave.tasks:
                if task.record is None:
                    left_to_do.add(task)
                    anything_left = True

    def _still_holds(self, outcome: JournalEntry, task: Task) -> bool:
        return outcome.state == "done" and outcome.fingerprint == fingerprint(self.plan, self.plan.tasks[task.number])

    def run(
        self,
        *,
        resume: bool = False,
        on_outcome: Callable[[JournalEntry], None] | None = None,
        keep_going: bool = False,
    ) -> None:
        if self.scheduler.pool is None:
            raise ValueError(tr("A plan needs at least one card to run"))
        if not self.plan.workdir.is_dir():
            raise problem(self.plan.path, tr("workdir: {folder} is not a folder").format(folder=self.plan.workdir))
        self._on_outcome = on_outcome
        with self.journal.exclusively():
            self._commands.refuse_survivors()
            if resume:
                self.skip_finished()
            self.journal.restart(self.outcomes.values())
            if not self.succeeded:
                prefix = time.strftime("%Y%m%d-%H%M%S-")
                self.log_folder = Path(tempfile.mkdtemp(prefix=prefix, dir=self.journal.folder))
            with self._cards.watching():
                self.scheduler.run(stop=self.stop, keep_going=keep_going)

    def _run_task(self, number: int) -> None:
        task, lease, log = self.plan.tasks[number], current_lease(), self.log_of(number)
        assert lease is not None and log is not None
        cards = self.cards_of[number] = sorted({instance.group for instance in lease.instances})
        began, wave = time.monotonic(), self.scheduler.tasks[number].wave
        state, status, error, attempts = self._try_command(number, cards, log)
        seconds, digest = round(time.monotonic() - began, 3), fingerprint(self.plan, task)
        outcome = JournalEntry(
            task.name, digest, state, status, cards, seconds, str(log), error, attempts, self._failed_wave < wave
        )
        if state == "failed":
            self._failed_wave = min(self._failed_wave, wave)
        self.journal.append(outcome)
        self.outcomes[number] = outcome
        if self._on_outcome is not None:
            self._on_outcome(outcome)
        if state != "done":
            raise Cancelled if state == "stopped" else TaskFailed(error)

    def _try_command(self, number: int, cards: list[int], log: Path) -> tuple[str, int | None, str, int]:
        """Every attempt has the same cards, and adds to the same log."""
        attempt, most = 1, 1 + self.plan.tasks[number].retries
        try:
            with log.open("ab", buffering=0) as output:
                while True:
                    state, status, error = self._run_command(number, cards, output, attempt)
                    if state != "failed" or attempt == most or self.stop.is_set():
                        return state, status, error, attempt
                    attempt += 1
                    text = tr("{cause}; attempt {attempt} of {most}").format(cause=error, attempt=attempt, most=most)
                    output.write(f"\n[rankscope: {text}]\n".encode(errors="replace"))
        except OSError as error:
            return "failed", None, tr("could not start: {cause}").format(cause=error), attempt

    def _environment(self, task: PlanTask, cards: list[int], attempt: int) -> dict[str, str]:
        ids = ",".join(map(str, cards))
        own = {DEVICES_VARIABLE: ids, "RANKSCOPE_TASK": task.name, "RANKSCOPE_ATTEMPT": str(attempt)}
        own[NESTING_VARIABLE] = f"{os.environ.get(NESTING_VARIABLE, '')};{ids}".lstrip(";")
        # CUDA numbers the fastest card first unless told otherwise, and nvidia-smi goes by the bus.
        inherited = {"CUDA_DEVICE_ORDER": "PCI_BUS_ID", **outside_environment(), GPU_VARIABLE: ids}
        return {**inherited, **self.plan.env, **task.env, **own}

    def _run_command(
        self, number: int, cards: list[int], output: BinaryIO, attempt: int
    ) -> tuple[str, int | None, str]:
        task = self.plan.tasks[number]
        try:
            with self._commands.marking(number) as marker:
                status = run_command(
                    task.command,
                    self.plan.folder_of(task),
                    self._environment(task, cards, attempt),
                    output,
                    self.stop,
                    task.timeout_s,
                    locks=[marker.descriptor, *self._cards.descriptors(cards)],
                    on_start=marker.started,
                )
        except Cancelled:
            return "stopped", None, ""
        except TimeoutError:
            return "failed", None, tr("still running after {seconds:g} s").format(seconds=task.timeout_s)
        except OSError as error:
            return "failed", None, tr("could not start: {cause}").format(cause=error)
        if status < 0:
            return "failed", status, tr("killed by signal {signal}").format(signal=-status)
        return ("failed", status, tr("exit status {status}").format(status=status)) if status else ("done", 0, "")


def rehearse(plan: Plan, cards: Sequence[int], listener: Listener, stop: threading.Event) -> None:
    """Run the real scheduler and pool with a pause, in proportion to `cost`, in place of every command."""

    def pause(number: int) -> None:
        if stop.wait(plan.tasks[number].cost * seconds_per_cost):
            raise Cancelled

    scheduler = plan.schedule(cards, pause, listener)
    costs = [task.cost for task in plan.tasks]
    length = sum(_rough_length(plan, wave, scheduler.executor.world_size) for wave in scheduler.waves)
    slowest = LONGEST_REHEARSED_TASK_S / max(costs)
    seconds_per_cost = min(slowest, max(REHEARSAL_S / length, SHORTEST_REHEARSED_TASK_S * len(costs) / sum(costs)))
    scheduler.run(stop=stop)


def _rough_length(plan: Plan, wave: Wave, slots: int) -> float:
    costs = [plan.tasks[task.number].cost for task in wave.tasks]
    return max(*costs, sum(costs) / slots) if wave.parallel else sum(costs)
