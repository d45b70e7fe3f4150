"""How long the bundle takes to show its window on an X server. Needs Xvfb and xdotool.

python packaging/build.py && python -m tests.benchmarks.bench_bundle [EXECUTABLE]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RUNS = 7
DEFAULT = Path(__file__).parents[2] / "dist" / "rankscope" / "rankscope"


def seconds_to_window(program, environment):
    """From starting the process until the X server has its window on screen."""
    started = time.perf_counter()
    with subprocess.Popen([program], env=environment) as process:
        try:
            search = ["xdotool", "search", "--onlyvisible", "--name", "^Rankscope$"]
            while subprocess.run(search, env=environment, capture_output=True).returncode:
                assert process.poll() is None and time.perf_counter() - started < 60, "no window appeared"
                time.sleep(0.02)
            return time.perf_counter() - started
        finally:
            process.terminate()


def main():
    program = Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT
    server = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]
    with tempfile.TemporaryDirectory() as home, subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            environment = {"DISPLAY": display, "HOME": home, "PATH": os.defpath, "LANG": "C.UTF-8"}
            times = [seconds_to_window(program, environment) for _ in range(RUNS)]
        finally:
            screen.terminate()
    print(f"Window on screen: median {median(times):.2f} s, first {times[0]:.2f} s, best {min(times):.2f} s")


if __name__ == "__main__":
    main()
