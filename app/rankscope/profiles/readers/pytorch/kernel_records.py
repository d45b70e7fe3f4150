"""Shapes for the kernels of a PyTorch trace, which records them on the host's operators instead.

aten::linear [8, 64] [32, 64]            on a GPU, the kernel takes the shapes of the innermost operator around its
  aten::addmm [32] [8, 64] [64, 32]      launch, and that operator's FLOP;
    cudaLaunchKernel  ->  gemm_kernel    on a CPU, aten::linear itself is the kernel, with the FLOP of all inside it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count, zip_longest
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.operators.records import KernelDetails, KernelRecords
from rankscope.profiles.operators.signature import Signature, Tensor, dtype_named
from rankscope.profiles.operators.work import has_flop_formula, work_of
from rankscope.profiles.readers.chrome_trace.events import UNREADABLE, EventStream, TraceEvent, arguments, whole_number
from rankscope.profiles.readers.chrome_trace.spans import (
    STEP_PREFIX,
    Gatherer,
    SpanRows,
    enclosing,
    innermost,
    launch_rows,
    outermost,
)
from rankscope.progress import Progress

_KERNEL, _LAUNCH, _OPERATOR = "kernel", "launch", "operator"
_SORTS = {
    "kernel": _KERNEL,
    **dict.fromkeys(("cuda_runtime", "cuda_driver", "runtime"), _LAUNCH),
    **dict.fromkeys(("cpu_op", "operator"), _OPERATOR),
}
_NOTHING = msgspec.Raw(b"[]")
_Key = tuple[str, bytes, bytes, bytes]  # an operator's name, and the JSON of its dimensions, types and values


class _InputArguments(msgspec.Struct, gc=False):
    dims: msgspec.Raw = msgspec.field(default=_NOTHING, name="Input Dims")
    old_dims: msgspec.Raw = msgspec.field(default=_NOTHING, name="Input dims")
    types: msgspec.Raw = msgspec.field(default=_NOTHING, name="Input type")
    values: msgspec.Raw = msgspec.field(default=_NOTHING, name="Concrete Inputs")


class _EventArguments(_InputArguments, gc=False):
    """All that is wanted of them, since each pass over a trace's arguments costs as much as parsing it."""

    rank: int = UNKNOWN
    correlation: int = UNKNOWN
    external_id: int = msgspec.field(default=UNKNOWN, name="External id")


_decode_inputs = msgspec.json.Decoder(_InputArguments).decode
_decode_arguments = msgspec.json.Decoder(list[_EventArguments]).decode


def trace_records(path: Path, progress: Progress) -> KernelRecords:
    reader = _RecordReader(stream := EventStream(path, progress))
    _gather(stream, lambda _rank: reader)
    return reader.finish(progress)


def merged_trace_records(path: Path, ranks: Sequence[int], progress: Progress) -> dict[int, KernelRecords]:
    """Several ranks from one file, in one pass."""
    stream = EventStream(path, progress)
    readers = {rank: _RecordReader(stream) for rank in ranks}
    _gather(stream, readers.get)
    return {rank: readers.pop(rank).finish(progress) for rank in ranks}


def _gather(stream: EventStream, reader_of: Callable[[int], "_RecordReader | None"]) -> None:
    for batch in stream:
        events = [each for each in batch if each.ph == "X" and _sort_of(each.cat, each.name)]
        try:
            decoded = _decode_arguments(b"[%b]" % b",".join([each.args for each in events]))
        except UNREADABLE:
            decoded = list(map(_odd_arguments, events))
        rows: defaultdict[tuple[_RecordReader | None, str | None], list[int]] = defaultdict(list)
        for at, event in enumerate(events):
            rows[reader_of(decoded[at].rank), _sort_of(event.cat, event.name)].append(at)
        for (reader, sort), own in rows.items():
            if reader is not None:
                reader.add(sort, [events[at] for at in own], [decoded[at] for at in own])


def _odd_arguments(event: TraceEvent) -> _EventArguments:
    """They may be missing, or have numbers written as text."""
    inputs, found = _InputArguments(), arguments(event)
    with suppress(*UNREADABLE):
        inputs = _decode_inputs(event.args)
    numbers = (whole_number(found.get(key)) for key in ("rank", "correlation", "External id"))
    return _EventArguments(*msgspec.structs.astuple(inputs), *numbers)


def _links(numbers: Iterable[int]) -> list[int]:
    return [each if 0 <= each < 2**62 else UNKNOWN for each in numbers]


class _RecordReader:
    """`add` all of one rank's events, then `finish`."""

    def __init__(self, stream: EventStream) -> None:
        self._stream, self._spans = stream, Gatherer(stream)
        self._keys: defaultdict[_Key, int] = defaultdict(count().__next__)

    def add(self, sort: str | None, events: list[TraceEvent], decoded: list[_EventArguments]) -> None:
        external = _links(each.external_id for each in decoded)
        if sort == _OPERATOR:
            self._spans.add(sort, events, external, list(map(self._keys.__getitem__, _keys(events, decoded))))
        else:
            notes = [each % 2**31 for each in external] if sort == _KERNEL else UNKNOWN
            self._spans.add(sort, events, _links(each.correlation for each in decoded), notes)

    def finish(self, progress: Progress) -> KernelRecords:
        base_ns = self._stream.header.base_ns
        kernels, launches, operators = (self._spans.pop(sort, base_ns) for sort in (_KERNEL, _LAUNCH, _OPERATOR))
        signatures = [*(_signature(*key) for key in progress.each(self._keys)), Signature()]
        flops = np.array([work_of(each).flops for each in signatures], np.float64)
        # An operator that is counted may call another that would be, as a grouped product calls one for each group.
        counted = outermost(operators.take(flops[operators.note] > 0))
        if len(kernels):
            details = _of_kernels(kernels, launches, operators, counted, signatures, flops)
        else:
            kernels, details = operators, _of_operators(operators, counted, signatures, flops)
        return KernelRecords(kernels.start, kernels.name, list(self._spans.names), details)


@lru_cache(maxsize=16384)
def _sort_of(category: str | None, name: str) -> str | None:
    return None if name.startswith(STEP_PREFIX) else _SORTS.get((category or "").lower())


def _keys(events: list[TraceEvent], inputs: list[_EventArguments]) -> Iterable[_Key]:
    counted = set(filter(has_flop_formula, {each.name for each in events}))
    return (
        (
            event.name,
            bytes(own.old_dims if own.dims is _NOTHING else own.dims),
            bytes(own.types),
            bytes(own.values) if event.name in counted else b"[]",
        )
        for event, own in zip(events, inputs, strict=True)
    )


@lru_cache(maxsize=16384)  # ranks repeat one another
def _signature(name: str, dims: bytes, types: bytes, values: bytes) -> Signature:
    inputs = []
    for shape, dtype in zip_longest(_listed(dims), _listed(types)):
        # A list of tensors, as torch.cat and the optimizers take, is a list of shapes.
        shapes = shape if isinstance(shape, list) and shape and isinstance(shape[0], list) else [shape]
        inputs += [Tensor(_shape(each), "" if shapes is shape else dtype_named(str(dtype or ""))) for each in shapes]
    return Signature(operator=name, inputs=tuple(inputs), arguments=tuple(map(str, _listed(values))))


def _listed(text: bytes) -> list[Any]:
    with suppress(*UNREADABLE):
        return msgspec.json.decode(text, type=list)
    return []


def _shape(sizes: object) -> tuple[int, ...]:
    return tuple(sizes) if isinstance(sizes, list) and all(type(n) is int and n >= 0 for n in sizes) else ()


def _of_kernels(
    kernels: SpanRows,
    launches: SpanRows,
    operators: SpanRows,
    counted: SpanRows,
    signatures: list[Signature],
    flops: np.ndarray,
) -> KernelDetails:
    launch = launch_rows(launches, kernels.link)
    thread, moment = np.r_[launches.thread, UNKNOWN][launch], np.r_[launches.start, 0][launch]
    row = innermost(operators, thread, moment)
    # Older traces number a launch's thread differently from its operator's. Some releases write the correlation id as
    # the external id, so that counts only if the operator was running at the launch.
    linked = launch_rows(operators.replace(link=np.where(operators.link < 0, -1, operators.link % 2**31)), kernels.note)
    start, end = np.r_[operators.start, 0], np.r_[operators.end, 0]
    row = np.where((row < 0) & ((launch < 0) | ((start[linked] <= moment) & (moment <= end[linked]))), linked, row)
    call = enclosing(counted, np.r_[operators.thread, UNKNOWN][row], start[row])
    signature = np.where(call >= 0, np.r_[counted.note, UNKNOWN][call], np.r_[operators.note, UNKNOWN][row])
    signature %= len(signatures)
    own = np.where(call >= 0, 0.0, np.nan)
    longest_first = np.argsort(kernels.start - kernels.end, kind="stable")
    calls, first = np.unique(call[longest_first], return_index=True)
    longest = longest_first[first[calls >= 0]]
    own[longest] = flops[signature[longest]]
    return KernelDetails(signatures, signature, own)


def _of_operators(
    operators: SpanRows, counted: SpanRows, signatures: list[Signature], flops: np.ndarray
) -> KernelDetails:
    """The autograd engine's operators have no inputs of their own, and take those of the first inside that has."""
    signature, total = operators.note.copy(), np.zeros(len(operators))
    shaped = operators.take(np.array([each.has_shapes for each in signatures])[operators.note])
    borrowed: defaultdict[tuple[int, int], int] = defaultdict(count(len(signatures)).__next__)
    for thread in np.unique(operators.thread):
        rows = np.flatnonzero(operators.thread == thread)
        start, end = operators.start[rows], operators.end[rows]
        inner = counted.take(counted.thread == thread)
        so_far = np.r_[0, np.cumsum(flops[inner.note])]
        first, last = np.searchsorted(inner.start, start), np.searchsorted(inner.end, end, side="right")
        total[rows] = np.maximum(so_far[last] - so_far[first], 0)
        inner = shaped.take(shaped.thread == thread)
        first = np.searchsorted(inner.start, start)
        bare = (np.r_[inner.start, 0][first] > start) & (np.r_[inner.start, 0][first] < end)
        pairs = zip(signature[rows[bare]].tolist(), inner.note[first[bare]].tolist(), strict=True)
        signature[rows[bare]] = [borrowed[pair] for pair in pairs]
    lent = [replace(signatures[own], inputs=signatures[inner].inputs) for own, inner in borrowed]
    return KernelDetails([*signatures, *lent], signature, np.where(total > 0, total, np.nan))
