"""On clean input, the exported tables equal those of the installed msprof-analyze."""

import shutil
from collections import Counter

import numpy as np
import pytest

from rankscope.cli import main
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from tests.profiles import ascend
from tests.profiles.ascend import collectives, query
from tests.profiles.msprof_analyze import run_msprof_analyze

SIZES = (2, 3, 4, 5, 7, 8, 10, 11, 13, 14, 15, 40, 99, 100, 101, 120)


def flagged(path):
    """msprof-analyze takes ranks in directory order, so their order is no part of its result."""
    rows = query(path, "SELECT * FROM SlowOpStats")
    assert [row[3] for row in rows] == sorted(row[3] for row in rows)
    return {(row[1], row[2]): (sorted(row[0].split(",")), row[3], row[4], row[5:]) for row in rows}


def compare(folder, scratch, ours=(), theirs=()):
    """Returns the flagged collectives."""
    exported = scratch / "ours.db"
    assert main(["analyze", str(folder), "--votes-only", "--export-db", str(exported), *ours]) == 0
    reference = run_msprof_analyze("slow_rank", folder, scratch / "theirs", *theirs) / "cluster_analysis.db"
    for sql in (
        "SELECT type, name, tbl_name FROM sqlite_master ORDER BY name",
        "PRAGMA table_info(SlowRank)",
        "PRAGMA table_info(SlowOpStats)",
        "SELECT * FROM SlowRank ORDER BY rankId",
        "SELECT count(*) FROM SlowOpStats",
    ):
        assert query(exported, sql) == query(reference, sql)
    found = flagged(exported)
    assert found == {key: (*row[:3], pytest.approx(row[3], rel=1e-11)) for key, row in flagged(reference).items()}
    return found


def test_groups_of_every_size_on_both_sides_of_the_threshold(tmp_path):
    rng, work = np.random.default_rng(0), None
    for at, size in enumerate(SIZES):
        rounds = rng.normal(2000, 30, (40, size))
        for row in rounds:
            row[rng.choice(size, rng.integers(1, 3), replace=False)] -= rng.choice([-400, 60, 120, 200, 400, 1500])
        group = (f"group_name_{at}", f"10.0.0.1%eth0_60000_{at}_1736410576", str(2**64 - 1 - at))[at % 3]
        work = collectives(rounds, group=group, ranks=rng.choice(120, size, replace=False).tolist(), work=work)
    ascend.pytorch(tmp_path / "job", work)
    found = compare(tmp_path / "job", tmp_path)
    per_size = Counter(count for _, _, count, _ in found.values())
    assert all(0 < per_size[size] < 40 for size in SIZES[2:])
    assert any(len(ranks) > 1 for ranks, *_ in found.values())


def test_a_simulated_job_with_step_and_rank_filters(tmp_path):
    write_job(SimulatedJob(tp=8, dp=1, pp=2, steps=3, faults=(Fault("compute", (5,), 0.3),)), tmp_path / "job")
    ranks = ",".join(map(str, range(2, 15)))
    found = compare(
        tmp_path / "job", tmp_path, ("--step", "2", "--ranks", ranks), ("--step_id", "2", "--rank_list", ranks)
    )
    assert sum(late == ["5"] for late, *_ in found.values()) > 20


def test_a_real_job(shared_data, tmp_path):
    shutil.copytree(shared_data / "ascend" / "slowed-rank0-16rank", tmp_path / "job", copy_function=shutil.copyfile)
    votes = Counter(rank for ranks, *_ in compare(tmp_path / "job", tmp_path).values() for rank in ranks)
    assert votes == {"0": 87, "4": 44, "8": 44, "12": 43}
