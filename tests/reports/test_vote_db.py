import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from rankscope import load_profile
from rankscope.cli import main
from rankscope.diagnosis.analysis import count_votes
from rankscope.errors import InputError
from rankscope.reports.vote_db import export_votes
from tests.profiles import ascend
from tests.profiles.ascend import BASE, base_job, collectives, edit, query, snapshot

GROUP = "10.0.0.1%eth0_60000_0_17'; DROP TABLE Notes; --"


@pytest.fixture
def files(tmp_path):
    return ascend.pytorch(tmp_path / "job", collectives([BASE], group=GROUP))


@pytest.fixture
def analysis(tmp_path, files):
    return count_votes(load_profile(tmp_path / "job"))


def test_the_tables_hold_microseconds_and_the_group_as_spelt(analysis, tmp_path):
    export_votes(analysis, path := tmp_path / "投票 #1 %20.db")
    assert query(path, "SELECT * FROM SlowRank") == [(3, 1)]
    assert query(path, "SELECT SlowRank, GroupName, Timestamp, Count, MinNs, Q3Ns, SumNs FROM SlowOpStats") == [
        ("3", GROUP, ascend.nanoseconds(4900), 4, 100, 1012.5, 3130)
    ]


def test_other_tables_are_kept_and_a_healthy_result_replaces_the_old_one(analysis, tmp_path):
    path = ascend.save_tables(tmp_path / "out.db", {"Notes(text)": [("mine",)], "SlowRank(old)": [(9,)]})
    export_votes(analysis, path)
    assert query(path, "SELECT * FROM SlowRank") == [(3, 1)]
    ascend.pytorch(tmp_path / "healthy", collectives([(1000, 1010, 1020, 1030)]))
    export_votes(count_votes(load_profile(tmp_path / "healthy")), path)
    assert query(path, "SELECT * FROM SlowRank") == query(path, "SELECT * FROM SlowOpStats") == []
    assert query(path, "SELECT * FROM Notes") == [("mine",)]


def test_a_failed_export_leaves_the_database_as_it_was(analysis, tmp_path):
    path = ascend.save_tables(tmp_path / "out.db", {"SlowRank(old)": [(9,)]})
    edit(path, "CREATE VIEW SlowOpStats AS SELECT 1")
    with pytest.raises(InputError, match="cannot be written"):
        export_votes(analysis, path)
    assert query(path, "SELECT old FROM SlowRank") == [(9,)]


def test_a_database_that_is_being_read_elsewhere_can_still_be_written(analysis, tmp_path):
    path = ascend.save_tables(tmp_path / "out.db", {"Notes(text)": []})
    with closing(sqlite3.connect(path)) as viewer:
        viewer.execute("SELECT * FROM Notes").fetchall()
        export_votes(analysis, path)
        assert viewer.execute("SELECT rankId FROM SlowRank").fetchall() == [(3,)]


@pytest.mark.parametrize("name", ["notes.txt", "job", "absent/out.db"])
def test_a_place_that_cannot_hold_a_database_is_one_clear_error(files, tmp_path, capsys, name):
    (tmp_path / "notes.txt").write_text("my notes " * 100)
    before = snapshot(tmp_path)
    assert main(["analyze", str(tmp_path / "job"), "--votes-only", "--export-db", str(tmp_path / name)]) == 2
    assert str(tmp_path / name) in capsys.readouterr().err and snapshot(tmp_path) == before


@pytest.mark.parametrize("way", ["itself", "dots", "symlink", "hard link", "new file beside it", "rank left out"])
def test_an_input_is_refused_under_any_name(files, tmp_path, way):
    target = {
        "dots": tmp_path / "job" / ".." / files[0].relative_to(tmp_path),
        "new file beside it": files[0].with_name("votes.db"),
        "rank left out": files[3],
    }.get(way, files[0])
    if "link" in way:
        (os.symlink if way == "symlink" else os.link)(files[0], target := tmp_path / "alias.db")
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match="part of the input"):
        export_votes(count_votes(load_profile(tmp_path / "job", ranks=[0, 1])), target)
    assert snapshot(tmp_path) == before


def test_a_cluster_summary_that_was_read_is_refused(tmp_path):
    path = ascend.cluster_db(tmp_path, base_job())[0]
    with pytest.raises(InputError, match="part of the input"):
        export_votes(count_votes(load_profile(tmp_path)), path)


def test_a_folder_that_merely_holds_a_loose_file_takes_exports(files, tmp_path):
    (downloads := tmp_path / "Downloads").mkdir()
    analysis = count_votes(load_profile(loose := shutil.copy(files[0], downloads)))
    export_votes(analysis, downloads / "votes.db")
    assert query(downloads / "votes.db", "SELECT * FROM SlowRank") == []
    with pytest.raises(InputError, match="part of the input"):
        export_votes(analysis, downloads / loose)
