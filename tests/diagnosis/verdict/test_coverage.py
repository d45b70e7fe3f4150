"""A tick is a claim: whatever happens to one rank's recording, the job is never called healthy, nor another blamed."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from rankscope import analyze, load_profile
from rankscope.diagnosis.findings import Cause, GapKind, Outcome
from rankscope.reports.summary import as_json, as_text
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from tests.recordings.kept import folder_of

DAMAGE = ("no step marks", "truncated", "half its kernels", "later kernels", "half its file")
SMALL = SimulatedJob(tp=1, dp=4, pp=1, steps=4, microbatches=2)


def main_db(folder, rank):
    return next(folder.rglob(f"ascend_pytorch_profiler_{rank}.db"))


def damage_database(path, damage, random):
    if damage == "half its file":
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
        return
    with closing(sqlite3.connect(path)) as db, db:
        starts = [start for (start,) in db.execute("SELECT startNs FROM TASK")]
        cut = int(min(starts) + random.uniform(0.03, 0.9) * (max(starts) - min(starts)))
        kernels = [task for (task,) in db.execute("SELECT globalTaskId FROM COMPUTE_TASK_INFO")]
        if damage == "no step marks":
            db.execute("DELETE FROM STEP_TIME")
            db.execute("DELETE FROM STRING_IDS WHERE value LIKE 'ProfilerStep#%'")
        elif damage == "half its kernels":
            lost = random.choice(kernels, len(kernels) // 2, replace=False).tolist()
            db.executemany("DELETE FROM COMPUTE_TASK_INFO WHERE globalTaskId = ?", zip(lost))
        else:
            for table in ("TASK", "COMMUNICATION_OP", "STEP_TIME") if damage == "truncated" else ("TASK",):
                db.execute(f"DELETE FROM {table} WHERE startNs > {cut}")


def damage_trace(path, damage, random):
    if damage == "half its file":
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
        return
    trace = json.loads(path.read_bytes())
    spans = sorted((event for event in trace["traceEvents"] if event.get("ph") == "X"), key=lambda event: event["ts"])
    cut = np.quantile([event["ts"] for event in spans], random.uniform(0.05, 0.9))
    # An operator is lost with those inside it, which would otherwise stand in for it.
    lost_until, kept_until = {}, {}

    def is_lost_operator(event):
        thread, end = event["tid"], event["ts"] + event["dur"]
        if event["ts"] >= max(lost_until.get(thread, 0), kept_until.get(thread, 0)):
            (lost_until if random.random() < 0.5 else kept_until)[thread] = end
        return event["ts"] < lost_until.get(thread, 0)

    def is_lost(event):
        computes = event.get("cat") == "cpu_op" and "c10d" not in event["name"]
        if damage == "no step marks":
            return event["name"].startswith("ProfilerStep#")
        if damage == "half its kernels":
            return computes and is_lost_operator(event)
        return event["ts"] > cut and (computes or damage == "truncated")

    path.write_text(json.dumps(trace | {"traceEvents": [event for event in spans if not is_lost(event)]}))


def assert_names_the_culprit_or_nobody(folder, culprits):
    analysis = analyze(load_profile(folder))
    verdict = analysis.verdict
    assert analysis.warnings
    assert verdict.outcome != Outcome.HEALTHY
    assert verdict.culprits <= set(culprits), verdict.headline
    return verdict


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_slowed_rank_of_a_real_job_is_damaged(shared_data, tmp_path, damage):
    folder = shutil.copytree(
        shared_data / "ascend" / "slowed-rank0-16rank", tmp_path / "job", copy_function=shutil.copyfile
    )
    damage_database(main_db(folder, 0), damage, np.random.default_rng(1))
    verdict = assert_names_the_culprit_or_nobody(folder, [0])
    if damage in ("no step marks", "truncated", "later kernels"):
        assert verdict.findings[0].cause == Cause.COMPUTE
        assert verdict.recoverable_fraction == pytest.approx(0.49, abs=0.03)


def test_a_slow_card_on_an_unknown_clock_is_not_taken_for_waiting(shared_data, tmp_path):
    folder = shutil.copytree(
        shared_data / "ascend" / "slowed-rank0-16rank", tmp_path / "job", copy_function=shutil.copyfile
    )
    with closing(sqlite3.connect(main_db(folder, 0))) as db, db:
        db.execute("DELETE FROM COMMUNICATION_OP")
    analysis = analyze(load_profile(folder))
    assert (analysis.verdict.outcome, analysis.profile.repairs) == (Outcome.INCONCLUSIVE, ())


def damaged_simulation(folder, seed):
    random = np.random.default_rng(seed)
    tp, dp, pp = [(1, 4, 1), (2, 2, 1), (1, 2, 2), (1, 3, 2), (1, 2, 1), (2, 2, 2)][random.integers(6)]
    job = replace(SMALL, tp=tp, dp=dp, pp=pp, steps=int(random.integers(2, 7)), seed=seed, layers=1)
    job = replace(job, ranks_per_host=2, clock_skew_ns=int(random.choice([0, 50_000_000])))
    culprit = int(random.integers(job.world_size))
    write_job(replace(job, faults=(Fault(str(random.choice(["compute", "host", "gc"])), (culprit,), 0.4),)), folder)
    damaged = culprit if random.random() < 0.5 else int(random.integers(job.world_size))
    damage_database(main_db(folder, damaged), DAMAGE[seed % len(DAMAGE)], random)
    return culprit


@pytest.mark.parametrize("seed", [*range(20), 53])
def test_any_rank_of_a_simulated_job_is_damaged(tmp_path, seed):
    assert_names_the_culprit_or_nobody(tmp_path, [damaged_simulation(tmp_path, seed)])


RECORDED = {"ddp-slow-rank": 2, "hsdp-slow-rank": 3, "ddp-host-pause": 1}


def damaged_recording(folder, seed):
    random, run = np.random.default_rng(seed), list(RECORDED)[seed % len(RECORDED)]
    shutil.copytree(folder_of(run), folder, dirs_exist_ok=True)
    damaged = RECORDED[run] if random.random() < 0.5 else random.integers(4)
    damage_trace(sorted(folder.iterdir())[damaged], DAMAGE[seed % len(DAMAGE)], random)
    return RECORDED[run]


@pytest.mark.parametrize("seed", range(10))
def test_any_rank_of_a_recorded_job_is_damaged(tmp_path, seed):
    assert_names_the_culprit_or_nobody(tmp_path, [damaged_recording(tmp_path, seed)])


def test_a_whole_healthy_job_gets_its_tick_and_says_how_much_was_matched(tmp_path):
    write_job(SMALL, tmp_path)
    analysis = analyze(load_profile(tmp_path))
    result = as_json(analysis)
    assert (result["outcome"], result["matched_share"], result["unchecked"], result["notes"]) == ("healthy", 1, [], [])
    assert "100 % of the communication time was matched" in as_text(analysis)


@pytest.mark.parametrize("how", ["not captured", "not asked for"])
def test_a_rank_that_was_not_read_withholds_the_tick(tmp_path, how):
    write_job(replace(SMALL, missing=(2,) if how == "not captured" else ()), tmp_path)
    analysis = analyze(load_profile(tmp_path, ranks=None if how == "not captured" else [0, 1, 3]))
    result = as_json(analysis)
    assert (result["outcome"], result["matched_share"]) == ("inconclusive", 0.75)
    assert [(gap["kind"], gap["ranks"]) for gap in result["unchecked"]] == [("not_read", [2])]
    assert "Rank 2 was not read. Profile every rank" in result["verdict"]


def test_a_healthy_rank_that_lost_kernels_is_not_called_host_bound(tmp_path):
    write_job(SMALL, tmp_path)
    damage_database(main_db(tmp_path, 1), "half its kernels", np.random.default_rng(0))
    verdict = analyze(load_profile(tmp_path)).verdict
    assert (verdict.outcome, verdict.findings) == (Outcome.INCONCLUSIVE, ())
    assert [(gap.kind, gap.ranks) for gap in verdict.gaps] == [(GapKind.LOST_KERNELS, (1,))]


def test_ranks_with_less_work_have_lost_nothing(shared_data):
    assert analyze(load_profile(shared_data / "cases" / "uneven-images")).verdict.gaps == ()


def test_the_awaited_rank_is_named_although_it_was_not_captured(shared_data):
    verdict = analyze(load_profile(shared_data / "ascend" / "ddp2-db-level1")).verdict
    (finding,) = verdict.findings
    assert (finding.ranks, finding.cause, finding.estimated) == ((6,), Cause.UNKNOWN, True)
    assert "was not captured" in verdict.headline
    # Rank 6 comes 75 ms and 8 ms after the others, in a step of 131 ms. Computing hides a part of that.
    assert 0.4 < finding.recoverable_fraction <= 83 / 131
    assert verdict.matched_share == 0.25
    assert {(victim.rank, victim.waited_for) for victim in finding.victims} == {(0, 6), (1, 6)}
    assert verdict.critical_path.shares["waiting"] > 0.4 > verdict.critical_path.shares["communication"]


def test_a_timeline_alone_names_the_awaited_rank(shared_data):
    verdict = analyze(load_profile(shared_data / "field" / "trace-view-only")).verdict
    # Rank 0's two longest Notify_Wait tasks, of 79 ms and 22 ms, both have "dst rank" 5.
    assert [(each.ranks, each.cause) for each in verdict.findings] == [((5,), Cause.UNKNOWN)]
    assert [(gap.kind, gap.ranks) for gap in verdict.gaps] == [(GapKind.NOT_READ, (2, 3, 4, 5, 6, 7))]


@pytest.mark.parametrize("name", ["field/nsight-2gpu", "ascend/ddp2-text-level0"])
def test_a_tick_admits_that_the_size_of_the_job_is_unknown(shared_data, name):
    analysis = analyze(load_profile(shared_data / name))
    assert (analysis.verdict.outcome, analysis.verdict.matched_share) == (Outcome.HEALTHY, 1)
    assert "does not record how many ranks" in as_text(analysis)
    assert not analysis.matching.clocks.offset.any()


def test_a_backup_and_a_link_to_itself_leave_the_culprit(shared_data, tmp_path):
    source = shared_data / "ascend" / "slowed-rank0-16rank"
    for folder in source.glob("rank*"):
        (tmp_path / folder.name).symlink_to(folder)
    shutil.copytree(source / "rank5_ascend_pt", tmp_path / "rank5_ascend_pt.bak", copy_function=shutil.copyfile)
    (tmp_path / "loop").symlink_to("loop")
    assert assert_names_the_culprit_or_nobody(tmp_path, [0]).culprits == {0}
