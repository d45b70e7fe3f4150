"""`rankscope analyze --dask` with two workers against one, on loopback: `python -m tests.benchmarks.bench_dask`."""

import argparse
import compileall
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import rankscope
from rankscope import load_profile
from tests.benchmarks.bench_traces import ANALYZE, EIGHT, size_text
from tests.benchmarks.long_traces import write_long_job
from tests.benchmarks.profiles import linked_folder, profile_folder
from tests.scheduling.test_executors import Cluster


@contextmanager
def running(workers, folder):
    cluster = Cluster(folder)
    try:
        cluster.add_workers(workers)
        reading(profile_folder(64, 1000), cluster)  # a cluster that is in use has imported the readers
        yield cluster
    finally:
        for process in cluster.processes.values():
            process.kill()
            process.communicate()


def timed(work):
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def command(folder, cluster):
    return subprocess.run([*ANALYZE, folder, "--dask", cluster.address], check=True, stdout=subprocess.PIPE).stdout


def reading(folder, cluster):
    return len(load_profile(folder, dask_address=cluster.address).ops)


def compare(title, work, folder, clusters, runs):
    """In turn, so that a change in the machine's speed touches both."""
    rounds = [[timed(lambda cluster=cluster: work(folder, cluster)) for cluster in clusters] for _ in range(runs)]
    assert len({result for each in rounds for _, result in each}) == 1, "the results differ"
    one, two = (median(taken for taken, _ in column) for column in zip(*rounds, strict=True))
    print(f"{title}: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f} ×", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=("traces", "databases"))
    options = parser.parse_args()
    compileall.compile_dir(rankscope.__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as scratch, running(1, scratch) as one, running(2, scratch) as two:
        if options.only != "databases":
            write_long_job(EIGHT, folder := Path(scratch, "traces"), 250e6)
            compare(f"8 traces, {size_text(folder)}, whole command", command, folder, (one, two), options.runs)
        if options.only != "traces":
            for name, folder in (
                ("128 Ascend ranks of 205,000 kernels", linked_folder(128, 5_000, 205_000)),
                ("1,024 small Ascend ranks", profile_folder(1024, 1000)),
            ):
                for title, work in (("reading", reading), ("whole command", command)):
                    compare(f"{name}, {title}", work, folder, (one, two), options.runs)


if __name__ == "__main__":
    main()
