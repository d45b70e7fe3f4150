"""Ascend communication as the event streams describe it."""

import numpy as np

from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import Ops
from rankscope.profiles.naming import op_kinds, tag_group
from rankscope.profiles.part import Part
from rankscope.profiles.readers.chrome_trace.events import whole_number

Described = tuple[str, str, int]  # name, group, bytes


def message_bytes(count: object, data_type: object) -> int:
    """A type's name ends in its bits: FP16, BFP16, INT8. The 8-bit floats go on to name their fields."""
    name = str(data_type).upper()
    bits = 8 if name.startswith("FP8") else whole_number(name.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    size = whole_number(count) * (bits // 8)
    return size if bits > 0 and 0 < size < 2**62 else UNKNOWN


def hccl_ops(part: Part, described: list[Described], step: np.ndarray | int, start: np.ndarray, end: np.ndarray) -> Ops:
    names = [name for name, _, _ in described]
    ops = Ops.of(
        len(names),
        **{"rank": part.infos[0].rank, "step": step, "start": start, "end": end},
        name=part.add_names(names),
        kind=op_kinds(names),
        group=part.add_groups([group or tag_group(name) for name, group, _ in described]),
        size_bytes=[size for _, _, size in described],
    )
    return ops.take(np.argsort(start, kind="stable"))
