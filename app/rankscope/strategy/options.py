"""The algorithms, their options, and the names that frameworks give to kinds of groups."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from rankscope.errors import InputError
from rankscope.i18n import tr

MAX_SIZE = 10_000
MAX_WORLD_SIZE = 1_000_000
LEGACY, FOLDED = "legacy", "folded"
WORLD = "world"  # the kind of a group that holds every rank


class StrategyError(InputError, ValueError):
    """A strategy that no framework would launch. `field` is the setting to look at first."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class Algorithm(StrEnum):
    MEGATRON = "megatron-lm(tp-cp-ep-dp-pp)"
    MEGATRON_PP_FIRST = "megatron-lm(tp-cp-pp-ep-dp)"
    MINDSPEED = "mindspeed(tp-cp-ep-dp-pp)"
    MINDIE = "mindie-llm(tp-dp-ep-pp-moetp)"
    VLLM = "vllm(tp-pp-dp-ep)"

    @classmethod
    def parse(cls, name: object) -> Algorithm:
        """The algorithm of this name, whatever its letter case and spacing."""
        try:
            return cls("".join(str(name).lower().split()))
        except ValueError:
            message = tr("“{name}” is not an algorithm; choose from {names}")
            raise StrategyError(message.format(name=name, names=", ".join(cls)), "algorithm") from None

    @property
    def family(self) -> str:
        return self.partition("(")[0]

    @property
    def label(self) -> str:
        spelled = {"megatron-lm": "Megatron-LM", "mindspeed": "MindSpeed", "mindie-llm": "MindIE-LLM", "vllm": "vLLM"}
        return f"{spelled[self.family]} ({self.partition('(')[2]}"

    @property
    def is_megatron(self) -> bool:
        return self.family == "megatron-lm"

    @property
    def trains(self) -> bool:
        return self not in (Algorithm.MINDIE, Algorithm.VLLM)

    @property
    def order(self) -> tuple[str, ...]:
        """The dense axes, fastest first."""
        pp_first = self in (Algorithm.MEGATRON_PP_FIRST, Algorithm.VLLM)
        return ("tp", "cp", "pp", "dp") if pp_first else ("tp", "cp", "dp", "pp")


ALGORITHMS = tuple(algorithm.value for algorithm in Algorithm)
CP_ALGORITHMS = (
    "ulysses_cp_algo",
    "megatron_cp_algo",
    "hybrid_cp_algo",
    "hybrid_adaptive_cp_algo",
    "kvallgather_cp_algo",
)


@dataclass(frozen=True)
class MindSpeedOptions:
    cp_algo: str = ""
    ulysses_degree: int = 1
    win_size: int = 1
    use_tp2d: bool = False
    nd1_dim1: int = 1
    nd2_dim1: int = 1

    @property
    def hybrid(self) -> bool:
        return self.cp_algo.startswith("hybrid")

    @property
    def windowed(self) -> bool:
        """Whether the attention ring is divided into windows."""
        return self.cp_algo in ("megatron_cp_algo", "hybrid_cp_algo") and not self.use_tp2d


_SPELLINGS = {
    "ep": "exp",
    "moe_ep": "exp",
    "ep_tp": "moe_tp",
    "moetp": "moe_tp",
    "tp_ep_mp": "tp_exp",
    "tp_ep_pp": "mp_exp",
    "ep_dp": "dp_modulo_exp",
    # Second communicators over the same ranks, which frameworks add for overlap.
    "mc2": "exp",
    "cp2": "cp",
    "pp_new_stream": "pp",
    # The descriptions of PyTorch process groups.
    "default_group": WORLD,
    "default_pg": WORLD,
    "undefined": "",
    "tensor_model_parallel_group": "tp",
    "pipeline_model_parallel_group": "pp",
    "data_parallel_group": "dp",
    "data_parallel_group_with_cp": "dp_cp",
    "context_parallel_group": "cp",
    "model_parallel_group": "mp",
    "embedding_group": "embd",
    "position_embedding_group": "pos_embd",
    "expert_model_parallel_group": "exp",
    "expert_tensor_parallel_group": "moe_tp",
    "expert_data_parallel_group": "dp_modulo_exp",
}


def canonical_kind(role: str) -> str:
    """The one name used here for a kind of group that frameworks spell in several ways."""
    kind = role.strip().lower().replace("-", "_").removeprefix("mesh_")
    return _SPELLINGS.get(kind, kind)
