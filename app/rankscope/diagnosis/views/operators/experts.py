"""The load on each rank's experts in a mixture-of-experts job, and what its imbalance costs.

A pass is one run of a layer's experts, forward or backward: tokens are dispatched, computed, and combined.

    all-to-all (8 MB sent)   grouped matmul (280 rows)   all-to-all (17 MB sent back)

A rank's load in a pass is the rows of its grouped matmul or, without shapes, the bytes that it sends back.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from math import gcd
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.graph.storage import PerRank
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.profiles.model import ClusterProfile, OpKind, Ops, is_point_to_point
from rankscope.profiles.operators.details import kernel_details
from rankscope.profiles.spool import used_names
from rankscope.progress import Progress

_GROUPED_MATMUL = re.compile(r"group(?:ed)?_?(?:matmul|gemm|mm)|GroupProblemShape", re.IGNORECASE)
_EXPERT_ROLE = re.compile(r"^(?:ep|exp)$|expert_model|tp_exp", re.IGNORECASE)
_SEQUENCE_ROLE = re.compile(r"^(?:cp|sp)|context|ulysses|sequence", re.IGNORECASE)
MIN_TOKEN_SHARE = 0.05  # of a step's largest exchange; smaller ones carry counts and probabilities, not tokens
SAME_TOTAL_WITHIN = 0.05


class LoadSource(StrEnum):
    SHAPES = "shapes"
    ALL_TO_ALL = "all_to_all"


class _ExpertPasses(NamedTuple):
    """Of one group in one step. The arrays are by [member, pass]; times are on each member's own clock."""

    ranks: list[int]
    step: int
    load: np.ndarray
    start: np.ndarray
    end: np.ndarray


@dataclass(frozen=True, eq=False)
class ExpertLoad:
    """The arrays have an entry for each pass of each rank."""

    source: LoadSource
    rank: np.ndarray
    step: np.ndarray
    layer: np.ndarray  # counted within the rank's pipeline stage
    load: np.ndarray  # rows or bytes
    mean: np.ndarray  # over the rank's expert group, in the same pass
    start: np.ndarray
    end: np.ndarray
    layers_known: bool  # False: `layer` is only the pass's position in its step
    imbalance: float  # the busiest rank's load over the mean, less 1, across all passes
    recoverable_fraction: float | None  # of step time, with every load at its mean

    def relative(self, *, by_layer: bool, step: int | None = None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Ranks, layers or steps, and the grid of load over mean load between them."""
        rows = np.flatnonzero((self.step == step) | (step is None or not by_layer))
        ranks, row = np.unique(self.rank[rows], return_inverse=True)
        columns, column = np.unique((self.layer if by_layer else self.step)[rows], return_inverse=True)
        cell, shape = row * len(columns) + column, (len(ranks), len(columns))
        load, mean = (np.bincount(cell, each[rows], shape[0] * shape[1]) for each in (self.load, self.mean))
        return ranks, columns, (load / np.where(mean > 0, mean, np.nan)).reshape(shape)


def expert_load(analysis: Analysis, progress: Progress | None = None) -> ExpertLoad | None:
    """None if the job shows no experts, or neither shapes nor sizes for them."""
    profile, progress = analysis.profile, progress or Progress()
    source, found = LoadSource.SHAPES, list(_from_shapes(profile, progress))
    # Buffers padded to a fixed capacity have one shape whatever they hold.
    if not any(np.ptp(each.load) for each in found) and (exchanged := list(_from_exchanges(profile, progress))):
        source, found = LoadSource.ALL_TO_ALL, exchanged
    if not found:
        return None
    layers = [_layers(each.load) for each in found]
    known = all(each is not None for each in layers)
    columns = []
    for passes, layer in zip(found, layers, strict=True):
        layer = layer if known and layer is not None else np.arange(passes.load.shape[1])
        place = np.array(passes.ranks)[:, None], passes.step, layer
        figures = np.broadcast_arrays(*place, passes.load, passes.load.mean(axis=0), passes.start, passes.end)
        columns.append([each.ravel() for each in figures])
    rank, step, layer, load, mean, start, end = map(np.concatenate, zip(*columns, strict=True))
    busiest, even = (sum(reduce(each.load, axis=0).sum() for each in found) for reduce in (np.max, np.mean))
    cost = _cost(analysis, rank, start, end, 1 - mean / np.where(load > 0, load, np.nan), progress)
    imbalance = float(busiest / even - 1) if even else 0.0
    return ExpertLoad(source, rank, step, layer, load, mean, start, end, known, imbalance, cost)


def no_experts_text(profile: ClusterProfile) -> str:
    lack = tr(
        "Expert load needs the shapes of grouped matrix multiplications, or the sizes of the all-to-all operations "
        "around them, from at least two ranks of an expert group."
    )
    return with_hint(lack, profile, Recordable.SHAPES)


def _grouped_names(profile: ClusterProfile) -> list[int]:
    used = used_names(profile.kernels, len(profile.names)).tolist()
    return [at for at in used if _GROUPED_MATMUL.search(profile.names[at])]


def _from_shapes(profile: ClusterProfile, progress: Progress) -> Iterator[_ExpertPasses]:
    """Grouped matmuls with no collective between them are one pass."""
    names = _grouped_names(profile)
    groups: dict[int, dict[int, np.ndarray]] = {}
    for done, rank in enumerate(profile.ranks if names else ()):
        progress.report(tr("Reading operators"), done, len(profile.ranks))
        kernels, ops = profile.kernels.of_rank(rank), profile.ops.of_rank(rank)
        rows = np.flatnonzero(np.isin(kernels.name, names) & (kernels.step >= 0))
        if not len(rows) or (group := _expert_group(profile, ops, kernels.end[rows])) is None:
            continue
        details = kernel_details(profile, rank, progress)
        tokens = details.column(
            lambda each: each.inputs[0].shape[0] if each.inputs and each.inputs[0].shape else -1, int
        )
        if (tokens[rows] < 0).all():
            return
        section = np.searchsorted(ops.start[ops.group == group], kernels.start[rows])
        first = np.flatnonzero(np.diff(section, prepend=-1))
        last = rows[np.r_[first[1:], len(rows)] - 1]
        first = rows[first]
        found = kernels.step[first], tokens[first].clip(0), kernels.start[first], kernels.end[last]
        groups.setdefault(group, {})[rank] = np.array(found)
    for members in groups.values():
        for step in profile.steps if len(members) > 1 else ():
            own = {rank: table[1:, table[0] == step] for rank, table in members.items()}
            # A rank that is sent no tokens may skip its kernels, and then its passes cannot be lined up.
            count = Counter(table.shape[1] for table in own.values()).most_common(1)[0][0]
            own = {rank: table for rank, table in own.items() if table.shape[1] == count}
            if count and len(own) > 1:
                yield _ExpertPasses(list(own), step, *np.stack(list(own.values()), axis=1))


def _expert_group(profile: ClusterProfile, ops: Ops, ends: np.ndarray) -> int | None:
    """The one that combines the experts' results: of the all-to-alls, else of the collectives, that follow them."""
    exchanges = ops.take(ops.kind == OpKind.ALL_TO_ALL)
    ops = exchanges or ops.take(~is_point_to_point(ops.kind))
    following = np.searchsorted(ops.start, ends)
    following = following[following < len(ops)]
    return int(np.bincount(ops.group[following]).argmax()) if len(following) else None


def _from_exchanges(profile: ClusterProfile, progress: Progress) -> Iterator[_ExpertPasses]:
    ops = profile.ops.take((profile.ops.kind == OpKind.ALL_TO_ALL) & (profile.ops.step >= 0))
    has_grouped = bool(len(ops) and _grouped_names(profile))
    for at in progress.each(np.unique(ops.group).tolist()):
        group, of_group = profile.groups[at], ops.take(ops.group == at)
        if _SEQUENCE_ROLE.search(group.role):
            continue
        certain = has_grouped or bool(_EXPERT_ROLE.search(group.role))
        found = [
            passes
            for step in np.unique(of_group.step).tolist()
            if (passes := _paired(of_group.take(of_group.step == step), step, len(group.members), certain=certain))
        ]
        # Sequence parallelism and embedding tables also exchange in pairs, but the same amounts every time.
        if (
            certain
            or len({each.load[:, column].tobytes() for each in found for column in range(each.load.shape[1])}) > 2
        ):
            yield from found


def _paired(ops: Ops, step: int, members: int, *, certain: bool) -> _ExpertPasses | None:
    """A dispatch and the combine after it move the same tokens, so their totals over the group are equal."""
    ranks, counts = np.unique(ops.rank, return_counts=True)
    if len(ranks) < 2 or np.ptp(counts) or (ops.size_bytes < 0).all():
        return None
    size, start, end = (each.reshape(len(ranks), -1) for each in (ops.size_bytes.clip(0), ops.start, ops.end))
    total = size.sum(axis=0)
    left, pairs = np.flatnonzero(total > MIN_TOKEN_SHARE * total.max()).tolist()[::-1], []
    while len(left) > 1:
        dispatch = left.pop()
        ratio = total[left[-1]] / total[dispatch]
        # Tokens may go out as FP8 and come back as BF16. With members missing, the totals prove nothing.
        if min(abs(ratio - 1), abs(ratio / 2 - 1)) < SAME_TOTAL_WITHIN or (certain and len(ranks) < members):
            pairs.append((dispatch, left.pop()))
    if not pairs:
        return None
    dispatches, combines = np.array(pairs).T
    return _ExpertPasses(ranks.tolist(), step, size[:, combines], end[:, dispatches], start[:, combines])


def _layers(load: np.ndarray) -> np.ndarray | None:
    """Each pass's layer, if the loads give it away.

    A backward pass has the loads of its forward pass, and backward runs through the layers in reverse. So loads
    A B C C B A D E F F E D are three layers and two micro-batches. Loads that never change show nothing.
    """
    seen: dict[bytes, int] = {}
    forward, runs, previous = [], [], None
    for column in load.T:
        is_new = column.tobytes() not in seen
        forward.append(number := seen.setdefault(column.tobytes(), len(seen)))
        if is_new:
            previous = None
        elif previous != number:  # equal for a recomputation and its backward pass
            if previous is None or number != previous - 1:
                runs.append(0)
            runs[-1] += 1
            previous = number
    if not runs or len(seen) < 2 or sum(runs) != len(seen):
        return None
    return np.array(forward) % gcd(*runs)


def _cost(
    analysis: Analysis, rank: np.ndarray, start: np.ndarray, end: np.ndarray, excess: np.ndarray, progress: Progress
) -> float | None:
    """The kernels of each pass are scaled to the mean load: a busy rank's shrink, and the others' grow."""
    if analysis.graph is None:
        return None
    order = np.lexsort((start, rank))
    rank, start, end, excess = rank[order], start[order], end[order], np.nan_to_num(excess[order])
    lanes = analysis.graph.lane_of

    def less_of(own: int) -> np.ndarray:
        lane, rows = lanes[own], slice(*np.searchsorted(rank, [own, own + 1]))
        middle = lane.start + lane.length / 2
        at = np.searchsorted(start[rows] - lane.origin, middle) - 1
        return lane.work * excess[rows][at] * ((at >= 0) & (middle <= (end[rows] - lane.origin)[at]))

    fix = Fix(work=PerRank(lanes.keys() & np.unique(rank).tolist(), less_of))
    gains = analysis.gains([fix], progress)
    return gains[0] if gains else None
