"""`rankscope operators`: where the kernels' time goes, without Qt."""

import argparse
import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass

import msgspec
import numpy as np

from rankscope.commands.terminal import terminal_progress
from rankscope.diagnosis.analysis import Analysis, analyze, count_votes
from rankscope.diagnosis.views.operators.advice import OperatorAdvice, no_advice_text, operator_advice
from rankscope.diagnosis.views.operators.calls import GroupBy, readable_name
from rankscope.diagnosis.views.operators.differences import OperatorDifferences, against_baseline, against_peers
from rankscope.diagnosis.views.operators.experts import ExpertLoad, expert_load
from rankscope.diagnosis.views.operators.study import OperatorStudy, shapes_hint, study_operators
from rankscope.errors import InputError
from rankscope.formatting import duration_text, parse_ranks, percent_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.devices import TERA
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.stated_peaks import StatedPeaks, stated_peaks
from rankscope.progress import Progress
from rankscope.reports import operator_tables as tables
from rankscope.workspace.archives import temporary_inputs

MAX_CELL_LENGTH = 56
MAX_PEAK = 1e6  # TFLOP/s or TB/s


@dataclass
class _Results:
    study: OperatorStudy
    warnings: list[str]
    peers: OperatorDifferences | None = None
    baseline: OperatorDifferences | None = None
    advice: list[OperatorAdvice] | None = None
    experts: ExpertLoad | None = None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("rankscope operators", description="Say which operators take the time.")
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a cluster folder, rank folders, single files or archives")
    add("--demo", action="store_true", help="use a simulated cluster")
    add("--json", action="store_true", help="print one JSON object")
    add(
        "--ranks",
        metavar="LIST",
        help="add up only these ranks, such as 0-7,12; one rank is also held against its peers",
    )
    add("--step", type=int, metavar="N", help="add up only this step")
    add("--by", choices=[each.value for each in GroupBy], default="type", type=str.lower,
        help="what a row is; `operator` is what launched a GPU kernel (default: type)")  # fmt: skip
    add("--top", type=int, default=20, metavar="N", help="rows in each table of the text; 0 is all (default: 20)")
    add("--baseline", metavar="PATH", help="also list what changed against this profile")
    add("--baseline-step", type=int, metavar="N", help="use only this step of the baseline")
    add("--totals-only", action="store_true", help="read only the chosen ranks: no critical path, peers or advice")
    add("--peak-tflops", type=float, metavar="X", help="a card's dense 16-bit peak")
    add("--memory-tbps", type=float, metavar="X", help="a card's memory bandwidth in TB/s")
    add("--capture", type=int, default=0, metavar="N", help="which of several captures to use; 0 is the newest")
    return parser


def main(arguments: list[str]) -> int:
    options = _parser().parse_intermixed_args(arguments)
    if bool(options.paths) == options.demo:
        raise InputError(tr("Give either a profile's path or --demo"))
    if any(each is not None and not 0 < each < MAX_PEAK for each in (options.peak_tflops, options.memory_tbps)):
        raise InputError(tr("--peak-tflops and --memory-tbps are numbers above 0, in TFLOP/s and TB/s"))
    if options.top < 0:
        raise InputError(tr("--top is a number of rows, or 0 for all"))
    ranks = [] if options.ranks is None else parse_ranks(options.ranks)
    with terminal_progress() as progress, ExitStack() as cleanup:
        if options.demo:
            from rankscope.simulation.demo import write_demo

            options.paths = [write_demo(progress)]
        inputs = cleanup.enter_context(temporary_inputs(options.paths, progress))
        only = ranks if ranks and options.totals_only else None
        profile = inputs.load(capture=options.capture, ranks=only, may_fork=True)
        profile.refuse_hang()
        profile.only_step(options.step)  # refuses a step that was not captured
        if ranks and not profile.rank_info.keys() & ranks:
            raise InputError(
                tr("None of ranks {ranks} can be read from this profile").format(ranks=ranks_text(ranks, 8))
            )
        baseline = None
        if options.baseline:
            baseline = cleanup.enter_context(temporary_inputs([options.baseline], progress)).load()
            baseline.only_step(options.baseline_step)
        analysis = (count_votes if options.totals_only else analyze)(profile, progress)
        results = _work_out(analysis, baseline, ranks, options, progress)
    print(
        json.dumps(_json(results, profile, options)) if options.json else "\n".join(_lines(results, profile, options))
    )
    return 0


def _work_out(
    analysis: Analysis,
    baseline: ClusterProfile | None,
    asked: list[int],
    options: argparse.Namespace,
    progress: Progress,
) -> _Results:
    profile, by, step = analysis.profile, GroupBy(options.by), options.step
    ranks = [rank for rank in asked if rank in profile.rank_info]
    given = {"flops": options.peak_tflops, "memory_bandwidth": options.memory_tbps}
    stated: StatedPeaks = msgspec.structs.replace(
        stated_peaks(profile), **{name: value * TERA for name, value in given.items() if value}
    )
    study = study_operators(analysis, ranks, step, by, progress, stated=stated)
    results = _Results(study, [*profile.warnings, *study.caveats])
    if len(ranks) < len(asked) and not options.totals_only:
        text = tr("Ranks {ranks} were asked for but are not in this profile")
        results.warnings.append(text.format(ranks=ranks_text(set(asked) - set(ranks), 20)))
    if baseline is not None:
        results.baseline = against_baseline(profile, baseline, ranks, (step, options.baseline_step), by, progress)
        if results.baseline is None:
            results.warnings.append(tr("One of the two profiles has no kernels for these ranks and steps."))
    if not options.totals_only:
        results.peers = against_peers(analysis, ranks[0], step, by, progress) if len(ranks) == 1 else None
        results.advice, results.experts = operator_advice(analysis, progress), expert_load(analysis, progress)
    return results


def _json(results: _Results, profile: ClusterProfile, options: argparse.Namespace) -> dict[str, object]:
    return tables.study_json(results.study) | {
        "step": options.step,
        "simulated": profile.simulated,
        "peers": None if results.peers is None else tables.differences_json(results.peers),
        "baseline": None if results.baseline is None else tables.differences_json(results.baseline),
        "advice": None if results.advice is None else list(map(tables.advice_json, results.advice)),
        "experts": results.experts and tables.experts_json(results.experts),
        "warnings": results.warnings,
    }


def _lines(results: _Results, profile: ClusterProfile, options: argparse.Namespace) -> Iterator[str]:
    study, top = results.study, options.top or None
    if profile.simulated:
        yield tr("This profile comes from Rankscope's simulator, not from a real cluster.")
    if len(study.calls):
        yield tr("{calls:,} kernels on ranks {ranks} take {time}; communication is left out.").format(
            calls=len(study.calls), ranks=ranks_text(study.calls.ranks, 8), time=duration_text(study.totals.total.sum())
        )
        yield from _table(tables.totals_table(study.totals), top)
    for differences, is_baseline in ((results.peers, False), (results.baseline, True)):
        if differences is not None:
            yield from ("", tables.differences_sentence(differences, baseline=is_baseline))
            yield from _table(tables.differences_table(differences, baseline=is_baseline), top)
    if len(study.rates):
        yield from ("", *(f"{title}: {value}" for title, value in tables.rate_figures(study.rates)))
        yield from (f"  {text}" for text in (tables.peak_sentence(study.rates.device), *study.rates.caveats))
    elif len(study.calls) and not study.calls.has_shapes and shapes_hint(profile) not in results.warnings:
        yield from ("", shapes_hint(profile))
    for advice in results.advice or ():
        yield from ("", f"{advice.headline}: {percent_text(advice.recoverable_fraction)} {tr('of step time')}")
        names = ", ".join(_cell(readable_name(key.name)) for key in advice.operators)
        yield from (f"  {text}" for text in (names, *advice.evidence, advice.advice) if text)
    if not results.advice and not options.totals_only and len(study.calls):
        yield from ("", no_advice_text(replayed=results.advice is not None))
    if results.experts:
        yield from ("", tables.experts_sentence(results.experts), *_table(tables.experts_table(results.experts), top))
    if results.warnings:
        yield from ("", tr("Warnings"), *(f"  {warning}" for warning in results.warnings))


def _table(columns: tables.ColumnsByTitle, top: int | None) -> Iterator[str]:
    aligned = []
    for title, values in columns.items():
        cells = [title, *map(_cell, values[:top].tolist())]
        width = max(map(len, cells))
        aligned.append([cell.ljust(width) if values.dtype == object else cell.rjust(width) for cell in cells])
    yield from ("  " + "  ".join(row).rstrip() for row in zip(*aligned, strict=True))
    if top and (count := len(next(iter(columns.values())))) > top:
        yield "  " + tr("… and {count:,} more").format(count=count - top)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "–" if np.isnan(value) else f"{value:,.3f}"
    text = "".join(character if character.isprintable() else " " for character in str(value)[: MAX_CELL_LENGTH + 1])
    return text if len(text) <= MAX_CELL_LENGTH else text[: MAX_CELL_LENGTH - 1] + "…"
