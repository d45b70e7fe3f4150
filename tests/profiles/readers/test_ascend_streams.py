"""Ascend's event streams, trace_view.json and msmonitor's lines, in files written here."""

import json

from rankscope import load_profile
from rankscope.profiles.host_calls import host_calls
from rankscope.profiles.model import HostKind, OpKind
from tests.profiles.trace_files import span

EPOCH_US = 1_736_413_971_000_000
GROUP = "10.0.0.1%eth0_60000_0_1736413900000000"


def at(offset):
    return f"{EPOCH_US + offset}.125"


def write_trace_view(folder):
    lane = {"ph": "M", "name": "thread_name", "pid": 9, "tid": 1, "args": {"name": f"Group {GROUP} Communication"}}
    size = {"connection_id": 2, "count": 100, "data_type": "BFP16"}
    events = [
        span("cpu_op", "ProfilerStep#7", at(0), 1000),
        span("cpu_op", "ProfilerStep#8", at(1000), 1000),
        span("cpu_op", "enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__", at(1), 50),
        span("GC", "GC", at(60), 20),
        span(None, "Node@launch", at(900), 5, {"connection_id": 1}),
        span(None, "Node@launch", at(1100), 5, {"connection_id": 2}),
        span(None, "MatMulV2", at(1200), 100, {"Task Type": "AI_CORE", "connection_id": 1}, pid=8),
        span(None, "NOTIFY_WAIT", at(1300), 200, {"Task Type": "NOTIFY_WAIT"}, pid=8),
        span(None, "hcom_allReduce__123_0_1", at(1300), 200, size, pid=8),
        span(None, "hcom_allReduce__123_0_1", at(1300), 200, size, pid=9, tid=1),
        lane,
    ]
    output = folder / "node_1_20250109171251000_ascend_pt" / "ASCEND_PROFILER_OUTPUT"
    output.mkdir(parents=True)
    (output / "trace_view.json").write_text(json.dumps(events))
    (output.parent / "profiler_info_3.json").write_text("{}")
    return output


def test_a_trace_view_alone_gives_the_whole_rank(tmp_path):
    write_trace_view(tmp_path)
    profile = load_profile(tmp_path)
    kernels, ops = profile.kernels, profile.ops
    assert (profile.ranks, profile.steps) == ([3], [7, 8])
    assert (kernels.start.tolist(), kernels.step.tolist()) == ([(EPOCH_US + 1200) * 1000 + 125], [7])
    assert (ops.kind.tolist(), ops.step.tolist(), ops.size_bytes.tolist()) == ([OpKind.ALL_REDUCE], [8], [200])
    assert [group.name for group in profile.groups] == [GROUP]
    assert profile.pauses.kind.tolist() == [HostKind.DATALOADER, HostKind.GC]
    moment = (EPOCH_US + 902) * 1000
    assert [name for _, _, name in host_calls(profile, 3, [(moment, moment + 1)])] == ["ProfilerStep#7", "Node@launch"]


def test_beside_a_kernel_table_it_adds_the_pauses(tmp_path):
    (write_trace_view(tmp_path) / "kernel_details.csv").write_text(
        f"Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us)\n7,Add,Add,AI_VECTOR_CORE,{at(200)},10\n"
    )
    profile = load_profile(tmp_path)
    assert [profile.names[name] for name in profile.kernels.name] == ["Add"]
    assert len(profile.pauses) == 2


def write_lines(folder, second, rank, records):
    path = folder / f"msmonitor_{4000 + rank}_202601011200{second:02}000_{rank}.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def record(kind, name, start, **others):
    return {"kind": kind, "name": name, "startNs": start, "endNs": start + 100, "deviceId": 5, **others}


def test_rotated_msmonitor_files_are_one_rank(tmp_path):
    talk = record("Communication", "hcom_allReduce__123_0_1", 500, commName=GROUP, dataType="FP32", count=8)
    groups = {"kind": "parallel_group_info", "value": json.dumps({GROUP: {"group_name": "dp", "global_ranks": [0, 1]}})}
    for rank in range(2):
        write_lines(tmp_path, 0, rank, [record("AclAPI", "aclnnMatmul", 0), record("Kernel", "MatMulV2", 200)])
        repeat = record("Kernel", "hcom_allReduce_", 500)
        write_lines(tmp_path, 30, rank, [talk, repeat, groups, {"kind": "rank_device_map", "rank": rank}])
    profile = load_profile(tmp_path)
    assert (profile.ranks, profile.warnings, profile.rank_info[1].device) == ([0, 1], [], 5)
    assert (profile.kernels.start.tolist(), profile.ops.size_bytes.tolist()) == ([200, 200], [32, 32])
    assert [(group.role, group.members) for group in profile.groups] == [("dp", (0, 1))]
    assert host_calls(profile, 1, [(50, 60)]) == [(0, 100, "aclnnMatmul")]


def test_a_half_written_msmonitor_line_is_skipped(tmp_path):
    path = write_lines(tmp_path, 0, 0, [record("Kernel", "MatMulV2", start) for start in (0, 200)])
    path.write_bytes(path.read_bytes()[:-9])
    profile = load_profile(tmp_path)
    assert (len(profile.kernels), profile.warnings) == (1, [f"{path}: 1 damaged events were skipped"])


def test_msmonitor_kernels_have_their_streams_and_launches(tmp_path):
    records = [
        {"kind": "Kernel", "name": "MatMul", "startNs": 500, "endNs": 600, "streamId": 2, "correlationId": 9},
        {"kind": "Kernel", "name": "Add", "startNs": 700, "endNs": 800},
        {"kind": "NodeAPI", "name": "launch", "startNs": 100, "endNs": 120, "correlationId": 9},
    ]
    (tmp_path / "msmonitor_1_20250101000000000_0.jsonl").write_text("\n".join(map(json.dumps, records)))
    kernels = load_profile(tmp_path).kernels
    assert (kernels.launch.tolist(), kernels.stream.tolist()) == ([100, -1], [2, -1])
