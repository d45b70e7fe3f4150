import logging
import re
import threading
from functools import partial
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.scheduling import (
    DistributedTaskScheduler,
    DTSMixin,
    InProcessExecutor,
    SchemaValidateError,
    current_lease,
)
from rankscope.scheduling.monitor.boards import STATES, Board
from tests.scheduling.support import make_pool, refuse


class Module:
    """As much of `torch.nn.Module` as the scheduler needs."""

    def __init__(self, **children):
        self.children = children

    def named_modules(self, prefix=""):
        yield prefix, self
        for name, child in self.children.items():
            yield from child.named_modules(f"{prefix}.{name}".lstrip("."))


def split(script, **options):
    scheduler = DistributedTaskScheduler(None, **options)
    for task in script.split(";"):
        text = re.sub(r"L(\d)(\w)", r"layer.\1.\2_proj", task.strip(" !").replace("S", "model.layers.0.self_attn"))
        scheduler.submit(int, dependencies=[] if text == "∅" else text.split("+"), parallel="!" not in task)
    return scheduler


def on_two_workers(model=None, **options):
    return DistributedTaskScheduler(model, executor=InProcessExecutor(2), **options)


LAYERS = range(3)
TABLE = [
    ("∅;∅;∅;∅", [4]),
    (";".join(f"module{n}" for n in range(100)), [100]),
    ("m;m;m", [1, 1, 1]),
    (";".join("m" * 50), [1] * 50),
    ("A;B;A+C;B+D;A", [2, 2, 1]),
    ("m1;m2;m1+m3;m2+m4;m3+m5", [2, 2, 1]),
    ("m1+m2+m3;m3+m4+m5", [1, 1]),
    ("m1+m2;m1+m3", [1, 1]),
    ("m1;m2;m3+m4", [3]),
    ("m1+m2;m3;m1", [2, 1]),
    ("S;S.q_proj", [1, 1]),
    ("S.q_proj;S", [1, 1]),
    ("m1;!m2", [1, 1]),
    (
        ";".join([*(f"L{n}{x}" for n in LAYERS for x in "qkvo"), *(f"L{n}q+L{n}o" for n in LAYERS), "L0q;L1q;L2q"]),
        [12, 3, 3],
    ),
    (";".join(f"L{n}q;L{n}k" for n in range(4)) + ";L0q+L0o;L0k+L0v;L0o", [8, 2, 1]),
    ("S;L1q;S.q_proj;!L2q;!L3q;layer.0;L0q", [2, 1, 2, 1, 1]),
    ("S.q_proj;L1q;L2q;S;L3q;!L2k;!L3k;module1;module2", [3, 2, 2, 2]),
    ("layer.1;layer.10", [2]),
    ("a+a.b.c;a.b.d", [1, 1]),
]


@pytest.mark.parametrize("options", [{}, {"disable_parallel": True}, {"executor": InProcessExecutor(4)}])
@pytest.mark.parametrize(("script", "sizes"), TABLE, ids=[script[:30] for script, _ in TABLE])
def test_wave_sizes(script, sizes, options):
    assert [len(wave.tasks) for wave in split(script, **options).waves] == sizes


def test_a_wave_knows_its_paths_and_the_conflict_that_opened_it():
    first, second = split("m1+m2;m3;m1.x").waves
    assert (first.paths, second.paths) == ({"m1", "m2", "m3"}, {"m1.x"})
    assert second.opened_by == ("lock", "m1.x", "w0_t0", "m1")


paths = st.lists(st.sampled_from(["a", "b", "ab"]), min_size=1, max_size=3).map(".".join)


@given(st.lists(st.tuples(st.lists(paths, max_size=3), st.booleans()), max_size=25))
def test_a_wave_opens_exactly_when_it_must(tasks):
    def clash(one, other):
        pairs = [(f"{a}.", f"{b}.") for a in one.dependencies for b in other.dependencies]
        return one.parallel != other.parallel or any(a.startswith(b) or b.startswith(a) for a, b in pairs)

    scheduler = DistributedTaskScheduler()
    for dependencies, parallel in tasks:
        scheduler.submit(int, dependencies=dependencies, parallel=parallel)
    waves = scheduler.waves
    assert [task for wave in waves for task in wave.tasks] == scheduler.tasks
    assert not any(clash(*pair) for wave in waves for pair in combinations(wave.tasks, 2))
    assert all(any(clash(wave.tasks[0], task) for task in waves[wave.index - 1].tasks) for wave in waves[1:])


def test_file_paths_conflict_by_folder_and_not_by_dots(tmp_path):
    scheduler = DistributedTaskScheduler(Module())
    for path in ("out/a", "out/a.bin", "other/../out"):
        scheduler.submit(int, dependencies=[tmp_path / path])
    assert [len(wave.tasks) for wave in scheduler.waves] == [2, 1]


@pytest.mark.parametrize(
    ("dependencies", "message"),
    [
        ([None], "must not be None"),
        ([""], "non-empty"),
        (["   "], "non-empty"),
        (["0", "nowhere"], "invalid dependency path: nowhere"),
        ("01", "bare string"),
        (Path("a"), "bare string"),
    ],
)
def test_a_rejected_submit_adds_nothing(dependencies, message):
    scheduler = DistributedTaskScheduler(Module(**{"0": Module(), "1": Module()}))
    with pytest.raises(SchemaValidateError, match=message) as caught:
        scheduler.submit(int, dependencies=dependencies)
    assert (caught.value.code, bool(caught.value.hint)) == (203, True)
    assert (scheduler.waves, scheduler.run()) == ([], [])


def test_paths_are_normalised_once_and_may_name_a_module_added_later():
    model = Module(m1=Module())
    scheduler = DistributedTaskScheduler(model)
    scheduler.submit(int, dependencies=[" m1."])
    model.children["m1"].children["quantizer"] = Module()
    scheduler.submit(int, dependencies=["m1.quantizer"])
    assert [record.dependencies for record in scheduler.run()] == [["m1"], ["m1.quantizer"]]


def test_get_submodule_finds_a_tied_module_that_named_modules_leaves_out():
    class Tied(Module):
        def get_submodule(self, path):
            return getattr(self, path)

        head = Module()

    scheduler = DistributedTaskScheduler(Tied())
    scheduler.submit(int, dependencies=["head"])
    with pytest.raises(SchemaValidateError):
        scheduler.submit(int, dependencies=["tail"])


def test_one_worker_runs_in_order_without_sync(caplog):
    synced = []
    with caplog.at_level(logging.INFO), DistributedTaskScheduler(None) as scheduler:
        for number in range(3):
            scheduler.submit(lambda a, b: a["n"] + b, ({"n": number},), {"b": 10}, sync_fn=lambda *_: synced.append(1))
        records = scheduler.run()
    assert [(r.task_id, r.executor_rank, r.result, r.exception, r.sync_time_s) for r in records] == [
        (f"w0_t{number}", 0, 10 + number, None, 0) for number in range(3)
    ]
    assert (synced, len(scheduler.waves[0].tasks)) == ([], 3)
    assert re.fullmatch(r"【DTS】 Summary: tasks=3 .* mode=single-rank", caplog.messages[0])


def test_leaving_the_block_closes_and_runs_nothing():
    ran = []
    with DistributedTaskScheduler(None) as scheduler:
        scheduler.submit(ran.append, (1,))
    with pytest.raises(RuntimeError, match="closed"):
        scheduler.submit(int)
    assert ran == []
    scheduler.run()
    assert ran == [1]


def test_a_backend_takes_over():
    calls = []

    class Backend:
        def submit(self, fn, **options):
            calls.append(options["dependencies"])

        def run(self):
            return ["record"]

        def close(self):
            calls.append("closed")

    with DistributedTaskScheduler(None, backend=Backend()) as scheduler:
        scheduler.submit(int, dependencies=["a"])
        assert scheduler.run() == ["record"]
    assert calls == [["a"], "closed"]


def test_round_robin_goes_by_position_and_a_wave_really_runs_at_once():
    scheduler, meeting = on_two_workers(), threading.Barrier(2, timeout=20)
    for _ in range(4):
        scheduler.submit(meeting.wait)
    assert [(record.executor_rank, record.exception) for record in scheduler.run()] == [(0, None), (1, None)] * 2


def test_the_shared_queue_gives_the_next_task_to_whoever_is_free():
    scheduler, last_ran = on_two_workers(assignment="shared-queue"), threading.Event()
    for task in (partial(last_ran.wait, 20), int, int, int, last_ran.set):
        scheduler.submit(task)
    assert [record.executor_rank for record in scheduler.run()] == [0, 1, 1, 1, 1]


@pytest.mark.parametrize("switch", ["task", "scheduler", "global"])
def test_a_local_wave_stays_on_the_calling_thread_and_is_not_synced(switch):
    scheduler = on_two_workers(disable_parallel=switch == "scheduler")
    DistributedTaskScheduler.set_global_disable_parallel(switch == "global")
    try:
        for _ in range(3):
            scheduler.submit(threading.get_ident, sync_fn=lambda *_: refuse("synced"), parallel=switch != "task")
    finally:
        DistributedTaskScheduler.set_global_disable_parallel(False)
    assert {(r.result, r.executor_rank, r.exception) for r in scheduler.run()} == {(threading.get_ident(), 0, None)}


def test_the_global_switch_is_read_once_for_a_wave():
    scheduler = on_two_workers()
    scheduler.submit(int)
    DistributedTaskScheduler.set_global_disable_parallel(True)
    try:
        assert DistributedTaskScheduler.get_global_disable_parallel()
        scheduler.submit(int)
        assert [record.executor_rank for record in scheduler.run()] == [0, 1]
    finally:
        DistributedTaskScheduler.set_global_disable_parallel(False)


def test_syncs_come_after_the_wave_in_submission_order():
    seen = []

    class Custom(Module, DTSMixin):
        def distributed_sync(self, record, context):
            seen.append(("mixin", record.task_id, context.model is model, context.world_size))

    model = Module(parent=Module(custom=Custom(), plain=Module()), other=Custom())
    scheduler = on_two_workers(model)
    scheduler.submit(seen.append, ("ran",), dependencies=["parent"])
    scheduler.submit(
        seen.append, ("ran",), dependencies=["other"], sync_fn=lambda r, _: seen.append(("own", r.task_id))
    )
    records = scheduler.run()
    assert seen == ["ran", "ran", ("mixin", "w0_t0", True, 2), ("own", "w0_t1")]
    assert all(record.sync_time_s > 0 for record in records)


@given(st.lists(st.tuples(st.sets(st.integers(0, 15), min_size=1, max_size=3), st.integers(1, 9)), max_size=40))
def test_order_sensitive_updates_end_as_in_a_serial_run(updates):
    def update(weights, touched, factor):
        total = sum(weights[at] for at in touched)
        for at in touched:
            weights[at] = total * factor + at

    serial, parallel = [1] * 16, [1] * 16
    scheduler = DistributedTaskScheduler(executor=InProcessExecutor(4), assignment="shared-queue")
    for touched, factor in updates:
        update(serial, touched, factor)
        scheduler.submit(update, (parallel, touched, factor), dependencies=[f"m.{at}" for at in touched])
    scheduler.run()
    assert parallel == serial


def test_a_failure_is_recorded_and_stops_later_waves():
    board, divisors = Board(), [0]
    scheduler = on_two_workers(listener=board)
    scheduler.submit(lambda: 6 // divisors[0], dependencies=["a"])
    scheduler.submit(int, ("1",))
    scheduler.submit(int, ("2",), dependencies=["a"])
    failed, done = scheduler.run()
    assert (type(failed.exception), done.result) == (ZeroDivisionError, 1)
    assert [STATES[state] for state in board.states] == ["failed", "done", "pending"]
    assert "by zero" in board.describe_task(0, 0)
    divisors[0] = 2
    assert [record.result for record in scheduler.run(retry_failed=True)] == [3, 2]
    assert [record.result for record in scheduler.records] == [3, 1, 2]


def test_a_failed_sync_fails_its_task():
    scheduler = on_two_workers()
    scheduler.submit(int, dependencies=["a"], sync_fn=lambda *_: refuse("no sync"))
    scheduler.submit(int, dependencies=["a"])
    assert [str(record.exception) for record in scheduler.run()] == ["no sync"]


def test_a_second_run_takes_only_new_tasks_in_a_new_wave():
    ran, scheduler = [], DistributedTaskScheduler(None)
    scheduler.submit(ran.append, (1,))
    scheduler.run()
    assert scheduler.run() == []
    scheduler.submit(ran.append, (2,))
    assert [record.task_id for record in scheduler.run()] == ["w1_t0"]
    assert ran == [1, 2]


def test_tasks_hold_their_leases_and_always_give_them_back():
    pool = make_pool(2, 2)
    scheduler = on_two_workers(pool=pool)
    scheduler.submit(lambda: [instance.group for instance in current_lease().instances], slots=4)
    scheduler.submit(refuse, ("no",), slots=3)
    with pytest.raises(ValueError, match=r"5 .* 4"):
        scheduler.submit(int, slots=5)
    assert [record.result for record in scheduler.run()] == [[0, 1, 0, 1], None]
    assert pool.has_idle(4)


def test_stop_leaves_unstarted_tasks_pending_and_out_of_the_pools_queue():
    pool, stop = make_pool(1, 1), threading.Event()
    scheduler = on_two_workers(pool=pool)
    for task in (stop.set, int, int):
        scheduler.submit(task)
    assert len(scheduler.run(stop=stop)) == 1
    assert (pool.has_idle(), pool.waiting_count()) == (True, 0)
    assert len(scheduler.run()) == 2


def test_when_threads_run_out_every_slot_comes_back(monkeypatch):
    pool, start, allowed = make_pool(1, 3), threading.Thread.start, iter([True])
    monkeypatch.setattr(
        threading.Thread, "start", lambda thread: start(thread) if next(allowed, False) else refuse("x")
    )
    scheduler = DistributedTaskScheduler(executor=InProcessExecutor(3), pool=pool)
    for _ in range(3):
        scheduler.submit(int)
    with pytest.raises(ValueError, match="x"):
        scheduler.run()
    assert pool.has_idle(3)
