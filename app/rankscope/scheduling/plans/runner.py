"""Running a plan's commands, or rehearsing it without them."""

import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from rankscope.errors import Cancelled
from rankscope.files.text import problem, read_tail
from rankscope.i18n import tr
from rankscope.scheduling.events import Listener
from rankscope.scheduling.plans.journal import Journal, JournalEntry, file_name, fingerprint
from rankscope.scheduling.plans.plan import DEVICES_VARIABLE, Plan, PlanTask
from rankscope.scheduling.plans.processes import outside_environment, run_command
from rankscope.scheduling.running import current_lease
from rankscope.scheduling.waves import Wave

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
        self.scheduler = plan.schedule(cards, self._run_task, listener)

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

        Later waves run again even if they once succeeded, since what they read may change now.
        """
        earlier = self.journal.read()
        for wave in self.scheduler.waves:
            for task in wave.tasks:
                outcome = earlier.get(task.label)
                unchanged = outcome and outcome.fingerprint == fingerprint(self.plan, self.plan.tasks[task.number])
                if outcome and unchanged and outcome.state == "done":
                    self.outcomes[task.number], self.cards_of[task.number] = outcome, outcome.cards
                    self.resumed.add(task.number)
                    self.scheduler.skip(task)
            if any(task.record is None for task in wave.tasks):
                break

    def run(self, *, resume: bool = False, on_outcome: Callable[[JournalEntry], None] | None = None) -> None:
        if self.scheduler.pool is None:
            raise ValueError(tr("A plan needs at least one card to run"))
        if not self.plan.workdir.is_dir():
            raise problem(self.plan.path, tr("workdir: {folder} is not a folder").format(folder=self.plan.workdir))
        self._on_outcome = on_outcome
        with self.journal.exclusively():
            if resume:
                self.skip_finished()
            self.journal.restart(self.outcomes.values())
            if not self.succeeded:
                prefix = time.strftime("%Y%m%d-%H%M%S-")
                self.log_folder = Path(tempfile.mkdtemp(prefix=prefix, dir=self.journal.folder))
            self.scheduler.run(stop=self.stop)

    def _run_task(self, number: int) -> None:
        task, lease, log = self.plan.tasks[number], current_lease(), self.log_of(number)
        assert lease is not None and log is not None
        cards = self.cards_of[number] = sorted({instance.group for instance in lease.instances})
        began = time.monotonic()
        state, status, error = self._run_command(task, cards, log)
        seconds = round(time.monotonic() - began, 3)
        outcome = JournalEntry(task.name, fingerprint(self.plan, task), state, status, cards, seconds, str(log), error)
        self.journal.append(outcome)
        self.outcomes[number] = outcome
        if self._on_outcome is not None:
            self._on_outcome(outcome)
        if state != "done":
            raise Cancelled if state == "stopped" else TaskFailed(error)

    def _run_command(self, task: PlanTask, cards: list[int], log: Path) -> tuple[str, int | None, str]:
        own = {DEVICES_VARIABLE: ",".join(map(str, cards)), "RANKSCOPE_TASK": task.name}
        environment = {**outside_environment(), **self.plan.env, **task.env, **own}
        try:
            with log.open("wb") as output:
                folder = self.plan.folder_of(task)
                status = run_command(task.command, folder, environment, output, self.stop, task.timeout_s)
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
