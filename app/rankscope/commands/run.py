"""`rankscope run PLAN`: run a plan's commands wave by wave, each on the cards that it leases."""

import argparse
import json
import sys
import threading
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import tr
from rankscope.scheduling.event_file import EventFile
from rankscope.scheduling.events import CardsTaken, Event, TaskStarted
from rankscope.scheduling.monitor.wording import STATE_NAMES, cards_taken_text, why_wave_opened
from rankscope.scheduling.plans.cards import choose_cards
from rankscope.scheduling.plans.journal import JournalEntry
from rankscope.scheduling.plans.reading import parse_cards, read_plan
from rankscope.scheduling.plans.runner import PlanRun
from rankscope.signals import on_stop_signals

JSON_VERSION = 1
LOG_TAIL_LINES = 10
_printing = threading.Lock()


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    plan = read_plan(options.plan)
    given = () if options.cards is None else parse_cards(options.cards)
    cards = plan.cards if options.dry_run and not given else choose_cards(plan, given)

    events = None if options.events is None else EventFile(options.events)

    def listen(event: Event) -> None:
        if events is not None:
            events(event)
        if type(event) is TaskStarted and sys.stderr.isatty():
            _say(f"{tr('Running'):<8} {plan.tasks[event.task].name}", sys.stderr)
        elif type(event) is CardsTaken and event.cards:
            _say(tr("Waiting: {reason}").format(reason=cards_taken_text(event.cards)), sys.stderr)

    with events or nullcontext():
        run = PlanRun(plan, cards, listener=listen, logs=options.logs)
        if not options.dry_run:
            # Tasks have sessions of their own, so the terminal's signals reach them only through `stop`.
            with on_stop_signals(lambda _: run.stop.set()):
                on_outcome = None if options.json else _show_outcome
                run.run(resume=options.resume, on_outcome=on_outcome, keep_going=options.keep_going)
        elif options.resume:
            run.skip_finished()
    if options.json:
        _say(json.dumps(_as_json(run, cards), indent=2))
    elif options.dry_run:
        _show_waves(run)
    else:
        _show_summary(run)
    return 0 if options.dry_run or run.succeeded else 130 if run.stop.is_set() else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "rankscope run", description=tr("Run a plan's commands wave by wave on NPUs or GPUs.")
    )
    parser.add_argument("plan", type=Path, metavar="PLAN", help=tr("a YAML or JSON plan"))
    parser.add_argument(
        "--cards", metavar="LIST", help=tr("card ids such as 0-3,6, in place of the plan's or this machine's")
    )
    parser.add_argument("--resume", action="store_true", help=tr("skip what the last run finished"))
    parser.add_argument(
        "--keep-going", "-k", action="store_true", help=tr("after a failure, run whatever does not depend on it")
    )
    parser.add_argument(
        "--events", type=Path, metavar="FILE", help=tr("write the run's events there; `rankscope FILE` shows them")
    )
    parser.add_argument("--dry-run", action="store_true", help=tr("check the plan and show its waves; run nothing"))
    parser.add_argument("--logs", type=Path, metavar="DIR", help=tr("where to keep the logs and the resume state"))
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object at the end"))
    return parser


def _say(text: str, stream: Any = None) -> None:
    # A reader that has left, such as `head`, must neither fail a task nor change the exit status.
    with _printing, suppress(OSError):
        print(text, file=stream or sys.stdout, flush=True)


def _show_outcome(outcome: JournalEntry) -> None:
    details = tr("cards {cards}, {time}").format(
        cards=ranks_text(outcome.cards), time=duration_text(outcome.seconds * 1e9)
    )
    if outcome.attempts > 1:
        details += ", " + tr("{count} attempts").format(count=outcome.attempts)
    _say(f"{tr(STATE_NAMES[outcome.state]):<8} {outcome.name}  ({details})  {outcome.error}".rstrip())


def _show_waves(run: PlanRun) -> None:
    for wave in run.scheduler.waves:
        reason = why_wave_opened(wave.opened_by, wave.tasks[0].name, wave.parallel)
        _say(tr("Wave {number}: {reason}").format(number=wave.index + 1, reason=reason))
        for task in wave.tasks:
            done = f"  [{tr(STATE_NAMES['skipped'])}]" if task.number in run.resumed else ""
            _say(f"  {task.name}  ({tr('slots: {count}').format(count=task.slots)}){done}")


def _state(run: PlanRun, number: int) -> str:
    if number in run.resumed:
        return "skipped"
    if number in run.outcomes:
        return run.outcomes[number].state
    return "pending" if run.scheduler.tasks[number].record is None else "failed"


def _error(run: PlanRun, number: int) -> str:
    record = run.scheduler.tasks[number].record
    return str(record.exception or "") if record else ""


def _show_summary(run: PlanRun) -> None:
    states = [_state(run, number) for number in range(len(run.plan.tasks))]
    for number in [number for number, state in enumerate(states) if state == "failed"][:3]:
        text = tr("{task} failed: {cause}. Its log is {log}")
        log = run.log_of(number)
        _say(text.format(task=run.plan.tasks[number].name, cause=_error(run, number), log=log), sys.stderr)
        for line in run.log_tail(number).splitlines()[-LOG_TAIL_LINES:]:
            _say(f"  | {line}", sys.stderr)
    for cause, count in Counter(task.name for task in run.scheduler.blocked.values()).most_common(3):
        _say(tr("Not run, because they depend on {task}: {count}").format(task=cause, count=count), sys.stderr)
    counts = Counter(states)
    _say(", ".join(f"{tr(name)}: {counts[state]}" for state, name in STATE_NAMES.items() if counts[state]))
    if run.log_folder is not None:
        _say(tr("Logs: {folder}").format(folder=run.log_folder))
    if not run.succeeded:
        _say(tr("To go on from here, run it again with --resume."))


def _as_json(run: PlanRun, cards: tuple[int, ...]) -> dict[str, Any]:
    tasks = []
    for task in run.scheduler.tasks:
        outcome = run.outcomes.get(task.number)
        ending = {key: getattr(outcome, key, None) for key in ("exit_status", "cards", "seconds", "log", "attempts")}
        state, error = _state(run, task.number), _error(run, task.number) or None
        ending["blocked_by"] = cause.name if (cause := run.scheduler.blocked.get(task.number)) else None
        tasks.append({"name": task.name, "wave": task.wave, "state": state, **ending, "error": error})
    return {"version": JSON_VERSION, "name": run.plan.name, "cards": cards, "succeeded": run.succeeded, "tasks": tasks}
