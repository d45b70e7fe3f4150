"""What every rank runs under torchrun. Starting ranks is slow, so one launch goes through all the scenarios."""

import copy
import json
import logging
import random
import sys
import threading
import time
import traceback
from pathlib import Path

import pytest
import torch
import torch.distributed as dist
from torch import nn
from torch.distributed import all_reduce

from rankscope.scheduling import (
    DistributedTaskScheduler,
    DTSMixin,
    EventFile,
    RankFailed,
    SchemaValidateError,
    TorchDistributedExecutor,
)
from rankscope.scheduling.monitor.boards import DONE, FAILED, RUNNING, Board
from tests.scheduling.support import board_of, wait_until

SEEDS = 12


def tree():
    """Four layers of two blocks, with parameters and buffers at every level."""

    def node(**children):
        module = nn.ModuleDict(children)
        module.gain = nn.Parameter(torch.randn(3))
        module.register_buffer("updates", torch.zeros((), dtype=torch.int64))
        return module

    torch.manual_seed(0)
    layers = [node(attn=node(q=nn.Linear(3, 3), k=nn.Linear(3, 3)), mlp=nn.Linear(3, 2)) for _ in range(4)]
    return nn.ModuleDict({"layers": nn.ModuleList(layers)})


def on_ranks(model=None, **options):
    return DistributedTaskScheduler(model, executor=TorchDistributedExecutor(), **options)


def assert_same(model, serial):
    assert repr(model) == repr(serial)
    assert list(model.state_dict()) == list(serial.state_dict())
    for kind in ("named_parameters", "named_buffers"):
        for (name, ours), (expected_name, expected) in zip(
            getattr(model, kind)(), getattr(serial, kind)(), strict=True
        ):
            assert (name, type(ours), ours.requires_grad) == (expected_name, type(expected), expected.requires_grad)
            torch.testing.assert_close(ours, expected, rtol=0, atol=0)


def run_both(model, tasks, **options):
    """Each task is a function of the model, its other arguments, and its dependencies."""
    serial, scheduler = copy.deepcopy(model), on_ranks(model, **options)
    for function, arguments, dependencies, *parallel in tasks:
        function(serial, *arguments)
        scheduler.submit(function, (model, *arguments), dependencies=dependencies, parallel=all(parallel))
    records = scheduler.run()
    assert [record.exception for record in records] == [None] * len(tasks)
    assert_same(model, serial)
    return records


def mix(model, paths, factor):
    modules = [model.get_submodule(path) for path in paths]
    total = sum(float(each.data.sum()) for module in modules for each in module.parameters())
    for module in modules:
        for parameter in module.parameters():
            parameter.data.mul_(factor).add_(total).sin_()
        for buffer in module.buffers():
            buffer.mul_(3).add_(factor).remainder_(1009)


def scenario_random_lists_end_as_a_serial_run(rank, size, folder):
    paths, executors = [path for path, _ in tree().named_modules() if path.count(".")], set()
    for seed in range(SEEDS):
        chance = random.Random(seed)
        chosen = [chance.sample(paths, chance.randint(1, 3)) for _ in range(40)]
        tasks = [(mix, (each, chance.randint(2, 9)), each, chance.random() > 0.1) for each in chosen]
        records = run_both(tree(), tasks, assignment="round-robin" if seed % 4 == 0 else None)
        executors |= {record.executor_rank for record in records}
    assert executors == set(range(size))


def wait_for(path):
    wait_until(Path(path).exists, 120)


def touch(path):
    Path(path).touch()


def scenario_whichever_rank_is_free_takes_the_next(rank, size, folder):
    scheduler = on_ranks()
    scheduler.submit(wait_for, (str(folder / "last"),))
    for _ in range(6):
        scheduler.submit(dist.get_rank)
    scheduler.submit(touch, (str(folder / "last"),))
    first, *others, _ = scheduler.run()
    assert first.executor_rank == 0 and {record.executor_rank for record in others} == set(range(1, size))
    assert all(record.result == (rank if record.executor_rank == rank else None) for record in others)


def scenario_round_robin_and_the_summary(rank, size, folder):
    lines, handler, log = [], logging.Handler(), logging.getLogger("rankscope.scheduling")
    handler.emit = lambda entry: lines.append(entry.getMessage())
    scheduler = on_ranks(assignment="round-robin")
    for _ in range(2 * size):
        scheduler.submit(int)
    log.addHandler(handler), log.setLevel(logging.INFO)
    assert [record.executor_rank for record in scheduler.run()] == list(range(size)) * 2
    log.removeHandler(handler), log.setLevel(logging.NOTSET)
    assert all(part in lines[0] for part in (f" rank={rank} my_tasks=2 ", "queue=static_rr", f"world_size={size}"))


class Packed(nn.Module):
    def __init__(self, linear, keep):
        super().__init__()
        self.inner, self.bits = linear if keep else None, 8
        self.register_buffer("codes", (linear.weight.data * 100).to(torch.int8))
        self.register_buffer("scale", torch.tensor(0.01, dtype=torch.bfloat16), persistent=False)
        self.bias = linear.bias


def pack(model, parent, name, keep):
    holder = model.get_submodule(parent)
    holder[name] = Packed(holder[name], keep)


def reshape(model, path):
    linear = model.get_submodule(path)
    linear.weight.data = linear.weight.data[:2].t().half()
    linear.bias = None
    linear.extra = nn.Parameter(torch.arange(4.0), requires_grad=False)
    for name, tensor in {
        "mask": torch.tensor([True, False, True]),
        "expanded": torch.ones(1).expand(5),
        "empty": torch.zeros(0, 3),
        "sparse": torch.eye(3).to_sparse(),
    }.items():
        linear.register_buffer(name, tensor)


def remove(model, parent, name):
    del model.get_submodule(parent)[name]


def scenario_replaced_modules_and_tensors(rank, size, folder):
    model = tree()
    wrapped, bias = model.layers[1].mlp, model.layers[0].mlp.bias
    tasks = [
        (pack, ("layers.0", "mlp", False), ["layers.0.mlp"]),
        (pack, ("layers.1", "mlp", True), ["layers.1.mlp"]),
        (pack, ("layers.2.attn", "q", True), ["layers.2", "layers.2.attn.q"]),
        (reshape, ("layers.3.mlp",), ["layers.3.mlp"]),
        (remove, ("layers.3.attn", "k"), ["layers.3.attn.k"]),
        (remove, ("layers.0.attn", "q"), ["layers.0.attn"]),
        (mix, (["layers.1"], 3), ["layers.1"]),
        (mix, (["layers.0"], 5), ["layers.0"]),
        (id, (), ["layers.3"]),
    ]
    run_both(model, tasks)
    assert (model.layers[1].mlp.inner, model.layers[0].mlp.bits) == (wrapped, 8)
    assert model.layers[0].mlp.bias is bias


def untie(model):
    model.layers[2].mlp.weight = nn.Parameter(model.layers[2].mlp.weight.data + 1)


def scenario_tied_weights(rank, size, folder):
    model = tree()
    for layer in model.layers[1:3]:
        layer.mlp.weight = model.layers[0].mlp.weight
    paths = [f"layers.{number}.mlp" for number in (3, 0, 1)]
    records = run_both(model, [*((mix, ([path], 3), [path]) for path in paths), (untie, (), ["layers.2.mlp"])])
    assert [record.executor_rank for record in records] == [0, 1, 1, 1]
    assert model.layers[1].mlp.weight is model.layers[0].mlp.weight is not model.layers[2].mlp.weight


def stamp(module):
    for parameter in module.parameters():
        parameter.data.fill_(100 + dist.get_rank())


class OwnSync(nn.Linear, DTSMixin):
    def distributed_sync(self, record, context):
        parent = context.model.layers[1]
        self.seen = [*getattr(self, "seen", []), (record.executor_rank, context.rank, float(parent.gain.data[0]))]


def scenario_a_mixin_syncs_itself_after_its_parent(rank, size, folder):
    model = tree()
    layer = model.layers[1]
    layer["own"] = OwnSync(1, 1)
    before = layer.own.weight.item()
    scheduler = on_ranks(model)
    scheduler.submit(int)
    scheduler.submit(stamp, (layer,), dependencies=["layers.1"])
    assert scheduler.run()[1].sync_time_s > 0
    assert layer.own.seen == [(1, rank, 101)]
    assert (layer.own.weight.item(), layer.mlp.bias[0].item()) == (101 if rank == 1 else before, 101)


def scenario_sync_fn_alone_and_the_disable_switch(rank, size, folder):
    for disabled in (False, True):
        values, model = torch.zeros(2), tree()

        def work(at, values=values, model=model):
            values[at] = 100 * (at + 1) + rank
            stamp(model.layers[at])

        def sync(record, context, values=values):
            dist.broadcast(values[int(record.task_id[-1])], record.executor_rank)

        scheduler = on_ranks(model, disable_parallel=disabled)
        for at in range(2):
            scheduler.submit(work, (at,), dependencies=[f"layers.{at}"], sync_fn=sync)
        scheduler.run()
        assert values.tolist() == ([100 + rank, 200 + rank] if disabled else [100, 201])
        assert (model.layers[0].gain[0].item() >= 100) == (disabled or rank == 0)


def add_up():
    all_reduce(total := torch.ones(1))
    return total.item()


def scenario_collectives_only_in_tasks_for_all_ranks(rank, size, folder):
    for collective in (add_up, dist.barrier):
        scheduler = on_ranks()
        scheduler.submit(collective)
        (record,) = scheduler.run()
        assert isinstance(record.exception, RankFailed if rank else SchemaValidateError)
        assert "cannot call a collective" in str(record.exception)
    scheduler = on_ranks()
    scheduler.submit(add_up, parallel=False)
    assert [(record.result, record.executor_rank) for record in scheduler.run()] == [(size, 0)]


def scenario_local_waves_may_differ(rank, size, folder):
    scheduler = on_ranks()
    for parallel in sorted([False] * 2 + [True] * 8, reverse=rank > 0):
        scheduler.submit(abs, (1 if parallel else rank,), parallel=parallel)
    assert [record.exception for record in scheduler.run()] == [None] * 10
    assert [len(wave.tasks) for wave in scheduler.waves] == ([8, 2] if rank else [2, 8])


def scenario_different_lists_end_every_rank(rank, size, folder):
    last = rank == size - 1
    for arguments, message in (
        (["a", "x" if last else "b"], rf"semantic mismatch at index 1 .* ranks 0 and {size - 1}"),
        (["a"] * (2 + last), rf"submit mismatch.* 2 tasks on rank 0 and 3 on rank {size - 1}"),
        (["a"] * last, "submit mismatch.* 0 tasks on rank 0 and 1"),
    ):
        scheduler = on_ranks()
        for argument in arguments:
            scheduler.submit(len, (argument,))
        with pytest.raises(RuntimeError, match=message):
            scheduler.run()
        assert scheduler.records == []
    scheduler = on_ranks()
    for _ in range(2 - last):
        scheduler.submit(int, dependencies=["a"])
    with pytest.raises(RuntimeError, match="submit mismatch"):
        scheduler.run()
    assert len(scheduler.records) == 1


def fail_until(path, module):
    stamp(module)
    if not Path(path).exists():
        raise ValueError("bad layer")


def scenario_a_failed_task_ends_every_rank_and_can_be_retried(rank, size, folder):
    model = tree()
    scheduler = on_ranks(model)
    scheduler.submit(stamp, (model.layers[0],), dependencies=["layers.0"])
    scheduler.submit(fail_until, (str(folder / "fixed"), model.layers[1]), dependencies=["layers.1"], label="bad")
    scheduler.submit(int, dependencies=["layers"])
    done, failed = scheduler.run()
    remote = "Task bad failed on rank 1: ValueError: bad layer"
    assert (done.exception, str(failed.exception)) == (None, "bad layer" if rank == 1 else remote)
    assert [model.layers[at].gain[0].item() for at in range(2)] == [100, 101]
    touch(folder / "fixed")
    assert [record.exception for record in scheduler.run(retry_failed=True)] == [None, None]


def fail_on(rank, *_):
    if dist.get_rank() == rank:
        raise KeyError("only here")


def scenario_a_local_task_that_fails_on_one_rank_ends_the_others(rank, size, folder):
    scheduler = on_ranks()
    scheduler.submit(fail_on, (1,), parallel=False)
    scheduler.submit(int)
    if rank == 1:
        assert [type(record.exception) for record in scheduler.run()] == [KeyError]
    else:
        with pytest.raises(RankFailed, match="w0_t0 failed on rank 1: KeyError: 'only here'"):
            scheduler.run()


def scenario_a_sync_that_fails_on_one_rank_ends_every_rank(rank, size, folder):
    scheduler = on_ranks()
    scheduler.submit(int, sync_fn=lambda *_: fail_on(1))
    with pytest.raises(RankFailed, match="Syncing task w0_t0 failed on rank 1: KeyError"):
        scheduler.run()


def scenario_a_module_that_cannot_be_sent_fails_its_task(rank, size, folder):
    class Local(nn.Module):
        pass

    model = tree()
    scheduler = on_ranks(model)
    scheduler.submit(lambda: model.layers[0].update({"mlp": Local()}), dependencies=["layers.0.mlp"])
    assert "cannot be pickled" in str(scheduler.run()[0].exception)


def scenario_stopping_one_rank_stops_all(rank, size, folder):
    stop, scheduler = threading.Event(), on_ranks()
    scheduler.submit(int, dependencies=["a"])
    scheduler.submit(lambda: stop.set())
    scheduler.submit(int, dependencies=["a"])
    assert len(scheduler.run(stop=stop)) == 2 and stop.is_set()


def watch(path, seen):
    wait_until(lambda: list(board_of(path).states[:2]) == [RUNNING] * 2, 120)
    touch(seen)


def scenario_one_file_shows_every_rank_while_they_run(rank, size, folder):
    path, seen = str(folder / "run.jsonl"), str(folder / "seen")
    scheduler = on_ranks(listener=EventFile(path))
    scheduler.submit(watch, (path, seen))
    scheduler.submit(wait_for, (seen,))
    scheduler.submit(int, ("x",))
    assert [record.exception is None for record in scheduler.run()] == [True, True, False]
    dist.barrier()
    board = board_of(path)
    assert (list(board.states), list(board.lanes[:2]), board.active) == ([DONE, DONE, FAILED], [0, 1], False)
    assert board.starts[1] < board.ends[0] and "invalid literal" in board.errors[2]


def scenario_a_listener_on_any_rank_hears_of_every_task(rank, size, folder):
    scheduler = on_ranks(listener=(board := Board()), assignment="round-robin")
    for _ in range(2 * size):
        scheduler.submit(int)
    scheduler.run()
    assert (board.counts[DONE], list(board.lanes)) == (2 * size, list(range(size)) * 2)


def scenario_a_subgroup(rank, size, folder):
    group, model = dist.new_group([size - 2, size - 1]), tree()
    if rank >= size - 2:
        scheduler = DistributedTaskScheduler(model, executor=TorchDistributedExecutor(group))
        for at in range(2):
            scheduler.submit(stamp, (model.layers[at],), dependencies=[f"layers.{at}"])
        scheduler.run()
        assert [model.layers[at].gain[0].item() for at in range(2)] == [98 + size, 99 + size]


def scenario_a_rank_that_never_runs_is_named(rank, size, folder):
    executor = TorchDistributedExecutor(dist.new_group(), timeout=0.2)
    if rank == 1:
        with pytest.raises(RuntimeError, match=r"Rank 0.* did not call run\(\) within 0.2 s"):
            DistributedTaskScheduler(executor=executor).run()


if __name__ == "__main__":
    dist.init_process_group("gloo")
    outcomes, folder = {}, Path(sys.argv[1])
    for name, scenario in [pair for pair in globals().items() if pair[0].startswith("scenario_")]:
        began = time.monotonic()
        try:
            scenario(dist.get_rank(), dist.get_world_size(), folder)
            outcomes[name] = ""
        except BaseException:
            outcomes[name] = traceback.format_exc()
        print(f"{name}: {time.monotonic() - began:.2f} s")
        (folder / f"{dist.get_rank()}.json").write_text(json.dumps(outcomes))
        dist.barrier()
    dist.destroy_process_group()
