"""Every kind of communication group that a strategy's framework creates."""

from rankscope.strategy.layout import Grouping, Layout
from rankscope.strategy.options import LEGACY, Algorithm, MindSpeedOptions
from rankscope.strategy.sizes import Sizes


def expert_axes(strategy: Sizes) -> Layout:
    """The second numbering of the same ranks, which the expert layers use."""
    tp, cp, dp, pp, ep = strategy.tp, strategy.cp, strategy.dp, strategy.pp, strategy.ep
    pp_first = strategy.algorithm is Algorithm.MEGATRON_PP_FIRST
    if strategy.algorithm is Algorithm.MINDIE:
        return Layout.of(etp=strategy.moe_tp, ep=ep, pp=pp)
    if strategy.algorithm is Algorithm.VLLM:
        inner = ep // (tp * cp) if ep > 1 else dp
        return Layout.of(tp=tp, cp=cp, pp=pp, inner=inner, outer=dp // inner)
    if strategy.expert_layout == LEGACY:
        if pp_first:
            return Layout.of(etp=tp, cp=cp, pp=pp, ep=ep, edp=dp // ep)
        return Layout.of(etp=tp, cp=cp, ep=ep, edp=dp // ep, pp=pp)
    etp = strategy.etp or tp
    edp = tp * cp * dp // (etp * ep)
    return Layout.of(etp=etp, pp=pp, ep=ep, edp=edp) if pp_first else Layout.of(etp=etp, ep=ep, edp=edp, pp=pp)


def groupings(strategy: Sizes) -> dict[str, Grouping]:
    """The plainest kinds come first, so that ranks which form several kinds of group go by the plainest name."""
    dense, experts = strategy.layout, expert_axes(strategy)
    kinds = {axis: dense.over(axis) for axis in ("tp", "pp", "dp", "cp")}
    if not strategy.algorithm.trains and strategy.cp == 1:
        del kinds["cp"]
    if strategy.algorithm is Algorithm.VLLM:
        if strategy.ep > 1:
            kinds |= {"dp": experts.over("inner"), "exp": experts.over("tp", "cp", "inner")}
        return kinds
    kinds["exp"] = experts.over("ep")
    if strategy.expert_layout != LEGACY:
        kinds["moe_tp"] = experts.over("etp")
    if strategy.algorithm is Algorithm.MINDIE:
        return kinds
    kinds |= {kind: dense.over(*kind.split("_")) for kind in ("dp_cp", "tp_cp")}
    kinds |= {"mp": dense.over("tp", "pp"), "embd": Grouping(dense, ("pp",), picks=(0, -1))}
    kinds |= {kind: dense.over(*kind.split("_")) for kind in ("tp_dp", "tp_dp_cp")}
    kinds |= {
        "tp_exp": experts.over("etp", "ep"),
        "mp_exp": experts.over("etp", "ep", "pp"),
        "dp_modulo_exp": experts.over("edp"),
    }
    if strategy.expert_layout == LEGACY or strategy.mindspeed is not None:
        kinds["dp_modulo_exp_cp"] = experts.over("edp", "cp")
    if strategy.mindspeed is not None:
        kinds |= _mindspeed_groupings(strategy, strategy.mindspeed)
    return kinds


def _mindspeed_groupings(strategy: Sizes, options: MindSpeedOptions) -> dict[str, Grouping]:
    kinds: dict[str, Grouping] = {}
    ulysses = options.ulysses_degree if options.hybrid else 1
    ring = strategy.cp // ulysses
    rings = strategy.layout.split("cp", ulysses=ulysses, ring=ring)
    if options.hybrid:
        kinds |= {"cp_ulysses": rings.over("ulysses"), "cp_ring": rings.over("ring")}
    if options.windowed:
        windows = rings.split("ring", window=options.win_size, rest=ring // options.win_size)
        kinds["cp_ring_intra"] = windows.over("window")
    if options.use_tp2d:
        for name, first in (("nd1", options.nd1_dim1), ("nd2", options.nd2_dim1)):
            plane = strategy.layout.split("tp", a=first, b=strategy.tp // first)
            kinds |= {f"{name}_dim1": plane.over("a"), f"{name}_dim2": plane.over("b")}
    return kinds
