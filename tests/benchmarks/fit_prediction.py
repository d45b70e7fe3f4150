"""Fits `Efficiencies` to published runs, and prints them. For the H100 and B200, only the models in `FITTED_ON`.

RANKSCOPE_TEST_DATA=… python -m tests.benchmarks.fit_prediction
"""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from rankscope.prediction.analytic.timing import step_costs
from rankscope.prediction.schedules import estimated_length
from tests.prediction import tables

# Start and bounds. A name that starts with a device is that device's own.
CONSTANTS = {
    "B200 matmul": (0.6, 0.3, 0.776),
    "B200 attention": (0.4, 0.2, 0.7),
    "H100 matmul": (0.7, 0.3, 0.803),
    "H100 attention": (0.35, 0.25, 0.7),
    "memory": (0.7, 0.5, 0.9),
    "launch_ns": (1.2e6, 0.1e6, 2e6),
    "routing_ns": (1e6, 0.1e6, 5e6),
}
A100_CONSTANTS = {"A100 matmul": (0.78, 0.5, 0.869), "A100 memory": (0.7, 0.5, 0.9)}


def with_constants(run, constants):
    own = {name.removeprefix(f"{run.device} "): value for name, value in constants.items()}
    known = run.hardware.efficiencies._replace(**{name: value for name, value in own.items() if " " not in name})
    return replace(run.hardware, efficiencies=known)


def misfit(groups, constants):
    """Cauchy's loss, because many of the Playbook's runs are several times slower than their repeats."""
    total = 0.0
    for runs in groups:
        hardware = with_constants(runs[0], constants)
        ratios = [
            estimated_length(run.layout, step_costs(run.model, hardware, run.layout)) / run.step_ns for run in runs
        ]
        total += np.log1p((np.log(ratios) / 0.1) ** 2).mean()
    return total


def fit(groups, wanted):
    constants = {name: start for name, (start, _, _) in wanted.items()}
    best = misfit(groups, constants)
    for stride in (1.3, 1.3, 1.15, 1.15, 1.07, 1.07, 1.03, 1.03):
        for name, (_, least, most) in wanted.items():
            for factor in (stride, 1 / stride):
                trial = constants | {name: min(most, max(least, constants[name] * factor))}
                if (loss := misfit(groups, trial)) < best:
                    constants, best = trial, loss
                    break
    return {name: float(f"{value:.2g}") for name, value in constants.items()}


def left_out_in_turn(runs):
    """Each A100 run, with hardware whose constants were fitted on the other models' runs."""
    for family in dict.fromkeys(run.family for run in runs):
        constants = fit([[run for run in runs if run.family != family]], A100_CONSTANTS)
        yield from ((run, with_constants(run, constants)) for run in runs if run.family == family)


def main():
    folder = Path(os.environ["RANKSCOPE_TEST_DATA"], "layouts")
    playbook = [run for run in tables.ultrascale(folder) if run.layout.cards <= 128]
    groups = [[run for run in runs if run.family in tables.FITTED_ON] for runs in (tables.simumax(folder), playbook)]
    print(f"{sum(map(len, groups))} runs:", fit(groups, CONSTANTS))
    print("Korthikanti's runs:", fit([tables.korthikanti(folder)], A100_CONSTANTS))


if __name__ == "__main__":
    main()
