"""`rankscope size CONFIG`: the fewest instances of a Triton model that meet a latency target, by simulation."""

import argparse
import json
import math
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rankscope.commands.terminal import terminal_progress
from rankscope.errors import InputError
from rankscope.formatting import percent_text
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.scheduling.serving.config import MAX_SLOTS, ServingConfig, read_config
from rankscope.scheduling.serving.editing import save_config
from rankscope.scheduling.serving.simulation import PERCENTILES
from rankscope.scheduling.serving.sizing import LatencyTarget, PoolTrial, Sizing, fewest_instances, requests_for
from rankscope.scheduling.serving.traces import read_trace
from rankscope.scheduling.serving.workload import MAX_REQUESTS, TRACE_REQUESTS, ServiceModel, Workload, poisson

JSON_VERSION = 1


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    config, target = read_config(options.config), LatencyTarget(options.target_ms, options.percentile)
    cards = 1 if config.on_cpu else options.cards or len(config.slots)
    with terminal_progress() as progress:
        workload, notes = _workload(options, config, target, progress)
        sizing = fewest_instances(
            config,
            workload,
            _service(options, workload),
            target,
            cards=cards,
            most_per_card=options.most_per_card,
            steady_rate_per_s=options.rate or 0.0,
            progress=progress,
        )
    notes += _assumptions(options, config, (sizing.best or sizing.trials[-1]).result.config)
    if options.save and sizing.best:
        save_config(sizing.best.result.config, options.save)
    if options.json:
        print(json.dumps(_as_json(sizing, target, workload, notes), indent=2))
    else:
        print(_table(sizing), _verdict(sizing, target), sep="\n\n")
        for note in notes:
            print(f"- {note}")
    return 0 if sizing.best else 1


def _within(kind: type, least: float, most: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not least <= (value := kind(text)) <= most:
            raise argparse.ArgumentTypeError(tr("must be from {least:g} to {most:g}").format(least=least, most=most))
        return value

    return number


def _parser() -> argparse.ArgumentParser:
    about = tr("Find the fewest instances that meet a latency target. Every result is simulated.")
    parser = argparse.ArgumentParser("rankscope size", description=about)
    above_zero, time, share = _within(float, 1e-6, 1e9), _within(float, 0, 1e9), _within(float, 0, 100)
    count = _within(int, 1, MAX_SLOTS)
    parser.add_argument("config", type=Path, metavar="CONFIG", help=tr("the model's config.pbtxt"))
    load = parser.add_mutually_exclusive_group(required=True)
    load.add_argument("--log", "--trace", type=Path, metavar="FILE", help=tr("a request log to replay"))
    load.add_argument("--rate", type=above_zero, metavar="N", help=tr("requests a second, arriving at random"))
    parser.add_argument("--target-ms", type=above_zero, metavar="MS", required=True, help=tr("the latency to meet"))
    parser.add_argument(
        "--percentile", type=float, choices=PERCENTILES, default=99, help=tr("of the requests that must meet it (99)")
    )
    for flag, kind, metavar, default, text in (
        ("--service-ms", time, "MS", None, tr("the time of one request alone, in place of the log's")),
        ("--input-token-ms", time, "MS", None, tr("added for each input token")),
        ("--output-token-ms", time, "MS", None, tr("added for each output token")),
        ("--extra-row", share, "PERCENT", None, tr("of its own time that each further request adds to a batch (100)")),
        ("--sharing", share, "PERCENT", None, tr("by which each other busy instance on a card slows a job (0)")),
        ("--cards", count, "N", None, tr("in place of the config's number of cards")),
        ("--most-per-card", count, "N", MAX_SLOTS, tr("the most instances that fit on a card")),
        ("--load-factor", above_zero, "X", 1.0, tr("replay the log at this many times its own rate")),
        ("--requests", _within(int, 1, MAX_REQUESTS), "N", None, tr("how many requests to simulate")),
        ("--model", str, "NAME", None, tr("which model or experiment of the log")),
        ("--save", Path, "FILE", None, tr("write the config with the pool that was found")),
    ):
        parser.add_argument(flag, type=kind, metavar=metavar, default=default, help=text)
    parser.add_argument("--exponential", action="store_true", help=tr("draw each time at random, with the given mean"))
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object at the end"))
    return parser


def _workload(
    options: argparse.Namespace, config: ServingConfig, target: LatencyTarget, progress: Progress
) -> tuple[Workload, list[str]]:
    if options.log is None:
        if options.load_factor != 1 or options.model:
            raise InputError(tr("--load-factor and --model go with --log"))
        return poisson(options.rate, options.requests or requests_for(options.rate, target)), []
    loads = {load.name: load for load in read_trace(options.log, progress)}
    if options.model is not None and options.model not in loads:
        raise InputError(tr("The log has no “{name}”, but: {names}").format(name=options.model, names=", ".join(loads)))
    whole = loads.get(options.model or config.name, next(iter(loads.values())))
    used, notes = whole.rows(slice(options.requests or TRACE_REQUESTS)), list(whole.notes)
    if len(loads) > 1 and options.model is None:
        text = tr("This is the load “{name}”; --model chooses among: {names}")
        notes.append(text.format(name=whole.name, names=", ".join(loads)))
    if len(used) < len(whole):
        notes.append(
            tr("Only the first {used:,} of {count:,} requests are used.").format(used=len(used), count=len(whole))
        )
    return used.faster(options.load_factor), notes


def _service(options: argparse.Namespace, workload: Workload) -> ServiceModel:
    times = options.service_ms, options.input_token_ms, options.output_token_ms
    from_trace = times == (None, None, None)
    if from_trace and (workload.service_s is None or options.exponential):
        raise InputError(
            tr("Say how long a request takes, with --service-ms or --input-token-ms and --output-token-ms")
        )
    if any(times[1:]) and workload.input_tokens is None:
        raise InputError(tr("{name} has no token counts; give --service-ms").format(name=workload.name))
    extra_row = 1.0 if options.extra_row is None else options.extra_row / 100
    fixed, per_input, per_output = (time or 0.0 for time in times)
    sharing = (options.sharing or 0) / 100
    return ServiceModel(fixed, per_input, per_output, options.exponential, from_trace, extra_row, sharing)


def _assumptions(options: argparse.Namespace, config: ServingConfig, pool: ServingConfig) -> list[str]:
    notes = [*config.notes, *pool.advice()]
    if not config.cards_known and options.cards is None:
        notes.append(tr("The config runs on every card without saying how many there are. Give --cards."))
    if options.sharing is None and pool.slots_per_card > 1:
        notes.append(tr("Instances on one card are taken not to slow each other, which is optimistic. Give --sharing."))
    if options.extra_row is None and pool.batching and pool.max_batch > 1 and pool.merges:
        notes.append(tr("A batch is taken to last as long as its requests one by one. Give --extra-row."))
    return notes


def _table(sizing: Sizing) -> str:
    percentiles = [f"p{percentile:g} (ms)" for percentile in PERCENTILES]
    rows = [[tr("Instances"), tr("Per card"), *percentiles, tr("Utilisation"), tr("Rejected"), tr("Meets the target")]]
    for trial in sizing.trials:
        result, answer = trial.result, tr("Yes") if trial.meets else tr("Overloaded") if trial.overloaded else tr("No")
        sizes = [f"{count:,}" for count in (result.config.size, result.config.slots_per_card)]
        latencies = [f"{result.percentiles_ms[percentile]:,.1f}" for percentile in PERCENTILES]
        rows.append([*sizes, *latencies, percent_text(result.utilisation), f"{result.rejected:,}", answer])
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(" " * (width - _width(cell)) + cell for cell, width in zip(row, widths, strict=True)) for row in rows
    )


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def _verdict(sizing: Sizing, target: LatencyTarget) -> str:
    goal = f"p{target.percentile:g} ≤ {target.ms:g} ms"
    if (best := sizing.best) is not None:
        text = tr("In simulation, the fewest instances for {goal}: {count:,} ({cards} × {slots}, cards × instances).")
        pool = best.result.config
        return text.format(goal=goal, count=pool.size, cards=len(pool.slots), slots=pool.slots_per_card)
    largest = sizing.trials[-1].result.config
    text = tr("In simulation, no pool of up to {count:,} instances meets {goal}.").format(count=largest.size, goal=goal)
    if sizing.floor_ms > target.ms:
        return f"{text} " + tr("More cannot help: the service times alone give {ms:,.1f} ms.").format(
            ms=sizing.floor_ms
        )
    if largest.batching and sizing.floor_ms + largest.batching.delay_us / 1000 > target.ms:
        return f"{text} " + tr("Try a shorter max_queue_delay_microseconds.")
    return text


def _finite(value: float) -> float | None:
    return round(value, 6) if math.isfinite(value) else None


def _pool_json(trial: PoolTrial) -> dict[str, Any]:
    result, pool = trial.result, trial.result.config
    figures = {f"p{percentile:g}_ms".replace(".", "_"): ms for percentile, ms in result.percentiles_ms.items()}
    figures |= {key: getattr(result, key) for key in ("mean_ms", "utilisation", "throughput_per_s", "mean_batch")}
    return {
        "instances": pool.size,
        "cards": len(pool.slots),
        "instances_per_card": pool.slots_per_card,
        **{key: _finite(value) for key, value in figures.items()},
        "rejected": result.rejected,
        "overloaded": trial.overloaded,
        "meets_target": trial.meets,
    }


def _as_json(sizing: Sizing, target: LatencyTarget, workload: Workload, notes: list[str]) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "simulated": True,
        "target_ms": target.ms,
        "percentile": target.percentile,
        "requests": len(workload),
        "instances": sizing.best and sizing.best.result.config.size,
        "best": sizing.best and _pool_json(sizing.best),
        "pools": [_pool_json(trial) for trial in sizing.trials],
        "service_floor_ms": _finite(sizing.floor_ms),
        "verdict": _verdict(sizing, target),
        "notes": notes,
    }
