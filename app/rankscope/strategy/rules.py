"""What each framework demands of a strategy. The first broken rule is the one reported."""

from rankscope.i18n import tr
from rankscope.strategy.options import (
    CP_ALGORITHMS,
    FOLDED,
    LEGACY,
    MAX_SIZE,
    MAX_WORLD_SIZE,
    Algorithm,
    MindSpeedOptions,
    StrategyError,
)
from rankscope.strategy.sizes import Sizes

SYMBOLS = {"pp": "PP", "tp": "TP", "dp": "DP", "cp": "CP", "ep": "EP", "moe_tp": "MoE-TP", "etp": "ETP"}


def checked_size(field: str, value: object) -> int:
    size = value.__index__() if hasattr(value, "__index__") and not isinstance(value, bool) else 0
    if not 1 <= size <= MAX_SIZE:
        message = tr("{name} must be a whole number from 1 to {most}, not {value}")
        raise StrategyError(message.format(name=SYMBOLS.get(field, field), most=MAX_SIZE, value=repr(value)), field)
    return size


def folds_with_pp_first(strategy: Sizes) -> bool:
    """Whether folded experts would get the same pipeline groups as the dense layers, as Megatron demands."""
    return strategy.pp == 1 or (strategy.ep == 1 and (strategy.etp or strategy.tp) == strategy.tp * strategy.cp)


def check(strategy: Sizes) -> None:
    if strategy.world_size > MAX_WORLD_SIZE:
        message = tr("TP × CP × DP × PP is {size} ranks; the limit is {most}")
        raise StrategyError(message.format(size=f"{strategy.world_size:,}", most=f"{MAX_WORLD_SIZE:,}"), "dp")
    if strategy.algorithm.is_megatron:
        _check_megatron(strategy)
    elif strategy.mindspeed is not None:
        _require_multiple("ep", "DP × CP", strategy.dp * strategy.cp, "EP", strategy.ep)
        _check_mindspeed(strategy, strategy.mindspeed)
    elif strategy.algorithm is Algorithm.MINDIE:
        _check_mindie(strategy)
    elif strategy.ep > 1:
        name, size = ("TP", strategy.tp) if strategy.cp == 1 else ("TP × CP", strategy.tp * strategy.cp)
        _require_multiple("ep", f"{name} × DP", size * strategy.dp, "EP", strategy.ep)
        _require_multiple("ep", "EP", strategy.ep, name, size)


def cautions(strategy: Sizes) -> list[str]:
    if strategy.algorithm is Algorithm.MINDIE and strategy.dp > 1 and strategy.pp > 1:
        return [tr("MindIE-LLM refuses to launch with both DP and PP above 1.")]
    if strategy.algorithm is Algorithm.VLLM and strategy.cp > 1:
        return [tr("CP is vLLM's prefill context parallelism, which version 0.11 does not have yet.")]
    return []


def _require_multiple(field: str, whole_name: str, whole: int, part_name: str, part: int) -> None:
    if whole % part:
        message = tr("{whole_name} ({whole}) must be a multiple of {part_name} ({part})")
        raise StrategyError(message.format(whole_name=whole_name, whole=whole, part_name=part_name, part=part), field)


def _require_less(field: str, size: int, bound_name: str, bound: int) -> None:
    if size >= bound:
        message = tr("{name} ({size}) must be less than {bound_name} ({bound})")
        raise StrategyError(message.format(name=field, size=size, bound_name=bound_name, bound=bound), field)


def _check_megatron(strategy: Sizes) -> None:
    if strategy.expert_layout == LEGACY:
        if strategy.etp is not None:
            raise StrategyError(tr("ETP can differ from TP only in the folded expert layout"), "etp")
        _require_multiple("ep", "DP", strategy.dp, "EP", strategy.ep)
    elif strategy.expert_layout == FOLDED:
        stage = strategy.world_size // strategy.pp
        _require_multiple("ep", "TP × CP × DP", stage, "ETP × EP", (strategy.etp or strategy.tp) * strategy.ep)
        if strategy.algorithm is Algorithm.MEGATRON_PP_FIRST and not folds_with_pp_first(strategy):
            raise StrategyError(
                tr(
                    "In the order tp-cp-pp-ep-dp, folded experts allow PP above 1 only with EP = 1 and "
                    "ETP = TP × CP; use the legacy expert layout or the other order"
                ),
                "expert_layout",
            )
    else:
        message = tr("The expert layout must be legacy or folded, not “{name}”")
        raise StrategyError(message.format(name=strategy.expert_layout), "expert_layout")


def _check_mindspeed(strategy: Sizes, options: MindSpeedOptions) -> None:
    if options.cp_algo and options.cp_algo not in CP_ALGORITHMS:
        message = tr("“{name}” is not a cp_algo; choose from {names}")
        raise StrategyError(message.format(name=options.cp_algo, names=", ".join(CP_ALGORITHMS)), "cp_algo")
    if options.use_tp2d:
        for field in ("nd1_dim1", "nd2_dim1"):
            _require_multiple(field, "TP", strategy.tp, field, checked_size(field, getattr(options, field)))
    ring_name, ring = "CP", strategy.cp
    if options.hybrid:
        degree = checked_size("ulysses_degree", options.ulysses_degree)
        _require_multiple("ulysses_degree", "CP", strategy.cp, "ulysses_degree", degree)
        if strategy.cp > 1:
            _require_less("ulysses_degree", degree, "CP", strategy.cp)
        ring_name, ring = "CP / ulysses_degree", strategy.cp // degree
    if options.windowed:
        _require_multiple("win_size", ring_name, ring, "win_size", checked_size("win_size", options.win_size))
        if strategy.cp > 1:
            _require_less("win_size", options.win_size, ring_name, ring)


def _check_mindie(strategy: Sizes) -> None:
    if strategy.cp > 1 and strategy.dp > 1:
        raise StrategyError(tr("MindIE-LLM allows CP above 1 only with DP = 1"), "cp")
    experts, dense = strategy.moe_tp * strategy.ep, strategy.world_size // strategy.pp
    if experts != dense:
        message = tr("MoE-TP × EP ({experts}) must equal {name} ({dense}); a dense model has MoE-TP = {dense}, EP = 1")
        name = "TP × DP" if strategy.cp == 1 else "TP × CP"
        raise StrategyError(message.format(experts=experts, name=name, dense=dense), "moe_tp")
