"""What one microbatch cost on a stage, split by how each part responds to another layout."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from rankscope.prediction.measured.passes import RankStep
from rankscope.profiles.model import OpKind, is_point_to_point

# A kernel takes this long however small its input is. On a CPU that is the dispatcher's time, under the profiler.
KERNEL_FLOOR_NS = {False: 4e3, True: 100e3}
UNNAMED_WORK_NS = 2e6  # on a CPU, a longer gap is computation outside any operator


class CostPart(IntEnum):
    WORK = 0  # grows with the tokens, and is divided by TP
    FLOOR = 1  # the kernels' fixed costs
    IDLE = 2  # the card waits for the host
    TENSOR = 3  # exposed communication of the TP group
    TOKENS = 4  # of context and expert parallelism
    SHARDS = 5  # of the DP group within every pass, as with FSDP


class AxisTraffic(NamedTuple):
    """One rank's operations along one parallel axis in a step."""

    calls: float = 0
    transfer_ns: float = 0
    size_bytes: float = 0  # 0 if not recorded
    shortest_ns: float = 0


class StageCost(NamedTuple):
    forward: np.ndarray  # by `CostPart`, for one microbatch
    backward: np.ndarray
    first_pass: np.ndarray  # [kernel, `CostPart`] for the step's first forward pass
    first_names: np.ndarray
    gradients_ns: float  # exposed
    optimizer_ns: float  # kernels after the last pass
    other_ns: float  # the rest of what happens once in a step
    traffic: dict[str, AxisTraffic]  # by "tp", "dp" and "pp"
    scatters: bool  # gradients are reduce-scattered, so each replica updates only its share


def stage_cost(
    step: RankStep, axes: np.ndarray, passes: int, chunks: int, on_cpu: bool, stage: int, forward_share: float | None
) -> StageCost:
    """`axes` names the parallel axis of each group. Give `forward_share` if the first pass cannot be told apart."""
    ops, end = step.ops, step.end
    begin = _body_start(step, passes, stage)
    axis = axes[ops.group]
    axis[is_point_to_point(ops.kind) & ~np.isin(axis, ("tp", "tokens"))] = "pp"
    axis[ops.kind == OpKind.ALL_TO_ALL] = "tokens"
    parts = np.zeros((len(step.name), len(CostPart)))
    unnamed = np.where(on_cpu & (step.idle > UNNAMED_WORK_NS), step.idle, 0)
    parts[:, CostPart.FLOOR] = np.minimum(step.work, KERNEL_FLOOR_NS[on_cpu])
    parts[:, CostPart.WORK] = step.work - parts[:, CostPart.FLOOR] + unnamed
    parts[:, CostPart.IDLE] = step.idle - unnamed
    # What comes before the first kernel and after the last happens once in a step, unless the other passes have it too.
    names = step.name[begin:end]
    opening = _recurring(unnamed[begin:end][names == names[0]], passes)
    closing = _recurring(unnamed[begin + 1 : end + 1][names == names[-1]][::-1], passes)
    parts[begin, CostPart.IDLE] = 0
    parts[begin, CostPart.WORK] -= unnamed[begin] - opening
    parts[end - 1, CostPart.WORK] += closing
    inside = (step.place >= begin) & (step.place <= end)
    kernel = np.clip(step.place - 1, begin, max(begin, end - 1))
    for name, part in (("tp", CostPart.TENSOR), ("tokens", CostPart.TOKENS)):
        np.add.at(parts[:, part], kernel[inside & (axis == name)], step.held[inside & (axis == name)])

    spent = parts[begin:end].sum(axis=1).cumsum()
    stop = max(step.first_forward[1], begin + 1)
    if forward_share is not None:
        stop = begin + 1 + int(np.abs(spent[: stop - begin] - forward_share * spent[stop - begin - 1]).argmin())
    one_pass = spent[-1] / passes
    share = float(np.clip(spent[stop - begin - 1] / one_pass, 0.05, 0.95))
    # Gradients travel during the last backward pass and after it. Earlier DP traffic comes with every microbatch.
    last_backward = begin + np.searchsorted(spent, spent[-1] - (1 - share) * one_pass * chunks)
    early = (axis == "dp") & (step.place <= last_backward)
    np.add.at(parts[:, CostPart.SHARDS], kernel[early], step.held[early])
    each = parts[begin:end].sum(axis=0) / (passes / chunks)
    first = parts[begin:stop].sum(axis=0) * chunks
    # A host-bound forward pass beside a device-bound backward pass is common, so each part has its own share.
    forward = np.minimum(first, each) if chunks == 1 else share * each

    gradients = float(step.held[(axis == "dp") & ~early].sum())
    optimizer = float(step.work[end:].sum())
    once = ~np.isin(axis, ("dp", "pp")) & ~(inside & np.isin(axis, ("tp", "tokens")))
    outside = step.own[:begin].sum() + step.idle[begin] + step.idle[end:].sum() - opening - closing
    return StageCost(
        *(forward, each - forward, parts[begin:stop], step.name[begin:stop]),
        *(gradients, optimizer, float(outside + step.paused.sum() + step.held[once].sum())),
        {name: _traffic(step, (axis == name) & (inside | (name != "tp"))) for name in ("tp", "dp", "pp")},
        bool(((axis == "dp") & (ops.kind == OpKind.REDUCE_SCATTER)).any()),
    )


def _recurring(gaps: np.ndarray, passes: int) -> float:
    """As much of the first gap as comes again in each further pass."""
    others = np.sort(gaps[1:])[::-1][: max(passes - 1, 1)]
    return float(min(gaps[0], np.median(others))) if len(others) else 0.0


def _body_start(step: RankStep, passes: int, stage: int) -> int:
    """The first kernel of the first pass: it comes after any loading, and again in every microbatch."""
    begin, end = step.first_forward
    names = step.name[: step.end]
    loading = np.flatnonzero(step.paused[begin:end])
    if stage == 0 and len(loading) and step.work[begin : begin + loading[-1]].sum() < 0.1 * step.work[begin:end].sum():
        begin += int(loading[-1])
    recurring = np.flatnonzero(np.bincount(names)[names[begin:end]] >= min(passes, 2))
    return begin + (int(recurring[0]) if len(recurring) else 0)


def _traffic(step: RankStep, chosen: np.ndarray) -> AxisTraffic:
    if not chosen.any():
        return AxisTraffic()
    transfer, sizes = step.transfer[chosen].clip(0), step.ops.size_bytes[chosen].clip(0)
    return AxisTraffic(int(chosen.sum()), float(transfer.sum()), float(sizes.sum()), float(np.quantile(transfer, 0.25)))
