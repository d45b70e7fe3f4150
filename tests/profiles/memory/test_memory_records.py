import shutil
from dataclasses import replace

import numpy as np
import pytest

from rankscope import load_profile
from rankscope.diagnosis.views.memory.holders import alive_at
from rankscope.diagnosis.views.memory.peaks import peaks_by_rank
from rankscope.profiles.memory.details import memory_records
from rankscope.profiles.memory.records import MemoryOwner
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob
from tests.profiles.ascend import edit, query, write_csv
from tests.profiles.trace_files import PID, launched, span, step, write_trace
from tests.recordings.kept import folder_of

MIB = 2**20
JOB = SimulatedJob(tp=1, dp=2, pp=1, steps=2, microbatches=1, layers=1, memory=True)
PLAIN_SQL = (
    "SELECT max(totalAllocated), max(totalReserved) FROM MEMORY_RECORD JOIN STRING_IDS ON id = component "
    "WHERE value = 'PTA'"
)


def databases(folder):
    return sorted(folder.rglob("ascend_pytorch_profiler_*.db"))


def peaks_of(profile):
    peaks = peaks_by_rank(profile)
    return list(zip(peaks.allocated.tolist(), peaks.reserved.tolist(), strict=True))


@pytest.mark.parametrize("name", ["ddp2-db-level0", "ddp2-db-level1"])
def test_real_databases_peak_as_plain_sql_says(shared_data, name):
    folder = shared_data / "ascend" / name
    assert peaks_of(load_profile(folder)) == [query(path, PLAIN_SQL)[0] for path in databases(folder)]


@pytest.mark.parametrize(
    ("name", "process"), [("ascend/ddp2-db-level1", 2_216_402_944), ("field/text-memory", 2_216_407_040)]
)
def test_a_real_rank_has_every_component_and_block(shared_data, name, process):
    profile = load_profile(shared_data / name)
    records = memory_records(profile, 0)
    reserved = {each.name: each.levels.reserved.max() for each in records.components}
    assert peaks_of(profile)[0] == (1_245_688_832, 1_522_532_352)
    assert (reserved["PTA+GE"], reserved["APP"], reserved["HCCL"]) == (1_600_913_408, process, 423_690_240)
    assert (records.framework.name, (records.blocks.end < 0).sum()) == ("PTA", 24)
    # The graph engine's blocks are in the same table. Counted in, they would not add up to the framework's level.
    pool = records.framework.levels
    earlier = [alive_at(records, moment).unlisted for moment in pool.time.tolist()]
    assert min(earlier) > 700 * MIB and (np.diff(earlier) <= 0).all()


def test_a_real_database_tells_where_a_block_came_from(shared_data):
    records = memory_records(load_profile(shared_data / "ascend/ddp2-db-level1"), 0)
    pool = records.framework.levels
    holders = alive_at(records, pool.time[pool.allocated.argmax()])
    assert list(zip(holders.operators, holders.callers, strict=True))[:3] == [
        ("aten::_foreach_add", "Optimizer.step#SGD.step"),
        ("aten::mm", "AddmmBackward0"),
        ("aten::empty_strided", "main.py(375): train"),
    ]


def test_older_column_names_and_records_outside_steps_count(tmp_path):
    write_job(JOB, tmp_path)
    path = databases(tmp_path)[0]
    edit(path, "INSERT INTO MEMORY_RECORD SELECT component, 5, 7e9, 8e9, 0, 1, 0 FROM MEMORY_RECORD LIMIT 1")
    renames = {"timestamp": "time_stamp", "totalAllocated": "total_allocated", "totalReserved": "total_reserved"}
    edit(path, "".join(f"ALTER TABLE MEMORY_RECORD RENAME {new} TO {old};" for new, old in renames.items()))
    profile = load_profile(tmp_path)
    assert peaks_of(profile) == [(7 * 10**9, 8 * 10**9), query(databases(tmp_path)[1], PLAIN_SQL)[0]]
    assert peaks_of(profile.only_step(1))[0][0] < 7 * 10**9


@pytest.mark.parametrize("damage", ["DELETE FROM MEMORY_RECORD", "ALTER TABLE MEMORY_RECORD DROP component"])
def test_an_unusable_table_costs_the_rank_only_its_memory(tmp_path, damage):
    write_job(JOB, tmp_path)
    edit(databases(tmp_path)[0], damage)
    profile = load_profile(tmp_path)
    assert profile.ranks == [0, 1] and peaks_by_rank(profile).rank.tolist() == [1]
    assert memory_records(profile, 0) is None


def test_the_vote_reads_no_memory_and_moved_files_keep_their_peaks(tmp_path):
    write_job(JOB, tmp_path / "job")
    assert not len(load_profile(tmp_path / "job", details=False).memory_peaks)
    profile = load_profile(tmp_path / "job")
    shutil.rmtree(tmp_path / "job")
    assert len(peaks_of(profile)) == 2 and memory_records(profile, 0) is None


@pytest.fixture
def output(tmp_path):
    """A rank's folder, with no memory yet."""
    write_job(replace(JOB, dp=1, memory=False), tmp_path)
    folder = databases(tmp_path)[0].parent
    header = ["Component", "Timestamp(us)", "Total Allocated(MB)", "Total Reserved(MB)"]
    rows = [["APP", "1760000000000009.5\t", "", 9], ["PTA", "1760000000000010.5\t", 1.5, 4]]
    write_csv(folder / "memory_record.csv", [header, *rows, ["PTA", "1760000000000020.5\t", 0.5, 4]])
    return folder


def test_tables_count_in_powers_of_1024(output):
    rows = [["aten::mm", 1024, "1760000000000010.5", "1760000000000020.5"], ["aten::old", 8, "", "1760000000000001"]]
    write_csv(output / "operator_memory.csv", [["Name", "Size(KB)", "Allocation Time(us)", "Release Time(us)"], *rows])
    profile = load_profile(output.parent)
    records = memory_records(profile, 0)
    assert peaks_of(profile) == [(1.5 * MIB, 4 * MIB)]
    holders = alive_at(records, 1_760_000_000_000_010_500)
    assert (holders.operators, holders.size.tolist(), holders.unlisted) == (["aten::mm"], [MIB], MIB // 2)


def test_a_damaged_table_is_named_and_the_rest_stays(output):
    write_csv(output / "operator_memory.csv", [["Name", "Size(KB)", "Allocation Time(us)"], ["aten::mm", "much", 1]])
    records = memory_records(load_profile(output.parent), 0)
    assert "operator_memory.csv, line 2" in records.problem and records.framework
    (output / "memory_record.csv").write_text("Component,Timestamp(us)\nPTA,1\n")
    profile = load_profile(output.parent)
    assert len(profile.kernels) and any("Total Reserved" in each for each in profile.warnings)


def allocation(ts, size, address, allocated, reserved=20 * MIB, device=(1, 0), name="[memory]"):
    args = {"Bytes": size, "Addr": address, "Total Allocated": allocated, "Total Reserved": reserved}
    args |= {"Device Type": device[0], "Device Id": device[1]}
    return {"ph": "i", "cat": "cpu_instant_event", "name": name, "pid": PID, "tid": PID, "ts": ts, "args": args}


def traced(tmp_path, *events):
    return load_profile(write_trace(tmp_path / "t.json", [step(1, 0, 100), *launched("k", 1, 2, 3), *events], 0, 1))


def test_a_trace_keeps_the_card_apart_from_the_host_and_pairs_blocks_by_address(tmp_path):
    profile = traced(
        tmp_path,
        span("user_annotation", "forward", 5, 30),
        span("cpu_op", "aten::linear", 9, 5),
        span("cpu_op", "aten::empty", 10, 2),
        allocation(11, 300, 0xA0, 1300),
        allocation(12, 10**9, 0xA0, 10**9, 0, device=(0, -1)),
        allocation(20, -300, 0xA0, 1000),
        allocation(40, 200, 0xA0, 1200),
        allocation(50, "many", 0xB0, 9999),
    )
    records = memory_records(profile, 0)
    assert peaks_of(profile) == [(1300, 20 * MIB)]
    assert [each.owner for each in records.components] == [MemoryOwner.FRAMEWORK, MemoryOwner.HOST]
    assert records.blocks.end.tolist() == [20_000, -1]
    holders = alive_at(records, 11_000)
    assert (holders.operators, holders.callers, holders.unlisted) == (["aten::linear"], ["forward"], 1000)


def test_a_failed_allocation_is_kept_and_is_no_block(tmp_path):
    failed = allocation(21, 5000, 0, 1300, name="[OutOfMemory]")
    profile = traced(tmp_path, allocation(11, 300, 0xA0, 1300), span("cpu_op", "aten::cat", 20, 5), failed)
    records = memory_records(profile, 0)
    assert peaks_by_rank(profile).refused.tolist() == [5000] and records.blocks.size.tolist() == [300]
    assert [(each.operator, each.size) for each in records.failures] == [("aten::cat", 5000)]


def test_a_real_trace_is_all_accounted_for_by_its_blocks():
    records = memory_records(load_profile(folder_of("leak")), 1)
    pool = records.framework.levels
    assert [alive_at(records, moment).size.sum() for moment in pool.time.tolist()] == pool.allocated.tolist()
