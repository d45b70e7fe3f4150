"""The strategy that a profile states, in any of the three ways it can."""

from __future__ import annotations

from typing import Any, NamedTuple

from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.fitting import GroupFitter, fitter_of
from rankscope.strategy.detection.traffic import Traffic, survey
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


class _RankIndices(NamedTuple):
    rank: int
    dp: int
    pp: int
    tp: int


def recorded_strategy(profile: ClusterProfile, traffic: Traffic | None = None) -> tuple[Strategy, str] | None:
    """The strategy and a sentence on where it was found. Settings that cannot hold the profile's ranks are ignored."""
    traffic = traffic or survey(profile)
    readers = (
        (_from_arguments, tr("The framework recorded these sizes in distributed_args.")),
        (_from_insight, tr("MindStudio Insight saved this strategy in the cluster database.")),
        (_from_index_columns, tr("The cluster's step table records each rank's DP, PP and TP index.")),
    )
    for read, origin in readers:
        try:
            candidates = read(profile.parallel_settings, traffic)
        except (StrategyError, TypeError, ValueError, OverflowError):
            continue
        if candidates and candidates[0].world_size > max(profile.ranks, default=0):
            return _best_fitting(fitter_of(profile, traffic), candidates), origin
    return None


def _size(value: Any) -> int:
    return max(1, int(value or 1))


def _from_arguments(settings: dict[str, Any], traffic: Traffic) -> list[Strategy]:
    if not any(key in settings for key in _ARGUMENTS.values()):
        return []
    sizes = {axis: _size(settings.get(key)) for axis, key in _ARGUMENTS.items()}
    if not settings.get(_ARGUMENTS["dp"]):
        sizes["dp"] = _size(_size(settings.get("world_size")) // (sizes["tp"] * sizes["cp"] * sizes["pp"]))
    etp = settings.get("expert_tensor_parallel_size")
    return list(variants(sizes, traffic.uses, _BOTH_ORDERS, _size(etp) if etp else None))


def _from_insight(settings: dict[str, Any], traffic: Traffic) -> list[Strategy]:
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
        return list(variants(sizes, traffic.uses, orders))
    return [Strategy.from_dict({**sizes, "algorithm": algorithm, "moe_tp": _size(settings.get("moe_tp_size"))})]


def _from_index_columns(settings: dict[str, Any], _traffic: Traffic) -> list[Strategy]:
    rows = [_RankIndices(*map(int, row)) for row in settings.get("index_columns", ())]
    if not any(row.dp or row.pp or row.tp for row in rows):
        return []
    dp, pp, tp = (max(getattr(row, axis) for row in rows) + 1 for axis in ("dp", "pp", "tp"))
    candidates = [Strategy(algorithm, tp=tp, dp=dp, pp=pp) for algorithm in _BOTH_ORDERS]
    return [each for each in candidates if all(each.rank(dp=at.dp, pp=at.pp, tp=at.tp) == at.rank for at in rows)]


def _best_fitting(fitter: GroupFitter, candidates: list[Strategy]) -> Strategy:
    """Sizes say nothing of rank order or expert layout; the groups do."""
    misfits = {}
    for candidate in candidates:
        misfits[candidate] = fitter.kinds(candidate).count("")
        if not misfits[candidate]:
            break
    return min(misfits, key=misfits.__getitem__)
