"""The recorded job's parallel sizes, and the axis that each of its groups serves."""

from __future__ import annotations

from math import gcd

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.measured.passes import NameKinds
from rankscope.profiles.model import ClusterProfile, OpKind, is_point_to_point
from rankscope.strategy import Algorithm, Strategy
from rankscope.strategy.detection.traffic import Purpose, survey


def recorded_sizes(analysis: Analysis, kinds: NameKinds) -> tuple[Strategy, bool]:
    """The strategy, and whether it is an assumption of our own, because detection gave none or was overruled."""
    profile, detection = analysis.profile, analysis.strategy
    if detection is None:
        return _plainest(profile), len(profile.ranks) > 1
    strategy = detection.strategy
    if not strategy.algorithm.trains:
        raise InputError(tr("Only training steps can be predicted, and this job serves a model."))
    only_dp = detection.source == "inferred" and strategy.dp == strategy.world_size and strategy.ep == 1
    if only_dp and _reduces_going_forward(profile, kinds):
        return Strategy(tp=strategy.dp), True
    return strategy, False


def _reduces_going_forward(profile: ClusterProfile, kinds: NameKinds) -> bool:
    """Whether the largest all-reduces also come before the backward pass. Gradients cannot; a shallow TP model's do."""
    rank, step = profile.ranks[0], profile.steps[len(profile.steps) // 2]
    ops, kernels = profile.ops.of_rank(rank), profile.kernels.of_rank(rank)
    ops, kernels = ops.take((ops.step == step) & (ops.kind == OpKind.ALL_REDUCE)), kernels.take(kernels.step == step)
    backward = kernels.start[kinds.backward[kernels.name]]
    if not (len(ops) and len(backward)):
        return False
    large = ops.start[ops.size_bytes >= max(ops.size_bytes.max(), 1024)]
    return bool(((large > kernels.start[0]) & (large < backward[0])).any())


def _plainest(profile: ClusterProfile) -> Strategy:
    """Ranks that share collectives are a stage, if there are sends, and replicas, unless they reduce in every layer."""
    traffic = survey(profile)
    world, sends = traffic.world_size, is_point_to_point(profile.ops.kind).any()
    shared = [
        use for use in traffic.uses if len(use.members) > 1 and use.purpose not in (Purpose.IDLE, Purpose.SENDS)
    ]  # fmt: skip
    tensor = {len(use.members) for use in shared if use.purpose is Purpose.LAYERS}
    replicas = [use for use in shared if use.purpose is not Purpose.LAYERS and len(use.members) < world]
    tp, dp = max(tensor, default=1), max((len(use.members) for use in replicas), default=1)
    if len(profile.ranks) < world or len(tensor) > 1 or world % (tp * dp if sends else tp):
        raise InputError(
            tr(
                "The profile does not show its own layout. Enter it on the Strategy page, or give --profile-sizes, "
                "such as tp=2,dp=4,pp=2."
            )
        )
    if not sends:
        return Strategy(tp=tp, dp=world // tp)
    pp_first = gcd(*(use.stride for use in replicas)) > tp
    return Strategy(
        Algorithm.MEGATRON_PP_FIRST if pp_first else Algorithm.MEGATRON, tp=tp, dp=dp, pp=world // (tp * dp)
    )


def axes_of_groups(profile: ClusterProfile, strategy: Strategy) -> np.ndarray:
    """For each group: "tp", "dp", "pp", "tokens" for context parallelism, or "" for a mixture, as is the last entry."""
    axes = []
    for group in profile.groups:
        members = [rank for rank in (*group.members[:2], *group.members[-1:]) if rank < strategy.world_size]
        places = [strategy.layout.indices(rank) for rank in members]
        varying = {axis for axis in ("tp", "cp", "dp", "pp") if len({each[axis] for each in places}) > 1}
        if varying == {"cp"}:
            axes.append("dp" if "dp" in group.role else "tokens")
        else:
            axes.append("".join(varying - {"cp"}) if len(varying - {"cp"}) == 1 else "")
    return np.array([*axes, ""], "U6")
