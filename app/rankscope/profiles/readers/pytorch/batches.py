"""What a batch of sends and receives was. `batch_isend_irecv` runs as one kernel, which carries no arguments.

The host records each call before the kernel is launched:

    record_param_comms  send to 6, group 3
    record_param_comms  recv from 6, group 3
    cudaLaunchKernel    ncclDevKernel_SendRecv    <- a batch with rank 6, in group 3
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.readers.chrome_trace.spans import SpanRows
from rankscope.profiles.readers.pytorch.collectives import Call


def with_batches(
    described: list[Call], thread: np.ndarray, launch: np.ndarray, records: SpanRows, calls: Sequence[Call]
) -> list[Call]:
    """`described`, `thread` and `launch` are by communication kernel; a record's `note` is its position in `calls`."""
    records = records.take(np.array([call.operation in ("send", "recv") for call in calls])[records.note])
    result = list(described)
    for each in np.intersect1d(records.thread, thread):
        own, kernels = records.take(records.thread == each), np.flatnonzero(thread == each)
        kernels = kernels[np.argsort(launch[kernels], kind="stable")]
        bounds = np.r_[0, np.searchsorted(own.start, launch[kernels], side="right")].tolist()
        notes = own.note.tolist()
        for at, first, stop in zip(kernels.tolist(), bounds, bounds[1:], strict=False):
            if first < stop and (not described[at].group or described[at].operation == "coalesced"):
                result[at] = _batch([calls[note] for note in notes[first:stop]]) or described[at]
    return result


def _batch(calls: list[Call]) -> Call | None:
    if len({call.group for call in calls}) > 1:
        return None
    operations, peers = {call.operation for call in calls}, {call.peer for call in calls}
    one_way = len(operations) == 1
    elements = max(sum(max(call.elements, 0) for call in calls if call.operation == each) for each in operations)
    return replace(
        calls[0],
        operation=calls[0].operation if one_way and len(peers) == 1 else "sendrecv",
        peer=peers.pop() if len(peers) == 1 else UNKNOWN,
        elements=elements or UNKNOWN,
        identity="",
    )
