"""A digest of what a task does, by which ranks check that they submitted the same."""

import hashlib
import json
import sys
from collections.abc import Mapping
from enum import Enum
from functools import partial
from numbers import Number
from pathlib import PurePath
from typing import Any

from rankscope.i18n import tr
from rankscope.scheduling.waves import SchemaValidateError, Task

MAX_DEPTH = 64


def fingerprint(task: Task) -> str:
    """64 hex digits. A tensor counts by its shape and type and a module by its class: their values differ by rank."""
    sync = task.sync_fn and _callable(task.sync_fn)
    parts = [_callable(task.fn), sync, _value([task.args, task.kwargs or {}, task.dependencies]), task.parallel]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _callable(function: Any) -> Any:
    if isinstance(function, partial):
        return [_callable(function.func), _value([function.args, function.keywords])]
    if not hasattr(function, "__qualname__"):
        message = tr("unsupported callable") + f": {type(function).__name__}"
        raise SchemaValidateError(message, tr("Pass a function, a method or a functools.partial of one."))
    module = getattr(function, "__module__", None)
    return ["__main__" if module == "__mp_main__" else module, function.__qualname__]  # a spawned copy of the script


def _value(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise SchemaValidateError(tr("nested too deeply"))
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Number | bytes | PurePath | Enum | range):
        return {type(value).__name__: str(value)}
    if isinstance(value, list | tuple):
        return [_value(each, depth + 1) for each in value]
    if isinstance(value, set | frozenset | Mapping):
        kind, members = ("dict", value.items()) if isinstance(value, Mapping) else ("set", value)
        return {kind: sorted((_value(each, depth + 1) for each in members), key=json.dumps)}
    if (torch := sys.modules.get("torch")) is not None:
        if isinstance(value, torch.Tensor):
            return {"tensor": [list(value.shape), str(value.dtype), value.device.type, value.requires_grad]}
        if isinstance(value, torch.nn.Module):
            return {"module": type(value).__qualname__}
        if isinstance(value, torch.dtype | torch.device):
            return {"torch": getattr(value, "type", str(value))}
    raise SchemaValidateError(
        tr("unsupported value type: {type}").format(type=type(value).__name__),
        tr("Ranks compare their arguments. Pass plain values, tensors or modules, and reach the rest by name."),
    )
