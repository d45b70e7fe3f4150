"""`rankscope analyze` beside msprof-analyze, both as whole processes: `python -m tests.benchmarks.bench_analyze`."""

import argparse
import compileall
import os
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

import rankscope
from tests.benchmarks.profiles import profile_folder

SCRIPTS = Path(sysconfig.get_path("scripts"))
# Ranks, collectives and kernels on each, and the options of `analyze`.
CASES = (
    (64, 1_000, 0, ["--votes-only"]),
    (64, 10_000, 0, ["--votes-only"]),
    (1024, 1_000, 0, ["--votes-only"]),
    (64, 10_000, 20_000, []),
    (1024, 1_000, 0, []),
)


def seconds(command):
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def megabytes(command):
    """The peak of all its processes together, shared pages counted once. Sampling takes CPU, so this is never timed."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
            time.sleep(0.02)
        assert process.wait() == 0, f"{command} failed"
    return peak / 1e6


def theirs(folder, measure):
    with tempfile.TemporaryDirectory() as scratch:
        # msprof-analyze writes into its input.
        copy = shutil.copytree(folder, Path(scratch, "profile"))
        os.sync()  # or writing the copy to disk would slow whatever is timed next
        result = measure([SCRIPTS / "msprof-analyze", "cluster", "-m", "slow_rank", "-d", copy, "-o", scratch])
        assert any(Path(scratch).glob("cluster_analysis_output/*.db")), "msprof-analyze wrote no result"
    os.sync()  # as would removing it
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    # pip compiled msprof-analyze, but does not compile an editable install.
    compileall.compile_dir(rankscope.__path__[0], quiet=1)
    for ranks, collectives, kernels, options in CASES:
        folder = profile_folder(ranks, collectives, kernels)
        command = [SCRIPTS / "rankscope", "analyze", folder, *options]
        our_megabytes, their_megabytes = megabytes(command), theirs(folder, megabytes)
        pairs = [(seconds(command), theirs(folder, seconds)) for _ in range(runs)]
        our_seconds, their_seconds = map(statistics.median, zip(*pairs, strict=True))
        print(
            f"{ranks} × {collectives} {' '.join(options) or 'full'}: {our_seconds:.2f} s, {our_megabytes:.0f} MB;"
            f" msprof-analyze {their_seconds:.2f} s, {their_megabytes:.0f} MB; {their_seconds / our_seconds:.1f} ×",
            flush=True,
        )


if __name__ == "__main__":
    main()
