"""Runs of small kernels for which a fused one exists.

Each kernel becomes a letter by its operator, and a fusion is a pattern over the letters: pow, mean, add, rsqrt, mul
is `pRaqm`, which is an RMS norm written out.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rankscope.i18n import mark

_LETTERS = {
    "B": "bmm|baddbmm|batchmatmul|matmul",
    "S": "softmax|safesoftmax",
    "R": "mean|reducemean",
    "p": "pow|pows|square",
    "q": "rsqrt",
    "Q": "(?:foreach)?sqrt",
    "a": "(?:foreach)?(?:add|adds|addlist|addscalar)",
    "m": "(?:foreach)?(?:mul|muls|mulscalar|mullist)",
    "d": "(?:foreach)?(?:div|realdiv|divscalar|divscalarlist)",
    "s": "silu|swish",
    "n": "neg",
    "c": "cat|concat|concatd",
    "k": "maskedfill|where|select|dropout|nativedropout|dropoutdomask",
    "M": "(?:foreach)?addcmul(?:scalar)?",
    "D": "(?:foreach)?addcdiv(?:scalar|scalarlist)?",
    "t": "cast|copy|to|tocopy|contiguous|clone|slice|stridedslice|transpose|tensormove",
}
_DECORATION = re.compile(r"^aten::|^aclnn.*_|v\d$|_")


class Fusion(NamedTuple):
    title: str
    pattern: str
    advice: str
    npu_advice: str
    kept: str = ""  # the letters whose time the fused kernel still takes; without any, that of the run's longest


FUSIONS = (
    Fusion(
        mark("Attention runs as separate kernels"),
        "B[tmdak]{0,6}S[tk]{0,4}B",
        mark("Use flash attention: scaled_dot_product_attention."),
        mark("Use torch_npu.npu_fusion_attention."),
        kept="B",
    ),
    Fusion(
        mark("RMS norm runs as separate kernels"),
        "t?pRaqmt?m?",
        mark("Use a fused norm: torch.nn.RMSNorm."),
        mark("Use torch_npu.npu_rms_norm."),
    ),
    Fusion(
        mark("Rotary embedding runs as separate kernels"),
        "m?t{0,2}nt?cma",
        mark("Fuse it with torch.compile."),
        mark("Use torch_npu.npu_rotary_mul."),
    ),
    Fusion(
        mark("SwiGLU runs as separate kernels"),
        "t?st?m",
        mark("Fuse it with torch.compile."),
        mark("Use torch_npu.npu_swiglu."),
    ),
    Fusion(
        mark("The Adam update runs as separate kernels"),
        "m+M+t*Q+d+a+D+",
        mark("Pass fused=True to the optimizer."),
        mark("Use torch_npu.optim.NpuFusedAdamW."),
    ),
)


@lru_cache(maxsize=16384)
def letter_of(operator: str) -> str:
    word = _DECORATION.sub("", operator[:200].lower())
    return next((letter for letter, words in _LETTERS.items() if re.fullmatch(words, word)), "-")


def fusible_time(fusion: Fusion, letters: Sequence[str], duration: np.ndarray) -> np.ndarray:
    """For each kernel, the time that fusing would save."""
    text, saved = "".join(letters), np.zeros(len(duration))
    for run in re.finditer(fusion.pattern, text):
        first, stop = run.span()
        saved[first:stop] = duration[first:stop]
        kept = [at for at in range(first, stop) if text[at] in fusion.kept]
        saved[kept or first + int(duration[first:stop].argmax())] = 0
    return saved
