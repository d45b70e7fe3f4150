"""The kernels that wait for other ranks although the profiler records them as computing."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rankscope.profiles.model import OpKind


@dataclass(frozen=True)
class KernelFamily:
    title: str
    role: str  # of the group that it usually runs in
    kind: OpKind  # OTHER where a member can finish before the last has begun
    pattern: str  # searched for in the kernel's name, in lower case and without underscores
    repeats_operation: bool = False  # the profiler also records the operation that this kernel carries out


_MATMUL = "(?:batch|grouped|quant)*matmul"

# The first that fits decides.
FAMILIES = (
    KernelFamily("HCCL", "", OpKind.OTHER, r"^(?:hccl\w*|aivkernel)$", repeats_operation=True),
    KernelFamily(
        "HCCL",
        "",
        OpKind.OTHER,
        r"^(?:all(?:reduce|gather|toall)|reduce|broadcast|scatter|send|rec|batchsend)\w*aicpukernel|^runaicpurpcsrv",
        repeats_operation=True,
    ),
    KernelFamily("DeepEP", "ep", OpKind.OTHER, r"internodell::(?:dispatch|combine|cleanlowlatency)"),
    KernelFamily(
        "DeepEP",
        "ep",
        OpKind.ALL_TO_ALL,
        r"(?:intranode|internode|deepep|deepep::elastic)::(?:(?:cached)?notify|dispatch|combine|barrier)(?!.*epilogue)",
    ),
    KernelFamily("Hybrid-EP", "ep", OpKind.ALL_TO_ALL, r"hybridep::(?:dispatch|combine|devicesync)kernel"),
    KernelFamily("pplx", "ep", OpKind.OTHER, r"^(?:dispatch|combine)kernel$|a2a(?:dispatch|combine)(?:send|recv)"),
    KernelFamily("TensorRT-LLM", "ep", OpKind.ALL_TO_ALL, r"moea2a(?:dispatch|combine)kernel|moealltoallkernel"),
    KernelFamily("MoRI", "ep", OpKind.ALL_TO_ALL, r"ep(?:dispatch|combine)(?:intranode|internode)"),
    KernelFamily(
        "MC2",
        "ep",
        OpKind.ALL_TO_ALL,
        r"moe(?:distribute|lowlatency)(?:dispatch|combine)|(?:dispatch|combine)normal|^(?:aclnn)?notifydispatch"
        r"|dispatch(?:ffn|gmm)combine|fuseddeepmoe|distributebarrier",
    ),
    KernelFamily(
        "MC2", "ep", OpKind.ALL_TO_ALL, rf"alltoallv?(?:allgather)?{_MATMUL}|matmul(?:reducescatter)?alltoall"
    ),
    KernelFamily("MC2", "tp", OpKind.ALL_REDUCE, r"matmulallreduce"),
    KernelFamily("MC2", "tp", OpKind.REDUCE_SCATTER, r"matmulreducescatter"),
    # The product goes on after the gather, so its members do not end together.
    KernelFamily("MC2", "tp", OpKind.OTHER, rf"allgather{_MATMUL}"),
    KernelFamily(
        "custom all-reduce", "tp", OpKind.REDUCE_SCATTER, r"crossdevicereducescatter|reducescattercrossdevice"
    ),
    KernelFamily(
        "custom all-reduce",
        "tp",
        OpKind.ALL_REDUCE,
        r"crossdevicereduce|(?:multimem|oneshot|twoshot)allreduce|allreduce(?:fusionkernel|prototype|oneshot|twoshot)",
    ),
    KernelFamily("LCCL", "tp", OpKind.ALL_REDUCE, r"^lc[ac]lallreduce"),
    KernelFamily("LCCL", "tp", OpKind.ALL_GATHER, r"^lc[ac]lallgather"),
    KernelFamily("LCCL", "tp", OpKind.REDUCE_SCATTER, r"^lc[ac]lreducescatter"),
    KernelFamily("custom all-reduce", "tp", OpKind.ALL_GATHER, r"multimemallgather|allgathercrossdevice"),
    KernelFamily("Userbuffers", "tp", OpKind.OTHER, r"userbuffers(?:fp16sum|pushrecv|pushsendrecv|pullrecv)"),
)
_PATTERNS = [re.compile(family.pattern) for family in FAMILIES]


@lru_cache(maxsize=16384)
def family_of(kernel_name: str) -> KernelFamily | None:
    # Template and call arguments may name any type.
    name = short_name(kernel_name, namespaces=True).lower().replace("_", "")
    return next((family for family, pattern in zip(FAMILIES, _PATTERNS, strict=True) if pattern.search(name)), None)


def short_name(kernel_name: str, *, namespaces: bool = False) -> str:
    """`combine` for `void deep_ep::intranode::combine<float, 8>(int*)`."""
    name = re.split(r"[<(]", kernel_name.replace("(anonymous namespace)::", "").removeprefix("void "), maxsplit=1)[0]
    name = name.rpartition("/")[2]  # MindSpore puts the network's scopes first
    return name if namespaces else name.rpartition("::")[2]
