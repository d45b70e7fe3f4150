import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import load_profile
from rankscope.profiles.devices import ascend_flops, bus_factor, device_named
from rankscope.profiles.model import OpKind
from rankscope.profiles.operators.details import kernel_details
from rankscope.profiles.operators.signature import Signature, Tensor
from rankscope.profiles.operators.work import Arithmetic, work_of
from tests.recordings.kept import folder_of

sizes = st.integers(1, 5000)


def tensors(*shapes, dtype="bf16", layout="ND"):
    return tuple(Tensor(shape, dtype, layout) for shape in shapes)


@given(sizes, sizes, sizes, st.booleans(), st.booleans(), st.sampled_from([(), (3,), (2, 5)]))
def test_a_matmul_counts_the_same_whichever_way_its_operands_lie(m, k, n, flip_left, flip_right, batch):
    left, right = (k, m) if flip_left else (m, k), (n, k) if flip_right else (k, n)
    call = Signature("BatchMatMulV2", inputs=tensors(batch + left, batch + right), outputs=tensors((*batch, m, n)))
    assert work_of(call).flops == 2 * m * k * n * np.prod(batch)


@given(st.lists(st.lists(st.integers(0, 9), max_size=5).map(tuple), max_size=7), st.integers(0, 6))
def test_unexpected_shapes_never_give_an_error(shapes, split):
    for name in ("MatMul", "GroupedMatmul", "FlashAttentionScore", "FlashAttentionScoreGrad", "aten::addmm"):
        assert work_of(Signature(name, inputs=tensors(*shapes[:split]), outputs=tensors(*shapes[split:]))).flops >= 0


@pytest.mark.parametrize(
    "query, key",
    [((4096, 1, 2048), (4096, 1, 1024)), ((1, 4096, 2048), (1, 4096, 1024)), ((1, 16, 4096, 128), (1, 8, 4096, 128))],
)
def test_attention_counts_the_same_in_every_layout(query, key):
    inputs, outputs = tensors(query, key, key), tensors((1, 16, 4096, 8))
    assert work_of(Signature("FlashAttentionScore", inputs=inputs, outputs=outputs)).flops == 4 * 16 * 4096**2 * 128
    masked = (*inputs, Tensor((2048, 2048), "bool"))
    work = work_of(Signature("FlashAttentionScore", inputs=masked, outputs=outputs))
    assert (work.flops, work.assumes_causal) == (2 * 16 * 4096**2 * 128, True)


def test_packed_attention_has_only_its_elements():
    call = Signature("FlashAttentionScore", inputs=tensors(*[(900, 16, 128)] * 3), outputs=tensors((900, 16, 8)))
    assert (work_of(call).flops, work_of(call).amount) == (0, 3 * 900 * 16 * 128)


def test_qwen3_matmul_flop_equal_the_reference(shared_data):
    profile = load_profile(shared_data / "ascend/qwen3-pp2dp2-4rank")
    details = kernel_details(profile, 0)
    products = np.array([work.arithmetic for work in details.works])[details.signature] == Arithmetic.MATMUL
    assert (products.sum(), details.flops[products].sum()) == (336, 10_823_317_585_920)


def test_the_database_and_the_table_describe_the_same_kernels(shared_data):
    described = []
    for name in ("ddp2-db-level1", "ddp2-text-level1"):
        details = kernel_details(load_profile(shared_data / "ascend" / name), 0, counters=True)
        described.append(sorted(details.column(lambda each: f"{each.type} {each.shapes} {each.dtype} {each.blocks}")))
        assert 0.8 < np.nanmax(details.counters["aic_mac_ratio"]) < 0.9
    assert described[0] == described[1]
    assert "MatMulV2 32×9216; 4096×9216; 4096 fp32 16" in described[0]


def test_a_cpu_operator_has_the_flop_of_the_products_inside_it():
    folder = folder_of("healthy")
    profile = load_profile(folder)
    details = kernel_details(profile, 0)
    forward = [row for row, at in enumerate(profile.kernels.of_rank(0).name) if profile.names[at] == "PacedLayer"]
    assert set(details.flops[forward]) == {2 * 16 * 64 * 64}
    assert details[forward[0]].shapes == "16×64; 64×64"


def test_a_gpu_kernel_takes_its_operators_shapes_and_the_longest_takes_the_flop(tmp_path):
    def span(category, name, start, length, thread=1, **arguments):
        return {"ph": "X", "cat": category, "name": name, "pid": 1, "tid": thread, "ts": start, "dur": length} | {
            "args": arguments
        }

    product = {"Input Dims": [[32], [8, 64], [64, 32]], "Input type": ["float"] * 3}
    events = [
        span("cpu_op", "aten::linear", 100, 50, **{"Input Dims": [[8, 64], [32, 64]]}),
        span("cpu_op", "aten::addmm", 105, 40, **product),
        span("cpu_op", "aten::copy_", 106, 5, **{"Input Dims": [[8, 32], [32]]}),
        span("cpu_op", "aten::relu", 160, 9, **{"Input Dims": [[8, 32]], "External id": 77}),
        span("cuda_runtime", "cudaLaunchKernel", 107, 1, correlation=1),
        span("cuda_runtime", "cudaLaunchKernel", 120, 1, correlation=2),
        span("cuda_runtime", "cudaLaunchKernel", 162, 1, thread=999, correlation=3),
        span("cuda_runtime", "cudaLaunchKernel", 190, 1, correlation=4),
        span("kernel", "fill", 200, 2, thread=7, correlation=1),
        span("kernel", "gemm", 210, 30, thread=7, correlation=2),
        span("kernel", "relu", 250, 3, thread=7, correlation=3, **{"External id": 77}),
        span("kernel", "stray", 260, 3, thread=7, correlation=4, **{"External id": 77}),
    ]
    (tmp_path / "rank0.pt.trace.json").write_text(json.dumps({"traceEvents": events}))
    details = kernel_details(load_profile(tmp_path), 0)
    assert details.column(lambda each: each.operator).tolist() == ["aten::addmm", "aten::addmm", "aten::relu", ""]
    np.testing.assert_equal(details.flops, [0, 2 * 8 * 64 * 32 + 8 * 32, np.nan, np.nan])
    assert details.amount[2] == 8 * 32


def test_a_rank_whose_file_is_gone_has_no_details(tmp_path):
    trace = tmp_path / "rank0.pt.trace.json.gz"
    trace.write_bytes((folder_of("healthy") / trace.name).read_bytes())
    profile = load_profile(tmp_path)
    trace.unlink()
    details = kernel_details(profile, 0)
    assert len(details) == len(profile.kernels) and not details.has_shapes


def test_devices_are_known_by_their_recorded_names_and_never_guessed():
    assert device_named("NVIDIA H100 80GB HBM3").peak_flops("bf16") == 989e12
    assert device_named("NVIDIA H100 PCIe").flops == 756e12
    assert device_named("NVIDIA H20").flops == 148e12
    assert device_named("AMD Instinct MI300X").peak_bus_bandwidth(2) == 64e9
    assert device_named("Ascend910B").flops is None
    assert [device_named(name) for name in ("", "NVIDIA RTX A1000", "NVIDIA GH200", "Tesla T4")] == [None] * 4
    assert ascend_flops(24, 1800) == pytest.approx(353.9e12, rel=1e-3)
    assert bus_factor(OpKind.ALL_REDUCE, 8) == 1.75
