"""Writing a changed pool and batching back into a config's text, leaving its comments and other fields as they are."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rankscope.files.saving import save_text
from rankscope.files.text import problem
from rankscope.i18n import tr
from rankscope.scheduling.serving import pbtxt
from rankscope.scheduling.serving.config import ServingConfig, parse_config
from rankscope.scheduling.serving.pbtxt import Node


def save_config(config: ServingConfig, path: Path) -> None:
    save_text(path, edited_text(config))


def edited_text(config: ServingConfig) -> str:
    config.check()
    text = _ConfigText(config.path, config.text or ('backend: "npu_ge"\n' if config.ge else "max_batch_size: 0\n"))
    before = parse_config(config.path, text.text)
    if _pool(config) != _pool(before):
        _write_pool(text, config, before)
    if config.max_batch != before.max_batch:
        text.set(lambda: text.root, "max_batch_size", config.max_batch)
    if config.batching != before.batching:
        _write_batching(text, config)
    after = parse_config(config.path, text.text)
    if (_pool(after), after.max_batch, after.batching) != (_pool(config), config.max_batch, config.batching):
        raise problem(config.path, tr("these settings cannot be written into this config; nothing was saved"))
    return text.text


def _pool(config: ServingConfig) -> tuple[object, ...]:
    return sorted(config.slots), config.callers, config.slots_per_job, config.cards_known


def _write_pool(text: "_ConfigText", config: ServingConfig, before: ServingConfig) -> None:
    def groups() -> list[Node]:
        pairs = zip(text.root.all("instance_group"), text.model.instance_group, strict=True)
        return [node for node, group in pairs if config.ge or not group.passive]

    if not groups():
        text.append(text.root, "instance_group [ { count: 1 } ]")
    while len(groups()) > 1:
        text.remove(groups()[-1])
    cards = [card for card, _ in config.slots]
    text.set(lambda: groups()[0], "count", config.callers if config.ge else config.slots_per_card)
    if config.ge:
        if config.cards_known:
            text.set_parameter("device_ids", ",".join(map(str, cards)))
        text.set_parameter("device_exec_blocks", str(config.slots_per_card))
        if config.slots_per_job != before.slots_per_job:
            text.set_parameter("instance_exec_blocks", str(config.slots_per_job))
    elif not config.on_cpu:
        text.set(lambda: groups()[0], "kind", "KIND_GPU")
        text.set(lambda: groups()[0], "gpus", cards if config.cards_known else None)


def _write_batching(text: "_ConfigText", config: ServingConfig) -> None:
    def block() -> Node:
        return text.root.all("dynamic_batching")[0]

    if config.batching is None:
        return text.remove(block())
    if not text.root.all("dynamic_batching"):
        text.append(text.root, "dynamic_batching { }")
    text.set(block, "preferred_batch_size", list(config.batching.preferred) or None)
    text.set(block, "max_queue_delay_microseconds", config.batching.delay_us or None)


class _ConfigText:
    """Config text that is parsed again after every change, so that offsets are always current."""

    def __init__(self, path: Path, text: str) -> None:
        self._path, self.text = path, text
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self.model, self.root = pbtxt.parse(path, text)

    def set(self, block: Callable[[], Node], name: str, value: Any) -> None:
        """Give a field of `block()` this one value, or remove it for None."""
        while len(fields := [child for child in block().children if child.name == name]) > (value is not None):
            self.remove(fields[-1])
        if fields:
            self._replace(fields[0].value, fields[0].end, str(value))
        elif value is not None:
            self.append(block(), f"{name}: {value}")

    def set_parameter(self, key: str, value: str) -> None:
        positions = [at for at, entry in enumerate(self.model.parameters) if entry.key == key]
        if positions:

            def entry() -> Node:
                return self.root.all("parameters")[positions[-1]]

            if not entry().all("value"):
                self.append(entry(), "value: { }")
            self.set(lambda: entry().all("value")[0], "string_value", f'"{value}"')
        else:
            self.append(self.root, f'parameters {{ key: "{key}" value: {{ string_value: "{value}" }} }}')

    def append(self, block: Node, field: str) -> None:
        if block is self.root:
            gap = "" if self.text.endswith("\n") else self._newline
            return self._replace(block.end, block.end, gap + field + self._newline)
        closing = block.end - 1
        line_start = self.text.rfind("\n", 0, closing) + 1
        if (indent := self.text[line_start:closing]).strip():
            return self._replace(closing, closing, f"{'' if indent.endswith(' ') else ' '}{field} ")
        self._replace(line_start, line_start, f"{indent}  {field}{self._newline}")

    def remove(self, node: Node) -> None:
        """Remove a field or a list element, with the one separator that went with it."""
        start, end = node.start, node.end
        if after := re.compile(r"(?:\s|#[^\n]*\n)*[,;]").match(self.text, end):
            end = after.end()
        elif node.start == node.value:
            lists = [child.children for child in self.root.children if child.is_list]
            ends = [each[at - 1].end for each in lists for at in range(1, len(each)) if each[at] is node]
            start = ends[0] if ends else start
        line_start = self.text.rfind("\n", 0, start) + 1
        if not self.text[line_start:start].strip() and (rest := re.compile(r"[ \t\r]*\n").match(self.text, end)):
            start, end = line_start, rest.end()
        self._replace(start, end, "")

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.model, self.root = pbtxt.parse(self._path, self.text)
