"""Carrying what a task did to its locked modules from the rank that ran it to the others.

Before a wave, every rank takes a `LockedModules` of each task. Afterwards the task's rank describes what is there now,
and refers to whatever was there before by its old path. If a task wraps `mlp.fc` in a new module, the others get that
wrapper, pickled, around their own `mlp.fc`. Parameters and buffers follow by broadcast, in place where the task kept
the tensor, so that tied weights stay tied.
"""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import torch
from torch.nn import Module, Parameter

from rankscope.scheduling.ranks.collectives import Broadcaster
from rankscope.scheduling.running import DTSMixin

_TABLES = ("_parameters", "_buffers")
Place = tuple[str, str]  # a module's path, and the name of one of its tensors


class TensorSpec(NamedTuple):
    number: int  # equal for the places that hold one tensor
    was_at: Place | None  # before the task; None for a new tensor
    shape: tuple[int, ...]
    dtype: torch.dtype
    device_type: str
    is_parameter: bool
    requires_grad: bool
    whole: Any  # a sparse or quantized tensor, or one of a subclass, which is pickled and not broadcast


class ModuleSpec(NamedTuple):
    path: str
    tables: dict[str, dict[str, TensorSpec | None]]  # empty for a module that syncs its tensors itself
    not_persistent: set[str]


class Structure(NamedTuple):
    roots: dict[str, Module | None]  # what is now at each locked path
    children: list[tuple[Module, dict[str, Module | None]]]  # of the modules that were there before
    classes: list[tuple[Module, type]]  # of those whose class the task changed


class LockedModules:
    """The modules under a task's dependencies, as they were before its wave."""

    def __init__(self, model: Module, dependencies: Sequence[object]) -> None:
        paths = dict.fromkeys(path for path in dependencies if isinstance(path, str))
        self._model = model
        self._roots = [path for path in paths if not any(parent in paths for parent in _parents(path))]
        self._modules = dict(self._walk())
        self._classes = {id(module): type(module) for module in self._modules.values()}
        self._tensors = {
            (path, name): tensor for path, module in self._modules.items() for name, tensor in _own_tensors(module)
        }
        self._outgoing: dict[int, torch.Tensor] = {}

    def identities(self) -> set[int]:
        """Two tasks that have one in common lock the same thing by different paths."""
        return {*self._classes, *map(id, self._tensors.values())}

    def describe(self) -> bytes:
        """On the rank that ran the task."""
        now = dict(self._walk())
        old_paths = {id(module): path for path, module in self._modules.items()}
        old_places = {id(tensor): place for place, tensor in self._tensors.items()}
        numbers: dict[int, int] = {}

        def spec(tensor: torch.Tensor) -> TensorSpec:
            number = numbers.setdefault(id(tensor), len(numbers))
            self._outgoing[number] = tensor
            plain = type(tensor) in (torch.Tensor, Parameter) and tensor.layout == torch.strided
            whole = None if plain and not tensor.is_quantized else _on_cpu(tensor)
            form = tuple(tensor.shape), tensor.dtype, tensor.device.type, isinstance(tensor, Parameter)
            return TensorSpec(number, old_places.get(id(tensor)), *form, tensor.requires_grad, whole)

        specs = []
        for path, module in {id(module): (path, module) for path, module in now.items()}.values():
            own_sync = isinstance(module, DTSMixin) and id(module) in old_paths
            tables = {
                table: {name: None if each is None else spec(each) for name, each in getattr(module, table).items()}
                for table in (() if own_sync else _TABLES)
            }
            specs.append(ModuleSpec(path, tables, module._non_persistent_buffers_set))
        kept = [module for module in now.values() if id(module) in old_paths]
        structure = Structure(
            {path: now.get(path) for path in self._roots},
            [(module, dict(module._modules)) for module in kept],
            [(module, type(module)) for module in kept if type(module) is not self._classes[id(module)]],
        )

        class Writer(pickle.Pickler):
            def persistent_id(self, value: Any) -> Any:
                if isinstance(value, Module) and id(value) in old_paths:
                    return "module", old_paths[id(value)]
                if isinstance(value, torch.Tensor) and id(value) in numbers:
                    return "tensor", numbers[id(value)]
                if isinstance(value, torch.Tensor) and value.device.type not in ("cpu", "meta"):
                    return "moved", (value.cpu(), value.device.type)  # each rank has its own card
                return None

        content = io.BytesIO()
        pickle.dump(specs, content)
        Writer(content).dump(structure)
        return content.getvalue()

    def sync(self, description: bytes, source: int, wire: Broadcaster, own_sync: Callable[[Any], None]) -> None:
        """On every rank: walk the modules parent first, and broadcast their tensors or call `own_sync` on them."""
        content = io.BytesIO(description)
        specs: list[ModuleSpec] = pickle.load(content)
        receiving = wire.rank != source
        tensors = self._outgoing
        if receiving:
            unique = {each.number: each for module in specs for each in _tensor_specs(module)}
            tensors = {number: self._target(each) for number, each in unique.items()}
            self._rebuild(content, tensors)
        sent: set[int] = set()
        pending: list[TensorSpec] = []

        def flush() -> None:
            for device_type, run in groupby(pending, lambda each: each.device_type):
                wire.send([tensors[each.number] for each in run], source, device_type)
            pending.clear()

        for spec in specs:
            module = self._model.get_submodule(spec.path)
            if receiving and spec.tables:
                _install(module, spec, tensors)
            for each in _tensor_specs(spec):
                if each.number not in sent and each.whole is None and each.device_type != "meta":
                    sent.add(each.number)
                    pending.append(each)
            if isinstance(module, DTSMixin):
                flush()
                own_sync(module)
        flush()

    def _walk(self) -> Iterator[tuple[str, Module]]:
        for path in self._roots:
            try:
                root = self._model.get_submodule(path)
            except AttributeError:  # a task removed it
                continue
            yield from root.named_modules(prefix=path, remove_duplicate=False)

    def _target(self, spec: TensorSpec) -> torch.Tensor:
        """The tensor on this rank that takes the values."""
        if spec.whole is not None:
            return spec.whole.to(spec.device_type)
        old = self._tensors.get(spec.was_at) if spec.was_at else None
        if old is None or old.is_meta != (spec.device_type == "meta") or old.layout != torch.strided:
            new = torch.empty(spec.shape, dtype=spec.dtype, device=spec.device_type)
            return Parameter(new, spec.requires_grad) if spec.is_parameter else new
        if (old.shape, old.dtype, old.device.type) != (spec.shape, spec.dtype, spec.device_type):
            old.requires_grad_(False)
            old.data = torch.empty(spec.shape, dtype=spec.dtype, device=spec.device_type)
        return old.requires_grad_(spec.requires_grad) if spec.is_parameter else old

    def _rebuild(self, content: io.BytesIO, tensors: dict[int, torch.Tensor]) -> None:
        modules = self._modules

        class ModuleUnpickler(pickle.Unpickler):
            def persistent_load(self, reference: Any) -> Any:
                kind, key = reference
                return modules[key] if kind == "module" else tensors[key] if kind == "tensor" else key[0].to(key[1])

        structure: Structure = ModuleUnpickler(content).load()
        for module, children in structure.children:
            module._modules.clear()
            module._modules.update(children)
        for module, new_class in structure.classes:
            module.__class__ = new_class
        for path, root in structure.roots.items():
            parent, _, name = path.rpartition(".")
            if root is not None:
                self._model.get_submodule(parent)._modules[name] = root
            elif path in modules:
                del self._model.get_submodule(parent)._modules[name]


def _install(module: Module, spec: ModuleSpec, tensors: dict[int, torch.Tensor]) -> None:
    for table, entries in spec.tables.items():
        getattr(module, table).clear()
        for name, each in entries.items():
            vars(module).pop(name, None)  # a plain attribute of that name would hide it
            getattr(module, table)[name] = None if each is None else tensors[each.number]
    module._non_persistent_buffers_set = set(spec.not_persistent)


def _on_cpu(tensor: torch.Tensor) -> torch.Tensor:
    return tensor if tensor.device.type in ("cpu", "meta") else tensor.cpu()


def _own_tensors(module: Module) -> Iterator[tuple[str, torch.Tensor]]:
    return ((name, each) for table in _TABLES for name, each in getattr(module, table).items() if each is not None)


def _tensor_specs(module: ModuleSpec) -> Iterator[TensorSpec]:
    return (each for table in module.tables.values() for each in table.values() if each is not None)


def _parents(path: str) -> Iterator[str]:
    while path := path.rpartition(".")[0]:
        yield path
