"""Backups and links that lie among the ranks."""

import shutil

import pytest

from rankscope import analyze, load_profile
from tests.profiles import ascend


def slowed(shared_data, tmp_path):
    source = shared_data / "ascend" / "slowed-rank0-16rank"
    return shutil.copytree(source, tmp_path / "job", copy_function=shutil.copyfile)


@pytest.mark.parametrize("backup", ["rank0_ascend_pt.bak", "Copy of rank0_ascend_pt", "old/rank0_ascend_pt"])
@pytest.mark.parametrize("cut", [False, True])
def test_a_backup_and_looping_links_leave_the_culprit(shared_data, tmp_path, backup, cut):
    job = slowed(shared_data, tmp_path)
    copy = shutil.copytree(job / "rank0_ascend_pt", job / backup)
    for database in copy.rglob("*.db") if cut else ():
        database.write_bytes(database.read_bytes()[:5000])
    for folder in (job, job / "rank0_ascend_pt"):
        (folder / "a_loop").symlink_to("a_loop")
        (folder / "up").symlink_to("..")
    profile = load_profile(job)
    assert profile.ranks == list(range(16)) and len(profile.captures) == 1
    assert not profile.rank_info[0].path.is_relative_to(copy)
    assert any(f"{copy} repeats" in warning for warning in profile.warnings)
    assert list(analyze(profile).verdict.findings[0].ranks) == [0]


def test_a_backup_of_one_host_does_not_split_the_capture(tmp_path):
    ascend.pytorch(tmp_path / "all", ascend.base_job())
    for at, folder in enumerate(sorted((tmp_path / "all").iterdir())):
        shutil.move(folder, tmp_path / f"node{at // 2}" / folder.name)
    shutil.copytree(tmp_path / "node0", tmp_path / "node0_backup")
    profile = load_profile(tmp_path)
    assert profile.ranks == [0, 1, 2, 3] and len(profile.captures) == 1


def test_a_link_to_a_folder_above_does_not_bring_in_other_jobs(tmp_path):
    ascend.pytorch(tmp_path / "mine", ascend.base_job())
    ascend.pytorch(tmp_path / "other", ascend.base_job(), stamp="20261009085320000")
    (tmp_path / "mine" / "jobs").symlink_to(tmp_path)
    assert len(load_profile(tmp_path / "mine").captures) == 1
