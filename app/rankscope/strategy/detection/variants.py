"""The strategies that share a set of sizes, and differ in framework, rank order or expert layout."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from rankscope.strategy.config import Strategy
from rankscope.strategy.detection.traffic import GroupUse
from rankscope.strategy.options import FOLDED, LEGACY, Algorithm, StrategyError

_PLANES: tuple[str, ...] = ("nd1_dim1", "nd2_dim1")


def variants(
    sizes: dict[str, int], uses: Sequence[GroupUse], orders: Sequence[Algorithm], etp: int | None = None
) -> Iterator[Strategy]:
    """The valid ones, likeliest first. `orders` are the Megatron algorithms to try."""
    role_sizes = {use.role: len(use.members) for use in uses if use.role and use.recorded}
    attempts: list[tuple[Algorithm, dict[str, Any]]] = []
    if Algorithm.MEGATRON in orders and (options := _mindspeed_options(role_sizes)):
        attempts.append((Algorithm.MINDSPEED, {"mindspeed": options}))
    tensor_sizes = [etp or role_sizes.get("moe_tp") or sizes["tp"], *([1] if sizes["ep"] > 1 and not etp else [])]
    for algorithm in orders:
        attempts.append((algorithm, {"expert_layout": FOLDED, "etp": tensor_sizes[0]}))
        attempts.append((algorithm, {"expert_layout": LEGACY}))
        attempts += [(algorithm, {"expert_layout": FOLDED, "etp": size}) for size in tensor_sizes[1:]]
    if Algorithm.MEGATRON_PP_FIRST in orders and sizes["ep"] > 1:
        attempts.append((Algorithm.VLLM, {}))
    for algorithm, extras in attempts:
        with suppress(StrategyError):
            yield Strategy(algorithm, **sizes, **extras)  # type: ignore[arg-type]


def _mindspeed_options(role_sizes: dict[str, int]) -> dict[str, Any]:
    """MindSpeed gives itself away by groups that Megatron does not create."""
    options: dict[str, Any] = {}
    if "cp_ring_intra" in role_sizes:
        options |= {"cp_algo": "megatron_cp_algo", "win_size": role_sizes["cp_ring_intra"]}
    if "cp_ulysses" in role_sizes:
        options |= {"cp_algo": "hybrid_cp_algo", "ulysses_degree": role_sizes["cp_ulysses"]}
    if planes := {role: size for role, size in role_sizes.items() if role in _PLANES}:
        options |= {"use_tp2d": True, **planes}
    return options
