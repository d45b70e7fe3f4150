import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from rankscope import cli
from rankscope.assets import resource
from rankscope.scheduling.plans import processes
from tests.scheduling.support import note, posix, python, started_processes, write_plan

SHOW_CARDS = python("import os; print(os.environ['ASCEND_RT_VISIBLE_DEVICES'], os.environ.get('MODE'))")


def run_json(capsys, path, *options):
    status = cli.main(["run", str(path), "--json", *options])
    return status, json.loads(capsys.readouterr().out)["tasks"]


def test_nothing_runs_from_a_bad_plan_or_a_dry_run(tmp_path, capsys):
    good = [{"name": "a", "command": note("a"), "locks": "m"}, {"name": "b", "command": note("b"), "locks": "m.q"}]
    assert cli.main(["run", str(write_plan(tmp_path, [*good, {"name": "c"}]))]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert cli.main(["run", str(write_plan(tmp_path, good)), "--dry-run"]) == 0
    assert "Wave 2: b locks m.q, which overlaps m, locked by a" in capsys.readouterr().out
    assert not (tmp_path / "ran").exists()


def test_each_task_sees_its_own_cards_and_has_a_log(tmp_path, capsys):
    tasks = [{"command": SHOW_CARDS}, {"command": SHOW_CARDS, "env": {"MODE": "own"}}]
    path = write_plan(tmp_path, [*tasks, {"command": SHOW_CARDS, "slots": 2}], env={"MODE": "shared"})
    status, tasks = run_json(capsys, path, "--cards", "6,4", "--logs", str(tmp_path / "logs"))
    assert status == 0
    assert [Path(task["log"]).read_text().strip() for task in tasks] == ["4 shared", "6 own", "4,6 shared"]
    assert all(Path(task["log"]).is_relative_to(tmp_path / "logs") and task["exit_status"] == 0 for task in tasks)


def test_a_failure_stops_later_waves_and_resume_goes_on_from_there(tmp_path, capsys):
    tasks = [
        {"command": note("a"), "locks": "m"},
        {"name": "flaky", "command": note("b", fail_unless="fixed"), "locks": "m.1", "slots": 2},
        {"command": note("c"), "locks": "m.2"},
        {"command": note("d"), "locks": "m"},
    ]
    path = write_plan(tmp_path, tasks)
    assert cli.main(["run", str(path)]) == 1
    complaint = capsys.readouterr().err
    assert "flaky failed: exit status 3" in complaint
    assert "working on b" in complaint
    (tmp_path / "fixed").touch()
    status, resumed = run_json(capsys, path, "--resume")
    assert (status, [task["state"] for task in resumed]) == (0, ["skipped", "done", "skipped", "done"])
    assert (tmp_path / "ran").read_text() == "abcbd"

    tasks[2]["command"] = note("C")
    run_json(capsys, write_plan(tmp_path, tasks), "--resume")
    assert (tmp_path / "ran").read_text() == "abcbdCd"


def test_a_missing_program_and_a_timeout_are_failures(tmp_path, capsys):
    slow = {"command": python("import time; time.sleep(60)"), "timeout_s": 0.1}
    status, tasks = run_json(capsys, write_plan(tmp_path, [{"command": [str(tmp_path / "absent")]}, slow]))
    assert status == 1
    assert [task["error"].split(":")[0] for task in tasks] == ["could not start", "still running after 0.1 s"]


@posix
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_whole_process_tree(tmp_path, ending):
    own_session = "import os, time; os.setsid(); print(os.getpid(), flush=True); time.sleep(99)"
    script = f"(sleep 99 & echo $! > orphan); '{sys.executable}' -S -c '{own_session}' > apart & echo $$ > shell; wait"
    path = write_plan(tmp_path, [{"command": script, "locks": "m"}, {"command": note("later"), "locks": "m"}])
    heeding = "import signal, sys; signal.signal(2, signal.default_int_handler); from rankscope.cli import main"
    arguments = [sys.executable, "-c", f"{heeding}; sys.exit(main())", "run", path, "--json"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as command:
        children = started_processes(tmp_path, ["orphan", "apart", "shell"])
        command.send_signal(ending)
        report = json.loads(command.communicate(timeout=30)[0])
    assert (command.returncode, [task["state"] for task in report["tasks"]]) == (130, ["stopped", "pending"])
    assert not any(map(processes.is_alive, children))


def test_a_dry_run_of_the_example_as_json(capsys):
    status, tasks = run_json(capsys, resource("examples", "plan.yaml"), "--dry-run")
    assert (status, tasks[-1]["wave"], {task["state"] for task in tasks}) == (0, 4, {"pending"})


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("absent.yaml", [], "no such file"),
        ("plan.json", ["--cards", "x"], "not a list of cards"),
        ("plan.json", ["--cards", "3"], "needs 2 slots, but the cards have 1"),
    ],
)
def test_unusable_input_is_one_line_and_status_2(tmp_path, capsys, name, options, cause):
    write_plan(tmp_path, [{"command": note("a"), "slots": 2}])
    assert cli.main(["run", str(tmp_path / name), *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not (tmp_path / "ran").exists()
