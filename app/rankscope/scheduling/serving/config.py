"""The pool and the batching that a Triton model config asks for."""

from __future__ import annotations

import difflib
import itertools
import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rankscope.errors import InputError
from rankscope.files.text import problem, read_text
from rankscope.i18n import tr
from rankscope.scheduling.serving import pbtxt

MAX_CONFIG_MB = 4
MAX_SLOTS = 4096
MAX_BATCH = 1 << 20
_AUTO_COMPLETING = r"onnxruntime|tensorflow|tensorrt(?!llm)"
_GE_PARAMETERS = {"device_ids", "instance_exec_blocks", "device_exec_blocks", "static_model"}


@dataclass(frozen=True)
class Batching:
    preferred: tuple[int, ...] = ()  # as written; Triton takes none to mean `max_batch_size`
    delay_us: int = 0
    max_queue: int = 0  # 0: no limit
    timeout_us: int = 0  # 0: none
    timeout_rejects: bool = True  # otherwise a late request goes behind the others


@dataclass(frozen=True)
class ServingConfig:
    slots: tuple[tuple[int, int], ...] = ((0, 1),)  # (card, its slots)
    callers: int = 1  # Triton's model instances: threads that take a batch and borrow slots for it
    slots_per_job: int = 1
    max_batch: int = 0
    batching: Batching | None = None
    name: str = ""
    ge: bool = False  # the Ascend GE backend, whose pool is apart from its callers
    on_cpu: bool = False
    cards_known: bool = True
    fixed_outputs: bool = True
    static_graph: bool = False
    path: Path = field(default=Path("config.pbtxt"), compare=False)
    text: str = field(default="", compare=False, repr=False)
    notes: tuple[str, ...] = field(default=(), compare=False)

    @property
    def size(self) -> int:
        return sum(count for _, count in self.slots)

    @property
    def slots_per_card(self) -> int:
        return max(count for _, count in self.slots)

    @property
    def merges(self) -> bool:
        """Whether a batch runs as one job. GE otherwise runs its requests one after another."""
        return not self.ge or bool(self.batching and self.max_batch and self.fixed_outputs)

    def resized(self, cards: int, slots_per_card: int) -> ServingConfig:
        """The same model on another pool, with enough callers to fill it. Cards that it has keep their ids."""
        ids = [card for card, _ in self.slots][:cards]
        ids += itertools.islice((card for card in itertools.count() if card not in ids), cards - len(ids))
        needed = max(1, cards * slots_per_card // self.slots_per_job)
        has_spare = self.callers * self.slots_per_job > self.size
        callers = max(needed, self.callers) if has_spare else needed
        return replace(self, slots=tuple((card, slots_per_card) for card in ids), callers=callers, cards_known=True)

    def check(self) -> None:
        if not self.slots_per_job <= self.size <= MAX_SLOTS:
            text = tr("The pool has {size:,} slots; it needs from {least} (one job) to {most:,}.")
            raise InputError(text.format(size=self.size, least=self.slots_per_job, most=MAX_SLOTS))
        if self.batching and not all(1 <= size <= self.max_batch for size in self.batching.preferred):
            text = tr("A preferred batch size must be from 1 to max_batch_size, which is {most}.")
            raise InputError(text.format(most=self.max_batch))

    def advice(self) -> list[str]:
        found = []
        if (usable := self.callers * self.slots_per_job) <= self.size - self.slots_per_job:
            text = tr("At most {usable} of the {size} slots are ever busy, because the callers are too few.")
            found.append(text.format(usable=usable, size=self.size))
        if self.batching and self.max_batch > 1 and not self.merges:
            found.append(tr("GE merges a batch only with fixed output shapes; these run one by one."))
        if self.ge and self.slots_per_card > 8:
            found.append(tr("GE's tuning guide advises at most 8 slots on a card."))
        if self.static_graph and self.batching:
            found.append(tr("GE advises against static_model together with dynamic batching."))
        return found


def read_config(path: Path) -> ServingConfig:
    return parse_config(path, read_text(path, MAX_CONFIG_MB))


def parse_config(path: Path, text: str) -> ServingConfig:
    reader = _ConfigReader(path, text)
    model, root = reader.model, reader.root
    if not root.children:
        raise problem(path, tr("has no fields"))
    if model.platform == "ensemble" or root.all("ensemble_scheduling"):
        raise reader.wrong("platform", tr("an ensemble has no pool of its own; open the config of one of its steps"))
    if not 0 <= model.max_batch_size <= MAX_BATCH:
        raise reader.wrong("max_batch_size", tr("must be from 0 to {most:,}").format(most=MAX_BATCH))
    if any(not 0 <= group.count <= MAX_SLOTS or min(group.gpus, default=0) < 0 for group in model.instance_group):
        raise reader.wrong("instance_group", tr("has a count or a GPU id that is out of range"))
    ge = model.backend == "npu_ge" or (not model.backend and bool(_GE_PARAMETERS & set(reader.parameters)))
    config = replace(
        reader.ge_pool() if ge else reader.instance_pool(),
        name=model.name,
        max_batch=model.max_batch_size,
        batching=reader.batching(),
        fixed_outputs=all(size >= 0 for output in model.output for size in output.dims),
        path=path,
        text=text,
        notes=tuple(reader.notes()),
    )
    for part, key in (
        (replace(config, batching=None), "parameters" if ge else "instance_group"),
        (config, "dynamic_batching"),
    ):
        try:
            part.check()
        except InputError as error:
            raise reader.wrong(key, str(error)) from error
    return config


class _ConfigReader:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text = path, text
        self.model, self.root = pbtxt.parse(path, text)
        entries = zip(self.model.parameters, self.root.all("parameters"), strict=False)
        self.parameters = {entry.key: (entry.value.string_value.strip(), node) for entry, node in entries}

    def wrong(self, key: str, cause: str) -> InputError:
        nodes = [self.parameters[key][1]] if key in self.parameters else self.root.all(key)
        return problem(self.path, f"{key}: {cause}", pbtxt.line_at(self.text, nodes[0].start) if nodes else 0)

    def ge_pool(self) -> ServingConfig:
        callers = sum(group.count or 1 for group in self.model.instance_group) or 1
        cards = list(dict.fromkeys(self._numbers("device_ids", 0)))
        per_job = self._number("instance_exec_blocks", 1)
        per_card = self._number("device_exec_blocks", -1)
        per_card = per_card if per_card > 0 else math.ceil(callers * per_job / (len(cards) or 1))
        # Without device_ids the model takes every card; until the user says how many, assume the fewest that work.
        slots = tuple((card, per_card) for card in cards or range(math.ceil(per_job / per_card)))
        static = self.parameters.get("static_model", ("",))[0] == "1"
        return ServingConfig(slots, callers, per_job, ge=True, cards_known=bool(cards), static_graph=static)

    def instance_pool(self) -> ServingConfig:
        groups = [group for group in self.model.instance_group if not group.passive]
        if self.model.instance_group and not groups:
            raise self.wrong("instance_group", tr("every instance is passive, so none gets requests"))
        listed = sorted({card for group in groups for card in group.gpus})
        onnx = "onnxruntime" in self.model.backend + self.model.platform
        slots: Counter[int] = Counter() if groups else Counter([0])
        for group in groups:
            cards = (listed[:1] if _off_gpu(group) else group.gpus or listed) or [0]
            slots.update(dict.fromkeys(cards, group.count or (2 if onnx and group.kind == pbtxt.KIND_CPU else 1)))
        on_cpu = bool(groups) and all(map(_off_gpu, groups))
        known = bool(groups) and all(group.gpus or _off_gpu(group) for group in groups)
        return ServingConfig(tuple(slots.items()), slots.total(), on_cpu=on_cpu, cards_known=known)

    def batching(self) -> Batching | None:
        if not self.model.HasField("dynamic_batching"):
            return None
        batching = self.model.dynamic_batching
        policy = batching.default_queue_policy
        return Batching(
            tuple(sorted(set(batching.preferred_batch_size))),
            batching.max_queue_delay_microseconds,
            policy.max_queue_size,
            policy.default_timeout_microseconds,
            policy.timeout_action != pbtxt.DELAY,
        )

    def notes(self) -> list[str]:
        notes: list[str] = []
        for node, known in pbtxt.unknown_fields(self.root):
            line = pbtxt.line_at(self.text, node.start)
            if close := difflib.get_close_matches(node.name.lower().replace("-", "_"), known, 1, 0.75):
                raise problem(
                    self.path, f"{node.name}: " + tr("unknown key; did you mean {key}?").format(key=close[0]), line
                )
            if len(notes) == 5:
                raise problem(self.path, tr("is not a Triton model config"), line)
            notes.append(tr("Line {line}: the unknown field {name} is ignored.").format(line=line, name=node.name))
        priorities = any(node.all("priority_levels") for node in self.root.all("dynamic_batching"))
        if priorities or self.root.all("sequence_batching"):
            notes.append(tr("Priorities and sequence batching are not simulated."))
        scheduled = self.model.HasField("dynamic_batching") or self.root.all("sequence_batching")
        runtime = self.model.backend + self.model.platform
        if self.model.max_batch_size > 1 and not scheduled and re.search(_AUTO_COMPLETING, runtime):
            notes.append(
                tr("Triton's auto-complete may turn on dynamic batching here. Add dynamic_batching to simulate it.")
            )
        if self.model.backend in ("tensorrtllm", "vllm"):
            notes.append(tr("This backend batches continuously, which is not simulated: a request holds a whole slot."))
        return notes

    def _numbers(self, key: str, least: int) -> list[int]:
        text = self.parameters.get(key, ("",))[0]
        parts = [part.strip() for part in text.split(",") if part.strip()]
        if not all(part.removeprefix("-").isdecimal() and len(part) < 6 and int(part) >= least for part in parts):
            raise self.wrong(key, tr("“{value}” is not a usable whole number").format(value=text[:40]))
        return [int(part) for part in parts]

    def _number(self, key: str, default: int) -> int:
        numbers = self._numbers(key, default) or [default]
        if len(numbers) > 1 or not numbers[0]:
            raise self.wrong(key, tr("“{value}” is not a usable whole number").format(value=self.parameters[key][0]))
        return numbers[0]


def _off_gpu(group: Any) -> bool:
    return group.kind in (pbtxt.KIND_CPU, pbtxt.KIND_MODEL)
