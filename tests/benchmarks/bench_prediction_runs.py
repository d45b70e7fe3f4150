"""Records real gloo jobs under several layouts, and predicts each run from every other run of its series.

python -m tests.benchmarks.bench_prediction_runs FOLDER [SERIES ...]

Recordings are kept in FOLDER, so that a second call only predicts. Record on an idle machine. With `keep`
in place of the series, the few that the tests use are copied from FOLDER into the project.
"""

import gzip
import json
import statistics
import sys
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

from rankscope import InputError, analyze, load_profile
from rankscope.prediction.facts import JobFacts, predictor_for
from rankscope.prediction.measured.recording import ProfileFacts
from rankscope.prediction.results import predict_layout
from rankscope.strategy.training import PipelineOrder
from tests.recordings.jobs import Job
from tests.recordings.kept import RECORDINGS

KEPT, LAYOUTS = ("hand-1f1b", "hand-gpipe", "hand-tp", "transformer"), RECORDINGS / "layouts"
BASE = Job(microbatches=4, token_us=200, steps=3, warm_up=1)


def series(trainer, changes, **common):
    """`changes` are rows of layers by stage, DP, microbatches, and optionally other fields of `Job`."""
    rows = (dict(zip(("layers", "dp", "microbatches"), row, strict=False)) | dict(*row[3:]) for row in changes)
    return trainer, [replace(BASE, **common | row) for row in rows]


INTERLEAVED = {"schedule": "interleaved"}
SERIES = {
    "1f1b": series(
        "torch", [((2, 2, 2, 2), 1, 4), ((2, 2, 2, 2), 1, 8), ((3, 3, 1, 1), 1, 4), ((4, 4), 2, 4), ((3, 3, 2), 1, 4)]
    ),
    "gpipe": series(
        "torch",
        [((3, 3), 2, 4), ((3, 3), 2, 2), ((2, 4), 2, 4), ((2, 2, 1, 1), 1, 4), ((6,), 4, 1), ((6,), 2, 1)],
        schedule="gpipe",
        token_us=280,
        record_shapes=False,
    ),
    "hand-1f1b": series(
        "hand", [((3, 3), 2, 4), ((3, 3), 2, 2), ((4, 2), 2, 4), ((2, 2, 1, 1), 1, 8), ((6,), 4, 2)], token_us=260
    ),
    "hand-gpipe": series(
        "hand",
        [((1, 2, 3), 1, 2), ((1, 2, 3), 1, 8), ((3, 2, 1), 1, 2), ((4, 2), 2, 2)],
        schedule="gpipe",
        token_us=140,
    ),
    "hand-tp": series(
        "hand",
        [((4,), 2, 1, {"tp": 2}), ((4,), 2, 2, {"tp": 2}), ((4,), 4, 1), ((2, 2), 1, 4, {"tp": 2})],
        token_us=550,
    ),
    "transformer": series(
        "transformer",
        [
            ((4, 4), 1, 4),
            ((4, 4), 1, 2),
            ((4, 4), 1, 4, INTERLEAVED),
            ((5, 3), 1, 4),
            ((2, 2, 2, 2), 1, 4),
            ((4, 4), 2, 2),
        ],
        token_us=230,
    ),
    "arithmetic": series(
        "wide", [((2, 2), 1, 4), ((2, 2), 1, 8), ((3, 1), 1, 4), ((4,), 2, 2)], token_us=0, length=128
    ),
}


def record(trainer, job, folder):
    from tests.recordings import by_hand, record, transformer

    trainers = {
        "torch": record.Trainer,
        "hand": by_hand.HandTrainer,
        "transformer": transformer.TransformerTrainer,
        "wide": partial(transformer.TransformerTrainer, width=384),
    }
    record.save_folder(record.trace_job(job, trainers[trainer]), folder)


def measured_ns(folder):
    """The mean step, straight from the profiler's marks."""
    traces = (json.loads(gzip.decompress(file.read_bytes()))["traceEvents"] for file in folder.iterdir())
    return 1e3 * statistics.mean(
        each["dur"] for own in traces for each in own if each["name"].startswith("ProfilerStep#")
    )


def kind_of(job, other):
    if other.tp != job.tp:
        return "other tp"
    if (other.stages, other.dp) != (job.stages, job.dp):
        return "other pp and dp"
    return "same layout" if other == job else "other microbatches, layers or schedule"


def predict(analysis, job, other):
    """As `rankscope predict` does, with the options in which `other` differs from the recorded job."""
    names = ("tp", "dp", "microbatches", "layers", "schedule")
    settings = {name: getattr(other, name) for name in names if getattr(other, name) != getattr(job, name)}
    if "schedule" in settings or job.stages == 1 < other.stages:
        settings["schedule"] = PipelineOrder(other.schedule)
    facts = JobFacts(recorded=ProfileFacts(total_layers=sum(settings.get("layers", ())) or None))
    predictor = predictor_for(analysis, facts)
    return predict_layout(predictor, predictor.changed(**settings))


def score(name, folder, errors):
    """The same layout is held against a second run of it, and never against the run that it is predicted from."""
    _, jobs = SERIES[name]
    measured = [measured_ns(folder / f"{name}-{at}") for at in range(len(jobs) + 1)]
    for source, job in enumerate(runs := [*jobs, jobs[0]]):
        analysis, cells = analyze(load_profile([folder / f"{name}-{source}"])), []
        for target, other in enumerate(runs):
            try:
                found = predict(analysis, job, other)
            except InputError:
                errors[kind_of(job, other) + ", refused"].append(None)
                cells.append("refused")
                continue
            error, inside = (
                found.step_ns / measured[target] - 1,
                found.grounds.low_ns <= measured[target] <= found.grounds.high_ns,
            )
            cells.append("" if target == source else f"{error:+.1%}" + "!" * (not inside))
            errors[kind_of(job, other)] += [(abs(error), inside)] * (target != source)
        print(f"{name}-{source} {measured[source] / 1e6:5.0f} ms ->", *(cell.ljust(8) for cell in cells))


def keep(folder):
    from tests.recordings.record import save_archive

    reruns = {}
    for name in KEPT:
        traces = [gzip.decompress(file.read_bytes()) for file in sorted((folder / f"{name}-0").iterdir())]
        save_archive(traces, LAYOUTS / name)
        reruns[name] = [round(measured_ns(folder / f"{name}-{at + 1}") / 1e3) for at in range(len(SERIES[name][1]))]
    (LAYOUTS / "rerun_us.json").write_text(json.dumps(reruns) + "\n")


def main(folder, *names):
    folder, errors = Path(folder), defaultdict(list)
    if names == ("keep",):
        keep(folder)
        return
    for name in names or SERIES:
        trainer, jobs = SERIES[name]
        for at, job in enumerate([*jobs, jobs[0]]):
            if not (folder / f"{name}-{at}").exists():
                record(trainer, job, folder / f"{name}-{at}")
    for name in names or SERIES:
        score(name, folder, errors)
    for kind, rows in sorted(errors.items()):
        if kind.endswith("refused"):
            print(f"{kind}: {len(rows)}")
        elif rows:
            sizes, inside = zip(*rows, strict=True)
            print(
                f"{kind}: {len(rows)}, mean {statistics.mean(sizes):.1%}, worst {max(sizes):.1%}, {sum(inside)} inside"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
