"""Predictions from a model against the published runs, and the speed of the search.

RANKSCOPE_TEST_DATA=… python -m tests.benchmarks.bench_prediction_tables
"""

import os
import time
from collections import defaultdict
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np

from rankscope import analyze, load_profile
from rankscope.prediction.analytic.predictor import ModelPredictor
from rankscope.prediction.facts import JobFacts, predictor_for
from rankscope.prediction.measured.links import LinkFacts
from rankscope.prediction.results import predict_layout
from rankscope.prediction.search import search_layouts
from tests.benchmarks.fit_prediction import left_out_in_turn
from tests.prediction import tables


def summary(errors):
    errors = 100 * np.abs(errors)
    middle, high = np.percentile(errors, [50, 90])
    figures = {"mean": errors.mean(), "median": middle, "90th": high, "worst": errors.max()}
    return f"{len(errors)}: " + ", ".join(f"{name} {figure:.1f} %" for name, figure in figures.items())


def predicted(runs):
    return [(run, predict_layout(ModelPredictor(run.model, run.hardware), run.layout)) for run in runs]


def show_times(name, pairs):
    inside = np.mean([each.grounds.low_ns <= run.step_ns <= each.grounds.high_ns for run, each in pairs])
    print(name, "time", summary([each.step_ns / run.step_ns - 1 for run, each in pairs]), f"; in range {inside:.0%}")


def show_memory(name, pairs):
    errors = [each.memory.total.max() / run.memory_bytes - 1 for run, each in pairs]
    print(name, "memory", summary(errors), f"; signed median {np.median(errors):+.1%}")


def show_scaled(name, pairs):
    """One run predicts another that differs only in a larger PP and smaller DP: by the bubble factor, and by us."""
    alike, by_bubble, by_us = defaultdict(list), [], []
    for run, each in pairs:
        layout = run.layout
        key = run.family, layout.cards, layout.tp, layout.micro_batch_size, layout.zero, layout.global_batch
        alike[key].append((run, each))
    for group in alike.values():
        for (known, ours), (other, theirs) in permutations(group, 2):
            if known.layout.pp < other.layout.pp:
                first, second = ((run.layout.pp - 1) / run.layout.microbatches + 1 for run in (known, other))
                by_bubble.append(known.step_ns * second / first / other.step_ns - 1)
                by_us.append(known.step_ns * theirs.step_ns / ours.step_ns / other.step_ns - 1)
    print(name, "from another run, bubble factor", summary(by_bubble))
    print(name, "from another run, our ratio    ", summary(by_us))


def show_choice(name, pairs):
    """How much longer the predicted best of the measured layouts took than the measured best."""
    searches = defaultdict(list)
    for run, each in pairs:
        if run.layout.global_batch == 256:
            searches[run.family, run.layout.cards].append((each.step_ns, run.step_ns))
    first, five, chance = [], [], []
    for found in searches.values():
        times = np.array([measured for _, measured in sorted(found, key=lambda pair: pair[0])])
        if len(times) >= 5:
            first.append(times[0] / times.min() - 1)
            five.append(times[:5].min() / times.min() - 1)
            chance.append(np.median(times) / times.min() - 1)
    for what, losses in (("our first", first), ("best of our first five", five), ("the median layout", chance)):
        print(name, what, "against the best", summary(losses))


def show_search_speed():
    deepseek = replace(tables.SIMUMAX["deepseekv3"], layers=64, expert_layers=tuple(range(3, 64)))
    shapes = (replace(tables.SIMUMAX["llama3_70b"], layers=80), deepseek)
    searches = {
        f"{shape.name}, {sequence} tokens": (None, JobFacts(shape, "H100", sequence=sequence, global_batch=2048))
        for shape in shapes
        for sequence in (4096, 32768)
    }
    qwen = analyze(load_profile([Path(os.environ["RANKSCOPE_TEST_DATA"], "ascend", "qwen3-pp2dp2-4rank")]))
    searches["a profile"] = qwen, JobFacts(device="910B2", global_batch=2048, links=LinkFacts(gradient_bytes=2.4e9))
    for name, known in searches.items():
        start = time.perf_counter()
        found = search_layouts(predictor_for(*known), 1024)
        print(f"{name}: {found.valid} valid, {len(found.ranked)} fit, {time.perf_counter() - start:.2f} s")


def main():
    folder = Path(os.environ["RANKSCOPE_TEST_DATA"], "layouts")
    simumax = predicted(tables.simumax(folder))
    show_memory("SimuMax, all", simumax)
    show_times("SimuMax, held out", [pair for pair in simumax if pair[0].family not in tables.FITTED_ON])
    in_turn = left_out_in_turn(tables.korthikanti(folder))
    korthikanti = [(run, predict_layout(ModelPredictor(run.model, card), run.layout)) for run, card in in_turn]
    show_times("Korthikanti, each model left out of the fit in turn", korthikanti)
    playbook = predicted(run for run in tables.ultrascale(folder) if run.family not in tables.FITTED_ON)
    for name, pairs in (("one node", [pair for pair in playbook if pair[0].layout.cards == 8]), ("all", playbook)):
        for show in (show_times, show_memory, show_scaled):
            show(f"Playbook, held out, {name}:", pairs)
    show_choice("Playbook, held out:", playbook)
    show_search_speed()


if __name__ == "__main__":
    main()
