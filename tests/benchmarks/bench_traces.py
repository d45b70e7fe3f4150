"""PyTorch traces: beside Holistic Trace Analysis, one file of 5 GB, and one that is too large.

    python -m tests.benchmarks.bench_traces [--hta PYTHON] [--folder TRACES] [--only eight|huge|refusal]

PYTHON is an interpreter that has HolisticTraceAnalysis installed. Every tool runs as a whole process.
"""

import argparse
import compileall
import gzip
import json
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import rankscope
from rankscope import load_profile
from rankscope.errors import InputError
from rankscope.simulation.job import SimulatedJob
from tests.benchmarks.bench_analyze import megabytes, seconds
from tests.benchmarks.long_traces import OPERATORS_PER_LAUNCH, write_long_job
from tests.profiles.trace_files import step, write_job

EIGHT = SimulatedJob(tp=2, dp=4, pp=1, steps=5, microbatches=8, layers=8, kernel_pieces=7)
ONE = replace(EIGHT, dp=1, kernel_pieces=16, missing=(1,))
ANALYZE = [sys.executable, "-m", "rankscope", "analyze", "--json"]
_LOAD = "import sys, rankscope; rankscope.load_profile(sys.argv[1])"
_THEIRS = (
    "import sys; from hta.trace_analysis import TraceAnalysis; assert TraceAnalysis(trace_dir=sys.argv[1]).t.traces"
)


def traces(name, job):
    folder = Path(tempfile.gettempdir(), "rankscope-benchmarks", f"traces-{name}")
    if not folder.is_dir():
        folder.parent.mkdir(exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        write_job(job, draft, operators=OPERATORS_PER_LAUNCH)
        draft.rename(folder)
    return folder


def size_text(folder):
    return f"{sum(path.stat().st_size for path in folder.iterdir()) / 1e6:,.0f} MB"


def compare(folder, hta, repeats):
    print(f"{folder}: {size_text(folder)}", flush=True)
    tools = {"load_profile": [sys.executable, "-c", _LOAD, folder], "rankscope analyze": [*ANALYZE, folder]}
    if hta:
        tools["HTA, loading"] = [hta, "-c", _THEIRS, folder]
    runs = [[seconds(command) for command in tools.values()] for _ in range(repeats)]
    times = list(map(median, zip(*runs, strict=True)))
    for (name, command), taken in zip(tools.items(), times, strict=True):
        ours = (
            "" if command[0] == hta else f", {megabytes(command):.0f} MB" + f", {times[-1] / taken:.1f} ×" * bool(hta)
        )
        print(f"  {name}: {taken:.1f} s{ours}", flush=True)


def huge(gigabytes, device):
    """One run gives both figures; sampling its memory takes the core that one file leaves free."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, result = Path(scratch, "trace"), Path(scratch, "result.json")
        write_long_job(ONE, folder, gigabytes * 1e9, device)
        began = time.perf_counter()
        peak = megabytes(["sh", "-c", '"$@" > "$0"', result, *ANALYZE, folder])
        taken, verdict = time.perf_counter() - began, json.loads(result.read_text())
        assert verdict["budget"], "the analysis did not reach a verdict"
        print(
            f"One {'GPU' if device else 'CPU'} trace of {size_text(folder)}: {taken:.0f} s, {peak:.0f} MB", flush=True
        )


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
    parser.add_argument("--only", choices=("eight", "huge", "refusal"))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--gigabytes", type=float, default=5, help="the size of the huge trace")
    parser.add_argument("--cpu", action="store_true", help="the huge trace has host operators only")
    options = parser.parse_args()
    compileall.compile_dir(rankscope.__path__[0], quiet=1)
    if options.only in (None, "eight"):
        compare(options.folder or traces("eight", EIGHT), options.hta, options.repeats)
    if options.only in (None, "huge"):
        huge(options.gigabytes, not options.cpu)
    if options.only in (None, "refusal"):
        refusal()


if __name__ == "__main__":
    main()
