"""Names a PyTorch trace's communication so that one collective has one group and one name on all of its members."""

import math
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any

import numpy as np

from rankscope.formatting import MAX_RANK
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import NO_STEP, OpKind, Ops
from rankscope.profiles.naming import op_kind
from rankscope.profiles.part import Part
from rankscope.profiles.readers.chrome_trace.events import whole_number
from rankscope.profiles.readers.metadata import as_rank

# Kinds whose members must all pass the same number of elements.
_EVEN_KINDS = (OpKind.ALL_REDUCE, OpKind.BROADCAST, OpKind.REDUCE)
_PAIRED_KINDS = (OpKind.SEND, OpKind.RECEIVE, OpKind.BATCH_SEND_RECEIVE)
_TYPE_BYTES = {
    **dict.fromkeys(("bool", "byte", "char", "signed char", "unsigned char"), 1),
    **dict.fromkeys(("half", "bfloat16", "short", "short int"), 2),
    **dict.fromkeys(("float", "int"), 4),
    **dict.fromkeys(("double", "long", "long int", "complexfloat"), 8),
}
# The arguments that `Call.from_arguments` and `Call.from_annotation` look at.
RECORD_KEYS = (
    *("Collective name", "Comms Id", "Seq", "In msg nelems", "dtype", "Src Rank", "Dst Rank"),
    *("Process Group Name", "Process Group ID", "Process Group Description", "Process Group Ranks"),
    *("Global rank start", "Global rank stride", "Group size"),
)
SHAPE_KEYS = ("Input Dims", "Input type")
_ARROW = re.compile(r"\d+ ?(?:->|<-) ?(\d{1,7})$")  # nccl:send 0->1, nccl:recv 1<-0


@dataclass(frozen=True, slots=True)
class Call:
    """What one event says about a collective. Text is empty, and a number -1, where it says nothing."""

    operation: str = ""
    group: str = ""
    description: str = ""
    listed_ranks: str = ""
    first_rank: int = UNKNOWN
    stride: int = UNKNOWN
    group_size: int = UNKNOWN
    elements: int = UNKNOWN
    element_bytes: int = UNKNOWN
    identity: str = ""  # the same on every member
    peer: int = UNKNOWN  # a global rank
    peer_seat: int = UNKNOWN  # a position in the group

    @classmethod
    def from_arguments(cls, given: dict[str, Any]) -> "Call":
        """From `record_param_comms`, or from a kernel that has a copy of its arguments."""
        if not (operation := str(given.get("Collective name") or "")):
            return cls()
        identities = (str(given.get(key)) for key in ("Comms Id", "Seq"))
        return cls(
            operation,
            str(given.get("Process Group Name", given.get("Process Group ID", ""))),
            str(given.get("Process Group Description") or ""),
            str(given.get("Process Group Ranks") or ""),
            first_rank=whole_number(given.get("Global rank start")),
            stride=whole_number(given.get("Global rank stride")),
            group_size=whole_number(given.get("Group size")),
            elements=whole_number(given.get("In msg nelems")),
            element_bytes=element_bytes(str(given.get("dtype"))),
            identity=next((each for each in identities if each.isdigit() and each != "0"), ""),
            peer=whole_number(given.get("Src Rank" if operation == "recv" else "Dst Rank")),
        )

    @classmethod
    def from_annotation(cls, name: str, given: dict[str, Any]) -> "Call":
        """From a span such as `nccl:all_reduce`, which has a size if shapes were recorded."""
        shape, dtype = (given.get(key) for key in SHAPE_KEYS)
        shape = shape[0] if isinstance(shape, list) and shape else None
        sized = isinstance(shape, list) and len(shape) < 64 and all(whole_number(each) >= 0 for each in shape)
        arrow = _ARROW.search(name)
        return cls(
            name.partition(":")[2].partition(" ")[0],
            elements=math.prod(map(int, shape)) if sized and shape else UNKNOWN,
            element_bytes=element_bytes(str(dtype[0])) if isinstance(dtype, list) and dtype else UNKNOWN,
            peer_seat=int(arrow[1]) if arrow else UNKNOWN,
        )

    def completed_by(self, other: "Call") -> "Call":
        gaps = [spec.name for spec in fields(self) if getattr(self, spec.name) == spec.default]
        return replace(self, **{name: getattr(other, name) for name in gaps})

    @property
    def size_bytes(self) -> int:
        size = self.elements * self.element_bytes
        return size if self.elements > 0 and 0 < size < 2**62 else UNKNOWN


@dataclass(frozen=True, slots=True)
class TracedOp:
    """A communication kernel, or a gloo operation."""

    call: Call
    name: str
    backend: str  # nccl or gloo
    step: int
    launch: int
    start: int
    end: int
    stream: int


class Groups:
    """The process groups of one trace. Groups with the same members stay apart, and so do groups with the same name."""

    def __init__(self, part: Part, distributed: dict[str, Any]) -> None:
        self._part = part
        self._world = as_rank(distributed.get("world_size")) or 0
        listed = distributed.get("pg_config")
        self._configs = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        self._by_name = {str(each[key]): each for key in ("uid", "pg_name") for each in self._configs if key in each}
        self._known: dict[tuple[object, ...], int] = {}
        for config in self._configs:
            # A group that was idle in these steps still tells the layout.
            if _role(config.get("pg_desc")) and self._configured_members(config):
                self.position(Call(group=str(config.get("pg_name", ""))), "")

    def position(self, call: Call, backend: str) -> int:
        key = (call.group, call.listed_ranks, call.first_rank, backend)
        if key not in self._known:
            self._known[key] = self._add_named(call) if call.group else self._add_unnamed(call, backend)
        return self._known[key]

    def may_be_mixed(self, activities: list[TracedOp]) -> bool:
        """Whether operations of unknown membership seem to come from several groups. NCCL gives each its own stream."""
        groups = self._part.groups
        unknown = [each for each in activities if not groups[self.position(each.call, each.backend)].recorded]
        unnamed = {(each.backend, each.stream) for each in unknown if not each.call.group}
        partial = any(1 < len(self._configured_members(each)) < self._world for each in self._configs)
        return bool(unnamed) and (partial or sum(backend == "nccl" for backend, _ in unnamed) > 1)

    def served_by(self, backend: str) -> list[tuple[str, tuple[int, ...], str]]:
        """Name, members and purpose of this rank's groups on a backend, in order of creation."""
        return [
            (str(each.get("pg_name", at)), self._configured_members(each), _role(each.get("pg_desc")))
            for at, each in enumerate(self._served(backend))
        ]

    def _served(self, backend: str) -> list[dict[str, Any]]:
        return [each for each in self._configs if backend in str(each.get("backend_config", backend))]

    def _add_named(self, call: Call) -> int:
        config = self._by_name.get(call.group, {})
        members = self._configured_members(config) or _stated_members(call)
        return self._add(str(config.get("pg_name", call.group)), members, config.get("pg_desc") or call.description)

    def _add_unnamed(self, call: Call, backend: str) -> int:
        """The members are still known if every group that the backend serves has the same ones."""
        served = self._served(backend)
        if len(served) == 1 and "pg_name" in served[0]:
            return self._add_named(replace(call, group=str(served[0]["pg_name"])))
        choices = {members for each in served if len(members := self._configured_members(each)) != 1}
        return self._add(backend, _stated_members(call) or (choices.pop() if len(choices) == 1 else ()), "")

    def _add(self, name: str, members: tuple[int, ...], description: object) -> int:
        return add_process_group(self._part, name, members, _role(description))

    def _configured_members(self, config: dict[str, Any]) -> tuple[int, ...]:
        if members := _ranks(config.get("ranks")):
            return members
        # Some versions list no ranks for a group of everyone.
        return tuple(range(self._world)) if config.get("pg_size") == self._world else ()


def add_process_group(part: Part, name: str, members: tuple[int, ...], role: str) -> int:
    key = f"pg {name} {zlib.crc32(repr(members).encode()):08x}"
    return part.add_group(f"pg {name}", key=key, role=role, members=members)


def mixed_groups_warning() -> str:
    return tr(
        "The trace does not say which process group each operation ran in, so each is matched across all "
        "ranks. That is wrong for tensor, pipeline or expert groups; PyTorch 2.4 and later name NCCL's groups"
    )


def name_operations(part: Part, groups: Groups, activities: list[TracedOp]) -> Ops:
    return name_in_groups(
        part, [(each, groups.position(each.call, each.backend)) for each in activities], part.add_names
    )


def name_in_groups(
    part: Part, placed: list[tuple[TracedOp, int]], add_names: Callable[[Sequence[str]], np.ndarray]
) -> Ops:
    """The name is the match key: the operation's own id if it has one, else its step and its place in launch order."""
    first_step = int(part.step_spans.start[0]) if len(part.step_spans) else 0
    early = [(each, group) for each, group in placed if each.step == NO_STEP and each.launch < first_step]
    later = [(each, group) for each, group in placed if each.step != NO_STEP or each.launch >= first_step]
    seen: Counter[tuple[object, ...]] = Counter()
    rows, names, seated = [], [], _groups_that_name_seats(part, placed)
    # Ranks begin recording at different moments, so what precedes the first step is counted back from it.
    for is_early, ordered in ((True, early), (False, later)):
        for each, group in sorted(ordered, key=lambda pair: (pair[0].launch, pair[0].start), reverse=is_early):
            call = each.call
            kind, label = _kind(call.operation, each.name)
            if call.identity:
                names.append(f"{label}__{call.identity}")
            else:
                size = f"_{call.elements}" if kind in _EVEN_KINDS and call.elements >= 0 else ""
                key = (group, label, each.step, is_early, size)
                seen[key] += 1
                names.append(f"{label}__{each.step}_{'-' * is_early}{seen[key]}{size}")
            peer = _peer(call, part.groups[group].members, group in seated) if kind in _PAIRED_KINDS else UNKNOWN
            rows.append((part.infos[0].rank, each.step, each.start, each.end, group, kind, peer, call.size_bytes))
    ops = Ops.from_rows(("rank", "step", "start", "end", "group", "kind", "peer", "size_bytes"), rows)
    return ops.replace(name=add_names(names)).take(np.argsort(ops.start, kind="stable"))


@lru_cache(maxsize=1024)
def _kind(operation: str, kernel: str) -> tuple[OpKind, str]:
    """The host's word decides: all-to-all runs as SendRecv, and RCCL calls every kernel Generic."""
    kind = op_kind(operation)
    if kind == OpKind.OTHER and operation in ("", "coalesced", "barrier"):
        kind = op_kind(kernel)
        if kind == OpKind.OTHER and operation == "coalesced":
            kind = OpKind.BATCH_SEND_RECEIVE
    return kind, kind.name.lower() if kind != OpKind.OTHER else operation.strip("_") or "collective"


def _groups_that_name_seats(part: Part, placed: list[tuple[TracedOp, int]]) -> set[int]:
    """PyTorch writes a peer's global rank. Numbers that make better sense as positions in the group are those."""
    own, numbers = part.infos[0].rank, defaultdict(set)
    for each, group in placed:
        if each.call.peer >= 0:
            numbers[group].add(each.call.peer)
    seated = set()
    for group, peers in numbers.items():
        members = part.groups[group].members
        if own in members and max(peers) < len(members):
            group_rank = members.index(own)
            adjacent = set(members[max(group_rank - 1, 0) : group_rank + 2]) - {own}
            in_ring = adjacent | {members[group_rank - 1], members[(group_rank + 1) % len(members)]}
            only_as_seats = {members[each] for each in peers} <= in_ring and not (peers <= in_ring and peers & adjacent)
            if only_as_seats or not peers <= set(members) - {own}:
                seated.add(group)
    return seated


def _peer(call: Call, members: tuple[int, ...], is_seat: bool) -> int:
    if is_seat and call.peer >= 0:
        return members[call.peer]
    if 0 <= call.peer <= MAX_RANK:
        return call.peer
    return members[call.peer_seat] if 0 <= call.peer_seat < len(members) else UNKNOWN


def element_bytes(dtype: str) -> int:
    name = dtype.lower().removeprefix("c10::")
    return 1 if name.startswith("float8") else _TYPE_BYTES.get(name, UNKNOWN)


def _role(description: object) -> str:
    return description if isinstance(description, str) and description != "undefined" else ""


def _ranks(values: object) -> tuple[int, ...]:
    ranks = [as_rank(each) for each in values] if isinstance(values, list) else []
    return () if None in ranks else tuple(rank for rank in ranks if rank is not None)


def _stated_members(call: Call) -> tuple[int, ...]:
    """A list of over 30 ranks is shortened with `...`, which leaves start, stride and size."""
    listed = call.listed_ranks.strip("[]").split(",")
    if members := _ranks(listed):
        return members
    first, stride = call.first_rank, call.stride
    if first < 0 and len(shown := _ranks(listed[:29])) > 1 and len(set(np.diff(shown))) == 1:
        first, stride = shown[0], shown[1] - shown[0]
    last = first + stride * (call.group_size - 1)
    return tuple(range(first, last + 1, stride)) if 0 <= first <= last <= MAX_RANK and stride > 0 else ()
