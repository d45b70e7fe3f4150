"""Peak memory of the other commands and of the window's pages on a very large profile.

python -m tests.benchmarks.bench_large_views [operators] [compare] [report] [predict] [window] [--profile FOLDER]
"""

import argparse
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.benchmarks.bench_analyze import SCRIPTS
from tests.benchmarks.bench_window import profile_pages, watched
from tests.benchmarks.profiles import linked_folder


@contextmanager
def measured(title, *, with_own):
    """Samples the proportional set size of this process's children."""
    own, done, began, sizes = psutil.Process(), threading.Event(), time.perf_counter(), [0]

    def sample():
        while not done.wait(0.1):
            with suppress(psutil.Error):
                sizes.append(sum(each.memory_full_info().pss for each in own.children(True) + [own] * with_own))

    (sampler := threading.Thread(target=sample, daemon=True)).start()
    yield
    done.set()
    sampler.join()
    print(f"{title}: {max(sizes) / 1e6:,.0f} MB, {time.perf_counter() - began:.1f} s", flush=True)


def window(folder):
    """One page after another, so each figure includes what the pages before it keep."""
    with watched() as watch:
        with measured("window, to the verdict", with_own=True):
            watch.open(folder)
        for key in profile_pages():
            with measured(f"window, {key}", with_own=True):
                watch.show(key)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", default=["operators", "compare", "report", "predict", "window"])
    parser.add_argument("--profile", type=Path, help="default: 128 ranks of 205,000 kernels")
    options = parser.parse_args()
    folder = options.profile or linked_folder(128, 5_000, 205_000)
    with tempfile.TemporaryDirectory() as scratch:
        commands = {
            "operators": ["operators", folder],
            "compare": ["compare", folder, folder],
            "report": ["analyze", folder, "--report", Path(scratch, "report.html")],
            "predict": ["predict", folder, "--search"],
        }
        for name in options.work:
            if name == "window":
                window(folder)
                continue
            with measured(name, with_own=False):
                subprocess.run([SCRIPTS / "rankscope", *commands[name]], stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    main()
