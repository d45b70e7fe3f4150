import json
import os
import shutil
from functools import partial

import pytest

from rankscope import load_profile
from rankscope.diagnosis.votes import vote
from rankscope.profiles.model import NO_STEP, HostKind
from tests.profiles import ascend
from tests.profiles.ascend import BASE, Work, base_job, collectives, edit, nanoseconds, snapshot, step_time

# Name -> writer, and whether the layout holds steps and kernels.
LAYOUTS = {
    "pytorch": (ascend.pytorch, True, True),
    "mindspore": (ascend.mindspore, True, True),
    "msprof": (ascend.msprof, False, True),
    "msprof text": (ascend.msprof_text, False, True),
    "msmonitor": (ascend.msmonitor, False, True),
    "analysis.db": (ascend.summary_db, True, False),
    "text Level0": (ascend.text_level0, True, True),
    "text Level1": (ascend.text_level1, True, True),
    "cluster DB": (ascend.cluster_db, True, False),
    "old cluster DB": (partial(ascend.cluster_db, old=True), True, False),
    "cluster text": (ascend.cluster_text, True, False),
}
every_layout = pytest.mark.parametrize("layout", LAYOUTS)


def times_us(profile):
    table = profile.step_times
    columns = (table.computing, table.communication, table.not_overlapped, table.free)
    return {(table.rank[at], table.step[at]): tuple(each[at] / 1000 for each in columns) for at in range(len(table))}


@every_layout
def test_every_layout_gives_the_same_job(tmp_path, layout):
    write, has_steps, has_kernels = LAYOUTS[layout]
    write(tmp_path, base_job())
    profile = load_profile(tmp_path)
    assert (profile.ranks, profile.missing_ranks, profile.warnings) == ([0, 1, 2, 3], (), [])
    assert profile.ops.duration.tolist() == [1000 * each for each in BASE for _ in range(2)]
    assert profile.ops.end[0] == nanoseconds(5000)
    assert [group.members for group in profile.groups] == [(0, 1, 2, 3)]
    assert [profile.names[at] for at in profile.kernels.name] == ["MatMul", "Add"] * 8 * has_kernels
    assert profile.steps == ([1, 2] if has_steps else [0])
    if has_steps:
        assert times_us(profile) == {(rank, step): step_time(rank) for rank in range(4) for step in (1, 2)}
    else:
        assert times_us(profile)[3, 0] == (4100, 200, 100, ascend.STEP_US + 4000 - 4200)
    assert vote(profile).counts == vote(load_profile(tmp_path, details=False)).counts == {3: 2}


@every_layout
def test_awkward_read_only_folders_load_and_stay_untouched(tmp_path, layout):
    root = tmp_path / ("训练 任务 #1 100%25 & 'x'" + "?mode=rw" * (os.name != "nt")) / "a" / "b" / "c" / "d" / "e" / "f"
    LAYOUTS[layout][0](root, base_job())
    before = snapshot(tmp_path)
    for path in before:
        path.chmod(0o555)
    try:
        assert vote(load_profile(tmp_path)).counts == {3: 2}
        assert snapshot(tmp_path) == before
    finally:
        for path in before:
            path.chmod(0o755)


@every_layout
def test_single_files_open_like_their_folder(tmp_path, layout):
    files = LAYOUTS[layout][0](tmp_path, base_job())
    assert vote(load_profile(files.values())).counts == {3: 2}
    assert load_profile(files[2]).ranks == ([0, 1, 2, 3] if "cluster" in layout else [2])


@every_layout
def test_ranks_can_be_chosen(tmp_path, layout):
    LAYOUTS[layout][0](tmp_path, base_job())
    profile = load_profile(tmp_path, ranks=[1, 3, 9])
    assert (profile.ranks, profile.missing_ranks) == ([1, 3], ())
    assert set(profile.ops.rank) == set(profile.step_times.rank) == {1, 3}
    assert "9" in profile.warnings[0]


def test_each_rank_uses_the_best_that_it_has(tmp_path):
    work = base_job()
    for rank, write in enumerate((ascend.text_level0, ascend.summary_db, ascend.pytorch)):
        write(tmp_path, {rank: work[rank]})
    ascend.text_level1(tmp_path, {2: work[2]})
    ascend.cluster_db(tmp_path, work)
    profile = load_profile(tmp_path)
    sources = [info.source for info in profile.rank_info.values()]
    assert sources == ["text export", "summary DB", "PyTorch DB", "cluster summary"]
    assert len(profile.groups) == 1 and vote(profile).counts == {3: 2} and not profile.warnings


def test_a_summary_of_another_run_does_not_fill_in_for_missing_ranks(tmp_path):
    work = base_job()
    ascend.cluster_db(tmp_path, {rank: [op._replace(start=-9e6, end=-8e6) for op in own] for rank, own in work.items()})
    ascend.pytorch(tmp_path, {0: work[0]})
    assert load_profile(tmp_path).ranks == [0]


@pytest.mark.parametrize(
    ("write", "place"),
    [(ascend.mindspore, "communication_analyzer.db"), (ascend.msprof, "analyze/communication_analyzer.db")],
)
def test_the_communication_summary_adds_transit_times_and_steps(tmp_path, write, place):
    work = base_job()
    for rank, path in write(tmp_path, work).items():
        ascend.write_summary_db(path.parent / place, rank, work[rank], steps=False)
    profile = load_profile(tmp_path)
    assert set(profile.ops.transit) == {50_000}
    assert times_us(profile)[1, 2] == step_time(1)


@pytest.mark.parametrize("write", [ascend.msprof, ascend.msmonitor])
def test_ranks_without_ids_are_numbered_by_device_and_it_is_said(tmp_path, write):
    write(tmp_path, base_job(), numbered=False)
    profile = load_profile(tmp_path)
    assert vote(profile).counts == {3: 2}
    assert "No rank id" in profile.warnings[0]


def test_the_newest_msprof_export_is_used(tmp_path):
    for rank, path in ascend.msprof(tmp_path, base_job()).items():
        ascend.write_main_db(path.with_name("msprof_20240101000000.db"), -1, collectives([BASE[::-1]])[rank])
    assert vote(load_profile(tmp_path)).counts == {3: 2}


def test_an_msprof_table_in_slices_is_read_whole(tmp_path):
    for path in ascend.msprof_text(tmp_path, base_job()).values():
        header, *rows = path.read_text().splitlines(keepends=True)
        path.unlink()
        for at, row in enumerate(rows):
            path.with_name(f"op_summary_slice_{at}_20251009085320.csv").write_text(header + row)
        path.with_name("op_summary_slice_0_20240101000000.csv").write_text(header + rows[1])
    profile = load_profile(tmp_path)
    assert (len(profile.kernels), vote(profile).counts) == (16, {3: 2})


def test_renamed_folders_and_loose_files_keep_their_ranks(tmp_path):
    files = ascend.pytorch(tmp_path / "job", base_job())
    (tmp_path / "loose").mkdir()
    for rank, path in files.items():
        shutil.copy(path, tmp_path / "loose")
        shutil.copy(path, tmp_path / f"card {9 - rank}.sqlite")
        path.parents[1].rename(tmp_path / "job" / f"worker{7 - rank}")
    for paths in (tmp_path / "job", tmp_path / "loose", list(tmp_path.glob("*.sqlite"))):
        assert vote(load_profile(paths)).counts == {3: 2}


def test_the_raw_folder_inside_a_rank_is_not_another_rank(tmp_path):
    work = base_job()
    for rank, path in ascend.pytorch(tmp_path, work).items():
        ascend.msprof(path.parents[1], {rank: work[rank]}, numbered=False)
    profile = load_profile(tmp_path)
    assert profile.ranks == [0, 1, 2, 3] and len(profile.captures) == 1


def test_a_run_that_is_not_distributed_is_rank_0(tmp_path):
    path = tmp_path / "host_1_20250101000000000_ascend_pt" / "ASCEND_PROFILER_OUTPUT" / "ascend_pytorch_profiler.db"
    ascend.write_main_db(path, -1, [Work("MatMul", 20, 70)])
    profile = load_profile(tmp_path)
    assert (times_us(profile), profile.warnings, vote(profile).tested) == ({(0, 1): (50, 0, 0, 0)}, [], 0)


def test_columns_and_tables_that_other_tools_add_or_old_versions_lack_change_nothing(tmp_path):
    files = ascend.pytorch(tmp_path, base_job())
    edit(files[0], "ALTER TABLE COMMUNICATION_OP ADD waitNs; ALTER TABLE TASK ADD depth; CREATE TABLE status_info(a)")
    edit(files[1], "ALTER TABLE COMMUNICATION_OP DROP count; DROP TABLE RANK_DEVICE_MAP; DROP TABLE HOST_INFO")
    edit(files[2], "DROP TABLE CANN_API")
    edit(files[3], "ALTER TABLE COMMUNICATION_OP DROP groupName")
    profile = load_profile(tmp_path)
    assert vote(profile).counts == {3: 2} and not profile.warnings
    assert times_us(profile) == {(rank, step): step_time(rank) for rank in range(4) for step in (1, 2)}


def test_times_keep_every_nanosecond(tmp_path):
    ascend.pytorch(tmp_path, {0: [Work("hcom_allReduce__1_0_1", 100.001, 200.003, "g")]})
    ops = load_profile(tmp_path).ops
    assert (ops.start[0], ops.end[0], ops.size_bytes[0]) == (nanoseconds(100.001), nanoseconds(200.003), 1024)


def test_work_belongs_to_the_step_that_launched_it(tmp_path):
    late = ascend.STEP_US + 500
    work = [
        Work("late", late, late + 10),
        Work("next", late + 20, late + 30, step=2),
        Work("after", 3e6, 3e6 + 1, step=4),
    ]
    edit(ascend.pytorch(tmp_path, {0: work})[0], "DELETE FROM STEP_TIME WHERE id = 4")
    assert load_profile(tmp_path).kernels.step.tolist() == [1, 2, NO_STEP]


def test_a_step_that_the_capture_cut_off_ends_with_its_work(tmp_path):
    edit(ascend.pytorch(tmp_path, base_job())[0], "UPDATE STEP_TIME SET endNs = NULL WHERE id = 2")
    profile = load_profile(tmp_path)
    assert profile.step_spans.of_rank(0).end[1] == nanoseconds(ascend.STEP_US + 5000)
    assert times_us(profile)[0, 2] == step_time(0)


def test_framework_calls_give_steps_and_pauses(tmp_path):
    path = ascend.pytorch(tmp_path, {0: base_job()[0]}, steps=False)[0]
    calls = [(0, 9e5, 900), (1e6, 19e5, 901), (1e6 + 5, 1e6 + 905, 902)]
    ascend.save_tables(
        path,
        {
            "PYTORCH_API(startNs TEXT, endNs TEXT, name)": [(nanoseconds(a), nanoseconds(b), at) for a, b, at in calls],
            "GC_RECORD(startNs, endNs)": [(nanoseconds(3000), nanoseconds(3700))],
        },
    )
    names = "(900, 'ProfilerStep#7'), (901, 'ProfilerStep#8'), (902, 'enumerate(DataLoader)#_Iter.__next__')"
    edit(path, f"INSERT INTO STRING_IDS VALUES {names}")
    profile = load_profile(tmp_path)
    pauses = list(zip(profile.pauses.kind, profile.pauses.step, profile.pauses.duration, strict=True))
    assert profile.steps == [7, 8] and pauses == [(HostKind.GC, 7, 700_000), (HostKind.DATALOADER, 8, 900_000)]


def test_peers_and_link_ends_become_global_ranks(tmp_path):
    groups = {"parallel_group_info": {"g": {"group_name": "pp", "global_ranks": [2, 6, 10]}}}
    path = ascend.pytorch(tmp_path, {6: [Work("hcom_send__1_0_1", 20, 30, "g")]}, metadata=groups)[6]
    pieces = [(0, 1, 2, 900), (0, 1, 4294967295, 900), (0, 1, 0, 1)]
    ascend.save_tables(path, {"COMMUNICATION_TASK_INFO(opId, srcRank, dstRank, taskType)": pieces})
    edit(path, "INSERT INTO STRING_IDS VALUES (900, 'Notify_Wait')")
    columns = "step, hccl_op_name, group_name, src_rank, dst_rank, transport_type, transit_size, transit_time"
    link = ("step1", "send-total", ascend.group_key("g"), "1", "2", "RDMA", 1.5, 0.25)
    ascend.save_tables(path.with_name("analysis.db"), {f"CommAnalyzerMatrix({columns})": [link]})
    profile = load_profile(tmp_path)
    links = profile.links
    assert profile.ops.peer.tolist() == [10]
    assert (links.source[0], links.target[0], links.size_bytes[0], links.transit[0]) == (6, 10, 1_500_000, 250_000)


def test_of_several_devices_in_the_step_table_the_busy_one_counts(tmp_path):
    header = ["Device_id", "Step", "Computing", "Communication", "Communication(Not Overlapped)", "Free"]
    rows = [header, (0, 5, 0, 0, 0, 99), (3, 5, 70, 20, 10, 5)]
    ascend.write_csv(ascend.rank_folder(tmp_path, 0) / "step_trace_time.csv", rows)
    profile = load_profile(tmp_path)
    assert (times_us(profile), profile.rank_info[0].device) == ({(0, 5): (70, 20, 10, 5)}, 3)


def test_sends_filed_under_p2p_in_a_cluster_summary_keep_their_members(tmp_path):
    ascend.cluster_text(tmp_path, collectives([(10, 20)], kind="batchSendRecv"), rank_set="p2p")
    profile = load_profile(tmp_path)
    assert [group.members for group in profile.groups] == [(0, 1)] and not profile.missing_ranks


def test_a_group_that_a_cluster_summary_lists_in_pieces_is_whole(tmp_path):
    path = ascend.cluster_db(tmp_path, base_job(), old=True)[0]
    edit(path, "UPDATE ClusterCommAnalyzerTime SET rank_set = iif(rank_id < 2, '(0,1)', '(2,3)')")
    assert [group.members for group in load_profile(tmp_path).groups] == [(0, 1, 2, 3)]


def test_groups_with_one_tag_are_told_apart_by_the_metadata(tmp_path):
    one, other = "1000123", "2000123"
    work = collectives([BASE], group=other, ranks=range(4, 8), work=collectives([BASE], group=one))
    for rank, path in ascend.text_level0(tmp_path, work).items():
        group, first = (one, 0) if rank < 4 else (other, 4)
        info = {"parallel_group_info": {group: {"global_ranks": list(range(first, first + 4))}}}
        (path.parents[1] / "profiler_metadata.json").write_text(json.dumps(info))
    assert vote(load_profile(tmp_path)).counts == {3: 1, 7: 1}
