"""`rankscope analyze` beside msprof-analyze, both as whole processes: `python -m tests.benchmarks.bench_analyze`."""

import argparse
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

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


def measure(command):
    """Seconds, and the peak resident MB of the command's largest process."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, *(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.05)
        assert process.wait() == 0, f"{command} failed"
    return time.perf_counter() - began, peak / 1e6


def theirs(folder):
    with tempfile.TemporaryDirectory() as scratch:
        # msprof-analyze writes into its input.
        copy = shutil.copytree(folder, Path(scratch, "profile"))
        result = measure([SCRIPTS / "msprof-analyze", "cluster", "-m", "slow_rank", "-d", copy, "-o", scratch])
        assert any(Path(scratch).glob("cluster_analysis_output/*.db")), "msprof-analyze wrote no result"
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    for ranks, collectives, kernels, options in CASES:
        folder = profile_folder(ranks, collectives, kernels)
        command = [SCRIPTS / "rankscope", "analyze", folder, *options]
        pairs = [(*measure(command), *theirs(folder)) for _ in range(runs)]
        seconds, megabytes, their_seconds, their_megabytes = map(statistics.median, zip(*pairs, strict=True))
        print(
            f"{ranks} × {collectives} {' '.join(options) or 'full'}: {seconds:.2f} s, {megabytes:.0f} MB;"
            f" msprof-analyze {their_seconds:.2f} s, {their_megabytes:.0f} MB; {their_seconds / seconds:.1f} ×",
            flush=True,
        )


if __name__ == "__main__":
    main()
