"""Triton's config.pbtxt: its values through protobuf's text format, and where each field stands in the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format

from rankscope.files.text import problem
from rankscope.i18n import tr

MAX_DEPTH = 32
# The fields that bear on scheduling; a star marks a repeated one. The parser skips all others.
_MESSAGES = {
    "ModelConfig": {
        **dict.fromkeys(("name", "platform", "backend"), "string"),
        "max_batch_size": "int32",
        "output": "*Tensor",
        "instance_group": "*InstanceGroup",
        "dynamic_batching": "DynamicBatching",
        "parameters": "*Parameter",
    },
    "Tensor": {"dims": "*int64"},
    "InstanceGroup": {"kind": "Kind", "count": "int32", "gpus": "*int32", "passive": "bool"},
    "DynamicBatching": {
        "preferred_batch_size": "*int32",
        "max_queue_delay_microseconds": "uint64",
        "default_queue_policy": "QueuePolicy",
    },
    "QueuePolicy": {"timeout_action": "Action", "default_timeout_microseconds": "uint64", "max_queue_size": "uint32"},
    "Parameter": {"key": "string", "value": "ParameterValue"},
    "ParameterValue": {"string_value": "string"},
}
_ENUMS = {"Kind": ("KIND_AUTO", "KIND_GPU", "KIND_CPU", "KIND_MODEL"), "Action": ("REJECT", "DELAY")}
KIND_CPU, KIND_MODEL, DELAY = 2, 3, 1
_OTHER_FIELDS = {
    "ModelConfig": "runtime version_policy input batch_input batch_output optimization sequence_batching "
    "ensemble_scheduling default_model_filename cc_model_filenames metric_tags model_warmup model_operations "
    "model_transaction_policy model_repository_agents response_cache model_metrics",
    "Tensor": "name data_type reshape label_filename is_shape_tensor is_non_linear_format_io",
    "InstanceGroup": "name rate_limiter secondary_devices profile host_policy",
    "DynamicBatching": "preserve_ordering priority_levels default_priority_level priority_queue_policy",
    "QueuePolicy": "allow_timeout_override",
}
_TOKEN = re.compile(r"""#[^\n]*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\w.+-]+|\S""")


@dataclass
class Node:
    """A field, or one element of a list. Offsets count characters; `value` is where its value starts."""

    name: str
    start: int
    value: int
    end: int
    children: list["Node"] = field(default_factory=list)
    is_list: bool = False

    def all(self, name: str) -> list["Node"]:
        """Every value of a field, whether it is repeated by key or as a list."""
        fields = [child for child in self.children if child.name == name]
        return [each for child in fields for each in (child.children if child.is_list else [child])]


def parse(path: Path, text: str) -> tuple[Any, Node]:
    """The message, and the outline of the text."""
    text = re.sub(r"\r(?!\n)", "\n", text)  # or a comment would run on past a lone CR; offsets stay as they are
    tokens = [token for token in _TOKEN.finditer(text) if token[0][0] != "#"]
    depth = 0
    for token in tokens:
        depth += (token[0] in "{[<") - (token[0] in "}]>")
        if depth > MAX_DEPTH:
            raise problem(path, tr("nested too deeply"), line_at(text, token.start()))
        if token[0] == "$":
            raise problem(path, tr("a template placeholder has not been filled in"), line_at(text, token.start()))
    # The format lets `input [ {…} ]` leave out its colon, but the parser cannot skip an unknown field written so.
    cuts = [0, *(after.start() for name, after in pairwise(tokens) if after[0] == "[" and name[0].isidentifier())]
    with_colons = ":".join(text[start:end] for start, end in pairwise([*cuts, len(text)]))
    try:
        message = text_format.Parse(with_colons, _config_class()(), allow_unknown_field=True)
    except text_format.ParseError as error:
        cause = re.sub(r"^[0-9:]+ : ('.*?': )?", "", str(error))[:200]
        raise problem(path, tr("not a valid config ({cause})").format(cause=cause), error.GetLine() or 0) from error
    root = Node("", 0, 0, len(text))
    try:
        _read_fields(tokens[::-1], root)
    except IndexError as error:
        raise problem(path, tr("a bracket is not closed"), line_at(text, len(text))) from error
    return message, root


def unknown_fields(node: Node, message: str = "ModelConfig") -> Iterator[tuple[Node, list[str]]]:
    """Fields that Triton is not known to have, each with the names that are allowed in its place."""
    known = [*_MESSAGES[message], *_OTHER_FIELDS.get(message, "").split()]
    yield from ((child, known) for child in node.children if child.name not in known)
    for name, kind in _MESSAGES[message].items():
        if kind.lstrip("*") in _MESSAGES:
            for child in node.all(name):
                yield from unknown_fields(child, kind.lstrip("*"))


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _read_fields(tokens: list[re.Match[str]], parent: Node) -> None:
    while tokens and tokens[-1][0] not in "}>":
        name = tokens.pop()
        if name[0] not in ",;":
            if tokens[-1][0] == ":":
                tokens.pop()
            parent.children.append(_read_value(tokens, name[0], name.start()))


def _read_value(tokens: list[re.Match[str]], name: str, start: int) -> Node:
    first = tokens.pop()
    node = Node(name, start, first.start(), first.end(), is_list=first[0] == "[")
    if first[0] in "{<":
        _read_fields(tokens, node)
        node.end = tokens.pop().end()
    elif node.is_list:
        while tokens[-1][0] != "]":
            if tokens[-1][0] == ",":
                tokens.pop()
            else:
                node.children.append(_read_value(tokens, name, tokens[-1].start()))
        node.end = tokens.pop().end()
    while first[0][0] in "\"'" and tokens and tokens[-1][0][0] in "\"'":  # adjacent strings are one value
        node.end = tokens.pop().end()
    return node


@cache
def _config_class() -> Any:
    kinds = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="model_config.proto", syntax="proto2")
    for name, values in _ENUMS.items():
        enum = file.enum_type.add(name=name)
        for number, value in enumerate(values):
            enum.value.add(name=value, number=number)
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, (key, declared) in enumerate(fields.items(), 1):
            kind = declared.lstrip("*")
            label = kinds.LABEL_OPTIONAL if kind == declared else kinds.LABEL_REPEATED
            entry = message.field.add(name=key, number=number, label=label)
            if kind in _MESSAGES or kind in _ENUMS:
                entry.type, entry.type_name = kinds.TYPE_ENUM if kind in _ENUMS else kinds.TYPE_MESSAGE, f".{kind}"
            else:
                entry.type = getattr(kinds, f"TYPE_{kind.upper()}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("ModelConfig"))
