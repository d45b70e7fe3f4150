"""What the PyTorch reader makes of each kind of event."""

import gzip
from dataclasses import replace

import pytest

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze
from rankscope.diagnosis.findings import Cause, Outcome
from rankscope.profiles.host_calls import host_calls
from rankscope.profiles.model import NO_STEP, HostKind, OpKind
from rankscope.simulation import ascend_files
from rankscope.simulation.job import Fault, SimulatedJob
from tests.profiles.trace_files import (
    BASE_NS,
    PID,
    Dialect,
    collective,
    group_config,
    launched,
    span,
    step,
    write_job,
    write_trace,
)

SLOW_CARD = (Fault("compute", (2,), 0.3),)
HYBRID = SimulatedJob(tp=2, dp=2, pp=2, microbatches=2, ranks_per_host=4, clock_skew_ns=10**7, faults=SLOW_CARD)
WITHOUT_GROUPS = Dialect(arguments=False, times="integer")
WORK = [step(1, 1, 999), *launched("gemm", 10, 20, 30)]


@pytest.fixture
def read(tmp_path):
    return lambda events, **header: load_profile(write_trace(tmp_path / "trace.json", events, **header))


def names(profile, table):
    return [profile.names[at] for at in table.name]


@pytest.mark.parametrize(
    ("kernel", "kind"),
    [
        ("ncclKernel_AllReduce_RING_LL_Sum_float(ncclDevComm*, unsigned long, ncclWork*)", OpKind.ALL_REDUCE),
        ("ncclDevKernel_AllGather_RING_LL(ncclDevKernelArgsStorage<4096ul>)", OpKind.ALL_GATHER),
        ("ncclDevKernel_ReduceScatter_Sum_bf16_RING_LL", OpKind.REDUCE_SCATTER),
        ("ncclDevKernel_SendRecv", OpKind.BATCH_SEND_RECEIVE),
        ("ncclDevKernel_Generic(ncclDevKernelArgsStorage<4096ul>)", OpKind.OTHER),
        ("void rccl_main_kernel<false>(ncclDevComm*, unsigned long, ncclWork*)", OpKind.OTHER),
        ("void vllm::cross_device_reduce_1stage<__nv_bfloat16, 8>", OpKind.ALL_REDUCE),
    ],
)
def test_a_kernel_with_no_arguments_is_known_by_its_name(read, kernel, kind):
    repeat = span("gpu_user_annotation", "nccl:all_reduce", 200, 50, pid=0, tid=7)
    profile = read([*WORK, *launched(kernel, 100, 200, 50), repeat])
    assert names(profile, profile.kernels) == ["gemm"]
    assert (profile.ops.kind.tolist(), profile.ops.duration.tolist()) == ([kind], [50_000])


@pytest.mark.parametrize("kernel", ["ncclDevKernel_Generic", "ncclKernel_SendRecv_RING_SIMPLE_Sum_int8_t"])
@pytest.mark.parametrize("told_by", ["kernel", "record", "annotation"])
@pytest.mark.parametrize("launch", ["cuda_runtime", "cuda_driver"])
def test_the_host_says_that_it_is_an_all_to_all(read, kernel, told_by, launch):
    told, shape = collective("all_to_allv"), {"Input Dims": [[32, 32]], "Input type": ["float"]}
    host = {
        "record": [span("cpu_op", "record_param_comms", 90, 20, told)],
        "annotation": [span("user_annotation", "nccl:all_to_all", 95, 10, shape)],
    }.get(told_by, [])
    elsewhere = span("cpu_op", "record_param_comms", 99, 5, collective("broadcast"), tid=PID + 1)
    device = launched(kernel, 100, 200, 50, told if told_by == "kernel" else None, cat=launch)
    ops = read([*WORK, *host, elsewhere, *device]).ops
    assert (ops.kind.tolist(), ops.size_bytes.tolist()) == ([OpKind.ALL_TO_ALL], [4096])


def test_work_belongs_to_the_step_that_launched_it(read):
    earlier = span("kernel", "earlier", 5, 5, {"correlation": 1}, pid=0, tid=7)
    repeat = span("gpu_user_annotation", "ProfilerStep#1", 20, 2000, pid=0, tid=7)
    late = [*launched("late", 990, 1500, 10), *launched("next", 1010, 1600, 10)]
    profile = read([*late, *WORK, earlier, repeat, step(2, 1000, 1000), step(3, 2000, 5)])
    assert profile.kernels.step.tolist() == [NO_STEP, 1, 1, 2]
    assert profile.step_spans.step.tolist() == [1, 2]


def test_groups_with_the_same_members_stay_apart(tmp_path):
    groups = [group_config(name, [0, 1]) for name in "012"]
    for rank, order in enumerate(("12", "21")):
        kernels = [
            event
            for at, name in enumerate(order)
            for event in launched("ncclDevKernel_Generic", 100 + at, 200 + at, 50, collective("allreduce", name))
        ]
        write_trace(tmp_path / f"{rank}.json", [*WORK, *kernels], rank, groups=groups)
    analysis = analyze(load_profile(tmp_path))
    first, second, third, fourth = analysis.matching.event.tolist()
    assert first == fourth != second == third
    assert [(each.name, each.members) for each in analysis.profile.groups] == [("pg 1", (0, 1)), ("pg 2", (0, 1))]


def test_a_shortened_list_of_members_is_completed(read):
    listed = str(list(range(0, 58, 2)))[:-1] + ", ..., 126]"
    told = collective("allreduce", ranks=range(64), **{"Process Group Ranks": listed})
    profile = read([*WORK, *launched("ncclDevKernel_Generic", 100, 200, 50, told)], world_size=128)
    assert profile.groups[0].members == tuple(range(0, 128, 2))


@pytest.mark.parametrize("key", ["Seq", "Comms Id"])
def test_a_sequence_number_pairs_operations_when_a_rank_lacks_one(tmp_path, key):
    for rank, numbers in enumerate(((1, 2, 3), (1, 3))):
        kernels = [
            event
            for at in numbers
            for event in launched("ncclDevKernel_Generic", 100 + at, 200 * at, 50, collective("allreduce", **{key: at}))
        ]
        write_trace(tmp_path / f"{rank}.json", [*WORK, *kernels], rank)
    assert analyze(load_profile(tmp_path)).matching.members.tolist() == [2, 1, 2, 2, 2]


def test_without_kernels_the_outermost_operators_are_the_compute(read):
    shape = {"Input Dims": [[10]], "Input type": ["float"]}
    profile = read(
        [
            step(1, 0, 1000),
            span("user_annotation", "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", 0, 50),
            span("cpu_op", "aten::stack", 10, 20),
            span("user_annotation", "forward", 90, 300),
            span("cpu_op", "aten::linear", 100, 200),
            span("cpu_op", "aten::addmm", 100, 150),
            span("cpu_op", "AccumulateGrad", 400, 100),
            span("cpu_op", "aten::div", 410, 20),
            span("cpu_op", "c10d::allreduce_", 440, 10),
            span("user_annotation", "gloo:all_reduce", 460, 300, shape, tid=PID + 1),
            span("cpu_op", "aten::copy_", 470, 10, tid=PID + 1),
        ]
    )
    assert names(profile, profile.kernels) == ["aten::linear", "aten::div"]
    assert (profile.ops.duration.tolist(), profile.ops.size_bytes.tolist()) == ([300_000], [40])
    assert profile.pauses.kind.tolist() == [HostKind.DATALOADER]
    assert profile.step_times.computing.tolist() == [220_000]


def test_with_kernels_operators_are_host_calls(read):
    profile = read([span("cpu_op", "aten::mm", 5, 10), *WORK], baseTimeNanoseconds=BASE_NS)
    assert names(profile, profile.kernels) == ["gemm"]
    calls = host_calls(profile, 0, [(BASE_NS + 6000, BASE_NS + 7000)])
    assert [call for call in calls if "Step" not in call[2]] == [(BASE_NS + 5000, BASE_NS + 15_000, "aten::mm")]


@pytest.mark.parametrize(
    ("files", "ranks"),
    [
        (["trace_rank3.json", "trace_RANK-12.json.gz"], [3, 12]),
        (["rank_5/trace.json", "rank_7/trace.json"], [5, 7]),
        (["worker2.json", "worker10.json"], [0, 1]),
    ],
)
def test_with_no_rank_in_the_header_the_name_decides_and_a_warning_says_so(tmp_path, files, ranks):
    paths = [write_trace(tmp_path / name, WORK, rank=None, world_size=None) for name in files]
    profile = load_profile(tmp_path)
    assert {rank: info.path for rank, info in profile.rank_info.items()} == dict(zip(ranks, paths, strict=True))
    assert all(any(f"{path} records no rank" in each for each in profile.warnings) for path in paths)


def test_the_header_outranks_the_name_even_after_the_events(tmp_path):
    path = write_trace(tmp_path / "rank0.json", WORK, rank=None, world_size=None)
    text = path.read_text().replace('"distributedInfo"', '"other"')
    path.write_text(text[:-1] + ', "distributedInfo": {"rank": 6, "world_size": 8}}')
    profile = load_profile(tmp_path)
    assert (profile.ranks, profile.missing_ranks) == ([6], (0, 1, 2, 3, 4, 5, 7))


@pytest.mark.parametrize(("worker", "host"), [(f"node_a_{PID}", "node_a"), ("worker0_step_12", "")])
def test_only_the_default_file_name_tells_the_host(tmp_path, worker, host):
    info = load_profile(write_trace(tmp_path / f"{worker}.1694128201545.pt.trace.json", WORK)).rank_info[0]
    assert (info.host, info.host_name) == (host, host)


def test_two_profiling_cycles_in_one_folder_are_two_captures(tmp_path):
    for rank in range(2):
        for number, begin in ((4, 10**6), (9, 31 * 10**6)):
            events = [step(number, begin + rank, 1000), *launched("gemm", begin + 10, begin + 20, 30)]
            write_trace(tmp_path / f"r{rank}.{number}.pt.trace.json", events, rank, baseTimeNanoseconds=BASE_NS)
    loaded = [load_profile(tmp_path, capture=capture) for capture in range(2)]
    assert [(each.ranks, each.steps) for each in loaded] == [([0, 1], [9]), ([0, 1], [4])]


def test_other_json_files_are_passed_over(tmp_path):
    write_trace(tmp_path / "trace.json", WORK, world_size=1)
    (tmp_path / "config.json").write_text('{"rank": 1}')
    (tmp_path / "data.json.gz").write_bytes(gzip.compress(b"[1, 2]"))
    profile = load_profile(tmp_path)
    assert (profile.ranks, profile.warnings) == ([0], [])


@pytest.mark.parametrize(
    ("job", "dialect"),
    [
        (HYBRID, Dialect()),
        (HYBRID, Dialect(generic=True, sequence=True, times="string")),
        (HYBRID, Dialect(on_kernel=False, times="epoch")),
        (replace(HYBRID, sends="batched"), Dialect(generic=True)),
        (replace(HYBRID, tp=1, dp=8, pp=1), WITHOUT_GROUPS),
    ],
)
def test_a_job_gets_the_verdict_and_layout_that_its_ascend_profile_gets(tmp_path, job, dialect):
    write_job(job, tmp_path / "traces", dialect, ".json.gz")
    (tmp_path / "ascend").mkdir()
    ascend_files.write_job(job, tmp_path / "ascend")
    traced, reference = (analyze(load_profile(tmp_path / name)) for name in ("traces", "ascend"))
    assert traced.warnings == []
    assert traced.profile.simulated
    assert [(each.ranks, each.cause) for each in traced.verdict.findings] == [((2,), Cause.COMPUTE)]
    assert traced.verdict.recoverable_fraction == pytest.approx(reference.verdict.recoverable_fraction, rel=0.02)
    layout = traced.strategy.strategy
    assert (layout.tp, layout.dp, layout.pp) == (job.tp, job.dp, job.pp)


@pytest.mark.parametrize("cause", [Cause.DATALOADER, Cause.GC, Cause.HOST])
def test_pauses_of_the_host_keep_their_cause(tmp_path, cause):
    write_job(SimulatedJob(tp=1, dp=4, pp=1, microbatches=2, faults=(Fault(cause, (1,), 0.3),)), tmp_path)
    assert [(each.ranks, each.cause) for each in analyze(load_profile(tmp_path)).verdict.findings] == [((1,), cause)]


def test_several_groups_without_names_get_one_warning_and_no_verdict(tmp_path):
    write_job(HYBRID, tmp_path, WITHOUT_GROUPS)
    analysis = analyze(load_profile(tmp_path))
    assert [each[:9] for each in analysis.warnings if "which process group" in each] == ["Ranks 0-7"]
    assert (analysis.verdict.outcome, analysis.verdict.findings) == (Outcome.INCONCLUSIVE, ())


@pytest.mark.parametrize("kept", [0.2, 0.6, 0.9])
def test_a_rank_that_was_cut_off_does_not_change_the_verdict(tmp_path, kept):
    write_job(HYBRID, tmp_path)
    path = sorted(tmp_path.iterdir())[1]
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    analysis = analyze(load_profile(tmp_path))
    assert any(f"{path} is cut off" in each for each in analysis.warnings)
    assert analysis.verdict.culprits == {2}
