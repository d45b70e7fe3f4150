"""Times the loading of PyTorch traces, beside Holistic Trace Analysis, and measures its memory.

    python -m tests.benchmarks.bench_traces [--hta PYTHON] [--folder TRACES] [--only eight|gigabyte|refusal]

PYTHON is an interpreter that has HolisticTraceAnalysis installed. Every load runs in a new process.
"""

import argparse
import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from rankscope import load_profile
from rankscope.errors import InputError
from rankscope.simulation.job import SimulatedJob
from tests.profiles.trace_files import step, write_job

EIGHT = SimulatedJob(tp=2, dp=4, pp=1, steps=5, microbatches=8, layers=8, kernel_pieces=7)
GIGABYTE = replace(EIGHT, tp=1, dp=2, steps=50, kernel_pieces=16, missing=(1,))
OPERATORS_PER_LAUNCH = 5

# The main thread stands for the window's: it asks to wake every 5 ms while another thread loads.
_OURS = """
import sys, threading, time, json
from rankscope import load_profile
loaded, late = [], [0]
worker = threading.Thread(target=lambda: loaded.append(load_profile(sys.argv[1])))
began = time.perf_counter()
worker.start()
while worker.is_alive():
    asleep = time.perf_counter()
    worker.join(0.005)
    late.append(time.perf_counter() - asleep - 0.005)
seconds = time.perf_counter() - began
peak = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM"))
facts = {"kernels": len(loaded[0].kernels) + len(loaded[0].ops), "peak_mb": peak / 1024, "stall_ms": max(late) * 1000}
print(json.dumps({"seconds": seconds, "ranks": len(loaded[0].ranks), **facts}))
"""
_THEIRS = """
import sys, time, json
from hta.trace_analysis import TraceAnalysis
began = time.perf_counter()
analysis = TraceAnalysis(trace_dir=sys.argv[1])
print(json.dumps({"seconds": time.perf_counter() - began, "ranks": len(analysis.t.traces)}))
"""


def traces(name, job):
    folder = Path(tempfile.gettempdir(), "rankscope-benchmarks", f"traces-{name}")
    if not folder.is_dir():
        folder.parent.mkdir(exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        write_job(job, draft, operators=OPERATORS_PER_LAUNCH)
        draft.rename(folder)
    return folder


def measure(python, script, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run([python, "-c", script, folder], check=True, stdout=subprocess.PIPE, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {**json.loads(output.splitlines()[-1]), "cpu_seconds": cpu}


def compare(folder, hta, repeats):
    print(f"{folder}: {sum(path.stat().st_size for path in folder.iterdir()) / 1e6:,.0f} MB")
    tools = {"Rankscope": (sys.executable, _OURS), **({"HTA": (hta, _THEIRS)} if hta else {})}
    runs = [{name: measure(*tool, folder) for name, tool in tools.items()} for _ in range(repeats)]
    best = {name: min((run[name] for run in runs), key=lambda each: each["seconds"]) for name in tools}
    for name, figures in best.items():
        print(f"  {name}:", ", ".join(f"{key} {round(value, 1):,}" for key, value in figures.items()))
    if hta:
        print(f"  {best['HTA']['seconds'] / best['Rankscope']['seconds']:.1f} times faster")


def refusal(gigabytes=10):
    events = (json.dumps(step(1, 0, 1)) + ",\n").encode() * 100_000
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rank0.pt.trace.json.gz")
        with gzip.open(path, "wb", 1) as file:
            file.write(b'{"distributedInfo": {"rank": 0}, "traceEvents": [')
            file.writelines([events] * (gigabytes * 1024**3 // len(events)))
        began = time.perf_counter()
        try:
            load_profile(path)
        except InputError as error:
            print(f"{gigabytes} GB packed: refused in {time.perf_counter() - began:.1f} s: {error}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hta", metavar="PYTHON")
    parser.add_argument("--folder", type=Path, help="your own traces, in place of the eight simulated ones")
    parser.add_argument("--only", choices=("eight", "gigabyte", "refusal"))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if options.only in (None, "eight"):
        compare(options.folder or traces("eight", EIGHT), options.hta, options.repeats)
    if options.only in (None, "gigabyte"):
        compare(traces("gigabyte", GIGABYTE), None, options.repeats)
    if options.only in (None, "refusal"):
        refusal()


if __name__ == "__main__":
    main()
