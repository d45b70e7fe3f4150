import importlib
import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pytest

from rankscope import cli
from rankscope.errors import Cancelled, InputError
from rankscope.progress import Progress
from rankscope.scheduling import DaskExecutor, DistributedTaskScheduler, ProcessExecutor, WorkerLost
from rankscope.scheduling.app_work import run_tasks
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from tests.scheduling.support import SlowToSend, die, hang_the_first_time, refuse, square_and_pid, wait_until

SCHEDULER = """
import asyncio
from distributed import Scheduler
async def main():
    async with Scheduler(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0") as scheduler:
        scheduler.http_server.stop()
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(main())
"""
WORKER = """
import asyncio, sys
from distributed import Worker
async def main():
    async with Worker(sys.argv[1], host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0",
                      local_directory=sys.argv[2]) as worker:
        worker.http_server.stop()
        print(worker.address, flush=True)
        await worker.finished()
asyncio.run(main())
"""


class Cluster:
    """A real Dask scheduler and workers on loopback, each in a process that a test can kill."""

    def __init__(self, folder):
        self.processes, self._folder = {}, folder
        self.scheduler = self._start(SCHEDULER)
        self.address = self.scheduler.stdout.readline().strip()
        assert self.address.startswith("tcp://127.0.0.1:")

    def add_workers(self, count):
        workers = [self._start(WORKER, self.address, self._folder) for _ in range(count)]
        assert all(worker.stdout.readline() for worker in workers)
        return workers

    def _start(self, *arguments):
        process = subprocess.Popen(
            [sys.executable, "-c", *arguments],
            cwd=Path(__file__).parents[2],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.processes[process.pid] = process
        return process


@pytest.fixture
def cluster(tmp_path):
    pytest.importorskip("distributed")
    cluster = Cluster(tmp_path)
    yield cluster
    for process in cluster.processes.values():
        process.kill()
        process.communicate()


def run_and_kill(executor, marker, victim):
    """Run a task that hangs, then a later wave, killing `victim(pid of the task)` once the task is under way."""
    scheduler = DistributedTaskScheduler(executor=executor)
    scheduler.submit(hang_the_first_time, (str(marker),), dependencies=["a"])
    scheduler.submit(abs, (-1,), dependencies=["a"])
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(scheduler.run)
        wait_until(marker.exists)
        victim(int(marker.read_text())).kill()
        return running.result(60)


def check_results_errors_and_sync(executor):
    scheduler, synced = DistributedTaskScheduler(executor=executor), []
    for number in range(4):
        scheduler.submit(square_and_pid, (number,), sync_fn=lambda record, _: synced.append(record.result[0]))
    scheduler.submit(refuse, ("bad layer",))
    *records, failed = scheduler.run()
    assert synced == [0, 1, 4, 9]
    assert len({record.result[1] for record in records} - {os.getpid()}) == 2
    assert len({(record.executor_rank, record.result[1]) for record in records}) == 2
    assert repr(failed.exception) == "ValueError('bad layer')"


def test_processes_return_results_and_a_dead_one_is_a_failure_and_is_replaced():
    with ProcessExecutor(2) as executor:
        check_results_errors_and_sync(executor)
        scheduler = DistributedTaskScheduler(executor=executor)
        scheduler.submit(die)
        scheduler.submit(lambda: "cannot be pickled")
        scheduler.submit(abs, (-3,))
        died, unpicklable, after = scheduler.run()
    assert isinstance(died.exception, WorkerLost)
    assert unpicklable.exception is not None
    assert (after.result, after.executor_rank) == (3, died.executor_rank)


def test_dask_runs_waves_then_reruns_a_killed_workers_task_then_records_the_last_ones_loss(cluster, tmp_path):
    with pytest.raises(InputError, match="no workers"):
        DaskExecutor(cluster.address, timeout=1)
    workers = cluster.add_workers(2)
    results = list(
        run_tasks("Squares", square_and_pid, range(9), "abcdefghi", Progress(), dask_address=cluster.address)
    )
    assert [square for square, _ in results] == [number**2 for number in range(9)]
    assert {pid for _, pid in results} <= {worker.pid for worker in workers}
    with DaskExecutor(cluster.address, timeout=2) as executor:
        check_results_errors_and_sync(executor)
        rerun, later = run_and_kill(executor, tmp_path / "first", cluster.processes.get)
        assert (rerun.result, later.result) == ("second try", 1)
        (lost,) = run_and_kill(executor, tmp_path / "second", cluster.processes.get)
        assert isinstance(lost.exception, WorkerLost)


def test_a_result_that_is_slow_to_download_arrives(cluster):
    cluster.add_workers(1)
    with DaskExecutor(cluster.address) as executor:
        assert executor.call(0, SlowToSend) == ("arrived", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_results_bypass_the_scheduler_unless_a_worker_is_out_of_reach(cluster):
    (worker,) = cluster.add_workers(1)
    status, size = Path(f"/proc/{cluster.scheduler.pid}/status"), 200 * 10**6

    def schedulers_peak_bytes():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024

    def relayed(executor):
        before = schedulers_peak_bytes()
        assert len(executor.call(0, partial(bytes, size))[0]) == size
        return schedulers_peak_bytes() - before > size / 2

    with DaskExecutor(cluster.address) as executor:
        assert not relayed(executor)
    psutil.Process(worker.pid).suspend()
    with DaskExecutor(cluster.address) as executor:
        psutil.Process(worker.pid).resume()
        assert relayed(executor)


def test_cancelling_does_not_wait_for_a_task_on_the_cluster(cluster, tmp_path):
    cluster.add_workers(1)
    marker, progress = tmp_path / "started", Progress()
    with ThreadPoolExecutor(1) as thread:
        tasks = run_tasks("Work", hang_the_first_time, [str(marker)], ["one"], progress, dask_address=cluster.address)
        reading = thread.submit(list, tasks)
        wait_until(marker.exists)
        progress.cancel()
        assert isinstance(reading.exception(30), Cancelled)


def test_analyze_gives_the_same_result_on_a_cluster(cluster, tmp_path, capsys, monkeypatch):
    write_job(SimulatedJob(tp=2, dp=2, pp=1, faults=(Fault("compute", (3,), 0.4),)), tmp_path / "profile")
    cluster.add_workers(2)
    monkeypatch.chdir(tmp_path)  # the workers are in another folder
    assert cli.main(["analyze", "profile", "--json"]) == 0
    here = json.loads(capsys.readouterr().out)
    # So this process cannot be the one that reads the ranks.
    monkeypatch.setattr("rankscope.profiles.readers.ascend.rank_files.main_db_stages", None)
    assert cli.main(["analyze", "profile", "--json", "--dask", cluster.address]) == 0
    assert json.loads(capsys.readouterr().out) == here
    assert (here["ranks"], here["findings"][0]["ranks"]) == ([0, 1, 2, 3], [3])

    (tmp_path / "only_here.py").write_text("def work(item): return item")
    monkeypatch.syspath_prepend(tmp_path)
    work = importlib.import_module("only_here").work
    with pytest.raises(InputError, match=r"worker at tcp://127.0.0.1.* cannot load the task .*only_here"):
        list(run_tasks("Work", work, [1], ["one"], Progress(), dask_address=cluster.address))


def test_a_killed_dask_scheduler_is_a_recorded_failure(cluster, tmp_path):
    cluster.add_workers(1)
    with DaskExecutor(cluster.address, timeout=2) as executor:
        (lost,) = run_and_kill(executor, tmp_path / "marker", lambda _: cluster.scheduler)
    assert isinstance(lost.exception, WorkerLost)


def test_an_unusable_dask_address_is_an_input_error(monkeypatch):
    pytest.importorskip("distributed")
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{reserved.getsockname()[1]}", "bogus://127.0.0.1:1", " "):
            with pytest.raises(InputError, match="Dask scheduler"):
                DaskExecutor(address, timeout=0.3)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"rankscope\[dask\]"):
        DaskExecutor("unused")
