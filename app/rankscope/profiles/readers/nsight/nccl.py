"""Names NCCL's kernels so that one collective has one group and one name on all of its members.

A kernel's own name says little: all-to-all runs as SendRecv. The NVTX ranges before its launch say more.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from rankscope.formatting import MAX_RANK
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import NO_STEP, Kernels, OpKind, Ops
from rankscope.profiles.naming import op_kind
from rankscope.profiles.part import Part
from rankscope.profiles.readers.nsight.ranges import NvtxRange

_CALL = re.compile(
    r"nccl(?:AllReduce|AllGather|ReduceScatter|Broadcast|Bcast|Reduce|Send|Recv|All[tT]oAll|Gather|Scatter)"
)
_FRAMEWORK_PREFIX = "nccl:"  # PyTorch's range around its call, such as nccl:all_to_all
_PAIRED = (OpKind.SEND, OpKind.RECEIVE)


class KernelPurpose(NamedTuple):
    kind: OpKind
    communicator: int = UNKNOWN
    size_bytes: int = UNKNOWN
    peer: int = UNKNOWN


def nccl_operations(part: Part, kernels: Kernels, thread: np.ndarray, ranges: list[NvtxRange], *, sized: bool) -> Ops:
    """`thread` launched each kernel. `sized`: whether the calls on a thread are all for this GPU."""
    names = [part.names[at] for at in kernels.name]
    purposes = _completed(_purposes(kernels, thread, names, ranges), list(zip(names, kernels.stream, strict=True)))
    groups = {each.communicator: 0 for each in purposes}
    for communicator in groups:
        key = "nccl" if communicator < 0 else f"nccl {communicator:016x}"
        groups[communicator] = part.add_group(key, key=key)
    if len({stream for stream, each in zip(kernels.stream, purposes, strict=True) if each.communicator < 0}) > 1:
        text = tr(
            "The export does not say which communicator each NCCL kernel ran in, so each is matched across all ranks. "
            "That is wrong for tensor, pipeline or expert groups; export with --include-blobs=true"
        )
        part.warnings.append(text)
    return Ops.of(
        len(kernels),
        **{name: getattr(kernels, name) for name in ("rank", "step", "start", "end")},
        name=part.add_names(_match_keys(part, kernels, purposes)),
        group=[groups[each.communicator] for each in purposes],
        kind=[each.kind for each in purposes],
        size_bytes=[each.size_bytes if sized and 0 < each.size_bytes < 2**62 else UNKNOWN for each in purposes],
        peer=[each.peer if each.communicator >= 0 and each.peer <= MAX_RANK else UNKNOWN for each in purposes],
    )


def _purposes(
    kernels: Kernels, thread: np.ndarray, names: list[str], ranges: list[NvtxRange]
) -> list[KernelPurpose | None]:
    """None for a kernel whose calls were not recorded, such as one in a CUDA graph."""
    calls: defaultdict[int, list[NvtxRange]] = defaultdict(list)
    for each in ranges:
        if _CALL.fullmatch(each.name) or each.name.startswith(_FRAMEWORK_PREFIX):
            calls[each.thread].append(each)
    starts = {key: [each.start for each in own] for key, own in calls.items()}
    used: Counter[int] = Counter()
    purposes: list[KernelPurpose | None] = [None] * len(kernels)
    for row in np.argsort(kernels.launch, kind="stable").tolist():
        key, launch = int(thread[row]), int(kernels.launch[row])
        if key in calls:
            first, used[key] = used[key], bisect_right(starts[key], launch)
            if since_last_launch := calls[key][first : used[key]]:
                purposes[row] = _purpose(names[row], launch, since_last_launch)
    return purposes


def _purpose(kernel: str, launch: int, ranges: list[NvtxRange]) -> KernelPurpose:
    around = [each for each in ranges if each.end >= launch]
    # A lone call launches its kernel itself. Grouped calls return first, and ncclGroupEnd launches one for them all.
    calls = [each for each in around if _CALL.fullmatch(each.name)] or [
        each for each in ranges if _CALL.fullmatch(each.name)
    ]
    stated = [op_kind(each.name.partition(" ")[0]) for each in around if each.name.startswith(_FRAMEWORK_PREFIX)]
    kind = next((each for each in stated if each != OpKind.OTHER), None) or _kind_of_calls(calls) or op_kind(kernel)
    if not calls:
        return KernelPurpose(kind)
    sent = [each for each in calls if each.name != "ncclRecv"] or calls
    size = sum(each.payload.size_bytes for each in sent)
    communicators, peers = ({getattr(each.payload, field) for each in calls} for field in ("communicator", "peer"))
    return KernelPurpose(
        kind,
        calls[-1].payload.communicator if len(communicators) == 1 else UNKNOWN,
        # For a reduce-scatter NCCL states one member's share, and not how many members there are.
        UNKNOWN if kind == OpKind.REDUCE_SCATTER else size,
        peers.pop() if kind in _PAIRED and len(peers) == 1 else UNKNOWN,
    )


def _kind_of_calls(calls: list[NvtxRange]) -> OpKind:
    kinds = {op_kind(each.name.replace("Bcast", "Broadcast")) for each in calls}
    if kinds != set(_PAIRED):
        return kinds.pop() if len(kinds) == 1 else OpKind.OTHER
    sends, receives = (
        sorted(each.payload.peer for each in calls if each.name == name) for name in ("ncclSend", "ncclRecv")
    )
    # A pipeline stage has two neighbours at most; an all-to-all addresses every member, itself included.
    everyone = len(sends) > 2 if UNKNOWN in sends else len(sends) > 1 and sends == list(range(len(sends)))
    return OpKind.ALL_TO_ALL if everyone and sends == receives else OpKind.BATCH_SEND_RECEIVE


def _completed(purposes: list[KernelPurpose | None], kernels: list[tuple[str, int]]) -> list[KernelPurpose]:
    """A kernel without calls does what all others of its name on its stream do."""
    seen = defaultdict(set)
    for purpose, kernel in zip(purposes, kernels, strict=True):
        if purpose:
            seen[kernel].add(KernelPurpose(purpose.kind, purpose.communicator))
    return [
        purpose or (next(iter(seen[kernel])) if len(seen[kernel]) == 1 else KernelPurpose(op_kind(kernel[0])))
        for purpose, kernel in zip(purposes, kernels, strict=True)
    ]


def _match_keys(part: Part, kernels: Kernels, purposes: list[KernelPurpose]) -> list[str]:
    """Operation, step and launch order. Ranks start recording apart, so what precedes the steps counts backwards."""
    launch = np.where(kernels.launch < 0, kernels.start, kernels.launch)
    order = np.lexsort((kernels.start, launch))
    early = (kernels.step == NO_STEP) & (launch < part.step_spans.start.min(initial=2**62))
    seen: Counter[tuple[object, ...]] = Counter()
    names = [""] * len(kernels)
    for row in np.r_[order[early[order]][::-1], order[~early[order]]].tolist():
        kind, step, sign = purposes[row].kind, int(kernels.step[row]), "-" * int(early[row])
        key = (purposes[row].communicator, kind, step, sign)
        seen[key] += 1
        names[row] = f"{kind.name.lower() if kind else 'collective'}__{step}_{sign}{seen[key]}"
    return names
