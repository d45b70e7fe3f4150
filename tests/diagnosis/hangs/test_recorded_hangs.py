"""Real dumps: gloo jobs in which rank 2 is at fault, and NVIDIA's NCCL jobs."""

import pytest

from rankscope.diagnosis.findings import Cause, Outcome
from rankscope.diagnosis.hangs.study import Doubt, HangKind
from tests.hang_cases import diagnosed, unpack

FORMS = ["live/pickle", "live/json", "after/pickle", "after/json"]
KINDS = {
    "skip": HangKind.DIFFERENT_COLLECTIVE,
    "stalled": HangKind.NEVER_ENTERED,
    "dtype": HangKind.DIFFERENT_ARGUMENTS,
    "chain": HangKind.NEVER_ENTERED,
    "wrapped": HangKind.NEVER_ENTERED,
    "uneven": HangKind.UNEVEN_DATA,
    "uneven_ddp": HangKind.UNEVEN_DATA,
    "exits": HangKind.NO_DUMP,
    "cycle": HangKind.CYCLE,
    "wakes_late": HangKind.NEVER_ENTERED,
    "buckets": HangKind.NEVER_ENTERED,
    "shape": HangKind.DIFFERENT_ARGUMENTS,
    "uneven_groups": HangKind.UNEVEN_DATA,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("case", KINDS)
def test_rank_2_is_named_with_the_kind_of_its_fault(case, form, tmp_path):
    verdict, study = diagnosed(unpack(case, tmp_path, form))
    assert [(fault.kind, fault.ranks) for fault in study.faults] == [(KINDS[case], (2,))]
    (finding,) = verdict.findings
    assert (verdict.outcome, finding.cause, finding.recoverable_fraction) == (Outcome.SLOW, Cause.HANG, None)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("case", "outcome"), [("healthy", Outcome.HEALTHY), ("healthy_mixed", Outcome.INCONCLUSIVE)])
def test_a_healthy_job_names_nobody(case, outcome, form, tmp_path):
    verdict, study = diagnosed(unpack(case, tmp_path, form))
    assert (verdict.outcome, verdict.findings, study.waits) == (outcome, (), ())


def test_the_finding_has_the_group_the_number_the_stack_and_who_waits(tmp_path):
    (finding,) = diagnosed(unpack("wrapped", tmp_path, "live/pickle"))[0].findings
    assert finding.headline == "Rank 2 never entered all_reduce #61 of the default group."
    evidence = " ".join(finding.evidence)
    for fact in ("broadcast #60", "in share_metrics", "Merely waiting: 0, 1, 3."):
        assert fact in evidence


def test_a_chain_is_followed_through_two_groups(tmp_path):
    _, study = diagnosed(unpack("chain", tmp_path, "live/json"))
    assert {wait.ranks: wait.waits_for for wait in study.waits} == {(0,): (2,), (1,): (3,), (3,): (2,)}


@pytest.mark.parametrize("form", FORMS)
def test_a_missing_send_leaves_two_candidates_until_the_logs_are_added(form, tmp_path):
    verdict, study = diagnosed(unpack("no_send", tmp_path, form))
    assert [(fault.ranks, fault.doubt) for fault in study.faults] == [((2, 3), Doubt.HIDDEN_TRANSFERS)]
    assert "gloo records no send or receive" in verdict.findings[0].evidence[0]
    _, study = diagnosed(unpack("no_send", tmp_path, "logs"))
    assert (study.culprits, study.waiting) == ({2}, {0, 1, 3})


@pytest.mark.parametrize("form", FORMS)
def test_the_last_rank_is_missed_although_nothing_records_the_size_of_the_job(form, tmp_path):
    _, study = diagnosed(unpack("last_exits", tmp_path, form))
    assert [(fault.kind, fault.ranks) for fault in study.faults] == [(HangKind.NO_DUMP, (3,))]


def test_a_victim_that_aborts_on_a_size_mismatch_does_not_take_the_blame(tmp_path):
    verdict, study = diagnosed(unpack("shape", tmp_path, "after/json", "logs"))
    assert study.culprits == {2}
    assert any("Received data size doesn't match" in caveat for caveat in verdict.caveats)


def test_when_everybody_entered_all_are_candidates(tmp_path):
    verdict, study = diagnosed(unpack("frozen", tmp_path, "live/json"))
    assert [(fault.kind, fault.ranks) for fault in study.faults] == [(HangKind.NOBODY_FINISHED, (0, 1, 2, 3))]
    assert "network or a device" in verdict.headline


@pytest.mark.parametrize("case", ["stalled", "chain", "skip", "exits", "no_send", "frozen", "raises", "killed"])
def test_logs_alone_name_rank_2(case, tmp_path):
    assert diagnosed(unpack(case, tmp_path, "logs"))[1].culprits == {2}


def test_a_log_gives_the_error_and_the_host_of_a_rank_without_a_dump(tmp_path):
    unpack("exits", tmp_path, "after/json")
    verdict, study = diagnosed(unpack("raises", tmp_path, "logs"))
    assert (study.faults[0].kind, study.faults[0].wait.seq) == (HangKind.CRASHED, 9)
    assert verdict.headline == "Rank 2 failed first: ValueError: batch 3 has no labels."
    assert "Host: node-a." in verdict.findings[0].evidence


@pytest.mark.parametrize(
    ("case", "kind", "ranks"),
    [("nccl-gil", HangKind.NEVER_ENTERED, (9, 14)), ("nccl-gpu-error", HangKind.DEVICE_STUCK, (12, 14))],
)
def test_real_nccl_hangs(case, kind, ranks, shared_data):
    _, study = diagnosed(shared_data / "hangs" / case)
    assert [(fault.kind, fault.ranks, fault.doubt) for fault in study.faults] == [(kind, ranks, Doubt.NONE)]
    assert study.waiting == set(range(16)) - set(ranks)
