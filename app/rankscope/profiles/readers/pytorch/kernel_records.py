"""Shapes for the kernels of a PyTorch trace, which records them on the host's operators instead.

aten::linear [8, 64] [32, 64]            on a GPU, the kernel takes the shapes of the innermost operator around its
  aten::addmm [32] [8, 64] [64, 32]      launch, and that operator's FLOP;
    cudaLaunchKernel  ->  gemm_kernel    on a CPU, aten::linear itself is the kernel, with the FLOP of all inside it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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
from rankscope.profiles.readers.chrome_trace.events import UNREADABLE, EventStream, TraceEvent, by_rank
from rankscope.profiles.readers.chrome_trace.spans import (
    STEP_PREFIX,
    Gatherer,
    LinkReader,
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
_correlations, _external_ids = LinkReader("correlation"), LinkReader("External id")
_Key = tuple[str, bytes, bytes, bytes]  # an operator's name, and the JSON of its dimensions, types and values


class _InputArguments(msgspec.Struct, gc=False):
    dims: msgspec.Raw = msgspec.field(default=_NOTHING, name="Input Dims")
    old_dims: msgspec.Raw = msgspec.field(default=_NOTHING, name="Input dims")
    types: msgspec.Raw = msgspec.field(default=_NOTHING, name="Input type")
    values: msgspec.Raw = msgspec.field(default=_NOTHING, name="Concrete Inputs")


_decode_inputs = msgspec.json.Decoder(_InputArguments).decode
_decode_all_inputs = msgspec.json.Decoder(list[_InputArguments]).decode


def trace_records(path: Path, progress: Progress) -> KernelRecords:
    stream = EventStream(path, progress)
    reader = _RecordReader(stream)
    for batch in stream:
        reader.gather(_wanted(batch))
    return reader.finish(progress)


def merged_trace_records(path: Path, ranks: Sequence[int], progress: Progress) -> dict[int, KernelRecords]:
    """Several ranks from one file, in one pass."""
    stream = EventStream(path, progress)
    readers = {rank: _RecordReader(stream) for rank in ranks}
    for batch in stream:
        for rank, events in by_rank(_wanted(batch)).items():
            if rank in readers:
                readers[rank].gather(events)
    return {rank: readers.pop(rank).finish(progress) for rank in ranks}


def _wanted(batch: list[TraceEvent]) -> list[TraceEvent]:
    return [each for each in batch if each.ph == "X" and _sort_of(each.cat) and not each.name.startswith(STEP_PREFIX)]


class _RecordReader:
    """`gather` each batch of the rank's events, then `finish`."""

    def __init__(self, stream: EventStream) -> None:
        self._stream, self._spans = stream, Gatherer(stream)
        self._keys: defaultdict[_Key, int] = defaultdict(count().__next__)

    def gather(self, batch: list[TraceEvent]) -> None:
        spans, keys = self._spans, self._keys
        sorted_events: defaultdict[str | None, list[TraceEvent]] = defaultdict(list)
        for event in batch:
            sorted_events[_sort_of(event.cat)].append(event)
        for sort in (_KERNEL, _LAUNCH):
            if events := sorted_events[sort]:
                external = np.array(_external_ids(events)) % 2**31 if sort == _KERNEL else UNKNOWN
                spans.add(sort, events, _correlations(events), external)  # type: ignore[arg-type]
        if events := sorted_events[_OPERATOR]:
            spans.add(_OPERATOR, events, _external_ids(events), list(map(keys.__getitem__, _keys(events))))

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


@lru_cache(maxsize=256)
def _sort_of(category: str | None) -> str | None:
    return _SORTS.get((category or "").lower())


def _keys(events: list[TraceEvent]) -> Iterable[_Key]:
    try:
        inputs = _decode_all_inputs(b"[%b]" % b",".join([each.args for each in events]))
    except UNREADABLE:
        inputs = list(map(_inputs, events))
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


def _inputs(event: TraceEvent) -> _InputArguments:
    with suppress(*UNREADABLE):
        return _decode_inputs(event.args)
    return _InputArguments()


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
