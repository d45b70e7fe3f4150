"""Missing, repeated and damaged ranks."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from rankscope import load_profile
from rankscope.cli import main
from rankscope.diagnosis.votes import vote
from rankscope.errors import Cancelled, InputError
from rankscope.profiles.readers import metadata
from rankscope.progress import Progress
from tests.profiles import ascend
from tests.profiles.ascend import BASE, base_job, collectives, edit, snapshot

FIVE = (*BASE, 1030)
EARLIER, LATER = "20251009085320000", "20251009091000000"
DAMAGE = {
    "empty": lambda data: b"",
    "garbage": lambda data: random.Random(0).randbytes(len(data)),
    "truncated": lambda data: data[: len(data) // 2 - 3],
    "zeroed": lambda data: data[: len(data) // 8] + bytes(len(data) - len(data) // 8),
}


def test_gaps_in_the_numbering_are_missing_ranks(tmp_path):
    ascend.pytorch(tmp_path, collectives([BASE], ranks=(1, 2, 5, 6)))
    profile = load_profile(tmp_path)
    assert profile.missing_ranks == (0, 3, 4) and "0, 3, 4" in profile.warnings[0]
    assert vote(profile).counts == {6: 1}


@pytest.mark.parametrize(
    "recorded",
    [{"distributed_args": {"world_size": 6}}, {"parallel_group_info": {"other": {"global_ranks": [0, 5]}}}],
)
def test_metadata_reveals_missing_ranks_past_the_last(tmp_path, recorded):
    ascend.pytorch(tmp_path, base_job(), metadata=recorded)
    assert load_profile(tmp_path, details=False).missing_ranks == (4, 5)


def test_the_recorded_group_size_reveals_missing_ranks(tmp_path):
    edit(ascend.pytorch(tmp_path, base_job())[0], "ALTER TABLE COMMUNICATION_OP ADD rankSize DEFAULT 8")
    assert load_profile(tmp_path).missing_ranks == (4, 5, 6, 7)


@pytest.mark.parametrize("folders", [("", ""), ("monday", "tuesday")])
def test_the_newest_capture_is_taken_whole_even_if_it_lacks_a_rank(tmp_path, folders):
    ascend.pytorch(tmp_path / folders[0], collectives([FIVE[::-1]]), EARLIER)
    ascend.pytorch(tmp_path / folders[1], collectives([BASE]), LATER)
    newest, older = load_profile(tmp_path), load_profile(tmp_path, capture=1)
    assert (newest.ranks, vote(newest).counts) == ([0, 1, 2, 3], {3: 1})
    assert (older.ranks, vote(older).counts) == ([0, 1, 2, 3, 4], {1: 1})
    assert [capture.ranks for capture in newest.captures] == [4, 5] and "2 captures" in newest.warnings[-1]
    assert newest.missing_ranks == (() if folders[0] else (4,))
    with pytest.raises(InputError, match="no capture 2"):
        load_profile(tmp_path, capture=2)


def test_captures_seconds_apart_are_separated_although_ranks_start_unevenly(tmp_path):
    for capture in range(3):
        for rank, own in collectives([BASE[capture:] + BASE[:capture]]).items():
            ascend.pytorch(tmp_path / f"host{rank // 2}", {rank: own}, f"202510090853{10 * capture + rank:02d}000")
    assert [vote(load_profile(tmp_path, capture=at)).counts for at in range(3)] == [{1: 1}, {2: 1}, {3: 1}]


def test_renamed_captures_are_ordered_by_the_time_in_their_files(tmp_path):
    for name, step, durations in (("z", 1, BASE[::-1]), ("a", 900, BASE)):
        for rank, path in ascend.pytorch(tmp_path / name, collectives([durations], step=step)).items():
            path.parents[1].rename(tmp_path / f"{name}_rank{rank}")
    assert vote(load_profile(tmp_path)).counts == {3: 1}


def test_a_copy_of_a_rank_is_not_a_capture(tmp_path):
    folder = ascend.pytorch(tmp_path, base_job())[1].parents[1]
    shutil.copytree(folder, folder.with_name(folder.name + " (copy)"))
    profile = load_profile(tmp_path)
    assert vote(profile).counts == {3: 2} and len(profile.captures) == 1 and "(copy)" in profile.warnings[0]


def test_ranks_recorded_far_apart_are_not_joined_silently(tmp_path):
    ascend.pytorch(tmp_path, collectives([BASE[:3]]))
    ascend.pytorch(tmp_path, collectives([BASE[3:]], ranks=[3], step=7201))
    (warning,) = load_profile(tmp_path).warnings
    assert "Ranks 3 " in warning and "different captures" in warning


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("write", [ascend.pytorch, ascend.msprof, ascend.msmonitor, ascend.summary_db])
def test_a_damaged_rank_is_named_and_the_rest_loads(tmp_path, write, damage):
    path = write(tmp_path, collectives([FIVE]))[4]
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    profile = load_profile(tmp_path)
    assert (profile.ranks, profile.missing_ranks, vote(profile).counts) == ([0, 1, 2, 3], (4,), {3: 1})
    assert profile.warnings[0].startswith("Rank 4: ") and "incomplete" in profile.warnings[-1]


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["communication.json", "step_trace_time.csv", "kernel_details.csv", "db"])
def test_the_next_best_file_stands_in_for_a_damaged_one(tmp_path, name, damage):
    work = base_job()
    path = ascend.text_level1(tmp_path, work)[3].with_name(name)
    if name == "db":
        path = ascend.pytorch(tmp_path, {3: work[3]})[3]
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    profile = load_profile(tmp_path)
    assert vote(profile).counts == {3: 2} and len(profile.step_times) == 8
    (warning,) = profile.warnings
    assert warning.startswith("Rank 3: ") and path.name in warning


def test_a_damaged_summary_is_named_although_the_main_db_stands_in(tmp_path):
    ascend.pytorch(tmp_path, base_job())[1].with_name("analysis.db").write_bytes(b"not a database, " * 20)
    profile = load_profile(tmp_path)
    assert len(profile.step_times) == 8 and "analysis.db" in profile.warnings[0]


def test_a_rank_that_was_never_parsed_says_how_to_parse_it(tmp_path):
    ascend.pytorch(tmp_path, base_job())
    output = ascend.rank_folder(tmp_path, 4)
    output.rename(output.with_name("FRAMEWORK"))
    (output.parent / "PROF_000001_20251009085320000_ABC" / "device_4" / "data").mkdir(parents=True)
    profile = load_profile(tmp_path)
    assert profile.missing_ranks == (4,) and "Rank 4" in profile.warnings[0] and "analyse" in profile.warnings[0]


@pytest.mark.parametrize(
    "content",
    ["{", "[]", "null", '{"distributed_args": 4}', '{"parallel_group_info": {"g": {"global_ranks": [1e99, -4]}}}'],
)
def test_damaged_metadata_costs_only_itself(tmp_path, content):
    path = ascend.pytorch(tmp_path, base_job())[0]
    (path.parents[1] / "profiler_metadata.json").write_text(content)
    profile = load_profile(tmp_path)
    assert vote(profile).counts == {3: 2} and not profile.missing_ranks
    assert "profiler_metadata.json" in profile.warnings[0]


@pytest.mark.parametrize("value", ["{", "[1]", '{"g": {"global_ranks": [Infinity]}}'])
def test_damaged_metadata_in_a_db_costs_only_itself(tmp_path, value):
    path = ascend.pytorch(tmp_path, base_job())[0]
    ascend.save_tables(path, {"META_DATA(name, value)": [("parallel_group_info", value)]})
    profile = load_profile(tmp_path)
    assert vote(profile).counts == {3: 2} and "parallel_group_info" in profile.warnings[0]


@pytest.mark.parametrize(
    ("write", "change"),
    [
        (ascend.pytorch, "UPDATE COMMUNICATION_OP SET endNs = NULL WHERE rowid = 1"),
        (ascend.pytorch, "UPDATE COMMUNICATION_OP SET endNs = 0 WHERE rowid = 1"),
        (ascend.summary_db, "UPDATE CommAnalyzerTime SET start_timestamp = NULL WHERE rowid = 2"),
    ],
)
def test_an_unfinished_operation_is_left_out(tmp_path, write, change):
    edit(write(tmp_path, collectives([BASE] * 3))[0], change)
    votes = vote(load_profile(tmp_path))
    assert (votes.counts, votes.skipped) == ({3: 2}, 1)


@pytest.mark.parametrize(
    "write",
    [ascend.pytorch, ascend.summary_db, ascend.text_level0, ascend.text_level1, ascend.cluster_db, ascend.cluster_text],
)
def test_flipped_bytes_give_a_result_or_a_clear_error(tmp_path, write):
    path, rng = write(tmp_path, base_job())[3], random.Random(1)
    original = path.read_bytes()
    filled = [at for at, byte in enumerate(original) if byte]
    for _ in range(12):
        data = bytearray(original)
        for at in rng.sample(filled, 3):
            data[at] = rng.choice(b"0123456789e-,\x00\x7f\xff")
        path.write_bytes(data)
        try:
            profile = load_profile(tmp_path)
        except InputError as error:
            assert "cluster" in write.__name__ and "No usable profile" in str(error)
        else:
            assert (profile.ops.duration >= 0).all() and (profile.kernels.duration >= 0).all()
            assert set(vote(profile).counts) <= set(profile.ranks)


@pytest.mark.parametrize(
    ("write", "name", "old", "new", "cause"),
    [
        (ascend.cluster_text, "cluster_step_trace_time.csv", "rank,0", "rnak,0", "line 2: Type “rnak”"),
        (ascend.text_level0, "kernel_details.csv", ",2000", ",", "line 4: Duration(us)"),
        (ascend.text_level0, "kernel_details.csv", ",2000", ",2e30", "over a year"),
        (ascend.text_level1, "step_trace_time.csv", "2050", "#DIV/0!", "line 2: Computing “#DIV/0!”"),
        (ascend.text_level1, "communication.json", ": 0.1}", ": NaN}", "hcom_allReduce__612_0_1 is not a number"),
        (ascend.text_level1, "communication.json", "Start Timestamp", "Begin", "'Start Timestamp(us)' is missing"),
    ],
)
def test_a_bad_value_in_a_text_file_is_named(tmp_path, write, name, old, new, cause):
    path = write(tmp_path, base_job())[3].with_name(name)
    path.write_text(path.read_text().replace(old, new))
    assert cause in load_profile(tmp_path).warnings[0]


def test_rows_still_in_the_write_ahead_log_are_read_without_touching_it(tmp_path):
    path = ascend.pytorch(tmp_path / "live", collectives([(1000, 1010, 1020, 1030)]))[3]
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; UPDATE COMMUNICATION_OP SET startNs = endNs - 100000")
        shutil.copytree(tmp_path / "live", tmp_path / "copied")
    before = snapshot(tmp_path)
    for name in ("copied", "live"):
        assert vote(load_profile(tmp_path / name)).counts == {3: 1}
    assert snapshot(tmp_path) == before


def test_a_link_back_to_the_top_is_followed_once(tmp_path):
    ascend.pytorch(tmp_path, base_job())
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "dangling").symlink_to(tmp_path / "nowhere")
    profile = load_profile(tmp_path)
    assert len(profile.captures) == 1 and not profile.warnings


def test_a_text_file_over_the_limit_is_refused_unread(tmp_path, monkeypatch):
    ascend.text_level0(tmp_path, base_job())
    monkeypatch.setattr(metadata, "MAX_TEXT_BYTES", 100)
    with pytest.raises(InputError, match="limit"):
        load_profile(tmp_path)


@pytest.mark.parametrize("case", ["empty", "other files", "all corrupt", "votes only", "absent", "one stray file"])
def test_nothing_usable_is_one_clear_line(tmp_path, capsys, case):
    target = {"absent": tmp_path / "absent", "one stray file": tmp_path / "notes.json"}.get(case, tmp_path)
    if case in ("other files", "one stray file"):
        (tmp_path / "notes.json").write_text(json.dumps({"a": 1}))
    if case == "all corrupt":
        for path in ascend.pytorch(tmp_path, base_job()).values():
            path.write_bytes(b"x" * 5000)
    if case == "votes only":
        ascend.save_tables(tmp_path / "cluster_analysis_output" / "cluster_analysis.db", {"SlowRank(rankId)": [(1,)]})
    assert main(["analyze", str(target), "--json"]) == 2
    out, error = capsys.readouterr()
    assert not out and error.count("\n") == 1 and str(target) in error
    assert ("does not exist" if case == "absent" else "Looked for rank folders") in error


def test_loading_can_be_cancelled_between_ranks(tmp_path):
    ascend.pytorch(tmp_path, base_job())
    progress = Progress(lambda text, done, total: done and total == 4 and progress.cancel())
    with pytest.raises(Cancelled):
        load_profile(tmp_path, progress=progress)
