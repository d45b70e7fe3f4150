"""Everything that a prediction takes from a profile. It is small, and keeps no reference to the profile."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.measured.layer_costs import LayerCosts, layer_costs
from rankscope.prediction.measured.parameters import shaped_gradient_bytes
from rankscope.prediction.measured.passes import NameKinds
from rankscope.prediction.measured.pipelines import recorded_layout, sample_steps
from rankscope.prediction.measured.sizes import axes_of_groups, recorded_sizes
from rankscope.prediction.measured.stage_costs import AxisTraffic, StageCost, stage_cost
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.strategy import Strategy
from rankscope.strategy.training import PipelineOrder, TrainingLayout

USUAL_HOST = 8  # cards


@dataclass(frozen=True)
class ProfileFacts:
    """What the user knows of the recorded job. Each overrules, or stands in for, what the profile shows."""

    strategy: Strategy | None = None
    layers: tuple[int, ...] = ()  # of each stage
    total_layers: int | None = None
    microbatches: int | None = None


@dataclass(frozen=True, eq=False)
class RecordedJob:
    """Times are medians over the steps. Those that come once in a step are the first stage's, which ends last."""

    layout: TrainingLayout
    steps_ns: tuple[float, ...]
    costs: LayerCosts
    gradients_ns: float
    optimizer_ns: float
    other_ns: float
    traffic: dict[str, AxisTraffic]
    shaped_gradient_bytes: float  # where DP is 1; 0 if unknown
    scatters: bool
    on_cpu: bool
    on_ascend: bool
    chip: str
    cards_per_host: int
    passes_named: bool  # kernel names told backward passes from forward ones
    sizes_assumed: bool
    simulated: bool


def measure_job(analysis: Analysis, facts: ProfileFacts | None = None, progress: Progress | None = None) -> RecordedJob:
    profile, facts, progress = analysis.profile, facts or ProfileFacts(), progress or Progress()
    progress.report(tr("Measuring the passes"))
    if analysis.graph is None or not len(profile.kernels):
        raise InputError(
            tr("A prediction needs each rank's kernels. Open the ranks' own profiles, not only a summary.")
        )
    kinds = NameKinds.of(profile)
    strategy, guessed = (facts.strategy, False) if facts.strategy else recorded_sizes(analysis, kinds)
    if strategy.world_size <= profile.ranks[-1]:
        text = tr("The profile has rank {rank}, which {layout} has no room for")
        raise InputError(text.format(rank=profile.ranks[-1], layout=strategy))
    steps = sample_steps(profile, analysis.graph, strategy, kinds, progress)
    layout = recorded_layout(strategy, steps, facts.microbatches)
    info, axes = profile.rank_info[profile.ranks[0]], axes_of_groups(profile, strategy)
    passes, chunks = layout.microbatches * layout.virtual_stages, layout.virtual_stages
    named = bool(len(steps[0].stages[-1].backward))
    stages: list[list[StageCost]] = []
    for stage in progress.each(range(layout.pp)):
        joined = not named and stage == layout.pp - 1 and layout.schedule is not PipelineOrder.GPIPE
        share = 1 / 3 / (passes if layout.pp == 1 else 1) if joined else None
        stages.append(
            [stage_cost(each.stages[stage], axes, passes, chunks, info.on_cpu, stage, share) for each in steps]
        )
    costs = layer_costs(stages, kinds, chunks, facts.layers, facts.total_layers)
    first, shaped = stages[0], 0.0
    if layout.dp * layout.cp == 1:
        shaped = shaped_gradient_bytes(profile, steps[-1].ranks[0], steps[-1].number, layout.microbatches, progress)
    return RecordedJob(
        layout=replace(layout, layers=costs.counts),
        steps_ns=tuple(each.length_ns for each in steps),
        costs=costs,
        gradients_ns=float(np.median([each.gradients_ns for each in first])),
        optimizer_ns=float(np.median([each.optimizer_ns for each in first])),
        other_ns=float(np.median([each.other_ns for each in first])),
        traffic={
            axis: AxisTraffic(*np.median([each.traffic[axis] for each in first], axis=0).tolist())
            for axis in ("tp", "dp", "pp")
        },
        shaped_gradient_bytes=shaped,
        scatters=first[0].scatters,
        on_cpu=info.on_cpu,
        on_ascend="ascend" in f"{info.chip} {info.reader}".lower(),
        chip=info.chip,
        cards_per_host=_cards_per_host(profile),
        passes_named=named,
        sizes_assumed=guessed,
        simulated=profile.simulated,
    )


def _cards_per_host(profile: ClusterProfile) -> int:
    """A job on one host, or one of which only some ranks were profiled, does not show how many more would fit."""
    hosts = Counter(info.host for info in profile.rank_info.values() if info.host)
    most = max(hosts.values(), default=0)
    return most if len(hosts) > 1 and most > 1 and not profile.missing_ranks else max(most, USUAL_HOST)
