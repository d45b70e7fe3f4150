"""The shapes and counters of the simulated kernels: a transformer layer on a card of 24 cube cores."""

from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

from rankscope.simulation.job import NORMAL_MHZ

CUBE_CORES = 24
TOKENS, HIDDEN, HEADS, HEAD_SIZE, EXPERTS, EXPERT_SIZE = 8192, 4096, 16, 128, 8, 1792
EXPERT_ROWS = 8192  # on each rank, when the load is even
PARAMETERS = 60_000_000  # on each rank
# By the start of a kernel's or operation's name: the framework's operator, and the library call inside it.
_LAUNCHERS = {
    "FlashAttentionScoreGrad": ("npu::npu_fusion_attention_grad", "aclnnFlashAttentionScoreGrad"),
    "FlashAttentionScore": ("npu::npu_fusion_attention", "aclnnFlashAttentionScore"),
    "MatMul": ("aten::matmul", "aclnnMatmul"),
    "GroupedMatmul": ("npu::npu_grouped_matmul", "aclnnGroupedMatmul"),
    "ApplyAdamW": ("npu::npu_apply_adam_w", "aclnnApplyAdamW"),
    "TransData": ("npu::npu_format_cast", "aclnnTransData"),
    "allGather": ("c10d::_allgather_base_", "HcclAllGather"),
    "reduceScatter": ("c10d::_reduce_scatter_base_", "HcclReduceScatter"),
    "allReduce": ("c10d::allreduce_", "HcclAllreduce"),
    "send": ("c10d::send", "HcclSend"),
    "receive": ("c10d::recv_", "HcclRecv"),
    "batchSendRecv": ("c10d::send", "HcclBatchSendRecv"),
}


class KernelRecord(NamedTuple):
    """As the profiler spells it."""

    core: str
    blocks: int
    inputs: str
    dtypes: str
    outputs: str
    busiest_pipe: str
    busy_share: float

    @property
    def output_bytes(self) -> int:
        """Of its last output, in 16-bit numbers."""
        return 2 * prod(map(int, self.outputs.strip('"').rpartition(";")[2].split(",")))

    def counters(self, duration_ns: int) -> dict[str, float]:
        counters = {self.busiest_pipe: self.busy_share}
        if self.busiest_pipe.startswith("aic"):
            cycles = round(duration_ns * NORMAL_MHZ / 1000 * self.blocks)
            counters |= {"aic_total_time": duration_ns, "aic_total_cycles": cycles}
        return counters


@cache
def launching_operators(name: str) -> tuple[str, str]:
    return next(pair for prefix, pair in _LAUNCHERS.items() if name.startswith(prefix))


def _quoted(*shapes: tuple[int, ...]) -> str:
    return '"' + ";".join(",".join(map(str, shape)) for shape in shapes) + '"'


def kernel_record(name: str, load: float) -> KernelRecord:
    return _record(name, round(EXPERT_ROWS * load) if name.startswith("Grouped") else TOKENS)


@lru_cache(maxsize=16384)
def _record(name: str, rows: int) -> KernelRecord:
    """A backward kernel stands for both gradients of a product, and so is twice as wide."""
    backward = name.endswith("Grad")
    name, width = name.removesuffix("Grad"), 2 if backward else 1
    if name == "FlashAttentionScore":
        states, mask, softmax = (TOKENS // 2, 2, HEADS * HEAD_SIZE), (2048, 2048), (2, HEADS, TOKENS // 2, 8)
        inputs = _quoted(*[states] * 4, mask, softmax) if backward else _quoted(states, states, states, mask)
        dtypes = "DT_BF16;" * (3 + backward) + "BOOL" + ";FLOAT" * backward
        outputs = _quoted(states, states, states) if backward else _quoted(softmax, states)
        return KernelRecord("MIX_AIC", CUBE_CORES, inputs, dtypes, outputs, "aic_mac_ratio", 0.62)
    if name.startswith(("MatMul", "GroupedMatmul")):
        depth, columns = {
            "qkv": (HIDDEN, 3 * HEADS * HEAD_SIZE // 2),
            "up": (HIDDEN, 2 * EXPERT_SIZE),
            "down": (EXPERT_SIZE, HIDDEN),
        }[name.partition("_")[2]]
        experts = (EXPERTS,) if name.startswith("Grouped") else ()
        inputs = _quoted((rows, depth), (*experts, depth, columns * width))
        blocks = CUBE_CORES * 2 // 3 if name.endswith("down") and not backward else CUBE_CORES
        outputs = _quoted((rows, columns * width))
        return KernelRecord("AI_CORE", blocks, inputs, "DT_BF16;DT_BF16", outputs, "aic_mac_ratio", 0.85)
    weights = _quoted(*[(PARAMETERS,)] * 4)
    return KernelRecord(
        "AI_VECTOR_CORE", 2 * CUBE_CORES, weights, ";".join(["FLOAT"] * 4), weights, "aiv_mte2_ratio", 0.9
    )
