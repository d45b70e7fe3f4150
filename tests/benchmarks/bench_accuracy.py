"""Scores the verdict and the vote on simulated jobs: `python -m tests.benchmarks.bench_accuracy`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.diagnosis.planted import MODELS, SCENARIOS, score


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=10_000, help="the first seed")
    parser.add_argument("--count", type=int, default=260, help="jobs for each model")
    options = parser.parse_args()
    for model in MODELS:
        with ProcessPoolExecutor(2) as pool:
            scores = list(
                pool.map(partial(score, model_name=model), range(options.first, options.first + options.count))
            )
        for each in scores:
            if not (each.right and each.cost_right):
                print("Wrong cost:" if each.right else "Wrong verdict:", each.note)
        print(f"{model:<15}{'jobs':>6}{'verdict':>9}{'cost':>6}{'vote':>6}")
        for scenario in ("healthy", *SCENARIOS, "all"):
            chosen = [each for each in scores if scenario in (each.scenario, "all")]
            right, cost, vote = (
                sum(getattr(each, key) for each in chosen) for key in ("right", "cost_right", "vote_right")
            )
            print(f"{scenario:<15}{len(chosen):>6}{right:>9}{cost:>6}{vote:>6}", flush=True)


if __name__ == "__main__":
    main()
