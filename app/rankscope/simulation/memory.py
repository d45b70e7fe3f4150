"""A simulated rank's memory: each forward kernel's output lives until the backward pass comes back through it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rankscope.simulation.host_calls import HostTurn, Rows
from rankscope.simulation.operators import HIDDEN, PARAMETERS, TOKENS, kernel_record, launching_operators

TABLES = {
    "MEMORY_RECORD": "component INTEGER, timestamp INTEGER, totalAllocated INTEGER, totalReserved INTEGER,"
    " totalActive INTEGER, streamPtr INTEGER, deviceId INTEGER",
    "OP_MEMORY": "name INTEGER, size INTEGER, allocationTime INTEGER, releaseTime INTEGER, duration INTEGER,"
    " streamPtr INTEGER, deviceId INTEGER",
    "NPU_MEM": "type INTEGER, ddr NUMERIC, hbm NUMERIC, timestampNs INTEGER, deviceId INTEGER",
    "NPU_MODULE_MEM": "moduleId INTEGER, timestampNs INTEGER, totalReserved NUMERIC, deviceId INTEGER",
    "ENUM_MODULE": "id INTEGER PRIMARY KEY, name TEXT",
}
WEIGHT_BYTES = 18 * PARAMETERS  # 16-bit weights; 32-bit gradients, master weights and two moments
LEAKED_BYTES = TOKENS * HIDDEN * 2
_LIBRARIES = {3: ("HCCL", 400 * 2**20), 7: ("RUNTIME", 92 * 2**20)}  # by module id
_SEGMENT_BYTES, _POOL_SLACK = 20 * 2**20, 1.12
_SAMPLE_NS = 20_000_000
_STREAM = 1


class _SimulatedBlock(NamedTuple):
    operator: str
    size: int
    start: int
    end: int | None


def add_memory(
    rows: Rows, text: defaultdict[str, int], turns: list[HostTurn], loads: list[float], device: int, *, leaks: bool
) -> None:
    """`loads` is by activity."""
    blocks = list(_blocks(turns, loads, leaks=leaks))
    changes = [(each.start, each.size) for each in blocks] + [(each.end, -each.size) for each in blocks if each.end]
    time, change = np.array(sorted(changes)).T
    allocated = WEIGHT_BYTES + np.cumsum(change)
    # Steps before the capture have already filled the pool.
    warm = allocated[time <= next(turn.end for turn in reversed(turns) if turn.activity.step == 1)].max()
    reserved = (np.maximum.accumulate(allocated).clip(warm) * _POOL_SLACK // _SEGMENT_BYTES).astype(
        int
    ) * _SEGMENT_BYTES
    levels = zip(time.tolist(), allocated.tolist(), reserved.tolist(), strict=True)
    rows["MEMORY_RECORD"] = [(text["PTA"], at, used, pool, used, _STREAM, device) for at, used, pool in levels]
    rows["OP_MEMORY"] = [
        (text[operator], size, start, end, end and end - start, _STREAM, device)
        for operator, size, start, end in blocks
    ]
    rows["ENUM_MODULE"] = [(number, name) for number, (name, _) in _LIBRARIES.items()]
    for at in range(int(time[0]), int(time[-1]), _SAMPLE_NS):
        process = int(reserved[np.searchsorted(time, at)]) + sum(size for _, size in _LIBRARIES.values())
        rows["NPU_MEM"].append((text["app"], 0, process, at, device))
        rows["NPU_MODULE_MEM"] += [(number, at, size, device) for number, (_, size) in _LIBRARIES.items()]


def _blocks(turns: list[HostTurn], loads: list[float], *, leaks: bool) -> Iterator[_SimulatedBlock]:
    saved: defaultdict[tuple[int, int], list[_SimulatedBlock]] = defaultdict(list)  # by step and microbatch
    for number, activity, start, end in turns:
        if activity.role != "kernel":
            continue
        size = kernel_record(activity.name, loads[number]).output_bytes
        block = _SimulatedBlock(launching_operators(activity.name)[0], size, start + (end - start) // 4, end - 1)
        held = saved[activity.step, activity.microbatch]
        if activity.microbatch < 0:
            yield block
            if leaks:
                yield block._replace(size=LEAKED_BYTES, end=None)
        elif activity.name.endswith("Grad"):
            yield block
            yield from (each._replace(end=block.end) for each in held[-1:])
            del held[-1:]
        else:
            held.append(block)
