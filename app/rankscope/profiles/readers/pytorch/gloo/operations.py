"""One rank's gloo operations: each span, completed by the call that asked for it.

main thread     c10d::_reduce_scatter_base_ [[7], [14]]      c10d::send  Concrete Inputs ['', '', '1', '0']
worker thread      gloo:all_reduce [[14]]                       gloo:send (stays on the main thread)
result          a reduce-scatter in a group of two           a send to position 1 of its group, with tag 0
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.readers.chrome_trace.events import whole_number
from rankscope.profiles.readers.pytorch.collectives import element_bytes

SEND, RECEIVE = "send", "recv"
SAME_CLOCK_NS = 50_000  # how far apart the profilers of one host may read its clock
_DRIFT = 50e-6  # between two hosts' clocks
_PROMPT_NS = 2_000_000  # a worker thread that is free takes up work within this time
_LATEST_NS = 100_000_000  # and within this on a machine that is short of cores

# By a call's name without underscores: the span that it causes, and what it is.
_CALLS = (
    ("reducescatter", "all_reduce", "reduce_scatter"),  # gloo reduces everything and keeps a slice
    ("allreduce", "all_reduce", "all_reduce"),
    ("allgather", "all_gather", "all_gather"),
    ("alltoall", "all_to_all", "all_to_all"),
    ("recv", RECEIVE, RECEIVE),
    *((each, each, each) for each in (SEND, "broadcast", "reduce", "gather", "scatter", "barrier")),
)
_SPAN_NAMES = {"recvAnySource": RECEIVE, "sparse_all_reduce": "all_reduce"}


class GlooEvent(NamedTuple):
    """What a span or a call says. A number is -1 where it says nothing, as without `record_shapes`."""

    span: str = ""  # all_reduce for gloo:all_reduce; empty for a call that causes no span
    operation: str = ""
    elements: int = UNKNOWN
    element_bytes: int = UNKNOWN
    group_size: int = UNKNOWN
    peer_position: int = UNKNOWN  # in the group
    tag: int = UNKNOWN
    repeats: bool = False  # the call causes a span for each of several tensors

    @classmethod
    def from_span(cls, name: str, given: dict[str, Any]) -> "GlooEvent":
        span = name.partition(":")[2]
        span, size = _SPAN_NAMES.get(span, span), element_bytes(str(_item(given.get("Input type"), 0)))
        return cls(span, span, _elements(given.get("Input Dims")) if size > 0 else UNKNOWN, size)

    @classmethod
    def from_call(cls, name: str, given: dict[str, Any]) -> "GlooEvent":
        word = name.removeprefix("c10d::").replace("_", "")
        span, operation = next(((span, it) for start, span, it in _CALLS if word.startswith(start)), ("", ""))
        values, shapes = given.get("Concrete Inputs"), given.get("Input Dims")
        first, second = (_elements(_item(shapes, at), _item(given.get("Input type"), at)) for at in (0, 1))
        if span in (SEND, RECEIVE):
            position, tag = (_number(_item(values, at)) for at in (2, 3))
            if "anysource" in word:
                position, tag = UNKNOWN, position
            return cls(span, operation, peer_position=position, tag=tag)
        size, elements = UNKNOWN, first if word == "allreduce" else UNKNOWN
        if operation in ("all_gather", "reduce_scatter") and min(first, second) > 0:
            size = max(first, second) // min(first, second)
            elements = second if word.endswith("base") else UNKNOWN
        elif word == "alltoallbase" and "," in (splits := str(_item(values, 3))):
            size = splits.count(",") + 1
        repeats = operation in ("all_gather", "reduce_scatter") and not word.endswith("base")
        return cls(span, operation, elements, group_size=size, repeats=repeats and word != "allgather")


class TimedEvent(NamedTuple):
    start: int
    end: int
    thread: int  # in order of creation
    event: GlooEvent


@dataclass(slots=True)
class GlooOp:
    event: GlooEvent
    launch: int
    start: int
    end: int
    thread: int
    step: int = 0
    group: "GlooGroup | None" = None
    peer: int = UNKNOWN

    @property
    def is_point_to_point(self) -> bool:
        return self.event.span in (SEND, RECEIVE)


class GlooGroup(NamedTuple):
    name: str
    members: tuple[int, ...]
    description: str

    @property
    def has_purpose(self) -> bool:
        """Whether the job said what the group is for, as a device mesh does."""
        return self.description not in ("", "default_pg")


@dataclass(eq=False)
class GlooRank:
    rank: int
    host: str
    groups: list[GlooGroup]  # in order of creation
    ops: list[GlooOp]  # by start
    steps: frozenset[int] = field(default_factory=frozenset)
    whole: bool = True  # False if the trace is cut off

    def shares_clock(self, other: "GlooRank") -> bool:
        return bool(self.host) and self.host == other.host


def with_calls(spans: Iterable[TimedEvent], calls: Sequence[TimedEvent]) -> list[GlooOp]:
    """Both are in order of start. No id ties a span to its call, so the order and the sizes do."""
    waiting: defaultdict[tuple[str, int], list[TimedEvent]] = defaultdict(list)
    repeating: dict[str, TimedEvent] = {}
    free_since: dict[int, int] = {}
    ops, called = [], 0
    for span in spans:
        event = span.event
        while called < len(calls) and (call := calls[called]).start <= span.start:
            waiting[call.event.span, call.event.elements].append(call)
            if call.event.repeats:
                repeating[call.event.span] = call
            called += 1
        queue = waiting[event.span, event.elements] or waiting[event.span, UNKNOWN]
        cause = _take(queue, span, free_since.get(span.thread, 0)) if queue else repeating.get(event.span)
        free_since[span.thread] = span.end
        if cause:
            event = cause.event._replace(elements=event.elements, element_bytes=event.element_bytes)
        launch = (cause or span).start
        # A send is under way before its span opens, and may even be over.
        start = launch if event.span in (SEND, RECEIVE) else span.start
        ops.append(GlooOp(event, launch, start, span.end, span.thread))
    return ops


def ran_together(pairs: Sequence[tuple[GlooOp, GlooOp]], same_clock: bool) -> bool:
    """Whether one offset between two ranks' clocks lets every pair overlap, as the sides of an operation must."""
    if not pairs:
        return True
    # Two threads that start at once may be recorded in either order, so one pair in fifty may be a wrong one.
    spared = len(pairs) // 50
    least = sorted(one.start - other.end for one, other in pairs)[-1 - spared]
    most = sorted(one.end - other.start for one, other in pairs)[spared]
    if same_clock:
        return least <= SAME_CLOCK_NS and most >= -SAME_CLOCK_NS
    return least - most <= _DRIFT * (max(one.end for one, _ in pairs) - min(one.start for one, _ in pairs))


def in_shared_steps(ops: Iterable[GlooOp], one: GlooRank, other: GlooRank) -> list[GlooOp]:
    shared = one.steps & other.steps
    return [op for op in ops if one.steps == other.steps or op.step in shared]


def _take(queue: list[TimedEvent], span: TimedEvent, free_since: int) -> TimedEvent | None:
    """Which waiting call a span serves. Those of other groups may be waiting for their own busy threads."""
    if span.event.span in (SEND, RECEIVE):
        return queue.pop()
    if queue[0].start < free_since and span.start - free_since < _PROMPT_NS:
        return queue.pop(0)
    # A call that this thread passed over while it was free is another's, or its span was lost.
    if span.start - max(queue[-1].end, free_since) > _LATEST_NS:
        return None
    return queue.pop(min(bisect_left(queue, span.start - _PROMPT_NS, key=lambda call: call.end), len(queue) - 1))


def _item(values: object, at: int) -> object:
    return values[at] if isinstance(values, list) and at < len(values) else None


def _number(text: object) -> int:
    return int(text) if isinstance(text, str) and text.isdecimal() and len(text) < 10 else UNKNOWN


def _elements(shapes: object, kind: object = "TensorList") -> int:
    """Of a tensor, or summed over a list of them."""
    shapes = shapes if kind == "TensorList" else [shapes] if element_bytes(str(kind)) > 0 else None
    if not isinstance(shapes, list) or not shapes:
        return UNKNOWN
    if not all(
        isinstance(each, list) and len(each) < 64 and all(whole_number(n) >= 0 for n in each) for each in shapes
    ):
        return UNKNOWN
    return sum(math.prod(map(int, each)) for each in shapes)
