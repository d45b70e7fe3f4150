"""`job diagnose` on the logs of real gloo jobs, in which rank 2 is at fault."""

import json

import pytest

from rankscope.cli import main
from tests.jobs.failed import failed_job
from tests.jobs.samples import PLAIN
from tests.jobs.standin import POOL


@pytest.fixture
def diagnose(signed_in, capsys):
    def diagnose(job_id):
        assert main(["job", "diagnose", job_id, "--pool", POOL, "--json", "--endpoint", signed_in.endpoint]) == 0
        return json.loads(capsys.readouterr().out)

    return diagnose


def test_the_first_real_error_has_its_rank_pod_and_node(diagnose, standin):
    standin.log_page = 7
    standin.fail("DescribeJobLogs", "drop", times=3)
    first = diagnose(failed_job(standin, "raises"))["first_error"]
    assert [first[key] for key in ("symptom", "rank", "pod", "node")] == ["exception", 2, "train-worker-0", "node-1"]


@pytest.mark.parametrize(("prefixed", "suspects"), [(True, [2]), (False, [])])
def test_a_rank_that_only_waited_is_not_blamed(diagnose, standin, prefixed, suspects):
    found = diagnose(failed_job(standin, "stalled", prefixed))
    assert (found["first_error"], found["suspects"]) == (None, suspects)
    assert "pod train-worker-0 on node node-1" in found["headline"]


def test_a_log_that_was_not_read_is_not_silence(diagnose, standin):
    job_id = failed_job(standin, "stalled", prefixed=True)
    standin.refused_logs.add("train-worker-0")
    found = diagnose(job_id)
    assert (found["suspects"], found["unread_pods"]) == ([], ["train-worker-0"])


def test_quiet_logs_are_not_called_healthy(diagnose, standin):
    assert "does not prove" in diagnose(standin.add_job(PLAIN))["headline"]


def test_the_text_lists_what_followed_the_first_error(signed_in, capsys):
    main(["job", "diagnose", failed_job(signed_in, "raises"), "--pool", POOL, "--endpoint", signed_in.endpoint])
    printed = capsys.readouterr().out
    assert printed.index("ValueError: batch 3 has no labels") < printed.index("Lost the connection")
