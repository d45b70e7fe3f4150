"""Public captures, checked against the profiler's own summaries and against msprof-analyze's."""

import shutil

import numpy as np
import pytest

from rankscope import load_profile
from tests.profiles.ascend import query, snapshot
from tests.profiles.msprof_analyze import run_msprof_analyze

TIMES = ("computing", "communication", "not_overlapped", "free", "bubble")


@pytest.fixture
def sets(shared_data):
    return shared_data / "ascend"


def copy(folder, target, *without):
    return shutil.copytree(folder, target, ignore=shutil.ignore_patterns(*without), copy_function=shutil.copyfile)


def op_rows(profile):
    ops = profile.ops
    return [
        (ops.rank[at], ops.step[at], profile.names[ops.name[at]], profile.groups[ops.group[at]].key)
        for at in range(len(ops))
    ]


@pytest.mark.parametrize(
    ("name", "ranks", "missing", "steps", "ops", "kernels", "has_links"),
    [
        ("cluster8-db-2024", 8, 0, [1], 8 * 42, 0, True),
        ("cluster8-text-advisor", 8, 0, [0], 4, 0, False),
        ("ddp2-db-level0", 2, 0, [50], 8, 2 * 187, False),
        ("ddp2-db-level1", 2, 6, [50], 8, 2 * 187, True),
        ("ddp2-text-level0", 2, 0, [50], 8, 2 * 187, False),
        ("ddp2-text-level1", 2, 6, [50], 8, 2 * 187, True),
        ("qwen3-pp2dp2-4rank", 4, 0, [13], 76, 5012, True),
        ("slowed-rank0-16rank", 16, 0, list(range(1, 45)), 70_048, 46_464, False),
    ],
)
def test_every_set_opens_whole_and_stays_untouched(sets, name, ranks, missing, steps, ops, kernels, has_links):
    before = snapshot(sets / name)
    profile = load_profile(sets / name)
    assert (profile.ranks, profile.missing_ranks) == (list(range(ranks)), tuple(range(ranks, ranks + missing)))
    assert (profile.steps, len(profile.ops), len(profile.kernels)) == (steps, ops, kernels)
    assert len(profile.step_times) == ranks * len(steps)
    assert bool(len(profile.links)) == has_links
    assert (profile.links.source >= 0).all() and (profile.links.target >= 0).all()
    assert len(profile.warnings) == bool(missing) and not profile.simulated
    assert snapshot(sets / name) == before


@pytest.mark.parametrize("name", ["ddp2-db-level0", "ddp2-db-level1"])
def test_step_time_from_the_main_db_equals_the_profilers_own(sets, tmp_path, name):
    measured = load_profile(copy(sets / name, tmp_path / name, "analysis.db")).step_times
    columns = "step, computing, communication, communication_not_overlapped, free, bubble, preparing"
    for rank, path in enumerate(sorted((sets / name).rglob("analysis.db"))):
        ((step, *times),) = query(shutil.copyfile(path, tmp_path / "own.db"), f"SELECT {columns} FROM StepTraceTime")
        assert measured.step[rank] == int(step)
        assert [getattr(measured, each)[rank] for each in TIMES] == [round(1000 * each) for each in times[:-1]]
        assert measured.preparing[rank] == pytest.approx(1000 * times[-1], abs=1000)


@pytest.mark.parametrize("name", ["ddp2-text-level0", "ddp2-text-level1", "qwen3-pp2dp2-4rank"])
def test_step_time_from_the_kernel_table_agrees_with_the_profilers_own(sets, tmp_path, name):
    own = load_profile(sets / name).step_times
    measured = load_profile(copy(sets / name, tmp_path / name, "analysis.db", "step_trace_time.csv")).step_times
    assert len(measured) == 2
    for column in TIMES:
        assert getattr(measured, column) == pytest.approx(getattr(own, column)[measured.rank], rel=2e-3, abs=2000)


@pytest.mark.parametrize(
    ("name", "without"),
    [("ddp2-db-level1", "ascend_pytorch*"), ("qwen3-pp2dp2-4rank", "analysis.db"), ("qwen3-pp2dp2-4rank", "comm*")],
)
def test_the_files_of_a_rank_agree_on_its_operations(sets, tmp_path, name, without):
    best, other = load_profile(sets / name), load_profile(copy(sets / name, tmp_path / name, without))
    assert op_rows(other) == op_rows(best)
    assert np.abs(other.ops.start - best.ops.start).max() < 30_000  # the profiler converts each file's clock apart
    assert np.abs(other.ops.duration - best.ops.duration).max() < 1000
    assert other.links.size_bytes.sum() == pytest.approx(best.links.size_bytes.sum())
    assert other.transfers.size_bytes.sum() == pytest.approx(best.transfers.size_bytes.sum())


@pytest.mark.parametrize(
    ("without", "written"), [("none", "cluster_analysis.db"), ("*.db", "cluster_communication.json")]
)
def test_a_summary_by_the_installed_msprof_analyze_matches_its_ranks(sets, tmp_path, without, written):
    folder = copy(sets / "qwen3-pp2dp2-4rank", tmp_path / "job", without)
    output = run_msprof_analyze("all", folder, tmp_path / "summary")
    assert (output / written).exists()
    ranks, summary = load_profile(folder), load_profile(output)
    assert summary.ranks == [0, 1, 2, 3] and not summary.warnings
    assert len(summary.ops) >= 40 and set(op_rows(summary)) <= set(op_rows(ranks))
    for column in TIMES:
        assert getattr(summary.step_times, column) == pytest.approx(getattr(ranks.step_times, column), abs=1)
    members = {group.key: group.members for group in ranks.groups}
    assert all(group.members == members[group.key] for group in summary.groups)
    assert len(summary.links) and set(summary.links.target) == {0, 1, 2, 3}
