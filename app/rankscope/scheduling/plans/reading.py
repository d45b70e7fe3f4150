"""Checking a plan file, completely, before anything runs."""

import difflib
import math
import os
import re
from pathlib import Path
from typing import Any

from rankscope.errors import InputError
from rankscope.files.text import problem
from rankscope.formatting import parse_ranks
from rankscope.i18n import tr
from rankscope.scheduling.plans.document import Block, read_document
from rankscope.scheduling.plans.plan import DEVICES_VARIABLE, VERSION, Plan, PlanTask

MAX_TASKS = 500_000
MAX_SLOTS = 4096
MAX_RETRIES = 100
_PLAN_KEYS = ("version", "name", "cards", "slots_per_card", "workdir", "env", "tasks")
_TASK_KEYS = (
    "name",
    "command",
    "locks",
    "slots",
    "parallel",
    "new_wave",
    "env",
    "workdir",
    "timeout_s",
    "cost",
    "retries",
)
_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def read_plan(path: Path) -> Plan:
    document = read_document(path)
    if not isinstance(document, Block):
        raise problem(path, tr("a plan is a mapping with a list of tasks"))
    fields = _PlanFields(path, document, "")
    if (version := fields.whole("version", VERSION)) != VERSION:
        raise fields.wrong("version", tr("{version} needs a newer Rankscope").format(version=version))
    fields.allow(_PLAN_KEYS)
    entries = fields.values.get("tasks")
    if not isinstance(entries, list) or not any(entry is not None for entry in entries):
        raise fields.wrong("tasks", tr("must list at least one task"))
    if len(entries) > MAX_TASKS:
        raise fields.wrong("tasks", tr("more than the limit of {count:,}").format(count=MAX_TASKS))
    tasks: dict[str, PlanTask] = {}
    for number, entry in enumerate(entries, 1):
        if entry is not None:
            task = _read_task(path, entry, number, fields.line("tasks"))
            if tasks.setdefault(task.name, task) is not task:
                cause = tr("task {number}: the name “{name}” is already used").format(number=number, name=task.name)
                raise problem(path, cause, task.line)
    plan = Plan(
        path,
        fields.text("name") or path.stem,
        tuple(tasks.values()),
        fields.cards(),
        fields.whole("slots_per_card", 1),
        path.absolute().parent / os.path.expanduser(fields.text("workdir")),  # noqa: PTH111
        fields.env(),
    )
    if plan.cards:
        check_cards(plan, plan.cards)
    return plan


def parse_cards(text: str) -> tuple[int, ...]:
    try:
        return tuple(parse_ranks(text))
    except InputError as error:
        raise InputError(tr("“{text}” is not a list of cards such as 0-3,6").format(text=text[:80])) from error


def check_cards(plan: Plan, cards: tuple[int, ...]) -> None:
    size = len(cards) * plan.slots_per_card
    if size > MAX_SLOTS:
        raise problem(
            plan.path, tr("{count:,} slots are more than the limit of {most:,}").format(count=size, most=MAX_SLOTS)
        )
    for task in plan.tasks:
        if task.slots > size:
            cause = tr("task “{name}” needs {slots} slots, but the cards have {size}")
            raise problem(plan.path, cause.format(name=task.name, slots=task.slots, size=size), task.line)


def _read_task(path: Path, entry: Any, number: int, list_line: int) -> PlanTask:
    if not isinstance(entry, Block):
        raise problem(path, tr("task {number} must be a mapping with a command").format(number=number), list_line)
    fields = _PlanFields(path, entry, tr("task {number}").format(number=number))
    fields.allow(_TASK_KEYS)
    is_list = isinstance(fields.values.get("command"), list)
    command = fields.texts("command") if is_list else fields.text("command")
    if not command or not command[0]:
        raise fields.wrong("command", tr("is missing"))
    if isinstance(single := fields.values.get("locks"), str) and re.search(r"[,;\n]", single.strip()):
        raise fields.wrong("locks", tr("write several as a list, such as [a, b]"))
    locks = tuple(lock.strip() for lock in fields.texts("locks"))
    if not all(locks):
        raise fields.wrong("locks", tr("has an empty entry"))
    return PlanTask(
        " ".join(fields.text("name").split()) or f"task-{number}",
        command,
        locks,
        fields.whole("slots", 1),
        fields.flag("parallel", True),
        fields.flag("new_wave", False),
        fields.env(),
        fields.text("workdir"),
        fields.positive("timeout_s"),
        fields.positive("cost") or 1.0,
        entry.line,
        fields.retries(),
    )


class _PlanFields:
    """The values of one mapping, by keys without regard to case or hyphens."""

    def __init__(self, path: Path, block: Block, place: str) -> None:
        self._path, self._block, self._place = path, block, place
        self._spelling: dict[str, str] = {}
        for written in block:
            key = written.strip().lower().replace("-", "_").replace(" ", "_")
            if self._spelling.setdefault(key, written) != written:
                raise self.wrong(key, tr("is given twice"))
        self.values = {key: block[written] for key, written in self._spelling.items()}

    def line(self, key: str) -> int:
        return self._block.lines.get(self._spelling.get(key, ""), self._block.line)

    def wrong(self, key: str, cause: str) -> InputError:
        return problem(self._path, ": ".join(filter(None, (self._place, key, cause))), self.line(key))

    def allow(self, keys: tuple[str, ...]) -> None:
        for key in self.values:
            if key not in keys:
                if close := difflib.get_close_matches(key, keys, 1):
                    raise self.wrong(key, tr("unknown key; did you mean {key}?").format(key=close[0]))
                raise self.wrong(key, tr("unknown key; the keys are {keys}").format(keys=", ".join(keys)))

    def text(self, key: str) -> str:
        value = self.values.get(key)
        return "" if value is None else self._text(key, value).strip()

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key)
        items = value if isinstance(value, list) else [] if value is None else [value]
        return tuple(self._text(key, item) for item in items)

    def positive(self, key: str) -> float | None:
        if not (text := self.text(key)):
            return None
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not 0 < number < math.inf:
            raise self.wrong(key, tr("“{value}” is not a number above 0").format(value=text[:40]))
        return number

    def whole(self, key: str, default: int) -> int:
        number = self.positive(key) or default
        if number != int(number):
            raise self.wrong(key, tr("“{value}” is not a whole number").format(value=self.text(key)))
        return int(number)

    def retries(self) -> int:
        text = self.text("retries").removesuffix(".0") or "0"
        if not (text.isdecimal() and len(text) < 9 and int(text) <= MAX_RETRIES):
            cause = tr("“{value}” is not a whole number from 0 to {most}")
            raise self.wrong("retries", cause.format(value=text[:40], most=MAX_RETRIES))
        return int(text)

    def flag(self, key: str, default: bool) -> bool:
        if (text := self.text(key).lower()) and text not in _FLAGS:
            raise self.wrong(key, tr("“{value}” is neither true nor false").format(value=text[:40]))
        return _FLAGS.get(text, default)

    def cards(self) -> tuple[int, ...]:
        value = self.values.get("cards")
        if value is None or self.texts("cards") == ("auto",):
            return ()
        if isinstance(value, str) and value.strip().isdecimal() and value.strip() != "0":
            cause = tr("{value} could be an id or a count; write [{value}] for that card, or a range such as 0-3")
            raise self.wrong("cards", cause.format(value=value.strip()))
        try:
            return parse_cards(",".join(text.removesuffix(".0") for text in self.texts("cards")))
        except InputError as error:
            raise self.wrong("cards", str(error)) from error

    def env(self) -> dict[str, str]:
        value = self.values.get("env") or {}
        if not isinstance(value, dict):
            raise self.wrong("env", tr("must map names to values"))
        if DEVICES_VARIABLE in value:
            raise self.wrong("env", tr("{name} is set from the task's lease; use cards").format(name=DEVICES_VARIABLE))
        for name in value:
            if not self._text("env", name) or "=" in name:
                raise self.wrong("env", tr("“{name}” is not a variable name").format(name=name))
        return {name: "" if text is None else self._text("env", text) for name, text in value.items()}

    def _text(self, key: str, value: Any) -> str:
        if not isinstance(value, str) or re.search("[\0\ud800-\udfff]", value):
            raise self.wrong(key, tr("must be text; put it in quotes"))
        return str(value)
