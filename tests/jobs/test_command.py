import io
import json
import signal
import subprocess
import sys

import pytest

from rankscope.cli import main
from tests.jobs.samples import FULL, PASSWORD, PLAIN, TOKEN, body
from tests.jobs.standin import MANAGED_QUEUE, POOL, SECRET_KEY

SEND = ("--pool", POOL, "--yes")


@pytest.fixture
def run(tmp_path, capsys):
    def run(action, tree, *options):
        path = tmp_path / "job.json"
        path.write_text(tree if isinstance(tree, str) else json.dumps(tree))
        return main(["job", action, str(path), *options]), *capsys.readouterr()

    return run


def test_check_prints_each_jobs_body_and_problems(run):
    status, out, _ = run("check", {"jobs": [PLAIN, body(command="", oversell=True, spec={"replicas": "x"})]}, "--json")
    good, bad = json.loads(out)["jobs"]
    assert (status, good["body"], good["errors"], good["warnings"]) == (1, PLAIN, [], [])
    assert [line.partition(":")[0] for line in bad["errors"]] == ["jobSpec.replicas", "command"]
    assert [line.partition(":")[0] for line in bad["warnings"]] == ["oversell"]


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_check_shows_no_secret_and_calls_nobody(run, signed_in, options):
    status, out, err = run("check", body(FULL, name=PASSWORD, command=f"upload {SECRET_KEY}"), *options)
    assert (status, signed_in.calls) == (0, [])
    assert "********" in out
    assert not any(secret in out + err for secret in (PASSWORD, TOKEN, SECRET_KEY))


def test_unusable_input_is_one_line(run):
    status, out, err = run("check", '{"jobSpec": ')
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_a_files_text_cannot_steer_the_terminal(run):
    assert "\x1b" not in run("check", body(name="\x1b[2J"))[1]


def test_check_loads_neither_qt_nor_the_client(tmp_path):
    (tmp_path / "job.json").write_text(json.dumps(PLAIN))
    code = (
        "import sys; from rankscope.cli import main; main(['job', 'check', 'job.json']);"
        "print({'PySide6', 'httpx', 'keyring', 'numpy'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert result.stdout.splitlines() == ["train: valid", "set()"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_an_interrupted_submission_prints_its_label(signed_in, tmp_path):
    (tmp_path / "job.json").write_text(json.dumps(PLAIN))
    signed_in.fail("CreateJob", "stall", accept=True)
    code = (
        "import signal, sys; from rankscope.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    )
    command = [sys.executable, "-c", code, "job", "submit", "job.json", "--json", *SEND]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert signed_in.stalled.wait(60)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    (call,) = signed_in.sent("CreateJob")
    assert (process.returncode, json.loads(out)["label"]) == (1, call.body["labels"][0]["value"])
    assert "Traceback" not in err


def test_submit_prints_the_id(run, signed_in):
    status, out, _ = run("submit", PLAIN, "--pool", "aihc-serverless", "--queue", MANAGED_QUEUE, "--yes")
    assert (status, out.split()) == (0, list(signed_in.jobs))


def test_a_saved_files_secrets_come_from_the_environment(run, signed_in, monkeypatch):
    saved = json.loads(run("check", FULL, "--json")[1])["jobs"][0]["body"]
    status, _, err = run("submit", saved, *SEND)
    assert (status, signed_in.calls) == (1, [])
    assert "AIHC_REGISTRY_PASSWORD" in err
    monkeypatch.setenv("AIHC_REGISTRY_PASSWORD", PASSWORD)
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    assert run("submit", saved, *SEND, "--env", "HF_TOKEN")[0] == 0
    assert signed_in.sent("CreateJob")[0].body["jobSpec"] == FULL["jobSpec"]


@pytest.mark.parametrize(
    ("fault", "status", "state"),
    [
        ({"how": "drop", "accept": True}, 0, "created"),
        ({"how": "error", "status": 403, "code": "AccessDenied"}, 1, "refused"),
        ({"how": "html", "status": 502}, 1, "unknown"),
    ],
)
def test_the_status_tells_what_is_known(run, signed_in, fault, status, state):
    signed_in.fail("CreateJob", **fault)
    result = run("submit", PLAIN, *SEND, "--json")
    assert (result[0], json.loads(result[1])["state"], len(signed_in.sent("CreateJob"))) == (status, state, 1)


@pytest.mark.parametrize(("answer", "count"), [("y\n", 1), ("\n", 0), ("", 0)])
def test_submit_asks_on_a_terminal(run, signed_in, monkeypatch, answer, count):
    terminal = io.StringIO(answer)
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", terminal)
    assert "2 × 8 NVIDIA A800" in run("submit", PLAIN, "--pool", POOL)[2]
    assert len(signed_in.jobs) == count


@pytest.mark.parametrize(
    ("tree", "options", "unset", "words"),
    [
        (PLAIN, ("--pool", POOL), (), "--yes"),
        (PLAIN, ("--yes",), (), "--pool"),
        ([PLAIN, PLAIN], SEND, (), "--job"),
        (PLAIN, SEND, ("AIHC_ENDPOINT",), "--region"),
        (PLAIN, SEND, ("BCE_ACCESS_KEY_ID", "BCE_SECRET_ACCESS_KEY"), "No keys"),
        (PLAIN, (*SEND, "--endpoint", "http://aihc.invalid"), (), "Plain HTTP"),
    ],
)
def test_submit_guesses_nothing(run, signed_in, isolated, monkeypatch, tree, options, unset, words):
    for name in unset:
        monkeypatch.delenv(name)
    status, _, err = run("submit", tree, *options)
    assert (status, isolated) == (2, [])
    assert words in err


def test_one_job_of_several(run, signed_in):
    assert run("submit", [PLAIN, body(name="second")], *SEND, "--job", "2")[0] == 0
    assert [each["name"] for each in signed_in.jobs.values()] == ["second"]
