"""The recorded pipeline: its ranks, a sample of its steps, its microbatches and its schedule."""

from __future__ import annotations

from statistics import mode
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.graph.lane_building import build_lanes
from rankscope.diagnosis.graph.lanes import Lane
from rankscope.diagnosis.graph.step_graph import StepGraph
from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.measured.passes import NameKinds, RankStep
from rankscope.profiles.model import ClusterProfile, OpKind
from rankscope.progress import Progress
from rankscope.strategy import Strategy
from rankscope.strategy.training import PipelineOrder, TrainingLayout

MOST_STEPS = 12


class SampledStep(NamedTuple):
    length_ns: float
    number: int
    ranks: list[int]
    stages: list[RankStep]  # of the replica that had the most to do, which the others waited for


def sample_steps(
    profile: ClusterProfile, graph: StepGraph, strategy: Strategy, kinds: NameKinds, progress: Progress
) -> list[SampledStep]:
    lanes = {lane.rank: lane for lane in graph.lanes if len(profile.kernels.of_rank(lane.rank))}
    if not graph.has_kernels:  # when some ranks lack kernels, the graph uses nobody's
        lanes = build_lanes(profile, list(lanes), coarse=False, progress=progress).by_rank
    pipelines = [ranks for ranks in strategy.groupings["pp"].groups() if all(rank in lanes for rank in ranks)]
    if not pipelines:
        text = tr("A prediction needs every stage of one pipeline, such as ranks {ranks}. Profile those too.")
        raise InputError(text.format(ranks=", ".join(map(str, strategy.group_of("pp", min(lanes, default=0))))))
    steps, sampled = np.array(profile.steps), []
    own, lengths = _step_totals(profile, [lanes[rank] for ranks in pipelines for rank in ranks], steps)
    # A pipeline goes at its slowest stage's pace. A step that a stage lacks is not a number.
    own = own.reshape(len(pipelines), strategy.pp, -1)
    busy = own.max(axis=1) + own.mean(axis=1)
    whole = np.flatnonzero(~np.isnan(busy).all(axis=0))
    for at in progress.each(whole[np.unique(np.linspace(0, len(whole) - 1, min(len(whole), MOST_STEPS)).astype(int))]):
        ranks = pipelines[np.nanargmax(busy[:, at])]
        stages = [RankStep.cut(profile, graph, lanes[rank], steps[at], kinds) for rank in ranks]
        sampled.append(SampledStep(float(np.nanmean(lengths[:, at])), int(steps[at]), list(ranks), stages))
    if not sampled:
        raise InputError(tr("No step was recorded on every stage of a pipeline."))
    # A step that the profiler cut short would pass for a faster one.
    usual = np.median([[stage.kernels for stage in each.stages] for each in sampled], axis=0)
    return [each for each in sampled if all([stage.kernels for stage in each.stages] > 0.7 * usual)] or sampled


def _step_totals(profile: ClusterProfile, lanes: list[Lane], steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By rank and step: the time that was not spent waiting, and the step's length."""
    own, lengths = np.full((2, len(lanes), len(steps)), np.nan)
    for row, lane in enumerate(lanes):
        marks = profile.step_spans.of_rank(lane.rank)
        marked = np.flatnonzero(lane.step >= 0)
        at = np.searchsorted(steps, lane.step[marked])
        worked = np.bincount(at, lane.label[marked] >= 0, len(steps)) > 0
        own[row, worked] = np.bincount(at, (lane.work + lane.gap)[marked], len(steps))[worked]
        lengths[row, worked] = np.bincount(at, (lane.reach - lane.before)[marked], len(steps))[worked]
        if profile.rank_info[lane.rank].on_cpu:  # the host's marks are then the step itself
            marks = marks.take(marks.step >= 0)
            lengths[row, np.searchsorted(steps, marks.step)] = marks.duration
    return own, lengths


def recorded_layout(strategy: Strategy, steps: list[SampledStep], microbatches: int | None) -> TrainingLayout:
    """Without its layers. `microbatches` overrules the count."""
    count, schedule, chunks = mode(_schedule_of(each.stages) for each in steps)
    sizes = {axis: getattr(strategy, axis) for axis in ("tp", "pp", "dp", "cp", "ep")}
    return TrainingLayout(**sizes, microbatches=microbatches or count, schedule=schedule, virtual_stages=chunks)


def _schedule_of(stages: list[RankStep]) -> tuple[int, PipelineOrder, int]:
    """The microbatches, the schedule and the virtual stages."""
    first, last, pp = stages[0], stages[-1], len(stages)
    if pp == 1:
        return last.accumulated_passes(), PipelineOrder.ONE_F_ONE_B, 1
    if not len(last.exchanges()):
        raise InputError(tr("The layout has {pp} stages, but the profile shows no sends between them.").format(pp=pp))
    if not (len(first.backward) and len(last.backward)):
        # Only GPipe has an exchange between every two passes of the first stage, and all but two of the last.
        count = len(last.stretches)
        if count > 1 and count % 2 and len(first.stretches) == count + 1:
            return (count + 1) // 2, PipelineOrder.GPIPE, 1
        return count, PipelineOrder.ONE_F_ONE_B, 1
    passes, ahead = max(1, last.backward_passes()), last.forwards_at_first()
    sent_on = (last.exchanges(OpKind.SEND) < last.backward[0]).any()
    if passes > 1 and ahead >= passes and not sent_on:
        return passes, PipelineOrder.GPIPE, 1
    if ahead == 1:
        serial = passes > 1 and first.forwards_at_first() == 1
        return passes, PipelineOrder.SERIAL if serial else PipelineOrder.ONE_F_ONE_B, 1
    chunks = round((ahead - 1) / pp) + 1 if ahead < passes else passes // pp
    if chunks < 2 or passes % (chunks * pp):
        raise InputError(tr("The recorded schedule is none of GPipe, 1F1B and interleaved 1F1B."))
    return passes // chunks, PipelineOrder.INTERLEAVED, chunks
