"""Writes a tree of dataclasses and arrays to a file, and reads it back.

The file is a zip of one JSON document and NumPy arrays. What is stored follows from the dataclasses' fields.
Reading runs none of their code, and builds only the dataclasses and enums of the analysis packages.
"""

import importlib
import json
import zipfile
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from rankscope.profiles.model import Kernels
from rankscope.profiles.spool import SpooledKernels, gathered, pieces
from rankscope.progress import Progress

PACKAGES = ("rankscope.profiles.", "rankscope.diagnosis.", "rankscope.strategy.", "rankscope.logs.")
_PLAIN = {type(None), bool, int, float, str}
_COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}


def write_tree(path: Path, root: object, label: bytes, progress: Progress, limit: float = np.inf) -> None:
    """`TypeError` if the tree holds something that cannot be stored. Past `limit` bytes, nothing is written."""
    encoder = _Encoder()
    tree = encoder.encode(root)
    if sum(array.nbytes for array in encoder.arrays) > limit:
        return
    with zipfile.ZipFile(path, "w") as archive:
        archive.comment = label
        archive.writestr("tree.json", json.dumps(tree, check_circular=False))
        for number, array in enumerate(progress.each(encoder.arrays)):
            with archive.open(f"{number}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
            for table in encoder.spooled:
                table.release()


def read_tree(path: Path, label: bytes, progress: Progress) -> Any:
    """None if the file was written with another label."""
    with zipfile.ZipFile(path) as archive:
        if archive.comment != label:
            return None
        return _Decoder(archive, progress).decode(json.loads(archive.read("tree.json")))


class _Encoder:
    """A plain value stays as it is; anything else becomes a list that starts with its kind."""

    def __init__(self) -> None:
        self.arrays: list[np.ndarray] = []
        self.spooled: list[SpooledKernels] = []
        self._seen: dict[int, tuple[int, object]] = {}  # holding the object keeps its id unique

    def encode(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return value
        if id(value) in self._seen:
            return ["again", self._seen[id(value)][0]]
        node = self._node(value)
        self._seen[id(value)] = len(self._seen), value
        return node

    def _node(self, value: Any) -> list[Any]:
        kind = type(value)
        if isinstance(value, Enum):
            return ["enum", _name_of(kind), value.name]
        if isinstance(value, Path):
            return ["path", str(value)]
        if isinstance(value, np.generic):
            return ["scalar", value.dtype.str, value.item()]
        if kind is np.ndarray and not value.dtype.hasobject:
            if value.size > 1 and not any(value.strides):
                return ["repeated", self._keep(value.flat[:1]), value.shape]
            return ["array", self._keep(value)]
        if kind is dict:
            return ["dict", list(map(self.encode, value)), list(map(self.encode, value.values()))]
        if kind is list and value and all(_is_row_like(each, value[0]) for each in value):
            return ["rows", self._keep(np.concatenate(value)), self._keep(np.cumsum([0, *map(len, value)]))]
        if kind in _COLLECTIONS.values():
            plain = _PLAIN.issuperset(map(type, value))
            return ["plain" if plain else "items", kind.__name__, list(value if plain else map(self.encode, value))]
        if kind is SpooledKernels:
            self.spooled.append(value)
            return ["spooled", list(map(self.encode, pieces(value)))]
        if is_dataclass(kind):
            return ["object", _name_of(kind), [self.encode(getattr(value, name)) for name in _field_names(kind)]]
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return ["record", _name_of(kind), list(map(self.encode, value))]
        raise TypeError(f"{kind.__qualname__} cannot be stored")

    def _keep(self, array: np.ndarray) -> int:
        self.arrays.append(array)
        return len(self.arrays) - 1


class _Decoder:
    def __init__(self, archive: zipfile.ZipFile, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        self._seen: list[object] = []

    def decode(self, node: Any) -> Any:
        if type(node) is not list:
            return node
        if node[0] == "again":
            return self._seen[node[1]]
        value = self._value(node)
        self._seen.append(value)
        return value

    def _value(self, node: list[Any]) -> Any:
        match node:
            case ["object", name, values]:
                instance: object = object.__new__(kind := _class_named(name))
                for field, value in zip(_field_names(kind), values, strict=True):
                    object.__setattr__(instance, field, self.decode(value))
                return instance
            case ["spooled", parts]:
                return gathered(Kernels, map(self._passing, parts))
            case ["path", text]:
                return Path(text)
            case ["plain", collection, values]:
                return _COLLECTIONS[collection](values)
            case ["items", collection, values]:
                return _COLLECTIONS[collection](map(self.decode, values))
            case ["dict", keys, values]:
                return dict(zip(list(map(self.decode, keys)), map(self.decode, values), strict=True))
            case ["array", number]:
                return self._array(number)
            case ["repeated", number, shape]:
                return np.broadcast_to(self._array(number)[0], shape)
            case ["rows", number, bounds]:
                joined = self._array(number)
                return [joined[start:end] for start, end in pairwise(self._array(bounds).tolist())]
            case ["scalar", dtype, value]:
                return np.dtype(dtype).type(value)
            case ["enum", name, member]:
                return _class_named(name).__members__[member]
            case ["record", name, values]:
                return tuple.__new__(_class_named(name), map(self.decode, values))
        raise ValueError(f"unknown kind of value: {node[0]!r}")

    def _passing(self, node: Any) -> Any:
        """A value that nothing refers to again, and that must not be kept in memory."""
        known = len(self._seen)
        value = self.decode(node)
        self._seen[known:] = [None] * (len(self._seen) - known)
        return value

    def _array(self, number: int) -> np.ndarray:
        self._progress.check()
        with self._archive.open(f"{number}.npy") as member:
            return np.lib.format.read_array(member, allow_pickle=False)


def _is_row_like(value: object, first: Any) -> bool:
    """Thousands of short arrays are stored as one."""
    return type(value) is np.ndarray and value.ndim == 1 and value.dtype == first.dtype and not value.dtype.hasobject


@cache
def _field_names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


def _name_of(kind: type) -> str:
    if not kind.__module__.startswith(PACKAGES) or "." in kind.__qualname__:
        raise TypeError(f"{kind.__qualname__} cannot be stored")
    return f"{kind.__module__}:{kind.__qualname__}"


@cache
def _class_named(name: str) -> Any:
    module, _, attribute = name.partition(":")
    kind = getattr(importlib.import_module(module), attribute) if module.startswith(PACKAGES) else None
    if not isinstance(kind, type) or _name_of(kind) != name:
        raise TypeError(f"{name} is not a stored class")
    return kind
