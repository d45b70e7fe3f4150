"""The shapes and counters of the simulated kernels: a transformer layer on a card of 24 cube cores."""

from typing import NamedTuple

from rankscope.simulation.job import NORMAL_MHZ

CUBE_CORES = 24
TOKENS, HIDDEN, HEADS, HEAD_SIZE, EXPERTS, EXPERT_SIZE = 8192, 4096, 16, 128, 8, 1792
EXPERT_ROWS = 8192  # on each rank, when the load is even


class KernelRecord(NamedTuple):
    """As the profiler spells it."""

    core: str
    blocks: int
    inputs: str
    dtypes: str
    outputs: str
    busiest_pipe: str
    busy_share: float

    def counters(self, duration_ns: int) -> dict[str, float]:
        counters = {self.busiest_pipe: self.busy_share}
        if self.busiest_pipe.startswith("aic"):
            cycles = round(duration_ns * NORMAL_MHZ / 1000 * self.blocks)
            counters |= {"aic_total_time": duration_ns, "aic_total_cycles": cycles}
        return counters


def _quoted(*shapes: tuple[int, ...]) -> str:
    return '"' + ";".join(",".join(map(str, shape)) for shape in shapes) + '"'


def kernel_record(name: str, load: float) -> KernelRecord:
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
        rows, experts = (round(EXPERT_ROWS * load), (EXPERTS,)) if name.startswith("Grouped") else (TOKENS, ())
        inputs = _quoted((rows, depth), (*experts, depth, columns * width))
        blocks = CUBE_CORES * 2 // 3 if name.endswith("down") and not backward else CUBE_CORES
        outputs = _quoted((rows, columns * width))
        return KernelRecord("AI_CORE", blocks, inputs, "DT_BF16;DT_BF16", outputs, "aic_mac_ratio", 0.85)
    weights = _quoted(*[(60_000_000,)] * 4)
    return KernelRecord(
        "AI_VECTOR_CORE", 2 * CUBE_CORES, weights, ";".join(["FLOAT"] * 4), weights, "aiv_mte2_ratio", 0.9
    )
