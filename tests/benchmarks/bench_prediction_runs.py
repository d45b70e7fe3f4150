"""Records real gloo jobs, predicts other layouts from each recording, runs those too, and compares.

python -m tests.benchmarks.bench_prediction_runs FOLDER [SERIES ...]

Recordings and rerun times are kept in FOLDER, so that a second call only predicts. Run it on an idle machine.
"""

import json
import statistics
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from rankscope import InputError, analyze, load_profile
from rankscope.prediction.measured.predictor import ProfilePredictor
from rankscope.prediction.measured.recording import ProfileFacts, measure_job
from rankscope.prediction.results import predict_layout
from rankscope.strategy.training import PipelineOrder
from tests.recordings.jobs import Job

PIPELINE = Job(layers=(2, 2, 2, 2), microbatches=4, token_us=90, steps=3, warm_up=2)
TWO_BY_TWO = replace(PIPELINE, dp=2, layers=(3, 3), token_us=130)
REPLICAS = replace(PIPELINE, dp=4, layers=(4,), microbatches=1, token_us=220)
# Series: whether the trainer is the hand-written one, the recorded job, and the changes.
SERIES = {
    "torch-1f1b": (
        False,
        PIPELINE,
        [
            {"microbatches": 8},
            {"microbatches": 16},
            {"layers": (3, 3, 1, 1)},
            {"layers": (4, 4), "dp": 2},
            {"layers": (3, 3, 2)},
        ],
    ),
    "torch-gpipe-ddp": (
        False,
        replace(TWO_BY_TWO, schedule="gpipe"),
        [
            {"microbatches": 2},
            {"microbatches": 8},
            {"layers": (2, 4)},
            {"layers": (2, 2, 1, 1), "dp": 1},
            {"layers": (6,), "dp": 4, "microbatches": 1},
        ],
    ),
    "torch-ddp": (False, REPLICAS, [{"dp": 2}, {"dp": 2, "layers": (2, 2), "microbatches": 4}]),
    "hand-1f1b-dp": (
        True,
        TWO_BY_TWO,
        [
            {"microbatches": 2},
            {"microbatches": 8},
            {"layers": (4, 2)},
            {"layers": (2, 2, 1, 1), "dp": 1, "microbatches": 8},
            {"layers": (6,), "dp": 4},
        ],
    ),
    "hand-gpipe": (
        True,
        replace(PIPELINE, layers=(1, 2, 3), schedule="gpipe", microbatches=2),
        [{"microbatches": 8}, {"layers": (3, 2, 1)}, {"layers": (4, 2), "dp": 2}, {"dp": 2}],
    ),
    "hand-serial": (True, replace(PIPELINE, layers=(2, 2), schedule="serial"), [{"microbatches": 2}, {"dp": 2}]),
    "hand-accumulating": (
        True,
        replace(REPLICAS, dp=2, microbatches=2, token_us=120),
        [{"microbatches": 8}, {"dp": 4}, {"dp": 1, "layers": (2, 1, 1), "microbatches": 8}],
    ),
    "hand-tp": (
        True,
        replace(REPLICAS, dp=2, tp=2),
        [{"microbatches": 2}, {"tp": 4, "dp": 1}, {"tp": 1, "dp": 4}, {"dp": 1, "layers": (2, 2), "microbatches": 4}],
    ),
}


def run(job, by_hand, folder=None):
    """The mean step in microseconds."""
    from tests.recordings import record
    from tests.recordings.by_hand import HandTrainer

    traces = record.trace_job(job, HandTrainer if by_hand else record.Trainer)
    if folder:
        record.save_folder(traces, folder)
    return statistics.mean(record.step_times_us(traces))


def kind_of(job, other):
    if other.tp != job.tp:
        return "other tp"
    if (other.stages, other.dp) != (job.stages, job.dp):
        return "other pp and dp"
    return "same layout" if other == job else "other microbatches or layers"


def predict(analysis, changes):
    facts = ProfileFacts(total_layers=sum(changes.get("layers", ())) or None)
    predictor = ProfilePredictor(measure_job(analysis, facts))
    if "schedule" in changes:
        changes = changes | {"schedule": PipelineOrder(changes["schedule"])}
    return predict_layout(predictor, predictor.changed(**changes))


def main(folder, *names):
    kept, errors = Path(folder, "reruns.json"), defaultdict(list)
    reruns = json.loads(kept.read_text()) if kept.exists() else {}
    for name in names or SERIES:
        by_hand, job, all_changes = SERIES[name]
        if not Path(folder, name).exists():
            run(job, by_hand, Path(folder, name))
        for changes in ({}, *all_changes):
            if (key := f"{name} {changes}") not in reruns:
                reruns[key] = run(replace(job, **changes), by_hand)
                kept.write_text(json.dumps(reruns))
        analysis = analyze(load_profile([Path(folder, name)]))
        for changes in ({}, *all_changes):
            measured = 1e3 * reruns[key := f"{name} {changes}"]
            try:
                found = predict(analysis, changes)
            except InputError as error:
                print(key, "refused:", error)
                continue
            inside, error = found.grounds.low_ns <= measured <= found.grounds.high_ns, found.step_ns / measured - 1
            errors[kind_of(job, replace(job, **changes))].append((abs(error), inside))
            print(f"{key}: {measured / 1e6:.0f} ms, predicted {error:+.1%}" + ", outside the range" * (not inside))
    for kind, rows in errors.items():
        sizes, inside = zip(*rows, strict=True)
        print(f"{kind}: {len(rows)}, mean {statistics.mean(sizes):.1%}, worst {max(sizes):.1%}, {sum(inside)} inside")


if __name__ == "__main__":
    main(*sys.argv[1:])
