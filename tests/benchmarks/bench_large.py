"""Time and memory of the verdict on very large profiles: `python -m tests.benchmarks.bench_large`."""

import argparse
import json
import tempfile
import time
from contextlib import suppress

import psutil

from tests.benchmarks.bench_analyze import SCRIPTS
from tests.benchmarks.profiles import linked_folder


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ranks", type=int, nargs="+", default=[128, 1024])
    parser.add_argument("--kernels", type=int, default=205_000)
    parser.add_argument("--collectives", type=int, default=5_000)
    options = parser.parse_args()
    for ranks in options.ranks:
        command = [
            SCRIPTS / "rankscope",
            "analyze",
            linked_folder(ranks, options.collectives, options.kernels),
            "--json",
        ]
        began, peak = time.perf_counter(), 0
        with tempfile.TemporaryFile() as output, psutil.Popen(command, stdout=output) as process:
            while process.poll() is None:
                with suppress(psutil.Error):
                    family = (process, *process.children(recursive=True))
                    peak = max(peak, sum(each.memory_full_info().pss for each in family))
                time.sleep(0.1)
            seconds = time.perf_counter() - began
            output.seek(0)
            (finding,) = json.load(output)["findings"]
        print(
            f"{ranks} ranks × {options.kernels:,} kernels: {seconds:.1f} s, {peak / 1e6:.0f} MB;"
            f" ranks {finding['ranks']}, {finding['cause']}, {finding['recoverable_fraction']}",
            flush=True,
        )


if __name__ == "__main__":
    main()
