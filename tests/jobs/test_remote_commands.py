"""`rankscope job list`, `status`, `logs`, `wait`, `stop` and `priority`, against the stand-in."""

import io
import json
import sys
import time

import pytest

from rankscope.cli import main
from rankscope.jobs.service import client
from tests.jobs.samples import FULL, PLAIN, TOKEN, body
from tests.jobs.standin import MANAGED_QUEUE, POOL, SECRET_KEY

WHERE = ("--pool", POOL, "--queue", "default")
MASTER = "train-master-0"
FAULTS = [
    {"how": "error", "status": 429, "code": "TooManyRequests"},
    {"how": "error", "status": 400, "code": "RequestLimitExceeded"},
    {"how": "html", "status": 502},
    {"how": "drop"},
    {"how": "cut"},
    {"how": "empty", "status": 200},
    {"how": "reply", "status": 200, "reply": {}},
]


@pytest.fixture
def run(signed_in, capsys):
    def run(*words, where=WHERE):
        return main(["job", *words, *where, "--endpoint", signed_in.endpoint]), *capsys.readouterr()

    return run


def becomes(standin, job_id, status, *lines):
    def change():
        standin.jobs[job_id]["status"] = status
        standin.logs[job_id, MASTER] += lines

    standin.before["DescribeJob"].append(change)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_between_pages_loses_and_repeats_nothing(run, standin, fault):
    standin.page_limit = standin.log_page = 3
    ids = [standin.add_job(PLAIN) for _ in range(7)]
    lines = standin.logs[ids[0], MASTER] = ["same", "same", "", "same", "a\tb", "same", "same", "训练"]
    for action in ("DescribeJobs", "DescribeJobLogs"):
        standin.fail(action, "none")
        standin.fail(action, times=2, **fault)
    standin.fail("DescribeJob", **fault)
    assert [job["job_id"] for job in json.loads(run("list", "--json")[1])["jobs"]] == ids[::-1]
    assert run("logs", ids[0]) == (0, "\n".join(lines) + "\n", "")


def test_list_filters_and_an_empty_one_is_no_error(run, standin):
    assert run("list", "--json")[:2] == (0, '{\n  "jobs": []\n}\n')
    standin.add_job(body(name="older"), status="Failed")
    standin.add_job(body(name="newer\x1b[2J"))
    assert [line.split()[1] for line in run("list", "--status", "failed")[1].splitlines()] == ["Name", "older"]
    assert [line.split()[1] for line in run("list", "--limit", "1")[1].splitlines()] == ["Name", "newer\ufffd[2J"]


def test_status_finds_the_queue_and_shows_no_secret(run, standin):
    job_id = standin.add_job(FULL, queue="closed")
    standin.nests_job = True
    status, out, _ = run("status", job_id, "--json", where=("--pool", POOL))
    shown = json.loads(out)
    assert (status, shown["status"], shown["queue"], shown["nodes"]) == (0, "Running", "closed", ["node-0", "node-1"])
    text = run("status", job_id, where=("--pool", POOL))[1]
    assert "train-worker-0  worker  Running  node-1" in text
    assert TOKEN not in out + text


def test_a_submitted_job_is_found_by_its_id_alone(run, tmp_path):
    (file := tmp_path / "job.json").write_text(json.dumps(PLAIN))
    job_id = run("submit", str(file), "--yes", where=("--pool", "aihc-serverless", "--queue", MANAGED_QUEUE))[1].strip()
    assert json.loads(run("status", job_id, "--json", where=())[1])["queue"] == MANAGED_QUEUE


@pytest.mark.parametrize(
    ("where", "words"),
    [((), "--pool"), (("--pool", "aihc-serverless"), "--queue"), (("--pool", POOL), "lists no job"), (WHERE, "find")],
)
def test_a_job_that_cannot_be_found_is_one_line_and_is_not_asked_for_again(run, standin, where, words):
    status, out, err = run("wait", "job-none", where=where)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert len(standin.calls) <= 1


def test_logs_of_another_pod_without_secrets(run, standin):
    job_id = standin.add_job(FULL)
    standin.logs[job_id, "train-worker-0"] = [f"\x1b[31m{TOKEN}\x1b[0m\n", f"key {SECRET_KEY}"]
    assert run("logs", job_id, "--pod", "worker-0")[1] == "********\nkey ********\n"
    status, _, err = run("logs", job_id, "--pod", "0")
    assert (status, MASTER in err) == (2, True)


def test_following_waits_for_the_pods_and_reads_past_the_end(run, standin):
    job_id, standin.log_page = standin.add_job(PLAIN, status="Created"), 2
    pods, standin.jobs[job_id]["pods"] = standin.jobs[job_id]["pods"], []
    assert run("logs", job_id)[:2] == (0, "")
    standin.logs[job_id, MASTER].clear()
    standin.before["DescribeJob"] += [int, lambda: standin.jobs[job_id].update(pods=pods)]
    for status, *lines in (["Running", "x"], ["Running"], ["Running", "x", "x"], ["Failed", "x", "last"]):
        becomes(standin, job_id, status, *lines)
    status, out, _ = run("logs", job_id, "--follow", "--json")
    assert (status, json.loads(out)["lines"]) == (0, ["x", "x", "x", "x", "last"])


def test_a_log_that_cannot_be_read_to_its_end_says_so(run, standin, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE_S", 1e-6)
    job_id = standin.add_job(PLAIN)
    standin.fail("DescribeJobLogs", "drop", times=99)
    status, out, err = run("logs", job_id, "--json")
    assert (status, json.loads(out)["complete"], "connection broke" in err) == (2, False, True)


@pytest.mark.parametrize(("end", "code"), [("Succeeded", 0), ("Failed", 1), ("Stopped", 1), ("ManualTermination", 1)])
def test_wait_exits_by_the_result(run, standin, end, code):
    job_id = standin.add_job(PLAIN)
    for status in ("Created", "Hibernating", "Abnormal", "Restarting", end):
        becomes(standin, job_id, status)
    standin.fail("DescribeJob", "none")
    standin.fail("DescribeJob", "html", times=12, status=503)
    assert run("wait", job_id)[:2] == (code, end + "\n")


def test_wait_gives_up_when_told_to(run, standin):
    status, out, _ = run("wait", standin.add_job(PLAIN), "--timeout", "0.2", "--json")
    assert (status, json.loads(out)["timed_out"]) == (124, True)


def test_retry_after_is_honoured(run, standin):
    standin.fail("DescribeJobs", "reply", status=429, reply={"code": "Busy"}, headers={"Retry-After": "1"})
    started = time.monotonic()
    assert run("list")[0] == 0
    assert time.monotonic() - started >= 1


@pytest.mark.parametrize(("answer", "code", "sent"), [("y\n", 0, 1), ("\n", 1, 0), (None, 2, 0)])
def test_stop_asks_first(run, standin, monkeypatch, answer, code, sent):
    terminal = io.StringIO(answer)
    terminal.isatty = lambda: answer is not None
    monkeypatch.setattr(sys, "stdin", terminal)
    assert (run("stop", standin.add_job(PLAIN))[0], len(standin.sent("StopJob"))) == (code, sent)


@pytest.mark.parametrize(("arrived", "sent"), [(True, 1), (False, 2)])
def test_a_stop_is_sent_again_only_if_it_did_not_arrive(run, standin, arrived, sent):
    job_id = standin.add_job(PLAIN)
    standin.fail("StopJob", "drop", accept=arrived)
    states = [json.loads(run("stop", job_id, "--yes", "--json")[1])["state"] for _ in range(2)]
    assert (states, len(standin.sent("StopJob"))) == (["stopping", "ended"], sent)


def test_only_a_queued_jobs_priority_changes(run, standin):
    queued, running = standin.add_job(PLAIN, status="Created"), standin.add_job(PLAIN)
    assert [run("priority", each, "HIGH")[0] for each in (queued, running)] == [0, 1]
    assert [job["priority"] for job in standin.jobs.values()] == ["high", "normal"]


def test_submit_says_when_it_cannot_remember_the_job(run, standin, private_home, tmp_path):
    (private_home / "config").write_text("a file, where the folder should be")
    (file := tmp_path / "job.json").write_text(json.dumps(PLAIN))
    status, out, err = run("submit", str(file), "--yes")
    assert (status, out.split(), err.count("cannot be written")) == (0, [*standin.jobs], 1)
