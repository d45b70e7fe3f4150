"""The profiler's summary tables, which databases and JSON files hold alike, turned into columns."""

from collections.abc import Sequence

import numpy as np

from rankscope.profiles.model import Links, Ops, StepTimes, Transfers
from rankscope.profiles.naming import op_kinds, step_number, tag_group
from rankscope.profiles.part import Part

TOTAL_ROW = "Total Op Info"
Numbers = np.ndarray | Sequence[int] | int


def _labels(part: Part, steps: Sequence[str], names: Sequence[str], groups: Sequence[str]) -> dict[str, np.ndarray]:
    return {
        "step": np.fromiter(map(step_number, steps), np.int32, len(steps)),
        "name": part.add_names(names),
        "group": part.add_groups([group or tag_group(name) for name, group in zip(names, groups, strict=True)]),
    }


def summary_ops(part: Part, rank: Numbers, labels: Sequence[Sequence[str]], numbers: Sequence[Numbers]) -> Ops:
    """`labels`: step, name, group. `numbers`: start, elapsed and transit time."""
    start, elapsed, transit = (np.asarray(column, np.int64) for column in numbers)
    ops = Ops.of(
        len(start),
        **_labels(part, *labels),
        rank=rank,
        start=start,
        end=start + elapsed,
        kind=op_kinds(labels[1]),
        transit=transit,
    )
    order = np.lexsort((ops.start, ops.rank))
    return ops.take(order[((start >= 0) & (elapsed >= 0) & (ops.end >= start))[order]])


def summary_transfers(
    part: Part, rank: Numbers, labels: Sequence[Sequence[str]], numbers: Sequence[Numbers]
) -> Transfers:
    """`labels`: step, name, group, transport. `numbers`: bytes and transit time."""
    transfers = Transfers.of(
        len(labels[0]),
        **_labels(part, *labels[:3]),
        rank=rank,
        transport=part.add_names(labels[3]),
        size_bytes=numbers[0],
        transit=numbers[1],
    )
    # There is a row per packet size, each repeating the operation's totals.
    keys = np.stack([transfers.rank, transfers.step, transfers.group, transfers.name, transfers.transport], axis=1)
    first = np.unique(keys, axis=0, return_index=True)[1]
    return transfers.take(first[transfers.size_bytes[first] > 0])


def summary_links(part: Part, labels: Sequence[Sequence[str]], numbers: Sequence[Numbers]) -> Links:
    """`labels`: step, sample, group, transport, op name. `numbers`: source, target, bytes and transit time."""
    steps, samples, groups, transports, names = labels
    return Links.of(
        len(steps),
        **_labels(part, steps, [name or sample for name, sample in zip(names, samples, strict=True)], groups),
        **dict(zip(("source", "target", "size_bytes", "transit"), numbers, strict=True)),
        sample=part.add_names(samples),
        transport=part.add_names(transports),
    )


def summary_step_times(rank: Numbers, steps: Sequence[str], times: dict[str, np.ndarray]) -> StepTimes:
    """A process that touched several devices has a row for each; keep the one that did the work."""
    known = {name: np.maximum(values, 0) for name, values in times.items()}
    table = StepTimes.of(len(steps), rank=rank, step=list(map(step_number, steps)), **known)
    table = table.take(np.lexsort((-(table.computing + table.communication), table.step, table.rank)))
    return table.take(np.r_[True, (np.diff(table.rank) != 0) | (np.diff(table.step) != 0)][: len(table)])
