"""Finding and reading what a hung job left, as users really hand it over."""

import gzip
import json
import os
import pickle
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rankscope import InputError, load_profile
from rankscope.diagnosis.findings import Outcome
from rankscope.diagnosis.hangs.study import Doubt, HangKind
from tests.hang_cases import diagnosed, recorded_files, unpack
from tests.hang_jobs import START_NS, HangingJob


def dumps_of(case, form="live/pickle"):
    return [data for _, data in sorted(recorded_files(case, form).items())]


class Creates:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_a_pickle_that_would_run_code_is_refused_and_the_rest_is_read(protocol, tmp_path):
    folder, trap = unpack("stalled", tmp_path / "dumps", "live/pickle"), tmp_path / "ran"
    (folder / "trace_1").write_bytes(pickle.dumps({"pg_config": {}, "entries": [Creates(trap)]}, protocol))
    profile = load_profile(folder)
    assert not trap.exists()
    assert "trace_1" in profile.warnings[0]
    assert protocol == 0 or "refused, because it asks for" in profile.warnings[0]
    assert diagnosed(folder)[1].culprits == {2}


@pytest.mark.parametrize("form", ["live/pickle", "live/json"])
@pytest.mark.parametrize("kept", [0, 10, 700])
def test_a_cut_off_dump_is_a_warning_and_its_rank_is_not_blamed(form, kept, tmp_path):
    for case, culprits in (("stalled", {2}), ("healthy", set())):
        damaged = next(unpack(case, tmp_path / case, form).glob("trace_3*"))
        damaged.write_bytes(damaged.read_bytes()[:kept])
        profile = load_profile(tmp_path / case)
        assert (profile.ranks, profile.missing_ranks) == ([0, 1, 2], (3,))
        assert damaged.name in profile.warnings[0]
        verdict, study = diagnosed(tmp_path / case)
        assert study.culprits == culprits
        assert verdict.outcome is not Outcome.HEALTHY


def test_foreign_files_are_named(tmp_path):
    unpack("stalled", tmp_path, "live/json")
    (tmp_path / "config.json").write_text('{"lr": 1}')
    (tmp_path / "weights.pkl").write_bytes(pickle.dumps([1, 2]))
    (tmp_path / "notes.txt").write_text("it hung at noon")
    assert load_profile(tmp_path).warnings == [
        "Skipped, as neither a dump nor the log of a job: config.json, notes.txt, weights.pkl"
    ]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data(), st.sampled_from([None, -1, 2**70, 1.5, "x", [], [[]], ["a"], [["a"]], {}, {"a": 1}]))
def test_a_field_of_any_other_type_is_read_or_refused(tmp_path, data, value):
    unpack("stalled", tmp_path, "live/pickle")
    dump = pickle.loads(dumps_of("stalled")[0])
    part = data.draw(st.sampled_from([dump, dump["entries"][-1], dump["pg_status"]["0"], dump["pg_config"][""]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    (tmp_path / "trace_0").write_bytes(pickle.dumps(dump))
    assert 2 in diagnosed(tmp_path)[1].culprits


@pytest.mark.parametrize(
    "name",
    [
        "nccl_trace_rank_{rank}",
        "rank{rank}_live.pkl",
        "run7_{rank}_17983534059{rank}.pickle",
        "fr.{rank}",
        "dump_{rank}.pkl.gz",
        "rank_{rank}/dump.pkl",
        "{rank}/dump",
        "node{node}/trace_{rank}",
        "gpu-{letter}_rank_{rank}",
    ],
)
def test_the_rank_is_found_in_any_usual_name(name, tmp_path):
    for rank, data in enumerate(dumps_of("stalled")):
        path = tmp_path / name.format(rank=rank, node=rank // 2, letter="ab"[rank // 2])
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    profile = load_profile(tmp_path)
    assert (profile.ranks, profile.warnings) == ([0, 1, 2, 3], [])
    assert profile.rank_info[2].host_name == ("node1" if "node" in name else "")
    assert diagnosed(tmp_path)[1].culprits == {2}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_that_was_saved_again_is_read(encoding, tmp_path):
    for rank, data in enumerate(dumps_of("skip", "live/json")):
        (tmp_path / f"trace_{rank}.json").write_text(json.dumps(json.loads(data), indent=2), encoding)
    assert diagnosed(tmp_path)[1].culprits == {2}


def test_both_formats_of_a_dump_are_one_capture_and_back_each_other_up(tmp_path):
    unpack("stalled", tmp_path, "live/json", "live/pickle")
    (tmp_path / "trace_0").write_bytes(b"")
    profile = load_profile(tmp_path)
    assert len(profile.captures) == 1
    assert [info.path.name for info in profile.rank_info.values()] == ["trace_0.json", "trace_1", "trace_2", "trace_3"]


def test_two_jobs_are_two_captures_each_with_its_own_logs(tmp_path):
    for case in ("exits", "healthy"):
        unpack(case, tmp_path / case / "dumps", "after/json")
        unpack(case, tmp_path / case / "logs", "logs")
    culprits = [diagnosed(tmp_path, capture=capture)[1].culprits for capture in (0, 1)]
    assert sorted(culprits, key=len) == [set(), {2}]


def test_single_files_and_a_choice_of_ranks(tmp_path):
    files = sorted(unpack("stalled", tmp_path, "live/json").iterdir())
    assert load_profile(files).warnings == []
    assert diagnosed(*files, ranks=[0, 2])[1].culprits == {2}
    assert diagnosed(files[0])[1].faults[0].doubt


def test_logs_without_a_failure_are_no_profile(tmp_path):
    (tmp_path / "train.log").write_text("step 1\nstep 2\n")
    with pytest.raises(InputError, match="The logs there show no failure"):
        load_profile(tmp_path)


def test_beside_a_profile_logs_are_ignored_and_dumps_are_another_capture(shared_data, tmp_path):
    trace = min((shared_data / "pytorch").rglob("*.json*"), key=lambda path: path.stat().st_size)
    shutil.copy(trace, tmp_path)
    unpack("raises", tmp_path, "logs")
    assert (load_profile(tmp_path).hang, len(load_profile(tmp_path).captures)) == (None, 1)
    unpack("stalled", tmp_path / "dumps", "live/json")
    assert "--capture 1" in load_profile(tmp_path).warnings[-1]
    assert diagnosed(tmp_path, capture=1)[1].culprits == {2}


def write_status(folder, rank, *groups, started=1700000000000):
    keys = ("pg_id", "comm_ids", "op_type", "seq", "status")
    content = {"exception_message": "", "last_comm_op": [dict(zip(keys, group, strict=True)) for group in groups]}
    (folder / f"torch_hccl_status-{rank}_10.0.0.1_{rank}_4_77_{started}.log").write_text(json.dumps(content) + "\n")


def test_hccl_status_files_are_followed_through_their_groups(tmp_path):
    write_status(tmp_path, 0, ("0", "all", "ALLREDUCE", 9, "start"), ("1", "0 1 ", "ALLGATHER", 40, "end"))
    write_status(tmp_path, 1, ("0", "all", "ALLREDUCE", 9, "start"), ("1", "0 1 ", "ALLGATHER", 40, "end"))
    write_status(tmp_path, 2, ("0", "all", "ALLREDUCE", 8, "end"), ("2", "2 3 ", "ALLGATHER", 40, "start"))
    write_status(tmp_path, 3, ("0", "all", "BROADCAST", 2, "start"), started=1600000000000)  # before a restart
    assert diagnosed(tmp_path, ranks=[0, 1, 2])[1].culprits == {3}
    write_status(tmp_path, 3, ("0", "all", "ALLREDUCE", 8, "end"), ("2", "2 3 ", "ALLGATHER", 39, "end"))
    _, study = diagnosed(tmp_path)
    assert [(fault.kind, fault.ranks) for fault in study.faults] == [(HangKind.NEVER_ENTERED, (3,))]
    assert study.waiting == {0, 1, 2}


@pytest.mark.parametrize(("places", "culprits"), [((520, 520, 431, 520), {2}), ((520, 488, 431, 507), set())])
def test_one_stale_status_file_is_a_dead_rank_and_many_are_a_running_job(places, culprits, tmp_path):
    for rank, seq in enumerate(places):
        write_status(tmp_path, rank, ("0", "all", "ALLREDUCE", seq, "start"))
    _, study = diagnosed(tmp_path)
    assert study.culprits == culprits
    assert all(fault.kind is HangKind.NEVER_ENTERED for fault in study.faults)


def rewritten(job, folder, change, **form):
    for rank in range(job.size):
        dump = job.dump(rank, **form)
        change(rank, dump["entries"])
        (folder / f"trace_{rank}").write_bytes(pickle.dumps(dump))
    return folder


@pytest.mark.parametrize("only_active", [False, True])
def test_the_parts_of_a_finished_batch_do_not_count_as_waiting(only_active, tmp_path):
    def batch(rank, entries):
        for at, entry in reversed(list(enumerate(entries))):
            if entry["is_p2p"]:
                entries.insert(at + 1, entry | {"profiling_name": "nccl:coalesced"})
                entry |= {"state": "scheduled", "retired": False}
        entries[:] = [entry for entry in entries if not (only_active and entry["retired"])]

    assert diagnosed(rewritten(HangingJob().run(), tmp_path, batch))[0].outcome is Outcome.HEALTHY


def test_with_timing_on_the_device_that_never_started_is_singled_out(tmp_path):
    job = HangingJob(tp=4, pp=1)
    job.device_stops[5] = 12

    def start(rank, entries):
        if rank != 5:
            next(entry for entry in entries if not entry["retired"])["state"] = "started"

    (fault,) = diagnosed(rewritten(job.run(), tmp_path, start))[1].faults
    assert (fault.kind, fault.ranks, fault.doubt) == (HangKind.DEVICE_STUCK, (5,), Doubt.NONE)


def test_dumps_of_a_job_that_was_running_name_nobody(tmp_path):
    job = HangingJob()
    job.host_stops[3] = 20
    for path in job.run().write(tmp_path).iterdir():
        os.utime(path, ns=(START_NS + 10**8,) * 2)
    verdict, _ = diagnosed(tmp_path)
    assert (verdict.outcome, verdict.findings) == (Outcome.INCONCLUSIVE, ())


def test_watchdog_lines_alone_name_the_rank_that_had_nothing_open(tmp_path):
    start = "[rank{0}]:[E710 18:00:32.6 ProcessGroupNCCL.cpp:1987] [PG ID 0 PG GUID 0(default_pg) Rank {0}] "
    timeout = (
        "Watchdog caught collective operation timeout: WorkNCCL(SeqNum=881, OpType=ALLREDUCE, NumelIn=1, NumelOut=1"
    )
    told = "Received a dump signal. Last enqueued NCCL work: {}, last completed NCCL work: 880."
    lines = [timeout, told.format(880), timeout, told.format(881)]
    (tmp_path / "slurm-7.out").write_text("\n".join(start.format(rank) + line for rank, line in enumerate(lines)))
    verdict, study = diagnosed(tmp_path)
    assert (verdict.headline, study.waiting) == (
        "Rank 1 never entered all_reduce #881 of the default group.",
        {0, 2, 3},
    )
