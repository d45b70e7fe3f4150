"""Scores the verdict and the vote on simulated jobs: `python -m tests.benchmarks.bench_accuracy [FIRST COUNT]`."""

import sys
from concurrent.futures import ProcessPoolExecutor

from tests.diagnosis.planted import SCENARIOS, score


def main(first=0, count=240):
    with ProcessPoolExecutor(2) as pool:
        scores = list(pool.map(score, range(first, first + count), chunksize=4))
    for each in scores:
        if not (each.right and each.cost_right):
            print("WRONG" if not each.right else "COST", each.scenario, each.note)
    print(f"{'scenario':<15}{'jobs':>6}{'verdict':>9}{'cost':>6}{'vote':>6}")
    for scenario in ("healthy", *SCENARIOS, "all"):
        chosen = [each for each in scores if scenario in (each.scenario, "all")]
        right, cost, vote = (
            sum(getattr(each, name) for each in chosen) for name in ("right", "cost_right", "vote_right")
        )
        print(f"{scenario:<15}{len(chosen):>6}{right:>9}{cost:>6}{vote:>6}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
