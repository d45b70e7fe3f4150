"""The quantization example on one rank and on two. Run: python -m tests.benchmarks.bench_quantization

It downloads distilgpt2 on first use, and needs two idle cores. Further arguments go to the example.
"""

import json
import sys
import time

from tests.scheduling.support import torchrun

TARGET = 1.6


def measure(ranks):
    began = time.perf_counter()
    printed = torchrun(ranks, "examples/quantize_gpt2.py", "--json", *sys.argv[1:])
    report = json.loads(printed.splitlines()[-1]) | {"launch_seconds": time.perf_counter() - began}
    line = (
        "{ranks} ranks: waves {seconds:.1f} s "
        "(sync {sync_seconds:.2f} s; rank 0 on a core for {processor_seconds:.1f} s), "
        "whole launch {launch_seconds:.1f} s, perplexity {perplexity_before:.3f} -> {perplexity_after:.3f}"
    )
    print(line.format(**report), flush=True)
    return report


def main():
    two, one = measure(2), measure(1)  # a first download counts against the speed-up
    waves, launch = (one[key] / two[key] for key in ("seconds", "launch_seconds"))
    equal = len({*one["digests"], *two["digests"]}) == 1
    print(f"speed-up: waves {waves:.2f} (target {TARGET}), whole launch {launch:.2f}; weights equal: {equal}")
    return 0 if equal and waves >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
