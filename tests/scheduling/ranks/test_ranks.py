"""Waves on real gloo ranks, on loopback. The test process itself imports torch only where it must."""

import json
import os
import re
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from rankscope.errors import InputError
from rankscope.scheduling import DistributedTaskScheduler, SchemaValidateError, Task, TorchDistributedExecutor
from rankscope.scheduling.ranks.fingerprints import fingerprint
from tests.scheduling.support import LOOPBACK, ROOT, board_of, torchrun

SCENARIOS = re.findall(r"^def scenario_(\w+)", Path(__file__).with_name("scenarios.py").read_text(), re.MULTILINE)
linux = pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")


@pytest.fixture(scope="module", params=[2, 3])
def outcomes(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranks")
    torchrun(request.param, "--module", "tests.scheduling.ranks.scenarios", folder)
    return [json.loads((folder / f"{rank}.json").read_text()) for rank in range(request.param)]


@linux
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_under_torchrun(outcomes, scenario):
    failures = [each[f"scenario_{scenario}"] for each in outcomes]
    assert not any(failures), "\n".join(failures)


@pytest.fixture(scope="module")
def deaths(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deaths")
    command = [sys.executable, "-m", "tests.scheduling.ranks.deaths", folder]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | LOOPBACK, stdout=subprocess.PIPE, check=True)
    return folder, json.loads(done.stdout.splitlines()[-1])


@linux
@pytest.mark.parametrize(
    ("case", "victim"),
    [
        ("in a task", 2),
        ("with the store", 0),
        ("while its tensors are sent", 1),
        ("before the run", 1),
        ("on another machine", 2),
    ],
)
def test_a_dead_rank_is_named_by_every_other(deaths, case, victim):
    folder, endings = deaths
    assert endings[case] == [-signal.SIGKILL if rank == victim else 0 for rank in range(3)]
    for rank in {0, 1, 2} - {victim}:
        assert (folder / f"{case}-{rank}.txt").read_text().startswith(f"WorkerLost: Rank {victim} died")
    board = board_of(folder / f"{case}.jsonl")
    assert not board.active
    assert (f"Rank {victim} died" if victim else "ended before the run did") in board.run_error


def print_of(fn=len, *args, parallel=True, dependencies=(), sync_fn=None, **kwargs):
    return fingerprint(Task(fn, args, kwargs, dependencies, sync_fn, parallel, "", 1, 0))


def test_a_fingerprint_changes_with_what_the_task_does_and_with_nothing_else():
    different = [
        *(print_of(len, value) for value in (1, 1.0, True, "1", None, [1], {1}, {1: 1}, [[1]], Path("1"))),
        *(print_of(function) for function in (len, abs, partial(len, "a"), partial(len, "b"))),
        *(print_of(**{key: value}) for key, value in (("parallel", False), ("dependencies", ("a",)), ("sync_fn", len))),
        print_of(bits=8),
    ]
    assert len(set(different)) == len(different) and all(re.fullmatch("[0-9a-f]{64}", each) for each in different)
    assert print_of(len, (1, 2), {"a": 1, "b": 2}, {1, "x"}) == print_of(len, [1, 2], {"b": 2, "a": 1}, {"x", 1})


def test_without_a_process_group_there_is_one_rank_and_arguments_are_still_checked(monkeypatch):
    import torch

    assert print_of(len, torch.ones(2)) == print_of(len, torch.zeros(2)) != print_of(len, torch.ones(3))
    scheduler = DistributedTaskScheduler(executor=TorchDistributedExecutor())
    for task, message in (
        ((id, (object(),)), "value type"),
        ((id, (len,)), "value type"),
        ((torch.nn.ReLU(),), "call"),
    ):
        with pytest.raises(SchemaValidateError, match=f"unsupported {message}"):
            scheduler.submit(*task)
    scheduler.submit(abs, (-2,))
    assert [(record.task_id, record.result) for record in scheduler.run()] == [("w0_t0", 2)]
    monkeypatch.setenv("WORLD_SIZE", "2")
    with pytest.raises(InputError, match="init_process_group"):
        TorchDistributedExecutor()


def test_torch_is_an_extra():
    code = (
        "import sys; sys.modules['torch'] = None\n"
        "import rankscope.commands.run, rankscope.scheduling as scheduling\n"
        "scheduling.TorchDistributedExecutor()"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "InputError: PyTorch is not installed; install rankscope[torch]" in done.stderr
