"""`rankscope predict`: the step time and memory of another layout, or the best layouts for a number of cards."""

import argparse
import json
import re
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from rankscope.commands.terminal import terminal_progress
from rankscope.diagnosis.analysis import analyze
from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.formats.layout_flags import flag_words, layout_flags
from rankscope.prediction.analytic.hardware import PRESETS
from rankscope.prediction.analytic.shape import read_shape
from rankscope.prediction.facts import JobFacts, predictor_for
from rankscope.prediction.measured.links import LinkFacts
from rankscope.prediction.measured.recording import ProfileFacts
from rankscope.prediction.results import predict_layout
from rankscope.prediction.rules import parse_layers
from rankscope.prediction.search import search_layouts
from rankscope.profiles.devices import GIGA
from rankscope.reports import predictions
from rankscope.strategy import Algorithm, Strategy
from rankscope.strategy.training import PipelineOrder, Recompute, TrainingLayout
from rankscope.workspace.archives import temporary_inputs

MOST_COUNT, MOST_AMOUNT = 100_000_000, 1e9
_SETTINGS = (
    *("tp", "pp", "dp", "cp", "ep", "microbatches", "micro_batch_size", "layers", "schedule", "virtual_stages"),
    *("recompute", "sequence_parallel", "zero"),
)
_COUNTS = (*_SETTINGS[:7], "virtual_stages", "global_batch", "sequence", "cards_per_host", "profile_microbatches")
_OF_PROFILES = ("profile_sizes", "profile_layers", "profile_microbatches", "activation_mb", "gradient_mb", "step")
_AMOUNTS = ("memory_gib", "link_gbps", "network_gbps", "activation_mb", "gradient_mb")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("rankscope predict", description="Predict a layout before it is run.")
    add: Callable[..., object] = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a profile of the job; without one, give --model")
    add("--demo", action="store_true", help="use a simulated cluster")
    add("--model", type=Path, metavar="FILE", help="the model's Hugging Face config.json")
    add("--json", action="store_true", help="print one JSON object")
    add("--search", "--cards", type=int, nargs="?", const=True, metavar="CARDS",
        help="rank every layout for this many cards (default: the profile's); layout options stay fixed")  # fmt: skip
    add("--top", type=int, default=10, metavar="N", help="layouts that a search lists; 0 is all (default: 10)")
    add("--framework", choices=("megatron", "mindspeed"), type=str.lower, help="whose flags to print")
    add = parser.add_argument_group("the layout; what is left out stays as recorded").add_argument
    for axis, name in {"tp": "tensor", "pp": "pipeline", "dp": "data", "cp": "context", "ep": "expert"}.items():
        add(f"--{axis}", type=int, metavar="N", help=f"{name}-parallel size")
    add("--microbatches", type=int, metavar="N", help="in a step of one pipeline; the global batch stays the same")
    add("--micro-batch-size", type=int, metavar="N", help="sequences in a microbatch")
    add("--layers", metavar="LIST", help="of each stage, such as 3,3,2,2")
    add("--schedule", choices=[each.value for each in PipelineOrder], type=str.lower)
    add("--virtual-stages", type=int, metavar="N", help="on each card, in the interleaved schedule")
    add("--recompute", choices=[each.value for each in Recompute], type=str.lower)
    add("--sequence-parallel", action=argparse.BooleanOptionalAction, help="default: on, when TP is above 1")
    add("--zero", type=int, choices=range(4), help="the ZeRO stage (default: 1, Megatron's distributed optimizer)")
    add = parser.add_argument_group("the job and its cards").add_argument
    add("--global-batch", "--global-batch-size", type=int, metavar="N", help="sequences in a step")
    add("--sequence", "--seq-length", "--seq-len", type=int, metavar="N", help="tokens in a sequence")
    add("--device", metavar="NAME", help=", ".join(PRESETS))
    add("--memory-gib", type=float, metavar="X", help="a card's memory")
    add("--link-gbps", type=float, metavar="X", help="gigabytes a second for each card, within a host")
    add("--network-gbps", type=float, metavar="X", help="gigabytes a second for each card, between hosts")
    add("--cards-per-host", type=int, metavar="N")
    add("--gradient-bits", type=int, choices=(16, 32), default=32, help="default: 32")
    add("--overlap-gradients", action="store_true", help="gradients are reduced during the backward pass")
    add("--no-flash-attention", action="store_true", help="attention keeps its scores")
    add = parser.add_argument_group("what a profile may not show").add_argument
    add("--profile-sizes", metavar="LIST", help="the recorded sizes, such as tp=2,pp=2,dp=4")
    add("--profile-layers", metavar="LIST", help="the recorded layers of each stage")
    add("--profile-microbatches", type=int, metavar="N", help="the recorded microbatches")
    add("--activation-mb", type=float, metavar="X", help="a recorded microbatch's tensor between two layers")
    add("--gradient-mb", type=float, metavar="X", help="the whole model's gradients")
    add("--step", type=int, metavar="N", help="use only this step")
    add("--capture", type=int, default=0, metavar="N", help="which of several captures to use; 0 is the newest")
    return parser


def main(arguments: list[str]) -> int:
    options = _parser().parse_intermixed_args(arguments)
    _check(options)
    settings = _settings(options)
    facts, analysis = _facts(options, settings), None
    with terminal_progress() as progress, ExitStack() as cleanup:
        if options.demo:
            from rankscope.simulation.demo import write_demo

            options.paths = [write_demo(progress)]
        if options.paths:
            inputs = cleanup.enter_context(temporary_inputs(options.paths, progress))
            analysis = analyze(inputs.load(capture=options.capture, may_fork=True).only_step(options.step), progress)
            analysis.profile.refuse_hang()
        predictor = predictor_for(analysis, facts, progress)
        mindspeed = options.framework == "mindspeed" if options.framework else predictor.on_ascend

        def flags(layout: TrainingLayout) -> list[str]:
            return flag_words(layout_flags(layout, mindspeed)[0])

        if options.search is None:
            found = predict_layout(predictor, predictor.changed(**settings))
            as_json, lines = predictions.prediction_json(found, flags), predictions.prediction_lines(found, flags)
        else:
            ranking = search_layouts(
                predictor, None if options.search is True else options.search, progress, **settings
            )
            top = options.top or None
            as_json, lines = (
                predictions.ranking_json(ranking, top, flags),
                predictions.ranking_lines(ranking, top, flags),
            )
    print(json.dumps(as_json) if options.json else "\n".join(lines))
    return 0


def _check(options: argparse.Namespace) -> None:
    if (options.paths and options.demo) or not (options.paths or options.demo or options.model):
        raise InputError(tr("Give a profile's path, or --model with a config.json"))
    for names, most, text in (
        (_COUNTS, MOST_COUNT, tr("{flag} is a whole number from 1 to {most:,}")),
        (_AMOUNTS, MOST_AMOUNT, tr("{flag} is a number above 0")),
    ):
        for name in names:
            if (value := getattr(options, name)) is not None and not 1 / most < value <= most:
                raise InputError(text.format(flag="--" + name.replace("_", "-"), most=most))
    if not (options.paths or options.demo) and (given := [name for name in _OF_PROFILES if getattr(options, name)]):
        raise InputError(tr("{flag} needs a profile").format(flag="--" + given[0].replace("_", "-")))
    if options.top < 0:
        raise InputError(tr("--top is a number of rows, or 0 for all"))


def _settings(options: argparse.Namespace) -> dict[str, Any]:
    readers: dict[str, Callable[[Any], object]] = {
        "layers": parse_layers,
        "schedule": PipelineOrder,
        "recompute": Recompute,
    }
    given = {name: getattr(options, name) for name in _SETTINGS if getattr(options, name) is not None}
    return {name: readers[name](value) if name in readers else value for name, value in given.items()}


def _facts(options: argparse.Namespace, settings: dict[str, Any]) -> JobFacts:
    def times(value: float | None, unit: float) -> float | None:
        return value and value * unit

    return JobFacts(
        shape=options.model and read_shape(options.model),
        device=options.device,
        memory_bytes=times(options.memory_gib, 2**30),
        sequence=options.sequence,
        global_batch=options.global_batch,
        flash_attention=not options.no_flash_attention,
        gradient_bytes=options.gradient_bits // 8,
        overlap_gradients=options.overlap_gradients,
        links=LinkFacts(
            link_bandwidth=times(options.link_gbps, GIGA),
            network_bandwidth=times(options.network_gbps, GIGA),
            cards_per_host=options.cards_per_host,
            activation_bytes=times(options.activation_mb, 1e6),
            gradient_bytes=times(options.gradient_mb, 1e6),
        ),
        recorded=ProfileFacts(
            strategy=options.profile_sizes and _strategy(options.profile_sizes),
            layers=parse_layers(options.profile_layers) if options.profile_layers else (),
            total_layers=sum(settings.get("layers", ())) or None,
            microbatches=options.profile_microbatches,
        ),
    )


def _strategy(text: str) -> Strategy:
    """`tp=2,pp=2,dp=4`. Ranks count through the axes in the order given, so here PP comes before DP."""
    pair = r"(tp|cp|dp|pp|ep)\s*[=:]?\s*(\d{1,7})"
    sizes = re.findall(pair, text.lower())
    order = [axis for axis, _ in sizes]
    if not sizes or len(set(order)) < len(order) or re.sub(pair, "", text.lower()).strip(" ,;，x×"):
        raise InputError(tr("“{text}” is not a list of sizes such as tp=2,dp=4,pp=2").format(text=text))
    pp_first = {"pp", "dp"} <= set(order) and order.index("pp") < order.index("dp")
    counts: dict[str, Any] = {axis: int(size) for axis, size in sizes}
    return Strategy(Algorithm.MEGATRON_PP_FIRST if pp_first else Algorithm.MEGATRON, **counts)
