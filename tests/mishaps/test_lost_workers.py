"""Workers that are killed, as for lack of memory, and a Dask scheduler that goes away."""

import json
import os
import signal
import socket
import sys
import threading
import time
from contextlib import closing
from functools import partial

import pytest

from rankscope.scheduling.process_pool import ProcessPool, WorkerLost
from tests.mishaps.watching import STALLED_READING, ending, stalled_workers
from tests.scheduling.support import wait_until
from tests.scheduling.test_executors import Cluster
from tests.workspace import clusters

KILLED_ONCE = """
import os, signal
from rankscope.profiles import load
from rankscope.scheduling import forked
forked.SLOTS, read_ranks = 2, load.read_ranks
def killed_once(sources, **options):
    if any(source.rank == 5 for source in sources) and not os.path.exists({marker!r}):
        os.mkdir({marker!r})
        os.kill(os.getpid(), signal.SIGKILL)
    return read_ranks(sources, **options)
load.read_ranks = killed_once
"""


def test_a_killed_workers_ranks_are_read_by_another(start, cluster, tmp_path):
    prelude = KILLED_ONCE.format(marker=str(tmp_path / "killed"))
    status, output, errors = ending(start("analyze", cluster, "--json", prelude=prelude))
    assert (status, errors, (tmp_path / "killed").exists()) == (0, [], True)
    result = json.loads(output)
    assert (result["ranks"], result["findings"][0]["ranks"]) == (list(range(8)), [clusters.SLOW_RANK])


def test_losing_every_worker_is_one_message(start, archive, temporary):
    process = start("analyze", archive, prelude=STALLED_READING)
    for worker in stalled_workers(process):
        worker.kill()
    status, _, (message,) = ending(process)
    assert (status, "memory" in message, list(temporary.iterdir())) == (2, True, [])


def die_while_sending(size):
    """The kernel picks the process that is largest, which a worker is just as it sends its result."""

    def kill_once_sending():
        while sys._current_frames()[sender].f_code is not socket.SocketIO.write.__code__:
            time.sleep(0.0005)
        time.sleep(0.002)
        os.kill(os.getpid(), signal.SIGKILL)

    sender = threading.get_ident()
    threading.Thread(target=kill_once_sending).start()
    return bytes(size)


def test_a_worker_killed_in_the_middle_of_its_result_does_not_hang_the_pool():
    with closing(ProcessPool(1, "spawn", "gone")) as pool, pytest.raises(WorkerLost, match="gone"):
        pool.call(partial(die_while_sending, 200 * 10**6))


@pytest.mark.parametrize("loss", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "silent"])
def test_a_lost_dask_scheduler_is_one_message(start, cluster, tmp_path, loss):
    distributed = pytest.importorskip("distributed")
    dask = Cluster(tmp_path)
    try:
        (worker,) = dask.add_workers(1)
        worker.send_signal(signal.SIGSTOP)  # so that the reading is under way when the scheduler goes
        impatient = "from rankscope.scheduling import DaskExecutor\nDaskExecutor.__init__.__defaults__ = (3,)"
        process = start("analyze", cluster, "--dask", dask.address, prelude=impatient)
        with distributed.Client(dask.address, set_as_default=False) as client:
            wait_until(lambda: any(client.processing().values()))
        dask.scheduler.send_signal(loss)
        status, _, errors = ending(process)
        assert (status, [dask.address in line for line in errors]) == (2, [True]), errors
    finally:
        for each in dask.processes.values():
            each.kill()
            each.communicate()
