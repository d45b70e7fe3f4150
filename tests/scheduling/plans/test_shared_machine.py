"""Plans beside other plans, and beside what a killed run left. The cards are only numbers."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from rankscope import cli
from rankscope.errors import InputError
from rankscope.scheduling.monitor.boards import DONE
from rankscope.scheduling.plans.cards import detect_cards
from rankscope.scheduling.plans.processes import is_alive
from tests.scheduling.support import board_of, posix, started_processes, wait_until, write_plan

pytestmark = posix
RANKSCOPE = [sys.executable, "-m", "rankscope"]
HOLD = "echo $CUDA_VISIBLE_DEVICES >> cards; echo $$ > pid; while [ ! -e end ]; do sleep 0.02; done"


@pytest.fixture
def start(tmp_path):
    started = []

    def start(name, tasks, *options):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        command = [*RANKSCOPE, "run", write_plan(folder, tasks), "--cards", "0-1", *options]
        started.append((subprocess.Popen(command, stdout=subprocess.DEVNULL), folder))
        return started[-1]

    yield start
    for process, folder in started:
        (folder / "end").touch()
        process.terminate()
        process.wait()


def run(capsys, folder, tasks, *options):
    status = cli.main(["run", str(write_plan(folder, tasks)), "--json", *options])
    return status, json.loads(capsys.readouterr().out)["tasks"]


def waits_for(path, cards):
    with suppress(InputError):
        return board_of(path).taken_cards == cards


def test_plans_share_no_card_and_a_killed_runs_command_is_not_started_twice(start, tmp_path, capsys):
    first, folder = start("first", [{"name": "long", "command": HOLD}])
    (command,) = started_processes(folder, ["pid"])
    assert run(capsys, tmp_path, [{"command": "true"}], "--cards", "0-1")[1][0]["cards"] == [1]
    second, _ = start("second", [{"command": "touch ../ran", "slots": 2}], "--events", events := tmp_path / "e.jsonl")
    wait_until(lambda: waits_for(events, (0,)), 60)

    first.kill(), first.wait()
    for options in (["--resume"], []):
        assert cli.main(["run", str(folder / "plan.json"), "--cards", "0-1", *options]) == 2
        assert "still running: long (process" in capsys.readouterr().err
    assert run(capsys, tmp_path, [{"command": "true"}], "--cards", "0-1")[1][0]["cards"] == [1]
    assert (folder / "cards").read_text() == "0\n" and not (tmp_path / "ran").exists()

    with suppress(psutil.NoSuchProcess):
        command.kill()
    assert second.wait(60) == 0 and list(board_of(events).states) == [DONE] and not is_alive(command)
    (folder / "end").touch()
    assert cli.main(["run", str(folder / "plan.json"), "--cards", "0-1", "--resume"]) == 0
    assert (folder / "cards").read_text() == "0\n0\n"


def test_plans_that_compete_never_hold_one_card_at_once(start):
    claim = "for c in $(echo $CUDA_VISIBLE_DEVICES | tr , ' '); do %s ../card$c || exit 9; done"
    tasks = [{"command": f"{claim % 'mkdir'}; sleep 0.02; {claim % 'rmdir'}", "slots": 1 + at % 2} for at in range(12)]
    assert [process.wait(120) for process, _ in [start(name, tasks) for name in "abc"]] == [0, 0, 0]


def test_a_plan_inside_a_task_divides_that_tasks_cards(tmp_path, capsys):
    (inner := tmp_path / "inner").mkdir()
    command = [*RANKSCOPE, "run", str(write_plan(inner, [{"command": "true"}])), "--cards", "3"]
    assert run(capsys, tmp_path, [{"command": command, "timeout_s": 100}], "--cards", "3")[0] == 0


@pytest.mark.parametrize(
    ("visible", "cards"), [(None, (0, 1, 2)), ("2,0", (0, 2)), ("GPU-bb", (1,)), ("1,-1,2", (1,)), ("", ())]
)
def test_gpus_are_found_within_the_visible_ones(tmp_path, monkeypatch, visible, cards):
    (tool := tmp_path / "nvidia-smi").write_text("#!/bin/sh\nprintf '0, GPU-aa1\\n1, GPU-bb2\\n2, GPU-cc3\\n'")
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    if visible is not None:
        monkeypatch.setitem(os.environ, "CUDA_VISIBLE_DEVICES", visible)
    assert detect_cards() == cards


def test_keep_going_runs_all_that_does_not_depend_on_a_failure_and_resume_only_the_rest(tmp_path, capsys):
    locks = {"bad": ["a.x"], "good": ["b"], "after": ["a", "c"], "free": ["b"], "indirect": ["c.y"], "last": ["b"]}
    tasks = [{"name": name, "command": f"echo {name} >> ran", "locks": paths} for name, paths in locks.items()]
    tasks[0]["command"] = "test -e fixed"
    tasks.append({"name": "report", "command": "true", "new_wave": True})
    status, ended = run(capsys, tmp_path, tasks, "--cards", "0", "--keep-going")
    assert (status, ended[0]["state"]) == (1, "failed")
    assert [task["name"] for task in ended if task["blocked_by"] == "bad"] == ["after", "indirect", "report"]
    (tmp_path / "fixed").touch()
    assert run(capsys, tmp_path, tasks, "--cards", "0", "--resume")[0] == 0
    assert (tmp_path / "ran").read_text().split() == ["good", "free", "last", "after", "indirect"]


def test_retries_are_further_attempts_in_one_log(tmp_path, capsys):
    command = "echo try $RANKSCOPE_ATTEMPT; test $RANKSCOPE_ATTEMPT = 3"
    _, ended = run(capsys, tmp_path, [{"command": command, "retries": count} for count in (0, 1, 5)], "--cards", "0")
    assert [(task["state"], task["attempts"]) for task in ended] == [("failed", 1), ("failed", 2), ("done", 3)]
    assert "try 1\n\n[rankscope: exit status 1; attempt 2 of 6]\ntry 2" in Path(ended[2]["log"]).read_text()
    assert cli.main(["run", str(write_plan(tmp_path, [{"command": "true", "retries": -1}]))]) == 2
