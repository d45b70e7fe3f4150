"""Nsight Systems exports: a public one, and small ones in its schema."""

import json
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from rankscope import load_profile
from rankscope.errors import InputError
from rankscope.profiles.host_calls import host_calls
from rankscope.profiles.model import HostKind, OpKind
from rankscope.progress import Progress
from rankscope.workspace.routing import route

EPOCH = 1_700_000_000 * 10**9
MS = 10**6
SCHEMA = """
CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value);
INSERT INTO StringIds VALUES (1, 'gemm'), (2, 'ncclDevKernel_AllReduce_Sum_f32_RING_LL'), (3, 'cudaLaunchKernel_v7000');
CREATE TABLE TARGET_INFO_SESSION_START_TIME (utcEpochNs);
CREATE TABLE TARGET_INFO_SYSTEM_ENV (name, value);
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, correlationId, globalPid, demangledName);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, globalTid, correlationId, nameId);
CREATE TABLE NVTX_EVENTS (start, end, eventType, text, textId, globalTid, jsonText);
"""


def write_export(path, devices, *, epoch=EPOCH, environment="", step_name="step {}", communicator=None):
    """A process for each device. In each of three steps of 10 ms, the device runs 8 ms behind the host."""
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(SCHEMA)

        def add(table, *row):
            db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)

        add("TARGET_INFO_SESSION_START_TIME", epoch)
        add("TARGET_INFO_SYSTEM_ENV", "DeviceEnvironment", environment)
        for number, device in enumerate(devices):
            process = (100 + number) << 24
            for step in range(3):
                at, thread = step * 10 * MS, process + 5
                add("NVTX_EVENTS", at, at + 10 * MS - 1, 59, step_name.format(step + 7), None, thread, None)
                add("NVTX_EVENTS", at + 1, at + MS, 59, "dataloader", None, thread, None)
                payload = json.dumps({"NCCL communicator ID": communicator, "Message size [bytes]": 4096})
                add("NVTX_EVENTS", at + 6 * MS - 9, at + 7 * MS, 59, "ncclAllReduce", None, thread, payload)
                for name, launch in ((1, at + 3 * MS), (2, at + 6 * MS)):
                    add("CUPTI_ACTIVITY_KIND_RUNTIME", launch, launch + 50, thread, launch, 3)
                    times = (launch + 8 * MS, launch + 10 * MS)
                    add("CUPTI_ACTIVITY_KIND_KERNEL", *times, device, name, launch, process, name)
    return path


def test_the_public_export_has_two_ranks_with_their_kernels(shared_data):
    profile = load_profile(shared_data / "field" / "nsight-2gpu")
    assert [(info.rank, info.device) for info in profile.rank_info.values()] == [(0, 0), (1, 1)]
    for rank, kernels, nccl_ms in ((0, 1793, 9.99), (1, 1794, 23.75)):
        ops, compute = profile.ops.of_rank(rank), profile.kernels.of_rank(rank)
        assert (len(ops), len(ops) + len(compute), len(profile.copies.of_rank(rank))) == (31, kernels, 452)
        assert ops.duration.sum() / MS == pytest.approx(nccl_ms, abs=0.005)
        assert set(ops.kind) == {OpKind.ALL_TO_ALL}
        assert ((compute.launch >= 0) & (compute.launch < compute.start)).all()
    first, second = profile.ops.of_rank(0), profile.ops.of_rank(1)
    assert (first.name == second.name).all() and np.abs(first.end - second.end).max() < MS // 10


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("step {}", [7, 8, 9]),
        ("iteration_{}", [7, 8, 9]),
        ("denoise_step_{}", [7, 8, 9]),
        ("train_step", [0, 1, 2]),
        ("forward_step_{}", [0, 0, 0]),
    ],
)
def test_kernels_belong_to_the_nvtx_step_that_launched_them(tmp_path, name, steps):
    profile = load_profile(write_export(tmp_path / "run.sqlite", [0, 1], step_name=name))
    assert profile.kernels.of_rank(1).step.tolist() == profile.ops.of_rank(1).step.tolist() == steps
    assert (profile.kernels.start - profile.kernels.launch == 8 * MS).all()
    assert profile.pauses.kind.tolist() == [HostKind.DATALOADER] * 6


def test_nccl_payloads_give_the_group_and_size(tmp_path):
    profile = load_profile(write_export(tmp_path / "run.sqlite", [0, 1], communicator=0xAB))
    assert [(group.name, group.members) for group in profile.groups] == [("nccl 00000000000000ab", (0, 1))]
    assert set(profile.ops.size_bytes) == {4096}


def test_host_calls_are_those_of_the_rank(tmp_path):
    profile = load_profile(write_export(tmp_path / "run.sqlite", [0, 1]))
    calls = host_calls(profile, 1, [(EPOCH + 3 * MS, EPOCH + 4 * MS)])
    assert sorted(name for *_, name in calls) == ["cudaLaunchKernel", "step 7"]


def test_an_export_for_each_process_takes_the_launchers_ranks(tmp_path):
    for rank in (1, 2):
        write_export(tmp_path / f"{rank}.sqlite", [0], environment=f"LOCAL_RANK=0;RANK={rank};WORLD_SIZE=4")
    profile = load_profile(tmp_path)
    assert (profile.ranks, profile.missing_ranks) == ([1, 2], (0, 3))


def test_exports_are_ranks_if_they_ran_together_and_else_captures(tmp_path):
    for name, delay_s in (("a", 0), ("b", 0.001), ("c", 500), ("d", 500.001)):
        write_export(tmp_path / f"{name}.sqlite", [0], epoch=EPOCH + int(delay_s * 10**9))
    profile = load_profile(tmp_path)
    assert [capture.ranks for capture in profile.captures] == [2, 2]
    assert [info.path.stem for info in profile.rank_info.values()] == ["c", "d"]


def test_a_report_gets_the_export_command_until_it_is_exported(tmp_path):
    report = tmp_path / "my run.nsys-rep"
    report.write_bytes(b"NVIDIA Tegra Profiler Report")
    assert route([report], Progress()).profile == [report]
    for opened in (report, tmp_path):
        with pytest.raises(InputError, match=r"nsys export --type sqlite .*my run\.nsys-rep'"):
            load_profile(opened)
    write_export(report.with_suffix(".sqlite"), [0, 1])
    assert load_profile(report).ranks == load_profile(tmp_path).ranks == [0, 1]


def test_an_export_without_kernels_says_how_to_record_them(tmp_path):
    with pytest.raises(InputError, match="holds no CUDA kernels"):
        load_profile(write_export(tmp_path / "run.sqlite", []))


def test_a_cut_off_export_is_refused_as_damaged(shared_data, tmp_path):
    cut = shutil.copyfile(shared_data / "field" / "nsight-2gpu" / "report.sqlite", tmp_path / "report.sqlite")
    cut.write_bytes(cut.read_bytes()[:500_000])
    with pytest.raises(InputError, match="malformed"):
        load_profile(tmp_path)
