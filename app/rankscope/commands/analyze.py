"""`rankscope analyze`: the window's analysis, without Qt."""

import argparse
import importlib
import json
import logging
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from rankscope.allocator import page_in_ahead
from rankscope.commands.terminal import seldom_collecting, terminal_progress
from rankscope.diagnosis.analysis import Analysis, analyze, count_votes
from rankscope.diagnosis.findings import DEFAULT_THRESHOLD
from rankscope.errors import DiskFull, InputError
from rankscope.formatting import parse_ranks
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.reports.summary import as_json, as_text
from rankscope.workspace.archives import temporary_inputs
from rankscope.workspace.placing import placed, run_behind

_ANALYSING_MODULES = ("profiles.repairs.pipeline", "diagnosis.verdict.judging", "strategy.detection.detect")
_BYTES_PER_OPERATION, _BYTES_PER_KERNEL = 240, 80  # somewhat less than an analysis comes to need


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("rankscope analyze", description="Say which rank is slow, why, and what it costs.")
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a cluster folder, rank folders, single files or archives")
    add("--demo", action="store_true", help="analyse a simulated cluster")
    add("--json", action="store_true", help="print one JSON object")
    add("--votes-only", action="store_true", help="skip kernels and findings")
    add("--step", type=int, metavar="N", help="use only this step")
    add("--ranks", metavar="LIST", help="use only these ranks, such as 0-7,12")
    add("--capture", type=int, default=0, metavar="N", help="which of several captures to use; 0 is the newest")
    add("--threshold", type=float, default=100 * DEFAULT_THRESHOLD, metavar="PERCENT",
        help="report findings from this share of step time (default: %(default)g)")  # fmt: skip
    add("--export-db", type=Path, metavar="FILE", help="write the SlowRank and SlowOpStats tables")
    add("--report", type=Path, metavar="FILE.html", help="write a self-contained report")
    add("--trace", type=Path, metavar="FILE.json", help="write the aligned timeline as a trace that Perfetto opens")
    add("--trace-ranks", metavar="LIST", help="the ranks in that trace (default: the culprits and a peer of each)")
    add("--dask", metavar="ADDRESS", help="read the ranks on a Dask cluster that shares their storage")
    return parser


def main(arguments: list[str]) -> int:
    options = _parser().parse_intermixed_args(arguments)
    if bool(options.paths) == options.demo:
        raise InputError(tr("Give either a profile's path or --demo"))
    if not 0 < options.threshold < 100:
        raise InputError(tr("--threshold is a percentage above 0 and below 100"))
    ranks = None if options.ranks is None else parse_ranks(options.ranks)
    trace_ranks = None if options.trace_ranks is None else parse_ranks(options.trace_ranks)
    if options.dask:  # a lost cluster is told in one line, without Dask's own account of it
        logging.getLogger("distributed.client").disabled = True
    with terminal_progress() as progress, seldom_collecting(), ExitStack() as cleanup:
        if options.demo:
            from rankscope.simulation.demo import write_demo

            options.paths = [write_demo(progress)]
        inputs = cleanup.enter_context(temporary_inputs(options.paths, progress))
        profile = inputs.load(
            capture=options.capture,
            ranks=ranks,
            details=not options.votes_only,
            launches=not options.votes_only or options.step is not None or bool(options.report or options.trace),
            dask_address=options.dask,
            may_fork=True,
            meanwhile=partial(_import_ahead, votes_only=options.votes_only),
            once_read=None if options.votes_only or options.step is not None else _page_in_for_analysis,
        ).only_step(options.step)
        if options.votes_only:
            analysis = count_votes(profile, progress)
        else:
            analysis = analyze(profile, progress, threshold=options.threshold / 100)
            analysis = placed(analysis, run_behind(options.paths))
        no_room = None
        try:
            _export(analysis, options, trace_ranks, progress)
        except DiskFull as error:  # the verdict can still be printed
            no_room = error
    if options.json:
        print(json.dumps(as_json(analysis)))
    else:
        print(as_text(analysis))
    if no_room:
        raise no_room
    return 0


def _import_ahead(*, votes_only: bool) -> None:
    """Left until the reading is over, this would keep every other core waiting."""
    importlib.import_module("numpy.ma")  # which `np.unique` imports
    for name in () if votes_only else _ANALYSING_MODULES:
        importlib.import_module(f"rankscope.{name}")


def _page_in_for_analysis(operations: int, kernels: int) -> None:
    page_in_ahead(_BYTES_PER_OPERATION * operations + _BYTES_PER_KERNEL * kernels)


def _export(analysis: Analysis, options: argparse.Namespace, trace_ranks: list[int] | None, progress: Progress) -> None:
    if options.export_db:
        from rankscope.reports.vote_db import export_votes

        export_votes(analysis, options.export_db)
    if options.report:
        from rankscope.reports.html_report import export_report

        export_report(analysis, options.report, progress)
    if options.trace:
        from rankscope.reports.perfetto import export_trace

        export_trace(analysis, options.trace, trace_ranks, progress)
