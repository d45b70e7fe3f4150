"""Ranks that die, without a torchrun to end the others. Each is forked from here, so that torch is imported once."""

import json
import multiprocessing
import os
import signal
import socket
import sys
from pathlib import Path

import torch
import torch.distributed as dist

from rankscope.scheduling import DistributedTaskScheduler, EventFile, TorchDistributedExecutor
from rankscope.scheduling.ranks import channel
from rankscope.scheduling.ranks.collectives import Broadcaster

SIZE = 3
# The rank that dies, and when.
CASES = {
    "in a task": (2, "task"),
    "with the store": (0, "task"),
    "while its tensors are sent": (1, "sync"),
    "before the run": (1, "start"),
    "on another machine": (2, "task"),
}


def rank_main(rank, case, listener, folder):
    victim, moment = CASES[case]

    def die_at(now):
        if (rank, now) == (victim, moment):
            os.kill(os.getpid(), signal.SIGKILL)

    if case == "on another machine":
        channel._machine = str
    if moment == "sync" and rank == victim:
        Broadcaster.send = lambda *_: die_at("sync")
    port, own = listener.getsockname()[1], listener.detach() if rank == 0 else listener.close()
    store = dist.TCPStore("127.0.0.1", port, SIZE, rank == 0, master_listen_fd=own)
    dist.init_process_group("gloo", store=store, rank=rank, world_size=SIZE)
    model = torch.nn.Sequential(*(torch.nn.Linear(2, 2) for _ in range(SIZE)))
    executor = TorchDistributedExecutor(silence=4)
    scheduler = DistributedTaskScheduler(model, executor=executor, listener=EventFile(folder / f"{case}.jsonl"))
    for at in range(SIZE):
        scheduler.submit(die_at, ("task",), dependencies=[str(at)])
    dist.barrier()
    die_at("start")
    try:
        scheduler.run()
    except Exception as error:
        (folder / f"{case}-{rank}.txt").write_text(f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    endings = {}
    for case in CASES:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            arguments = case, listener, Path(sys.argv[1])
            fork = multiprocessing.get_context("fork")
            ranks = [fork.Process(target=rank_main, args=(rank, *arguments)) for rank in range(SIZE)]
            for process in ranks:
                process.start()
        for process in ranks:
            process.join(40)
        endings[case] = [process.exitcode for process in ranks]
        for process in ranks:
            process.kill()
    print(json.dumps(endings))
