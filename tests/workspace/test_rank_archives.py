"""A folder, or an archive, that holds an archive for each rank."""

import json
import shutil
from pathlib import Path

import pytest

from rankscope import load_profile
from rankscope.cli import main
from rankscope.errors import InputError
from rankscope.progress import Progress
from rankscope.workspace.cache import Cache
from rankscope.workspace.opening import Opening
from tests.profiles import ascend


def pack_ranks(tmp_path, kind="gztar", loose=0):
    job = tmp_path / "job"
    ascend.pytorch(job, ascend.base_job())
    archives = []
    for folder in sorted(job.iterdir())[loose:]:
        archives.append(Path(shutil.make_archive(str(folder), kind, job, folder.name)))
        shutil.rmtree(folder)
    return job, archives


@pytest.mark.parametrize(("kind", "loose"), [("gztar", 0), ("zip", 0), ("zip", 2)])
def test_all_ranks_open_and_the_folder_stays_as_it_was(tmp_path, kind, loose):
    job, _ = pack_ranks(tmp_path, kind, loose)
    before = ascend.snapshot(job)
    profile = load_profile(job)
    assert (profile.ranks, len(profile.captures), profile.warnings, profile.paths) == ([0, 1, 2, 3], 1, [], (job,))
    assert ascend.snapshot(job) == before


def test_the_window_and_the_command_open_an_archive_of_archives(tmp_path, capsys):
    job, _ = pack_ranks(tmp_path)
    outer = Path(shutil.make_archive(str(tmp_path / "all"), "zip", tmp_path, "job"))
    for path in (job, outer):
        assert Opening((path,), 0, Cache()).begin(0.02, True, Progress()).profile.ranks == [0, 1, 2, 3]
        assert main(["analyze", str(path), "--json"]) in (0, 1)
        assert json.loads(capsys.readouterr().out)["ranks"] == [0, 1, 2, 3]


def test_a_damaged_archive_costs_its_rank_and_is_named(tmp_path):
    job, archives = pack_ranks(tmp_path)
    archives[1].write_bytes(archives[1].read_bytes()[:300])
    for _ in range(2):  # the second time, the others are already unpacked
        profile = load_profile(job)
        assert profile.missing_ranks == (1,) and f"{archives[1]} is damaged" in profile.warnings[0]
    for archive in archives:
        archive.write_bytes(b"cut")
    with pytest.raises(InputError, match="is damaged"):
        load_profile(job)


def test_other_archives_beside_the_ranks_stay_packed(tmp_path):
    job, _ = pack_ranks(tmp_path, loose=4)
    (job / "checkpoints.tar").write_bytes(b"not even an archive")
    assert not load_profile(job).warnings
