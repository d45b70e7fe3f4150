"""Compares what was read with the `truth` marks that `calls.py` leaves in its traces. Needs no PyTorch."""

import json
from collections import Counter
from typing import NamedTuple

from rankscope.profiles.model import OpKind


class Operation(NamedTuple):
    rank: int
    kind: str
    members: tuple[int, ...]  # empty if unknown
    size_bytes: int
    peer: int


def true_operations(folder):
    found = Counter()
    for path in folder.iterdir():
        trace = json.loads(path.read_bytes())
        for event in trace["traceEvents"]:
            if event["name"].startswith("truth "):
                _, kind, members, size, peer = event["name"].split()
                rank = trace["distributedInfo"]["rank"]
                found[Operation(rank, kind, tuple(map(int, members)), int(size) or -1, int(peer))] += 1
    return found


def read_operations(profile):
    ops, found = profile.ops, Counter()
    columns = (each.tolist() for each in (ops.rank, ops.kind, ops.name, ops.group, ops.size_bytes, ops.peer))
    for rank, kind, name, at, size, peer in zip(*columns, strict=True):
        group = profile.groups[at]
        label = OpKind(kind).name.lower() if kind != OpKind.OTHER else profile.names[name].partition("__")[0]
        found[Operation(rank, label, group.members if group.recorded else (), size, peer)] += 1
    return found


def without_shapes(trace):
    """Leaves what the profiler writes without `record_shapes`."""
    for event in trace["traceEvents"]:
        for key in ("Concrete Inputs", "Input Dims", "Input type", "Input Strides"):
            event.get("args", {}).pop(key, None)
