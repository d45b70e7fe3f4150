"""What the names of operations, groups and steps say."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from rankscope.profiles.model import OpKind

TAG_PREFIX = "tag "
_KIND_WORDS = (
    ("sendrecv", OpKind.BATCH_SEND_RECEIVE),
    ("send", OpKind.SEND),
    ("receive", OpKind.RECEIVE),
    ("recv", OpKind.RECEIVE),
    ("allreduce", OpKind.ALL_REDUCE),
    ("allgather", OpKind.ALL_GATHER),
    ("reducescatter", OpKind.REDUCE_SCATTER),
    ("alltoall", OpKind.ALL_TO_ALL),
    ("allall", OpKind.ALL_TO_ALL),  # all2all
    ("broadcast", OpKind.BROADCAST),
    ("reduce", OpKind.REDUCE),
    ("scatter", OpKind.SCATTER),
)
_WITHOUT_NUMBERS = str.maketrans("", "", "0123456789_")
_TAG = re.compile(r"_(\d{1,3})_-?\d+(?:_\d+)?$")


@lru_cache(maxsize=4096)
def op_kind(name: str) -> OpKind:
    letters = name.lower().translate(_WITHOUT_NUMBERS)
    return next((kind for word, kind in _KIND_WORDS if word in letters), OpKind.OTHER)


def op_kinds(names: Sequence[str]) -> np.ndarray:
    # Names are nearly all distinct, and without their numbers nearly all alike.
    kinds = _kinds_in("\0".join(names).translate(_WITHOUT_NUMBERS))
    return kinds if len(kinds) == len(names) else np.array(list(map(op_kind, names)), np.int8)


@lru_cache(maxsize=4)
def _kinds_in(joined: str) -> np.ndarray:
    """Neighbouring ranks mostly run the same sequence of kinds."""
    types = joined.split("\0")
    kind_of = {each: int(op_kind(each)) for each in set(types)}
    kinds = np.fromiter(map(kind_of.__getitem__, types), np.int8, len(types))
    kinds.flags.writeable = False
    return kinds


@lru_cache(maxsize=65536)
def group_key(spelling: str) -> str:
    """The group number, which summaries use, for a group's id string, which main DBs and metadata use."""
    if (spelling.isascii() and spelling.isdigit()) or spelling.startswith(TAG_PREFIX):
        return spelling
    upper = lower = 0
    for character in spelling:
        upper = (upper * 29 + ord(character)) & 0xFFFFFFFF
        lower = (lower * 131 + ord(character)) & 0xFFFFFFFF
    return str(upper << 32 | lower)


def tag_group(op_name: str) -> str:
    """Stands for a group known only by the last three digits of its number, which an op name carries."""
    found = _TAG.search(op_name)
    return TAG_PREFIX + (found[1].zfill(3) if found else "?")


@lru_cache(maxsize=4096)
def step_number(label: str) -> int:
    """13 for `13`, `13.0` or `step13`; 0 when the capture marks no steps."""
    found = re.search(r"\d{1,9}", label)
    return int(found[0]) if found else 0
