"""How much work a kernel did, from its shapes.

Matrix multiplications and attention have a FLOP count; any other operator has only the size of its inputs:

    work_of(Signature(operator="aten::mm", inputs=(Tensor((4, 8)), Tensor((8, 2))))).flops == 2 * 4 * 8 * 2
"""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache, partial
from math import isqrt, prod
from typing import NamedTuple

from rankscope.profiles.operators.signature import Signature, Tensor

# A fused backward pass does five matrix products to the forward's two, since it computes the scores again.
_ATTENTION_BACKWARD = 2.5
_SOFTMAX_ROW = 8  # Ascend keeps each row's maximum and sum in eight copies


class Arithmetic(IntEnum):
    OTHER = 0
    MATMUL = 1
    ATTENTION = 2
    GROUPED_MATMUL = 3  # one product for each expert


class Work(NamedTuple):
    elements: int = 0  # of the inputs
    size_bytes: int = 0  # each input read once and each output written once
    arithmetic: Arithmetic = Arithmetic.OTHER
    flops: float = 0  # 0 where the shapes do not give it
    assumes_causal: bool = False  # the count was halved for a mask that is presumed, not recorded, to be causal

    @property
    def amount(self) -> float:
        """FLOP, else elements; 0 without shapes. Compare it only between calls of one operator."""
        return self.flops or self.elements


class _Count(NamedTuple):
    arithmetic: Arithmetic
    flops: float
    output_elements: int = 0  # for a profiler that records no outputs
    assumes_causal: bool = False


@lru_cache(maxsize=16384)
def work_of(signature: Signature) -> Work:
    elements = sum(tensor.elements for tensor in signature.inputs)
    size = sum(tensor.size_bytes for tensor in (*signature.inputs, *signature.outputs))
    formula = _formula(signature.type or signature.operator)
    try:
        count = formula(signature) if formula else None
    except (IndexError, ValueError, ZeroDivisionError, StopIteration):  # shapes that the operator is not known to take
        count = None
    if count is None or not 0 < count.flops < 2**100:
        return Work(elements, size)
    size += Tensor((count.output_elements,), signature.dtype).size_bytes
    return Work(elements, size, count.arithmetic, float(count.flops), count.assumes_causal)


def has_flop_formula(operator: str) -> bool:
    return _formula(operator) is not None


def _matrix_elements(tensor: Tensor) -> int:
    """Of one matrix of a batch. FRACTAL_NZ stores a matrix as four dimensions."""
    if not tensor.shape:
        raise ValueError
    return prod(tensor.shape[-4 if "NZ" in tensor.layout else -2 :])


def _ascend_matmul(call: Signature) -> _Count:
    """Transposes are not recorded, but MK × KN / MN is K² whichever way the operands lie."""
    left, right, result = call.inputs[0], call.inputs[1], call.outputs[0]
    depth = isqrt(_matrix_elements(left) * _matrix_elements(right) // _matrix_elements(result))
    biased = "quant" not in call.type.lower() and any(tensor.shape for tensor in call.inputs[2:3])
    return _Count(Arithmetic.MATMUL, result.elements * (2 * depth + biased))


def _ascend_grouped_matmul(call: Signature) -> _Count:
    return _Count(Arithmetic.GROUPED_MATMUL, 2 * call.inputs[0].elements * call.outputs[0].shape[-1])


def _ascend_attention(call: Signature, *, backward: bool = False) -> _Count:
    """The layout is not recorded, but the softmax statistics are always batch × heads × queries × 8.

    Packed sequences (TND) have statistics of three dimensions, and lengths that no shape gives: no count for them.
    """
    query, key, value = call.inputs[:3]
    statistics = call.inputs[4:] if backward else call.outputs
    batch, heads, queries, _ = next(t.shape for t in statistics if len(t.shape) == 4 and t.shape[3] == _SOFTMAX_ROW)
    if len(query.shape) == 4:
        keys = key.shape[2 if query.shape[1:3] == (heads, queries) else 1]
    else:
        keys = key.shape[0 if query.shape[:2] == (queries, batch) else 1]
    causal = queries == keys and any(tensor.dtype == "bool" and tensor.shape for tensor in call.inputs[3:])
    flops = 2 * query.elements * keys * (1 + value.elements / key.elements) / (2 if causal else 1)
    return _Count(Arithmetic.ATTENTION, flops * (_ATTENTION_BACKWARD if backward else 1), assumes_causal=causal)


def _torch_matmul(call: Signature, *, biased: bool = False) -> _Count:
    left, right = call.inputs[biased : biased + 2]
    results = prod(left.shape[:-1]) * right.shape[-1]
    return _Count(Arithmetic.MATMUL, results * (2 * left.shape[-1] + biased), results)


def _torch_grouped_matmul(call: Signature) -> _Count:
    left, right = call.inputs[0].shape, call.inputs[1].shape
    # Against one matrix cut into columns, each group of a batch meets only its own columns.
    results = prod(left[-2:-1] if len(left) > len(right) else left[:-1]) * right[-1]
    return _Count(Arithmetic.GROUPED_MATMUL, 2 * results * left[-1], results)


def _torch_attention(call: Signature, *, causal_at: int, backward: bool = False, sequence_axis: int = 2) -> _Count:
    """A backward operator takes the output's gradient before the query, key and value."""
    query, key, value = call.inputs[backward : backward + 3]
    if len(query.shape) != 4:
        raise ValueError
    rows, keys = prod(query.shape[:3]), key.shape[sequence_axis]
    causal = query.shape[sequence_axis] == keys and call.arguments[causal_at : causal_at + 1] == ("True",)
    flops = 2 * rows * keys * (query.shape[3] + value.shape[3]) / (2 if causal else 1)
    written = query.elements + key.elements + value.elements if backward else rows * value.shape[3]
    return _Count(Arithmetic.ATTENTION, flops * (_ATTENTION_BACKWARD if backward else 1), written)


_SDPA = "aten::_scaled_dot_product_"
# aten::linear and aten::matmul are left out, since they only call these.
_FORMULAS: tuple[tuple[str, Callable[[Signature], _Count]], ...] = (
    (r"(?i:(?:Weight)?(?:Quant)?(?:Batch)?MatMul(?:V\d)?|Gemm(?:V\d)?)", _ascend_matmul),
    (r"(?i:GroupedMatmul(?:Add|V\d)?)", _ascend_grouped_matmul),
    (r"FlashAttentionScore", _ascend_attention),
    (r"FlashAttentionScoreGrad", partial(_ascend_attention, backward=True)),
    (r"aten::(?:mm|bmm|_scaled_mm|_int_mm)", _torch_matmul),
    (r"aten::(?:addmm_?|baddbmm_?|_addmm_activation)", partial(_torch_matmul, biased=True)),
    (r"aten::_(?:scaled_)?grouped_mm", _torch_grouped_matmul),
    (_SDPA + "flash_attention(?:_for_cpu)?", partial(_torch_attention, causal_at=4)),
    (_SDPA + "(?:efficient|cudnn)_attention", partial(_torch_attention, causal_at=6)),
    (_SDPA + "flash_attention_for_cpu_backward", partial(_torch_attention, causal_at=7, backward=True)),
    (_SDPA + "(?:flash|efficient)_attention_backward", partial(_torch_attention, causal_at=11, backward=True)),
    (_SDPA + "cudnn_attention_backward", partial(_torch_attention, causal_at=14, backward=True)),
    (r"flash_attn::_flash_attn_forward", partial(_torch_attention, causal_at=5, sequence_axis=1)),
    (r"flash_attn::_flash_attn_backward", partial(_torch_attention, causal_at=11, backward=True, sequence_axis=1)),
)


@lru_cache(maxsize=4096)
def _formula(operator: str) -> Callable[[Signature], _Count] | None:
    return next((formula for pattern, formula in _FORMULAS if re.fullmatch(pattern, operator)), None)
