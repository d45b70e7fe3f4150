"""What the profiler says of a kernel beside its name and times. Many kernels share one signature."""

from dataclasses import dataclass
from math import prod
from typing import NamedTuple

Shape = tuple[int, ...]
MAX_ELEMENTS = 2**62

_BYTES = {
    **dict.fromkeys(("fp64", "int64"), 8),
    **dict.fromkeys(("fp32", "int32"), 4),
    **dict.fromkeys(("fp16", "bf16", "int16"), 2),
    **dict.fromkeys(("fp8", "int8", "uint8", "bool"), 1),
}
_SPELLINGS = {
    "fp64": ("double", "float64"),
    "fp32": ("float", "float32"),
    "fp16": ("half", "float16"),
    "bf16": ("bfloat16",),
    "int64": ("long", "long int", "__int64"),
    "int32": ("int",),
    "int16": ("short", "short int"),
    "int8": ("signed char", "char"),
    "uint8": ("unsigned char",),
}
_DTYPES = {spelling: dtype for dtype, spellings in _SPELLINGS.items() for spelling in spellings}


def dtype_named(spelling: str) -> str:
    """`bf16` for Ascend's `DT_BF16` and PyTorch's `c10::BFloat16` alike."""
    name = spelling.strip().lower().removeprefix("dt_").removeprefix("c10::")
    return "fp8" if "float8" in name else _DTYPES.get(name, name)


class Tensor(NamedTuple):
    """An input or output. One that is absent, or a plain number, has no dimensions."""

    shape: Shape = ()
    dtype: str = ""
    layout: str = ""  # Ascend's format: ND, FRACTAL_NZ, NC1HWC0…

    @property
    def elements(self) -> int:
        return min(prod(self.shape), MAX_ELEMENTS) if self.shape else 0

    @property
    def size_bytes(self) -> int:
        return self.elements * _BYTES.get(self.dtype, 0)


@dataclass(frozen=True)
class Signature:
    """Whatever was not recorded is empty."""

    type: str = ""  # Ascend's operator type, such as MatMulV3
    operator: str = ""  # the framework's operator that launched the kernel, such as aten::mm
    inputs: tuple[Tensor, ...] = ()
    outputs: tuple[Tensor, ...] = ()
    arguments: tuple[str, ...] = ()  # the values of the inputs that are not tensors, where the FLOP count needs them
    core: str = ""  # AI_CORE, AI_VECTOR_CORE, MIX_AIC, AI_CPU…
    blocks: int = 0  # Ascend's Block Dim: the pieces that the work is cut into, each for one core
    dynamic: bool | None = None  # whether it was compiled for any shape

    @property
    def has_shapes(self) -> bool:
        return any(tensor.shape for tensor in self.inputs)

    @property
    def shapes(self) -> str:
        """The inputs, as `4096×1024; 6144×1024`."""
        return "; ".join("×".join(map(str, tensor.shape)) for tensor in self.inputs if tensor.shape)

    @property
    def dtype(self) -> str:
        """That of the first input that has dimensions."""
        return next((tensor.dtype for tensor in self.inputs if tensor.shape), "")
