import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.logs import Symptom, read_logs
from tests.hang_cases import recorded_files


def logs_of(case):
    return {name: data.decode() for name, data in recorded_files(case, "logs").items()}


def traceback(rank, error):
    lines = ["Traceback (most recent call last):", '  File "train.py", line 40, in step', "    run()", error]
    return [f"[rank{rank}]: {line}" for line in lines]


def watchdog(rank, group_rank=None, group="0(default_pg)"):
    local = rank if group_rank is None else group_rank
    start = f"[rank{rank}]:[E626 06:24:44.903881913 ProcessGroupNCCL.cpp:616] "
    return [
        f"{start}[Rank {local}] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=808, OpType=ALLREDUCE, "
        "NumelIn=64, NumelOut=64, Timeout(ms)=600000) ran for 600020 milliseconds before timing out.",
        f"{start}[PG ID 2 PG GUID {group} Rank {local}]  failure detected by watchdog at work sequence id: 808 "
        "PG status: last enqueued work: 811, last completed work: 807",
    ]


def text(*parts):
    return "\n".join(itertools.chain(*parts)) + "\n"


def test_the_rank_that_raised_is_found_among_those_that_lost_it():
    error = read_logs(logs_of("raises")).first_error
    assert (error.symptom, error.rank, error.host, error.source) == (Symptom.EXCEPTION, 2, "node-a", "torchrun.log")
    assert error.message == "ValueError: batch 3 has no labels"
    assert error.stack[0].endswith("in raises")


def test_a_killed_rank_is_found_although_its_victims_print_first():
    report = read_logs(logs_of("killed"))
    assert [(error.symptom, error.rank) for error in report.errors] == [(Symptom.KILLED, 2)]


def test_with_timeouts_alone_the_silent_rank_is_the_lead():
    report = read_logs(logs_of("stalled"))
    assert report.first_error.is_consequence
    assert (report.errors, report.silent_ranks) == ((), [2])


def test_a_healthy_job_has_no_error():
    assert read_logs(logs_of("healthy")).first_error is None


@pytest.mark.parametrize(
    "dress",
    [
        lambda at, line: f"\x1b[36m(Worker pid=7)\x1b[0m {line}",
        lambda at, line: f"2026-03-01T10:00:{at % 60:02}.{at}Z {line}\r",
        lambda at, line: f"gpu-7: {line}",
        lambda at, line: f" 0: {line}",
    ],
)
@pytest.mark.parametrize("case", ["raises", "killed"])
def test_prefixes_and_colours_change_nothing(case, dress):
    plain = logs_of(case)["torchrun.log"]
    dressed = "\n".join(itertools.starmap(dress, enumerate(plain.split("\n"))))
    facts = [
        [(each.symptom, each.rank, each.line, each.stack) for each in read_logs({"log": log}).events]
        for log in (plain, dressed)
    ]
    assert facts[0] == facts[1]


@given(st.permutations([0] * 4 + [1] * 4 + [2] * 4))
def test_tracebacks_may_interleave_in_any_order(order):
    lost = "RuntimeError: [gloo/transport/tcp/pair.cc:553] Connection closed by peer"
    lines = [traceback(0, lost), traceback(1, "torch.OutOfMemoryError: CUDA out of memory."), traceback(2, lost)]
    report = read_logs({"pod": text([lines[rank].pop(0) for rank in order])})
    assert [(each.symptom, each.rank, each.stack) for each in report.errors] == [
        (Symptom.OUT_OF_MEMORY, 1, ("train.py:40 in step",))
    ]


def test_the_watchdog_gives_the_global_rank_and_the_group_by_its_guid():
    timeout, status = read_logs({"pod": text(watchdog(13, 1, "5(TENSOR)"))}).events
    assert (timeout.rank, timeout.group_rank, timeout.seq, timeout.operation) == (13, 1, 808, "ALLREDUCE")
    assert (status.group, status.group_role, status.enqueued, status.completed) == ("5", "TENSOR", 811, 807)


def test_an_error_in_a_later_pod_beats_the_timeouts_of_the_first():
    pods = {
        "master-0": text(watchdog(0), watchdog(1)),
        "worker-0": text(traceback(3, "RuntimeError: NPU out of memory")),
    }
    error = read_logs(pods).first_error
    assert (error.source, error.line, error.rank, error.symptom) == ("worker-0", 4, 3, Symptom.OUT_OF_MEMORY)


def test_an_hccl_timeout_is_a_consequence():
    line = "[rank5]: EI0002: [PID: 72] The wait execution of the Notify register times out. tag[AllReduce_group_3]"
    error = read_logs({"pod": line}).first_error
    assert (error.rank, error.operation, error.is_consequence) == (5, "AllReduce", True)


def test_errors_that_a_process_survived_are_not_the_cause():
    early = traceback(0, "ImportError: no flash_attn")
    assert read_logs({"pod": text(early, ["step done"] * 500)}).first_error is None
    assert read_logs({"pod": text(early, watchdog(0))}).errors == ()
    assert read_logs({"pod": text(["[rank0]: Exception ignored in: <function>"], early)}).first_error is None
    assert read_logs({"pod": "download failed: Connection reset by peer, retrying\n"}).first_error is None


@given(st.lists(st.sampled_from([*"[]: \r\n019", "rank", "Traceback (most recent call last):", "  rank : "])))
def test_any_text_is_read_without_an_error(noise):
    assert read_logs({"pod": "".join(noise)}).errors == ()
