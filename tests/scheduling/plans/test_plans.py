import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from rankscope.assets import resource
from rankscope.errors import InputError
from rankscope.scheduling.plans import processes
from rankscope.scheduling.plans.cards import choose_cards
from rankscope.scheduling.plans.reading import read_plan
from rankscope.scheduling.plans.runner import PlanRun
from tests.scheduling.support import note, posix, started_processes, write_plan


def from_yaml(folder, text):
    (path := folder / "plan.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_plan(path)


def sizes(plan):
    return [len(wave.tasks) for wave in plan.schedule((), id).waves]


def test_the_example_plan_has_five_waves():
    assert sizes(read_plan(resource("examples", "plan.yaml"))) == [1, 8, 4, 1, 2]


def test_a_plan_as_people_type_it(tmp_path):
    text = (
        "\ufeff---\r\nCards: 0-2, 5\r\nSlots-Per-Card: 2.0\r\ntasks:\r\n"
        "  - &base {Command: true, locks: 1.10, parallel: No, env: {A: 010, B: no}}\r\n  -\r\n"
        "  - {<<: *base, name: 量化, locks: [a, b]}\r\n"
    )
    plan = from_yaml(tmp_path, text)
    assert (plan.cards, plan.slots_per_card) == ((0, 1, 2, 5), 2)
    assert [(task.name, task.command, task.locks, task.parallel, task.env) for task in plan.tasks] == [
        ("task-1", "true", ("1.10",), False, {"A": "010", "B": "no"}),
        ("量化", "true", ("a", "b"), False, {"A": "010", "B": "no"}),
    ]


@pytest.mark.parametrize(
    ("locks", "expected"),
    [(["out", "out/a.bin"], [1, 1]), (["./a", "./a.bin"], [2]), (["x/../y/", "./y/z"], [1, 1]), (["m", "m.q"], [1, 1])],
)
def test_locks_name_modules_or_files(tmp_path, locks, expected):
    assert sizes(read_plan(write_plan(tmp_path, [{"command": "x", "locks": lock} for lock in locks]))) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a plan is a mapping"),
        ("tasks: []", "line 1: tasks: must list"),
        ("tasks:\n  - command: a\n   x: [", "line 3: not valid YAML"),
        ("tasks:\n\t- command: a", "line 2: .*spaces, not tabs"),
        ("name:\u00a0a\ntasks: []", "no-break spaces"),
        ("tasks:\n  - name: a", "line 2: task 1: command: is missing"),
        ("tasks:\n  - echo", "task 1 must be a mapping"),
        ("tasks:\n  - command: a\n    lock: [m]", "line 3: task 1: lock: unknown key; did you mean locks"),
        ("tasks:\n  - command: a\n    command: b", "line 3: “command” is given twice"),
        ("tasks:\n  - {command: a, slots: 1.5}", "not a whole number"),
        ("tasks:\n  - {command: a, slots: -1}", "not a number above 0"),
        ("tasks:\n  - {command: a, timeout_s: nan}", "not a number above 0"),
        ("tasks:\n  - {command: a, parallel: maybe}", "neither true nor false"),
        ("tasks:\n  - {command: a, locks: 'a, b'}", "as a list"),
        ("tasks:\n  - {command: {a: b}}", "must be text"),
        ('tasks:\n  - {command: "a\\0"}', "must be text"),
        ("tasks:\n  - {command: a, name: x}\n  - {command: a, name: x}", "line 3: task 2: the name “x”"),
        ("cards: [0]\ntasks:\n  - {command: a, slots: 2}", "line 3: .* needs 2 slots, but the cards have 1"),
        ("cards: 4\ntasks: [{command: a}]", "an id or a count"),
        ("cards: 0-9999\ntasks: [{command: a}]", "limit of 4,096"),
        ("env: {ASCEND_RT_VISIBLE_DEVICES: 1}\ntasks: [{command: a}]", "use cards"),
        ("version: 2\nfuture: 1", "newer Rankscope"),
        ("tasks: " + "[" * 30 + "]" * 30, "nested too deeply"),
        ("tasks: &a [*a]", "no earlier anchor"),
        ("a: 1\n---\nb: 2", "several YAML documents"),
        ("name: a\nname2: 量化".encode("gbk"), "line 2: not UTF-8"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_plan_is_refused_with_file_place_and_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"plan\.yaml.*{message}"):
        from_yaml(tmp_path, text)


def test_a_journal_cut_short_loses_only_its_last_task(tmp_path):
    plan = read_plan(write_plan(tmp_path, [{"command": note(name), "locks": "m"} for name in "ab"]))
    (first := PlanRun(plan, [0])).run()
    journal = first.journal.folder / "journal.jsonl"
    journal.write_bytes(journal.read_bytes()[:-20])
    PlanRun(plan, [0]).run(resume=True)
    assert (tmp_path / "ran").read_text() == "abb"


def test_a_plan_cannot_run_twice_at_once(tmp_path):
    plan = read_plan(write_plan(tmp_path, [{"command": note("a")}]))
    with PlanRun(plan, [0]).journal.exclusively(), pytest.raises(InputError, match="already running"):
        PlanRun(plan, [0]).run()


@posix
def test_what_a_finished_task_leaves_behind_is_killed_even_if_it_ignores_the_request(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "GRACE_S", 0.3)
    run = PlanRun(read_plan(write_plan(tmp_path, [{"command": "trap '' TERM; sleep 99 & echo $! > left"}])), [0])
    run.run()
    assert run.succeeded
    pid = int((tmp_path / "left").read_text())
    assert not psutil.pid_exists(pid) or not processes.is_alive(psutil.Process(pid))


@posix
def test_cards_come_from_npu_smi_when_the_plan_names_none(tmp_path, monkeypatch):
    plan = read_plan(write_plan(tmp_path, [{"command": "x"}], cards=None))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("ASCEND_RT_VISIBLE_DEVICES", raising=False)
    with pytest.raises(InputError, match="names no cards"):
        choose_cards(plan)
    rows = ["NPU ID    Chip ID    Chip Logic ID    Chip Name", "4    0    0    Ascend 910B4", "4    1    -    Mcu"]
    rows += ["5    0    1    Ascend 910B4", "5    1    2    Ascend 910B4"]
    (program := tmp_path / "npu-smi").write_text("#!/bin/sh\n" + "".join(f"echo '\t{row}'\n" for row in rows))
    program.chmod(0o755)
    assert choose_cards(plan) == (0, 1, 2)
    monkeypatch.setenv("ASCEND_RT_VISIBLE_DEVICES", "1,2")
    assert choose_cards(plan) == (1, 2)
    program.write_text("#!/bin/sh\necho 'driver not loaded'; exit 1")
    with pytest.raises(InputError, match="driver not loaded"):
        choose_cards(plan)


@posix
@pytest.mark.parametrize("libraries", ["/bundle:/cann", "/cann"])
def test_commands_inherit_the_users_library_path_and_not_a_bundles(monkeypatch, libraries):
    monkeypatch.setattr(sys, "_MEIPASS", "/bundle", raising=False)
    inside = {"LD_LIBRARY_PATH": libraries, "QT_PLUGIN_PATH": "/bundle/qt", "_PYI_ARCHIVE_FILE": "/bundle/app"}
    for name, value in inside.items():
        monkeypatch.setenv(name, value)
    assert [processes.outside_environment().get(name) for name in inside] == ["/cann", None, None]


@posix
def test_stop_ends_its_own_tasks_processes_and_no_others(tmp_path):
    def plan_run(name):
        (folder := tmp_path / name).mkdir()
        plan = read_plan(write_plan(folder, [{"command": f"sleep 99 & echo $! > ../{name}.pid; wait"}]))
        return PlanRun(plan, [0, 1])

    stopped, other = plan_run("stopped"), plan_run("other")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander, ThreadPoolExecutor(2) as threads:
        try:
            ending, _ = threads.submit(stopped.run), threads.submit(other.run)
            gone, spared = started_processes(tmp_path, ["stopped.pid", "other.pid"])
            stopped.stop.set()
            ending.result(30)
            assert (processes.is_alive(gone), processes.is_alive(spared), bystander.poll()) == (False, True, None)
        finally:
            stopped.stop.set()
            other.stop.set()


def test_a_lock_that_is_nested_too_deeply_is_refused_with_its_task(tmp_path):
    with pytest.raises(InputError, match="line 2: deep: locks: A path has more than 64 parts"):
        sizes(from_yaml(tmp_path, "tasks:\n- {name: deep, command: a, locks: " + "a." * 99 + "a}"))
