"""Records real four-process gloo jobs that hang, with PyTorch's flight recorder. Rank 2 is at fault in each.

    pip install -e '.[record]'
    python -m tests.recordings.record_hangs [CASE ...] [--out FOLDER]

Each case becomes CASE.tar.xz. `live/` was dumped while the job hung and `after/` once it had timed out, each as JSON
and as pickles; `logs/` is what the ranks printed. Paths and the host's name are replaced; nothing else is changed.
"""

import argparse
import multiprocessing
import os
import pickletools
import signal
import socket
import struct
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import threading
import time
from datetime import timedelta
from pathlib import Path

import torch
import torch.distributed as dist

RANKS, FAULTY, STEPS = 4, 2, 4
TIMEOUT_S, DUMP_AFTER_S = 8, 3
ROOT = Path(__file__).parents[2]
c10d = torch._C._distributed_c10d


class Worker:
    def __init__(self, rank, folder):
        self.rank, self.folder, self.faulty = rank, folder, rank == FAULTY
        self.timer = threading.Timer(DUMP_AFTER_S, self.dump, ["live"])
        self.timeout = timedelta(seconds=TIMEOUT_S)
        store = dist.FileStore(str(folder / "store"), RANKS)
        store.add("started", 1)
        while store.add("started", 0) < RANKS:  # on a busy machine, starting takes longer than the timeout
            time.sleep(0.05)
        dist.init_process_group("gloo", store=store, rank=rank, world_size=RANKS, timeout=self.timeout)
        dist.barrier()
        dist.barrier()

    def dump(self, moment):
        for kind, data in (("json", c10d._dump_fr_trace_json()), ("pickle", c10d._dump_fr_trace())):
            (home := self.folder / moment / kind).mkdir(parents=True, exist_ok=True)
            (home / (f"trace_{self.rank}" + ".json" * (kind == "json"))).write_bytes(data)

    def steps(self, count=STEPS):
        """Whether this rank is to misbehave, for each step."""
        for step in range(count):
            if step == count - 1:
                self.timer.start()
            yield self.faulty and step == count - 1

    def group(self, *member_lists):
        groups = [(members, dist.new_group(members, timeout=self.timeout)) for members in member_lists]
        return next((group for members, group in groups if self.rank in members), None)


def stall():
    time.sleep(TIMEOUT_S + 3)
    sys.exit(0)


def sync_gradients(group=None, size=1024, dtype=torch.float32):
    dist.all_reduce(torch.ones(size, dtype=dtype), group=group)


def share_metrics():
    dist.broadcast(torch.ones(8), 0)


def healthy(worker):
    for _ in worker.steps():
        sync_gradients()
        share_metrics()


def healthy_mixed(worker):
    """Operations whose sizes rightly differ between ranks."""
    rank, pair = worker.rank, worker.group([0, 1], [2, 3])
    for _ in worker.steps():
        dist.gather(torch.ones(3), [torch.ones(3) for _ in range(RANKS)] if rank == 0 else None)
        dist.scatter(torch.ones(3), [torch.ones(3) for _ in range(RANKS)] if rank == 1 else None, src=1)
        dist.all_to_all_single(torch.ones(10), torch.ones(4 * (rank + 1)), [1, 2, 3, 4], [rank + 1] * 4)
        dist.all_gather_object([None] * RANKS, "x" * rank)
        sync_gradients(pair, size=16 + rank // 2)
        (dist.recv if rank % 2 else dist.send)(torch.ones(4), rank ^ 1)


def skip(worker):
    for fault in worker.steps():
        if not fault:
            sync_gradients()
        share_metrics()


def stalled(worker):
    for fault in worker.steps():
        if fault:
            stall()
        sync_gradients()
        share_metrics()


def dtype(worker):
    for fault in worker.steps():
        sync_gradients(dtype=torch.int32 if fault else torch.float32)
        share_metrics()


def chain(worker):
    rows, columns = worker.group([0, 1], [2, 3]), worker.group([0, 2], [1, 3])
    for fault in worker.steps():
        if fault:
            stall()
        sync_gradients(rows)
        sync_gradients(columns)


def wrapped(worker):
    """A ring of 20 entries, which ranks 0 and 1 fill faster."""
    busy = worker.group([0, 1])
    for fault in worker.steps(30):
        if fault:
            stall()
        for _ in range(3 if busy else 0):
            sync_gradients(busy)
        sync_gradients()
        share_metrics()


def uneven(worker):
    """Rank 2 has one batch fewer, and goes on to what follows the loop."""
    for fault in worker.steps(8):
        if fault:
            break
        sync_gradients()
        share_metrics()
    dist.barrier()


def uneven_ddp(worker):
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(8, 8))
    for fault in worker.steps(8):
        if fault:
            break
        model(torch.ones(2, 8)).sum().backward()
    dist.barrier()


def exits(worker):
    for fault in worker.steps():
        if fault:
            os._exit(0)
        sync_gradients()
        share_metrics()


def no_send(worker):
    """Ranks 0 and 2 send to 1 and 3."""
    for fault in worker.steps():
        if fault:
            stall()
        (dist.recv if worker.rank % 2 else dist.send)(torch.ones(4), worker.rank ^ 1)
        sync_gradients()


def cycle(worker):
    first, second = worker.group([0, 1, 2, 3]), worker.group([0, 1, 2, 3])
    for fault in worker.steps():
        for group in (second, first) if fault else (first, second):
            sync_gradients(group)


def frozen(worker):
    """Rank 2 enters the all-reduce first and is then frozen, as if its network had gone."""
    for step, fault in enumerate(worker.steps()):
        if fault:
            threading.Timer(0.3, lambda: (worker.dump("live"), os.kill(os.getpid(), signal.SIGSTOP))).start()
        elif step == STEPS - 1:
            time.sleep(2)
        sync_gradients()
        share_metrics()


def wakes_late(worker):
    """Rank 2 does enter the all-reduce, once the others have timed out."""
    for fault in worker.steps():
        if fault:
            time.sleep(TIMEOUT_S + 3)
        sync_gradients()
        share_metrics()


def buckets(worker):
    """DDP has a dozen all-reduces open at once."""
    layers = torch.nn.Sequential(*(torch.nn.Linear(64, 64) for _ in range(12)))
    model = torch.nn.parallel.DistributedDataParallel(layers, bucket_cap_mb=0.01)
    for fault in worker.steps():
        if fault:
            stall()
        model(torch.ones(2, 64)).sum().backward()


def shape(worker):
    for fault in worker.steps():
        sync_gradients(size=2048 if fault else 1024)
        share_metrics()


def uneven_groups(worker):
    columns = worker.group([0, 2], [1, 3])
    for fault in worker.steps(8):
        if fault:
            break
        sync_gradients(columns)
    dist.barrier()


def last_exits(worker):
    """Here rank 3 is at fault, and nothing records that the job has four ranks."""
    worker.faulty = worker.rank == RANKS - 1
    rows, columns = worker.group([0, 1], [2, 3]), worker.group([0, 2], [1, 3])
    for fault in worker.steps():
        if fault:
            os._exit(0)
        sync_gradients(rows)
        sync_gradients(columns)


def raises(worker):
    for fault in worker.steps():
        if fault:
            raise ValueError("batch 3 has no labels")
        sync_gradients()


def killed(worker):
    for fault in worker.steps():
        if fault:
            os.kill(os.getpid(), signal.SIGKILL)
        sync_gradients()


FORKED = (
    healthy,
    healthy_mixed,
    skip,
    stalled,
    dtype,
    chain,
    wrapped,
    uneven,
    uneven_ddp,
    exits,
    no_send,
    cycle,
    frozen,
    wakes_late,
    buckets,
    shape,
    uneven_groups,
    last_exits,
)
LAUNCHED = (raises, killed)  # by torchrun, for its interleaved log
CASES = {case.__name__: case for case in (*FORKED, *LAUNCHED)}


def run_rank(case, rank, folder):
    with (folder / "logs" / f"rank{rank}.log").open("w") as log:
        os.dup2(log.fileno(), 2)
    worker = Worker(rank, folder)
    try:
        case(worker)
    finally:
        worker.timer.join()
        worker.dump("after")


def run_forked(case, folder):
    os.environ["TORCH_FR_BUFFER_SIZE"] = "20" if case is wrapped else "2000"
    context = multiprocessing.get_context("fork")
    ranks = [context.Process(target=run_rank, args=(case, rank, folder)) for rank in range(RANKS)]
    for process in ranks:
        process.start()
    for process in sorted(ranks, key=lambda each: each is ranks[FAULTY]):
        process.join(5 if case is frozen and process is ranks[FAULTY] else 90)
        process.kill()


def run_launched(case, folder):
    rendezvous = ["--rdzv-backend=c10d", "--rdzv-conf=store_type=file", f"--rdzv-endpoint={folder / 'rendezvous'}"]
    command = [sys.executable, "-m", "torch.distributed.run", f"--nproc-per-node={RANKS}", "--local-addr=127.0.0.1"]
    command += [*rendezvous, __file__, case.__name__, "--worker", str(folder)]
    environment = os.environ | {"TORCH_DISABLE_SHARE_RDZV_TCP_STORE": "1"}
    with (folder / "logs" / "torchrun.log").open("w") as log:
        subprocess.run(command, stdout=log, stderr=log, env=environment, timeout=300, check=False)


def anonymous(text):
    places = {sysconfig.get_path("purelib"): "site-packages", sysconfig.get_path("stdlib"): "lib", str(ROOT): "project"}
    for old, new in (places | {sys.executable: "python", socket.getfqdn(): "node-a"}).items():
        text = text.replace(old, new)
    return text


def anonymous_pickle(data):
    """Changes strings in place, so that the rest stays as torch wrote it."""
    for opcode, text, _ in list(pickletools.genops(data)):
        if opcode.name == "BINUNICODE":
            old, new = (
                b"X" + struct.pack("<I", len(each.encode())) + each.encode() for each in (text, anonymous(text))
            )
            data = data.replace(old, new)
    return data


def keep(folder, target):
    with tarfile.open(target, "w:xz") as archive:
        for path in sorted(path for path in folder.glob("*/**/*") if path.is_file()):
            data = path.read_bytes()
            data = anonymous_pickle(data) if path.parent.name == "pickle" else anonymous(data.decode()).encode()
            path.write_bytes(data)
            member = tarfile.TarInfo(str(path.relative_to(folder)))
            member.size, member.mtime = len(data), int(path.stat().st_mtime)
            with path.open("rb") as file:
                archive.addfile(member, file)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES))
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "hangs")
    parser.add_argument("--worker", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    if options.worker:
        worker = Worker(int(os.environ["RANK"]), options.worker)
        worker.timer = threading.Timer(0, int)
        CASES[options.cases[0]](worker)
        return
    import torch._inductor.codecache  # noqa: F401 - the first dump with stacks would spend seconds importing it

    options.out.mkdir(exist_ok=True)
    for name in options.cases:
        with tempfile.TemporaryDirectory() as scratch:
            (Path(scratch) / "logs").mkdir()
            (run_launched if CASES[name] in LAUNCHED else run_forked)(CASES[name], Path(scratch))
            keep(Path(scratch), options.out / f"{name}.tar.xz")
        print(name, flush=True)


if __name__ == "__main__":
    main()
