"""The strategy that a profile states, in any of the three ways it can."""

from __future__ import annotations

from typing import Any

from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.fitting import fitter_of
from rankscope.strategy.detection.traffic import survey
from rankscope.strategy.detection.variants import variants
from rankscope.strategy.options import Algorithm, StrategyError

_ARGUMENTS = {
    "tp": "tensor_model_parallel_size",
    "cp": "context_parallel_size",
    "dp": "data_parallel_size",
    "pp": "pipeline_model_parallel_size",
    "ep": "expert_model_parallel_size",
}
_BOTH_ORDERS = (Algorithm.MEGATRON, Algorithm.MEGATRON_PP_FIRST)


def recorded_strategy(profile: ClusterProfile) -> tuple[Strategy, str] | None:
    """The strategy and a sentence on where it was found. Settings that cannot hold the profile's ranks are ignored."""
    readers = (
        (_from_arguments, tr("The framework recorded these sizes in distributed_args.")),
        (_from_insight, tr("MindStudio Insight saved this strategy in the cluster database.")),
        (_from_index_columns, tr("The cluster's step table records each rank's DP, PP and TP index.")),
    )
    for read, origin in readers:
        try:
            candidates = read(profile, profile.parallel_settings)
        except (StrategyError, TypeError, ValueError, OverflowError):
            continue
        if candidates and candidates[0].world_size > max(profile.ranks, default=0):
            return _best_fitting(profile, candidates), origin
    return None


def _size(value: Any) -> int:
    return max(1, int(value or 1))


def _from_arguments(profile: ClusterProfile, settings: dict[str, Any]) -> list[Strategy]:
    if not any(key in settings for key in _ARGUMENTS.values()):
        return []
    sizes = {axis: _size(settings.get(key)) for axis, key in _ARGUMENTS.items()}
    if not settings.get(_ARGUMENTS["dp"]):
        sizes["dp"] = _size(_size(settings.get("world_size")) // (sizes["tp"] * sizes["cp"] * sizes["pp"]))
    etp = settings.get("expert_tensor_parallel_size")
    return list(variants(sizes, survey(profile).uses, _BOTH_ORDERS, _size(etp) if etp else None))


def _from_insight(profile: ClusterProfile, settings: dict[str, Any]) -> list[Strategy]:
    if "tp_size" not in settings or settings.get("level") == "undefined":
        return []
    sizes = {axis: _size(settings.get(f"{axis}_size")) for axis in _ARGUMENTS}
    try:
        algorithm = Algorithm.parse(settings.get("algorithm"))
    except StrategyError:
        algorithm = Algorithm.MEGATRON
    if algorithm.is_megatron:
        # Insight writes the default order for whatever it collected; only a user's own choice is binding.
        orders = (algorithm,) if settings.get("level") == "configured" else (algorithm, *_BOTH_ORDERS)
        return list(variants(sizes, survey(profile).uses, orders))
    return [Strategy.from_dict({**sizes, "algorithm": algorithm, "moe_tp": _size(settings.get("moe_tp_size"))})]


def _from_index_columns(_profile: ClusterProfile, settings: dict[str, Any]) -> list[Strategy]:
    rows = [[int(value) for value in row] for row in settings.get("index_columns", ())]
    if not any(any(row[1:]) for row in rows):
        return []
    dp, pp, tp = (max(row[column] for row in rows) + 1 for column in (1, 2, 3))
    candidates = [Strategy(algorithm, tp=tp, dp=dp, pp=pp) for algorithm in _BOTH_ORDERS]
    return [each for each in candidates if all(each.rank(dp=d, pp=p, tp=t) == rank for rank, d, p, t in rows)]


def _best_fitting(profile: ClusterProfile, candidates: list[Strategy]) -> Strategy:
    """Sizes say nothing of rank order or expert layout; the groups do."""
    misfits = {}
    for candidate in candidates:
        misfits[candidate] = fitter_of(profile).kinds(candidate).count("")
        if not misfits[candidate]:
            break
    return min(misfits, key=misfits.__getitem__)
