"""Files that hold several ranks, and several files that hold one."""

import json

import pytest

from rankscope import load_profile
from rankscope.errors import InputError
from rankscope.profiles.host_calls import host_calls
from rankscope.profiles.operators.details import kernel_details
from tests.profiles.trace_files import collective, launched, span, step, write_trace

ALL_REDUCE = "ncclDevKernel_AllReduce"


def rank_events(rank, at=1000):
    return [
        step(4, at, 900),
        span("cpu_op", f"aten::op{rank}", at + 5, 20),
        *launched("gemm", at + 10, at + 50, 100 + rank),
        *launched(ALL_REDUCE, at + 20, at + 400, 100, collective("allreduce", ranks=(0, 1, 2))),
        span("gpu_user_annotation", "ProfilerStep#4", at + 50, 450, pid=0, tid=7),
    ]


def write_merged(path, ranks, *, keep=lambda event: True, with_ranks=True):
    """As TraceLens does: no header, a rank on each event, and the pids moved apart."""
    events = [
        {**event, "pid": event["pid"] + rank * 10**8, "args": event["args"] | ({"rank": rank} if with_ranks else {})}
        for rank in ranks
        for event in filter(keep, rank_events(rank))
    ]
    path.write_text(json.dumps({"traceEvents": events}, indent=4))
    return path


def test_each_rank_keeps_its_own_kernels_and_calls(tmp_path):
    profile = load_profile(write_merged(tmp_path / "merged.json", [0, 2]))
    assert (profile.ranks, profile.missing_ranks) == ([0, 2], (1,))
    assert profile.kernels.duration.tolist() == [100_000, 102_000]
    assert [name for *_, name in host_calls(profile, 2, [(1_006_000, 1_007_000)])] == ["ProfilerStep#4", "aten::op2"]
    assert load_profile(tmp_path, ranks=[2]).kernels.duration.tolist() == [102_000]


def test_one_reading_gives_every_rank_its_own_operators(tmp_path):
    profile = load_profile(path := write_merged(tmp_path / "merged.json", [0, 2]))
    assert kernel_details(profile, 2)[0].operator == "aten::op2"
    path.unlink()
    assert kernel_details(profile, 0)[0].operator == "aten::op0"


def test_a_merge_of_the_devices_events_alone_keeps_its_steps(tmp_path):
    profile = load_profile(write_merged(tmp_path / "gpu.json", [0, 1, 2], keep=lambda event: event["pid"] == 0))
    assert profile.steps == [4] and profile.ops.step.tolist() == [4, 4, 4]


def test_a_cut_costs_only_the_ranks_after_it(tmp_path):
    path = write_merged(tmp_path / "merged.json", [0, 1, 2])
    path.write_text(path.read_text().rpartition("gemm")[0])
    profile = load_profile(path)
    assert (profile.ranks, profile.missing_ranks) == ([0, 1], (2,))
    assert any("cut off" in warning for warning in profile.warnings)


def test_a_merge_beside_the_ranks_own_traces_is_not_mixed_with_them(tmp_path):
    write_merged(tmp_path / "merged.json", [0, 1, 2])
    for rank in range(3):
        write_trace(tmp_path / f"{rank}.json", rank_events(rank), rank, 3, baseTimeNanoseconds=17 * 10**17)
    assert [info.path.name for info in load_profile(tmp_path).rank_info.values()] == ["0.json", "1.json", "2.json"]


def test_a_merge_without_ranks_is_not_taken_for_one_rank(tmp_path):
    with pytest.raises(InputError, match="merges several processes"):
        load_profile(write_merged(tmp_path / "merged.json", [0, 1], with_ranks=False))


@pytest.mark.parametrize(
    ("starts", "captures"),
    [
        ({"trace_5.json": 1000, "trace_10.json": 9000}, [1, 1]),
        ({"trace_0.json": 1000, "trace_1.json": 1010}, [2]),
        ({"h_7.1700000000001.pt.trace.json": 1000, "h_8.1700000000002.pt.trace.json": 9000}, [1, 1]),
        ({"a_7.1700000000001.pt.trace.json": 1000, "b_7.1700000000002.pt.trace.json": 9000}, [2]),
        ({f"w{n % 2}.170000000000{n}.pt.trace.json": 1000 + n + n // 2 * 10**7 for n in range(4)}, [2, 2]),
    ],
)
def test_files_without_a_rank_are_ranks_only_if_they_may_have_run_together(tmp_path, starts, captures):
    for name, at in starts.items():
        write_trace(tmp_path / name, rank_events(0, at), rank=None, world_size=None)
    assert [each.ranks for each in load_profile(tmp_path).captures] == captures
